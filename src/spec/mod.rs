//! Task, verifier and config files, read into typed values with their line numbers.

mod check;
mod config;
mod error;
mod settings;
mod task;

pub(crate) use check::Check;
pub(crate) use config::{Config, DeciderName, Server, TraceMode};
pub(crate) use error::InputErrors;
pub(crate) use settings::{Flags, Settings};
pub(crate) use task::{Step, Task};

use std::path::PathBuf;
use std::sync::Arc;

/// The tasks of these files, folders and globs, one for each case, in order and each once.
/// A task that is both listed and needed is the same `Arc`. Finding no file is an error.
pub(crate) fn load(paths: &[PathBuf], settings: &Settings) -> Result<Vec<Arc<Task>>, InputErrors> {
    todo!()
}
