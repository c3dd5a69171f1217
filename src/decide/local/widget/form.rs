//! Sending a form, when the goal says so and when it only implies it.

use crate::decide::local::intent::{Gesture, Intent};
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click};
use crate::decide::local::score::{self, Use};
use crate::decide::local::sight::Sight;
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;
use crate::page::{Action, Block, Chord, Element, Role};

/// What a field is sent with.
pub(in crate::decide::local) struct Form<'a> {
    /// In the outline.
    pub node: usize,
    /// Without one, only Enter sends it.
    pub button: Option<&'a Element>,
}

impl<'a> Form<'a> {
    pub(in crate::decide::local) fn of(sight: &Sight<'a>, field: &Element) -> Self {
        let page = sight.page;
        let names = Target::any_of(&[&VOCABULARY.controls.submit[..], &VOCABULARY.controls.query].concat());
        let button = |node: usize| {
            let sends = |element: &Element| {
                page.subtree(node).contains(&element.node)
                    && (element.submits || matches!(element.role, Role::Button | Role::Clickable))
                    && !element.popup
            };
            let named = score::rank_among(sight, &names, Use::Press, &sends).0;
            let harmless = |element: &&Element| element.submits && !sight.is_destructive(element);
            let mut named = named.iter().map(|found| found.element);
            let default = sight.page.elements_in(node).find(harmless);
            named.clone().find(|element| element.submits).or(default).or_else(|| named.next())
        };
        if let Some(node) = sight
            .around(field.node, &[Block::Form, Block::Search])
            .or_else(|| sight.around(field.node, &[Block::Dialog]))
        {
            let dialog = sight.around(node, &[Block::Dialog]);
            return dialog
                .filter(|_| button(node).is_none())
                .map_or(Self { node, button: button(node) }, |node| Self { node, button: button(node) });
        }
        // Without a form element: the nearest box with such a button, short of the page's landmarks and lists.
        let bounded = |&at: &usize| {
            !page.subtree(at).any(|inner| {
                inner != at && matches!(page.block(inner), Some(Block::Navigation | Block::Main | Block::Form))
            })
        };
        let boxed = page
            .ancestors(field.node)
            .take_while(bounded)
            .take(4)
            .find_map(|node| Some(Self { node, button: Some(button(node)?) }));
        boxed.unwrap_or(Self { node: page.outline[field.node].parent, button: None })
    }

    pub(in crate::decide::local) fn holds(&self, sight: &Sight, element: &Element) -> bool {
        sight.page.subtree(self.node).contains(&element.node)
    }

    /// Whether sending it only asks for something, and changes nothing.
    pub(in crate::decide::local) fn only_queries(&self, sight: &Sight) -> bool {
        let is_query = |button: &Element| {
            score::rank_among(sight, &Target::any_of(&VOCABULARY.controls.query), Use::Press, &|other| {
                other.id == button.id
            })
            .best()
            .is_some()
        };
        sight.page.block(self.node) == Some(Block::Search)
            || self.button.is_some_and(|button| {
                is_query(button) && !sight.labels(button).iter().any(|(label, _)| label.raw == "Go")
            })
    }

    pub(in crate::decide::local) fn fields(&self, sight: &Sight) -> usize {
        sight.page.elements_in(self.node).filter(|element| element.is_field() || element.checked.is_some()).count()
    }
}

/// Presses the form's button, or Enter in the field.
pub(in crate::decide::local) fn send(scene: Scene, field: &Element, stage: Stage) -> Move {
    let form = Form::of(scene.sight, field);
    let takes_enter = field.editable && !matches!(&*field.kind, "textarea" | "contenteditable");
    let surely = |button: &&Element| {
        !takes_enter
            || !field.focused
            || (!button.covered
                && (button.submits
                    || form.fields(scene.sight) > 1
                    || !super::search::is_search_field(scene.sight, field)))
    };
    match form.button.filter(surely) {
        Some(button) => scene.reaching(click(button, stage)),
        None if field.focused => Move::Act(Action::PressKey(Chord::ENTER), stage),
        None => scene.reaching(click(field, Stage::Sought)),
    }
}

/// "Save", where no control is called that.
pub(super) fn submit(scene: Scene) -> Plan {
    let field = scene.memory.unsent.and_then(|unsent| scene.sight.find(unsent.field));
    match field.filter(|field| field.editable || Form::of(scene.sight, field).button.is_some()) {
        Some(field) => Plan::new(send(scene, field, Stage::Final), 0.8),
        None => Plan::missing(&Target::any_of(&VOCABULARY.controls.submit)),
    }
}

/// The move that sends what earlier clauses filled in, if that must come before this plan.
/// At the goal's end there is neither intent nor plan.
pub(in crate::decide::local) fn due(scene: Scene, next: Option<(&Intent, &Plan)>) -> Option<Move> {
    let (sight, unsent) = (scene.sight, scene.memory.unsent.filter(|_| !scene.memory.refraining)?);
    let field = sight.find(unsent.field)?;
    let sends = || Some(send(scene, field, Stage::Sent));
    let Some((intent, plan)) = next else {
        let idle = !field.editable && Form::of(sight, field).button.is_none();
        return if unsent.owed && !idle { sends() } else { None };
    };
    let target = match &plan.next {
        next @ (Move::Act(..) | Move::Drive(_)) if !next.holds() => next.target(sight.page),
        Move::Unreachable(id) => sight.page.find(*id),
        Move::Missing(_) | Move::Refuse(_) | Move::Tie(..) => None,
        _ if matches!(intent, Intent::Point { gesture: Gesture::Open, .. } | Intent::Locate(_) | Intent::Await(_)) => {
            None
        }
        _ => return None,
    };
    let follows_link = matches!(intent, Intent::Point { gesture: Gesture::Open, .. });
    if matches!(intent, Intent::Key(_) | Intent::Submit)
        || !(unsent.owed || follows_link || target.is_none_or(|target| target.id == field.id))
    {
        return None;
    }
    let form = Form::of(sight, field);
    let enter_only =
        form.button.is_none() && field.editable && field.filled && field.kind != "textarea" && form.fields(sight) == 1;
    let is_due = match target {
        _ if form.button.is_none() && !field.editable => false,
        Some(target) if target.id == field.id => {
            unsent.owed
                || (enter_only && matches!(plan.next, Move::Act(Action::TypeText(_, ref text), _) if !text.is_empty()))
        }
        Some(target) if target.role == Role::Option || (sight.is_fresh(target) && !follows_link) => {
            follows_link && unsent.owed
        }
        Some(target) => {
            (!form.holds(sight, target) || (follows_link && target.role == Role::Link))
                && (unsent.owed || form.only_queries(sight))
        }
        // What is missing may be a further field of the form, or a suggestion that is late.
        None if matches!(intent, Intent::Set { .. } | Intent::Toggle { .. })
            && (form.fields(sight) > 1 || sight.page.busy) =>
        {
            false
        }
        None => unsent.owed || (!sight.page.busy && (enter_only || form.only_queries(sight))),
    };
    if is_due { sends() } else { None }
}
