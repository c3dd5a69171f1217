//! Finds a date or a time in a text, however it is spelled.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::{Date, Time};
use regex::Regex;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A word, or a number with its ordinal suffix.
static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[0-9]+(?:st|nd|rd|th)?|[A-Za-z\u{c0}-\u{24f}]+").expect("a valid regex"));

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Weekday,
    Day,
    Month,
    MonthNumber,
    Year,
}

/// Where a text spells a date or its month.
pub(crate) struct Spelling {
    pub range: Range<usize>,
    /// The strftime format that spells another date alike.
    pub format: String,
    pub has_day: bool,
}

/// A day or a month, as far as a text tells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Told {
    pub year: Option<i16>,
    pub month: i8,
    pub day: Option<i8>,
}

/// Reads such texts as `June 2031`, `Tue 17th Jun` and `2031-06-17`.
pub(crate) fn read(text: &str) -> Option<Told> {
    if let Some(date) = iso(text) {
        return Some(Told { year: Some(date.year()), month: date.month(), day: Some(date.day()) });
    }
    let tokens: Vec<&str> = TOKEN.find_iter(text).map(|token| token.as_str()).filter(|token| *token != "of").collect();
    let (at, month) = tokens.iter().enumerate().find_map(|(at, token)| Some((at, month_named(token)?)))?;
    let near = |offset: isize| tokens.get(at.checked_add_signed(offset)?).copied();
    let day = |offset| near(offset).and_then(day_number);
    // In "17 June 2031, 4 left" the day is before the month; in "17 Tuesday June 17" after it.
    Some(Told {
        year: [1, 2, -1].into_iter().find_map(|offset| year(near(offset)?)),
        month,
        day: day(-1).or_else(|| day(1)),
    })
}

pub(crate) fn day_number(token: &str) -> Option<i8> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| token.strip_suffix(suffix)).unwrap_or(token);
    digits.parse().ok().filter(|day| digits.len() <= 2 && (1..=31).contains(day))
}

pub(crate) fn year(token: &str) -> Option<i16> {
    token.parse().ok().filter(|year| (1900..2200).contains(year))
}

pub(crate) fn month_named(word: &str) -> Option<i8> {
    let word = word.to_lowercase();
    let names = |month: &&str| word == **month || word == month[..3] || (word == "sept" && month.starts_with("sep"));
    MONTHS.iter().position(names).map(|place| place as i8 + 1)
}

pub(crate) fn is_weekday(word: &str) -> bool {
    const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    word.len() >= 3 && WEEKDAYS.iter().any(|name| name.starts_with(&word.to_ascii_lowercase()))
}

/// A whole text that is a date as ISO spells it, and nothing more.
pub(crate) fn iso(text: &str) -> Option<Date> {
    text.parse().ok().filter(|_| text.len() == 10)
}

/// "18:45", "6:45 pm" or "6pm".
pub(crate) fn time(text: &str) -> Option<Time> {
    let text: String = text.to_lowercase().chars().filter(|c| !c.is_whitespace() && *c != '.').collect();
    let half = text.strip_suffix("am").map(|clock| (clock, 0)).or(text.strip_suffix("pm").map(|clock| (clock, 12)));
    let numbers: Vec<i8> =
        half.map_or(&*text, |(clock, _)| clock).split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let hour = half.map_or(numbers[0], |(_, offset)| numbers[0] % 12 + offset);
    let part = |at: usize| numbers.get(at).copied().unwrap_or(0);
    Time::new(hour, part(1), part(2), 0).ok().filter(|_| half.is_some() || numbers.len() > 1)
}

/// Whether the text spells any day, even one whose order is in doubt, or a time.
pub(crate) fn is_day_or_time(text: &str) -> bool {
    let is_numeric = |word: &str| {
        let numbers: Vec<&str> = word.split(['/', '.', '-']).collect();
        let is_unit = |number: &&str| year(number).is_some() || (number.len() <= 2 && number.parse::<u8>().is_ok());
        numbers.len() == 3 && numbers.iter().all(is_unit)
    };
    read(text).is_some_and(|told| told.day.is_some())
        || time(text).is_some()
        || text.split([' ', ',', 'T']).any(is_numeric)
}

/// Whether the text spells this day.
pub(crate) fn shows(text: &str, date: Date) -> bool {
    let other_year = read(text).and_then(|told| told.year).is_some() && !text.contains(&date.year().to_string());
    !other_year && spellings(text, date).iter().any(|spelling| spelling.has_day)
}

/// The strftime format that a pattern such as `DD.MM.YYYY` stands for.
pub(crate) fn format_of(pattern: &str) -> Option<String> {
    let mut format = pattern.trim().to_lowercase().replace('%', "");
    for (part, code) in [("yyyy", "%Y"), ("yy", "%Z"), ("mm", "%M"), ("dd", "%D")] {
        format = format.replacen(part, code, 1);
    }
    let is_pattern = format.matches('%').count() == 3 && !format.contains(char::is_lowercase);
    is_pattern.then(|| format.replace("%Z", "%y").replace("%M", "%m").replace("%D", "%d"))
}

