//! Clauses that depend on what the page shows: conditions and waits.

use std::sync::Arc;
use std::time::Duration;

use super::{Choice, Move, Planner, Turn};
use crate::decide::local::english::{Class, Joint, Noun, Request, Segment, Token, Verb, Word, spell, verb_at};
use crate::decide::local::rank::Outcome;
use crate::page::Block;
use crate::step::{self, Locator, Order, Step, Thing};

const UNKNOWN_CONDITION: &str =
    "the only condition that it can evaluate is whether a control, a dialog or a message appears";
const LONGEST_WAIT: u32 = 60;

pub(super) fn is_condition(words: &[Word]) -> bool {
    words.get(Request::of(words).start()).is_some_and(|it| it.is(Class::Condition))
}

impl Planner<'_> {
    /// A dialog or a message that has one of the particular words, if any are given.
    pub(super) fn notice(&self, words: &[Word]) -> Option<usize> {
        let page = self.page;
        let wanted: Vec<&Word> = words
            .iter()
            .filter(|it| it.is_particular() && !it.is(Class::Presence) && !it.is(Class::Gone) || it.plain() == "error")
            .collect();
        let is_notice = |at: &usize| {
            let text = Token::quoted(&format!("{} {}", page.words(*at), page.whole_text(*at))).gist.clone();
            let has_word = wanted.iter().any(|it| text.contains(it.gist.trim_end_matches('s')));
            match page.block(*at) {
                Some(Block::Dialog) => has_word || wanted.iter().all(|it| it.plain() != "error"),
                Some(Block::Alert) => {
                    !text.is_empty()
                        && (has_word || wanted.is_empty() || page.outline[*at].role == crate::page::Role::Alert)
                }
                _ => has_word || (wanted.is_empty() && self.recall().is_new(page.outline[*at].id)),
            }
        };
        let may_be = |at: &usize| {
            !page.outline[*at].behind && matches!(page.block(*at), Some(Block::Dialog | Block::Alert | Block::Overlay))
        };
        (1..page.outline.len()).rev().filter(may_be).find(is_notice)
    }

    pub(super) fn wait(&mut self, object: &[Word]) -> Turn {
        self.plan.memory.has_asked = true;
        let is_gone = object.iter().any(|it| it.is(Class::Gone));
        if let Some(at) = object.iter().position(|it| it.is_any(&["second", "seconds", "s", "sec"])) {
            let seconds = object[..at].last().and_then(|it| it.number()).unwrap_or(1).min(LONGEST_WAIT);
            if self.timer.waited < Duration::from_secs(seconds.into()) {
                return Some(Move::Pause);
            }
            self.pass(1);
            return Some(Move::Step(Box::new(Choice { order: Order::default(), odds: Vec::new(), is_implied: false })));
        }
        let is_state = |it: &Word| {
            it.is(Class::Gone)
                || it.is_any(&[
                    "load",
                    "loads",
                    "loaded",
                    "loading",
                    "finish",
                    "finishes",
                    "finished",
                    "done",
                    "complete",
                    "completes",
                    "update",
                    "refresh",
                    "reload",
                    "moment",
                    "bit",
                    "save",
                    "saved",
                    "ready",
                    "show",
                ])
        };
        let subject: Vec<Word> = object.iter().filter(|it| !is_state(it)).cloned().collect();
        let is_notice =
            subject.iter().any(|it| matches!(it.noun(), Some(Noun::Dialog | Noun::Notice)) || it.plain() == "message");
        let name = subject.iter().find(|it| it.is_literal());
        let is_there = match name {
            Some(text) => self.shows(text),
            None if is_notice => self.notice(&subject).is_some(),
            None if subject.iter().any(|it| it.is_particular() && !it.is(Class::Presence)) => {
                self.spot_of(&subject).is_some()
            }
            None => return if self.is_loading() { Some(Move::Pause) } else { self.pass(1) },
        };
        if is_there == is_gone {
            let reason = format!("{} {}", spell(&subject), if is_gone { "is still there" } else { "does not appear" });
            return Some(if self.timer.is_up(self.page) { Move::Refuse(reason) } else { Move::Pause });
        }
        self.pass(1);
        let text = |it: &Word| Locator { thing: Thing::new(step::Noun::Text, &it.text), places: Vec::new() };
        let order = match (name.filter(|_| is_gone), self.spot_of(&subject).filter(|_| !is_gone)) {
            (Some(name), _) => Order { said: Some(Step::WaitUntilGone(text(name))), ..Order::default() },
            (_, Some((spot, _))) => Order::of(Step::WaitFor(spot)),
            _ => return None,
        };
        Some(Move::Step(Box::new(Choice { order, odds: Vec::new(), is_implied: false })))
    }

    /// Law 1: a condition is evaluated or refused.
    pub(super) fn condition(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let own = request.own();
        let at = own.iter().position(|it| it.is(Class::Condition) && !it.is_any(&["else", "provided"]))?;
        let is_fronted = at <= request.start();
        let is_courtesy = own.get(at + 1).is_some_and(|it| it.is_any(&["you", "you're"]))
            && !own[at..].iter().any(|it| it.is(Class::Presence));
        let is_quoted = |(_, it, _): (_, Outcome, _)| {
            it.reading().name.contains(&at) || it.reading().value.iter().any(|it| it.is(Class::Condition))
        };
        if !is_fronted
            && (is_courtesy
                || segment.frames()
                || request.verb == Some(Verb::Assert)
                || self.best_reading(segment, request).is_ok_and(is_quoted))
        {
            return None;
        }
        let verb = (at + 2..own.len()).find(|&it| {
            is_fronted
                && own[it - 1].is(Class::Presence)
                && verb_at(own, it).is_some()
                && !own[it].is(Class::Presence)
                && it + 1 < own.len()
        });
        let (test, body) = match is_fronted {
            true => (&own[at + 1..verb.unwrap_or(own.len())], &own[verb.unwrap_or(own.len())..]),
            false => (&own[at + 1..], &own[..at]),
        };
        let body: Vec<Word> = body[..body.iter().rposition(|it| !it.is_mark()).map_or(0, |at| at + 1)].to_vec();
        let has = |class| test.iter().any(|it| it.is(class));
        // A toggle or a disclosure that is right already is left alone anyway.
        let is_idle = has(Class::Negation)
            && test
                .iter()
                .all(|it| !it.is_particular() || it.is(Class::Negation) || it.is(Class::On) || it.plain() == "already")
            && !is_fronted
            && matches!(request.verb, Some(Verb::On | Verb::Off | Verb::Expand | Verb::Open));
        let subject: Vec<Word> =
            test.iter().filter(|it| !it.is(Class::Presence) && !it.is_grammar()).cloned().collect();
        let consequence = self
            .following()
            .enumerate()
            .take_while(|(at, it)| it.joint == Joint::And || (*at == 0 && it.joint == Joint::Then))
            .count();
        let governed = if is_fronted { consequence } else { 0 };
        let acts: Vec<Word> =
            body.iter().chain(self.following().take(governed).flat_map(|it| &it.words)).cloned().collect();
        let is_notice = subject
            .iter()
            .any(|it| matches!(it.noun(), Some(Noun::Dialog | Noun::Notice)) || it.is_any(&["message", "prompt"]));
        let last_copula =
            test.iter().rposition(|it| it.is(Class::Copula)).filter(|&at| at > 0 && test[at - 1].plain() != "there");
        let is_presence = has(Class::Presence)
            && last_copula.is_none_or(|at| {
                test[at + 1..]
                    .iter()
                    .all(|it| it.is(Class::Presence) || it.is_grammar() || it.noun() == Some(Noun::Page))
            });
        let is_own = acts.iter().any(|it| it.is(Class::Pronoun))
            || subject.iter().all(|word| !word.is_particular() || acts.iter().any(|it| it.gist == word.gist));
        if !is_idle
            && (own[at].plain() != "if"
                || has(Class::Negation)
                || !is_presence
                || !(is_notice || is_own)
                || acts.is_empty())
        {
            return Some(Some(Move::Refuse(UNKNOWN_CONDITION.to_owned())));
        }
        self.plan.memory.has_asked = true;
        let named = self.spot_of(&subject).filter(|_| !is_notice);
        let holds =
            is_idle || subject.is_empty() || if is_notice { self.notice(&subject).is_some() } else { named.is_some() };
        if !holds {
            return Some(if self.is_loading() { Some(Move::Pause) } else { self.pass(1 + governed) });
        }
        let memory = &mut self.plan.memory;
        (memory.is_optional, memory.is_pointed_out) = (!is_idle, named.is_some());
        memory.subject = named.map(|(_, name)| name);
        Some(if body.is_empty() { self.pass(1) } else { self.replace(1, vec![super::chore(segment, body)]) })
    }
}
