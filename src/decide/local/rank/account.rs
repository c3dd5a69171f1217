//! What each word of a request does, if it means a given candidate.

use std::ops::Range;

use super::Reader;
use super::candidate::{Candidate, stands_for};
use super::index::{Kind, Source};
use super::mention::{Mention, Relation};
use crate::decide::local::english::{Class, Fit, Noun, Phrase, Request, VOCABULARY, Verb, verb_at};
use crate::page::{Block, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    Verb,
    Name,
    Value,
    /// It names something around the target.
    Context,
    /// It says what kind of thing the target is, or what kind it is in.
    Noun,
    Ordinal,
    /// On or off.
    State,
    Grammar,
    Unexplained,
}

/// What a part of the request is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Zone {
    Main,
    /// What is to be achieved, where the rest says by what means.
    Aim,
    /// Why, or what will follow.
    Reason,
    /// What is not meant.
    Contrast,
}

impl Zone {
    pub(super) fn name(self) -> &'static str {
        ["main", "aim", "reason", "contrast"][self as usize]
    }
}

pub(super) struct Account<'a> {
    pub candidate: Candidate<'a>,
    pub uses: Vec<Use>,
    pub zones: Vec<Zone>,
    pub contexts: Vec<(&'a Mention<'a>, Relation)>,
    /// The words of the target's name that are said, anywhere.
    pub covered: u64,
    /// `None` where the name or the value has taken the verb's words, or the verb only says the aim.
    pub verb: Option<Verb>,
    pub is_named_by_verb: bool,
    /// The name follows "using" or "with".
    pub is_means: bool,
    pub state: Option<bool>,
}

impl Account<'_> {
    pub(super) fn fit(&self) -> Option<Fit> {
        self.candidate.name.map(|name| name.found.fit.max(name.caption.label.fit(self.covered)))
    }

    pub(super) fn with(&self, wanted: Use) -> impl Iterator<Item = usize> + '_ {
        (0..self.uses.len()).filter(move |&at| self.uses[at] == wanted)
    }

    fn is_free(&self, span: &Range<usize>) -> bool {
        span.end <= self.uses.len() && self.uses[span.clone()].iter().all(|it| *it == Use::Unexplained)
    }
}

