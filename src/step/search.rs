//! Finds a step's targets, looking for them by moves that change nothing: scrolling, hovering, turning a calendar.

use std::time::Duration;

use super::{Finder, Locator, Noun, Step, Timer};
use crate::page::{Action, Executed, NodeId, Observation, Scroll, Spot, date};

/// A target that is merely late is given this long before the page is scrolled for it.
const LATE: Duration = Duration::from_millis(200);
/// The longest delay of a tooltip that is waited for.
const TOOLTIP: Duration = Duration::from_millis(2000);
const MOST_HOVERS: usize = 24;
const MOST_MOVES: usize = 400;

pub(crate) enum Found {
    Step(Step<String, Spot>),
    /// It is gone, or it did not appear.
    Nothing,
    /// Do this, and search again.
    Look(Action<Spot>),
    Wait,
    /// Time is up.
    Miss(Miss),
}

/// A locator that does not fit exactly one thing; or that does, and should not.
#[derive(Clone, Debug)]
pub(crate) struct Miss {
    pub locator: Locator,
    pub fits: Vec<Spot>,
}

pub(crate) struct Search<'a> {
    pub finder: &'a Finder<'a>,
    /// The moves made for this step so far.
    pub looks: &'a [Executed],
    pub timer: Timer,
}

impl Search<'_> {
    pub(crate) fn find(&self, step: &Step) -> Found {
        let page = self.finder.page;
        let miss = |locator: &Locator, fits| Miss { locator: locator.clone(), fits };
        if let Some(locator) = step.targets().into_iter().find(|locator| has_bad_selector(page, locator)) {
            return Found::Miss(miss(locator, Vec::new()));
        }
        match step {
            Step::If { condition, then } => match self.finder.resolve(condition) {
                fits if fits.is_empty() && page.busy && self.timer.waited < self.timer.patience.idle => Found::Wait,
                fits if fits.is_empty() => Found::Nothing,
                fits if fits.len() == 1 => self.find(then),
                fits => self.wait_or(miss(condition, fits)),
            },
            Step::WaitUntilGone(target) => match Finder::seeing_behind(page).resolve(target) {
                fits if fits.is_empty() => Found::Nothing,
                fits => self.wait_or(miss(target, fits)),
            },
            _ => match step.try_map_targets(|locator| self.one(locator)) {
                Ok(found) => Found::Step(found),
                Err(found) => found,
            },
        }
    }

    fn one(&self, locator: &Locator) -> Result<Spot, Found> {
        let fits = self.finder.resolve(locator);
        // One that went by its tooltip may have a twin that has not shown its own yet.
        let hovers = fits.is_empty() || (fits.len() == 1 && self.hovered().next().is_some());
        match fits[..] {
            _ if hovers && let Some(look) = self.hover(locator, fits.first().copied()) => Err(look),
            [only] => Ok(only),
            [] if self.looks.len() < MOST_MOVES
                && let Some(look) = self.turn(locator).or_else(|| self.scroll(locator)) =>
            {
                Err(Found::Look(look))
            }
            _ => Err(self.wait_or(Miss { locator: locator.clone(), fits })),
        }
    }

    fn wait_or(&self, miss: Miss) -> Found {
        if self.timer.is_up(self.finder.page) { Found::Miss(miss) } else { Found::Wait }
    }

    fn hovered(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        let hovers = self.looks.iter().filter(|look| matches!(look.action, Action::Hover(_)));
        hovers.filter_map(|look| Some(look.target()?.id))
    }

    /// Over the next control without a name that the locator could mean. `like` is one that it does mean.
    fn hover(&self, locator: &Locator, like: Option<Spot>) -> Option<Found> {
        let page = self.finder.page;
        let last = self.hovered().next_back().and_then(|id| page.find(id));
        let just_hovered = self.looks.last().is_some_and(|look| matches!(look.action, Action::Hover(_)));
        if just_hovered
            && last.is_some_and(|last| last.description.is_empty())
            && page.busy
            && self.timer.waited < TOOLTIP
        {
            return Some(Found::Wait);
        }
        let is_late = self.looks.is_empty() && self.timer.waited < if page.busy { TOOLTIP } else { LATE };
        if locator.thing.name.is_none()
            || locator.thing.noun.needs_name()
            || is_late
            || self.hovered().count() >= MOST_HOVERS
        {
            return None;
        }
        let mut unnamed = locator.clone();
        (unnamed.thing.name, unnamed.thing.ordinal) = (None, None);
        let like = like.and_then(|like| page.element_at(like.node));
        let mut icons = self.finder.resolve(&unnamed).into_iter().filter_map(|spot| page.control_at(spot.node));
        let next = icons.find(|icon| {
            // An icon's own word, in lower case, may be all the name that it has.
            let has_icons_name =
                icon.visible_text().is_empty() && !icon.holds_value() && !icon.name.contains(char::is_uppercase);
            let is_icon = icon.is_bare_icon() || has_icons_name;
            let is_unknown = is_icon && icon.description.is_empty() && !icon.covered && !icon.disabled;
            is_unknown && like.is_none_or(|like| like.hints == icon.hints) && self.hovered().all(|id| id != icon.id)
        });
        // A tooltip may stay while the pointer goes straight on to a neighbour, and be taken for that one's.
        let shows_tooltip = just_hovered && last.is_some_and(|last| !last.description.is_empty());
        next.map(|icon| Found::Look(if shows_tooltip { Action::Withdraw } else { Action::Hover(icon.into()) }))
    }

    /// A day goes by its date, in whichever month the calendar is.
    fn turn(&self, locator: &Locator) -> Option<Action<Spot>> {
        let page = self.finder.page;
        let turn = self.finder.calendar().turn(date::iso(&locator.thing.name.as_ref()?.text)?)?;
        let is_usable = page.element_at(turn.element()?.node).is_some_and(|pager| !pager.disabled && !pager.covered);
        (is_usable && self.looks.last().is_none_or(|last| last.outcome.changed)).then_some(turn)
    }

    /// Each scroller in turn to its end, and back to its start if it had not begun there or drew new things on the way.
    fn scroll(&self, locator: &Locator) -> Option<Action<Spot>> {
        let page = self.finder.page;
        if (page.busy && self.timer.waited < TOOLTIP) || (self.looks.is_empty() && self.timer.waited < LATE) {
            return None;
        }
        // What is there, but out of reach, is not found by scrolling.
        if locator.thing.noun != Noun::Css && !Finder::seeing_behind(page).resolve(locator).is_empty() {
            return None;
        }
        let inner = page
            .elements
            .iter()
            .filter(|it| !it.covered && !it.is_field())
            .filter_map(|it| Some((Some(it.into()), it.scroll?)));
        let mut scrollers: Vec<(Option<Spot>, Scroll)> = inner.collect();
        scrollers.push((None, page.scroll));
        scrollers.into_iter().find_map(|(scroller, room)| {
            let is_own =
                |look: &&Executed| look.action.scrolls() && look.target().map(|it| it.id) == scroller.map(|it| it.id);
            let own: Vec<&Executed> = self.looks.iter().filter(is_own).collect();
            let went = |action: &Action<Spot>| own.iter().any(|look| look.action.operation() == action.operation());
            let start =
                own.first().map(|first| first.target().map_or(Some(first.page.scroll), |it| it.scroll).unwrap_or(room));
            let start = start.unwrap_or(room);
            let drew =
                own.first().is_some_and(|first| page.outline.iter().any(|node| first.page.node_of(node.id).is_none()));
            let is_stuck = |action: &Action<Spot>| {
                own.iter().any(|look| look.action.operation() == action.operation() && !look.outcome.changed)
            };
            let sideways =
                scroller.map(|it| (Action::ScrollRight(it), room.right, Action::ScrollLeft(it), room.left, start.left));
            let upright = (Action::ScrollDown(scroller), room.down, Action::ScrollUp(scroller), room.up, start.up);
            // Two scrollers may move each other, so one that has been there and back is not taken up again.
            let was_left = self.looks.iter().rfind(|look| look.action.scrolls()).is_some_and(|last| !is_own(&last));
            sideways.into_iter().chain([upright]).find_map(|(on, more, back, less, began_inside)| match () {
                () if was_left && went(&back) => None,
                () if more && !went(&back) && !is_stuck(&on) => Some(on),
                () if less && (began_inside || drew) && !is_stuck(&back) => Some(back),
                () => None,
            })
        })
    }
}

pub(super) fn has_bad_selector(page: &Observation, locator: &Locator) -> bool {
    let is_bad = |text: &str| page.selectors.contains(&(crate::page::Selector::Css(text.to_owned()), false));
    locator.things().any(|thing| thing.noun == Noun::Css && thing.name.as_ref().is_some_and(|name| is_bad(&name.text)))
}
