//! How chats and emails repeat what someone else wrote.

use super::person::may_be_name;
use super::vocabulary::{Words, words};

static REACTIONS: Words =
    Words::new("reacted replying removed liked loved disliked laughed emphasized questioned");

/// `Reacted to "44/4-4" with 👍` and `Replying to "44/4-4"`, which a chat writes by itself.
pub(crate) fn is_reaction(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
        && words(text).next().is_some_and(|word| REACTIONS.has(word))
        && text.contains(['"', '“'])
}

/// The writer whom `On 4 Jan 2027 at 09:00, Ada <ada@x.org> wrote:` goes on to quote. It is empty
/// where their name can't be told.
pub(crate) fn quoted_writer(line: &str) -> Option<&str> {
    let lead = line.strip_prefix("On ")?.strip_suffix(" wrote:")?.trim_end_matches(',');
    let name = lead.split(" <").next().unwrap_or(lead);
    let after_date = name.rsplit(|c: char| c == ',' || c.is_ascii_digit()).next().unwrap_or(name);
    let name = after_date.trim_start_matches(" AM").trim_start_matches(" PM").trim();
    Some(if may_be_name(name) { name } else { "" })
}
