//! What outlasts a restart while a task is written: the command's flags, and the application under test.

use std::path::Path;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Instant;

use tokio::sync::Mutex;

use crate::browser::Launch;
use crate::decide::DeciderKind;
use crate::event::{RunResult, SabotageResult, Status, Stop, TaskResult};
use crate::spec::{Flags, InputErrors, Node, Settings, Task, TraceMode, read_tree};
use crate::suite::{Application, Interrupt, LockFlags, Locks, Plan, Policy, Run, Selection, Venue};
use crate::text::Environment;

pub(crate) struct Studio {
    flags: Flags,
    decider: Option<DeciderKind>,
    launch: Box<dyn Fn(&Environment) -> Launch>,
    pub interrupt: Interrupt,
    /// Is told what no reply has a place for, such as a fault in a task's `after`.
    notice: fn(String),
    application: Application,
    /// The settings that the application was started with.
    started: Mutex<Option<String>>,
}

impl Studio {
    pub(crate) fn new(
        flags: Flags,
        decider: Option<DeciderKind>,
        launch: impl Fn(&Environment) -> Launch + 'static,
        interrupt: Interrupt,
        notice: fn(String),
    ) -> Self {
        let (application, started) = Default::default();
        Self { flags, decider, launch: Box::new(launch), interrupt, notice, application, started }
    }

    /// Reads the config and the env file again.
    pub(crate) fn settings(&self) -> Result<Settings, InputErrors> {
        Settings::load(&self.flags)
    }

    /// With a browser of its own, which has inherited none of these tasks' secrets. The caller closes it.
    pub(crate) async fn venue(&self, tasks: &[Arc<Task>], settings: &Settings) -> Result<Venue, String> {
        self.venue_with(tasks, settings, (self.launch)(&settings.env)).await
    }

    async fn venue_with(&self, tasks: &[Arc<Task>], settings: &Settings, launch: Launch) -> Result<Venue, String> {
        let mut own = settings.clone();
        let server = own.config.server.take();
        let venue = Venue::new(tasks, own, self.decider, launch, self.notice).map_err(|error| error.to_string())?;
        let (mut started, wanted) = (self.started.lock().await, server.as_ref().map(|server| format!("{server:?}")));
        if *started != wanted || self.application.failure().await.is_some() {
            *started = None;
            self.application.stop().await;
            if let Some(server) = &server {
                self.application.start(server, &settings.env, &venue.redactor).await;
                if let Some(failure) = self.application.failure().await {
                    return Err(venue.redactor.redact(&failure).into_owned());
                }
            }
            *started = wanted;
        }
        Ok(venue)
    }

    /// Runs the tasks as `jev-run` does, in a new browser without a window, and keeps no report.
    pub(crate) async fn trial(&self, tasks: &[Arc<Task>], settings: &Settings) -> Result<Arc<RunResult>, String> {
        self.run(tasks, settings, false).await
    }

    /// The same as `jev-run audit` does: each task's result has its `sabotages`.
    pub(crate) async fn audit(&self, tasks: &[Arc<Task>], settings: &Settings) -> Result<Arc<RunResult>, String> {
        self.run(tasks, settings, true).await
    }

    async fn run(&self, tasks: &[Arc<Task>], settings: &Settings, audit: bool) -> Result<Arc<RunResult>, String> {
        let launch = Launch { headed: false, ..(self.launch)(&settings.env) };
        let everything = Selection { tags: Vec::new(), filters: Vec::new(), repeat: 1, shard: None };
        let plan = Plan::new(tasks, &everything).ok_or("there is no task to run")?;
        let out = tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
        let mut venue = self.venue_with(tasks, settings, launch).await?;
        venue.locks = Locks::read(tasks, LockFlags::default())?;
        let policy = Policy {
            jobs: settings.config.jobs.unwrap_or(1),
            retries: 0,
            fail_fast: false,
            fail_on: Vec::new(),
            skip_missing_secrets: false,
            keep_open: false,
            audit,
            trace: TraceMode::Off,
            out: out.path().to_owned(),
        };
        let (interrupt, events) = (self.interrupt.clone(), mpsc::channel().0);
        let run = Arc::new(Run { venue, policy, interrupt, events, unwritten: OnceLock::new() });
        let (result, _) = run.execute(plan, Instant::now()).await;
        run.venue.close().await;
        Ok(result)
    }

    pub(crate) async fn close(&self) {
        self.application.stop().await;
    }
}

/// What a run has to say of a task besides its status, a line for each thing.
pub(crate) fn findings(task: &TaskResult) -> Vec<String> {
    let mut lines: Vec<String> = task.message.iter().filter(|_| !task.has_survivor()).cloned().collect();
    if task.stop == Some(Stop::Done) {
        let failed = task.checks.iter().filter(|check| !check.ok).skip(1);
        lines.extend(failed.map(|check| format!("line {}: {}", check.line, check.describe())));
    }
    let last_page = task.deciding_attempt().and_then(|attempt| attempt.url.as_ref());
    lines.extend(
        last_page
            .filter(|_| task.status == Status::Failed && !task.has_survivor())
            .map(|url| format!("last page: {url}")),
    );
    lines.extend(task.sabotages().iter().map(SabotageResult::describe));
    lines.extend(task.warnings.iter().map(|warning| format!("warning: {warning}")));
    lines
}

/// A check, or a list of them, as someone typed it.
pub(crate) fn read_check(text: &str) -> Result<Node, String> {
    read_tree("check", text).map_err(|errors| format!("`{text}`: {}", explain(&errors, "check".as_ref())))
}

/// A line for each. The places in `unwritten`, a file that nobody has seen, are left out.
pub(crate) fn explain(errors: &InputErrors, unwritten: &Path) -> String {
    let lines = errors.briefly().map(|(place, message)| match place.filter(|(file, _)| *file != unwritten) {
        Some((file, line)) => format!("{}:{line}: {message}", file.display()),
        None => message,
    });
    lines.collect::<Vec<_>>().join("\n")
}
