//! Arithmetic on long rows of residues, in vector instructions where the processor has them.

use multiversion::multiversion;

use super::residue::Residue;

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi2", "x86_64+avx2+bmi2"))]
pub(crate) fn linear(residues: &[Residue], times: Residue, plus: Residue) -> Vec<Residue> {
    let mut results = residues.to_vec();
    for result in &mut results {
        *result = *result * times + plus;
    }
    results
}

/// `exponent` must not be zero.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+bmi2", "x86_64+avx2+bmi2"))]
pub(crate) fn powers(residues: &[Residue], exponent: u32) -> Vec<Residue> {
    let mut results = residues.to_vec();
    for bit in (0..exponent.ilog2()).rev() {
        for result in &mut results {
            *result = *result * *result;
        }
        if exponent >> bit & 1 == 1 {
            for (result, &residue) in results.iter_mut().zip(residues) {
                *result = *result * residue;
            }
        }
    }
    results
}
