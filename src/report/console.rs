//! Standard output: a line for each task, why it failed, and on a terminal a progress bar.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use console::{Style, style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::excerpt::excerpt;
use super::explain::{self, count, duration};
use super::{Reporter, WriteError, safe};
use crate::event::{
    AttemptResult, Event, Metrics, NOTHING_RAN, RunResult, SabotageOutcome, Shard, Status, Stop, TaskResult,
};

/// Failed checks past so many get a line each.
const EXCERPTS: usize = 5;
/// The recap names so many tasks at most.
const RECAPPED: usize = 30;

pub(super) struct Console {
    out: PathBuf,
    bar: Option<ProgressBar>,
    running: BTreeMap<usize, String>,
    /// A browser or a server that cannot start gives every task the same long message.
    last_error: Option<String>,
    /// Whether each task had its line, which after a merge none had.
    live: bool,
}

impl Reporter for Console {
    fn report(&mut self, event: &Event) -> Result<(), WriteError> {
        let lines = match event {
            Event::RunStarted { decider, tasks, jobs, shard } => {
                self.print(&[heading(decider, *tasks, *jobs, *shard)]);
                (self.bar, self.live) = (progress_bar(*tasks), true);
                Vec::new()
            }
            Event::Notice(text) => vec![format!("{} {}", style("note:").yellow(), safe::printable(text))],
            Event::TaskStarted { index, name } => {
                self.running.insert(*index, safe::one_line(name));
                Vec::new()
            }
            Event::Retrying { name, attempt } => vec![retry(name, attempt)],
            Event::TaskFinished(task) => {
                self.running.remove(&task.index);
                self.bar.iter().for_each(|bar| bar.inc(1));
                self.task(task)
            }
            Event::RunFinished(run) => {
                self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
                self.summary(run)
            }
        };
        if let Some(bar) = &self.bar {
            bar.set_message(self.running.values().map(String::as_str).collect::<Vec<_>>().join(", "));
        }
        self.print(&lines);
        Ok(())
    }
}

impl Console {
    pub(super) fn new(out: PathBuf) -> Self {
        Self { out, bar: None, running: BTreeMap::new(), last_error: None, live: false }
    }

