//! Which control each kind of intent means. Each function looks at the page and answers with one move.

mod amendment;
mod calendar;
mod composite;
mod dialog;
mod field;
pub(super) mod form;
mod inputs;
mod list;
mod login;
pub(super) mod menu;
mod pointer;
mod record;
mod search;
mod suggestion;
mod toggle;
mod upload;
mod wait;

pub(super) use dialog::{uncover, withdraw};
pub(super) use inputs::before_sending;

use super::intent::{Intent, Manner, Value};
use super::plan::{Move, Plan, Scene, Stage};
use super::target::Target;
use super::vocabulary::VOCABULARY;
use crate::page::Action;

pub(super) fn plan(scene: Scene, intent: &Intent) -> Plan {
    let thing = |target: &Target| recalled(target, scene.memory.thing.as_ref());
    let field = |target: &Target| {
        recalled(
            target,
            scene
                .memory
                .field
                .as_ref()
                .filter(|_| !target.text.eq_ignore_ascii_case("it"))
                .or(scene.memory.thing.as_ref()),
        )
    };
    match intent {
        Intent::Point { target, gesture } => pointer::point(scene, &thing(target), *gesture),
        Intent::Command { control, object } => record::command(scene, control, &thing(object)),
        Intent::Set { field: named, value, manner } => {
            let repeated = repeated(scene, value).filter(|_| named.is_some() && *manner != Manner::Choose);
            let value = repeated.unwrap_or_else(|| Value { option: thing(&value.option), ..value.clone() });
            field::set(scene, named.as_ref().map(field).as_ref(), &value, *manner)
        }
        Intent::Amend { field: named, part, text } => {
            amendment::amend(scene, named.as_ref().map(field).as_ref(), part, text)
        }
        Intent::Toggle { target, on } => toggle::set(scene, &thing(target), *on),
        Intent::Key(key) => Plan::sure(Move::Act(Action::PressKey(*key), Stage::Final)),
        Intent::Drag { source, side, destination } => pointer::drag(scene, &thing(source), *side, &thing(destination)),
        Intent::Reload => Plan::sure(Move::Act(Action::Reload, Stage::Final)),
        Intent::Search { field, query } => search::search(scene, field.as_ref(), query),
        Intent::Inquire(settings) => search::inquire(scene, settings),
        Intent::LogIn { user, password } => login::log_in(scene, user.as_deref(), password.as_deref()),
        Intent::Fill(named) => inputs::fill(scene, named),
        Intent::Create { thing, name } => record::create(scene, thing, name.as_deref()),
        Intent::Rename { thing: old, name } => record::rename(scene, &thing(old), name),
        Intent::Upload { field, file } => upload::upload(scene, field.as_ref(), file),
        Intent::Submit => form::submit(scene),
        Intent::Confirm => dialog::confirm(scene),
        Intent::Close(what) => dialog::close(scene, what),
        Intent::Back if scene.sight.page.can_go_back => Plan::sure(Move::Act(Action::GoBack, Stage::Final)),
        Intent::Back => Plan::new(Move::Refuse("there is no page to go back to".to_owned()), 0.5),
        Intent::Scroll { down, to_end } => pointer::scroll(scene, *down, *to_end),
        Intent::Locate(target) => pointer::locate(scene, target),
        Intent::Await(Some(target)) => wait::until_shown(scene, target),
        Intent::AwaitGone(text) => wait::until_gone(scene, text),
        Intent::Await(None) => {
            scene.wait_up_to(if scene.sight.page.busy { 10.0 } else { 0.0 }).unwrap_or(Plan::sure(Move::Satisfied))
        }
        Intent::Commit | Intent::Mention(_) | Intent::Refrain | Intent::Nothing => Plan::sure(Move::Satisfied),
        // One that has readings is spread out before its turn comes.
        Intent::Either(_) => Plan::sure(Move::Refuse("it does not pair each field with a value".to_owned())),
        Intent::Unclear(reason) => Plan::new(Move::Refuse((*reason).to_owned()), 0.6),
    }
}

/// The text that was last typed, where the value is "it" or "the same".
fn repeated(scene: Scene, value: &Value) -> Option<Value> {
    let recalls = value.option.pronoun || value.option.text.starts_with("the same");
    let typed = scene.sight.history.iter().rev().find_map(|step| match &step.action {
        Action::TypeText(_, text) => Some(text),
        _ => None,
    });
    typed.filter(|_| recalls && value.text.is_none()).map(|text| Value::exactly(text))
}

/// What "it" or "the same field" stands for.
fn recalled(target: &Target, earlier: Option<&Target>) -> Target {
    // "Its checkbox" and "Delete in that row" point at the earlier thing; "it" is that thing.
    let refers = |scope: &super::target::Scope| scope.recalls;
    match earlier {
        Some(earlier) if target.pronoun && !target.text.starts_with("its ") => earlier.clone(),
        Some(earlier)
            if target
                .text
                .strip_prefix("its ")
                .is_some_and(|part| VOCABULARY.controls.title_field.iter().any(|name| name == part)) =>
        {
            earlier.clone()
        }
        Some(earlier) if target.text.starts_with("its ") || target.scopes().any(refers) => {
            // "Its tab" may be called what the thing is.
            let named = target.text.starts_with("its ")
                && target.ways.iter().any(|way| {
                    way.scopes.is_empty() && way.name.is_generic() && (way.name.has("tab") || way.name.has("link"))
                });
            let there = target.at(earlier).or(target.clone(), 0.1);
            if named { there.or(earlier.clone(), 0.05) } else { there }
        }
        _ => target.clone(),
    }
}
