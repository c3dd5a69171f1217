//! Reads a calendar: which date each cell stands for, and what turns it to another month.

use jiff::civil::Date;

use super::date::{self, Told};
use super::wording::{self, BACKWARD, FORWARD};
use super::{Action, Block, Element, Observation, Role, Spot};

/// A box with fewer days is not a month.
const FEWEST_DAYS: usize = 20;
/// How far above a month's days its heading and its buttons are looked for.
const LEVELS: usize = 5;
/// So many nodes of a calendar at most are not its days.
const TRIMMINGS: usize = 90;

/// A control or a text that stands for a day.
#[derive(Clone, Copy)]
pub(crate) struct Day {
    pub node: usize,
    /// `None` where the calendar does not show it.
    year: Option<i16>,
    month: i8,
    day: i8,
    /// It belongs to the month before or after, and only fills a week.
    filler: bool,
    /// The box that holds its month's days.
    pub grid: usize,
    heading: Option<usize>,
}

impl Day {
    pub(crate) fn is(&self, date: Date) -> bool {
        self.months_to(date) == 0 && self.day == date.day()
    }

    /// Without a year, the next such day.
    pub(crate) fn date(&self, today: Date) -> Option<Date> {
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

/// The days of the calendars of a page, or of a part of it, in order.
pub(crate) struct Calendar<'a> {
    pub page: &'a Observation,
    pub days: Vec<Day>,
}

impl<'a> Calendar<'a> {
    pub(crate) fn of(page: &'a Observation) -> Self {
        let numbers: Vec<(usize, i8)> =
            (0..page.outline.len()).filter_map(|node| Some((node, number(page, node)?))).collect();
        // The numbers of weeks, and of the heading, follow no sequence.
        let follows = |at: usize| {
            let (before, now) = (numbers[at - 1].1, numbers[at].1);
            now == before + 1 || (now == 1 && before >= 28)
        };
        let in_sequence = |at: &usize| (*at > 0 && follows(*at)) || (at + 1 < numbers.len() && follows(at + 1));
        let numbers: Vec<(usize, i8)> = (0..numbers.len()).filter(in_sequence).map(|at| numbers[at]).collect();
        let inside = |scope: usize| {
            let range = page.subtree(scope);
            &numbers[numbers.partition_point(|it| it.0 < range.start)..numbers.partition_point(|it| it.0 < range.end)]
        };
        let read = |&(node, day): &(usize, i8)| {
            let grid = page.ancestors(node).find(|at| inside(*at).len() >= FEWEST_DAYS)?;
            let heading = heading(page, grid, node, inside(grid));
            // Days before the first 1 after the heading are of the month before; those from the second, of the next.
            let since = heading.map_or(0, |(at, _)| at);
            let own = &inside(grid)[inside(grid).partition_point(|it| it.0 < since)..];
            let starts = own.windows(2).filter(|pair| pair[1].1 < pair[0].1 && pair[1].0 <= node).count();
            let shift = starts as i32 - i32::from(own.first()?.1 > 20);
            let (year, month) = match full_date(page, node) {
                Some(told) => (told.year.or(heading.and_then(|(_, it)| shifted(it, shift).0)), told.month),
                None => shifted(heading?.1, shift),
            };
            Some(Day { node, year, month, day, filler: shift != 0, grid, heading: heading.map(|(at, _)| at) })
        };
        Self { page, days: numbers.iter().filter_map(read).collect() }
    }

    pub(crate) fn only(mut self, keep: impl Fn(usize) -> bool) -> Self {
        self.days.retain(|day| keep(day.node));
        self
    }

    /// The cells of this date: those in their own month, else those that fill another's week.
    pub(crate) fn cells(&self, date: Date) -> Vec<&Day> {
        let (fillers, proper): (Vec<&Day>, _) = self.days.iter().filter(|day| day.is(date)).partition(|day| day.filler);
        if proper.is_empty() { fillers } else { proper }
    }

    fn shown(&self) -> impl Iterator<Item = &Day> {
        self.days.iter().filter(|day| !day.filler && !self.page.outline[day.node].behind)
    }

    /// How many months lie between the nearest one on show and the date.
    pub(crate) fn months_to(&self, date: Date) -> Option<i32> {
        self.shown().map(|day| day.months_to(date)).min_by_key(|months| months.abs())
    }

