//! The words by which controls with a known job go: pagers, steppers, and the buttons of popups.

use std::ops::Range;

use super::Element;

pub(crate) const FORWARD: &[&str] = &["next", "forward", "later", "›", "»", ">", "→", "▶", "❯"];
pub(crate) const BACKWARD: &[&str] = &["previous", "prev", "earlier", "‹", "«", "<", "←", "◀", "❮"];
pub(crate) const MORE: &[&str] = &["load more", "show more", "older", "newer", "more results"];
pub(crate) const INCREASE: &[&str] = &["increase", "increment", "add", "more", "up", "plus", "+", "＋"];
pub(crate) const DECREASE: &[&str] =
    &["decrease", "decrement", "remove", "fewer", "less", "down", "minus", "subtract", "-", "−", "–"];
/// The likeliest first.
pub(crate) const DISMISSAL: &[&str] =
    &["close", "dismiss", "no thanks", "no, thanks", "not now", "maybe later", "got it", "skip", "×", "✕", "x"];
pub(crate) const REFUSAL: &[&str] = &["reject all", "reject", "decline", "deny", "refuse", "necessary only"];
pub(crate) const CONSENT: &[&str] = &["accept", "agree", "allow", "ok", "necessary", "essential"];
pub(crate) const TRACKING: &[&str] = &["cookie", "cookies", "consent", "tracking"];
/// The whole name of the button that takes what was chosen in a picker.
pub(crate) const FINISH: &[&str] = &["done", "apply", "ok"];
/// Of the button that opens a field's calendar.
pub(crate) const PICKER: &[&str] = &["calendar", "date", "picker", "datepicker", "choose"];
/// Of the button that takes a choice away.
pub(crate) const REMOVAL: &[&str] = &["remove", "delete", "clear", "close", "cancel", "×", "✕", "x"];
/// What comes before the typed text in the option that makes it a new one.
pub(crate) const CREATION: &[&str] = &["create", "add", "new", "create new", "add new", "+ create"];

/// Whether the control's label has one of the phrases; or, where it has no label, its hints.
pub(crate) fn says(element: &Element, phrases: &[&str]) -> bool {
    let label = format!("{} {} {}", element.name, element.text, element.description);
    let label = if label.trim().is_empty() { element.hints.join(" ") } else { label };
    has_any(&label, phrases)
}

pub(crate) fn has_any(text: &str, phrases: &[&str]) -> bool {
    let text = text.to_lowercase();
    phrases.iter().any(|phrase| has_phrase(&text, phrase))
}

/// Whether the text has the phrase, beginning and ending outside words.
pub(crate) fn has_phrase(text: &str, phrase: &str) -> bool {
    !phrase.is_empty() && text.match_indices(phrase).any(|(at, _)| stands_alone(text, &(at..at + phrase.len())))
}

pub(crate) fn stands_alone(text: &str, range: &Range<usize>) -> bool {
    // Scripts from Thai onward are mostly written without spaces.
    let joins = |letter: Option<char>| letter.is_some_and(|letter| letter.is_alphanumeric() && letter < '\u{e00}');
    let inside = &text[range.clone()];
    let begins_in_word = joins(text[..range.start].chars().next_back()) && joins(inside.chars().next());
    let ends_in_word = joins(inside.chars().next_back()) && joins(text[range.end..].chars().next());
    !(begins_in_word || ends_in_word)
}

/// What a mask leaves of a text: its letters and digits, in lower case.
pub(crate) fn gist(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The one number in a text such as `$1,204.50` or `20 %`.
pub(crate) fn number(text: &str) -> Option<f64> {
    let text = text.replace('−', "-");
    let (start, end) = (text.find(|c: char| c.is_ascii_digit())?, text.rfind(|c: char| c.is_ascii_digit())?);
    let start = start - usize::from(text[..start].ends_with('.'));
    let size: f64 = text[start..=end].replace([',', ' ', '\u{a0}', '\u{202f}'], "").parse().ok()?;
    Some(if text[..start].contains('-') { -size } else { size })
}

/// Whether a field that shows `held` has taken `typed`, which a mask may have formatted.
pub(crate) fn is_formatted(held: &str, typed: &str) -> bool {
    /// A mask may add so much of its own, such as a country code or a unit.
    const AFFIX: usize = 4;
    let is_numeral = typed.trim().parse::<f64>().is_ok();
    if is_numeral && let (Some(held_number), Some(typed_number)) = (number(held), number(typed)) {
        // Digits alone may be a code that the mask parts with a dot or a dash; any other number keeps its size.
        if held_number == typed_number || !typed.bytes().all(|byte| byte.is_ascii_digit()) {
            return held_number == typed_number || held.replace('.', "").replace(',', ".").contains(typed);
        }
    }
    let (held_gist, typed_gist) = (gist(held), gist(typed));
    if typed_gist.is_empty() {
        // An empty mask still shows its pattern, or a zero.
        let is_blank = held_gist.len() < held.len() && held_gist.bytes().all(|byte| byte == b'0');
        return held.trim() == typed.trim() || (typed.is_empty() && is_blank);
    }
    let punctuated =
        held.chars().filter(|c| !c.is_alphanumeric()).count() > typed.chars().filter(|c| !c.is_alphanumeric()).count();
    held_gist == typed_gist
        || (punctuated && held_gist.contains(&typed_gist) && held_gist.len() <= typed_gist.len() + AFFIX)
}

#[cfg(test)]
mod tests {
    use super::is_formatted;

    #[test]
    fn a_mask_may_format_a_text_but_not_lose_or_change_it() {
        let kept = [
            ("+1 (555) 010-9999", "5550109999"),
            ("$1,204.50", "1204.5"),
            ("AB-12", "ab12"),
            ("__/__", ""),
            ("1.204,5", "1204.5"),
        ];
        for (held, typed) in kept {
            assert!(is_formatted(held, typed), "{held} has {typed}");
        }
        for (held, typed) in [
            ("", "Ada"),
            ("Ad", "Ada"),
            ("OldAda", "Ada"),
            ("2.5", "-2.5"),
            ("120.45", "1204.5"),
            ("Ada", ""),
            ("144", "44"),
        ] {
            assert!(!is_formatted(held, typed), "{held} lacks {typed}");
        }
    }
}
