//! What `tchisla` and `tchisla-verify` share: the rule flags, messages with a caret, and output
//! that is never left half written.
//!
//! ```
//! let message = tchisla_term::caret("(4+4", 0..1, "this bracket is never closed");
//! assert_eq!(message, ["(4+4", "^ this bracket is never closed"]);
//! ```

mod arguments;
mod failure;
mod flags;
mod format;
mod output;
mod place;

pub use arguments::{Shell, completions, parse_arguments};
pub use failure::{Failure, finish};
pub use flags::{RuleFlags, feature_parser};
pub use format::Format;
pub use output::Output;
pub use place::is_same_file;
pub use tchisla_text::{caret, counted, printable, shortened, steers_terminal};
