//! One go at a task from its start page, a move at a time and with no clock.

use std::collections::BTreeMap;
use std::sync::{Arc, mpsc};

use super::board::Screenshot;
use super::goal::Placeholders;
use super::state::{End, InspectorState, Page, Past, Proposed};
use crate::agent::Proposal;
use crate::event::{CheckResult, Status};
use crate::page::{Goal, Interest};
use crate::spec::Task;
use crate::suite::{Halt, RunnerOptions, Stage, StepRunner, Venue, page_log};

pub(super) struct Take<'a> {
    venue: &'a Venue,
    runner: StepRunner<'a>,
    placeholders: Placeholders,
    decisions: mpsc::Receiver<Past>,
    history: Vec<Arc<Past>>,
    /// A fault of the start page. A run ends there; here the goal can still be tried, but not pass.
    flaw: Option<Halt>,
    page: Option<Page>,
    /// Those of the present step and of the task. Those of a step that is done stay as they were then.
    live_checks: Vec<CheckResult>,
    unreadable: Option<String>,
}

impl<'a> Take<'a> {
    /// Gives the task the retyped goals, which are by step. One that does not fit is dropped, and quoted.
    pub(super) fn apply(task: &mut Task, edits: &mut BTreeMap<usize, String>) -> Result<(), String> {
        let (placeholders, mut outcome) = (Placeholders::of(task), Ok(()));
        edits.retain(|&step, typed| {
            let Some(step) = task.steps.get_mut(step) else { return false };
            let applied = placeholders.fill(typed).and_then(|text| step.rewrite(text));
            applied.map_err(|problem| outcome = Err(format!("the goal `{typed}` was not used: {problem}"))).is_ok()
        });
        outcome
    }

    /// Loads the start page and goes on to the first goal.
    pub(super) async fn start(venue: &'a Venue, stage: Stage) -> Self {
        let placeholders = Placeholders::of(&stage.task);
        let (sender, decisions) = mpsc::channel();
        let record = Arc::new(move |step, record| drop(sender.send(Past::new(step, record))));
        let mut runner = StepRunner::new(venue, stage, RunnerOptions { timed: false, screenshots: true, record });
        let flaw = runner.start().await.err();
        runner.go_on().await;
        let (history, live_checks) = Default::default();
        Self { venue, runner, placeholders, decisions, history, flaw, page: None, live_checks, unreadable: None }
    }

    pub(super) fn step(&self) -> usize {
        self.runner.step()
    }

    fn goal(&self) -> Option<&Goal> {
        self.runner.stage.task.steps.get(self.step())?.goal.as_ref()
    }

    pub(super) fn is_over(&self) -> bool {
        self.runner.end().is_some()
    }

    pub(super) fn change_goal(&mut self, typed: &str) -> Result<(), String> {
        self.runner.change_goal(self.placeholders.fill(typed)?)
    }

    /// This and `execute` give the fault of a model or the browser, after which they can be tried again.
    pub(super) async fn choose(&mut self) -> Option<String> {
        self.runner.choose().await
    }

    pub(super) async fn execute(&mut self) -> Option<String> {
        let fault = self.runner.execute().await;
        self.history.extend(self.decisions.try_iter().map(Arc::new));
        fault
    }

    pub(super) fn proposal(&self) -> Option<&Proposal> {
        self.runner.proposal()
    }

    /// Reads the page and the checks as they are now.
    pub(super) async fn look(&mut self) {
        self.unreadable = self.read_page().await.err().map(|halt| halt.message);
        self.live_checks = self.runner.preview().await;
    }

    async fn read_page(&mut self) -> Result<(), Halt> {
        // The numbers of a waiting decision are those of its own observation.
        let page = match self.proposal() {
            Some(proposal) => proposal.page.clone(),
            None => {
                let mentions = self.goal().map(Goal::mentions).unwrap_or_default();
                let interest = Interest { mentions, ..Interest::default() };
                Arc::new(self.runner.stage.context.observe(&interest).await?.page.offering(&interest.mentions))
            }
        };
        let scrolled = self.proposal().map(|proposal| proposal.scrolled.clone()).unwrap_or_default();
        let screenshot = self.runner.stage.context.screenshot().await.ok().flatten();
        self.page = Some(Page::new(&page, &scrolled, screenshot.map(|jpeg| Screenshot::new(jpeg.into()))));
        Ok(())
    }

    pub(super) fn state(&self) -> InspectorState {
        let (task, redactor) = (&self.runner.stage.task, &self.venue.redactor);
        let shown = |text: &str| redactor.redact(text).into_owned();
        let end = self.runner.end().map(|end| match end.and(self.flaw.as_ref().map_or(Ok(()), Err)) {
            Ok(()) => End { status: Status::Passed, stop: None, message: None },
            Err(halt) => End { status: halt.status, stop: halt.stop, message: Some(shown(&halt.message)) },
        });
        let done = self.runner.result.steps.iter().take(self.step()).flat_map(|step| &step.checks);
        let mut done: Vec<CheckResult> = done.cloned().collect();
        done.iter_mut().flat_map(|check| &mut check.exhibits).for_each(|exhibit| exhibit.inline(redactor));
        InspectorState {
            decider: self.venue.deciders.name().to_owned(),
            step: self.step() + 1,
            steps: task.steps.len(),
            goal: self.goal().map(|goal| shown(&goal.text.template())),
            page: self.page.clone(),
            proposal: self.proposal().map(|proposal| Proposed::new(proposal, redactor)),
            history: self.history.clone(),
            checks: [done, self.live_checks.clone()].concat(),
            exhibits: self.runner.exhibits(),
            log: page_log(&self.runner.stage.context.activity(), redactor),
            end,
            flaw: self.flaw.as_ref().map(|flaw| shown(&flaw.message)),
            problem: self.unreadable.as_deref().map(shown),
            ..InspectorState::default()
        }
    }
}
