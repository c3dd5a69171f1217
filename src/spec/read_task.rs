//! From a task file as written to one of its cases.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::address::{is_relative, read_address};
use super::emulation::read_device;
use super::error::Problem;
use super::form::{Clock, Dialogs, Form, Words, Written};
use super::format::{FlowFile, Options, TaskFile};
use super::located::{At, Key};
use super::read_step::{self, StepReader, require_goal};
use super::scope::Scope;
use super::shared::{Route, SharedFiles};
use super::verifier::Verifiers;
use super::{Step, Task, read_network, source, storage};
use crate::page::Emulation;

pub(super) struct TaskReader<'a> {
    pub scope: Scope<'a>,
    pub file: &'a At<TaskFile>,
    pub options: &'a Options,
    pub verifiers: &'a Verifiers,
    pub flows: &'a SharedFiles<FlowFile>,
}

impl<'a> TaskReader<'a> {
    /// Without `needs` and secrets. Whatever is wrong has been reported, and stands as its default.
    pub(super) fn read(&self, case: String) -> Task {
        let (scope, file) = (self.scope, self.file);
        let zone = self.option(|options| &options.timezone).unwrap_or(TimeZone::UTC);
        scope.case.move_to(&zone, None);
        let clock = self.clock(&zone);
        scope.case.move_to(&zone, clock);
        let ((emulation, viewport), setup, top) = (self.emulation(), self.step_reader(false), Route::default());
        // In the order in which they are used, so that each can have what was read before it.
        let mut task = Task {
            name: self.name(&case),
            file: scope.document.source.path.clone(),
            case,
            today: scope.case.today(),
            tags: file.tags.items().iter().filter_map(|tag| scope.value(tag)).collect(),
            skip: file.skip.get().and_then(|reason| self.skip(reason)),
            serve: file.serve.get().and_then(|folder| self.serve(folder)),
            base_url: None,
            credentials: self.setting(|options| &options.http_credentials).and_then(|(scope, given)| {
                let text = |key: &Key<Words>| scope.whole_text(key.get()?);
                text(&given.username).zip(text(&given.password))
            }),
            before: setup.list(scope, &file.before, &top),
            headers: self
                .setting(|options| &options.headers)
                .map(|(scope, headers)| read_network::headers(scope, &headers.0))
                .unwrap_or_default(),
            mocks: read_network::mocks(scope, &file.mock),
            prompt_text: file.prompt_text.get().and_then(|text| scope.whole_text(text)),
            url: file.url.get().and_then(|url| read_address(scope, url)).unwrap_or_default(),
            steps: self.steps(),
            verify: self.verifiers.checks(scope, &file.verify, &top),
            after: setup.list(scope, &file.after, &top),
            attempt_id: scope.case.settings.run_id.clone(),
            needs: None,
            storage_state: file.storage_state.get().and_then(|path| self.storage_state(path)),
            origins: self
                .setting(|options| &options.origins)
                .map(|(scope, list)| list.iter().filter_map(|origin| scope.value(origin)).collect()),
            accept_dialogs: self.option(|options| &options.dialogs) != Some(Dialogs::Dismiss),
            timeout: self.timeout(),
            verify_timeout: self.option(|options| &options.verify_timeout).unwrap_or(Duration::from_secs(5)),
            max_steps: self.option(|options| &options.max_steps).map_or(60, NonZeroU32::get).into(),
            viewport,
            emulation,
            clock,
            locale: self.option(|options| &options.locale).map_or_else(|| "en-US".to_owned(), |locale| locale.0),
            timezone: zone.iana_name().unwrap_or("UTC").to_owned(),
            expect_status: scope.given(&file.expect_status).map(|status| status.0),
            allow_vacuous: scope.given(&file.allow_vacuous).unwrap_or(false),
            secrets: Vec::new(),
            unset_secrets: Vec::new(),
            paths: Vec::new(),
        };
        self.set_base_url(&mut task);
        self.require_final_checks(&task);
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

    fn clock(&self, zone: &TimeZone) -> Option<Timestamp> {
        let (scope, written) = self.setting(|options| &options.clock)?;
        match scope.value(written)? {
            Clock::Instant(instant) => Some(instant),
            Clock::Local(time) => zone
                .to_timestamp(time)
                .map_or_else(|_| scope.report(&written.span, Problem::new("this time is beyond the calendar")), Some),
        }
    }

    /// With the viewport. A `viewport` beats that of a `device` beside it, and the task's keys beat the config's.
    fn emulation(&self) -> (Emulation, (u32, u32)) {
        let device = self.setting(|options| &options.device).and_then(|(scope, device)| read_device(scope, device));
        let (device, screen) = device.unwrap_or_default();
        let given = self.option(|options| &options.viewport).map(|size| (size.0, size.1));
        let device_wins = self.options.device.get().is_some() && self.options.viewport.get().is_none();
        let viewport = if device_wins { screen.or(given) } else { given.or(screen) };
        let permissions = self.setting(|options| &options.permissions).into_iter().flat_map(|(scope, list)| {
            list.iter().filter_map(move |name| scope.value(name)).map(|permission| permission.0)
        });
        let emulation = Emulation {
            device,
            color_scheme: self.option(|options| &options.color_scheme).map(|scheme| scheme.0),
            permissions: permissions.collect(),
            geolocation: self.setting(|options| &options.geolocation).and_then(|(scope, place)| {
                scope.given(&place.latitude).zip(scope.given(&place.longitude)).map(|(north, east)| (north.0, east.0))
            }),
        };
        (emulation, viewport.unwrap_or((1120, 780)))
    }

    fn step_reader(&self, paged: bool) -> StepReader<'a> {
        StepReader { verifiers: self.verifiers, flows: self.flows, inputs: Vec::new(), files: Vec::new(), paged }
    }

