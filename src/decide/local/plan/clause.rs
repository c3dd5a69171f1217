//! One clause: which idiom it is, or else the step that the ranking gives it.

use std::sync::Arc;

use super::{Chore, Debt, Miss, Move, Planner, Turn, chore};
use crate::decide::local::english::{Class, Fit, Joint, Noun, Request, Segment, Token, Verb, Word, words};
use crate::decide::local::rank::{Act, Kind, Outcome, Recall, Target};
use crate::page::{Block, Spot};
use crate::step::Step;

type Ranked = Result<(Request, Outcome, Vec<(Spot, f64)>), Box<Miss>>;

impl Planner<'_> {
    pub(super) fn words(&mut self, segment: &Arc<Segment>) -> Turn {
        let request = self.request(&segment.words);
        // Each gives `None` for a clause that is not of its kind.
        let idioms = [
            Self::preface,
            Self::condition,
            Self::log_in,
            Self::remark,
            Self::naming,
            Self::key,
            Self::gesture,
            Self::answer,
            Self::form,
            Self::create,
            Self::update,
            Self::itinerary,
            Self::revision,
        ];
        if let Some(turn) = idioms.iter().find_map(|idiom| idiom(self, segment, &request)) {
            return turn;
        }
        match self.best_reading(segment, &request) {
            Ok((whole, outcome, odds)) => {
                // A value alone would leave "pause it with the reason…" half done.
                let is_half =
                    matches!((request.verb, &outcome.act), (Some(Verb::Command | Verb::Submit), Act::Give(_)))
                        && outcome.reading().name.start > request.verb_span.start;
                let rest = if is_half { self.with_details(segment, &request) } else { None };
                rest.unwrap_or_else(|| self.take(segment, &whole, &outcome, odds))
            }
            Err(miss) => self.fall_back(segment, &request, miss),
        }
    }

    /// Of the ways to complete the words from the clauses around them, the first that the page bears out.
    pub(super) fn best_reading(&self, segment: &Segment, request: &Request) -> Ranked {
        let says_same = request.own().windows(2).any(|it| it[0].is_any(&["same", "that"]) && it[1].noun().is_some());
        let is_bare = matches!(request.verb, Some(Verb::Type | Verb::Set))
            && request.object().iter().any(|it| it.is_any(&["it", "there"]));
        let field = self.plan.memory.field.filter(|_| says_same || is_bare).or(self.recall().field);
        // What "it" stands for is a record, and never a value.
        let is_recalled = |it: &Outcome| {
            it.reading().value.iter().any(|word| {
                !self.request(&segment.words).words.iter().any(|own| Arc::ptr_eq(own, word))
                    && Some(&word.text) == self.plan.memory.subject.as_ref()
            })
        };
        let mut first_miss = None;
        for (request, is_last_resort) in self.completions(segment, request) {
            let is_own = |it: &Outcome| {
                matches!(it.act, Act::Give(_)) || matches!(it.reading().kind, Kind::Button | Kind::Radio)
            };
            match self.rank(&request, Recall { field, ..self.recall() }) {
                Ok((outcome, _)) if !request.is_borrowed && is_recalled(&outcome) => {}
                Ok((outcome, odds)) if !is_last_resort || is_own(&outcome) => return Ok((request, outcome, odds)),
                Ok(_) => {}
                Err(miss) if !miss.tied.is_empty() && !request.is_borrowed && first_miss.is_none() => return Err(miss),
                Err(miss) => drop(first_miss.get_or_insert(miss)),
            }
        }
        let bare =
            || Miss { request: request.clone(), ranking: Default::default(), tied: Vec::new(), is_worth_looking: true };
        Err(first_miss.unwrap_or_else(|| Box::new(bare())))
    }

    /// Each with whether it may only give a value or press a button, since it leaves out what the clause before asked.
    fn completions(&self, segment: &Segment, request: &Request) -> Vec<(Request, bool)> {
        let (memory, own) = (&self.plan.memory, request.own());
        let borrowed = |words: Vec<Word>| (Request { is_borrowed: true, ..self.request(&words) }, false);
        let (mut all, mut is_last_resort) = (Vec::new(), false);
        if let Some(with_subject) = self.with_subject(request) {
            all.push((self.request(&with_subject), false));
            if memory.is_pointed_out {
                return all;
            }
        }
        // "Find Birch and click the pencil" means Birch's, if it has one.
        if let Some(subject) = memory.subject.as_ref().filter(|_| memory.is_pointed_out && request.verb.is_some()) {
            all.push((self.request(&[own, &words("of"), &[Token::quoted(subject)]].concat()), false));
        }
        // "In Tags, select "Red" and "Blue""
        if let ([value], Some(field)) = (own, self.last_field().filter(|it| it.multiple && segment.joint == Joint::And))
            && value.is_literal()
        {
            all.push(borrowed(
                [words("choose"), vec![value.clone()], words("in"), vec![Token::quoted(&field.name)]].concat(),
            ));
        }
        let names_toggle = || {
            let gist: String = own.iter().map(|it| it.gist.as_str()).collect();
            self.index.targets.iter().any(|it| {
                (it.kind.is_toggle() || it.kind.is_field()) && self.index.label(it).is_some_and(|it| it.gist == gist)
            })
        };
        let is_bare = request.verb.is_none() && !request.is_statement() && !own.iter().any(|it| it.is_any(&[":", "="]));
        let lead = memory.lead.as_ref().filter(|_| is_bare || (segment.joint == Joint::And && names_toggle()));
        if let Some((verb, prefix)) = lead {
            let is_listed = segment.joint != Joint::Stop || prefix.last().is_some_and(|it| it.plain() == ":");
            let object = &own[if is_bare && request.start() < own.len() && segment.joint == Joint::Stop {
                request.start()
            } else {
                0
            }..];
            all.extend(is_listed.then(|| borrowed([verb, object].concat())));
            all.extend((is_listed && prefix.len() > verb.len()).then(|| borrowed([prefix, object].concat())));
            let acts_otherwise =
                matches!(Request::of(verb).verb, Some(Verb::Command | Verb::Off | Verb::Hover | Verb::Clear));
            is_last_resort = is_listed && acts_otherwise;
        }
        all.push((request.clone(), is_last_resort));
        // In a list of fields, "type Printer" may name one.
        if request.verb_span == (0..1) && segment.joint == Joint::And && own.len() > 1 && self.is_a_name(&own[..1]) {
            all.push((self.request(&[&own[..1], &words(":"), &own[1..]].concat()), true));
        }
        // "In the Team list search for Desk, and pick…"
        let picks = self.following().next().is_some_and(|it| it.verb() == Some(Verb::Choose));
        if request.verb == Some(Verb::Search) && request.verb_span.start > request.start() && picks {
            all.push((
                Request::implied(
                    &[&words("choose"), request.object(), &own[request.start()..request.verb_span.start]].concat(),
                ),
                true,
            ));
        }
        // "Set Password and Confirm password to x", "Leave Email and Password empty".
        let listed = self
            .following()
            .take(4)
            .take_while(|it| it.joint == Joint::And && !it.verb().is_some_and(Verb::is_gesture));
        let tail = listed.filter_map(|next| {
            let is_tail = |it: &Word| {
                it.is(Class::Preposition)
                    || it.is(Class::Blank)
                    || it.is(Class::On)
                    || it.is(Class::Off)
                    || it.noun().is_some()
                    || it.plain() == ":" && request.verb.is_none()
            };
            next.words.iter().position(is_tail).filter(|&at| at > 0).map(|at| &next.words[at..])
        });
        if let Some(tail) = tail.take(1).find(|_| !request.object().iter().any(|it| it.is(Class::Preposition))) {
            let whole = if request.verb.is_some() { own.to_vec() } else { all[0].0.own().to_vec() };
            all.push((Request::of(&[&whole, tail].concat()), false));
        }
        all
    }

    /// The words with what "it" or "that ticket" stands for.
    fn with_subject(&self, request: &Request) -> Option<Vec<Word>> {
        let (own, subject) =
            (request.own(), self.plan.memory.subject.as_ref().filter(|_| !self.is_a_name(request.object()))?);
        let reason = own
            .iter()
            .skip(request.verb_span.end)
            .position(|it| it.is_any(&["to", "so"]))
            .map_or(own.len(), |at| at + request.verb_span.end);
        let is_that = |at: usize| {
            let is_result = own[at].plain() == "the"
                && self.plan.memory.has_searched
                && matches!(request.verb, Some(Verb::Open | Verb::Press | Verb::Choose))
                && own[at + 1..].iter().all(|it| !it.is_particular())
                && own.last().is_some_and(|it| it.is_any(&["result", "results", "match"]));
            is_result
                || own[at].is_any(&["that", "this"])
                    && own.get(at + 1).is_none_or(|it| it.is(Class::Thing) || it.plain() == "row")
        };
        let at = (request.verb_span.end..own.len()).find(|&at| own[at].is(Class::Pronoun) || is_that(at))?;
        let is_about_form = own[..at].iter().any(|it| it.plain() == ":")
            || matches!(request.verb, None | Some(Verb::Submit | Verb::Confirm | Verb::Leave));
        let is_apt = !is_about_form
            && (at < reason || own[at - 1].plain() == "to")
            && !own[at..].iter().any(|it| it.is(Class::Presence));
        let (subject, end) = ([Token::quoted(subject)], reason.max(at + 1));
        is_apt.then(|| match own[at].plain() {
            "its" => [&own[..at], &words("the"), &own[at + 1..end], &words("of"), &subject, &own[end..]].concat(),
            _ => [&own[..at], &subject, &own[at + 1..]].concat(),
        })
    }

    pub(super) fn take(
        &mut self,
        segment: &Arc<Segment>,
        request: &Request,
        outcome: &Outcome,
        odds: Vec<(Spot, f64)>,
    ) -> Turn {
        let reading = outcome.reading();
        if outcome.act == Act::Nothing {
            return self.expectation(segment);
        }
        // A name that is said in part may yet turn up whole.
        if self.is_loading() && reading.fit == Some(Fit::Part) && self.timer.waited < self.timer.patience.idle / 4 {
            return Some(Move::Pause);
        }
        let said = self.request(&segment.words);
        self.name_clause(said.text(outcome.segments));
        self.pass(outcome.segments);
        let picked = self.pick_after_search(&said, outcome);
        let (outcome, request) = (
            picked.as_ref().unwrap_or(outcome),
            &Request { verb: picked.as_ref().map_or(request.verb, |_| Some(Verb::Choose)), ..request.clone() },
        );
        let order = self.order(request, outcome);
        let memory = &mut self.plan.memory;
        let gives = matches!(outcome.act, Act::Give(_));
        if request.verb.is_some() && reading.name.start >= request.verb_span.start {
            let own = request.own();
            let is_plural = |it: &Word| (it.noun().is_some() || it.is(Class::Thing)) && it.plain().ends_with('s');
            let plural = own
                .iter()
                .skip(request.verb_span.end)
                .take(2)
                .position(is_plural)
                .filter(|at| request.verb_span.end + at < reading.name.start || reading.name.is_empty());
            let verb = &own[request.verb_span.start..request.verb_span.end + plural.map_or(0, |at| at + 1)];
            let is_name_last = reading.name.end == own.len() && reading.name.start > request.verb_span.end;
            let prefix = if is_name_last { &own[request.verb_span.start..reading.name.start] } else { verb };
            let is_label = !gives && reading.name.start < request.verb_span.end && reading.name.end == own.len();
            let lead = if is_label { (words("click"), words("click")) } else { (verb.to_vec(), prefix.to_vec()) };
            memory.lead = Some(lead).filter(|_| !request.is_borrowed).or(memory.lead.take());
            // In "name Birch, size 4", the first word was no verb for the next to borrow.
            memory
                .lead
                .take_if(|_| gives && reading.name == request.verb_span && own[reading.name.start].is(Class::Nominal));
        }
        if gives {
            memory.routine = vec![Arc::clone(segment)];
        }
        let is_search = gives && request.verb == Some(Verb::Search) && reading.kind != Kind::Combobox
            || gives && request.verb == Some(Verb::Search) && reading.name.is_empty();
        memory.debt = Some(Debt::Search).filter(|_| is_search).or(memory.debt);
        memory.has_searched = is_search;
        let is_entry = gives
            && request.verb == Some(Verb::Create)
            && self.page.control_at(reading.spot.node).is_some_and(|it| self.is_lone(it));
        if is_entry {
            self.queue_sending();
        }
        let subject = if let (Act::Give(text), true) = (&outcome.act, is_search || is_entry || reading.name.is_empty())
        {
            Some(text.clone())
        } else {
            // A button that was pressed is no record.
            reading.subject.clone().filter(|it| {
                reading.kind != Kind::Button || it != self.page.words(reading.spot.node) || outcome.act == Act::Hover
            })
        };
        let deed = self.deed(request, outcome);
        let mut next = self.implied(order.step.clone()?, false);
        if matches!(outcome.act, Act::Click(_)) {
            self.begin(deed);
        }
        (self.plan.memory.subject, self.plan.memory.is_pointed_out) = (subject, outcome.act == Act::Hover);
        if let Move::Step(choice) = &mut next {
            (choice.order.holds, choice.order.latitude, choice.odds) = (order.holds, order.latitude, odds);
            choice.odds[0] = (reading.spot, outcome.probability);
        }
        Some(next)
    }

    /// "Search the Team list for Desk and pick Desktop Support" is one choice, for which the driver does its own search.
    fn pick_after_search(&mut self, request: &Request, outcome: &Outcome) -> Option<Outcome> {
        let Chore::Words(next) = &self.plan.agenda.front()?.chore else { return None };
        let (next, mut reading) = (Request::of(&next.words), outcome.reading().clone());
        let is_select = self.page.control_at(reading.spot.node).is_some_and(|it| it.has_face || !it.editable);
        let is_search = matches!(request.verb, Some(Verb::Search | Verb::Type))
            && matches!(outcome.act, Act::Give(_))
            && reading.kind == Kind::Combobox;
        let ([option], true) = (next.object(), is_select && is_search && next.verb == Some(Verb::Choose)) else {
            return None;
        };
        reading.value = vec![Arc::clone(option)];
        let act = Some(Act::Give(option.text.clone())).filter(|_| option.is_literal() || option.is_particular())?;
        self.pass(1);
        Some(Outcome { act, readings: vec![reading], ..outcome.clone() })
    }

    /// What a clause may still mean when no control fits it.
    fn fall_back(&mut self, segment: &Arc<Segment>, request: &Request, miss: Box<Miss>) -> Turn {
        let fallbacks = [
            Self::as_it_is,
            Self::submission,
            Self::date_in_calendar,
            Self::replacement,
            Self::renaming,
            Self::search,
            Self::only_one,
            Self::only_dots,
            Self::arrival,
        ];
        if let Some(turn) = fallbacks.iter().find_map(|fallback| fallback(self, segment, request, &miss)) {
            return turn;
        }
        if let Some(turn) = miss.tied.is_empty().then(|| self.with_details(segment, request)).flatten() {
            return turn;
        }
        if !self.plan.memory.is_optional || !miss.tied.is_empty() {
            return Some(Move::Missing(miss));
        }
        if self.is_loading() {
            return Some(Move::Pause);
        }
        self.plan.memory.is_optional = false;
        self.pass(1)
    }

    /// "Click the button", on a page that has one.
    fn only_one(&mut self, _: &Arc<Segment>, request: &Request, _: &Miss) -> Option<Turn> {
        let kind = match request.object() {
            [the, noun] if the.plain() == "the" && noun.plain() == "button" => Kind::Button,
            [the, noun] if the.plain() == "the" && noun.plain() == "link" => Kind::Link,
            _ => return None,
        };
        let index = self.index;
        let mut all = index.targets.iter().filter(|it| it.kind == kind && !index.page.outline[it.spot.node].behind);
        let only = all.next().filter(|it| all.next().is_none() && !index.is_destructive(it))?;
        (request.verb == Some(Verb::Press) && request.verb_span.start == request.start())
            .then(|| Some(self.step(Step::click(only.spot))))
    }

    /// "Open the three-dot menu", of the row that is named, or on a page that has one outside its rows.
    fn only_dots(&mut self, _: &Arc<Segment>, request: &Request, miss: &Miss) -> Option<Turn> {
        let (own, index) = (request.own(), self.index);
        let is_dots = |it: &Word| it.is_any(&["three-dot", "three-dots", "dots", "kebab", "ellipsis"]);
        if !matches!(request.verb, Some(Verb::Open | Verb::Press)) || !own.iter().any(is_dots) {
            return None;
        }
        let rows = miss.ranking.named.iter().filter(|(_, kind, span)| {
            matches!(kind, Kind::Link | Kind::Text) && own.get(span.end).is_some_and(|it| it.noun() == Some(Noun::Row))
        });
        let mut rows: Vec<_> = rows.filter_map(|(spot, _, span)| Some((index.item_around(spot.node)?, span))).collect();
        rows.dedup_by_key(|(row, _)| *row);
        let says_more = |at: usize| {
            let it = &own[at];
            let tells = it.is_particular() && it.plain() != "three" || it.is(Class::Thing) || it.is(Class::Pronoun);
            (tells || it.noun() == Some(Noun::Row))
                && !request.verb_span.contains(&at)
                && !rows.iter().any(|(_, span)| (span.start..=span.end).contains(&at))
        };
        let is_meant = |it: &&Target<'_>| match rows[..] {
            [] => self.is_dots_icon(it),
            [(row, _)] => self.is_dots(it) && self.page.holds(row, it.spot.node),
            _ => false,
        };
        let mut all = index.targets.iter().filter(is_meant).filter(|it| index.is_usable(it));
        let only = all.next().filter(|_| all.next().is_none())?;
        let is_placed = !rows.is_empty() || self.page.enclosing(only.spot.node, Block::Row).is_none();
        (is_placed && !(request.start()..own.len()).any(says_more)).then(|| Some(self.step(Step::click(only.spot))))
    }

    /// "Open X" asks for nothing more once a search has led to the page that is headed so.
    fn arrival(&mut self, _: &Arc<Segment>, request: &Request, _: &Miss) -> Option<Turn> {
        let subject = Token::quoted(self.plan.memory.subject.as_ref()?);
        let is_headed = self.index.headings.iter().any(|(at, _)| {
            self.page.outline[*at].level == 1 && Token::quoted(&self.page.whole_text(*at)).gist == subject.gist
        });
        let is_meant = request.object().iter().all(|it| !it.is_particular() || it.gist == subject.gist);
        let is_sent = self.plan.memory.unsent.is_none() && self.plan.memory.field.is_some();
        (request.verb == Some(Verb::Open) && is_headed && is_meant && is_sent).then(|| self.pass(1))
    }

    /// "Do the same with X", "Click X twice", "Open X by searching for it".
    pub(super) fn shorthand(&mut self, segment: &Segment, request: &Request) -> Option<Turn> {
        let own = request.own();
        let count = |at: usize| {
            own.get(at + 1)?
                .number()
                .filter(|it| (2..=10).contains(it) && own[at].plain() == "first" && at + 2 < own.len())
        };
        match request.verb? {
            Verb::On | Verb::Off | Verb::Choose => {
                let (at, count) = (1..own.len()).find_map(|at| Some((at, count(at)?)))?;
                let ordinals = words("1st 2nd 3rd 4th 5th 6th 7th 8th 9th 10th");
                let each = ordinals
                    .chunks(1)
                    .take(count as usize)
                    .map(|it| chore(segment, [&own[..at], it, &own[at + 2..]].concat()));
                Some(self.replace(1, each.collect()))
            }
            Verb::Press => {
                let at = own.iter().position(|it| it.plain() == "twice")?;
                let once = || chore(segment, [&own[..at], &own[at + 1..]].concat());
                (!self.is_a_name(request.object())).then(|| self.replace(1, vec![once(), once()]))
            }
            Verb::Repeat => {
                let routine = self.plan.memory.routine.clone();
                let old = routine.first()?.words.iter().position(|it| it.is_literal())?;
                let first = &routine[0].words;
                let again = [
                    &first[..old],
                    &[Token::quoted(&crate::decide::local::english::spell(request.object()))],
                    &first[old + 1..],
                ]
                .concat();
                let rest = routine[1..].iter().map(|it| Chore::Words(Arc::clone(it)));
                Some(self.replace(1, [chore(segment, again)].into_iter().chain(rest).collect()))
            }
            Verb::Search if !request.aim.is_empty() && request.object().iter().all(|it| it.is(Class::Pronoun)) => {
                let aim = Request::of(&own[..request.aim.end - 1]);
                let first = aim.object().iter().position(|it| !it.is(Class::Determiner))?;
                let last = aim.object().iter().rposition(|it| it.is_particular())?;
                let name = [Token::quoted(&crate::decide::local::english::spell(aim.object().get(first..=last)?))];
                let both = ["search for", "open"].map(|verb| chore(segment, [&words(verb)[..], &name].concat()));
                (aim.verb == Some(Verb::Open)).then(|| self.replace(1, both.into()))
            }
            _ => None,
        }
    }
}
