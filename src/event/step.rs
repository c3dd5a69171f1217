//! One decision and what came of it: a line of `trace.jsonl`.

use serde::Serialize;

use crate::page::{Operation, Rect, Role};

/// Every string is redacted.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct StepRecord {
    /// Counts this goal's decisions, from 1.
    pub decision: u64,
    pub decider: &'static str,
    pub url: String,
    pub title: String,
    pub elements: Vec<ElementRow>,
    pub operation: Operation,
    /// As in `target_probabilities`: `7`, `3:2`, `Enter` or `page`.
    pub target: Option<String>,
    /// Such as `CLICK [7] button "Find stays"`.
    pub action: String,
    /// The exact step that the action is part of, and the clause of the goal that this is for.
    pub sentence: Option<String>,
    pub clause: Option<String>,
    pub operation_probabilities: Vec<(Operation, f64)>,
    pub target_probabilities: Vec<(String, f64)>,
    pub confidence: Option<f64>,
    pub notes: Vec<String>,
    pub outcome: StepOutcome,
    pub timings: Timings,
    /// A JPEG of the page as it was decided on. The trace writer saves it as a file.
    #[serde(skip)]
    pub screenshot: Option<std::sync::Arc<[u8]>>,
}

/// A row of the numbered element table.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct ElementRow {
    pub index: usize,
    pub role: Role,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// Such as `checked`, `disabled`, `covered` or `offscreen`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<&'static str>,
    pub rect: Rect,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum StepOutcome {
    Executed {
        read_back: Option<String>,
        dialogs: Vec<String>,
    },
    /// Dropped before any input, because the page had changed or the target could not be reached.
    Stale {
        reason: String,
    },
    /// DONE or BLOCKED was accepted.
    Accepted {
        message: Option<String>,
    },
    Failed {
        message: String,
    },
}

/// Milliseconds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Timings {
    /// Waiting for the page to react to the action before.
    pub settle_ms: f64,
    pub observe_ms: f64,
    pub decide_ms: f64,
    pub text_ms: f64,
    pub act_ms: f64,
}
