//! Links, buttons, tabs and disclosures, and moving about the page.

use crate::decide::local::intent::{Gesture, Intent};
use crate::decide::local::likeness::WHOLE;
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click};
use crate::decide::local::score::{self, Use};
use crate::decide::local::target::{Scope, Target};
use crate::decide::local::vocabulary::VOCABULARY;
use crate::decide::local::{scope, words};
use crate::page::{Action, Block, Click, Element, Role, Side};
use crate::step::{Latitude, Step};

pub(super) fn point(scene: Scene, target: &Target, gesture: Gesture) -> Plan {
    // Plain text may or may not react, and only trying tells.
    if scene.last(Stage::Changed).is_some_and(|step| step.outcome.changed || !step.outcome.dialogs.is_empty()) {
        return Plan::sure(Move::Satisfied);
    }
    let inert = |element: &Element| {
        scene.steps(Stage::Changed).any(|step| step.target().is_some_and(|tried| tried.id == element.id))
    };
    let purpose = match gesture {
        Gesture::Click | Gesture::Holding(_) | Gesture::Focus => Use::Press,
        Gesture::Hover | Gesture::DoubleClick | Gesture::RightClick => Use::Point,
        Gesture::Open | Gesture::Expand | Gesture::Collapse => Use::Open,
    };
    let mut ranking = score::rank_among(scene.sight, target, purpose, &|element| !inert(element));
    if matches!(gesture, Gesture::Expand | Gesture::Collapse)
        && target.is_generic()
        && ranking.best().is_none_or(|best| best.element.expanded.is_none())
    {
        ranking = disclosures(scene, gesture == Gesture::Collapse).unwrap_or(ranking);
    }
    let unplaced = target
        .ways
        .iter()
        .filter(|way| !way.scopes.iter().any(Scope::is_binding) && way.name.joints == 0 && !way.name.verbal);
    if ranking.best().is_none_or(|best| best.features.name < WHOLE)
        && let Some(menu) = unplaced.into_iter().find_map(|way| super::menu::described(scene, &way.name))
    {
        ranking = menu;
    }
    // A row whose text does not react is opened by its link.
    if ranking.best().is_none_or(|best| best.element.role == Role::Text)
        && let Some(link) = scene.last(Stage::Changed).and_then(|step| row_link(scene, scene.again(step)?))
    {
        return Plan::new(scene.reaching(click(link, Stage::Final)), WHOLE);
    }
    ranking = by_side(scene, target, ranking);
    ranking = scene.at_last_thing(target, ranking, purpose);
    ranking = outside_rows(scene, ranking);
    let doubtful = ranking.best().is_none_or(|best| best.features.name < 0.95 || best.element.role == Role::Text);
    if gesture == Gesture::Open && doubtful && is_this_page(scene, target) {
        return Plan::new(Move::Satisfied, 0.95);
    }
    if ranking.best().is_some_and(|best| best.every) {
        let each = ranking
            .0
            .iter()
            .filter(|other| other.every)
            .map(|other| Intent::Point { target: Target::pinned(other.element.id, &other.element.name), gesture });
        return Plan::new(Move::Become(each.collect()), ranking.0[0].score());
    }
    if ranking.best().is_none() && super::dialog::was_answered(scene, target) {
        return Plan::new(Move::Satisfied, WHOLE);
    }
    let plan = scene.with_best(target, &ranking, |best| {
        let element = best.element;
        let open = element.expanded == Some(true) || (element.role == Role::Tab && element.selected == Some(true));
        let expand = |wanted| {
            Move::drive(Step::Expand { target: element.into(), open: wanted }, open == wanted, Latitude::default())
        };
        match gesture {
            Gesture::Hover => Move::Act(Action::Hover(element.index), Stage::Final),
            Gesture::DoubleClick => Move::Act(Action::DoubleClick(element.index), Stage::Final),
            Gesture::RightClick => Move::Act(Action::RightClick(element.index), Stage::Final),
            Gesture::Holding(keys) => {
                Move::Act(Action::ModifiedClick(element.index, Click::Single, keys), Stage::Final)
            }
            Gesture::Focus if element.role.is_aria() => Move::Act(Action::Focus(element.index), Stage::Final),
            Gesture::Expand if open || element.expanded.is_some() => expand(true),
            Gesture::Open if open && (element.href.is_empty() || element.role == Role::Tab) => expand(true),
            Gesture::Collapse if element.expanded.is_some() => expand(false),
            // Its options are there to be chosen without opening it.
            _ if element.kind == "select" => Move::Satisfied,
            _ if element.kind == "file" => Move::Become(vec![Intent::Upload {
                field: Some(Target::pinned(element.id, &element.name)),
                file: String::new(),
            }]),
            _ => click(element, if element.role == Role::Text { Stage::Changed } else { Stage::Final }),
        }
    });
    // People say "click" of a select's option too, most of all after pressing the select.
    let pressed = scene
        .memory
        .thing
        .as_ref()
        .and_then(|thing| scene.rank(thing, Use::Set).best())
        .is_some_and(|best| best.element.kind == "select");
    match super::list::in_a_select(scene, target).filter(|_| matches!(gesture, Gesture::Click | Gesture::Open)) {
        Some(option) if pressed => plan.or_better(option.weighed(1.1)),
        Some(option)
            if plan.is_missing() && option.fit >= 0.9 && !scene.sight.page.busy && gesture == Gesture::Click =>
        {
            option.weighed(0.7)
        }
        _ => plan,
    }
}

