//! Which things of a page a locator fits.

use std::cell::OnceCell;
use std::ops::Range;

use super::name::{Names, Reading, WantedName, fold};
use super::{Locator, Noun, Ordinal, Place, Thing, clue};
use crate::page::{Block, Calendar, Composite, Day, Observation, Role, Selector, Spot, date};

/// One page, read for resolving and describing.
pub(crate) struct Finder<'a> {
    pub page: &'a Observation,
    /// Whether what is behind a modal dialog fits.
    sees_behind: bool,
    pub(super) names: Names<'a>,
    composites: OnceCell<Vec<Composite>>,
    days: OnceCell<Vec<Day>>,
}

/// The nodes that some places leave.
pub(super) struct Area(Vec<Range<usize>>);

impl Area {
    pub(super) fn has(&self, node: usize) -> bool {
        self.0.get(self.0.partition_point(|range| range.end <= node)).is_some_and(|range| range.contains(&node))
    }

    fn of(mut ranges: Vec<Range<usize>>) -> Self {
        ranges.sort_by_key(|range| range.start);
        let mut merged: Vec<Range<usize>> = Vec::new();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            match merged.last_mut().filter(|last| last.end >= range.start) {
                Some(last) => last.end = last.end.max(range.end),
                None => merged.push(range),
            }
        }
        Self(merged)
    }

    fn within(&self, outer: &Self) -> Self {
        let shared =
            self.0.iter().flat_map(|own| outer.0.iter().map(|it| own.start.max(it.start)..own.end.min(it.end)));
        Self::of(shared.collect())
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().cloned().flatten()
    }
}

/// A thing that fits, with the nodes that it holds as a place.
struct Fit {
    spot: Spot,
    extent: Vec<Range<usize>>,
}

impl<'a> Finder<'a> {
    pub(crate) fn new(page: &'a Observation) -> Self {
        Self { page, sees_behind: false, names: Names::new(page), composites: OnceCell::new(), days: OnceCell::new() }
    }

    pub(crate) fn seeing_behind(page: &'a Observation) -> Self {
        Self { sees_behind: true, ..Self::new(page) }
    }

    pub(crate) fn composites(&self) -> &[Composite] {
        self.composites.get_or_init(|| self.page.composites())
    }

