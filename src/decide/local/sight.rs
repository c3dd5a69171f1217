//! An observation as the decider reads it: what each element may be called, and what is new since the last action.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::words::Label;
use crate::page::{Action, Block, Composite, Element, Executed, NameSource, NodeId, NodeKind, Observation, Role};

// How much each source of a label is trusted, where the accessible name is 1.
const NEARBY: f32 = 0.95;
const PLACEHOLDER: f32 = 0.95;
const PART: f32 = 0.94;
const TOOLTIP: f32 = 0.85;
const CAPTION: f32 = 0.88;
const COLUMN: f32 = 0.86;
const INPUT_TYPE: f32 = 0.85;
const CONTENT: f32 = 0.8;

pub(super) struct Sight<'a> {
    pub page: &'a Observation,
    pub history: &'a [Executed],
    labels: Vec<OnceCell<Vec<(Label, f32)>>>,
    hints: Vec<OnceCell<Label>>,
    texts: Vec<OnceCell<Label>>,
    composites: OnceCell<Vec<Composite>>,
    before: OnceCell<Option<HashSet<NodeId>>>,
}

/// Whether the action can change what the page holds, and not just what is in view.
pub(super) fn is_input(action: &Action) -> bool {
    !matches!(action, Action::Wait | Action::Withdraw | Action::Blur(_)) && !action.scrolls()
}

impl<'a> Sight<'a> {
    pub(super) fn new(page: &'a Observation, history: &'a [Executed]) -> Self {
        let (elements, nodes) = (page.elements.len(), page.outline.len());
        Self {
            page,
            history,
            labels: vec![OnceCell::new(); elements],
            hints: vec![OnceCell::new(); elements],
            texts: vec![OnceCell::new(); nodes],
            composites: OnceCell::new(),
            before: OnceCell::new(),
        }
    }

    pub(super) fn labels(&self, element: &Element) -> &[(Label, f32)] {
        self.labels[element.index.number() - 1].get_or_init(|| {
            let named = if element.name_source == NameSource::Nearby { NEARBY } else { 1.0 };
            let mut texts = vec![
                (&*element.name, named),
                (&element.text, 0.999),
                (&element.placeholder, PLACEHOLDER),
                (&element.description, TOOLTIP),
            ];
            let parts = self.page.subtree(element.node).filter(|&at| self.page.outline[at].kind == NodeKind::Text);
            texts.extend(parts.take(12).map(|at| (self.page.words(at), PART)));
            texts.extend(element.aliases.iter().map(|alias| (alias.as_str(), COLUMN)));
            if element.name.contains(['·', '|']) {
                texts.extend(element.name.split(['·', '|']).map(|part| (part.trim(), PART)));
            }
            if element.is_field() {
                let kind = ["password", "email", "search", "date", "time", "tel", "url", "color"]
                    .into_iter()
                    .find(|kind| *kind == element.kind);
                texts.extend(
                    kind.or((element.role == Role::Searchbox).then_some("search")).map(|kind| (kind, INPUT_TYPE)),
                );
                texts.extend(element.value.as_deref().filter(|value| value.len() < 100).map(|value| (value, CONTENT)));
            }
            if element.is_field() || element.checked.is_some() {
                texts.extend(self.column(element).map(|heading| (heading, COLUMN)));
            }
            if element.is_field() || element.popup {
                texts.extend(self.caption(element).map(|caption| (caption, CAPTION)));
            }
            texts
                .into_iter()
                .filter(|(text, _)| !text.is_empty())
                .map(|(text, trust)| (Label::new(text), trust))
                .collect()
        })
    }

    /// The text just before a field, which a person takes for its label whatever the markup says.
    fn caption(&self, field: &Element) -> Option<&'a str> {
        let page = self.page;
        let mut before = (field.node.saturating_sub(12)..field.node).rev().filter(|&at| page.block(at).is_none());
        // A field without a name shares the label of the field before it, as a number does its country code's.
        let shares = |at: usize| {
            field.name.is_empty()
                && std::iter::once(at)
                    .chain(page.ancestors(at).take(1))
                    .filter_map(|at| self.page.element_at(at))
                    .any(Element::is_field)
        };
        let is_mark = |at: &usize| {
            page.outline[*at].kind == NodeKind::Text && !page.words(*at).chars().any(char::is_alphanumeric)
        };
        let text = before.find(|at| !is_mark(at) && !shares(*at))?;
        let plain = self.page.element_at(text).is_none_or(|element| element.role == Role::Text);
        let near = page.ancestors(field.node).take(3).any(|around| page.subtree(around).contains(&text));
        let heads_another = self.is_in(text, &[Block::HeaderCell])
            && self.around(text, &[Block::Row]) != self.around(field.node, &[Block::Row]);
        (plain && near && !heads_another && page.words(text).len() < 60).then(|| page.words(text))
    }

    /// The heading of the table's column that a field is in.
    fn column(&self, field: &Element) -> Option<&'a str> {
        self.page.texts_in(self.page.header_of(field.node)?).map(|(_, text)| text).next()
    }

    pub(super) fn composites(&self) -> &[Composite] {
        self.composites.get_or_init(|| self.page.composites())
    }

    pub(super) fn hints(&self, element: &Element) -> &Label {
        self.hints[element.index.number() - 1].get_or_init(|| Label::new(&element.hints.join(" ")))
    }

    /// What an outline node reads as.
    pub(super) fn text(&self, node: usize) -> &Label {
        self.texts[node].get_or_init(|| Label::new(self.page.words(node)))
    }

    /// An element of an earlier observation. A text field that the page has swapped for a like one counts as the same.
    pub(super) fn find(&self, id: NodeId) -> Option<&'a Element> {
        self.page.find(id).or_else(|| {
            let mut earlier = self.history.iter().rev().take_while(|step| step.page.document == self.page.document);
            let old = earlier.find_map(|step| step.page.find(id)).filter(|old| old.editable)?;
            self.page.focused().filter(|now| now.editable && now.filled && now.name == old.name)
        })
    }

    pub(super) fn last_input(&self) -> Option<&'a Executed> {
        self.history.iter().rev().find(|step| is_input(&step.action))
    }

    /// Whether the last input brought the element onto this same document.
    pub(super) fn is_fresh(&self, element: &Element) -> bool {
        let before = self.before.get_or_init(|| {
            let earlier = &self.last_input()?.page;
            (earlier.document == self.page.document)
                .then(|| earlier.elements.iter().map(|element| element.id).collect())
        });
        before.as_ref().is_some_and(|ids| !ids.contains(&element.id))
    }

    /// Whether the last input led to this page, from one that had no such link: it is not one of the site's fixtures.
    pub(super) fn came_with_page(&self, link: &Element) -> bool {
        let is_new = |before: &Observation| {
            before.url != self.page.url
                && !before.elements.iter().any(|old| old.href == link.href && old.name == link.name)
        };
        !link.href.is_empty()
            && !self.is_in(link.node, &[Block::Row])
            && !self.is_destructive(link)
            && self.last_input().is_some_and(|step| is_new(&step.page))
    }

    pub(super) fn is_destructive(&self, element: &Element) -> bool {
        self.labels(element).iter().any(|(label, _)| label.is_destructive())
    }

    pub(super) fn is_in(&self, node: usize, blocks: &[Block]) -> bool {
        self.around(node, blocks).is_some()
    }

    /// The nearest block of one of these kinds around the node.
    pub(super) fn around(&self, node: usize, blocks: &[Block]) -> Option<usize> {
        self.page.ancestors(node).find(|&at| self.page.block(at).is_some_and(|block| blocks.contains(&block)))
    }
}
