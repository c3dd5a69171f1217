//! What can be done to a page.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Chord, Index, Modifiers, Observation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum Operation {
    Click,
    TypeText,
    Select,
    PressKey,
    Hover,
    DoubleClick,
    RightClick,
    ModifiedClick,
    Focus,
    Drag,
    Upload,
    ScrollUp,
    ScrollDown,
    ScrollLeft,
    ScrollRight,
    ScrollTo,
    GoBack,
    Reload,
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
            Self::RightClick => "RIGHT_CLICK",
            Self::ModifiedClick => "MODIFIED_CLICK",
            Self::Focus => "FOCUS",
            Self::Drag => "DRAG",
            Self::Upload => "UPLOAD",
            Self::ScrollUp => "SCROLL_UP",
            Self::ScrollDown => "SCROLL_DOWN",
            Self::ScrollLeft => "SCROLL_LEFT",
            Self::ScrollRight => "SCROLL_RIGHT",
            Self::ScrollTo => "SCROLL_TO",
            Self::GoBack => "GO_BACK",
            Self::Reload => "RELOAD",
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Click {
    Single,
    Double,
    Right,
}

/// Where a dragged thing is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    Onto,
    Before,
    After,
}

impl Side {
    pub(crate) const ALL: [Self; 3] = [Self::Onto, Self::Before, Self::After];

    pub(crate) fn word(self) -> &'static str {
        ["onto", "before", "after"][self as usize]
    }
}

/// An operation with its target. Its targets belong to one observation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action<T = Index> {
    Click(T),
    /// Replaces the field's text. Secrets are placeholders here. A date or time input takes its ISO value,
    /// and a slider a number.
    TypeText(T, String),
    /// Presses a key for each character, in one part of a date or a time.
    TypeKeys(T, String),
    /// The option's place in `Element::options`, from 0. In a multiple select it toggles that option alone.
    Select(T, usize),
    /// Goes to the focused element.
    PressKey(Chord),
    Hover(T),
    /// Takes the pointer off whatever it rests on.
    Withdraw,
    DoubleClick(T),
    RightClick(T),
    ModifiedClick(T, Click, Modifiers),
    Focus(T),
    /// Takes the focus away, which is when many fields take or refuse what was typed.
    Blur(T),
    /// Enter in a field, to have it take what was typed. It sends no form.
    Accept(T),
    Drag(T, Side, T),
    /// The file's name in the task's `files`.
    Upload(T, String),
    /// By most of a screen; `None` scrolls the page.
    ScrollUp(Option<T>),
    ScrollDown(Option<T>),
    ScrollLeft(T),
    ScrollRight(T),
    ScrollTo(T),
    GoBack,
    Reload,
    /// Until the page changes, half a second at most.
    Wait,
}

impl<T: Copy> Action<T> {
    pub(crate) fn click(target: T, click: Click, holding: Modifiers) -> Self {
        match click {
            _ if !holding.is_empty() => Self::ModifiedClick(target, click, holding),
            Click::Single => Self::Click(target),
            Click::Double => Self::DoubleClick(target),
            Click::Right => Self::RightClick(target),
        }
    }

    pub(crate) fn operation(&self) -> Operation {
        match self {
            Self::Click(_) => Operation::Click,
            Self::TypeText(..) | Self::TypeKeys(..) => Operation::TypeText,
            Self::Select(..) => Operation::Select,
            Self::PressKey(_) | Self::Accept(_) => Operation::PressKey,
            Self::Hover(_) | Self::Withdraw => Operation::Hover,
            Self::DoubleClick(_) => Operation::DoubleClick,
            Self::RightClick(_) => Operation::RightClick,
            Self::ModifiedClick(..) => Operation::ModifiedClick,
            Self::Focus(_) | Self::Blur(_) => Operation::Focus,
            Self::Drag(..) => Operation::Drag,
            Self::Upload(..) => Operation::Upload,
            Self::ScrollUp(_) => Operation::ScrollUp,
            Self::ScrollDown(_) => Operation::ScrollDown,
            Self::ScrollLeft(_) => Operation::ScrollLeft,
            Self::ScrollRight(_) => Operation::ScrollRight,
            Self::ScrollTo(_) => Operation::ScrollTo,
            Self::GoBack => Operation::GoBack,
            Self::Reload => Operation::Reload,
            Self::Wait => Operation::Wait,
        }
    }

