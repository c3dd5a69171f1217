//! Takes a task through its steps and checks: in one go, or a move at a time.

mod checks;
mod confirm;
mod errands;
mod extend;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::deadline::Deadline;
use super::pursuit::Pursuit;
use super::stage::CheckList;
use super::{Halt, Stage, Venue, millis};
use crate::agent::{Proposal, Stopped};
use crate::event::{AttemptResult, Status, StepRecord, Stop};
use crate::page::{Goal, Wanted};
use crate::replay::Recording;
use crate::spec::Step;
use crate::text::Text;
use crate::verify::{Mark, Vacuity};

pub(crate) struct RunnerOptions {
    /// Whether the task's `timeout` applies.
    pub timed: bool,
    /// Take a screenshot for each decision's record.
    pub screenshots: bool,
    /// Is given each decision, with the number of its step from 1.
    pub record: Arc<dyn Fn(usize, StepRecord) + Send + Sync>,
}

/// What comes next. A step goes through the first three in order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RunnerPhase {
    Url,
    Goal,
    Verify,
    TaskVerify,
    Ended,
}

/// Call [`Self::run`], or else [`Self::start`] and [`Self::go_on`], and then [`Self::choose`] and [`Self::execute`] in
/// turn until there is an [`Self::end`]. Between calls the stage is the caller's to read. If a future is dropped,
/// `result` holds all that was done.
pub(crate) struct StepRunner<'a> {
    venue: &'a Venue,
    options: RunnerOptions,
    pub stage: Stage,
    /// Not redacted yet, and without the attempt's status.
    pub result: AttemptResult,
    /// Under `--record`, one for each goal that was reached.
    pub(super) recordings: Vec<Result<Recording, String>>,
    deadline: Deadline,
    /// From 0. It stays on the last step once all are done.
    step: usize,
    phase: RunnerPhase,
    step_started: Instant,
    /// Where the step's activity begins.
    since: Mark,
    /// That of the page which the step's `url` opened.
    opened_status: Option<u16>,
    /// That of the page on which the step's checks held.
    checked_status: Option<u16>,
    /// How the step's checks held before its goal, if they did.
    vacuity: Option<Vacuity>,
    /// Checks that held, and that a failed write may yet undo.
    unconfirmed: Vec<CheckList>,
    pursuit: Option<Pursuit<'a>>,
    /// The first reason why the attempt cannot pass. Checks are still read, once each.
    halt: Option<Halt>,
    /// Why the page can no longer be read.
    unreadable: Option<String>,
}

impl<'a> StepRunner<'a> {
    pub(crate) fn new(venue: &'a Venue, stage: Stage, options: RunnerOptions) -> Self {
        Self {
            venue,
            deadline: Deadline::new(if options.timed { stage.task.timeout } else { Duration::MAX }),
            options,
            result: AttemptResult::default(),
            recordings: Vec::new(),
            step: 0,
            phase: if stage.task.steps.is_empty() { RunnerPhase::TaskVerify } else { RunnerPhase::Url },
            stage,
            step_started: Instant::now(),
            since: Mark::default(),
            opened_status: None,
            checked_status: None,
            vacuity: None,
            unconfirmed: Vec::new(),
            pursuit: None,
            halt: None,
            unreadable: None,
        }
    }

    /// The whole task, from `before` to its verdict. [`Self::clean_up`] does its `after`.
    pub(crate) async fn run(&mut self) -> Result<(), Halt> {
        if let Err(halt) = self.start().await {
            self.unreadable = (halt.status == Status::Error).then(|| "the start page did not load".to_owned());
            (self.halt, self.phase) = (Some(halt), RunnerPhase::TaskVerify);
        }
        self.go_on().await;
        while self.pursuit.is_some() {
            self.pursue(Stride::ToTheEnd).await;
        }
        self.halt.clone().map_or(Ok(()), Err)
    }

    /// Does `before`, and opens and judges the start page. A caller may go on in spite of a fault.
    pub(crate) async fn start(&mut self) -> Result<(), Halt> {
        self.set_up().await?;
        let (phases, stage) = (&mut self.result.phases, &mut self.stage);
        self.deadline.bound("while the start page was loading", &mut phases.load_ms, stage.load()).await?;
        // Not earlier, when it would compete with this page's load.
        self.venue.browsers.prepare(&stage.options).await;
        self.deadline.bound("before the start page could be read", &mut phases.verify_ms, stage.refuse_vacuous()).await
    }

