//! Forms: the task's `inputs`, one value for several fields, and when a form is sent without being told to.

use std::sync::Arc;

use super::{Chore, Debt, Miss, Move, Planner, Turn};
use crate::decide::local::english::{Class, Fit, Job, Label, Noun, Request, Segment, Token, Verb, Word, words};
use crate::decide::local::rank::{Act, Kind, Target};
use crate::page::{Action, Block, Element, Role, Spot};
use crate::step::Step;

/// A field's new text, given its old.
type Revision<'a> = Box<dyn Fn(&str) -> Option<String> + 'a>;

impl<'a> Planner<'a> {
    pub(super) fn form(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let (own, object) = (request.own(), request.object());
        let lead = self.plan.memory.lead.as_ref().and_then(|(verb, _)| Request::of(verb).verb);
        let verb = request.verb.or(lead.filter(|_| segment.may_continue()))?;
        let is_query = verb == Verb::Submit
            && own[request.verb_span.clone()].last().is_some_and(|it| it.is_any(&["search", "query"]));
        if is_query && object.is_empty() && self.plan.has_unsent_text() {
            return Some(self.send_chore());
        }
        // "Tick these rows:" is the verb of the lines below.
        if own.last()?.plain() == ":"
            && self.following().next().is_some()
            && verb.is_gesture()
            && object.iter().all(|it| !it.is_particular())
        {
            let kept = |it: &&Word| !it.is_grammar();
            let verb: Vec<Word> =
                own[request.verb_span.clone()].iter().chain(object.iter().filter(kept).take(1)).cloned().collect();
            self.plan.memory.lead = Some((verb.clone(), [verb, words(":")].concat()));
            return Some(self.pass(1));
        }
        if !matches!(verb, Verb::Type | Verb::Set)
            && !own[request.verb_span.start.min(own.len() - 1)].is_any(&["complete"])
        {
            return None;
        }
        let is_general = |it: &Word| {
            it.is_any(&[
                "the",
                "this",
                "these",
                "it",
                "in",
                "out",
                "form",
                "fields",
                "values",
                "details",
                "following",
                "as",
                "follows",
                "all",
                "required",
                "rest",
                "of",
            ])
        };
        let head = object.iter().take_while(|it| is_general(it)).count();
        let names_form =
            object[..head].iter().any(|it| it.is_any(&["form", "fields", "values", "details", "following"]));
        if object.get(head).is_some_and(|it| it.is_any(&["with", ":", "("]))
            && (names_form || head == 0 && !own[request.verb_span.start].is(Class::Nominal))
            && head + 1 < object.len()
        {
            let inner: Vec<Word> = object[head + 1..]
                .iter()
                .filter(|it| object[head].plain() != "(" || it.plain() != ")")
                .cloned()
                .collect();
            self.plan.memory.lead = None;
            return Some(self.continue_with(segment, &inner));
        }
        if let Some(inputs) = self.inputs_named(object).filter(|it| !it.is_empty()) {
            self.plan.memory.lead = Some((words("fill in"), words("fill in")));
            return Some(self.replace(1, inputs.into_iter().map(Chore::Input).collect()));
        }
        if head == object.len()
            && names_form
            && self
                .following()
                .next()
                .is_some_and(|it| it.verb().is_none_or(|verb| verb != Verb::Press && verb != Verb::Submit))
        {
            return Some(self.pass(1));
        }
        if let ([value @ .., into, the, same, noun], Some(field)) = (object, self.last_field())
            && into.is_any(&["in", "into"])
            && the.plain() == "the"
            && same.plain() == "same"
            && noun.noun().is_some()
            && value.first().is_some_and(|it| {
                it.is_literal() && value.len() == 1
                    || it.is_particular() && !it.is_literal() && !it.is(Class::Judgement)
            })
        {
            return Some(Some(self.fill(field, value, verb)));
        }
        self.fill_both(object)
    }

