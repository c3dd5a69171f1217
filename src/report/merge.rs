//! Joins the output folders of several runs, usually the shards of one suite.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{JSON, WriteError, read_results};
use crate::event::{Ids, RunInfo, RunResult, TRACES, TaskResult, trace_folder};

/// Runs that are known to be whole.
pub(crate) struct Merge {
    /// An unsharded run alone, or all the shards of one suite.
    suites: Vec<Vec<ShardReport>>,
}

struct ShardReport {
    folder: PathBuf,
    run: RunResult,
}

impl Merge {
    /// Gives every reason why these folders cannot be merged.
    pub(crate) fn read(folders: &[PathBuf]) -> Result<Self, Vec<String>> {
        let (mut suites, mut faults) = (Vec::<Vec<ShardReport>>::new(), Vec::new());
        for folder in folders {
            match read(folder) {
                Ok(part) => match suites.iter_mut().find(|suite| belong_together(&suite[0].run.run, &part.run.run)) {
                    Some(suite) => suite.push(part),
                    None => suites.push(vec![part]),
                },
                Err(fault) => faults.push(fault),
            }
        }
        faults.extend(suites.iter_mut().filter_map(|suite| gap(suite)));
        if faults.is_empty() { Ok(Self { suites }) } else { Err(faults) }
    }

    /// Copies the attempts' folders to `out`.
    pub(crate) fn write_traces(&self, out: &Path) -> Result<RunResult, WriteError> {
        let (mut tasks, mut ids) = (Vec::new(), Ids::default());
        for (folder, task) in self.suites.iter().flat_map(|suite| tasks_of(suite)) {
            let mut task = TaskResult { id: ids.claim(&task.id), index: tasks.len(), ..task.clone() };
            for attempt in task.attempt_log.iter_mut().map(Arc::make_mut) {
                let trace = trace_folder(&task.id, attempt.number);
                copy_files(&folder.join(&attempt.trace), &out.join(&trace))?;
                if task.trace.as_ref() == Some(&attempt.trace) {
                    task.trace = Some(trace.clone());
                }
                attempt.trace = trace;
            }
            tasks.push(Arc::new(task));
        }
        let runs = || self.suites.iter().flatten().map(|part| &part.run);
        let first = &self.suites[0][0].run.run;
        let info = RunInfo {
            started: runs().map(|run| run.run.started).min().unwrap_or(first.started),
            shard: None,
            interrupted: runs().find_map(|run| run.run.interrupted.clone()),
            ..first.clone()
        };
        // Shards run side by side, so the suite took as long as the slowest.
        Ok(RunResult::new(info, tasks, runs().map(|run| run.summary.duration_ms).max().unwrap_or_default()))
    }
}

fn read(folder: &Path) -> Result<ShardReport, String> {
    let (run, path) = (read_results(folder)?, folder.join(JSON));
    let name = path.display();
    let traces = run.tasks.iter().flat_map(|task| &task.attempt_log).map(|attempt| Path::new(&attempt.trace));
    if let Some(stray) =
        traces.into_iter().find(|trace| trace.parent() != Some(Path::new(TRACES)) || trace.file_name().is_none())
    {
        return Err(format!("{name} names the trace {}, which is not in its {TRACES} folder", stray.display()));
    }
    Ok(ShardReport { folder: folder.to_owned(), run })
}

/// A run that is given twice belongs with itself, so that [`gap`] finds it.
fn belong_together(a: &RunInfo, b: &RunInfo) -> bool {
    match (a.shard, b.shard) {
        (Some(ours), Some(theirs)) => ours.total == theirs.total && a.selection == b.selection,
        (None, None) => a.id == b.id && a.selection == b.selection,
        _ => false,
    }
}

/// Sorts the shards, and tells what keeps them from being each shard once.
fn gap(suite: &mut [ShardReport]) -> Option<String> {
    let index = |part: &ShardReport| part.run.run.shard.map_or(1, |shard| shard.index);
    suite.sort_by_key(index);
    if let Some([a, b]) = suite.array_windows().find(|[a, b]| index(a) == index(b)) {
        let what = a.run.run.shard.map_or("the same run".to_owned(), |shard| format!("shard {shard}"));
        return Some(format!("{} and {} both hold {what}: give it once", a.folder.display(), b.folder.display()));
    }
    let total = suite[0].run.run.shard?.total;
    let missing = (1..=total).filter(|wanted| suite.binary_search_by_key(wanted, index).is_err());
    let missing: Vec<String> = missing.take(20).map(|index| format!("{index}/{total}")).collect();
    (!missing.is_empty()).then(|| {
        format!(
            "shard {} is missing from the suite in {}. Give every shard's folder, each from a run with the same \
             tasks, --tag, --filter and --repeat",
            missing.join(", "),
            suite[0].folder.display()
        )
    })
}

/// A task that others need ran in several shards. It is reported once, as it went at worst.
fn tasks_of(suite: &[ShardReport]) -> Vec<(&Path, &TaskResult)> {
    let mut tasks = BTreeMap::<(usize, usize), (&Path, &TaskResult)>::new();
    let mut places = HashMap::new();
    for (shard, ShardReport { folder, run }) in suite.iter().enumerate() {
        for task in &run.tasks {
            let place = *places.entry((&task.file, &task.id, &task.name)).or_insert((task.index, shard));
            let kept = tasks.entry(place).or_insert((folder, task));
            if task.status > kept.1.status {
                *kept = (folder, task);
            }
        }
    }
    tasks.into_values().collect()
}

/// An artifact may have been uploaded without its traces. Links are not followed out of it.
fn copy_files(from: &Path, to: &Path) -> Result<(), WriteError> {
    if !from.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return Ok(());
    }
    fs::create_dir_all(to).map_err(WriteError::at(to))?;
    let files = fs::read_dir(from).into_iter().flatten().flatten();
    for file in files.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file())) {
        let copy = to.join(file.file_name());
        fs::copy(file.path(), &copy).map_err(WriteError::at(&copy))?;
    }
    Ok(())
}