pub(super) fn drag(scene: Scene, source: &Target, side: Side, destination: &Target) -> Plan {
    let page = scene.sight.page;
    let found = |target: &Target, then: &dyn Fn(&Element) -> Move| {
        scene.with_best(target, &scene.rank(target, Use::Point), |best| then(best.element))
    };
    // A text stands for its card, and a heading for the list that it heads.
    let whole = |element: &Element| page.spot(page.item_of(element.node).unwrap_or(element.node));
    let there = found(destination, &|it| Move::Act(Action::Hover(it.index), Stage::Final));
    let Some(place) = there.next.target(page) else { return there };
    let step = |element: &Element| Step::Drag { source: whole(element), side, destination: whole(place) };
    found(source, &|element| Move::drive(step(element), false, Latitude::default())).weighed(there.fit.min(1.0))
}

/// The first link with words in the table row that holds the text.
fn row_link<'a>(scene: Scene<'_, 'a>, text: &Element) -> Option<&'a Element> {
    let mut links = scene
        .sight
        .page
        .elements_in(scene.sight.around(text.node, &[Block::Row])?)
        .filter(|link| link.role == Role::Link);
    let acts = |link: &Element| {
        let name = words::Label::new(&link.name);
        name.is_destructive() || name.words.first().is_none_or(|first| VOCABULARY.is_verb(&first.text))
    };
    links.find(|link| !acts(link))
}

/// Settles a tie by where the words say that the control is: "Save at the bottom", "the top-right icon".
fn by_side<'a>(scene: Scene<'_, 'a>, target: &Target, mut ranking: score::Ranking<'a>) -> score::Ranking<'a> {
    let (rivals, said) = (ranking.rivals(scene.sight), words::Label::new(&target.text));
    let toward = |less: [&str; 2], more: [&str; 2]| {
        f32::from(more.iter().any(|word| said.has(word))) - f32::from(less.iter().any(|word| said.has(word)))
    };
    let (across, down) =
        (toward(["left", "leftmost"], ["right", "rightmost"]), toward(["top", "upper"], ["bottom", "lower"]));
    if rivals.is_empty()
        || (across, down) == (0.0, 0.0)
        || target.ways.iter().all(|way| way.name.is_generic()) && across * down == 0.0
    {
        return ranking;
    }
    let reach = |found: &score::Candidate| (across * found.element.rect.x + down * found.element.rect.y) as i32;
    ranking.0.truncate(rivals.len() + 1);
    ranking.0.sort_by_key(|found| -reach(found));
    if reach(&ranking.0[0]) > reach(&ranking.0[1]) {
        ranking.0.truncate(1);
    }
    ranking
}

