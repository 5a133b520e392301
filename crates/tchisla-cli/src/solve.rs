//! `tchisla solve`.

use std::collections::HashMap;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use tchisla_core::{Outcome, Solver, Status};
use tchisla_expr::{Expr, Rules};
use tchisla_parse::PuzzleSet;
use tchisla_term::{Failure, Output};

use crate::arguments::{Format, Solve, puzzle_set};
use crate::progress::ProgressLine;
use crate::rows::{Row, Table};
use crate::{advice, explain, resources};

const DEFAULT_LIMIT: u32 = 100;
/// Larger requests get no advice on `--allow`, which would take longer than they do.
const MAX_ADVISED: u64 = 1000;
/// How many notes CSV output puts on standard error.
const MAX_REMARKS: usize = 9;

/// Whether every puzzle got an answer.
pub fn run(arguments: &Solve) -> Result<bool, Failure> {
    let rules = arguments.rules.rules()?;
    let read = |text: &String| Ok(puzzle_set(text)?.or_digits(arguments.digit.digits(&rules)));
    let sets: Vec<PuzzleSet> =
        arguments.puzzles.iter().map(read).collect::<Result<_, Failure>>()?;
    let total: u64 = sets.iter().map(PuzzleSet::count).sum();
    if let Some(threads) = arguments.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .map_err(Failure::new)?;
    }
    let interrupted = resources::interrupt_flag();
    let mut limits = resources::default_limits(total).cancel(interrupted.clone());
    if let Some(timeout) = arguments.timeout {
        limits = limits.time(timeout);
    }
    if let Some(memory) = arguments.max_memory {
        limits = limits.memory(memory.as_u64().try_into().unwrap_or(usize::MAX));
    }

    let extra_column = arguments.steps.then_some("steps").or(arguments.hint.map(|_| "hints"));
    let mut table =
        Table::new(Output::open(arguments.output.as_deref())?, arguments.format, extra_column)?;
    let progress = ProgressLine::new(total);
    let shown = progress.clone();
    let mut solver =
        Solver::new(rules).limits(limits.clone()).on_progress(move |state| shown.show(state));
    let wants_advice =
        total <= if arguments.format == Format::Csv { MAX_REMARKS as u64 } else { MAX_ADVISED };
    let (mut answered, mut remarks) = (0, Vec::new());

    let flow =
        solver.solve_each(sets.iter().flat_map(PuzzleSet::puzzles), total, |solver, outcomes| {
            let hopeless =
                outcomes.iter().filter(|outcome| wants_advice && outcome.status() == Status::None);
            let hopeless: Vec<_> = hopeless.map(|outcome| outcome.puzzle.clone()).collect();
            let advice = if hopeless.is_empty() {
                HashMap::new()
            } else {
                advice::advise(rules, &limits, hopeless)
            };
            let mut rows = Vec::new();
            for outcome in &outcomes {
                answered += u64::from(outcome.answer.is_some());
                rows.extend(rows_for(outcome, solver, arguments, &rules));
                if let Some((row, features)) = rows.last_mut().zip(advice.get(&outcome.puzzle)) {
                    row.advise(features);
                }
            }
            if arguments.format == Format::Csv {
                remarks
                    .extend(rows.iter().filter_map(Row::remark).take(MAX_REMARKS - remarks.len()));
            }
            progress
                .suspend(|| table.write(&rows))
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
    progress.clear();
    // Handing the tables back piece by piece would only delay the exit.
    std::mem::forget(solver);
    if let ControlFlow::Break(error) = flow {
        return Err(error.into());
    }
    if interrupted.load(Ordering::Relaxed) && table.output.is_file() {
        return Err(Failure::new("interrupted, so the output file is left as it was"));
    }
    table.output.commit()?;
    if answered < total && !wants_advice && arguments.format == Format::Text {
        remarks.push("solve a puzzle alone to see which --allow would give it an answer".into());
    }
    for remark in remarks {
        writeln!(std::io::stderr(), "note: {remark}")?;
    }
    Ok(answered == total)
}

/// One row for each answer shown, and always at least one.
fn rows_for(outcome: &Outcome, solver: &mut Solver, arguments: &Solve, rules: &Rules) -> Vec<Row> {
    let notation = arguments.notation.get();
    let row = |answer: Option<&Expr>| {
        let shown = answer.filter(|_| arguments.hint.is_none());
        let mut row = Row::new(outcome, shown.map(|answer| answer.print(notation, rules)));
        row.steps = arguments.steps.then(|| {
            answer.map(|answer| explain::steps(answer, notation, rules)).unwrap_or_default()
        });
        row.hints = arguments.hint.map(|strength| {
            answer.map(|answer| explain::hints(answer, strength)).unwrap_or_default()
        });
        row
    };
    if !arguments.all || outcome.answer.is_none() {
        return vec![row(outcome.answer.as_ref())];
    }
    let limit = arguments.limit.unwrap_or(DEFAULT_LIMIT) as usize;
    let listing = solver.all_answers(outcome, limit + 1);
    let mut rows: Vec<Row> =
        listing.answers.iter().take(limit).map(|answer| row(Some(answer))).collect();
    let cut = if listing.answers.len() > limit {
        Some("a higher --limit lists more".into())
    } else {
        listing.stop.map(|stop| format!("there may be more: {stop}"))
    };
    if let Some(last) = rows.last_mut() {
        last.note = last.note.take().or(cut);
    }
    rows
}
