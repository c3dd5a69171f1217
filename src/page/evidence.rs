//! A fresh, uncapped read of the page, for checks alone. Nothing in it is redacted, so none of it is `Debug`.

use std::sync::Arc;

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
#[derive(Clone, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct ElementQuery {
    pub role: Option<String>,
    pub css: Option<String>,
    /// Those to read of each. An element that has one of the attributes needs no name or text.
    pub attributes: Vec<String>,
    pub styles: Vec<String>,
    /// Nor does the element that has the focus.
    pub focused: bool,
    /// Hidden ones are found too.
    pub hidden: bool,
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
    /// The text on the attempt's clipboard.
    pub clipboard: String,
    pub tabs: usize,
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
    /// What else a person may call it: its label's plain words, or the text beside one that has no name.
    pub aliases: Vec<String>,
    /// It is a piece of another field, such as the box around a custom select's input.
    pub piece: bool,
    pub position: Position,
    /// For a select or a select-only combobox, the chosen options' text, joined by ", ".
    pub value: Option<String>,
    /// Each choice of a select, or each chip or file. `None` for a field that has none of these.
    pub values: Option<Vec<String>>,
    pub checked: Option<bool>,
    pub invalid: bool,
    /// Its validation message, and the visible texts that describe it.
    pub messages: Vec<String>,
    /// Its value must not be shown in a report.
    pub password: bool,
}

#[derive(Clone, Default, serde::Deserialize)]
pub(crate) struct Found {
    pub role: String,
    pub name: String,
    pub text_written: String,
    pub text_shown: String,
    pub position: Position,
    pub enabled: bool,
    pub checked: Option<bool>,
    pub selected: bool,
    pub expanded: Option<bool>,
    pub focused: bool,
    /// It has no text, shown or hidden, and no value.
    pub empty: bool,
    /// In the order of the query.
    pub attributes: Vec<Option<String>>,
    pub styles: Vec<String>,
    /// Left, top, width and height in the top frame's viewport.
    pub rect: [f64; 4],
}

/// Where an element stands in one reading of the page. They are ordered as the document is.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub(crate) struct Position {
    /// The number of each frame element around it, then its own.
    pub path: Vec<usize>,
    /// The number of its last descendant, or its own.
    pub last: usize,
}

impl Position {
    /// Whether the other is a descendant, or lies in a frame that this is or has.
    pub(crate) fn holds(&self, other: &Self) -> bool {
        let Some((own, frames)) = self.path.split_last() else { return false };
        let inside = other.path.get(frames.len()).is_some_and(|number| (*own..=self.last).contains(number));
        inside && other.path.starts_with(frames) && other.path != self.path
    }
}

/// What the page did, in order. The lists only grow, so their lengths mark the start of a step.
#[derive(Clone, Default)]
pub(crate) struct Activity {
    pub requests: Vec<Request>,
    pub dialogs: Vec<String>,
    pub exceptions: Vec<String>,
    pub console_errors: Vec<String>,
    pub downloads: Vec<Download>,
}

#[derive(Clone)]
pub(crate) struct Download {
    /// The browser's, and the name of its file.
    pub id: String,
    /// As the page suggests it.
    pub name: String,
    pub state: DownloadState,
}

#[derive(Clone)]
pub(crate) enum DownloadState {
    /// Its content is not to be had, for this reason.
    Unread(&'static str),
    Begun,
    Receiving,
    Failed,
    Complete(Arc<[u8]>),
}

#[derive(Clone, Default)]
pub(crate) struct Request {
    pub method: String,
    pub url: String,
    /// The browser's own question before a request to another origin.
    pub preflight: bool,
    /// Such as `sendBeacon` makes: the page never learns its answer.
    pub beacon: bool,
    /// Its answer is to be a frame's document.
    pub navigates: bool,
    /// The same for two requests that differ only by the numbers in their query or body.
    pub shape: u64,
    /// The page has made one of its shape since the last action, as it does when it polls or retries.
    pub repeats: bool,
    pub body: Option<Arc<str>>,
    /// It has more of a body than the browser tells: a file, a stream, or a very long one.
    pub body_is_partial: bool,
    /// `None` until it is answered.
    pub status: Option<u16>,
    /// Why it got no answer.
    pub failure: Option<String>,
}

impl Request {
    pub(crate) fn writes(&self) -> bool {
        !matches!(self.method.as_str(), "GET" | "HEAD" | "OPTIONS")
    }
}