    fn steps(&self) -> Vec<Step> {
        let (scope, file) = (self.scope, self.file);
        let (inputs, files) = (read_step::inputs(scope, &file.inputs), read_step::files(scope, &file.files));
        let reader = StepReader { inputs, files, ..self.step_reader(true) };
        let own =
            file.goal.get().map(|goal| ("goal", goal)).or(file.sentences.get().map(|sentences| ("do", sentences)));
        if let (Some((key, written)), Some(_)) = (own, file.steps.get()) {
            let problem = Problem::new(format!("a task has `{key}` or `steps`, not both"));
            scope.report::<()>(&written.span, problem.help(format!("make this {key} a step")));
        }
        let mut steps = reader.list(scope, &file.steps, &Route::default());
        steps.extend(own.map(|_| reader.goal(scope, &file.goal, &file.sentences, &[])));
        let acts = file.steps.items().iter().any(|step| step.goal.get().or(step.sentences.get()).is_some());
        let has_goal = own.is_some() || acts || steps.iter().any(|step| step.goal.is_some()) || self.may_lack_a_flow();
        require_goal(scope, has_goal, &file.inputs, "inputs");
        require_goal(scope, has_goal, &file.files, "files");
        steps
    }

    /// What seems to be missing may be in a flow file that has a fault.
    fn may_lack_a_flow(&self) -> bool {
        !self.scope.case.problems.is_empty() && self.file.steps.items().iter().any(|step| step.flow.get().is_some())
    }

    fn require_final_checks(&self, task: &Task) {
        let last = self.file.steps.items().last();
        let is_checked = self.file.verify.get().or(last.and_then(|step| step.verify.get())).is_some()
            || task.steps.last().is_some_and(|step| !step.verify.is_empty());
        if !is_checked && !self.may_lack_a_flow() {
            let start = last.map_or(self.file.span.start, |step| step.span.start);
            let problem = Problem::new("`verify` is missing, so nothing would check the result");
            self.scope.report_lack::<()>(
                &(start..start),
                problem.help("add `verify` with at least one check, to the task or to its last step"),
            );
        }
    }

    fn set_base_url(&self, task: &mut Task) {
        let Some(written) = self.file.url.get().filter(|_| !task.url.parts().is_empty()) else { return };
        let steps = task.before.iter().chain(&task.steps).chain(&task.after);
        let urls = steps.flat_map(|step| step.url.iter().chain(step.http.iter().map(|call| &call.url)));
        if self.file.serve.get().is_some() || !urls.chain([&task.url]).any(is_relative) {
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
}
