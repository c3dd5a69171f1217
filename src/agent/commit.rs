//! Carrying out a decision, and the line of the trace that says what came of it.

use std::sync::Arc;
use std::time::Instant;

use super::record::{self, ActionSource, Turn};
use super::{Agent, Proposal, Stopped, payload, refusal};
use crate::browser::{Context, Interruption};
use crate::decide::{Choice, Decider, Decision};
use crate::event::{StepOutcome, Stop};
use crate::page::{Action, Executed, Outcome};

/// Why a decision led to no action.
enum Setback {
    Stale(String),
    /// DONE or BLOCKED.
    Accepted(Stopped),
    Failed(Stopped),
}

impl From<Interruption> for Setback {
    fn from(interruption: Interruption) -> Self {
        match interruption {
            Interruption::Stale(reason) => Self::Stale(reason),
            Interruption::Failed(error) => Self::Failed(error.into()),
        }
    }
}

/// An action that has begun, kept in case its future is dropped.
pub(super) struct Underway {
    turn: Turn,
    decision: Decision,
    began: Instant,
}

impl Agent {
    /// `Ok` when there is more to do, after an action or a stale decision. DONE is an `Err` like any other stop.
    pub(crate) async fn commit(
        &mut self,
        context: &mut Context,
        decider: &mut dyn Decider,
        proposal: Proposal,
    ) -> Result<(), Stopped> {
        let Some(mut turn) = self.turn.take_if(|turn| Arc::ptr_eq(&turn.page, &proposal.page)) else {
            self.stale_decisions += 1;
            return Ok(());
        };
        let mut decision = proposal.decision;
        let result = self.carry_out(context, decider, &mut turn, &mut decision).await;
        let (outcome, next) = match result {
            Ok(Outcome { read_back, dialogs, .. }) => (StepOutcome::Executed { read_back, dialogs }, Ok(())),
            Err(Setback::Stale(reason)) => {
                self.stale_decisions += 1;
                let next = self.note_stale(&decision.choice, &turn, &reason);
                (StepOutcome::Stale { reason: context.redact(&reason) }, next)
            }
            Err(Setback::Accepted(stopped)) => (
                StepOutcome::Accepted { message: stopped.message.as_deref().map(|text| context.redact(text)) },
                Err(stopped),
            ),
            Err(Setback::Failed(stopped)) => (
                StepOutcome::Failed { message: context.redact(stopped.message.as_deref().unwrap_or_default()) },
                Err(stopped),
            ),
        };
        self.write_down(turn, decision, outcome, context);
        next.map_err(|stopped| self.finish(context, stopped))?;
        if self.stalls.keeps_being_refused() {
            // A failure here comes up again in the next observation.
            let _ = context.wait_for_change().await;
        }
        Ok(())
    }

    /// A step waits for its target to be usable, where a decider is soon stopped from choosing the same again.
    fn note_stale(&mut self, choice: &Choice, turn: &Turn, reason: &str) -> Result<(), Stopped> {
        let stalled = self.stalls.note_stale(&record::describe(choice, &turn.page), reason);
        if turn.source == ActionSource::Decider {
            return stalled;
        }
        self.steps.note_wait();
        match (stalled, self.steps.at_work()) {
            (Err(_), Some(step)) if self.steps.timer().is_up(&turn.page) => {
                let message = refusal::of_step(step, reason, self.record());
                Err(Stopped::new(Stop::Blocked, refusal::with_recent_steps(message, self.record())))
            }
            (stalled, None) => stalled,
            _ => Ok(()),
        }
    }

