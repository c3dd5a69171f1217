//! Exact steps, which every decider speaks. No I/O, and no English but the grammar's keywords.
//!
//! A sentence is `parse`d into a [`Step`] whose targets are locators. A [`Finder`] resolves those on a page, and a
//! [`Drive`] turns the resolved step into actions until its effect is confirmed. The other way, a [`Describer`] gives
//! whatever a decider chose a locator, and the step prints as a sentence.

mod advice;
mod clue;
mod describe;
mod drive;
mod listing;
mod name;
mod order;
mod parse;
mod past;
mod print;
mod resolve;
#[cfg(test)]
mod round_trip;
mod search;
mod syntax;
mod template;

pub(crate) use advice::Adviser;
pub(crate) use describe::Describer;
pub(crate) use drive::{Drive, Failure, Patience, Progress, Timer};
pub(crate) use listing::{Listed, list};
pub(crate) use order::{Latitude, Order};
pub(crate) use parse::{Quoted, parse};
pub(crate) use past::{Clause, PastStep, Record};
pub(crate) use resolve::Finder;
pub(crate) use search::{Found, Miss, Search};
pub(crate) use syntax::{Clue, Locator, Name, Noun, Ordinal, Place, Slot, Step, Thing};
pub(crate) use template::Templates;
