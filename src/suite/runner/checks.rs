//! Reads a list of checks until it holds or its time is up.

use std::time::Duration;

use tokio::time::{Instant, sleep_until, timeout_at};

use super::StepRunner;
use crate::event::{CheckResult, Stop};
use crate::suite::deadline::{GRACE, after};
use crate::suite::stage::{CheckList, Stage};
use crate::suite::{Halt, millis};
use crate::verify::{self, Mark};

/// Between two reads of the checks. It doubles, so that a quick page is quick and a slow one is left in peace.
const FIRST_PAUSE: Duration = Duration::from_millis(15);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);

pub(super) struct Backoff(Duration);

impl Backoff {
    pub(super) fn new() -> Self {
        Self(FIRST_PAUSE)
    }

    pub(super) async fn pause(&mut self, until: Instant) {
        sleep_until(after(self.0).min(until)).await;
        self.0 = LONGEST_PAUSE.min(self.0 * 2);
    }
}

impl StepRunner<'_> {
    /// The present step's checks and then the task's own, as they stand now. It decides nothing.
    pub(crate) async fn preview(&mut self) -> Vec<CheckResult> {
        let mut results = Vec::new();
        for list in [self.step_checks(), self.task_checks()].iter().filter(|list| !list.checks.is_empty()) {
            results.extend(match self.stage.read(list).await {
                Ok((results, _)) => results,
                Err(halt) => verify::unread(&list.checks, &halt.message, self.stage.redactor()),
            });
        }
        results
            .iter_mut()
            .flat_map(|check| &mut check.exhibits)
            .for_each(|exhibit| exhibit.inline(self.stage.redactor()));
        results
    }

    pub(super) fn step_checks(&self) -> CheckList {
        let step = self.stage.task.steps.get(self.step);
        CheckList {
            step: Some(self.step),
            checks: step.map(|step| step.verify.clone()).unwrap_or_default(),
            since: self.since,
            statuses: step
                .and_then(|step| step.expect_status)
                .into_iter()
                .chain(self.stage.task.expect_status)
                .collect(),
        }
    }

    /// They may stand on whatever page the last step's did.
    pub(super) fn task_checks(&self) -> CheckList {
        let statuses = self.step_checks().statuses.into_iter().chain(self.checked_status).collect();
        CheckList { step: None, checks: self.stage.task.verify.clone(), since: Mark::default(), statuses }
    }

    /// Reads the checks until all hold at once or their time is up, and halts the attempt if they do not.
    /// Checks that hold are not final until [`Self::confirm`].
    pub(super) async fn verify(&mut self, list: CheckList) -> Vec<CheckResult> {
        let started = Instant::now();
        let patience = if self.halt.is_some() { Duration::ZERO } else { self.stage.task.verify_timeout };
        let (until, mut backoff) = (after(patience).min(self.deadline.at), Backoff::new());
        let results = loop {
            let last = Instant::now() >= until;
            let results = self.read(&list).await;
            if let Err(halt) = self.stage.stayed_within_origins() {
                self.halt.get_or_insert(halt);
            }
            if self.halt.is_some() || results.iter().all(|result| result.ok) {
                break results;
            }
            let late = last && Instant::now() < self.deadline.at;
            let debounced =
                late && self.on_page(async |stage| Ok(stage.context.finish_action().await?)).await == Some(true);
            if last && !debounced {
                break results;
            }
            backoff.pause(until).await;
        };
        if let Some(mut message) = checks_failure(&results) {
            if until == self.deadline.at {
                message += &format!(" ({})", self.deadline.ran_out("while it was retried"));
            }
            self.halt.get_or_insert(Halt::failed(None, message));
        } else if !results.is_empty() {
            if self.stage.updates_screenshots && self.halt.is_none() {
                let written = self.on_page(async |stage| stage.update_screenshots(&list.checks).await).await;
                written.iter().flatten().for_each(|line| self.result.warn(line));
            }
            self.unconfirmed.push(list);
        }
        self.result.phases.verify_ms += millis(started.elapsed());
        results
    }

    async fn read(&mut self, list: &CheckList) -> Vec<CheckResult> {
        if list.checks.is_empty() {
            return Vec::new();
        }
        let Some((results, status)) = self.on_page(async |stage| stage.read(list).await).await else {
            return verify::unread(&list.checks, self.unreadable.as_deref().unwrap_or_default(), self.stage.redactor());
        };
        if list.step.is_some() && results.iter().all(|result| result.ok) {
            self.checked_status = status;
        }
        results
    }

    /// `None` if the page cannot be read, which halts the attempt.
    pub(super) async fn on_page<T>(&mut self, call: impl AsyncFnOnce(&mut Stage) -> Result<T, Halt>) -> Option<T> {
        if self.unreadable.is_some() {
            return None;
        }
        let until = if self.halt.is_some() { after(GRACE) } else { after(GRACE).max(self.deadline.at) };
        let halt = match timeout_at(until, call(&mut self.stage)).await {
            Ok(Ok(answer)) => return Some(answer),
            Ok(Err(halt)) => halt,
            Err(_) => Halt::failed(Some(Stop::Timeout), "the page does not answer"),
        };
        self.unreadable = Some(halt.message.clone());
        self.halt.get_or_insert(halt);
        None
    }
}

/// One line about the checks that do not hold.
pub(super) fn checks_failure(results: &[CheckResult]) -> Option<String> {
    let mut failed = results.iter().filter(|result| !result.ok);
    let first = failed.next()?.describe();
    Some(match failed.count() {
        0 => format!("a check failed: {first}"),
        more => format!("{} checks failed, first {first}", more + 1),
    })
}
