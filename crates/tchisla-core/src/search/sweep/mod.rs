//! The search for many targets at once.
//!
//! A move takes all the targets to a *family* of goals, one for each, whose sizes lie in a window.
//! Where the next rest would be looked up, the sweep turns the question round: it goes through the
//! stored values in that rest's window, and asks which of them make any goal of the family. That
//! costs as much as the window holds, however many targets there are. A sketch has no windows, and
//! is asked for each goal.
//!
//! A sweep works with half residues and floats, so it only proposes. Each proposal is replayed
//! with exact values. The steps that few goals can take are left to a walk for each target.

mod explore;
mod family;
mod matcher;
mod residues;
mod run;
mod window;

pub(crate) use run::sweep;
