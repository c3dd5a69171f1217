//! Which field a value is for, and the step that gives it.

use super::{calendar, composite, list, suggestion, toggle};
use crate::decide::local::date;
use crate::decide::local::intent::{Intent, Manner, Value};
use crate::decide::local::plan::{Move, Plan, Scene, Stage};
use crate::decide::local::score::{self, Use};
use crate::decide::local::target::{Nature, Target, Way};
use crate::decide::local::vocabulary::VOCABULARY;
use crate::page::{Action, Block, Element, NameSource, Role};
use crate::step::{Latitude, Order, Step};

pub(super) fn set(scene: Scene, field: Option<&Target>, value: &Value, manner: Manner) -> Plan {
    let day = value.text.as_deref().and_then(|text| date::parse(text, scene.goal.today));
    if let Some(typed) = scene.last(Stage::Typed) {
        return after_typing(scene, typed, value, manner);
    }
    let open_calendar = day
        .filter(|_| field.is_none_or(Target::is_generic) || scene.last(Stage::Stepped).is_some())
        .and_then(|day| calendar::pick(scene, day));
    if let Some(plan) = open_calendar {
        return plan;
    }
    let Some(field) = field else { return unnamed(scene, value, manner, day.is_some()) };
    let mut plan = direct(scene, field, value, manner);
    if manner != Manner::Type {
        // A radio button, or a link in a filter, under a heading that names the field.
        plan = plan.or_better(list::choose(scene, &value.option.under(field)).weighed(0.98));
    }
    let plan = composite::set(scene, Some(field), value).filter(|whole| whole.fit > plan.fit - 0.05).unwrap_or(plan);
    let counts = value.text.as_deref().and_then(|text| VOCABULARY.number(text)).is_some();
    if plan.is_missing() {
        Plan::missing(&field.being(if counts { Nature::Count } else { Nature::Control }))
    } else {
        plan
    }
}

/// The goal gives a value and leaves the field to the page.
fn unnamed(scene: Scene, value: &Value, manner: Manner, is_date: bool) -> Plan {
    let patterned = value.option.ways.iter().any(|way| way.pattern.is_some());
    let any = if is_date { Target::called("date").or(Target::kind("field"), 0.0) } else { Target::kind("field") };
    if manner != Manner::Choose || patterned {
        return direct(scene, &any, value, if patterned { Manner::Choose } else { manner });
    }
    let chosen = list::choose(scene, &value.option);
    let chosen = composite::set(scene, None, value).filter(|_| chosen.is_missing()).unwrap_or(chosen);
    if is_date && chosen.is_missing() { direct(scene, &any, value, manner) } else { chosen }
}

fn direct(scene: Scene, field: &Target, value: &Value, manner: Manner) -> Plan {
    let state = value.text.as_deref().and_then(|text| VOCABULARY.state(text));
    let is_date = value.text.as_deref().is_some_and(|text| date::parse(text, scene.goal.today).is_some());
    let takes = |element: &Element| match element.kind.as_str() {
        // Of several selects that fit the words, only those with the option count.
        "select" if field.is_generic() || value.option.is_jointed() => {
            list::native_option(element, &value.option).is_some()
        }
        // Only an option that can be seen may show that an "and" is part of its name.
        _ if value.option.is_jointed() && element.kind != "select" => false,
        _ if element.editable && element.role != Role::Combobox => {
            value.text.is_some() || suggestion::pattern(value).is_some()
        }
        // A menu is a place to look in, and holds no value.
        _ if !element.is_field() && field.ways.iter().any(|way| way.name.has("menu")) => false,
        // Any plain button may turn out to open a list, but only its name can suggest so.
        _ if field.is_generic() && !element.is_field() && !element.popup && element.checked.is_none() => false,
        _ => element.is_field() || element.checked.is_none() || state.is_some(),
    };
    let purpose = if manner == Manner::Type && !is_date { Use::Type } else { Use::Set };
    let mut ranking = score::rank_among(scene.sight, field, purpose, &takes);
    // A select without the option gives way to a field of the same name.
    let lacks = |found: &score::Candidate| {
        found.element.kind == "select" && list::native_option(found.element, &value.option).is_none()
    };
    let top = ranking.best().map_or(0.0, |best| best.fit());
    if ranking.0.iter().any(|found| !lacks(found) && found.fit() > top - 0.08) {
        ranking.0.retain(|found| !lacks(found));
    }
    // A table of fields often ends in a blank row for a further record.
    if let Some(best) =
        ranking.best().filter(|best| best.element.filled && scene.sight.is_in(best.element.node, &[Block::Row]))
        && let rivals = ranking.rivals(scene.sight)
        && rivals.iter().all(|rival| rival.editable && !rival.filled && rival.node > best.element.node)
    {
        ranking.0.retain(|found| !rivals.iter().any(|rival| rival.id == found.element.id));
    }
    if ranking.best().is_none()
        && manner != Manner::Choose
        && value.text.is_some()
        && let Some(only) = only_one_unlabelled(scene, field).or_else(|| unlabelled_next(scene, field))
    {
        ranking = score::Ranking(vec![score::Candidate::guessed(only)]);
    }
    if let Some(best) = ranking.best().filter(|best| best.every) {
        let set = |other: &score::Candidate| Intent::Set {
            field: Some(Target::pinned(other.element.id, &other.element.name)),
            value: value.clone(),
            manner,
        };
        let mut each: Vec<_> = ranking.0.iter().filter(|other| other.every).collect();
        each.sort_by_key(|other| other.element.index);
        return Plan::new(Move::Become(each.into_iter().map(set).collect()), best.score());
    }
    let plan = scene.with_best(field, &ranking, |best| enter(scene, best.element, value, manner));
    let is_unseen = |next: &Move| {
        next.target(scene.sight.page)
            .is_some_and(|it| it.kind != "select" && it.checked.is_none() && (!it.editable || manner == Manner::Choose))
    };
    match &plan.next {
        Move::Refuse(_) | Move::Tie(..) => plan.weighed(0.85),
        // Its options are still unseen, so another reading that can be seen to fit goes first.
        Move::Drive(order) if !order.holds && is_unseen(&plan.next) => plan.weighed(0.93),
        Move::Act(Action::TypeText(..), _) if manner == Manner::Choose => plan.weighed(0.93),
        _ => plan,
    }
}

