//! From a task file as written to one of its cases.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use jiff::tz::TimeZone;
use url::Url;

use super::error::Problem;
use super::form::{Dialogs, Form, Words, Written};
use super::format::{Options, StepFile, TaskFile};
use super::located::{At, Key, Named};
use super::scope::Scope;
use super::script::{Lines, Script, read_goal, read_script};
use super::task::{Step, Task};
use super::verifier::Verifiers;
use super::{source, storage};
use crate::page::{FileInput, Goal, Input};
use crate::text::{Text, normalize};

pub(super) struct TaskReader<'a> {
    pub scope: Scope<'a>,
    pub file: &'a At<TaskFile>,
    pub options: &'a Options,
    pub verifiers: &'a Verifiers,
}

impl<'a> TaskReader<'a> {
    /// Without `needs` and secrets. Whatever is wrong has been reported, and stands as its default.
    pub(super) fn read(&self, case: String) -> Task {
        let (scope, file) = (self.scope, self.file);
        let zone = self.option(|options| &options.timezone).unwrap_or(TimeZone::UTC);
        scope.case.move_to(&zone);
        let mut task = Task {
            name: self.name(&case),
            file: scope.document.source.path.clone(),
            case,
            today: scope.case.today(),
            tags: file.tags.items().iter().filter_map(|tag| scope.value(tag)).collect(),
            skip: file.skip.get().and_then(|reason| self.skip(reason)),
            serve: file.serve.get().and_then(|folder| self.serve(folder)),
            base_url: None,
            url: Text::default(),
            steps: self.steps(),
            verify: self.verifiers.checks(scope, &file.verify),
            needs: None,
            storage_state: file.storage_state.get().and_then(|path| self.storage_state(path)),
            origins: self
                .setting(|options| &options.origins)
                .map(|(scope, list)| list.iter().filter_map(|origin| scope.value(origin)).collect()),
            accept_dialogs: self.option(|options| &options.dialogs) != Some(Dialogs::Dismiss),
            timeout: self.timeout(),
            verify_timeout: self.option(|options| &options.verify_timeout).unwrap_or(Duration::from_secs(5)),
            max_steps: self.option(|options| &options.max_steps).map_or(60, NonZeroU32::get).into(),
            viewport: self.option(|options| &options.viewport).map_or((1120, 780), |size| (size.0, size.1)),
            locale: self.option(|options| &options.locale).map_or_else(|| "en-US".to_owned(), |locale| locale.0),
            timezone: zone.iana_name().unwrap_or("UTC").to_owned(),
            expect_status: scope.given(&file.expect_status).map(|status| status.0),
            allow_vacuous: scope.given(&file.allow_vacuous).unwrap_or(false),
            secrets: Vec::new(),
            unset_secrets: Vec::new(),
        };
        self.set_addresses(&mut task);
        self.require_final_checks();
        task
    }

    /// The task's own, else the config's default, with the file that it is in.
    fn setting<T>(&self, key: impl Fn(&Options) -> &Key<T>) -> Option<(Scope<'a>, &'a At<T>)> {
        let default = || {
            let (document, config) = self.scope.case.settings.config_file()?;
            Some((self.scope.case.scope(document), key(config.defaults.get()?).get()?))
        };
        key(self.options).get().map(|own| (self.scope, own)).or_else(default)
    }

