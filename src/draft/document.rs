//! A task file in the making.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::explain;
use super::paths::{real, rebase, relative};
use crate::spec::{self, CONFIG_NAME, Node, Settings, Task, yaml};

/// These look at what the page has done, so under `verify` of the task they mean more than under a step's.
const ACTIVITY: [&str; 4] = ["request", "dialog", "no_page_errors", "download"];

/// Where a new task begins. Its paths are relative to the working folder.
#[derive(Clone, Default)]
pub(crate) struct Start {
    pub url: String,
    pub serve: Option<PathBuf>,
    pub needs: Option<PathBuf>,
}

#[derive(Clone)]
pub(crate) enum Entry {
    Sentence(String),
    /// An item of `verify`.
    Check(Node),
}

impl Entry {
    pub(crate) fn is_check(&self) -> bool {
        matches!(self, Self::Check(_))
    }

    pub(crate) fn line(&self) -> String {
        match self {
            Self::Sentence(sentence) => sentence.clone(),
            Self::Check(check) => yaml::line(check),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Draft {
    /// Its paths are relative to this.
    folder: PathBuf,
    /// Every key but those below.
    head: Vec<(String, Node)>,
    /// Of the task that it goes on from: its steps, and the checks that stay the task's own.
    earlier_steps: Vec<Node>,
    earlier_checks: Vec<Node>,
    /// Sentences and the checks after them make a step.
    pub entries: Vec<Entry>,
}

impl Draft {
    pub(crate) fn new(Start { url, serve, needs }: &Start) -> Self {
        let path = |key: &str, path: &Option<PathBuf>| {
            Some((key.to_owned(), yaml::text(relative(Path::new(""), path.as_ref()?).replace("${", "$${"))))
        };
        let head = [path("needs", needs), path("serve", serve), Some(("url".to_owned(), yaml::text(url)))];
        Self { head: head.into_iter().flatten().collect(), ..Self::default() }
    }

    /// One that begins with all that the task in this file does.
    pub(super) fn continuing(file: &Path, task: &Node) -> Self {
        let mut draft = Self { folder: file.parent().map(Path::to_owned).unwrap_or_default(), ..Self::default() };
        let mut checks = Vec::new();
        for (key, value) in yaml::entries(task) {
            match key {
                "name" | "skip" => {}
                "goal" | "do" => draft.earlier_steps.push(yaml::map([(key, value.clone())])),
                "steps" => draft.earlier_steps.extend_from_slice(yaml::items(value)),
                "verify" => checks = yaml::items(value).to_vec(),
                _ => draft.head.push((key.to_owned(), value.clone())),
            }
        }
        (draft.earlier_checks, checks) =
            checks.into_iter().partition(|check| ACTIVITY.iter().any(|key| check.entry(key).is_some()));
        if !checks.is_empty() {
            let bare = draft.earlier_steps.pop_if(|step| step.entry("verify").or(step.entry("use")).is_none());
            let own = bare.iter().flat_map(yaml::entries).map(|(key, value)| (key, value.clone()));
            draft.earlier_steps.push(yaml::map(own.chain([("verify", yaml::list(checks))])));
        }
        draft
    }

    /// Forgets the earlier task from this step on, which counts from 0, but not how the step begins. Its checks go too.
    pub(super) fn stop_at(&mut self, step: usize) {
        let failed = self.earlier_steps.drain(step.min(self.earlier_steps.len())..).next();
        let begins = |(key, _): &(&str, &Node)| ["mock", "http", "run", "url", "script"].contains(key);
        let beginning: Vec<_> = failed.iter().flat_map(yaml::entries).filter(begins).collect();
        if !beginning.is_empty() {
            self.earlier_steps.push(yaml::map(beginning.into_iter().map(|(key, value)| (key, value.clone()))));
        }
        self.earlier_checks.clear();
    }

    /// Makes a check's paths, which are relative to the working folder, fit the draft.
    pub(super) fn adopt(&self, mut check: Node) -> Node {
        rebase(&mut check, Path::new(""), &self.folder);
        check
    }

    /// Where the loader is to think that it is.
    pub(super) fn place(&self) -> PathBuf {
        self.folder.join("(draft)")
    }

    /// With this one step instead of its entries, and a check that makes it a valid task.
    pub(super) fn with_step(&self, step: Option<Node>) -> String {
        let steps: Vec<Node> = self.earlier_steps.iter().cloned().chain(step).collect();
        let steps = (!steps.is_empty()).then(|| ("steps".to_owned(), yaml::list(steps)));
        let verify = ("verify".to_owned(), yaml::list([yaml::map([("no_page_errors", yaml::typed(true))])]));
        yaml::document(&yaml::map(self.head.iter().cloned().chain(steps).chain([verify])))
    }

    /// As it would be in this folder.
    pub(crate) fn text(&self, name: Option<&str>, folder: &Path) -> String {
        let mut steps = self.earlier_steps.clone();
        steps.extend(self.entries.chunk_by(|one, next| !one.is_check() || next.is_check()).map(step));
        let name = name.map(str::trim).filter(|name| !name.is_empty());
        let mut keys: Vec<(String, Node)> =
            name.map(|name| ("name".to_owned(), yaml::text(name.replace("${", "$${")))).into_iter().collect();
        keys.extend_from_slice(&self.head);
        let is_plain = |step: &Node| yaml::entries(step).all(|(key, _)| ["do", "goal", "verify"].contains(&key));
        match &steps[..] {
            [] => {}
            [only] if is_plain(only) && self.earlier_checks.is_empty() => {
                keys.extend(yaml::entries(only).map(|(key, value)| (key.to_owned(), value.clone())));
            }
            _ => keys.push(("steps".to_owned(), yaml::list(steps))),
        }
        if !self.earlier_checks.is_empty() {
            keys.push(("verify".to_owned(), yaml::list(self.earlier_checks.clone())));
        }
        let mut root = yaml::map(keys);
        rebase(&mut root, &self.folder, folder);
        yaml::document(&root)
    }

    /// Its cases, as a run would read them.
    pub(crate) fn tasks(&self, settings: &Settings) -> Result<Vec<Arc<Task>>, String> {
        match self.entries.last() {
            Some(Entry::Check(_)) => {}
            Some(Entry::Sentence(_)) => return Err("nothing checks what the last steps did: add a check".to_owned()),
            None => return Err("the task has no new step or check yet".to_owned()),
        }
        let place = self.place();
        spec::load_text(&place, &self.text(None, &self.folder), settings).map_err(|errors| explain(&errors, &place))
    }

    /// Its text for this path, if it is a valid task.
    pub(crate) fn finished(&self, name: Option<&str>, path: &Path, settings: &Settings) -> Result<String, String> {
        self.tasks(settings)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut parts = self.earlier_steps.iter().chain(self.head.iter().flat_map(|(_, value)| yaml::items(value)));
        if parts.any(|step| step.entry("run").is_some()) && real(folder) != real(&self.folder) {
            return Err("the task that this goes on from runs a program in its own folder: save it there".to_owned());
        }
        Ok(self.text(name, folder))
    }

    /// Writes a file that is not there yet, and gives its text.
    pub(crate) fn save(&self, name: Option<&str>, path: &Path, settings: &Settings) -> Result<String, String> {
        Self::check_name(path)?;
        let text = self.finished(name, path, settings)?;
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            File::create_new(path)?.write_all(text.as_bytes())
        };
        match write() {
            Ok(()) => Ok(text),
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.symlink_metadata().is_ok() => {
                Err(format!("{} is there already, and is not overwritten: choose another name", path.display()))
            }
            Err(error) => Err(format!("cannot write {}: {error}", path.display())),
        }
    }

    pub(crate) fn check_name(path: &Path) -> Result<(), String> {
        if !path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml") {
            return Err(format!("{} cannot be a task file: end its name in .yaml", path.display()));
        }
        if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(CONFIG_NAME)) {
            return Err(format!("{CONFIG_NAME} is the config's name: choose another"));
        }
        Ok(())
    }
}

pub(super) fn step(entries: &[Entry]) -> Node {
    let (mut sentences, mut checks) = (String::new(), Vec::new());
    for entry in entries {
        match entry {
            Entry::Sentence(sentence) => sentences += &format!("{sentence}\n"),
            Entry::Check(check) => checks.push(check.clone()),
        }
    }
    let sentences = (!sentences.is_empty()).then(|| ("do", yaml::text(sentences)));
    yaml::map(sentences.into_iter().chain((!checks.is_empty()).then(|| ("verify", yaml::list(checks)))))
}
