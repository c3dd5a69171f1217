//! What the inspector's page is told. Every string is redacted.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::Serialize;

use crate::agent::{Proposal, describe, row};
use crate::decide::Choice;
use crate::event::{CheckResult, ElementRow, Exhibit, PageLog, Status, StepRecord, Stop};
use crate::page::{Observation, Operation};
use crate::text::Redactor;

#[derive(Default, Serialize)]
pub(super) struct Snapshot {
    /// Grows when the state changes.
    pub revision: u64,
    #[serde(flatten)]
    pub state: InspectorState,
}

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
    pub edited: bool,
    pub running: bool,
    pub page: Option<Page>,
    pub proposal: Option<Proposed>,
    pub history: Vec<Arc<Past>>,
    pub checks: Vec<CheckResult>,
    pub exhibits: Vec<Exhibit>,
    pub log: PageLog,
    pub end: Option<End>,
    /// What would fail a run whatever the agent does, or kept the inspector from doing as it was told.
    pub problem: Option<String>,
}

impl InspectorState {
    pub(super) fn screenshot(&self, id: &str) -> Option<&[u8]> {
        let shown =
            self.page.iter().map(|page| &page.screenshot).chain(self.history.iter().map(|past| &past.screenshot));
        shown.flatten().find(|screenshot| screenshot.id == id).map(|screenshot| &*screenshot.jpeg)
    }
}

/// Named by its content, so that a page that has not changed is not sent again.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct Screenshot {
    id: String,
    #[serde(skip)]
    jpeg: Arc<[u8]>,
}

impl Screenshot {
    pub(super) fn new(jpeg: Arc<[u8]>) -> Self {
        let mut hasher = DefaultHasher::new();
        jpeg.hash(&mut hasher);
        Self { id: format!("{:016x}", hasher.finish()), jpeg }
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
    pub(super) fn new(page: &Observation, screenshot: Option<Screenshot>) -> Self {
        let elements = page.elements.iter().map(row).collect();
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
    pub(super) fn new(Proposal { page, decision }: &Proposal, redactor: &Redactor) -> Self {
        let reason = if let Choice::Blocked(reason) = &decision.choice { Some(reason) } else { None };
        Self {
            decider: decision.by,
            elements: page.elements.iter().map(row).collect(),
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
