//! A step of a task, with its placeholders filled in.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use super::json::Json;
use super::source::Location;
use super::{Check, ElementFilter, Pattern, Script};
use crate::page::Goal;
use crate::text::Text;

/// Its parts are done in the order in which they stand here.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub name: Option<String>,
    /// The flow file that it is written in, if it is, with the line of the task's `use`.
    pub flow: Option<(PathBuf, usize)>,
    pub mocks: Vec<MockRule>,
    pub http: Option<HttpCall>,
    pub run: Option<Program>,
    /// See [`super::Task::resolve`].
    pub url: Option<Text>,
    pub page_script: Option<PageScript>,
    /// With the task's inputs under the step's own, the task's files, and today in the task's time zone.
    pub goal: Option<Goal>,
    /// Of a `do`, whose text is then the goal's.
    pub script: Option<Script>,
    pub verify: Vec<Check>,
    pub reads: Vec<ValueRead>,
    pub prompt_text: Option<Text>,
    pub expect_status: Option<u16>,
    pub allow_vacuous: bool,
}

/// Where a key is written. It prints as `tasks/order.yaml:12`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place(PathBuf, usize);

pub(crate) type Entries = Vec<(String, Text)>;

#[derive(Clone, Debug)]
pub(crate) struct HttpCall {
    pub method: String,
    pub url: Text,
    pub headers: Entries,
    pub body: Option<Body>,
    pub status: Option<u16>,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Json(Json),
    Form(Entries),
    Text(Text),
    File(PathBuf),
}

#[derive(Clone, Debug)]
pub(crate) struct MockRule {
    pub url_matches: Option<Pattern>,
    pub method: Option<String>,
    pub status: Option<u16>,
    pub headers: Entries,
    pub body: Option<Body>,
    pub delay: Option<Duration>,
    pub abort: bool,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// As written: a name to look up, or a path from `folder`.
    pub name: String,
    pub arguments: Vec<Text>,
    pub folder: PathBuf,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PageScript {
    /// The body of an async function.
    pub source: String,
    pub vars: Entries,
    /// All that the steps before it have read, if it uses `read`.
    pub read: Entries,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct ValueRead {
    pub name: String,
    pub source: ValueSource,
    pub matches: Option<Pattern>,
    pub secret: bool,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum ValueSource {
    Element(Box<ElementFilter>),
    Field(Text),
    Url,
    Script(PageScript),
    /// A pointer into the step's output.
    Json(Text),
    Output,
}

impl Step {
    /// Where its goal or its first sentence is in the task's file; of a flow's step, the `use`.
    pub(crate) fn line(&self) -> Option<usize> {
        let sentence = self.script.as_ref().and_then(|script| script.sentences.first()).map(|(line, _)| *line);
        self.flow.as_ref().map(|(_, line)| *line).or(sentence).or_else(|| self.goal.as_ref()?.line_after(0))
    }

    /// Gives it another goal, or other sentences if it has `do`.
    pub(crate) fn rewrite(&mut self, text: Text) -> Result<(), String> {
        let goal = self.goal.as_mut().ok_or("this step has no goal to change")?;
        self.script.iter_mut().try_for_each(|script| script.rewrite(&text))?;
        (goal.text, goal.lines) = (text, Vec::new());
        Ok(())
    }

    /// Its name and its flow file, as far as it has them.
    pub(crate) fn label(&self) -> Option<String> {
        let parts: Vec<_> =
            self.name.iter().cloned().chain(self.flow.iter().map(|(flow, _)| flow.display().to_string())).collect();
        (!parts.is_empty()).then(|| parts.join(", in "))
    }

    pub(crate) fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        self.mocks.iter_mut().for_each(|mock| mock.each_text(change));
        self.http.iter_mut().for_each(|call| call.each_text(change));
        let arguments = self.run.iter_mut().flat_map(|program| &mut program.arguments);
        arguments.chain(&mut self.url).chain(&mut self.prompt_text).for_each(&mut *change);
        self.page_script.iter_mut().for_each(|script| script.each_text(change));
        self.script.iter_mut().for_each(|script| script.each_text(change));
        if let Some(goal) = &mut self.goal {
            goal.inputs.iter_mut().map(|input| &mut input.text).chain([&mut goal.text]).for_each(&mut *change);
        }
        self.verify.iter_mut().for_each(|check| check.each_text(change));
        for read in &mut self.reads {
            read.matches.iter_mut().for_each(|pattern| change(&mut pattern.0));
            match &mut read.source {
                ValueSource::Element(filter) => filter.each_text(change),
                ValueSource::Field(text) | ValueSource::Json(text) => change(text),
                ValueSource::Script(script) => script.each_text(change),
                ValueSource::Url | ValueSource::Output => {}
            }
        }
    }
}

impl From<Location> for Place {
    fn from(location: Location) -> Self {
        Self(location.file, location.line)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0.display(), self.1)
    }
}

pub(super) fn each_value(entries: &mut Entries, change: &mut dyn FnMut(&mut Text)) {
    entries.iter_mut().for_each(|(_, text)| change(text));
}

impl HttpCall {
    pub(crate) fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        change(&mut self.url);
        each_value(&mut self.headers, change);
        self.body.iter_mut().for_each(|body| body.each_text(change));
    }
}

impl MockRule {
    pub(super) fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        self.url_matches.iter_mut().for_each(|pattern| change(&mut pattern.0));
        each_value(&mut self.headers, change);
        self.body.iter_mut().for_each(|body| body.each_text(change));
    }
}

impl Body {
    pub(crate) fn has_secret(&self) -> bool {
        let mut found = false;
        self.clone().each_text(&mut |text| found |= !text.secrets().is_empty());
        found
    }

    fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        match self {
            Self::Json(json) => json.each_text(change),
            Self::Form(fields) => each_value(fields, change),
            Self::Text(text) => change(text),
            Self::File(_) => {}
        }
    }
}

impl PageScript {
    /// Whether the source has this name as a word of its own.
    pub(crate) fn spells(source: &str, name: &str) -> bool {
        let in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let stands_alone = |(at, _): (usize, &str)| {
            !source[..at].ends_with(in_name) && !source[at + name.len()..].starts_with(in_name)
        };
        source.match_indices(name).any(stands_alone)
    }

    pub(super) fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        each_value(&mut self.vars, change);
        each_value(&mut self.read, change);
    }
}

impl ValueSource {
    pub(crate) fn is_on_page(&self) -> bool {
        !matches!(self, Self::Json(_) | Self::Output)
    }
}
