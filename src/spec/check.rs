//! A check, with its placeholders filled in.

use std::fmt;
use std::path::PathBuf;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::source::Location;
use super::step::{Entries, PageScript, each_value};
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
    Field(Box<FieldCheck>),
    Element(Box<ElementCheck>),
    Request(RequestCheck),
    Dialog(Text),
    NoPageErrors,
    Download(DownloadCheck),
    Clipboard(Text),
    Tabs(u32),
    Screenshot(Box<ScreenshotCheck>),
    Script(PageScript),
    /// All the checks of one alternative hold. An alternative has several when it was a `use`.
    Any(Vec<Vec<Check>>),
}

#[derive(Clone, Debug)]
pub(crate) struct FieldCheck {
    pub label: Text,
    /// Whether `label` is the whole name, or a part of it.
    pub whole: bool,
    pub within: Option<ElementFilter>,
    /// At least one of `state` and `error` is given.
    pub state: Option<FieldExpectation>,
    pub error: Option<Text>,
}

#[derive(Clone, Debug)]
pub(crate) enum FieldExpectation {
    Value(Text),
    Values(Vec<Text>),
    Checked(bool),
}

/// What an element must be like to fit.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ElementFilter {
    pub role: Option<String>,
    pub name: Option<Text>,
    pub name_contains: Option<Text>,
    pub css: Option<Text>,
    pub text: Option<Text>,
    pub text_contains: Option<Text>,
    pub enabled: Option<bool>,
    pub checked: Option<bool>,
    pub selected: Option<bool>,
    pub expanded: Option<bool>,
    pub focused: Option<bool>,
    pub empty: Option<bool>,
    pub attributes: Entries,
    pub styles: Entries,
    pub within: Option<Box<ElementFilter>>,
}

#[derive(Clone, Debug)]
pub(crate) struct ElementCheck {
    pub filter: ElementFilter,
    /// At most one of `count`, `min` and `texts` is given.
    pub count: Option<u32>,
    pub min: Option<u32>,
    pub texts: Option<Vec<Text>>,
    pub each_contains: Option<Text>,
}

#[derive(Clone, Debug)]
pub(crate) struct RequestCheck {
    pub method: Option<String>,
    pub url_matches: Option<Pattern>,
    pub status: Option<u16>,
    pub body_contains: Option<Text>,
    pub count: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct DownloadCheck {
    pub name: Option<Text>,
    pub name_matches: Option<Pattern>,
    pub contains: Option<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScreenshotCheck {
    /// As written.
    pub name: String,
    pub file: PathBuf,
    pub element: Option<ElementFilter>,
    pub mask: Vec<ElementFilter>,
    pub max_diff: f64,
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
    /// Itself; of an `any`, all that are in it.
    pub(crate) fn leaves(&self) -> Vec<&Self> {
        match &self.kind {
            CheckKind::Any(alternatives) => alternatives.iter().flatten().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }

    /// The name of a value that it uses, and that no step has read yet.
    pub(crate) fn unread(&self) -> Option<String> {
        let mut found = None;
        self.clone().each_text(&mut |text| found = found.take().or_else(|| text.unread().map(str::to_owned)));
        found
    }

    pub(super) fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        use CheckKind as K;
        match &mut self.kind {
            K::Text(text) | K::NoText(text) | K::Url(text) | K::Title(text) | K::Dialog(text) | K::Clipboard(text) => {
                change(text)
            }
            K::TextMatches(pattern) | K::UrlMatches(pattern) | K::TitleMatches(pattern) => change(&mut pattern.0),
            K::Field(field) => {
                field.error.iter_mut().chain([&mut field.label]).for_each(&mut *change);
                field.within.iter_mut().for_each(|within| within.each_text(change));
                match &mut field.state {
                    Some(FieldExpectation::Value(value)) => change(value),
                    Some(FieldExpectation::Values(values)) => values.iter_mut().for_each(change),
                    Some(FieldExpectation::Checked(_)) | None => {}
                }
            }
            K::Element(element) => {
                element.filter.each_text(change);
                element.texts.iter_mut().flatten().chain(&mut element.each_contains).for_each(change);
            }
            K::Request(RequestCheck { url_matches, body_contains, .. }) => {
                url_matches.iter_mut().map(|pattern| &mut pattern.0).chain(body_contains).for_each(change);
            }
            K::Download(DownloadCheck { name, name_matches, contains }) => {
                name_matches.iter_mut().map(|pattern| &mut pattern.0).chain(name).chain(contains).for_each(change);
            }
            K::Screenshot(screenshot) => {
                screenshot.element.iter_mut().chain(&mut screenshot.mask).for_each(|filter| filter.each_text(change));
            }
            K::Script(script) => script.each_text(change),
            K::NoPageErrors | K::Tabs(_) => {}
            K::Any(alternatives) => alternatives.iter_mut().flatten().for_each(|check| check.each_text(change)),
        }
    }
}

impl ElementFilter {
    pub(super) fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        let Self { name, name_contains, css, text, text_contains, .. } = self;
        [name, name_contains, css, text, text_contains].into_iter().flatten().for_each(&mut *change);
        each_value(&mut self.attributes, change);
        each_value(&mut self.styles, change);
        self.within.iter_mut().for_each(|within| within.each_text(change));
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
            CheckKind::Download(download) => ("download", download.describe()),
            CheckKind::Clipboard(text) => ("clipboard", shown(text)),
            CheckKind::Tabs(count) => ("tabs", count.to_string()),
            CheckKind::Screenshot(screenshot) => ("screenshot", screenshot.describe()),
            CheckKind::Script(script) => ("script", normalize(&script.source)),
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
            Some(FieldExpectation::Value(value)) => ("value", Some(shown(value))),
            Some(FieldExpectation::Values(values)) => ("values", Some(list(values))),
            Some(FieldExpectation::Checked(checked)) => ("checked", Some(checked.to_string())),
            None => ("", None),
        };
        entries([
            (if self.whole { "label" } else { "label_contains" }, Some(shown(&self.label))),
            ("within", self.within.as_ref().map(ToString::to_string)),
            state,
            ("error", self.error.as_ref().map(shown)),
        ])
    }
}

