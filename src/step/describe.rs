//! A locator that fits one thing of a page alone, and is likely to fit it again another day.

use jiff::civil::Date;

use super::name::{fold, names_of, portless};
use super::{Finder, Locator, Name, Noun, Ordinal, Place, Thing};
use crate::page::wording::has_phrase;
use crate::page::{Block, Element, Role, Spot, date};

/// A longer name is written by its beginning.
const LONGEST_NAME: usize = 80;
/// So many of a record's texts are tried as its name.
const TITLES: usize = 6;
/// A box with fewer nodes may be one record, though nothing marks it as that.
const SMALL_RECORD: usize = 12;

pub(crate) struct Describer<'a> {
    pub finder: &'a Finder<'a>,
    /// The goal in lower case. Of a record's texts, one that it has is the one to write.
    pub goal: &'a str,
    pub today: Date,
}

impl Describer<'_> {
    pub(crate) fn describe(&self, spot: Spot) -> Locator {
        let (things, kept) = (self.things(spot), self.kept_places(spot.node));
        let locator =
            |thing: &Thing, places: &[Place]| Locator { thing: thing.clone(), places: [places, &kept].concat() };
        let is_exact = |locator: &Locator| matches!(self.finder.resolve(locator)[..], [only] if only.id == spot.id);
        let fitting = |thing: &&Thing| self.finder.resolve(&locator(thing, &[])).iter().any(|it| it.id == spot.id);
        let things: Vec<&Thing> = things.iter().filter(fitting).collect();
        let (records, anchored) = self.records(spot.node);
        // Without a name it would fit any control that comes to be alone in its place.
        let anchored = anchored || things.first().is_some_and(|thing| thing.name.is_none());
        let parts = self.parts(spot.node);
        // A control of a record says whose it is even while it has no like, lest it one day fit another record's.
        let mut places: Vec<Vec<Place>> = records.iter().map(|record| vec![record.clone()]).collect();
        places.insert(if anchored { places.len().min(1) } else { 0 }, Vec::new());
        places.extend(parts.iter().map(|part| vec![part.clone()]));
        for record in records.iter().take(2) {
            places.extend(
                parts.iter().flat_map(|part| [vec![record.clone(), part.clone()], vec![part.clone(), record.clone()]]),
            );
        }
        let best = things.iter().take(3).flat_map(|thing| places.iter().map(move |places| (thing, places)));
        if let Some(exact) = best.map(|(thing, places)| locator(thing, places)).find(is_exact) {
            return exact;
        }
        let is_listed = anchored || self.finder.page.item_of(spot.node).is_some();
        let narrowest = records.first().filter(|_| is_listed).map(std::slice::from_ref).into_iter().chain([&[][..]]);
        let counted = narrowest.flat_map(|places| things.iter().map(move |thing| (*thing, places)));
        let anywhere = |noun| Locator { thing: Thing::new(noun, ""), places: Vec::new() };
        let last_resort =
            [Noun::Control, Noun::Role(self.finder.page.outline[spot.node].role), Noun::Item].map(anywhere);
        let mut counted = counted.map(|(thing, places)| locator(thing, places)).chain(last_resort);
        counted.find_map(|locator| self.counted(locator, spot).filter(is_exact)).unwrap_or_else(|| {
            locator(&self.things(spot).into_iter().next().unwrap_or(Thing::new(Noun::Control, "")), &[])
        })
    }

    fn counted(&self, mut locator: Locator, spot: Spot) -> Option<Locator> {
        // Nested controls are left out of a list of fits, but not of a count.
        let is_nested =
            locator.thing.name.is_none() && locator.thing.noun == Noun::Control && locator.places.is_empty();
        let page = self.finder.page;
        let place = match is_nested {
            true => page.controls_in(0).filter(|it| !page.outline[it.node].behind).position(|it| it.id == spot.id),
            false => self.finder.resolve(&locator).iter().position(|it| it.id == spot.id),
        };
        locator.thing.ordinal = Some(Ordinal::Nth(place? + 1));
        Some(locator)
    }

    /// What to call it, the best first.
    fn things(&self, spot: Spot) -> Vec<Thing> {
        let (page, node) = (self.finder.page, spot.node);
        let own = &page.outline[node];
        let called = |noun, name: &str| self.called(noun, name);
        if let Some(piece) = own.pieces.iter().find(|piece| piece.id == spot.id && piece.id != own.id) {
            return vec![called(Noun::Text, &piece.text)];
        }
        let day = || {
            let day = self
                .finder
                .calendar()
                .days
                .into_iter()
                .find(|day| page.holds(node, day.node) && day.node <= node + 2)?;
            day.date(self.today).map(|date| date.to_string())
        };
        let day = page.words(node).contains(|c: char| c.is_ascii_digit()).then(day).flatten();
        if let Some(control) = page.control_at(node) {
            let by_role = if control.role.is_aria() { Noun::Role(control.role) } else { Noun::Control };
            let nouns =
                if control.is_field() || control.kind == "file" { [Noun::Field, by_role] } else { [by_role; 2] };
            let names = day.iter().map(String::as_str).chain(names_of(control)).chain(self.hint(control)).chain([""]);
            let mut things: Vec<Thing> = names.flat_map(|name| nouns.map(|noun| called(noun, name))).collect();
            things.dedup();
            return things;
        }
        if page.is_text(node) {
            return day
                .iter()
                .map(String::as_str)
                .chain([page.own_text(node)])
                .map(|text| called(Noun::Text, text))
                .collect();
        }
        let composite = self.finder.composites().iter().find(|composite| composite.node == node);
        let labels = composite.map(|composite| page.labels_of(composite)).unwrap_or_default();
        let mut things: Vec<Thing> = labels.into_iter().map(|label| called(Noun::Field, label)).collect();
        let noun = if own.role.is_aria() { Noun::Role(own.role) } else { Noun::Item };
        things.extend(page.title(node).into_iter().chain(self.titles(node, None)).map(|title| called(noun, &title)));
        things.extend([called(noun, ""), called(Noun::Text, &page.whole_text(node))]);
        things.retain(|thing| thing.name.is_some() || !thing.noun.needs_name());
        things
    }

    fn called(&self, noun: Noun, name: &str) -> Thing {
        let name = portless(self.finder.page, name);
        let name = Some(name.trim_end_matches([':', '*', ' ']).trim_start_matches("* "))
            .filter(|it| !it.is_empty())
            .unwrap_or(&name);
        let Some((end, _)) = name.char_indices().nth(LONGEST_NAME) else { return Thing::new(noun, name) };
        let text = name[..name[..end].rfind(' ').filter(|&space| space > 0).unwrap_or(end)].to_owned();
        Thing { ordinal: None, noun, name: Some(Name { containing: true, text }) }
    }

    /// The word of an icon's markup: one that the goal has, else the last, which is the most particular.
    fn hint<'e>(&self, control: &'e Element) -> Option<&'e str> {
        let hints = || control.hints.iter().filter(|hint| control.name.is_empty() && hint.len() > 2);
        hints().find(|hint| has_phrase(self.goal, hint)).or(hints().next_back()).map(String::as_str)
    }

    /// Its dialog and its frame, which are always said.
    fn kept_places(&self, node: usize) -> Vec<Place> {
        let page = self.finder.page;
        let place = |block, noun| {
            let around = page.enclosing(node, block)?;
            // A calendar's dialog is often titled by the month on show.
            let title = page.title(around).filter(|title| date::read(title).is_none());
            let named = self.called(noun, &title.unwrap_or_default());
            let holds = |thing: &Thing| self.finder.area(&[Place::In(thing.clone())]).has(node);
            [named, Thing::new(noun, "")].into_iter().find(holds).map(|thing| (around, Place::In(thing)))
        };
        let mut places: Vec<_> = [place(Block::Dialog, Noun::Role(Role::Dialog)), place(Block::Frame, Noun::Frame)]
            .into_iter()
            .flatten()
            .collect();
        places.sort_by_key(|(around, _)| std::cmp::Reverse(*around));
        places.into_iter().map(|(_, place)| place).collect()
    }

    /// The texts that may name a record: those that the goal has first, and those without digits before those with.
    fn titles(&self, record: usize, besides: Option<usize>) -> Vec<String> {
        self.ranked(self.finder.page.subtree(record), besides).into_iter().map(|(_, title)| title).collect()
    }

    fn ranked(&self, nodes: std::ops::Range<usize>, besides: Option<usize>) -> Vec<(usize, String)> {
        let page = self.finder.page;
        let is_phrase = |at: &usize| {
            let reads = page.is_text(*at)
                || page.control_at(*at).is_some_and(|it| matches!(it.role, Role::Link | Role::Clickable));
            let in_field = page.ancestors(*at).take(4).filter_map(|it| page.control_at(it)).any(Element::is_field);
            let text = page.own_text(*at);
            reads
                && !in_field
                && besides.is_none_or(|own| !page.holds(own, *at))
                && text.len() <= LONGEST_NAME
                && text.contains(char::is_alphanumeric)
        };
        let mut titles: Vec<(usize, String)> =
            nodes.filter(is_phrase).take(40).map(|at| (at, page.own_text(at).to_owned())).collect();
        titles.sort_by_key(|(_, title)| (!self.is_mentioned(title), !title.contains(char::is_alphabetic)));
        titles.truncate(TITLES);
        titles
    }

    fn is_mentioned(&self, title: &str) -> bool {
        has_phrase(self.goal, &fold(title))
    }

    /// The ways to say which row, item or card holds the node, and whether that is to be said in any case.
    fn records(&self, node: usize) -> (Vec<Place>, bool) {
        let page = self.finder.page;
        let item = page.item_of(page.outline[node].parent);
        let is_named = |at: &usize| self.titles(*at, Some(node)).first().is_some_and(|it| self.is_mentioned(it));
        let named = || page.ancestors(node).take_while(|&at| page.subtree(at).len() < SMALL_RECORD).find(is_named);
        let near = || named().or_else(|| page.ancestors(node).find(|&at| !self.titles(at, Some(node)).is_empty()));
        let Some(around) = item.filter(|&item| !self.titles(item, Some(node)).is_empty()).or_else(near) else {
            return (Vec::new(), false);
        };
        let whole = page.subtree(around);
        let nodes =
            if Some(around) == item { whole } else { whole.start.max(node.saturating_sub(4))..whole.end.min(node + 3) };
        let mut titles = self.ranked(nodes, Some(node));
        titles.retain(|(at, _)| page.item_around(*at).iter().any(|range| range.contains(&node)));
        let is_row = page.block(around) == Some(Block::Row);
        let is_listed = is_row || page.block(around) == Some(Block::Item);
        let anchored = titles.first().zip(page.control_at(node)).is_some_and(|((at, title), control)| {
            let is_own_title = control.role == Role::Link && titles.iter().all(|(other, _)| *other > node);
            let labels =
                page.outline[*at].labels || fold(title) == fold(&control.name) || control.aliases.contains(title);
            let is_subject = match self.is_mentioned(title) {
                true => {
                    is_listed
                        || (!control.holds_value() && !control.submits && page.subtree(around).len() < SMALL_RECORD)
                }
                false => is_listed && *at < node && title.contains(char::is_alphabetic) && control.role != Role::Link,
            };
            is_subject && !is_own_title && !labels && page.enclosing(node, Block::Menu).is_none()
        });
        let noun = if is_row { Noun::Role(Role::Row) } else { Noun::Item };
        let mut places: Vec<Place> = titles.iter().map(|(_, title)| Place::In(self.called(noun, title))).collect();
        if let Some(outer) = page.item_of(page.outline[around].parent).filter(|_| around != 0) {
            places.extend(
                self.titles(outer, Some(around)).iter().take(2).map(|title| Place::In(self.called(Noun::Item, title))),
            );
        }
        (places, anchored)
    }

    /// The column, the headings and the containers that the node is in, the nearest first.
    fn parts(&self, node: usize) -> Vec<Place> {
        let page = self.finder.page;
        let first_text =
            |at: usize| page.texts_in(at).map(|(_, text)| text).find(|text| text.contains(char::is_alphanumeric));
        let under = |at: usize| {
            first_text(at).filter(|text| text.len() <= LONGEST_NAME).map(|text| Place::Under(text.to_owned()))
        };
        let headings = (0..node).rev().filter(|&at| page.block(at) == Some(Block::Heading)).take(12);
        let headings = headings.filter(|&at| page.under_heading(at).contains(&node)).take(2);
        let mut places: Vec<Place> = page.header_of(node).into_iter().chain(headings).filter_map(under).collect();
        let is_container = |at: &usize| {
            use Role::*;
            !matches!(
                page.outline[*at].role,
                Generic | Paragraph | Rowgroup | Row | Listitem | Cell | Gridcell | Dialog
            )
        };
        for around in page.ancestors(node).filter(is_container).take(5) {
            let noun = Noun::Role(page.outline[around].role);
            let title =
                if page.is_column_header(around) { first_text(around).map(str::to_owned) } else { page.title(around) };
            let named = title.map(|title| self.called(noun, &title));
            places.extend(named.into_iter().chain([Thing::new(noun, "")]).map(Place::In));
        }
        places
    }
}
