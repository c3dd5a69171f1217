//! Turns a resolved step into actions, one observation at a time, until its effect is confirmed or it has failed.
//!
//! Each kind of control has a driver: a function of the page and of the moves made so far. It touches only its control
//! and that control's popup.

mod date;
mod group;
mod list;
mod number;
mod options;
mod pointer;
mod popup;
mod restore;
mod scene;
mod set;
mod text;
mod time;
mod toggle;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::{Finder, Latitude, Step};
use crate::page::{Action, Executed, Observation, Spot};
use scene::{Next, Phase, Scene};

/// Enough to page a calendar through twenty years.
const MOST_ACTIONS: usize = 300;

/// How long a target is waited for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    pub idle: Duration,
    /// While the page says that more is coming.
    pub busy: Duration,
}

impl Patience {
    /// A miss must be found in time to be healed, or at least to be told from a timeout.
    pub(crate) fn new(verify_timeout: Duration, timeout: Duration) -> Self {
        let at_least = |seconds| verify_timeout.max(Duration::from_secs(seconds)).min(timeout / 3);
        Self { idle: at_least(2), busy: at_least(15) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    /// Since the last action.
    pub waited: Duration,
    pub patience: Patience,
}

impl Timer {
    pub(crate) fn is_up(self, page: &Observation) -> bool {
        self.waited >= if page.busy { self.patience.busy } else { self.patience.idle }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub reason: String,
    /// The page lacks what the step names, as opposed to having taken it without effect.
    pub is_missing: bool,
}

pub(crate) enum Progress {
    Act(Action<Spot>),
    Wait,
    Done,
    Failed(Failure),
}

/// One step of one control, which may be a part of the whole step's.
struct Job {
    task: Errand,
    /// The page that the step's spots are of.
    origin: Arc<Observation>,
    /// Where its moves begin among the drive's, once it is at work.
    first: Option<usize>,
    latitude: Option<Latitude>,
}

enum Errand {
    Step(Step<String, Spot>),
    /// Closes what a failed `Set` left open.
    Tidy(Spot),
    /// Gives the control back what it had.
    Restore(Spot),
}

pub(crate) struct Drive {
    /// As it turned out: with the options that were in fact chosen.
    step: Step<String, Spot>,
    /// To find a control again that the page has drawn anew.
    sentence: Option<Step>,
    start: Arc<Observation>,
    jobs: VecDeque<Job>,
    /// One for each action that was carried out.
    phases: Vec<Phase>,
    proposed: Phase,
    /// It is reported once the control is as it was.
    failure: Option<Failure>,
    /// A decider chose the first action, and the step is only what that was taken for.
    is_inferred: bool,
}

impl Drive {
    pub(crate) fn new(
        step: Step<String, Spot>,
        sentence: Option<Step>,
        latitude: Option<Latitude>,
        page: Arc<Observation>,
    ) -> Self {
        let job = Job { task: Errand::Step(step.clone()), origin: Arc::clone(&page), first: Some(0), latitude };
        let (jobs, phases) = (VecDeque::from([job]), Vec::new());
        Self { step, sentence, start: page, jobs, phases, proposed: Phase::Main, failure: None, is_inferred: false }
    }

    /// For a step whose one action a decider chose, and which only remains to be confirmed.
    pub(crate) fn confirming(step: Step<String, Spot>, page: Arc<Observation>) -> Self {
        Self { is_inferred: true, ..Self::new(step, None, None, page) }
    }

    /// The action last proposed was carried out.
    pub(crate) fn note_action(&mut self) {
        self.phases.push(self.proposed.clone());
    }

    pub(crate) fn step(&self) -> &Step<String, Spot> {
        &self.step
    }

    /// `actions` are those of this step.
    pub(crate) fn next(&mut self, page: &Arc<Observation>, actions: &[Executed], timer: Timer) -> Progress {
        while let Some(job) = self.jobs.front_mut() {
            let first = *job.first.get_or_insert(actions.len());
            let next = if actions.len() >= MOST_ACTIONS {
                Next::unconfirmed(format!("it was not done in {MOST_ACTIONS} actions"))
            } else {
                self.work(page, &actions[first..], first, timer)
            };
            let job =
                |task, origin: &Arc<Observation>| Job { task, origin: Arc::clone(origin), first: None, latitude: None };
            match next {
                Next::Act(action, phase) => {
                    self.proposed = phase;
                    return Progress::Act(action);
                }
                Next::Wait => return Progress::Wait,
                Next::Become(steps) => {
                    self.jobs.pop_front();
                    let latitude = self.failure.is_some().then(Latitude::default);
                    for step in steps.into_iter().rev() {
                        let free_text =
                            if let Step::Set { values, .. } = &step { values.first().cloned() } else { None };
                        let latitude = latitude.clone().map(|it| Latitude { free_text, ..it });
                        self.jobs.push_front(Job { latitude, ..job(Errand::Step(step), page) });
                    }
                }
                Next::Restated(step) if self.jobs.len() == 1 && self.jobs[0].latitude.is_some() || self.is_inferred => {
                    self.jobs.pop_front();
                    self.restate(step);
                }
                Next::Done | Next::Restated(_) => drop(self.jobs.pop_front()),
                Next::Fail(_) if self.failure.is_some() => drop(self.jobs.pop_front()),
                Next::Fail(failure) => {
                    self.jobs.clear();
                    if let (Step::Set { target, .. }, false) = (&self.step, actions.is_empty() || self.is_inferred) {
                        let tidy = Job { first: Some(0), ..job(Errand::Tidy(*target), &self.start) };
                        self.jobs.extend([tidy, job(Errand::Restore(*target), &self.start)]);
                    }
                    self.failure = Some(failure);
                }
            }
        }
        self.failure.clone().map_or(Progress::Done, Progress::Failed)
    }

    fn restate(&mut self, step: Step<String, ()>) {
        if let Some(target) = self.step.target().copied().filter(|_| self.failure.is_none()) {
            self.step = step.map_targets(|()| target);
        }
    }

    fn work(&self, page: &Observation, actions: &[Executed], first: usize, timer: Timer) -> Next {
        let (job, finder) = (&self.jobs[0], Finder::new(page));
        let scene = Scene {
            page,
            finder: &finder,
            start: actions.first().map_or(page, |first| &first.page),
            actions,
            phases: &self.phases[first..],
            timer,
            latitude: job.latitude.as_ref(),
            is_inferred: self.is_inferred,
        };
        let again = |spot: &Spot| self.again(*spot, &job.origin, &finder);
        match &job.task {
            Errand::Step(step) => match step.try_map_targets(|spot| again(spot).ok_or(())) {
                Ok(step) => drive(scene, &step),
                Err(()) => vanished(scene, step),
            },
            Errand::Tidy(target) => again(target).map_or(Next::Done, |target| popup::tidy(scene, target)),
            Errand::Restore(target) => {
                let is_range = matches!(&self.step, Step::Set { values, .. } if values.len() == 2);
                again(target).map_or(Next::Done, |now| restore::restore(scene, now, &self.start, *target, is_range))
            }
        }
    }

    /// The same thing on the page as it is now.
    fn again(&self, spot: Spot, origin: &Observation, finder: &Finder<'_>) -> Option<Spot> {
        let page = finder.page;
        let own = &origin.outline[spot.node];
        // A block and the control that it is share an id.
        let same = |at: &usize| {
            page.outline[*at].id == own.id && page.block(*at).is_some() == origin.block(spot.node).is_some()
        };
        if let Some(node) = (0..page.outline.len()).find(same).or_else(|| page.node_of(own.id)) {
            return Some(Spot { node, id: spot.id });
        }
        let keeps_value = matches!(self.step, Step::Set { .. } | Step::Type { .. } | Step::Clear(_));
        if page.document != origin.document || !keeps_value || self.step.target() != Some(&spot) {
            return None;
        }
        let said =
            self.sentence.as_ref().and_then(Step::target).map(|locator| finder.resolve(locator)).unwrap_or_default();
        let name = origin.words(spot.node);
        let heir = page.focused().filter(|now| now.is_field() && now.name == name && origin.find(now.id).is_none());
        heir.map(Spot::from).or(said.first().copied().filter(|it| said.len() == 1 && origin.node_of(it.id).is_none()))
    }
}

fn drive(scene: Scene<'_>, step: &Step<String, Spot>) -> Next {
    match step {
        Step::Type { text, target } => text::enter(scene, *target, text),
        Step::Clear(target) => text::clear(scene, *target),
        Step::Set { target, values } => set::set(scene, *target, values),
        Step::Tick { target, on } => toggle::tick(scene, *target, *on),
        Step::Expand { target, open } => toggle::expand(scene, *target, *open),
        Step::If { then, .. } => drive(scene, then),
        _ => pointer::once(scene, step),
    }
}

/// A control that goes away after it was worked has had its effect.
fn vanished(scene: Scene<'_>, step: &Step<String, Spot>) -> Next {
    let is_worked = |phase: &Phase| matches!(phase, Phase::Main | Phase::Picked { .. });
    match (step, scene.last(is_worked)) {
        (Step::Type { .. } | Step::Upload { .. }, Some(last))
            if !last.outcome.taken && last.page.document == scene.page.document =>
        {
            Next::unconfirmed("its field went away without taking it")
        }
        (Step::Set { .. }, Some(_)) if !scene.picked().is_empty() => {
            Next::Restated(Step::Set { target: (), values: scene.picked() })
        }
        (_, Some(_)) => Next::Done,
        (_, None) => Next::missing("its target went away"),
    }
}
