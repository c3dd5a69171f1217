//! A goal as words, quotations and punctuation.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::decide::local) enum Kind {
    Word,
    /// Its text is without the quotation marks.
    Quoted,
    /// Punctuation.
    Mark,
    /// The start of a line.
    Line,
    /// An "and" or a comma that may as well have ended the clause.
    Joint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::decide::local) struct Token {
    pub text: String,
    pub kind: Kind,
    /// Whether white space comes before it.
    pub spaced: bool,
}

impl Token {
    pub(in crate::decide::local) fn word(text: &str) -> Self {
        Self { text: text.to_owned(), kind: Kind::Word, spaced: true }
    }

    pub(in crate::decide::local) fn quoted(text: &str) -> Self {
        Self { kind: Kind::Quoted, ..Self::word(text) }
    }

    pub(super) fn mark(text: &str) -> Self {
        Self { text: text.to_owned(), kind: Kind::Mark, spaced: false }
    }

    pub(super) fn is(&self, word: &str) -> bool {
        self.kind != Kind::Quoted && self.text.eq_ignore_ascii_case(word)
    }

    pub(super) fn is_any(&self, words: &[impl AsRef<str>]) -> bool {
        words.iter().any(|word| self.is(word.as_ref()))
    }

    /// Unquoted and without capitals, so not copied from the screen as far as one can tell.
    pub(super) fn is_plain(&self) -> bool {
        self.kind != Kind::Quoted && !self.text.chars().any(char::is_uppercase)
    }
}

const QUOTES: [(&str, &str); 10] = [
    ("\"", "\""),
    ("“", "”"),
    ("„", "“"),
    ("'", "'"),
    ("‘", "’"),
    ("`", "`"),
    ("«", "»"),
    ("「", "」"),
    ("**", "**"),
    ("”", "”"),
];
const ARROWS: [&str; 7] = ["->", "=>", ">>", ">", "→", "›", "»"];
const CLOSERS: [char; 7] = ['.', ',', ';', ':', '!', '?', ')'];

pub(super) fn tokens(goal: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut rest = goal;
    while !rest.trim_start().is_empty() {
        let start = rest.trim_start();
        let gap = &rest[..rest.len() - start.len()];
        let mut spaced = !gap.is_empty();
        let mut push =
            |text: &str, kind| tokens.push(Token { text: text.to_owned(), kind, spaced: std::mem::take(&mut spaced) });
        if gap.contains('\n') {
            push("", Kind::Line);
        }
        rest = if let Some((quoted, after)) = quotation(start).filter(|_| !(gap.is_empty() && start.starts_with("'s ")))
        {
            push(quoted, Kind::Quoted);
            after
        } else if let Some(mark) = ARROWS.iter().chain(&["(", "="]).find(|mark| start.starts_with(**mark)) {
            push(mark, Kind::Mark);
            &start[mark.len()..]
        } else {
            let chunk = &start[..chunk_length(start)];
            let word = chunk.trim_end_matches(CLOSERS);
            if !word.is_empty() {
                push(word, Kind::Word);
            }
            chunk[word.len()..].split_inclusive(CLOSERS).for_each(|mark| push(mark, Kind::Mark));
            &start[chunk.len()..]
        };
    }
    tokens
}

pub(super) fn is_arrow(token: &Token) -> bool {
    matches!(token.kind, Kind::Mark | Kind::Joint) && ARROWS.contains(&token.text.as_str())
}

/// Up to white space, an arrow, or a quotation that follows `=` or `:` directly.
fn chunk_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| {
        let rest = &text[at..];
        let arrow = ARROWS.iter().any(|arrow| rest.starts_with(arrow)) && !text[..at].contains('<');
        at > 0
            && (c.is_whitespace() || arrow || rest.starts_with("=\"") || (c == '"' && text[..at].ends_with([':', ','])))
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// A quotation at the start of the text, and what follows it. A mark inside a word, as in 'Gödel's proof', closes nothing.
fn quotation(text: &str) -> Option<(&str, &str)> {
    let (inside, close) = QUOTES.iter().find_map(|(open, close)| Some((text.strip_prefix(open)?, *close)))?;
    let mut depth = 0;
    for (at, _) in inside.match_indices(close) {
        let after = &inside[at + close.len()..];
        if after.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            depth += usize::from(at == 0 || inside[..at].ends_with([' ', '(', '=', '{', '[']));
        } else if depth == 0 {
            return Some((&inside[..at], after));
        } else {
            depth -= 1;
        }
    }
    inside.split_once(close).filter(|_| close == "\"")
}

/// The tokens as they were written, with or without quotation marks.
pub(in crate::decide::local) fn spell(tokens: &[Token], quotes: bool) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.spaced && !text.is_empty() {
            text.push(' ');
        }
        let mark = if quotes && token.kind == Kind::Quoted { "\"" } else { "" };
        text.extend([mark, &token.text, mark]);
    }
    text
}

/// How many tokens the longest of these phrases takes at the start.
pub(super) fn opening(tokens: &[Token], phrases: &[impl AsRef<str>]) -> Option<usize> {
    let length = |phrase: &str| phrase.split(' ').try_fold(0, |at, word| tokens.get(at)?.is(word).then_some(at + 1));
    phrases.iter().filter_map(|phrase| length(phrase.as_ref())).max()
}

/// Each way to cut the tokens at one of these phrases, with something on both sides.
pub(super) fn cuts<'a>(
    tokens: &'a [Token],
    phrases: &'a [impl AsRef<str>],
) -> impl Iterator<Item = (&'a [Token], &'a [Token])> {
    (1..tokens.len()).filter_map(move |at| {
        let after = &tokens[at + opening(&tokens[at..], phrases)?..];
        (!after.is_empty()).then(|| (&tokens[..at], after))
    })
}
