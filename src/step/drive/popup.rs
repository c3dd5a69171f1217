//! What a control has opened, and how to close it again.

use super::scene::{Next, Phase, Scene};
use crate::page::wording::FINISH;
use crate::page::{Action, Block, Chord, Element, Observation, Role, Spot};

/// The parts of the page that belong to a control while it is open.
pub(super) struct Popup<'a> {
    page: &'a Observation,
    roots: Vec<usize>,
}

fn is_option(element: &Element) -> bool {
    matches!(element.role, Role::Option | Role::Treeitem) || element.role.is_menu_item()
}

impl<'a> Popup<'a> {
    /// What it says that it controls, and what floats that has come since the step began. Failing those, what has come
    /// just beside it.
    pub(super) fn of(scene: Scene<'a>, control: &Element) -> Self {
        let page = scene.page;
        let known: std::collections::HashSet<_> = scene.start.outline.iter().map(|node| node.id).collect();
        let floats = |at: usize| page.outline[at].floats || matches!(page.block(at), Some(Block::Dialog | Block::Menu));
        let has_options = |at: usize| page.controls_in(at).any(is_option);
        let was_open = scene.before(control).expanded == Some(true) && control.expanded == Some(true);
        let is_new = |at: usize| !known.contains(&page.outline[at].id);
        let is_apart = |at: usize| {
            let is_message = |it: usize| page.outline[it].role == Role::Tooltip || page.block(it) == Some(Block::Alert);
            let (own, field) = (page.outline[at].rect, control.rect);
            let lies_over =
                own.height <= 3.0 * field.height && (field.y..field.y + field.height).contains(&own.middle().1);
            let is_hint = lies_over && (field.x..field.x + field.width).contains(&own.middle().0) && control.editable;
            let is_inside = (page.holds(control.node, at) || is_hint) && !has_options(at);
            let is_worded = page.texts_in(at).any(|(text, _)| !page.lineage(text).any(is_message))
                || page.controls_in(at).any(|it| it.editable);
            !page.holds(at, control.node) && !is_inside && is_worded
        };
        let declared = control.controls.iter().filter_map(|&id| page.outline.iter().position(|node| node.id == id));
        // The list may be one part of what opened, beside a field that filters it.
        let widened = |at: usize| {
            page.lineage(at)
                .take_while(|&it| !page.holds(it, control.node))
                .filter(|&it| page.outline[it].floats)
                .last()
                .unwrap_or(at)
        };
        let mut roots: Vec<usize> =
            declared.filter(|&at| is_new(at) || control.expanded != Some(false)).map(widened).collect();
        let is_undeclared = roots.is_empty();
        let opened = |at: usize| {
            floats(at) && (is_new(at) || (was_open && is_undeclared && page.outline[at].floats && has_options(at)))
        };
        roots.extend((1..page.outline.len()).filter(|&at| opened(at)));
        roots.retain(|&at| is_apart(at));
        if roots.is_empty()
            && (control.popup || control.expanded.is_some() || !control.editable)
            && !scene.actions.is_empty()
        {
            let around = page.ancestors(control.node).take(2).last().unwrap_or(0);
            let is_offer = |at: usize| {
                page.control_at(at).is_some()
                    && page.enclosing(at, Block::Row) == page.enclosing(control.node, Block::Row)
            };
            let has_closed =
                control.expanded == Some(false) || (control.expanded.is_none() && !scene.picked().is_empty());
            roots.extend(page.subtree(around).filter(|&at| !has_closed && is_new(at) && is_offer(at) && is_apart(at)));
        }
        Self { page, roots }
    }

    pub(super) fn is_open(&self) -> bool {
        !self.roots.is_empty()
    }

    pub(super) fn has(&self, node: usize) -> bool {
        self.roots.iter().any(|&root| self.page.holds(root, node))
    }

