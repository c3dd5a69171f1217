//! A task in its own browser context, and the moves that a [`super::StepRunner`] makes with it.

mod network;
mod screenshot;
mod script;

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value;
use url::Url;

use super::Venue;
use super::audit::Trial;
use super::backstage::Backstage;
use crate::agent::{Rules, Stopped};
use crate::browser::{BrowserError, Context, ContextOptions, MockHandle, take_login};
use crate::event::{CheckResult, Status, StepResult, Stop};
use crate::page::{Evidence, Wanted};
use crate::spec::{Check, CheckKind, Place, Task, storage};
use crate::step::Patience;
use crate::text::Redactor;
use crate::verify::{self, CheckScope, Mark, Probes, Vacuity};

/// How long a start page that has loaded may go on filling itself in before it is judged as it is.
const FILLING_IN: Duration = Duration::from_secs(2);
const REREAD: Duration = Duration::from_millis(25);

/// Why an attempt cannot pass. The message is not redacted yet.
#[derive(Clone, Debug)]
pub(crate) struct Halt {
    pub status: Status,
    pub stop: Option<Stop>,
    pub message: String,
}

impl Halt {
    pub(super) fn failed(stop: Option<Stop>, message: impl Into<String>) -> Self {
        Self { status: Status::Failed, stop, message: message.into() }
    }

    pub(super) fn error(message: impl Into<String>) -> Self {
        Self { status: Status::Error, stop: None, message: message.into() }
    }

    pub(super) fn skipped(message: impl Into<String>) -> Self {
        Self { status: Status::Skipped, stop: None, message: message.into() }
    }

    /// `None` for DONE.
    pub(super) fn of_agent(Stopped { stop, message }: Stopped) -> Option<Self> {
        let status = if stop == Stop::Error { Status::Error } else { Status::Failed };
        let message = message.unwrap_or_else(|| format!("the agent stopped with `{}`", stop.name()));
        (stop != Stop::Done).then_some(Self { status, stop: Some(stop), message })
    }
}

impl From<BrowserError> for Halt {
    fn from(error: BrowserError) -> Self {
        match error {
            BrowserError::Hung(message) => Self::failed(Some(Stop::Timeout), message),
            other => Self::error(other.to_string()),
        }
    }
}

/// A step's checks or the task's own, with what they are judged by.
#[derive(Default)]
pub(super) struct CheckList {
    /// From 0; `None` for the task's own.
    pub step: Option<usize>,
    pub checks: Vec<Check>,
    pub since: Mark,
    /// The error statuses that the page is meant to have.
    pub statuses: Vec<u16>,
}

/// None of its methods has a clock: the caller drops a future at its deadline.
pub(crate) struct Stage {
    /// With this attempt's `${attempt.id}`, and the values that it has read so far.
    pub task: Task,
    pub context: Context,
    pub start_url: Url,
    pub(super) options: ContextOptions,
    pub(super) backstage: Backstage,
    mocks: Vec<(Place, MockHandle)>,
    /// How the scripts and screenshots among the checks did when the page was last read.
    probes: Probes,
    /// `--update-screenshots`.
    pub(super) updates_screenshots: bool,
    /// Its part in an audit.
    pub(super) trial: Option<Trial>,
}

impl Stage {
    /// A blank page in a new context. `seed` is the storage state that the task's `needs` left.
    pub(crate) async fn open(venue: &Venue, task: &Task, seed: Option<&Value>) -> Result<Self, Halt> {
        if let Some(failure) = venue.application.failure().await {
            return Err(Halt::error(failure));
        }
        venue.settle_debts().await;
        let task = task.for_attempt();
        let served = match &task.serve {
            Some(folder) => Some(
                venue
                    .sites
                    .address(folder)
                    .await
                    .map_err(|error| Halt::error(format!("cannot serve {}: {error}", folder.display())))?,
            ),
            None => None,
        };
        let mut start_url = task.resolve(&task.url, served.as_ref()).map_err(Halt::error)?;
        take_login(&mut start_url);
        let stored = task.storage_state.as_deref().map(storage::read).transpose().map_err(Halt::error)?;
        let options = ContextOptions {
            viewport: task.viewport,
            locale: task.locale.clone(),
            timezone: task.timezone.clone(),
            accept_dialogs: task.accept_dialogs,
            emulation: task.emulation.clone(),
            storage: stored.into_iter().chain(seed.cloned()).collect(),
            redactor: venue.redactor.clone(),
        };
        let mut context = venue.browsers.open(&options).await?;
        context.foresee(verify::wanted(&task.checks().cloned().collect::<Vec<_>>()));
        let backstage = Backstage {
            task: task.clone(),
            served,
            trusted: std::iter::once(start_url.origin()).chain(task.origins.iter().flatten().cloned()).collect(),
            jar: context.cookie_jar(),
            env: venue.settings.env.clone(),
            redactor: venue.redactor.clone(),
            ignore_https_errors: venue.browsers.launch.ignore_https_errors,
            values: Default::default(),
            owes_clean_up: false,
            debts: Arc::downgrade(&venue.debts),
        };
        let (mocks, probes, updates_screenshots) = (Vec::new(), Probes::default(), venue.updates_screenshots);
        Ok(Self { task, context, start_url, options, backstage, mocks, probes, updates_screenshots, trial: None })
    }

