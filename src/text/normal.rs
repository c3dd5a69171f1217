//! The form in which a page's text and a task's are compared.

use unicode_normalization::UnicodeNormalization;

/// NFC, without invisible marks, trimmed, and with each run of white space as one space.
pub(crate) fn normalize(text: &str) -> String {
    let visible: String = text.chars().filter(|&c| !is_invisible(c)).nfc().collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Direction marks, and hints for breaking lines. Joiners stay, because they change what is drawn.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}
