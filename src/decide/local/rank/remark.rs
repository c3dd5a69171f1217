//! The reading in which a segment asks for nothing: it tells a story, or says how the page is or will be.

use super::features::{count, flag};
use super::mention::Mention;
use super::{Act, Feature, Kind, Outcome, Reader, Reading};
use crate::decide::local::english::{Class, Fit, Phrase, VOCABULARY, Verb};

impl Reader<'_> {
    pub(super) fn remark(&self) -> Option<Outcome> {
        let (request, own) = (self.request, self.request.own());
        let finite = request.finite_verb().filter(|_| !request.is_borrowed && !request.is_implied)?;
        // "Wish Lists" lists nothing.
        let is_name = |it: &&Mention<'_>| {
            let span = &it.found.span;
            self.index.is_of_control(it.caption)
                && it.found.fit == Fit::Exact
                && span.start == request.start()
                && span.len() > 1
                && span.contains(&finite)
        };
        if self.whole.iter().any(is_name) && !own[finite + 1..].iter().any(|it| it.is(Class::Copula)) {
            return None;
        }
        let word = |at: usize| own.get(at).map_or("<end>", |it| it.listed());
        let most = |span: std::ops::Range<usize>| {
            ["control", "text", "part"].into_iter().find(|it| self.named[span.clone()].contains(it)).unwrap_or("")
        };
        let ending = ["ed", "s"].into_iter().find(|it| own[finite].plain().ends_with(it)).unwrap_or("");
        let is_described = VOCABULARY.has_phrase(Phrase::Description, own);
        let is_wish = own.iter().any(|it| it.is_any(&["should", "must", "needs", "need"]));
        let mood =
            [["statement", "description"], ["wish", "expectation"]][usize::from(is_wish)][usize::from(is_described)];
        let mut features: Vec<Feature> = vec![
            ["remark", mood, ""],
            ["remark-verb", request.verb.map_or("none", Verb::name), flag(request.verb_span.start > request.start())],
            ["remark-first", word(0), ""],
            ["remark-finite", word(finite), ending],
            ["remark-goes-on", word(finite), word(finite + 1)],
            ["remark-last", word(own.len() - 1), ""],
            ["remark-subject", most(0..finite), mood],
            ["remark-rest", most(finite..own.len()), mood],
            ["remark-setting", flag(self.names_setting()), mood],
            ["remark-quotes", flag(own.iter().any(|it| it.is_literal())), mood],
            ["remark-state", flag(own.last().is_some_and(|it| it.is(Class::On) || it.is(Class::Off))), mood],
            ["remark-length", count(own.len() / 3), ""],
            ["remark-between", flag(self.recall.follows_remark), flag(request.is_reason)],
        ];
        features.extend((0..own.len().min(16)).map(|at| ["remark-word", word(at), ""]));
        // Only "X is Y" could be a value for a field that is missing.
        let is_told =
            own[0].is(Class::Determiner) && !own[finite].is(Class::Copula) && own[finite].plain().ends_with('s');
        let is_personal =
            own[request.start()..].first().is_some_and(|it| it.is_any(&["it", "there", "everything", "nothing"]));
        let is_had = request.verb.is_none()
            && (own[0].is_any(&["i", "we", "you"]) && own[finite].is_any(&["have", "am", "are"])
                || own[0].is_any(&["i'm", "i've", "we're", "we've"]) && !self.names_setting()
                || own[..finite].iter().any(|it| it.is_any(&["nobody", "longer"])));
        let is_time = own[0].is_any(&["once", "after"]) && request.verb.is_none() && own[finite].is(Class::Copula);
        let rest: Vec<&str> = own[finite..].iter().map(|it| it.plain()).collect();
        let is_awaited = request.verb.is_none()
            && !self.names_setting()
            && match rest[..] {
                ["should" | "must" | "will", "be", state] => {
                    state.ends_with("ed") || ["left", "gone", "there", "empty"].contains(&state)
                }
                ["should" | "must" | "will", verb, ..] => !["be", "say", "read", "contain", "have"].contains(&verb),
                _ => false,
            };
        let is_plain = (is_told && request.start() == 0 && request.verb.is_none()
            || is_described && !self.names_setting()
            || request.is_reason && request.verb.is_none() && !self.names_setting()
            || is_personal
            || is_had
            || is_time
            || is_awaited)
            && !own.iter().any(|it| it.is_any(&[":", "="]));
        let reading = Reading {
            spot: self.index.page.spot(0),
            kind: Kind::Text,
            features,
            fit: None,
            name: 0..0,
            value: Vec::new(),
            is_plain,
            is_placed: false,
            subject: None,
        };
        Some(Outcome { act: Act::Nothing, segments: 1, readings: vec![reading], probability: 0.0 })
    }
}
