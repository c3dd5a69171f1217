//! Looks for a control that is not on the page yet, by moves that change nothing: wait, hover, scroll, expand, turn the page.

use super::likeness::WHOLE;
use super::plan::{Scene, Stage};
use super::scope;
use super::score::{self, Use};
use super::target::{Nature, Scope, Target};
use super::vocabulary::{Place, VOCABULARY};
use crate::page::wording::{FORWARD, MORE};
use crate::page::{Action, Block, Chord, Element, Executed, Operation, Role};

/// Leaves most of the default `max_steps` to the rest of the goal.
const MOST_MOVES: usize = 40;
const MOST_OPENINGS: usize = 12;
/// Seconds to wait for a page that says that more is coming, and for one that does not.
const BUSY_PATIENCE: f32 = 8.0;
const IDLE_PATIENCE: f32 = 0.25;

pub(super) fn next(scene: Scene, missing: &[Target]) -> Option<Action> {
    let page = scene.sight.page;
    let wait = |seconds| scene.wait_up_to(seconds).map(|_| Action::Wait);
    let moves: Vec<&Executed> = scene.steps(Stage::Sought).filter(|step| step.action != Action::Wait).collect();
    let scopes: Vec<&Scope> =
        missing.iter().flat_map(Target::scopes).filter(|scope| !scope.anchor.is_generic()).collect();
    if scene.made.len() >= MOST_MOVES {
        return None;
    }
    // The loop ends a goal at a third action without effect, and would not say which clause was the trouble.
    let recent = scene.sight.history.iter().rev().filter(|step| step.action != Action::Wait).take(2);
    let stalled = recent.filter(|step| !step.outcome.changed).count() == 2;
    let loading = page.busy || page.elements.is_empty();
    let stirring = scene.last(Stage::Sought).is_some_and(|step| step.action == Action::Wait && step.outcome.changed);
    let patience = if moves.is_empty() && loading {
        BUSY_PATIENCE
    } else if loading || (stirring && moves.is_empty()) {
        1.5
    } else {
        0.0
    };
    let named = || {
        opener(scene, &scopes)
            .or_else(|| known_menu(scene, missing.iter()))
            .or_else(|| page_link(scene, &scopes).filter(|_| !loading))
            .or_else(|| hover(scene, &scopes))
            .filter(|_| !stalled)
    };
    let explore = || {
        tooltip(scene, missing, &scopes)
            .or_else(|| scroll(scene))
            .or_else(|| row_menu(scene, &scopes))
            .or_else(|| unfold(scene, missing, false))
            .or_else(|| turn_page(scene))
    };
    let likely = || unfold(scene, missing, true).filter(|_| !stalled);
    (named().or_else(|| wait(patience)))
        .or_else(likely)
        .or_else(|| wait(if moves.is_empty() && !scene.sight.history.is_empty() { IDLE_PATIENCE } else { 0.0 }))
        .or_else(|| explore().filter(|_| !stalled))
        .or_else(|| wait(1.0))
}

fn tried(scene: Scene, operation: Operation, element: &Element) -> bool {
    let same = |step: &Executed| {
        step.target().is_some_and(|target| {
            target.id == element.id || (scene.sight.page.find(target.id).is_none() && target.name == element.name)
        })
    };
    scene.steps(Stage::Sought).any(|step| step.action.operation() == operation && same(step))
}

fn is_closed(element: &Element) -> bool {
    let closed = element.expanded == Some(false) || (element.popup && element.expanded.is_none());
    let tab = element.role == Role::Tab && element.selected != Some(true);
    (closed || tab) && !element.disabled && !element.submits && element.kind != "select"
}

fn is_harmless(scene: Scene, element: &Element) -> bool {
    !element.submits && !element.disabled && !scene.sight.is_destructive(element)
}

