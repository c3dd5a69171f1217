//! `goal` and `do`: text, or a list of lines, each of which knows its place in the file.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

use super::error::Problem;
use super::form::Words;
use super::located::At;
use super::placeholder::{self, Piece};
use super::quoting::quote_reads;
use super::scope::{Scope, all};
use crate::page::{Chord, FileInput, Modifiers};
use crate::step::{self, Quoted, Slot, Step};
use crate::text::{Part, Text};

const BLOCK: &str = "write `do: |`, and below it one sentence a line, without `- `";

/// The sentences of a `do`.
#[derive(Clone, Debug)]
pub(crate) struct Script {
    /// Each with its line in the file.
    pub sentences: Vec<(usize, Step<Text>)>,
    pub testid_attribute: String,
}

#[derive(Debug)]
pub(super) enum Lines {
    Text(Words),
    List(Vec<At<Words>>),
}

impl<'de> Deserialize<'de> for Lines {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Lines;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text or a list")
            }

            fn visit_str<E>(self, text: &str) -> Result<Lines, E> {
                Ok(Lines::Text(Words::new(text.to_owned())))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Lines, A::Error> {
                std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Lines::List)
            }
        }

        deserializer.deserialize_any(Either)
    }
}

impl JsonSchema for Lines {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Lines".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let item = "expected one line of text (with `: ` in it, write `do: |` or `goal: |`, and the lines below that)";
        json_schema!({
            "type": ["string", "number", "boolean", "array"],
            "minItems": 1,
            "items": { "type": ["string", "number", "boolean"], "errorMessage": item },
            "errorMessage": "expected text",
        })
    }
}

fn scalars(written: &At<Lines>) -> Vec<At<Words>> {
    let copy = |words: &Words, span: &Range<usize>| At { value: Words::new(words.text.clone()), span: span.clone() };
    match &written.value {
        Lines::Text(words) => vec![copy(words, &written.span)],
        Lines::List(items) => items.iter().map(|item| copy(item, &item.span)).collect(),
    }
}

/// In characters, as it is written.
const LONGEST_GOAL: usize = 10_000;

/// A goal's text, and for `Goal::lines` where it is. The items of a list become lines with a dash each.
pub(super) fn read_goal(scope: Scope<'_>, written: &At<Lines>) -> Option<(Text, Vec<(usize, usize)>)> {
    let (source, scalars) = (&scope.document.source, scalars(written));
    let texts = all(scalars.iter().map(|scalar| scope.phrase(scalar).map(|text| quote_reads(&text))))?;
    let lines = scalars.iter().flat_map(|scalar| {
        let letters =
            source.text[scalar.span.clone()].lines().map(|line| line.chars().filter(|c| c.is_alphanumeric()).count());
        (source.location(&scalar.span).line..).zip(letters)
    });
    let dash = |at: usize| Part::Literal(if at == 0 { "- " } else { "\n- " }.to_owned());
    let item = |(at, text): (usize, &Text)| [&[dash(at)], text.parts()].concat();
    let text = if let [only] = &texts[..] {
        only.clone()
    } else {
        Text::new(texts.iter().enumerate().flat_map(item).collect())
    };
    if text.template().chars().count() > LONGEST_GOAL {
        let problem = Problem::new(format!("a goal may have {LONGEST_GOAL} characters at most"));
        return scope.report(&written.span, problem.help("split it into `steps`, or put a long value under `vars`"));
    }
    Some((text, lines.collect()))
}

/// Without blank lines and comments.
fn sentences(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

pub(super) fn read_script(
    scope: Scope<'_>,
    written: &At<Lines>,
    files: &[FileInput],
) -> Option<Vec<(usize, Step<Text>)>> {
    let source = &scope.document.source;
    let mut read = Vec::new();
    for scalar in scalars(written) {
        if scope.document.cuts.contains(&scalar.span.end) {
            let problem =
                Problem::new(format!("YAML takes ` #` for the start of a comment, so this is just `{}`", scalar.text));
            read.push(scope.report(&scalar.span, problem.help(BLOCK)));
            continue;
        }
        let mut from = scalar.span.start;
        for (_, sentence) in sentences(&scalar.text) {
            // Where YAML has folded or unescaped it, the sentence is not in the file as it is.
            let start = source.text.get(from..scalar.span.end).and_then(|rest| rest.find(sentence)).map(|at| from + at);
            from = start.map_or(from, |start| start + sentence.len());
            let line = Line { scope, sentence, start, scalar: &scalar.span, files };
            read.push(line.read());
        }
    }
    if read.is_empty() {
        return scope.report(&written.span, Problem::new("`do` has no sentence").help("write one, or remove the key"));
    }
    all(read.into_iter())
}

struct Line<'a> {
    scope: Scope<'a>,
    sentence: &'a str,
    /// In the file.
    start: Option<usize>,
    scalar: &'a Range<usize>,
    files: &'a [FileInput],
}

