//! Tests that drive both programs from outside, and properties that span the crates.

mod exhaustive;
mod grade;
mod key;
mod manual;
mod notation;
mod program;
mod published;
mod sheets;
mod solve;
mod trees;
mod values;
mod verdicts;