    /// Goes on with words that list fields and their values, cut at their commas.
    pub(super) fn continue_with(&mut self, segment: &Segment, rest: &[Word]) -> Turn {
        let place = self.plan.agenda.pop_front()?;
        let mut joint = crate::decide::local::english::Joint::Then;
        let mut parts = Vec::new();
        for part in rest.split(|it| it.is_any(&[",", ";"])).filter(|it| !it.is_empty()) {
            parts.push(Segment { joint, link: words(","), ..segment.with(part.to_vec()) });
            joint = crate::decide::local::english::Joint::And;
        }
        for part in parts.into_iter().rev() {
            self.plan.agenda.push_front(super::Entry { chore: Chore::Words(Arc::new(part)), ..place.clone() });
        }
        None
    }

    /// The inputs that the words ask for, if they ask for nothing else.
    fn inputs_named(&self, object: &[Word]) -> Option<Vec<usize>> {
        let unused = || (0..self.goal.inputs.len()).filter(|at| !self.plan.memory.used_inputs.contains(at));
        let is_telling = |it: &Word| {
            !it.is_grammar() && it.noun().is_none() && !it.is_any(&["details", "data", "required", "rest"])
                || it.plain() == "first"
        };
        let covers = |at: usize| {
            let found = Label::new(&self.goal.inputs[at].name).matches(object, &[]);
            let is_all = |span: &std::ops::Range<usize>| {
                (0..object.len()).all(|it| span.contains(&it) || !is_telling(&object[it]))
            };
            let by_word = || {
                object
                    .iter()
                    .filter(|it| is_telling(it))
                    .all(|it| Label::new(&self.goal.inputs[at].name).position(it.plain()).is_some())
            };
            found.into_iter().filter(|it| is_all(&it.span)).map(|it| it.fit).max().or(by_word().then_some(Fit::Part))
        };
        match object.iter().any(is_telling) {
            true => {
                unused().filter_map(|at| Some((covers(at)?, std::cmp::Reverse(at)))).max().map(|(_, at)| vec![at.0])
            }
            false => Some(unused().filter(|&at| self.field_of_input(at).is_ok()).collect()),
        }
    }

    fn field_of_input(&self, at: usize) -> Result<(Request, crate::decide::local::rank::Outcome), Box<Miss>> {
        let input = &self.goal.inputs[at];
        let (name, text) = (Token::quoted(&input.name), input.text.shown());
        let ask = |value: Vec<Word>| {
            let request = Request::of(&[words("set"), vec![name.clone()], words("to"), value].concat());
            self.rank(&request, self.recall()).map(|(outcome, _)| (request, outcome))
        };
        let is_state = ["true", "false", "yes", "no", "on", "off"].contains(&text.to_lowercase().as_str());
        ask(vec![Token::quoted(&text)]).or_else(|miss| if is_state { ask(words(&text)) } else { Err(miss) })
    }

    pub(super) fn input(&mut self, at: usize) -> Turn {
        match self.field_of_input(at) {
            Ok((request, outcome)) => {
                self.pass(1);
                Some(self.giving_input(at, &request, &outcome))
            }
            Err(miss) => Some(Move::Missing(miss)),
        }
    }

    fn giving_input(&mut self, at: usize, request: &Request, outcome: &crate::decide::local::rank::Outcome) -> Move {
        let order = self.order(request, outcome);
        self.plan.memory.used_inputs.push(at);
        order.step.iter().for_each(|step| self.note(step));
        let odds = vec![(outcome.reading().spot, outcome.probability)];
        Move::Step(Box::new(super::Choice { order, odds, is_implied: false }))
    }

