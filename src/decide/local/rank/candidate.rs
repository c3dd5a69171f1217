//! Every step that a request may mean: a target, the span that names it, and the span that is its value.

use std::ops::Range;

use super::Reader;
use super::index::{Kind, Source, Target};
use super::mention::{Mention, Surroundings};
use crate::decide::local::english::{Class, Fit, Noun, VOCABULARY, Verb, Word, spell};

/// A value begins at one of the first few places where it can, and ends at one of the first or last few. That keeps
/// the work linear in its length.
const CUTS: usize = 5;
/// So many of the spans that name a target are tried.
const NAMES: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub target: &'a Target<'a>,
    pub around: &'a Surroundings<'a>,
    pub name: Option<&'a Mention<'a>>,
    pub value: Option<Value<'a>>,
    /// How many of the request's segments it takes.
    pub segments: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    start: usize,
    end: usize,
    /// The option of a native select that it names, or what the field holds already.
    pub known: Option<&'a Mention<'a>>,
}

impl Value<'_> {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.end
    }
}

impl<'a> Reader<'a> {
    /// The best mention of each span that names the target.
    pub(super) fn names(&self, place: usize, target: &Target<'_>) -> Vec<&'a Mention<'a>> {
        let is_name = |it: &&Mention<'_>| {
            it.caption.owner == Some(place)
                && !matches!(it.caption.source, Source::Value | Source::Option)
                && (target.kind != Kind::Text || it.found.fit > Fit::Part)
        };
        let own = self.mentions.within(self.index.page.subtree(target.spot.node));
        let mut names: Vec<&Mention<'_>> = own.iter().filter(is_name).collect();
        names.sort_by_key(|it| std::cmp::Reverse((it.found.fit, it.found.span.len())));
        let mut seen = Vec::new();
        names.retain(|it| {
            !seen.contains(&it.found.span) && {
                seen.push(it.found.span.clone());
                true
            }
        });
        names.truncate(NAMES);
        names
    }

    /// Whether the request may mean the target without naming it: by its kind, its place or its job.
    pub(super) fn may_go_unnamed(&self, target: &Target<'_>) -> bool {
        use Verb::*;
        let (words, kind) = (self.request.own(), target.kind);
        let is_kind = |word: &Word| word.noun().is_some_and(|noun| stands_for(noun, kind));
        let is_counted = || words.iter().any(|word| VOCABULARY.ordinals.contains_key(word.plain()));
        let by_verb = match self.request.verb {
            Some(Submit | Confirm | Close | Search) => {
                matches!(kind, Kind::Button | Kind::Clickable | Kind::Link) && self.index.job(target).is_some()
                    || target.element.is_some_and(|it| it.submits)
            }
            Some(Expand | Collapse) => target.element.is_some_and(|it| it.expanded.is_some() || it.is_bare_icon()),
            _ => false,
        };
        kind != Kind::Text
            && (kind.is_field() || kind.is_toggle() || by_verb || words.iter().any(is_kind) || is_counted())
    }

    pub(super) fn candidates(
        &self,
        place: usize,
        around: &'a Surroundings<'a>,
        name: Option<&'a Mention<'a>>,
    ) -> Vec<Candidate<'a>> {
        let (target, parts) = (&self.index.targets[place], &self.request.parts);
        let span = name.map(|name| name.found.span.clone());
        let own = self.mentions.within(self.index.page.subtree(target.spot.node));
        let known = |source: Source| {
            let is_whole = move |it: &&Mention<'_>| {
                it.caption.owner == Some(place)
                    && it.caption.source == source
                    && it.found.fit > Fit::Part
                    && !it.found.is_loose
            };
            let is_apart = |it: &&Mention<'_>| span.as_ref().is_none_or(|name| !overlap(name, &it.found.span));
            let value =
                |it: &'a Mention<'a>| Value { start: it.found.span.start, end: it.found.span.end, known: Some(it) };
            let fitting = || own.iter().filter(is_whole).filter(is_apart);
            // "+2" is not "-2".
            let is_spelt =
                |it: &Mention<'_>| spell(&self.request.words[it.found.span.clone()]) == it.caption.label.text;
            let is_outdone = |it: &Mention<'_>| {
                !is_spelt(it) && fitting().any(|other| other.found.span == it.found.span && is_spelt(other))
            };
            fitting().filter(|it| !is_outdone(it)).map(value).collect::<Vec<_>>()
        };
        let is_led = name.is_some_and(|it| it.caption.source == Source::Lead) && !target.kind.is_toggle();
        let takes_value = target.kind.is_field() || (target.kind == Kind::Opener && name.is_some()) || is_led;
        let mut values = match target.kind {
            Kind::Select => known(Source::Option),
            Kind::Combobox if target.element.is_some_and(|it| !it.editable) => known(Source::Value),
            _ => Vec::new(),
        };
        if takes_value && target.kind != Kind::Select && (name.is_some() || self.may_take_value(target, around)) {
            let spans = parts.iter().flat_map(|part| self.value_spans(span.clone(), part.end));
            for new in spans.map(|span| Value { start: span.start, end: span.end, known: None }) {
                values.extend(Some(new).filter(|new| values.iter().all(|old| old.span() != new.span())));
            }
        }
        let mut candidates = Vec::new();
        for value in values.into_iter().map(Some).chain([None]) {
            let end = span.iter().map(|it| it.end).chain(value.map(|it| it.end)).max().unwrap_or(0);
            let least = parts.iter().position(|part| part.end >= end).unwrap_or(0);
            // The name of a row may go on past a joint as well.
            let crosses = |at: &usize| around.related.iter().any(|(it, _)| it.found.span.contains(&parts[*at].end));
            let most = (least..parts.len()).find(|at| !crosses(at)).unwrap_or(parts.len() - 1);
            candidates.extend((least..=most).map(|last| Candidate { target, around, name, value, segments: last + 1 }));
        }
        candidates
    }

    fn may_take_value(&self, target: &Target<'_>, around: &Surroundings<'_>) -> bool {
        let is_kind = |word: &Word| word.noun().is_some_and(|noun| stands_for(noun, target.kind));
        self.recall.field == Some(target.spot.id)
            || self.count(target.kind) == 1
            || target.kind == Kind::Search
            || self.request.verb == Some(Verb::Search)
            || self.request.own().iter().any(is_kind)
            || around.related.iter().any(|(_, relation)| relation.is_record())
    }

    /// The spans on either side of the name that end by `end`, and are set off from the words around them.
    fn value_spans(&self, name: Option<Range<usize>>, end: usize) -> Vec<Range<usize>> {
        let (words, verb) = (&self.request.words, &self.request.verb_span);
        let start = name.as_ref().map(|name| name.start);
        let name_is_later = |at: usize| start.is_none_or(|start| start > at);
        let assigns = |word: &Word| word.is_any(&[":", "=", "-", ">"]) || word.is(Class::Copula);
        let sides = match name {
            Some(name) if name.end > end => return Vec::new(),
            Some(name) if name.end <= verb.start && !words.get(name.end).is_some_and(assigns) => [verb.end..end, 0..0],
            Some(name) => [verb.end..name.start, name.end..end],
            None => [verb.end..end, 0..0],
        };
        let sets_off = |word: &Word| word.is_grammar() || word.noun().is_some() || word.is(Class::Thing);
        let is_emphasis = |at: usize| {
            let is_kept_stop = words[at].plain() == "." && at + 1 == words.len();
            (words[at].is_any(&["!", "?"]) || is_kept_stop) && !words[at].follows_space
        };
        // As in `Type tag:"new"`.
        let is_joined = |at: usize| {
            !verb.is_empty()
                && at == verb.end + 2
                && !words[at].follows_space
                && words[at - 1].is_mark()
                && name_is_later(at)
        };
        let mut spans = Vec::new();
        for side in sides.into_iter().filter(|side| !side.is_empty()) {
            spans.extend(side.clone().filter(|&at| words[at].has_quotes() && !is_joined(at)).map(|at| at..at + 1));
            let may_start = |&at: &usize| {
                let is_free = at == side.start || at == verb.end || sets_off(&words[at - 1]);
                is_free && !words[at].is_any(&[":", "=", ",", "(", ")", ">", "-", "to", "with", "as", "into"])
            };
            let may_end = |&at: &usize| {
                let is_free = at == side.end || (sets_off(&words[at]) && !is_emphasis(at));
                is_free && (!words[at - 1].is_mark() || is_emphasis(at - 1) || words[at - 1].is_any(&[")", "%", "*"]))
            };
            let ends: Vec<usize> = (side.start + 1..=side.end).filter(may_end).collect();
            for start in side.clone().filter(may_start).take(CUTS + 2) {
                let ends = &ends[ends.partition_point(|&end| end <= start)..];
                let kept = ends.iter().enumerate().filter(|(at, _)| *at < CUTS || at + CUTS >= ends.len());
                spans.extend(kept.map(|(_, &end)| start..end).filter(|span| may_be_value(words, span)));
            }
        }
        spans
    }
}

