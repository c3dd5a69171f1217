//! The public API: a facade with types of its own, so that the crate's inner types stay free to change.

mod decider;
mod view;

pub use decider::{BoxError, Choice, Decider, Key};
pub use view::{Element, PastAction, View};

use std::fmt;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use crate::agent::{Rules, Stopped};
use crate::browser::{Browser, Context, ContextOptions, Launch};
use crate::decide::{DeciderKind, Deciders, KEY_VARIABLES};
use crate::event::{self, StepOutcome, StepRecord};
use crate::page::{Goal, Input, Wanted};
use crate::step::{Patience, Templates};
use crate::text::{Part, Redactor, Secret, Text};

/// The browser, the page or a decider failed, or a setting is wrong. The message holds no secret.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// What came of one decision.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// An action was carried out. The text, such as `CLICK [7] button "Save"`, is for people, and may change.
    Acted(String),
    /// The page changed under the decision, so nothing was done. The text says how.
    Stale(String),
    /// The agent has stopped.
    Stopped(Stop),
}

/// Why an agent stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The decider thinks that the goal is reached. That is a claim: check the page.
    Done,
    /// The decider sees no way on, for this reason.
    Blocked(String),
    /// Several actions in a row changed nothing.
    NoProgress,
    /// The limit of [`Builder::max_steps`] was reached.
    StepLimit,
}

/// The settings of an [`Agent`] that has not started yet.
#[must_use]
pub struct Builder {
    url: String,
    goal: String,
    inputs: Vec<Input>,
    max_steps: u64,
    launch: Launch,
    decider: Option<Box<dyn crate::decide::Decider>>,
}

impl Builder {
    /// Supplies the text for the field of this name.
    pub fn input(mut self, field: impl Into<String>, text: impl Into<String>) -> Self {
        self.inputs.push(Input { name: field.into(), text: Text::literal(text) });
        self
    }

    /// Like [`input`](Self::input), but deciders and messages see only a placeholder, and it is typed only on the start
    /// URL's origin.
    pub fn secret_input(mut self, field: impl Into<String>, text: impl Into<String>) -> Self {
        let secret = Secret::new(format!("INPUT_{}", self.inputs.len() + 1), text);
        self.inputs.push(Input { name: field.into(), text: Text::new(vec![Part::Secret(secret)]) });
        self
    }

    /// Uses your own decider. Without one, the agent takes the one that `--decider auto` picks from the environment.
    pub fn decider(mut self, decider: impl Decider + 'static) -> Self {
        self.decider = Some(Box::new(decider::Adapter(decider)));
        self
    }

    /// The most actions that the agent may take: 60 unless set.
    pub fn max_steps(mut self, actions: u64) -> Self {
        self.max_steps = actions;
        self
    }

    /// The Chromium to start, in place of `JEV_BROWSER` or the one that is found.
    pub fn browser(mut self, executable: impl Into<PathBuf>) -> Self {
        self.launch.executable = Some(executable.into());
        self
    }

    /// Starts Chromium without its sandbox, which some containers require.
    pub fn no_sandbox(mut self) -> Self {
        self.launch.no_sandbox = true;
        self
    }

    /// Starts a headless Chromium with a new profile, and opens the URL. It needs a Tokio runtime with all drivers on.
    pub async fn start(self) -> Result<Agent, Error> {
        let url = url::Url::parse(&self.url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| Error("the start URL must begin with http:// or https://".to_owned()))?;
        let mut secrets: Vec<Secret> = self.inputs.iter().flat_map(|input| input.text.secrets()).cloned().collect();
        let kind = if self.decider.is_some() { DeciderKind::Local } else { DeciderKind::Auto };
        let deciders = Deciders::new(kind, &|name| std::env::var(name).ok()).map_err(|error| Error(error.0))?;
        secrets.extend_from_slice(deciders.secrets());
        let redactor = Redactor::new(secrets);
        let (browser, context) = open(self.launch, &url, &redactor).await?;
        let today = jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date();
        let goal = Goal::new(Text::literal(self.goal), self.inputs, today);
        let (templates, patience) = (Templates::new(&goal, &[]), Patience::new(Duration::from_secs(5), Duration::MAX));
        let rules = Rules {
            max_steps: self.max_steps,
            patience,
            trusted: vec![url.origin()],
            confined: false,
            screenshots: false,
        };
        let (sender, records) = mpsc::channel();
        let agent = crate::agent::Agent::new(goal, templates, rules, Box::new(move |record| drop(sender.send(record))));
        let decider = self.decider.unwrap_or_else(|| deciders.for_goal());
        Ok(Agent { agent, decider, context, browser, redactor, records, stop: None })
    }
}

