//! Reads a list of checks until it holds or its time is up.

use std::time::Duration;

use tokio::time::{Instant, sleep_until, timeout_at};

use super::StepRunner;
use crate::event::{CheckResult, Stop};
use crate::spec::Check;
use crate::suite::deadline::{GRACE, after};
use crate::suite::{Halt, millis};
use crate::verify::{self, Mark};

/// Between two reads of the checks. It doubles, so that a quick page is quick and a slow one is left in peace.
const FIRST_PAUSE: Duration = Duration::from_millis(15);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);

impl StepRunner<'_> {
    /// The present step's checks and then the task's own, as they stand now. It decides nothing.
    pub(crate) async fn preview(&mut self) -> Vec<CheckResult> {
        let task = &self.stage.task;
        let of_step = task.steps.get(self.step).map(|step| step.verify.clone()).unwrap_or_default();
        let mut results = Vec::new();
        for (checks, since) in [(of_step, self.since), (task.verify.clone(), Mark::default())] {
            if !checks.is_empty() {
                let read = self.stage.read(&checks, since).await;
                results
                    .extend(read.unwrap_or_else(|halt| verify::unread(&checks, &halt.message, self.stage.redactor())));
            }
        }
        results
    }

    /// Reads the checks until all hold at once or their time is up, and halts the attempt if they do not.
    pub(super) async fn verify(&mut self, checks: &[Check], since: Mark) -> Vec<CheckResult> {
        let started = Instant::now();
        let patience = if self.halt.is_some() { Duration::ZERO } else { self.stage.task.verify_timeout };
        let until = after(patience).min(self.deadline.at);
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
            if until == self.deadline.at {
                message += &format!(" ({})", self.deadline.ran_out("while it was retried"));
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
            let until = if self.halt.is_some() { after(GRACE) } else { after(GRACE).max(self.deadline.at) };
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
}

/// One line about the checks that do not hold.
fn checks_failure(results: &[CheckResult]) -> Option<String> {
    let mut failed = results.iter().filter(|result| !result.ok);
    let first = failed.next()?.describe();
    Some(match failed.count() {
        0 => format!("a check failed: {first}"),
        more => format!("{} checks failed, first {first}", more + 1),
    })
}
