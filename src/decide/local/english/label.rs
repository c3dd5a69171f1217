//! A text of the page, and the spans of a goal's words that name it.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::vocabulary::Entry;
use super::{Class, VOCABULARY, Word};

/// A label's further words are not compared.
const MOST_TERMS: usize = 40;
/// "repo" may stand for "repository", but not "rep".
const SHORTEST_ABBREVIATION: usize = 4;

/// One word of a token or a label.
#[derive(Clone, Debug)]
pub(super) struct Term {
    text: String,
    stem: u64,
    senses: u64,
    entry: Entry,
}

impl Term {
    fn new(text: &str) -> Self {
        let (stem, mut hasher) = (stem(text), DefaultHasher::new());
        hasher.write(stem.as_bytes());
        let (senses, entry) = (VOCABULARY.senses(&stem), VOCABULARY.entry(text));
        Self { text: text.to_owned(), stem: hasher.finish(), senses, entry }
    }

    fn is_grammar(&self) -> bool {
        let is_small = self.entry.is(Class::Preposition) && self.text.len() <= 4 && self.text != "next";
        self.entry.is(Class::Determiner) || is_small || matches!(&*self.text, "and" | "or" | "is" | "it")
    }

    fn is_akin(&self, own: &Self) -> bool {
        let is_short_for = || {
            self.text.len() >= SHORTEST_ABBREVIATION
                && own.text.len() > self.text.len() + 2
                && (self.entry.word.is_empty() || self.entry.is(Class::Common))
                && own.text.starts_with(&self.text)
                && !self.text.ends_with(|letter: char| letter.is_ascii_digit())
        };
        // "cancel" and "cancellation", "deleting" and "deletion".
        let is_derived = |noun: &str, verb: &str| {
            let root =
                ["ation", "ion", "ment", "al"].iter().find_map(|it| noun.strip_suffix(it)).filter(|it| it.len() > 4);
            root.is_some_and(|root| {
                verb.starts_with(&root[..root.floor_char_boundary(4)])
                    && stem(root).trim_end_matches("at") == stem(verb).trim_end_matches("at")
            })
        };
        self.senses & own.senses != 0
            || is_short_for()
            || is_derived(&self.text, &own.text)
            || is_derived(&own.text, &self.text)
    }
}

fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // The marks that voice Japanese syllables are no accents.
    let is_accent = |letter: &char| is_combining_mark(*letter) && *letter < '\u{370}';
    text.nfkd().filter(|letter| !is_accent(letter)).nfc().collect::<String>().to_lowercase().replace('’', "'")
}

/// Its letters and digits; all of a text that has none.
pub(super) fn gist(text: &str) -> String {
    let letters: String = folded(text).replace('&', "and").chars().filter(|it| it.is_alphanumeric()).collect();
    if letters.is_empty() { text.trim().to_owned() } else { letters }
}

pub(super) fn terms(text: &str) -> Vec<Term> {
    let text = VOCABULARY.symbols.get(text.trim()).cloned().unwrap_or_else(|| folded(text));
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'');
    let words = words.map(|word| word.strip_suffix("'s").unwrap_or(word).trim_matches('\''));
    let words = words.flat_map(|word| VOCABULARY.compounds.get(word).map_or(word, String::as_str).split(' '));
    words.filter(|word| !word.is_empty()).take(MOST_TERMS).map(Term::new).collect()
}

/// The same for a word's inflections, and for its British and American spellings.
pub(super) fn stem(word: &str) -> String {
    if word.len() < 4 || !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return word.to_owned();
    }
    let mut stem = word.to_owned();
    let endings: [&[(&str, &str)]; 4] = [
        &[("ies", "y"), ("ss", "ss"), ("us", "us"), ("s", "")],
        &[("ied", "y"), ("ing", ""), ("ed", "")],
        &[("tre", "ter"), ("our", "or"), ("ogue", "og"), ("ence", "ens"), ("e", "")],
        &[("isation", "ization"), ("is", "iz"), ("nn", "n"), ("tt", "t"), ("pp", "p"), ("gg", "g"), ("ll", "l")],
    ];
    for round in endings {
        if let Some((ending, instead)) = round.iter().find(|(it, _)| stem.ends_with(it) && stem.len() > it.len() + 2) {
            stem.replace_range(stem.len() - ending.len().., instead);
        }
    }
    stem
}