    /// Gives the task the values that have been read. Call it again after changing the task.
    pub(super) fn fill_in(&mut self) {
        self.task.fill_in(&self.backstage.values);
    }

    /// Whether the page may show a secret that no redactor knows, since a step has yet to read it.
    pub(super) fn awaits_secret(&self) -> bool {
        let mut reads = self.task.steps.iter().flat_map(|step| &step.reads);
        reads.any(|read| read.secret && read.source.is_on_page() && !self.backstage.values.contains_key(&read.name))
    }

    /// Sets what lasts for one step, counted from 0; or for the start page.
    pub(super) async fn dress(&mut self, step: Option<usize>) -> Result<(), Halt> {
        let own = step.and_then(|step| self.task.steps[step].prompt_text.as_ref());
        self.context.answer_prompts(own.or(self.task.prompt_text.as_ref()).map(|text| text.expose()));
        let checks =
            self.task.steps.get(step.unwrap_or(0)).into_iter().flat_map(|step| &step.verify).chain(&self.task.verify);
        let downloads = checks.flat_map(Check::leaves).any(|check| matches!(check.kind, CheckKind::Download(_)));
        Ok(self.context.accept_downloads(downloads).await?)
    }

    /// Opens the start page and judges its status.
    pub(super) async fn load(&mut self) -> Result<(), Halt> {
        self.equip_network().await?;
        self.dress(None).await?;
        if let Some(time) = self.task.clock {
            self.context.set_clock(time).await?;
        }
        let (url, status) = (&self.start_url, self.context.goto(&self.start_url).await?);
        let message = match (status, self.task.expect_status) {
            (Some(status), Some(expected)) if status != expected => {
                format!("{url} answered {status}, and `expect_status` is {expected}")
            }
            (None, Some(expected)) => format!("{url} gave no status, and `expect_status` is {expected}"),
            (Some(status @ 400..), None) => {
                format!("{url} answered {status}; if that is meant, add `expect_status: {status}`")
            }
            _ => return self.stayed_within_origins(),
        };
        Err(Halt::failed(None, message))
    }

    /// Fails a task with a goal whose checks all hold already. Call it on the start page.
    pub(super) async fn refuse_vacuous(&mut self) -> Result<(), Halt> {
        if self.task.allow_vacuous || self.task.steps.iter().all(|step| step.goal.is_none() || step.allow_vacuous) {
            return Ok(());
        }
        let checks: Vec<Check> = self.task.checks().cloned().collect();
        // A page that is still filling itself in would give the wrong answer, either way.
        let (wanted, started) = (Wanted { settled: true, blank: false, ..verify::wanted(&checks) }, Instant::now());
        let mut evidence = self.context.evidence(&wanted).await?;
        while !evidence.settled && started.elapsed() < FILLING_IN {
            tokio::time::sleep(REREAD).await;
            evidence = self.context.evidence(&wanted).await?;
        }
        if self.hold_already(&[CheckList { checks, ..CheckList::default() }], &evidence).await?.is_some() {
            return Err(Halt::failed(
                None,
                "the checks are vacuous: all of them already hold on the start page, so they prove nothing about the \
                 goal. Add a check of what the goal changes, or set `allow_vacuous: true`",
            ));
        }
        Ok(())
    }

    /// How these checks hold now, if there are any and all of them do. `opened`: the page has only just loaded.
    pub(super) async fn vacuity(&mut self, lists: &[CheckList], opened: bool) -> Result<Option<Vacuity>, Halt> {
        let checks: Vec<Check> = lists.iter().flat_map(|list| list.checks.clone()).collect();
        if checks.is_empty() {
            return Ok(None);
        }
        if opened {
            self.context.finish_page().await?;
        }
        let evidence =
            self.context.evidence(&Wanted { settled: false, blank: false, ..verify::wanted(&checks) }).await?;
        self.hold_already(lists, &evidence).await
    }

