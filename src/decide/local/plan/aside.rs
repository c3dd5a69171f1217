//! Clauses that ask for no action of their own: remarks, prohibitions, conditions and waits.

use std::sync::Arc;
use std::time::Duration;

use super::{Choice, Miss, Move, Planner, Turn};
use crate::decide::local::english::{
    Class, Joint, Noun, Phrase, Request, Segment, Token, VOCABULARY, Verb, Word, spell, verb_at,
};
use crate::decide::local::rank::{self, Kind, Outcome};
use crate::page::{Block, Spot};
use crate::step::{self, Locator, Order, Step, Thing};

pub(crate) const SAYS_NOTHING: &str = "it does not say what to do";
pub(crate) const NEEDS_REASONING: &str = "it takes knowledge or judgement";
const UNKNOWN_CONDITION: &str =
    "the only condition that it can evaluate is whether a control, a dialog or a message appears";
const LONGEST_WAIT: u32 = 60;

pub(super) fn is_condition(words: &[Word]) -> bool {
    words.get(Request::of(words).start()).is_some_and(|it| it.is(Class::Condition))
}

impl Planner<'_> {
    pub(super) fn remark(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let (own, object) = (request.own(), request.object());
        let is_order = |at: usize| verb_at(own, at).is_some_and(|(verb, _)| verb.is_gesture());
        // "Switch between the tabs to find and click X" says where to look, which the decider does anyway.
        let is_search_hint = matches!(own, [.., to, find] if to.plain() == "to" && find.is_any(&["find", "locate"]));
        let next_finds = self
            .following()
            .next()
            .is_some_and(|it| matches!(&it.words[..], [to, find] if to.plain() == "to" && find.plain() == "find"));
        if own.iter().all(|it| it.is_mark())
            || VOCABULARY.phrase(Phrase::Closing, own).is_some_and(|it| it == own.len() && !self.is_a_name(own))
            || is_search_hint
            || next_finds
        {
            return Some(self.pass(1));
        }
        if self.is_summary(request) {
            return Some(self.pass(1));
        }
        if let Some(count) = self.listed_remark(segment) {
            return Some(self.pass(count));
        }
        let next = self.following().next();
        let is_place = own.iter().all(|it| it.noun().is_some() || it.is(Class::Pointer))
            && next.is_some_and(|it| it.joint == Joint::Arrow);
        let is_recalled =
            next.is_some_and(|it| it.joint == Joint::Stop && it.words.iter().any(|it| it.is_any(&["it", "that"])));
        let is_story = request.verb.is_none()
            && own.get(1).is_some_and(|it| it.plain().ends_with("ed"))
            && own.iter().any(|it| it.has_quotes());
        let is_start = own[0].plain() == "starting" && VOCABULARY.phrase(Phrase::Description, own).is_some();
        if (is_place && !self.is_a_name(own)) || (is_story && is_recalled) || is_start {
            self.point_out(own);
            return Some(self.pass(1));
        }
        let rest = &own[request.start()..];
        let is_description = VOCABULARY.has_phrase(Phrase::Description, own) && !self.is_a_name(rest);
        let sees = request.verb == Some(Verb::Open)
            && own[request.verb_span.start].plain().starts_with("see")
            && request.start() > 0;
        Some(match request.verb {
            Some(Verb::Refrain) if !self.is_a_name(rest) => {
                let is_about_sending =
                    (0..own.len()).any(|at| verb_at(own, at).is_some_and(|(verb, _)| verb == Verb::Submit));
                self.plan.memory.debt.take_if(|_| is_about_sending);
                // "Without changing the title tick Private" goes on with an order.
                let order =
                    (request.verb_span.end + 2..own.len()).find(|&at| is_order(at) && !own[at - 1].is_grammar());
                let listed = self
                    .following()
                    .take_while(|it| {
                        it.joint == Joint::And
                            && it.link.iter().all(|it| it.plain() == "and")
                            && own[request.verb_span.start].plain() != "without"
                    })
                    .count();
                match order.filter(|_| own[request.verb_span.start].plain() == "without") {
                    Some(at) => self.replace(1, vec![super::chore(segment, own[at..].to_vec())]),
                    None => self.pass(1 + listed),
                }
            }
            Some(Verb::Reason) => Some(Move::Refuse(NEEDS_REASONING.to_owned())),
            Some(Verb::Wait) => self.wait(object),
            Some(Verb::Assert) if object.iter().any(|it| it.is_literal()) && is_description => self.expectation(own),
            Some(Verb::Assert) => Some(Move::Refuse("that is a check: put it under `verify`".to_owned())),
            Some(Verb::Locate) => return self.locate(request),
            Some(Verb::On) if object.first().is_some_and(|it| it.plain() == "nothing") => self.pass(1),
            _ if sees => self.expectation(own),
            None | Some(Verb::Ensure) if is_description && !self.assigns(request) => {
                let is_listed = |it: &Segment| {
                    it.verb()
                        .is_none_or(|_| it.words.len() == 1 && own.iter().any(|it| it.is_any(&["offers", "lists"])))
                };
                let rest = self.following().take_while(|it| {
                    it.joint == Joint::And
                        && is_listed(it)
                        && !it.words.iter().any(|it| it.is(Class::Copula) || it.is_any(&[":", "="]))
                });
                let count = rest.count();
                self.expectation(own).or_else(|| self.pass(count))
            }
            Some(_) => return self.shorthand(segment, request),
            None => return None,
        })
    }

    /// How many segments make up a sentence such as "Copy, Move and Delete are disabled".
    fn listed_remark(&self, segment: &Segment) -> Option<usize> {
        let is_name = |it: &Segment| it.words.len() <= if it.verb().is_some() { 1 } else { 3 };
        let mut rest = self.following().take(5).take_while(|it| it.joint == Joint::And).enumerate();
        let (at, last) = rest.find(|(_, it)| !is_name(it) || it.words.iter().any(|it| it.plain() == "are"))?;
        let copula = last.words.iter().take(4).position(|it| it.is_any(&["are", "should"]))?;
        let is_remark = copula > 0
            && last.link.iter().any(|it| it.plain() == "and")
            && VOCABULARY.has_phrase(Phrase::Description, &last.words[copula..]);
        (segment.joint == Joint::Stop && is_name(segment) && is_remark).then_some(at + 2)
    }

    /// Whether the words are all of some control's name.
    pub(super) fn is_a_name(&self, words: &[Word]) -> bool {
        let gist: String = words.iter().filter(|it| !it.is_mark()).map(|it| it.gist.as_str()).collect();
        self.index
            .targets
            .iter()
            .any(|it| it.kind != Kind::Text && self.index.label(it).is_some_and(|it| it.gist == gist))
    }

    /// "Shown: 20" and "Visible should be ticked" only look like descriptions.
    fn assigns(&self, request: &Request) -> bool {
        let own = request.own();
        let is_labelled = own
            .iter()
            .position(|it| it.is_any(&[":", "="]))
            .is_some_and(|at| at > 0 && !own[at - 1].is_any(&["note", "expected", "result"]));
        let is_wanted = own.iter().any(|it| it.is_any(&["should", "must", "needs", "sure"]))
            && own.last().is_some_and(|it| it.is(Class::On) || it.is(Class::Off));
        is_labelled || is_wanted
    }

    /// A goal may open with what it is for. That is dropped only if each control that it names is named again.
    fn is_summary(&self, request: &Request) -> bool {
        let own = request.own();
        let wants = own.iter().take(3).any(|it| it.is_any(&["want", "need", "like", "wants", "needs", "let's"]));
        let is_heading = own.last().is_some_and(|it| it.plain() == ":") && !request.verb.is_some_and(Verb::is_gesture);
        let next = self.following().next();
        if self.plan.memory.has_asked
            || !(is_heading || wants)
            || !next.is_some_and(|it| it.joint == Joint::Stop || it.words[0].plain() == "so")
        {
            return false;
        }
        let ranking = rank::read(self.index, &Request::of(own), self.recall());
        let is_said_again =
            |word: &Word| self.following().flat_map(|it| &it.words).any(|it| it.gist.contains(&word.gist));
        let mut named = ranking.named.iter().filter(|(_, kind, _)| *kind != Kind::Text);
        named.all(|(_, kind, span)| {
            own[span.clone()].iter().all(is_said_again)
                || (*kind == Kind::Link && !request.verb.is_some_and(Verb::is_gesture))
        }) && own.iter().filter(|it| it.is_literal()).all(is_said_again)
            && (!request.verb.is_some_and(Verb::is_gesture)
                || request
                    .object()
                    .iter()
                    .filter(|it| it.is_particular() && it.plain() != "something")
                    .all(is_said_again))
    }

    /// A statement that no step fits is a remark, unless it speaks of a field, a toggle or an option.
    pub(super) fn statement(&mut self, segment: &Arc<Segment>, request: &Request, miss: &Miss) -> Option<Turn> {
        let own = request.own();
        let has = |words: &[&str]| own.iter().any(|it| it.is_any(words));
        let is_kept = has(&["alone", "is", "are", "unchanged", "untouched", "default", "defaults", "rest", "else"]);
        if request.verb == Some(Verb::Leave) && is_kept {
            self.plan.memory.has_asked = true;
            return Some(self.pass(1));
        }
        let is_setting = own[..request.start()].iter().any(|it| it.is_any(&["given", "when", "after"]))
            || own[0].is_any(&["once", "as", "starting", "while"]);
        let is_wish = has(&["should", "must", "need", "needs", "want", "wants"])
            && (segment.place > 0 || has(&["should", "must"]));
        let is_remark = request.verb.is_none() && (request.is_statement() || is_setting) && !is_wish;
        let is_judged = own.iter().any(|it| it.is(Class::Condition));
        (is_remark && !miss.ranking.names_setting && !is_judged && !has(&[":", "="])).then(|| {
            self.point_out(own);
            self.pass(1)
        })
    }

    /// "There is a ticket called Leak. Open it."
    fn point_out(&mut self, words: &[Word]) {
        let named = words.iter().position(|it| it.is(Class::Naming)).map(|at| &words[at + 1..]);
        let quoted = words.iter().position(|it| it.has_quotes()).map(|at| &words[at..=at]);
        if let Some(name) = quoted.or(named).filter(|it| !it.is_empty()) {
            (self.plan.memory.subject, self.plan.memory.is_pointed_out) = (Some(spell(name)), true);
        }
    }

    /// What a remark quotes as shown must be on the page.
    fn expectation(&mut self, words: &[Word]) -> Turn {
        let is_shown =
            words.iter().any(|it| it.is_any(&["see", "sees", "shown", "appear", "appears", "displayed", "visible"]));
        let is_denied = words.iter().any(|it| it.is(Class::Negation) || it.is(Class::Gone));
        let absent = words.iter().find(|it| it.has_quotes() && is_shown && !is_denied && !self.shows(it));
        if let Some(text) = absent {
            return Some(if self.timer.is_up(self.page) {
                Move::Refuse(format!("the page does not show \"{}\"", text.text))
            } else {
                Move::Pause
            });
        }
        self.point_out(words);
        self.pass(1)
    }

    fn shows(&self, text: &Word) -> bool {
        self.index.captions.iter().any(|it| it.label.gist.contains(&text.gist))
            || Token::quoted(&self.page.text).gist.contains(&text.gist)
    }

    /// The one thing of the page that the words name, their nouns aside.
    fn spot_of(&self, words: &[Word]) -> Option<(Spot, String)> {
        let ranking = rank::read(self.index, &Request::of(words), self.recall());
        let is_all = |span: &std::ops::Range<usize>| {
            (0..words.len()).all(|at| span.contains(&at) || !words[at].is_particular() || words[at].is(Class::Presence))
        };
        let mut named = ranking
            .named
            .iter()
            .filter(|(.., span)| is_all(span) && words[span.clone()].iter().any(|it| it.is_particular()));
        named.next().map(|(spot, _, span)| (*spot, spell(&words[span.clone()])))
    }

    fn locate(&mut self, request: &Request) -> Option<Turn> {
        let (_, name) = self.spot_of(request.object()).filter(|_| self.following().next().is_some())?;
        (self.plan.memory.subject, self.plan.memory.is_pointed_out) = (Some(name), true);
        Some(self.pass(1))
    }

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

    fn wait(&mut self, object: &[Word]) -> Turn {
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
        let is_courtesy =
            own.get(at + 1).is_some_and(|it| it.plain() == "you") && !own[at..].iter().any(|it| it.is(Class::Presence));
        let is_quoted = |(_, it, _): (_, Outcome, _)| {
            it.reading().name.contains(&at) || it.reading().value.iter().any(|it| it.is(Class::Condition))
        };
        if !is_fronted
            && (is_courtesy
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
