//! Turns a person's gestures into sentences, and the several that work one field into one. Pure.

use std::collections::HashSet;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::page::wording::gist;
use crate::page::{Action, Click, Element, Gesture, NodeId, Observation, Role, Side, Spot, date};
use crate::step::{Describer, Finder, Locator, Order, Step, Templates};

/// What a press means.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::inspect) enum Mode {
    #[default]
    Act,
    Hover,
    Check,
}

pub(super) fn spot_of(page: &Observation, id: NodeId) -> Option<Spot> {
    let piece = || page.outline.iter().position(|node| node.pieces.iter().any(|piece| piece.id == id));
    page.node_of(id).or_else(piece).map(|node| Spot { node, id })
}

/// A text stands for the control that it is in, or for the field that it labels.
fn pressed(page: &Observation, spot: Spot) -> Spot {
    let is_labelled = |field: &&Element| field.holds_value() && gist(page.words(spot.node)) == gist(&field.name);
    let labelled = || page.ancestors(spot.node).take(3).find_map(|around| page.controls_in(around).find(is_labelled));
    let field = page.outline[spot.node].labels.then(labelled).flatten();
    let own = page.lineage(spot.node).find_map(|at| page.control_at(at));
    field.or(own.filter(|own| own.node == spot.node || own.role != Role::Clickable)).map_or(spot, Spot::from)
}

/// `None` if the page does not have its nodes. The step's texts are as the page has them.
pub(super) fn step_of(
    gesture: &Gesture,
    mode: Mode,
    page: &Observation,
    templates: &Templates,
    today: Date,
) -> Option<Step> {
    let spot = |id: &NodeId| spot_of(page, *id);
    let step = match gesture {
        Gesture::Press { node, .. } if mode == Mode::Hover => Step::Hover(pressed(page, spot(node)?)),
        Gesture::Press { node, click, holding } => {
            let target = pressed(page, spot(node)?);
            match page.control_at(target.node).filter(|_| *click == Click::Single && holding.is_none()) {
                Some(control) => Order::of_action(&Action::Click(control.index), page).step?,
                None => Step::Click { click: *click, target, holding: holding.clone() },
            }
        }
        Gesture::Drag { node, to } => drag(page, spot(node)?, spot(to)?),
        Gesture::Type { node, text, .. } => {
            Order::of_action(&Action::TypeText(page.find(*node)?.index, text.clone()), page).step?
        }
        Gesture::Choose { node, labels } => Step::Set {
            target: spot(node)?,
            values: if labels.is_empty() { vec![String::new()] } else { labels.clone() },
        },
        Gesture::Key { node, keys } => {
            let focus = node.and_then(|node| page.find(node)).filter(|_| keys != "Escape");
            Step::Press { keys: keys.clone(), target: focus.map(Spot::from) }
        }
        Gesture::Back => Step::GoBack,
        Gesture::Reload => Step::Reload,
    };
    let finder = Finder::new(page);
    let describer = Describer { finder: &finder, goal: templates.spoken(), today };
    Some(step.map_targets(|spot| describer.describe(*spot)))
}

/// Within one list a drag reorders.
fn drag(page: &Observation, source: Spot, destination: Spot) -> Step<String, Spot> {
    let [from, to] = [source, destination].map(|spot| page.item_of(spot.node));
    let siblings =
        from.zip(to).filter(|&(from, to)| from != to && page.outline[from].parent == page.outline[to].parent);
    let side = siblings.map_or(Side::Onto, |(from, to)| if from < to { Side::After } else { Side::Before });
    Step::Drag { source, side, destination }
}

/// The field that the last sentences have worked.
struct Working {
    field: Element,
    target: Locator,
    /// How many entries there were before.
    from: usize,
    /// What the page had then. The rest may be the field's popup.
    known: HashSet<NodeId>,
    /// There are sentences about its popup among them.
    entered: bool,
    typed: bool,
    /// They have become a `Set`, which closes the popup by itself.
    is_set: bool,
}

/// What becomes of the sentences so far when one more has been done.
pub(super) enum Merger {
    Keep,
    /// This stands for all from that entry on.
    Replace(usize, Step),
    /// The new one is not needed.
    Drop,
}

#[derive(Default)]
pub(super) struct Hand(Option<Working>);

