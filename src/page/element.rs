//! One numbered thing on a page that an operation can aim at.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An element's number in one observation, from 1. Only an observation makes one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub(crate) struct Index(pub(super) usize);

impl Index {
    pub(crate) fn number(self) -> usize {
        self.0
    }
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A DOM node's identity: the same in every observation, and never that of a node of another document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub(crate) struct NodeId(pub u64);

/// CSS pixels from the top left corner of the top-level viewport.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// The directions in which there is more to scroll to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scroll {
    pub up: bool,
    pub down: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NameSource {
    /// The W3C algorithm gave it, or there is no name.
    #[default]
    Accessible,
    /// The algorithm gave none, so this is the text that a person would read as the control's label.
    Nearby,
}

/// One option of a native select.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(crate) struct Choice {
    pub label: String,
    pub selected: bool,
    pub disabled: bool,
}

/// Every string is redacted, with its white space collapsed.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct Element {
    #[serde(skip)]
    pub index: Index,
    pub id: NodeId,
    /// Its place in `Observation::outline`.
    #[serde(skip)]
    pub node: usize,
    /// An ARIA role; `clickable` for what only a listener or a pointer cursor marks as a control;
    /// `text` for plain text that the goal mentions; `scroller` for a box or frame that only scrolls.
    pub role: String,
    /// The `type` of an `input` or `button`; or `textarea`, `select` or `contenteditable`; else empty.
    pub kind: String,
    pub name: String,
    pub name_source: NameSource,
    /// The text that it shows, where that differs from its name.
    pub text: String,
    pub placeholder: String,
    /// Its tooltip or accessible description, where that differs from its name.
    pub description: String,
    /// For a field, and for a control with no text: lower-case words from its `id`, `name`, `class`,
    /// `autocomplete` and test id, and from its icon's class, `use` reference or file name.
    pub hints: Vec<String>,
    /// A link's resolved address.
    pub href: String,
    /// A field's text; a select's or select-only combobox's chosen option. `None` for a password.
    pub value: Option<String>,
    /// Whether a field holds anything, a password field too.
    pub filled: bool,
    /// Takes typed text: TYPE_TEXT applies. Date, time, range and slider controls count.
    pub editable: bool,
    /// `None` unless it can be checked.
    pub checked: Option<bool>,
    /// `aria-selected`, `aria-pressed` or `aria-current`.
    pub selected: Option<bool>,
    /// `aria-expanded`, or whether the `details` of a `summary` is open.
    pub expanded: Option<bool>,
    /// It says that it opens a menu, list or dialog, or offers suggestions (`aria-haspopup`, `aria-autocomplete`, `list`).
    pub popup: bool,
    /// Pressing it submits its form.
    pub submits: bool,
    pub disabled: bool,
    pub required: bool,
    pub invalid: bool,
    pub focused: bool,
    pub multiple: bool,
    pub options: Vec<Choice>,
    /// `Some` if it scrolls by itself.
    pub scroll: Option<Scroll>,
    pub rect: Rect,
    /// In the viewport, and not clipped by a scroller. Others can be acted on too: they are scrolled to first.
    pub in_view: bool,
    /// A pointer cannot reach it even after scrolling: an overlay or an open modal dialog is in the way.
    pub covered: bool,
}

impl Element {
    /// Such as `[7] button "Find stays"`.
    pub(crate) fn label(&self) -> String {
        format!("[{}] {} \"{}\"", self.index, self.role, self.name)
    }

    pub(crate) fn is_password(&self) -> bool {
        self.kind == "password"
    }
}