impl Line<'_> {
    fn place(&self, inner: &Range<usize>) -> Range<usize> {
        self.start.map_or(self.scalar.clone(), |start| start + inner.start..start + inner.end)
    }

    fn read(&self) -> Option<(usize, Step<Text>)> {
        let source = &self.scope.document.source;
        let step = step::parse(self.sentence).map_err(|error| {
            let span = self.place(&error.span);
            let after = source.line_at(self.scalar.end).1;
            let is_mangled = self.start.is_none() && source.text[self.scalar.clone()].contains('\n')
                || (error.span.end == self.sentence.len() && after.trim_start().starts_with(['#', ',']));
            let column = source.line_at(span.start).0.chars().count() + 1;
            let problem = Problem::new(format!("column {column}: {}", error.message));
            self.scope.report::<()>(&span, problem.help(if is_mangled { BLOCK } else { &error.help }))
        });
        let mut is_whole = true;
        let step = step.ok()?.map_texts(|quoted, slot| {
            self.text(quoted, slot).unwrap_or_else(|| {
                is_whole = false;
                Text::default()
            })
        });
        is_whole.then(|| (source.location(&self.place(&(0..0))).line, step))
    }

    fn text(&self, quoted: &Quoted, slot: Slot) -> Option<Text> {
        let span = self.place(&quoted.span);
        let text = self.scope.text(&At { value: Words::new(quoted.text.clone()), span: span.clone() })?;
        let (shown, names) = (text.shown(), || self.files.iter().map(|file| file.name.as_str()));
        let problem = match slot {
            Slot::Keys | Slot::Modifiers | Slot::Selector if !text.secrets().is_empty() => {
                Some(Problem::new("a secret cannot be used here"))
            }
            Slot::Keys | Slot::Modifiers | Slot::Selector if text.unread().is_some() => {
                return self.scope.without_read(text, &span);
            }
            Slot::Keys => shown.parse::<Chord>().err().map(Problem::new),
            Slot::Modifiers => shown.parse::<Modifiers>().err().map(Problem::new),
            Slot::Name | Slot::Selector if shown.trim().is_empty() => Some(Problem::new("this name is empty")),
            Slot::File if names().all(|name| name != shown) => {
                let problem = Problem::new(format!("the task's `files` has no \"{shown}\""));
                Some(problem.help(format!("add `files: {{ {shown}: PATH }}`")).suggest(&shown, names()))
            }
            _ => None,
        };
        problem.map_or(Some(text), |problem| self.scope.report(&span, problem))
    }
}

impl Script {
    /// All of it, with a line for each sentence.
    pub(super) fn text(&self) -> Text {
        let mut known = Vec::new();
        let written = self.sentences.iter().map(|(_, step)| {
            let step = step.map_texts(|text, _| {
                known.extend_from_slice(text.parts());
                text.template()
            });
            step.to_string()
        });
        let written = written.collect::<Vec<_>>().join("\n");
        refill(&written, &known)
    }

    /// The reverse, for a text that was typed outside the file.
    pub(super) fn rewrite(&mut self, text: &Text) -> Result<(), String> {
        let read = |(at, sentence): (usize, &str)| match step::parse(sentence) {
            Ok(step) => Ok((at + 1, step.map_texts(|quoted, _| refill(&quoted.text, text.parts())))),
            Err(error) => Err(format!("line {}: {}; {}", at + 1, error.message, error.help)),
        };
        self.sentences = sentences(&text.template()).map(read).collect::<Result<_, _>>()?;
        Ok(())
    }

    pub(super) fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        for (_, step) in &mut self.sentences {
            *step = step.map_texts(|text, _| {
                let mut text = text.clone();
                change(&mut text);
                text
            });
        }
    }
}

/// The template, with those of the parts that its placeholders name.
fn refill(template: &str, known: &[Part]) -> Text {
    let part = |piece| match piece {
        Piece::Literal(text) => Part::Literal(text),
        Piece::Placeholder(inside) => {
            let written = format!("${{{inside}}}");
            let is_it = |part: &&Part| {
                !matches!(part, Part::Literal(_)) && Text::new(vec![(*part).clone()]).template() == written
            };
            known.iter().find(is_it).cloned().unwrap_or(Part::Literal(written))
        }
    };
    Text::new(placeholder::split(template).unwrap_or_default().into_iter().map(part).collect())
}