impl Hand {
    /// Call it when the entries change in any other way.
    pub(super) fn let_go(&mut self) {
        self.0 = None;
    }

    /// The first of the entries that typing into this field would replace.
    pub(super) fn typing_from(&self, field: NodeId) -> Option<usize> {
        self.0.as_ref().filter(|working| working.field.id == field && !working.entered).map(|working| working.from)
    }

    /// The gesture's step is entry number `at`, and led from one page to the other.
    pub(super) fn follow(
        &mut self,
        gesture: &Gesture,
        step: &Step,
        at: usize,
        [before, after]: [&Observation; 2],
    ) -> Merger {
        let element = gesture.node().and_then(|id| before.element_at(pressed(before, spot_of(before, id)?).node));
        let is_click = matches!(step, Step::Click { click: Click::Single, holding: None, .. });
        let enters = matches!(step, Step::Type { .. } | Step::Set { .. } | Step::Clear(_));
        if let Some(mut working) = self.0.take() {
            let is_own = element.is_some_and(|element| element.id == working.field.id);
            let is_new = gesture.node().is_some_and(|id| !working.known.contains(&id));
            let escapes = matches!(step, Step::Press { keys, .. } if keys == "Escape");
            let merger = match () {
                () if working.is_set && (escapes || (is_own && is_click)) => return Merger::Drop,
                () if is_own && enters && !working.entered => {
                    working.typed = true;
                    Some(Merger::Replace(working.from, step.map_targets(|_| working.target.clone())))
                }
                () if (is_own || is_new) && enters => {
                    working.entered = true;
                    Some(Merger::Keep)
                }
                () if is_own && is_click => Some(Merger::Keep),
                () if is_new && !enters => working.pick(gesture, step, element, [before, after]),
                () => None,
            };
            if let Some(merger) = merger {
                self.0 = Some(working);
                return merger;
            }
        }
        let field = element.filter(|element| (element.is_field() || element.popup) && (is_click || enters));
        self.0 = field.zip(step.target()).map(|(field, target)| Working {
            field: field.clone(),
            target: target.clone(),
            from: at,
            known: before.outline.iter().map(|node| node.id).collect(),
            entered: false,
            typed: enters,
            is_set: false,
        });
        Merger::Keep
    }
}

impl Working {
    /// For a press on something that came after the field was opened. `None` if it is no part of working the field.
    fn pick(
        &mut self,
        gesture: &Gesture,
        step: &Step,
        element: Option<&Element>,
        [before, after]: [&Observation; 2],
    ) -> Option<Merger> {
        let Gesture::Press { node, click: Click::Single, holding: None } = gesture else { return None };
        let (then, now) = (before.find(self.field.id).unwrap_or(&self.field), after.find(self.field.id)?);
        let changed = (&now.value, &now.values, now.visible_text()) != (&then.value, &then.values, then.visible_text());
        let (name, is_closed) = (&step.target()?.thing.name.as_ref()?.text, spot_of(after, *node).is_none());
        let is_option = element.is_some_and(|it| it.role == Role::Option || it.role.is_menu_item());
        let shows = |value: &String| value.eq_ignore_ascii_case(name);
        // A button that opens a menu or a dialog is no field.
        if !now.is_field() && element.is_none_or(|it| it.role != Role::Option) {
            return None;
        }
        let is_choice = is_option || now.values.iter().chain(&then.values).any(shows);
        self.entered = true;
        let values = match date::iso(name) {
            Some(_) if changed && is_closed => vec![name.clone()],
            // The first day of a range.
            Some(_) => return None,
            None if !changed => {
                let turns_calendar = !is_option && !Finder::new(after).calendar().days.is_empty();
                return turns_calendar.then_some(Merger::Keep);
            }
            // What was typed found this suggestion, and its own words might not.
            None if self.typed && now.typed => return None,
            None if is_choice && (now.multiple || now.values.len() > 1) && !now.values.is_empty() => now.values.clone(),
            None if (is_option && is_closed) || now.value.iter().any(shows) => vec![name.clone()],
            None => return None,
        };
        self.is_set = !is_closed;
        Some(Merger::Replace(self.from, Step::Set { target: self.target.clone(), values }))
    }
}
