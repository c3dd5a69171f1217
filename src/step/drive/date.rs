//! Dates and times: picked in a calendar, typed in the field's own format, or entered unit by unit.

use std::time::Duration;

use jiff::civil::{Date, DateTime, Time};

use super::popup::{self, Popup};
use super::scene::{Next, Phase, Scene};
use super::{group, list, options};
use crate::page::wording::{self, PICKER};
use crate::page::{Action, Calendar, Composite, Element, Observation, Spot, Unit, date};
use crate::step::Step;

/// A date that is more turns of the calendar away is typed, where the field's format is known.
const FAR: i32 = 24;
/// How long a quiet page is given to open a calendar.
const OPENING: Duration = Duration::from_millis(400);

pub(super) fn set(scene: Scene<'_>, control: &Element, dates: &[Date], values: &[String]) -> Next {
    let popup = Popup::of(scene, control);
    let calendar = Calendar::of(scene.page).only(|node| popup.has(node));
    let is_listed = popup.options().iter().any(|&it| options::labels(scene.page, it).contains(&values[0].as_str()));
    if (is_listed && calendar.days.is_empty()) || scene.picked().contains(&values[0]) {
        return list::set(scene, control, values);
    }
    let end = group::partner(scene, control).filter(|_| dates.len() == 2);
    let field = DateField { scene, control, end, dates, popup };
    // One field for both ends may have had a start waiting, which the first pick then ended.
    let starts_afresh = dates.len() == 2 && end.is_none();
    let picks = scene.phases.iter().rev().take_while(|phase| !starts_afresh || **phase != Phase::Opened);
    let picked = picks.filter(|phase| matches!(phase, Phase::Picked { .. })).count();
    match dates.get(picked) {
        Some(_) if scene.picked().len() > picked + 1 => Next::missing("it takes one value"),
        _ if scene.actions.is_empty() && field.shows() => Next::Done,
        _ if scene.made(Phase::Main).is_some() => field.by_typing(),
        None => field.finish(),
        Some(&date) => match calendar.months_to(date) {
            Some(months)
                if months.abs() > FAR && picked == 0 && field.format().is_some() && !can_jump(&calendar, date) =>
            {
                field.by_typing()
            }
            Some(_) => pick(scene, &calendar, date, picked),
            None => field.open(picked),
        },
    }
}

fn can_jump(calendar: &Calendar<'_>, date: Date) -> bool {
    matches!(calendar.turn(date), Some(Action::Select(..) | Action::TypeText(..)))
}

/// A calendar that lies open on the page is a field of its own.
pub(super) fn in_calendar(scene: Scene<'_>, target: Spot, dates: &[Date]) -> Next {
    let calendar = Calendar::of(scene.page).only(|node| scene.page.holds(target.node, node));
    match dates.get(scene.picked().len()) {
        Some(&date) => pick(scene, &calendar, date, scene.picked().len()),
        None => scene.confirm(scene.actions.last().is_some_and(|it| it.outcome.changed), || {
            "it did not take the day".to_owned()
        }),
    }
}

fn pick(scene: Scene<'_>, calendar: &Calendar<'_>, date: Date, value: usize) -> Next {
    let months = calendar.months_to(date).unwrap_or_default();
    let refusal = || Next::missing(format!("the calendar does not offer {date}"));
    if months == 0 {
        let cell = calendar.cells(date).first().map(|day| day.node).filter(|&node| !scene.is_disabled(node));
        let picked = Phase::Picked { value, label: date.strftime("%F ").to_string() };
        return cell.map_or_else(refusal, |node| scene.act(Action::Click(scene.page.spot(node)), picked));
    }
    let turned = scene
        .lately()
        .made(Phase::Paged)
        .filter(|last| matches!(last.action, Action::Click(_)) || !last.outcome.changed);
    let is_stuck =
        turned.and_then(|last| Calendar::of(&last.page).months_to(date)).is_some_and(|then| then.abs() <= months.abs());
    match calendar.turn(date) {
        _ if is_stuck && scene.waits(OPENING) => Next::Wait,
        Some(turn) if !is_stuck && !turn.element().is_some_and(|it| scene.is_disabled(it.node)) => {
            scene.act(turn, Phase::Paged)
        }
        _ => refusal(),
    }
}

