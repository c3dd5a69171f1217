//! What will be different in another run: times, dates and generated ids.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::spec::{Piece, pieces};

const MONTH: &str = "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|\
                     oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"\b\d{4}-\d\d-\d\d(?:T[\d:.+-]+Z?)?",
        r"\b\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\b\.?)?",
        r"\b\d{1,2} ?[ap]\.?m\b\.?",
        r"\b\d{1,4}[/.]\d{1,2}[/.]\d{1,4}\b",
        &format!(r"\b\d{{1,2}}(?:st|nd|rd|th|\.)? {MONTH}\b(?:\.?,? \d{{4}})?"),
        &format!(r"\b{MONTH}\.? \d{{1,4}}(?:st|nd|rd|th)?\b(?:,? \d{{4}})?"),
        r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b",
        r"\b(?:\d+|an?|a few) ?\p{L}+ ago\b|\bjust now\b",
        r"\b\d+(?:[.,]\d+)? ?(?:ms|milliseconds?|s|secs?|seconds?)\b",
    ];
    Regex::new(&format!("(?i){}", forms.join("|"))).expect("a valid regex")
});

/// A word with a digit in it, and the mark before it that says it is an id.
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)(#|№ ?|\b(?:id|no|nr|number|ref|reference|code)\b[.:]* *)?([a-z_-]*\d[a-z\d_-]*(?:[.,]\d+)*)")
        .expect("a valid regex")
});

pub(super) struct Volatile<'a> {
    /// Whether the task itself says these words, so that they come again.
    pub is_given: &'a dyn Fn(&str) -> bool,
    /// Numbers that an address has shown to be ids.
    pub ids: Vec<String>,
}

impl Volatile<'_> {
    /// Each with the regex that stands for it, in order.
    fn spans(&self, text: &str) -> Vec<(Range<usize>, &'static str)> {
        let mut spans: Vec<_> = TIME.find_iter(text).map(|time| (time.range(), ".+")).collect();
        for found in NUMBERED.captures_iter(text) {
            let Some(word) = found.get(2) else { continue };
            let digits = word.as_str().chars().filter(char::is_ascii_digit).count();
            let is_number = digits == word.len();
            let is_amount = word.as_str().contains(['.', ',']) || text[..word.start()].ends_with(['$', '€', '£', '¥']);
            let is_code = !is_number && word.len() >= 6 && !is_counted(word.as_str());
            let is_id = found.get(1).is_some() || self.ids.iter().any(|id| id == word.as_str());
            // Other tasks add to it.
            let is_total = is_number && !is_amount && text[word.end()..].starts_with(" total");
            if is_id || is_total || (!is_amount && (digits >= 4 || is_code)) {
                spans.push((word.range(), if is_number { r"\d+" } else { r"\S+" }));
            }
        }
        spans.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
        spans.dedup_by(|(later, _), (kept, _)| {
            let overlaps = later.start < kept.end;
            kept.end = if overlaps { kept.end.max(later.end) } else { kept.end };
            overlaps
        });
        spans.retain(|(range, _)| !(self.is_given)(&text[range.clone()]));
        spans
    }

    /// `template` is text as a task file has it, with placeholders.
    pub(super) fn finds(&self, template: &str) -> bool {
        let is_volatile = |piece: &Piece<'_>| matches!(piece, Piece::Literal(text) if !self.spans(text).is_empty());
        pieces(template).unwrap_or_default().iter().any(is_volatile)
    }

    /// A regex for the same text in any run.
    pub(super) fn pattern(&self, template: &str) -> String {
        let piece = |piece| match piece {
            Piece::Placeholder(inside) => format!("${{{inside}}}"),
            Piece::Literal(text) => {
                let (mut pattern, mut at) = (String::new(), 0);
                for (range, anything) in self.spans(&text) {
                    pattern += &(escape(&text[at..range.start]) + anything);
                    at = range.end;
                }
                pattern + &escape(&text[at..])
            }
        };
        pieces(template).unwrap_or_default().into_iter().map(piece).collect()
    }
}

/// Such as `3-bedroom` and `step-2`.
fn is_counted(word: &str) -> bool {
    let is_plain = |part: &str| {
        part.chars().all(|c| c.is_ascii_digit()) && part.len() <= 2
            || part.chars().all(|c| c.is_ascii_alphabetic()) && !part.chars().all(|c| c.is_ascii_uppercase())
    };
    word.split(['-', '_']).all(is_plain)
}

/// `regex::escape` also escapes `-` and `#`, which makes an address hard to read.
pub(super) fn escape(text: &str) -> String {
    text.chars().flat_map(|c| r"\.+*?()|[]{}^$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_and_ids_become_patterns_and_counts_prices_and_the_tasks_own_words_stay() {
        let volatile = Volatile { is_given: &|words| words == "2031-06-17", ids: vec!["17".to_owned()] };
        for steady in ["Back to 2 stays", "Total $1250", "1,250.50 due", "A 3-bedroom flat", "From 2031-06-17", "${a}"]
        {
            assert!(!volatile.finds(steady), "{steady}");
        }
        for (text, pattern) in [
            ("Order #48 placed at 9:41 PM", r"Order #\d+ placed at .+"),
            ("Ticket 17 saved (3 minutes ago)", r"Ticket \d+ saved \(.+\)"),
            ("Booking HK-7Q2F for ${name}", r"Booking \S+ for ${name}"),
            ("Key 550e8400-e29b-41d4-a716-446655440000 made", r"Key \S+ made"),
            ("2 results (15 total)", r"2 results \(\d+ total\)"),
            ("Sent Dec. 26, 2026", r"Sent .+"),
        ] {
            assert_eq!(volatile.pattern(text), pattern);
        }
    }
}
