//! The decider's English, read from `vocabulary.yaml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::page::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verb {
    Press,
    Open,
    Expand,
    Collapse,
    Choose,
    Type,
    Set,
    Rename,
    Name,
    On,
    Off,
    Turn,
    Mark,
    Clear,
    Hover,
    DoubleClick,
    RightClick,
    Focus,
    Drag,
    Search,
    LogIn,
    Create,
    Upload,
    Confirm,
    Close,
    Back,
    Scroll,
    Wait,
    Assert,
    Refrain,
    Repeat,
    Leave,
    Locate,
    Sort,
    Filter,
    Use,
    Submit,
    Command,
    Unsupported,
    Reason,
}

/// A kind of container that a goal can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Place {
    Row,
    Column,
    Section,
    Menu,
    Tab,
    List,
    Dialog,
    Navigation,
    Header,
    Footer,
    Page,
}

#[derive(Debug, Deserialize)]
pub(super) struct Noun {
    pub words: Vec<String>,
    #[serde(default)]
    pub roles: Vec<String>,
    /// The kinds of element that it means before others of its roles.
    #[serde(default)]
    pub usually: Vec<String>,
    pub place: Option<Place>,
}

#[derive(Deserialize)]
pub(super) struct States {
    pub on: Vec<String>,
    pub off: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Controls {
    pub submit: Vec<String>,
    pub query: Vec<String>,
    pub search_field: Vec<String>,
    pub title_field: Vec<String>,
    pub user_field: Vec<String>,
    pub log_in: Vec<String>,
    pub affirm: Vec<String>,
    pub deny: Vec<String>,
    pub edit: Vec<String>,
    pub menu: Vec<String>,
    pub main_menu: Vec<String>,
    pub user_menu: Vec<String>,
    pub origin: Vec<String>,
    pub destination: Vec<String>,
    pub place: Vec<String>,
    pub start_date: Vec<String>,
    pub end_date: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vocabulary {
    pub verbs: HashMap<Verb, Vec<String>>,
    pub preludes: Vec<String>,
    pub codas: Vec<String>,
    pub temporal: Vec<String>,
    pub presence: Vec<String>,
    pub copulas: Vec<String>,
    pub subjects: Vec<String>,
    pub descriptions: Vec<String>,
    pub closings: Vec<String>,
    pub negations: Vec<String>,
    pub namings: Vec<String>,
    pub locatives: Vec<String>,
    pub purposes: Vec<String>,
    pub contraries: Vec<String>,
    pub abbreviations: Vec<String>,
    pub determiners: Vec<String>,
    pub fillers: Vec<String>,
    pub contents: Vec<String>,
    pub pronouns: Vec<String>,
    pub decorations: Vec<String>,
    pub judgements: Vec<String>,
    pub destructive: Vec<String>,
    pub ordinals: HashMap<String, i32>,
    pub numbers: HashMap<String, i64>,
    pub quantifiers: Vec<String>,
    pub states: States,
    pub keys: HashMap<String, Key>,
    pub nouns: Vec<Noun>,
    pub synonyms: Vec<Vec<String>>,
    pub compounds: Vec<String>,
    pub symbols: HashMap<String, String>,
    pub controls: Controls,
}

pub(super) static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| serde_yaml::from_str(include_str!("vocabulary.yaml")).expect("the built-in vocabulary is valid"));

impl Vocabulary {
    /// The state of a toggle that a word such as "enabled" names.
    pub(super) fn state(&self, word: &str) -> Option<bool> {
        let among = |words: &[String]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        if among(&self.states.on) { Some(true) } else { among(&self.states.off).then_some(false) }
    }

    pub(super) fn is_verb(&self, word: &str) -> bool {
        self.verbs.values().flatten().any(|verb| verb == word)
    }

    pub(super) fn number(&self, word: &str) -> Option<i64> {
        word.parse().ok().or_else(|| self.numbers.get(&word.to_lowercase()).copied())
    }
}
