//! What the page says around a control, which tells it from others of its role and name.

use std::ops::Range;

use crate::page::{Block, Element, NodeKind, Observation};

/// A longer text is prose, which changes too often to be a clue.
const LONGEST_PHRASE: usize = 120;
/// A clue is among this many of a scope's first phrases.
const MOST_PHRASES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// In the smallest box around the control that has any text.
    Beside,
    /// In the control's own row, item, card or section.
    Within,
    /// A heading, label, column or landmark that the control falls under.
    Under,
    /// The phrase just before the control.
    After,
    Href,
    Hint,
}

impl Kind {
    pub(super) const ALL: [Self; 6] = [Self::Beside, Self::Within, Self::Under, Self::After, Self::Href, Self::Hint];
}

/// A control among its likes.
pub(super) struct Place<'a> {
    pub page: &'a Observation,
    pub element: &'a Element,
    /// The nodes of all the controls of its role and name, in order.
    pub likes: &'a [usize],
}

impl Place<'_> {
    pub(super) fn clues(&self, kind: Kind) -> Vec<String> {
        let words = |nodes: Vec<usize>| nodes.into_iter().map(|node| self.page.words(node).to_owned()).collect();
        match kind {
            Kind::Beside => words(self.beside()),
            Kind::Within => words(self.phrases(self.page.subtree(self.own_scope()))),
            Kind::Under => self.under(),
            Kind::After => words((0..self.element.node).rev().find(|node| self.is_phrase(*node)).into_iter().collect()),
            Kind::Href => address(self.page, self.element).into_iter().collect(),
            Kind::Hint => self.element.hints.clone(),
        }
    }

    /// The phrases that say which record the control acts on, though it has no like now. With each, whether it is the
    /// record's title even if the goal does not mention it.
    pub(super) fn subjects(&self) -> Vec<(String, bool)> {
        let (page, scope) = (self.page, self.own_scope());
        let is_record = matches!(page.block(scope), Some(Block::Row | Block::Item));
        let is_card = scope != 0 && matches!(page.block(scope), Some(Block::Section | Block::Box) | None);
        let is_field = self.element.editable || self.element.kind == "select";
        let beside = self.beside();
        let counts = |node: &usize| {
            let titles = is_card && page.enclosing(*node, Block::Heading).is_some();
            is_record || (!is_field && (titles || (beside.len() <= 3 && beside.contains(node) && !self.is_peer(*node))))
        };
        let nodes = self.phrases(page.subtree(scope)).into_iter().filter(counts);
        nodes.map(|node| (page.words(node).to_owned(), is_record && node < self.element.node)).collect()
    }

    /// Whether the phrase only names another part of the control's form: a field that it submits, or the next toggle.
    fn is_peer(&self, node: usize) -> bool {
        let (own, words) = (self.element, self.page.words(node));
        let toggles = own.checked.is_some() && own.name.chars().any(char::is_alphanumeric);
        self.page.elements.iter().filter(|other| other.name == words).any(|other| match other.checked {
            Some(_) => own.submits || toggles,
            None => own.submits && (other.editable || other.value.is_some()),
        })
    }

    /// The control, then the boxes around it that hold none of its likes.
    fn scopes(&self) -> impl Iterator<Item = usize> {
        let alone = |scope: &usize| {
            let range = self.page.subtree(*scope);
            self.likes.partition_point(|like| *like < range.end)
                - self.likes.partition_point(|like| *like < range.start)
                <= 1
        };
        std::iter::once(self.element.node).chain(self.page.ancestors(self.element.node).take_while(alone))
    }

    fn own_scope(&self) -> usize {
        let page = self.page;
        let is_whole = |scope: &usize| match page.block(*scope) {
            Some(Block::Row | Block::Item | Block::Dialog) => true,
            Some(Block::Heading) => false,
            _ => page.subtree(*scope).any(|node| page.block(node) == Some(Block::Heading)),
        };
        self.scopes().find(is_whole).or_else(|| self.scopes().last()).unwrap_or(self.element.node)
    }

    fn beside(&self) -> Vec<usize> {
        let own = self.own_scope();
        let mut phrases =
            self.scopes().take_while(|scope| *scope >= own).map(|scope| self.phrases(self.page.subtree(scope)));
        phrases.find(|phrases| !phrases.is_empty()).unwrap_or_default()
    }

    fn under(&self) -> Vec<String> {
        let (page, node) = (self.page, self.element.node);
        let mut found: Vec<String> = self.column().into_iter().collect();
        for scope in page.ancestors(node) {
            let children = children(page, scope).take_while(|child| page.subtree(*child).end <= node);
            let before: Vec<usize> = children.collect();
            let heading = before.iter().rev().find_map(|child| opening_heading(page, *child));
            let is_group = matches!(page.block(scope), Some(Block::Item | Block::Section | Block::Row));
            let title = heading.or(before.first().copied().filter(|_| is_group));
            found.extend(title.and_then(|title| first_words(page, title)));
            found.push(page.words(scope).to_owned());
            found.extend(page.block(scope).and_then(landmark).map(str::to_owned));
        }
        found.retain(|words| !words.is_empty() && words.len() <= LONGEST_PHRASE);
        found
    }

    fn column(&self) -> Option<String> {
        let (page, node) = (self.page, self.element.node);
        let (row, table) = (page.enclosing(node, Block::Row)?, page.enclosing(node, Block::Table)?);
        let place = children(page, row).position(|cell| page.subtree(cell).contains(&node))?;
        let head = page.subtree(table).find(|at| page.block(*at) == Some(Block::Row)).filter(|head| *head != row)?;
        first_words(page, children(page, head).nth(place)?)
    }

    fn phrases(&self, nodes: Range<usize>) -> Vec<usize> {
        nodes.filter(|node| self.is_phrase(*node)).take(MOST_PHRASES).collect()
    }

    /// Buttons and fields are no phrases: they are alike from row to row, and come and go. So does the text of
    /// a menu or a list of suggestions that the control is not in.
    fn is_phrase(&self, node: usize) -> bool {
        let reads = match self.page.outline[node].kind {
            NodeKind::Text => true,
            NodeKind::Element(index) => {
                let element = self.page.element(index);
                matches!(element.role.as_str(), "link" | "text" | "clickable") || element.checked.is_some()
            }
            NodeKind::Block(_) => false,
        };
        let words = self.page.words(node);
        let is_apart = |menu: usize| !self.page.subtree(menu).contains(&self.element.node);
        reads
            && words != self.element.name
            && words.len() <= LONGEST_PHRASE
            && words.chars().any(char::is_alphanumeric)
            && !self.page.enclosing(node, Block::Menu).is_some_and(is_apart)
    }
}

