//! A caller's own decider, and what it can choose.

use std::marker::PhantomData;

use super::{Element, View};
use crate::decide::{self, DecideError, Decision, Situation};
use crate::page::{self, Action};

/// Any error.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// Chooses an agent's next step.
///
/// A choice is dropped if the page changes before it is carried out, and the decider is asked again. So work out
/// what is left to do from [`View::history`] and the page, not from what was chosen before.
pub trait Decider: Send {
    /// Chooses one step. An error ends [`Agent::step`](super::Agent::step) with its message, and nothing is done.
    fn decide<'a>(&mut self, view: View<'a>) -> impl Future<Output = Result<Choice<'a>, BoxError>> + Send;
}

/// One step. It cannot outlive the [`View`] that it was made on.
///
/// A choice that the page does not allow, such as a click on a disabled button, is an error and does nothing.
#[derive(Debug)]
#[must_use]
pub struct Choice<'a>(decide::Choice, PhantomData<View<'a>>);

/// A key for [`Choice::press`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Key {
    Enter,
    Escape,
    Tab,
    Space,
    ArrowUp,
    ArrowDown,
    ArrowLeft,
    ArrowRight,
}

impl<'a> Choice<'a> {
    /// Clicks the element, after scrolling to it if need be.
    pub fn click(element: Element<'a>) -> Self {
        Self::act(Action::Click(element.index()))
    }

    /// Double-clicks the element.
    pub fn double_click(element: Element<'a>) -> Self {
        Self::act(Action::DoubleClick(element.index()))
    }

    /// Rests the pointer on the element.
    pub fn hover(element: Element<'a>) -> Self {
        Self::act(Action::Hover(element.index()))
    }

    /// Replaces the field's text. A secret's placeholder, from [`View::inputs`], is typed as its value.
    pub fn type_text(field: Element<'a>, text: impl Into<String>) -> Self {
        Self::act(Action::TypeText(field.index(), text.into()))
    }

    /// Chooses the option at this place in [`Element::options`].
    pub fn select(list: Element<'a>, option: usize) -> Self {
        Self::act(Action::Select(list.index(), option))
    }

    /// Presses a key in the focused element.
    pub fn press(key: Key) -> Self {
        Self::act(Action::PressKey(page::Chord::of(match key {
            Key::Enter => page::Key::Enter,
            Key::Escape => page::Key::Escape,
            Key::Tab => page::Key::Tab,
            Key::Space => page::Key::Space,
            Key::ArrowUp => page::Key::ArrowUp,
            Key::ArrowDown => page::Key::ArrowDown,
            Key::ArrowLeft => page::Key::ArrowLeft,
            Key::ArrowRight => page::Key::ArrowRight,
        })))
    }

    /// Scrolls the page down by most of a screen, or gives `None` at its end.
    pub fn scroll_down(view: View<'a>) -> Option<Self> {
        Self::offered(view, Action::ScrollDown(None))
    }

    /// Scrolls the page up by most of a screen, or gives `None` at its top.
    pub fn scroll_up(view: View<'a>) -> Option<Self> {
        Self::offered(view, Action::ScrollUp(None))
    }

    /// Returns to the page before, or gives `None` if there is none.
    pub fn go_back(view: View<'a>) -> Option<Self> {
        Self::offered(view, Action::GoBack)
    }

    /// Waits until the page changes, for half a second at most.
    pub fn wait() -> Self {
        Self::act(Action::Wait)
    }

    /// Stops with [`Stop::Done`](super::Stop::Done).
    pub fn done() -> Self {
        Self(decide::Choice::Done, PhantomData)
    }

    /// Stops with [`Stop::Blocked`](super::Stop::Blocked).
    pub fn blocked(reason: impl Into<String>) -> Self {
        Self(decide::Choice::Blocked(reason.into()), PhantomData)
    }

    fn offered(view: View<'a>, action: Action) -> Option<Self> {
        view.0.space.allows(&action).then(|| Self::act(action))
    }

    fn act(action: Action) -> Self {
        Self(decide::Choice::Act(action), PhantomData)
    }
}

pub(super) struct Adapter<D>(pub D);

#[async_trait::async_trait]
impl<D: Decider> decide::Decider for Adapter<D> {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        let choice = self.0.decide(View(situation)).await.map_err(|error| DecideError::Provider(error.to_string()))?;
        Ok(Decision::certain("custom", choice.0))
    }
}
