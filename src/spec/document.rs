//! A file that has been parsed, held against its schema and deserialized.

use std::collections::HashSet;
use std::ops::Range;

use serde::de::DeserializeOwned;

use super::error::{Problem, Problems};
use super::format::VERSION;
use super::located::{self, At};
use super::schema::Format;
use super::source::Source;
use super::tree::{self, Node, Shape};

#[derive(Debug)]
pub(super) struct Document {
    pub source: Source,
    /// See [`tree::Tree::cuts`].
    pub cuts: HashSet<usize>,
    /// The schema refused a part, which is left out. A key that seems to be missing may just be that part.
    pub damaged: bool,
    value: serde_yaml::Value,
}

impl Document {
    pub(super) fn parse(source: Source, format: Format, problems: &Problems) -> Option<Self> {
        let tree = problems.take(tree::parse(&source, problems))?;
        problems.take(readable(&source, &tree.root))?;
        let refused = format.validate(&source, &tree.root, problems);
        let damaged = refused.is_some();
        Some(Self {
            value: located::tagged(&tree.root, &refused.unwrap_or_default()),
            source,
            cuts: tree.cuts,
            damaged,
        })
    }

    /// Text that is no file, such as a flag's, so that its errors can be shown in the same way.
    pub(super) fn of_text(name: &str, text: &str) -> Self {
        Self { source: Source::new(name.into(), text), cuts: HashSet::new(), damaged: false, value: Default::default() }
    }

    pub(super) fn read<T: DeserializeOwned>(&self, problems: &Problems) -> Option<At<T>> {
        problems
            .take(serde_yaml::from_value(self.value.clone()).map_err(|error| self.problem(&(0..0), error.to_string())))
    }

    pub(super) fn problem(&self, span: &Range<usize>, message: impl Into<String>) -> Problem {
        self.source.problem(span, message)
    }
}

/// What makes any further error beside the point.
fn readable(source: &Source, root: &Node) -> Result<(), Problem> {
    if !matches!(root.shape, Shape::Map(_)) {
        let problem = source.problem(&root.span, "expected `key: value` entries at the top of the file");
        return Err(problem.help("write them without `- `, and with a space after each colon"));
    }
    match root.entry("version") {
        Some((_, version)) if version.text().parse().is_ok_and(|version: u64| version > VERSION) => {
            let message =
                format!("this file is of version {}, newer than the {VERSION} that this jev-run reads", version.text());
            Err(source.problem(&version.span, message).help("upgrade jev-run"))
        }
        _ => Ok(()),
    }
}
