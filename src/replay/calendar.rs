//! Reads a calendar, so that a day is recorded as a date and found again in any month.

use jiff::civil::Date;

use super::date::{self, Told};
use super::wording::{self, BACKWARD, FORWARD};
use crate::page::{Element, NodeKind, Observation};

/// A box with fewer days is not a month.
const FEWEST_DAYS: usize = 20;
/// How far above a month's days its heading and its buttons are looked for.
const LEVELS: usize = 4;

/// A control that stands for a day.
pub(super) struct Day<'a> {
    pub element: &'a Element,
    /// `None` where the calendar does not show it.
    year: Option<i16>,
    month: i8,
    day: i8,
    /// It belongs to the month before or after, and only fills a week.
    pub filler: bool,
    /// The box that holds its month's days.
    grid: usize,
}

impl Day<'_> {
    pub(super) fn is(&self, date: Date) -> bool {
        self.months_to(date) == 0 && self.day == date.day()
    }

    /// Without a year, the next such day.
    pub(super) fn date(&self, today: Date) -> Option<Date> {
        let passed = (self.month, self.day) < (today.month(), today.day());
        Date::new(self.year.unwrap_or(today.year() + i16::from(passed)), self.month, self.day).ok()
    }

    fn months_to(&self, date: Date) -> i32 {
        let months = i32::from(date.month() - self.month);
        match self.year {
            Some(year) => i32::from(date.year() - year) * 12 + months,
            None => (months + 2).rem_euclid(12) - 2,
        }
    }
}

/// The page's days, in order.
pub(super) fn days(page: &Observation) -> Vec<Day<'_>> {
    let numbers: Vec<(usize, i8)> =
        (0..page.outline.len()).filter_map(|node| Some((node, number(page, node)?))).collect();
    let inside = |scope: usize| {
        let range = page.subtree(scope);
        &numbers[numbers.partition_point(|it| it.0 < range.start)..numbers.partition_point(|it| it.0 < range.end)]
    };
    let read = |&(node, day): &(usize, i8)| {
        let NodeKind::Element(index) = page.outline[node].kind else { return None };
        let (element, grid) = (page.element(index), page.ancestors(node).find(|at| inside(*at).len() >= FEWEST_DAYS)?);
        let cells = inside(grid);
        let in_sequence = cells.windows(2).filter(|pair| pair[1].1 == pair[0].1 + 1).count();
        if in_sequence < FEWEST_DAYS - 1 {
            return None;
        }
        let heading = heading(page, grid, node);
        // Days before the first 1 after the heading are of the month before; those from the second, of the next.
        let since = heading.map_or(0, |(at, _)| at);
        let starts = |pair: &[(usize, i8)]| pair[1].1 < pair[0].1 && pair[1].0 <= node;
        let own = &cells[cells.partition_point(|it| it.0 < since)..];
        let shift = own.windows(2).filter(|pair| starts(pair)).count() as i32 - i32::from(own.first()?.1 > 20);
        let (year, month) = match date::read(&element.name).filter(|told| told.day.is_some()) {
            Some(told) => (told.year.or(heading.and_then(|(_, it)| shifted(it, shift).0)), told.month),
            None => shifted(heading?.1, shift),
        };
        Some(Day { element, year, month, day, filler: shift != 0, grid })
    };
    numbers.iter().filter_map(read).collect()
}

/// The button that turns the calendar toward a date that it does not show.
pub(super) fn pager(page: &Observation, date: Date) -> Option<&Element> {
    let days = days(page);
    let shown = || days.iter().filter(|day| !day.filler && !day.element.covered);
    let first = shown().next()?;
    if shown().any(|day| day.months_to(date) == 0) {
        return None;
    }
    let words = if first.months_to(date) > 0 { FORWARD } else { BACKWARD };
    page.ancestors(first.element.node).skip_while(|at| *at != first.grid).take(LEVELS).find_map(|scope| {
        let near = page.elements.iter().filter(|element| page.subtree(scope).contains(&element.node));
        let turns = |element: &&Element| {
            wording::says(element, words) && !wording::says(element, &["year", "decade"]) && !element.submits
        };
        // Of "«" and "‹", the single arrow turns a month.
        near.filter(turns).min_by_key(|it| (!wording::says(it, &["month"]), wording::says(it, &["«", "»", "<<", ">>"])))
    })
}

/// The day of the month that a node stands for.
fn number(page: &Observation, node: usize) -> Option<i8> {
    let words = page.words(node);
    let has_digit = words.bytes().any(|byte| byte.is_ascii_digit());
    if page.block(node).is_some() || !has_digit || words.len() > 120 {
        return None;
    }
    // A cell and the button in it are one day.
    let wraps_control = page.subtree(node).skip(1).any(|at| matches!(page.outline[at].kind, NodeKind::Element(_)));
    let named = date::read(words).and_then(|told| told.day);
    named.or_else(|| date::day_number(words.split_whitespace().next()?)).filter(|_| !wraps_control)
}

/// The month that is written last before the day, and where.
fn heading(page: &Observation, grid: usize, day: usize) -> Option<(usize, Told)> {
    let shown = |node: usize| match page.outline[node].kind {
        NodeKind::Element(index) => page.element(index).value.as_deref().unwrap_or(page.words(node)),
        _ => page.words(node),
    };
    let month = |node: usize| {
        let told = date::read(shown(node)).filter(|told| told.day.is_none() && shown(node).len() <= 40)?;
        // The year can be a control or a text of its own.
        let beside = || [node + 1, node + 2, node.saturating_sub(1)].into_iter().filter(|at| *at < day);
        Some((node, Told { year: told.year.or_else(|| beside().find_map(|at| date::year(shown(at)))), ..told }))
    };
    let scope = page.ancestors(grid).take(LEVELS - 1).last().unwrap_or(grid);
    let pages = |node: usize| match page.outline[node].kind {
        NodeKind::Element(index) => [FORWARD, BACKWARD].iter().any(|words| wording::says(page.element(index), words)),
        _ => false,
    };
    (scope..day).rev().find_map(|node| month(node).filter(|_| !pages(node)))
}

fn shifted(told: Told, shift: i32) -> (Option<i16>, i8) {
    let months = i32::from(told.month) - 1 + shift;
    (told.year.map(|year| year + months.div_euclid(12) as i16), months.rem_euclid(12) as i8 + 1)
}
