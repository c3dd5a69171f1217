//! The word lists of `vocabulary.yaml`.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Word;

pub(crate) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    Vocabulary::new(serde_yaml::from_str(include_str!("vocabulary.yaml")).expect("vocabulary.yaml is well-formed"))
});

/// An enum whose variants are keys of the file, and names in the model's features.
macro_rules! keys {
    ($name:ident: $($variant:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum $name { $($variant),* }
    };
    (named $name:ident: $($variant:ident)*) => {
        keys!($name: $($variant)*);
        impl $name {
            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$variant => stringify!($variant)),* }
            }
        }
    };
}

keys!(named Verb: Press Open Expand Collapse Choose Type Amend Set Rename On Off Turn Clear Hover DoubleClick RightClick Focus
    Drag Search LogIn Create Upload Confirm Close Back Scroll Wait Ensure Assert Refrain Repeat Leave Locate Sort Filter
    Use Submit Command Reason);
keys!(named Noun: Button Link Icon Chip Field Text Area Box Checkbox Radio Switch Slider Dropdown List Table Menu Option Tab Section
    Heading Row Dialog Notice Navigation Bar Footer Page);
keys!(named Job: Submit Affirm Dismiss Deny Menu);
keys!(FieldJob: Title Origin Destination Start End Search);
keys!(Phrase: Prelude Description Framing Closing Reason Contrast);
keys!(Class: Determiner Preposition Locative Means Filler Naming Pronoun Copula Condition Presence Negation Gone On Off Blank
    Pointer Thing Judgement Destructive Contrary Universal Repetition Nominal Decoration Abbreviation Qualifier Common User
    Password);

impl Verb {
    /// Whether it says how a control is worked, as opposed to being a word that a label may have as well.
    pub(crate) fn is_gesture(self) -> bool {
        use Verb::*;
        matches!(
            self,
            Press | Open | Expand | Collapse | Choose | Type | Set | On | Off | Turn | Hover | DoubleClick | RightClick
        )
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    verbs: HashMap<Verb, Vec<String>>,
    phrases: HashMap<Phrase, Vec<String>>,
    words: HashMap<Class, Vec<String>>,
    ordinals: HashMap<String, i32>,
    numbers: HashMap<String, u32>,
    keys: HashMap<String, String>,
    nouns: HashMap<Noun, Vec<String>>,
    synonyms: Vec<Vec<String>>,
    compounds: HashMap<String, String>,
    symbols: HashMap<String, String>,
    jobs: std::collections::BTreeMap<Job, Vec<String>>,
    fields: HashMap<FieldJob, Vec<String>>,
}

/// What is known of one word.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    /// Itself, or empty for a word that is not listed. Only a listed word can be part of a feature.
    pub word: &'static str,
    classes: u32,
    pub noun: Option<Noun>,
}

impl Entry {
    pub(crate) fn is(self, class: Class) -> bool {
        self.classes & (1 << class as u32) != 0
    }
}

/// Phrases by their first word, each with its other words.
type Phrases<K> = HashMap<String, Vec<(Vec<String>, K)>>;

pub(crate) struct Vocabulary {
    entries: HashMap<&'static str, Entry>,
    verbs: Phrases<Verb>,
    phrases: Phrases<Phrase>,
    /// By stem: a bit for each list of synonyms that has it.
    senses: HashMap<String, u64>,
    pub ordinals: HashMap<String, i32>,
    pub numbers: HashMap<String, u32>,
    pub keys: HashMap<String, String>,
    pub compounds: HashMap<String, String>,
    pub symbols: HashMap<String, String>,
    pub jobs: std::collections::BTreeMap<Job, Vec<String>>,
    pub fields: HashMap<FieldJob, Vec<String>>,
}

