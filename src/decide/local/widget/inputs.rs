//! The task's `inputs`, each to the field that its name fits.

use super::form::Form;
use crate::decide::local::intent::{Intent, Manner, Value};
use crate::decide::local::likeness::WHOLE;
use crate::decide::local::plan::{Move, Plan, Scene};
use crate::decide::local::score::{self, FITS, Use};
use crate::decide::local::target::Target;
use crate::decide::local::words::Label;
use crate::page::{Action, Chord, Element, Input, Role};

/// Each input with its field on this page. A field goes to the input that fits it best.
fn placed<'a>(scene: Scene<'_, 'a>, eligible: &dyn Fn(&Element) -> bool) -> Vec<(&'a Input, &'a Element)> {
    let is_control = |element: &Element| {
        eligible(element)
            && !element.covered
            && (element.role != Role::Button || element.popup)
            && element.role != Role::Clickable
    };
    let best = |input: &'a Input| {
        Some((input, score::rank_among(scene.sight, &Target::called(&input.name), Use::Set, &is_control).best()?))
    };
    let found: Vec<_> = scene.goal.inputs.iter().filter_map(best).collect();
    let outdone = |own: &score::Candidate| {
        found.iter().any(|(_, other)| other.element.id == own.element.id && other.fit() > own.fit())
    };
    found.iter().filter(|(_, own)| !outdone(own)).map(|(input, own)| (*input, own.element)).collect()
}

fn setting((input, field): (&Input, &Element)) -> Intent {
    Intent::Set {
        field: Some(Target::pinned(field.id, &input.name)),
        value: Value::exactly(&input.text.shown()),
        manner: Manner::Set,
    }
}

/// "Fill in the form", "enter the first and last name".
pub(super) fn fill(scene: Scene, named: &Target) -> Plan {
    let Some(name) = named.ways.first().map(|way| &way.name) else { return Plan::missing(named) };
    let mentioned = |input: &Input| {
        let label = Label::new(&input.name);
        label
            .words
            .iter()
            .filter(|word| !word.sense.filler)
            .any(|word| name.particulars().any(|own| own.resembles(word)))
            || name.likeness(&label) >= FITS
    };
    let whole_form = name.is_generic()
        || named.text.split(' ').any(|word| {
            ["form", "details", "fields", "information", "info", "inputs", "data", "values", "credentials"]
                .contains(&word)
        });
    let wanted = |input: &Input| whole_form || mentioned(input);
    let found: Vec<Intent> =
        placed(scene, &|_| true).into_iter().filter(|(input, _)| wanted(input)).map(setting).collect();
    match scene.goal.inputs.iter().find(|input| wanted(input)) {
        _ if !found.is_empty() => {
            Plan::new(Move::Become(found), if whole_form || !name.is_marked() { 1.0 } else { 0.9 })
        }
        Some(input) => Plan::missing(&Target::called(&input.name)),
        None if whole_form || scene.rank(named, Use::Type).best().is_some_and(|best| best.features.name >= WHOLE) => {
            Plan::new(
                Move::Refuse("it does not say what to type: put the text in quotes, or under `inputs`".to_owned()),
                0.5,
            )
        }
        None => Plan::missing(named),
    }
}

/// The inputs of a form that the move is about to send, where no clause has put them in.
pub(in crate::decide::local) fn before_sending(scene: Scene, next: &Move) -> Vec<Intent> {
    let sight = scene.sight;
    let sender = match next {
        _ if scene.goal.inputs.is_empty() => None,
        Move::Act(Action::Click(index), _) => Some(sight.page.element(*index)),
        Move::Unreachable(id) => sight.page.find(*id),
        Move::Act(Action::PressKey(Chord::ENTER), _) => sight.page.focused(),
        _ => None,
    };
    let Some(sender) = sender else { return Vec::new() };
    let untouched = |field: &Element| !scene.memory.filled.contains(&field.id);
    let sent_with = |field: &Element| {
        let form = Form::of(sight, field);
        form.holds(sight, sender)
            && (sender.submits
                || sender.editable && matches!(next, Move::Act(Action::PressKey(_), _))
                || form.button.is_some_and(|button| button.id == sender.id))
    };
    placed(scene, &|_| true)
        .into_iter()
        .filter(|(_, field)| untouched(field) && sent_with(field))
        .map(setting)
        .collect()
}
