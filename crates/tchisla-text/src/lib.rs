//! Users' text stays text: it can't steer a terminal, and a spreadsheet neither runs nor changes it.
//!
//! ```
//! let message = tchisla_text::caret("(4+4", 0..1, "this bracket is never closed");
//! assert_eq!(message, ["(4+4", "^ this bracket is never closed"]);
//! assert_eq!(tchisla_text::spreadsheet_cell("1/4"), "'1/4");
//! ```

mod spreadsheet;
mod terminal;

pub use spreadsheet::spreadsheet_cell;
pub use terminal::{caret, counted, may_steer_terminal, printable, shortened, steers_terminal};
