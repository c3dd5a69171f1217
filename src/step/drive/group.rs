//! Fields that are made of several controls.

use super::scene::{Next, Phase, Scene, listed};
use super::{date, options, toggle};
use crate::page::wording::number;
use crate::page::{Action, Composite, CompositeKind, Element, Role};
use crate::step::Step;

pub(super) fn set(scene: Scene<'_>, composite: &Composite, values: &[String]) -> Next {
    let parts = scene.page.parts_of(composite);
    match (composite.kind, values) {
        (CompositeKind::Choices | CompositeKind::Rating, _) => choose(scene, &parts, values),
        (CompositeKind::Segments, _) => date::in_segments(scene, &parts, values),
        (CompositeKind::Stepper, [value]) => step(scene, composite, value),
        (CompositeKind::Pair, [_, _]) => pair(parts[0], parts[1], values),
        (CompositeKind::Stepper, _) => Next::missing("it takes one value"),
        (CompositeKind::Pair, _) => Next::missing("it takes two values, one for each end"),
    }
}

/// The field after this one in the same small box, which holds the other end of a range.
pub(super) fn partner<'a>(scene: Scene<'a>, first: &Element) -> Option<&'a Element> {
    let page = scene.page;
    let fields = |node: usize| page.controls_in(node).filter(|it| it.is_field()).collect::<Vec<_>>();
    let both = page.ancestors(first.node).take(3).map(fields).find(|fields| fields.len() > 1)?;
    (both.len() == 2 && both[0].id == first.id && both[1].role == first.role).then(|| both[1])
}

pub(super) fn pair_from(scene: Scene<'_>, first: &Element, values: &[String]) -> Next {
    partner(scene, first).map_or_else(|| Next::missing("it takes one value"), |second| pair(first, second, values))
}

/// The end that moves away from the other goes first, since they cannot cross.
fn pair(first: &Element, second: &Element, values: &[String]) -> Next {
    let set = |(end, value): (&Element, &String)| Step::Set { target: end.into(), values: vec![value.clone()] };
    let mut steps: Vec<_> = [first, second].into_iter().zip(values).map(set).collect();
    if number(&values[0]).zip(second.value.as_deref().and_then(number)).is_some_and(|(low, high)| low >= high) {
        steps.reverse();
    }
    Next::Become(steps)
}

fn choose(scene: Scene<'_>, parts: &[&Element], values: &[String]) -> Next {
    let labels: Vec<Vec<&str>> = parts.iter().map(|part| options::labels(scene.page, part.node)).collect();
    let is_multiple = parts.iter().all(|part| part.role == Role::Checkbox || part.multiple);
    let mut wanted = Vec::new();
    for value in values.iter().filter(|value| !(is_multiple && value.is_empty())) {
        match options::choose(scene, value, &labels, true) {
            Ok(place) if parts[place].disabled => return scene.lack(format!("\"{value}\" is disabled")),
            Ok(place) => wanted.push(place),
            Err(_) if let Some(rating) = rate(scene, parts, value) => return rating,
            Err(_) => {
                return scene.lack(format!(
                    "it has no one option \"{value}\"; it offers {}",
                    listed(labels.iter().flat_map(|it| it.first().copied()))
                ));
            }
        }
    }
    if wanted.len() > 1 && matches!(parts[0].role, Role::Radio | Role::Tab) {
        return Next::missing("it takes one value");
    }
    if wanted.iter().any(|&place| toggle::state(parts[place]).is_none()) {
        return Next::Become(wanted.iter().map(|&place| Step::click(parts[place].into())).collect());
    }
    let keeps = !is_multiple || scene.latitude.is_some_and(|latitude| latitude.adds);
    let others = (0..parts.len()).filter(|place| !keeps && !wanted.contains(place));
    let ticks = wanted.iter().map(|&place| (place, true)).chain(others.map(|place| (place, false)));
    Next::Become(ticks.map(|(place, on)| Step::Tick { target: parts[place].into(), on }).collect())
}

/// A number is the star whose name has it, or the one at that place.
fn rate(scene: Scene<'_>, parts: &[&Element], value: &str) -> Option<Next> {
    let wanted = number(value)?;
    let mut stars: Vec<&Element> = parts.to_vec();
    // Markup often has them backwards, for the sake of a style sheet.
    stars.sort_by(|a, b| a.rect.x.total_cmp(&b.rect.x));
    let rank = |star: &Element| number(star.name.split(" of ").next()?);
    let is_ranked = stars.iter().filter(|star| rank(star).is_some()).count() > 1;
    let star = match is_ranked {
        true => stars.iter().find(|star| rank(star) == Some(wanted))?,
        false
            if wanted.fract() != 0.0 || stars.iter().any(|star| star.name != stars[0].name && star.name.len() > 3) =>
        {
            return None;
        }
        false => stars.get((wanted as usize).checked_sub(1)?)?,
    };
    // Some mark the chosen star alone, and some all up to it.
    let highest = stars.iter().rfind(|star| toggle::state(star) == Some(true));
    let is_chosen = highest.is_some_and(|highest| highest.id == star.id);
    Some(match scene.made(Phase::Main) {
        _ if is_chosen => Next::Done,
        None => scene.act(Action::Click((*star).into()), Phase::Main),
        Some(press) => {
            scene.confirm(toggle::state(star).is_none() && press.outcome.changed, || format!("it did not take {value}"))
        }
    })
}

fn step(scene: Scene<'_>, stepper: &Composite, value: &str) -> Next {
    let (Some(wanted), Some(shown)) = (number(value), scene.page.count(stepper)) else {
        return Next::missing(format!("it takes a number, not \"{value}\""));
    };
    let button = scene.page.spot(stepper.parts[usize::from(wanted > shown)]);
    let stop = || format!("it stops at {shown}");
    let then = |press: &crate::page::Executed| {
        let was = press
            .page
            .composites()
            .into_iter()
            .find(|it| press.target().is_some_and(|own| it.parts.contains(&own.node)));
        press.page.count(&was?)
    };
    match scene.made(Phase::Main).map(then) {
        _ if shown == wanted => Next::Done,
        Some(before) if before == Some(shown) => scene.confirm(false, stop),
        Some(Some(before)) if (before < wanted) != (shown < wanted) => {
            Next::missing(format!("its steps pass over {value}"))
        }
        _ if scene.is_disabled(button.node) => Next::missing(stop()),
        _ => scene.act(Action::Click(button), Phase::Main),
    }
}
