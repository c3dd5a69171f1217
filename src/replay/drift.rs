//! Says how a recording and a task or a page differ.

use std::collections::BTreeMap;

use super::lock::{Entry, Recording};
use super::play::Miss;
use super::target::{Finder, Target, label};
use super::template::Templates;
use crate::page::{Element, Goal, Operation};

const NEAREST: usize = 3;

pub(super) fn inputs(goal: &Goal) -> BTreeMap<String, String> {
    goal.inputs.iter().map(|input| (input.name.clone(), input.text.template())).collect()
}

/// What was edited in the task since it was recorded.
pub(super) fn edit(recording: &Recording, goal: &Goal, templates: &Templates) -> Option<String> {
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
    if let Some((name, _)) =
        recording.pinned.iter().find(|(name, digest)| templates.digest(name).as_ref() != Some(digest))
    {
        return Some(format!("{name} has another value than when it was recorded, and the actions cannot follow it"));
    }
    let texts = |operation| {
        recording.actions.iter().filter(move |it| it.operation == operation).filter_map(|it| it.text.as_ref())
    };
    let is_supplied = |file: &String| goal.files.iter().any(|it| templates.expand(file).as_ref() == Ok(&it.name));
    if let Some(file) = texts(Operation::Upload).find(|file| !is_supplied(file)) {
        return Some(format!("the task's `files` no longer have \"{file}\""));
    }
    let lost = texts(Operation::TypeText).find_map(|text| templates.expand(text).err())?;
    Some(format!("the recording types {lost}, which the goal no longer has"))
}

/// Why the entry at this place cannot be done, with the nearest things on the page.
pub(super) fn miss(entries: &[Entry], at: usize, miss: Miss, finder: Finder<'_>, goal: &Goal) -> String {
    let entry = &entries[at];
    let found = match miss {
        Miss::Absent => "no such control".to_owned(),
        Miss::Several(count) => format!("{count} controls that fit, where exactly one must"),
        Miss::Covered => "the control, but something covers it".to_owned(),
        Miss::Disabled => "the control, but it is disabled".to_owned(),
        Miss::Unfocused => "the control, but the focus is elsewhere".to_owned(),
        Miss::NoOption => "the list, but not exactly one such option".to_owned(),
        Miss::Impossible => format!("that {} is not possible here", entry.operation),
        Miss::NotNavigated => "the same page still, where the action before led to another".to_owned(),
    };
    let expected = finder.templates.expand(&entry.to_string()).unwrap_or_else(|_| entry.to_string());
    let mut message = format!(
        "action {} of {} in the lock file no longer fits\n  expected: {expected}\n  found:    {found}",
        at + 1,
        entries.len()
    );
    let nearest = entry.on.as_ref().map(|target| nearest(entry, target, miss, finder, goal)).unwrap_or_default();
    for (place, thing) in nearest.iter().enumerate() {
        message += &format!("\n  {} {thing}", if place == 0 { "nearest: " } else { "         " });
    }
    message
}

fn nearest(entry: &Entry, target: &Target, miss: Miss, finder: Finder<'_>, goal: &Goal) -> Vec<String> {
    let expand = |template: &str| finder.templates.expand(template).unwrap_or_default();
    let likeness = |wanted: &str, text: &str| strsim::sorensen_dice(&wanted.to_lowercase(), &text.to_lowercase());
    if let (Miss::NoOption, [select]) = (miss, &finder.find(target)[..]) {
        let wanted = expand(entry.text.as_deref().unwrap_or_default());
        let options = best(select.options.iter(), |option| likeness(&wanted, &option.label));
        return options.into_iter().map(|option| format!("option \"{}\"", option.label)).collect();
    }
    let wanted = expand(&target.name);
    let merit = |element: &&Element| likeness(&wanted, label(element)) + f64::from(element.role == target.role) * 0.4;
    let reachable = finder.page.elements.iter().filter(|element| miss != Miss::Covered || !element.covered);
    let show = |element| {
        let target = finder.describe(element, goal.today).unwrap_or_else(|| finder.outline(element, goal.today));
        expand(&target.to_string())
    };
    best(reachable, merit).into_iter().map(show).collect()
}

fn best<T>(things: impl Iterator<Item = T>, merit: impl Fn(&T) -> f64) -> Vec<T> {
    let mut ranked: Vec<(f64, T)> = things.map(|thing| (merit(&thing), thing)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().take(NEAREST).map(|(_, thing)| thing).collect()
}

/// The recorded actions that were not replayed, beside those that took their place.
pub(super) fn comparison(old: &[Entry], new: &[String]) -> String {
    let old: Vec<String> = old.iter().map(Entry::to_string).collect();
    let same = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let lines = |word: &str, actions: &[String]| match &actions[..actions.len() - same] {
        [] => format!("\n  {word} (nothing)"),
        changed => changed.iter().map(|action| format!("\n  {word} {action}")).collect(),
    };
    lines("was:     ", &old) + &lines("now:     ", new)
}
