//! `--watch`: runs the tasks, and then each again when it or a file that it uses changes.

mod files;

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::files::{ChangeListener, Stamps, Watched};
use super::exit::{Exit, say};
use super::run::{Args, Loaded};
use crate::draft::Studio;
use crate::draft::paths::real;
use crate::replay::Lock;
use crate::spec::{self, Settings, Task};
use crate::suite::Interrupt;

/// While the files have an error, they are read this often: what is missing cannot be watched.
const REREAD: Duration = Duration::from_millis(500);
/// Files that change during so many runs in a row are taken for the runs' own doing.
const ECHOES: usize = 3;

struct Watch<'a> {
    args: &'a Args,
    /// Keeps the config's server up between runs.
    studio: Studio,
    paths: Vec<PathBuf>,
    /// As they were when the last run began.
    stamps: Stamps,
    /// The file and the case of each task that has had its turn.
    known: HashSet<(PathBuf, String)>,
    /// The input errors that were printed last.
    complaint: String,
    echoes: usize,
}

/// Ends only on a signal.
pub(super) async fn watch(args: &Args, loaded: Loaded, interrupt: Interrupt) -> Result<Exit, Exit> {
    let (common, browser) = (&args.common, args.common.browser.clone());
    let studio = Studio::new(common.flags.clone(), common.decider(), move |env| browser.launch(env), interrupt, say);
    let (paths, (stamps, known, complaint, echoes)) = (loaded.paths.clone(), Default::default());
    let mut watch = Watch { args, studio, paths, stamps, known, complaint, echoes };
    let Err(exit) = watch.go_on(loaded).await;
    watch.studio.close().await;
    Err(exit)
}

impl Watch<'_> {
    async fn go_on(&mut self, first: Loaded) -> Result<std::convert::Infallible, Exit> {
        let (mut loaded, interrupt) = (Some(first), self.studio.interrupt.clone());
        loop {
            match loaded {
                Some(loaded) => interrupt.or(self.round(loaded).await?.stir()).await?,
                None => interrupt.or(tokio::time::sleep(REREAD)).await?,
            }
            loaded = self.reload();
        }
    }

    /// `None` while the files have an error.
    fn reload(&mut self) -> Option<Loaded> {
        let loaded = self.studio.settings().and_then(|settings| Ok((spec::load(&self.paths, &settings)?, settings)));
        let complaint = loaded.as_ref().err().map(ToString::to_string).unwrap_or_default();
        if std::mem::replace(&mut self.complaint, complaint) != self.complaint && loaded.is_err() {
            say(format!("{}\nWatching for changes.", self.complaint.trim_end()));
        }
        let (tasks, settings) = loaded.ok()?;
        Some(Loaded { paths: self.paths.clone(), settings, tasks, last_failed: None })
    }

    /// Runs what has changed, if anything has.
    async fn round(&mut self, loaded: Loaded) -> Result<ChangeListener, Exit> {
        let watched = self.watched(&loaded);
        let listener =
            watched.listen().map_err(|error| Exit::Error.because(format!("cannot watch the files: {error}")))?;
        let stamps = watched.stamps();
        let changed = stamps.changed_since(&std::mem::take(&mut self.stamps));
        let key = |task: &Task| (task.file.clone(), task.case.clone());
        let is_due = |task: &&Arc<Task>| {
            let used = self.used_by(task, &loaded.settings);
            !self.known.contains(&key(task))
                || changed.iter().any(|file| used.iter().any(|path| file.starts_with(path)))
        };
        let due: HashSet<_> = loaded.tasks.iter().filter(is_due).map(|task| key(task)).collect();
        (self.stamps, self.known) = (stamps, loaded.tasks.iter().map(|task| key(task)).collect());
        if due.is_empty() {
            return Ok(listener);
        }
        // What goes wrong has been said, and the next change may mend it.
        if let Ok(mut plan) = self.args.common.plan(&loaded) {
            plan.retain(|task| due.contains(&key(task)));
            if plan.is_empty() {
                return Ok(listener);
            }
            let (started, interrupt) = (Instant::now(), &self.studio.interrupt);
            match interrupt.or(self.studio.venue(&loaded.tasks, &loaded.settings)).await? {
                Ok(venue) => drop(self.args.execute(&loaded, plan, venue, interrupt.clone(), started).await),
                Err(why) => drop(Exit::Error.because(why)),
            }
        }
        self.studio.interrupt.received().map_or(Ok(()), Err)?;
        self.break_echo(&watched);
        say("Watching for changes. Ctrl-C stops.");
        Ok(listener)
    }

    /// A task that writes into the folder that it serves would otherwise run for ever.
    fn break_echo(&mut self, watched: &Watched) {
        let stamps = watched.stamps();
        let changed = stamps.changed_since(&self.stamps);
        let is_edit = changed.iter().any(|file| spec::is_yaml(file));
        self.echoes = if changed.is_empty() || is_edit { 0 } else { self.echoes + 1 };
        if let Some(file) = changed.first().filter(|_| self.echoes >= ECHOES) {
            say(format!("{} changes whenever the tasks run, so that starts no new run.", file.display()));
            self.stamps = stamps;
        }
    }

    fn watched(&self, Loaded { tasks, settings, .. }: &Loaded) -> Watched {
        let destination = self.args.common.destination(&settings.config);
        // Of a glob, the folder that it begins with.
        let folder = |path: &PathBuf| Some(real(path).ancestors().find(|it| it.exists())?.to_owned());
        Watched {
            used: tasks.iter().flat_map(|task| self.used_by(task, settings)).collect(),
            searched: self.paths.iter().filter_map(folder).collect(),
            reports: vec![real(&destination.out), real(&destination.junit)],
        }
    }

    fn used_by(&self, task: &Task, settings: &Settings) -> BTreeSet<PathBuf> {
        let common = &self.args.common;
        let own = |task: &Task| {
            let lock = (!common.locks.record).then(|| Lock::path_for(&task.file));
            task.paths.iter().cloned().chain([task.file.clone()]).chain(lock).collect::<Vec<_>>()
        };
        let chain = std::iter::successors(Some(task), |task| task.needs.as_deref());
        let shared = [&settings.config.file, &common.flags.env_file].into_iter().flatten().cloned();
        chain.flat_map(own).chain(shared).map(|path| real(&path)).collect()
    }
}