struct DateField<'a> {
    scene: Scene<'a>,
    control: &'a Element,
    /// The field for the end of a range, if it has one of its own.
    end: Option<&'a Element>,
    dates: &'a [Date],
    popup: Popup<'a>,
}

pub(super) fn shown(field: &Element) -> &str {
    field.value.as_deref().unwrap_or(field.visible_text())
}

/// The day or the two days that the field shows, as ISO, if it spells them beyond doubt.
pub(super) fn days_shown(field: &Element) -> Option<Vec<String>> {
    let ends = shown(field).replace(" to ", "–").replace(" - ", "–");
    let day = |end: &str| {
        let told = date::read(end.trim())?;
        Some(Date::new(told.year?, told.month, told.day?).ok()?.to_string())
    };
    ends.split(['–', '—', '~']).map(day).collect()
}

impl DateField<'_> {
    fn shows(&self) -> bool {
        let ends = [self.control, self.end.unwrap_or(self.control)];
        self.dates.iter().zip(ends).all(|(date, end)| date::shows(shown(end), *date) && self.is_in_order(end, *date))
    }

    /// `03/04` spells two days, and only the field's pattern says which.
    fn is_in_order(&self, end: &Element, date: Date) -> bool {
        let by_pattern = date::format_of(&end.placeholder).map(|format| date.strftime(&format).to_string());
        let is_numeric = date::read(shown(end)).is_none() && date.day() <= 12 && date.day() != date.month();
        match by_pattern {
            Some(spelled) if is_numeric => shown(end).contains(&spelled),
            _ => !is_numeric || !self.scene.actions.is_empty() || shown(end).contains(&date.to_string()),
        }
    }

    fn format(&self) -> Option<String> {
        let before = self.scene.before(self.control);
        let is_iso = date::iso(shown(before)).is_some() || date::iso(&before.placeholder).is_some();
        let told = date::format_of(&before.placeholder).or_else(|| date::format_of(&before.description));
        told.or(is_iso.then(|| "%F".to_owned())).filter(|_| self.control.editable)
    }

    fn free_text(&self) -> Option<&String> {
        self.scene.latitude?.free_text.as_ref()
    }

    fn open(&self, picked: usize) -> Next {
        let (scene, lately, page) = (self.scene, self.scene.lately(), self.scene.page);
        let field = self.end.filter(|_| picked > 0).unwrap_or(self.control);
        let is_own = |node: &usize| {
            page.controls_in(*node).all(|it| {
                !it.holds_value() || [Some(self.control.id), self.end.map(|end| end.id)].contains(&Some(it.id))
            })
        };
        let around =
            page.lineage(field.node).take(3).take_while(|at| *at != 0 && is_own(at)).last().unwrap_or(field.node);
        let is_opener = |it: &&Element| {
            !it.holds_value() && !it.submits && it.id != field.id && (it.popup || wording::says(it, PICKER))
        };
        let button = page
            .controls_in(around)
            .find(is_opener)
            .filter(|_| self.format().is_none() && self.free_text().is_none() || !field.editable);
        let promises = field.popup || !field.editable || lately.count(Phase::Opened) > 1;
        match (lately.count(Phase::Opened), button) {
            (0, _) => scene.act(Action::Click(field.into()), Phase::Opened),
            (1, Some(button)) if !self.popup.is_open() => scene.act(Action::Click(button.into()), Phase::Opened),
            _ if promises && scene.waits(OPENING) => Next::Wait,
            _ if field.editable && picked == 0 => self.by_typing(),
            _ => Next::missing("it opens no calendar that can be read"),
        }
    }

    fn by_typing(&self) -> Next {
        let scene = self.scene;
        let spell = |date: &Date| match (self.format(), self.free_text()) {
            (Some(format), _) => date.strftime(&format).to_string(),
            (None, Some(text)) if self.dates.len() == 1 => text.clone(),
            (None, _) => date.to_string(),
        };
        let mut texts: Vec<(&Element, String)> = match self.end {
            Some(end) => [self.control, end].into_iter().zip(self.dates.iter().map(spell)).collect(),
            None => vec![(self.control, self.dates.iter().map(spell).collect::<Vec<_>>().join(" - "))],
        };
        // A start may be held to the end that the range still has.
        let old_end =
            self.end.zip(self.format()).and_then(|(end, format)| Date::strptime(format, shown(scene.before(end))).ok());
        if old_end.is_some_and(|old| old < self.dates[0]) {
            texts.reverse();
        }
        let typed = scene.count(Phase::Main);
        let last = texts[typed.saturating_sub(1).min(texts.len() - 1)].0;
        if typed > scene.count(Phase::Committed) && last.focused && (self.popup.is_open() || self.format().is_some()) {
            let commit = if self.popup.is_open() { Action::Accept(last.into()) } else { Action::Blur(last.into()) };
            return Next::Act(commit, Phase::Committed);
        }
        match (texts.get(typed), self.finish()) {
            (Some((field, text)), _) => scene.act(Action::TypeText((*field).into(), text.clone()), Phase::Main),
            (None, Next::Done) if self.format().is_none() && texts.len() == 1 => {
                Next::Restated(Step::Type { text: texts[0].1.clone(), target: () })
            }
            (None, next) => next,
        }
    }

    fn finish(&self) -> Next {
        let (scene, control) = (self.scene, self.control);
        if let Some(close) = popup::close(scene, control, &self.popup) {
            return close;
        }
        let is_typed = self.free_text().is_some_and(|text| control.takes(shown(control), text));
        // A button may keep its label, or say "Tomorrow".
        let is_dateless = !control.editable && !shown(control).contains(|c: char| c.is_ascii_digit());
        let was_taken = scene.last(|phase| matches!(phase, Phase::Picked { .. })).is_some_and(|it| it.outcome.changed);
        let is_summary =
            is_dateless && was_taken && (!control.is_field() || shown(control) != shown(scene.before(control)));
        let holds =
            (self.shows() || is_typed || is_summary) && (!control.invalid || scene.before(control).invalid || is_typed);
        scene.confirm(holds, || match self.shows() {
            true => "it marks that date as invalid".to_owned(),
            false => format!(
                "it shows \"{}\"",
                [Some(control), self.end].into_iter().flatten().map(shown).collect::<Vec<_>>().join(" ")
            ),
        })
    }
}

