//! The page as a pruned tree of blocks, texts and elements, which tells like controls apart.

use serde::{Deserialize, Serialize};

use super::{Element, Index, NodeId, Observation, Rect, Role};

/// What a container is, by its tag or role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Block {
    /// Any other element that has two or more children in the outline.
    #[default]
    Box,
    Frame,
    Form,
    /// `role=search` or `<search>`.
    Search,
    Dialog,
    /// An absolutely positioned or fixed box, or an open popover, with no other meaning.
    Overlay,
    /// A fieldset, group, radio group, `details`, section, article, region or toolbar.
    Section,
    Table,
    Row,
    Cell,
    HeaderCell,
    List,
    /// A list item.
    Item,
    /// A menu, menu bar, listbox or tree.
    Menu,
    TabList,
    TabPanel,
    /// `h1` to `h6`, a heading, legend or caption.
    Heading,
    /// An alert or a status message.
    Alert,
    Navigation,
    Header,
    Footer,
    Aside,
    Main,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum NodeKind {
    Block(Block),
    /// A run of rendered text that is in no element.
    #[default]
    Text,
    /// Its children are the elements inside it, and for a large one, such as a card or a row, its texts and blocks.
    Element(Index),
}

/// The outline lists nodes in document order, through shadow roots and frames; node 0 is the root.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Node {
    /// The root is its own parent.
    pub parent: usize,
    pub kind: NodeKind,
    /// A text's words; a block's own label (`aria-label`, `aria-labelledby`, a frame's title); empty for an element.
    pub text: String,
    /// All of a text that is too long for `text`.
    pub long_text: String,
    /// The parts of a text that are elements of their own, such as a word in bold.
    pub pieces: Vec<Piece>,
    /// Its pieces are all of it, with space between them.
    pub spaced: bool,
    pub id: NodeId,
    /// The ARIA role of its DOM element, if that has one.
    pub role: Role,
    /// Of a heading.
    pub level: u8,
    pub rect: Rect,
    pub in_view: bool,
    /// It is behind a modal dialog, or a backdrop over the whole page.
    pub behind: bool,
    /// It is absolutely positioned or fixed, or an open popover.
    pub floats: bool,
    /// A text that cannot be pressed, and looks it.
    pub disabled: bool,
    /// A text that is a field's label.
    pub labels: bool,
    /// Equal for siblings that are marked up alike; 0 where unknown.
    pub shape: u32,
    /// It has a border all round, or a shadow.
    pub framed: bool,
    /// The places in `Observation::selectors` of those that it matches.
    pub matches: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Piece {
    pub id: NodeId,
    pub text: String,
    pub role: Role,
    pub rect: Rect,
}

/// What an action can aim at: a node of one observation's outline, or a piece of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub node: usize,
    pub id: NodeId,
}

impl From<&Element> for Spot {
    fn from(element: &Element) -> Self {
        Self { node: element.node, id: element.id }
    }
}

/// A context is cut to this many characters.
const CONTEXT_LIMIT: usize = 80;