/// How much of a label some words name, the least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    Part,
    /// All but a count, a note in brackets or an explanation after it.
    Core,
    /// Each word, in any form and order.
    Whole,
    /// Letter for letter.
    Exact,
}

impl Fit {
    pub(crate) fn name(self) -> &'static str {
        ["part", "core", "whole", "exact"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Match {
    pub span: Range<usize>,
    pub fit: Fit,
    /// A bit for each of the label's words that the span has.
    pub covered: u64,
    /// It takes a synonym or an abbreviation.
    pub is_loose: bool,
    pub is_in_order: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub text: String,
    pub gist: String,
    terms: Vec<Term>,
    /// A bit for each word that means something, and for each of those in the core.
    content: u64,
    core: u64,
}

impl Label {
    pub(crate) fn new(text: &str) -> Self {
        // A name may be made of a label and of the same text again.
        let halves = text.split_at_checked(text.len() / 2).filter(|(one, other)| other.strip_prefix(' ') == Some(one));
        let text = halves.map_or(text, |(one, _)| one);
        let own = terms(text);
        let bits = |keep: &dyn Fn(usize, &Term) -> bool| {
            own.iter().enumerate().filter(|(at, term)| keep(*at, term)).fold(0, |bits, (at, _)| bits | 1 << at)
        };
        let or = |bits: u64, other: u64| if bits == 0 { other } else { bits };
        let content = or(bits(&|_, term| !term.is_grammar()), bits(&|_, _| true));
        let breaks =
            ["(", "（", "[", " - ", " – ", " — ", " · ", ": ", ". ", " | ", ", $", ", €", ", £", "Ctrl+", "Alt+", "⌘"];
        let lead = breaks.iter().filter_map(|it| text.find(it)).min().map_or(own.len(), |at| terms(&text[..at]).len());
        let is_count = |at: usize, term: &Term| {
            let is_apart = text.starts_with(&format!("{} ", term.text)) || text.ends_with(&format!(" {}", term.text));
            (at == 0 || at + 1 == own.len()) && term.text.bytes().all(|byte| byte.is_ascii_digit()) && is_apart
        };
        let is_core = |at: usize, term: &Term| {
            let is_implied =
                at > 0 && matches!((&*own[at - 1].text, &*term.text), ("mail", "address") | ("phone", "number"));
            let is_number = term.text.as_bytes()[0] <= b'9' && is_count(at, term);
            at < lead && !is_implied && !is_number && !term.entry.is(Class::Decoration)
        };
        let core = or(content & bits(&is_core), content);
        Self { text: text.to_owned(), gist: gist(text), terms: own, content, core }
    }

    pub(crate) fn length(&self) -> usize {
        self.content.count_ones() as usize
    }

    pub(crate) fn fit(&self, covered: u64) -> Fit {
        match () {
            () if self.content & !covered == 0 => Fit::Whole,
            () if self.core & !covered == 0 => Fit::Core,
            () => Fit::Part,
        }
    }

    /// How many words of its core are left out.
    pub(crate) fn missing(&self, covered: u64) -> usize {
        (self.core & !covered).count_ones() as usize
    }

    /// How many words outside its core are left out, those that only decorate aside.
    pub(crate) fn omitted(&self, covered: u64) -> usize {
        let is_left =
            |(at, term): &(usize, &Term)| self.content & !covered & 1 << at != 0 && !term.entry.is(Class::Decoration);
        self.terms.iter().enumerate().filter(is_left).count()
    }

    pub(crate) fn begins_with(&self, covered: u64) -> bool {
        covered & 1 << self.core.trailing_zeros().min(63) != 0
    }

    /// Whether a word of its core that is not among those covered is of the class.
    pub(crate) fn has(&self, class: Class, covered: u64) -> bool {
        self.terms.iter().enumerate().any(|(at, term)| self.core & !covered & 1 << at != 0 && term.entry.is(class))
    }

    /// Whether it has the words of the phrase, and where the first is.
    pub(crate) fn position(&self, phrase: &str) -> Option<usize> {
        let is_here = |at: &usize| {
            let mut words = phrase.split([' ', '-']).enumerate();
            words.all(|(offset, word)| self.terms.get(at + offset).is_some_and(|term| term.text == word))
        };
        (0..self.terms.len()).find(is_here)
    }

    /// Each longest span of the words that says nothing but words of the label. One that goes on past a joint of the
    /// sentence must name it all.
    pub(crate) fn matches(&self, words: &[Word], joints: &[usize]) -> Vec<Match> {
        let mut found: Vec<Match> = Vec::new();
        for start in 0..words.len() {
            let exact = self.exact(words, start);
            let within = |end: usize| {
                let stop = joints.iter().copied().find(|&joint| joint > start && joint < end)?;
                self.run(&words[..stop], start)
            };
            let run = exact.or_else(|| self.run(words, start));
            let cut = run.as_ref().and_then(|run| within(run.span.end));
            let whole = run.filter(|run| run.fit > Fit::Part || !joints.iter().any(|at| run.span.contains(at)));
            for new in cut.into_iter().chain(whole) {
                let is_inside = |old: &Match| old.span.end >= new.span.end && old.fit >= new.fit;
                if !found.iter().rev().take(2).any(is_inside) {
                    found.push(new);
                }
            }
        }
        found
    }

    fn exact(&self, words: &[Word], start: usize) -> Option<Match> {
        let mut rest = self.gist.as_str();
        for (at, word) in words.iter().enumerate().skip(start) {
            match rest.strip_prefix(&word.gist) {
                Some(after) if !word.gist.is_empty() => rest = after,
                _ if word.is_mark() && at > start => continue,
                _ => return None,
            }
            // "1.5" is not "15".
            let is_other_number =
                || self.gist.bytes().all(|it| it.is_ascii_digit()) && word.terms.len() != self.terms.len();
            if rest.is_empty() && !is_other_number() {
                let (span, covered) = (start..at + 1, u64::MAX);
                return Some(Match { span, fit: Fit::Exact, covered, is_loose: false, is_in_order: true });
            }
        }
        None
    }

    fn run(&self, words: &[Word], start: usize) -> Option<Match> {
        let mut run = Match { span: start..start, fit: Fit::Part, covered: 0, is_loose: false, is_in_order: true };
        let mut best = None;
        for (at, word) in words.iter().enumerate().skip(start) {
            let before = run.covered;
            match self.take(word, &run) {
                Some(longer) => run = longer,
                None if at > start
                    && (word.is(Class::Determiner) || word.is_any(&["new", "it", "me", "-", "/", "&"])) =>
                {
                    continue;
                }
                None => break,
            }
            if run.covered & !before & self.content != 0 {
                best = Some(Match { span: start..at + 1, ..run.clone() });
            } else if at == start {
                return None;
            }
        }
        let mut best = best?;
        // A name that repeats a word is named by saying it once.
        for (at, term) in self.terms.iter().enumerate() {
            let is_said = |(other, it): (usize, &Term)| best.covered & 1 << other != 0 && it.stem == term.stem;
            best.covered |= u64::from(self.terms.iter().enumerate().any(is_said)) << at;
        }
        best.fit = self.fit(best.covered);
        let says_little = words[best.span.clone()].iter().all(|word| word.is_grammar() && !word.is_any(&["new"]));
        (best.fit > Fit::Part || !says_little).then_some(best)
    }

    /// The run with one more token, all of whose words the label must have.
    fn take(&self, word: &Word, run: &Match) -> Option<Match> {
        let mut longer = run.clone();
        for term in &word.terms {
            let (mut same, mut akin) = (None, None);
            for (at, own) in self.terms.iter().enumerate().rev() {
                if longer.covered & 1 << at != 0 {
                } else if own.stem == term.stem {
                    same = Some(at);
                } else if term.is_akin(own) {
                    akin = Some(at);
                }
            }
            let at = same.or(akin)?;
            // To terminate is not to be terminated.
            longer.is_loose |= same.is_none() || self.terms[at].text.ends_with("ed") != term.text.ends_with("ed");
            longer.is_in_order &= longer.covered >> at == 0;
            longer.covered |= 1 << at;
        }
        (!word.terms.is_empty()).then_some(longer)
    }
}
