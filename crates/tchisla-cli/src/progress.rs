//! A progress line on standard error, where that is a terminal and the work is long.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tchisla_core::Progress;

/// Work shorter than this shows nothing.
const QUIET_TIME: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct ProgressLine(ProgressBar);

impl ProgressLine {
    pub fn new(puzzles: u64) -> Self {
        let bar = ProgressBar::with_draw_target(Some(puzzles), ProgressDrawTarget::hidden());
        if std::io::stderr().is_terminal() {
            let template = if puzzles > 9 {
                "{spinner} {elapsed} {pos}/{len} {msg}"
            } else {
                "{spinner} {elapsed} {msg}"
            };
            bar.set_style(
                ProgressStyle::with_template(template)
                    .unwrap_or_else(|_| ProgressStyle::default_spinner()),
            );
            let waiting = bar.downgrade();
            std::thread::spawn(move || {
                std::thread::sleep(QUIET_TIME);
                if let Some(bar) = waiting.upgrade().filter(|bar| !bar.is_finished()) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(Duration::from_millis(100));
                }
            });
        }
        Self(bar)
    }

    pub fn show(&self, progress: Progress<'_>) {
        let best = progress
            .outcome
            .count()
            .map_or(String::new(), |count| format!("; best so far {count}"));
        self.0.set_position(progress.finished);
        self.0.set_message(format!(
            "{}: trying {} digits{best}",
            progress.outcome.puzzle, progress.count
        ));
    }

    /// Runs `write` with the line out of the way.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.0.suspend(write)
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}
