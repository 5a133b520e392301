//! A progress line on standard error, where that is a terminal and the work is long.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tchisla_core::Progress;

/// Work shorter than this shows nothing.
const QUIET_TIME: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct ProgressLine(Option<ProgressBar>);

/// A bar that appears after [`QUIET_TIME`].
fn delayed_bar(puzzles: u64) -> ProgressBar {
    let template = if puzzles > 9 {
        "{spinner} {elapsed} {pos}/{len} {msg}"
    } else {
        "{spinner} {elapsed} {msg}"
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::with_draw_target(Some(puzzles), ProgressDrawTarget::hidden())
        .with_style(style);
    let waiting = bar.downgrade();
    std::thread::spawn(move || {
        std::thread::sleep(QUIET_TIME);
        if let Some(bar) = waiting.upgrade().filter(|bar| !bar.is_finished()) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    });
    bar
}

impl ProgressLine {
    /// Without a number of puzzles there is no line: they may be being typed at this terminal.
    pub fn new(puzzles: Option<u64>) -> Self {
        Self(puzzles.filter(|_| std::io::stderr().is_terminal()).map(delayed_bar))
    }

    pub fn show(&self, Progress { outcome, count, finished }: Progress<'_>) {
        let Some(bar) = &self.0 else { return };
        let best = outcome.count().map_or(String::new(), |best| format!("; best so far {best}"));
        bar.set_position(finished);
        bar.set_message(format!("{}: trying {count} digits{best}", outcome.puzzle));
    }

    /// Runs `write` with the line out of the way.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn clear(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}
