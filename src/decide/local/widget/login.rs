//! Log-in forms: on this page or behind a link, in one step or in two.

use super::form::{self, Form};
use crate::decide::local::intent::Intent;
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click};
use crate::decide::local::score::{self, Use};
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;
use crate::decide::local::words::Label;
use crate::page::{Action, Element, Role};

pub(super) fn log_in(scene: Scene, user: Option<&str>, password: Option<&str>) -> Plan {
    let sight = scene.sight;
    let input = |names: &[String]| {
        let names = Target::any_of(names);
        let fits = |name: &str| names.ways.iter().any(|way| way.name.likeness(&Label::new(name)) >= score::FITS);
        scene.goal.inputs.iter().find(|input| fits(&input.name)).map(|input| input.text.shown())
    };
    // "Log in as the editor" with a Username among the inputs only describes who that is.
    let given_user = input(&VOCABULARY.controls.user_field)
        .filter(|_| password.is_none() || user.is_none())
        .or(user.map(str::to_owned));
    let given_password = password.map(str::to_owned).or_else(|| input(&["password".to_owned()]));
    let typed = |field: &Element| {
        scene.steps(Stage::Typed).any(|step| step.target().is_some_and(|target| target.id == field.id))
    };
    let type_in = |field: &Element, text: String| {
        Plan::sure(scene.reaching(Move::Act(Action::TypeText(field.index, text), Stage::Typed)))
    };
    let button = Target::any_of(&VOCABULARY.controls.log_in);

    let passwords: Vec<&Element> = sight.page.elements.iter().filter(|element| element.is_password()).collect();
    let alone =
        |field: &&&Element| passwords.iter().filter(|other| Form::of(sight, field).holds(sight, other)).count() == 1;
    let Some(secret) = passwords.iter().filter(alone).min_by_key(|field| field.covered).or(passwords.first()) else {
        let named = |element: &Element| element.editable && !super::search::is_search_field(sight, element);
        let name = score::rank_among(sight, &Target::any_of(&VOCABULARY.controls.user_field), Use::Type, &named)
            .best()
            .map(|best| best.element);
        let link = scene
            .rank(&button, Use::Press)
            .best()
            .filter(|best| best.features.name >= 0.68 && best.element.role != Role::Text)
            .map(|best| best.element);
        let opens = |link: &&Element| {
            scene.last(Stage::Opened).is_none()
                && name.is_none_or(|name| !Form::of(sight, name).holds(sight, link) || link.role == Role::Link)
        };
        return match (link.filter(opens), name.zip(given_user)) {
            (Some(link), _) if user.is_none() && given_password.is_none() && link.submits => {
                Plan::sure(click(link, Stage::Final))
            }
            (Some(link), _) => Plan::sure(scene.reaching(click(link, Stage::Opened))),
            (None, Some((name, text))) if !typed(name) => type_in(name, text),
            (None, Some((name, _))) if scene.last(Stage::Stepped).is_none() => Plan::sure(form::send(
                scene,
                name,
                if given_password.is_some() { Stage::Stepped } else { Stage::Final },
            )),
            _ => Plan::missing(&if scene.made.iter().any(|made| made.stage != Stage::Sought) {
                Target::called("password")
            } else {
                button
            }),
        };
    };
    let before = |element: &&Element| element.editable && !element.is_password() && element.node < secret.node;
    let form = Form::of(sight, secret);
    let name = sight.page.elements_in(form.node).filter(before).last();
    // A form that asks for no user takes the one value as its password.
    let given_password =
        given_password.or(user.filter(|_| name.is_none() && scene.last(Stage::Stepped).is_none()).map(str::to_owned));
    let is_further = |field: &Element| {
        form.holds(sight, field) && !field.is_password() && name.is_none_or(|name| name.id != field.id)
    };
    match (name.zip(given_user), given_password) {
        (Some((name, text)), _) if !typed(name) && name.value.as_ref() != Some(&text) => type_in(name, text),
        (_, Some(text)) if !typed(secret) => type_in(secret, text),
        // "Log in. Type ada into …" only announces the steps.
        _ if !typed(secret)
            && !secret.filled
            && (scene.upcoming)().iter().any(|next| sets(scene, next, &|field| form.holds(sight, field))) =>
        {
            Plan::sure(Move::Become(vec![Intent::Commit]))
        }
        _ if !secret.filled && !typed(secret) => {
            Plan::sure(Move::Refuse("it gives no password: name one in the goal, or under `inputs`".to_owned()))
        }
        // "… and tick Remember me"
        _ if (scene.upcoming)().iter().any(|next| sets(scene, next, &is_further)) => {
            Plan::sure(Move::Become(vec![Intent::Commit]))
        }
        _ => match score::rank_among(sight, &button, Use::Press, &|element| {
            form.holds(sight, element) && element.role == Role::Button
        })
        .best()
        .filter(|best| best.features.name > 0.75)
        {
            Some(best) => Plan::sure(scene.reaching(click(best.element, Stage::Final))),
            None => Plan::sure(form::send(scene, secret, Stage::Final)),
        },
    }
}

/// Whether the next clause is surely about such a field.
fn sets(scene: Scene, next: &Intent, wanted: &dyn Fn(&Element) -> bool) -> bool {
    if !matches!(next, Intent::Set { field: Some(_), .. } | Intent::Toggle { .. }) {
        return false;
    }
    let plan = super::plan(Scene { made: &[], upcoming: &Vec::new, ..scene }, next);
    plan.fit >= 0.85 && plan.next.target(scene.sight.page).is_some_and(wanted)
}
