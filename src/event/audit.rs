//! What came of running a task under a sabotage. Every string is redacted.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SabotageResult {
    /// Such as `POST /api/orders answered 500`.
    pub sabotage: String,
    pub survived: bool,
    pub outcome: SabotageOutcome,
    /// What a survivor means, how the task failed, or why the run proves nothing.
    pub message: String,
    /// For a survivor: what to do about it.
    pub advice: Option<String>,
    /// The item for `verify` that the advice speaks of, on one line.
    pub suggestion: Option<String>,
    pub duration_ms: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SabotageOutcome {
    Caught,
    Survived,
    /// The run did not get as far as its sabotage, or had no verdict.
    Inconclusive,
}

impl SabotageResult {
    /// One line, and below it a survivor's advice.
    pub(crate) fn describe(&self) -> String {
        let Self { sabotage, message, .. } = self;
        match (self.outcome, &self.advice, &self.suggestion) {
            (SabotageOutcome::Caught, ..) => format!("caught: {sabotage}"),
            (SabotageOutcome::Inconclusive, ..) => format!("inconclusive: {sabotage}: {message}"),
            (SabotageOutcome::Survived, Some(advice), Some(check)) => {
                format!("survived: {message}\n{advice}:\n- {check}")
            }
            (SabotageOutcome::Survived, Some(advice), None) => format!("survived: {message}\n{advice}"),
            (SabotageOutcome::Survived, None, _) => format!("survived: {message}"),
        }
    }
}
