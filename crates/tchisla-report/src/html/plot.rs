//! Each program's times against the best count. All plots share their axes, to be compared.

use std::ops::RangeInclusive;
use std::time::Duration;

use tchisla_grade::{Gradebook, Verdict};

use crate::growth::{self, Level};
use crate::shown;

/// The area inside the axes, in a picture of 300 by 170.
const LEFT: f64 = 66.0;
const RIGHT: f64 = 280.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 132.0;
/// The most labels under the plot.
const MAX_TICKS: usize = 10;

pub(super) struct Plot {
    /// The height and the label of each power of ten.
    pub(super) times: Vec<(f64, String)>,
    pub(super) counts: Vec<(f64, usize)>,
    pub(super) points: Vec<Point>,
    /// The medians, as the points of a polyline.
    pub(super) line: String,
    /// The medians in words, for those who can't see the picture.
    pub(super) summary: String,
}

pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) verdict: Verdict,
    pub(super) title: String,
}

struct Axes {
    counts: RangeInclusive<usize>,
    /// In powers of ten of a second.
    decades: RangeInclusive<i32>,
}

fn decade(time: Duration) -> f64 {
    time.as_secs_f64().max(1e-3).log10()
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

impl Axes {
    fn over(levels: &[Vec<Level<'_>>]) -> Option<Self> {
        let counts = levels.iter().flatten().map(|level| level.count);
        let times = levels.iter().flatten().flat_map(|level| &level.runs).map(|(time, _)| *time);
        let low = decade(times.clone().min()?).floor() as i32;
        // A run that is stopped at 10 s takes a little longer, but needs no axis up to 100.
        let high = ((decade(times.max()?) - 0.05).ceil() as i32).max(low + 1);
        let counts = counts.clone().min()?..=counts.max()?;
        (counts.start() < counts.end()).then_some(Self { counts, decades: low..=high })
    }

    fn x(&self, count: usize) -> f64 {
        let share =
            (count - self.counts.start()) as f64 / (self.counts.end() - self.counts.start()) as f64;
        tenths(LEFT + share * (RIGHT - LEFT))
    }

    fn y(&self, decade: f64) -> f64 {
        let (low, high) = (f64::from(*self.decades.start()), f64::from(*self.decades.end()));
        tenths(BOTTOM - (decade - low) / (high - low) * (BOTTOM - TOP))
    }

    fn plot(&self, levels: &[Level<'_>]) -> Plot {
        let time = |decade: i32| match decade {
            ..0 => format!("{} ms", 10f64.powi(decade + 3)),
            _ => format!("{} s", 10f64.powi(decade)),
        };
        let step = self.counts.clone().count().div_ceil(MAX_TICKS);
        let mut plot = Plot {
            times: self
                .decades
                .clone()
                .map(|decade| (self.y(decade.into()), time(decade)))
                .collect(),
            counts: self.counts.clone().step_by(step).map(|count| (self.x(count), count)).collect(),
            points: Vec::new(),
            line: String::new(),
            summary: "Median time by best count.".into(),
        };
        for level in levels {
            let (x, (median, is_cut)) = (self.x(level.count), level.median());
            plot.line += &format!("{x},{} ", self.y(decade(median)));
            let over = if is_cut { "over " } else { "" };
            plot.summary += &format!(" {}: {over}{}.", level.count, shown::seconds(median));
            // Runs that take as long as each other stand side by side.
            for (&(time, row), shift) in level.runs.iter().zip([0.0, -5.0, 5.0].into_iter().cycle())
            {
                let verdict = row.judgement.verdict;
                let title =
                    format!("{}: {}, {}", shown::label(row), verdict.word(), shown::seconds(time));
                plot.points.push(Point {
                    x: tenths(x + shift),
                    y: self.y(decade(time)),
                    verdict,
                    title,
                });
            }
        }
        plot
    }
}

/// A plot for each standing, unless nothing was timed or all puzzles have one count.
pub(super) fn plots(book: &Gradebook) -> Vec<Plot> {
    let levels: Vec<_> = book.standings.iter().map(|one| growth::levels(book, one)).collect();
    let Some(axes) = Axes::over(&levels) else { return Vec::new() };
    levels.iter().map(|levels| axes.plot(levels)).collect()
}
