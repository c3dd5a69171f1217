//! `junit.xml`: a suite for each task file, and a test case for each task.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use quick_junit::{FlakyOrRerun, NonSuccessKind, Report, TestCase, TestCaseStatus, TestRerun, TestSuite};

use super::{Reporter, WriteError, explain, safe, write_whole};
use crate::event::{AttemptResult, Event, RunResult, Status, Stop, TRACE_FILE, TaskResult};

pub(super) struct Junit {
    pub path: PathBuf,
    pub out: PathBuf,
}

impl Reporter for Junit {
    fn report(&mut self, event: &Event) -> Result<(), WriteError> {
        let Event::RunFinished(run) = event else { return Ok(()) };
        write_whole(&self.path, |file| {
            file.write_all(report(run, &self.out).to_string().map_err(io::Error::other)?.as_bytes())
        })
    }
}

fn report(run: &RunResult, out: &Path) -> Report {
    let classnames = classnames(run);
    let started = run.run.started.strftime("%Y-%m-%dT%H:%M:%SZ").to_string();
    let (mut suites, mut places) = (Vec::new(), HashMap::new());
    for task in &run.tasks {
        let file = safe::one_line(&task.file);
        let place = *places.entry(&task.file).or_insert_with(|| {
            let (mut suite, id) = (TestSuite::new(&file), suites.len().to_string());
            let attributes = [
                ("file", &*file),
                ("id", &id),
                ("package", "jev-run"),
                ("hostname", "localhost"),
                ("timestamp", &started),
            ];
            suite.extra.extend(attributes.map(|(name, value)| (name.into(), value.into())));
            suites.push(suite);
            suites.len() - 1
        });
        let (suite, time) = (&mut suites[place], Duration::from_millis(task.duration_ms));
        let mut case = TestCase::new(safe::one_line(&task.name), status(task, out));
        case.set_classname(&classnames[task.file.as_str()]).set_time(time);
        case.extra.extend([("file".into(), file.into()), ("line".into(), explain::line(task).to_string().into())]);
        case.system_out = Some(output(task, out)).filter(|output| !output.is_empty()).map(Into::into);
        suite.set_time(time.saturating_add(suite.time.unwrap_or_default())).add_test_case(case);
    }
    let mut report = Report::unnamed();
    report.add_test_suites(suites);
    report
}

fn status(task: &TaskResult, out: &Path) -> TestCaseStatus {
    let (mut status, type_) = match task.status {
        Status::Passed | Status::Flaky => (TestCaseStatus::success(), ""),
        Status::Skipped => (TestCaseStatus::skipped(), "skipped"),
        _ if task.has_survivor() => (TestCaseStatus::non_success(NonSuccessKind::Failure), "audit"),
        fault => {
            let (kind, type_) = fault_kind(fault, task.stop);
            (TestCaseStatus::non_success(kind), type_)
        }
    };
    status.set_type(type_).set_message(safe::one_line(task.message.as_deref().unwrap_or_default()));
    // GitLab shows a failure's body and not its message, so the body says it all again.
    status.set_description(safe::xml(&cause(task, out)));
    let retried = task.attempt_log.iter().filter(|it| it.status.is_fault() && task.trace.as_ref() != Some(&it.trace));
    status.add_reruns(retried.map(|attempt| rerun(&task.file, attempt)));
    // Under `--fail-on flaky` the task fails though an attempt passed.
    if task.attempt_log.iter().any(|attempt| attempt.status == Status::Passed) {
        status.set_rerun_kind(FlakyOrRerun::Flaky);
    }
    status
}

fn fault_kind(status: Status, stop: Option<Stop>) -> (NonSuccessKind, &'static str) {
    match status {
        Status::Error => (NonSuccessKind::Error, "error"),
        _ => (NonSuccessKind::Failure, stop.filter(|&stop| stop != Stop::Done).map_or("check", Stop::name)),
    }
}

fn rerun(file: &str, attempt: &AttemptResult) -> TestRerun {
    let (kind, type_) = fault_kind(attempt.status, attempt.stop);
    let mut rerun = TestRerun::new(kind);
    rerun.set_type(type_).set_message(safe::one_line(attempt.message.as_deref().unwrap_or_default()));
    rerun.set_stack_trace(safe::xml(&explain::attempt(file, attempt).join("\n")));
    rerun
}

/// Jenkins reads dots as packages: `tasks/shop/cart.yaml` is `tasks.shop.cart`. It keeps a test's history by that
/// name, so only a file whose name is taken gets another: `cart.yml` beside it is `tasks.shop.cart_yml`.
fn classnames(run: &RunResult) -> HashMap<&str, String> {
    let files: BTreeSet<&str> = run.tasks.iter().map(|task| task.file.as_str()).collect();
    let mut taken = HashSet::new();
    let named = files.into_iter().map(|file| {
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
        let mut name = safe::one_line(&stem.trim_start_matches('/').replace('.', "_").replace('/', "."));
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", safe::one_line(extension));
        }
        (file, name)
    });
    named.collect()
}

fn cause(task: &TaskResult, out: &Path) -> String {
    let mut lines = match task.deciding_attempt() {
        Some(attempt) if attempt.status.is_fault() => explain::attempt(&task.file, attempt),
        _ if task.has_survivor() => explain::sabotages(task).collect(),
        _ => task.message.iter().cloned().collect(),
    };
    lines.extend(task.trace.as_ref().map(|_| format!("trace: {}", explain::link(out, task))));
    lines.join("\n")
}

fn output(task: &TaskResult, out: &Path) -> String {
    let mut lines: Vec<String> = explain::warnings(task).map(|warning| format!("warning: {warning}")).collect();
    lines.extend(explain::sabotages(task));
    for attempt in &task.attempt_log {
        if attempt.status == Status::Passed {
            lines.extend(explain::notes(attempt));
        } else if task.trace.as_ref() != Some(&attempt.trace) {
            lines.push(format!("attempt {} of {} did not pass:", attempt.number, task.attempts));
            lines.extend(explain::attempt(&task.file, attempt).iter().map(|line| format!("  {line}")));
        }
    }
    // GitLab shows only the first attachment, which should be the last page of the last attempt.
    let attempts =
        task.attempt_log.iter().rev().filter(|attempt| attempt.status.is_fault() || attempt.screenshot.is_some());
    let attachments = attempts.enumerate().flat_map(|(place, attempt)| {
        let names = attempt.screenshot.as_deref().into_iter().chain([TRACE_FILE]);
        // `merge` reads these names from a file, and none may lead out of the attempt's folder.
        let names = names.filter(|name| Path::new(name).file_name().is_some_and(|base| base == *name));
        names.map(move |name| match out.join(&attempt.trace).join(name) {
            path if place == 0 => path,
            path => numbered(&path, attempt.number).unwrap_or(path),
        })
    });
    let attachments = attachments.map(|path| format!("[[ATTACHMENT|{}]]", safe::one_line(&path.to_string_lossy())));
    lines.iter().map(|line| safe::xml(line)).chain(attachments).map(|line| line + "\n").collect()
}

/// A second name for an earlier attempt's file. Of a test's attachments, Jenkins keeps one for each base name.
fn numbered(path: &Path, attempt: u32) -> Option<PathBuf> {
    let alias = path.with_file_name(format!("attempt-{attempt}-{}", path.file_name()?.display()));
    (alias.exists() || std::fs::hard_link(path, &alias).is_ok() || std::fs::copy(path, &alias).is_ok()).then_some(alias)
}
