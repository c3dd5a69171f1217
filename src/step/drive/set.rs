//! `Set`: which driver a control takes.

use super::scene::{Next, Phase, Scene, listed};
use super::{date, group, list, number, options, time};
use crate::page::{self, Action, Composite, Element, Observation, Role, Spot};
use crate::step::Step;

pub(super) fn set(scene: Scene<'_>, target: Spot, values: &[String]) -> Next {
    let page = scene.page;
    let own = page.control_at(target.node).filter(|it| it.holds_value() || it.popup);
    let dates: Option<Vec<_>> = values.iter().map(|value| page::date::iso(value)).collect();
    let dates = dates.filter(|dates| dates.len() <= 2);
    if own.is_none_or(|own| !own.editable && own.role != Role::Combobox)
        && let Some(composite) = composite_in(scene.finder.composites(), page, target.node)
    {
        return group::set(scene, composite, values);
    }
    let first_field = || page.controls_in(target.node).find(|it| it.is_field());
    let inner = || scene.control(target, Element::holds_value).or_else(|| first_field().filter(|_| values.len() == 2));
    let opener = || scene.control(target, |it| it.popup).or_else(|| page.control_at(target.node));
    let holds_calendar = || scene.finder.calendar().days.iter().any(|day| page.holds(target.node, day.node));
    if let Some(dates) = dates.as_ref().filter(|_| own.is_none() && first_field().is_none() && holds_calendar()) {
        return date::in_calendar(scene, target, dates);
    }
    let Some(control) = own.or_else(inner).or_else(opener) else {
        return scene.lack("it is no field, and holds no one field");
    };
    match (values, dates) {
        _ if control.kind == "select" => native_select(scene, control, values),
        _ if control.kind == "file" => Next::missing("a file field takes `Upload \"NAME\" to …`"),
        ([value], _) if control.checked.is_some() => match value.to_lowercase().as_str() {
            state @ ("true" | "on" | "false" | "off") => {
                Next::Become(vec![Step::Tick { target: control.into(), on: matches!(state, "true" | "on") }])
            }
            _ => Next::missing("it is on or off: use Tick or Untick"),
        },
        ([value], _) if control.has_native_picker() || control.role == Role::Slider => {
            number::assign(scene, control, value)
        }
        ([value], _) if control.role == Role::Spinbutton && control.editable => number::assign(scene, control, value),
        ([_, _], _) if control.has_native_picker() || control.role == Role::Slider => {
            group::pair_from(scene, control, values)
        }
        (_, Some(dates)) => date::set(scene, control, &dates, values),
        ([value], _) if let Some(clock) = page::date::time(value) => time::set(scene, control, value, clock),
        _ => list::set(scene, control, values),
    }
}

/// The one that the node is, or the only one in it.
pub(super) fn composite_in<'a>(all: &'a [Composite], page: &Observation, node: usize) -> Option<&'a Composite> {
    let inner: Vec<&Composite> = all.iter().filter(|it| page.holds(node, it.node)).collect();
    let is_whole =
        |it: &&Composite| page.controls_in(node).all(|field| !field.is_field() || page.holds(it.node, field.node));
    inner.iter().copied().find(|it| it.node == node).or(inner
        .first()
        .copied()
        .filter(|_| inner.len() == 1)
        .filter(is_whole))
}

fn native_select(scene: Scene<'_>, select: &Element, values: &[String]) -> Next {
    let enabled: Vec<usize> = (0..select.options.len()).filter(|&at| !select.options[at].disabled).collect();
    let labels: Vec<Vec<&str>> = enabled.iter().map(|&at| vec![select.options[at].label.as_str()]).collect();
    let mut wanted = Vec::new();
    for value in values.iter().filter(|value| !(select.multiple && value.is_empty())) {
        let is_shown = |at: &usize| select.options[*at].selected && select.options[*at].label == *value;
        let blank = enabled.iter().copied().find(|&at| value.is_empty() && select.options[at].blank);
        let chosen = || options::choose(scene, value, &labels, true).ok().map(|at| enabled[at]);
        match (0..select.options.len()).find(is_shown).or(blank).or_else(chosen) {
            Some(place) => wanted.push(place),
            None if scene.made(Phase::Main).is_some() => return Next::Done,
            None => return scene.lack(format!("it has no option \"{value}\"; it offers {}", listed(labels.concat()))),
        }
    }
    if wanted.len() > 1 && !select.multiple {
        return Next::missing("it takes one value");
    }
    let differs =
        |at: &usize| select.options[*at].selected != wanted.contains(at) && (select.multiple || wanted.contains(at));
    let Some(place) = (0..select.options.len()).find(differs) else { return Next::Done };
    let was_tried =
        |it: &page::Executed| matches!(it.action, Action::Select(_, tried) if tried == place || scene.is_inferred);
    if !scene.moves(|phase| *phase == Phase::Main).any(was_tried) {
        return scene.act(Action::Select(select.into(), place), Phase::Main);
    }
    let label = &select.options[place].label;
    scene.confirm(options::has_moved_to_page(scene, select, label), || {
        format!("it went back to \"{}\"", select.value.as_deref().unwrap_or_default())
    })
}
