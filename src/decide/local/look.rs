//! Looks for a control that is not on the page as it is. By law 4, it opens only what declares that it opens or what
//! the clause names as a place, and presses nothing that could change data.

use std::sync::Arc;
use std::time::Duration;

use super::english::{Class, Job, Noun, Verb, spell};
use super::plan::{Miss, Planner};
use super::rank::{Kind, Recall, Target};
use crate::decide::Situation;
use crate::page::wording::{self, CONSENT, FINISH, FORWARD, TRACKING};
use crate::page::{Action, Block, Element, NodeId, Role, Spot};
use crate::step::{self, Found, Locator, Step, Thing};

/// A control that is merely late is given this long; longer on a page that says that more is coming.
const LATE: Duration = Duration::from_millis(200);
const LOADING: Duration = Duration::from_millis(2000);
/// For one clause.
const MOST_LOOKS: usize = 14;
/// Stands in `Memory::looked` for a press of Escape.
const ESCAPE: NodeId = NodeId(u64::MAX);

pub(super) enum Look {
    /// It is recorded, since a replay opens nothing by itself.
    Step(Step<String, Spot>),
    Move(Action<Spot>),
    Wait,
    Exhausted,
}

impl<'a> Planner<'a> {
    pub(super) fn look(&mut self, miss: &Miss, situation: Situation<'_>) -> Look {
        let place = if miss.is_worth_looking { self.named_place(miss) } else { None };
        let is_first = self.plan.memory.looked.is_empty() && place.is_none() && !self.plan.is_in_form();
        let has_moved = self
            .history
            .last()
            .is_some_and(|it| it.page.url != self.page.url && it.page.document == self.page.document);
        if ((self.page.busy || is_first && has_moved)
            && self.timer.waited < LOADING / if self.page.busy { 1 } else { 2 })
            || (is_first
                && self.timer.waited < LATE
                && self.history.len() == situation.steps.last().map_or(0, |it| it.actions.end))
        {
            return Look::Wait;
        }
        if !miss.is_worth_looking || self.plan.memory.looked.len() >= MOST_LOOKS {
            return if self.timer.is_up(self.page) { Look::Exhausted } else { Look::Wait };
        }
        let behind = self.rank(&miss.request, Recall { sees_behind: true, ..self.recall() }).ok();
        let step = match behind {
            Some((outcome, _)) => self.uncover(outcome.reading().spot),
            None => (place.or_else(|| self.in_named_row(miss)))
                .or_else(|| self.named_record(miss))
                .or_else(|| self.next_opener(miss)),
        };
        if let Some(step) = step {
            return self.looking(step);
        }
        // What no name fits is scrolled for, and hovered for among the icons.
        let is_icon = miss.request.own().iter().any(|it| matches!(it.noun(), Some(Noun::Icon | Noun::Button)));
        let name = spell(miss.request.words.get(miss.request.verb_span.start..).unwrap_or_default());
        let thing = Thing::new(if is_icon { step::Noun::Control } else { step::Noun::Text }, &format!("{name}\u{0}"));
        match (situation.find(&Step::click(Locator { thing, places: Vec::new() })), self.pager(miss)) {
            (Found::Look(action), _) => Look::Move(action),
            (_, Some(pager)) => self.looking(Step::click(pager)),
            (Found::Wait, _) => Look::Wait,
            _ => Look::Exhausted,
        }
    }

    pub(super) fn looking(&mut self, step: Step<String, Spot>) -> Look {
        let memory = &mut self.plan.memory;
        memory.deed = None;
        memory.looked.push(step.target().map_or(ESCAPE, |it| it.id));
        if let Some(target) = step.target() {
            memory.pressed = Some((target.id, Arc::clone(self.page)));
            memory.visited.extend(matches!(step, Step::Click { .. }).then(|| self.page.words(target.node).to_owned()));
        }
        Look::Step(step)
    }

    fn is_untried(&self, target: &Target<'_>) -> bool {
        !self.plan.memory.looked.contains(&target.spot.id)
            && self.index.is_usable(target)
            && !self.index.is_destructive(target)
    }