fn may_be_value(all: &[Word], span: &Range<usize>) -> bool {
    let (words, before) = (&all[span.clone()], all[..span.start].last());
    // A word for a kind of control is a value only where one is due, and a small word only where it is assigned.
    let is_due =
        before.is_some_and(|it| it.is_any(&["to", "as", "with", "type", "enter", "select", "choose", "pick", "for"]));
    let says_something = words.iter().any(|it| !it.is_grammar() && it.noun().is_none() || it.number().is_some())
        || matches!(words, [only] if only.noun().is_some() && is_due)
        || before.is_some_and(|it| it.is_any(&[":", "="])) && !words[0].is_mark();
    let count = |mark: &str| words.iter().filter(|it| it.plain() == mark).count();
    let opens = words.iter().filter(|it| !it.is_literal() && it.text.contains('(') && !it.text.contains(')')).count();
    let has_quotes = words.iter().any(|it| it.has_quotes());
    says_something
        && opens == count(")")
        && (!has_quotes || (!words[0].has_quotes() && (words.len() > 3 || words.len() == 3 && words[1].is_mark())))
}

pub(super) fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// Whether people may call a control of that kind so.
pub(super) fn stands_for(noun: Noun, kind: Kind) -> bool {
    use Kind::*;
    match noun {
        Noun::Button | Noun::Icon => matches!(kind, Button | Opener | Clickable | Link),
        Noun::Link => matches!(kind, Link | Clickable),
        Noun::Field | Noun::Text => kind.is_field(),
        Noun::Area => kind == Area,
        Noun::Box => kind.takes_text() || kind == Checkbox,
        Noun::Checkbox | Noun::Switch => kind == Checkbox,
        Noun::Radio => kind == Radio,
        Noun::Slider => kind == Quantity,
        Noun::Dropdown | Noun::Menu => matches!(kind, Select | Combobox | Opener | Button),
        Noun::List => matches!(kind, Select | Combobox),
        Noun::Option => matches!(kind, Option | MenuItem | Radio),
        Noun::Tab => kind == Tab,
        Noun::Section => matches!(kind, Opener | Tab),
        Noun::Row => matches!(kind, Link | Checkbox | Clickable | Option),
        _ => false,
    }
}
