//! What the model knows of a candidate. A feature is made only of fixed names and of words that the vocabulary lists,
//! so no weight can learn a site.

mod phrases;
mod words;

use std::ops::Range;

use super::Reader;
use super::account::{Account, Use};
use super::candidate::stands_for;
use super::index::{Kind, Source};
use super::mention::Mention;
use super::model::Feature;
use crate::decide::local::english::{Class, Fit, Noun, Verb, date, spell};
use crate::page::Block;

pub(super) fn count(number: usize) -> &'static str {
    ["0", "1", "2", "3", "4+"][number.min(4)]
}

pub(super) fn flag(holds: bool) -> &'static str {
    if holds { "yes" } else { "no" }
}

struct Features<'a, 'b> {
    reader: &'b Reader<'a>,
    account: &'b Account<'a>,
    all: Vec<Feature>,
    verb: &'static str,
    kind: &'static str,
    family: &'static str,
    /// How well the target is named.
    fit: &'static str,
    /// What the target looks like.
    look: &'static str,
    region: &'static str,
}

impl<'a> Reader<'a> {
    pub(super) fn features(&self, account: &Account<'a>) -> Vec<Feature> {
        let (kind, gives) = (account.candidate.target.kind, account.candidate.value.is_some());
        let verb = match account.verb {
            _ if account.is_means => "means",
            Some(verb) => verb.name(),
            None if account.is_named_by_verb => "named",
            None if self.request.is_statement() => "statement",
            None => "none",
        };
        let is_hinted = account.candidate.name.is_some_and(|it| it.caption.source == Source::Hint);
        let fit = if is_hinted { "hint" } else { account.fit().map_or("unnamed", Fit::name) };
        let family = match (kind.is_field(), gives) {
            (true, false) => "field-itself",
            (false, true) => "lists",
            _ => kind.family(),
        };
        let look = match account.candidate.target.element {
            Some(it) if it.is_field() || kind.is_toggle() => {
                if it.name.is_empty() {
                    "unlabelled"
                } else {
                    family
                }
            }
            Some(it) if it.is_bare_icon() => {
                if it.popup {
                    "bare opener"
                } else {
                    "bare icon"
                }
            }
            Some(it) if !it.visible_text().contains(char::is_alphanumeric) || !it.shows_name && it.text.is_empty() => {
                "icon"
            }
            Some(it) if it.name.len() > 40 => "long text",
            _ => "text",
        };
        let mut features =
            Features { reader: self, account, all: Vec::new(), verb, kind: kind.name(), family, fit, look, region: "" };
        features.add(if gives { "gives" } else { "acts" }, "", "");
        features.target(gives);
        features.name();
        features.value();
        features.other_words();
        features.phrases();
        features.extent();
        features.all
    }
}

impl Features<'_, '_> {
    fn add(&mut self, template: &'static str, one: &'static str, other: &'static str) {
        self.all.push([template, one, other]);
    }

