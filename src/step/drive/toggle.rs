//! Checkboxes, radio buttons, switches and disclosures. One that is right already is left alone.

use super::scene::{Next, Phase, Scene};
use crate::page::{Action, Block, Chord, Element, Key, Observation, Role, Spot};
use crate::step::Step;

pub(super) fn state(element: &Element) -> Option<bool> {
    element.checked.or(element.selected)
}

/// The controls of a row, an item or a tree item, without those of the items nested in it.
fn own_controls(page: &Observation, node: usize) -> impl Iterator<Item = &Element> {
    let is_nested = move |at: usize| {
        let is_item =
            matches!(page.block(at), Some(Block::Row | Block::Item)) || page.outline[at].role == Role::Treeitem;
        at > node
            && is_item
            && page.outline[at].id != page.outline[node].id
            && !page.subtree(node + 1).eq(node + 1..page.subtree(node).end)
    };
    let pieces = page.row_pieces(node).into_iter().flat_map(move |piece| page.controls_in(piece));
    pieces.filter(move |control| !page.holds(node, control.node) || !page.lineage(control.node).any(is_nested))
}

/// A text stands for the item that it names.
fn holder(page: &Observation, target: Spot) -> usize {
    if page.is_text(target.node) {
        page.item_of(target.node).unwrap_or(page.outline[target.node].parent)
    } else {
        target.node
    }
}

fn tick_box(page: &Observation, target: Spot) -> Option<&Element> {
    let own = || own_controls(page, holder(page, target));
    let boxes: Vec<&Element> = own().filter(|it| it.checked.is_some() && it.role != Role::Treeitem).collect();
    let is_record = page.is_item(holder(page, target)) || page.block(target.node) == Some(Block::Row);
    // Of a row's several, its own is the checkbox that leads it.
    let leads = |first: &&Element| is_record && first.role == Role::Checkbox && boxes[1].rect.x > first.rect.x;
    let only = boxes.first().copied().filter(|first| boxes.len() == 1 || first.node == target.node || leads(first));
    only.or_else(|| page.control_at(target.node).filter(|it| state(it).is_some()))
}

pub(super) fn tick(scene: Scene<'_>, target: Spot, on: bool) -> Next {
    let page = scene.page;
    let Some(toggle) = tick_box(page, target) else {
        return match scene.made(Phase::Main) {
            Some(_) => Next::Done,
            None => scene.lack("it has no one box to tick; name the checkbox itself, or use Click"),
        };
    };
    if state(toggle) == Some(on) {
        return Next::Done;
    }
    let Some(press) = scene.made(Phase::Main) else {
        return match toggle.role {
            Role::Radio if !on => Next::missing("a radio button is cleared only by ticking another"),
            _ => scene.act(Action::Click(toggle.into()), Phase::Main),
        };
    };
    // A list that drops the ticked row may draw the next with the same nodes.
    let row = |page: &Observation, node: usize| page.item_of(node).map(|item| page.whole_text(item));
    let is_reused = press.target().is_some_and(|then| {
        let has_left = |text: String| {
            !page.outline.iter().enumerate().any(|(at, _)| page.is_item(at) && page.whole_text(at) == text)
        };
        page.elements.len() < press.page.elements.len()
            && (then.name != toggle.name || row(&press.page, then.node).is_some_and(has_left))
    });
    let is_asked = (0..page.outline.len())
        .any(|at| page.block(at) == Some(Block::Dialog) && press.page.node_of(page.outline[at].id).is_none());
    match () {
        () if is_reused => Next::Done,
        () if is_asked && scene.is_loose() => Next::Restated(Step::click(())),
        () => scene.confirm(false, || format!("it was pressed, and is still {}", if on { "clear" } else { "ticked" })),
    }
}

pub(super) fn expand(scene: Scene<'_>, target: Spot, open: bool) -> Next {
    let (page, node) = (scene.page, holder(scene.page, target));
    let is_open = |it: &Element| it.expanded.or(it.selected.filter(|_| it.role == Role::Tab));
    let own: Vec<&Element> = own_controls(page, node).collect();
    let stateful = || own.iter().copied().filter(|it| is_open(it).is_some());
    let subject = stateful().find(|it| it.node == node || !it.popup).or_else(|| stateful().next());
    let Some(subject) = subject else { return scene.lack("it does not say whether it is open; use Click") };
    if is_open(subject) == Some(open) {
        return Next::Done;
    }
    // A press on a tree item itself may only select it.
    let is_caret = |it: &&Element| it.id != subject.id && !it.holds_value() && it.visible_text().chars().count() < 2;
    let is_own = |at: &usize| page.outline[*at].id == subject.id;
    let is_item = page
        .lineage(subject.node)
        .take_while(is_own)
        .any(|at| matches!(page.outline[at].role, Role::Treeitem | Role::Row));
    let caret = own.iter().copied().find(is_caret).filter(|_| is_item);
    let arrow = Action::PressKey(Chord::of(if open { Key::ArrowRight } else { Key::ArrowLeft }));
    match (scene.made(Phase::Main), scene.made(Phase::Prepared)) {
        (None, _) => scene.act(Action::Click(caret.unwrap_or(subject).into()), Phase::Main),
        (Some(_), None) if is_item && !page.busy => Next::Act(Action::Focus(subject.into()), Phase::Prepared),
        (Some(_), Some(focus)) if is_item && focus.outcome.taken && scene.made(Phase::Opened).is_none() => {
            Next::Act(arrow, Phase::Opened)
        }
        _ => scene.confirm(false, || format!("it was pressed, and is still {}", if open { "closed" } else { "open" })),
    }
}
