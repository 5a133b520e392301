//! Tests that drive both programs from outside, and properties that span the crates.

mod exhaustive;
mod grade;
mod grade_files;
mod grade_people;
mod grade_reports;
mod hard;
mod hunter;
mod key;
mod manual;
mod notation;
mod program;
mod published;
#[cfg(unix)]
mod quiz;
mod run;
mod sheets;
mod sheets_class;
mod solve;
#[cfg(unix)]
mod solve_files;
#[cfg(unix)]
mod solve_limits;
mod trees;
mod values;
mod verdicts;
