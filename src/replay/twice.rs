//! Keeps a decider that takes over from sending again what the replay already sent.

use crate::decide::Choice;
use crate::page::wording::{self, BACKWARD, FORWARD, MORE};
use crate::page::{Action, Chord, Element, Executed, Key, Observation, Role};
use crate::step::{Finder, Step};

/// The choice's action, if it presses a control as a replayed one did, with every field as it was then, and more often
/// than the steps that are `left` call for.
pub(super) fn resent(
    choice: &Choice,
    page: &Observation,
    history: (&[Executed], &[Executed]),
    left: &[Step],
) -> Option<Action> {
    let Choice::Act(action) = choice else { return None };
    resends(action, page, history, left).then(|| action.clone())
}

fn resends(action: &Action, page: &Observation, (replayed, since): (&[Executed], &[Executed]), left: &[Step]) -> bool {
    let Some(pressed) = sender(action, page) else { return false };
    let repeats = |earlier: &&Executed| {
        sender(&earlier.action, &earlier.page).is_some_and(|then| {
            let same_control = (&then.role, &then.name) == (&pressed.role, &pressed.name)
                && earlier.page.context(then.index) == page.context(pressed.index);
            let submits = |element: &Element| element.submits || element.editable;
            // Enter in a field sends what the form's button does.
            let same_form = submits(then) && submits(pressed) && then.editable != pressed.editable;
            let same_page =
                earlier.page.title == page.title && fields(&earlier.page).map(state).eq(fields(page).map(state));
            let only_grown = then.id == pressed.id && has_only_grown(&earlier.page, page, since);
            (same_control || same_form) && (same_page || only_grown)
        })
    };
    let finder = Finder::new(page);
    let calls_for_it = |step: &&Step| {
        let fits = |target| finder.resolve(target).iter().any(|spot| spot.id == pressed.id);
        matches!(step.core(), Step::Click { .. } | Step::Press { .. }) && step.target().is_some_and(fits)
    };
    replayed.iter().any(|earlier| repeats(&earlier))
        && since.iter().filter(repeats).count() >= left.iter().filter(calls_for_it).count()
}

/// The control by which the action may send something.
fn sender<'a>(action: &Action, page: &'a Observation) -> Option<&'a Element> {
    let element = match action {
        Action::Click(index) | Action::DoubleClick(index) => page.element(*index),
        Action::PressKey(Chord { key: Key::Enter, .. }) => return page.focused(),
        Action::PressKey(Chord { key: Key::Space, .. }) => page.focused()?,
        _ => return None,
    };
    let acts = match element.role {
        Role::Button | Role::Clickable | Role::Menuitem => true,
        Role::Link => page.address(element).is_none(),
        _ => false,
    };
    let reveals = element.popup || element.expanded.is_some();
    let pages = [FORWARD, BACKWARD, MORE].iter().any(|words| wording::says(element, words));
    (element.submits || (acts && !reveals && !pages)).then_some(element)
}

/// Whether every field is as it was, and those that came with the page's answer were left alone.
fn has_only_grown(then: &Observation, now: &Observation, since: &[Executed]) -> bool {
    let kept = |field: &Element| now.find(field.id).is_some_and(|now| state(now) == state(field));
    let was_used = |field: &Element| since.iter().filter_map(Executed::target).any(|target| target.id == field.id);
    fields(then).all(kept) && !fields(now).filter(|field| then.find(field.id).is_none()).any(was_used)
}

fn fields(page: &Observation) -> impl Iterator<Item = &Element> {
    page.elements.iter().filter(|it| it.editable || it.value.is_some() || it.checked.is_some())
}

fn state(field: &Element) -> (&str, Option<&str>, bool, Option<bool>) {
    (&field.name, field.value.as_deref(), field.filled, field.checked)
}
