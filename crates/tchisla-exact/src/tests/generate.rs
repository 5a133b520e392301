//! Made-up answers that are hard to judge: identities, near misses, and both hidden under the
//! operators that are not defined everywhere.

use fastrand::Rng;

/// Each is zero. `A`, `B` and `C` stand for positive values, `E` for an exponent, `N` for a whole
/// number.
const IDENTITIES: &[&str] = &[
    "√(A+B+2*√(A*B))-√A-√B",
    "(A+B)*(A-B)-A²+B²",
    "(A-B)/(√A+√B)-√A+√B",
    "√(A*A*B)+√B-(A+1)*√B",
    "(√(A*B)+√A*√B)^6-64*(A*B)^3",
    "√(4*A+4*B)-2*√(A+B)",
    "A/B+C/A-(A*A+B*C)/(A*B)",
    "root(3,A*B)^3-A*B",
    "A^(E+C)-A^E*A^C",
    "(A*B)^E-A^E*B^E",
    "(A^E)^C-A^(E*C)",
    "(N+2)!/N!-(N+1)*(N+2)",
    "(N+1)!!*N!!-gamma(N+2)",
];

/// `Z` stands for zero, or almost zero.
const DISGUISES: &[&str] =
    &["1/Z", "√Z", "(Z+N)!", "gamma(Z+1)", "Z^Z", "Z^-2", "(-2)^(Z+N)", "root(Z,2)", "Z^(1/3)"];

const POSITIVE: &[&str] = &["A+B", "A*B", "A/B", "√A", "√A", "√√A", "A^E"];
const EXPONENTS: &[&str] = &["2", "3", "-1", "1/2", "3/2", "2/3", "√2", "1/√3"];
const ANYTHING: &[&str] = &[
    "X+Y",
    "X-Y",
    "X-Y",
    "X*Y",
    "X/Y",
    "X^Y",
    "root(X,Y)",
    "-X",
    "√X",
    "√X",
    "X!",
    "X!!",
    "X%",
    "X²",
    "gamma(X)",
];

pub(super) fn answer(rng: &mut Rng) -> String {
    match rng.u8(..8) {
        0 | 1 => fill(IDENTITIES, 2, rng),
        2 | 3 => near_miss(rng),
        4 | 5 => fill(DISGUISES, 2, rng),
        _ => fill(ANYTHING, 3, rng),
    }
}

fn near_miss(rng: &mut Rng) -> String {
    let sign = if rng.bool() { '+' } else { '-' };
    format!("{}{sign}10^-{}", fill(IDENTITIES, 2, rng), rng.u8(20..=140))
}

/// One of the patterns, with a random part for each of its capital letters.
fn fill(patterns: &[&str], depth: u8, rng: &mut Rng) -> String {
    let mut text = patterns[rng.usize(..patterns.len())].to_owned();
    for letter in ['A', 'B', 'C', 'E', 'N', 'X', 'Y', 'Z'] {
        if !text.contains(letter) {
            continue;
        }
        let is_leaf = depth == 0 || rng.u8(..3) == 0;
        let part = match letter {
            'E' => fill(EXPONENTS, 0, rng),
            'N' => rng.u8(..40).to_string(),
            'Z' if rng.bool() => near_miss(rng),
            'Z' => fill(IDENTITIES, 1, rng),
            'X' | 'Y' if is_leaf => rng.u8(..10).to_string(),
            'X' | 'Y' => fill(ANYTHING, depth - 1, rng),
            _ if !is_leaf => fill(POSITIVE, depth - 1, rng),
            // Products of the larger ones have prime factors that the evaluator does not seek.
            _ if rng.u8(..8) == 0 => rng.u16(1000..3000).to_string(),
            _ => rng.u8(1..13).to_string(),
        };
        text = text.replace(letter, &format!("({part})"));
    }
    text
}
