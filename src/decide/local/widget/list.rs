//! Choosing among options: native selects, lists that a button opens, and options that lie open on the page.

use super::toggle;
use crate::decide::local::intent::{Intent, Manner, Value};
use crate::decide::local::likeness::WHOLE;
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click};
use crate::decide::local::score::{self, FITS, Use};
use crate::decide::local::target::{Nature, Scope, Target};
use crate::decide::local::words::Label;
use crate::page::{Action, Block, Element, Executed};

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
        Some((at, _)) if select.options[at].selected => Move::Satisfied,
        Some((at, _)) => Move::Act(Action::Select(select.index, at), Stage::Final),
        None => {
            let some: Vec<&str> = select.options.iter().map(|choice| choice.label.as_str()).take(12).collect();
            Move::Refuse(format!("no one option of {} fits {}; it offers {some:?}", select.label(), option.text))
        }
    }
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
        field.role == "combobox" && !field.editable && field.kind != "select" && shows(field, option)
    };
    match scene.sight.page.elements.iter().find(chosen) {
        Some(_) => plan.or_better(Plan::new(Move::Satisfied, 0.9)),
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
    if row.is_generic() || named.is_some_and(|name| !is_row(name) || (name.role != "text" && !said && !in_bulk())) {
        return None;
    }
    let plan = toggle::set(scene, row, Some(true));
    let ticks = |action: &Action| {
        action.element().is_some_and(|index| scene.sight.is_in(scene.sight.page.element(index).node, &[Block::Row]))
    };
    matches!(&plan.next, Move::Act(action, _) if ticks(action)).then_some(plan)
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
        None => Move::Refuse(crate::decide::local::explain::tie(scene.sight.page, &option.text, best, &rivals)),
    };
    Some(Plan::new(scene.reaching(next), fit))
}

fn in_row(scene: Scene, element: &Element) -> bool {
    scene.sight.is_in(element.node, &[Block::Row, Block::Item])
}

fn take(option: &Element) -> Move {
    match option.role.as_str() {
        _ if option.checked.is_some() && !option.role.starts_with("menuitem") => toggle::to(option, Some(true)),
        "text" => click(option, Stage::Changed),
        _ => click(option, Stage::Final),
    }
}

pub(super) fn open_already(scene: Scene, field: &Element, value: &Value) -> Move {
    let ranking = score::rank_among(scene.sight, &value.option, Use::Choose, &|element| {
        element.id != field.id && !element.covered
    });
    ranking.best().map_or_else(|| Move::Missing(value.option.clone()), |best| take(best.element))
}

/// The option, in the list that a press has opened.
pub(super) fn pick(scene: Scene, opened: &Executed, value: &Value) -> Plan {
    let (sight, option) = (scene.sight, &value.option);
    if scene.last(Stage::Changed).is_some_and(|step| step.outcome.changed) {
        return Plan::sure(Move::Satisfied);
    }
    let is_new =
        |element: &Element| opened.page.find(element.id).is_none_or(|before| before.covered || before.role == "option");
    let ranking = score::rank_among(sight, option, Use::Choose, &is_new);
    let filter = sight.page.elements.iter().find(|element| element.editable && (is_new(element) || element.focused));
    let may_filter = filter.zip(value.text.as_ref()).filter(|_| scene.last(Stage::Typed).is_none());
    let scroller =
        sight.page.elements.iter().find(|element| is_new(element) && element.scroll.is_some_and(|scroll| scroll.down));
    if ranking.best().is_some_and(|best| best.features.name >= WHOLE || (may_filter.is_none() && !sight.page.busy)) {
        return scene.with_best(option, &ranking, |best| take(best.element));
    }
    if let Some(select) =
        sight.page.elements.iter().find(|element| is_new(element) && native_option(element, option).is_some())
    {
        return Plan::sure(self::select(select, option));
    }
    match (may_filter, scroller) {
        (Some((filter, text)), _)
            if filter.role != "combobox"
                && !sight
                    .page
                    .elements
                    .iter()
                    .any(|element| is_new(element) && !element.editable && element.role != "button") =>
        {
            // The press opened an editor, not a list.
            let field = Some(Target::pinned(filter.id, &filter.name));
            Plan::sure(Move::Become(vec![Intent::Set { field, value: Value::exactly(text), manner: Manner::Type }]))
        }
        (Some((filter, text)), _) => Plan::sure(Move::Act(Action::TypeText(filter.index, text.clone()), Stage::Typed)),
        (None, Some(scroller)) if !sight.page.busy => {
            Plan::sure(Move::Act(Action::ScrollDown(Some(scroller.index)), Stage::Stepped))
        }
        _ => scene.wait_up_to(if sight.page.busy { 5.0 } else { 0.5 }).unwrap_or_else(|| match ranking.best() {
            Some(_) => scene.with_best(option, &ranking, |best| take(best.element)),
            None => {
                let shown: Vec<&str> = sight
                    .page
                    .elements
                    .iter()
                    .filter(|element| is_new(element))
                    .map(|element| element.name.as_str())
                    .take(12)
                    .collect();
                let list = opened.target().map(Element::label).unwrap_or_default();
                Plan::sure(Move::Refuse(format!("{list} offers nothing that fits {}; it shows {shown:?}", option.text)))
            }
        }),
    }
}
