//! How a goal, a check and a task ended.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AttemptResult, Exhibit, SabotageResult};

/// The warning for a task that a decider finished because its lock file no longer fitted.
pub(crate) const HEALED: &str = "healed";
/// The warning for a task with a step whose checks all held before its goal.
pub(crate) const VACUOUS: &str = "vacuous";
/// The warning for the tasks that made a run pass with nothing tested.
pub(crate) const NOTHING_RAN: &str = "no selected task ran, because a task that they need is skipped";

/// A task's verdict, with its last attempt's particulars. Every string is redacted.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TaskResult {
    pub name: String,
    pub file: String,
    /// As its file has it, `k=v, …`; empty without `cases`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub case: String,
    pub status: Status,
    pub stop: Option<Stop>,
    pub message: Option<String>,
    pub warnings: Vec<String>,
    /// `None` where no agent ran.
    pub decider: Option<String>,
    pub attempts: u32,
    pub duration_ms: u64,
    pub trace: Option<String>,
    pub checks: Vec<CheckResult>,
    pub metrics: Metrics,
    /// For each step, its exact sentences.
    #[serde(default)]
    pub did: Vec<Vec<String>>,
    /// Only under `jev-run audit`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audit: Option<Vec<SabotageResult>>,
    /// Unique in the run, and made of `a-z`, `0-9`, `-` and `_`: the task's link is `index.html#ID`.
    pub id: String,
    /// Its place among the tasks of all shards.
    pub index: usize,
    pub tags: Vec<String>,
    /// Every attempt, the first first.
    pub attempt_log: Vec<Arc<AttemptResult>>,
}

impl TaskResult {
    pub(crate) fn sabotages(&self) -> &[SabotageResult] {
        self.audit.as_deref().unwrap_or_default()
    }

    pub(crate) fn has_survivor(&self) -> bool {
        self.sabotages().iter().any(|run| run.survived)
    }

    /// The attempt that its particulars are from.
    pub(crate) fn deciding_attempt(&self) -> Option<&AttemptResult> {
        self.attempt_log.iter().map(Arc::as_ref).find(|attempt| self.trace.as_ref() == Some(&attempt.trace))
    }
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Passed,
    Flaky,
    Skipped,
    #[default]
    Error,
    Failed,
}

impl Status {
    pub(crate) fn is_pass(self) -> bool {
        matches!(self, Self::Passed | Self::Flaky)
    }

    pub(crate) fn is_fault(self) -> bool {
        matches!(self, Self::Failed | Self::Error)
    }
}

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

impl Stop {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Blocked => "blocked",
            Self::NoProgress => "no_progress",
            Self::StepLimit => "step_limit",
            Self::Timeout => "timeout",
            Self::Drift => "drift",
            Self::LeftOrigins => "left_origins",
            Self::Error => "error",
        }
    }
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

impl std::ops::AddAssign for Metrics {
    fn add_assign(&mut self, other: Self) {
        self.actions += other.actions;
        self.decisions += other.decisions;
        self.stale_decisions += other.stale_decisions;
        self.model_requests += other.model_requests;
        self.text_requests += other.text_requests;
        self.input_tokens += other.input_tokens;
        self.output_tokens += other.output_tokens;
        self.cdp_calls += other.cdp_calls;
        self.agent_ms += other.agent_ms;
        self.model_ms += other.model_ms;
    }
}

/// Where a check is written.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub file: PathBuf,
    /// The whole file.
    pub text: Arc<str>,
    /// The check's bytes in `text`.
    pub span: std::ops::Range<usize>,
}

/// Every string is redacted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CheckResult {
    /// Such as `text: Cancel for free`.
    pub check: String,
    /// In the task file: for a check of a verifier file, the line of its `use`.
    pub line: usize,
    /// For a check of a verifier file, `FILE:LINE` there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub written_at: Option<String>,
    pub ok: bool,
    /// What the page showed instead; `None` when the check holds.
    pub observed: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exhibits: Vec<Exhibit>,
    #[serde(skip)]
    pub source: Option<Source>,
}

impl CheckResult {
    /// The check, and what was observed instead.
    pub(crate) fn describe(&self) -> String {
        match &self.observed {
            Some(observed) => format!("`{}`: {observed}", self.check),
            None => format!("`{}`", self.check),
        }
    }
}
