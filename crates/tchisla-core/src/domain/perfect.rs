//! Recognises perfect powers among integers.

use num_integer::Roots;

/// The prime degrees that a power below 2^64 can have.
pub(super) const DEGREES: [u32; 18] =
    [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61];

#[inline]
pub(super) fn exact_root(n: u64, degree: u32) -> Option<u64> {
    let root = match degree {
        // The bits of the mask are the squares modulo 64.
        2 if 0x0202_0212_0203_0213_u64 >> (n % 64) & 1 == 0 => return None,
        // A float's root of a square is off by far less than a half.
        2 => ((n as f64).sqrt() + 0.5) as u64,
        _ => n.nth_root(degree),
    };
    (root.checked_pow(degree) == Some(n)).then_some(root)
}

/// A cheap test that every `degree`-th power passes and most other numbers fail. Modulo a prime
/// q = k·degree + 1, such a power is 0 or a k-th root of 1.
#[inline]
pub(super) fn may_be_power(n: u64, degree: u32) -> bool {
    let is_unit_or_zero = |q: u64| matches!((n + 1) % q, 0..=2);
    match degree {
        _ if n == u64::MAX => false,
        3 => is_unit_or_zero(7) && is_unit_or_zero(9) && [0, 1, 5, 8, 12].contains(&(n % 13)),
        5 => is_unit_or_zero(11) && [0, 1, 7, 18, 24].contains(&(n % 25)),
        7 => [0, 1, 12, 17, 28].contains(&(n % 29)),
        11 => is_unit_or_zero(23),
        13 => [0, 1, 23, 30, 52].contains(&(n % 53)),
        17 => [0, 1, 46, 47, 56, 57, 102].contains(&(n % 103)),
        19 => [0, 1, 7, 39, 49, 82, 109, 142, 152, 184, 190].contains(&(n % 191)),
        23 => is_unit_or_zero(47),
        29 => is_unit_or_zero(59),
        31.. => (2..5u64).any(|base| base.checked_pow(degree) == Some(n)),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_tests_pass_every_power() {
        for degree in DEGREES {
            for (root, power) in
                (2..3000u64).filter_map(|root| Some((root, root.checked_pow(degree)?)))
            {
                assert!(may_be_power(power, degree));
                assert_eq!(exact_root(power, degree), Some(root));
            }
        }
        let largest = u64::from(u32::MAX);
        assert_eq!(exact_root(largest * largest, 2), Some(largest));
    }
}
