//! How a goal, a check and a task ended.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Why an agent stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stop {
    Done,
    Blocked,
    NoProgress,
    StepLimit,
    Timeout,
    Drift,
    LeftOrigins,
    Error,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Metrics {
    pub actions: u64,
    pub decisions: u64,
    pub stale_decisions: u64,
    pub model_requests: u64,
    pub text_requests: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cdp_calls: u64,
    pub agent_ms: u64,
    pub model_ms: u64,
}

/// Where a check is written.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub file: PathBuf,
    /// The whole file.
    pub text: Arc<str>,
    /// The check's bytes in `text`.
    pub span: std::ops::Range<usize>,
    /// From 1.
    pub line: usize,
}

/// Every string is redacted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CheckResult {
    /// Such as `text: Cancel for free`.
    pub check: String,
    /// In the task file: for a check of a verifier file, the line of its `use`.
    pub line: usize,
    pub ok: bool,
    /// What the page showed instead; `None` when the check holds.
    pub observed: Option<String>,
    #[serde(skip)]
    pub source: Option<Source>,
}
