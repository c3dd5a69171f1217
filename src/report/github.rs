//! GitHub Actions: annotations at the lines of failed checks, and the job's summary.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Reporter, WriteError, explain, safe};
use crate::event::{Event, RunResult, SabotageResult, Status, TaskResult};

/// GitHub drops a summary of more than 1 MiB.
const ROWS: usize = 200;
const CELL: usize = 400;

pub(super) struct Github {
    /// Annotations name files from here, wherever the run was started.
    workspace: Option<PathBuf>,
    summary: Option<PathBuf>,
}

impl Reporter for Github {
    fn report(&mut self, event: &Event) -> Result<(), WriteError> {
        let Event::RunFinished(run) = event else { return Ok(()) };
        let commands: String =
            run.tasks.iter().filter(|task| is_notable(task)).map(|task| self.annotation(task)).collect();
        drop(io::stdout().write_all(commands.as_bytes()));
        let Some(path) = &self.summary else { return Ok(()) };
        let file = OpenOptions::new().create(true).append(true).open(path);
        file.and_then(|mut file| file.write_all(summary(run).as_bytes())).map_err(WriteError::at(path))
    }
}

impl Github {
    /// `None` outside GitHub Actions.
    pub(super) fn detect() -> Option<Self> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        variable("GITHUB_ACTIONS").filter(|value| value != Path::new("false"))?;
        let workspace = variable("GITHUB_WORKSPACE").and_then(|folder| folder.canonicalize().ok());
        Some(Self { workspace, summary: variable("GITHUB_STEP_SUMMARY") })
    }

    /// One for a task, however many of its checks failed: GitHub shows ten of each level for a step.
    fn annotation(&self, task: &TaskResult) -> String {
        let level = if task.status.is_fault() { "error" } else { "warning" };
        let (file, title) =
            (safe::command_property(&self.in_workspace(&task.file)), safe::command_property(&task.name));
        let (line, mut text) = (explain::line(task), remark(task));
        for (place, check) in explain::failed_checks(task).enumerate() {
            if place > 0 || !text.contains(&check.describe()) {
                text += &format!("\nline {}: {}", check.line, check.describe());
            }
        }
        format!("::{level} file={file},line={line},title={title}::{}\n", safe::log(&safe::command_data(&text)))
    }

    fn in_workspace(&self, file: &str) -> String {
        let within = || {
            let path = Path::new(file).canonicalize().ok()?;
            let path = path.strip_prefix(self.workspace.as_ref()?).ok()?;
            Some(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
        };
        within().unwrap_or_else(|| file.to_owned())
    }
}

fn is_notable(task: &TaskResult) -> bool {
    task.status.is_fault() || task.status == Status::Flaky || !task.warnings.is_empty()
}

fn remark(task: &TaskResult) -> String {
    let flaky = task.attempt_log.first().filter(|_| task.status == Status::Flaky).map(|first| {
        format!("passed on attempt {}; at first {}", task.attempts, first.message.as_deref().unwrap_or_default())
    });
    let notes = task.deciding_attempt().into_iter().flat_map(explain::notes);
    let survivors = task.sabotages().iter().filter(|run| run.survived).map(SabotageResult::describe);
    let reason = task.message.iter().filter(|_| !task.has_survivor()).cloned().chain(survivors);
    let parts = reason.chain(flaky).chain(explain::warnings(task)).chain(notes);
    parts.collect::<Vec<_>>().join("\n")
}

fn summary(run: &RunResult) -> String {
    let shard = run.run.shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    let (tally, took) = (explain::tally(&run.summary), explain::duration(run.summary.duration_ms));
    let mut text = format!("### jev-run{shard}: {tally} in {took}\n\n");
    let mut tasks: Vec<_> = run.tasks.iter().collect();
    tasks.sort_by_key(|task| (!task.status.is_fault(), !is_notable(task)));
    if !tasks.is_empty() {
        text += "| Result | Task | File | Time | Remark |\n| --- | --- | --- | --- | --- |\n";
    }
    for task in tasks.iter().take(ROWS) {
        let [name, file, remark] = [&task.name, &task.file, &remark(task)]
            .map(|cell| safe::markdown(&cell.chars().take(CELL).collect::<String>()));
        let result = match task.status {
            Status::Passed => "✅ passed",
            Status::Flaky => "⚠️ flaky",
            Status::Skipped => "⏭️ skipped",
            Status::Error => "💥 error",
            Status::Failed => "❌ failed",
        };
        text += &format!("| {result} | {name} | {file} | {} | {remark} |\n", explain::duration(task.duration_ms));
    }
    if tasks.len() > ROWS {
        text += &format!("\nThe reports have {} more.\n", tasks.len() - ROWS);
    }
    text + "\n"
}
