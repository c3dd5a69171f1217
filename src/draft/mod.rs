//! Tasks that are written by doing them: what the recorder and the MCP server share.
//!
//! A [`Draft`] is the file to be. A [`Workbench`] keeps one in step with a live page: each addition is read by the
//! loader and carried out by the runner, so it means there what it will mean in a run.

pub(crate) mod amend;
mod document;
pub(crate) mod paths;
mod studio;
mod workbench;

pub(crate) use document::{Draft, Entry, Start};
pub(crate) use studio::{Studio, explain, findings, read_check};
pub(crate) use workbench::{Opening, Workbench};
