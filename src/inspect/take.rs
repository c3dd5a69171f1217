//! One go at a task from its start page, a move at a time and with no clock.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};

use super::goal::Placeholders;
use super::state::{End, InspectorState, Page, Past, Proposed, Screenshot};
use crate::agent::Proposal;
use crate::event::{CheckResult, Status};
use crate::page::{Goal, Interest};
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
    /// Loads the start page and goes on to the first goal. `edits` has the retyped goals, by step.
    pub(super) async fn start(venue: &'a Venue, mut stage: Stage, edits: &mut HashMap<usize, String>) -> Self {
        let placeholders = Placeholders::of(&stage.task);
        edits.retain(|&step, typed| {
            stage
                .task
                .steps
                .get_mut(step)
                .zip(placeholders.fill(typed).ok())
                .is_some_and(|(step, text)| step.rewrite(text).is_ok())
        });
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

    pub(super) async fn choose(&mut self) {
        self.runner.choose().await;
    }

    pub(super) async fn execute(&mut self) {
        self.runner.execute().await;
        self.history.extend(self.decisions.try_iter().map(Arc::new));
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
        let screenshot = self.runner.stage.context.screenshot().await.ok().flatten();
        self.page = Some(Page::new(&page, screenshot.map(|jpeg| Screenshot::new(jpeg.into()))));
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
            problem: self.flaw.as_ref().map(|flaw| &flaw.message).or(self.unreadable.as_ref()).map(|text| shown(text)),
            ..InspectorState::default()
        }
    }
}
