//! Calendars: page to the month, then press the day.

use jiff::civil::Date;

use crate::decide::local::date;
use crate::decide::local::plan::{Move, Plan, Scene, Stage, click};
use crate::decide::local::score::{self, Use};
use crate::decide::local::sight::{Sight, is_field};
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;
use crate::page::{Action, Element};

/// One month's days, with the month that they belong to.
struct Month<'a> {
    year: i16,
    month: i8,
    days: Vec<&'a Element>,
}

/// `None` where no calendar is showing.
pub(super) fn pick(scene: Scene, wanted: Date) -> Option<Plan> {
    let months = months(scene.sight);
    let apart = |month: &Month| i32::from(wanted.year() - month.year) * 12 + i32::from(wanted.month() - month.month);
    let nearest = months.iter().min_by_key(|month| apart(month).abs())?;
    let next = match apart(nearest) {
        0 => match nearest.days.iter().find(|day| number(day) == Some(wanted.day())) {
            Some(day) if !day.disabled => click(day, Stage::Final),
            _ => Move::Refuse(format!("the calendar does not offer {wanted}")),
        },
        months => page(scene, nearest, wanted, months),
    };
    Some(Plan::sure(scene.reaching(next)))
}

fn full_date(day: &Element) -> Option<Date> {
    [&day.name, &day.description].into_iter().filter(|label| label.len() >= 8).find_map(|label| date::within(label))
}

fn number(day: &Element) -> Option<i8> {
    let shown = [&day.text, &day.name]
        .into_iter()
        .find_map(|text| text.split(' ').next()?.parse().ok().filter(|number| (1..=31).contains(number)));
    full_date(day).map(|date| date.day()).or(shown)
}

/// Runs of days that count up. Days of the months before and after, which fill a grid's corners, make runs too short to count.
fn months<'a>(sight: &Sight<'a>) -> Vec<Month<'a>> {
    let days = sight
        .page
        .elements
        .iter()
        .filter(|element| !is_field(element) && !element.covered)
        .filter_map(|day| Some((number(day)?, day)));
    let mut runs: Vec<Vec<(i8, &Element)>> = Vec::new();
    for (number, day) in days {
        match runs.last_mut().filter(|run| {
            run.last()
                .is_some_and(|(last, before)| number > *last || sight.page.subtree(before.node).contains(&day.node))
        }) {
            Some(run) => run.push((number, day)),
            None => runs.push(vec![(number, day)]),
        }
    }
    let longest = runs.iter().map(Vec::len).max().unwrap_or(0);
    let month = |run: Vec<(i8, &'a Element)>| {
        let days: Vec<&Element> = run.into_iter().map(|(_, day)| day).rev().collect();
        let dated = days.iter().find_map(|day| full_date(day)).map(|date| (date.year(), date.month()));
        let (year, month) = dated.or_else(|| heading(sight, days[days.len() - 1].node))?;
        Some(Month { year, month, days })
    };
    runs.into_iter()
        .filter(|run| run.len() > 14 || (run.len() == longest && longest > 2 && run[longest - 1].0 >= 28))
        .filter_map(month)
        .collect()
}

/// The nearest "June 2031" before the node, in one text, in two, or in two selects.
fn heading(sight: &Sight, node: usize) -> Option<(i16, i8)> {
    let shown = |at: usize| {
        sight
            .element_at(at)
            .and_then(|element| {
                element
                    .value
                    .as_deref()
                    .filter(|value| !value.is_empty())
                    .or((!element.text.is_empty()).then_some(&element.text))
            })
            .unwrap_or(sight.page.words(at))
    };
    let texts: Vec<&str> = (node.saturating_sub(90)..node).rev().map(shown).filter(|text| !text.is_empty()).collect();
    (0..texts.len())
        .find_map(|at| date::month_shown(texts[at]).or_else(|| date::month_shown(&texts.get(at..at + 2)?.join(" "))))
}

fn page(scene: Scene, shown: &Month, wanted: Date, months: i32) -> Move {
    let (sight, first) = (scene.sight, shown.days[shown.days.len() - 1]);
    if scene.last(Stage::Stepped).is_some_and(|step| !step.outcome.changed) {
        return Move::Refuse(format!("the calendar does not page to {wanted}"));
    }
    let names = if months > 0 { &VOCABULARY.controls.later } else { &VOCABULARY.controls.earlier };
    let by_year = |element: &Element| {
        sight.labels(element).iter().any(|(label, _)| label.has("year")) || ["«", "»"].contains(&&*element.name)
    };
    // The calendar is the smallest thing around its days that can page.
    for calendar in sight.page.ancestors(first.node) {
        let inside = |element: &Element| sight.page.subtree(calendar).contains(&element.node);
        let jump = sight.elements_in(calendar).filter(|element| element.kind == "select").find_map(|select| {
            let fits =
                |label: &str| date::year(label) == Some(wanted.year()) || date::month(label) == Some(wanted.month());
            select
                .options
                .iter()
                .position(|option| fits(&option.label) && !option.selected)
                .map(|at| Action::Select(select.index, at))
        });
        let arrows = score::rank_among(sight, &Target::any_of(names), Use::Press, &|element| {
            inside(element) && number(element).is_none()
        });
        let arrow = |year: bool| arrows.0.iter().map(|arrow| arrow.element).find(|arrow| by_year(arrow) == year);
        let arrow = arrow(true)
            .filter(|_| months.abs() >= 12)
            .or(arrow(false))
            .or(arrow(true).filter(|arrow| arrow.name.chars().count() == 1));
        match (jump, arrow) {
            (Some(jump), _) => return Move::Act(jump, Stage::Stepped),
            (None, Some(arrow)) if !arrow.disabled => return click(arrow, Stage::Stepped),
            (None, Some(_)) => break,
            (None, None) => {}
        }
    }
    Move::Refuse(format!("the calendar shows {}-{:02} and cannot be paged to {wanted}", shown.year, shown.month))
}
