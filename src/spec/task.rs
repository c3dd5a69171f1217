//! One case of a task file, with its placeholders filled in and its defaults applied.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use url::{Origin, Url};

use super::address::is_relative;
use super::form::web_address;
use super::placeholder::{self, ATTEMPT_ID};
use super::quoting::seal_reads;
use super::step::each_value;
use super::{Check, Entries, MockRule, Step};
use crate::page::Emulation;
use crate::text::{Part, Secret, Text};

#[derive(Clone, Debug)]
pub(crate) struct Task {
    /// With its case: `name [k=v, …]`. Secrets stand as placeholders.
    pub name: String,
    /// Relative to the working folder where it lies under it, else absolute.
    pub file: PathBuf,
    /// The case as written, `k=v, …`, unique in its file; empty without `cases`. The key in the lock file.
    pub case: String,
    /// What `${attempt.id}` stands for.
    pub attempt_id: String,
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
    /// Steps without a page.
    pub before: Vec<Step>,
    pub after: Vec<Step>,
    pub mocks: Vec<MockRule>,
    pub headers: Entries,
    /// A user's name and password.
    pub credentials: Option<(Text, Text)>,
    pub prompt_text: Option<Text>,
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
    pub emulation: Emulation,
    /// The page's time at the start.
    pub clock: Option<Timestamp>,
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
    /// The other files and folders that it uses.
    pub paths: Vec<PathBuf>,
}

impl Task {
    /// The task with a new `${attempt.id}`. Call it once for each attempt.
    pub(crate) fn for_attempt(&self) -> Self {
        let (mut task, id) = (self.clone(), placeholder::fresh_id());
        task.each_text(&mut |text| text.assign(ATTEMPT_ID, &id));
        Self { attempt_id: id, ..task }
    }

    /// Gives each `${read.NAME}` the value that has this name, if one has.
    pub(crate) fn fill_in(&mut self, values: &BTreeMap<String, Text>) {
        if values.is_empty() {
            return;
        }
        self.each_text(&mut |text| {
            text.each_leaf(&mut |part| {
                if let Part::Read { name, value } = part {
                    *value = values.get(name).cloned();
                }
            });
        });
        let prose = self.steps.iter_mut().filter(|step| step.script.is_none());
        prose.filter_map(|step| step.goal.as_mut()).for_each(|goal| seal_reads(&mut goal.text));
    }

    fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        let credentials = self.credentials.iter_mut().flat_map(|(username, password)| [username, password]);
        credentials
            .chain(&mut self.base_url)
            .chain([&mut self.url])
            .chain(&mut self.prompt_text)
            .for_each(&mut *change);
        each_value(&mut self.headers, change);
        self.mocks.iter_mut().for_each(|mock| mock.each_text(change));
        self.before.iter_mut().chain(&mut self.steps).chain(&mut self.after).for_each(|step| step.each_text(change));
        self.verify.iter_mut().for_each(|check| check.each_text(change));
    }

    /// The address of the task's or a step's `url`. `served` is where its `serve` folder is served.
    /// The result may hold a secret; the message does not.
    pub(crate) fn resolve(&self, url: &Text, served: Option<&Url>) -> Result<Url, String> {
        // No encoding keeps these from being taken for a part of the path.
        if url.read_values().any(|value| matches!(value.expose().as_str(), "." | "..")) {
            return Err(format!("`{}` would leave its path: a value that was read is only dots", url.template()));
        }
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