    /// "Enter the password "x" twice", "… into both fields".
    fn fill_both(&mut self, object: &[Word]) -> Option<Turn> {
        let is_both = |at: usize| {
            object[at].plain() == "both"
                && object[at..].iter().any(|it| it.noun().is_some() && it.plain().ends_with('s'))
        };
        let value = object
            .iter()
            .find(|it| it.is_literal())
            .filter(|_| (0..object.len()).any(|at| is_both(at) || object[at].plain() == "twice"))?;
        let is_secret = object.iter().any(|it| it.is(Class::Password));
        let is_meant = |it: &&Target<'_>| {
            self.index.is_usable(it) && if is_secret { it.kind == Kind::Password } else { it.kind == Kind::Textbox }
        };
        let fields: Vec<_> = self
            .index
            .targets
            .iter()
            .filter(is_meant)
            .map(|it| Chore::Pinned(it.spot.id, vec![value.clone()]))
            .collect();
        Some(if fields.len() == 2 {
            self.replace(1, fields)
        } else {
            Some(Move::Refuse(format!("the page has {} such fields, not two", fields.len())))
        })
    }

    /// The form or dialog that a field is a part of.
    pub(super) fn form_of(&self, node: usize) -> Option<usize> {
        self.page
            .ancestors(node)
            .find(|&at| matches!(self.page.block(at), Some(Block::Form | Block::Dialog | Block::Search)))
    }

    /// The button that sends the field's form.
    pub(super) fn submit_button(&self, field: &Element) -> Option<Spot> {
        let (index, page) = (self.index, self.page);
        let is_safe = |it: &&Target<'_>| {
            matches!(it.kind, Kind::Button | Kind::Clickable)
                && !page.outline[it.spot.node].behind
                && !index.is_destructive(it)
        };
        let rank = |it: &Target<'_>| index.job(it).filter(|(job, _)| *job == Job::Submit).map(|(_, rank)| rank);
        let best = |around: usize, declared: bool| {
            let inside =
                index.targets.iter().filter(is_safe).filter(|it| {
                    page.holds(around, it.spot.node) && it.element.is_some_and(|it| it.submits || !declared)
                });
            let inside: Vec<&Target<'_>> =
                inside.filter(|it| !declared || self.form_of(it.spot.node) == Some(around)).collect();
            let length = |it: &Target<'_>| index.label(it).map_or(0, Label::length);
            let named = inside
                .iter()
                .filter_map(|it| Some(((rank(it)?, length(it), it.spot.node < field.node), it.spot)))
                .min_by_key(|(key, _)| *key);
            named.map(|(_, spot)| spot).or(inside.first().filter(|_| declared && inside.len() == 1).map(|it| it.spot))
        };
        let own = self.form_of(field.node);
        let around = page
            .enclosing(field.node, Block::Dialog)
            .or(own)
            .or_else(|| self.plan.memory.debt.filter(|it| *it == Debt::Record).map(|_| 0));
        own.and_then(|form| best(form, true)).or_else(|| best(around?, false))
    }

    /// The step that sends what was last filled in.
    pub(super) fn send(&mut self) -> Option<Move> {
        let field = self.last_field()?;
        let is_line = field.editable && !matches!(&*field.kind, "textarea" | "contenteditable" | "editor");
        let enter = || is_line.then(|| Step::Press { keys: "Enter".to_owned(), target: Some(field.into()) });
        // A list of suggestions may lie over the button.
        let is_free = |spot: &Spot| !is_line || self.page.element_at(spot.node).is_none_or(|it| !it.covered);
        let step = self
            .submit_button(field)
            .filter(is_free)
            .filter(|_| !self.plan.memory.edits_in_place)
            .map(Step::click)
            .or_else(enter)?;
        let (subject, lead) = (self.plan.memory.subject.clone(), self.plan.memory.lead.clone());
        let sent = self.implied(step, true);
        (self.plan.memory.subject, self.plan.memory.lead) = (subject, lead);
        Some(sent)
    }

    pub(super) fn send_chore(&mut self) -> Turn {
        self.pass(1);
        let mut sent =
            self.send().unwrap_or_else(|| Move::Refuse("its form has no one button that sends it".to_owned()));
        if let Move::Step(choice) = &mut sent {
            choice.is_implied = false;
        }
        Some(sent)
    }

    /// "Save" and "submit the form", where the button is called otherwise.
    pub(super) fn submission(&mut self, _: &Arc<Segment>, request: &Request, miss: &Miss) -> Option<Turn> {
        let object = request.object();
        let is_noun = |at: usize| {
            at > 0
                && at + 1 == object.len()
                && (object[at - 1].is(Class::Determiner) || object[at - 1].plain() == "new")
        };
        let is_plain =
            (0..object.len()).all(|at| !object[at].is_literal() && (!object[at].is_particular() || is_noun(at)));
        let names_button = object.iter().any(|it| matches!(it.noun(), Some(Noun::Button | Noun::Link)));
        let sends =
            matches!(request.verb, Some(Verb::Submit | Verb::Search | Verb::Confirm)) && is_plain && !names_button;
        let field = self.last_field().filter(|_| sends && self.plan.memory.unsent.is_some())?;
        (miss.tied.is_empty() || self.submit_button(field).is_some_and(|it| miss.tied.contains(&it)))
            .then(|| self.send_chore())
    }

    /// What must be done before that move: an input that its form still lacks, or the sending of what was filled in.
    pub(super) fn first(&mut self, next: &Move) -> Option<Move> {
        let step = if let Move::Step(choice) = next { choice.order.step.as_ref() } else { None };
        let target = step.and_then(Step::target).and_then(|it| self.index.page.control_at(it.node));
        let job = target.and_then(|it| self.index.job(self.index.target_of(it)?)).map(|(job, _)| job);
        let is_click = matches!(step, Some(Step::Click { .. }));
        let sends =
            is_click && target.is_some_and(|it| it.submits || (job == Some(Job::Submit) && it.role == Role::Button));
        for at in (0..self.goal.inputs.len()).filter(|_| sends) {
            let is_open = |spot: Spot| {
                !self.plan.memory.filled.contains(&spot.id)
                    && target.is_some_and(|it| self.form_of(it.node) == self.form_of(spot.node))
            };
            if !self.plan.memory.used_inputs.contains(&at)
                && let Ok((request, outcome)) = self.field_of_input(at)
                && is_open(outcome.reading().spot)
                && matches!(outcome.act, Act::Give(_) | Act::Tick(_))
            {
                return Some(self.giving_input(at, &request, &outcome));
            }
        }
        let (field, text) = (self.last_field()?, self.plan.memory.unsent.clone()?);
        let (form, memory) = (self.form_of(field.node), &self.plan.memory);
        let is_in_form = target.is_some_and(|it| form.is_some() && self.form_of(it.node) == form);
        let is_offer = target.is_some_and(|it| {
            let typing = self.history.iter().rfind(|it| matches!(it.action, Action::TypeText(..)));
            let is_new = typing.is_none_or(|typing| typing.page.find(it.id).is_none());
            it.role == Role::Option || (self.index.layer(it.node).is_some() && it.role != Role::Text && is_new)
        });
        let is_key = matches!(step, Some(Step::Press { .. }));
        let is_lone = field.editable && self.submit_button(field).is_none() && !text.is_empty();
        let is_due = match (next, memory.debt) {
            (Move::Pause | Move::Refuse(_), _) => false,
            _ if is_key || sends => false,
            (Move::Done, debt) => debt.is_some() || memory.edits_in_place || memory.entered == Some(field.id),
            (Move::Missing(miss), Some(Debt::Search)) => {
                !miss.request.own().iter().any(|it| it.plain().starts_with("suggestion"))
            }
            (Move::Missing(miss), Some(Debt::Record)) => {
                !miss.request.is_borrowed
                    && matches!(miss.request.verb, Some(Verb::Open | Verb::Command | Verb::Create | Verb::Submit))
            }
            (_, Some(Debt::Search)) => !is_in_form && !is_offer,
            (_, Some(Debt::Record)) => target.is_some_and(|it| it.role == Role::Link && !is_in_form && !is_offer),
            // Text in a field of its own is an entry, which counts on Enter: the goal goes on to use it, or to make another.
            (Move::Missing(miss), None) => {
                let said: String = miss.request.words.iter().map(|it| it.gist.as_str()).collect();
                let is_search = self.index.target_of(field).is_some_and(|it| it.kind == Kind::Search);
                is_lone && field.role != Role::Combobox && (is_search || said.contains(&Token::quoted(&text).gist))
            }
            (_, None) => is_lone && (memory.edits_in_place || self.is_entry(field, step, &text)),
        };
        let is_entry = is_lone && memory.debt.is_none();
        self.plan.memory.entered = Some(field.id).filter(|_| is_due && is_entry).or(self.plan.memory.entered);
        if is_due && !self.refrains() { self.send() } else { None }
    }

    /// Whether the step types into the field again, or is about a record while the text is still to become one.
    fn is_entry(&self, field: &Element, step: Option<&Step<String, Spot>>, text: &str) -> bool {
        let is_only = self.index.targets.iter().filter(|it| it.kind.takes_text()).count() == 1;
        is_only && matches!(step, Some(Step::Type { target, text: new }) if target.id == field.id && new != text)
    }

    fn refrains(&self) -> bool {
        let refrains = |it: &super::Entry| matches!(&it.chore, Chore::Words(it) if it.verb() == Some(Verb::Refrain));
        self.plan.agenda.front().is_some_and(refrains)
    }

    /// "Append "-Holm" to Last name", "Replace "red" with "blue" in Tags", "an item that starts with "Ant"".
    pub(super) fn revision(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let (object, verb) = (request.object(), request.own().get(request.verb_span.start)?.plain());
        let quoted: Vec<usize> = (0..object.len()).filter(|&at| object[at].is_literal()).collect();
        let has = |word: &str| object.iter().any(|it| it.plain() == word);
        let (place, revise): (_, Revision<'_>) = match quoted[..] {
            [at, ..] if at > 1 && object[at - 2].is_any(&["starts", "starting", "begins", "beginning"]) => {
                return Some(self.completion(segment, &object[at]));
            }
            [old, new, ..]
                if verb == "replace" && new == old + 2 && object.get(new + 1).is_some_and(|it| it.plain() == "in") =>
            {
                (
                    new + 2,
                    Box::new(move |held| {
                        held.contains(&object[old].text).then(|| held.replacen(&object[old].text, &object[new].text, 1))
                    }),
                )
            }
            [at, ..] if verb.starts_with("prepend") => {
                (at + 2, Box::new(move |held| Some(format!("{}{held}", object[at].text))))
            }
            [at, ..]
                if verb.starts_with("append")
                    || (has("end") && matches!(request.verb, Some(Verb::Create | Verb::Type))) =>
            {
                (at + 2, Box::new(move |held| Some(format!("{held}{}", object[at].text))))
            }
            _ => return None,
        };
        let name: Vec<Word> =
            object.get(place..)?.iter().skip_while(|it| it.is_any(&["the", "end", "of"])).cloned().collect();
        let field = match self.field_called(&name) {
            Ok(spot) => self.index.page.control_at(spot.node).filter(|it| it.editable)?,
            Err(miss) => return Some(Some(Move::Missing(miss))),
        };
        // An observation folds line breaks, so more than a line cannot be given back as it was.
        let is_line = !field.filled || !matches!(&*field.kind, "textarea" | "contenteditable" | "editor");
        Some(Some(match field.value.as_deref().filter(|_| is_line).and_then(revise) {
            Some(text) => self.fill(field, &[Token::quoted(&text)], Verb::Type),
            None => Move::Refuse(format!("it cannot change that part of {}: give its whole text", field.label())),
        }))
    }

    /// Types the start of a value, and takes a suggestion that has it, and the end that the next segment may give.
    fn completion(&mut self, segment: &Segment, start: &Word) -> Turn {
        let says_end =
            |it: &&Arc<Segment>| it.may_continue() && it.words.len() == 3 && it.words[0].is_any(&["ends", "ending"]);
        let end = self.following().next().filter(says_end).map(|it| it.words[2].text.to_lowercase());
        let target = match self.only_line().map(|it| it.spot).or(self
            .recall()
            .field
            .and_then(|id| self.page.find(id))
            .map(Spot::from))
        {
            Some(target) => target,
            None => return Some(self.missing(&segment.words, false)),
        };
        self.pass(usize::from(end.is_some()));
        let (first, end) = (start.text.to_lowercase(), end.unwrap_or_default());
        let chooser = move |_: &str, labels: &[&str], _| {
            labels.iter().map(|it| it.to_lowercase()).position(|it| it.starts_with(&first) && it.ends_with(&end))
        };
        let mut next = self.step(Step::Set { target, values: vec![start.text.clone()] });
        // To "enter an item" is to make a record of it.
        self.plan.memory.debt = Some(Debt::Record).filter(|_| segment.verb() == Some(Verb::Type));
        if let Move::Step(choice) = &mut next {
            choice.order.latitude =
                Some(crate::step::Latitude { chooser: Some(Arc::new(chooser)), ..Default::default() });
        }
        Some(next)
    }
}
