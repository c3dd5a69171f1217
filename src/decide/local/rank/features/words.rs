//! The features of the words that are neither the name nor the value.

use super::{Features, count, flag};
use crate::decide::local::english::{Class, Fit, Noun, Word};
use crate::decide::local::rank::account::{Use, Zone};
use crate::decide::local::rank::candidate::stands_for;

impl Features<'_, '_> {
    pub(super) fn other_words(&mut self) {
        let (reader, account, fit, family) = (self.reader, self.account, self.fit, self.family);
        let (words, target) = (&reader.request.words, account.candidate.target);
        let is_named = flag(account.candidate.name.is_some());
        for (mention, relation) in &account.contexts {
            let (span, relation) = (&mention.found.span, relation.name());
            let zone = account.zones[span.start];
            if zone == Zone::Reason {
                self.add("context-in-reason", relation, "");
                continue;
            }
            self.add("context", relation, mention.found.fit.name());
            self.add("context-named", relation, is_named);
            self.add("context-family", relation, family);
            self.add("context-lead", self.lead(span), is_named);
            self.add("context-words", count(span.len()), flag(words[span.clone()].iter().any(|it| it.is_particular())));
            if account.candidate.name.is_none() || reader.has_twin(target) {
                let common = reader.index.page.common(target.spot.node, mention.caption.spot.node);
                self.add(
                    "context-singles-out",
                    flag(!reader.has_like_in(account, common)),
                    if mention.found.fit > Fit::Part { is_named } else { "part" },
                );
            }
            let (side, gap) = self.bearing(mention.caption.spot.node);
            self.add("context-side", side, self.lead(span));
            self.add("context-gap", gap, is_named);
            if relation == "row" && mention.found.fit > Fit::Part && account.candidate.name.is_none() {
                let row = account.candidate.around.item.filter(|&it| !reader.has_like_in(account, it));
                self.add("alone-in-row", if row.is_some() { self.verb } else { "" }, family);
            }
            self.add("context-source", mention.caption.source.name(), relation);
            let owner = mention.caption.owner.map(|owner| reader.index.targets[owner].kind);
            if let Some(owner) = owner.filter(|_| mention.found.fit > Fit::Part && relation != "own") {
                self.add("context-control", owner.family(), self.lead(span));
            }
        }
        let mut unexplained = 0;
        for (at, word) in words.iter().enumerate().take(account.uses.len()) {
            let zone = account.zones[at].name();
            let touches = |other: Option<usize>| other.and_then(|it| account.uses.get(it)) == Some(&Use::Name);
            let side = match (touches(at.checked_sub(1)), touches(Some(at + 1))) {
                (true, _) => "after-name",
                (_, true) => "before-name",
                _ => "apart",
            };
            match (account.uses[at], word.noun()) {
                (Use::Unexplained | Use::Noun | Use::Grammar, _) if account.zones[at] > Zone::Aim => {
                    let opens = at == 0 || account.zones[at - 1] != account.zones[at];
                    self.add(if opens { "aside" } else { "aside-word" }, zone, if opens { word.listed() } else { "" });
                }
                (Use::Noun, Some(noun)) => {
                    let is_lead = |it: &&Word| it.is(Class::Preposition) || it.plain() == ",";
                    let lead = words[..at]
                        .iter()
                        .rev()
                        .take(at.saturating_sub(reader.request.verb_span.end).max(5))
                        .find(is_lead);
                    let follows_verb = (reader.request.verb_span.end..=at).contains(&at)
                        && !words[reader.request.verb_span.end..at].iter().any(|it| it.is(Class::Preposition));
                    let is_own = side != "apart"
                        || follows_verb
                        || lead.is_none_or(|it| it.is(Class::Means) && it.plain() != "by")
                        || account.candidate.value.is_some();
                    let is_own = is_own && !matches!(noun, Noun::Bar | Noun::Navigation | Noun::Footer | Noun::Table);
                    if is_own && account.zones[at] == Zone::Main {
                        self.add("noun", noun.name(), self.kind);
                        self.add("noun-region", noun.name(), self.region);
                        self.add("noun-look", word.listed(), self.look);
                        self.add("noun-fits", flag(stands_for(noun, target.kind)), is_named);
                    } else {
                        self.add("noun-apart", noun.name(), family);
                    }
                    if let Some(is_in) = reader.is_in(noun, target.spot.node) {
                        self.add("place", noun.name(), flag(is_in));
                    }
                }
                (Use::Ordinal, _) => {
                    let (among_like, among_rows) = reader.is_counted(account, at);
                    self.add("ordinal", flag(among_like), flag(among_rows));
                    self.add(
                        "ordinal-of",
                        words.get(at + 1).and_then(|it| it.noun()).map_or("", |it| it.name()),
                        flag(among_rows),
                    );
                }
                (Use::Grammar, _) if at >= reader.request.start() => {
                    self.add("grammar", word.listed(), flag(account.candidate.value.is_some()))
                }
                (Use::Unexplained, _) => {
                    let class = match () {
                        () if word.is(Class::Pointer) => "pointer",
                        () if word.is(Class::Thing) => "thing",
                        () if self.is_head(at) => "head",
                        () if word.text.contains(|it: char| it.is_ascii_digit() || "@_/".contains(it)) => "code",
                        () if word.listed() != "<other>" && !word.is(Class::Common) => "listed",
                        () => "other",
                    };
                    self.add("unexplained", class, zone);
                    self.add("unexplained-word", word.listed(), "");
                    let describes =
                        words.get(at + 1).and_then(|it| it.noun()).is_some_and(|it| stands_for(it, target.kind));
                    self.add(if describes { "unexplained-kind" } else { "unexplained-look" }, self.look, is_named);
                    if class == "pointer" {
                        self.add("pointer", word.listed(), self.quarter());
                        continue;
                    }
                    if class == "head" || class == "thing" {
                        self.add(class, side, fit);
                        self.add("kind-word", reader.named[at], flag(reader.has_twin(target)));
                        continue;
                    }
                    unexplained += usize::from(account.zones[at] == Zone::Main);
                    self.add("unexplained-side", class, side);
                    self.add("unexplained-lead", self.lead(&(at..at + 1)), zone);
                    self.add("unexplained-names", reader.named[at], zone);
                    self.add("unexplained-fit", fit, zone);
                    self.add(
                        "unexplained-twin",
                        flag(reader.has_twin(target)),
                        flag(account.candidate.around.item.is_some()),
                    );
                }
                _ => {}
            }
        }
        self.add("unexplained-count", count(unexplained), is_named);
        if unexplained == 0 && account.candidate.value.is_some_and(|it| it.known.is_some()) {
            self.add("plain-option", flag(account.contexts.is_empty()), is_named);
        }
        let told = account.contexts.iter().filter(|(it, _)| account.zones[it.found.span.start] == Zone::Main).count();
        self.add(
            "left-over",
            ["none", "context", "words", "both"][usize::from(told > 0) + 2 * usize::from(unexplained > 0)],
            fit,
        );
    }

