//! Keeps a decider that takes over from sending again what the replay already sent.

use super::lock::Entry;
use super::target::Finder;
use super::wording::{self, BACKWARD, FORWARD, MORE};
use crate::page::{Action, Element, Executed, Key, Observation};

/// Whether the action presses a button or Enter as a replayed one did, with every field as it was then, and no entry
/// that is `left` calls for that.
pub(super) fn resends(action: &Action, finder: Finder<'_>, replayed: &[Executed], left: &[Entry]) -> bool {
    let page = finder.page;
    let Some(pressed) = sender(action, page) else { return false };
    let repeats = |earlier: &Executed| {
        sender(&earlier.action, &earlier.page).is_some_and(|then| {
            let same_control = (&then.role, &then.name) == (&pressed.role, &pressed.name)
                && earlier.page.context(then.index) == page.context(pressed.index);
            let submits = |element: &Element| element.submits || element.editable;
            // Enter in a field sends what the form's button does.
            let same_form = submits(then) && submits(pressed) && then.editable != pressed.editable;
            (same_control || same_form) && earlier.page.title == page.title && fields(&earlier.page).eq(fields(page))
        })
    };
    let called_for = |entry: &Entry| {
        let fits = |target| finder.find(target).iter().any(|element| element.index == pressed.index);
        entry.operation == action.operation() && entry.on.as_ref().is_some_and(fits)
    };
    replayed.iter().any(repeats) && !left.iter().any(called_for)
}

/// The control by which the action may send something.
fn sender<'a>(action: &Action, page: &'a Observation) -> Option<&'a Element> {
    let element = match action {
        Action::Click(index) | Action::DoubleClick(index) => page.element(*index),
        Action::PressKey(Key::Enter) => return page.focused(),
        _ => return None,
    };
    let reveals = element.popup || element.expanded.is_some();
    let pages = [FORWARD, BACKWARD, MORE].iter().any(|words| wording::says(element, words));
    (element.submits || (element.role == "button" && !reveals && !pages)).then_some(element)
}

fn fields(page: &Observation) -> impl Iterator<Item = (&str, Option<&str>, bool, Option<bool>)> {
    let fields = page.elements.iter().filter(|it| it.editable || it.value.is_some() || it.checked.is_some());
    fields.map(|field| (field.name.as_str(), field.value.as_deref(), field.filled, field.checked))
}