    /// A reader that has gone, as with `| head`, is no reason to stop a run or to fail it.
    fn print(&self, lines: &[String]) {
        if lines.is_empty() {
            return;
        }
        let write = || drop(writeln!(io::stdout(), "{}", safe::log(&lines.join("\n"))));
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn task(&mut self, task: &TaskResult) -> Vec<String> {
        let mut lines = vec![format!("{} {}{}", label(task.status), safe::one_line(&task.name), particulars(task))];
        let attempt = task.deciding_attempt();
        if task.status.is_fault() && !task.has_survivor() {
            lines.extend(self.reason(task).iter().map(|line| indented(line)));
        }
        if let Some(attempt) = attempt.filter(|attempt| attempt.status == Status::Failed) {
            lines.extend(failed_checks(&task.file, attempt));
        }
        let mut details: Vec<String> = explain::warnings(task).map(|warning| format!("warning: {warning}")).collect();
        details.extend(attempt.into_iter().flat_map(explain::notes));
        details.extend(explain::sabotages(task));
        if let Some(attempt) = attempt
            .filter(|_| task.sabotages().is_empty())
            .filter(|attempt| task.status.is_fault() && !attempt.steps.is_empty() || attempt.status == Status::Failed)
        {
            details.extend(explain::circumstances(attempt));
            details.push(format!("trace: {}", explain::link(&self.out, task)));
        }
        lines.extend(details.iter().map(|line| indented(line)));
        lines
    }

    fn reason(&mut self, task: &TaskResult) -> Option<String> {
        let message = task.message.clone()?;
        if task.status == Status::Error && self.last_error.replace(message.clone()).as_ref() == Some(&message) {
            let mut lines = message.lines();
            let first = lines.next().unwrap_or_default();
            return Some(if lines.next().is_some() { format!("{first} (as above)") } else { message });
        }
        match task.stop {
            Some(Stop::Done | Stop::Error) | None => {
                // The excerpt that follows says the same, better.
                let repeats = task.checks.iter().any(|check| !check.ok && message.ends_with(&check.describe()));
                (!repeats || message.starts_with("step ")).then_some(message)
            }
            Some(stop) => Some(format!("{}: {message}", stop.name())),
        }
    }

    fn summary(&self, run: &RunResult) -> Vec<String> {
        let mut lines = vec![String::new()];
        let faults: Vec<_> = run.tasks.iter().filter(|task| task.status.is_fault()).collect();
        if run.tasks.len() > 1 || !self.live {
            lines.extend(faults.iter().take(RECAPPED).map(|task| {
                format!("{} {} ({})", label(task.status), safe::one_line(&task.name), safe::one_line(&task.file))
            }));
            lines.extend(faults.len().checked_sub(RECAPPED + 1).map(|more| format!("      and {} more", more + 1)));
        }
        if run.tasks.iter().flat_map(|task| &task.warnings).any(|warning| warning == NOTHING_RAN) {
            lines.push(format!("{} {NOTHING_RAN}; --fail-on skipped makes that a failure", style("warning:").yellow()));
        }
        lines.extend(model_use(run).into_iter().chain(audit_tally(run)));
        let colour =
            if faults.is_empty() && run.run.interrupted.is_none() { Style::new().green() } else { Style::new().red() };
        let cut_short = run.run.interrupted.as_ref().map(|signal| format!(", cut short by {}", safe::one_line(signal)));
        lines.push(format!(
            "{} in {}{}. Reports: {}",
            colour.bold().apply_to(explain::tally(&run.summary)),
            duration(run.summary.duration_ms),
            cut_short.unwrap_or_default(),
            safe::one_line(&self.out.join(super::HTML).to_string_lossy()),
        ));
        lines
    }
}

fn audit_tally(run: &RunResult) -> Option<String> {
    run.tasks.iter().find(|task| task.audit.is_some())?;
    let all = || run.tasks.iter().flat_map(|task| task.sabotages());
    let [caught, survived, inconclusive] =
        [SabotageOutcome::Caught, SabotageOutcome::Survived, SabotageOutcome::Inconclusive]
            .map(|outcome| all().filter(|run| run.outcome == outcome).count());
    Some(format!(
        "audit: {}, {caught} caught, {survived} survived, {inconclusive} inconclusive",
        count(all().count(), "sabotage")
    ))
}

/// Of every attempt, since each one was paid for.
fn model_use(run: &RunResult) -> Option<String> {
    let mut total = Metrics::default();
    run.tasks.iter().flat_map(|task| &task.attempt_log).for_each(|attempt| total += attempt.metrics);
    let Metrics { model_requests, text_requests, input_tokens, output_tokens, model_ms, .. } = total;
    let mean = model_ms.checked_div(model_requests + text_requests)?;
    let text = if text_requests > 0 { format!(" and {text_requests} for text") } else { String::new() };
    Some(format!(
        "models: {}{text}, {mean} ms each on average, {input_tokens} tokens in, {output_tokens} out",
        count(model_requests, "request")
    ))
}

fn heading(decider: &str, tasks: usize, jobs: usize, shard: Option<Shard>) -> String {
    let shard = shard.map(|shard| format!(" in shard {shard}")).unwrap_or_default();
    let jobs = if jobs > 1 { format!(", {jobs} at a time") } else { String::new() };
    format!("jev-run: {}{shard}{jobs}, decider {}", count(tasks, "task"), safe::one_line(decider))
}

fn progress_bar(tasks: usize) -> Option<ProgressBar> {
    let template = ProgressStyle::with_template("{spinner} [{bar:20}] {pos}/{len} {elapsed} {wide_msg}").ok()?;
    io::stdout().is_terminal().then(|| {
        let bar = ProgressBar::with_draw_target(Some(tasks as u64), ProgressDrawTarget::stdout());
        bar.set_style(template.progress_chars("=> "));
        bar.enable_steady_tick(Duration::from_millis(120));
        bar
    })
}

fn label(status: Status) -> String {
    let word = match status {
        Status::Passed => style("PASS ").green(),
        Status::Flaky => style("FLAKY").yellow(),
        Status::Skipped => style("SKIP ").yellow(),
        Status::Error => style("ERROR").magenta(),
        Status::Failed => style("FAIL ").red(),
    };
    word.bold().to_string()
}

fn particulars(task: &TaskResult) -> String {
    let mut parts = Vec::new();
    if task.status == Status::Skipped {
        parts.extend(task.message.as_deref().map(safe::one_line));
    } else if task.attempts > 0 {
        parts.push(duration(task.duration_ms));
        parts.extend(task.decider.as_ref().map(|_| count(task.metrics.actions, "action")));
        parts.extend(task.decider.as_ref().filter(|decider| *decider == "replay").map(|_| "replayed".to_owned()));
        parts.extend(
            task.audit
                .as_ref()
                .filter(|audit| task.status.is_pass() || !audit.is_empty())
                .map(|audit| count(audit.len(), "sabotage")),
        );
        parts.extend((task.attempts > 1).then(|| count(task.attempts, "attempt")));
    }
    if parts.is_empty() { String::new() } else { format!(" {}", style(format!("({})", parts.join(", "))).dim()) }
}

fn retry(name: &str, attempt: &AttemptResult) -> String {
    let why = attempt.message.as_deref().and_then(|message| message.lines().next()).unwrap_or_default();
    let text = safe::one_line(&format!("{name} (attempt {}: {why})", attempt.number));
    format!("{} {text}", style("RETRY").yellow().bold())
}

fn failed_checks(file: &str, attempt: &AttemptResult) -> Vec<String> {
    let failed = attempt.all_checks().filter(|check| !check.ok).enumerate();
    let shown = failed.map(|(place, check)| {
        let excerpt = if place < EXCERPTS { excerpt(check, console::colors_enabled()) } else { None };
        // A check of a verifier file is shown in that file, so the line of its `use` is given too.
        let elsewhere = check.source.as_ref().is_some_and(|source| source.file != std::path::Path::new(file));
        match excerpt {
            Some(excerpt) if elsewhere => format!("{excerpt}\n{}", indented(&format!("used at {file}:{}", check.line))),
            Some(excerpt) => excerpt,
            None => indented(&explain::check_line(file, check)),
        }
    });
    shown.collect()
}

fn indented(text: &str) -> String {
    format!("  {}", safe::printable(text).replace('\n', "\n    "))
}