    /// Whether it declares that it opens something, and has not.
    fn is_closed(&self, target: &Target<'_>) -> bool {
        target.element.is_some_and(|it| {
            let stays = it.href.is_empty() || it.href.split('#').next() == self.page.url.split('#').next();
            let is_tab = it.role == Role::Tab && it.selected != Some(true) && stays;
            let declares = it.expanded == Some(false) || (it.popup && it.expanded.is_none());
            (is_tab || declares)
                && !it.submits
                && (it.checked.is_none() || it.popup)
                && !it.editable
                && it.kind != "select"
        })
    }

    /// "From the File menu", "on the Account tab", "Assets page:".
    fn named_place(&self, miss: &Miss) -> Option<Step<String, Spot>> {
        let words = &miss.request.words;
        let place = |(spot, kind, span): &(Spot, Kind, std::ops::Range<usize>)| {
            let target = self.index.targets.iter().find(|it| it.spot == *spot).filter(|it| self.is_untried(it))?;
            let is_led = words[..span.start]
                .iter()
                .rfind(|it| !it.is(Class::Determiner))
                .is_some_and(|it| it.is(Class::Locative));
            let noun = words.get(span.end).and_then(|it| it.noun());
            let is_page = matches!(kind, Kind::Link | Kind::Tab | Kind::MenuItem)
                && matches!(noun, Some(Noun::Page | Noun::Tab | Noun::Section | Noun::Menu));
            let is_fronted = *kind == Kind::Link && is_led && span.end <= miss.request.verb_span.start;
            let is_menu = matches!(noun, Some(Noun::Menu | Noun::Dropdown))
                && matches!(kind, Kind::Button | Kind::Clickable | Kind::Text)
                && target.element.is_none_or(|it| !it.submits);
            let is_here = target.element.is_some_and(|it| it.href == self.page.url || it.selected == Some(true))
                || self.plan.memory.visited.iter().any(|it| it == self.page.words(spot.node));
            let has_more = (0..miss.request.own().len())
                .filter(|at| !span.contains(at) && !miss.request.verb_span.contains(at))
                .any(|at| {
                    words[at].is_particular()
                        || is_led
                            && span.end < at
                            && at >= miss.request.verb_span.end
                            && span.end <= miss.request.verb_span.start
                            && !words[at].is_grammar()
                });
            // "The Spring page" does not speak of a menu called Pages.
            let is_called = matches!(noun, Some(Noun::Menu | Noun::Dropdown | Noun::Tab | Noun::Section))
                || spell(&words[span.clone()]) == self.page.words(spot.node)
                || words[span.clone()].iter().any(|it| it.is_particular())
                || span.start == 0;
            let is_place = (self.is_closed(target) && is_called)
                || ((is_led || span.end <= miss.request.verb_span.start)
                    && (is_page || is_menu || is_fronted)
                    && !is_here);
            // Of the menus of rows, only that of the row that is named is a place.
            (is_place && has_more && !(self.is_closed(target) && self.is_of_row(target))).then_some(*spot)
        };
        miss.ranking.named.iter().find_map(place).map(Step::click)
    }

