//! An agent and its decider at work on one goal, and what an attempt keeps of that work.

use super::{Stage, Venue};
use crate::agent::{Agent, Proposal, Stopped};
use crate::browser::Context;
use crate::decide::Decider;
use crate::event::{AttemptResult, HEALED, StepRecord, Stop};
use crate::page::{Goal, Operation};
use crate::replay::{self, Recording, Replay};

pub(super) struct Pursuit<'a> {
    venue: &'a Venue,
    /// From 0, and how many the task has.
    step: (usize, usize),
    agent: Agent,
    decider: Replay,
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
        let decider = venue.locks.decider(&stage.task, step, goal, &venue.deciders);
        let agent = Agent::new(goal.clone(), stage.rules(screenshots), record);
        Self { venue, step: (step, stage.task.steps.len()), agent, decider, proposal: None }
    }

    pub(super) async fn run(&mut self, context: &mut Context) -> Stopped {
        self.agent.run(context, &mut self.decider).await
    }

    /// Decides, and does nothing to the page. A decision that was waiting is dropped.
    pub(super) async fn choose(&mut self, context: &mut Context) -> Result<(), Stopped> {
        self.proposal = None;
        self.proposal = Some(self.agent.propose(context, &mut self.decider).await?);
        Ok(())
    }

    /// Carries out the decision that is waiting, if there is one.
    pub(super) async fn execute(&mut self, context: &mut Context) -> Result<(), Stopped> {
        let Some(proposal) = self.proposal.take() else { return Ok(()) };
        self.agent.commit(context, &mut self.decider, proposal).await
    }

    pub(super) fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    /// After a deadline: how it stopped, if a provider is to blame.
    pub(super) fn stall(&self) -> Option<Stopped> {
        self.decider.stall().map(|stall| Stopped { stop: Stop::Error, message: Some(stall) })
    }

    /// It is `replay` for as long as the lock file has done every goal alone.
    pub(super) fn name_decider(&self, result: &mut AttemptResult) {
        if self.decider.is_pure() {
            result.decider.get_or_insert_with(|| replay::NAME.to_owned());
        } else {
            result.decider = Some(self.venue.deciders.name().to_owned());
        }
    }

    /// Adds its work to the result. Under `--record`, a goal that was reached gives its recording.
    pub(super) fn finish(self, stopped: &Stopped, result: &mut AttemptResult) -> Option<Result<Recording, String>> {
        let ((number, steps), history, done) = (self.step, self.agent.history(), stopped.stop == Stop::Done);
        self.name_decider(result);
        result.metrics += self.agent.metrics(&self.decider);
        let step = &mut result.steps[number];
        (step.stop, step.message) = (Some(stopped.stop), stopped.message.clone());
        let last = history.iter().rfind(|executed| executed.action.operation() != Operation::Wait);
        step.last_action = last.map(|last| last.action.describe(&last.page));
        if let Some(healing) = self.decider.healing(history) {
            step.notes.push(if steps > 1 { format!("step {}: {healing}", number + 1) } else { healing });
            if done {
                result.warn(HEALED);
            }
        }
        result.warnings.extend_from_slice(self.agent.warnings());
        (done && self.venue.locks.are_recorded()).then(|| self.decider.recording(history))
    }
}
