//! One read of the current page.

use super::{Block, Element, Index, Node, NodeId, NodeKind, Scroll};

/// Built in document order with the `push_` methods. Every string is redacted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Observation {
    /// Names the top-level document: it changes on a navigation or a change of tab.
    pub document: u64,
    pub url: String,
    pub title: String,
    /// The viewport's text, frames included: 6,000 characters at most.
    pub text: String,
    /// Every rendered control, in view or not, disabled ones too. Past the cap, those nearest the viewport
    /// and those that the goal mentions.
    pub elements: Vec<Element>,
    pub outline: Vec<Node>,
    /// How many controls the cap left out.
    pub omitted: usize,
    pub scroll: Scroll,
    pub can_go_back: bool,
    /// Something suggests that more is coming: a load or request in flight, a short timer that is still pending,
    /// a running transition, or `aria-busy`.
    pub busy: bool,
    /// For each outline node, where its subtree ends.
    pub(super) ends: Vec<usize>,
}

impl Default for Observation {
    fn default() -> Self {
        Self {
            document: 0,
            url: String::new(),
            title: String::new(),
            text: String::new(),
            elements: Vec::new(),
            outline: vec![Node { parent: 0, kind: NodeKind::Block(Block::Box), text: String::new() }],
            omitted: 0,
            scroll: Scroll::default(),
            can_go_back: false,
            busy: false,
            ends: vec![1],
        }
    }
}

impl Observation {
    /// The index must be of this observation.
    pub(crate) fn element(&self, index: Index) -> &Element {
        &self.elements[index.0 - 1]
    }

    /// The same DOM node as in another observation, if it is still there.
    pub(crate) fn find(&self, id: NodeId) -> Option<&Element> {
        self.elements.iter().find(|element| element.id == id)
    }

    pub(crate) fn focused(&self) -> Option<&Element> {
        self.elements.iter().find(|element| element.focused)
    }

    /// Each `push_` returns the new node's place in the outline.
    pub(crate) fn push_block(&mut self, parent: usize, block: Block, label: String) -> usize {
        self.push(Node { parent, kind: NodeKind::Block(block), text: label })
    }

    pub(crate) fn push_text(&mut self, parent: usize, text: String) -> usize {
        self.push(Node { parent, kind: NodeKind::Text, text })
    }

    pub(crate) fn push_element(&mut self, parent: usize, element: Element) -> usize {
        let index = Index(self.elements.len() + 1);
        self.elements.push(Element { index, node: self.outline.len(), ..element });
        self.push(Node { parent, kind: NodeKind::Element(index), text: String::new() })
    }

    fn push(&mut self, node: Node) -> usize {
        let at = self.outline.len();
        let mut ancestor = node.parent;
        self.outline.push(node);
        self.ends.push(at + 1);
        loop {
            self.ends[ancestor] = at + 1;
            if ancestor == 0 {
                return at;
            }
            ancestor = self.outline[ancestor].parent;
        }
    }
}
