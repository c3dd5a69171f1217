//! Which spans of a request name which texts of the page, and how such a text stands to a target.

use std::collections::HashMap;
use std::ops::Range;

use super::Recall;
use super::index::{Caption, Index, Kind, Source, Target};
use crate::decide::local::english::{Fit, Label, Match, Request, Verb};
use crate::page::{Block, Role};

/// The most nodes of a box whose texts count as beside one another.
const NEIGHBOURHOOD: usize = 60;

pub(super) struct Mention<'a> {
    pub caption: &'a Caption,
    pub found: Match,
}

/// The closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Relation {
    /// Another of the target's own texts.
    Own,
    Row,
    Column,
    /// In the smallest box around the target that has any other text.
    Beside,
    Container,
    Heading,
    OuterRow,
    Near,
    /// An open tab or menu, or the link to this page.
    Open,
    Page,
}

impl Relation {
    pub(super) fn name(self) -> &'static str {
        ["own", "row", "column", "beside", "container", "heading", "outer-row", "near", "open", "page"][self as usize]
    }

    /// Whether it tells one record from another.
    pub(super) fn is_record(self) -> bool {
        matches!(self, Self::Own | Self::Row | Self::Beside | Self::OuterRow | Self::Heading | Self::Container)
    }
}

/// What a request says of the things around one target.
pub(super) struct Surroundings<'a> {
    /// The longest and best first.
    pub related: Vec<(&'a Mention<'a>, Relation)>,
    /// Those that name, whole, a text of another row of the target's list.
    pub other_rows: Vec<&'a Mention<'a>>,
    pub item: Option<usize>,
}

pub(super) struct Mentions<'a> {
    index: &'a Index<'a>,
    /// In document order.
    pub all: Vec<Mention<'a>>,
    /// Those that stand alike to every target.
    general: Vec<(usize, Relation)>,
    /// By the node of a list: mentions in its items, each with its item. Two of each span are enough.
    in_lists: HashMap<usize, Vec<(usize, usize)>>,
}

impl<'a> Mentions<'a> {
    /// `visited` has the names of what was opened on the way here.
    pub(super) fn new(index: &'a Index<'a>, request: &Request, visited: &'a [Caption]) -> Self {
        let (page, joints) = (index.page, request.parts.iter().map(|part| part.end).collect::<Vec<_>>());
        let mut all = Vec::new();
        // A page may spell out what to do, in the goal's own words, and a field without a label goes by the text beside it.
        let said: String = request.own().iter().filter(|it| !it.is_mark()).map(|it| it.gist.as_str()).collect();
        let is_order = request.own().len() > 2
            && request.verb_span.start == 0
            && request.verb.is_some_and(|it| it.is_gesture() || it == Verb::Close);
        let is_echo = |it: &&Caption| {
            let is_loose = it
                .owner
                .is_none_or(|owner| index.targets[owner].kind == Kind::Text || index.targets[owner].kind.is_field());
            is_order && is_loose && it.label.gist.contains(&said)
        };
        for caption in visited.iter().chain(index.captions.iter().filter(|it| !is_echo(it))) {
            let is_telling = |it: &Match| {
                it.fit > Fit::Part
                    || caption.source == Source::Hint
                    || caption.label.length() <= 8 * it.covered.count_ones() as usize
            };
            let found = caption.label.matches(&request.words, &joints).into_iter().filter(is_telling);
            all.extend(found.map(|found| Mention { caption, found }));
        }
        let (mut general, mut in_lists) = (Vec::new(), HashMap::<usize, Vec<(usize, usize)>>::new());
        for (at, Mention { caption, found }) in all.iter().enumerate() {
            let node = caption.spot.node;
            let heading = page.enclosing(node, Block::Heading).filter(|&it| page.outline[it].level == 1);
            let control = caption.owner.and_then(|owner| index.targets[owner].element);
            let is_open = control.is_some_and(|it| {
                it.expanded == Some(true)
                    || it.selected == Some(true)
                    || (it.role == Role::Link && is_here(&page.url, &it.href))
            });
            if caption.source == Source::Title || heading.is_some() {
                general.push((at, Relation::Page));
            } else if is_open && general.len() < 32 && found.fit > Fit::Part {
                general.push((at, Relation::Open));
            }
            let is_name =
                found.fit > Fit::Part && !found.is_loose && !matches!(caption.source, Source::Option | Source::Lead);
            for item in items_around(index, node).filter(|_| is_name) {
                let known = in_lists.entry(page.outline[item].parent).or_default();
                if known.iter().filter(|(other, _)| all[*other].found.span == found.span).count() < 2 {
                    known.push((at, item));
                }
            }
        }
        Self { index, all, general, in_lists }
    }

