//! Suggestions that follow typing.

use super::search::is_search_field;
use crate::decide::local::intent::{Intent, Manner, Value};
use crate::decide::local::likeness::WHOLE;
use crate::decide::local::plan::{Plan, Scene, Stage, click};
use crate::decide::local::score::{self, Use};
use crate::decide::local::target::Pattern;
use crate::page::{Block, Element, Role};

pub(super) fn pattern(value: &Value) -> Option<&Pattern> {
    value.option.ways.iter().find_map(|way| way.pattern.as_ref())
}

/// The move that takes the suggestion for a value just typed, if one is called for.
pub(super) fn pick(scene: Scene, field: &Element, value: &Value, manner: Manner) -> Option<Plan> {
    let sight = scene.sight;
    let suggests = field.popup || field.role == Role::Combobox;
    let needed = manner == Manner::Choose || value.text.is_none();
    let is_offer = |element: &Element| {
        let floating = sight.is_in(element.node, &[Block::Overlay, Block::Menu])
            || (element.role == Role::Clickable && (needed || suggests));
        !element.covered
            && (element.role == Role::Option || (sight.is_fresh(element) && floating && element.checked.is_none()))
    };
    let ranking = score::rank_among(sight, &value.option, Use::Choose, &is_offer);
    if value.text.as_ref().is_some_and(String::is_empty) || (ranking.best().is_none() && !suggests && !needed) {
        return None;
    }
    if !needed
        && (is_search_field(sight, field) && manner == Manner::Type || left_to_next_clause(scene, manner, &is_offer))
    {
        return None;
    }
    // The site's own order settles a tie: "London, England" comes before "London, Ontario".
    let top = ranking.best().map_or(0.0, |best| best.fit());
    let first = ranking.0.iter().filter(|other| other.fit() > top - 0.01).min_by_key(|other| other.element.index);
    let sure = first.filter(|best| best.features.name >= WHOLE - 0.05);
    let patience = if sight.page.busy {
        3.0
    } else if needed && suggests {
        1.0
    } else {
        0.0
    };
    if sure.is_none()
        && let Some(wait) = scene.wait_up_to(patience)
    {
        return Some(wait);
    }
    let chosen = sure.or(first.filter(|_| manner != Manner::Type));
    chosen
        .map(|best| Plan::sure(click(best.element, Stage::Final)))
        .or_else(|| value.text.is_none().then(|| Plan::missing(&value.option)))
}

/// Whether the goal itself goes on to say what becomes of the text, or only asked to type it.
fn left_to_next_clause(scene: Scene, manner: Manner, is_offer: &dyn Fn(&Element) -> bool) -> bool {
    let upcoming = (scene.upcoming)();
    let handles = |intent: &Intent| match intent {
        Intent::Key(_) => true,
        Intent::Point { target, .. }
        | Intent::Set { field: None, value: Value { option: target, .. }, manner: Manner::Choose } => {
            target.text.contains("suggestion")
                || score::rank_among(scene.sight, target, Use::Choose, is_offer).best().is_some()
        }
        _ => false,
    };
    upcoming.iter().any(handles) || (upcoming.is_empty() && manner == Manner::Type)
}
