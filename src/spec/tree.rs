//! YAML as a tree that keeps what a deserializer loses: each value's place, and each scalar as it was typed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle, StrInput, Tag};

use super::error::{Problem, Problems};
use super::source::Source;
use super::{limits, syntax};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Range<usize>,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Scalar {
        text: String,
        plain: bool,
    },
    List(Vec<Node>),
    /// With merge keys applied. Each key is a scalar.
    Map(Vec<(Node, Node)>),
}

impl Node {
    /// Empty for a list or a map.
    pub(crate) fn text(&self) -> &str {
        match &self.shape {
            Shape::Scalar { text, .. } => text,
            Shape::List(_) | Shape::Map(_) => "",
        }
    }

    /// Whether nothing at all was written for it.
    pub(super) fn is_blank(&self) -> bool {
        matches!(&self.shape, Shape::Scalar { text, plain: true } if text.is_empty())
    }

    pub(crate) fn entry(&self, name: &str) -> Option<&(Node, Node)> {
        match &self.shape {
            Shape::Map(entries) => entries.iter().find(|(key, _)| key.text() == name),
            Shape::Scalar { .. } | Shape::List(_) => None,
        }
    }

    /// Its number of values, its bytes of text and its depth.
    fn size(&self) -> (usize, usize, usize) {
        let add = |sum: (usize, usize, usize), node: &Self| {
            let (values, bytes, depth) = node.size();
            (sum.0 + values, sum.1 + bytes, sum.2.max(depth + 1))
        };
        match &self.shape {
            Shape::Scalar { text, .. } => (1, text.len(), 0),
            Shape::List(items) => items.iter().fold((1, 0, 0), add),
            Shape::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).fold((1, 0, 0), add),
        }
    }
}

pub(super) struct Tree {
    pub root: Node,
    /// Where a plain scalar ends at a ` #` that looks like more of its text.
    pub cuts: HashSet<usize>,
}

/// Faults that leave the rest of the file readable go to `problems`.
pub(super) fn parse(source: &Source, problems: &Problems) -> Result<Tree, Problem> {
    let offsets: Vec<usize> = source.text.char_indices().map(|(at, _)| at).collect();
    let breaks = source.text.chars().enumerate().filter(|&(_, c)| c == '\n').map(|(index, _)| index + 1);
    let mut builder = Builder {
        source,
        problems,
        events: Parser::new_from_str(&source.text),
        offsets,
        lines: [0].into_iter().chain(breaks).collect(),
        anchors: HashMap::new(),
        unused_anchors: HashSet::new(),
        cuts: HashSet::new(),
        spent: (0, 0),
    };
    let root = builder.only_document()?;
    builder.refuse_false_anchors();
    Ok(Tree { root, cuts: builder.cuts })
}

struct Builder<'a> {
    source: &'a Source,
    problems: &'a Problems,
    events: Parser<'a, StrInput<'a>>,
    /// The byte offset of each character, and the first character of each line.
    offsets: Vec<usize>,
    lines: Vec<usize>,
    anchors: HashMap<usize, Node>,
    /// Of scalars only.
    unused_anchors: HashSet<usize>,
    cuts: HashSet<usize>,
    /// Values and bytes so far.
    spent: (usize, usize),
}

impl<'a> Builder<'a> {
    fn only_document(&mut self) -> Result<Node, Problem> {
        let mut root = None;
        loop {
            match self.next()? {
                (Event::StreamEnd, _) => return root.ok_or_else(|| self.source.problem(&(0..0), "the file is empty")),
                (Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd | Event::Nothing, _) => {}
                (event, span) => match self.node(event, span, 0)? {
                    node if node.is_blank() => {}
                    node if root.is_none() => root = Some(node),
                    node => {
                        let problem = self.source.problem(&node.span, "a second document starts here");
                        return Err(problem.help("give each task a file of its own, or use `cases`"));
                    }
                },
            }
        }
    }

    fn next(&mut self) -> Result<(Event<'a>, Range<usize>), Problem> {
        match self.events.next_event() {
            Some(Ok((event, span))) => {
                let start = self.offset(span.start);
                Ok((event, start..self.offset(span.end).max(start)))
            }
            Some(Err(error)) => Err(syntax::explain(self.source, self.offset(*error.marker()), error.info())),
            None => Ok((Event::StreamEnd, 0..0)),
        }
    }

    fn offset(&self, marker: Marker) -> usize {
        let character = self.lines.get(marker.line().saturating_sub(1)).map(|start| start + marker.col());
        character.and_then(|index| self.offsets.get(index).copied()).unwrap_or(self.source.text.len())
    }

