//! Gives a control back what it had before a `Set` that failed.

use super::scene::{Next, Phase, Scene};
use super::set::composite_in;
use super::{date, group, options};
use crate::page::{self, Action, CompositeKind, Element, Observation, Role, Spot};
use crate::step::Step;

/// Each end of a range may hold the other back once.
const MOST_RETYPINGS: usize = 3;

/// `then` is the target on the page `start`.
pub(super) fn restore(scene: Scene<'_>, target: Spot, start: &Observation, then: Spot, is_range: bool) -> Next {
    let is_plain = |it: &&Element| {
        it.editable
            && it.typed
            && it.values.is_empty()
            && !it.has_face
            && !it.has_native_picker()
            && it.role != Role::Slider
    };
    // A combobox's text is a choice to be picked again, unless it is a date or a time.
    let is_free =
        |it: &&Element| it.role != Role::Combobox || it.value.as_deref().is_some_and(page::date::is_day_or_time);
    if let Some(field) =
        start.control_at(then.node).filter(is_plain).filter(is_free).and_then(|it| scene.page.find(it.id))
    {
        let end = group::partner(scene, field).filter(|_| is_range);
        return retype(scene, start, [Some(field), end].into_iter().flatten().collect());
    }
    match reading(start, then).filter(|values| Some(values) != reading(scene.page, target).as_ref()) {
        Some(values) => Next::Become(vec![Step::Set { target, values }]),
        None => Next::Done,
    }
}

fn retype(scene: Scene<'_>, start: &Observation, fields: Vec<&Element>) -> Next {
    let last = scene.made(Phase::Main).and_then(|typed| scene.page.find(typed.target()?.id));
    if let Some(field) = last.filter(|it| it.focused && scene.phases.last() == Some(&Phase::Main)) {
        return Next::Act(Action::Blur(field.into()), Phase::Committed);
    }
    let mut changed = fields.into_iter().filter_map(|field| {
        let text = start.find(field.id)?.value.as_ref().filter(|text| field.value.as_ref() != Some(text))?;
        Some((field, text)).filter(|_| last.is_none_or(|last| last.id != field.id))
    });
    match changed.next().filter(|_| scene.count(Phase::Main) < MOST_RETYPINGS) {
        Some((field, text)) => scene.act(Action::TypeText(field.into(), text.clone()), Phase::Main),
        None => Next::Done,
    }
}

/// What a `Set` would have to say to give the control the value that it has.
fn reading(page: &Observation, target: Spot) -> Option<Vec<String>> {
    if let Some(composite) = composite_in(&page.composites(), page, target.node) {
        let value = |&part: &usize| page.control_at(part)?.value.clone();
        return match composite.kind {
            CompositeKind::Stepper => Some(vec![page.count(composite)?.to_string()]),
            CompositeKind::Pair => composite.parts.iter().map(value).collect(),
            CompositeKind::Segments => date::reading(page, composite),
            CompositeKind::Choices | CompositeKind::Rating => None,
        };
    }
    let control = page.controls_in(target.node).find(|it| it.value.is_some() && it.kind != "select")?;
    if let Some(days) = date::days_shown(control) {
        return Some(days);
    }
    Some(options::chosen(control)).filter(|chosen| !chosen.is_empty()).or(Some(vec![String::new()]))
}