    pub(crate) fn calendar(&self) -> Calendar<'a> {
        Calendar { page: self.page, days: self.days.get_or_init(|| Calendar::of(self.page).days).clone() }
    }

    /// All that fit, in document order. A step needs exactly one.
    pub(crate) fn resolve(&self, locator: &Locator) -> Vec<Spot> {
        if locator.places.iter().any(|place| matches!(place, Place::Clue(..))) {
            return clue::resolve(self, locator);
        }
        self.fits(&locator.thing, &self.area(&locator.places), false).into_iter().map(|fit| fit.spot).collect()
    }

    pub(super) fn area(&self, places: &[Place]) -> Area {
        let everywhere = Area(vec![self.page.subtree(0)]);
        places.iter().rev().fold(everywhere, |outer, place| {
            let ranges = match place {
                Place::In(thing) => self.fits(thing, &outer, true).into_iter().flat_map(|fit| fit.extent).collect(),
                Place::Under(heading) => self.under(heading),
                Place::Clue(..) => return outer,
            };
            Area::of(ranges).within(&outer)
        })
    }

    fn under(&self, heading: &str) -> Vec<Range<usize>> {
        let page = self.page;
        first_found(|reading| {
            let wanted = WantedName::whole(page, heading, reading);
            let is_named = |at: usize| wanted.fits(self.names.text(at)) || self.has_part(at, &wanted);
            let extents = (0..page.outline.len()).flat_map(|at| match page.block(at) {
                Some(Block::Heading) if is_named(at) => vec![page.under_heading(at)],
                Some(Block::Section) if wanted.fits(&fold(page.words(at))) => vec![page.subtree(at)],
                _ if page.is_column_header(at) && is_named(at) => {
                    page.column(at).into_iter().map(|cell| page.subtree(cell)).collect()
                }
                _ => Vec::new(),
            });
            extents.collect()
        })
    }

    fn fits(&self, thing: &Thing, area: &Area, as_place: bool) -> Vec<Fit> {
        let page = self.page;
        // A row that crosses a column lies in it as much as a cell does.
        let crosses = |at: usize| as_place && page.is_item(at) && page.subtree(at).any(|inner| area.has(inner));
        let is_tabular = as_place && matches!(thing.noun, Noun::Item | Noun::Role(Role::Row));
        let nodes: Vec<usize> = match is_tabular {
            true => (1..page.outline.len())
                .filter(|&at| area.has(at) || (page.block(at) == Some(Block::Row) && crosses(at)))
                .collect(),
            false => area.nodes().filter(|&at| at != 0).collect(),
        };
        let nodes: Vec<usize> = nodes.into_iter().filter(|&at| self.sees_behind || !page.outline[at].behind).collect();
        let mut fits = match (&thing.name, thing.noun) {
            (Some(name), Noun::Css) => self.selected(&Selector::Css(name.text.clone()), &nodes),
            (Some(name), Noun::TestId) => self.selected(&Selector::TestId(name.text.clone()), &nodes),
            (Some(name), noun) => {
                first_found(|reading| self.named(noun, &WantedName::new(page, name, reading), &nodes))
            }
            (None, noun) => self.unnamed(noun, &nodes),
        };
        fits.sort_by_key(|fit| fit.spot.node);
        fits.dedup_by(|one, other| one.spot == other.spot && one.extent == other.extent);
        // Counted without a name, each control has a place of its own; and a place holds all that is in it.
        let keeps_outer = thing.name.is_none()
            && if thing.ordinal.is_some() {
                fits.iter().all(|fit| page.control_at(fit.spot.node).is_some())
            } else {
                as_place
            };
        if !keeps_outer {
            let nodes: Vec<usize> = fits.iter().map(|fit| fit.spot.node).collect();
            let holds_another = |outer: usize| {
                nodes.get(nodes.partition_point(|&node| node <= outer)).is_some_and(|&next| page.holds(outer, next))
            };
            fits.retain(|fit| !holds_another(fit.spot.node));
        }
        match thing.ordinal {
            Some(Ordinal::Nth(nth)) => fits.into_iter().skip(nth - 1).take(1).collect(),
            Some(Ordinal::Last) => fits.pop().into_iter().collect(),
            None => fits,
        }
    }

    fn fit(&self, node: usize) -> Fit {
        let page = self.page;
        // A block that listens for presses has its control just inside it.
        let parent = page.outline[node].parent;
        let outer = if node != 0 && page.outline[parent].id == page.outline[node].id { parent } else { node };
        Fit {
            spot: page.spot(node),
            extent: page.row_pieces(outer).into_iter().map(|piece| page.subtree(piece)).collect(),
        }
    }

    fn piece(&self, node: usize, id: crate::page::NodeId) -> Fit {
        Fit { spot: Spot { node, id }, extent: Vec::new() }
    }

    fn selected(&self, selector: &Selector, nodes: &[usize]) -> Vec<Fit> {
        let place = self.page.selectors.iter().position(|(known, _)| known == selector);
        let matches = |at: &&usize| place.is_some_and(|place| self.page.outline[**at].matches.contains(&place));
        nodes.iter().filter(matches).map(|&at| self.fit(at)).collect()
    }

    fn is(&self, node: usize, noun: Noun) -> bool {
        let page = self.page;
        match noun {
            Noun::Role(role) => page.outline[node].role.is_a(role),
            Noun::Field => page.control_at(node).is_some_and(|control| control.holds_value()),
            Noun::Control => page.control_at(node).is_some(),
            Noun::Frame => page.block(node) == Some(Block::Frame),
            Noun::Item => page.is_item(node) && page.item_of(node) == Some(node),
            Noun::Text | Noun::Css | Noun::TestId => false,
        }
    }

    fn unnamed(&self, noun: Noun, nodes: &[usize]) -> Vec<Fit> {
        let is_first_piece = |at: usize| self.page.row_pieces(at)[0] == at;
        let whole = nodes.iter().filter(|&&at| self.is(at, noun) && is_first_piece(at)).map(|&at| self.fit(at));
        let pieces = nodes.iter().flat_map(|&at| self.page.outline[at].pieces.iter().map(move |piece| (at, piece)));
        whole
            .chain(pieces.filter(|(_, it)| Noun::Role(it.role) == noun).map(|(at, it)| self.piece(at, it.id)))
            .collect()
    }

    fn named(&self, noun: Noun, wanted: &WantedName<'_>, nodes: &[usize]) -> Vec<Fit> {
        let mut fits = match noun {
            Noun::Text => return self.texts(wanted, nodes),
            Noun::Item => return self.items(wanted, nodes),
            _ => nodes
                .iter()
                .filter(|&&at| self.is(at, noun) && self.is_called(at, wanted))
                .map(|&at| self.fit(at))
                .collect::<Vec<_>>(),
        };
        if matches!(noun, Noun::Field | Noun::Role(Role::Group | Role::Radiogroup)) {
            self.add_composites(noun, wanted, nodes, &mut fits);
        }
        // A container that has the name for its own goes before those that only have such a part.
        if fits.is_empty() || matches!(noun, Noun::Role(Role::Row | Role::Listitem | Role::Cell | Role::Gridcell)) {
            let has_part = |at: usize| {
                let is_field = self.page.control_at(at).is_some_and(|control| control.is_field());
                noun != Noun::Field && self.is(at, noun) && !is_field && self.has_part(at, wanted)
            };
            fits.extend(nodes.iter().filter(|&&at| has_part(at)).map(|&at| self.fit(at)));
        }
        for &at in nodes {
            let pieces = self.page.outline[at].pieces.iter();
            let own = pieces.filter(|piece| Noun::Role(piece.role) == noun && wanted.fits(&fold(&piece.text)));
            fits.extend(own.map(|piece| self.piece(at, piece.id)));
        }
        if let Some(day) = date::iso(&wanted.text).filter(|_| wanted.reading == Reading::Equivalent) {
            let calendar = self.calendar();
            let cells = calendar.cells(day);
            let cells =
                cells.iter().filter_map(|cell| self.page.lineage(cell.node).take(3).find(|&at| self.is(at, noun)));
            let cells: Vec<Fit> = cells.filter(|at| nodes.binary_search(at).is_ok()).map(|at| self.fit(at)).collect();
            if !cells.is_empty() {
                return cells;
            }
        }
        fits
    }

    fn is_called(&self, node: usize, wanted: &WantedName<'_>) -> bool {
        self.names.of(node).iter().any(|name| wanted.fits(name))
            || match self.page.control_at(node) {
                Some(control) => wanted.is_hinted(control),
                None => wanted.fits(self.names.text(node)),
            }
    }

    /// Whether the name is the whole of one of the cells or parts of a container.
    fn has_part(&self, container: usize, wanted: &WantedName<'_>) -> bool {
        if wanted.is_containing() && wanted.fits(&fold(&self.page.whole_text(container))) {
            return true;
        }
        self.page.subtree(container).skip(1).any(|at| self.is_part(at, wanted))
    }

    fn is_part(&self, node: usize, wanted: &WantedName<'_>) -> bool {
        let is_labelled = || match self.page.control_at(node) {
            Some(control) => !control.holds_value() && self.names.of(node).iter().any(|name| wanted.fits(name)),
            None => self.page.outline[node].role == Role::Img && wanted.fits(&fold(self.page.words(node))),
        };
        wanted.fits(self.names.text(node)) || is_labelled()
    }

    /// A field of several controls stands for those of them that have its name too.
    fn add_composites(&self, noun: Noun, wanted: &WantedName<'_>, nodes: &[usize], fits: &mut Vec<Fit>) {
        let page = self.page;
        let named = self.composites().iter().filter(|composite| {
            nodes.binary_search(&composite.node).is_ok()
                && page.labels_of(composite).iter().any(|it| wanted.fits(&fold(it)))
        });
        let has_own = fits.iter().any(|fit| self.composites().iter().all(|it| !page.holds(it.node, fit.spot.node)));
        for composite in
            named.filter(|composite| !has_own || noun == Noun::Field && !page.words(composite.node).is_empty())
        {
            // A select's open list has the select's name.
            if page.outline[composite.node].role != Role::Listbox || fits.is_empty() {
                fits.retain(|fit| !page.holds(composite.node, fit.spot.node));
                fits.push(self.fit(composite.node));
            }
        }
        if noun == Noun::Field && fits.is_empty() {
            let is_group = |at: &&usize| self.is(**at, Noun::Role(Role::Group)) && self.is_called(**at, wanted);
            for &group in nodes.iter().filter(is_group) {
                let fields: Vec<usize> =
                    page.controls_in(group).filter(|it| it.holds_value()).map(|it| it.node).collect();
                fits.extend(fields.first().map(|&first| self.fit(if fields.len() == 1 { first } else { group })));
            }
        }
    }

    fn texts(&self, wanted: &WantedName<'_>, nodes: &[usize]) -> Vec<Fit> {
        let page = self.page;
        let mut fits = Vec::new();
        for &at in nodes {
            let pieces = page.outline[at].pieces.iter().filter(|piece| wanted.fits(&fold(&piece.text)));
            let before = fits.len();
            fits.extend(pieces.map(|piece| self.piece(at, piece.id)));
            if fits.len() == before && wanted.fits(self.names.text(at)) {
                fits.push(self.fit(at));
            }
        }
        if let Some(day) = date::iso(&wanted.text).filter(|_| fits.is_empty() && wanted.reading == Reading::Equivalent)
        {
            let calendar = self.calendar();
            let cells = calendar.cells(day);
            fits.extend(
                cells.iter().filter(|cell| nodes.binary_search(&cell.node).is_ok()).map(|cell| self.fit(cell.node)),
            );
        }
        fits
    }

    fn items(&self, wanted: &WantedName<'_>, nodes: &[usize]) -> Vec<Fit> {
        let page = self.page;
        let is_label = |at: usize| page.is_item(at) && self.names.of(at).iter().any(|name| wanted.fits(name));
        let named: Vec<usize> = nodes.iter().copied().filter(|&at| self.is_part(at, wanted) || is_label(at)).collect();
        let innermost = named
            .iter()
            .enumerate()
            .filter(|(place, at)| named.get(place + 1).is_none_or(|&next| !page.holds(**at, next)));
        let item = |(_, &text): (usize, &usize)| {
            let extent = page.item_around(text);
            let is_whole = |range: &&Range<usize>| page.subtree(range.start) == **range && range.start != 0;
            let node =
                extent.iter().filter(is_whole).find(|range| range.contains(&text)).map_or(text, |range| range.start);
            Fit { spot: page.spot(node), extent: if extent.is_empty() { vec![page.subtree(text)] } else { extent } }
        };
        innermost.map(item).collect()
    }
}

fn first_found<T>(find: impl Fn(Reading) -> Vec<T>) -> Vec<T> {
    let mut found = [Reading::Literal, Reading::Equivalent, Reading::Hinted].into_iter().map(find);
    found.find(|found| !found.is_empty()).unwrap_or_default()
}
