//! Builds on the stored levels: the [`next`] one, a sketch of it, or its [`specials`].

mod arithmetic;
mod budget;
mod found;
mod mixed;
mod next;
mod powers;
mod rows;
mod sketching;
mod specials;

pub(crate) use next::grow;
pub(crate) use sketching::add_sketch;
pub(crate) use specials::add_specials;
