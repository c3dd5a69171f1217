//! The files as they are written. The schemas are generated from these types, and editors show their doc comments.

use std::num::NonZeroU32;
use std::time::Duration;

use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::Deserialize;
use url::{Origin, Url};

use super::form::{Attribute, Dialogs, Locale, Method, Status, Viewport, Words, Written};
use super::located::{At, Key, Named};
use super::script::Lines;
use super::{DeciderName, TraceMode};

/// Of all three formats.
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
    /// A task file that runs first, and whose cookies and local storage seed this task.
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
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "step", deny_unknown_fields, extend("minProperties" = 1))]
pub(super) struct StepFile {
    /// A page to open first.
    pub url: Key<Words>,
    /// What to do, in plain language: text, or a list of clauses.
    pub goal: Key<Lines>,
    /// Instead of `goal`: exact sentences, one a line, such as `Click button "Save"`.
    #[serde(rename = "do")]
    pub sentences: Key<Lines>,
    /// Adds to the task's `inputs`, and overrides them.
    pub inputs: Key<Named<Words>>,
    /// What must hold after this step.
    pub verify: Key<Checks>,
    /// The status of the page that this step is meant to open or to end on.
    pub expect_status: Key<Written<Status>>,
    /// Says that this step's checks are meant to hold before its goal too.
    pub allow_vacuous: Key<Written<bool>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(inline, extend("minItems" = 1))]
pub(super) struct Checks(pub Vec<At<CheckFile>>);

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "check", deny_unknown_fields, extend("minProperties" = 1))]
pub(super) struct CheckFile {
    /// The page's text contains this, and not just inside a word or number.
    pub text: Key<Words>,
    /// The page's text does not contain this anywhere.
    pub no_text: Key<Words>,
    /// The URL is exactly this, resolved against the start URL.
    pub url: Key<Words>,
    /// The title is exactly this.
    pub title: Key<Words>,
    /// This regex is found in the page's text.
    pub text_matches: Key<Words>,
    /// This regex is found in the percent-decoded URL.
    pub url_matches: Key<Words>,
    /// This regex is found in the title.
    pub title_matches: Key<Words>,
    pub field: Key<FieldFile>,
    pub element: Key<ElementFile>,
    pub request: Key<RequestFile>,
    /// The page opened a dialog whose message contains this.
    pub dialog: Key<Words>,
    /// The page threw no uncaught exception.
    pub no_page_errors: Key<Written<bool>>,
    /// At least one of these checks holds.
    pub any: Key<Checks>,
    /// All checks of this verifier file hold.
    #[serde(rename = "use")]
    pub verifier: Key<Words>,
    /// Values for the `params` and `vars` of the verifier in `use`.
    pub with: Key<Named<Words>>,
}

/// The one visible control with this label has this value or state.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields)]
pub(super) struct FieldFile {
    /// Its whole accessible name, ignoring case and a trailing : or *.
    pub label: Key<Words>,
    /// Instead of `label`: a part of its name.
    pub label_contains: Key<Words>,
    /// Exactly its value; for a select, the chosen option's text; for a date or time, its ISO value.
    pub value: Key<Words>,
    /// The state of a checkbox, radio or switch.
    pub checked: Key<Written<bool>>,
}

/// So many visible elements fit all that is given.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields)]
pub(super) struct ElementFile {
    /// An ARIA role, such as button, link, heading or row.
    pub role: Key<Words>,
    /// Its whole accessible name, ignoring case and a trailing : or *.
    pub name: Key<Words>,
    /// A part of its accessible name, ignoring case.
    pub name_contains: Key<Words>,
    /// A CSS selector.
    pub css: Key<Words>,
    /// Exactly its text.
    pub text: Key<Words>,
    /// Exactly this many fit.
    pub count: Key<Written<u32>>,
    /// At least this many fit. Default: 1.
    pub min: Key<Written<u32>>,
    /// The name or text of each one that fits contains this.
    pub each_contains: Key<Words>,
}

/// The page made such a request.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields, extend("minProperties" = 1))]
pub(super) struct RequestFile {
    /// Such as GET or POST.
    pub method: Key<Written<Method>>,
    /// A regex that is found in its percent-decoded URL.
    pub url_matches: Key<Words>,
    /// The status that it was answered with.
    pub status: Key<Written<Status>>,
}

/// Checks that tasks share through `use`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "jev-run verifier", deny_unknown_fields, extend("required" = ["verify"]))]
pub(super) struct VerifierFile {
    /// The names that `with` must give.
    pub params: Key<Vec<At<Words>>>,
    /// Defaults, which `with` may override.
    pub vars: Key<Named<Words>>,
    /// What must hold.
    pub verify: Key<Checks>,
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
