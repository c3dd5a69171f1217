//! Tasks that are written by doing them: what the recorder and the MCP server share.
//!
//! A [`Draft`] is the file to be. A [`Workbench`] keeps one in step with a live page: each addition is read by the
//! loader and carried out by the runner, so it means there what it will mean in a run. A [`Contrast`] suggests checks.

pub(crate) mod amend;
mod document;
pub(crate) mod paths;
mod studio;
mod suggest;
mod volatile;
mod workbench;
pub(crate) mod yaml;

pub(crate) use document::{Draft, Entry, Start};
pub(crate) use studio::{Studio, explain, findings};
pub(crate) use suggest::Contrast;
pub(crate) use workbench::{Opening, Workbench};