    /// The action that brings the date's month nearer. Its target may be disabled.
    pub(crate) fn turn(&self, date: Date) -> Option<Action<Spot>> {
        let (page, first) = (self.page, self.shown().next()?);
        let months = self.months_to(date).filter(|months| *months != 0)?;
        let is_day = |node: usize| self.days.iter().any(|day| page.holds(node, day.node) || page.holds(day.node, node));
        // The calendar is the smallest thing around its days that can page.
        page.lineage(first.grid).take(LEVELS).find_map(|scope| {
            let controls: Vec<&Element> = page.controls_in(scope).filter(|it| !is_day(it.node)).collect();
            let jump = controls.iter().find_map(|field| jump(field, date));
            jump.or_else(|| arrow(page, &controls, first, months).map(|arrow| Action::Click(arrow.into())))
        })
    }
}

/// Straight to the year or the month, by a select or a number field.
fn jump(field: &Element, date: Date) -> Option<Action<Spot>> {
    let fits = |label: &str| date::year(label) == Some(date.year()) || date::month_named(label) == Some(date.month());
    let option = field.options.iter().position(|option| fits(&option.label) && !option.selected && !option.disabled);
    let other_year = field.value.as_deref().and_then(date::year).is_some_and(|year| year != date.year());
    let typed = (field.kind == "number" && other_year).then(|| Action::TypeText(field.into(), date.year().to_string()));
    option.map(|place| Action::Select(field.into(), place)).or(typed)
}

fn arrow<'a>(page: &Observation, controls: &[&'a Element], first: &Day, months: i32) -> Option<&'a Element> {
    let buttons = || controls.iter().copied().filter(|it| !it.is_field());
    let by_year = |it: &&Element| wording::says(it, &["year", "years", "«", "»", "<<", ">>"]);
    let words = if months > 0 { FORWARD } else { BACKWARD };
    let named: Vec<&Element> =
        buttons().filter(|it| wording::says(it, words) && !wording::says(it, &["decade"])).collect();
    if !named.is_empty() {
        let (years, others): (Vec<&Element>, Vec<_>) = named.into_iter().partition(by_year);
        let year = years.first().copied().filter(|it| !it.disabled);
        // A lone « turns a month. Of two arrows that say no more, the one nearer the middle does.
        let lone = years.first().copied().filter(|it| !wording::says(it, &["year", "years"]));
        let said = others.iter().copied().find(|it| wording::says(it, &["month"]));
        let inner = if months > 0 { others.first() } else { others.last() };
        return year.filter(|_| months.abs() >= 12 && inner.is_some()).or(said).or(inner.copied()).or(lone);
    }
    // Bare arrows stand level with the heading, in pairs.
    let level = page.outline[first.heading?].rect.middle().1;
    let is_arrow = |it: &&Element| it.is_bare_icon() && (it.rect.middle().1 - level).abs() < it.rect.height;
    let mut bare: Vec<&Element> = buttons().filter(is_arrow).collect();
    bare.sort_by(|a, b| a.rect.x.total_cmp(&b.rect.x));
    let inner = [2, 4].contains(&bare.len()).then(|| bare.len() / 2 - usize::from(months < 0));
    inner.map(|at| bare[at])
}

/// The date that a cell's name or tooltip spells out.
fn full_date(page: &Observation, node: usize) -> Option<Told> {
    let labels = page.lineage(node).take(3).flat_map(|at| {
        let description = page.control_at(at).map_or("", |control| &control.description);
        [if page.is_text(at) { "" } else { page.words(at) }, description]
    });
    // The label of a day in a range spells the range first.
    let shown = date::day_number(page.own_text(node).split_whitespace().next().unwrap_or_default());
    let is_own = |told: &Told| told.day.is_some() && shown.is_none_or(|shown| told.day == Some(shown));
    labels.filter(|label| label.len() <= 120).filter_map(date::read).find(is_own)
}

/// The day of the month that a node stands for.
fn number(page: &Observation, node: usize) -> Option<i8> {
    let has_digit = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
    let is_text = page.is_text(node);
    if !is_text && page.control_at(node).is_none_or(|control| control.is_field() || control.role == Role::Option) {
        return None;
    }
    let shown = if is_text { page.words(node) } else { page.control_at(node)?.visible_text() };
    if !has_digit(shown) && !has_digit(page.words(node)) {
        return None;
    }
    // A cell, the button in it and the texts in that are one day.
    let wraps_control = page.controls_in(node).any(|inner| inner.node != node);
    let in_control = is_text && page.ancestors(node).take(2).any(|at| page.control_at(at).is_some());
    if wraps_control || in_control || page.enclosing(node, Block::HeaderCell).is_some() {
        return None;
    }
    let named = || date::read(page.words(node)).filter(|_| page.words(node).len() <= 120)?.day;
    shown.split_whitespace().next().and_then(date::day_number).or_else(|| named().filter(|_| !is_text))
}

/// The month that is written last before the day, and where.
fn heading(page: &Observation, grid: usize, day: usize, cells: &[(usize, i8)]) -> Option<(usize, Told)> {
    let shown = |node: usize| match page.element_at(node) {
        Some(element) => element.value.as_deref().filter(|value| !value.is_empty()).unwrap_or(page.own_text(node)),
        None => page.own_text(node),
    };
    let month = |node: usize| {
        let told = date::read(shown(node)).filter(|told| told.day.is_none() && shown(node).len() <= 40)?;
        // The year can be a control or a text of its own.
        let beside = || (node + 1..day.min(node + 6)).chain(node.saturating_sub(2)..node);
        Some((node, Told { year: told.year.or_else(|| beside().find_map(|at| date::year(shown(at)))), ..told }))
    };
    let scope = page.lineage(grid).take(LEVELS).last().unwrap_or(grid).max(cells[0].0.saturating_sub(TRIMMINGS));
    let pages = |node: usize| page.control_at(node).is_some_and(|it| wording::says(it, &[FORWARD, BACKWARD].concat()));
    let is_worded = |node: &usize| shown(*node).len() > 2;
    (scope..day).rev().filter(is_worded).find_map(|node| month(node).filter(|_| !pages(node)))
}

fn shifted(told: Told, shift: i32) -> (Option<i16>, i8) {
    let months = i32::from(told.month) - 1 + shift;
    (told.year.map(|year| year + months.div_euclid(12) as i16), months.rem_euclid(12) as i8 + 1)
}
