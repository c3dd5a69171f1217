//! An agent and its decider at work on one goal, and what an attempt keeps of that work.

use super::{Stage, Venue, locks};
use crate::agent::{Agent, Proposal, Stopped};
use crate::browser::Context;
use crate::decide::{Decider, Exact};
use crate::event::{AttemptResult, HEALED, StepRecord, Stop};
use crate::page::{Goal, Operation};
use crate::replay::{self, Recording, Replay};

enum StepDecider {
    /// The step has `do`.
    Exact(Exact),
    /// The lock file, and the run's decider where that has nothing.
    Replay(Box<Replay>),
}

impl StepDecider {
    fn decider(&mut self) -> &mut dyn Decider {
        match self {
            Self::Exact(exact) => exact,
            Self::Replay(replay) => &mut **replay,
        }
    }
}

pub(super) struct Pursuit<'a> {
    venue: &'a Venue,
    /// From 0, and how many the task has.
    step: (usize, usize),
    agent: Agent,
    chooser: StepDecider,
    /// A decision that is not carried out yet.
    proposal: Option<Proposal>,
}

impl<'a> Pursuit<'a> {
    pub(super) fn new(
        venue: &'a Venue,
        stage: &Stage,
        step: usize,
        goal: &Goal,
        screenshots: bool,
        record: Box<dyn FnMut(StepRecord) + Send>,
    ) -> Self {
        let chooser = match &stage.task.steps[step].script {
            Some(script) => StepDecider::Exact(Exact::new(script)),
            None => StepDecider::Replay(Box::new(venue.locks.decider(&stage.task, step, goal, &venue.deciders))),
        };
        let agent = Agent::new(goal.clone(), locks::templates(&stage.task, goal), stage.rules(screenshots), record);
        Self { venue, step: (step, stage.task.steps.len()), agent, chooser, proposal: None }
    }

    pub(super) async fn run(&mut self, context: &mut Context) -> Stopped {
        self.agent.run(context, self.chooser.decider()).await
    }

    /// Decides, and does nothing to the page. A decision that was waiting is dropped.
    pub(super) async fn choose(&mut self, context: &mut Context) -> Result<(), Stopped> {
        self.proposal = None;
        self.proposal = Some(self.agent.propose(context, self.chooser.decider()).await?);
        Ok(())
    }

    /// Carries out the decision that is waiting, if there is one.
    pub(super) async fn execute(&mut self, context: &mut Context) -> Result<(), Stopped> {
        let Some(proposal) = self.proposal.take() else { return Ok(()) };
        self.agent.commit(context, self.chooser.decider(), proposal).await
    }

    pub(super) fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    /// After a deadline. Gives how it stopped, if a provider is to blame.
    pub(super) fn cut_short(&mut self, context: &Context) -> Option<Stopped> {
        self.agent.cut_short(context);
        self.chooser.decider().stall().map(|stall| Stopped { stop: Stop::Error, message: Some(stall) })
    }

    /// It is `do` for as long as there was no goal, and `replay` for as long as the lock file has done each alone.
    pub(super) fn name_decider(&self, result: &mut AttemptResult) {
        let so_far = result.decider.as_deref();
        let name = match &self.chooser {
            StepDecider::Exact(_) => so_far.unwrap_or(Exact::NAME),
            StepDecider::Replay(replay) if replay.is_pure() => {
                so_far.filter(|name| *name != Exact::NAME).unwrap_or(replay::NAME)
            }
            StepDecider::Replay(_) => self.venue.deciders.name(),
        };
        result.decider = Some(name.to_owned());
    }

    /// Adds its work to the result. Under `--record`, a goal that was reached gives its recording.
    pub(super) fn finish(mut self, stopped: &Stopped, result: &mut AttemptResult) -> Option<Result<Recording, String>> {
        let ((number, steps), record, done) = (self.step, self.agent.record(), stopped.stop == Stop::Done);
        self.name_decider(result);
        result.metrics += self.agent.metrics(self.chooser.decider());
        result.warnings.extend_from_slice(self.agent.warnings());
        let step = &mut result.steps[number];
        (step.stop, step.message) = (Some(stopped.stop), stopped.message.clone());
        step.did = record.did();
        let acts = |&(at, _): &(usize, _)| {
            let actions = &record.history[record.steps[at].actions.clone()];
            actions.iter().any(|executed| executed.action.operation() != Operation::Wait)
        };
        step.last_acting = record.sentences().iter().rposition(acts);
        let last = record.history.iter().rfind(|executed| executed.action.operation() != Operation::Wait);
        step.last_action = last.map(|last| last.action.describe(&last.page));
        let StepDecider::Replay(replay) = &self.chooser else { return None };
        if let Some(healing) = replay.healing(record) {
            step.notes.push(if steps > 1 { format!("step {}: {healing}", number + 1) } else { healing });
            if done {
                result.warn(HEALED);
            }
        }
        (done && self.venue.locks.are_recorded()).then(|| replay.recording(record))
    }
}
