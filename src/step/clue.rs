//! Resolves the clues by which a lock file of version 1 tells a control from others of its role and name.

use std::ops::Range;

use super::name::{Reading, WantedName, fold};
use super::{Clue, Finder, Locator, Noun, Place, Thing};
use crate::page::{Block, Element, NameSource, NodeKind, Observation, Role, Spot, date};

/// A longer text is prose, which changes too often to be a clue.
const LONGEST_PHRASE: usize = 120;
/// A clue is among this many of a scope's first phrases.
const MOST_PHRASES: usize = 40;

pub(super) fn resolve(finder: &Finder<'_>, locator: &Locator) -> Vec<Spot> {
    let page = finder.page;
    let likes = likes(finder, &locator.thing);
    let nodes: Vec<usize> = likes.iter().map(|like| like.node).collect();
    let has = |clue: Clue| locator.places.iter().any(|place| matches!(place, Place::Clue(own, _) if *own == clue));
    let fits = |element: &&Element| {
        let surroundings = Surroundings { page, element, likes: &nodes };
        let is_given = |place: &Place| match place {
            Place::Clue(Clue::Twins | Clue::Single, _) | Place::In(_) | Place::Under(_) => true,
            Place::Clue(clue, text) => {
                let wanted = WantedName::whole(page, text, Reading::Equivalent);
                surroundings.clues(*clue).iter().any(|shown| text.is_empty() || wanted.fits(&fold(shown)))
            }
        };
        let is_unsaid = |clue: Clue| !has(clue) && !surroundings.clues(clue).is_empty();
        locator.places.iter().all(is_given) && !is_unsaid(Clue::Dialog) && !is_unsaid(Clue::Frame)
    };
    let mut found: Vec<&Element> = likes.iter().copied().filter(fits).collect();
    if found.iter().any(|element| !element.covered) {
        found.retain(|element| !element.covered);
    }
    let scope = |element: &Element| [Block::Form, Block::Row, Block::Item].map(|it| page.enclosing(element.node, it));
    let do_the_same = |pair: &[&Element]| {
        let is_same_link = pair[0].href == pair[1].href && pair[0].href != page.url && page.address(pair[0]).is_some();
        is_same_link || (has(Clue::Twins) && pair[0].submits && pair[1].submits && scope(pair[0]) == scope(pair[1]))
    };
    if found.windows(2).all(do_the_same) {
        found.truncate(1);
    }
    found.into_iter().map(Spot::from).collect()
}

/// Version 1 gives the role and the name that an element has as a numbered target, and no name to one that has none.
fn likes<'a>(finder: &Finder<'a>, thing: &Thing) -> Vec<&'a Element> {
    let page = finder.page;
    let role = if let Noun::Role(role) = thing.noun { role } else { Role::Text };
    let name = thing.name.as_ref().map_or("", |name| &name.text);
    let of_role = || page.elements.iter().filter(|it| it.role == role && !page.outline[it.node].behind);
    let wanted = WantedName::whole(page, name, Reading::Equivalent);
    let label = |it: &'a Element| if it.name.is_empty() { &it.placeholder } else { &it.name };
    let named: Vec<&Element> = of_role()
        .filter(|it| if name.is_empty() { label(it).is_empty() } else { wanted.fits(&fold(label(it))) })
        .collect();
    if !named.is_empty() {
        return named;
    }
    // A day; a field that has since been given a better name; what was a part of a select, and is now the select.
    let by_name = |noun| finder.resolve(&Locator { thing: Thing { noun, ..thing.clone() }, places: Vec::new() });
    let is_part = matches!(role, Role::Clickable | Role::Text);
    let shows =
        |it: &&Element| it.has_face && [&it.placeholder, it.visible_text()].iter().any(|text| wanted.fits(&fold(text)));
    match (name, is_part) {
        ("", _) => of_role().filter(|it| it.name_source == NameSource::Nearby || it.has_face).collect(),
        (_, true) if date::iso(name).is_none() => page.elements.iter().filter(shows).collect(),
        _ => by_name(if role == Role::Clickable { Noun::Control } else { thing.noun })
            .iter()
            .filter_map(|it| page.element_at(it.node))
            .collect(),
    }
}

/// A control among its likes.
struct Surroundings<'a> {
    page: &'a Observation,
    element: &'a Element,
    /// The nodes of all the controls of its role and name, in order.
    likes: &'a [usize],
}

impl Surroundings<'_> {
    fn clues(&self, clue: Clue) -> Vec<String> {
        let words = |nodes: Vec<usize>| nodes.into_iter().map(|node| self.page.words(node).to_owned()).collect();
        match clue {
            Clue::Beside => words(self.beside()),
            Clue::Within => words(self.phrases(self.page.subtree(self.own_scope()))),
            Clue::Under => self.under(),
            Clue::After => words((0..self.element.node).rev().find(|node| self.is_phrase(*node)).into_iter().collect()),
            Clue::Href => self.page.address(self.element).into_iter().collect(),
            Clue::Hint => self.element.hints.clone(),
            Clue::Dialog => self.titles(Block::Dialog),
            Clue::Frame => self.titles(Block::Frame),
            Clue::Twins | Clue::Single => Vec::new(),
        }
    }

    /// The label of such a block around the control, which may be empty, and its first heading.
    fn titles(&self, block: Block) -> Vec<String> {
        let page = self.page;
        let Some(around) = page.enclosing(self.element.node, block) else { return Vec::new() };
        let heading = page.subtree(around).find(|at| page.block(*at) == Some(Block::Heading));
        [Some(page.words(around).to_owned()), heading.and_then(|it| first_words(page, it))]
            .into_iter()
            .flatten()
            .collect()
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
            let children = page.children(scope).take_while(|child| page.subtree(*child).end <= node);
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
        let place = page.children(row).position(|cell| page.subtree(cell).contains(&node))?;
        let head = page.subtree(table).find(|at| page.block(*at) == Some(Block::Row)).filter(|head| *head != row)?;
        first_words(page, page.children(head).nth(place)?)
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
                matches!(element.role, Role::Link | Role::Text | Role::Clickable) || element.checked.is_some()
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

/// The node if it is a heading, or the heading in it if it is a small box such as a heading with an edit link.
fn opening_heading(page: &Observation, node: usize) -> Option<usize> {
    let small = page.subtree(node).len() <= 6 && matches!(page.block(node), Some(Block::Box | Block::Header));
    page.subtree(node).take(if small { 2 } else { 1 }).find(|at| page.block(*at) == Some(Block::Heading))
}

fn first_words(page: &Observation, node: usize) -> Option<String> {
    let worded = page.subtree(node).filter(|&at| page.outline[at].role != Role::Img || page.control_at(at).is_some());
    worded.map(|at| page.words(at)).find(|words| !words.is_empty()).map(str::to_owned)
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