/// The controls of each end: a unit that comes again begins the second.
fn ends<'a>(parts: &[&'a Element]) -> Vec<Vec<(Unit, &'a Element)>> {
    let mut ends: Vec<Vec<(Unit, &Element)>> = Vec::new();
    for (unit, part) in parts.iter().filter_map(|part| Some((Unit::of(part)?, *part))) {
        match ends.last_mut().filter(|end| end.iter().all(|(known, _)| *known != unit)) {
            Some(end) => end.push((unit, part)),
            None => ends.push(vec![(unit, part)]),
        }
    }
    ends
}

/// What to type into each control of one end. `None` if the value lacks a unit that it has.
fn spelled(end: &[(Unit, &Element)], value: &str) -> Option<Vec<String>> {
    let day: Option<Date> = value.parse().ok().or_else(|| format!("{value}-01").parse().ok());
    let time =
        value.parse::<DateTime>().ok().filter(|_| value.len() > 10).map(|it| it.time()).or_else(|| date::time(value));
    let is_halved =
        end.iter().any(|(unit, part)| *unit == Unit::Meridiem || (*unit == Unit::Hour && part.bounds.max == "12"));
    let spell = |(unit, _): &(Unit, &Element)| {
        let clock = |format: &str| time.map(|time: Time| time.strftime(format).to_string());
        match unit {
            Unit::Year => day.map(|day| day.strftime("%Y").to_string()),
            Unit::Month => day.map(|day| day.strftime("%m").to_string()),
            Unit::Day => day.map(|day| day.strftime("%d").to_string()),
            Unit::Hour => clock(if is_halved { "%I" } else { "%H" }),
            Unit::Minute => clock("%M"),
            Unit::Second => clock("%S"),
            Unit::Meridiem => clock("%p"),
        }
    };
    end.iter().map(spell).collect()
}

