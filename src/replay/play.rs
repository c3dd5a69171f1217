//! Finds what a recording asks for on the page as it is now.

use std::collections::BTreeSet;

use super::calendar;
use super::lock::Entry;
use super::target::Finder;
use crate::decide::Situation;
use crate::page::{Action, Element, Executed, Operation};

/// How far a replay has come. It moves only when an action was executed.
#[derive(Clone, Default)]
pub(super) struct Progress {
    /// The first entry that is neither done nor passed over.
    pub next: usize,
    /// The optional entries that were done.
    dismissed: BTreeSet<usize>,
    /// The last action's place in the history, and whether it leads to another page.
    last: Option<(usize, bool)>,
}

/// Why an entry cannot be done now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Miss {
    Absent,
    Several(usize),
    Covered,
    Disabled,
    Unfocused,
    NoOption,
    Impossible,
    /// The action before it has not led to another page.
    NotNavigated,
}

pub(super) enum Turn {
    /// The action, its entry, and the progress once it is executed.
    Act(Action, usize, Progress),
    /// Worth a short wait, after which the replay goes on regardless.
    Linger,
    /// This entry cannot be done, so far.
    Miss(usize, Miss),
    Done,
}

enum Found {
    Act(Action),
    /// A toggle is already as the entry wants it.
    Satisfied,
}

pub(super) struct Player<'a> {
    pub entries: &'a [Entry],
    pub situation: Situation<'a>,
    pub finder: Finder<'a>,
    pub progress: &'a Progress,
    /// Whether the time for [`Turn::Linger`] is over.
    pub hurry: bool,
}