    async fn carry_out(
        &mut self,
        context: &mut Context,
        decider: &mut dyn Decider,
        turn: &mut Turn,
        decision: &mut Decision,
    ) -> Result<Outcome, Setback> {
        let action = match decision.choice.clone() {
            Choice::Done => return Err(self.accept(context, Stopped { stop: Stop::Done, message: None }).await),
            Choice::Blocked(reason) => return Err(self.accept(context, Stopped::new(Stop::Blocked, reason)).await),
            Choice::Act(action) => self.admit(action, turn)?,
            Choice::Step(_) | Choice::Look(_) | Choice::Pause => {
                return Err(Setback::Stale("it is no action".to_owned()));
            }
            Choice::Fill(field) => {
                self.admit(Action::TypeText(field, String::new()), turn)?;
                context.check_target(turn.page.element(field)).await?;
                let start = Instant::now();
                let text = decider.text(self.situation(turn), turn.page.element(field)).await;
                turn.timings.text_ms = record::milliseconds(start.elapsed());
                Action::TypeText(field, text.map_err(|error| Setback::Failed(error.into()))?)
            }
        };
        decision.choice = Choice::Act(action.clone());
        let origin = action.element().and_then(|index| context.origin_of(turn.page.element(index)));
        let payload = payload::resolve(&action, &self.goal, origin, &self.rules.trusted).map_err(Setback::Failed)?;
        let start = Instant::now();
        if action != Action::Wait {
            let decision =
                Decision { operations: decision.operations.clone(), ..decision.again(decision.choice.clone()) };
            self.underway = Some(Underway { turn: turn.clone(), decision, began: start });
        }
        let acted = context.act(&turn.page, &action, payload).await;
        self.underway = None;
        turn.timings.act_ms = record::milliseconds(start.elapsed());
        let acted = acted?;
        let outcome =
            Outcome { read_back: acted.read_back, taken: acted.taken, dialogs: acted.dialogs, ..Outcome::default() };
        let executed = Executed { page: Arc::clone(&turn.page), action, outcome: outcome.clone() };
        if turn.source == ActionSource::Decider {
            self.steps.adopt(&executed, decision, self.history.len() + 1);
        }
        self.history.push(executed);
        self.steps.note_action();
        self.stalls.note_action(turn.signature);
        self.acted = Some((start, turn.source));
        Ok(outcome)
    }

    /// A decider's action must be on offer, and a step's first within the budget.
    fn admit(&self, action: Action, turn: &Turn) -> Result<Action, Setback> {
        let max_steps = self.rules.max_steps;
        let begins =
            turn.source != ActionSource::Search && self.steps.at_work().is_none_or(|step| step.actions.is_empty());
        if turn.source == ActionSource::Decider && !turn.space.allows(&action) {
            let (operation, target) = (action.operation(), action.target_key().unwrap_or_default());
            Err(Setback::Failed(Stopped::new(
                Stop::Error,
                format!("the decider chose {operation} {target}, which was not on offer"),
            )))
        } else if begins && self.steps.spent() >= max_steps {
            Err(Setback::Failed(Stopped::new(
                Stop::StepLimit,
                format!("the goal was not done in {max_steps} actions: see `max_steps`"),
            )))
        } else {
            Ok(action)
        }
    }

    async fn accept(&mut self, context: &Context, stopped: Stopped) -> Setback {
        match context.check_page().await {
            Ok(()) => self.rules.check_origins(context).map_or_else(Setback::Failed, |()| Setback::Accepted(stopped)),
            Err(interruption) => interruption.into(),
        }
    }

    /// After a deadline: an action that was under way gets its place in the history and the trace.
    pub(crate) fn cut_short(&mut self, context: &Context) {
        let Some(Underway { mut turn, decision, began }) = self.underway.take() else { return };
        if let Choice::Act(action) = decision.choice.clone() {
            self.history.push(Executed { page: Arc::clone(&turn.page), action, outcome: Outcome::default() });
        }
        turn.timings.act_ms = record::milliseconds(began.elapsed());
        let outcome = StepOutcome::Failed { message: "the time ran out during this action".to_owned() };
        self.write_down(turn, decision, outcome, context);
    }

    fn write_down(&mut self, turn: Turn, decision: Decision, outcome: StepOutcome, context: &Context) {
        let sentence = self.steps.at_work().and_then(|step| self.record().sentence(step));
        (self.trace)(turn.into_record(self.decisions, decision, sentence, outcome, context));
    }
}