    /// Of a drag, what is dragged.
    pub(crate) fn element(&self) -> Option<T> {
        let mut first = None;
        self.map(|target| *first.get_or_insert(target));
        first
    }

    pub(crate) fn map<U>(&self, mut to: impl FnMut(T) -> U) -> Action<U> {
        match self.clone() {
            Self::Click(target) => Action::Click(to(target)),
            Self::TypeText(target, text) => Action::TypeText(to(target), text),
            Self::TypeKeys(target, text) => Action::TypeKeys(to(target), text),
            Self::Select(target, option) => Action::Select(to(target), option),
            Self::PressKey(chord) => Action::PressKey(chord),
            Self::Hover(target) => Action::Hover(to(target)),
            Self::Withdraw => Action::Withdraw,
            Self::DoubleClick(target) => Action::DoubleClick(to(target)),
            Self::RightClick(target) => Action::RightClick(to(target)),
            Self::ModifiedClick(target, click, holding) => Action::ModifiedClick(to(target), click, holding),
            Self::Focus(target) => Action::Focus(to(target)),
            Self::Blur(target) => Action::Blur(to(target)),
            Self::Accept(target) => Action::Accept(to(target)),
            Self::Drag(source, side, destination) => Action::Drag(to(source), side, to(destination)),
            Self::Upload(target, file) => Action::Upload(to(target), file),
            Self::ScrollUp(target) => Action::ScrollUp(target.map(to)),
            Self::ScrollDown(target) => Action::ScrollDown(target.map(to)),
            Self::ScrollLeft(target) => Action::ScrollLeft(to(target)),
            Self::ScrollRight(target) => Action::ScrollRight(to(target)),
            Self::ScrollTo(target) => Action::ScrollTo(to(target)),
            Self::GoBack => Action::GoBack,
            Self::Reload => Action::Reload,
            Self::Wait => Action::Wait,
        }
    }

    /// Whether it moves a scroller by a screen.
    pub(crate) fn scrolls(&self) -> bool {
        matches!(self, Self::ScrollUp(_) | Self::ScrollDown(_) | Self::ScrollLeft(_) | Self::ScrollRight(_))
    }
}

impl Action {
    /// How a target question names this action's target: `7`, `3:2`, `Control+7`, `Enter` or `page`.
    pub(crate) fn target_key(&self) -> Option<String> {
        match self {
            Self::Select(index, option) => Some(format!("{index}:{}", option + 1)),
            Self::ModifiedClick(index, _, holding) => Some(format!("{holding}+{index}")),
            Self::PressKey(chord) => Some(chord.to_string()),
            Self::ScrollUp(None) | Self::ScrollDown(None) => Some("page".to_owned()),
            _ => self.element().map(|index| index.to_string()),
        }
    }

    /// Such as `CLICK [7] button "Find stays"`.
    pub(crate) fn describe(&self, page: &Observation) -> String {
        let target = self.element().map(|index| format!(" {}", page.element(index).label())).unwrap_or_default();
        let detail = match self {
            Self::TypeText(_, text) | Self::TypeKeys(_, text) | Self::Upload(_, text) => format!(" ← \"{text}\""),
            Self::Select(index, option) => page
                .element(*index)
                .options
                .get(*option)
                .map(|option| format!(" ← \"{}\"", option.label))
                .unwrap_or_default(),
            Self::PressKey(chord) => format!(" {chord}"),
            Self::Accept(_) => " Enter".to_owned(),
            Self::ModifiedClick(.., holding) => format!(" holding {holding}"),
            Self::Drag(_, side, destination) => format!(" {} {}", side.word(), page.element(*destination).label()),
            Self::Withdraw | Self::Blur(_) => " away".to_owned(),
            _ => String::new(),
        };
        format!("{}{target}{detail}", self.operation())
    }
}
