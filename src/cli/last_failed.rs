//! `--last-failed`: the tasks that failed or errored in the run whose reports are in `--out`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::exit::Exit;
use crate::report;
use crate::spec::Task;

/// The cases that did not pass, by task file.
pub(super) struct LastFailed(BTreeMap<PathBuf, Vec<String>>);

impl LastFailed {
    pub(super) fn read(out: &Path) -> Result<Self, Exit> {
        let run = report::read_results(out);
        let run = run.map_err(|why| Exit::BadInput.because(format!("--last-failed needs an earlier run: {why}")))?;
        let mut failed = BTreeMap::<PathBuf, Vec<String>>::new();
        for task in run.tasks.iter().filter(|task| task.status.is_fault()) {
            failed.entry(PathBuf::from(&task.file)).or_default().push(task.case.clone());
        }
        Ok(Self(failed))
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.0.keys().cloned().collect()
    }

    /// Where a case that failed has been rewritten since, any case of its file may be the one.
    pub(super) fn includes(&self, task: &Task, all: &[std::sync::Arc<Task>]) -> bool {
        let is_gone = |case: &String| !all.iter().any(|other| other.file == task.file && other.case == *case);
        self.0.get(&task.file).is_some_and(|cases| cases.contains(&task.case) || cases.iter().any(is_gone))
    }
}
