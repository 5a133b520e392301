//! No value that is not zero lies inside its separation bound.

use super::{Float, generate, magnitude, oracle, parse};
use crate::{Limit, evaluate};

/// The bound in bits, and how many bits below 1 the value really lies.
fn bound_and_depth(text: &str) -> Option<(isize, isize)> {
    let expr = parse(text);
    let truth = oracle::value(&expr).ok().filter(|truth| *truth != Float::ZERO)?;
    let value = evaluate(&expr).ok()?;
    let bound = value.context.separation(&value.real).ok()?;
    Some((bound.try_into().ok()?, 1 - magnitude(&truth)))
}

#[test]
fn the_bound_holds_with_little_to_spare_for_the_closest_approaches() {
    // These expand to p−q√2 and the like, which lie as near to zero as their size allows.
    for n in [1, 5, 20, 32] {
        for (text, slack) in [
            (format!("(√2-1)^{n}"), 1),
            (format!("√(10^{n}*10^{n}+1)-10^{n}"), 4),
            (format!("(root(3,2)-1)^{n}"), 2),
            (format!("1/10^{n}-1/(10^{n}+1)"), 1),
        ] {
            let (bound, depth) = bound_and_depth(&text).unwrap();
            assert!(depth <= bound && bound <= slack * depth + 12, "{text}: {depth}, {bound}");
        }
    }
}

#[test]
fn the_bound_holds_for_near_misses() {
    let texts = (0..300).map(|seed| generate::answer(&mut fastrand::Rng::with_seed(seed)));
    let mut checked = 0;
    for text in texts {
        if let Some((bound, depth)) = bound_and_depth(&text) {
            assert!(depth <= bound, "{text}");
            checked += 1;
        }
    }
    assert!(checked > 50);
}

#[test]
fn what_is_not_algebraic_or_too_large_has_no_bound() {
    for (text, limit) in [("2^√2-3", Limit::Transcendental), ("2^(9^9^9)-3", Limit::Size)] {
        let value = evaluate(&parse(text)).unwrap();
        assert_eq!(value.context.separation(&value.real), Err(limit), "{text}");
    }
}