/// "The query box" can only be the page's one field, if that has no label to say otherwise.
fn only_one_unlabelled<'a>(scene: Scene<'_, 'a>, field: &Target) -> Option<&'a Element> {
    let sight = scene.sight;
    let described = |way: &Way| way.name.nouns().any(|noun| noun.roles.iter().any(|role| role.starts_with("text")));
    if field.guessed || field.is_jointed() || sight.page.busy || !field.ways.first().is_some_and(described) {
        return None;
    }
    let is_long = |element: &&Element| matches!(&*element.kind, "textarea" | "contenteditable");
    let open: Vec<&Element> = sight
        .page
        .elements
        .iter()
        .filter(|element| element.editable && !element.covered && !super::search::is_search_field(sight, element))
        .collect();
    let long: Vec<&Element> = open.iter().copied().filter(is_long).collect();
    let ((&[only], _) | (_, &[only])) = (&open[..], &long[..]) else { return None };
    (only.name.is_empty() || only.name_source == NameSource::Nearby).then_some(only)
}

/// Words that only describe a field, such as "the new owner", may mean the one without a label right after the last control.
fn unlabelled_next<'a>(scene: Scene<'_, 'a>, field: &Target) -> Option<&'a Element> {
    let sight = scene.sight;
    let last = scene.again(sight.last_input()?).filter(|last| last.is_field() || last.checked.is_some())?;
    let next = sight.page.elements[last.index.number()..].iter().find(|next| next.role != Role::Text)?;
    let described = !field.guessed && !field.is_jointed() && field.ways.iter().all(|way| !way.name.is_marked());
    let unlabelled = next.placeholder.is_empty()
        && (next.name.is_empty() || next.name_source == NameSource::Nearby && next.name.len() < 4);
    (described && unlabelled && next.editable && !sight.page.busy).then_some(next)
}

fn enter(scene: Scene, field: &Element, value: &Value, manner: Manner) -> Move {
    let state = value.text.as_deref().and_then(|text| VOCABULARY.state(text));
    if field.kind == "select" {
        return list::select(field, &value.option);
    }
    if field.checked.is_some() && state.is_some() {
        return toggle::to(field, state);
    }
    // A button such as "2 adults" shows its own count.
    let count = value.text.as_deref().and_then(|text| VOCABULARY.number(text));
    if field.popup
        && count.is_some()
        && [&field.name, &field.text]
            .iter()
            .filter_map(|label| label.split_once(' '))
            .any(|(shown, unit)| shown.parse().ok() == count && !unit.contains(' '))
    {
        return Move::Satisfied;
    }
    let text = value.text.clone().or_else(|| suggestion::pattern(value).map(|pattern| pattern.start.clone()));
    let is_line = !field.has_native_picker() && !matches!(&*field.kind, "textarea" | "contenteditable" | "editor");
    let dates = value.text.as_deref().and_then(|text| date::values(text, scene.goal.today)).filter(|_| is_line);
    let has_list = field.role == Role::Combobox && !field.datalist || field.has_face;
    let is_typed = field.editable && (manner == Manner::Type || (!has_list && dates.is_none()));
    let Some(text) = text.clone().filter(|_| is_typed) else {
        let values = dates.unwrap_or_else(|| vec![text.clone().unwrap_or_else(|| value.option.text.clone())]);
        let holds = !field.editable && list::shows(field, &value.option);
        let shown = field.value.clone().filter(|_| holds);
        let step = Step::Set { target: field.into(), values: shown.map_or(values, |shown| vec![shown]) };
        return Move::drive(step, holds, Latitude { free_text: text, ..list::latitude(value) });
    };
    let relative = ["today", "tomorrow", "yesterday"].iter().any(|word| text.starts_with(word));
    let iso = date::for_input(&field.kind, &text, scene.goal.today)
        .or_else(|| date::for_input("date", &text, scene.goal.today).filter(|_| relative && text.contains("date")));
    let counted = (field.role == Role::Spinbutton)
        .then(|| VOCABULARY.number(&text))
        .flatten()
        .filter(|_| text.chars().all(char::is_alphabetic));
    let text = iso.or(counted.map(|number| number.to_string())).unwrap_or(text);
    let sent_before = scene.memory.sent == Some(field.id);
    if field.value.as_ref() == Some(&text) && !sent_before {
        Move::Drive(Box::new(Order {
            holds: true,
            ..Order::of_action(&Action::TypeText(field.index, text), scene.sight.page)
        }))
    } else {
        Move::Act(Action::TypeText(field.index, text), Stage::Typed)
    }
}

/// Sees to any suggestions.
pub(super) fn after_typing(scene: Scene, typed: &crate::page::Executed, value: &Value, manner: Manner) -> Plan {
    typed
        .target()
        .and_then(|field| suggestion::pick(scene, field, value, manner))
        .unwrap_or(Plan::sure(Move::Satisfied))
}
