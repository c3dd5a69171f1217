//! Which option is meant: of a native select, of a list that a driver opens, or of those that lie open on the page.

use std::sync::Arc;

use super::toggle;
use crate::decide::local::intent::{Intent, Manner, Value};
use crate::decide::local::likeness::WHOLE;
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click, tie};
use crate::decide::local::score::{FITS, Use};
use crate::decide::local::target::{Nature, Scope, Target};
use crate::decide::local::words::Label;
use crate::page::{Action, Block, Element, Role};
use crate::step::{Latitude, Step};

fn likeness(option: &Target, text: &str) -> f32 {
    let label = Label::new(text);
    let ways = option.ways.iter().filter(|way| way.ordinal.is_none() && !way.scopes.iter().any(Scope::is_binding));
    ways.map(|way| way.name.likeness(&label) - way.doubt).fold(0.0, f32::max)
}

/// The place and fit of the select's one best option.
pub(super) fn native_option(select: &Element, option: &Target) -> Option<(usize, f32)> {
    let enabled = select.options.iter().enumerate().filter(|(_, choice)| !choice.disabled);
    let mut fits: Vec<(usize, f32)> =
        enabled.map(|(at, choice)| (at, likeness(option, &choice.label))).filter(|(_, fit)| *fit >= FITS).collect();
    fits.sort_by(|a, b| b.1.total_cmp(&a.1));
    let tied =
        |(at, fit): &(usize, f32)| *fit == fits[0].1 && select.options[*at].label != select.options[fits[0].0].label;
    fits.first().copied().filter(|_| !fits.iter().any(tied))
}

pub(super) fn select(select: &Element, option: &Target) -> Move {
    match native_option(select, option) {
        Some((at, _)) if select.options[at].selected => {
            let values = select.options.iter().filter(|it| it.selected).map(|it| it.label.clone()).collect();
            Move::drive(Step::Set { target: select.into(), values }, true, Latitude::default())
        }
        Some((at, _)) => Move::Act(Action::Select(select.index, at), Stage::Final),
        None => {
            let some: Vec<&str> = select.options.iter().map(|choice| choice.label.as_str()).take(12).collect();
            Move::Refuse(format!("no one option of {} fits {}; it offers {some:?}", select.label(), option.text))
        }
    }
}

/// For a list whose options cannot be seen yet.
pub(super) fn latitude(value: &Value) -> Latitude {
    let (option, pattern) = (value.option.clone(), super::suggestion::pattern(value).cloned());
    let chooser = move |_: &str, labels: &[&str], is_last: bool| {
        let fit =
            |label: &&str| pattern.as_ref().map_or_else(|| likeness(&option, label), |it| f32::from(it.fits(label)));
        let fits: Vec<f32> = labels.iter().map(fit).collect();
        let best = fits.iter().copied().fold(0.0, f32::max);
        // The site's own order settles a tie: "London, England" comes before "London, Ontario".
        fits.iter().position(|fit| *fit > best - 0.01).filter(|_| best >= if is_last { FITS } else { WHOLE })
    };
    let parts = value.text.iter().flat_map(|text| text.split(['/', '>', '›', '→'])).map(|part| part.trim().to_owned());
    let path = Some(parts.collect::<Vec<_>>()).filter(|path| path.len() > 1).unwrap_or_default();
    Latitude { chooser: Some(Arc::new(chooser)), free_text: None, path, adds: true }
}

/// Whether a closed list shows this as its choice.
pub(super) fn shows(field: &Element, option: &Target) -> bool {
    [field.value.as_deref().unwrap_or_default(), &field.text].iter().any(|shown| likeness(option, shown) >= 0.95)
}

/// The option wherever it lies: a radio button, a link, an item of an open list, or in any native select.
pub(super) fn choose(scene: Scene, option: &Target) -> Plan {
    if scene.last(Stage::Changed).is_some() {
        return super::pointer::point(scene, option, crate::decide::local::intent::Gesture::Click);
    }
    let ranking = scene.rank(option, Use::Choose);
    let mut plan = scene.with_best(&option.being(Nature::Option), &ranking, |best| take(best.element));
    if let Some(row) = row_box(scene, option, ranking.best().map(|best| best.element)) {
        plan = row;
    }
    if let Some(native) = in_a_select(scene, option) {
        plan = plan.or_better(native);
    }
    let chosen = |field: &&Element| {
        field.role == Role::Combobox && !field.editable && field.kind != "select" && shows(field, option)
    };
    match scene.sight.page.elements.iter().find(chosen) {
        Some(field) => {
            let step = Step::Set { target: field.into(), values: field.value.iter().cloned().collect() };
            plan.or_better(Plan::new(Move::drive(step, true, Latitude::default()), 0.9))
        }
        None => plan,
    }
}

/// To select a table's row is to tick its box. Where its name is a link, only an action for the ticked rows says so.
fn row_box(scene: Scene, row: &Target, named: Option<&Element>) -> Option<Plan> {
    let in_bulk = || {
        let acts_here = |next: &Intent| {
            matches!(next, Intent::Set { manner: Manner::Choose, .. })
                && matches!(
                    super::plan(Scene { made: &[], upcoming: &Vec::new, ..scene }, next).next,
                    Move::Act(Action::Select(..), _)
                )
        };
        (scene.upcoming)().iter().any(acts_here)
    };
    let is_row = |name: &Element| name.checked.is_none() && scene.sight.is_in(name.node, &[Block::Row]);
    let said = row.ways.iter().any(|way| way.name.has("row"));
    if row.is_generic() || named.is_some_and(|name| !is_row(name) || (name.role != Role::Text && !said && !in_bulk())) {
        return None;
    }
    let plan = toggle::set(scene, row, Some(true));
    plan.next.target(scene.sight.page).is_some_and(|it| scene.sight.is_in(it.node, &[Block::Row])).then_some(plan)
}

/// The option, in whichever native select has it.
pub(super) fn in_a_select(scene: Scene, option: &Target) -> Option<Plan> {
    let selects = scene.sight.page.elements.iter().filter(|element| element.kind == "select");
    let mut native: Vec<_> = selects
        .filter_map(|select| Some((select, native_option(select, option)?.1 * if select.covered { 0.75 } else { 1.0 })))
        .collect();
    native.sort_by(|a, b| b.1.total_cmp(&a.1));
    let &(best, fit) = native.first()?;
    let rivals: Vec<&Element> =
        native[1..].iter().filter(|(_, other)| *other == fit).map(|(select, _)| *select).collect();
    let pressed =
        scene.memory.thing.as_ref().and_then(|thing| scene.rank(thing, Use::Set).best()).map(|found| found.element);
    let next = match pressed.filter(|pressed| native.iter().any(|(select, _)| select.id == pressed.id)) {
        Some(pressed) => select(pressed, option),
        // A bar of bulk actions is often repeated below its table.
        None if rivals.iter().all(|rival| {
            rival.options == best.options && rival.name == best.name && rivals.len() == 1 && !in_row(scene, rival)
        }) =>
        {
            select(best, option)
        }
        None => tie(&option.text, best, &rivals),
    };
    Some(Plan::new(scene.reaching(next), fit))
}

fn in_row(scene: Scene, element: &Element) -> bool {
    scene.sight.is_in(element.node, &[Block::Row, Block::Item])
}

fn take(option: &Element) -> Move {
    match option.role {
        _ if option.checked.is_some() && !option.role.is_menu_item() => toggle::to(option, Some(true)),
        Role::Text => click(option, Stage::Changed),
        _ => click(option, Stage::Final),
    }
}
