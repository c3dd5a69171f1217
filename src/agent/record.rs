//! What the trace and the metrics keep of the loop's work.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::browser::{Context, Sight};
use crate::decide::{Choice, Decision};
use crate::event::{ElementRow, StepOutcome, StepRecord, Timings};
use crate::page::{ActionSpace, Element, Goal, Observation};

/// One observation, on its way to a decision and a line of the trace.
pub(super) struct Turn {
    pub page: Arc<Observation>,
    pub space: ActionSpace,
    pub signature: u64,
    pub timings: Timings,
    pub screenshot: Option<Arc<[u8]>>,
}

impl Turn {
    pub(super) fn new(sight: Sight, goal: &Goal) -> Self {
        let (settle_ms, observe_ms) = (milliseconds(sight.settling), milliseconds(sight.reading));
        Self {
            space: ActionSpace::new(&sight.page, goal),
            page: Arc::new(sight.page),
            signature: sight.signature,
            timings: Timings { settle_ms, observe_ms, ..Timings::default() },
            screenshot: None,
        }
    }

    pub(super) fn into_record(
        self,
        number: u64,
        decision: Decision,
        outcome: StepOutcome,
        context: &Context,
    ) -> StepRecord {
        StepRecord {
            decision: number,
            decider: decision.by,
            url: self.page.url.clone(),
            title: self.page.title.clone(),
            elements: self.page.elements.iter().map(row).collect(),
            operation: decision.choice.operation(),
            target: decision.choice.target_key(),
            action: context.redact(&describe(&decision.choice, &self.page)),
            operation_probabilities: decision.operations,
            target_probabilities: decision.targets,
            confidence: decision.confidence,
            notes: decision.notes.iter().map(|note| context.redact(note)).collect(),
            outcome,
            timings: self.timings,
            screenshot: self.screenshot,
        }
    }
}

pub(crate) fn describe(choice: &Choice, page: &Observation) -> String {
    match choice {
        Choice::Act(action) => action.describe(page),
        Choice::Fill(field) => format!("{} {}", choice.operation(), page.element(*field).label()),
        Choice::Done | Choice::Blocked(_) => choice.operation().to_string(),
    }
}

pub(crate) fn row(element: &Element) -> ElementRow {
    let states = [
        (element.checked == Some(true), "checked"),
        (element.selected == Some(true), "selected"),
        (element.expanded == Some(true), "expanded"),
        (element.focused, "focused"),
        (element.invalid, "invalid"),
        (element.disabled, "disabled"),
        (element.covered, "covered"),
        (!element.in_view, "offscreen"),
    ];
    ElementRow {
        index: element.index.number(),
        role: element.role.clone(),
        name: element.name.clone(),
        value: element.value.clone(),
        states: states.into_iter().filter_map(|(holds, state)| holds.then_some(state)).collect(),
        rect: element.rect,
    }
}

/// To a tenth.
pub(super) fn milliseconds(duration: Duration) -> f64 {
    (duration.as_secs_f64() * 10_000.0).round() / 10.0
}

/// Time and protocol calls, from the first decision to the accepted stop.
pub(super) struct Clock {
    started: Instant,
    calls: Arc<AtomicU64>,
    calls_before: u64,
    stopped: Option<(Duration, u64)>,
}

impl Clock {
    pub(super) fn start(calls: Arc<AtomicU64>) -> Self {
        Self { started: Instant::now(), calls_before: calls.load(Ordering::Relaxed), calls, stopped: None }
    }

    pub(super) fn stop(&mut self) {
        self.stopped = Some(self.read());
    }

    pub(super) fn read(&self) -> (Duration, u64) {
        self.stopped.unwrap_or_else(|| (self.started.elapsed(), self.calls.load(Ordering::Relaxed) - self.calls_before))
    }
}
