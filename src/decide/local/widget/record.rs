//! Things in a list: making one, renaming one, and pressing the control that belongs to one.

use super::form::Form;
use super::search::is_search_field;
use crate::decide::local::intent::{Gesture, Intent, Manner, Value};
use crate::decide::local::likeness::WHOLE;
use crate::decide::local::parse::{self, Token};
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click};
use crate::decide::local::score::{self, Use};
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;
use crate::page::{Action, Element, Role};

/// "Delete Cedar": the control called Delete that belongs to Cedar.
pub(super) fn command(scene: Scene, control: &Target, object: &Target) -> Plan {
    let target = control.at(object);
    // "Delete" must not press "Delete all" on a page that merely shows the object.
    let mut ranking =
        score::rank_among(scene.sight, &target, Use::Press, &|element| element.role != Role::Text && !element.editable);
    let names_object = |element: &Element| {
        object.ways.iter().any(|way| {
            scene
                .sight
                .labels(element)
                .iter()
                .any(|(label, _)| way.name.particulars().any(|word| label.has(&word.text)))
        })
    };
    ranking.0.retain(|found| {
        found.features.name >= WHOLE - 0.1
            && (found.features.name >= WHOLE - 0.02
                || found.element.name.is_empty()
                || crate::decide::local::scope::row_of(scene.sight, found.element.node).is_some()
                || object.is_generic()
                || names_object(found.element))
    });
    let plan = scene.with_best(&target, &ranking, |best| click(best.element, Stage::Final));
    // On the object's own page, "it" may no longer be named.
    let alone = scene.rank(control, Use::Press);
    let on_its_page = scene.memory.thing.as_ref().is_some_and(|thing| thing.text == object.text)
        && alone
            .best()
            .is_some_and(|best| crate::decide::local::scope::row_of(scene.sight, best.element.node).is_none());
    if plan.is_missing() && on_its_page {
        scene.with_best(control, &alone, |best| click(best.element, Stage::Final)).weighed(0.9)
    } else {
        plan
    }
}

/// Opens the form for a new thing where it is not open, and types the name. Sending is owed.
pub(super) fn create(scene: Scene, thing: &Target, name: Option<&str>) -> Plan {
    let sight = scene.sight;
    let noun: Vec<String> = thing
        .ways
        .first()
        .into_iter()
        .flat_map(|way| way.name.content())
        .filter(|word| word.text != "new" && VOCABULARY.number(&word.text).is_none())
        .map(|word| word.text.clone())
        .collect();
    let noun = noun.join(" ");
    let labels = ["new", "add", "create", "add new", "create new"].map(|verb| format!("{verb} {noun}"));
    let opened = scene.last(Stage::Opened);
    if opened.is_some() && name.is_none() {
        return Plan::sure(Move::Become(vec![Intent::Commit]));
    }
    let typable = |element: &Element| element.editable && !element.covered && !is_search_field(sight, element);
    let title = Target::any_of(&VOCABULARY.controls.title_field);
    let by_noun = Target::any_of(&[&labels[..], &[format!("{noun} name"), noun.clone()]].concat());
    let fields = if noun.is_empty() { title.clone() } else { by_noun.or(title, 0.12) }.or(Target::kind("field"), 0.0);
    let entry = score::rank_among(sight, &fields, Use::Type, &typable);
    let bare = Target::any_of(&["new", "add", "create"]);
    let openers = if noun.is_empty() {
        bare
    } else {
        Target::any_of(&labels).or(bare.at(&Target::called(&noun)), 0.1).or(bare, 0.2)
    };
    let opener =
        score::rank_among(sight, &openers, Use::Press, &|element| !element.editable && element.role != Role::Text);
    let sends_entry = |button: &Element| {
        entry.best().is_some_and(|field| Form::of(sight, field.element).button.is_some_and(|own| own.id == button.id))
    };
    let needs_opening = opened.is_none()
        && opener.best().is_some_and(|best| {
            !sends_entry(best.element)
                && best.element.href != sight.page.url
                && entry.best().is_none_or(|field| field.fit() < best.fit())
        });
    match name {
        _ if needs_opening => scene.with_best(&openers, &opener, |best| click(best.element, Stage::Opened)),
        // "Add two items, A and B"
        None if entry.best().is_some()
            && (scene.upcoming)().iter().any(|next| matches!(next, Intent::Create { name: Some(_), .. })) =>
        {
            Plan::sure(Move::Satisfied)
        }
        None if opener.best().is_some() => Plan::new(Move::Become(vec![Intent::Commit]), 0.8),
        None => Plan::missing(&openers),
        Some(name) => {
            let plan = scene.with_best(&fields, &entry, |best| {
                let field = Some(Target::pinned(best.element.id, &best.element.name));
                Move::Become(vec![
                    Intent::Commit,
                    Intent::Set { field, value: Value::exactly(name), manner: Manner::Type },
                ])
            });
            if plan.is_missing() && opened.is_none() { Plan::missing(&openers) } else { plan }
        }
    }
}

/// Opens the thing's editor by its Rename or Edit control, or else by a double click, and types the name.
pub(super) fn rename(scene: Scene, thing: &Target, name: &str) -> Plan {
    let sight = scene.sight;
    let holds_it = |element: &Element| {
        element.editable
            && thing.ways.iter().any(|way| {
                way.name
                    .likeness(&crate::decide::local::words::Label::new(element.value.as_deref().unwrap_or_default()))
                    >= WHOLE
            })
    };
    let is_editor = |element: &Element| element.editable && element.focused && sight.is_fresh(element);
    let titled = || {
        score::rank_among(sight, &Target::any_of(&VOCABULARY.controls.title_field), Use::Type, &|element| {
            element.filled && !element.covered
        })
        .best()
    };
    let editor = sight
        .page
        .elements
        .iter()
        .find(|element| holds_it(element) && !is_search_field(sight, element))
        .or(sight.page.elements.iter().find(|element| is_editor(element)));
    if let Some(editor) = editor.or_else(|| {
        titled()
            .filter(|_| thing.is_generic() || !thing.ways[0].name.is_marked() || scene.last(Stage::Opened).is_some())
            .map(|best| best.element)
    }) {
        let field = Some(Target::pinned(editor.id, &editor.name));
        return Plan::sure(Move::Become(vec![
            Intent::Commit,
            Intent::Set { field, value: Value::exactly(name), manner: Manner::Type },
        ]));
    }
    if scene.steps(Stage::Opened).count() > 1 {
        return Plan::sure(Move::Refuse(format!("no editor opened for {}", thing.text)));
    }
    let controls =
        VOCABULARY.controls.edit.iter().map(|verb| command(scene, &parse::verbal(&[Token::word(verb)]), thing));
    let plan = controls
        .into_iter()
        .find(|plan| !plan.is_missing())
        .unwrap_or_else(|| super::pointer::point(scene, thing, Gesture::DoubleClick));
    match plan.next {
        Move::Act(Action::DoubleClick(index), _) if sight.page.element(index).role == Role::Link => {
            Plan { next: Move::Act(Action::Click(index), Stage::Opened), ..plan }
        }
        Move::Act(action, _) => Plan { next: Move::Act(action, Stage::Opened), ..plan },
        _ => plan,
    }
}