    pub(super) fn elements(&self) -> impl Iterator<Item = &'a Element> {
        self.page.elements.iter().filter(|element| self.has(element.node))
    }

    /// Those that say they are options, if any do; else whatever can be pressed, and any other text.
    pub(super) fn options(&self) -> Vec<usize> {
        let page = self.page;
        let declared: Vec<usize> = self.elements().filter(|it| is_option(it)).map(|it| it.node).collect();
        if !declared.is_empty() {
            return declared;
        }
        let is_pressed = |at: usize| page.control_at(at).is_some_and(|it| !it.is_field() && !it.is_bare_icon());
        let is_free = |at: usize| {
            page.is_text(at) && !page.outline[at].labels && !page.ancestors(at).any(|it| self.has(it) && is_pressed(it))
        };
        let is_innermost = |at: usize| {
            !page.subtree(at).skip(1).any(|it| is_pressed(it) && page.whole_text(it) == page.whole_text(at))
        };
        (1..page.outline.len())
            .filter(|&at| self.has(at) && ((is_pressed(at) && is_innermost(at)) || is_free(at)))
            .collect()
    }

    /// The button that takes what was chosen.
    pub(super) fn finish(&self) -> Option<&'a Element> {
        let says = |it: &&Element| FINISH.iter().any(|word| it.name.eq_ignore_ascii_case(word));
        self.elements().filter(|it| matches!(it.role, Role::Button | Role::Clickable | Role::Link)).find(says)
    }
}

/// The next way to close an open popup, from the gentlest: Escape may take back a choice, or close the dialog around.
fn closer(scene: Scene<'_>, control: &Element, popup: &Popup<'_>, phase: Phase) -> Option<Next> {
    let tried = |action: &Action<Spot>| {
        let id = action.element().map(|spot| spot.id);
        let same = |it: &crate::page::Executed| {
            it.action.operation() == action.operation() && it.target().map(|it| it.id) == id
        };
        scene.moves(|own| *own == phase).any(same)
    };
    let finish = popup
        .finish()
        .filter(|it| phase == Phase::Closed && !it.disabled && !it.covered)
        .map(|it| Action::Click(it.into()));
    let blur = (!control.covered && control.focused).then(|| Action::Blur(control.into()));
    let is_toggle = !control.covered && !control.editable && control.expanded == Some(true);
    let toggle = is_toggle.then(|| Action::Click(control.into()));
    let ways = [finish, blur, toggle, Some(Action::PressKey(Chord::ESCAPE))];
    ways.into_iter().flatten().find(|way| !tried(way)).map(|way| Next::Act(way, phase.clone()))
}

/// `None` once it is closed, or will not close.
pub(super) fn close(scene: Scene<'_>, control: &Element, popup: &Popup<'_>) -> Option<Next> {
    // One that says it is closed is only fading out.
    if !popup.is_open()
        || control.expanded == Some(false)
            && popup.finish().is_none()
            && scene.before(control).expanded.is_some()
            && scene.actions.iter().any(|it| it.page.find(control.id).is_some_and(|then| then.expanded == Some(true)))
    {
        return None;
    }
    closer(scene, control, popup, Phase::Closed)
}

pub(super) fn tidy(scene: Scene<'_>, target: Spot) -> Next {
    let Some(control) = scene.page.controls_in(target.node).next() else { return Next::Done };
    let popup = Popup::of(scene, control);
    let was_typed = scene.made(Phase::Filtered).is_some() && scene.made(Phase::Tidied).is_none();
    // What was typed to narrow a list of several choices would become one of them when the field is left.
    let is_stray = control.editable && control.typed && (control.multiple || !control.values.is_empty());
    match () {
        () if was_typed && is_stray => Next::Act(Action::TypeText(control.into(), String::new()), Phase::Tidied),
        () if popup.is_open() => closer(scene, control, &popup, Phase::Tidied).unwrap_or(Next::Done),
        () if was_typed && control.focused => Next::Act(Action::Blur(control.into()), Phase::Tidied),
        () => Next::Done,
    }
}
