//! What the inspector's page is told. Every string is redacted.

use std::sync::Arc;

use serde::Serialize;

use super::board::Screenshot;
use crate::agent::{Proposal, describe, rows};
use crate::browser::Scrolled;
use crate::decide::Choice;
use crate::event::{CheckResult, ElementRow, Exhibit, PageLog, Status, StepRecord, Stop};
use crate::page::{Observation, Operation};
use crate::text::Redactor;

#[derive(Default, Serialize)]
pub(super) struct InspectorState {
    pub name: String,
    pub file: String,
    pub decider: String,
    pub viewport: (u32, u32),
    /// From 1.
    pub step: usize,
    pub steps: usize,
    pub goal: Option<String>,
    /// The steps whose goals differ from the file's, from 1.
    pub edited: Vec<usize>,
    /// The edits have just been written to the file.
    pub saved: bool,
    /// What it is waiting for.
    pub waiting: Option<Wait>,
    pub running: bool,
    pub page: Option<Page>,
    pub proposal: Option<Proposed>,
    pub history: Vec<Arc<Past>>,
    pub checks: Vec<CheckResult>,
    pub exhibits: Vec<Exhibit>,
    pub log: PageLog,
    pub end: Option<End>,
    /// A fault of the start page, which would fail a run whatever the agent does.
    pub flaw: Option<String>,
    /// What kept the inspector from doing as it was told.
    pub problem: Option<String>,
    /// Why the task's files cannot be read, laid out for a terminal.
    pub input_error: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wait {
    Decision,
    Action,
}

impl InspectorState {
    pub(super) fn screenshots(&self) -> Vec<Screenshot> {
        let past = self.history.iter().map(|past| &past.screenshot);
        self.page.iter().map(|page| &page.screenshot).chain(past).flatten().cloned().collect()
    }
}

#[derive(Clone, Serialize)]
pub(super) struct Page {
    url: String,
    title: String,
    elements: Vec<ElementRow>,
    screenshot: Option<Screenshot>,
}

impl Page {
    pub(super) fn new(page: &Observation, scrolled: &Scrolled, screenshot: Option<Screenshot>) -> Self {
        let elements = rows(page, scrolled);
        Self { url: page.url.clone(), title: page.title.clone(), elements, screenshot }
    }
}

/// A decision that is not carried out yet, in the words of a [`StepRecord`].
#[derive(Serialize)]
pub(super) struct Proposed {
    decider: &'static str,
    elements: Vec<ElementRow>,
    operation: Operation,
    target: Option<String>,
    action: String,
    operation_probabilities: Vec<(Operation, f64)>,
    target_probabilities: Vec<(String, f64)>,
    confidence: Option<f64>,
    notes: Vec<String>,
}

impl Proposed {
    pub(super) fn new(Proposal { page, decision, scrolled }: &Proposal, redactor: &Redactor) -> Self {
        let reason = if let Choice::Blocked(reason) = &decision.choice { Some(reason) } else { None };
        Self {
            decider: decision.by,
            elements: rows(page, scrolled),
            operation: decision.choice.operation(),
            target: decision.choice.target_key(),
            action: redactor.redact(&describe(&decision.choice, page)).into_owned(),
            operation_probabilities: decision.operations.clone(),
            target_probabilities: decision.targets.clone(),
            confidence: decision.confidence,
            notes: reason.into_iter().chain(&decision.notes).map(|note| redactor.redact(note).into_owned()).collect(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Past {
    /// From 1.
    pub step: usize,
    #[serde(flatten)]
    pub record: StepRecord,
    pub screenshot: Option<Screenshot>,
}

impl Past {
    pub(super) fn new(step: usize, record: StepRecord) -> Self {
        Self { step, screenshot: record.screenshot.clone().map(Screenshot::new), record }
    }
}

#[derive(Clone, Serialize)]
pub(super) struct End {
    pub status: Status,
    pub stop: Option<Stop>,
    pub message: Option<String>,
}
