//! The steps that were done, and their sentences.

use std::ops::Range;
use std::sync::Arc;

use super::{Describer, Finder, Step, Templates};
use crate::page::{Action, Executed, Goal, Observation, Spot};

/// The part of a goal, or the sentence of a `do`, that a step belongs to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clause {
    pub text: String,
    /// In the task file.
    pub line: Option<usize>,
}

impl Clause {
    /// The first line of the message for a clause that cannot be done.
    pub(crate) fn refusal(&self, reason: &str) -> String {
        let line = self.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        format!("cannot do `{}`{line}: {reason}", self.text)
    }
}

/// A step that was confirmed, or a single action that is no step.
#[derive(Clone, Debug, Default)]
pub(crate) struct PastStep {
    /// The observation that it was chosen on.
    pub page: Arc<Observation>,
    /// Its place in the history. Empty where the page was as it should be.
    pub actions: Range<usize>,
    /// Its targets are of `page`.
    pub step: Option<Step<String, Spot>>,
    pub sentence: Option<Step>,
    /// The sentence with its placeholders, where a file has it.
    pub written: Option<String>,
    pub clause: Option<Clause>,
    /// Who chose it: see `Decision::by`.
    pub by: &'static str,
}

/// What was done for one goal.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub goal: &'a Goal,
    pub templates: &'a Templates,
    pub history: &'a [Executed],
    pub steps: &'a [PastStep],
    /// The last observation.
    pub page: &'a Observation,
}

impl<'a> Record<'a> {
    /// Sentences that do the same again.
    pub(crate) fn did(self) -> Vec<String> {
        self.sentences().into_iter().map(|(at, sentence)| self.written(at, &sentence)).collect()
    }

    /// As a task file would have it.
    pub(crate) fn sentence(self, step: &PastStep) -> Option<String> {
        step.written.clone().or_else(|| Some(self.templates.written(step.sentence.as_ref()?).to_string()))
    }

    fn written(self, at: usize, sentence: &Step) -> String {
        self.steps[at].written.clone().unwrap_or_else(|| self.templates.written(sentence).to_string())
    }

    /// Each with its place in `steps`. What a later step does by itself is left out: waiting, scrolling to find its
    /// target, and turning a calendar to its day.
    pub(crate) fn sentences(self) -> Vec<(usize, Step)> {
        let sentence = |at: usize| {
            let own = &self.steps[at];
            let sentence = own.sentence.clone().or_else(|| self.scroll(at))?;
            (own.written.is_some() || !self.turns_calendar(at)).then_some((at, sentence))
        };
        (0..self.steps.len()).filter_map(sentence).collect()
    }

    /// The page that the next step found.
    pub(crate) fn after(self, at: usize) -> &'a Observation {
        let acts = |later: &&PastStep| later.sentence.is_some() || self.action(later).is_some_and(Action::scrolls);
        self.steps[at + 1..].iter().find(acts).map_or(self.page, |next| &next.page)
    }

    fn action(self, step: &PastStep) -> Option<&'a Action> {
        self.history[step.actions.clone()].first().map(|executed| &executed.action)
    }

    fn turns_calendar(self, at: usize) -> bool {
        let day =
            |step: &PastStep| crate::page::date::iso(&step.sentence.as_ref()?.target()?.thing.name.as_ref()?.text);
        let mut later = self.steps[at + 1..].iter().filter(|step| step.sentence.is_some()).take(60);
        let Some((date, own)) = later.find_map(day).zip(self.steps[at].step.as_ref().and_then(Step::target)) else {
            return false;
        };
        let turn = Finder::new(&self.steps[at].page).calendar().turn(date);
        turn.and_then(|turn| turn.element()).is_some_and(|pager| pager.id == own.id)
    }

    /// A scroll counts where it was an end in itself.
    fn scroll(self, at: usize) -> Option<Step> {
        let (own, after) = (&self.steps[at], self.after(at));
        let action = self.action(own).filter(|action| matches!(action, Action::ScrollUp(_) | Action::ScrollDown(_)))?;
        let next = self.steps[at + 1..].iter().find_map(|later| later.step.as_ref());
        let was_disabled = |target: &Spot| own.page.find(target.id).is_some_and(|then| then.disabled);
        if !self.templates.mentions("scroll") && next.is_some_and(|next| !next.target().is_some_and(was_disabled)) {
            return None;
        }
        let finder = Finder::new(after);
        let describer = Describer { finder: &finder, goal: self.templates.spoken(), today: self.goal.today };
        let down = matches!(action, Action::ScrollDown(_));
        let scroller = action.element().and_then(|index| after.find(own.page.element(index).id));
        if let Some(area) = scroller.filter(|scroller| scroller.is_field()) {
            let goes_on = area.scroll.is_some_and(|scroll| if down { scroll.down } else { scroll.up });
            let keys =
                [["Control+Home", "PageUp"], ["Control+End", "PageDown"]][usize::from(down)][usize::from(goes_on)];
            return Some(Step::Press { keys: keys.to_owned(), target: Some(describer.describe(area.into())) });
        }
        let moves = |node: &usize| {
            let before = own.page.node_of(after.outline[*node].id).map(|then| own.page.outline[then].rect);
            after.block(*node).is_none() && after.outline[*node].in_view && before != Some(after.outline[*node].rect)
        };
        let mut shown = after.subtree(scroller.map_or(0, |scroller| scroller.node)).skip(1).filter(moves);
        let farthest = if down { shown.next_back() } else { shown.next() }?;
        Some(Step::ScrollTo(describer.describe(after.spot(farthest))))
    }
}
