//! What a task does besides opening pages, pursuing goals and checking: its calls, scripts and reads, `before` and `after`.

use std::time::Duration;

use tokio::time::Instant;

use super::StepRunner;
use super::checks::Backoff;
use crate::event::{Exhibit, Status};
use crate::spec::ValueRead;
use crate::suite::backstage::unread;
use crate::suite::deadline::after;
use crate::suite::{Halt, millis};
use crate::text::read_placeholder;
use crate::verify;

/// A page that has a value but does not settle is given this long to replace it.
const SETTLING: Duration = Duration::from_secs(2);

impl StepRunner<'_> {
    pub(super) async fn set_up(&mut self) -> Result<(), Halt> {
        // A caller may have replaced the stage's task since it was opened.
        self.stage.backstage.task = self.stage.task.clone();
        let setting_up = self.stage.backstage.set_up(&mut self.result.before);
        let done = self.deadline.bound("before it had ended", &mut 0, setting_up).await;
        self.stage.fill_in();
        done.map_err(|halt| Halt::error(format!("in `before`: {}", halt.message)))
    }

    /// Does the task's `after`, if `before` has begun and this was not called yet. It has a clock of its own.
    /// `verdict` is the attempt's so far. A runner that is dropped without this call leaves `after` to its venue.
    pub(crate) async fn clean_up(&mut self, mut verdict: Result<(), Halt>) -> Result<(), Halt> {
        if self.stage.backstage.owes_clean_up {
            for fault in self.stage.backstage.clean_up(&mut self.result.after).await {
                match verdict {
                    Ok(()) => verdict = Err(Halt::error(fault)),
                    Err(_) => self.result.warn(&fault),
                }
            }
        }
        verdict
    }

    /// What `before` and each step so far have got, redacted and in need of no file.
    pub(crate) fn exhibits(&self) -> Vec<Exhibit> {
        let steps = self.result.before.iter().chain(&self.result.steps);
        let mut exhibits: Vec<Exhibit> = steps.flat_map(|step| step.exhibits.clone()).collect();
        exhibits.iter_mut().for_each(|exhibit| exhibit.inline(self.stage.redactor()));
        exhibits
    }

    /// The present step's `mock`, `http` and `run`.
    pub(super) async fn call_out(&mut self) -> Result<(), Halt> {
        let (mut step, mut missing) = (self.stage.task.steps[self.step].clone(), None);
        step.each_text(&mut |text| missing = missing.take().or_else(|| text.unread().map(read_placeholder)));
        if let Some(value) = missing {
            return Err(Halt::failed(None, format!("{value} has not been read")));
        }
        let (stage, exhibits) = (&mut self.stage, &mut self.result.steps[self.step].exhibits);
        let calling = async {
            stage.dress(Some(self.step)).await?;
            stage.add_mocks(&step.mocks).await?;
            stage.backstage.call(&step, exhibits).await
        };
        let what = if step.run.is_some() {
            "before the step's program had ended"
        } else {
            "before the step's request was answered"
        };
        self.deadline.bound(what, &mut 0, calling).await
    }

    pub(super) async fn run_script(&mut self) -> Result<(), Halt> {
        let Some(script) = self.stage.task.steps[self.step].page_script.clone() else { return Ok(()) };
        let exhibit = self
            .deadline
            .bound("before the step's script had ended", &mut 0, self.stage.act_by_script(&script))
            .await?;
        self.result.steps[self.step].exhibits.extend(exhibit);
        Ok(())
    }

    /// The present step's `read`, unless the attempt has halted. What `after` needs of a reply is kept even then.
    pub(super) async fn read_values(&mut self) {
        let (started, step) = (Instant::now(), self.stage.task.steps[self.step].clone());
        if let Err(halt) = self.stage.backstage.read_output(&step, &mut self.result.steps[self.step].exhibits) {
            self.halt.get_or_insert(halt);
        }
        for read in step.reads.iter().filter(|read| read.source.is_on_page()) {
            let found = if self.halt.is_none() { self.await_value(read).await } else { None };
            match found {
                Some(Ok((value, password))) => {
                    let exhibit = self.stage.backstage.keep(read, &value, password);
                    self.result.steps[self.step].exhibits.push(exhibit);
                }
                Some(Err(why)) => self.halt = Some(unread(read, &why)),
                None => break,
            }
        }
        self.stage.fill_in();
        self.result.phases.verify_ms += millis(started.elapsed());
    }

    /// Waits for it as for a check, and for the page to settle, since what is there first may only hold its place.
    async fn await_value(&mut self, read: &ValueRead) -> Option<Result<(String, bool), String>> {
        let (until, mut backoff) = (after(self.stage.task.verify_timeout).min(self.deadline.at), Backoff::new());
        let (wanted, settling, mut earlier) = (verify::wanted_to_read(&read.source), after(SETTLING), None);
        loop {
            let last = Instant::now() >= until;
            let look = async |stage: &mut crate::suite::Stage| {
                let evidence = stage.context.evidence(&wanted).await?;
                Ok((stage.find_value(read, &evidence).await?, evidence.settled))
            };
            let (found, settled) = self.on_page(look).await?;
            // A message that names it may be gone by the time that the page has settled.
            let found = found.or_else(|why| earlier.take().ok_or(why));
            let is_final = (settled || Instant::now() >= settling) && !self.stage.context.is_writing();
            if last || (found.is_ok() && is_final) {
                return Some(found);
            }
            earlier = found.ok();
            backoff.pause(until).await;
        }
    }

    /// Call it at the end.
    pub(super) fn review_mocks(&mut self) {
        if let Err(halt) = self.stage.mocks_kept_their_secrets() {
            // It is the cause of whatever failed after it.
            self.halt = self.halt.take().filter(|earlier| earlier.status == Status::Error).or(Some(halt));
        }
        self.stage.idle_mocks().iter().for_each(|warning| self.result.warn(warning));
    }
}