async fn open(launch: Launch, url: &url::Url, redactor: &Redactor) -> Result<(Browser, Context), Error> {
    let named = || std::env::var_os("JEV_BROWSER").filter(|path| !path.is_empty()).map(PathBuf::from);
    let executable = launch.executable.clone().or_else(named);
    let launch = Launch { executable, withheld_env: KEY_VARIABLES.map(str::to_owned).into(), ..launch };
    let browser = Browser::start(&launch).await.map_err(|error| redacted(redactor, error))?;
    let options = ContextOptions {
        viewport: (1120, 780),
        locale: "en-US".to_owned(),
        timezone: "UTC".to_owned(),
        accept_dialogs: true,
        emulation: Default::default(),
        storage: Vec::new(),
        redactor: redactor.clone(),
    };
    let loading = async {
        let mut context = browser.open(options).await?;
        context.goto(url).await.map(|_| context)
    };
    match loading.await {
        Ok(context) => Ok((browser, context)),
        Err(error) => {
            browser.close().await;
            Err(redacted(redactor, error))
        }
    }
}

fn redacted(redactor: &Redactor, error: impl fmt::Display) -> Error {
    Error(redactor.redact(&error.to_string()).into_owned())
}

/// Works toward one goal in a browser of its own.
///
/// It has no clock: wrap a call in [`tokio::time::timeout`] to bound it.
pub struct Agent {
    agent: crate::agent::Agent,
    decider: Box<dyn crate::decide::Decider>,
    context: Context,
    browser: Browser,
    redactor: Redactor,
    records: mpsc::Receiver<StepRecord>,
    stop: Option<Stop>,
}

impl Agent {
    /// An agent that will open `url` and work toward `goal`, which is plain language and has no placeholders.
    pub fn builder(url: impl Into<String>, goal: impl Into<String>) -> Builder {
        let (url, goal) = (url.into(), goal.into());
        Builder { url, goal, inputs: Vec::new(), max_steps: 60, launch: Launch::default(), decider: None }
    }

    /// Observes the page, asks the decider, and carries out its choice if the page is still the same.
    /// Once the agent has stopped, this does nothing and gives that stop again.
    pub async fn step(&mut self) -> Result<Step, Error> {
        if let Some(stop) = &self.stop {
            return Ok(Step::Stopped(stop.clone()));
        }
        let committed = match self.agent.propose(&mut self.context, &mut *self.decider).await {
            Ok(proposal) => self.agent.commit(&mut self.context, &mut *self.decider, proposal).await,
            Err(stopped) => Err(stopped),
        };
        Ok(match (committed, self.records.try_iter().last()) {
            (Err(stopped), _) => Step::Stopped(self.stop.insert(public_stop(stopped)?).clone()),
            (_, Some(StepRecord { outcome: StepOutcome::Stale { reason }, .. })) => Step::Stale(reason),
            (_, record) => Step::Acted(record.map(|record| record.action).unwrap_or_default()),
        })
    }

    /// Steps until the agent stops.
    pub async fn run(&mut self) -> Result<Stop, Error> {
        loop {
            if let Step::Stopped(stop) = self.step().await? {
                return Ok(stop);
            }
        }
    }

    /// The current page's address, with secrets as placeholders.
    pub async fn url(&mut self) -> Result<String, Error> {
        let evidence = self.context.evidence(&Wanted::default()).await;
        Ok(self.redactor.redact(&evidence.map_err(|error| redacted(&self.redactor, error))?.url).into_owned())
    }

    /// All the text that the current page renders, read afresh, with secrets as placeholders.
    pub async fn text(&mut self) -> Result<String, Error> {
        let evidence = self.context.evidence(&Wanted { text: true, settled: true, ..Wanted::default() }).await;
        Ok(self.redactor.redact(&evidence.map_err(|error| redacted(&self.redactor, error))?.text_shown).into_owned())
    }

    /// Ends the browser and removes its profile.
    pub async fn close(self) {
        self.browser.close().await;
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent").field("stop", &self.stop).finish_non_exhaustive()
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("goal", &self.goal).finish_non_exhaustive()
    }
}

fn public_stop(Stopped { stop, message }: Stopped) -> Result<Stop, Error> {
    match stop {
        event::Stop::Done => Ok(Stop::Done),
        event::Stop::Blocked => Ok(Stop::Blocked(message.unwrap_or_default())),
        event::Stop::NoProgress => Ok(Stop::NoProgress),
        event::Stop::StepLimit => Ok(Stop::StepLimit),
        _ => Err(Error(message.unwrap_or_else(|| stop.name().to_owned()))),
    }
}
