//! A goal as words, quoted texts and marks. What a placeholder stands for is one token, whatever it holds.

use std::sync::Arc;

use super::label::{Term, gist, terms};
use super::vocabulary::Entry;
use super::{Class, Noun, VOCABULARY};
use crate::text::{Part, Text};

pub(crate) type Word = Arc<Token>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Plain,
    Quoted,
    /// It has a placeholder in it.
    Supplied,
    Mark,
}

#[derive(Debug)]
pub(crate) struct Token {
    kind: Kind,
    /// Without its quotes.
    pub text: String,
    written: String,
    lower: String,
    pub follows_space: bool,
    pub(super) terms: Vec<Term>,
    pub gist: String,
    entry: Entry,
}

impl Token {
    fn new(kind: Kind, text: String, written: String, follows_space: bool) -> Word {
        let lower = match (kind, text.to_lowercase().replace('’', "'")) {
            (Kind::Quoted | Kind::Supplied, _) => String::new(),
            (Kind::Mark, mark) if ["->", "→", "=>", "›", "»", ">>"].contains(&&*mark) => ">".to_owned(),
            (Kind::Mark, mark) if ["–", "—", "--"].contains(&&*mark) => "-".to_owned(),
            (_, lower) => lower,
        };
        let entry = VOCABULARY.entry(lower.strip_suffix("'s").filter(|it| it.len() > 4).unwrap_or(&lower));
        Arc::new(Self { kind, terms: terms(&text), gist: gist(&text), text, written, lower, follows_space, entry })
    }

    /// A text that is never read as English.
    pub(crate) fn quoted(text: &str) -> Word {
        Self::new(Kind::Quoted, text.to_owned(), format!("\"{text}\""), true)
    }

    /// In lower case. Empty for what is quoted or supplied.
    pub(crate) fn plain(&self) -> &str {
        &self.lower
    }

    /// As the vocabulary lists it, or else what sort of token it is.
    pub(crate) fn listed(&self) -> &'static str {
        match self.kind {
            Kind::Quoted | Kind::Supplied => "<quoted>",
            _ if self.entry.word.is_empty() => "<other>",
            _ => self.entry.word,
        }
    }

    pub(crate) fn is(&self, class: Class) -> bool {
        self.entry.is(class)
    }

    pub(crate) fn is_any(&self, words: &[&str]) -> bool {
        words.contains(&self.plain())
    }

    pub(crate) fn noun(&self) -> Option<Noun> {
        self.entry.noun
    }

    pub(crate) fn is_mark(&self) -> bool {
        self.kind == Kind::Mark
    }

    /// Quoted, or supplied by a placeholder.
    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.kind, Kind::Quoted | Kind::Supplied)
    }

    pub(crate) fn has_quotes(&self) -> bool {
        self.kind == Kind::Quoted
    }

    /// Whether it only holds a sentence together.
    pub(crate) fn is_grammar(&self) -> bool {
        use Class::*;
        self.is_mark() || [Determiner, Preposition, Filler, Naming, Pronoun].iter().any(|&class| self.is(class))
    }

    /// Whether it may tell one thing from another.
    pub(crate) fn is_particular(&self) -> bool {
        !self.is_grammar() && self.noun().is_none() && !self.is(Class::Thing) && !self.is(Class::Pointer)
    }

    pub(crate) fn number(&self) -> Option<u32> {
        self.text.parse().ok().or_else(|| VOCABULARY.numbers.get(self.plain()).copied())
    }
}

/// The words as they were written. A lone quoted text comes without its quotes.
pub(crate) fn spell(words: &[Word]) -> String {
    if let [only] = words {
        return only.text.clone();
    }
    let mut text = String::new();
    for word in words {
        text.extend((word.follows_space && !text.is_empty()).then_some(' '));
        text.push_str(&word.written);
    }
    text
}

/// For words of the decider's own.
pub(crate) fn words(text: &str) -> Vec<Word> {
    tokenize(&Text::literal(format!(" {text}")))
}

/// A character, or what a placeholder stands for.
#[derive(Clone, PartialEq)]
enum Unit {
    Letter(char),
    Supplied(String),
}

impl Unit {
    fn is(&self, test: impl Fn(char) -> bool) -> bool {
        matches!(self, Self::Letter(letter) if test(*letter))
    }

    fn is_in(&self, letters: &str) -> bool {
        self.is(|letter| letters.contains(letter))
    }

    fn is_wordy(&self) -> bool {
        !self.is(|letter| !letter.is_alphanumeric())
    }
}

fn text_of(units: &[Unit]) -> String {
    units.iter().fold(String::new(), |mut text, unit| {
        match unit {
            Unit::Letter(letter) => text.push(*letter),
            Unit::Supplied(value) => text.push_str(value),
        }
        text
    })
}

