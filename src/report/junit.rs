//! `junit.xml`: a suite for each task file, and a test case for each task.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use junit_report::{Duration, OffsetDateTime, Report, TestCase, TestResult, TestSuite};
use regex::{Captures, Regex};

use super::{Reporter, WriteError, explain, safe, write_whole};
use crate::event::{Event, RunResult, Status, Stop, TRACE_FILE, TaskResult};

pub(super) struct Junit {
    pub path: PathBuf,
    pub out: PathBuf,
}

impl Reporter for Junit {
    fn report(&mut self, event: &Event) -> Result<(), WriteError> {
        let Event::RunFinished(run) = event else { return Ok(()) };
        write_whole(&self.path, |file| {
            let (report, mut xml) = (report(run, &self.out), Vec::new());
            report.write_xml(&mut xml).map_err(io::Error::other)?;
            writeln!(file, "{}", amended(&String::from_utf8_lossy(&xml), &report).map_err(io::Error::other)?)
        })
    }
}

/// `junit-report` leaves out a suite's `skipped` and `file` (which Jenkins's schema allows there, and not on a case),
/// and writes times such as 1.1179999999999999. It escapes `<` and `"` in attributes, so only CDATA has to be
/// stepped over.
fn amended(xml: &str, report: &Report) -> Result<String, regex::Error> {
    let mut openings = report.testsuites().iter().map(|suite| {
        let file = html_escape::encode_double_quoted_attribute(&suite.name);
        format!("<testsuite file=\"{file}\" skipped=\"{}\" ", suite.skipped())
    });
    let pattern = Regex::new(r#"(?s)<!\[CDATA\[.*?\]\]>|<testsuite | time="([0-9.]+)""#)?;
    let amended = pattern.replace_all(xml, |found: &Captures| match (&found[0], found.get(1)) {
        ("<testsuite ", _) => openings.next().unwrap_or_default(),
        (_, Some(time)) => format!(" time=\"{:.3}\"", time.as_str().parse::<f64>().unwrap_or_default()),
        (cdata, None) => cdata.to_owned(),
    });
    Ok(amended.into_owned())
}

fn report(run: &RunResult, out: &Path) -> Report {
    let started =
        OffsetDateTime::from_unix_timestamp(run.run.started.as_second()).unwrap_or(OffsetDateTime::UNIX_EPOCH);
    let (mut suites, mut places) = (Vec::new(), HashMap::new());
    for task in &run.tasks {
        let place = *places.entry(&task.file).or_insert_with(|| {
            let suite = TestSuite::new(&safe::one_line(&task.file));
            suites.push(TestSuite { package: "jev-run".to_owned(), timestamp: started, ..suite });
            suites.len() - 1
        });
        suites[place].add_testcase(case(task, out));
    }
    let mut report = Report::new();
    report.add_testsuites(suites);
    report
}

fn case(task: &TaskResult, out: &Path) -> TestCase {
    let message = safe::one_line(task.message.as_deref().unwrap_or_default());
    // GitLab shows a failure's body and not its message, so the body says it all again.
    let cause = Some(safe::cdata(&safe::xml(&cause(task, out))));
    let type_ = task.stop.filter(|&stop| stop != Stop::Done).map_or("check", Stop::name).to_owned();
    let result = match task.status {
        Status::Passed | Status::Flaky => TestResult::Success,
        Status::Failed => TestResult::Failure { type_, message, cause },
        Status::Error => TestResult::Error { type_: "error".to_owned(), message, cause },
        Status::Skipped => TestResult::SkippedWithCause { type_: "skipped".to_owned(), message, cause },
    };
    TestCase {
        name: safe::one_line(&task.name),
        time: Duration::milliseconds(task.duration_ms.try_into().unwrap_or(i64::MAX)),
        result,
        classname: Some(safe::one_line(&classname(&task.file))),
        filepath: None,
        system_out: Some(safe::cdata(&output(task, out))).filter(|output| !output.is_empty()),
        system_err: None,
    }
}

/// Jenkins reads dots as packages: `tasks/shop/cart.yaml` is `tasks.shop.cart`.
fn classname(file: &str) -> String {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    stem.trim_start_matches('/').replace('.', "_").replace('/', ".")
}

fn cause(task: &TaskResult, out: &Path) -> String {
    let mut lines = match task.deciding_attempt() {
        Some(attempt) if attempt.status.is_fault() => explain::attempt(&task.file, attempt),
        _ => task.message.iter().cloned().collect(),
    };
    lines.extend(task.trace.as_ref().map(|_| format!("trace: {}", explain::link(out, task))));
    lines.join("\n")
}

fn output(task: &TaskResult, out: &Path) -> String {
    let mut lines: Vec<String> = explain::warnings(task).map(|warning| format!("warning: {warning}")).collect();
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
    let attachments = attempts.flat_map(|attempt| {
        let names = attempt.screenshot.as_deref().into_iter().chain([TRACE_FILE]);
        names.map(|name| out.join(&attempt.trace).join(name))
    });
    let attachments = attachments.map(|path| format!("[[ATTACHMENT|{}]]", safe::one_line(&path.to_string_lossy())));
    lines.iter().map(|line| safe::xml(line)).chain(attachments).map(|line| line + "\n").collect()
}
