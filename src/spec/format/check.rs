//! Checks and verifier files as they are written.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::form::{Method, Share, Status, Words, Written};
use crate::spec::located::{At, Key, Named};

#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(inline, extend("minItems" = 1))]
pub(in crate::spec) struct Checks(pub Vec<At<CheckFile>>);

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "check", deny_unknown_fields, extend("minProperties" = 1))]
pub(in crate::spec) struct CheckFile {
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
    /// So many visible elements fit all that is given.
    pub element: Key<ElementFile>,
    pub request: Key<RequestFile>,
    /// The page opened a dialog whose message contains this.
    pub dialog: Key<Words>,
    /// The page threw no uncaught exception.
    pub no_page_errors: Key<Written<bool>>,
    pub download: Key<DownloadFile>,
    /// The clipboard holds exactly this.
    pub clipboard: Key<Words>,
    /// So many tabs are open.
    pub tabs: Key<Written<NonZeroU32>>,
    pub screenshot: Key<ScreenshotFile>,
    /// The body of an async function that returns true. It gets `vars` and `read`, and has no placeholders.
    pub script: Key<Words>,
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
pub(in crate::spec) struct FieldFile {
    /// Its whole name, ignoring case and a trailing : or *.
    pub label: Key<Words>,
    /// Instead of `label`: a part of its name.
    pub label_contains: Key<Words>,
    /// Exactly its value; for a select, the chosen option's text; for a date or time, its ISO value.
    pub value: Key<Words>,
    /// The state of a checkbox, radio or switch.
    pub checked: Key<Written<bool>>,
    /// The whole choice of a multiple select, in any order.
    pub values: Key<Vec<At<Words>>>,
    /// Its validation message, or the text that describes it, contains this. "" says that it has no error.
    pub error: Key<Words>,
    /// The one element or frame that it is in.
    pub within: Key<ElementFile>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "element", deny_unknown_fields)]
pub(in crate::spec) struct ElementFile {
    /// An ARIA role, such as button, link, heading or row; or frame.
    pub role: Key<Words>,
    /// Its whole accessible name, ignoring case and a trailing : or *.
    pub name: Key<Words>,
    /// A part of its accessible name, ignoring case.
    pub name_contains: Key<Words>,
    /// A CSS selector.
    pub css: Key<Words>,
    /// Exactly its text.
    pub text: Key<Words>,
    /// A part of its text.
    pub text_contains: Key<Words>,
    /// Whether it can be used.
    pub enabled: Key<Written<bool>>,
    /// The state of a checkbox, radio or switch.
    pub checked: Key<Written<bool>>,
    /// Whether it is the selected, pressed or current one.
    pub selected: Key<Written<bool>>,
    /// The state of something that opens and closes.
    pub expanded: Key<Written<bool>>,
    /// Whether it has the focus.
    pub focused: Key<Written<bool>>,
    /// Attributes, each with exactly its value.
    #[schemars(extend("minProperties" = 1))]
    pub attribute: Key<Named<Words>>,
    /// CSS properties, each with exactly its computed value.
    #[schemars(extend("minProperties" = 1))]
    pub style: Key<Named<Words>>,
    /// With true, it has no text and may be hidden.
    pub empty: Key<Written<bool>>,
    /// The one element or frame that it is in.
    pub within: Key<Box<ElementFile>>,
    /// The elements that fit have exactly these texts, in this order.
    pub texts: Key<Vec<At<Words>>>,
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
pub(in crate::spec) struct RequestFile {
    /// Such as GET or POST.
    pub method: Key<Written<Method>>,
    /// A regex that is found in its percent-decoded URL.
    pub url_matches: Key<Words>,
    /// The status that it was answered with.
    pub status: Key<Written<Status>>,
    /// A part of its body, as it was sent or with a form's encoding undone.
    pub body_contains: Key<Words>,
    /// Exactly this many fit. Default: at least one.
    pub count: Key<Written<u32>>,
}

/// The page started such a download.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields)]
pub(in crate::spec) struct DownloadFile {
    /// Exactly the name that the page suggests.
    pub name: Key<Words>,
    /// A regex that is found in that name.
    pub name_matches: Key<Words>,
    /// A part of the file's text.
    pub contains: Key<Words>,
}

/// The page looks like this picture.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields, extend("required" = ["file"]))]
pub(in crate::spec) struct ScreenshotFile {
    /// A PNG file, which --update-screenshots writes.
    pub file: Key<Words>,
    /// The one element to compare. Default: the viewport.
    pub element: Key<ElementFile>,
    /// Elements that are painted over.
    pub mask: Key<Vec<At<ElementFile>>>,
    /// The share of pixels that may differ. Default: 0.001.
    pub max_diff: Key<Written<Share>>,
}

/// Checks that tasks share through `use`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "jev-run verifier", deny_unknown_fields, extend("required" = ["verify"]))]
pub(in crate::spec) struct VerifierFile {
    /// The names that `with` must give.
    pub params: Key<Vec<At<Words>>>,
    /// Defaults, which `with` may override.
    pub vars: Key<Named<Words>>,
    /// What must hold.
    pub verify: Key<Checks>,
}
