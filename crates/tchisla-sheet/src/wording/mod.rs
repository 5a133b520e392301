//! What a piece of text is: arithmetic, a date, a puzzle's label, a name, a column's heading.
//! Nothing here knows where the text stands.

pub(crate) mod arithmetic;
pub(crate) mod correction;
pub(crate) mod digit;
pub(crate) mod heading;
pub(crate) mod label;
pub(crate) mod line;
pub(crate) mod mention;
pub(crate) mod person;
pub(crate) mod pieces;
pub(crate) mod quotation;
pub(crate) mod split;
pub(crate) mod time;
pub(crate) mod vocabulary;