impl<'a> Reader<'a> {
    pub(super) fn account(&self, candidate: Candidate<'a>) -> Account<'a> {
        let (request, words) = (self.request, &self.request.words);
        let length = request.parts[candidate.segments - 1].end;
        let mut account = Account {
            candidate,
            uses: vec![Use::Unexplained; length],
            zones: vec![Zone::Main; length],
            contexts: Vec::new(),
            covered: candidate.name.map_or(0, |name| name.found.covered),
            verb: request.verb,
            is_named_by_verb: false,
            is_means: false,
            state: None,
        };
        if let Some(value) = candidate.value {
            account.uses[value.span()].fill(Use::Value);
        }
        if let Some(name) = candidate.name {
            account.uses[name.found.span.clone()].fill(Use::Name);
            self.complete_name(&mut account, name);
        }
        if let Some(first) = account.uses.get(request.verb_span.start).filter(|_| request.verb.is_some()) {
            let is_idiom =
                request.verb == Some(Verb::Command) && account.uses[request.verb_span.clone()].contains(&Use::Name);
            account.is_named_by_verb = *first == Use::Name || is_idiom;
            account.verb = request.verb.filter(|_| *first == Use::Unexplained && !is_idiom);
        }
        for (span, taken) in [(0..request.start(), Use::Grammar), (request.verb_span.clone(), Use::Verb)] {
            account.uses[span].iter_mut().filter(|it| **it == Use::Unexplained).for_each(|it| *it = taken);
        }
        self.mark_zones(&mut account);
        for &(mention, relation) in &candidate.around.related {
            let (span, is_part) = (mention.found.span.clone(), mention.found.fit == Fit::Part);
            let is_telling = |at: usize| match words[at].noun() {
                Some(_) => !is_part && relation.is_record() && !self.is_kind(at, candidate),
                None => !(words[at].is_grammar() || is_part && words[at].is(Class::Pointer)),
            };
            let is_state = candidate.target.kind.is_toggle() && span.len() == 1 && self.state_at(span.start).is_some();
            // "The reports folder" does not speak of a folder that happens to be around.
            let is_general = (is_part || mention.caption.source == Source::Hint)
                && relation != Relation::Own
                && !words[span.clone()].iter().any(|it| it.is_particular());
            if account.is_free(&span)
                && !is_general
                && span.clone().any(is_telling)
                && !is_state
                && account.zones[span.start] != Zone::Contrast
            {
                account.uses[span].fill(Use::Context);
                account.contexts.push((mention, relation));
            }
        }
        for at in 0..length {
            if account.uses[at] == Use::Unexplained {
                account.uses[at] = self.use_of(at, &mut account);
            }
        }
        account
    }

    /// "Click the edit icon of Birch" says all of "Edit Birch", in two spans.
    fn complete_name(&self, account: &mut Account<'a>, name: &Mention<'_>) {
        let node = name.caption.spot.node;
        for other in self.mentions.within(node..node + 1).iter().filter(|it| std::ptr::eq(it.caption, name.caption)) {
            if account.is_free(&other.found.span) && other.found.covered & account.covered == 0 {
                account.covered |= other.found.covered;
                account.uses[other.found.span.clone()].fill(Use::Name);
            }
        }
    }

    fn mark_zones(&self, account: &mut Account<'a>) {
        let (request, candidate) = (self.request, account.candidate);
        let words = &request.words[..account.uses.len()];
        account.zones[request.aim.clone()].fill(Zone::Aim);
        let name = candidate.name.map(|name| name.found.span.clone());
        let lead =
            name.as_ref().and_then(|name| (0..name.start).rev().take(4).find(|&at| words[at].is(Class::Preposition)));
        let has_aim = |&at: &usize| {
            let is_own_verb = request.verb.is_some_and(|verb| matches!(verb, Verb::Press | Verb::Type | Verb::Set));
            words[at].is(Class::Means)
                && at >= request.verb_span.end
                && !(is_own_verb && words[at].is_any(&["with", "by"]))
                && (words[at].plain() != "by" || !matches!(request.verb, Some(Verb::Sort | Verb::Filter)))
        };
        if let Some(means) = lead.filter(has_aim).filter(|_| request.verb.is_some() && !account.is_named_by_verb) {
            account.is_means = true;
            account.zones[..means].fill(Zone::Aim);
        }
        let core = name.iter().map(|it| it.end).chain(candidate.value.map(|it| it.span().end)).max();
        let mut zone = Zone::Main;
        for at in core.unwrap_or(0).max(request.verb_span.end).min(words.len())..words.len() {
            let is_place = || words[at..].iter().take(4).any(|it| it.is(Class::Locative) || it.plain() == "next");
            let is_infinitive = words[at].plain() == "to"
                && !words[at - at.min(1)].is_any(&["next", "close", "belongs", "belonging", "it"])
                && (verb_at(words, at + 1).is_some()
                    || words.get(at + 1).is_some_and(|it| it.is_any(&["get", "be", "have", "do"]))
                    || words.get(at + 2).is_some_and(|it| it.is(Class::Determiner) || it.is(Class::Pronoun)));
            if account.uses[at] != Use::Unexplained {
            } else if VOCABULARY.phrase(Phrase::Contrast, &words[at..]).is_some() && zone != Zone::Reason {
                zone = Zone::Contrast;
            } else if is_infinitive
                || words[at].plain() == "-"
                || (words[at].plain() == "(" && Request::of(&words[at + 1..]).is_statement())
                || VOCABULARY.phrase(Phrase::Reason, &words[at..]).is_some()
                    && !(words[at].is_any(&["which", "where"]) && is_place())
            {
                zone = Zone::Reason;
            }
            account.zones[at] = zone;
            if words[at].plain() == ")" {
                zone = Zone::Main;
            }
        }
    }

    fn is_kind(&self, at: usize, candidate: Candidate<'_>) -> bool {
        self.request.words[at].noun().is_some_and(|noun| stands_for(noun, candidate.target.kind))
    }

    fn state_at(&self, at: usize) -> Option<bool> {
        let (word, next) = (&self.request.words[at], self.request.words.get(at + 1));
        let is_last = self.request.parts.iter().any(|part| part.end == at + 1);
        let is_preposition =
            word.plain() == "on" && !is_last && next.is_some_and(|it| !it.is(Class::Preposition) && !it.is_mark());
        let is_off = word.is(Class::Off) || word.is(Class::Blank);
        (is_off || (word.is(Class::On) && !is_preposition)).then_some(!is_off)
    }

    fn use_of(&self, at: usize, account: &mut Account<'_>) -> Use {
        let (words, target) = (&self.request.words, account.candidate.target);
        let has_state = target.kind.is_toggle()
            || target.element.is_some_and(|it| {
                it.checked.or(it.selected).is_some() && it.role != Role::Tab && it.role != Role::Link
            });
        let is_emptied = target.kind.is_field() && words[at].is(Class::Blank) && self.request.verb == Some(Verb::Leave);
        // "first" is an ordinal before a noun, and an adverb after one.
        let is_ordinal = VOCABULARY.ordinals.contains_key(words[at].plain())
            && (at + 1 < account.uses.len() && !words[at + 1].is_mark() || words[at - at.min(1)].is(Class::Determiner));
        let denies_name = words[at].plain() == "not"
            && account.uses.get(at + 1) == Some(&Use::Name)
            && target.kind == Kind::Checkbox
            && words[at - at.min(1)].plain() == "as";
        match self.state_at(at) {
            _ if denies_name => {
                account.state = Some(false);
                Use::State
            }
            Some(state) if (has_state || is_emptied) && account.zones[at] == Zone::Main => {
                // Of "from on to off", the last counts.
                account.state = Some(state != words[..at].last().is_some_and(|it| it.plain() == "not"));
                if let Some(before) = at.checked_sub(1).filter(|&it| words[it].plain() == "not") {
                    account.uses[before] = Use::State;
                }
                Use::State
            }
            _ if is_ordinal && account.zones[at] <= Zone::Aim => Use::Ordinal,
            _ if words[at].noun().is_some() => Use::Noun,
            _ if words[at].is_grammar()
                || words[at].is(Class::Copula) && !words[at].is(Class::Negation)
                || (words[at].plain() == "three"
                    && words.get(at + 1).is_some_and(|it| it.plain().starts_with("dot"))) =>
            {
                Use::Grammar
            }
            _ => Use::Unexplained,
        }
    }

    /// Whether the node is in such a place; `None` for a noun that is no place.
    pub(super) fn is_in(&self, noun: Noun, node: usize) -> Option<bool> {
        let page = self.index.page;
        let within =
            |blocks: &[Block]| page.ancestors(node).any(|at| page.block(at).is_some_and(|it| blocks.contains(&it)));
        Some(match noun {
            Noun::Dialog => self.index.layer(node).is_some() || within(&[Block::Alert]),
            Noun::Notice => self.index.layer(node).is_some() || within(&[Block::Alert]),
            Noun::Navigation => within(&[Block::Navigation, Block::Aside]),
            Noun::Bar => {
                within(&[Block::Header, Block::Navigation])
                    || page.ancestors(node).any(|at| page.outline[at].role == Role::Toolbar)
            }
            Noun::Footer => within(&[Block::Footer]),
            Noun::Menu | Noun::Dropdown | Noun::Option => within(&[Block::Menu, Block::Navigation, Block::Overlay]),
            Noun::Heading => within(&[Block::HeaderCell, Block::Heading, Block::Header]),
            Noun::List => within(&[Block::Table, Block::List]),
            Noun::Table => within(&[Block::Table, Block::Row]),
            Noun::Row => page.item_of(node).is_some(),
            _ => return None,
        })
    }

    /// Whether a control like the target is in the node too.
    pub(super) fn has_like_in(&self, account: &Account<'_>, node: usize) -> bool {
        let (index, own, nodes) = (self.index, account.candidate.target, self.index.page.subtree(node));
        let name = |it: &super::index::Target<'_>| {
            index.label(it).map(|it| &it.gist).filter(|_| account.candidate.name.is_some() && self.has_twin(own))
        };
        let from = index.targets.partition_point(|it| it.spot.node < nodes.start);
        let mut inside = index.targets[from..].iter().take_while(|it| it.spot.node < nodes.end);
        let may_have = account.candidate.name.is_none() || self.has_twin(own);
        may_have && inside.any(|it| it.spot != own.spot && it.kind == own.kind && name(it) == name(own))
    }

