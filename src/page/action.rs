//! What can be done to a page.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Index, Observation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum Operation {
    Click,
    TypeText,
    Select,
    PressKey,
    Hover,
    DoubleClick,
    Upload,
    ScrollUp,
    ScrollDown,
    GoBack,
    Wait,
    Done,
    Blocked,
}

impl Operation {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Click => "CLICK",
            Self::TypeText => "TYPE_TEXT",
            Self::Select => "SELECT",
            Self::PressKey => "PRESS_KEY",
            Self::Hover => "HOVER",
            Self::DoubleClick => "DOUBLE_CLICK",
            Self::Upload => "UPLOAD",
            Self::ScrollUp => "SCROLL_UP",
            Self::ScrollDown => "SCROLL_DOWN",
            Self::GoBack => "GO_BACK",
            Self::Wait => "WAIT",
            Self::Done => "DONE",
            Self::Blocked => "BLOCKED",
        }
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The keys that PRESS_KEY may send. Their `Debug` names are their DOM names, but for `Space`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
pub(crate) enum Key {
    Enter,
    Escape,
    Tab,
    Space,
    Backspace,
    Delete,
    ArrowUp,
    ArrowDown,
    ArrowLeft,
    ArrowRight,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    pub(crate) const ALL: [Self; 14] = [
        Self::Enter,
        Self::Escape,
        Self::Tab,
        Self::Space,
        Self::Backspace,
        Self::Delete,
        Self::ArrowUp,
        Self::ArrowDown,
        Self::ArrowLeft,
        Self::ArrowRight,
        Self::Home,
        Self::End,
        Self::PageUp,
        Self::PageDown,
    ];
}

/// An operation with its target. Its indices belong to one observation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Click(Index),
    /// Replaces the field's text. Secrets are placeholders here. A date or time input takes its ISO value,
    /// and a slider a number.
    TypeText(Index, String),
    /// The option's place in `Element::options`, from 0. In a multiple select it toggles that option alone.
    Select(Index, usize),
    /// Goes to the focused element.
    PressKey(Key),
    Hover(Index),
    DoubleClick(Index),
    /// The file's name in the task's `files`.
    Upload(Index, String),
    /// By most of a screen; `None` scrolls the page.
    ScrollUp(Option<Index>),
    ScrollDown(Option<Index>),
    GoBack,
    /// Until the page changes, half a second at most.
    Wait,
}

impl Action {
    pub(crate) fn operation(&self) -> Operation {
        match self {
            Self::Click(_) => Operation::Click,
            Self::TypeText(..) => Operation::TypeText,
            Self::Select(..) => Operation::Select,
            Self::PressKey(_) => Operation::PressKey,
            Self::Hover(_) => Operation::Hover,
            Self::DoubleClick(_) => Operation::DoubleClick,
            Self::Upload(..) => Operation::Upload,
            Self::ScrollUp(_) => Operation::ScrollUp,
            Self::ScrollDown(_) => Operation::ScrollDown,
            Self::GoBack => Operation::GoBack,
            Self::Wait => Operation::Wait,
        }
    }

    pub(crate) fn element(&self) -> Option<Index> {
        match self {
            Self::Click(index)
            | Self::TypeText(index, _)
            | Self::Select(index, _)
            | Self::Hover(index)
            | Self::DoubleClick(index)
            | Self::Upload(index, _) => Some(*index),
            Self::ScrollUp(index) | Self::ScrollDown(index) => *index,
            Self::PressKey(_) | Self::GoBack | Self::Wait => None,
        }
    }

    /// How a target question names this action's target: `7`, `3:2`, `Enter` or `page`.
    pub(crate) fn target_key(&self) -> Option<String> {
        match self {
            Self::Select(index, option) => Some(format!("{index}:{}", option + 1)),
            Self::PressKey(key) => Some(format!("{key:?}")),
            Self::ScrollUp(None) | Self::ScrollDown(None) => Some("page".to_owned()),
            _ => self.element().map(|index| index.to_string()),
        }
    }

    /// Such as `CLICK [7] button "Find stays"`.
    pub(crate) fn describe(&self, page: &Observation) -> String {
        let target = self.element().map(|index| format!(" {}", page.element(index).label())).unwrap_or_default();
        let detail = match self {
            Self::TypeText(_, text) | Self::Upload(_, text) => format!(" ← \"{text}\""),
            Self::Select(index, option) => page
                .element(*index)
                .options
                .get(*option)
                .map(|option| format!(" ← \"{}\"", option.label))
                .unwrap_or_default(),
            Self::PressKey(key) => format!(" {key:?}"),
            _ => String::new(),
        };
        format!("{}{target}{detail}", self.operation())
    }
}
