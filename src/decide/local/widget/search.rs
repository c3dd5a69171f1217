//! Search boxes.

use super::form::Form;
use crate::decide::local::intent::{Intent, Manner, Value};
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click};
use crate::decide::local::score::{self, Use};
use crate::decide::local::sight::Sight;
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;
use crate::page::{Action, Block, Element, Role};

fn names() -> Target {
    Target::any_of(&VOCABULARY.controls.search_field)
}

pub(super) fn is_search_field(sight: &Sight, field: &Element) -> bool {
    let alone = || Form::of(sight, field).fields(sight) == 1 && sight.is_in(field.node, &[Block::Search]);
    field.editable
        && (score::rank_among(sight, &names(), Use::Type, &|other| other.id == field.id).best().is_some() || alone())
}

/// Types the query. Sending it is owed, so that the next clause may still pick a suggestion or set a filter.
pub(super) fn search(scene: Scene, field: Option<&Target>, query: &str) -> Plan {
    let sight = scene.sight;
    if let Some(typed) = scene.last(Stage::Typed) {
        let with_others =
            typed.target().zip(scene.again(typed)).is_some_and(|(_, now)| Form::of(sight, now).fields(sight) > 1);
        return super::field::after_typing(
            scene,
            typed,
            &Value::exactly(query),
            if with_others { Manner::Set } else { Manner::Type },
        );
    }
    let typable = |element: &Element| {
        element.editable && matches!(element.role, Role::Textbox | Role::Searchbox | Role::Combobox)
    };
    let type_in =
        |best: score::Candidate| Move::Act(Action::TypeText(best.element.index, query.to_owned()), Stage::Typed);
    let named = field
        .map(|field| field.clone().or(names().at(field), 0.0))
        .map(|field| scene.with_best(&field, &score::rank_among(sight, &field, Use::Type, &typable), type_in));
    if let Some(named) = named.filter(|named| matches!(named.next, Move::Act(..))) {
        return Plan { fit: named.fit.max(0.9), ..named };
    }
    let mut ranking = score::rank_among(sight, &names(), Use::Type, &typable);
    if ranking.best().is_none() {
        let queries = |element: &Element| {
            typable(element)
                && (Form::of(sight, element).only_queries(sight)
                    || (scene.last(Stage::Opened).is_some() && element.focused))
        };
        ranking = score::rank_among(sight, &Target::kind("field"), Use::Type, &queries);
    }
    // However the box is worded, it is the one that "search" means.
    let plan = scene.with_best(&names(), &ranking, type_in);
    if !plan.is_missing() {
        return Plan { fit: if field.is_some() { 0.9 } else { 0.96 }, ..plan };
    }
    let opener = scene.rank(&Target::called("search"), Use::Press);
    match opener.best().filter(|best| scene.last(Stage::Opened).is_none() && !best.element.submits) {
        Some(best) => Plan::new(scene.reaching(click(best.element, Stage::Opened)), 0.7),
        None => Plan::missing(&names()),
    }
}

/// A described search holds only on a page that has the fields for most of what it describes.
pub(super) fn inquire(scene: Scene, settings: &[Intent]) -> Plan {
    let is_here = |setting: &&Intent| match setting {
        Intent::Either(readings) => readings.iter().any(|(_, intents)| !super::plan(scene, &intents[0]).is_missing()),
        _ => true,
    };
    let fields = scene.sight.page.elements.iter().filter(|element| element.is_field()).count();
    if fields > 1 && settings.iter().filter(is_here).count() * 2 > settings.len() {
        Plan::sure(Move::Become([settings, &[Intent::Commit]].concat()))
    } else {
        Plan::missing(&names())
    }
}