/// The closed menu, tab or section that the clause names as the place of its control.
pub(super) fn opener(scene: Scene, scopes: &[&Scope]) -> Option<Action> {
    let opens = |scope: &&Scope| {
        let said =
            matches!(scope.place, Some(Place::Menu | Place::Tab)) || (scope.inside && scope.place != Some(Place::Row));
        let openable = |element: &&Element| {
            let plain = said
                && element.expanded.is_none()
                && element.selected != Some(true)
                && !element.is_field()
                && element.role != Role::Text;
            (is_closed(element) || plain)
                && !element.covered
                && is_harmless(scene, element)
                && !tried(scene, Operation::Click, element)
        };
        let (anchors, _) = scope::anchors(scene.sight, scope);
        let elements = || anchors.iter().filter_map(|&at| scene.sight.page.element_at(at));
        let hinted = || {
            scene
                .sight
                .page
                .elements
                .iter()
                .filter(|element| {
                    anchors.is_empty() && is_closed(element) && scope.anchor.is_among(scene.sight.hints(element))
                })
                .find(openable)
        };
        elements()
            .filter(|element| is_closed(element))
            .find(openable)
            .or_else(|| elements().find(openable))
            .or_else(hinted)
    };
    scopes.iter().find_map(opens).map(|element| Action::Click(element.index))
}

/// The link to the page that the clause names as the place of its control: "on the Roadmap, …".
fn page_link(scene: Scene, scopes: &[&Scope]) -> Option<Action> {
    let sight = scene.sight;
    let followed = |link: &Element| sight.history.iter().filter_map(Executed::target).any(|old| old.name == link.name);
    let link = |scope: &&Scope| {
        let (anchors, fit) = scope::anchors(sight, scope);
        let is_page = |link: &&Element| match scope.place {
            Some(Place::Page) => true,
            None => sight.is_in(link.node, &[Block::Navigation, Block::Header, Block::Aside]),
            Some(_) => false,
        };
        let mut links = anchors.into_iter().filter_map(|at| sight.page.element_at(at)).filter(is_page);
        links.find(|link| {
            fit >= WHOLE && leaves_page(scene, link) && !link.covered && is_harmless(scene, link) && !followed(link)
        })
    };
    scopes.iter().find_map(link).filter(|_| scene.memory.unsent.is_none()).map(|link| Action::Click(link.index))
}

fn leaves_page(scene: Scene, element: &Element) -> bool {
    !element.href.is_empty()
        && !element.href.contains('#')
        && !element.href.starts_with("javascript:")
        && element.href != scene.sight.page.url
}

/// The main menu or the user's, where the clause says that its control is in it.
pub(super) fn known_menu<'t>(scene: Scene, targets: impl Iterator<Item = &'t Target>) -> Option<Action> {
    let mut scopes = targets.flat_map(Target::scopes).filter(|scope| scope.place == Some(Place::Menu));
    let button = scopes.find_map(|scope| super::widget::menu::described(scene, &scope.anchor))?.best()?.element;
    let pressed = scene.sight.last_input().and_then(Executed::target).is_some_and(|last| last.id == button.id);
    let closed = button.expanded != Some(true) && !pressed && !tried(scene, Operation::Click, button);
    (closed && !button.covered && is_harmless(scene, button)).then_some(Action::Click(button.index))
}

/// A row's controls may show only under the pointer.
fn hover(scene: Scene, scopes: &[&Scope]) -> Option<Action> {
    let anchors =
        scopes.iter().filter(|scope| scope.is_binding()).flat_map(|scope| scope::anchors(scene.sight, scope).0);
    let mut rows = anchors.filter_map(|at| {
        scene
            .sight
            .page
            .element_at(at)
            .or_else(|| scene.sight.page.elements_in(scene.sight.page.outline[at].parent).next())
    });
    let hovers = scene.steps(Stage::Sought).filter(|step| step.action.operation() == Operation::Hover).count();
    let row = rows.find(|row| {
        hovers < 2
            && !row.covered
            && !row.disabled
            && row.kind != "select"
            && row.role != Role::Scroller
            && !tried(scene, Operation::Hover, row)
    })?;
    Some(Action::Hover(row.index))
}

