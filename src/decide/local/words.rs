//! Text as comparable words: without case, accents or punctuation, and with what the vocabulary knows of each.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::vocabulary::{Noun, VOCABULARY};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sense {
    /// One bit for each group of synonyms that holds the word.
    pub groups: u64,
    pub determiner: bool,
    pub filler: bool,
    pub decoration: bool,
    pub judgement: bool,
    pub destructive: bool,
    pub contrary: bool,
    pub noun: Option<&'static Noun>,
    compound: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub text: String,
    pub sense: Sense,
}

static SENSES: LazyLock<HashMap<&'static str, Sense>> = LazyLock::new(|| {
    let mut senses: HashMap<&str, Sense> = HashMap::new();
    let mut mark = |words: &'static [String], mark: &dyn Fn(&mut Sense)| {
        words.iter().for_each(|word| mark(senses.entry(stem(word)).or_default()));
    };
    let known = &*VOCABULARY;
    mark(&known.determiners, &|sense| (sense.determiner, sense.filler) = (true, true));
    mark(&known.fillers, &|sense| sense.filler = true);
    mark(&known.decorations, &|sense| sense.decoration = true);
    mark(&known.judgements, &|sense| sense.judgement = true);
    mark(&known.destructive, &|sense| sense.destructive = true);
    mark(&known.contraries, &|sense| sense.contrary = true);
    mark(&known.compounds, &|sense| sense.compound = true);
    for noun in &known.nouns {
        mark(&noun.words, &|sense| sense.noun = Some(noun));
    }
    for (bit, group) in known.synonyms.iter().enumerate() {
        mark(group, &|sense| (sense.groups, sense.compound) = (sense.groups | 1 << bit, true));
    }
    senses
});

/// The same for a singular and its plural. Tenses stay apart: "Deleted" is not "Delete".
fn stem(word: &str) -> &str {
    if word.len() <= 3 || word.ends_with("ss") || word == "news" {
        return word;
    }
    let singular = word.strip_suffix('s').unwrap_or(word);
    ["ie", "y", "e"]
        .iter()
        .find_map(|ending| singular.strip_suffix(ending))
        .filter(|rest| rest.len() > 3 || rest.ends_with('x'))
        .unwrap_or(singular)
}

impl Word {
    fn new(text: String) -> Self {
        Self { sense: SENSES.get(stem(&text)).copied().unwrap_or_default(), text }
    }

    pub(super) fn stem(&self) -> &str {
        stem(&self.text)
    }

    pub(super) fn is_plural(&self) -> bool {
        self.text.ends_with('s') && !self.text.ends_with("ss")
    }

    pub(super) fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub(super) fn resembles(&self, other: &Self) -> bool {
        self.stem() == other.stem() || self.sense.groups & other.sense.groups != 0
    }

    /// "log" and "in" as "login".
    pub(super) fn joined(&self, next: &Self) -> Option<Self> {
        let word = (self.text.len() + next.text.len() <= 12).then(|| Self::new([&*self.text, &next.text].concat()))?;
        (word.sense.compound && next.text.len() > 1).then_some(word)
    }
}

pub(super) fn words(text: &str) -> Vec<Word> {
    let folded: String = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).flat_map(char::to_lowercase).collect()
    };
    let folded = folded.replace(['\'', '’'], "").replace('&', " and ");
    let mut words: Vec<Word> = Vec::new();
    for part in folded.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()) {
        let word = Word::new(part.to_owned());
        match words.last().and_then(|last| last.joined(&word)) {
            Some(compound) => *words.last_mut().expect("a word was joined") = compound,
            None => words.push(word),
        }
    }
    let symbol = text.trim().trim_end_matches('\u{fe0f}');
    if words.is_empty() && !symbol.is_empty() {
        words.push(Word::new(VOCABULARY.symbols.get(symbol).map_or(symbol, String::as_str).to_owned()));
    }
    words
}

/// Two sets of words whose sketches share no bit have nothing in common, which spares most comparisons.
pub(super) fn sketch<'a>(words: impl IntoIterator<Item = &'a Word>) -> u128 {
    words.into_iter().fold(0, |bits, word| {
        let opening =
            word.text.bytes().take(3).fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        bits | 1 << (opening % 61) | u128::from(word.sense.groups) << 64
    })
}

/// Something that a page calls an element, or a text of the page.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub raw: String,
    pub words: Vec<Word>,
    /// How many words come before the first comma, bracket, dash or "this": "London" of "London, United Kingdom",
    /// "Edit" of "Edit this page".
    pub lead: usize,
    pub sketch: u128,
}

impl Label {
    pub(super) fn new(text: &str) -> Self {
        let all = words(text);
        let object = |phrase: &str| text.find(phrase).filter(|at| !text[at + phrase.len()..].contains(' '));
        let objects = [" to this ", " from this ", " this "].map(object);
        let cut = objects
            .into_iter()
            .chain([text.find(" - "), text.find([',', '(', '[', ':', '|', '·', '–', '—', '“'])])
            .flatten()
            .min();
        let lead = cut.map_or(all.len(), |cut| words(&text[..cut]).len().min(all.len()));
        Self { raw: text.trim().trim_end_matches([':', '*', ' ']).to_owned(), sketch: sketch(&all), words: all, lead }
    }

    pub(super) fn is_destructive(&self) -> bool {
        self.words.iter().any(|word| word.sense.destructive)
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own.stem() == stem(word))
    }
}
