//! Which of a recording's steps comes next on the page as it is now.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::decide::{Choice, Situation};
use crate::page::{Action, Block, Observation, Role, Spot};
use crate::step::{Clue, Finder, Found, Latitude, Locator, Miss, Noun, Order, PastStep, Place, Step, Templates};

/// How long a page is given to answer a pager, or a popup that the goal names to appear.
const LINGER: Duration = Duration::from_millis(1500);

/// One step of a recording, with its placeholders.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ReplayEntry {
    pub step: Step,
    pub errand: Errand,
    pub navigates: bool,
    pub repeat: bool,
    /// It is not of version 1, so it can be written as it is.
    pub is_sentence: bool,
}

/// Version 1 has two kinds of action that no sentence says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Errand {
    Step,
    /// Gives one option of a multiple select this state, and leaves the others.
    Toggle(bool),
    /// Scrolls the step's target, or the page, by a screen.
    Scroll {
        down: bool,
    },
}

impl ReplayEntry {
    pub(super) fn is_optional(&self) -> bool {
        matches!(self.step, Step::If { .. })
    }
}

/// How far a replay has come. It moves only when a step is done.
#[derive(Clone, Default)]
pub(super) struct Playhead {
    /// The first entry that is neither done nor passed over.
    pub next: usize,
    /// The optional entries that were done.
    dismissed: BTreeSet<usize>,
    /// The place of the last step among those done, and whether it leads to another page.
    last: Option<(usize, bool)>,
}

pub(super) enum Drift {
    Target(Miss),
    /// The one thing that fits is in a dialog, where the recorded one was not.
    InDialog(Miss),
    /// The step before it has not led to another page.
    NotNavigated,
}

pub(super) enum Play {
    /// The choice, its entry, and the position once it is done.
    Choose(Choice, usize, Playhead),
    Drifted(usize, Drift),
    Done,
}

pub(super) struct Player<'a> {
    pub entries: &'a [ReplayEntry],
    /// Their steps, with the placeholders filled in.
    pub steps: &'a [Step],
    pub situation: Situation<'a>,
    pub templates: &'a Templates,
    pub position: &'a Playhead,
    /// Whether the steps that are left are too few for another page to be turned.
    pub is_spent: bool,
}