impl Observation {
    /// The node's ancestors, the nearest first and the root last.
    pub(crate) fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        let up = |&at: &usize| (at != 0).then(|| self.outline[at].parent);
        std::iter::successors(up(&node), up)
    }

    /// The node and all that it holds.
    pub(crate) fn subtree(&self, node: usize) -> std::ops::Range<usize> {
        node..self.ends[node]
    }

    pub(crate) fn children(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        let end = self.ends[node];
        let within = move |at: usize| (at < end).then_some(at);
        std::iter::successors(within(node + 1), move |&at| within(self.ends[at]))
    }

    /// The node, then its ancestors.
    pub(crate) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::once(node).chain(self.ancestors(node))
    }

    pub(crate) fn holds(&self, outer: usize, inner: usize) -> bool {
        self.subtree(outer).contains(&inner)
    }

    /// The smallest node that holds both.
    pub(crate) fn common(&self, one: usize, other: usize) -> usize {
        self.lineage(one).find(|&at| self.holds(at, other)).unwrap_or(0)
    }

    pub(crate) fn spot(&self, node: usize) -> Spot {
        Spot { node, id: self.outline[node].id }
    }

    pub(crate) fn element_at(&self, node: usize) -> Option<&Element> {
        match self.outline[node].kind {
            NodeKind::Element(index) => Some(self.element(index)),
            _ => None,
        }
    }

    /// The element, unless it is only a text on offer or a scroller.
    pub(crate) fn control_at(&self, node: usize) -> Option<&Element> {
        self.element_at(node).filter(|element| element.is_control())
    }

    pub(crate) fn controls_in(&self, node: usize) -> impl DoubleEndedIterator<Item = &Element> {
        self.subtree(node).filter_map(|at| self.control_at(at))
    }

    /// Whether it is plain text, on offer as a target or not.
    pub(crate) fn is_text(&self, node: usize) -> bool {
        self.outline[node].kind == NodeKind::Text || self.element_at(node).is_some_and(|it| it.role == Role::Text)
    }

    /// The text that the node shows by itself, without that of the nodes in it.
    pub(crate) fn own_text(&self, node: usize) -> &str {
        match self.control_at(node) {
            _ if !self.outline[node].long_text.is_empty() => &self.outline[node].long_text,
            Some(control) if !self.subtree(node).any(|at| self.is_text(at)) => control.visible_text(),
            _ if self.is_text(node) => self.words(node),
            _ => "",
        }
    }

    /// Each text that the node shows, with its node.
    pub(crate) fn texts_in(&self, node: usize) -> impl Iterator<Item = (usize, &str)> {
        // A control without texts of its own has those of the controls in it.
        let mut told_until = 0;
        self.subtree(node).filter_map(move |at| {
            let text = Some(self.own_text(at)).filter(|text| !text.is_empty() && at >= told_until)?;
            told_until = self.ends[at];
            Some((at, text))
        })
    }

    pub(crate) fn whole_text(&self, node: usize) -> String {
        self.texts_in(node).map(|(_, text)| text).collect::<Vec<_>>().join(" ")
    }

    /// A container's own label, else the heading, legend or caption that it opens with.
    pub(crate) fn title(&self, node: usize) -> Option<String> {
        let heading = || {
            let (first, _) = self.texts_in(node).find(|(_, text)| text.contains(char::is_alphanumeric))?;
            self.enclosing(first, Block::Heading).filter(|heading| *heading > node).map(|it| self.whole_text(it))
        };
        Some(self.outline[node].text.clone()).filter(|label| !label.is_empty()).or_else(heading)
    }

    pub(crate) fn block(&self, node: usize) -> Option<Block> {
        match self.outline[node].kind {
            NodeKind::Block(block) => Some(block),
            _ => None,
        }
    }

    /// The nearest block of that kind around the node.
    pub(crate) fn enclosing(&self, node: usize, block: Block) -> Option<usize> {
        self.ancestors(node).find(|&at| self.block(at) == Some(block))
    }

    /// What one node reads as: a text's words, an element's name, or a block's label.
    pub(crate) fn words(&self, node: usize) -> &str {
        match self.outline[node].kind {
            NodeKind::Element(index) => &self.element(index).name,
            _ => &self.outline[node].text,
        }
    }

    /// The first words of the row, card, section or dialog that tell an element from others of its role and name.
    /// Empty where it has no like.
    pub(crate) fn context(&self, index: Index) -> String {
        let element = self.element(index);
        let likes: Vec<usize> = (self.elements.iter())
            .filter(|other| other.index != index && other.role == element.role && other.name == element.name)
            .map(|other| other.node)
            .collect();
        if likes.is_empty() {
            return String::new();
        }
        let own =
            self.ancestors(element.node).take_while(|&at| !likes.iter().any(|like| self.subtree(at).contains(like)));
        let mut context = String::new();
        for scope in own {
            let words = self.subtree(scope).filter(|&at| at != element.node).map(|at| self.words(at));
            context = words.filter(|words| !words.is_empty()).take(4).collect::<Vec<_>>().join(" · ");
            let whole = matches!(
                self.block(scope),
                Some(Block::Row | Block::Item | Block::Section | Block::Dialog | Block::Form)
            );
            if whole && !context.is_empty() {
                break;
            }
        }
        context.chars().take(CONTEXT_LIMIT).collect()
    }
}
