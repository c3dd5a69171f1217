//! A check, with its placeholders filled in.

use std::fmt;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::source::Location;
use crate::text::{Part, Text, normalize};

/// `use` is gone by now: each check of a verifier file stands in its place.
#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub kind: CheckKind,
    /// In the task file: for a check of a verifier file, the line of its `use`.
    pub line: usize,
    pub location: Location,
    /// It is written in a verifier file.
    pub used: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum CheckKind {
    Text(Text),
    NoText(Text),
    Url(Text),
    Title(Text),
    TextMatches(Pattern),
    UrlMatches(Pattern),
    TitleMatches(Pattern),
    Field(FieldCheck),
    Element(Box<ElementCheck>),
    Request(RequestCheck),
    Dialog(Text),
    NoPageErrors,
    /// All the checks of one alternative hold. An alternative has several when it was a `use`.
    Any(Vec<Vec<Check>>),
}

#[derive(Clone, Debug)]
pub(crate) struct FieldCheck {
    pub label: Text,
    /// Whether `label` is the whole name, or a part of it.
    pub whole: bool,
    pub state: FieldExpectation,
}

#[derive(Clone, Debug)]
pub(crate) enum FieldExpectation {
    Value(Text),
    Checked(bool),
}

#[derive(Clone, Debug)]
pub(crate) struct ElementCheck {
    pub role: Option<String>,
    pub name: Option<Text>,
    pub name_contains: Option<Text>,
    pub css: Option<Text>,
    pub text: Option<Text>,
    /// At most one of `count` and `min` is given.
    pub count: Option<u32>,
    pub min: Option<u32>,
    pub each_contains: Option<Text>,
}

#[derive(Clone, Debug)]
pub(crate) struct RequestCheck {
    pub method: Option<String>,
    pub url_matches: Option<Pattern>,
    pub status: Option<u16>,
}

/// A regex in which placeholders stand for literal text.
#[derive(Clone, Debug)]
pub(crate) struct Pattern(pub(super) Text);

impl Pattern {
    /// For an address. The error may quote a secret.
    pub(crate) fn regex(&self) -> Result<Regex, regex::Error> {
        self.compile(|literal| literal.nfc().collect(), |value| value.expose().nfc().collect())
    }

    /// For text that has been normalized. The error may quote a secret.
    pub(crate) fn text_regex(&self) -> Result<Regex, regex::Error> {
        let literal = |text: &str| text.replace(['\u{a0}', '\u{202f}'], " ").nfc().collect();
        // The bars keep a space at either end of the value.
        self.compile(literal, |value| {
            let barred = normalize(&format!("|{}|", value.expose()));
            barred[1..barred.len() - 1].to_owned()
        })
    }

    /// Whether it is found in any text at all, as `Paid|` and `(Paid)?` are: it fits nothing, wherever that is.
    pub(super) fn is_found_everywhere(&self) -> Result<bool, regex::Error> {
        let regex = self.compile(|literal| literal.to_owned(), Text::shown)?;
        let anchored = ["^", "$", r"\A", r"\z", r"\B"].iter().any(|anchor| regex.as_str().contains(anchor));
        Ok(!anchored && regex.is_match(""))
    }

    fn compile(&self, literal: fn(&str) -> String, value: fn(&Text) -> String) -> Result<Regex, regex::Error> {
        let parts = self.0.parts().iter().map(|part| match part {
            Part::Literal(text) => literal(text),
            // A group, so that a quantifier after it applies to all of it and its spaces count under `(?x)`.
            placeholder => format!("(?-x:{})", regex::escape(&value(&Text::new(vec![placeholder.clone()])))),
        });
        Regex::new(&parts.collect::<String>())
    }
}

impl Check {
    pub(super) fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        use CheckKind as K;
        match &mut self.kind {
            K::Text(text) | K::NoText(text) | K::Url(text) | K::Title(text) | K::Dialog(text) => change(text),
            K::TextMatches(pattern) | K::UrlMatches(pattern) | K::TitleMatches(pattern) => change(&mut pattern.0),
            K::Field(field) => {
                change(&mut field.label);
                if let FieldExpectation::Value(value) = &mut field.state {
                    change(value);
                }
            }
            K::Element(element) => {
                let ElementCheck { name, name_contains, css, text, each_contains, .. } = &mut **element;
                [name, name_contains, css, text, each_contains].into_iter().flatten().for_each(change);
            }
            K::Request(request) => request.url_matches.iter_mut().for_each(|pattern| change(&mut pattern.0)),
            K::NoPageErrors => {}
            K::Any(alternatives) => alternatives.iter_mut().flatten().for_each(|check| check.each_text(change)),
        }
    }
}

/// Much as it is written, with values filled in and secrets as their placeholders.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (key, value) = match &self.kind {
            CheckKind::Text(text) => ("text", shown(text)),
            CheckKind::NoText(text) => ("no_text", shown(text)),
            CheckKind::Url(text) => ("url", shown(text)),
            CheckKind::Title(text) => ("title", shown(text)),
            CheckKind::TextMatches(pattern) => ("text_matches", shown(&pattern.0)),
            CheckKind::UrlMatches(pattern) => ("url_matches", shown(&pattern.0)),
            CheckKind::TitleMatches(pattern) => ("title_matches", shown(&pattern.0)),
            CheckKind::Field(field) => ("field", field.describe()),
            CheckKind::Element(element) => ("element", element.describe()),
            CheckKind::Request(request) => ("request", request.describe()),
            CheckKind::Dialog(text) => ("dialog", shown(text)),
            CheckKind::NoPageErrors => ("no_page_errors", "true".to_owned()),
            CheckKind::Any(alternatives) => {
                let all = |checks: &Vec<Self>| checks.iter().map(Self::to_string).collect::<Vec<_>>().join(" and ");
                ("any", format!("[{}]", alternatives.iter().map(all).collect::<Vec<_>>().join(", ")))
            }
        };
        write!(f, "{key}: {value}")
    }
}

impl FieldCheck {
    fn describe(&self) -> String {
        let state = match &self.state {
            FieldExpectation::Value(value) => ("value", Some(shown(value))),
            FieldExpectation::Checked(checked) => ("checked", Some(checked.to_string())),
        };
        entries([(if self.whole { "label" } else { "label_contains" }, Some(shown(&self.label))), state])
    }
}

impl ElementCheck {
    fn describe(&self) -> String {
        entries([
            ("role", self.role.clone()),
            ("name", self.name.as_ref().map(shown)),
            ("name_contains", self.name_contains.as_ref().map(shown)),
            ("css", self.css.as_ref().map(shown)),
            ("text", self.text.as_ref().map(shown)),
            ("count", self.count.map(|count| count.to_string())),
            ("min", self.min.map(|min| min.to_string())),
            ("each_contains", self.each_contains.as_ref().map(shown)),
        ])
    }
}

impl RequestCheck {
    fn describe(&self) -> String {
        entries([
            ("method", self.method.clone()),
            ("url_matches", self.url_matches.as_ref().map(|pattern| shown(&pattern.0))),
            ("status", self.status.map(|status| status.to_string())),
        ])
    }
}

fn shown(text: &Text) -> String {
    let text = text.shown();
    if text.is_empty() { "\"\"".to_owned() } else { text.trim_end_matches('\n').replace('\n', " ") }
}

fn entries<const N: usize>(entries: [(&str, Option<String>); N]) -> String {
    let given = entries.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?)));
    format!("{{ {} }}", given.collect::<Vec<_>>().join(", "))
}