    async fn hold_already(&mut self, lists: &[CheckList], evidence: &Evidence) -> Result<Option<Vacuity>, Halt> {
        let judge = |stage: &Self| {
            let each = lists.iter().map(|list| verify::vacuity(&list.checks, evidence, stage.scope(list)));
            each.collect::<Option<Vec<_>>>().and_then(|each| each.into_iter().max())
        };
        // Scripts and screenshots are tried only where all else holds.
        let checks: Vec<Check> = lists.iter().flat_map(|list| list.checks.clone()).collect();
        self.probes = Probes::assuming(&checks, !self.updates_screenshots);
        if judge(self).is_none() {
            return Ok(None);
        }
        self.probe(&checks, evidence, Err("it is being written".to_owned())).await?;
        Ok(judge(self))
    }

    /// Tries the scripts and screenshots among the checks. `updating` is a screenshot's verdict under `--update-screenshots`.
    async fn probe(&mut self, checks: &[Check], evidence: &Evidence, updating: verify::Verdict) -> Result<(), Halt> {
        let mut probes = Probes::default();
        for check in checks.iter().flat_map(Check::leaves).filter(|check| check.unread().is_none()) {
            match &check.kind {
                CheckKind::Script(script) => probes.scripts.push((script.clone(), self.check_by_script(script).await?)),
                CheckKind::Screenshot(check) => {
                    let (verdict, exhibit) = if self.updates_screenshots {
                        (updating.clone(), None)
                    } else {
                        self.compare(check, evidence).await?
                    };
                    probes.screenshots.push((*check.clone(), verdict, exhibit));
                }
                _ => {}
            }
        }
        self.probes = probes;
        Ok(())
    }

    /// Reads the page for these checks.
    pub(super) async fn evidence(&mut self, checks: &[Check], wanted: &Wanted) -> Result<Evidence, Halt> {
        let evidence = self.context.evidence(wanted).await?;
        self.probe(checks, &evidence, Ok(())).await?;
        Ok(evidence)
    }

    /// Where the activity of this step, counted from 0, begins. Call it before [`Self::enter`].
    pub(super) fn mark(&self, step: usize) -> Mark {
        // A first step that only checks can mean nothing but the start page's own load.
        let only_checks = self
            .task
            .steps
            .get(step)
            .is_some_and(|step| step.url.is_none() && step.goal.is_none() && step.page_script.is_none());
        if step == 0 && only_checks { Mark::default() } else { Mark::after(&self.context.activity()) }
    }

    /// What a step's result says before it has run.
    pub(super) fn heading(&self, step: usize) -> StepResult {
        let step = &self.task.steps[step];
        StepResult {
            goal: step.goal.as_ref().map(|goal| goal.text.shown()),
            name: step.label(),
            line: step.line(),
            ..StepResult::default()
        }
    }

    /// Opens the step's `url`, if it has one, and returns it with its status.
    pub(super) async fn enter(&mut self, step: usize) -> Result<Option<(Url, Option<u16>)>, Halt> {
        let Some(url) = self.task.steps.get(step).and_then(|step| step.url.as_ref()) else { return Ok(None) };
        let mut url = self.task.resolve(url, self.backstage.served.as_ref()).map_err(Halt::error)?;
        let status = self.context.goto(&url).await?;
        take_login(&mut url);
        self.stayed_within_origins()?;
        Ok(Some((url, status)))
    }

    pub(super) fn rules(&self, screenshots: bool) -> Rules {
        let confined = self.task.origins.is_some();
        let (trusted, screenshots) = (self.backstage.trusted.clone(), screenshots && !self.awaits_secret());
        let patience = Patience::new(self.task.verify_timeout, self.task.timeout);
        Rules { max_steps: self.task.max_steps, patience, trusted, confined, screenshots }
    }

    /// Reads the page once and judges the checks. Gives the page's status too.
    pub(super) async fn read(&mut self, list: &CheckList) -> Result<(Vec<CheckResult>, Option<u16>), Halt> {
        let evidence = self.evidence(&list.checks, &verify::wanted(&list.checks)).await?;
        Ok((verify::evaluate(&list.checks, &evidence, self.scope(list)), evidence.status))
    }

    pub(super) fn stayed_within_origins(&self) -> Result<(), Halt> {
        self.rules(false).check_origins(&self.context).err().and_then(Halt::of_agent).map_or(Ok(()), Err)
    }

    pub(super) fn redactor(&self) -> &Redactor {
        &self.options.redactor
    }

    pub(super) fn scope<'a>(&'a self, list: &'a CheckList) -> CheckScope<'a> {
        CheckScope {
            start_url: &self.start_url,
            since: list.since,
            statuses: &list.statuses,
            probes: &self.probes,
            redactor: self.redactor(),
        }
    }
}
