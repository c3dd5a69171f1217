//! Tests through the real binary and a real Chromium. One test binary keeps the build short.

mod api;
mod audit;
mod batch;
mod checks;
mod echo;
mod engine;
mod environment;
mod false_passes;
mod fixtures;
mod html_report;
mod input_errors;
mod inspector;
#[cfg(target_os = "linux")]
mod install;
mod mcp;
mod models;
mod more_checks;
mod placeholders;
mod project;
mod replay;
mod step_keys;
mod steps;
mod suite;
mod system_one;
mod task_files;
mod task_keys;
