//! Searching text: whole words, names, and what comes nearest.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::GraphemeCursor;

use crate::text::normalize;

const CONTEXT_CHARS: usize = 30;
/// How much of a long text is compared to find its like.
const COMPARED_CHARS: usize = 200;

/// Stands for the space within a number, and is as long in bytes.
const GROUPING: char = '\u{1f}';

/// Whether the normalized needle occurs in a page's text without beginning or ending inside a word or number.
pub(super) fn has_whole(page: &str, needle: &str) -> bool {
    let Some(first) = needle.chars().next() else { return false };
    let marked = normalize(&with_groupings(page));
    let (text, mut from) = (marked.replace(GROUPING, " "), 0);
    // Occurrences may overlap, as those of "1 1" in "11 1 1" do.
    while let Some(start) = text[from..].find(needle).map(|at| from + at) {
        if is_edge(&marked, start) && is_edge(&marked, start + needle.len()) {
            return true;
        }
        from = start + first.len_utf8();
    }
    false
}

/// Many languages group thousands with a no-break or thin space, which normalizing would make a plain one.
fn with_groupings(page: &str) -> Cow<'_, str> {
    static SPACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\u{a0}\u{2009}\u{202f}]([0-9]{3,})").expect("a valid pattern"));
    SPACE.replace_all(page, |found: &Captures| {
        let groups = found[1].len() == 3 && page[..found.get_match().start()].ends_with(|c: char| c.is_ascii_digit());
        format!("{}{}", if groups { GROUPING } else { ' ' }, &found[1])
    })
}

fn is_edge(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let (Some(left), Some(right)) = (before.next(), after.next()) else { return true };
    let (far_left, far_right) = (before.next().unwrap_or(' '), after.next().unwrap_or(' '));
    let spaced_number = far_right == ' ' && after.next().is_some_and(char::is_numeric);
    let is_amount = right.is_numeric() || (is_currency(right) && (far_right.is_numeric() || spaced_number));
    let inside = (in_word(left) && in_word(right))
        || joins(far_left, left, right)
        || joins(left, right, far_right)
        || (matches!(left, '-' | '−' | '.') && is_amount && begins_number(far_left))
        || (right.is_numeric() && ends_in_negative_currency(&text[..at]));
    !inside && GraphemeCursor::new(at, text.len(), true).is_boundary(text, 0).unwrap_or(false)
}

fn is_currency(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '֏' | '৳' | '฿' | '\u{20a0}'..='\u{20c0}' | '＄' | '￡' | '￥' | '￦')
}

/// As "-$" and "−€ " do, whose minus belongs to the number that follows.
fn ends_in_negative_currency(text: &str) -> bool {
    let mut before = text.strip_suffix(' ').unwrap_or(text).chars().rev();
    before.next().is_some_and(is_currency)
        && before.next().is_some_and(|sign| matches!(sign, '-' | '−'))
        && begins_number(before.next().unwrap_or(' '))
}

/// Editors and keyboards swap these without being asked.
pub(super) fn straight_quotes(text: &str) -> String {
    text.replace(['‘', '’', '‚', '‛', 'ʼ', '′'], "'").replace(['“', '”', '„', '‟', '″'], "\"")
}

/// Whether the middle character belongs to one word or number with its neighbours: "can't", "12.50", "1,000", "9:30".
fn joins(left: char, middle: char, right: char) -> bool {
    match middle {
        '.' | ',' | ':' | '٫' | '٬' | GROUPING => left.is_numeric() && right.is_numeric(),
        '\'' | '’' => in_word(left) && in_word(right),
        _ => false,
    }
}

/// Whether a sign or point after this character is a number's, as in "-5" and "$.50" but not in "A-5" or "wait...5".
fn begins_number(before: char) -> bool {
    !before.is_alphanumeric() && !matches!(before, '-' | '.' | ')' | ']' | '%')
}

fn in_word(c: char) -> bool {
    static SPACELESS: LazyLock<Regex> = LazyLock::new(|| {
        let scripts =
            r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]--\d]";
        Regex::new(scripts).expect("a valid pattern")
    });
    (c.is_alphanumeric() || c == '_' || is_combining_mark(c))
        && (c.is_ascii() || !SPACELESS.is_match(c.encode_utf8(&mut [0; 4])))
}

/// A label or name as it is compared: without case, or a trailing `:` or `*`.
pub(super) fn name(text: &str) -> String {
    let lower = caseless(text);
    match lower.trim_end_matches([':', '*', '：', '＊', ' ']) {
        "" => lower,
        trimmed => trimmed.to_owned(),
    }
}

/// "email" of "email (required)".
pub(super) fn without_note(name: &str) -> &str {
    static NOTE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[ (\[,:*–-]+(required|optional)[)\].]*$").expect("a valid pattern"));
    NOTE.find(name).filter(|note| note.start() > 0).map_or(name, |note| &name[..note.start()])
}

/// By way of upper case, so that "STRASSE" is "Straße".
fn caseless(text: &str) -> String {
    normalize(text).to_uppercase().chars().flat_map(char::to_lowercase).collect()
}

pub(super) fn name_contains(whole: &str, part: &str) -> bool {
    contains(&caseless(whole), &name(part))
}

/// Unlike `str::contains`, never finds nothing.
pub(super) fn contains(text: &str, needle: &str) -> bool {
    !needle.is_empty() && text.contains(needle)
}

