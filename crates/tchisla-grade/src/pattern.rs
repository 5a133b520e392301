//! What the puzzles that a candidate missed have in common.

use std::collections::BTreeSet;
use std::time::Duration;

use tchisla_expr::{Digit, Feature, Puzzle};

use crate::{Gradebook, Note, Row, Standing, Verdict};

/// A longer question list is not searched for what its puzzles need.
const MAX_SEARCHED: usize = 1000;
/// The search for each puzzle and rule word is held to a share of this.
const EFFORT: Duration = Duration::from_secs(5);

/// Something that sets a candidate's misses apart. A puzzle is missed if it scores less than 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// They miss most or all puzzles of one kind, and far fewer of the others.
    Misses {
        /// The kind.
        group: Group,
        /// How many of them they miss.
        missed: usize,
        /// How many there are.
        of: usize,
    },
    /// This many wrong answers pass for the target in floating point.
    NearMisses(usize),
    /// This many right answers are longer than the best.
    Longer(usize),
    /// This many puzzles have this verdict, which is no fault of arithmetic.
    Verdicts(Verdict, usize),
}

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Its best count can't be reached without this.
    Needs(Feature),
    /// Its best count is at least this.
    CountFrom(usize),
    /// Its target is a fraction.
    Fraction,
    /// Its target is negative.
    Negative,
    /// It has this digit.
    Digit(Digit),
}

/// A kind, and for each puzzle whether it is of that kind.
type Members = (Group, Vec<bool>);

/// The patterns of each standing, in order.
pub(crate) fn find(book: &Gradebook) -> Vec<Vec<Pattern>> {
    let groups = groups(book);
    book.standings.iter().map(|standing| patterns(standing, &book.rows, &groups)).collect()
}

fn groups(book: &Gradebook) -> Vec<Members> {
    let Some(key) = book.checker.question_list().filter(|_| book.puzzles.len() <= MAX_SEARCHED)
    else {
        return Vec::new();
    };
    let group =
        |group, test: &dyn Fn(&Puzzle) -> bool| (group, book.puzzles.iter().map(test).collect());
    let count = |puzzle: &Puzzle| key.count(puzzle);
    let counts: BTreeSet<usize> = book.puzzles.iter().filter_map(count).collect();
    let mut groups: Vec<Members> = counts
        .into_iter()
        .map(|from| group(Group::CountFrom(from), &|puzzle| count(puzzle) >= Some(from)))
        .collect();
    groups.push(group(Group::Fraction, &|puzzle| !puzzle.target.is_integer()));
    groups.push(group(Group::Negative, &|puzzle| puzzle.target < Default::default()));
    // Nobody forgets addition, and the searches without it are the slowest.
    let plain = [Feature::Add, Feature::Sub, Feature::Mul, Feature::Div];
    let share = EFFORT / book.puzzles.len() as u32;
    for feature in book.rules.allowed().filter(|feature| !plain.contains(feature)) {
        let needing = book.checker.puzzles_that_need(feature, share);
        groups.push(group(Group::Needs(feature), &|puzzle| needing.contains(puzzle)));
    }
    groups.extend(Digit::all().map(|one| group(Group::Digit(one), &|puzzle| puzzle.digit == one)));
    groups
}

fn patterns(standing: &Standing, rows: &[Row], groups: &[Members]) -> Vec<Pattern> {
    let tries: Vec<(usize, &Row)> =
        standing.tries.iter().map(|(&column, &row)| (column, &rows[row])).collect();
    let count = |test: &dyn Fn(&Row) -> bool| tries.iter().filter(|(_, row)| test(row)).count();
    let mut found = missed_groups(&tries, groups);
    let near_misses = count(&is_near_miss);
    found.extend((near_misses > 0).then_some(Pattern::NearMisses(near_misses)));
    let longer = count(&|row| row.judgement.verdict.is_right() && row.score() < 1.0);
    found.extend((longer > 0).then_some(Pattern::Longer(longer)));
    use Verdict::{Crashed, NotAllowed, Timeout, WrongDigits};
    for verdict in [Timeout, Crashed, NotAllowed, WrongDigits] {
        let times = count(&|row| row.judgement.verdict == verdict);
        found.extend((times > 0).then_some(Pattern::Verdicts(verdict, times)));
    }
    found
}

fn is_near_miss(row: &Row) -> bool {
    row.judgement.notes.contains(&Note::NearMiss)
}

/// Takes the group that explains the most misses, and so on while any explains two more.
fn missed_groups(tries: &[(usize, &Row)], groups: &[Members]) -> Vec<Pattern> {
    let is_missed = |row: &Row| row.score() < 1.0;
    let mut unexplained: Vec<(usize, &Row)> =
        tries.iter().copied().filter(|(_, row)| is_missed(row) && !is_near_miss(row)).collect();
    let all_missed = tries.iter().filter(|(_, row)| is_missed(row)).count();
    let mut found = Vec::new();
    loop {
        let weigh = |(group, members): &'_ Members| {
            let inside = tries.iter().filter(|(column, _)| members[*column]);
            let (of, missed) =
                (inside.clone().count(), inside.filter(|(_, row)| is_missed(row)).count());
            // A program that runs out of time may well know every operator.
            let explains = |(column, row): &&(usize, &Row)| {
                members[*column]
                    && (row.judgement.verdict != Verdict::Timeout
                        || !matches!(group, Group::Needs(_)))
            };
            let explained = unexplained.iter().filter(explains).count();
            let (others, others_missed) = (tries.len() - of, all_missed - missed);
            let stands_out = missed * 4 >= of * 3 && others_missed * 3 < others * 2;
            let gain = explained.checked_sub(2 * (of - missed)).filter(|&gain| gain >= 2)?;
            stands_out.then_some((gain, Pattern::Misses { group: *group, missed, of }))
        };
        let weighed = groups.iter().filter_map(|one| Some((weigh(one)?, &one.1)));
        let Some(((_, pattern), members)) = weighed.rev().max_by_key(|((gain, _), _)| *gain) else {
            return found;
        };
        unexplained.retain(|(column, _)| !members[*column]);
        found.push(pattern);
    }
}
