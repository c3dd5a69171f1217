//! The actions of a lock file of version 1, and the steps that they stand for.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::play::{Errand, ReplayEntry};
use crate::page::{Click, Key, Role};
use crate::step::{Clue, Locator, Noun, Place, Step, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum RecordedOperation {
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
}

/// One action, by what it meant. Its texts keep their placeholders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RecordedAction {
    #[serde(rename = "do")]
    operation: RecordedOperation,
    /// The control; for a key, the one that has the focus. Left out for the page itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    on: Option<RecordedControl>,
    /// The text to type, the option to select, or the name in the task's `files` to upload.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    key: Option<Key>,
    /// The state that a toggle is to have. One that already has it is left alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checked: Option<bool>,
    /// It leads to another page, which the next action waits for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    navigates: bool,
    /// It dismisses a popup, which may be absent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    optional: bool,
    /// It is done until the next action's target appears, which may be never or many times.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    repeat: bool,
}

/// A control, by what a person would call it. It must fit exactly one control of the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RecordedControl {
    role: String,
    /// Its accessible name, else its placeholder.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    /// Instead of a name: the date that it stands for in a calendar, which is paged to that month.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    day: Option<String>,
    /// The title of its dialog, empty if that has none. Left out, it is in no dialog.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dialog: Option<String>,
    /// The title of its frame, empty if that has none. Left out, it is in no frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    frame: Option<String>,
    /// Phrases right next to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    beside: Vec<String>,
    /// Phrases of its own row, item, card or section.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    within: Vec<String>,
    /// Headings, labels, columns and landmarks that it falls under.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    under: Vec<String>,
    /// The phrase just before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    after: Vec<String>,
    /// Where it leads.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    href: Vec<String>,
    /// Words from its markup, where the page shows nothing that tells it apart.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hint: Vec<String>,
    /// Its form has this submit button more than once, and any of them will do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    twins: bool,
}

impl RecordedControl {
    fn locator(&self) -> Locator {
        let role = Role::named(&self.role).unwrap_or_default();
        let noun = if role == Role::Text { Noun::Text } else { Noun::Role(role) };
        let clues = [
            (Clue::Beside, &self.beside),
            (Clue::Within, &self.within),
            (Clue::Under, &self.under),
            (Clue::After, &self.after),
            (Clue::Href, &self.href),
            (Clue::Hint, &self.hint),
        ];
        let clues =
            clues.into_iter().flat_map(|(clue, texts)| texts.iter().map(move |text| Place::Clue(clue, text.clone())));
        let around = [(Clue::Dialog, &self.dialog), (Clue::Frame, &self.frame)];
        let around = around.into_iter().filter_map(|(clue, title)| Some(Place::Clue(clue, title.clone()?)));
        let count = Place::Clue(if self.twins { Clue::Twins } else { Clue::Single }, String::new());
        let thing = Thing::new(noun, self.day.as_ref().unwrap_or(&self.name));
        Locator { thing, places: clues.chain(around).chain([count]).collect() }
    }
}

impl RecordedAction {
    /// Fails with what it lacks.
    pub(super) fn entry(&self) -> Result<ReplayEntry, String> {
        let lacks =
            |key: &str| format!("{} has no `{key}`", serde_json::json!(self.operation).as_str().unwrap_or_default());
        let on = self.on.as_ref().map(RecordedControl::locator);
        let target = || on.clone().ok_or_else(|| lacks("on"));
        let text = || self.text.clone().ok_or_else(|| lacks("text"));
        let (mut errand, is_down) = (Errand::Step, self.operation == RecordedOperation::ScrollDown);
        let step = match (self.operation, self.checked) {
            (RecordedOperation::Click, Some(on)) => Step::Tick { target: target()?, on },
            (RecordedOperation::Click, None) => Step::click(target()?),
            (RecordedOperation::DoubleClick, _) => {
                Step::Click { click: Click::Double, target: target()?, holding: None }
            }
            (RecordedOperation::Hover, _) => Step::Hover(target()?),
            (RecordedOperation::TypeText, _) => Step::Type { target: target()?, text: text()? },
            (RecordedOperation::Upload, _) => Step::Upload { target: target()?, file: text()? },
            (RecordedOperation::Select, toggled) => {
                errand = toggled.map_or(errand, Errand::Toggle);
                Step::Set { target: target()?, values: vec![text()?] }
            }
            (RecordedOperation::PressKey, _) => {
                Step::Press { keys: self.key.ok_or_else(|| lacks("key"))?.to_string(), target: on }
            }
            (RecordedOperation::GoBack, _) => Step::GoBack,
            (RecordedOperation::ScrollUp | RecordedOperation::ScrollDown, _) => {
                errand = Errand::Scroll { down: is_down };
                Step::Press { keys: if is_down { "PageDown" } else { "PageUp" }.to_owned(), target: on }
            }
        };
        let step = match step.target().filter(|_| self.optional).cloned() {
            Some(condition) => Step::If { condition, then: Box::new(step) },
            None => step,
        };
        Ok(ReplayEntry { step, errand, navigates: self.navigates, repeat: self.repeat, is_sentence: false })
    }
}
