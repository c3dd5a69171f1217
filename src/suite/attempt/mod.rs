//! One attempt at a task, from a new context to a verdict.

mod play;
mod redact;

use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, timeout};

use super::page_log::{brief, page_log};
use super::trace::Trace;
use super::{Halt, Interrupt, Stage, Venue, millis};
use crate::event::{AttemptResult, Status, Stop};
use crate::spec::{Task, TraceMode};
use play::Play;
pub(crate) use play::checks_failure;

/// What a call on the page gets once the task's own time is up.
const GRACE: Duration = Duration::from_secs(5);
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
}

pub(super) struct Attempted {
    /// Without its `number` and `trace`, which are the caller's to give.
    pub result: AttemptResult,
    /// After a pass, if it is needed.
    pub storage: Option<Value>,
    /// Dropping it closes the page.
    pub stage: Option<Stage>,
}

impl Attempt<'_> {
    pub(super) async fn run(self) -> Attempted {
        let started = Instant::now();
        let result = AttemptResult { viewport: self.task.viewport, ..AttemptResult::default() };
        let mut attempted = Attempted { result, storage: None, stage: None };
        let halt = match self.interrupt.or(self.play(&mut attempted)).await {
            Ok(halt) => halt,
            Err(signal) => Some(Halt::skipped(format!("interrupted by {}", signal.name()))),
        };
        let result = &mut attempted.result;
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
        if let Some(Stage { context, .. }) = &attempted.stage {
            result.page = page_log(&context.activity(), &self.venue.redactor);
            result.url = context.visited().last().map(|url| brief(url.as_str(), &self.venue.redactor));
        }
        if let Some(step) = result.steps.last_mut()
            && (result.status, result.stop) == (Status::Failed, Some(Stop::Done))
            && result.decider.as_deref() == Some(crate::replay::NAME)
        {
            step.notes.push("the actions came from the lock file; --no-replay has a decider choose them".to_owned());
        }
        redact::redact(result, &self.venue.redactor);
        result.duration_ms = millis(started.elapsed());
        attempted
    }

    async fn play(&self, Attempted { result, storage, stage }: &mut Attempted) -> Option<Halt> {
        let started = Instant::now();
        let opened = Stage::open(self.venue, self.task, self.seed).await;
        result.phases.open_ms = millis(started.elapsed());
        let stage = match opened {
            Ok(opened) => stage.insert(opened),
            Err(halt) => return Some(halt),
        };
        let mut play = Play::new(self, stage, result);
        let mut halt = play.run().await.err();
        let (answers, recordings) = (play.page_answers(), play.into_recordings());
        if halt.is_none() && self.needed {
            match within_grace(stage.context.storage_state()).await {
                Ok(state) => *storage = Some(state),
                Err(why) => halt = Some(Halt::error(format!("cannot read the cookies and local storage: {why}"))),
            }
        }
        let wanted = self.screenshots == TraceMode::On || self.screenshots == TraceMode::Failures && halt.is_some();
        if wanted && answers {
            match within_grace(stage.context.screenshot()).await {
                Ok(jpeg) => result.screenshot = jpeg.and_then(|jpeg| self.trace.save("last.jpg".to_owned(), &jpeg)),
                Err(why) => result.warnings.push(format!("no screenshot of the last page: {why}")),
            }
        }
        let Some(halt) = halt else {
            self.venue.locks.save(self.task, recordings);
            return None;
        };
        if self.venue.settings.config.server.is_some() {
            tokio::time::sleep(SERVER_EXIT).await;
        }
        // What fails while the application is down says nothing about the application.
        Some(self.venue.application.failure().await.map_or(halt, Halt::error))
    }
}

/// Runs what the task `needs`, without a trace, and gives the storage state to open its [`Stage`] with.
pub(crate) async fn seed(venue: &Venue, interrupt: &Interrupt, task: &Task) -> Result<Option<Value>, String> {
    let chain: Vec<_> = std::iter::successors(task.needs.as_ref(), |task| task.needs.as_ref()).collect();
    let mut state = None;
    for task in chain.into_iter().rev() {
        let (trace, screenshots) = (Trace::default(), TraceMode::Off);
        let attempt = Attempt { venue, interrupt, task, seed: state.as_ref(), needed: true, trace, screenshots };
        let Attempted { result, storage, .. } = attempt.run().await;
        let failure = || format!("it needs {}: {}", task.file.display(), result.message.unwrap_or_default());
        state = Some(storage.ok_or_else(failure)?);
    }
    Ok(state)
}

async fn within_grace<T, E: ToString>(call: impl Future<Output = Result<T, E>>) -> Result<T, String> {
    timeout(GRACE, call).await.map_err(|_| "the page does not answer".to_owned())?.map_err(|error| error.to_string())
}
