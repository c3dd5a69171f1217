//! A goal's English, as far as it can be read without the page.

pub(super) mod date;
mod label;
mod request;
mod script;
mod token;
mod vocabulary;
mod voice;

pub(super) use label::{Fit, Label, Match};
pub(super) use request::{Request, verb_at};
pub(super) use script::{Joint, Segment, segments};
pub(super) use token::{Token, Word, spell, words};
pub(super) use vocabulary::{Class, FieldJob, Job, Noun, Phrase, VOCABULARY, Verb};
