//! What a caller's own decider may know.

use std::fmt;

use crate::decide::Situation;
use crate::page::{self, Action, Executed, Index, Observation};

/// The goal, the page as it is now, and the actions so far. Secrets appear only as placeholders.
#[derive(Clone, Copy)]
pub struct View<'a>(pub(super) Situation<'a>);

impl<'a> View<'a> {
    /// The goal, as it was given.
    pub fn goal(self) -> String {
        self.0.goal.text.shown()
    }

    /// Each input's field name and text.
    pub fn inputs(self) -> impl Iterator<Item = (&'a str, String)> {
        self.0.goal.inputs.iter().map(|input| (input.name.as_str(), input.text.shown()))
    }

    /// The page's address.
    pub fn url(self) -> &'a str {
        &self.0.page.url
    }

    /// The page's title.
    pub fn title(self) -> &'a str {
        &self.0.page.title
    }

    /// The text in the viewport, cut to a few thousand characters.
    pub fn text(self) -> &'a str {
        &self.0.page.text
    }

    /// The page's controls in document order, in view or not.
    pub fn elements(self) -> impl Iterator<Item = Element<'a>> {
        self.0.page.elements.iter().map(move |element| Element { page: self.0.page, element })
    }

    /// The actions that were carried out, the first first.
    pub fn history(self) -> impl ExactSizeIterator<Item = PastAction<'a>> + DoubleEndedIterator {
        self.0.history.iter().map(PastAction)
    }
}

/// A control of the page.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    page: &'a Observation,
    element: &'a page::Element,
}

impl<'a> Element<'a> {
    /// Its ARIA role, such as `button` or `textbox`. A control without one is `clickable`, `text` or `scroller`.
    pub fn role(self) -> &'a str {
        self.element.role.name()
    }

    /// Its accessible name, else the text that a person would take for its label.
    pub fn name(self) -> &'a str {
        &self.element.name
    }

    /// Words of its row, card or section that tell it from others of its role and name. Empty if there are no others.
    pub fn context(self) -> String {
        self.page.context(self.element.index)
    }

    /// A field's text, or a list's chosen option. `None` for a password.
    pub fn value(self) -> Option<&'a str> {
        self.element.value.as_deref()
    }

    /// `None` unless it can be checked.
    pub fn checked(self) -> Option<bool> {
        self.element.checked
    }

    /// The options of a native `select`.
    pub fn options(self) -> impl Iterator<Item = &'a str> {
        self.element.options.iter().map(|option| option.label.as_str())
    }

    /// Whether it takes typed text.
    pub fn is_editable(self) -> bool {
        self.element.editable
    }

    /// Whether it is neither disabled nor covered.
    pub fn is_usable(self) -> bool {
        !self.element.disabled && !self.element.covered
    }

    pub(super) fn index(self) -> Index {
        self.element.index
    }
}

/// An action that was carried out. It displays as, say, `CLICK [7] button "Save"`.
#[derive(Clone, Copy)]
pub struct PastAction<'a>(&'a Executed);

impl<'a> PastAction<'a> {
    /// Such as `CLICK`, `TYPE_TEXT` or `WAIT`.
    pub fn operation(self) -> &'static str {
        self.0.action.operation().name()
    }

    /// The name that its target had then.
    pub fn target_name(self) -> Option<&'a str> {
        self.0.target().map(|element| element.name.as_str())
    }

    /// The text that it typed.
    pub fn text(self) -> Option<&'a str> {
        match &self.0.action {
            Action::TypeText(_, text) => Some(text),
            _ => None,
        }
    }

    /// Whether the page differed afterwards.
    pub fn changed_page(self) -> bool {
        self.0.outcome.changed
    }
}

impl fmt::Display for PastAction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.action.describe(&self.0.page))
    }
}

impl fmt::Debug for PastAction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.element.label())
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View").field("url", &self.url()).finish_non_exhaustive()
    }
}
