//! The end of the report for a terminal: how programs fared, and the ranking.

use std::collections::BTreeSet;
use std::io::{self, Write};

use anstyle::Style;
use tchisla_grade::{Gradebook, Standing};
use tchisla_text::counted;
use unicode_width::UnicodeWidthStr;

use crate::shown::seconds;
use crate::text::{NAME_WIDTH, excerpt, padded};
use crate::{Report, growth, wording};

pub(crate) fn write(report: &Report, book: &Gradebook, output: &mut impl Write) -> io::Result<()> {
    let bold = report.style(Style::new().bold());
    let name = |standing: &Standing| excerpt(&standing.name, NAME_WIDTH);
    let names = book.standings.iter().map(|standing| name(standing).width());
    let width = names.fold("candidate".len(), usize::max);
    let name = |standing: &Standing| padded(&name(standing), width);
    let heading = padded("candidate", width);

    let levels: Vec<_> = book.standings.iter().map(|one| growth::levels(book, one)).collect();
    let counts: BTreeSet<usize> = levels.iter().flatten().map(|level| level.count).collect();
    if counts.len() > 1 {
        let columns: String =
            counts.iter().map(|&count| format!("  {:>9}", counted(count, "digit"))).collect();
        writeln!(output, "\nmedian time by best count\n{bold}{heading}{columns}{bold:#}")?;
        for (standing, levels) in book.standings.iter().zip(&levels) {
            write!(output, "{}", name(standing))?;
            for &count in &counts {
                let median =
                    levels.iter().find(|level| level.count == count).map(|level| level.median());
                let cell = median.map_or("-".into(), |(time, is_cut)| {
                    format!("{}{}", if is_cut { ">" } else { "" }, seconds(time))
                });
                write!(output, "  {cell:>9}")?;
            }
            writeln!(output)?;
        }
    }

    let mut gap = "\n";
    for standing in book.standings.iter().filter(|standing| !standing.patterns.is_empty()) {
        let patterns: Vec<String> = standing.patterns.iter().map(wording::pattern).collect();
        writeln!(
            output,
            "{}{}  {}",
            std::mem::take(&mut gap),
            name(standing),
            patterns.join("; ")
        )?;
    }

    let (has_best, is_timed) = (book.rules.count().is_none(), book.is_timed());
    let last = |best: String, time: String| {
        let best = if has_best { format!("  {best:>6}") } else { String::new() };
        if is_timed { format!("{best}  {time:>9}") } else { best }
    };
    let headings = last("best".into(), "time".into());
    writeln!(output, "\n{bold}rank  {heading}     score  out of   right{headings}{bold:#}")?;
    for standing in &book.standings {
        let Standing { rank, score, right, best, time, .. } = standing;
        let (total, last) =
            (book.puzzles.len(), last(best.to_string(), time.map_or("-".into(), seconds)));
        writeln!(
            output,
            "{rank:>4}  {}  {score:>8.2}  {total:>6}  {right:>6}{last}",
            name(standing)
        )?;
    }
    Ok(())
}
