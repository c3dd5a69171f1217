//! Which elements belong to a row, section or menu that the goal names, by the shape of the page's outline.

use super::likeness::WHOLE;
use super::sight::Sight;
use super::target::Scope;
use super::vocabulary::Place;
use crate::page::{Block, Element, NodeKind, Role};

/// A text names a scope from this likeness on.
const NAMES: f32 = 0.6;
/// An exact anchor hides near misses: "Cedar" is not "Cedar copy".
const RIVAL: f32 = 0.035;
pub(super) const CHROME: [Block; 4] = [Block::Navigation, Block::Header, Block::Footer, Block::Aside];

/// The outline nodes that a scope names, and how well.
pub(super) fn anchors(sight: &Sight, scope: &Scope) -> (Vec<usize>, f32) {
    if let Some(ordinal) = scope.ordinal.filter(|_| scope.anchor.is_generic()) {
        return (nth(&records(sight), ordinal).into_iter().collect(), 1.0);
    }
    let likeness = |at: usize| {
        let own = if sight.page.words(at).is_empty() { 0.0 } else { scope.anchor.likeness(sight.text(at)) };
        let labels = sight.page.element_at(at).map_or(&[][..], |element| sight.labels(element));
        labels.iter().map(|(label, trust)| scope.anchor.likeness(label) * trust).fold(own, f32::max)
    };
    let mut found: Vec<(usize, f32)> = (0..sight.page.outline.len())
        .map(|at| (at, likeness(at)))
        .filter(|(_, score)| *score >= if scope.required { WHOLE } else { NAMES })
        .collect();
    if scope.place == Some(Place::Row) && found.iter().any(|(at, _)| row_of(sight, *at).is_some()) {
        found.retain(|(at, _)| row_of(sight, *at).is_some());
    }
    let best = found.iter().map(|(_, score)| *score).fold(0.0, f32::max);
    let named: Vec<usize> = found.into_iter().filter(|(_, score)| *score > best - RIVAL).map(|(at, _)| at).collect();
    (scope.ordinal.map_or(named.clone(), |ordinal| nth(&named, ordinal).into_iter().collect()), best.min(1.0))
}

/// Whether the scope names the link in the site's navigation that led to this page.
pub(super) fn was_entered(sight: &Sight, scope: &Scope) -> bool {
    let mut pressed = sight.history.iter().rev().filter_map(|step| Some((step, step.target()?)));
    pressed.find(|(_, link)| link.role == Role::Link).is_some_and(|(step, link)| {
        let then = Sight::new(&step.page, &[]);
        scope.place != Some(Place::Row)
            && then.is_in(link.node, &CHROME)
            && then.labels(link).iter().any(|(label, _)| scope.anchor.likeness(label) >= WHOLE)
    })
}

pub(super) fn nth<T: Copy>(items: &[T], ordinal: i32) -> Option<T> {
    if ordinal < 0 { items.last().copied() } else { items.get(ordinal as usize - 1).copied() }
}

/// The table row or list item of the page's content that holds the node.
pub(super) fn row_of(sight: &Sight, node: usize) -> Option<usize> {
    let own = matches!(sight.page.block(node), Some(Block::Row | Block::Item)).then_some(node);
    own.or_else(|| sight.around(node, &[Block::Row, Block::Item]))
        .filter(|&row| !sight.is_in(row, &[Block::Navigation, Block::TabList, Block::Menu]))
}

