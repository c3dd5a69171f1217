//! Browser tests in plain language: an agent chooses actions in a real Chromium, and code checks the result.
//!
#![doc = include_str!("../docs/api.md")]
#![warn(missing_docs)]

mod agent;
mod api;
mod browser;
mod cli;
mod decide;
mod draft;
mod event;
mod file;
mod http;
mod inspect;
mod mcp;
mod page;
mod replay;
mod report;
mod spec;
mod step;
mod suggest;
mod suite;
mod text;
mod verify;
mod view;

pub use api::{Agent, BoxError, Builder, Choice, Decider, Element, Error, Key, PastAction, Step, Stop, View};

/// The entry point of the `jev-run` binary. Not part of the API.
#[doc(hidden)]
pub use cli::main;
