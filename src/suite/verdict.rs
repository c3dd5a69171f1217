//! A task's result, from its attempts or from the reason why it had none.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Halt;
use super::plan::{PlannedTask, portable};
use crate::event::{AttemptResult, HEALED, NOTHING_RAN, Status, TaskResult, VACUOUS};

/// A kind of pass or skip that counts as a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum FailOn {
    Healed,
    Flaky,
    Vacuous,
    Skipped,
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
        did: last.steps.iter().map(|step| step.did.clone()).collect(),
        attempt_log: attempts,
        ..blank(entry)
    };
    let warned = |kind: &str| result.status.is_pass() && result.warnings.iter().any(|warning| warning == kind);
    let refusal = if flaky && fail_on.contains(&FailOn::Flaky) {
        format!("it passed only on attempt {}, and --fail-on flaky is set", last.number)
    } else if warned(HEALED) && fail_on.contains(&FailOn::Healed) {
        "it passed only by healing its lock file, and --fail-on healed is set".to_owned()
    } else if warned(VACUOUS) && fail_on.contains(&FailOn::Vacuous) {
        "a step's checks all held before its goal, and --fail-on vacuous is set".to_owned()
    } else {
        return result;
    };
    (result.status, result.message) = (Status::Failed, Some(refusal));
    result
}

pub(super) fn refuse_skip(result: &mut TaskResult, fail_on: &[FailOn]) {
    if result.status == Status::Skipped && fail_on.contains(&FailOn::Skipped) {
        let why = result.message.take().unwrap_or_default();
        (result.status, result.message) =
            (Status::Failed, Some(format!("it was skipped ({why}), and --fail-on skipped is set")));
    }
}

/// One `skip` on a log-in task would otherwise turn a whole suite green in silence.
pub(super) fn warn_if_nothing_ran(results: &mut [Arc<TaskResult>], needs: &HashMap<usize, usize>) {
    let skipped: HashSet<usize> =
        results.iter().filter(|task| task.status == Status::Skipped).map(|task| task.index).collect();
    let needed: HashSet<&usize> = needs.values().collect();
    if results.iter().all(|task| skipped.contains(&task.index) || needed.contains(&task.index)) {
        for task in results.iter_mut().filter(|task| needs.get(&task.index).is_some_and(|need| skipped.contains(need)))
        {
            Arc::make_mut(task).warnings.push(NOTHING_RAN.to_owned());
        }
    }
}

fn blank(entry: &PlannedTask) -> TaskResult {
    TaskResult {
        name: entry.name.clone(),
        file: portable(&entry.task.file),
        case: entry.task.case.clone(),
        id: entry.id.clone(),
        index: entry.index,
        tags: entry.task.tags.clone(),
        ..TaskResult::default()
    }
}
