//! Checkboxes, radio buttons and switches. One that is right already is left alone.

use crate::decide::local::intent::Intent;
use crate::decide::local::plan::{Move, Plan, Scene};
use crate::decide::local::scope::are_peers;
use crate::decide::local::score::Use;
use crate::decide::local::target::Target;
use crate::page::Element;
use crate::step::{Latitude, Step};

fn state(element: &Element) -> Option<bool> {
    element.checked.or(element.selected)
}

pub(super) fn set(scene: Scene, target: &Target, on: Option<bool>) -> Plan {
    // "Tick Walk dog" may name the checkbox, or only the row that it is in.
    let ranking = scene.rank(
        &target.clone().or(Target::kind("checkbox").at(target), if target.is_generic() { 1.0 } else { 0.0 }),
        Use::Toggle,
    );
    if let Some(best) = ranking.best().filter(|best| best.every) {
        let each = ranking
            .0
            .iter()
            .filter(|other| other.every)
            .map(|other| Intent::Toggle { target: Target::pinned(other.element.id, &other.element.name), on });
        return Plan::new(Move::Become(each.collect()), best.score());
    }
    let plan = scene.with_best(target, &ranking, |best| to(best.element, on));
    // In "tick Cedar and Birch", Birch is a row to tick and not a link to follow.
    let before = scene.sight.last_input().and_then(|step| scene.again(step)).filter(|last| last.checked.is_some());
    let goes_on =
        ranking.best().zip(before).is_some_and(|(best, last)| are_peers(scene.sight, best.element.node, last.node));
    if goes_on { Plan { fit: plan.fit.max(1.0), ..plan } } else { plan }
}

pub(super) fn to(element: &Element, on: Option<bool>) -> Move {
    let on = on.unwrap_or(state(element) != Some(true));
    Move::drive(Step::Tick { target: element.into(), on }, state(element) == Some(on), Latitude::default())
}