    /// The word at that place, as a feature may know it.
    fn word(&self, at: Option<usize>) -> &'static str {
        match at.filter(|&at| at < self.account.uses.len()) {
            None => "<end>",
            Some(at) => match self.account.uses[at] {
                Use::Verb => "<verb>",
                Use::Name => "<name>",
                Use::Value => "<value>",
                Use::Context => "<context>",
                Use::Noun => "<noun>",
                _ => self.reader.request.words[at].listed(),
            },
        }
    }

    /// The word before the span, articles aside.
    fn lead(&self, span: &Range<usize>) -> &'static str {
        self.word((0..span.start).rev().find(|&at| !self.reader.request.words[at].is(Class::Determiner)))
    }

    fn target(&mut self, gives: bool) {
        let (reader, candidate) = (self.reader, self.account.candidate);
        let (index, page, target) = (reader.index, reader.index.page, candidate.target);
        let (verb, kind, family, fit, node) = (self.verb, self.kind, self.family, self.fit, target.spot.node);
        self.add(if gives { "verb-gives" } else { "verb-acts" }, verb, kind);
        self.add(if gives { "verb-gives" } else { "verb-acts" }, verb, family);
        self.add(if gives { "fit-gives" } else { "fit-acts" }, fit, family);
        self.add("fit", fit, "");
        self.add("fit-kind", fit, kind);
        self.add("verb-fit", verb, fit);
        if self.account.verb.is_some() {
            self.add("verb-word", reader.request.words[reader.request.verb_span.start].listed(), family);
        }
        let regions = [
            (Block::Dialog, "dialog"),
            (Block::Menu, "menu"),
            (Block::Overlay, "overlay"),
            (Block::HeaderCell, "column"),
            (Block::Heading, "heading"),
            (Block::Row, "row"),
            (Block::Navigation, "navigation"),
            (Block::Footer, "footer"),
            (Block::Header, "header"),
            (Block::Form, "form"),
            (Block::Item, "item"),
        ];
        let region =
            page.ancestors(node).find_map(|at| regions.iter().find(|(block, _)| page.block(at) == Some(*block)));
        let region = region.map_or("body", |(_, name)| name);
        self.region = region;
        self.add("region", region, family);
        self.add("look", self.look, fit);
        if target.kind == Kind::Search {
            let is_chrome = [Noun::Navigation, Noun::Bar].iter().any(|it| reader.is_in(*it, node) == Some(true));
            self.add("search-among", count(reader.count(Kind::Search)), flag(is_chrome));
        }
        if !matches!(self.account.verb, None | Some(Verb::Press)) {
            self.add("verb-region", verb, region);
        }
        let names_row = self.account.contexts.iter().any(|(_, relation)| relation.is_record());
        if candidate.around.item.is_some() && !names_row && self.account.with(Use::Ordinal).next().is_none() {
            self.add(
                "row-unsaid",
                flag(reader.has_like_in(self.account, page.outline[candidate.around.item.unwrap_or(0)].parent)),
                if candidate.name.is_none() { "unnamed" } else { family },
            );
        }
        if reader.has_twin(target) {
            let is_filled = target.element.is_some_and(|it| it.filled);
            self.add("twin", flag(names_row), if is_filled { "filled" } else { family });
        }
        if target.element.is_some_and(|it| it.disabled || it.covered) {
            self.add("out-of-reach", "", "");
        }
        if reader.has_dialog && page.enclosing(node, Block::Dialog).is_none() {
            self.add("outside-dialog", "", "");
        }
        let element = target.element;
        if element.is_some_and(|it| it.submits) {
            self.add("submits", verb, flag(candidate.name.is_some()));
        }
        if element.is_some_and(|it| it.selected == Some(true) || it.expanded == Some(true)) {
            self.add("is-open", verb, flag(gives));
        }
        if self.account.state.is_some() {
            self.add("state", verb, family);
        }
        if reader.recall.field == Some(target.spot.id) {
            self.add("recent-field", fit, flag(gives));
        }
        if candidate.name.is_none() {
            self.add("unnamed-among", count(reader.count(target.kind)), family);
            self.add(
                "unnamed-label",
                flag(
                    index.label(target).is_some_and(|it| it.length() <= 4)
                        && !element.is_some_and(|it| it.name.is_empty()),
                ),
                family,
            );
            if let Some((job, _)) = index.job(target).filter(|_| family == "pressed") {
                self.add("job", verb, job.name());
            }
            let leads = candidate.around.item.is_some_and(|item| {
                page.controls_in(item)
                    .find(|it| Some(it.role) == element.map(|it| it.role))
                    .is_some_and(|it| it.node == node)
            });
            let ends = candidate
                .around
                .item
                .is_some_and(|item| page.controls_in(item).next_back().is_some_and(|it| it.node == node));
            if element.is_some_and(|it| it.is_bare_icon()) {
                self.add("unnamed-icon", flag(ends), flag(names_row));
            }
            self.add("unnamed-in-record", flag(names_row), family);
            self.add("unnamed-leads-row", flag(leads), kind);
        }
    }

    fn name(&mut self) {
        let (account, words) = (self.account, &self.reader.request.words);
        let Some(name) = account.candidate.name else { return };
        let (span, label, fit, family) = (name.found.span.clone(), &name.caption.label, self.fit, self.family);
        let own = &words[span.clone()];
        self.add("source", name.caption.source.name(), fit);
        self.add("name-words", count(account.with(Use::Name).count()), fit);
        self.add("name-lead", self.lead(&span), family);
        self.add("name-next", self.word(Some(span.end)), family);
        self.add("name-side", if span.end <= self.reader.request.verb_span.start { "before" } else { "after" }, family);
        // In "the menu of Birch" and "the link in the Birch row", another noun says what is meant.
        let head = (self.reader.request.verb_span.end..span.start)
            .take_while(|&at| !words[at].is(Class::Preposition))
            .filter(|&at| account.uses[at] == Use::Noun)
            .last();
        if let Some(noun) = head
            .filter(|&at| words[at..span.start].iter().any(|it| it.is(Class::Preposition)))
            .and_then(|at| words[at].noun())
        {
            self.add("name-qualifies", noun.name(), family);
            self.add(
                "name-qualifies",
                flag(stands_for(noun, account.candidate.target.kind)),
                words.get(span.end).and_then(|it| it.noun()).map_or("", |it| it.name()),
            );
        }
        self.add("source-family", name.caption.source.name(), family);
        if name.caption.source == Source::Hint {
            self.add("hint-bare", flag(account.candidate.target.element.is_some_and(|it| it.name.is_empty())), family);
        } else if account.fit() == Some(Fit::Core) {
            self.add("omitted", count(label.omitted(account.covered)), "");
        }
        let is_rival = |it: &&&Mention<'_>| {
            it.found.span == span && it.caption.source == Source::Name && it.found.fit > name.found.fit
        };
        let rival = self
            .reader
            .whole
            .iter()
            .filter(is_rival)
            .find_map(|it| it.caption.owner.map(|owner| self.reader.index.targets[owner].kind));
        self.add("better-named", rival.map_or("none", Kind::family), family);
        let (alike, others) = self.reader.rivals(account.candidate.target, name);
        self.add("rivals", count(alike.min(2)), fit);
        self.add("rivals-of-other-kinds", count(others.min(2)), family);
        self.add("name-zone", account.zones[span.start].name(), family);
        let flags = [
            ("name-quoted", own.iter().any(|it| it.is_literal())),
            ("name-loose", name.found.is_loose),
            ("name-reordered", !name.found.is_in_order),
            ("name-split", account.covered != name.found.covered),
            ("name-generic", !own.iter().any(|it| it.is_particular())),
            ("name-noun", own.iter().all(|it| it.noun().is_some() || it.is_grammar())),
            ("name-same-case", spell(own) == label.text),
            ("name-is-verb", account.is_named_by_verb && span.end <= self.reader.request.verb_span.end),
            ("name-in-prelude", span.end <= self.reader.request.start() && span.end < account.uses.len()),
            (
                "name-in-brackets",
                words[..span.start].iter().rfind(|it| it.is_any(&["(", ")"])).is_some_and(|it| it.plain() == "("),
            ),
            (
                "name-inside-longer",
                self.reader.whole.iter().any(|it| {
                    it.found.span.len() > span.len()
                        && it.found.span.start <= span.start
                        && it.found.span.end >= span.end
                }),
            ),
        ];
        for (template, _) in flags.into_iter().filter(|(_, holds)| *holds) {
            self.add(template, "", "");
            self.add(template, fit, family);
        }
        if let Some(verb) = self.reader.request.verb.filter(|_| account.is_named_by_verb) {
            self.add("named-by", verb.name(), flag(span.end > self.reader.request.verb_span.end));
            self.add("named-by", verb.name(), family);
        }
        if account.fit() == Some(Fit::Part) && name.caption.source != Source::Hint {
            let missing = label.missing(account.covered);
            self.add("missing", count(missing), family);
            self.add("missing-of", count(missing), count(label.length() - missing));
            self.add("part-begins", flag(label.begins_with(account.covered)), family);
        }
    }

    fn value(&mut self) {
        let (account, request) = (self.account, self.reader.request);
        let Some(value) = account.candidate.value else { return };
        let (span, kind, verb) = (value.span(), self.kind, self.verb);
        let own = &request.words[span.clone()];
        let form = match own {
            _ if value.known.is_some() => "option",
            [only] if only.is_literal() => "quoted",
            [only] if only.number().is_some() || only.text.parse::<f64>().is_ok() => "number",
            _ if own.len() < 7 && date::values(own, self.reader.recall.today).is_some() => "date",
            _ if own.iter().any(|it| it.has_quotes()) => "mixed",
            [_] => "word",
            _ => "words",
        };
        let is_bare = matches!(form, "word" | "words" | "mixed");
        let (lead, next) = (self.lead(&span), self.word(Some(span.end)));
        let name = account.candidate.name.map(|name| name.found.span.clone());
        let side = name.as_ref().map_or("alone", |name| if name.start < span.start { "after" } else { "before" });
        self.add("value", form, "");
        self.add("value", form, kind);
        self.add("value-fit", form, self.fit);
        self.add("value-side", side, verb);
        self.add("value-lead", lead, side);
        self.add("value-next", next, side);
        self.add("value-lead-bare", lead, flag(is_bare));
        self.add("value-next-bare", next, flag(is_bare));
        self.add("value-verb-lead", verb, lead);
        self.add("value-zone", account.zones[span.start].name(), "");
        if let Some(name) = &name {
            self.add("value-name-lead", self.lead(name), side);
        }
        if let Some(known) = value.known {
            self.add("option", known.found.fit.name(), flag(own.iter().any(|it| it.is_particular())));
        }
        if request.words[..span.start].last().is_some_and(|it| it.is(Class::Determiner)) {
            self.add("value-after-article", form, side);
        }
        if !is_bare {
            return;
        }
        self.add("value-words", count(own.len().div_ceil(2)), kind);
        let class = |at: usize| match &own[at] {
            word if word.is_grammar() => word.listed(),
            word if word.noun().is_some() => "<noun>",
            word if word.is(Class::Thing) => "<thing>",
            word if word.is(Class::Pointer) => "<pointer>",
            _ => "<other>",
        };
        self.add("value-first", class(0), "");
        self.add("value-last", class(own.len() - 1), "");
        for at in (1..own.len().min(12).saturating_sub(1)).filter(|&at| class(at) != "<other>") {
            self.add("value-has", class(at), "");
        }
        let inside =
            self.reader.whole.iter().filter(|it| span.start <= it.found.span.start && it.found.span.end <= span.end);
        let named =
            inside.filter_map(|it| Some((self.reader.index.targets[it.caption.owner?].kind, it.found.span == span)));
        if let Some((kind, is_all)) = named.max_by_key(|(kind, is_all)| (*kind != Kind::Text, *is_all)) {
            self.add("value-names", kind.family(), flag(is_all));
        }
    }

    fn extent(&mut self) {
        let (account, reader) = (self.account, self.reader);
        let (segments, words) = (account.candidate.segments, &reader.request.words);
        let last = account.uses.len() - 1;
        let ends_open = account.uses[last] == Use::Value
            && !words[last].is_literal()
            && account.candidate.value.is_some_and(|it| it.known.is_none());
        if let Some(sequel) = reader.sequels.get(segments).filter(|it| ends_open && **it != "verb") {
            self.add("stops-before", sequel, "");
        }
        for at in 1..segments {
            let joint = reader.request.parts[at - 1].end;
            let by = if account.uses[joint] == Use::Value { self.kind } else { "name" };
            self.add("goes-on", reader.sequels[at], flag(by == "name"));
            self.add("goes-on-past", words[joint].listed(), by);
        }
    }
}
