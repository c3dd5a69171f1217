//! Says how a recording and a task or a page differ.

use std::collections::BTreeMap;

use super::lock::Recording;
use super::play::{Drift, ReplayEntry};
use crate::page::{Action, Goal};
use crate::step::{Adviser, Clause, Clue, Locator, Noun, Place, Record, Step, Templates, Thing};

pub(super) fn inputs(goal: &Goal) -> BTreeMap<String, String> {
    goal.inputs.iter().map(|input| (input.name.clone(), input.text.template())).collect()
}

/// Each entry with its step as it is in this attempt, or what was edited in the task since it was recorded.
pub(super) fn unless_edited(
    recording: &Recording,
    goal: &Goal,
    templates: &Templates,
) -> Result<Vec<(ReplayEntry, Step)>, String> {
    edit(recording, goal, templates).map_or(Ok(()), Err)?;
    let filled = |entry: ReplayEntry| {
        let step = templates
            .filled(&entry.step)
            .map_err(|lost| format!("the recording has {lost}, which the goal no longer has"))?;
        match step.core() {
            Step::Upload { file, .. } if goal.files.iter().all(|it| it.name != *file) => {
                Err(format!("the task's `files` no longer have \"{file}\""))
            }
            _ => Ok((entry, step)),
        }
    };
    recording.entries()?.into_iter().map(filled).collect()
}

fn edit(recording: &Recording, goal: &Goal, templates: &Templates) -> Option<String> {
    let (text, inputs) = (goal.text.template(), inputs(goal));
    if !recording.goal.split_whitespace().eq(text.split_whitespace()) {
        return Some(format!(
            "the goal was edited since it was recorded\n  recorded: {}\n  edited:   {}",
            recording.goal.trim(),
            text.trim()
        ));
    }
    if let Some(name) =
        inputs.keys().chain(recording.inputs.keys()).find(|it| inputs.get(*it) != recording.inputs.get(*it))
    {
        return Some(format!("the input \"{name}\" was edited since it was recorded"));
    }
    let (name, _) = recording.pinned.iter().find(|(name, digest)| templates.digest(name).as_ref() != Some(digest))?;
    Some(format!("{name} has another value than when it was recorded, and the steps cannot follow it"))
}

/// What was found in place of the step's target, and sentences for the nearest things on the page.
pub(super) fn explain(drift: &Drift, step: &Step, adviser: &Adviser<'_>) -> (String, Vec<String>) {
    match drift {
        Drift::Target(miss) => adviser.explain(step, miss),
        Drift::InDialog(miss) => ("such a control, but in a dialog".to_owned(), adviser.explain(step, miss).1),
        Drift::NotNavigated => ("the same page still, where the step before led to another".to_owned(), Vec::new()),
    }
}

pub(super) fn message(
    entries: &[ReplayEntry],
    at: usize,
    clause: Option<&Clause>,
    found: &str,
    nearest: &[String],
) -> String {
    let mut message = format!("step {} of {} in the lock file no longer fits", at + 1, entries.len());
    if let Some(Clause { text, line }) = clause {
        message += &format!("\n  for:      `{text}`{}", line.map(|line| format!(" (line {line})")).unwrap_or_default());
    }
    message += &format!("\n  expected: {}\n  found:    {found}", entries[at].step);
    for (place, sentence) in nearest.iter().enumerate() {
        message += &format!("\n  {} {sentence}", if place == 0 { "nearest: " } else { "         " });
    }
    message
}

/// The recorded steps that were not replayed, beside those that took their place.
pub(super) fn comparison(old: &[ReplayEntry], new: &[ReplayEntry]) -> String {
    let [old, new] = [old, new].map(|entries| entries.iter().map(|entry| entry.step.to_string()).collect::<Vec<_>>());
    let same = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let lines = |word: &str, steps: &[String]| match &steps[..steps.len() - same] {
        [] => format!("\n  {word} (nothing)"),
        changed => changed.iter().map(|step| format!("\n  {word} {step}")).collect(),
    };
    lines("was:     ", &old) + &lines("now:     ", &new)
}

/// A sentence names an option by its label, and so means the first that has it.
pub(super) fn check_sayable(record: Record<'_>) -> Result<(), String> {
    let is_unsayable = |executed: &&crate::page::Executed| {
        let Action::Select(select, place) = executed.action else { return false };
        let options = &executed.page.element(select).options;
        options[..place].iter().any(|other| other.label == options[place].label && !other.disabled)
    };
    record.history.iter().find(is_unsayable).map_or(Ok(()), |executed| {
        Err(format!(
            "nothing but its position tells the option of {} from another",
            executed.action.describe(&executed.page)
        ))
    })
}

/// An entry of version 1 keeps its role, its name, its dialog and its frame.
pub(super) fn as_sentence(entry: &ReplayEntry) -> Option<ReplayEntry> {
    let place = |place: &Place| match place {
        Place::Clue(Clue::Dialog, title) => Some(Place::In(Thing::new(Noun::Role(crate::page::Role::Dialog), title))),
        Place::Clue(Clue::Frame, title) => Some(Place::In(Thing::new(Noun::Frame, title))),
        Place::Clue(..) => None,
        _ => Some(place.clone()),
    };
    let said = |Locator { thing, places }: &Locator| {
        let noun = if matches!(thing.noun, Noun::Role(role) if !role.is_aria()) { Noun::Control } else { thing.noun };
        let thing = Some(Thing { noun, ..thing.clone() }).filter(|thing| entry.is_sentence || thing.name.is_some());
        thing.map(|thing| Locator { thing, places: places.iter().filter_map(place).collect() }).ok_or(())
    };
    Some(ReplayEntry { step: entry.step.try_map_targets(said).ok()?, is_sentence: true, ..entry.clone() })
}
