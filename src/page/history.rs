//! The actions that were carried out, which are a decider's only memory.

use std::sync::Arc;
use std::time::Duration;

use super::{Action, Element, Observation};

#[derive(Clone, Debug)]
pub(crate) struct Executed {
    /// The observation that the action was chosen on.
    pub page: Arc<Observation>,
    pub action: Action,
    pub outcome: Outcome,
}

impl Executed {
    pub(crate) fn target(&self) -> Option<&Element> {
        self.action.element().map(|index| self.page.element(index))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// Whether the page differed afterwards, a clock's own ticking aside.
    pub changed: bool,
    /// What the field held after TYPE_TEXT, redacted. `None` for a password.
    pub read_back: Option<String>,
    /// Whether the page took what was given: the text, secrets and all; the file; the drop.
    pub taken: bool,
    /// The messages of the dialogs that the action opened, redacted.
    pub dialogs: Vec<String>,
    /// From the input to the next observation.
    pub took: Duration,
}
