//! Plain text that a goal mentions, as further targets for its decider.

use super::wording::stands_alone;
use super::{Element, Node, NodeKind, Observation, Role};
use crate::text::normalize;

/// A longer text is prose, which nobody names.
const LONGEST: usize = 100;

fn fold(text: &str) -> String {
    normalize(text).to_lowercase().replace(['‘', '’'], "'")
}

/// Whether the folded goal has the text as whole words. A text without letters must be in quotes.
fn has(goal: &str, text: &str) -> bool {
    if text.is_empty() || text.chars().nth(LONGEST).is_some() {
        return false;
    }
    let text = if text.is_ascii() { text.to_ascii_lowercase() } else { fold(text) };
    let at = goal.match_indices(&text).map(|(at, _)| at).find(|&at| stands_alone(goal, &(at..at + text.len())));
    at.is_some_and(|at| text.contains(char::is_alphanumeric) || goal[..at].ends_with(['"', '\'', '“']))
}

impl Observation {
    /// The page with those texts numbered among its elements. That reaches what a listener on the document handles.
    pub(crate) fn offering(mut self, mentions: &str) -> Self {
        let goal = fold(mentions);
        let free: Vec<bool> = (0..self.outline.len()).map(|node| self.is_free_text(node)).collect();
        let (blank, mut places) = (Self::default(), vec![0]);
        let outline = std::mem::replace(&mut self.outline, blank.outline);
        let mut elements = std::mem::take(&mut self.elements).into_iter();
        self.ends = blank.ends;
        for (node, free) in outline.into_iter().zip(free).skip(1) {
            let node = Node { parent: places[node.parent], ..node };
            places.push(self.outline.len());
            if let NodeKind::Element(_) = node.kind {
                self.push_element(node, elements.next().unwrap_or_default());
            } else if free
                && node.spaced
                && !has(&goal, &node.text)
                && node.pieces.iter().any(|it| has(&goal, &it.text))
            {
                for piece in node.pieces.clone() {
                    let whole = Node { pieces: Vec::new(), long_text: String::new(), ..node.clone() };
                    self.push_text(Node { id: piece.id, text: piece.text, rect: piece.rect, ..whole }, &goal, true);
                }
            } else {
                self.push_text(node, &goal, free);
            }
        }
        self
    }

    fn push_text(&mut self, node: Node, goal: &str, free: bool) {
        if free && has(goal, &node.text) {
            let element = node.as_text_target();
            self.push_element(node, element);
        } else {
            self.push(node);
        }
    }

    /// Whether it is a text that no field or control speaks for.
    fn is_free_text(&self, node: usize) -> bool {
        let text = &self.outline[node];
        let speaks = |control: &Element| control.role != Role::Clickable || control.visible_text() == text.text;
        text.kind == NodeKind::Text
            && !text.labels
            && !self.ancestors(node).find_map(|at| self.control_at(at)).is_some_and(speaks)
    }
}