fn units(text: &Text, all: &mut Vec<Unit>) {
    for part in text.parts() {
        match part {
            Part::Literal(text) => all.extend(text.chars().map(Unit::Letter)),
            // A variable that opens the goal stands where only the author's own English can.
            Part::Variable { placeholder, value } if all.is_empty() && !placeholder.starts_with("${read.") => {
                units(value, all);
            }
            part => all.push(Unit::Supplied(Text::new(vec![part.clone()]).shown())),
        }
    }
}

pub(super) fn tokenize(text: &Text) -> Vec<Word> {
    let mut all = Vec::new();
    units(text, &mut all);
    let (mut tokens, mut at, mut unclosed) = (Vec::new(), 0, Vec::new());
    while at < all.len() {
        let follows_space = at == 0 || all[at - 1].is(char::is_whitespace);
        if all[at].is(|letter| letter.is_whitespace() && letter != '\n') {
            at += 1;
            continue;
        }
        let close = if unclosed.contains(&all[at]) { None } else { closing_quote(&all, at, &mut unclosed) };
        let end = close.map_or_else(|| word_end(&all, at), |close| close + 1);
        let written = text_of(&all[at..end]);
        let (kind, text) = match close {
            Some(close) if all[at].is_in("«") => (Kind::Quoted, text_of(&all[at + 1..close]).trim().to_owned()),
            Some(close) => (Kind::Quoted, unescaped(&all[at + 1..close])),
            None if all[at..end].iter().any(|it| matches!(it, Unit::Supplied(_))) => (Kind::Supplied, written.clone()),
            None if all[at..end].iter().any(Unit::is_wordy) => (Kind::Plain, written.clone()),
            // An icon that is typed out is a word.
            None if written.chars().all(|it| "⋮⋯☰×✕✖🔍🗑✎✏⚙".contains(it)) => {
                (Kind::Plain, written.clone())
            }
            None => (Kind::Mark, written.clone()),
        };
        tokens.push(Token::new(kind, text, written, follows_space));
        at = end;
    }
    tokens
}

fn unescaped(units: &[Unit]) -> String {
    let is_escape = |at: usize| units[at].is_in("\\") && units.get(at + 1).is_some_and(|next| next.is_in("\""));
    text_of(&(0..units.len()).filter(|&at| !is_escape(at)).map(|at| units[at].clone()).collect::<Vec<_>>())
}

/// `unclosed` keeps the quotes that are known to have no partner, so that none is searched for twice.
fn closing_quote(all: &[Unit], open: usize, unclosed: &mut Vec<Unit>) -> Option<usize> {
    let pairs = [("\"“”„", "\"”“"), ("'‘", "'’"), ("«", "»"), ("`", "`"), ("「", "」"), ("[", "]"), ("*", "*")];
    let (openers, closers) = pairs.into_iter().find(|(openers, _)| all[open].is_in(openers))?;
    let is_wordy = |at: usize| all.get(at).is_some_and(Unit::is_wordy);
    if all[open].is_in("*") && !is_wordy(open + 1) {
        return None;
    }
    let mut depth = 0;
    for at in open + 1..all.len() {
        if all[at].is_in(openers) && all[at - 1].is_in(" (") && at > open + 2 && is_wordy(at + 1) {
            depth += 1;
        } else if all[at].is_in(closers) && !all[at - 1].is_in("\\") && !(all[at].is_in("'’") && is_wordy(at + 1)) {
            if depth == 0 {
                return Some(at);
            }
            depth -= 1;
        }
    }
    // A backslash before the last quote of all is the text's own.
    let last = (open + 1..all.len()).rfind(|&at| all[at].is_in(closers) && all[at - 1].is_in("\\"));
    unclosed.extend(last.is_none().then(|| all[open].clone()));
    last
}

/// Punctuation is a token of its own at a word's ends, and a part of the word inside it.
fn word_end(all: &[Unit], start: usize) -> usize {
    if all[start].is_in("(),;:\n") {
        return start + 1;
    }
    let opens_quote = |at: usize| all[at].is_in("\"“") && all[at - 1].is_in(":=");
    let compares = |at: usize| all.get(at + 1).is_some_and(|it| it.is_in("="));
    let is_arrow = |at: usize| all[at].is_in(">→") && all[at - 1].is_wordy() && !all[start].is_in("<") && !compares(at);
    let stops = |&at: &usize| all[at].is(char::is_whitespace) || opens_quote(at) || is_arrow(at);
    if all[start].is_in(">→") {
        return start + 1 + usize::from(all.get(start + 1) == Some(&all[start]) || compares(start));
    }
    let mut end = (start + 1..all.len()).find(stops).unwrap_or(all.len());
    if all[start..end].iter().all(|unit| unit.is_in(".")) {
        return end;
    }
    let has_bracket = all[start..end].iter().any(|unit| unit.is_in("("));
    while end > start + 1 && (all[end - 1].is_in(".,;:!?=。") || (all[end - 1].is_in(")") && !has_bracket)) {
        end -= 1;
    }
    end
}
