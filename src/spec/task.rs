//! One case of a task file, with its placeholders filled in and its defaults applied.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jiff::civil::Date;

use url::{Origin, Url};

use super::form::web_address;
use super::placeholder::{self, ATTEMPT_ID};
use super::read_task::is_relative;
use super::{Check, Script};
use crate::page::Goal;
use crate::text::{Secret, Text};

#[derive(Clone, Debug)]
pub(crate) struct Task {
    /// With its case: `name [k=v, …]`. Secrets stand as placeholders.
    pub name: String,
    /// Relative to the working folder where it lies under it, else absolute.
    pub file: PathBuf,
    /// The case as written, `k=v, …`, unique in its file; empty without `cases`. The key in the lock file.
    pub case: String,
    pub tags: Vec<String>,
    pub skip: Option<String>,
    /// Canonical, so that tasks that serve one folder can share its port.
    pub serve: Option<PathBuf>,
    /// Only where an address is relative to it.
    pub(super) base_url: Option<Text>,
    /// The start URL: see [`Task::resolve`].
    pub url: Text,
    /// A task with a `goal` has one step, without checks; a task with neither key has none.
    pub steps: Vec<Step>,
    /// The task's own checks, which run last. Empty only when the last step has some.
    pub verify: Vec<Check>,
    pub needs: Option<Arc<Task>>,
    /// Not read yet: the server's command may still write it.
    pub storage_state: Option<PathBuf>,
    /// As listed, without the start URL's. `Some` confines the page.
    pub origins: Option<Vec<Origin>>,
    pub accept_dialogs: bool,
    pub timeout: Duration,
    pub verify_timeout: Duration,
    pub max_steps: u64,
    pub viewport: (u32, u32),
    pub locale: String,
    pub timezone: String,
    /// In that zone, or as `--today` gives it.
    pub today: Date,
    pub expect_status: Option<u16>,
    pub allow_vacuous: bool,
    /// Every secret that it uses and that is set, its verifiers' too.
    pub secrets: Vec<Secret>,
    /// The names of those that are unset. Such a task must not run.
    pub unset_secrets: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    /// Opened before the goal: see [`Task::resolve`].
    pub url: Option<Text>,
    /// With the task's inputs under the step's own, the task's files, and today in the task's time zone.
    pub goal: Option<Goal>,
    /// Of a `do`, whose text is then the goal's.
    pub script: Option<Script>,
    pub verify: Vec<Check>,
    pub expect_status: Option<u16>,
    pub allow_vacuous: bool,
}

impl Step {
    /// Where its goal or its first sentence is in the file.
    pub(crate) fn line(&self) -> Option<usize> {
        let sentence = self.script.as_ref().and_then(|script| script.sentences.first()).map(|(line, _)| *line);
        sentence.or_else(|| self.goal.as_ref()?.line_after(0))
    }

    /// Gives it another goal, or other sentences if it has `do`.
    pub(crate) fn rewrite(&mut self, text: Text) -> Result<(), String> {
        let goal = self.goal.as_mut().ok_or("this step has no goal to change")?;
        self.script.iter_mut().try_for_each(|script| script.rewrite(&text))?;
        (goal.text, goal.lines) = (text, Vec::new());
        Ok(())
    }
}

impl Task {
    /// The task with a new `${attempt.id}`. Call it once for each attempt.
    pub(crate) fn for_attempt(&self) -> Self {
        let (mut task, id) = (self.clone(), placeholder::fresh_id());
        let assign = &mut |text: &mut Text| text.assign(ATTEMPT_ID, &id);
        task.base_url.iter_mut().chain([&mut task.url]).for_each(&mut *assign);
        task.verify.iter_mut().for_each(|check| check.each_text(assign));
        for step in &mut task.steps {
            step.url.iter_mut().for_each(&mut *assign);
            step.verify.iter_mut().for_each(|check| check.each_text(assign));
            step.script.iter_mut().for_each(|script| script.each_text(assign));
            if let Some(goal) = &mut step.goal {
                goal.inputs.iter_mut().map(|input| &mut input.text).chain([&mut goal.text]).for_each(&mut *assign);
            }
        }
        task
    }

    /// The address of the task's or a step's `url`. `served` is where its `serve` folder is served.
    /// The result may hold a secret; the message does not.
    pub(crate) fn resolve(&self, url: &Text, served: Option<&Url>) -> Result<Url, String> {
        let base = self.base_url.as_ref().and_then(|base| web_address(&base.expose_in_url())).map(as_folder);
        // A step of a task that has neither goes on from the start URL.
        let base = served.cloned().or(base).or_else(|| web_address(&self.url.expose_in_url()));
        match Url::options().base_url(base.as_ref()).parse(&url.expose_in_url()) {
            Ok(resolved) if matches!(resolved.scheme(), "http" | "https") => Ok(resolved),
            Ok(_) => Err(format!("`{}` is not an http or https URL", url.shown())),
            Err(error) => Err(format!("`{}` is not a URL: {error}", url.shown())),
        }
    }

    pub(crate) fn lacks_base_url(&self) -> bool {
        self.serve.is_none() && self.base_url.is_none() && is_relative(&self.url)
    }

    /// The steps' checks, then its own.
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        self.steps.iter().flat_map(|step| &step.verify).chain(&self.verify)
    }

    /// Whether it has a goal that is not a `do`.
    pub(crate) fn needs_decider(&self) -> bool {
        self.steps.iter().any(|step| step.goal.is_some() && step.script.is_none())
    }
}

/// So that `cart` under `https://example.com/shop` is `/shop/cart`.
fn as_folder(mut base: Url) -> Url {
    if !base.path().ends_with('/') {
        base.set_path(&format!("{}/", base.path()));
    }
    base
}