    /// A row's controls may show only under the pointer, or in its menu.
    fn in_named_row(&self, miss: &Miss) -> Option<Step<String, Spot>> {
        let words = &miss.request.words;
        let is_telling = |span: &std::ops::Range<usize>| {
            span.start >= miss.request.verb_span.end && words[span.clone()].iter().any(|it| it.is_particular())
        };
        let mut named = miss.ranking.named.iter().filter(|(_, kind, span)| {
            !kind.is_field() && *kind != Kind::Button && (is_telling(span) || span.end <= miss.request.verb_span.start)
        });
        let (spot, row) = named.find_map(|(spot, ..)| Some((*spot, self.index.item_around(spot.node)?)))?;
        if !self.plan.memory.looked.contains(&spot.id) {
            return Some(Step::Hover(spot));
        }
        let is_menu = |it: &&Target<'_>| {
            self.page.holds(row, it.spot.node)
                && self.is_untried(it)
                && (self.is_closed(it) || self.is_dots(it))
                && !it.kind.is_field()
        };
        self.index.targets.iter().rfind(is_menu).map(|it| Step::click(it.spot))
    }

    /// Whether its name or its icon says that it is a menu.
    pub(super) fn is_dots(&self, target: &Target<'_>) -> bool {
        matches!(target.kind, Kind::Button | Kind::Clickable)
            && self.index.job(target).is_some_and(|(job, _)| job == Job::Menu)
            && target.element.is_some_and(|it| !it.submits)
    }

    pub(super) fn is_dots_icon(&self, target: &Target<'_>) -> bool {
        self.is_dots(target) && target.element.is_some_and(|it| it.is_bare_icon() || !it.shows_name)
    }

    /// Whether a menu of the page's own actions is still to be looked in.
    pub(super) fn has_untried_menu(&self) -> bool {
        let is_own = |it: &Target<'_>| self.page.enclosing(it.spot.node, Block::Row).is_none();
        self.index.targets.iter().any(|it| {
            let is_menu = self.is_closed(it) && self.index.job(it).is_some_and(|(job, _)| job == Job::Menu);
            (is_menu || self.is_dots_icon(it)) && self.is_untried(it) && is_own(it)
        })
    }

    /// What can be done to a record may be offered only on its own page.
    fn named_record(&self, miss: &Miss) -> Option<Step<String, Spot>> {
        let (request, memory) = (&miss.request, &self.plan.memory);
        let is_about_record = matches!(request.verb, Some(Verb::Command | Verb::Set | Verb::Rename));
        let is_record = |(spot, kind, span): &&(Spot, Kind, std::ops::Range<usize>)| {
            let is_value = request.words[..span.start].iter().any(|it| it.is_any(&["to", "as", "with", ":"]));
            let is_listed = self.page.enclosing(spot.node, Block::Navigation).is_none()
                && self.index.item_around(spot.node).is_some();
            *kind == Kind::Link
                && is_listed
                && !is_value
                && span.start >= request.verb_span.end
                && request.words[span.clone()].iter().any(|it| it.is_particular())
                && !memory.visited.iter().any(|it| it == self.page.words(spot.node))
        };
        let (spot, ..) = miss.ranking.named.iter().rev().filter(is_record).max_by_key(|(.., span)| span.len())?;
        let target = self.index.targets.iter().find(|it| it.spot == *spot)?;
        let leads_on = target.element.is_some_and(|it| self.page.address(it).is_some() && it.href != self.page.url)
            && !self.index.is_destructive(target);
        (is_about_record && leads_on && !self.plan.has_unsent_text() && self.index.is_usable(target))
            .then(|| Step::click(*spot))
    }

    /// Whether it is in a table's row, or has a namesake.
    fn is_of_row(&self, target: &Target<'_>) -> bool {
        let gist = |it| self.index.label(it).map(|it| &it.gist);
        let mut alike = self.index.targets.iter().filter(|it| it.kind == target.kind && gist(it) == gist(target));
        self.page.enclosing(target.spot.node, Block::Row).is_some() || alike.nth(1).is_some()
    }

    fn next_opener(&self, miss: &Miss) -> Option<Step<String, Spot>> {
        let looked = &self.plan.memory.looked;
        let is_left_open = |it: &Element| it.expanded == Some(true) && (it.popup || it.is_field());
        if looked.last().and_then(|id| self.page.find(*id)).is_some_and(is_left_open) {
            return Some(Step::Press { keys: "Escape".to_owned(), target: None });
        }
        let chooses = matches!(miss.request.verb, Some(Verb::Choose | Verb::Sort | Verb::Filter));
        let opens_dialog = |it: &Target<'_>| self.index.job(it).is_some_and(|(job, _)| job == Job::Submit);
        let openers = self.index.targets.iter().filter(|it| {
            (self.is_closed(it) || self.is_dots_icon(it))
                && self.is_untried(it)
                && (chooses || !it.kind.is_field())
                && !self.is_of_row(it)
                && !opens_dialog(it)
        });
        let is_chrome = |it: &Target<'_>| {
            [Block::Header, Block::Footer, Block::Navigation]
                .iter()
                .any(|&block| self.page.enclosing(it.spot.node, block).is_some())
        };
        let is_menu = |it: &Target<'_>| self.index.job(it).is_some_and(|(job, _)| job == Job::Menu);
        openers
            .min_by_key(|it| (!(chooses && it.kind.is_field()), !is_menu(it), is_chrome(it)))
            .map(|it| Step::click(it.spot))
    }

    /// The Next of a list that has numbered pages. A wizard's Next has no numbers beside it that are links.
    fn pager(&self, miss: &Miss) -> Option<Spot> {
        let page = self.page;
        let is_numbered =
            |at: usize| page.controls_in(at).any(|it| it.visible_text().parse::<u32>().is_ok() && !it.holds_value());
        let is_next = |it: &&Target<'_>| {
            matches!(it.kind, Kind::Link | Kind::Button | Kind::Clickable)
                && self.index.is_usable(it)
                && it.element.is_some_and(|it| {
                    !it.submits
                        && wording::says(it, FORWARD)
                        && it.name.split(' ').count() <= 2
                        && !wording::says(it, &["step"])
                })
                && page
                    .ancestors(it.spot.node)
                    .take(2)
                    .any(|at| at != 0 && page.subtree(at).len() < 40 && is_numbered(at))
        };
        let is_stuck = self
            .history
            .last()
            .is_some_and(|it| !it.outcome.changed && it.target().is_some_and(|it| wording::says(it, FORWARD)));
        let is_filling =
            matches!(miss.request.verb, Some(Verb::Type | Verb::Set | Verb::Submit)) || self.plan.has_unsent_text();
        self.index.targets.iter().find(is_next).filter(|_| !is_stuck && !is_filling).map(|it| it.spot)
    }

    /// A harmless way to put aside what lies over the spot: a picker's Done, a banner's Close, or Escape.
    pub(super) fn uncover(&self, spot: Spot) -> Option<Step<String, Spot>> {
        let (page, index) = (self.page, self.index);
        let is_over = |at: &usize| {
            matches!(page.block(*at), Some(Block::Dialog | Block::Overlay))
                && !page.outline[*at].behind
                && !page.holds(*at, spot.node)
        };
        let own = page.outline[spot.node].rect.middle();
        let covers = |at: &usize| {
            let rect = page.outline[*at].rect;
            page.block(*at) == Some(Block::Dialog)
                || (rect.x..=rect.x + rect.width).contains(&own.0)
                || page.outline[spot.node].behind
        };
        let layers: Vec<usize> = (1..page.outline.len()).rev().filter(is_over).filter(covers).collect();
        let is_worked_in = |layer: usize| self.plan.has_filled(page.subtree(layer).map(|at| page.outline[at].id));
        let called = |layer: usize, names: &[&str]| {
            index.targets.iter().find(|it| {
                page.holds(layer, it.spot.node)
                    && it.kind == Kind::Button
                    && it.element.is_some_and(|it| wording::says(it, names) && !it.submits)
            })
        };
        let button = |&layer: &usize| match is_worked_in(layer) {
            true => called(layer, &FINISH[..1]),
            false => self.dismissal(layer).or_else(|| {
                called(layer, &CONSENT[..1]).filter(|_| wording::has_any(&page.whole_text(layer), TRACKING))
            }),
        };
        let is_form = |&layer: &usize| {
            is_worked_in(layer)
                && page.block(layer) == Some(Block::Dialog)
                && called(layer, &["save", "ok", "create", "submit"]).is_some()
        };
        let escape = (!layers.is_empty()
            && !self.plan.memory.looked.contains(&ESCAPE)
            && !layers.iter().any(is_form)
            && (!self.history.is_empty() || page.outline[spot.node].behind))
            .then(|| Step::Press { keys: "Escape".to_owned(), target: None });
        layers.iter().filter_map(button).find(|it| self.is_untried(it)).map(|it| Step::click(it.spot)).or(escape)
    }
}