impl Player<'_> {
    pub(super) fn turn(&self) -> Turn {
        if self.awaits_navigation() {
            return self.popup(self.progress.next).unwrap_or(Turn::Miss(self.progress.next, Miss::NotNavigated));
        }
        for (at, entry) in self.entries.iter().enumerate().skip(self.progress.next) {
            let turn = match (entry.optional, entry.repeat) {
                (true, _) => self.optional(at),
                (_, true) => self.search(at),
                _ => self.required(at),
            };
            match turn {
                Some(Turn::Miss(at, miss)) => {
                    let reach = if miss == Miss::Covered { self.entries.len() } else { at };
                    return self.popup(reach).unwrap_or(Turn::Miss(at, miss));
                }
                Some(turn) => return turn,
                None => {}
            }
        }
        self.popup(self.entries.len()).unwrap_or(Turn::Done)
    }

    fn required(&self, at: usize) -> Option<Turn> {
        let entry = &self.entries[at];
        let found = self.resolve(entry);
        if found.is_ok() && !self.hurry && (self.is_hasty(entry) || self.outruns_input(entry)) {
            return Some(Turn::Linger);
        }
        match found {
            Ok(Found::Act(action)) => Some(self.act(action, at, at + 1)),
            Ok(Found::Satisfied) => None,
            Err(Miss::Impossible) if matches!(entry.operation, Operation::ScrollUp | Operation::ScrollDown) => None,
            Err(miss) => Some(self.turn_calendar(at).unwrap_or(Turn::Miss(at, miss))),
        }
    }

    fn optional(&self, at: usize) -> Option<Turn> {
        let entry = &self.entries[at];
        match self.resolve(entry) {
            _ if self.progress.dismissed.contains(&at) => None,
            Ok(Found::Act(action)) => Some(self.act(action, at, at + 1)),
            // The goal asks for this popup's dismissal, so it is given a moment to appear.
            _ if !self.hurry && entry.on.as_ref().is_some_and(|on| self.finder.templates.mentions(&on.name)) => {
                Some(Turn::Linger)
            }
            _ => None,
        }
    }

    /// Scrolls or pages until the next entry's target appears.
    fn search(&self, at: usize) -> Option<Turn> {
        let sought = (at..self.entries.len()).find(|later| !self.entries[*later].repeat)?;
        let miss = self.resolve(&self.entries[sought]).err().filter(|miss| !matches!(miss, Miss::Several(_)))?;
        // The target may be about to arrive, and the next page would skip it.
        let unsettled = self.situation.page.busy || self.last().is_some_and(|last| self.looks_unchanged(last));
        match self.resolve(&self.entries[at]) {
            Ok(Found::Act(Action::Click(_))) if miss != Miss::Absent => Some(Turn::Miss(sought, miss)),
            Ok(Found::Act(Action::Click(_))) if unsettled && !self.hurry => Some(Turn::Linger),
            Ok(Found::Act(_)) if self.is_stuck() => Some(Turn::Miss(sought, miss)),
            Ok(Found::Act(action)) => {
                let first = (0..=at).rev().take_while(|earlier| self.entries[*earlier].repeat).last().unwrap_or(at);
                Some(self.act(action, at, first))
            }
            _ => None,
        }
    }

    fn turn_calendar(&self, at: usize) -> Option<Turn> {
        let date = self.finder.date(self.entries[at].on.as_ref()?)?;
        let action = Action::Click(calendar::pager(self.situation.page, date)?.index);
        let Turn::Act(action, at, mut progress) = self.act(action, at, at) else { return None };
        progress.last = Some((self.situation.history.len(), false));
        (self.situation.space.allows(&action) && !self.is_stuck()).then_some(Turn::Act(action, at, progress))
    }

    /// Dismisses a recorded popup that has come at another moment than it did then.
    fn popup(&self, reach: usize) -> Option<Turn> {
        let pending = |at: &usize| self.entries[*at].optional && !self.progress.dismissed.contains(at);
        (0..reach).filter(pending).find_map(|at| {
            let Ok(Found::Act(action)) = self.resolve(&self.entries[at]) else { return None };
            let mut progress = self.progress.clone();
            progress.dismissed.insert(at);
            Some(Turn::Act(action, at, progress))
        })
    }

    fn act(&self, action: Action, at: usize, next: usize) -> Turn {
        let mut dismissed = self.progress.dismissed.clone();
        dismissed.extend(self.entries[at].optional.then_some(at));
        let last = Some((self.situation.history.len(), self.entries[at].navigates));
        Turn::Act(action, at, Progress { next, dismissed, last })
    }

    fn last(&self) -> Option<&Executed> {
        self.situation.history.get(self.progress.last?.0)
    }

    fn awaits_navigation(&self) -> bool {
        let page = self.situation.page;
        let stayed = |last: &Executed| last.page.document == page.document && last.page.url == page.url;
        self.progress.last.is_some_and(|(_, navigates)| navigates) && self.last().is_some_and(stayed)
    }

    /// Whether the entry would press the very control that was just pressed, before the page has answered.
    fn is_hasty(&self, entry: &Entry) -> bool {
        let again = |last: &&Executed| {
            let element = self.element(entry).ok().flatten();
            entry.operation == Operation::Click
                && last.action.operation() == Operation::Click
                && last.target().map(|it| it.id) == element.map(|it| it.id)
        };
        self.last().filter(again).is_some_and(|last| self.situation.page.busy || self.looks_unchanged(last))
    }

    /// Whether the page is still working on a field's new value, as a filter does after a pause, and the entry would
    /// press what was there before and so says nothing of the answer.
    fn outruns_input(&self, entry: &Entry) -> bool {
        let (Some(last), Ok(Some(element))) = (self.last(), self.element(entry)) else { return false };
        let is_field = |it: &Element| it.editable || it.checked.is_some() || it.kind == "select";
        let presses = entry.operation == Operation::Click && !element.submits && !element.editable;
        let answering = self.situation.page.busy && !last.page.busy && last.target().is_some_and(is_field);
        presses && answering && last.page.find(element.id).is_some()
    }

    fn looks_unchanged(&self, last: &Executed) -> bool {
        let since = self.progress.last.map_or(0, |(at, _)| at);
        last.page.document == self.situation.page.document
            && self.situation.history[since..].iter().all(|executed| !executed.outcome.changed)
    }

    /// Whether the last two actions changed nothing, so that a third would end the task without a word of drift.
    fn is_stuck(&self) -> bool {
        let idle = self.situation.history.iter().rev().take_while(|executed| !executed.outcome.changed);
        idle.filter(|executed| executed.action != Action::Wait).count() >= 2
    }

    fn element(&self, entry: &Entry) -> Result<Option<&Element>, Miss> {
        let Some(target) = &entry.on else { return Ok(None) };
        match self.finder.find(target)[..] {
            [] => Err(Miss::Absent),
            [element] if element.covered => Err(Miss::Covered),
            [element] if element.disabled => Err(Miss::Disabled),
            [element] => Ok(Some(element)),
            ref several => Err(Miss::Several(several.len())),
        }
    }

    fn resolve(&self, entry: &Entry) -> Result<Found, Miss> {
        let element = self.element(entry)?;
        let index = element.map(|element| element.index);
        let text = || entry.text.as_deref().and_then(|text| self.finder.templates.expand(text).ok());
        let action = match (entry.operation, element) {
            (Operation::Click, Some(element)) if entry.checked.is_some() && entry.checked == element.checked => {
                return Ok(Found::Satisfied);
            }
            (Operation::Select, Some(select)) => {
                let place = self.option(entry, select)?;
                if entry.checked == Some(select.options[place].selected) {
                    return Ok(Found::Satisfied);
                }
                Some(Action::Select(select.index, place))
            }
            (Operation::PressKey, Some(element)) if !element.focused => return Err(Miss::Unfocused),
            (Operation::PressKey, _) => entry.key.map(Action::PressKey),
            (Operation::Click, _) => index.map(Action::Click),
            (Operation::Hover, _) => index.map(Action::Hover),
            (Operation::DoubleClick, _) => index.map(Action::DoubleClick),
            (Operation::TypeText, _) => index.zip(text()).map(|(index, text)| Action::TypeText(index, text)),
            (Operation::Upload, _) => index.zip(text()).map(|(index, file)| Action::Upload(index, file)),
            (Operation::ScrollUp, _) => Some(Action::ScrollUp(index)),
            (Operation::ScrollDown, _) => Some(Action::ScrollDown(index)),
            (Operation::GoBack, _) => Some(Action::GoBack),
            (Operation::Select | Operation::Wait | Operation::Done | Operation::Blocked, _) => None,
        };
        action.filter(|action| self.situation.space.allows(action)).map(Found::Act).ok_or(Miss::Impossible)
    }

    fn option(&self, entry: &Entry, select: &Element) -> Result<usize, Miss> {
        let template = entry.text.as_deref().unwrap_or_default();
        let (reads, wanted) = (self.finder.reads(template), self.finder.templates.expand(template).unwrap_or_default());
        // A day or a month may be listed as 05 or 5, and the recording may have had two digits.
        let same_number =
            |label: &str| template.contains(":%") && label.parse::<u8>().is_ok_and(|n| wanted.parse() == Ok(n));
        let enabled = || select.options.iter().enumerate().filter(|(_, option)| !option.disabled);
        let mut places: Vec<usize> = enabled().filter(|(_, it)| it.label == wanted).map(|(place, _)| place).collect();
        if places.is_empty() {
            places
                .extend(enabled().filter(|(_, it)| reads(&it.label) || same_number(&it.label)).map(|(place, _)| place));
        }
        match places[..] {
            [place] => Ok(place),
            _ => Err(Miss::NoOption),
        }
    }
}
