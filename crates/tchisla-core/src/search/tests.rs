//! A count must not depend on how it is found: by building its level, by a walk with or without a
//! sketch, or by a sweep.

use tchisla_expr::{Digit, Feature, Preset, Rules, Target, UnaryOp};

use super::pruning::{Above, Chain};
use super::{Search, Wanted, sweep};
use crate::domain::{Known, RATIONAL, Tier, Value};
use crate::levels::{Store, add_sketch, add_specials, grow};
use crate::limits::Watch;

fn store(digit: u8, rules: Rules, depth: u8) -> Store {
    let mut store = Store::new(Digit::new(digit).unwrap(), Tier::widest(rules));
    (0..depth).for_each(|_| grow(&mut store, usize::MAX, &Watch::never()).unwrap());
    store
}

fn cases() -> Vec<(u8, Rules, u8)> {
    let plain = Rules::default();
    let mut cases: Vec<_> = (1..=9)
        .zip([9, 7, 5, 5, 6, 6, 6, 6, 4])
        .map(|(digit, size)| (digit, plain, size))
        .collect();
    let forbidden =
        [Feature::Add, Feature::Sub, Feature::Mul, Feature::Div, Feature::Neg, Feature::Sqrt];
    cases.extend((2..).zip(forbidden).map(|(digit, feature)| (digit, plain.forbid(feature), 5)));
    let extras = [Feature::Root, Feature::Gamma, Feature::Square, Feature::DoubleFactorial];
    cases.extend(
        [2, 5, 7, 8]
            .into_iter()
            .zip(extras)
            .map(|(digit, feature)| (digit, plain.allow(feature), 4)),
    );
    cases.extend([(4, Rules::new(Preset::FourFours), 4), (2, plain.allow(Feature::Percent), 3)]);
    cases
}

#[test]
fn building_walking_and_sweeping_make_the_same_targets() {
    let watch = Watch::never();
    for (digit, rules, size) in cases() {
        let (deep, mut shallow) =
            (store(digit, rules, size), store(digit, rules, (size - 2).max(size.div_ceil(2))));
        add_specials(&mut shallow, usize::MAX, &watch).unwrap();
        let has_sketch = shallow.depth() >= shallow.first_sketch();
        if has_sketch {
            add_sketch(&mut shallow, usize::MAX, &watch).unwrap();
        }
        let is_target = |value: &Value| {
            !value.negative && value.fraction().is_some_and(|size| size.height() < 1 << 30)
        };
        let made: Vec<Value> =
            deep.bucket(size, RATIONAL).values.iter().copied().filter(is_target).collect();
        let sample = made
            .iter()
            .copied()
            .step_by(made.len() / 300 + 1)
            .chain((0..300).map(|n| Value::integer(7 * n)));
        let is_shorter = |known: &Known| {
            rules.count().is_none()
                && deep
                    .find_lowest(RATIONAL, known.residue)
                    .is_some_and(|place| place.size() < size)
        };
        let targets: Vec<Known> = sample
            .map(|value| deep.domain.known(value))
            .filter(|known| !is_shorter(known))
            .collect();

        let search = Search {
            store: &shallow,
            watch: &watch,
            lookup: shallow.depth(),
            targets: 1.0,
            count: size,
            wanted: Wanted::Plainest { patience: 0 },
        };
        let sketched = Search {
            lookup: search.lookup + u8::from(has_sketch),
            targets: f64::INFINITY,
            ..search
        };
        let swept = (!shallow.domain.is_signed())
            .then(|| sweep(sketched, targets.clone(), size, true, false));
        for (at, &target) in targets.iter().enumerate() {
            let is_built = deep.find(size, RATIONAL, target.residue).is_some();
            let case =
                format!("{:?} from {size} of {digit} under {rules:?}", target.value.coefficient);
            assert_eq!(!search.walk(target, size, None).is_empty(), is_built, "walk: {case}");
            for targets in [1.0, f64::INFINITY] {
                let hits = Search { targets, ..sketched }.walk(target, size, None);
                assert_eq!(!hits.is_empty(), is_built, "sketch: {case}");
            }
            assert_eq!(
                swept.as_ref().map_or(is_built, |swept| swept[at].is_some()),
                is_built,
                "sweep: {case}"
            );
        }
    }
}

#[test]
fn a_sketch_passes_every_value_of_its_level() {
    let watch = Watch::never();
    for (digit, rules, size) in cases() {
        let mut store = store(digit, rules, size - 1);
        if store.depth() < store.first_sketch() {
            continue;
        }
        add_sketch(&mut store, usize::MAX, &watch).unwrap();
        let sketch = store.sketch.take().unwrap();
        grow(&mut store, usize::MAX, &watch).unwrap();
        let classes = &store.domain.classes;
        for place in (0..classes.len()).flat_map(|class| store.places(size, class)) {
            let (residue, roots) =
                (store.known(place).residue, sketch.roots_for(|| store.magnitude(place)));
            let mut probes = sketch.probes(classes, place.class(), residue, roots);
            assert!(probes.any(|probe| probe.passes()), "{} under {rules:?}", store.tree(place));
        }
    }
}

#[test]
fn each_stored_value_has_its_residue_and_a_tree_that_makes_it() {
    for (digit, rules, size) in cases() {
        let (size, store) = (size - 1, store(digit, rules, size - 1));
        let places = (0..store.domain.classes.len()).flat_map(|class| store.places(size, class));
        for place in places.step_by(store.level(size).len / 400 + 1) {
            let (Known { value, residue }, tree) = (store.known(place), store.tree(place));
            assert_eq!(store.domain.known(value).residue, residue, "{tree}");
            assert_eq!(
                (tree.digit_count(), tree.forbidden_use(&rules)),
                (size.into(), None),
                "{tree}"
            );
            if let Some(size) = value.fraction() {
                let target = Target::new(size.num.into(), size.den.into());
                assert!(
                    tchisla_exact::proves(&tree, &if value.negative { -target } else { target }),
                    "{tree}"
                );
            }
        }
    }
}

#[test]
fn a_row_of_roots_ends() {
    let domain = store(1, Rules::default().allow(Feature::Repeating), 0).domain;
    let deeper = |chain: &Chain| chain.then(UnaryOp::Sqrt, Above::Other, &domain);
    assert_eq!(std::iter::successors(Some(Chain::default()), deeper).take(100).count(), 21);
}
