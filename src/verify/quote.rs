//! What the page showed, fit for a report: redacted first, then cut.

use super::address;
use crate::text::Redactor;

const TEXT_CHARS: usize = 160;
const URL_CHARS: usize = 500;
const LISTED: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Quoter<'a>(pub &'a Redactor);

impl Quoter<'_> {
    pub(super) fn text(self, text: &str) -> String {
        format!("\"{}\"", cut(&self.0.redact(text), TEXT_CHARS).replace('\n', "\\n").replace('\u{a0}', "\\u00a0"))
    }

    pub(super) fn url(self, url: &str) -> String {
        cut(&address::readable(&self.0.redact(url)), URL_CHARS)
    }
}

fn cut(text: &str, chars: usize) -> String {
    text.char_indices().nth(chars).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

pub(super) fn list<T>(items: &[T], describe: impl Fn(&T) -> String) -> String {
    let listed = items.iter().take(LISTED).map(describe).collect::<Vec<_>>().join(", ");
    if items.len() > LISTED { format!("{listed} and {} more", items.len() - LISTED) } else { listed }
}