/// The first occurrence of the needle, with some of what surrounds it.
pub(super) fn around(text: &str, needle: &str) -> Option<String> {
    let (before, after) = text.split_once(needle)?;
    let start = before.char_indices().rev().nth(CONTEXT_CHARS - 1).map_or(0, |(at, _)| at);
    let end = after.char_indices().nth(CONTEXT_CHARS).map_or(after.len(), |(at, _)| at);
    let dots = |cut: bool| if cut { "…" } else { "" };
    Some(format!("{}{}{needle}{}{}", dots(start > 0), &before[start..], &after[..end], dots(end < after.len())))
}

/// The stretch of text that has the most pairs of letters in common with the needle, if that is enough to be its like.
pub(super) fn nearest<'a>(text: &'a str, needle: &str) -> Option<&'a str> {
    let lower = |c: char| c.to_lowercase().next().unwrap_or(c);
    let sought = needle;
    let needle: Vec<char> = format!(" {needle} ").chars().take(COMPARED_CHARS).map(lower).collect();
    let chars: Vec<char> = [' '].into_iter().chain(text.chars().map(lower)).chain([' ']).collect();
    let width = needle.len() - 1;
    // How many of each pair the window still lacks.
    let mut lacking: HashMap<&[char], isize> = HashMap::new();
    needle.windows(2).for_each(|pair| *lacking.entry(pair).or_default() += 1);
    let (mut common, mut best, mut last) = (0, 0, 0);
    for (at, pair) in chars.windows(2).enumerate() {
        if let Some(count) = at.checked_sub(width).and_then(|old| lacking.get_mut(&chars[old..old + 2])) {
            *count += 1;
            common -= usize::from(*count > 0);
        }
        if let Some(count) = lacking.get_mut(pair) {
            common += usize::from(*count > 0);
            *count -= 1;
        }
        if common > best {
            (best, last) = (common, at);
        }
    }
    let stretch = || widen(text, last.saturating_sub(width - 1), last + 1 + (width - best));
    (best * 5 >= width * 2).then(|| without_strays(stretch(), sought))
}

/// Without the words at either end that only make it less like the needle.
fn without_strays<'a>(mut stretch: &'a str, needle: &str) -> &'a str {
    let needle: String = needle.chars().take(COMPARED_CHARS).collect();
    let distance = |text: &str| strsim::levenshtein(text, &needle);
    loop {
        let shorter = [stretch.rsplit_once(' ').map(|(head, _)| head), stretch.split_once(' ').map(|(_, tail)| tail)];
        match shorter.into_iter().flatten().find(|shorter| distance(shorter) < distance(stretch)) {
            Some(shorter) => stretch = shorter,
            None => return stretch,
        }
    }
}

/// These characters of the text, out to the ends of their words.
fn widen(text: &str, first: usize, end: usize) -> &str {
    let offset = |index: usize| text.char_indices().nth(index).map_or(text.len(), |(at, _)| at);
    let (start, end) = (offset(first), offset(end.saturating_sub(1)));
    let start = text[..start].rfind(' ').map_or(0, |space| space + 1).max(offset(first.saturating_sub(CONTEXT_CHARS)));
    let rest = text[end..].chars().take(CONTEXT_CHARS).take_while(|&c| c != ' ').map(char::len_utf8).sum::<usize>();
    text[start..end + rest].trim()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn edges_follow_words_numbers_and_what_is_drawn_as_one() {
        for (text, needle, whole) in [
            ("11 1 1", "1 1", true),
            ("Name:Ada", "Ada", true),
            ("ends at 5.", "5", true),
            ("10-20", "20", true),
            ("'quoted'", "quoted", true),
            ("iPhone15を買う", "iPhone15", true),
            ("ภาษาไทย", "ไทย", true),
            ("1\u{202f}240\u{a0}000,50\u{a0}€", "1 240 000,50 €", true),
            ("May 4\u{a0}2031 is 7 120", "2031 is 7", true),
            ("1\u{202f}240,50\u{a0}€", "240,50 €", false),
            ("1\u{a0}240\u{a0}000", "1 240", false),
            ("12.50", "12.", false),
            ("$.50", "50", false),
            ("owes -$5", "$5", false),
            ("-$12.50", "12.50", false),
            ("Saldo −€\u{a0}12,50", "12,50", false),
            ("Saldo -€ 12,50", "€ 12,50", false),
            ("(-₩900)", "900", false),
            ("-$12.50", "-$12.50", true),
            ("$40-$65", "65", true),
            ("Tea-$5", "5", true),
            ("Tea - $5", "5", true),
            ("at 11:30", "30", false),
            ("order_id", "id", false),
            ("женский", "жен", false),
            ("किताब", "क", false),
            ("👍🏽", "👍", false),
            ("text", "", false),
        ] {
            assert_eq!(has_whole(text, needle), whole, "{needle:?} in {text:?}");
        }
    }

    #[test]
    fn the_nearest_text_ends_where_the_likeness_does() {
        let page = "Your list: empty Back to 3 stays Casa Flora Total: $1,240.00 Pay now";
        assert_eq!(nearest(page, "Back to 2 stays"), Some("Back to 3 stays"));
        assert_eq!(nearest(page, "Total: $240.00"), Some("Total: $1,240.00"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_word_is_found_exactly_when_the_text_has_that_word(words in prop::collection::vec("[ab1é]{1,3}", 0..6), word in "[ab1é]{1,3}") {
            prop_assert_eq!(has_whole(&words.join(" "), &word), words.contains(&word));
        }

        #[test]
        fn the_nearest_text_is_a_part_of_the_text(text in "[abİ中😀 ]{0,30}", needle in "[abİ中😀 ]{0,8}") {
            prop_assert!(nearest(&text, &needle).is_none_or(|nearest| text.contains(nearest)));
            prop_assert!(nearest(&(text + " " + &needle), &needle).is_some());
        }
    }
}