    fn node(&mut self, event: Event<'a>, span: Range<usize>, depth: usize) -> Result<Node, Problem> {
        self.spend(&span, (1, 0, depth))?;
        let (node, anchor, tag) = match event {
            Event::Scalar(text, style, anchor, tag) => (self.scalar(&text, style, span), anchor, tag),
            Event::SequenceStart(anchor, tag) => {
                let (items, span) = self.children(span, depth)?;
                (Node { span, shape: Shape::List(items) }, anchor, tag)
            }
            Event::MappingStart(anchor, tag) => {
                let (children, span) = self.children(span, depth)?;
                (Node { span, shape: Shape::Map(self.entries(children)) }, anchor, tag)
            }
            Event::Alias(anchor) => return self.alias(anchor, &span, depth),
            _ => return Err(self.source.problem(&span, "a value is missing here")),
        };
        self.refuse_tag(tag.as_deref(), &node);
        if anchor != 0 {
            if matches!(node.shape, Shape::Scalar { .. }) {
                self.unused_anchors.insert(anchor);
            }
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, span: Range<usize>) -> Node {
        let written = &self.source.text[span.clone()];
        let plain = style == ScalarStyle::Plain;
        // The parser spells a missing value `~`.
        let text = if plain && text == "~" && !written.starts_with('~') { "" } else { text };
        let span = span.start..span.start + if plain && text.is_empty() { 0 } else { written.trim_end().len() };
        if plain && syntax::starts_with_false_comment(&self.source.text[span.end..]) {
            self.cuts.insert(span.end);
        }
        Node { span, shape: Shape::Scalar { text: text.to_owned(), plain } }
    }

    fn alias(&mut self, anchor: usize, span: &Range<usize>, depth: usize) -> Result<Node, Problem> {
        self.unused_anchors.remove(&anchor);
        let size = self.anchors.get(&anchor).map(Node::size);
        let (values, bytes, below) =
            size.ok_or_else(|| self.source.problem(span, "this alias is inside its own anchor"))?;
        self.spend(span, (values, bytes, depth + below))?;
        Ok(self.anchors[&anchor].clone())
    }

    fn spend(&mut self, span: &Range<usize>, (values, bytes, depth): (usize, usize, usize)) -> Result<(), Problem> {
        self.spent = (self.spent.0 + values, self.spent.1 + bytes);
        let limit = if depth > limits::NESTING {
            format!("this is nested deeper than the limit of {} levels", limits::NESTING)
        } else if self.spent.0 > limits::VALUES {
            format!("with its aliases written out, the file is over the limit of {} values", limits::VALUES)
        } else if self.spent.1 > limits::EXPANDED_BYTES {
            format!("with its aliases written out, the file is over the limit of {} MiB", limits::EXPANDED_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(self.source.problem(span, limit))
    }

    /// The values up to the end of a list or map, and its span.
    fn children(&mut self, opening: Range<usize>, depth: usize) -> Result<(Vec<Node>, Range<usize>), Problem> {
        let bracketed = self.source.text[opening.clone()].starts_with(['[', '{']);
        let (mut children, mut end) = (Vec::new(), opening.start);
        loop {
            match self.next()? {
                (Event::SequenceEnd | Event::MappingEnd, closing) => {
                    if bracketed && self.source.text[closing.start..].starts_with([']', '}']) {
                        end = closing.start + 1;
                    }
                    return Ok((children, opening.start..end));
                }
                (event, span) => {
                    let alias_end = if matches!(event, Event::Alias(_)) { span.end } else { 0 };
                    let child = self.node(event, span, depth + 1)?;
                    end = end.max(alias_end).max(if child.is_blank() { 0 } else { child.span.end });
                    children.push(child);
                }
            }
        }
    }

    fn entries(&self, children: Vec<Node>) -> Vec<(Node, Node)> {
        let (mut entries, mut merged, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        let mut children = children.into_iter();
        while let (Some(key), Some(mut value)) = (children.next(), children.next()) {
            if value.is_blank() {
                value.span = key.span.clone();
            }
            if !matches!(key.shape, Shape::Scalar { .. }) {
                self.problems.add(self.source.problem(&key.span, "a key must be text").help(syntax::QUOTE_IT));
            } else if let Some(first) = seen.insert(key.text().to_owned(), key.span.clone()) {
                let problem = self.source.problem(&key.span, format!("duplicate key `{}`", key.text()));
                self.problems
                    .add(problem.help(format!("line {} has it too: keep one", self.source.location(&first).line)));
            } else if key.text() == "<<" {
                merged = self.merged(value);
            } else {
                entries.push((key, value));
            }
        }
        merged.retain(|(key, _)| seen.insert(key.text().to_owned(), key.span.clone()).is_none());
        merged.extend(entries);
        merged
    }

    fn merged(&self, value: Node) -> Vec<(Node, Node)> {
        match value.shape {
            Shape::Map(entries) => entries,
            Shape::List(items) => items.into_iter().flat_map(|item| self.merged(item)).collect(),
            Shape::Scalar { .. } => {
                self.problems.add(self.source.problem(&value.span, "`<<` takes the alias of a map, as in `<<: *name`"));
                Vec::new()
            }
        }
    }

    /// In `text: &copy; 2031` the first word is an anchor, and would be lost. A real one is used, or has a plain name.
    fn refuse_false_anchors(&self) {
        for span in self.unused_anchors.iter().map(|anchor| &self.anchors[anchor].span) {
            let name = self.source.text[..span.start].rsplit('&').next().unwrap_or_default().trim_end();
            if !name.starts_with(char::is_alphabetic) || !name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
            {
                let problem = self.source.problem(span, "YAML takes the `&` before this value for an anchor");
                self.problems.add(problem.help(syntax::QUOTE_IT));
            }
        }
    }

    /// In `text: !Warning sent` the first word is a tag, and would be lost.
    fn refuse_tag(&self, tag: Option<&Tag>, node: &Node) {
        if tag.is_some_and(|tag| !tag.is_yaml_core_schema()) {
            let problem = self.source.problem(&node.span, "YAML takes the `!` before this value for a tag");
            self.problems.add(problem.help(syntax::QUOTE_IT));
        }
    }
}
