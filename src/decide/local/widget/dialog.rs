//! Dialogs and other things that lie over the page.

use crate::decide::local::intent::Gesture;
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click};
use crate::decide::local::score::{self, Use};
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;
use crate::decide::local::words::Label;
use crate::page::wording::{CONSENT, DISMISSAL, FINISH, REFUSAL};
use crate::page::{Action, Block, Chord, Element, Observation, Role};

const LAYERS: [Block; 2] = [Block::Dialog, Block::Overlay];

fn dismissals() -> Vec<&'static str> {
    [DISMISSAL, REFUSAL].concat()
}

/// Whether the target is a button of an alert, confirm or prompt, which the task's `dialogs` has answered already.
pub(super) fn was_answered(scene: Scene, target: &Target) -> bool {
    let controls = &VOCABULARY.controls;
    let is_answer = |name: &String| target.ways.iter().any(|way| way.name.likeness(&Label::new(name)) >= 0.9);
    had_dialog(scene) && controls.affirm.iter().chain(&controls.deny).any(is_answer)
}

fn had_dialog(scene: Scene) -> bool {
    scene.sight.last_input().is_some_and(|step| !step.outcome.dialogs.is_empty())
}

/// Says yes to whatever the last action asked, in a dialog or on a page of its own.
pub(super) fn confirm(scene: Scene) -> Plan {
    if had_dialog(scene) {
        return Plan::sure(Move::Satisfied);
    }
    let (sight, affirm) = (scene.sight, &VOCABULARY.controls.affirm);
    let asked = sight.last_input().and_then(|step| step.target()).filter(|asked| !asked.is_field());
    // The button often repeats the verb of what was asked for: "Delete", then "Yes, delete it".
    let chosen = sight.history.iter().rev().take(3).filter_map(|step| match &step.action {
        Action::Select(index, at) => Some(step.page.element(*index).options[*at].label.as_str()),
        _ => None,
    });
    let said = asked.into_iter().flat_map(|asked| [asked.name.as_str(), asked.text.as_str()]).chain(chosen);
    let echoes: Vec<String> = said
        .flat_map(|name| [name, name.split(' ').next().unwrap_or(name)])
        .filter(|name| !name.is_empty())
        .map(str::to_owned)
        .collect();
    let both: Vec<String> = echoes
        .iter()
        .map(|echo| format!("yes {echo}"))
        .chain(["yes delete".to_owned(), "confirm delete".to_owned()])
        .collect();
    let names = Target::any_of(&[&affirm[..], &echoes, &both].concat());
    let same_document = sight.last_input().is_some_and(|step| step.page.document == sight.page.document);
    // A page that draws itself anew makes old buttons look fresh.
    let was_there = |element: &Element| {
        let count = |page: &Observation| page.elements.iter().filter(|other| other.name == element.name).count();
        !sight.is_destructive(element) && sight.last_input().is_some_and(|step| count(&step.page) >= count(sight.page))
    };
    // A page that asks does not start with its answer disabled.
    let may_ask = |element: &Element| !element.disabled || sight.is_in(element.node, &LAYERS);
    let answers = |element: &Element| {
        !element.is_field()
            && element.role != Role::Text
            && !element.covered
            && may_ask(element)
            && (same_document || !sight.is_in(element.node, &[Block::Row]) || !was_there(element))
            && (!same_document
                || sight.is_in(element.node, &LAYERS)
                || (sight.is_fresh(element) && !was_there(element)))
    };
    let plan = scene.with_best(&names, &score::rank_among(sight, &names, Use::Press, &answers), |best| {
        click(best.element, Stage::Final)
    });
    let sole = || {
        let denies = |element: &Element| {
            score::rank_among(
                sight,
                &Target::any_of(
                    &[VOCABULARY.controls.deny.iter().map(String::as_str).collect(), dismissals()].concat(),
                ),
                Use::Press,
                &|other| other.id == element.id,
            )
            .best()
            .is_some()
        };
        let mut buttons = sight.page.elements.iter().filter(|element| {
            element.role == Role::Button
                && answers(element)
                && sight.is_in(element.node, &[Block::Dialog])
                && !element.name.is_empty()
                && !denies(element)
        });
        buttons.next().filter(|_| buttons.next().is_none())
    };
    match plan.is_missing().then(sole).flatten() {
        Some(button) => Plan::new(scene.reaching(click(button, Stage::Final)), 0.7),
        None if plan.is_missing() => super::form::submit(scene).weighed(0.8).or_better(plan),
        None => plan,
    }
}