/// The title of the dialog that holds the node, empty if it has none.
pub(super) fn dialog(page: &Observation, node: usize) -> Option<String> {
    let dialog = page.enclosing(node, Block::Dialog)?;
    let heading = || first_words(page, page.subtree(dialog).find(|at| page.block(*at) == Some(Block::Heading))?);
    Some(page.words(dialog).to_owned()).filter(|label| !label.is_empty()).or_else(heading).or(Some(String::new()))
}

/// The title of the frame that holds the node, empty if it has none.
pub(super) fn frame(page: &Observation, node: usize) -> Option<String> {
    page.enclosing(node, Block::Frame).map(|frame| page.words(frame).to_owned())
}

/// Where a link leads, without the origin, whose port changes. `None` for one that only runs a script.
pub(super) fn address(page: &Observation, element: &Element) -> Option<String> {
    let url = url::Url::parse(&element.href).ok().filter(|url| url.scheme().starts_with("http"))?;
    let local = url::Url::parse(&page.url).is_ok_and(|here| here.origin() == url.origin());
    let host = if local { "" } else { url.host_str()? };
    (url.fragment() != Some("")).then(|| format!("{host}{}", &url[url::Position::BeforePath..]))
}

fn children(page: &Observation, parent: usize) -> impl Iterator<Item = usize> + '_ {
    let end = page.subtree(parent).end;
    let within = move |node: usize| Some(node).filter(|node| *node < end);
    std::iter::successors(within(parent + 1), move |child| within(page.subtree(*child).end))
}

/// The node if it is a heading, or the heading in it if it is a small box such as a heading with an edit link.
fn opening_heading(page: &Observation, node: usize) -> Option<usize> {
    let small = page.subtree(node).len() <= 6 && matches!(page.block(node), Some(Block::Box | Block::Header));
    page.subtree(node).take(if small { 2 } else { 1 }).find(|at| page.block(*at) == Some(Block::Heading))
}

fn first_words(page: &Observation, node: usize) -> Option<String> {
    page.subtree(node).map(|at| page.words(at)).find(|words| !words.is_empty()).map(str::to_owned)
}

fn landmark(block: Block) -> Option<&'static str> {
    Some(match block {
        Block::Navigation => "(navigation)",
        Block::Header => "(header)",
        Block::Footer => "(footer)",
        Block::Aside => "(aside)",
        Block::Main => "(main)",
        Block::Search => "(search)",
        Block::Form => "(form)",
        Block::Menu => "(menu)",
        Block::Overlay => "(overlay)",
        Block::Table => "(table)",
        Block::Heading => "(heading)",
        Block::Alert => "(alert)",
        _ => return None,
    })
}