impl Vocabulary {
    fn new(file: File) -> Self {
        let File { verbs, phrases, words, ordinals, numbers, keys, nouns, synonyms, compounds, symbols, jobs, fields } =
            file;
        let mut entries: HashMap<&'static str, Entry> = HashMap::new();
        let mut list = |word: &str, class: Option<Class>, noun: Option<Noun>| {
            let word = &*word.to_owned().leak();
            let entry = entries.entry(word).or_insert(Entry { word, ..Entry::default() });
            entry.classes |= class.map_or(0, |class| 1 << class as u32);
            entry.noun = entry.noun.or(noun);
        };
        words.iter().for_each(|(class, words)| words.iter().for_each(|word| list(word, Some(*class), None)));
        nouns.iter().for_each(|(noun, words)| words.iter().for_each(|word| list(word, None, Some(*noun))));
        let marks = [":", "=", ",", "(", ")", ">", "-", "/"];
        verbs.values().flatten().flat_map(|verb| verb.split(' ')).chain(marks).for_each(|word| list(word, None, None));
        for word in phrases.values().flatten().flat_map(|phrase| phrase.split(' ')) {
            let word = &*word.to_owned().leak();
            entries.entry(word).or_insert(Entry { word, classes: 1 << Class::Common as u32, noun: None });
        }
        let mut senses = HashMap::new();
        for (bit, word) in synonyms.iter().enumerate().flat_map(|(bit, words)| words.iter().map(move |it| (bit, it))) {
            *senses.entry(super::label::stem(word)).or_default() |= 1 << bit;
        }
        let (verbs, phrases) = (by_first_word(verbs), by_first_word(phrases));
        Self { entries, verbs, phrases, senses, ordinals, numbers, keys, compounds, symbols, jobs, fields }
    }

    /// A plural is its noun.
    pub(crate) fn entry(&self, word: &str) -> Entry {
        let singular = || {
            let entry = ["s", "es"].iter().find_map(|ending| self.entries.get(word.strip_suffix(ending)?))?;
            (entry.noun.is_some() || entry.is(Class::Thing)).then_some(entry)
        };
        self.entries
            .get(word)
            .filter(|it| !it.is(Class::Common))
            .or_else(singular)
            .or(self.entries.get(word))
            .copied()
            .unwrap_or_default()
    }

    pub(crate) fn senses(&self, stem: &str) -> u64 {
        self.senses.get(stem).copied().unwrap_or(0)
    }

    /// The verb with which the words begin, and how many of them it takes.
    pub(crate) fn verb(&self, words: &[Word]) -> Option<(Verb, usize)> {
        let first = words.first()?.plain();
        let gerund = first.strip_suffix("ing").filter(|stem| stem.len() > 1 && stem.is_ascii());
        let forms = [
            Some(first.to_owned()),
            first.strip_suffix('s').map(str::to_owned),
            first.strip_suffix("es").map(str::to_owned),
            gerund.map(str::to_owned),
            gerund.map(|stem| format!("{stem}e")),
            gerund.map(|stem| stem[..stem.len() - 1].to_owned()),
        ];
        forms.iter().flatten().find_map(|form| longest(&self.verbs, form, &words[1..], |_| true))
    }

    /// How many words a phrase of that list takes, if they begin with one.
    pub(crate) fn phrase(&self, list: Phrase, words: &[Word]) -> Option<usize> {
        longest(&self.phrases, words.first()?.plain(), &words[1..], |own| own == list).map(|(_, length)| length)
    }

    pub(crate) fn has_phrase(&self, list: Phrase, words: &[Word]) -> bool {
        (0..words.len()).any(|at| self.phrase(list, &words[at..]).is_some())
    }
}

fn by_first_word<K: Copy + Eq + Hash>(lists: HashMap<K, Vec<String>>) -> Phrases<K> {
    let mut phrases = Phrases::new();
    for (key, phrase) in lists.iter().flat_map(|(key, list)| list.iter().map(move |phrase| (*key, phrase))) {
        let mut words = phrase.split(' ').map(str::to_owned);
        phrases.entry(words.next().unwrap_or_default()).or_default().push((words.collect(), key));
    }
    phrases
}

fn longest<K: Copy>(phrases: &Phrases<K>, first: &str, rest: &[Word], keep: impl Fn(K) -> bool) -> Option<(K, usize)> {
    let follows = |own: &[String]| own.len() <= rest.len() && own.iter().zip(rest).all(|(own, it)| own == it.plain());
    let fitting = phrases.get(first)?.iter().filter(|(own, key)| keep(*key) && follows(own));
    fitting.map(|(own, key)| (*key, own.len() + 1)).max_by_key(|(_, length)| *length)
}
