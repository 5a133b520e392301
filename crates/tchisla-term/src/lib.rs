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
mod output;
mod text;

pub use arguments::{Shell, completions, parse_arguments};
pub use failure::{Failure, finish};
pub use flags::RuleFlags;
pub use output::Output;
pub use text::{caret, counted, printable, shortened, steers_terminal};