/// An icon with no name may say what it is only under the pointer. Of those that look alike, one is enough to tell.
fn tooltip(scene: Scene, missing: &[Target], scopes: &[&Scope]) -> Option<Action> {
    let (sight, page) = (scene.sight, scene.sight.page);
    let hovered: Vec<&Element> = scene
        .steps(Stage::Sought)
        .filter(|it| it.action.operation() == Operation::Hover)
        .filter_map(Executed::target)
        .collect();
    let is_pending = hovered
        .last()
        .and_then(|last| page.find(last.id))
        .is_some_and(|it| it.is_bare_icon() && it.description.is_empty());
    if is_pending && page.busy && scene.wait_up_to(2.0).is_some() {
        return Some(Action::Wait);
    }
    let named = scopes.iter().copied().flat_map(|scope| scope::anchors(sight, scope).0);
    let rows: Vec<usize> = named.filter_map(|at| scope::row_of(sight, at)).collect();
    let is_unknown = |icon: &&Element| {
        let is_placed = rows.is_empty() || rows.iter().any(|&row| page.holds(row, icon.node));
        let is_tried = hovered.iter().any(|it| it.id == icon.id || (!it.hints.is_empty() && it.hints == icon.hints));
        icon.is_bare_icon()
            && icon.description.is_empty()
            && icon.in_view
            && !icon.covered
            && !icon.disabled
            && is_placed
            && !is_tried
    };
    let is_control = missing.iter().any(|target| target.nature == Nature::Control);
    page.elements
        .iter()
        .find(is_unknown)
        .filter(|_| is_control && hovered.len() < MOST_OPENINGS)
        .map(|icon| Action::Hover(icon.index))
}

/// Or they may be in the row's own menu.
fn row_menu(scene: Scene, scopes: &[&Scope]) -> Option<Action> {
    let sight = scene.sight;
    let menus = score::rank(sight, &Target::any_of(&VOCABULARY.controls.menu), Use::Press);
    let is_menu = |element: &&Element| {
        is_closed(element) || menus.0.iter().any(|menu| menu.element.id == element.id && menu.element.href.is_empty())
    };
    let rows = scopes.iter().filter(|scope| scope.is_binding()).flat_map(|scope| scope::anchors(sight, scope).0);
    let around = |at: usize| {
        scope::row_of(sight, at).or_else(|| {
            sight
                .page
                .ancestors(at)
                .take(3)
                .find(|&up| up != 0 && sight.page.elements_in(up).any(|element| is_menu(&element)))
        })
    };
    let mut menus = rows.filter_map(around).flat_map(|row| sight.page.elements_in(row)).filter(is_menu);
    menus
        .find(|menu| !menu.covered && is_harmless(scene, menu) && !tried(scene, Operation::Click, menu))
        .map(|menu| Action::Click(menu.index))
}

/// Everything rendered is seen without scrolling, so it helps only while it brings new elements.
fn scroll(scene: Scene) -> Option<Action> {
    let (sight, page) = (scene.sight, scene.sight.page);
    let worthwhile = |scroller: Option<&Element>| {
        let own = |made: &&super::plan::Made| {
            matches!(sight.history[made.at].action, Action::ScrollDown(_))
                && sight.history[made.at].target().map(|target| target.id) == scroller.map(|scroller| scroller.id)
        };
        let fruitless = |made: &super::plan::Made| {
            let after = sight.history.get(made.at + 1).map_or(page, |later| &later.page);
            let before = &sight.history[made.at].page;
            after.elements.iter().all(|now| before.find(now.id).is_some_and(|then| then.name == now.name))
        };
        let patience = if scroller.is_some() { 2 } else { 4 };
        scene.made.iter().rev().filter(own).take(patience).filter(|made| fruitless(made)).count() < patience
    };
    let mut inner = page
        .elements
        .iter()
        .filter(|element| element.scroll.is_some_and(|scroll| scroll.down) && !element.covered && !element.editable);
    let inner =
        inner.find(|scroller| worthwhile(Some(scroller))).map(|scroller| Action::ScrollDown(Some(scroller.index)));
    inner.or_else(|| (page.scroll.down && (page.omitted > 0 || worthwhile(None))).then_some(Action::ScrollDown(None)))
}

