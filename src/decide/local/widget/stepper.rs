//! A number between a plus and a minus button.

use crate::decide::local::intent::Value;
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click};
use crate::decide::local::score::{self, Use};
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;

/// `None` where the field has no stepper.
pub(super) fn step(scene: Scene, field: &Target, value: &Value) -> Option<Plan> {
    let (sight, wanted) = (scene.sight, VOCABULARY.number(value.text.as_deref()?)?);
    let button = |names| {
        score::rank_among(sight, &Target::any_of(names).at(field), Use::Press, &|element| element.role != "link").best()
    };
    let (more, fewer) = (button(&VOCABULARY.controls.more)?, button(&VOCABULARY.controls.fewer)?);
    let stepper = sight.page.subtree(sight.common(more.element.node, fewer.element.node));
    let number = |at: usize| {
        sight
            .element_at(at)
            .and_then(|element| element.value.as_deref())
            .unwrap_or(sight.page.words(at))
            .parse::<i64>()
            .ok()
    };
    let shown =
        stepper.clone().find_map(number).filter(|_| stepper.len() < 16 && more.element.id != fewer.element.id)?;
    if stepper.clone().any(|at| sight.element_at(at).is_some_and(|element| element.editable)) {
        return None;
    }
    let button = if wanted > shown { more.element } else { fewer.element };
    let stuck = button.disabled || scene.last(Stage::Stepped).is_some_and(|step| !step.outcome.changed);
    let next = match shown {
        _ if shown == wanted => Move::Satisfied,
        _ if stuck => Move::Refuse(format!("{} stops at {shown}", field.text)),
        _ => scene.reaching(click(button, Stage::Stepped)),
    };
    Some(Plan::new(next, more.features.scope * if more.element.covered { 0.75 } else { 1.0 }))
}