    /// Whether the word says what sort of thing a name stands for: "the apples node", "the run 49", "Share the report".
    fn is_head(&self, at: usize) -> bool {
        let (words, uses) = (&self.reader.request.words, &self.account.uses);
        let names = |at: &usize| matches!(uses.get(*at), Some(Use::Name | Use::Context));
        let has_article = (0..at).rev().find(|it| !names(it)).is_some_and(|it| words[it].is(Class::Determiner));
        let ends = words[..uses.len()].get(at + 1).is_none_or(|it| it.is_grammar());
        let follows_name = at > 0 && names(&(at - 1));
        let follows_verb = self.account.is_named_by_verb && at == self.reader.request.verb_span.end + 1;
        has_article
            && words[at].plain().bytes().all(|it| it.is_ascii_lowercase())
            && if follows_name || follows_verb { ends } else { names(&(at + 1)) }
    }

    /// On which side of the node the target is, and how far from it.
    fn bearing(&self, node: usize) -> (&'static str, &'static str) {
        let outline = &self.reader.index.page.outline;
        let (own, other) = (outline[self.account.candidate.target.spot.node].rect, outline[node].rect);
        let across = (own.x - other.x - other.width).max(other.x - own.x - own.width).max(0.0);
        let down = (own.y - other.y - other.height).max(other.y - own.y - own.height).max(0.0);
        let side = match (across > 0.0, down > 0.0) {
            (false, false) => "touching",
            (true, false) => {
                if own.x < other.x {
                    "left"
                } else {
                    "right"
                }
            }
            (_, true) => {
                if own.y < other.y {
                    "above"
                } else {
                    "below"
                }
            }
        };
        (side, count(((across + 2.0 * down) / 12.0).max(1.0).log(3.0) as usize))
    }

    /// Where on the screen the target is, for "at the top" and "on the left".
    fn quarter(&self) -> &'static str {
        let (x, y) = self.reader.index.page.outline[self.account.candidate.target.spot.node].rect.middle();
        [["top-left", "top", "top-right"], ["left", "middle", "right"], ["low-left", "low", "low-right"]]
            [usize::from(y > 130.0) + usize::from(y > 520.0)][usize::from(x > 320.0) + usize::from(x > 860.0)]
    }
}
