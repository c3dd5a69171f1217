//! The page as a pruned tree of blocks, texts and elements, which tells like controls apart.

use serde::Deserialize;

use super::{Index, Observation};

/// What a container is, by its tag or role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeKind {
    Block(Block),
    /// A run of rendered text that is in no element.
    Text,
    /// Its children are the elements inside it, and for a large one, such as a card or a row, its texts and blocks.
    Element(Index),
}

/// The outline lists nodes in document order, through shadow roots and frames; node 0 is the root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    /// The root is its own parent.
    pub parent: usize,
    pub kind: NodeKind,
    /// A text's words; a block's own label (`aria-label`, `aria-labelledby`, a frame's title); empty for an element.
    pub text: String,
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