    /// Does all that needs no decision: up to the next goal, or to the end.
    pub(crate) async fn go_on(&mut self) {
        while self.pursuit.is_none() {
            self.phase = match self.phase {
                RunnerPhase::Url => self.open_step().await,
                RunnerPhase::Goal => self.take_up_goal(),
                RunnerPhase::Verify => self.close_step().await,
                RunnerPhase::TaskVerify => self.close_task().await,
                RunnerPhase::Ended => return,
            };
            if self.phase == RunnerPhase::Ended {
                self.review_mocks();
            }
        }
    }

    /// Decides, and does nothing to the page. A decision that was waiting is dropped. An error, such as a model
    /// server's, does not end the goal here or in [`Self::execute`]: it is given back, and the call can be made again.
    pub(crate) async fn choose(&mut self) -> Option<String> {
        self.pursue(Stride::Choose).await
    }

    /// Carries out the decision that is waiting, if there is one. If that ends the goal, it goes on.
    pub(crate) async fn execute(&mut self) -> Option<String> {
        self.pursue(Stride::Execute).await
    }

    /// Hands the page as it is to a new agent with this goal, even if the last one has stopped.
    pub(crate) fn change_goal(&mut self, text: Text) -> Result<(), String> {
        self.stage.task.steps.get_mut(self.step).ok_or("there is no such step")?.rewrite(text)?;
        self.stage.fill_in();
        (self.halt, self.unreadable) = (None, None);
        self.phase = self.take_up_goal();
        Ok(())
    }

    /// From 0.
    pub(crate) fn step(&self) -> usize {
        self.step
    }

    pub(crate) fn proposal(&self) -> Option<&Proposal> {
        self.pursuit.as_ref()?.proposal()
    }

    /// The verdict, once there is one.
    pub(crate) fn end(&self) -> Option<Result<(), &Halt>> {
        (self.phase == RunnerPhase::Ended).then(|| self.halt.as_ref().map_or(Ok(()), Err))
    }

    pub(super) fn page_answers(&self) -> bool {
        self.unreadable.is_none()
    }

    async fn open_step(&mut self) -> RunnerPhase {
        (self.step_started, self.since) = (Instant::now(), self.stage.mark(self.step));
        (self.opened_status, self.checked_status) = (None, None);
        self.stage.fill_in();
        self.result.steps.push(self.stage.heading(self.step));
        self.halt = self.enter_step().await.err();
        if self.halt.is_none() { RunnerPhase::Goal } else { RunnerPhase::Verify }
    }

    async fn enter_step(&mut self) -> Result<(), Halt> {
        self.call_out().await?;
        let (spent, entering) = (&mut self.result.phases.load_ms, self.stage.enter(self.step));
        if let Some((url, status)) = self.deadline.bound("while the step's page was loading", spent, entering).await? {
            (self.result.steps[self.step].url, self.opened_status) = (Some(url.into()), status);
        }
        self.run_script().await?;
        self.stage.repeat_step(self.step)?;
        self.read_before_goal().await
    }

    fn take_up_goal(&mut self) -> RunnerPhase {
        if let Some(goal) = &self.stage.task.steps[self.step].goal {
            let (record, number) = (Arc::clone(&self.options.record), self.step + 1);
            let record = Box::new(move |decision| record(number, decision));
            let pursuit = Pursuit::new(self.venue, &self.stage, self.step, goal, self.options.screenshots, record);
            pursuit.name_decider(&mut self.result);
            self.pursuit = Some(pursuit);
        }
        RunnerPhase::Verify
    }