/// Opens disclosures, menus and tabs one by one: first the likely ones, and tabs last.
fn unfold(scene: Scene, missing: &[Target], only_likely: bool) -> Option<Action> {
    let sight = scene.sight;
    if scene.steps(Stage::Sought).filter(|step| step.action.operation() == Operation::Click).count() >= MOST_OPENINGS {
        return None;
    }
    let menus = score::rank(sight, &Target::any_of(&VOCABULARY.controls.menu), Use::Press);
    let is_menu = |element: &Element| {
        element.expanded.is_none()
            && menus.0.iter().any(|menu| {
                menu.element.id == element.id && menu.features.name >= WHOLE - 0.1 && menu.element.role != Role::Text
            })
    };
    // One row's menu says nothing about a control that the clause does not place in that row.
    let in_table = |element: &Element| element.popup && sight.is_in(element.node, &[Block::Row]) && !element.is_field();
    let closed = |element: &&Element| {
        (is_closed(element) || is_menu(element))
            && !element.editable
            && !leaves_page(scene, element)
            && !in_table(element)
            && is_harmless(scene, element)
            && !tried(scene, Operation::Click, element)
    };
    let wants = |nature| missing.iter().any(|target| target.nature == nature);
    let related = |element: &Element| {
        match missing.first().map(|target| target.nature) {
            Some(Nature::Option) if element.is_field() => return true,
            Some(Nature::Count) if element.popup && element.name.starts_with(|c: char| c.is_ascii_digit()) => {
                return true;
            }
            _ => {}
        }
        let words = missing
            .iter()
            .flat_map(|target| &target.ways)
            .flat_map(|way| way.name.content().chain(way.scopes.iter().flat_map(|scope| scope.anchor.content())));
        words.into_iter().any(|word| {
            sight.labels(element).iter().any(|(label, _)| label.words.iter().any(|own| own.resembles(word)))
        })
    };
    let chrome = |element: &Element| sight.is_in(element.node, &[Block::Header, Block::Footer, Block::Navigation]);
    let order = |element: &&Element| {
        (
            !related(element),
            element.covered,
            !sight.is_fresh(element) || element.role == Role::Tab,
            element.role == Role::Tab,
            chrome(element),
        )
    };
    let worth_it = |element: &&Element| {
        (!element.is_field() || wants(Nature::Option))
            && (!only_likely || (related(element) && element.role != Role::Tab))
    };
    let next = sight.page.elements.iter().filter(closed).filter(worth_it).min_by_key(order)?;
    let last = scene.last(Stage::Sought).and_then(Executed::target);
    // A menu left open would take the next press for itself.
    let menu_open = last.is_some_and(|last| last.popup || last.is_field()) && !sight.is_fresh(next);
    if menu_open { Some(Action::PressKey(Chord::ESCAPE)) } else { (!next.covered).then_some(Action::Click(next.index)) }
}

fn turn_page(scene: Scene) -> Option<Action> {
    let sight = scene.sight;
    let numbers = |next: &Element| {
        sight.page.ancestors(next.node).take(3).any(|around| {
            sight.page.subtree(around).len() < 60
                && sight.page.subtree(around).any(|at| sight.page.words(at).parse::<u16>().is_ok())
        })
    };
    let pages = |element: &Element| {
        is_harmless(scene, element)
            && !element.covered
            && element.role != Role::Text
            && !element.is_field()
            && !sight.is_in(element.node, &[Block::Dialog])
    };
    let ranking =
        score::rank_among(sight, &Target::any_of(&[&["next page", FORWARD[0]], MORE].concat()), Use::Press, &pages);
    // A wizard has a Next too, but no page numbers beside it.
    let turns = |next: &&score::Candidate| {
        next.features.name >= WHOLE - 0.1
            && (next.element.name.contains(' ') || numbers(next.element))
            && next.element.href != sight.page.url
    };
    let changed = scene
        .last(Stage::Sought)
        .is_none_or(|step| step.outcome.changed || step.action.operation() != Operation::Click);
    ranking.0.iter().find(turns).filter(|_| changed).map(|next| Action::Click(next.element.index))
}
