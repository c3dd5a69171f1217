//! Undoes one layer of percent, JSON and HTML escapes, in any mixture, and remembers where each character came from.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::normal::is_invisible;

static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?xi-u)
        %[cd][0-9a-f]%[89ab][0-9a-f] | %e[0-9a-f](?:%[89ab][0-9a-f]){2} | %f[0-4](?:%[89ab][0-9a-f]){3} | %[0-9a-f]{2}
      | \\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2} | [\\%]u[0-9a-f]{4} | \\x[0-9a-f]{2} | \\(?-i:[\\/"'bfnrt])
      | &\#?[0-9a-z]{1,32};"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// A reading of some original text.
#[derive(Default)]
pub(super) struct Layer {
    pub text: String,
    /// For each byte of `text`, the bytes of the original that its character stands for.
    origins: Vec<Range<usize>>,
}

impl Layer {
    pub(super) fn of(original: &str) -> Self {
        let mut layer = Self::default();
        for (at, c) in original.char_indices() {
            layer.push(c, at..at + c.len_utf8());
        }
        layer
    }

    /// The bytes of the original behind these bytes of `text`, which must not be none.
    pub(super) fn origin(&self, bytes: Range<usize>) -> Range<usize> {
        self.origins[bytes.start].start..self.origins[bytes.end - 1].end
    }

    /// `None` when there is nothing to undo.
    pub(super) fn unescaped(&self) -> Option<Self> {
        let (mut next, mut done) = (Self::default(), 0);
        for escape in ESCAPE.find_iter(&self.text) {
            let Some(meaning) = meaning(escape.as_str()) else { continue };
            next.copy(self, done..escape.start());
            meaning.chars().for_each(|c| next.push(c, self.origin(escape.range())));
            done = escape.end();
        }
        (done > 0).then(|| {
            next.copy(self, done..self.text.len());
            next
        })
    }

    /// Without invisible marks, and with each run of white space and of `+`, a form's space, as one space.
    pub(super) fn folded(&self) -> Self {
        let mut next = Self::default();
        for (at, c) in self.text.char_indices().filter(|&(_, c)| !is_invisible(c)) {
            let blank = c.is_whitespace() || c == '+';
            if !(blank && next.text.ends_with(' ')) {
                next.push(if blank { ' ' } else { c }, self.origins[at].clone());
            }
        }
        next
    }

    fn push(&mut self, c: char, origin: Range<usize>) {
        self.text.push(c);
        self.origins.resize(self.text.len(), origin);
    }

    fn copy(&mut self, from: &Self, bytes: Range<usize>) {
        self.text.push_str(&from.text[bytes.clone()]);
        self.origins.extend_from_slice(&from.origins[bytes]);
    }
}

fn meaning(escape: &str) -> Option<String> {
    match escape.as_bytes() {
        [b'&', ..] => Some(html_escape::decode_html_entities(escape).into_owned()).filter(|text| text != escape),
        [_, b'u' | b'U' | b'x' | b'X', ..] => {
            let units = escape[1..].split('\\').map(|unit| u16::from_str_radix(&unit[1..], 16).ok());
            String::from_utf16(&units.collect::<Option<Vec<_>>>()?).ok()
        }
        [b'%', ..] => {
            let bytes: Vec<u8> = percent_encoding::percent_decode_str(escape).collect();
            // A form on a page that declares no charset is sent in windows-1252.
            let legacy = || encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes).0.into_owned();
            Some(str::from_utf8(&bytes).map_or_else(|_| legacy(), str::to_owned))
        }
        [_, b'\''] => Some("'".to_owned()),
        _ => serde_json::from_str(&format!("\"{escape}\"")).ok(),
    }
}
