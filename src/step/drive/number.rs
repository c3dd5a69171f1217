//! Sliders, number fields, and inputs whose picker is the browser's own.

use super::scene::{Next, Phase, Scene};
use crate::page::wording::number;
use crate::page::{Action, Element, Role};

pub(super) fn assign(scene: Scene<'_>, field: &Element, value: &str) -> Next {
    let is_numeric = matches!(field.role, Role::Slider | Role::Spinbutton);
    let held = field.value.as_deref().unwrap_or_default();
    let holds =
        held.eq_ignore_ascii_case(value) || (is_numeric && number(held).is_some() && number(held) == number(value));
    let refusal = || format!("it shows \"{held}\", not \"{value}\"");
    if scene.made(Phase::Main).is_some() {
        // A number field may take any text, and hold it to its limits only when it is left.
        let is_typed = field.role == Role::Spinbutton && !field.kind.is_empty() && !scene.is_inferred;
        return match scene.made(Phase::Committed) {
            None if is_typed && field.focused => Next::Act(Action::Blur(field.into()), Phase::Committed),
            _ => scene.confirm(holds || scene.is_inferred && !held.is_empty() && is_nearest(scene, field), refusal),
        };
    }
    if holds {
        return Next::Done;
    }
    if is_numeric && number(value).is_none() && (!value.is_empty() || field.role == Role::Slider) {
        return Next::missing(format!("it takes a number, not \"{value}\""));
    }
    let order = |bound: &str| match is_numeric {
        _ if bound.is_empty() || value.is_empty() => None,
        true => number(value)?.partial_cmp(&number(bound)?),
        false => Some(value.cmp(bound)),
    };
    match (order(&field.bounds.min), order(&field.bounds.max)) {
        (Some(order), _) if order.is_lt() => Next::missing(format!("it goes no lower than {}", field.bounds.min)),
        (_, Some(order)) if order.is_gt() => Next::missing(format!("it goes no higher than {}", field.bounds.max)),
        _ if !field.editable => scene.lack("it is read-only"),
        _ => scene.act(Action::TypeText(field.into(), value.to_owned()), Phase::Main),
    }
}

/// A time input adds the seconds that were left out, or drops those that are zero.
fn is_nearest(scene: Scene<'_>, field: &Element) -> bool {
    scene.made(Phase::Main).is_some_and(|typed| typed.outcome.taken && typed.outcome.read_back == field.value)
}
