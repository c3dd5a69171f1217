//! What the trace and the metrics keep of the loop's work.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::browser::{Context, Scrolled, Sight};
use crate::decide::{Choice, Decision};
use crate::event::{ElementRow, StepOutcome, StepRecord, Timings};
use crate::page::{Action, ActionSpace, Element, Goal, Observation, Spot};

/// Where an action comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ActionSource {
    Decider,
    /// The driver of the step at work.
    Driver,
    /// The search for the next step's target.
    Search,
}

/// One observation, on its way to a decision and a line of the trace.
#[derive(Clone)]
pub(super) struct Turn {
    pub page: Arc<Observation>,
    pub space: Arc<ActionSpace>,
    pub signature: u64,
    pub source: ActionSource,
    pub timings: Timings,
    pub screenshot: Option<Arc<[u8]>>,
    /// Between the observation and the screenshot.
    pub scrolled: Scrolled,
}

impl Turn {
    pub(super) fn new(sight: Sight, goal: &Goal) -> Self {
        let (settle_ms, observe_ms) = (milliseconds(sight.settling), milliseconds(sight.reading));
        let page = sight.page.offering(&goal.mentions());
        Self {
            space: Arc::new(ActionSpace::new(&page, goal)),
            page: Arc::new(page),
            source: ActionSource::Decider,
            signature: sight.signature,
            timings: Timings { settle_ms, observe_ms, ..Timings::default() },
            screenshot: None,
            scrolled: Scrolled::default(),
        }
    }

    /// The action by numbers, which its targets are given if they have none.
    pub(super) fn aim(&mut self, action: &Action<Spot>, source: ActionSource) -> Action {
        self.source = source;
        action.map(|spot| match self.page.find(spot.id) {
            Some(element) => element.index,
            None => Arc::make_mut(&mut self.page).enlist(spot),
        })
    }

    pub(super) fn target_of(&self, choice: &Choice) -> Option<&Element> {
        let index = match choice {
            Choice::Act(action) => action.element()?,
            Choice::Fill(field) => *field,
            _ => return None,
        };
        self.page.elements.iter().find(|element| element.index == index)
    }

    pub(super) fn into_record(
        self,
        number: u64,
        decision: Decision,
        sentence: Option<String>,
        outcome: StepOutcome,
        context: &Context,
    ) -> StepRecord {
        StepRecord {
            decision: number,
            decider: decision.by,
            url: self.page.url.clone(),
            title: self.page.title.clone(),
            elements: rows(&self.page, &self.scrolled),
            operation: decision.choice.operation(),
            target: decision.choice.target_key(),
            action: context.redact(&describe(&decision.choice, &self.page)),
            sentence: sentence.map(|sentence| context.redact(&sentence)),
            clause: decision.clause.map(|clause| context.redact(&clause.text)),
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
        _ => choice.operation().to_string(),
    }
}

/// The elements where they are after that scrolling.
pub(crate) fn rows(page: &Observation, scrolled: &Scrolled) -> Vec<ElementRow> {
    page.elements.iter().map(|element| row(element, scrolled)).collect()
}

fn row(element: &Element, scrolled: &Scrolled) -> ElementRow {
    let (rect, in_view) = scrolled.place_of(element);
    let states = [
        (element.checked == Some(true), "checked"),
        (element.selected == Some(true), "selected"),
        (element.expanded == Some(true), "expanded"),
        (element.focused, "focused"),
        (element.invalid, "invalid"),
        (element.disabled, "disabled"),
        (element.covered, "covered"),
        (!in_view, "offscreen"),
    ];
    ElementRow {
        index: element.index.number(),
        role: element.role,
        name: element.name.clone(),
        value: element.value.clone(),
        states: states.into_iter().filter_map(|(holds, state)| holds.then_some(state)).collect(),
        rect,
    }
}

/// To a tenth.
pub(super) fn milliseconds(duration: Duration) -> f64 {
    (duration.as_secs_f64() * 10_000.0).round() / 10.0
}

/// Time and protocol calls, from the first decision to the accepted stop.
pub(super) struct Stopwatch {
    started: Instant,
    calls: Arc<AtomicU64>,
    calls_before: u64,
    stopped: Option<(Duration, u64)>,
}

impl Stopwatch {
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
