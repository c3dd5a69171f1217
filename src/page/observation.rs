//! One read of the current page.

use serde::{Deserialize, Serialize};

use super::{Block, Element, Index, Node, NodeId, NodeKind, Role, Scroll, Spot};

/// Something that a task's author wrote to find elements by their markup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Selector {
    Css(String),
    TestId(String),
}

/// What a read of the page is to look out for.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Interest {
    /// Past the size limit, what these words name is kept first.
    pub mentions: String,
    pub selectors: Vec<Selector>,
    pub testid_attribute: String,
}

/// Built in document order with the `push_` methods. Every string is redacted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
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
    /// Those that were asked for, each with whether the browser can read it.
    pub selectors: Vec<(Selector, bool)>,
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
            outline: vec![Node { kind: NodeKind::Block(Block::Box), ..Node::default() }],
            omitted: 0,
            scroll: Scroll::default(),
            can_go_back: false,
            busy: false,
            selectors: Vec::new(),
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

    /// Where a link leads, without the origin, whose port changes. `None` for one that only runs a script.
    pub(crate) fn address(&self, link: &Element) -> Option<String> {
        let url = url::Url::parse(&link.href).ok().filter(|url| url.scheme().starts_with("http"))?;
        let local = url::Url::parse(&self.url).is_ok_and(|here| here.origin() == url.origin());
        let host = if local { "" } else { url.host_str()? };
        (url.fragment() != Some("")).then(|| format!("{host}{}", &url[url::Position::BeforePath..]))
    }

    /// Where a DOM node of another observation is now. Of a block and its control, the control.
    pub(crate) fn node_of(&self, id: NodeId) -> Option<usize> {
        self.outline.iter().rposition(|node| node.id == id)
    }

    /// The number by which an action aims at the spot. A text or a block that has none gets the next one.
    pub(crate) fn enlist(&mut self, spot: Spot) -> Index {
        if let Some(element) = self.elements.iter().find(|element| element.id == spot.id) {
            return element.index;
        }
        let (node, index) = (&self.outline[spot.node], Index(self.elements.len() + 1));
        let own = Element { index, node: spot.node, ..node.as_text_target() };
        let element = match node.pieces.iter().find(|piece| piece.id == spot.id) {
            Some(piece) => Element { id: piece.id, name: piece.text.clone(), rect: piece.rect, ..own },
            None if self.is_text(spot.node) => own,
            None => {
                let name = self.title(spot.node).unwrap_or_else(|| self.whole_text(spot.node));
                Element { role: node.role, name: name.chars().take(80).collect(), ..own }
            }
        };
        self.elements.push(element);
        index
    }

    /// Each `push` returns the new node's place in the outline.
    pub(crate) fn push_element(&mut self, node: Node, element: Element) -> usize {
        let index = Index(self.elements.len() + 1);
        let Element { id, rect, in_view, .. } = element;
        let role = if element.role.is_aria() { element.role } else { node.role };
        self.elements.push(Element { index, node: self.outline.len(), ..element });
        self.push(Node { kind: NodeKind::Element(index), text: String::new(), id, role, rect, in_view, ..node })
    }

    pub(crate) fn push(&mut self, node: Node) -> usize {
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

impl Node {
    pub(super) fn as_text_target(&self) -> Element {
        let Self { id, rect, in_view, behind, disabled, .. } = *self;
        let name = self.text.clone();
        Element {
            id,
            role: Role::Text,
            name,
            shows_name: true,
            rect,
            in_view,
            covered: behind,
            disabled,
            ..Element::default()
        }
    }
}
