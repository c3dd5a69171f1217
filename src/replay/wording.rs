//! The words by which pagers and popups are known.

use super::template::has_phrase;
use crate::page::Element;

pub(super) const FORWARD: &[&str] = &["next", "forward", "later", "›", "»", ">", "→", "▶"];
pub(super) const BACKWARD: &[&str] = &["previous", "prev", "earlier", "‹", "«", "<", "←", "◀"];
pub(super) const MORE: &[&str] = &["load more", "show more", "more results", "older", "newer"];
pub(super) const DISMISSAL: &[&str] =
    &["close", "dismiss", "no thanks", "no, thanks", "not now", "maybe later", "got it", "skip", "×", "✕", "x"];
pub(super) const CONSENT: &[&str] =
    &["accept", "agree", "allow", "ok", "reject", "decline", "deny", "refuse", "necessary", "essential"];
pub(super) const TRACKING: &[&str] = &["cookie", "cookies", "consent", "tracking"];

/// Whether the control's label has one of the phrases; or, where it has no label, its hints.
pub(super) fn says(element: &Element, phrases: &[&str]) -> bool {
    let label = format!("{} {} {}", element.name, element.text, element.description);
    let label = if label.trim().is_empty() { element.hints.join(" ") } else { label };
    has_any(&label, phrases)
}

pub(super) fn has_any(text: &str, phrases: &[&str]) -> bool {
    let text = text.to_lowercase();
    phrases.iter().any(|phrase| has_phrase(&text, phrase))
}
