//! What a driver is told, and what it answers.

use std::time::Duration;

use super::{Failure, Timer};
use crate::page::{Action, Element, Executed, Observation, Spot};
use crate::step::{Finder, Latitude, Step};

/// How long a quiet page is given to show the effect of an action.
const EFFECT: Duration = Duration::from_millis(1000);

/// What an action is for, within its step.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Phase {
    /// What the step's verb says.
    Main,
    /// Gets the pointer or the focus where it must be.
    Prepared,
    Opened,
    /// Narrows a list by typing.
    Filtered,
    /// Scrolls a list, or turns a calendar.
    Paged,
    /// Chooses an option or a day, which stands for the value at that place.
    Picked {
        value: usize,
        label: String,
    },
    /// Takes a choice away.
    Removed,
    /// Has a field take what was typed.
    Committed,
    Closed,
    /// After a failure.
    Tidied,
}

pub(super) enum Next {
    Act(Action<Spot>, Phase),
    Wait,
    Done,
    /// Done, as this step on the same target.
    Restated(Step<String, ()>),
    /// The step comes down to these, on the page as it is now.
    Become(Vec<Step<String, Spot>>),
    Fail(Failure),
}

impl Next {
    pub(super) fn missing(reason: impl Into<String>) -> Self {
        Self::Fail(Failure { reason: reason.into(), is_missing: true })
    }

    pub(super) fn unconfirmed(reason: impl Into<String>) -> Self {
        Self::Fail(Failure { reason: reason.into(), is_missing: false })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub page: &'a Observation,
    pub finder: &'a Finder<'a>,
    /// The page before the first of `actions`.
    pub start: &'a Observation,
    pub actions: &'a [Executed],
    pub phases: &'a [Phase],
    pub timer: Timer,
    pub latitude: Option<&'a Latitude>,
    /// See `Drive::confirming`.
    pub is_inferred: bool,
}

impl<'a> Scene<'a> {
    /// Whether the step stands for words that were not exact.
    pub(super) fn is_loose(self) -> bool {
        self.is_inferred || self.latitude.is_some()
    }

    pub(super) fn moves(self, is: impl Fn(&Phase) -> bool) -> impl DoubleEndedIterator<Item = &'a Executed> {
        self.actions.iter().zip(self.phases).filter(move |(_, phase)| is(phase)).map(|(action, _)| action)
    }

    pub(super) fn last(self, is: impl Fn(&Phase) -> bool) -> Option<&'a Executed> {
        self.moves(is).next_back()
    }

    pub(super) fn made(self, phase: Phase) -> Option<&'a Executed> {
        self.last(|own| *own == phase)
    }

    pub(super) fn count(self, phase: Phase) -> usize {
        self.phases.iter().filter(|own| **own == phase).count()
    }

    /// The labels of what was picked, in order.
    pub(super) fn picked(self) -> Vec<String> {
        let labels =
            self.phases.iter().filter_map(|it| if let Phase::Picked { label, .. } = it { Some(label) } else { None });
        labels.cloned().collect()
    }

    /// Only what came after the last pick or removal.
    pub(super) fn lately(self) -> Self {
        let from = self
            .phases
            .iter()
            .rposition(|it| matches!(it, Phase::Picked { .. } | Phase::Removed))
            .map_or(0, |at| at + 1);
        Self { actions: &self.actions[from..], phases: &self.phases[from..], ..self }
    }

    /// The control as it was before the first action.
    pub(super) fn before(self, control: &'a Element) -> &'a Element {
        self.start.find(control.id).or_else(|| self.actions.first()?.target()).unwrap_or(control)
    }

    /// Waits so long on a quiet page, and for as long as a target is waited for on a busy one.
    pub(super) fn waits(self, idle: Duration) -> bool {
        let patience = self.timer.patience;
        self.timer.waited < if self.page.busy { patience.busy } else { idle.min(patience.idle) }
    }

    /// Waits for an effect that has not shown yet.
    pub(super) fn confirm(self, holds: bool, otherwise: impl FnOnce() -> String) -> Next {
        match holds {
            true => Next::Done,
            false if self.waits(EFFECT) => Next::Wait,
            false => Next::unconfirmed(otherwise()),
        }
    }

    /// Waits for something that the page does not have yet.
    pub(super) fn lack(self, reason: impl Into<String>) -> Next {
        if self.timer.is_up(self.page) { Next::missing(reason) } else { Next::Wait }
    }

    /// The action, once its target is neither disabled nor covered.
    pub(super) fn act(self, action: Action<Spot>, phase: Phase) -> Next {
        let Some(Spot { node, .. }) = action.element() else { return Next::Act(action, phase) };
        let needs_pointer =
            !matches!(action, Action::Focus(_) | Action::Blur(_) | Action::ScrollTo(_) | Action::Accept(_));
        let is_passive = matches!(action, Action::Hover(_) | Action::ScrollTo(_));
        if !is_passive && self.is_disabled(node) {
            self.lack("it stays disabled")
        } else if !needs_pointer || self.page.element_at(node).is_none_or(|element| !element.covered) {
            Next::Act(action, phase)
        } else if self.actions.last().is_none_or(|last| last.action != Action::Withdraw) {
            // A toast or a tooltip may stay for as long as the pointer is on it.
            Next::Act(Action::Withdraw, Phase::Prepared)
        } else {
            self.lack("something covers it")
        }
    }

    pub(super) fn is_disabled(self, node: usize) -> bool {
        let nearest = self.page.lineage(node).take(3).find_map(|at| self.page.control_at(at));
        self.page.outline[node].disabled || nearest.is_some_and(|control| control.disabled)
    }

    /// The control that the spot is, or the only one in it that fits.
    pub(super) fn control(self, spot: Spot, fits: impl Fn(&Element) -> bool) -> Option<&'a Element> {
        let mut inner = self.page.controls_in(spot.node).filter(|it| fits(it));
        inner.next().filter(|first| first.node == spot.node || inner.next().is_none())
    }
}

/// For a message.
pub(super) fn listed<'a>(labels: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 12;
    let labels: Vec<String> = labels.into_iter().map(|label| format!("\"{label}\"")).collect();
    match labels.len() {
        0 => "nothing".to_owned(),
        1..=SHOWN => labels.join(", "),
        count => format!("{} and {} more", labels[..SHOWN].join(", "), count - SHOWN),
    }
}
