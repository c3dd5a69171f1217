//! Task, flow, verifier and config files, read into typed values with their line numbers.
//!
//! A file becomes a `tree` with places, which the `schema` judges and `serde_yaml` turns into the types of `format`.
//! A `scope` then fills in the placeholders of each case. A fault is noted and passed over, so that all show at once.

mod address;
mod check;
mod config;
mod document;
mod emulation;
mod env_file;
mod error;
mod find;
mod form;
mod format;
mod json;
mod limits;
mod loader;
mod located;
mod placeholder;
#[cfg(test)]
mod properties;
mod quoting;
mod read_check;
mod read_network;
mod read_step;
mod read_task;
mod read_value;
mod schema;
mod scope;
mod script;
mod settings;
mod shared;
mod source;
mod step;
pub(crate) mod storage;
mod syntax;
mod task;
mod tree;
mod verifier;
pub(crate) mod yaml;

pub(crate) use check::{
    Check, CheckKind, DownloadCheck, ElementCheck, ElementFilter, FieldCheck, FieldExpectation, Pattern, RequestCheck,
    ScreenshotCheck,
};
pub(crate) use config::{CONFIG_NAME, Config, DeciderName, Server, TraceMode};
pub(crate) use error::InputErrors;
pub(crate) use find::{holds_tasks, is_yaml};
pub(crate) use loader::{load, load_one, load_text, read_text, read_tree, task_files};
pub(crate) use placeholder::{Piece, pieces};
pub(crate) use schema::Format;
pub(crate) use script::Script;
pub(crate) use settings::{Flags, Settings};
pub(crate) use step::{Body, Entries, HttpCall, MockRule, PageScript, Place, Program, Step, ValueRead, ValueSource};
pub(crate) use task::Task;
pub(crate) use tree::{Node, Shape};
