//! Typing into a field, and emptying one.

use super::scene::{Next, Phase, Scene};
use crate::page::wording::has_phrase;
use crate::page::{Action, Block, Element, Executed, Observation, Spot};
use crate::step::Step;

pub(super) fn enter(scene: Scene<'_>, target: Spot, text: &str) -> Next {
    let Some(field) = scene.control(target, |it| it.editable) else {
        return match scene.made(Phase::Main) {
            Some(typed) if typed.outcome.taken => Next::Done,
            _ => scene.lack("it takes no typed text; `Set` works a select or a picker"),
        };
    };
    match scene.made(Phase::Main) {
        None => scene.act(Action::TypeText(field.into(), text.to_owned()), Phase::Main),
        // A goal may say too much on purpose, to see that the field cuts it.
        Some(_)
            if scene.is_loose()
                && let Some(kept) = cut(field, text) =>
        {
            Next::Restated(Step::Type { text: kept.to_owned(), target: () })
        }
        Some(typed) => scene.confirm(holds(scene, field, typed, text), || refusal(field, text)),
    }
}

fn cut<'a>(field: &'a Element, text: &str) -> Option<&'a str> {
    field.value.as_deref().filter(|kept| field.is_full && text.starts_with(kept) && *kept != text)
}

pub(super) fn clear(scene: Scene<'_>, target: Spot) -> Next {
    match scene.control(target, Element::is_field) {
        Some(field) if !field.editable || !field.values.is_empty() => {
            Next::Become(vec![Step::Set { target, values: vec![String::new()] }])
        }
        _ => enter(scene, target, ""),
    }
}

/// Whether the field has the text still. Only the browser could compare a secret, as it was typed.
pub(super) fn holds(scene: Scene<'_>, field: &Element, typed: &Executed, text: &str) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let has = |field: &Element| match (&field.value, &typed.outcome.read_back) {
        (None, _) => typed.outcome.taken && field.filled != text.is_empty(),
        (Some(now), read_back) => {
            let is_as_typed = read_back.as_deref().map(squeezed).is_some_and(|then| then == *now || is_cut(now, &then));
            (typed.outcome.taken && is_as_typed) || scene.before(field).takes(now, text)
        }
    };
    // A field that opens something may hand the typing on to another in it, and a tag input makes a tag at a comma.
    let heir = scene.page.focused().filter(|it| it.editable && scene.start.find(it.id).is_none());
    let tags = |page: &Observation| {
        let tag = text.trim_end_matches([',', ';', ' ']);
        let shown = page.texts_in(0).filter(|(at, _)| page.enclosing(*at, Block::Alert).is_none());
        shown.filter(|(_, it)| tag != text && has_phrase(it, tag)).count()
    };
    let is_tagged = field.values.len() > scene.before(field).values.len()
        || (!field.filled && tags(scene.page) > tags(scene.start));
    has(field) || heir.is_some_and(has) || is_tagged
}

/// An observation keeps only the start of a long value.
fn is_cut(value: &str, whole: &str) -> bool {
    value.len() > 1000 && whole.starts_with(value.trim_end())
}

pub(super) fn refusal(field: &Element, text: &str) -> String {
    match field.value.as_deref() {
        Some(held) if !held.is_empty() => format!("the field holds \"{held}\", not \"{text}\""),
        _ if field.filled => "the field did not take the text".to_owned(),
        _ => "the field dropped the text, and is empty".to_owned(),
    }
}
