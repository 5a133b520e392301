//! The hunt for one digit: builds level after level, and lists the targets that each one holds.

use hashbrown::HashSet;
use num_traits::ToPrimitive;
use tchisla_expr::{Digit, Literal, Notation, Rules};

use crate::beam::Beam;
use crate::number::{Kind, Number};
use crate::origin::{Step, Value, literal};
use crate::pairs::{Arithmetic, Operands};
use crate::{Find, Shape, powers, unary};

/// What a hunt found.
#[derive(Clone, Debug, Default)]
pub struct Catch {
    /// The puzzles with proved answers, by count.
    pub finds: Vec<Find>,
    /// What looked like finds, but the evaluator did not prove.
    pub unproved: Vec<Find>,
}

/// Makes as many puzzles of one digit as the shape allows, each with the fewest digits that it can.
pub fn hunt(digit: Digit, rules: &Rules, shape: &Shape) -> Catch {
    let top = usize::from(rules.count().unwrap_or(u8::MAX).min(shape.levels));
    let arithmetic = Arithmetic::new(rules);
    let (mut levels, mut operands) = (vec![Vec::new()], vec![Operands::new(0, &[])]);
    let (mut cheaper, mut catch) = (HashSet::new(), Catch::default());
    let mut listed_integers = 0;
    for level in 1..=top {
        // Nothing is built on the last level, so it needs to hold only targets. Its fractions are
        // given up for speed, but for an exact count, where no other level lists any.
        let is_last = level == top || listed_integers >= shape.integers;
        let width = if is_last && rules.count().is_none() { 0 } else { shape.width_of(level) };
        let mut beam = Beam::new(shape, width, &cheaper);
        offer_literals(digit, level, rules, &mut beam);
        for lower in 1..=level / 2 {
            arithmetic.pair(&operands[lower], &operands[level - lower], &mut beam);
        }
        for base_level in 1..level {
            powers::raise(&levels, base_level, rules, &mut beam);
        }
        unary::close(rules, &mut beam);
        let values = beam.finish();

        if rules.count().is_none_or(|count| usize::from(count) == level) {
            for (value, numerator, denominator) in chosen_targets(&values, shape) {
                let Some(answer) = value.origin.answer(level, &levels, digit, rules) else {
                    continue;
                };
                let sign = if value.number.negative { "-" } else { "" };
                let below = if denominator > 1 { format!("/{denominator}") } else { String::new() };
                let find = Find {
                    target: format!("{sign}{numerator}{below}"),
                    digit: digit.get(),
                    count: level,
                    answer: answer.print(Notation::Unicode, rules),
                };
                listed_integers += usize::from(denominator == 1);
                let is_proved = find.is_proved_by(&answer, rules);
                if is_proved { &mut catch.finds } else { &mut catch.unproved }.push(find);
            }
        }
        if is_last {
            break;
        }
        if rules.count().is_none() {
            cheaper.extend(values.iter().map(|value| value.number.residue));
        }
        operands.push(Operands::new(level, &values));
        levels.push(values);
    }
    catch
}

fn offer_literals(digit: Digit, length: usize, rules: &Rules, beam: &mut Beam) {
    for decimals in 0..=length as u8 {
        for repeating in 0..=decimals {
            let is_allowed =
                |number: &Literal| number.features().all(|feature| rules.allows(feature));
            if let Some(number) = literal(digit, length, decimals, repeating).filter(is_allowed)
                && let value = number.value()
                && let (Some(n), Some(d)) = (value.numer().to_u64(), value.denom().to_u64())
            {
                let step = Step::Literal { decimals, repeating };
                beam.offer(Number::fraction(n, d), step.into(), 0.0);
            }
        }
    }
}

/// The targets to list, as numerator and denominator. Where a level has too many, half are the
/// smallest, which people ask for, and half those made most oddly, which a solver may miss.
fn chosen_targets<'a>(values: &'a [Value], shape: &Shape) -> Vec<(&'a Value, u64, u64)> {
    let target = |value: &'a Value| {
        let rational = Some(&value.number).filter(|number| number.kind == Kind::RATIONAL)?;
        let (n, d) = rational.as_fraction()?;
        (n * d <= shape.largest_target).then_some((value, n, d))
    };
    let (integers, fractions): (Vec<_>, _) =
        values.iter().filter_map(target).partition(|&(_, _, d)| d == 1);
    let mut chosen = Vec::new();
    for (mut targets, most) in [(integers, shape.integers), (fractions, shape.fractions)] {
        let by_size = |&(value, n, d): &(&Value, u64, u64)| (n * d, d, value.number.negative);
        targets.sort_by_key(by_size);
        if let Some(larger) = targets.get_mut(most / 2..) {
            larger.sort_by(|a, b| b.0.route_oddness.total_cmp(&a.0.route_oddness));
        }
        targets.truncate(most);
        targets.sort_by_key(by_size);
        chosen.extend(targets);
    }
    chosen
}