    /// Whether the ordinal is the target's among its like, and whether it is its row's.
    pub(super) fn is_counted(&self, account: &Account<'_>, at: usize) -> (bool, bool) {
        let (page, Candidate { target, name, around, .. }) = (self.index.page, account.candidate);
        let is_nth = |nodes: Vec<usize>, own: usize| {
            let wanted = VOCABULARY.ordinals[self.request.words[at].plain()];
            usize::try_from(wanted - 1).map_or(nodes.last(), |place| nodes.get(place)) == Some(&own)
        };
        let is_like =
            |other: &super::index::Target<'_>| other.kind == target.kind && !page.outline[other.spot.node].behind;
        let mut likes: Vec<usize> = match name {
            Some(name) => (self.mentions.all.iter())
                .filter(|it| {
                    it.found.span == name.found.span
                        && it.found.fit >= name.found.fit
                        && it.caption.source != Source::Value
                })
                .filter_map(|it| Some(&self.index.targets[it.caption.owner?]).filter(|it| is_like(it)))
                .map(|it| it.spot.node)
                .collect(),
            None if target.kind == Kind::Link => Vec::new(),
            None => self.index.targets.iter().filter(|it| is_like(it)).map(|it| it.spot.node).collect(),
        };
        likes.dedup();
        let item = around.item.or_else(|| page.item_of(target.spot.node));
        let rows = |item: usize| {
            page.children(page.outline[item].parent)
                .filter(move |&it| page.block(it) == page.block(item) && !page.is_header_row(it))
        };
        (is_nth(likes, target.spot.node), item.is_some_and(|item| is_nth(rows(item).collect(), item)))
    }
}
