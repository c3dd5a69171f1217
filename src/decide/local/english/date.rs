//! Dates as a goal says them.

use jiff::ToSpan;
use jiff::civil::{Date, Time};

use super::{Word, spell};
use crate::page::date::{day_number as day, is_weekday, month_named as month, time};

/// The ISO dates of words that are one date, or two with "to" between them.
pub(crate) fn values(words: &[Word], today: Date) -> Option<Vec<String>> {
    let ends = words.splitn(2, |word| word.is_any(&["to", "until", "through", "-"]));
    ends.map(|end| parse(&spell(end), today).map(|date| date.to_string())).collect()
}

fn parts(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect()
}

fn year(word: &str) -> Option<i16> {
    word.parse().ok().filter(|_| word.len() == 4)
}

/// A whole text that is one date. Without a year it is the next such day; `03/05/2031` is month first,
/// as in the default locale, unless it has dots or cannot be.
pub(crate) fn parse(text: &str, today: Date) -> Option<Date> {
    let lower = text.to_lowercase();
    let words: Vec<&str> =
        parts(&lower).into_iter().filter(|word| !is_weekday(word) && !["the", "of", "on"].contains(word)).collect();
    let on = |year, month, day| Date::new(year, month, day).ok();
    match words[..] {
        ["today"] | ["today", "s", "date"] => Some(today),
        ["tomorrow"] | ["tomorrow", "s", "date"] => today.checked_add(1.day()).ok(),
        ["yesterday"] => today.checked_sub(1.day()).ok(),
        [a, b] => {
            let (month, day) = month(a).zip(day(b)).or(month(b).zip(day(a)))?;
            (0..=4).filter_map(|ahead| on(today.year() + ahead, month, day)).find(|date| *date >= today)
        }
        [a, b, c] if year(a).is_some() => on(year(a)?, month(b).or(b.parse().ok())?, day(c)?),
        [a, b, c] if month(a).is_some() => on(year(c)?, month(a)?, day(b)?),
        [a, b, c] if month(b).is_some() => on(year(c)?, month(b)?, day(a)?),
        [a, b, c] if text.contains('.') || day(a)? > 12 => on(year(c)?, b.parse().ok()?, day(a)?),
        [a, b, c] => on(year(c)?, a.parse().ok()?, day(b)?),
        _ => None,
    }
}

/// The year and month of such as "June 2031".
fn month_shown(text: &str) -> Option<(i16, i8)> {
    match parts(text)[..] {
        [a, b] => year(b).zip(month(a)).or(year(a).zip(month(b))),
        _ => None,
    }
}

/// The text as a native input of this type takes it.
pub(crate) fn for_input(kind: &str, text: &str, today: Date) -> Option<String> {
    let clock = |time: Time| time.strftime(if time.second() == 0 { "%H:%M" } else { "%H:%M:%S" }).to_string();
    match kind {
        "date" => parse(text, today).map(|date| date.to_string()),
        "time" => time(text).map(clock),
        "month" => month_shown(text).map(|(year, month)| format!("{year:04}-{month:02}")),
        "datetime-local" => text.rmatch_indices([' ', 'T']).find_map(|(at, _)| {
            let date = parse(text[..at].trim_end_matches(" at"), today)?;
            Some(format!("{date}T{}", clock(time(&text[at + 1..])?)))
        }),
        _ => None,
    }
}
