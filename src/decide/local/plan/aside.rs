//! Clauses that ask for no action of their own: prefaces, remarks and prohibitions.

use std::sync::Arc;

use super::{Miss, Move, Planner, Turn};
use crate::decide::local::english::{
    Class, Joint, Phrase, Request, Segment, Token, VOCABULARY, Verb, Word, spell, verb_at, words,
};
use crate::decide::local::rank::{self, Act, Kind};
use crate::page::Spot;

pub(crate) const SAYS_NOTHING: &str = "it does not say what to do";
pub(crate) const NEEDS_REASONING: &str = "it takes knowledge or judgement";
impl Planner<'_> {
    /// A greeting, a title, or what the goal is for.
    pub(super) fn preface(&mut self, _: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let own = request.own();
        let bare = &own[..own.iter().rposition(|it| !it.is_mark()).map_or(0, |at| at + 1)];
        let is_courtesy = VOCABULARY.phrase(Phrase::Closing, bare) == Some(bare.len());
        let is_title = !self.plan.memory.has_asked
            && (2..5).contains(&bare.len())
            && !request.verb.is_some_and(Verb::is_gesture)
            && bare[bare.len() - 1].is_any(&["test", "case", "scenario", "path"]);
        let is_summary = self.is_summary(request);
        if is_summary {
            self.point_out(own);
        }
        (bare.is_empty()
            || is_summary
            || (is_courtesy || is_title && self.following().next().is_some()) && !self.is_a_name(bare))
        .then(|| self.pass(1))
    }

    pub(super) fn remark(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let (own, object) = (request.own(), request.object());
        let is_order = |at: usize| verb_at(own, at).is_some_and(|(verb, _)| verb.is_gesture());
        // "Switch between the tabs to find and click X" says where to look, which the decider does anyway.
        let is_search_hint = matches!(own, [.., to, find] if to.plain() == "to" && find.is_any(&["find", "locate"]));
        let next_finds = self
            .following()
            .next()
            .is_some_and(|it| matches!(&it.words[..], [to, find] if to.plain() == "to" && find.plain() == "find"));
        if is_search_hint || next_finds {
            return Some(self.pass(1));
        }
        if segment.frames() {
            return Some(self.expectation(segment));
        }
        if let Some(count) = self.listed_remark(segment) {
            return Some(self.pass(count));
        }
        let next = self.following().next();
        if let Some(name) = self.stop_of_path(segment, request) {
            return Some(self.replace(1, vec![super::chore(segment, [words("click"), vec![name]].concat())]));
        }
        let is_place = own.iter().all(|it| it.noun().is_some() || it.is(Class::Pointer))
            && next.is_some_and(|it| it.joint == Joint::Arrow);
        let is_start = own[0].plain() == "starting" && VOCABULARY.phrase(Phrase::Description, own).is_some();
        if (is_place && !self.is_a_name(own)) || is_start {
            return Some(self.pass(1));
        }
        let is_item = match request.verb {
            None if self.recall().follows_remark => {
                (own.len() <= 4 || own[0].plain() == "with" || !self.names_field(request))
                    && !own.iter().any(|it| it.is_any(&[":", "=", "so"]))
            }
            None => false,
            Some(_) => self.plan.memory.is_listing && self.is_a_name(own),
        };
        if is_item && self.recall().follows_remark && segment.joint == Joint::And {
            return Some(self.expectation(segment));
        }
        // "The password is sesame, type that in."
        let is_echo = matches!(request.verb, Some(Verb::Type | Verb::Set))
            && object.iter().all(|it| it.is_grammar())
            && object.iter().any(|it| it.is_any(&["it", "that"]));
        if is_echo && segment.joint == Joint::And && self.plan.has_unsent_text() {
            return Some(self.pass(1));
        }
        if request.finite_verb().is_some()
            && self.rank(request, self.recall()).is_ok_and(|(it, _)| it.act == Act::Nothing)
        {
            return Some(self.expectation(segment));
        }
        let rest = &own[request.start()..];
        let is_description = VOCABULARY.has_phrase(Phrase::Description, own);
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
            Some(Verb::Assert) if request.start() > 0 && own[request.verb_span.start].plain().starts_with("see") => {
                self.expectation(segment)
            }
            Some(Verb::Assert) if object.iter().any(|it| it.is_literal()) && is_description => {
                self.expectation(segment)
            }
            Some(Verb::Assert) => Some(Move::Refuse("that is a check: put it under `verify`".to_owned())),
            Some(Verb::Locate) => return self.locate(request),
            Some(Verb::On) if object.first().is_some_and(|it| it.plain() == "nothing") => self.pass(1),
            Some(_) => return self.shorthand(segment, request),
            None => return None,
        })
    }

    /// The name in "Sort menu > Oldest" or "content > pages", which is pressed whatever else its words may mean.
    fn stop_of_path(&self, segment: &Segment, request: &Request) -> Option<Word> {
        let name = match request.own() {
            [name @ .., menu] if menu.plain() == "menu" && !request.verb.is_some_and(Verb::is_gesture) => name,
            name if name.iter().all(|it| it.noun().is_some()) && request.verb.is_none() => name,
            _ => return None,
        };
        let leads_on = self.following().next().is_some_and(|it| it.joint == Joint::Arrow);
        let is_stop = leads_on || segment.joint == Joint::Arrow;
        (is_stop && self.is_a_name(name) && (name.len() < segment.words.len() || !self.names_field(request)))
            .then(|| Token::quoted(&spell(name)))
    }

    fn names_field(&self, request: &Request) -> bool {
        rank::read(self.index, request, self.recall()).named.iter().any(|(_, kind, _)| kind.is_field())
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
        (!segment.may_continue() && is_name(segment) && is_remark).then_some(at + 2)
    }

    /// Whether the words are all of some control's name.
    pub(super) fn is_a_name(&self, words: &[Word]) -> bool {
        let gist: String = words.iter().filter(|it| !it.is_mark()).map(|it| it.gist.as_str()).collect();
        self.index
            .targets
            .iter()
            .any(|it| it.kind != Kind::Text && self.index.label(it).is_some_and(|it| it.gist == gist))
    }

    /// A goal may open with what it is for. That is dropped only if each control that it names is named again.
    fn is_summary(&self, request: &Request) -> bool {
        let own = request.own();
        let refers = |it: &Arc<Segment>| it.words.iter().any(|it| it.is(Class::Pronoun) || it.plain() == "that");
        let wants = own.iter().take(3).any(|it| it.is_any(&["want", "need", "like", "wants", "needs", "let's"]))
            || matches!(own, [test, that, ..] if test.plain() == "test" && that.plain() == "that");
        let is_heading = own.last().is_some_and(|it| it.plain() == ":") && !request.verb.is_some_and(Verb::is_gesture);
        let next = self.following().next();
        let asks = |it: &Word| it.is_any(&["see", "check", "test", "verify", "look"]);
        let is_question = own.last().is_some_and(|it| it.plain() == "?") && own.get(request.start()).is_some_and(asks);
        if is_question && !self.plan.memory.has_asked && next.is_some() {
            return !self.is_a_name(request.object());
        }
        // What was looked for is asked for, though the looking may have hidden what it names.
        if self.plan.memory.has_asked
            || !self.plan.memory.looked.is_empty()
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
                || ((*kind == Kind::Link || !kind.is_field() && next.is_some_and(refers))
                    && !request.verb.is_some_and(Verb::is_gesture))
        }) && own.iter().filter(|it| it.is_literal()).all(is_said_again)
            && (!request.verb.is_some_and(Verb::is_gesture)
                || request.object().first().is_some_and(|it| it.is_any(&["what", "what's", "whether", "which"]))
                || request
                    .object()
                    .iter()
                    .filter(|it| it.is_particular() && it.plain() != "something")
                    .all(is_said_again))
    }

    /// "Leave the rest as it is", and a scroll to what the next step will scroll to anyway.
    pub(super) fn as_it_is(&mut self, _: &Arc<Segment>, request: &Request, _: &Miss) -> Option<Turn> {
        let kept = ["alone", "is", "are", "unchanged", "untouched", "default", "defaults", "rest", "else"];
        let is_kept = request.verb == Some(Verb::Leave) && request.own().iter().any(|it| it.is_any(&kept));
        let is_in_reach = request.verb == Some(Verb::Scroll)
            && self.following().next().is_some()
            && request.object().iter().all(|it| !it.is_particular() || self.shows(it));
        let is_blank = request.verb == Some(Verb::Leave)
            && request.object().iter().any(|it| it.is(Class::Blank))
            && request.object().iter().all(|it| !it.is_particular() || it.is(Class::Blank) || it.plain() == "every")
            && self.index.targets.iter().all(|it| !it.kind.takes_text() || it.element.is_none_or(|it| !it.filled));
        (is_kept || is_in_reach || is_blank).then(|| {
            self.plan.memory.has_asked = true;
            self.pass(1)
        })
    }

    /// What "it" is after "There is a ticket called Leak" or "The lamp is out of stock".
    fn point_out(&mut self, words: &[Word]) {
        let named = rank::read(self.index, &Request::implied(words), self.recall()).named;
        self.plan.memory.is_listing = named.iter().any(|(.., span)| span.end == words.len());
        let mut lines = named.iter().filter(|(_, kind, _)| kind.takes_text());
        if let (Some((line, ..)), None, None) = (lines.next(), lines.next(), &self.plan.memory.unsent) {
            self.plan.memory.field = Some(line.id);
        }
        let is_record =
            |kind: &Kind| matches!(kind, Kind::Link | Kind::Clickable | Kind::Text | Kind::Checkbox | Kind::Opener);
        let spans = named
            .into_iter()
            .filter(|(_, kind, span)| is_record(kind) && words[span.clone()].iter().any(|it| it.is_particular()));
        let shown = spans.map(|(.., span)| &words[span]).rev().max_by_key(|it| it.len());
        let called = words.iter().position(|it| it.is(Class::Naming)).map(|at| &words[at + 1..]);
        let quoted = words.iter().position(|it| it.has_quotes()).map(|at| &words[at..=at]);
        if let Some(name) = quoted.or(shown).or(called).filter(|it| !it.is_empty()) {
            (self.plan.memory.subject, self.plan.memory.is_pointed_out) =
                (Some(spell(name)), quoted.or(called).is_some());
        }
    }

    /// Passes over a remark. What it quotes as shown must be on the page.
    pub(super) fn expectation(&mut self, segment: &Segment) -> Turn {
        let words = &segment.words;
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
        self.plan.memory.remarked = Some(segment.place);
        self.pass(1)
    }

    pub(super) fn shows(&self, text: &Word) -> bool {
        self.index.captions.iter().any(|it| it.label.gist.contains(&text.gist))
            || Token::quoted(&self.page.text).gist.contains(&text.gist)
    }

    /// The one thing of the page that the words name, their nouns aside.
    pub(super) fn spot_of(&self, words: &[Word]) -> Option<(Spot, String)> {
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
}
