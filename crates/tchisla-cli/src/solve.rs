//! `tchisla solve`.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anstyle::Style;
use tchisla_term::{Failure, Output, counted};

use crate::arguments::{Format, Solve};
use crate::budget::Budget;
use crate::request::{Input, Request};
use crate::resume::Table;
use crate::rows::Layout;
use crate::session::{Session, Tally};

/// The puzzles on the command line before `-`, those on standard input, and those after.
struct Asked {
    before: Request,
    input: Option<Input>,
    after: Request,
}

/// Whether every puzzle got an answer.
pub fn run(arguments: &Solve) -> Result<bool, Failure> {
    let layout = Layout::new(arguments, arguments.rules.rules()?, arguments.format()?);
    let budget = Budget::start(&arguments.limits)?;
    let asked = Asked::read(arguments, &layout)?;
    match arguments.output.as_deref().filter(|_| arguments.resume) {
        Some(path) => resume(path, arguments, layout, asked, budget),
        None => write_afresh(arguments, layout, asked, budget),
    }
}

impl Asked {
    fn read(arguments: &Solve, layout: &Layout) -> Result<Self, Failure> {
        let digits = arguments.digit.digits(&layout.rules);
        let [mut before, mut after] = [(); 2].map(|()| Request::new(digits.clone()));
        let mut reads_input = false;
        for text in arguments.puzzles.iter().map(|text| text.trim()) {
            let request = if reads_input { &mut after } else { &mut before };
            match text {
                "-" => reads_input = true,
                _ => request.add(text).map_err(|error| Failure::unreadable(text, &error))?,
            }
        }
        Ok(Self { before, input: reads_input.then(|| Input::open(digits)).transpose()?, after })
    }

    /// Opens the output, which must not be the file that the puzzles come from.
    fn open(&self, path: Option<&Path>) -> Result<Output, Failure> {
        Output::open_sparing(path, self.input.as_ref().map(|_| "-"))
    }
}

fn write_afresh(
    arguments: &Solve,
    mut layout: Layout,
    mut asked: Asked,
    mut budget: Budget,
) -> Result<bool, Failure> {
    let (mut output, format) = (asked.open(arguments.output.as_deref())?, layout.format);
    let is_file = output.is_file();
    layout.dim = output.style(Style::new().dimmed());
    output.write_all(layout.header(is_file).as_bytes())?;
    let total = asked.input.is_none().then(|| asked.before.count());
    total.inspect(|&total| budget.expect(total));

    let mut session = Session::new(arguments, layout, &budget, total);
    let mut solve =
        |request: &Request| session.solve(request.puzzles(), [request.count(); 2], &mut output);
    let mut solve_all = || {
        solve(&asked.before)?;
        if let Some(input) = &mut asked.input {
            while let Some(request) = input.next(&budget)? {
                if is_file && input.bad_lines > 0 {
                    break;
                }
                solve(&request)?;
            }
            if is_file && input.bad_lines > 0 {
                return Err(Failure::new(
                    "the input has a bad line, so the file is left as it was",
                ));
            }
        }
        solve(&asked.after).map_err(Failure::from)
    };
    let result = solve_all();
    let mut tally = session.finish(false);
    result?;

    if budget.is_interrupted() && is_file {
        let cure = "--resume keeps rows as they come";
        return Err(Failure::new(format!("interrupted, so the file is left as it was; {cure}")));
    }
    output.commit()?;
    if tally.withheld_advice && format == Format::Text {
        tally
            .notes
            .push("solve a puzzle alone to see which --allow would give it an answer".into());
    }
    conclude(tally, asked.input.as_ref(), &budget)
}

fn resume(
    path: &Path,
    arguments: &Solve,
    layout: Layout,
    mut asked: Asked,
    mut budget: Budget,
) -> Result<bool, Failure> {
    if !asked.open(Some(path))?.is_file() {
        return Err(Failure::new("--resume needs a plain file to keep its rows in"));
    }
    let mut request = asked.before;
    if let Some(input) = &mut asked.input {
        while let Some(more) = input.next(&budget)? {
            request.append(more);
        }
    }
    request.append(asked.after);

    let (mut table, plan) = Table::open(path, &layout, &request, &budget)?;
    budget.expect(plan.left);
    let mut session = Session::new(arguments, layout, &budget, Some(plan.left));
    let puzzles = plan.puzzles(&request).take_while(|_| budget.stop(Duration::ZERO).is_none());
    let result = session.solve(puzzles, [plan.left, request.count()], &mut table);
    let mut tally = session.finish(!plan.is_in_order);
    result.map_err(|error| {
        let cure = "its rows so far are kept, and the same command goes on from there";
        Failure::new(format!("cannot write {}: {error}; {cure}", path.display()))
    })?;
    if !plan.is_in_order {
        table.put_in_order(&request, &budget)?;
    }

    let open = tally.asked - tally.written + tally.unsettled;
    if open > 0 {
        let (open, all) = (counted(open as usize, "puzzle"), request.count());
        tally.notes.push(format!("the same command goes on with the {open} still open, of {all}"));
    }
    Ok(conclude(tally, asked.input.as_ref(), &budget)? && !plan.lacks_answers)
}

/// Says what the rows could not, and whether every puzzle got an answer.
fn conclude(mut tally: Tally, input: Option<&Input>, budget: &Budget) -> Result<bool, Failure> {
    let has_unread = input.is_some_and(|input| !input.has_ended);
    let rest = match tally.asked - tally.written {
        _ if has_unread => Some("the rest of the input".into()),
        0 => None,
        count => Some(counted(count as usize, "more puzzle")),
    };
    if let Some((stop, rest)) = budget.stop(Duration::ZERO).zip(rest) {
        tally.notes.push(format!("{stop}, leaving {rest} without a row"));
    }
    tally.notes.iter().try_for_each(|note| writeln!(io::stderr(), "note: {note}"))?;
    match input.map_or(0, |input| input.bad_lines) {
        0 => Ok(tally.answered == tally.asked && !has_unread),
        bad => Err(Failure::new(format!("{} held no puzzle", counted(bad as usize, "line")))),
    }
}
