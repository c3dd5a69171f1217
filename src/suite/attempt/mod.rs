//! One attempt at a task, from a new context to a verdict.

mod redact;

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, timeout};

use super::audit::Trial;
use super::deadline::GRACE;
use super::page_log::{brief, page_log};
use super::trace::Trace;
use super::{Halt, Interrupt, RunnerOptions, Signal, Stage, StepRunner, Venue, millis};
use crate::event::{AttemptResult, Status, Stop};
use crate::spec::{Task, TraceMode};

/// A server's process is seen to end a moment after its connections do.
const SERVER_EXIT: Duration = Duration::from_millis(50);

pub(super) struct Attempt<'a> {
    pub venue: &'a Venue,
    pub interrupt: &'a Interrupt,
    pub task: &'a Task,
    /// The storage state that the task's `needs` left.
    pub seed: Option<&'a Value>,
    /// Whether another task starts from this one's storage state.
    pub needed: bool,
    pub trace: Trace,
    pub screenshots: TraceMode,
    pub trial: Option<Trial>,
}

pub(super) struct Attempted {
    /// Without its `number` and `trace`, which are the caller's to give.
    pub result: AttemptResult,
    /// After a pass, if it is needed.
    pub storage: Option<Value>,
    /// Dropping it closes the page.
    pub stage: Option<Stage>,
}

impl<'a> Attempt<'a> {
    pub(super) async fn run(mut self) -> Attempted {
        let (started, trial) = (Instant::now(), self.trial.take());
        let is_repeat = trial.as_ref().is_some_and(Trial::is_repeat);
        let (mut runner, mut storage, mut open_ms) = (None, None, 0);
        let playing = async {
            let opened = Stage::open(self.venue, self.task, self.seed).await;
            open_ms = millis(started.elapsed());
            let mut stage = opened?;
            if let Some(trial) = trial {
                stage.begin_trial(trial).await;
            }
            self.play(runner.insert(self.runner(stage)), &mut storage).await
        };
        let interrupted = |signal: Signal| Halt::skipped(format!("interrupted by {}", signal.name()));
        let mut verdict = self.interrupt.or(playing).await.map_err(interrupted).flatten();
        if let Some(runner) = &mut runner {
            verdict = tokio::select! {
                verdict = runner.clean_up(verdict) => verdict,
                signal = self.interrupt.repeated() => Err(interrupted(signal)),
            };
            if verdict.is_ok() && !is_repeat {
                self.venue.locks.save(self.task, std::mem::take(&mut runner.recordings));
                runner.result.recorded = self.venue.locks.are_recorded() && self.venue.locks.unwritten.get().is_none();
            }
            if runner.stage.backstage.values.values().any(|value| !value.secrets().is_empty()) {
                self.trace.redact(&self.venue.redactor);
            }
        }
        let (storage, halt) = (storage.filter(|_| verdict.is_ok()), verdict.err());
        let (result, stage) = runner.map(|runner| (runner.result, runner.stage)).unzip();
        let mut attempted = Attempted { result: result.unwrap_or_default(), storage, stage };
        let result = &mut attempted.result;
        (result.viewport, result.phases.open_ms) = (self.task.viewport, open_ms);
        result.stop = result.steps.iter().rev().find_map(|step| step.stop);
        result.status = Status::Passed;
        if let Some(halt) = halt {
            let agent_ran = result.decider.is_some();
            result.stop = match halt.status {
                Status::Error => agent_ran.then_some(Stop::Error),
                Status::Skipped => None,
                _ => halt.stop.or(result.stop),
            };
            (result.status, result.message) = (halt.status, Some(halt.message));
        }
        if let Some(stage @ Stage { context, task, .. }) = &attempted.stage {
            result.steps_not_run = (result.steps.len()..task.steps.len()).map(|step| stage.heading(step)).collect();
            result.page = page_log(&context.activity(), &self.venue.redactor);
            result.url = context.visited().last().map(|url| brief(url.as_str(), &self.venue.redactor));
        }
        if let Some(step) = result.steps.last_mut()
            && (result.status, result.stop) == (Status::Failed, Some(Stop::Done))
            && result.decider.as_deref() == Some(crate::replay::NAME)
        {
            step.notes.push("the actions came from the lock file; --no-replay has a decider choose them".to_owned());
        }
        redact::redact(result, &self.venue.redactor, &self.trace);
        result.duration_ms = millis(started.elapsed());
        attempted
    }

    fn runner(&self, stage: Stage) -> StepRunner<'a> {
        let (trace, screenshots) = (self.trace.clone(), self.screenshots == TraceMode::On);
        let record = Arc::new(move |step, record| trace.append(step, &record));
        StepRunner::new(self.venue, stage, RunnerOptions { timed: true, screenshots, record })
    }

    async fn play(&self, runner: &mut StepRunner<'_>, storage: &mut Option<Value>) -> Result<(), Halt> {
        let mut halt = runner.run().await.err();
        let answers = runner.page_answers();
        let StepRunner { stage, result, .. } = runner;
        let wanted = self.screenshots == TraceMode::On || self.screenshots == TraceMode::Failures && halt.is_some();
        if wanted && answers && stage.awaits_secret() {
            result.screenshot_withheld = true;
        } else if wanted && answers {
            match within_grace(stage.context.screenshot()).await {
                Ok(Some(jpeg)) => result.screenshot = self.trace.save("last.jpg".to_owned(), &jpeg),
                Ok(None) => result.screenshot_withheld = true,
                Err(why) => result.warnings.push(format!("no screenshot of the last page: {why}")),
            }
        }
        if halt.is_none() && self.needed {
            match stage.context.storage_state().await {
                Ok((state, lost)) => {
                    *storage = Some(state);
                    let why = "holds a key that cannot be exported, so the tasks that need this one start without it";
                    lost.iter().for_each(|store| result.warn(&format!("the IndexedDB store `{store}` {why}")));
                }
                Err(why) => halt = Some(Halt::error(format!("cannot read the cookies and storage: {why}"))),
            }
        }
        let Some(halt) = halt else {
            stage.pass_trial().await;
            return Ok(());
        };
        if self.venue.settings.config.server.is_some() {
            tokio::time::sleep(SERVER_EXIT).await;
        }
        // What fails while the application is down says nothing about the application.
        Err(self.venue.application.failure().await.map_or(halt, Halt::error))
    }
}

/// Runs what the task `needs`, without a trace, and gives the storage state to open its [`Stage`] with.
pub(crate) async fn seed(venue: &Venue, interrupt: &Interrupt, task: &Task) -> Result<Option<Value>, String> {
    let chain: Vec<_> = std::iter::successors(task.needs.as_ref(), |task| task.needs.as_ref()).collect();
    let mut state = None;
    for task in chain.into_iter().rev() {
        let (trace, screenshots) = (Trace::default(), TraceMode::Off);
        let attempt =
            Attempt { venue, interrupt, task, seed: state.as_ref(), needed: true, trace, screenshots, trial: None };
        let Attempted { result, storage, .. } = attempt.run().await;
        let failure = || format!("it needs {}: {}", task.file.display(), result.message.unwrap_or_default());
        state = Some(storage.ok_or_else(failure)?);
    }
    Ok(state)
}

async fn within_grace<T, E: ToString>(call: impl Future<Output = Result<T, E>>) -> Result<T, String> {
    timeout(GRACE, call).await.map_err(|_| "the page does not answer".to_owned())?.map_err(|error| error.to_string())
}
