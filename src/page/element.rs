//! One numbered thing on a page that an operation can aim at.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Role;
use super::wording::{gist, is_formatted};

/// An element's number in one observation, from 1. Only an observation makes one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

impl Rect {
    pub(crate) fn middle(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }
}

/// The directions in which there is more to scroll to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scroll {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
}

/// What a slider, a number or a date input allows, each as it spells a value. Empty where it does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Bounds {
    pub min: String,
    pub max: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NameSource {
    /// The W3C algorithm gave it, or there is no name.
    #[default]
    Accessible,
    /// The algorithm gave none, so this is the text that a person would read as the control's label.
    Nearby,
}

/// One option of a native select.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SelectOption {
    pub label: String,
    pub selected: bool,
    pub disabled: bool,
    /// Its value is empty: it stands for no choice.
    pub blank: bool,
}

/// Every string is redacted, with its white space collapsed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Element {
    pub index: Index,
    pub id: NodeId,
    /// Its place in `Observation::outline`.
    pub node: usize,
    pub role: Role,
    /// The `type` of an `input` or `button`; or `textarea`, `select` or `contenteditable`; `editor` for one that draws
    /// its text itself; else empty.
    pub kind: String,
    pub name: String,
    pub name_source: NameSource,
    /// What else a person would call it: its column, its row's label, its label without its value,
    /// its text without its icon.
    pub aliases: Vec<String>,
    /// The text that it shows, where that differs from its name.
    pub text: String,
    /// The text that it shows is its name.
    pub shows_name: bool,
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
    /// Each choice that a custom select or a tag input shows, where it shows them apart.
    pub values: Vec<String>,
    /// Its value is text in its input, and not a choice that is drawn beside that.
    pub typed: bool,
    /// It holds as many characters as it says that it takes.
    pub is_full: bool,
    /// It draws its choice or its placeholder itself, and its input only searches.
    pub has_face: bool,
    pub bounds: Bounds,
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
    /// The browser itself offers its suggestions, out of the page's sight.
    pub datalist: bool,
    /// What it says that it opens (`aria-controls`, `aria-owns`).
    pub controls: Vec<NodeId>,
    /// Pressing it submits its form.
    pub submits: bool,
    pub disabled: bool,
    pub required: bool,
    pub invalid: bool,
    pub focused: bool,
    pub multiple: bool,
    pub options: Vec<SelectOption>,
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

    pub(crate) fn visible_text(&self) -> &str {
        if self.shows_name { &self.name } else { &self.text }
    }

    /// Whether it takes text or a choice. A toggle is not counted.
    pub(crate) fn is_field(&self) -> bool {
        use Role::*;
        self.editable
            || self.kind == "select"
            || matches!(self.role, Textbox | Searchbox | Combobox | Listbox | Spinbutton | Slider)
    }

    /// A button that shows a choice counts, as the page reports a value for it.
    pub(crate) fn holds_value(&self) -> bool {
        self.is_field() || self.checked.is_some() || self.kind == "file" || self.value.is_some()
    }

    /// Whether the page made it a control, and not the goal or a scroll bar.
    pub(crate) fn is_control(&self) -> bool {
        !matches!(self.role, Role::Text | Role::Scroller)
    }

    /// Whether it is something to press that has no words, on it or for it.
    pub(crate) fn is_bare_icon(&self) -> bool {
        let worded = |text: &String| text.contains(char::is_alphanumeric);
        self.is_control() && !self.holds_value() && !worded(&self.text) && !worded(&self.name)
    }

    /// Whether it is an input whose picker is the browser's own, and which takes its value as ISO or a number.
    pub(crate) fn has_native_picker(&self) -> bool {
        ["date", "time", "datetime-local", "month", "week", "range", "color"].contains(&self.kind.as_str())
    }

    /// Whether this field, as it was before, has taken the text if it now holds that.
    pub(crate) fn takes(&self, held: &str, text: &str) -> bool {
        let (new, old) = (gist(text), gist(self.value.as_deref().unwrap_or_default()));
        let adds_own = match self.kind.as_str() {
            // An editor shows the numbers of its lines, and a combobox may complete the text.
            "contenteditable" | "editor" => {
                gist(held).contains(&new) && (new.contains(&old) || !gist(held).contains(&old))
            }
            _ => self.popup && gist(held).starts_with(&new) && gist(held) != old,
        };
        is_formatted(held, text) || (adds_own && !new.is_empty())
    }

    /// As words for a reader.
    pub(crate) fn states(&self) -> Vec<&'static str> {
        let states = [
            (self.is_password() && self.filled, "filled"),
            (self.checked == Some(true), "checked"),
            (self.checked == Some(false), "unchecked"),
            (self.selected == Some(true), "selected"),
            (self.expanded == Some(true), "expanded"),
            (self.expanded == Some(false), "collapsed"),
            (self.required, "required"),
            (self.invalid, "invalid"),
            (self.disabled, "disabled"),
            (self.focused, "focused"),
        ];
        states.into_iter().filter_map(|(holds, state)| holds.then_some(state)).collect()
    }

    pub(crate) fn is_password(&self) -> bool {
        self.kind == "password"
    }
}
