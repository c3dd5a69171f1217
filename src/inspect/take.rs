//! One go at a task from its start page, a move at a time and with no clock.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::goal::Placeholders;
use super::state::{End, Page, Past, Proposed, Screenshot, State};
use crate::agent::{Agent, Proposal, Stopped, mentions};
use crate::decide::Decider;
use crate::event::{CheckResult, Status, StepRecord};
use crate::page::Goal;
use crate::spec::Check;
use crate::suite::{Halt, Stage, Venue, checks_failure, page_log};
use crate::verify::{self, Mark};

const RETRY_PAUSE: Duration = Duration::from_millis(100);

pub(super) struct Take<'a> {
    venue: &'a Venue,
    stage: Stage,
    placeholders: Placeholders,
    /// From 0. It stays on the last step once all are done.
    step: usize,
    since: Mark,
    pursuit: Option<Pursuit>,
    history: Vec<Arc<Past>>,
    /// A fault of the start page. A run ends there; here the goal can still be tried, but not pass.
    flaw: Option<Halt>,
    end: Option<Result<(), Halt>>,
    page: Option<Page>,
    /// For each step, then for the task. Those of a step that is done stay as they were then.
    checks: Vec<Vec<CheckResult>>,
    unreadable: Option<String>,
}

/// An agent at work on the present step's goal.
struct Pursuit {
    agent: Agent,
    decider: Box<dyn Decider>,
    records: mpsc::Receiver<StepRecord>,
    proposal: Option<Proposal>,
}

impl<'a> Take<'a> {
    /// Loads the start page and goes on to the first goal. `edits` has the retyped goals, by step.
    pub(super) async fn start(venue: &'a Venue, mut stage: Stage, edits: &mut HashMap<usize, String>) -> Self {
        let placeholders = Placeholders::of(&stage.task);
        edits.retain(|&step, typed| {
            let goal = stage.task.steps.get_mut(step).and_then(|step| step.goal.as_mut());
            goal.zip(placeholders.fill(typed).ok()).map(|(goal, text)| goal.text = text).is_some()
        });
        let flaw = match stage.load().await {
            Ok(()) => stage.refuse_vacuous().await.err(),
            Err(halt) => Some(halt),
        };
        let checks = vec![Vec::new(); stage.task.steps.len() + 1];
        let (since, history) = (Mark::default(), Vec::new());
        let mut take = Self {
            venue,
            stage,
            placeholders,
            step: 0,
            since,
            pursuit: None,
            history,
            flaw,
            end: None,
            page: None,
            checks,
            unreadable: None,
        };
        take.end = take.go_on(0).await.transpose();
        take
    }

    pub(super) fn step(&self) -> usize {
        self.step
    }

    fn goal(&self) -> Option<&Goal> {
        self.stage.task.steps.get(self.step)?.goal.as_ref()
    }

    pub(super) fn is_over(&self) -> bool {
        self.end.is_some()
    }

    /// Hands the page as it is to a new agent with this goal, even if the last one has stopped.
    pub(super) fn change_goal(&mut self, typed: &str) -> Result<(), String> {
        let goal = self.stage.task.steps.get_mut(self.step).and_then(|step| step.goal.as_mut());
        let goal = goal.ok_or("this step has no goal to change")?;
        goal.text = self.placeholders.fill(typed)?;
        let goal = goal.clone();
        self.pursue(goal);
        self.end = None;
        Ok(())
    }

    /// Decides, and does nothing to the page. A decision that was waiting is dropped.
    pub(super) async fn choose(&mut self) {
        let Some(Pursuit { agent, decider, proposal, .. }) = &mut self.pursuit else { return };
        *proposal = None;
        let proposed = agent.propose(&mut self.stage.context, &mut **decider).await;
        let result = proposed.map(|proposed| *proposal = Some(proposed));
        self.follow(result).await;
    }

    /// Carries out the decision that is waiting, if there is one.
    pub(super) async fn execute(&mut self) {
        let Some(Pursuit { agent, decider, proposal, .. }) = &mut self.pursuit else { return };
        let Some(proposal) = proposal.take() else { return };
        let result = agent.commit(&mut self.stage.context, &mut **decider, proposal).await;
        self.follow(result).await;
    }

    pub(super) fn proposal(&self) -> Option<&Proposal> {
        self.pursuit.as_ref()?.proposal.as_ref()
    }

