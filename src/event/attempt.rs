//! One attempt at a task, in the detail that explains its verdict. Every string is redacted.

use serde::{Deserialize, Serialize};

use super::{CheckResult, Exhibit, Metrics, Status, StepRecord, Stop};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct AttemptResult {
    /// From 1.
    pub number: u32,
    /// Never `flaky`; `skipped` when a signal cut it short.
    pub status: Status,
    pub stop: Option<Stop>,
    pub message: Option<String>,
    pub warnings: Vec<String>,
    pub decider: Option<String>,
    pub duration_ms: u64,
    /// Its folder, relative to the output folder, with `/` between the parts.
    pub trace: String,
    /// The steps that began. A task without `steps` has one.
    pub steps: Vec<StepResult>,
    /// The steps that did not begin, with only their `goal` and `line`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps_not_run: Vec<StepResult>,
    /// Those of `before` and `after` that began.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub before: Vec<StepResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<StepResult>,
    /// The task's own `verify`.
    pub checks: Vec<CheckResult>,
    /// The last page's address.
    pub url: Option<String>,
    /// The last page, as a file name in `trace`.
    pub screenshot: Option<String>,
    /// There is none because the page may show a secret.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub screenshot_withheld: bool,
    /// It passed under `--record`, so its lock file is up to date.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub recorded: bool,
    pub viewport: (u32, u32),
    pub page: PageLog,
    pub phases: Phases,
    pub metrics: Metrics,
}

impl AttemptResult {
    /// Adds a warning, unless it has it.
    pub(crate) fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|given| given == warning) {
            self.warnings.push(warning.to_owned());
        }
    }

    /// Its steps' checks, then the task's own.
    pub(crate) fn all_checks(&self) -> impl Iterator<Item = &CheckResult> {
        self.steps.iter().flat_map(|step| &step.checks).chain(&self.checks)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StepResult {
    /// Its `name`, and its flow file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What its `http`, `run`, `script` and `read` got.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exhibits: Vec<Exhibit>,
    /// The address that the step opened, if it did.
    pub url: Option<String>,
    pub goal: Option<String>,
    /// Where its goal begins in the task file.
    #[serde(default)]
    pub line: Option<usize>,
    pub stop: Option<Stop>,
    pub message: Option<String>,
    /// Waiting aside.
    pub last_action: Option<String>,
    /// Its exact sentences.
    #[serde(default)]
    pub did: Vec<String>,
    /// The place in `did` of the last sentence that acted on the page.
    #[serde(skip)]
    pub last_acting: Option<usize>,
    /// How the lock file differed from the page, and what was done in its place. A note may have several lines.
    pub notes: Vec<String>,
    pub checks: Vec<CheckResult>,
    pub duration_ms: u64,
}

/// What went wrong in the page, whether or not a check minds. Each list holds only its first entries.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PageLog {
    pub exceptions: Vec<String>,
    pub console_errors: Vec<String>,
    pub failed_requests: Vec<FailedRequest>,
    /// How many entries the lists leave out.
    pub omitted: usize,
}

/// A request that was answered with 400 or more, or not at all.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FailedRequest {
    pub method: String,
    pub url: String,
    pub status: Option<u16>,
    pub failure: Option<String>,
}

/// Where the time outside the agent went. The agent's is in `Metrics`, and for each decision in the trace.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Phases {
    /// Waiting for a browser context.
    pub open_ms: u64,
    /// Loading the start page and the steps' addresses.
    pub load_ms: u64,
    pub verify_ms: u64,
}

/// A line of `trace.jsonl`.
#[derive(Serialize)]
pub(crate) struct TraceLine<'a> {
    pub version: u32,
    /// The place in `AttemptResult::steps`, from 1.
    pub step: usize,
    /// When the line was written, from the start of the attempt.
    pub at_ms: u64,
    #[serde(flatten)]
    pub record: &'a StepRecord,
    /// A file name in the attempt's folder.
    pub screenshot: Option<String>,
}
