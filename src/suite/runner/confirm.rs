//! What must be so before checks that held count: the page has seen its writes through, and the goal did something.

use std::time::Duration;

use tokio::time::Instant;

use super::StepRunner;
use super::checks::{Backoff, checks_failure};
use crate::event::VACUOUS;
use crate::page::{Request, Wanted};
use crate::spec::Check;
use crate::suite::deadline::after;
use crate::suite::page_log::brief;
use crate::suite::stage::CheckList;
use crate::suite::{Halt, millis};
use crate::verify::{self, AtRisk, Review, Vacuity};

/// A page gets at least this long to settle after a failed write, however short `verify_timeout` is.
const LEAST_RECOVERY: Duration = Duration::from_secs(6);
const LAST_READ: Duration = Duration::from_millis(100);

impl StepRunner<'_> {
    /// Call it before the page is acted on or left, and at the end. Until then later checks can still see a brief
    /// message. `debounce` is whether to wait for the last action's timers.
    pub(super) async fn confirm(&mut self, debounce: bool) {
        let started = Instant::now();
        if debounce {
            self.on_page(async |stage| Ok(stage.context.finish_action().await?)).await;
        }
        // Short of the deadline, at which a call on the page is given up.
        let until = after(self.stage.task.verify_timeout).min(self.deadline.at - LAST_READ);
        let unanswered = self.on_page(async |stage| Ok(stage.context.finish_writes(until).await?)).await;
        if let Some(write) = unanswered.flatten() {
            self.result.warn(&format!("{} had no answer within `verify_timeout`, and may yet fail", self.name(&write)));
        }
        let lists = std::mem::take(&mut self.unconfirmed);
        if self.halt.is_none() && !lists.is_empty() {
            self.outlast_failures(&lists, until).await;
            self.stage.context.forget_failed_writes();
        }
        if self.halt.is_none() {
            self.stage.keep_page(self.step, debounce).await;
        }
        if let Err(halt) = self.stage.stayed_within_origins() {
            self.halt.get_or_insert(halt);
        }
        self.result.phases.verify_ms += millis(started.elapsed());
    }

    /// After a failed write, reads the page until it has settled, and halts the attempt if a check was undone.
    async fn outlast_failures(&mut self, lists: &[CheckList], until: Instant) {
        let checks: Vec<Check> = lists.iter().flat_map(|list| list.checks.clone()).collect();
        let wanted = Wanted { settled: true, ..verify::wanted(&checks) };
        let (give_up, mut backoff) = (after(LEAST_RECOVERY).max(until).min(self.deadline.at), Backoff::new());
        let reviews = loop {
            let (failures, writing) = (self.stage.context.failed_writes(), self.stage.context.is_writing());
            let Some(failure) = verify::unexpected(&failures, &checks) else { return };
            let Some(now) = self.on_page(async |stage| stage.evidence(&checks, &wanted).await).await else {
                return;
            };
            let (context, moments) = (&self.stage.context, self.stage.context.moments());
            let review =
                |list: &CheckList| verify::review(&list.checks, failure, &moments, &now, self.stage.scope(list));
            let reviews: Vec<Review> = lists.iter().map(review).collect();
            let at_risk = reviews.iter().map(|review| review.at_risk).max().unwrap_or(AtRisk::None);
            // A long timer is more often a message's than a retry's, unless no check expects a message.
            let retries =
                now.retrying && reviews.iter().all(|review| review.at_risk != AtRisk::Some) && at_risk == AtRisk::All;
            let writes = writing || context.is_writing() || context.failed_writes().len() != failures.len();
            let quiet = !writes && (at_risk == AtRisk::None || now.settled && !retries);
            let hold = reviews.iter().flat_map(|review| &review.results).all(|result| result.ok);
            if quiet && (hold || Instant::now() >= until) {
                break reviews;
            }
            if Instant::now() >= give_up {
                self.result.warn(&format!("{} failed, and the page did not settle after that", self.name(failure)));
                break reviews;
            }
            backoff.pause(give_up).await;
        };
        for (list, Review { results, .. }) in lists.iter().zip(reviews) {
            if let Some(message) = checks_failure(&results) {
                let message = list.step.map_or(message.clone(), |step| self.in_step(step, &message));
                self.halt.get_or_insert(Halt::failed(None, message));
                *list.step.map_or(&mut self.result.checks, |step| &mut self.result.steps[step].checks) = results;
            }
        }
    }

    /// Notes whether the step's checks hold already. Call it before its goal.
    pub(super) async fn read_before_goal(&mut self) -> Result<(), Halt> {
        let (task, step) = (&self.stage.task, &self.stage.task.steps[self.step]);
        let (opened, last) = (step.url.is_some() || step.page_script.is_some(), self.step + 1 == task.steps.len());
        // The only step of a task has been judged with the start page.
        if step.goal.is_none() || task.allow_vacuous || step.allow_vacuous || (task.steps.len() == 1 && !opened) {
            return Ok(());
        }
        let lists: Vec<CheckList> =
            std::iter::once(self.step_checks()).chain(last.then(|| self.task_checks())).collect();
        let (spent, reading) = (&mut self.result.phases.verify_ms, self.stage.vacuity(&lists, opened));
        self.vacuity = self.deadline.bound("before the step's page could be read", spent, reading).await?;
        self.stage.context.watch_effects(self.vacuity == Some(Vacuity::Content));
        Ok(())
    }

    /// Call it once the step's checks hold. If they did before its goal too, that is a warning or a failure.
    pub(super) async fn judge_vacuity(&mut self) {
        let Some(vacuity) = self.vacuity.take().filter(|_| self.halt.is_none()) else { return };
        let (until, mut backoff) = (after(self.stage.task.verify_timeout).min(self.deadline.at), Backoff::new());
        let mut settled = false;
        while vacuity == Vacuity::Content
            && self.on_page(async |stage| Ok(stage.context.pressed_in_vain().await?)).await == Some(true)
        {
            if settled {
                let action = self.result.steps[self.step].last_action.as_deref().unwrap_or("the last action");
                let message = format!(
                    "the checks are vacuous: all of them held before the goal, and {action} had no effect at all. If \
                     it is not meant to have one, set `allow_vacuous: true`"
                );
                self.halt = Some(Halt::failed(None, message));
                break;
            }
            // Its effect may wait on a timer.
            let wanted = Wanted { settled: true, ..Wanted::default() };
            let page = self.on_page(async |stage| Ok(stage.context.evidence(&wanted).await?)).await;
            settled = page.is_none_or(|page| page.settled) || Instant::now() >= until;
            backoff.pause(until).await;
        }
        self.stage.context.watch_effects(false);
        if self.halt.is_none() {
            self.result.warn(VACUOUS);
        }
    }

    fn name(&self, write: &Request) -> String {
        format!("{} {}", write.method, brief(&write.url, self.stage.redactor()))
    }
}
