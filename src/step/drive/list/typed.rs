//! A value that no list offers, and that the field may take as free text.

use std::time::Duration;

use super::List;
use crate::page::{Action, Element, Role, date, wording};
use crate::step::Step;
use crate::step::drive::scene::{Next, Phase};
use crate::step::drive::{popup, text};

/// How long a field that promises no suggestions is given to show some, while the page is busy.
const UNPROMISED: Duration = Duration::from_millis(1200);

impl List<'_> {
    pub(super) fn not_offered(&self, value: &str) -> Next {
        let (scene, control) = (self.scene, self.control);
        let free_text = scene.latitude.and_then(|latitude| latitude.free_text.as_deref());
        // Only a combobox promises that its value is one of a list.
        let is_free = control.role != Role::Combobox || date::time(value).is_some();
        let text = free_text.or(is_free.then_some(value)).filter(|_| self.values.len() == 1);
        // A button may open the field that takes its text.
        let is_stand_in = (control.editable || scene.is_loose())
            && self.options.len() < 3
            && control.role != Role::Combobox
            && self.popup.elements().filter(|it| it.editable).count() <= 1;
        match (text, self.filter()) {
            (Some(text), Some(field)) if field.id == control.id || is_stand_in => {
                match scene
                    .made(Phase::Filtered)
                    .filter(|typed| matches!(&typed.action, Action::TypeText(_, it) if it == text))
                {
                    Some(typed) => self.commit(field, typed, text),
                    None => scene.act(Action::TypeText(field.into(), text.to_owned()), Phase::Filtered),
                }
            }
            _ if self.options.is_empty() && scene.made(Phase::Filtered).is_none() => {
                Next::missing("it opens no list of options")
            }
            _ => Next::missing(format!("it has no option \"{value}\"; it offers {}", self.offer())),
        }
    }

    /// Of a field that promised no list.
    pub(super) fn after_typing(&self) -> Next {
        let (scene, value) = (self.scene, &self.values[0]);
        if self.label_picked(0).is_some() {
            return self.confirm();
        }
        let is_late =
            scene.page.busy && !scene.start.busy && scene.timer.waited < UNPROMISED && scene.actions.len() == 1;
        match (self.offered(0, false).filter(|_| scene.actions.len() == 1), scene.made(Phase::Main)) {
            (Some(pick @ Next::Act(..)), _) => pick,
            _ if is_late => Next::Wait,
            (_, Some(typed)) => self.commit(self.control, typed, value),
            (_, None) => Next::Done,
        }
    }

    /// Has the field take free text, where it may do so only on Enter or when it is left, and sees that it stays.
    fn commit(&self, field: &Element, typed: &crate::page::Executed, text: &str) -> Next {
        let scene = self.scene;
        let is_time = date::time(text).is_some();
        let is_guarded = wording::number(text).is_some_and(|_| text.parse::<f64>().is_ok())
            || is_time
            || field.role == Role::Combobox;
        let is_own = field.id == self.control.id;
        // Typing hides a select's face.
        let has_face = field.has_face || scene.before(field).has_face;
        let is_search =
            scene.latitude.is_some() && field.role == Role::Combobox && field.values.is_empty() && !has_face;
        if !is_search && is_own {
            if let Some(close) = popup::close(scene, field, &self.popup) {
                return close;
            }
            if is_guarded && field.focused && scene.made(Phase::Committed).is_none() {
                return Next::Act(Action::Blur(field.into()), Phase::Committed);
            }
        }
        let is_same_time = is_time && field.value.as_deref().and_then(date::time) == date::time(text);
        let refusal = || match field.role {
            Role::Combobox => format!("it has no option \"{text}\"; it offers {}", self.offer()),
            _ => text::refusal(field, text),
        };
        match scene.confirm(is_same_time || text::holds(scene, field, typed, text), refusal) {
            Next::Done if is_own && (field.role == Role::Combobox || text != self.values[0]) && !is_time => {
                Next::Restated(Step::Type { text: text.to_owned(), target: () })
            }
            next => next,
        }
    }
}