/// "Close the dialog", "dismiss the cookie banner".
pub(super) fn close(scene: Scene, what: &Target) -> Plan {
    if had_dialog(scene) {
        return Plan::sure(Move::Satisfied);
    }
    let names = Target::any_of(&[dismissals(), vec!["cancel", "ok"]].concat());
    let is_layer = what.is_generic() || what.ways.iter().any(|way| way.name.nouns().any(|noun| noun.place.is_some()));
    let on_top = |element: &Element| {
        // "The welcome guide" is a dialog that has one of these words.
        let has_word = |at: usize| {
            what.ways.iter().flat_map(|way| way.name.particulars()).any(|word| scene.sight.text(at).has(&word.text))
        };
        let layer = scene
            .sight
            .around(element.node, &[Block::Dialog])
            .or_else(|| scene.sight.around(element.node, &[Block::Overlay, Block::Alert]));
        let is_named = |layer| {
            scene.sight.page.block(layer) != Some(Block::Overlay) && scene.sight.page.subtree(layer).any(has_word)
        };
        !element.covered && layer.is_some_and(|layer| is_layer || is_named(layer))
    };
    let plan = scene.with_best(&names, &score::rank_among(scene.sight, &names, Use::Press, &on_top), |best| {
        click(best.element, Stage::Final)
    });
    let collapsed = || {
        Some(super::pointer::point(scene, what, Gesture::Collapse))
            .filter(|_| scene.rank(what, Use::Open).best().is_some_and(|best| best.element.expanded.is_some()))
    };
    if plan.is_missing() { collapsed().unwrap_or(plan) } else { plan }
}

/// A harmless way to put aside what covers an element: a picker's Done, a banner's Close, or Escape.
pub(in crate::decide::local) fn uncover(scene: Scene) -> Option<Action> {
    let sight = scene.sight;
    let tried = |action: &Action| {
        let id = action.element().map(|index| sight.page.element(index).id);
        scene
            .steps(Stage::Sought)
            .any(|step| step.action.operation() == action.operation() && step.target().map(|target| target.id) == id)
    };
    let button = |names: &[&str], layer: Option<usize>| {
        let on_top = |element: &Element| {
            let around = sight.page.ancestors(element.node).any(|at| {
                layer.map_or(sight.page.block(at).is_some_and(|block| LAYERS.contains(&block)), |layer| at == layer)
            });
            around && !element.covered && !element.disabled && element.role != Role::Text && !element.is_field()
        };
        let best = score::rank_among(sight, &Target::any_of(names), Use::Press, &on_top).best()?;
        Some(Action::Click(best.element.index)).filter(|_| best.features.name > 0.6)
    };
    // Only a picker that this goal has worked in may be closed with its Done.
    let picker = sight.history.iter().rev().find_map(|step| sight.around(scene.again(step)?.node, &LAYERS));
    let cookies = sight.page.text.to_lowercase().contains("cookie").then(|| button(&CONSENT[..1], None));
    let escape = (!sight.history.is_empty()
        || sight.page.outline.iter().any(|node| node.kind == crate::page::NodeKind::Block(Block::Dialog)))
    .then_some(Action::PressKey(Chord::ESCAPE));
    let done = picker.and_then(|picker| button(FINISH, Some(picker)));
    [done, button(&dismissals(), None), cookies.flatten(), escape].into_iter().flatten().find(|action| !tried(action))
}

/// A toast or a tooltip may stay for as long as the pointer is on it.
pub(in crate::decide::local) fn withdraw(scene: Scene) -> Option<Action> {
    let last = scene.sight.history.iter().rfind(|step| step.action != Action::Wait)?;
    (last.action != Action::Withdraw && last.page.document == scene.sight.page.document).then_some(Action::Withdraw)
}
