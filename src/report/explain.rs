//! The words for a verdict that the console, JUnit and GitHub share. Nothing here is escaped yet.

use std::path::Path;

use crate::event::{AttemptResult, CheckResult, FailedRequest, SabotageResult, Status, Summary, TaskResult, VACUOUS};

/// Of each kind of page error; the HTML report has the rest.
const SHOWN: usize = 3;

/// `0.8s`, `2m 05s`.
pub(super) fn duration(ms: u64) -> String {
    let tenths = ms.saturating_add(50) / 100;
    match tenths / 10 {
        seconds @ 0..60 => format!("{seconds}.{}s", tenths % 10),
        seconds => format!("{}m {:02}s", seconds / 60, seconds % 60),
    }
}

pub(super) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `3 passed, 1 failed`.
pub(super) fn tally(summary: &Summary) -> String {
    let Summary { passed, flaky, failed, error, skipped, .. } = *summary;
    let others = [(flaky, "flaky"), (failed, "failed"), (error, "errored"), (skipped, "skipped")];
    let others = others.iter().filter(|(number, _)| *number > 0).map(|(number, word)| format!(", {number} {word}"));
    format!("{passed} passed{}", others.collect::<String>())
}

/// `tasks/hotel.yaml:8: …`, which editors and terminals turn into a link.
pub(super) fn check_line(file: &str, check: &CheckResult) -> String {
    format!("{file}:{}: {}", check.line, check.describe())
}

pub(super) fn failed_checks(task: &TaskResult) -> impl Iterator<Item = &CheckResult> {
    task.checks.iter().filter(|check| task.status == Status::Failed && !check.ok)
}

/// Where in its file a task's verdict belongs.
pub(super) fn line(task: &TaskResult) -> usize {
    failed_checks(task).next().map_or(1, |check| check.line)
}

pub(super) fn link(out: &Path, task: &TaskResult) -> String {
    format!("{}#{}", out.join(super::HTML).display(), task.id)
}

pub(super) fn warnings(task: &TaskResult) -> impl Iterator<Item = String> {
    task.warnings.iter().map(|warning| match warning.as_str() {
        VACUOUS => format!("{VACUOUS}: a step's checks all held before its goal, so they prove nothing about it"),
        _ => warning.clone(),
    })
}

/// What came of each sabotage of an audit.
pub(super) fn sabotages(task: &TaskResult) -> impl Iterator<Item = String> {
    task.sabotages().iter().map(SabotageResult::describe)
}

/// How the lock file differed from the page.
pub(super) fn notes(attempt: &AttemptResult) -> impl Iterator<Item = String> {
    attempt.steps.iter().flat_map(|step| step.notes.iter().cloned())
}

/// What else helps to find the cause of a failed attempt, a line each.
pub(super) fn circumstances(attempt: &AttemptResult) -> Vec<String> {
    let first_line = |text: &String| text.lines().next().unwrap_or_default().to_owned();
    let last_action = attempt.steps.last().and_then(|step| step.last_action.as_ref());
    let mut lines = Vec::new();
    lines.extend(last_action.map(|action| format!("last action: {action}")));
    lines.extend(attempt.url.iter().filter(|url| *url != "about:blank").map(|url| format!("last page: {url}")));
    lines.extend(attempt.page.exceptions.iter().take(SHOWN).map(|text| format!("page error: {}", first_line(text))));
    lines.extend(attempt.page.failed_requests.iter().take(SHOWN).map(request_line));
    lines
}

fn request_line(FailedRequest { method, url, status, failure }: &FailedRequest) -> String {
    let answer = failure.clone().or(status.map(|status| status.to_string())).unwrap_or_default();
    format!("failed request: {method} {url} ({answer})")
}

/// An attempt that did not pass, in plain lines.
pub(super) fn attempt(file: &str, attempt: &AttemptResult) -> Vec<String> {
    let failed = attempt.all_checks().filter(|check| !check.ok).map(|check| check_line(file, check));
    attempt.message.iter().cloned().chain(failed).chain(notes(attempt)).chain(circumstances(attempt)).collect()
}
