//! Dates and times in their usual English spellings.

use jiff::ToSpan;
use jiff::civil::{Date, Time};

use super::vocabulary::VOCABULARY;

/// The month that a word names, in full or cut to three letters or more.
pub(super) fn month(word: &str) -> Option<i8> {
    place(&VOCABULARY.months, word).map(|at| at as i8 + 1)
}

pub(super) fn is_weekday(word: &str) -> bool {
    place(&VOCABULARY.weekdays, word).is_some()
}

fn place(names: &[String], word: &str) -> Option<usize> {
    let word = word.to_ascii_lowercase();
    names.iter().position(|name| word.len() >= 3 && name.starts_with(&word))
}

fn parts(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect()
}

fn day(word: &str) -> Option<i8> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word);
    digits.parse().ok().filter(|day| (1..=31).contains(day))
}

pub(super) fn year(word: &str) -> Option<i16> {
    word.parse().ok().filter(|_| word.len() == 4)
}

/// A whole text that is one date. Without a year it is the next such day; `03/05/2031` is month first,
/// as in the default locale, unless it has dots or cannot be.
pub(super) fn parse(text: &str, today: Date) -> Option<Date> {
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

/// The full date that a label holds among other words, such as "Choose Tuesday, June 17th, 2031".
pub(super) fn within(label: &str) -> Option<Date> {
    let spelled = |words: &[&str]| words.iter().any(|word| month(word).is_some()) || year(words[0]).is_some();
    let full = |words: &&[&str]| spelled(words) && words.iter().any(|word| year(word).is_some());
    parts(label).windows(3).filter(full).find_map(|words| parse(&words.join(" "), Date::ZERO))
}

/// The year and month of a calendar's heading, such as "June 2031".
pub(super) fn month_shown(text: &str) -> Option<(i16, i8)> {
    match parts(text)[..] {
        [a, b] => year(b).zip(month(a)).or(year(a).zip(month(b))),
        _ => None,
    }
}

/// "18:45", "6:45 pm" or "6pm".
pub(super) fn time(text: &str) -> Option<Time> {
    let text = text.to_lowercase().replace([' ', '.'], "");
    let half = text.strip_suffix("am").map(|clock| (clock, 0)).or(text.strip_suffix("pm").map(|clock| (clock, 12)));
    let numbers: Vec<i8> =
        half.map_or(&*text, |(clock, _)| clock).split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let hour = half.map_or(numbers[0], |(_, offset)| numbers[0] % 12 + offset);
    let part = |at: usize| numbers.get(at).copied().unwrap_or(0);
    Time::new(hour, part(1), part(2), 0).ok().filter(|_| half.is_some() || numbers.len() > 1)
}

/// The text as a native input of this type takes it.
pub(super) fn for_input(kind: &str, text: &str, today: Date) -> Option<String> {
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