/// Settles a tie between the page's own control and those that every row has, since no row was named.
fn outside_rows<'a>(scene: Scene<'_, 'a>, mut ranking: score::Ranking<'a>) -> score::Ranking<'a> {
    let in_row = |element: &Element| scene.sight.is_in(element.node, &[Block::Row]);
    let tied = [ranking.rivals(scene.sight), ranking.best().map(|best| best.element).into_iter().collect()].concat();
    let (rows, own): (Vec<&Element>, Vec<&Element>) = tied.into_iter().partition(|element| in_row(element));
    if rows.len() > 1 && !own.is_empty() {
        ranking.0.retain(|found| !in_row(found.element));
    }
    ranking
}

/// "Expand the section": whatever is closed.
fn disclosures<'a>(scene: Scene<'_, 'a>, open: bool) -> Option<score::Ranking<'a>> {
    let features = score::Features { name: WHOLE, role: 1.0, scope: 1.0, reach: 1.0, focus: 0.0 };
    let fitting = scene.sight.page.elements.iter().filter(|element| element.expanded == Some(open) && !element.popup);
    Some(score::Ranking(fitting.map(|element| score::Candidate { element, features, every: false }).collect()))
        .filter(|found| found.best().is_some())
}

/// Whether both the title and a heading say that this is the page to open.
fn is_this_page(scene: Scene, target: &Target) -> bool {
    let (sight, title) = (scene.sight, words::Label::new(&scene.sight.page.title));
    let headings = (0..sight.page.outline.len()).filter(|&at| sight.page.block(at) == Some(Block::Heading)).take(12);
    let texts: Vec<usize> = headings.flat_map(|heading| sight.page.subtree(heading)).collect();
    target.ways.iter().filter(|way| !way.name.is_generic() && !way.scopes.iter().any(Scope::is_binding)).any(|way| {
        way.name.likeness(&title) >= score::FITS && texts.iter().any(|&at| way.name.likeness(sight.text(at)) >= 0.86)
    })
}

pub(super) fn locate(scene: Scene, target: &Target) -> Plan {
    let shown = |way: &crate::decide::local::target::Way| {
        let (anchors, fit) = scope::anchors(scene.sight, &Scope { anchor: way.name.clone(), ..Scope::default() });
        let absent = |scope: &Scope| scope.is_binding() && scope::anchors(scene.sight, scope).0.is_empty();
        if way.scopes.iter().any(absent) {
            0.0
        } else if way.name.is_generic() {
            WHOLE
        } else if anchors.is_empty() {
            0.0
        } else {
            fit
        }
    };
    let fit = target.ways.iter().map(shown).fold(0.0, f32::max);
    if fit > 0.0 { Plan::new(Move::Satisfied, fit) } else { Plan::missing(target) }
}

pub(super) fn scroll(scene: Scene, down: bool, to_end: bool) -> Plan {
    let page = scene.sight.page;
    let more = |scroll: crate::page::Scroll| if down { scroll.down } else { scroll.up };
    let inner = page.elements.iter().filter(|element| element.scroll.is_some_and(more) && !element.covered);
    let largest =
        inner.max_by_key(|element| (element.rect.width * element.rect.height) as u64).map(|element| element.index);
    let Some(target) = more(page.scroll).then_some(None).or(largest.map(Some)) else {
        return Plan::sure(Move::Satisfied);
    };
    let action = if down { Action::ScrollDown(target) } else { Action::ScrollUp(target) };
    Plan::sure(Move::Act(action, if to_end { Stage::Stepped } else { Stage::Final }))
}
