//! Steps and flow files as they are written.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Checks, ElementFile};
use crate::spec::form::{Method, Status, Words, Written};
use crate::spec::json::JsonFile;
use crate::spec::located::{At, Key, Named};
use crate::spec::script::Lines;

/// Those of a step under `before` or `after`.
pub(in crate::spec) const SETUP_KEYS: [&str; 6] = ["name", "use", "with", "http", "run", "read"];

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "step", deny_unknown_fields, extend("minProperties" = 1))]
pub(in crate::spec) struct StepFile {
    /// What reports call it.
    pub name: Key<Words>,
    /// A flow file, whose steps are done in this one's place.
    #[serde(rename = "use")]
    pub flow: Key<Words>,
    /// Values for the `params` and `vars` of the flow in `use`.
    pub with: Key<Named<Words>>,
    /// Answers to the page's requests from here on. The last entry that fits wins.
    #[schemars(extend("minItems" = 1))]
    pub mock: Key<Vec<At<MockFile>>>,
    pub http: Key<HttpFile>,
    /// A program and its arguments, run without a shell in this file's folder.
    #[schemars(extend("minItems" = 1))]
    pub run: Key<Vec<At<Words>>>,
    /// A page to open.
    pub url: Key<Words>,
    /// The body of an async function, run in the page. It gets `vars` and `read`, and has no placeholders.
    pub script: Key<Words>,
    /// What to do, in plain language: text, or a list of clauses.
    pub goal: Key<Lines>,
    /// Instead of `goal`: exact sentences, one a line, such as `Click button "Save"`.
    #[serde(rename = "do")]
    pub sentences: Key<Lines>,
    /// Adds to the task's `inputs`, and overrides them.
    pub inputs: Key<Named<Words>>,
    /// The answer to prompt() during this step.
    pub prompt_text: Key<Words>,
    /// What must hold after this step.
    pub verify: Key<Checks>,
    /// Values to keep for later steps and checks, as ${read.NAME}.
    #[schemars(extend("minProperties" = 1))]
    pub read: Key<Named<ReadFile>>,
    /// The status of the page that this step is meant to open or to end on.
    pub expect_status: Key<Written<Status>>,
    /// Says that this step's checks are meant to hold before its goal too.
    pub allow_vacuous: Key<Written<bool>>,
}

/// A request with the attempt's cookies, which keeps those that it is sent.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields, extend("required" = ["url"]))]
pub(in crate::spec) struct HttpFile {
    /// Default: GET, or POST with `json`, `form` or `body`.
    pub method: Key<Written<Method>>,
    /// The address, resolved as a step's `url` is.
    pub url: Key<Words>,
    /// Adds to the task's `headers`, and overrides them.
    pub headers: Key<Named<Words>>,
    /// A body that is sent as JSON. A placeholder gives a string.
    pub json: Key<JsonFile>,
    /// A body that is sent as a form is.
    pub form: Key<Named<Words>>,
    /// A body that is sent as it is.
    pub body: Key<Words>,
    /// The status that it must be answered with. Default: any below 400.
    pub status: Key<Written<Status>>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "mock", deny_unknown_fields)]
pub(in crate::spec) struct MockFile {
    /// A regex that is found in the request's percent-decoded URL.
    pub url_matches: Key<Words>,
    /// Such as GET or POST. Default: any.
    pub method: Key<Written<Method>>,
    /// Of the answer. Default: 200.
    pub status: Key<Written<Status>>,
    /// Of the answer.
    pub headers: Key<Named<Words>>,
    /// The answer, as JSON. A placeholder gives a string.
    pub json: Key<JsonFile>,
    /// The answer, as text.
    pub body: Key<Words>,
    /// A file that holds the answer.
    pub file: Key<Words>,
    /// How long the answer takes. With nothing else to answer, the request then goes on to the server.
    pub delay: Key<Written<Duration>>,
    /// The request fails as if the network were down.
    pub abort: Key<Written<bool>>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "source", deny_unknown_fields)]
pub(in crate::spec) struct ReadFile {
    /// The text of the one element that fits.
    pub element: Key<ElementFile>,
    /// The value of the field with this label.
    pub field: Key<Words>,
    /// The page's address.
    pub url: Key<Written<bool>>,
    /// A JSON pointer, such as /order/id, into this step's `http` reply or `run` output.
    pub json: Key<Words>,
    /// All of this step's `http` reply or `run` output.
    pub output: Key<Written<bool>>,
    /// What this body of an async function returns, run in the page.
    pub script: Key<Words>,
    /// A regex, of whose match the first group is kept.
    pub matches: Key<Words>,
    /// Keeps the value out of all output.
    pub secret: Key<Written<bool>>,
}

/// Steps that tasks share through `use`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "jev-run flow", deny_unknown_fields, extend("required" = ["steps"]))]
pub(in crate::spec) struct FlowFile {
    /// The names that `with` must give.
    pub params: Key<Vec<At<Words>>>,
    /// Defaults, which `with` may override.
    pub vars: Key<Named<Words>>,
    /// What to do, in order.
    #[schemars(extend("minItems" = 1))]
    pub steps: Key<Vec<At<StepFile>>>,
}
