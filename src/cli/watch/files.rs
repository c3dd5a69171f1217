//! The files that tasks use, and waiting for one of them to change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;
use walkdir::{DirEntry, WalkDir};

/// An editor saves in several steps, and a checkout changes many files.
const QUIET: Duration = Duration::from_millis(150);

/// The time and size of each file.
#[derive(Default)]
pub(super) struct Stamps(BTreeMap<PathBuf, (Option<SystemTime>, u64)>);

impl Stamps {
    /// The files that only one of the two has, or that differ.
    pub(super) fn changed_since(&self, earlier: &Self) -> BTreeSet<PathBuf> {
        let paths = self.0.keys().chain(earlier.0.keys());
        paths.filter(|path| self.0.get(*path) != earlier.0.get(*path)).cloned().collect()
    }
}

/// Files and folders, none of which has to exist. Every path is [`real`](crate::draft::paths::real).
pub(super) struct Watched {
    pub used: BTreeSet<PathBuf>,
    /// Where a new task may appear.
    pub searched: Vec<PathBuf>,
    /// What a run writes.
    pub reports: Vec<PathBuf>,
}

impl Watched {
    pub(super) fn stamps(&self) -> Stamps {
        let stamp = |entry: DirEntry| {
            let file = entry.metadata().ok().filter(|found| found.is_file())?;
            Some((entry.into_path(), (file.modified().ok(), file.len())))
        };
        Stamps(self.used.iter().flat_map(|root| self.walk(root)).filter_map(stamp).collect())
    }

    /// Folder by folder, since a recursive watch would go into `node_modules`. A file is watched by its folder,
    /// which also sees an editor put another in its place.
    pub(super) fn listen(&self) -> notify::Result<ChangeListener> {
        let stirred = Arc::new(Notify::new());
        let bell = Arc::clone(&stirred);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                bell.notify_one();
            }
        })?;
        let inside = self.used.iter().chain(&self.searched).flat_map(|root| self.walk(root));
        let inside = inside.filter(|entry| entry.file_type().is_dir()).map(DirEntry::into_path);
        let around = self.used.iter().filter_map(|path| path.ancestors().skip(1).find(|folder| folder.is_dir()));
        for folder in inside.chain(around.map(Path::to_owned)).collect::<BTreeSet<_>>() {
            // One that a build has just removed is watched once it is back.
            watcher.watch(&folder, RecursiveMode::NonRecursive).or_else(|error| match folder.is_dir() {
                true => Err(error),
                false => Ok(()),
            })?;
        }
        Ok(ChangeListener { _watcher: watcher, stirred })
    }

    fn walk(&self, root: &Path) -> impl Iterator<Item = DirEntry> {
        let is_foreign = |entry: &DirEntry| {
            let name = entry.file_name().as_encoded_bytes();
            name.starts_with(b".") || name == b"node_modules" || self.reports.iter().any(|it| it == entry.path())
        };
        let entries = WalkDir::new(root).follow_links(true).into_iter();
        entries.filter_entry(move |entry| entry.depth() == 0 || !is_foreign(entry)).flatten()
    }
}

pub(super) struct ChangeListener {
    _watcher: RecommendedWatcher,
    stirred: Arc<Notify>,
}

impl ChangeListener {
    /// Returns soon after anything has happened in a watched folder, at once if it already has.
    pub(super) async fn stir(&self) {
        self.stirred.notified().await;
        tokio::time::sleep(QUIET).await;
    }
}