    async fn follow(&mut self, result: Result<(), Stopped>) {
        for record in self.pursuit.iter().flat_map(|pursuit| pursuit.records.try_iter()) {
            let screenshot = record.screenshot.clone().map(Screenshot::new);
            self.history.push(Arc::new(Past { step: self.step + 1, record, screenshot }));
        }
        let Err(stopped) = result else { return };
        self.pursuit = None;
        self.end = match Halt::of_agent(stopped) {
            Some(halt) => Some(Err(halt)),
            None => self.finish_step().await.transpose(),
        };
    }

    async fn finish_step(&mut self) -> Result<Option<()>, Halt> {
        self.verify(self.step).await?;
        self.go_on(self.step + 1).await
    }

    /// Goes through the steps from this one to the next goal. `Some` if there is none left and the task passed.
    async fn go_on(&mut self, first: usize) -> Result<Option<()>, Halt> {
        let steps = self.stage.task.steps.len();
        for step in first..steps {
            (self.step, self.since) = (step, self.stage.mark(step));
            self.stage.enter(step).await?;
            if let Some(goal) = self.goal().cloned() {
                self.pursue(goal);
                return Ok(None);
            }
            self.verify(step).await?;
        }
        self.verify(steps).await?;
        self.flaw.clone().map_or(Ok(Some(())), Err)
    }

    fn pursue(&mut self, goal: Goal) {
        let (sender, records) = mpsc::channel();
        let agent = Agent::new(goal, self.stage.rules(true), Box::new(move |record| drop(sender.send(record))));
        self.pursuit = Some(Pursuit { agent, decider: self.venue.deciders.for_goal(), records, proposal: None });
    }

    /// A step's checks, or past the last step the task's own, and where their activity begins.
    fn checks_of(&self, list: usize) -> (Vec<Check>, Mark) {
        let task = &self.stage.task;
        task.steps
            .get(list)
            .map_or_else(|| (task.verify.clone(), Mark::default()), |step| (step.verify.clone(), self.since))
    }

    async fn verify(&mut self, list: usize) -> Result<(), Halt> {
        let started = Instant::now();
        loop {
            self.read_checks(list).await?;
            self.stage.stayed_within_origins()?;
            match checks_failure(&self.checks[list]) {
                None => return Ok(()),
                Some(message) if started.elapsed() >= self.stage.task.verify_timeout => {
                    return Err(Halt::failed(None, message));
                }
                Some(_) => tokio::time::sleep(RETRY_PAUSE).await,
            }
        }
    }

    async fn read_checks(&mut self, list: usize) -> Result<(), Halt> {
        let (checks, since) = self.checks_of(list);
        if checks.is_empty() {
            return Ok(());
        }
        self.checks[list] = verify::unread(&checks, "the page could not be read", &self.venue.redactor);
        self.checks[list] = self.stage.read(&checks, since).await?;
        Ok(())
    }

    /// Reads the page and the checks as they are now.
    pub(super) async fn look(&mut self) {
        self.unreadable = self.read_page().await.err().map(|halt| halt.message);
    }

    async fn read_page(&mut self) -> Result<(), Halt> {
        // The numbers of a waiting decision are those of its own observation.
        let page = match self.proposal() {
            Some(proposal) => proposal.page.clone(),
            None => {
                let mentions = self.goal().map(mentions).unwrap_or_default();
                Arc::new(self.stage.context.observe(&mentions).await?.page)
            }
        };
        let screenshot = self.stage.context.screenshot().await.ok().flatten();
        self.page = Some(Page::new(&page, screenshot.map(|jpeg| Screenshot::new(jpeg.into()))));
        let own = self.stage.task.steps.len();
        if self.step < own {
            self.read_checks(self.step).await?;
        }
        self.read_checks(own).await
    }

    pub(super) fn state(&self) -> State {
        let (task, redactor) = (&self.stage.task, &self.venue.redactor);
        let shown = |text: &str| redactor.redact(text).into_owned();
        let end = self.end.as_ref().map(|end| match end {
            Ok(()) => End { status: Status::Passed, stop: None, message: None },
            Err(halt) => End { status: halt.status, stop: halt.stop, message: Some(shown(&halt.message)) },
        });
        State {
            step: self.step + 1,
            steps: task.steps.len(),
            goal: self.goal().map(|goal| shown(&goal.text.template())),
            page: self.page.clone(),
            proposal: self.proposal().map(|proposal| Proposed::new(proposal, redactor)),
            history: self.history.clone(),
            checks: self.checks.concat(),
            log: page_log(&self.stage.context.activity(), redactor),
            end,
            problem: self.flaw.as_ref().map(|flaw| &flaw.message).or(self.unreadable.as_ref()).map(|text| shown(text)),
            ..State::default()
        }
    }
}