    pub(super) fn within(&self, nodes: Range<usize>) -> &[Mention<'a>] {
        let place = |node: usize| self.all.partition_point(|it| it.caption.spot.node < node);
        &self.all[place(nodes.start.max(1))..place(nodes.end.max(1))]
    }

    pub(super) fn around(&'a self, target: &Target<'_>, recall: &Recall<'_>) -> Surroundings<'a> {
        let (index, page, own) = (self.index, self.index.page, target.spot.node);
        let mut places = vec![(page.subtree(own), Relation::Own)];
        // What a row's menu shows belongs to that row, wherever it is drawn.
        let opener = recall.opener.filter(|_| recall.is_new(target.spot.id)).and_then(|id| page.node_of(id));
        let mut items = Vec::new();
        for node in opener.into_iter().chain([own]) {
            for (level, item) in items_around(index, node).enumerate() {
                let relation = if level == 0 { Relation::Row } else { Relation::OuterRow };
                places.extend(page.row_pieces(item).into_iter().map(|piece| (page.subtree(piece), relation)));
                items.push(item);
            }
            let boxes = || page.ancestors(node).take_while(|&at| page.subtree(at).len() <= NEIGHBOURHOOD);
            let is_worded = |at: &usize| page.texts_in(*at).any(|(text, _)| !page.holds(node, text));
            places.extend(boxes().find(is_worded).map(|at| (page.subtree(at), Relation::Beside)));
            places
                .push((boxes().last().map_or(node.saturating_sub(3)..node + 3, |at| page.subtree(at)), Relation::Near));
            places.extend(page.ancestors(node).map(|at| (at..at + 1, Relation::Container)));
            places.extend(page.header_of(node).map(|header| (page.subtree(header), Relation::Column)));
            let over = index.headings.iter().filter(|(_, under)| under.contains(&node));
            places.extend(over.map(|(heading, _)| (page.subtree(*heading), Relation::Heading)));
            let title = index.layer(node).and_then(|layer| page.texts_in(layer).next());
            places.extend(title.map(|(at, _)| (at..at + 1, Relation::Container)));
        }
        let mut related: Vec<(&Mention<'_>, Relation)> =
            self.general.iter().map(|&(at, relation)| (&self.all[at], relation)).collect();
        for (nodes, relation) in places {
            let says = |it: &&Mention<'_>| match it.caption.source {
                Source::Option | Source::Lead => relation == Relation::Own,
                Source::Hint | Source::Tooltip => relation <= Relation::Row,
                _ => true,
            };
            related.extend(self.within(nodes).iter().filter(says).map(|mention| (mention, relation)));
        }
        related.sort_by_key(|(it, relation)| {
            (std::cmp::Reverse((it.found.span.len(), it.found.fit > Fit::Part)), *relation)
        });
        related.dedup_by_key(|(it, _)| it.found.span.clone());
        let is_record = |item: &&usize| {
            let is_form_line = target.kind.is_field() && page.block(**item) != Some(Block::Row);
            !is_form_line && target.kind != Kind::Text && page.texts_in(**item).any(|(text, _)| !page.holds(own, text))
        };
        let other_rows = items.iter().filter(is_record).flat_map(|&item| {
            let siblings = self.in_lists.get(&page.outline[item].parent).into_iter().flatten();
            siblings.filter(move |(_, other)| *other != item).map(|(at, _)| &self.all[*at])
        });
        Surroundings { related, other_rows: other_rows.collect(), item: items.iter().find(is_record).copied() }
    }
}

fn items_around<'a>(index: &'a Index<'a>, node: usize) -> impl Iterator<Item = usize> + 'a {
    std::iter::successors(index.item_around(node), |&item| index.item_around(item)).take(3)
}

fn is_here(url: &str, href: &str) -> bool {
    !href.ends_with('#') && href.split('?').next() == url.split('?').next()
}

/// Captions for names that are not on the page any more.
pub(super) fn recalled(index: &Index<'_>, names: &[String]) -> Vec<Caption> {
    let caption = |name: &String| Caption {
        spot: index.page.spot(0),
        source: Source::Title,
        label: Label::new(name),
        owner: None,
    };
    names.iter().map(caption).collect()
}