/// What one control shows, as a number; the halves of the day are 0 and 12.
fn unit_value(text: &str) -> Option<i32> {
    let half = ["am", "pm"].iter().position(|half| wording::gist(text) == *half).map(|at| 12 * at as i32);
    text.trim().parse().ok().or(half).or_else(|| date::month_named(text.trim()).map(i32::from))
}

fn unit_shown(part: &Element) -> Option<i32> {
    unit_value(if part.visible_text().is_empty() || part.kind == "select" {
        part.value.as_deref()?
    } else {
        part.visible_text()
    })
}

pub(super) fn in_segments(scene: Scene<'_>, parts: &[&Element], values: &[String]) -> Next {
    let ends = ends(parts);
    if ends.len() != values.len() {
        return Next::missing(if ends.len() == 1 {
            "it takes one value"
        } else {
            "it takes two values, one for each end"
        });
    }
    let mut wanted = Vec::new();
    for (end, value) in ends.iter().zip(values) {
        let Some(texts) = spelled(end, value) else {
            return Next::missing(format!(
                "\"{value}\" does not fill it: write such as 2031-06-17, 14:30 or 2031-06-17T14:30"
            ));
        };
        wanted.extend(end.iter().zip(texts).map(|((unit, part), text)| (*unit, *part, text)));
    }
    // How many days there are depends on the year and the month.
    wanted.sort_by_key(|(unit, ..)| *unit as u8);
    let tries =
        |part: &Element| scene.actions.iter().filter(|it| it.target().is_some_and(|own| own.id == part.id)).count();
    let wrong: Vec<_> = wanted.iter().filter(|(_, part, text)| unit_shown(part) != unit_value(text)).collect();
    let Some((_, part, text)) = wrong.iter().find(|(_, part, _)| tries(part) < 2) else {
        let focused = parts
            .iter()
            .find(|part| part.focused)
            .filter(|_| !scene.actions.is_empty() && scene.made(Phase::Committed).is_none());
        let is_refused = parts.iter().any(|part| part.invalid && !scene.before(part).invalid);
        let shown = || parts.iter().map(|part| shown(part)).collect::<Vec<_>>().join(" ");
        return match focused {
            Some(part) => Next::Act(Action::Blur((*part).into()), Phase::Committed),
            None if is_refused => Next::missing("it marks that value as invalid"),
            None => scene.confirm(wrong.is_empty(), || format!("it shows \"{}\"", shown())),
        };
    };
    let option = part.options.iter().position(|option| unit_value(&option.label) == unit_value(text));
    let action = match option {
        Some(place) => Action::Select((*part).into(), place),
        None if part.kind == "select" => return Next::missing(format!("{} has no option {text}", part.name)),
        None if part.role == crate::page::Role::Spinbutton && part.kind != "number" => {
            Action::TypeKeys((*part).into(), if text.ends_with('M') { text[..1].to_owned() } else { text.clone() })
        }
        None => Action::TypeText((*part).into(), text.clone()),
    };
    scene.act(action, Phase::Main)
}

/// The value of each end, as `Set` takes it.
pub(super) fn reading(page: &Observation, composite: &Composite) -> Option<Vec<String>> {
    let read = |end: Vec<(Unit, &Element)>| {
        let of = |wanted: Unit| end.iter().find(|(unit, _)| *unit == wanted).and_then(|(_, part)| unit_shown(part));
        let day = || Some(format!("{:04}-{:02}-{:02}", of(Unit::Year)?, of(Unit::Month)?, of(Unit::Day)?));
        let hour = || of(Unit::Hour).map(|hour| of(Unit::Meridiem).map_or(hour, |half| hour % 12 + half));
        let time = || Some(format!("{:02}:{:02}", hour()?, of(Unit::Minute)?));
        Some([day(), time()].into_iter().flatten().collect::<Vec<_>>().join("T")).filter(|it| !it.is_empty())
    };
    ends(&page.parts_of(composite)).into_iter().map(read).collect()
}
