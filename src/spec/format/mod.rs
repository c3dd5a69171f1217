//! The files as they are written. The schemas are generated from these types, and editors show their doc comments.

mod check;
mod step;

use std::num::NonZeroU32;
use std::time::Duration;

use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::Deserialize;
use url::{Origin, Url};

pub(super) use self::check::{
    CheckFile, Checks, DownloadFile, ElementFile, FieldFile, RequestFile, ScreenshotFile, VerifierFile,
};
pub(super) use self::step::{FlowFile, HttpFile, MockFile, ReadFile, SETUP_KEYS, StepFile};
use super::emulation::{DeviceFile, GeolocationFile};
use super::form::{Attribute, Clock, ColorScheme, Dialogs, Locale, Permission, Status, Viewport, Words, Written};
use super::located::{At, Key, Named};
use super::script::Lines;
use super::{DeciderName, TraceMode};

/// Of all the formats.
pub(super) const VERSION: u64 = 1;

/// A browser test: where to start, what to do, and what must then hold.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "jev-run task", deny_unknown_fields, extend("required" = ["url"]))]
pub(super) struct TaskFile {
    /// The name in reports. Default: the file's name without its extension.
    pub name: Key<Words>,
    /// Labels that `--tag` selects by.
    pub tags: Key<Vec<At<Words>>>,
    /// Why the task is not run.
    pub skip: Key<Words>,
    /// A folder to serve on a loopback port.
    pub serve: Key<Words>,
    /// The start URL: http(s), or relative to the `serve` folder, else to the base URL.
    pub url: Key<Words>,
    /// What to do, in plain language: text, or a list of clauses. Without it the task only opens `url` and checks.
    pub goal: Key<Lines>,
    /// Instead of `goal`: exact sentences, one a line, such as `Click button "Save"`.
    #[serde(rename = "do")]
    pub sentences: Key<Lines>,
    /// Instead of `goal` or `do`: parts that are done in order, up to the first that fails.
    #[schemars(extend("minItems" = 1))]
    pub steps: Key<Vec<At<StepFile>>>,
    /// Steps with `http`, `run`, `read` and `use`, done ahead of the start page.
    #[schemars(extend("minItems" = 1))]
    pub before: Key<Vec<At<StepFile>>>,
    /// Steps with `http`, `run`, `read` and `use`, done at the end whatever has happened.
    #[schemars(extend("minItems" = 1))]
    pub after: Key<Vec<At<StepFile>>>,
    /// Answers to the page's requests. The last entry that fits wins.
    #[schemars(extend("minItems" = 1))]
    pub mock: Key<Vec<At<MockFile>>>,
    /// The answer to prompt().
    pub prompt_text: Key<Words>,
    /// What must hold at the end. No decider sees it.
    pub verify: Key<Checks>,
    /// Values for `${name}`.
    pub vars: Key<Named<Words>>,
    /// Overrides of `vars`. Each is run and reported as a task of its own.
    #[schemars(extend("minItems" = 1))]
    pub cases: Key<Vec<At<Named<Words>>>>,
    /// What a field is called, to the text that belongs in it. "" clears it.
    pub inputs: Key<Named<Words>>,
    /// What a file field is called, to the file to upload.
    pub files: Key<Named<Words>>,
    /// A task file that runs first, and whose cookies and storage seed this task.
    pub needs: Key<Words>,
    /// A file in Playwright's storageState format that seeds this task.
    pub storage_state: Key<Words>,
    /// The status of a start page that is meant to answer 400 or more.
    pub expect_status: Key<Written<Status>>,
    /// Says that the task's or a step's checks are meant to hold before the goal too.
    pub allow_vacuous: Key<Written<bool>>,
}

/// Defaults for every task, which a task's own keys override.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields)]
pub(super) struct Options {
    /// The only origins, besides the start URL's, that the top-level page may be on.
    pub origins: Key<Vec<At<Written<Origin>>>>,
    /// How to answer alert, confirm and prompt. Default: accept.
    pub dialogs: Key<Written<Dialogs>>,
    /// For the whole task. A bare number is seconds. Default: 60s.
    pub timeout: Key<Written<Duration>>,
    /// How long each list of checks is retried. A bare number is seconds. Default: 5s.
    pub verify_timeout: Key<Written<Duration>>,
    /// The most actions for one goal. Default: 60.
    pub max_steps: Key<Written<NonZeroU32>>,
    /// Default: 1120x780.
    pub viewport: Key<Written<Viewport>>,
    /// Default: en-US.
    pub locale: Key<Written<Locale>>,
    /// Of the browser and of `${today}`. Default: UTC.
    pub timezone: Key<Written<TimeZone>>,
    /// Added to requests to the start URL's origin and to `origins`.
    pub headers: Key<Named<Words>>,
    pub http_credentials: Key<CredentialsFile>,
    /// phone, tablet, or a device of your own. With touch, a click is a tap.
    pub device: Key<DeviceFile>,
    /// What `prefers-color-scheme` says. Default: light.
    pub color_scheme: Key<Written<ColorScheme>>,
    /// What the page may do without asking.
    pub permissions: Key<Vec<At<Written<Permission>>>>,
    pub geolocation: Key<GeolocationFile>,
    /// The page's time at the start, such as 2031-06-17T09:00. It runs on from there, and `${today}` follows it.
    pub clock: Key<Written<Clock>>,
}

/// For HTTP authentication at the start URL's origin and at `origins`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields, extend("required" = ["username", "password"]))]
pub(super) struct CredentialsFile {
    /// The user's name.
    pub username: Key<Words>,
    /// The password, best given as ${secret.NAME}.
    pub password: Key<Words>,
}

/// jev-run.yaml: settings for all the tasks of a project. A flag overrides it.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "jev-run config", deny_unknown_fields)]
pub(super) struct ConfigFile {
    /// What a relative `url` is resolved against.
    pub base_url: Key<Words>,
    /// Values for `${name}`, which a task's own override.
    pub vars: Key<Named<Words>>,
    /// Who chooses the actions. Default: auto.
    pub decider: Key<Written<DeciderName>>,
    /// How many tasks run at once.
    pub jobs: Key<Written<NonZeroU32>>,
    /// How often a task that did not pass is tried again. Default: 0.
    pub retries: Key<Written<u32>>,
    /// The folder for reports. Default: jev-results.
    pub out: Key<Words>,
    /// When to keep screenshots. Default: failures.
    pub trace: Key<Written<TraceMode>>,
    /// The attribute that `testid` means in a sentence. Default: data-testid.
    pub testid_attribute: Key<Written<Attribute>>,
    pub defaults: Key<Options>,
    pub server: Key<ServerFile>,
}

/// The application under test, to start before the tasks and stop after them.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields, extend("required" = ["command"]))]
pub(super) struct ServerFile {
    /// A shell command, run in this file's folder.
    pub command: Key<Words>,
    /// The tasks start once this answers. Default: the base URL.
    pub ready_url: Key<Written<Url>>,
    /// How long to wait for that. Default: 60s.
    pub timeout: Key<Written<Duration>>,
    /// Whether to use a server that already answers instead of starting one. Default: false.
    pub reuse: Key<Written<bool>>,
}