    fn option<F: Form + 'a>(&self, key: impl Fn(&Options) -> &Key<Written<F>>) -> Option<F> {
        self.setting(key).and_then(|(scope, written)| scope.value(written))
    }

    fn timeout(&self) -> Duration {
        let given =
            self.setting(|options| &options.timeout).and_then(|(scope, written)| match scope.value(written)? {
                Duration::ZERO => {
                    scope.report(&written.span, Problem::new("a task cannot run in no time").help("write such as 90s"))
                }
                timeout => Some(timeout),
            });
        given.unwrap_or(Duration::from_secs(60))
    }

    fn name(&self, case: &str) -> String {
        let given =
            self.file.name.get().and_then(|name| self.scope.text(name)).map(|name| name.shown().trim().to_owned());
        let stem = || self.scope.document.source.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = given.filter(|name| !name.is_empty()).unwrap_or_else(stem);
        if case.is_empty() { name } else { format!("{name} [{case}]") }
    }

    fn skip(&self, written: &At<Words>) -> Option<String> {
        let reason = self.scope.text(written)?.shown();
        if ["", "false", "no", "off", "null", "~"].contains(&reason.trim().to_lowercase().as_str()) {
            let problem = Problem::new(format!("`skip` is a reason, and `{reason}` would skip the task"));
            return self.scope.report(&written.span, problem.help("to run the task, remove `skip`"));
        }
        Some(reason)
    }

    fn serve(&self, written: &At<Words>) -> Option<PathBuf> {
        let path = self.scope.path(written)?;
        let folder = path.canonicalize().ok().filter(|folder| folder.is_dir());
        folder.or_else(|| self.scope.report(&written.span, source::missing(&path, "folder")))
    }

    fn storage_state(&self, written: &At<Words>) -> Option<PathBuf> {
        if self.scope.case.settings.config.server.is_some() {
            return self.scope.path(written);
        }
        let path = self.scope.file(written)?;
        storage::read(&path).map_or_else(|fault| self.scope.report(&written.span, Problem::new(fault)), |_| Some(path))
    }

    fn steps(&self) -> Vec<Step> {
        let (scope, file) = (self.scope, self.file);
        let (inputs, files) = (self.inputs(&file.inputs), self.files());
        let read = |goal: &Key<Lines>, sentences: &Key<Lines>, own: Vec<Input>| {
            let key = |input: &Input| normalize(&input.name).to_lowercase();
            let inherited = inputs.iter().filter(|input| own.iter().all(|other| key(other) != key(input))).cloned();
            let inputs = inherited.chain(own.clone()).collect();
            if let (Some(_), Some(sentences)) = (goal.get(), sentences.get()) {
                let problem = Problem::new("`do` stands instead of `goal`, not beside it");
                scope.report::<()>(&sentences.span, problem.help("give each a step of its own under `steps`"));
            }
            let script = sentences.get().and_then(|written| self.script(written, &files));
            let text =
                script.as_ref().map(|script| (script.text(), Vec::new())).or_else(|| read_goal(scope, goal.get()?));
            let goal =
                text.map(|(text, lines)| Goal { text, inputs, files: files.clone(), today: scope.case.today(), lines });
            Step { goal, script, ..Step::default() }
        };
        let acts = |step: &At<StepFile>| step.goal.get().or(step.sentences.get()).is_some();
        let step = |step: &At<StepFile>| {
            self.require_goal(acts(step), &step.inputs, "inputs");
            Step {
                verify: self.verifiers.checks(scope, &step.verify),
                expect_status: scope.given(&step.expect_status).map(|status| status.0),
                allow_vacuous: scope.given(&step.allow_vacuous).unwrap_or(false),
                ..read(&step.goal, &step.sentences, self.inputs(&step.inputs))
            }
        };
        let own =
            file.goal.get().map(|goal| ("goal", goal)).or(file.sentences.get().map(|sentences| ("do", sentences)));
        let has_goal = own.is_some() || file.steps.items().iter().any(acts);
        self.require_goal(has_goal, &file.inputs, "inputs");
        self.require_goal(has_goal, &file.files, "files");
        if let (Some((key, written)), Some(_)) = (own, file.steps.get()) {
            let problem = Problem::new(format!("a task has `{key}` or `steps`, not both"));
            scope.report::<()>(&written.span, problem.help(format!("make this {key} a step")));
        }
        let only = own.map(|_| read(&file.goal, &file.sentences, Vec::new()));
        file.steps.items().iter().map(step).chain(only).collect()
    }

    fn script(&self, written: &At<Lines>, files: &[FileInput]) -> Option<Script> {
        let case = self.scope.case;
        let given = case
            .settings
            .config_file()
            .and_then(|(document, config)| case.scope(document).given(&config.testid_attribute));
        let testid_attribute = given.map_or_else(|| "data-testid".to_owned(), |attribute| attribute.0);
        Some(Script { sentences: read_script(self.scope, written, files)?, testid_attribute })
    }

    fn inputs(&self, inputs: &Key<Named<Words>>) -> Vec<Input> {
        let input = |(name, text): &(At<String>, At<Words>)| {
            let (name, text) = (self.field_name(name), self.scope.whole_text(text));
            Some(Input { name: name?, text: text? })
        };
        inputs.entries().iter().filter_map(input).collect()
    }

    fn files(&self) -> Vec<FileInput> {
        let file = |(name, path): &(At<String>, At<Words>)| {
            Some(FileInput { name: self.field_name(name)?, path: std::path::absolute(self.scope.file(path)?).ok()? })
        };
        self.file.files.entries().iter().filter_map(file).collect()
    }

    fn field_name(&self, name: &At<String>) -> Option<String> {
        Some(self.scope.phrase(&At { value: Words::new(name.value.clone()), span: name.span.clone() })?.shown())
    }

    fn require_goal(&self, has_goal: bool, key: &Key<Named<Words>>, name: &str) {
        if let (false, Some((first, _))) = (has_goal, key.entries().first()) {
            let problem = Problem::new(format!("without a goal, nothing would use `{name}`"));
            self.scope
                .report_lack::<()>(&first.span, problem.help("add a `goal`, such as `Fill in the form and send it`"));
        }
    }

    fn require_final_checks(&self) {
        let last = self.file.steps.items().last();
        if self.file.verify.get().is_none() && last.is_none_or(|step| step.verify.get().is_none()) {
            let start = last.map_or(self.file.span.start, |step| step.span.start);
            let problem = Problem::new("`verify` is missing, so nothing would check the result");
            self.scope.report_lack::<()>(
                &(start..start),
                problem.help("add `verify` with at least one check, to the task or to its last step"),
            );
        }
    }

    fn set_addresses(&self, task: &mut Task) {
        let start = self.file.url.get().and_then(|written| Some((written, self.address(written)?)));
        let steps = self.file.steps.items().iter().map(|step| step.url.get().and_then(|written| self.address(written)));
        task.steps.iter_mut().zip(steps).for_each(|(step, url)| step.url = url);
        let Some((written, url)) = start else { return };
        task.url = url;
        let mut urls = task.steps.iter().filter_map(|step| step.url.as_ref()).chain([&task.url]);
        if self.file.serve.get().is_some() || !urls.any(is_relative) {
            return;
        }
        let settings = self.scope.case.settings;
        task.base_url = settings.base_url(self.scope.case);
        if !settings.has_base_url() && !settings.base_url_may_follow && is_relative(&task.url) {
            let problem = Problem::new(format!("`{}` is relative, and there is no base URL", task.url.shown()));
            let help =
                "start it with http:// or https://, add `serve`, pass --base-url, or set `base_url` in jev-run.yaml";
            self.scope.report_lack::<()>(&written.span, problem.help(help));
        }
    }

    fn address(&self, written: &At<Words>) -> Option<Text> {
        let url = self.scope.text(written)?;
        let problem = match Url::parse(&url.expose_in_url()) {
            _ if url.shown().trim().is_empty() => Problem::new("the URL is empty").help("`/` is the top of the site"),
            _ if url.secrets().iter().any(|secret| secret.expose().is_empty()) => return Some(url),
            Ok(parsed) if matches!(parsed.scheme(), "http" | "https") => return Some(url),
            Err(url::ParseError::RelativeUrlWithoutBase) => return Some(url),
            Ok(_) => Problem::new(format!("`{}` is not an http or https URL", url.shown()))
                .help("start it with http:// or https://; for local files, use `serve`"),
            Err(error) => Problem::new(format!("`{}` is not a URL: {error}", url.shown())),
        };
        self.scope.report(&written.span, problem)
    }
}

/// One that an unset secret is part of may yet be absolute.
pub(super) fn is_relative(url: &Text) -> bool {
    let unset = url.secrets().iter().any(|secret| secret.expose().is_empty());
    !unset && Url::parse(&url.expose_in_url()).is_err()
}