impl ElementFilter {
    fn entries(&self) -> [(&str, Option<String>); 15] {
        let flag = |flag: Option<bool>| flag.map(|flag| flag.to_string());
        let map = |map: &Entries| {
            (!map.is_empty()).then(|| entries(map.iter().map(|(name, value)| (name.as_str(), Some(shown(value))))))
        };
        [
            ("role", self.role.clone()),
            ("name", self.name.as_ref().map(shown)),
            ("name_contains", self.name_contains.as_ref().map(shown)),
            ("css", self.css.as_ref().map(shown)),
            ("text", self.text.as_ref().map(shown)),
            ("text_contains", self.text_contains.as_ref().map(shown)),
            ("enabled", flag(self.enabled)),
            ("checked", flag(self.checked)),
            ("selected", flag(self.selected)),
            ("expanded", flag(self.expanded)),
            ("focused", flag(self.focused)),
            ("empty", flag(self.empty)),
            ("attribute", map(&self.attributes)),
            ("style", map(&self.styles)),
            ("within", self.within.as_ref().map(ToString::to_string)),
        ]
    }
}

impl fmt::Display for ElementFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&entries(self.entries()))
    }
}

impl ElementCheck {
    fn describe(&self) -> String {
        entries(self.filter.entries().into_iter().chain([
            ("count", self.count.map(|count| count.to_string())),
            ("min", self.min.map(|min| min.to_string())),
            ("texts", self.texts.as_deref().map(list)),
            ("each_contains", self.each_contains.as_ref().map(shown)),
        ]))
    }
}

impl RequestCheck {
    fn describe(&self) -> String {
        entries([
            ("method", self.method.clone()),
            ("url_matches", self.url_matches.as_ref().map(|pattern| shown(&pattern.0))),
            ("status", self.status.map(|status| status.to_string())),
            ("body_contains", self.body_contains.as_ref().map(shown)),
            ("count", self.count.map(|count| count.to_string())),
        ])
    }
}

impl DownloadCheck {
    fn describe(&self) -> String {
        entries([
            ("name", self.name.as_ref().map(shown)),
            ("name_matches", self.name_matches.as_ref().map(|pattern| shown(&pattern.0))),
            ("contains", self.contains.as_ref().map(shown)),
        ])
    }
}

impl ScreenshotCheck {
    fn describe(&self) -> String {
        entries([("file", Some(self.name.clone())), ("element", self.element.as_ref().map(ToString::to_string))])
    }
}

fn shown(text: &Text) -> String {
    let text = text.shown();
    if text.is_empty() { "\"\"".to_owned() } else { text.trim_end_matches('\n').replace('\n', " ") }
}

fn list(texts: &[Text]) -> String {
    format!("[{}]", texts.iter().map(shown).collect::<Vec<_>>().join(", "))
}

fn entries<'a>(entries: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let given = entries.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?)));
    format!("{{ {} }}", given.collect::<Vec<_>>().join(", "))
}
