//! Browser tests in plain language: an agent chooses actions in a real Chromium, and code checks the result.
#![allow(dead_code, unused_imports, unused_variables)] // SKELETON

mod agent;
mod browser;
mod cli;
mod decide;
mod event;
mod page;
mod replay;
mod report;
mod spec;
mod suite;
mod text;
mod verify;
mod view;

/// The entry point of the `jev-run` binary. Not part of the API.
#[doc(hidden)]
pub use cli::main;