/// The page's main run of like rows, cards or results.
pub(super) fn records(sight: &Sight) -> Vec<usize> {
    let page = sight.page;
    let run = |parent: usize| {
        let is_heading_row = |row: usize| {
            sight.page.children(row).all(|cell| page.block(cell) != Some(Block::Cell))
                && page.block(row) == Some(Block::Row)
        };
        let children: Vec<usize> = sight
            .page
            .children(parent)
            .filter(|&child| !is_heading_row(child) && sight.page.elements_in(child).next().is_some())
            .collect();
        let listed = |&child: &usize| matches!(page.block(child), Some(Block::Row | Block::Item));
        let repeated = |child: usize| {
            page.subtree(child).len() > 1
                && children.iter().take(12).any(|&other| other != child && alike(sight, child, other))
        };
        children.iter().copied().filter(|child| listed(child) || repeated(*child)).collect::<Vec<_>>()
    };
    let weight = |rows: &Vec<usize>| {
        let length: usize =
            rows.iter().map(|&row| page.subtree(row).map(|at| page.words(at).len()).sum::<usize>().min(150)).sum();
        length * if rows.first().is_some_and(|&row| page.block(row) == Some(Block::Row)) { 3 } else { 1 }
    };
    let content = (0..page.outline.len()).filter(|&at| page.subtree(at).len() > 1 && !sight.is_in(at + 1, &CHROME));
    content.map(run).max_by_key(weight).unwrap_or_default()
}

/// Whether the nodes are in two rows or cards of one list.
pub(super) fn are_peers(sight: &Sight, one: usize, other: usize) -> bool {
    let common = sight.page.common(one, other);
    let branch = |node: usize| sight.page.children(common).find(|&child| sight.page.subtree(child).contains(&node));
    branch(one).zip(branch(other)).is_some_and(|(one, other)| alike(sight, one, other))
}

/// Whether two siblings are two of a kind, as rows and cards are.
fn alike(sight: &Sight, one: usize, other: usize) -> bool {
    let page = sight.page;
    let shape = |node: usize| {
        let part = |at: usize| match (page.outline[at].kind, sight.page.element_at(at)) {
            (NodeKind::Block(Block::Heading), _) => Some("heading"),
            (NodeKind::Block(_), _) => None,
            (_, Some(element)) if element.role != Role::Text => Some(element.role.name()),
            _ => Some("text"),
        };
        page.subtree(node).filter_map(part).take(3).collect::<Vec<_>>()
    };
    match (page.block(one), page.block(other)) {
        (Some(a), Some(b)) if a == b && matches!(a, Block::Row | Block::Item | Block::Table) => true,
        (Some(Block::Cell | Block::HeaderCell | Block::Heading), _) => false,
        (a, b) if a == b => {
            let (ours, theirs) = (shape(one), shape(other));
            // One of them may show a further button under the pointer.
            let shared = ours.len().min(theirs.len());
            shared > 1 && (ours[..shared] == theirs[..shared] || (ours[0] == "heading" && theirs[0] == "heading"))
        }
        _ => false,
    }
}