/// Each place where the text spells this date, or its month with the year.
pub(crate) fn spellings(text: &str, date: Date) -> Vec<Spelling> {
    let tokens: Vec<Range<usize>> =
        TOKEN.find_iter(text).filter(|token| token.as_str() != "of").map(|token| token.range()).collect();
    let (mut found, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let fields = run(text, &tokens[at..], date);
        let has = |field| fields.contains(&field);
        let (day, month, year) = (has(Field::Day), has(Field::Month), has(Field::Year));
        // "June 2031" in "3 June 2031" is part of another date.
        let other_day = at > 0 && day_number(&text[tokens[at - 1].clone()]).is_some();
        if (month && day) || (month && year && !other_day) || (has(Field::MonthNumber) && day && year) {
            let tokens = &tokens[at..at + fields.len()];
            let range = tokens[0].start..tokens[tokens.len() - 1].end;
            found.push(Spelling { range, format: format(text, tokens, &fields, date), has_day: day });
            at += fields.len();
        } else {
            at += 1;
        }
    }
    found
}

/// What each of the leading tokens says of the date, for as long as they stand together and say something new.
fn run(text: &str, tokens: &[Range<usize>], date: Date) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    let gap = |at: usize| tokens.get(at + 1).map_or("", |next| &text[tokens[at].end..next.start]);
    for (at, range) in tokens.iter().enumerate() {
        if at > 0 && gap(at - 1).replace("of", "").chars().count() > 2 {
            break;
        }
        let token = &text[range.clone()];
        let has = |field| fields.contains(&field);
        let month_free = !has(Field::Month) && !has(Field::MonthNumber);
        let month_follows = tokens.get(at + 1).is_some_and(|next| month_named(&text[next.clone()]).is_some());
        let is_month = month_free && !month_follows && token.len() <= 2 && token.parse() == Ok(date.month());
        let is_day = !has(Field::Day) && day_number(token) == Some(date.day());
        let is_year = year(token) == Some(date.year()) || (at == 2 && token == date.strftime("%y").to_string());
        let is_weekday =
            || ["%A", "%a"].iter().any(|form| token.eq_ignore_ascii_case(&date.strftime(form).to_string()));
        fields.push(match () {
            () if month_free && month_named(token) == Some(date.month()) => Field::Month,
            // Where the day and the month are one number, dots put the day first.
            () if is_month && !(is_day && gap(at) == "." && !has(Field::Year)) => Field::MonthNumber,
            () if is_day => Field::Day,
            () if is_year && !has(Field::Year) => Field::Year,
            () if !has(Field::Weekday) && is_weekday() => Field::Weekday,
            () => break,
        });
    }
    fields
}

fn format(text: &str, tokens: &[Range<usize>], fields: &[Field], date: Date) -> String {
    let lengths = || tokens.iter().zip(fields).filter(|(_, field)| matches!(field, Field::Day | Field::MonthNumber));
    let zero = lengths().any(|(range, _)| text[range.clone()].starts_with('0'));
    let padded = zero || (fields.contains(&Field::MonthNumber) && lengths().all(|(range, _)| range.len() == 2));
    let mut format = String::new();
    for (at, (range, field)) in tokens.iter().zip(fields).enumerate() {
        if at > 0 {
            format += &text[tokens[at - 1].end..range.start].replace('%', "%%").replace('}', "");
        }
        format += match field {
            Field::Weekday if range.len() > 3 => "%A",
            Field::Weekday => "%a",
            Field::Month if range.len() == MONTHS[date.month() as usize - 1].len() => "%B",
            Field::Month => "%b",
            Field::Day if padded => "%d",
            Field::Day => "%-d",
            Field::MonthNumber if padded => "%m",
            Field::MonthNumber => "%-m",
            Field::Year if range.len() == 4 => "%Y",
            Field::Year => "%y",
        };
    }
    format
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;
    use jiff::civil::date;

    use super::*;

    #[test]
    fn every_day_of_a_year_is_found_in_each_spelling_and_spelled_back_alike() {
        let forms =
            ["%Y-%m-%d", "%A, %B %-d, %Y", "%a %-d %b %Y", "%m/%d/%Y", "%d.%m.%Y", "%-m/%-d/%y", "%b %d", "%B %Y"];
        for day in date(2031, 1, 1).series(1.day()).take(365) {
            for form in forms {
                let text = format!("Leave on {} for Oslo", day.strftime(form));
                let [found] = &spellings(&text, day)[..] else { panic!("{text}") };
                assert_eq!(day.strftime(&found.format).to_string(), day.strftime(form).to_string());
            }
        }
    }

    #[test]
    fn another_date_and_stray_numbers_are_not_the_date() {
        for text in ["June 18, 2031", "3 June 2031", "July 17", "Showing 6-17", "June 170", "17 items"] {
            assert!(spellings(text, date(2031, 6, 17)).is_empty(), "{text}");
        }
    }

    #[test]
    fn a_text_with_a_number_is_not_yet_a_day_or_a_time() {
        for text in ["03/04/2031", "3.4.31", "2031-06-17 14:30", "Jun 17, 2031", "6:45 pm", "03/04/2031 - 03/09/2031"] {
            assert!(is_day_or_time(text), "{text}");
        }
        for text in ["Room 12", "Net 30", "555-0100-22", "2031"] {
            assert!(!is_day_or_time(text), "{text}");
        }
    }

    #[test]
    fn a_day_or_a_month_is_read_from_among_other_words() {
        let told = |year, day| Some(Told { year, month: 6, day });
        assert_eq!(read("Choose Tuesday, June 17th, 2031, 4 left"), told(Some(2031), Some(17)));
        assert_eq!(read("17th of Jun"), told(None, Some(17)));
        assert_eq!(read("June 2031"), told(Some(2031), None));
        assert_eq!(read("Junior 17"), None);
    }
}
