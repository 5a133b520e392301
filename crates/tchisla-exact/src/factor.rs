//! Cheap, partial factoring of integers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use crate::Limit;
use crate::work::Work;

/// The small primes are those below this.
pub(crate) const TRIAL_LIMIT: u64 = 1000;

/// Writes a positive integer as powers of small primes and at most one other number.
pub(crate) fn factor(mut n: BigInt, work: &mut Work) -> Result<Vec<(BigInt, i64)>, Limit> {
    let mut powers = Vec::new();
    for divisor in std::iter::once(2).chain((3..TRIAL_LIMIT).step_by(2)) {
        let divides = match n.to_u64() {
            Some(small) if small < divisor * divisor => break,
            Some(small) => small % divisor == 0,
            None => {
                work.spend(40 + n.bits() / 16)?;
                (&n % divisor).is_zero()
            }
        };
        if divides {
            let prime = BigInt::from(divisor);
            let count = strip(&mut n, &prime, work)?;
            powers.push((prime, count));
        }
    }
    let mut count = 1;
    for degree in [2, 3, 5, 7] {
        while n.bits() > u64::from(TRIAL_LIMIT.ilog2() * degree) {
            work.multiply(n.bits(), 8)?;
            let root = n.nth_root(degree);
            if root.pow(degree) != n {
                break;
            }
            (n, count) = (root, count * i64::from(degree));
        }
    }
    powers.extend((!n.is_one()).then_some((n, count)));
    Ok(powers)
}

/// Divides `n`, which is not zero, by `divisor` as often as it goes, and says how often.
pub(crate) fn strip(n: &mut BigInt, divisor: &BigInt, work: &mut Work) -> Result<i64, Limit> {
    let mut count = 0;
    if let (Some(mut small), Some(divisor)) = (n.to_u64(), divisor.to_u64()) {
        while small % divisor == 0 {
            (small, count) = (small / divisor, count + 1);
        }
        *n = small.into();
        work.spend(80)?;
        return Ok(count);
    }
    // The divisor's square goes first, so that a high power takes few divisions.
    for is_first in [true, false] {
        work.spend(80 + n.bits() * (1 + divisor.bits() / 64) / 8)?;
        let (quotient, remainder) = n.div_rem(divisor);
        if !remainder.is_zero() {
            break;
        }
        (*n, count) = (quotient, count + 1);
        if is_first && 2 * divisor.bits() <= n.bits() + 1 {
            count += 2 * strip(n, &(divisor * divisor), work)?;
        }
    }
    Ok(count)
}

/// The product of `count` integers that start at `first` and go up by `step`.
pub(crate) fn product(
    first: &BigInt,
    step: u32,
    count: u64,
    work: &mut Work,
) -> Result<BigInt, Limit> {
    work.multiply(count * (first.bits() + u64::from(count.max(1).ilog2())), 2)?;
    let (mut product, mut next) = (BigInt::one(), first.clone());
    for _ in 0..count {
        product *= &next;
        next += step;
    }
    Ok(product)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_of_any_degree_is_stripped_whole() {
        for divisor in [2u64, 7, u64::MAX].map(BigInt::from) {
            for degree in (0..200).chain([511, 512]) {
                for rest in [1, 11].map(BigInt::from) {
                    let mut n = divisor.pow(degree) * &rest;
                    let count = strip(&mut n, &divisor, &mut Work::default());
                    assert_eq!((count, n), (Ok(degree.into()), rest));
                }
            }
        }
    }
}
