//! A task's result, from its attempts or from the reason why it had none.

use std::sync::Arc;

use super::Halt;
use super::plan::{PlannedTask, portable};
use crate::event::{AttemptResult, HEALED, Status, TaskResult};

/// A kind of pass that counts as a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum FailOn {
    Healed,
    Flaky,
}

pub(super) fn not_run(entry: &PlannedTask, why: Halt) -> TaskResult {
    TaskResult { status: why.status, message: Some(why.message), ..blank(entry) }
}

pub(super) fn of_attempts(entry: &PlannedTask, attempts: Vec<Arc<AttemptResult>>, fail_on: &[FailOn]) -> TaskResult {
    // A retry that a signal cut short does not undo the failure before it.
    let deciding = attempts.iter().rfind(|attempt| attempt.status != Status::Skipped).or(attempts.last()).cloned();
    let Some(last) = deciding else { return blank(entry) };
    let flaky = last.status == Status::Passed && last.number > 1;
    let mut result = TaskResult {
        status: if flaky { Status::Flaky } else { last.status },
        stop: last.stop,
        message: last.message.clone(),
        warnings: last.warnings.clone(),
        decider: last.decider.clone(),
        attempts: attempts.last().map_or(0, |attempt| attempt.number),
        duration_ms: attempts.iter().map(|attempt| attempt.duration_ms).sum(),
        trace: Some(last.trace.clone()),
        checks: last.all_checks().cloned().collect(),
        metrics: last.metrics,
        attempt_log: attempts,
        ..blank(entry)
    };
    let healed = result.status.is_pass() && result.warnings.iter().any(|warning| warning == HEALED);
    let refusal = if flaky && fail_on.contains(&FailOn::Flaky) {
        format!("it passed only on attempt {}, and --fail-on flaky is set", last.number)
    } else if healed && fail_on.contains(&FailOn::Healed) {
        "it passed only by healing its lock file, and --fail-on healed is set".to_owned()
    } else {
        return result;
    };
    (result.status, result.message) = (Status::Failed, Some(refusal));
    result
}

fn blank(entry: &PlannedTask) -> TaskResult {
    TaskResult {
        name: entry.name.clone(),
        file: portable(&entry.task.file),
        id: entry.id.clone(),
        index: entry.index,
        tags: entry.task.tags.clone(),
        ..TaskResult::default()
    }
}