impl Player<'_> {
    pub(super) fn play(&self) -> Play {
        let (next, end) = (self.position.next, self.entries.len());
        if self.awaits_navigation() {
            return self.popup(next).unwrap_or_else(|| match self.situation.timer.is_up(self.situation.page) {
                false => self.pause(next),
                // Whether the last step did its work is for the checks to say.
                true if next == end => Play::Done,
                true => Play::Drifted(next, Drift::NotNavigated),
            });
        }
        let play = (next..end).find_map(|at| match &self.entries[at] {
            entry if entry.is_optional() => self.optional(at),
            entry if entry.repeat => self.turn_page(at),
            _ => self.required(at),
        });
        play.or_else(|| self.popup(end)).unwrap_or(Play::Done)
    }

    fn required(&self, at: usize) -> Option<Play> {
        let (page, step) = (self.situation.page, &self.steps[at]);
        let is_covered = |target: &Locator| {
            let fits = Finder::seeing_behind(page).resolve(target);
            fits.iter().any(|it| page.outline[it.node].behind || page.element_at(it.node).is_some_and(|it| it.covered))
        };
        let waiting = || self.entries.iter().any(ReplayEntry::is_optional) && step.target().is_some_and(is_covered);
        if let Some(popup) = self.popup(self.entries.len()).filter(|_| waiting()) {
            return Some(popup);
        }
        Some(match self.situation.find(step) {
            Found::Step(found) if let Some(miss) = self.strays(at, &found) => match self.situation.timer.is_up(page) {
                true => Play::Drifted(at, Drift::InDialog(miss)),
                false => self.pause(at),
            },
            Found::Step(found) => return self.order(at, at + 1, Some(found)),
            Found::Nothing => return self.order(at, at + 1, None),
            Found::Look(action) => {
                self.popup(at).unwrap_or_else(|| Play::Choose(Choice::Look(action), at, self.position.clone()))
            }
            Found::Wait => self.popup(at).unwrap_or_else(|| self.pause(at)),
            Found::Miss(miss) => self.popup(at).unwrap_or(Play::Drifted(at, Drift::Target(miss))),
        })
    }

    /// A recorded sentence always names the dialog that its target was in.
    fn strays(&self, at: usize, found: &Step<String, Spot>) -> Option<Miss> {
        let (locator, spot) = self.steps[at].target().zip(found.target())?;
        let is_said = locator.things().any(|thing| thing.noun == Noun::Role(Role::Dialog))
            || locator.places.iter().any(|place| matches!(place, Place::Clue(Clue::Dialog, _)));
        let is_inside = self.situation.page.enclosing(spot.node, Block::Dialog).is_some();
        (is_inside && !is_said).then(|| Miss { locator: locator.clone(), fits: vec![*spot] })
    }

    fn optional(&self, at: usize) -> Option<Play> {
        // The goal asks for this popup's dismissal, so it is given a moment to appear.
        let name = self.steps[at].target().and_then(|target| target.thing.name.as_ref());
        let is_expected = name.is_some_and(|name| self.templates.mentions(&name.text)) && self.lingers();
        match self.usable(at) {
            _ if self.position.dismissed.contains(&at) => None,
            Some(found) => self.order(at, at + 1, Some(found)),
            None => is_expected.then(|| self.pause(at)),
        }
    }

    /// Pages until the next entry's target appears. Scrolling for it is any step's own affair.
    fn turn_page(&self, at: usize) -> Option<Play> {
        let page = self.situation.page;
        let sought = (at..self.entries.len()).find(|later| !self.entries[*later].repeat)?;
        let is_absent = Finder::seeing_behind(page).resolve(self.steps[sought].target()?).is_empty();
        let found =
            self.usable(at).filter(|_| is_absent && !self.is_spent && self.entries[at].errand == Errand::Step)?;
        let is_idle = |step: &PastStep| step.page.document == page.document && step.page.text == page.text;
        let was_idle = self.last().is_some_and(|last| {
            is_idle(last) && last.sentence.as_ref().is_some_and(|it| matches!(it, Step::Click { .. }))
        });
        // The target may be about to arrive, and the next page would skip it.
        if (page.busy || was_idle) && self.lingers() {
            return Some(self.pause(at));
        }
        let first = (0..=at).rev().take_while(|earlier| self.entries[*earlier].repeat).last().unwrap_or(at);
        let is_stuck =
            self.situation.history.iter().rev().take(2).filter(|it| !it.outcome.changed).count() == 2 && was_idle;
        self.order(at, first, Some(found)).filter(|_| !is_stuck)
    }

    /// Dismisses a recorded popup that has come at another moment than it did then.
    fn popup(&self, reach: usize) -> Option<Play> {
        let is_pending = |at: &usize| self.entries[*at].is_optional() && !self.position.dismissed.contains(at);
        let (at, found) = (0..reach).filter(is_pending).find_map(|at| Some((at, self.usable(at)?)))?;
        let Play::Choose(choice, at, position) = self.order(at, self.position.next, Some(found))? else { return None };
        Some(Play::Choose(choice, at, Playhead { last: self.position.last, ..position }))
    }

    /// The entry's step, if it can be done at once.
    fn usable(&self, at: usize) -> Option<Step<String, Spot>> {
        let page = self.situation.page;
        let finder = Finder::new(page);
        let one = |locator: &Locator| match finder.resolve(locator)[..] {
            [only] if page.element_at(only.node).is_none_or(|it| !it.covered && !it.disabled) => Ok(only),
            _ => Err(()),
        };
        self.steps[at].core().try_map_targets(one).ok().filter(|found| self.strays(at, found).is_none())
    }

    /// `None` where there is nothing to do.
    fn order(&self, at: usize, next: usize, found: Option<Step<String, Spot>>) -> Option<Play> {
        let (entry, page) = (&self.entries[at], self.situation.page);
        let said = entry.is_sentence.then(|| self.steps[at].clone());
        let written = entry.is_sentence.then(|| entry.step.to_string());
        let order = Order {
            step: found,
            said,
            written,
            latitude: (!entry.is_sentence && matches!(entry.step, Step::Type { .. })).then(Latitude::default),
            optional: entry.is_optional() && !entry.is_sentence,
            ..Order::default()
        };
        let choice = match (entry.errand, &order.step) {
            (Errand::Scroll { down }, Some(step)) => {
                let scroller = step.target().and_then(|spot| page.element_at(spot.node)).map(|it| it.index);
                let scroll = if down { Action::ScrollDown(scroller) } else { Action::ScrollUp(scroller) };
                Choice::Act(Some(scroll).filter(|scroll| self.situation.space.allows(scroll))?)
            }
            (Errand::Toggle(on), Some(Step::Set { target, values })) => {
                let step = Step::Set { target: *target, values: toggled(page, *target, &values[0], on) };
                Choice::Step(Box::new(Order { step: Some(step), ..order }))
            }
            _ => Choice::Step(Box::new(order)),
        };
        let mut dismissed = self.position.dismissed.clone();
        dismissed.extend(entry.is_optional().then_some(at));
        Some(Play::Choose(
            choice,
            at,
            Playhead { next, dismissed, last: Some((self.situation.steps.len(), entry.navigates)) },
        ))
    }

    fn pause(&self, at: usize) -> Play {
        Play::Choose(Choice::Pause, at, self.position.clone())
    }

    fn lingers(&self) -> bool {
        self.situation.timer.waited < LINGER.min(self.situation.timer.patience.idle)
    }

    fn last(&self) -> Option<&PastStep> {
        self.situation.steps.get(self.position.last?.0)
    }

    fn awaits_navigation(&self) -> bool {
        let page = self.situation.page;
        let stayed = |last: &PastStep| last.page.document == page.document && last.page.url == page.url;
        self.position.last.is_some_and(|(_, navigates)| navigates) && self.last().is_some_and(stayed)
    }
}

/// The select's whole choice once this option has that state.
fn toggled(page: &Observation, select: Spot, label: &str, on: bool) -> Vec<String> {
    let options = page.element_at(select.node).into_iter().flat_map(|select| &select.options);
    let others = options.filter(|it| it.selected && !it.label.eq_ignore_ascii_case(label)).map(|it| it.label.clone());
    others.chain([if on { label.to_owned() } else { String::new() }]).collect()
}
