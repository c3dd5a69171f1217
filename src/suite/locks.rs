//! A run's lock files: read before anything starts, and written after a pass.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::decide::Deciders;
use crate::file::write_whole;
use crate::page::Goal;
use crate::replay::{Cue, Lock, LockError, Recording, Replay};
use crate::spec::Task;
use crate::step::Templates;
use crate::text::Text;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(next_help_heading = "Lock files")]
pub(crate) struct LockFlags {
    /// Write the lock file of each task that passes
    #[arg(long)]
    pub record: bool,
    /// Only replay: a missing or drifted lock file fails its task
    #[arg(long, conflicts_with_all = ["record", "no_replay"])]
    pub frozen: bool,
    /// Ignore lock files
    #[arg(long)]
    pub no_replay: bool,
}

#[derive(Default)]
struct File {
    /// As it was when the run began.
    lock: Lock,
    /// The cases that the task file has now, selected or not.
    cases: Vec<String>,
}

/// The default reads and writes nothing.
#[derive(Default)]
pub(crate) struct Locks {
    flags: LockFlags,
    /// By task file.
    files: HashMap<PathBuf, File>,
    writing: Mutex<()>,
    /// The first recording that could not be kept, with the cause.
    pub unwritten: OnceLock<String>,
}

impl Locks {
    pub(crate) fn read(tasks: &[Arc<Task>], flags: LockFlags) -> Result<Self, String> {
        let (mut files, mut errors) = (HashMap::<PathBuf, File>::new(), Vec::new());
        let mut owners = HashMap::new();
        let reached = tasks.iter().flat_map(|task| with_needs(task));
        for task in reached.filter(|task| task.needs_decider() && (flags.record || !flags.no_replay)) {
            let file = files.entry(task.file.clone()).or_insert_with(|| {
                let path = Lock::path_for(&task.file);
                if let Some(other) = owners.insert(path.clone(), &task.file).filter(|_| flags.record || path.exists()) {
                    let (other, file, path) = (other.display(), task.file.display(), path.display());
                    errors.push(format!("{other} and {file} would share the lock file {path}: rename one of them"));
                }
                let lock = read(task, flags).map_err(|error| errors.push(error.to_string()));
                File { lock: lock.ok().filter(|_| !flags.no_replay).unwrap_or_default(), cases: Vec::new() }
            });
            file.cases.push(task.case.clone());
        }
        if errors.is_empty() { Ok(Self { flags, files, ..Self::default() }) } else { Err(errors.join("\n")) }
    }

    /// What chooses the actions, for the run's first line.
    pub(super) fn describe(&self, deciders: &Deciders) -> String {
        if self.flags.frozen { crate::replay::NAME.to_owned() } else { deciders.describe() }
    }

    pub(super) fn are_recorded(&self) -> bool {
        self.flags.record
    }

    /// The decider for a step's goal. `step` counts from 0.
    pub(super) fn decider(&self, task: &Task, step: usize, goal: &Goal, deciders: &Deciders) -> Replay {
        let cue =
            Cue { case: &task.case, step: step + 1, goal, templates: templates(task, goal), max_steps: task.max_steps };
        let (none, decider) = (Lock::default(), (!self.flags.frozen).then(|| deciders.for_goal()));
        Replay::new(self.files.get(&task.file).map_or(&none, |file| &file.lock), cue, decider)
    }

    /// Keeps the recordings of a task that passed, one for each goal.
    pub(super) fn save(&self, task: &Task, recordings: Vec<Result<Recording, String>>) {
        let Some(file) = self.files.get(&task.file).filter(|_| self.flags.record) else { return };
        let write = || {
            let recordings = recordings.into_iter().collect::<Result<_, _>>()?;
            let _alone = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
            // Afresh, since another case may have written it.
            let before = read(task, self.flags).map_err(|error| error.to_string())?;
            let mut lock = before.clone();
            lock.recordings.retain(|recording| file.cases.contains(&recording.case));
            lock.replace(&task.case, recordings);
            if lock == before {
                return Ok(());
            }
            let text = lock.to_text();
            write_whole(&Lock::path_for(&task.file), |to| to.write_all(text.as_bytes()))
                .map_err(|error| error.to_string())
        };
        if let Err(cause) = write() {
            self.unwritten.get_or_init(|| format!("{} passed, but was not recorded: {cause}", task.file.display()));
        }
    }
}

pub(super) fn templates(task: &Task, goal: &Goal) -> Templates {
    Templates::new(goal, &with_needs(task).flat_map(texts).collect::<Vec<_>>())
}

fn with_needs(task: &Task) -> impl Iterator<Item = &Task> {
    std::iter::successors(Some(task), |task| task.needs.as_deref())
}

/// What of a task may reach a page. Its checks are left out, since no decider may know them.
fn texts(task: &Task) -> impl Iterator<Item = &Text> {
    let steps = task.steps.iter().flat_map(|step| step.goal.iter().flat_map(Goal::texts).chain(&step.url));
    steps.chain([&task.url])
}

fn read(task: &Task, flags: LockFlags) -> Result<Lock, LockError> {
    match Lock::read(&Lock::path_for(&task.file)) {
        Err(LockError::Corrupt { .. }) if flags.no_replay => Ok(Lock::default()),
        other => other,
    }
}
