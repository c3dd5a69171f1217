//! `jev-run check`: validates task files and runs nothing.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::exit::{Exit, answer, say};
use crate::spec::{self, Flags, Settings};
use crate::suite::{LockFlags, Locks};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Task files, folders of them, or globs
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub(super) fn run(args: &Args) -> Result<Exit, Exit> {
    let mut settings = Settings::load(&args.flags)?;
    settings.base_url_may_follow = true;
    let tasks = spec::load(&args.paths, &settings)?;
    Locks::read(&tasks, LockFlags::default()).map_err(|error| Exit::BadInput.because(error))?;
    let reached = || tasks.iter().flat_map(|task| std::iter::successors(Some(task), |task| task.needs.as_ref()));
    if let Some(task) = reached().find(|task| task.lacks_base_url()) {
        say(format!("note: a run will need --base-url, or `base_url` in jev-run.yaml, for {}", task.file.display()));
    }
    let unset: BTreeSet<&str> = reached().flat_map(|task| &task.unset_secrets).map(String::as_str).collect();
    if !unset.is_empty() {
        say(format!("note: a run will need these secrets, which are not set: {}", Vec::from_iter(unset).join(", ")));
    }
    let files = tasks.iter().map(|task| &task.file).collect::<BTreeSet<_>>().len();
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    answer(format!("ok: {} in {}", counted(tasks.len(), "task"), counted(files, "file")))
}
