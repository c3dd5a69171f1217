//! A task's steps and checks, in order and against its clock.

use std::time::Duration;

use tokio::time::{Instant, sleep_until, timeout_at};

use super::{Attempt, GRACE};
use crate::agent::{Agent, Stopped};
use crate::decide::Decider;
use crate::event::{AttemptResult, CheckResult, HEALED, Status, StepResult, Stop};
use crate::page::{Executed, Goal, Operation};
use crate::replay::{self, Recording, Replay};
use crate::spec::{Check, Step, TraceMode};
use crate::suite::{Halt, Stage, millis};
use crate::verify::{self, Mark};

/// Between two reads of the checks. It doubles, so that a quick page is quick and a slow one is left in peace.
const FIRST_PAUSE: Duration = Duration::from_millis(15);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);

pub(super) struct Play<'a> {
    attempt: &'a Attempt<'a>,
    stage: &'a mut Stage,
    result: &'a mut AttemptResult,
    deadline: Instant,
    /// The first reason why the attempt cannot pass. Checks are still read, once each.
    halt: Option<Halt>,
    /// Why the page can no longer be read.
    unreadable: Option<String>,
    /// Under `--record`, one for each goal that was reached.
    recordings: Vec<Result<Recording, String>>,
}

impl<'a> Play<'a> {
    pub(super) fn new(attempt: &'a Attempt<'a>, stage: &'a mut Stage, result: &'a mut AttemptResult) -> Self {
        let deadline = after(stage.task.timeout);
        Self { attempt, stage, result, deadline, halt: None, unreadable: None, recordings: Vec::new() }
    }

    pub(super) fn page_answers(&self) -> bool {
        self.unreadable.is_none()
    }

    pub(super) fn into_recordings(self) -> Vec<Result<Recording, String>> {
        self.recordings
    }

    pub(super) async fn run(&mut self) -> Result<(), Halt> {
        self.halt = self.start().await.err();
        let steps = self.stage.task.steps.clone();
        for (number, step) in steps.iter().enumerate() {
            if self.halt.is_some() {
                break;
            }
            let failed_its_checks = self.step(number, step).await;
            if let Some(halt) = &mut self.halt {
                if steps.len() > 1 {
                    halt.message = format!("step {} of {}: {}", number + 1, steps.len(), halt.message);
                }
                if failed_its_checks {
                    return Err(halt.clone());
                }
            }
        }
        let checks = self.stage.task.verify.clone();
        self.result.checks = self.verify(&checks, Mark::default()).await;
        self.halt.take().map_or(Ok(()), Err)
    }

    async fn start(&mut self) -> Result<(), Halt> {
        let started = Instant::now();
        let loaded = timeout_at(self.deadline, self.stage.load()).await;
        self.result.phases.load_ms += millis(started.elapsed());
        let loaded = loaded.unwrap_or_else(|_| Err(self.out_of_time("while the start page was loading")));
        if loaded.as_ref().is_err_and(|halt| halt.status == Status::Error) {
            self.unreadable = Some("the start page did not load".to_owned());
        }
        loaded?;
        // Not earlier, when it would compete with this page's load.
        self.attempt.venue.browsers.prepare(&self.stage.options).await;
        let started = Instant::now();
        let judged = timeout_at(self.deadline, self.stage.refuse_vacuous()).await;
        self.result.phases.verify_ms += millis(started.elapsed());
        judged.unwrap_or_else(|_| Err(self.out_of_time("before the start page could be read")))
    }

    /// Returns whether its checks were the first thing to go wrong.
    async fn step(&mut self, number: usize, step: &Step) -> bool {
        let started = Instant::now();
        let since = self.stage.mark(number);
        let goal = step.goal.as_ref().map(|goal| goal.text.shown());
        self.result.steps.push(StepResult { goal, ..StepResult::default() });
        self.halt = self.act(number, step).await.err();
        let acted = self.halt.is_none();
        let checks = self.verify(&step.verify, since).await;
        let result = &mut self.result.steps[number];
        (result.checks, result.duration_ms) = (checks, millis(started.elapsed()));
        acted && result.checks.iter().any(|check| !check.ok)
    }

    async fn act(&mut self, number: usize, step: &Step) -> Result<(), Halt> {
        let started = Instant::now();
        let entered = timeout_at(self.deadline, self.stage.enter(number)).await;
        self.result.phases.load_ms += millis(started.elapsed());
        let url = entered.unwrap_or_else(|_| Err(self.out_of_time("while the step's page was loading")))?;
        self.result.steps[number].url = url.map(String::from);
        let Some(goal) = &step.goal else { return Ok(()) };
        let stopped = self.pursue(number, goal).await;
        let result = &mut self.result.steps[number];
        (result.stop, result.message) = (Some(stopped.stop), stopped.message.clone());
        Halt::of_agent(stopped).map_or(Ok(()), Err)
    }