    async fn pursue(&mut self, how: Stride) -> Option<String> {
        let pursuit = self.pursuit.as_mut()?;
        let context = &mut self.stage.context;
        let moving = async {
            match how {
                Stride::Choose => pursuit.choose(context).await,
                Stride::Execute => pursuit.execute(context).await,
                Stride::ToTheEnd => Err(pursuit.run(context).await),
            }
        };
        let stopped = match timeout_at(self.deadline.at, moving).await {
            Ok(Ok(())) => return None,
            Ok(Err(Stopped { stop: Stop::Error, message })) if !matches!(how, Stride::ToTheEnd) => return message,
            Ok(Err(stopped)) => stopped,
            Err(_) => pursuit.cut_short(&self.stage.context).unwrap_or_else(|| Stopped {
                stop: Stop::Timeout,
                message: Some(self.deadline.ran_out("before the agent was done")),
            }),
        };
        self.recordings.extend(self.pursuit.take().and_then(|pursuit| pursuit.finish(&stopped, &mut self.result)));
        self.halt = Halt::of_agent(stopped);
        self.go_on().await;
        None
    }

    async fn close_step(&mut self) -> RunnerPhase {
        let (acted, last) = (self.halt.is_none(), self.step + 1 == self.stage.task.steps.len());
        let checks = self.verify(self.step_checks()).await;
        let failed_its_checks = acted && checks.iter().any(|check| !check.ok);
        self.result.steps[self.step].checks = checks;
        self.judge_status().await;
        if !last {
            self.judge_vacuity().await;
        }
        self.read_values().await;
        self.blame_step();
        let next = match self.halt {
            Some(_) if failed_its_checks => RunnerPhase::Ended,
            None if !last => self.hand_over().await,
            _ => RunnerPhase::TaskVerify,
        };
        self.result.steps[self.step].duration_ms = millis(self.step_started.elapsed());
        self.step += usize::from(next == RunnerPhase::Url);
        next
    }

    /// A step's `expect_status` is met by the page that it opened, or by the one that it ended on.
    async fn judge_status(&mut self) {
        let expected = self.stage.task.steps[self.step].expect_status;
        let Some(expected) = expected.filter(|_| self.halt.is_none() && expected != self.opened_status) else { return };
        let page = self.on_page(async |stage| Ok(stage.context.evidence(&Wanted::default()).await?)).await;
        if let Some(page) = page.filter(|page| page.status != Some(expected)) {
            let answer = page.status.map_or("gave no status".to_owned(), |status| format!("answered {status}"));
            self.halt = Some(Halt::failed(None, format!("{} {answer}, and `expect_status` is {expected}", page.url)));
        }
    }

    /// Confirms what has held so far, unless the next step only checks.
    async fn hand_over(&mut self) -> RunnerPhase {
        let next = &self.stage.task.steps[self.step + 1];
        let moves_on = next.url.is_some()
            || next.http.is_some()
            || next.run.is_some()
            || next.page_script.is_some()
            || !next.mocks.is_empty();
        match (moves_on, next.goal.as_ref().map(Goal::mentions)) {
            (true, _) => self.confirm(true).await,
            (false, Some(mentions)) => {
                // The timer may be the one that takes the next goal's Undo away.
                let hurry = self.on_page(async |stage| Ok(stage.context.revealed_one_of(&mentions).await?)).await;
                self.confirm(hurry == Some(false)).await;
            }
            (false, None) => {}
        }
        if self.halt.is_none() { RunnerPhase::Url } else { RunnerPhase::Ended }
    }

    async fn close_task(&mut self) -> RunnerPhase {
        self.result.checks = self.verify(self.task_checks()).await;
        if self.halt.is_none() {
            self.judge_vacuity().await;
            self.blame_step();
        }
        if self.halt.is_none() {
            self.confirm(true).await;
        }
        RunnerPhase::Ended
    }

    fn blame_step(&mut self) {
        self.halt = self.halt.take().map(|halt| Halt { message: self.in_step(self.step, &halt.message), ..halt });
    }

    fn in_step(&self, step: usize, message: &str) -> String {
        let steps = &self.stage.task.steps;
        match (steps.len(), steps.get(step).and_then(Step::label)) {
            (0 | 1, None) => message.to_owned(),
            (steps, None) => format!("step {} of {steps}: {message}", step + 1),
            (steps, Some(label)) => format!("step {} of {steps} ({label}): {message}", step + 1),
        }
    }
}

/// How far an agent goes in one call.
#[derive(Clone, Copy)]
enum Stride {
    Choose,
    Execute,
    ToTheEnd,
}
