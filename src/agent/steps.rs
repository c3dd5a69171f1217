//! The step at work, and those that are done.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::decide::{Choice, Clauses, Decision};
use crate::page::{Action, Element, Executed, Goal, Observation};
use crate::step::{Describer, Drive, Failure, Finder, Order, PastStep, Patience, Progress, Step, Templates, Timer};

/// For so long after its action, a control that goes back to what it had has not taken the value.
const SNAP_BACK: Duration = Duration::from_millis(1500);

struct StepAtWork {
    drive: Drive,
    /// As far as it is known.
    past: PastStep,
    optional: bool,
    /// How the decider came to it, for the trace of each action.
    rationale: Decision,
}

pub(super) struct Steps {
    pub done: Vec<PastStep>,
    work: Option<StepAtWork>,
    pub templates: Templates,
    today: jiff::civil::Date,
    clauses: Clauses,
    patience: Patience,
    /// Since the first wait after the last action or step.
    waiting_since: Option<Instant>,
    /// The page on which the last step was confirmed, and when, until the next action.
    confirmed: Option<(Arc<Observation>, Instant)>,
}

impl Steps {
    pub(super) fn new(goal: &Goal, templates: Templates, patience: Patience) -> Self {
        let (done, clauses) = (Vec::new(), Clauses::of(goal));
        Self { done, work: None, templates, today: goal.today, clauses, patience, waiting_since: None, confirmed: None }
    }

    pub(super) fn timer(&self) -> Timer {
        Timer { waited: self.waiting_since.map_or(Duration::ZERO, |since| since.elapsed()), patience: self.patience }
    }

    pub(super) fn note_wait(&mut self) {
        self.waiting_since.get_or_insert_with(Instant::now);
    }

    /// How many steps have acted, or begun to.
    pub(super) fn spent(&self) -> u64 {
        let all = self.done.iter().chain(self.work.iter().map(|work| &work.past));
        all.filter(|step| !step.actions.is_empty()).count() as u64
    }

    pub(super) fn at_work(&self) -> Option<&PastStep> {
        self.work.as_ref().map(|work| &work.past)
    }

    /// A step that has done nothing yet is chosen afresh on each observation.
    pub(super) fn drop_untouched(&mut self) {
        self.work.take_if(|work| work.past.actions.is_empty());
    }

    pub(super) fn abandon(&mut self) {
        (self.work, self.waiting_since) = (None, None);
    }

    /// `history` is the length of the history so far.
    pub(super) fn begin(&mut self, order: Order, rationale: Decision, page: &Arc<Observation>, history: usize) {
        let past = self.opening(&order, &rationale, page, history);
        match order.step.filter(|_| !order.holds) {
            Some(step) => {
                let drive = Drive::new(step, past.sentence.clone(), order.latitude, Arc::clone(page));
                self.work = Some(StepAtWork { drive, past, optional: order.optional, rationale });
            }
            None => self.finish(past, order.optional),
        }
    }

    /// For an action that a decider chose by itself, and that is the last of the history.
    pub(super) fn adopt(&mut self, executed: &Executed, decision: &Decision, history: usize) {
        let order = Order::of_action(&executed.action, &executed.page);
        let past = self.opening(&order, decision, &executed.page, history - 1);
        match order.step {
            Some(step) => {
                let drive = Drive::confirming(step, Arc::clone(&executed.page));
                self.work = Some(StepAtWork {
                    drive,
                    past,
                    optional: decision.optional,
                    rationale: decision.again(Choice::Pause),
                });
            }
            None => self.done.push(PastStep { actions: history - 1..history, ..past }),
        }
    }

    fn opening(&self, order: &Order, decision: &Decision, page: &Arc<Observation>, history: usize) -> PastStep {
        let finder = Finder::new(page);
        let describer = Describer { finder: &finder, goal: self.templates.spoken(), today: self.today };
        let described = || order.step.as_ref().map(|step| step.map_targets(|spot| describer.describe(*spot)));
        let sentence = order.said.clone().or_else(described);
        let sentences = self.done.iter().filter_map(|step| step.sentence.as_ref()).chain(&sentence);
        let aligned = || self.clauses.align(sentences).last().and_then(|&at| self.clauses.get(at)).cloned();
        PastStep {
            page: Arc::clone(page),
            actions: history..history,
            step: order.step.clone(),
            clause: decision.clause.clone().or_else(aligned),
            sentence,
            written: order.written.clone(),
            by: decision.by,
        }
    }

    pub(super) fn note_action(&mut self) {
        (self.waiting_since, self.confirmed) = (None, None);
        if let Some(work) = &mut self.work {
            work.drive.note_action();
            work.past.actions.end += 1;
        }
    }

    /// `Done` also when no step is at work.
    pub(super) fn drive(&mut self, page: &Arc<Observation>, history: &[Executed]) -> Progress {
        let timer = self.timer();
        let Some(work) = &mut self.work else { return Progress::Done };
        let progress = work.drive.next(page, &history[work.past.actions.clone()], timer);
        if let Some(StepAtWork { drive, mut past, optional, .. }) =
            self.work.take_if(|_| matches!(progress, Progress::Done))
        {
            let restated = past.step.as_ref().is_some_and(|step| step != drive.step());
            if let Some(target) = past.sentence.as_ref().and_then(Step::target).filter(|_| restated).cloned() {
                past.sentence = Some(drive.step().map_targets(|_| target.clone()));
            }
            self.confirmed = (!past.actions.is_empty()).then(|| (Arc::clone(page), Instant::now()));
            self.finish(past, optional);
        }
        progress
    }

    fn finish(&mut self, mut past: PastStep, optional: bool) {
        if let Some(sentence) = past.sentence.take_if(|sentence| optional && sentence.target().is_some()) {
            let condition = sentence.target().cloned();
            past.sentence = condition.map(|condition| Step::If { condition, then: Box::new(sentence) });
        }
        self.done.push(past);
        self.waiting_since = None;
    }

    /// The decision that carries out this action of the step at work.
    pub(super) fn decision(&self, action: Action) -> Option<Decision> {
        Some(self.work.as_ref()?.rationale.again(Choice::Act(action)))
    }

    /// The last step that acted, if its control has since gone back by itself to what it had before.
    pub(super) fn snapped_back(&self, page: &Observation) -> Option<(&PastStep, Failure)> {
        let (then, _) = self.confirmed.as_ref().filter(|(_, at)| at.elapsed() < SNAP_BACK)?;
        let last = self.done.iter().rfind(|step| !step.actions.is_empty())?;
        let (Step::Set { target, .. } | Step::Tick { target, .. }) = last.step.as_ref()? else { return None };
        let state = |page: &Observation| page.find(target.id).map(|it: &Element| (it.value.clone(), it.checked));
        let (before, confirmed, now) = (state(&last.page)?, state(then)?, state(page)?);
        let reason = "it took the value, and went back to what it had".to_owned();
        (now == before && now != confirmed).then_some((last, Failure { reason, is_missing: false }))
    }
}