    /// Runs an agent on the goal until it stops or the time is up.
    async fn pursue(&mut self, number: usize, goal: &Goal) -> Stopped {
        let Attempt { venue, trace, screenshots, .. } = self.attempt;
        let mut decider = venue.locks.decider(&self.stage.task, number, goal, &venue.deciders);
        self.name_decider(&decider);
        let trace = trace.clone();
        let record = Box::new(move |record| trace.append(number + 1, &record));
        let mut agent = Agent::new(goal.clone(), self.stage.rules(*screenshots == TraceMode::On), record);
        let stopped = timeout_at(self.deadline, agent.run(&mut self.stage.context, &mut decider)).await;
        self.result.metrics += agent.metrics(&decider);
        let done = stopped.as_ref().is_ok_and(|stopped| stopped.stop == Stop::Done);
        self.note_replay(number, &decider, agent.history(), done);
        self.result.warnings.extend_from_slice(agent.warnings());
        let last = agent.history().iter().rfind(|executed| executed.action.operation() != Operation::Wait);
        self.result.steps[number].last_action = last.map(|last| last.action.describe(&last.page));
        stopped.unwrap_or_else(|_| match decider.stall() {
            Some(stall) => Stopped { stop: Stop::Error, message: Some(stall) },
            None => {
                Stopped { stop: Stop::Timeout, message: Some(self.out_of_time("before the agent was done").message) }
            }
        })
    }

    /// It is `replay` for as long as the lock file has done every goal alone.
    fn name_decider(&mut self, replay: &Replay) {
        if replay.is_pure() {
            self.result.decider.get_or_insert_with(|| replay::NAME.to_owned());
        } else {
            self.result.decider = Some(self.attempt.venue.deciders.name().to_owned());
        }
    }

    fn note_replay(&mut self, number: usize, replay: &Replay, history: &[Executed], done: bool) {
        self.name_decider(replay);
        if let Some(healing) = replay.healing(history) {
            let step = if self.stage.task.steps.len() > 1 { format!("step {}: ", number + 1) } else { String::new() };
            self.result.steps[number].notes.push(step + &healing);
            if done && !self.result.warnings.iter().any(|warning| warning == HEALED) {
                self.result.warnings.push(HEALED.to_owned());
            }
        }
        if done && self.attempt.venue.locks.are_recorded() {
            self.recordings.push(replay.recording(history));
        }
    }

    /// Reads the checks until all hold at once or their time is up, and halts the attempt if they do not.
    async fn verify(&mut self, checks: &[Check], since: Mark) -> Vec<CheckResult> {
        let started = Instant::now();
        let patience = if self.halt.is_some() { Duration::ZERO } else { self.stage.task.verify_timeout };
        let until = after(patience).min(self.deadline);
        let mut pause = FIRST_PAUSE;
        let results = loop {
            let last = Instant::now() >= until;
            let results = self.read(checks, since).await;
            if let Err(halt) = self.stage.stayed_within_origins() {
                self.halt.get_or_insert(halt);
            }
            if last || self.halt.is_some() || results.iter().all(|result| result.ok) {
                break results;
            }
            sleep_until(after(pause).min(until)).await;
            pause = LONGEST_PAUSE.min(pause * 2);
        };
        if let Some(mut message) = checks_failure(&results) {
            if until == self.deadline {
                message += &format!(" ({})", self.out_of_time("while it was retried").message);
            }
            self.halt.get_or_insert(Halt::failed(None, message));
        }
        self.result.phases.verify_ms += millis(started.elapsed());
        results
    }

    async fn read(&mut self, checks: &[Check], since: Mark) -> Vec<CheckResult> {
        if checks.is_empty() {
            return Vec::new();
        }
        if self.unreadable.is_none() {
            let until = if self.halt.is_some() { after(GRACE) } else { after(GRACE).max(self.deadline) };
            let halt = match timeout_at(until, self.stage.read(checks, since)).await {
                Ok(Ok(results)) => return results,
                Ok(Err(halt)) => halt,
                Err(_) => Halt::failed(Some(Stop::Timeout), "the page does not answer"),
            };
            self.unreadable = Some(halt.message.clone());
            self.halt.get_or_insert(halt);
        }
        verify::unread(checks, self.unreadable.as_deref().unwrap_or_default(), self.stage.redactor())
    }

    fn out_of_time(&self, when: &str) -> Halt {
        Halt::failed(Some(Stop::Timeout), format!("the task's timeout of {:?} ran out {when}", self.stage.task.timeout))
    }
}

/// A timeout of centuries must not overflow the clock.
fn after(duration: Duration) -> Instant {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);
    Instant::now() + duration.min(YEAR)
}

/// One line about the checks that do not hold.
pub(crate) fn checks_failure(results: &[CheckResult]) -> Option<String> {
    let mut failed = results.iter().filter(|result| !result.ok);
    let first = failed.next()?.describe();
    Some(match failed.count() {
        0 => format!("a check failed: {first}"),
        more => format!("{} checks failed, first {first}", more + 1),
    })
}
