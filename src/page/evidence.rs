//! A fresh, uncapped read of the page, for checks alone. Nothing in it is redacted, so none of it is `Debug`.

/// The parts of the page that a list of checks needs, so that no more is read.
#[derive(Clone, Default)]
pub(crate) struct Wanted {
    pub text: bool,
    pub fields: bool,
    pub elements: Vec<ElementQuery>,
    /// Whether the page is blank.
    pub blank: bool,
    /// A check of absence is among them: wait, within a bound, for the page to settle before reading.
    pub settled: bool,
}

/// The visible elements that have this role and fit this selector. With neither, all that have a name or text of their own.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct ElementQuery {
    pub role: Option<String>,
    pub css: Option<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Evidence {
    pub url: String,
    pub title: String,
    /// The HTTP status that the top-level document came with.
    pub status: Option<u16>,
    /// It shows no text, control or picture. Never true unless it was wanted.
    pub blank: bool,
    /// Rendered text as the markup has it, frames and shadow roots included, with a line break between blocks and cells.
    pub text_written: String,
    /// The same after CSS `text-transform`.
    pub text_shown: String,
    pub fields: Vec<FieldState>,
    /// What each query of `Wanted::elements` found, or why the browser refused its selector.
    pub elements: Vec<(ElementQuery, Result<Vec<Found>, String>)>,
    /// No navigation, request or short timer was pending and the page had stopped changing, tickers aside.
    pub settled: bool,
    /// A timer that was set when a write failed has yet to fire.
    pub retrying: bool,
    /// The addresses of visible frames that could not be read.
    pub unread_frames: Vec<String>,
    /// Everything since the context opened.
    pub activity: Activity,
}

/// A frame as it was when a write failed, or after that when another cause began to drive it.
pub(crate) struct Moment {
    /// When what followed was set in motion, in milliseconds: the time of an answer, or that at which a timer was set.
    pub cause: f64,
    /// What followed is the page's hearing of a failure.
    pub failure: bool,
    /// Without activity.
    pub evidence: Evidence,
}

/// A visible form control, or one hidden behind its visible label.
#[derive(Clone, Default, serde::Deserialize)]
pub(crate) struct FieldState {
    pub role: String,
    /// The accessible name, with no fallback on nearby text.
    pub name: String,
    /// For a select or a select-only combobox, the chosen options' text, joined by ", ".
    pub value: Option<String>,
    pub checked: Option<bool>,
    /// Its value must not be shown in a report.
    pub password: bool,
}

#[derive(Clone, Default, serde::Deserialize)]
pub(crate) struct Found {
    pub role: String,
    pub name: String,
    pub text_written: String,
    pub text_shown: String,
    /// The place in the same list of the nearest found element that holds this one.
    pub inside: Option<usize>,
}

/// What the page did, in order. The lists only grow, so their lengths mark the start of a step.
#[derive(Clone, Default)]
pub(crate) struct Activity {
    pub requests: Vec<Request>,
    pub dialogs: Vec<String>,
    pub exceptions: Vec<String>,
    pub console_errors: Vec<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Request {
    pub method: String,
    pub url: String,
    /// The browser's own question before a request to another origin.
    pub preflight: bool,
    /// `None` until it is answered.
    pub status: Option<u16>,
    /// Why it got no answer.
    pub failure: Option<String>,
}
