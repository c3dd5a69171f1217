//! The typed events and results of a run.

mod attempt;
mod audit;
mod exhibit;
mod id;
mod result;
mod run;
mod step;

use std::sync::Arc;

pub(crate) use attempt::{AttemptResult, FailedRequest, PageLog, StepResult, TraceLine};
pub(crate) use audit::{SabotageOutcome, SabotageResult};
pub(crate) use exhibit::{Attachment, Exhibit};
pub(crate) use id::{Ids, TRACE_FILE, TRACES, trace_folder};
pub(crate) use result::{CheckResult, HEALED, Metrics, NOTHING_RAN, Source, Status, Stop, TaskResult, VACUOUS};
pub(crate) use run::{FORMAT_VERSION, RunInfo, RunResult, Shard, Summary};
pub(crate) use step::{ElementRow, StepOutcome, StepRecord, Timings};

/// What a run tells its reporters, in order. Every string is redacted.
#[derive(Clone, Debug)]
pub(crate) enum Event {
    RunStarted {
        decider: String,
        tasks: usize,
        jobs: usize,
        shard: Option<Shard>,
    },
    /// Something about the run and not about one task, such as a browser that was restarted.
    Notice(String),
    TaskStarted {
        index: usize,
        name: String,
    },
    /// An attempt did not pass, and another follows.
    Retrying {
        name: String,
        attempt: Arc<AttemptResult>,
    },
    TaskFinished(Arc<TaskResult>),
    /// Always the last event. `merge` sends only this one.
    RunFinished(Arc<RunResult>),
}