/// How far an element is from an anchor: the steps up from the anchor to what holds both, then the distance in
/// reading order. `None` where the element belongs to something else.
pub(super) fn distance(sight: &Sight, scope: &Scope, anchor: usize, element: &Element) -> Option<(usize, usize)> {
    let (page, node) = (sight.page, element.node);
    let common = sight.page.common(anchor, node);
    if common == anchor || common == node {
        // A menu's own button is not in the menu.
        return (anchor != node || element.checked.is_some() || !scope.inside).then_some((0, node.abs_diff(anchor)));
    }
    if scope.place == Some(Place::Column) {
        let (head, x) = (sight.page.element_at(anchor)?.rect, element.rect.x + element.rect.width / 2.0);
        return Some((0, (x - head.x - head.width / 2.0).abs() as usize / 20));
    }
    if let Some(row) = page.enclosing(node, Block::Row) {
        // A grid with frozen columns keeps one row's cells in several containers.
        let middle = |element: &Element| element.rect.y + element.rect.height / 2.0;
        let level = |own: &Element| own.rect.height > 0.0 && (middle(own) - middle(element)).abs() < 8.0;
        let split = page
            .enclosing(anchor, Block::Row)
            .is_some_and(|own| own != row && page.enclosing(own, Block::Table) == page.enclosing(row, Block::Table));
        if split && sight.page.element_at(anchor).is_some_and(level) {
            return Some((3, node - row));
        }
    }
    let branch = |of: usize| {
        std::iter::once(of).chain(page.ancestors(of)).find(|&at| page.outline[at].parent == common).unwrap_or(of)
    };
    let steps = page.ancestors(anchor).position(|at| at == common).unwrap_or(0) + 1;
    // A row's menu or a tab's panel can be anywhere in the markup.
    let opened_here = sight.last_input().and_then(|step| page.find(step.target()?.id)).is_some_and(|pressed| {
        sight.is_fresh(element)
            && page.ancestors(sight.page.common(anchor, pressed.node)).count() > page.ancestors(common).count()
    });
    if opened_here {
        return Some((0, 0));
    }
    let opener = sight.page.element_at(anchor).is_some_and(|own| own.role == Role::Tab || own.popup)
        || matches!(scope.place, Some(Place::Tab | Place::Page));
    let confined = row_of(sight, anchor)
        .is_some_and(|row| !page.subtree(row).contains(&node) && (scope.place == Some(Place::Row) || !scope.inside));
    let foreign = alike(sight, branch(anchor), branch(node)) && page.subtree(branch(node)).len() > 1;
    if !opener
        && (confined
            || foreign
            || past_heading(sight, scope, anchor, node)
            || in_bare_list(sight, anchor, branch(node), element))
    {
        return None;
    }
    // A row's own checkbox is its first.
    if element.checked.is_some() && page.block(common) == Some(Block::Row) {
        return Some((steps, node - common));
    }
    let usual_side = (node < anchor) == element.checked.is_some();
    Some((steps, 2 * node.abs_diff(anchor) + if usual_side { 0 } else { 3 }))
}

/// Whether the anchor is a heading and the node is before it, or after the next heading beside it.
fn past_heading(sight: &Sight, scope: &Scope, anchor: usize, node: usize) -> bool {
    let page = sight.page;
    let Some(heading) = page.enclosing(anchor, Block::Heading).filter(|_| scope.inside) else { return false };
    let parent = page.outline[heading].parent;
    let later = sight.page.children(parent).find(|&at| at > heading && page.block(at) == Some(Block::Heading));
    let is_title = sight.page.children(parent).all(|at| at >= heading || page.block(at) != Some(Block::Heading))
        && scope.place == Some(Place::Dialog);
    !is_title && (node < heading || later.is_some_and(|later| node > later))
}

/// Rows of one text each have no block of their own, but for the one whose hidden Delete is showing.
fn in_bare_list(sight: &Sight, anchor: usize, branch: usize, element: &Element) -> bool {
    let page = sight.page;
    let is_text = |at: usize| {
        page.outline[at].kind == NodeKind::Text || sight.page.element_at(at).is_some_and(|own| own.role == Role::Text)
    };
    let beside = page.outline[anchor].parent == page.outline[branch].parent && is_text(anchor);
    beside
        && row_of(sight, element.node).is_none()
        && page.subtree(branch).any(is_text)
        && sight.is_destructive(element)
}

/// Whether the element is where a scope without a name says: "in the dialog", "in the sidebar".
pub(super) fn is_at(sight: &Sight, place: Place, element: &Element) -> bool {
    let within = |blocks: &[Block]| sight.is_in(element.node, blocks);
    match place {
        Place::Dialog => within(&[Block::Dialog, Block::Overlay, Block::Alert]),
        Place::Navigation => within(&[Block::Navigation, Block::Aside]),
        Place::Header => within(&[Block::Header]) || element.rect.y.abs() < 100.0,
        Place::Footer => within(&[Block::Footer]),
        Place::Menu => within(&[Block::Menu, Block::Navigation, Block::Overlay]) || element.kind == "select",
        Place::Tab => within(&[Block::TabPanel, Block::TabList]),
        Place::Row | Place::List | Place::Column => within(&[Block::Row, Block::Item, Block::Menu]) && !within(&CHROME),
        Place::Section | Place::Page => !within(&CHROME),
    }
}
