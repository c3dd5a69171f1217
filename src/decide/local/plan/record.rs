//! Clauses that stand for a whole form: "Create a ticket named…", "Rename X to Y", "Search for flights from… to…".

use std::sync::Arc;

use super::deed::Deed;
use super::{Chore, Debt, Miss, Move, Planner, Turn, chore};
use crate::decide::local::english::{Class, FieldJob, Fit, Joint, Request, Segment, Verb, Word, date, spell, words};
use crate::decide::local::rank::{Act, Kind, Target};
use crate::page::{Element, Spot};
use crate::step::Step;

impl Planner<'_> {
    pub(super) fn create(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let (own, object) = (request.own(), request.object());
        if request.verb != Some(Verb::Create) || !request.aim.is_empty() {
            return None;
        }
        // "Create two todos, 'A' and 'B'"
        let next = self.following().next().filter(|it| it.may_continue() && it.words[0].has_quotes());
        if let Some(next) = next.filter(|_| !object.iter().any(|it| it.is_literal() || it.is(Class::Naming))) {
            let joined = [own, &next.words].concat();
            return Some(self.replace(2, vec![chore(segment, joined)]));
        }
        let cut = object.iter().position(|it| it.is_literal() || it.is(Class::Naming) || it.is_any(&["with", ":"]))?;
        let direct = self.best_reading(segment, request).ok();
        let is_direct = direct.as_ref().is_some_and(|(_, it, _)| {
            let is_record =
                object[cut].is(Class::Naming) && object[cut].plain() != "saying" || object[cut].plain() == "with";
            !it.reading().name.is_empty()
                && if matches!(it.act, Act::Give(_)) {
                    !is_record
                } else {
                    object[cut..].iter().all(|it| !it.is(Class::Naming) && !it.is_any(&["with", ":"]))
                        && it.reading().name.end > request.verb_span.end + cut
                }
        });
        if is_direct
            || object[..cut].iter().any(|it| it.is_any(&["to", "in", "into", "line", "text", "sentence", "paragraph"]))
            || (object[cut].is_literal()
                && object.get(cut + 1).is_some_and(|it| it.is_any(&["to", "as", "into", "in"])))
        {
            return None;
        }
        let head = &own[request.verb_span.start..request.verb_span.end + cut];
        let rest = &object[cut + usize::from(!object[cut].is_literal())..];
        let has_title = object[cut].plain() != "with" && (object[cut].plain() != ":" || rest.len() == 1);
        let split = if has_title {
            rest.iter().position(|it| it.plain() == "with").unwrap_or(rest.len()).min(if rest.first()?.has_quotes() {
                1
            } else {
                rest.len()
            })
        } else {
            0
        };
        let (title, details) = rest.split_at(split);
        let details = &details[details.iter().take_while(|it| it.is_any(&["with", ","])).count()..];
        let mut chores: Vec<Chore> = Vec::new();
        chores.extend(has_title.then(|| Chore::Field(FieldJob::Title, object[..cut].to_vec(), title.to_vec())));
        chores.extend((!details.is_empty()).then(|| chore(segment, details.to_vec())));
        let opener = self.way_to_create(head).filter(|_| has_title || !self.gives_value(details));
        if opener.is_none() && !has_title && !self.gives_value(details) {
            return None;
        }
        self.replace(1, chores);
        let opened = opener.map(|spot| self.implied(Step::click(spot), true));
        self.plan.memory.deed = Some(Deed::of_record(head));
        self.plan.memory.debt = Some(Debt::Record);
        self.plan.memory.lead =
            Some((head.to_vec(), head.to_vec())).filter(|_| title.first().is_some_and(|it| it.has_quotes()));
        Some(opened)
    }

    /// What opens the form for a new record: the control that the words name, or else the one that says New or Add
    /// on a page with no field for a name.
    fn way_to_create(&self, head: &[Word]) -> Option<Spot> {
        let index = self.index;
        let is_empty_line = |it: &Target<'_>| {
            it.kind.takes_text()
                && it.kind != Kind::Search
                && it.element.is_some_and(|it| !it.filled)
                && index.is_usable(it)
        };
        let opens = |spot: &Spot| {
            let form = self.form_of(spot.node);
            !index
                .targets
                .iter()
                .any(|it| is_empty_line(it) && form.is_some_and(|form| self.page.holds(form, it.spot.node)))
                && self
                    .page
                    .element_at(spot.node)
                    .is_none_or(|it| it.expanded != Some(true) && it.selected != Some(true))
        };
        let named = self.rank(&Request::implied(head), self.recall()).ok().and_then(|(it, _)| {
            let reading = it.reading();
            (matches!(it.act, Act::Click(_)) && reading.name.start == 0 && reading.kind.family() == "pressed")
                .then_some(reading.spot)
        });
        let says = |it: &Target<'_>, word: &Word| {
            index.label(it).is_some_and(|it| !it.matches(std::slice::from_ref(word), &[]).is_empty())
        };
        let (new, nouns) = (&words("new")[0], || head[1..].iter().filter(|it| !it.is_grammar()));
        let is_creator = |it: &&Target<'_>| {
            let label = index.label(it).map(|it| (it, it.matches(std::slice::from_ref(new), &[])));
            it.kind.family() == "pressed"
                && index.is_usable(it)
                && label.is_some_and(|(label, found)| {
                    found.iter().any(|it| label.begins_with(it.covered))
                        && (label.length() == 1 || nouns().next().is_none() || nouns().any(|noun| says(it, noun)))
                })
        };
        let mut creators = index.targets.iter().filter(is_creator).map(|it| it.spot);
        let has_form = !index.fields_for(FieldJob::Title, is_empty_line).is_empty() || self.only_line().is_some();
        named.or_else(|| creators.next().filter(|_| creators.next().is_none() && !has_form)).filter(opens)
    }

    /// "Name it Birch" and "Rename the list to Birch", with the field at hand.
    pub(super) fn naming(&mut self, _: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let object = request.object();
        let start = match request.verb? {
            Verb::Set
                if request.own()[request.verb_span.start].is_any(&["name", "call"])
                    && object.first()?.plain() == "it" =>
            {
                1
            }
            // "Call the copy Birch"
            Verb::Set | Verb::Rename
                if request.own()[request.verb_span.start].is_any(&["name", "call", "rename"])
                    && object.first()?.is(Class::Determiner)
                    && !object.iter().take(5).any(|it| it.is_any(&["to", "as"])) =>
            {
                let noun = 1 + usize::from(object.get(1)?.plain() == "new");
                let quoted = object.iter().take(5).position(|it| it.is_literal());
                quoted.or((!object.get(noun)?.is_grammar() && object.len() > noun + 1).then_some(noun + 1))?
            }
            Verb::Rename => {
                let to = object.iter().take(3).position(|it| it.is_any(&["to", "as"]))?;
                Some(to + 1).filter(|_| to == 0 || object[0].is(Class::Determiner) || object[0].is(Class::Pronoun))?
            }
            _ => return None,
        };
        let fields = self.index.fields_for(FieldJob::Title, |it| it.kind.takes_text() && it.kind != Kind::Search);
        let is_whole = |it: &&Target<'_>| self.index.label(it).is_some_and(|it| it.length() == 1);
        let field =
            fields.iter().copied().find(is_whole).filter(|_| fields.iter().copied().filter(is_whole).count() == 1);
        let field = field.or(fields.first().copied().filter(|_| fields.len() == 1))?.element?;
        let value = Some(&object[start..])
            .filter(|it| it.len() == 1 || it.first().is_some_and(|it| it.is_particular() && !it.has_quotes()))?;
        if self.following().next().is_some_and(|it| it.may_continue() && it.verb().is_none()) && !value[0].has_quotes()
        {
            return None;
        }
        let step = self.fill(field, value, Verb::Type);
        self.plan.memory.debt =
            Some(Debt::Record).filter(|_| request.verb == Some(Verb::Rename)).or(self.plan.memory.debt);
        Some(Some(step))
    }

    /// "Rename Cedar to Birch", where no field is open for it.
    pub(super) fn renaming(&mut self, _: &Arc<Segment>, request: &Request, _: &Miss) -> Option<Turn> {
        let object = request.object();
        let to = object
            .iter()
            .position(|it| it.is_any(&["to", "as"]))
            .filter(|at| request.verb == Some(Verb::Rename) && at + 1 < object.len())?;
        let has_aside = object[to + 1].has_quotes() && object.get(to + 2).is_some_and(|it| it.plain() == "(");
        let object = &object[..if has_aside { to + 2 } else { object.len() }];
        let opener = ["rename", "edit"].iter().take(if self.has_untried_menu() { 1 } else { 2 }).find_map(|verb| {
            let (outcome, _) =
                self.rank(&Request::implied(&[&words(verb)[..], &object[..to]].concat()), self.recall()).ok()?;
            Some(outcome.reading().spot).filter(|spot| {
                outcome.reading().name.start == 0
                    && outcome.reading().fit > Some(Fit::Part)
                    && self.form_of(spot.node).is_none_or(|form| !self.page.controls_in(form).any(|it| it.editable))
            })
        });
        let holds_name = |it: &Target<'_>| {
            it.element.and_then(|it| it.value.as_deref()).is_some_and(|held| {
                object[..to]
                    .iter()
                    .all(|it| !it.is_particular() || held.to_lowercase().contains(&it.text.to_lowercase()))
            })
        };
        if opener.is_none() && self.index.fields_for(FieldJob::Title, holds_name).len() != 1 {
            return None;
        }
        self.replace(1, vec![Chore::Field(FieldJob::Title, Vec::new(), object[to + 1..].to_vec())]);
        let opened = opener.map(|spot| self.implied(Step::click(spot), true));
        self.plan.memory.debt = Some(Debt::Record);
        Some(opened)
    }

    /// "Update my profile: town Porto" and "Save my details: town Porto" give the values, and then send their form.
    pub(super) fn update(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let (verb, object) = (request.own().get(request.verb_span.start)?, request.object());
        let cut = object.iter().take(4).position(|it| it.plain() == ":").filter(|&at| at > 1)?;
        let is_record = object[0].is(Class::Determiner) && verb.is_any(&["update", "save"]);
        let details = &object[cut + 1..];
        if !is_record || details.is_empty() || !self.gives_value(details) {
            return None;
        }
        (self.plan.memory.debt, self.plan.memory.lead) = (Some(Debt::Record), None);
        Some(self.replace(1, vec![chore(segment, details.to_vec())]))
    }

    /// "Change Cedar to Birch", where one field holds just that.
    pub(super) fn replacement(&mut self, _: &Arc<Segment>, request: &Request, _: &Miss) -> Option<Turn> {
        let object = request.object();
        let to = object.iter().position(|it| it.is_any(&["to", "with"])).filter(|&at| at > 0)?;
        let (old, new) = (spell(&object[..to]), &object[to + 1..]);
        let is_value = matches!(new, [only] if only.is_literal())
            || !new.is_empty()
                && new.iter().all(|it| it.is_particular() && !it.is_literal() && !it.is(Class::Judgement));
        let goes_on = self.following().next().is_some_and(|it| it.may_continue() && it.verb().is_none());
        let index = self.index;
        let lines = index.targets.iter().filter(|it| it.kind == Kind::Textbox && index.is_usable(it));
        let mut holding = lines.filter_map(|it| it.element).filter(|it| it.value.as_ref() == Some(&old));
        let field = holding.next().filter(|_| holding.next().is_none())?;
        (request.verb == Some(Verb::Set) && is_value && !goes_on).then(|| Some(self.fill(field, new, Verb::Type)))
    }

    /// "Search for Porto", where the field is called otherwise or the page is full of the word.
    pub(super) fn search(&mut self, _: &Arc<Segment>, request: &Request, miss: &Miss) -> Option<Turn> {
        let value = request.object();
        let is_plain = value.len() == 1
            || value.iter().all(|it| it.is_particular() && !it.is_literal() && !it.is(Class::Judgement));
        let goes_on = self.following().next().is_some_and(|it| it.may_continue() && it.verb().is_none());
        if request.verb != Some(Verb::Search)
            || request.own()[request.verb_span.end - 1].plain() != "for"
            || !is_plain
            || goes_on
            || !miss.tied.is_empty()
            || !request.aim.is_empty()
            || request.verb_span.start > request.start()
        {
            return None;
        }
        let searches: Vec<_> =
            self.index.targets.iter().filter(|it| it.kind == Kind::Search && self.index.is_usable(it)).collect();
        let fields = if searches.is_empty() {
            self.index.fields_for(FieldJob::Search, |it| it.element.is_some_and(|it| it.editable))
        } else {
            searches
        };
        let ([Target { element: Some(field), .. }], [first, ..]) = (&fields[..], value) else { return None };
        let step = (!first.is_grammar()).then(|| self.fill(field, value, Verb::Search))?;
        let memory = &mut self.plan.memory;
        (memory.debt, memory.subject, memory.is_pointed_out) = (Some(Debt::Search), Some(spell(value)), false);
        Some(Some(step))
    }

    pub(super) fn field(&mut self, job: FieldJob, noun: &[Word], value: &[Word]) -> Turn {
        let (index, memory) = (self.index, &self.plan.memory);
        let is_free = |it: &Target<'_>| {
            if job == FieldJob::Title { it.kind != Kind::Search } else { !memory.filled.contains(&it.spot.id) }
        };
        let is_line = |it: &Target<'_>| is_free(it) && (job != FieldJob::Title || it.kind.takes_text());
        let lines: Vec<&Target<'_>> =
            index.targets.iter().filter(|it| it.kind.takes_text() && is_free(it) && index.is_usable(it)).collect();
        let is_called = |it: &Target<'_>| {
            index.label(it).is_some_and(|label| {
                noun.iter().any(|word| !word.is_grammar() && label.position(word.plain()).is_some())
            })
        };
        let mut fields = index.fields_for(job, is_line);
        if job == FieldJob::Title {
            let has_noun: Vec<&Target<'_>> = lines.iter().copied().filter(|it| is_called(it)).collect();
            let shortest = fields.iter().filter_map(|it| index.label(it)).map(|it| it.length()).min();
            let tests: [&dyn Fn(&Target<'_>) -> bool; 3] =
                [&is_called, &|it| self.recall().is_new(it.spot.id), &|it| {
                    index.label(it).map(|it| it.length()) == shortest
                }];
            for test in tests {
                if fields.iter().any(|it| test(it)) {
                    fields.retain(|it| test(it));
                }
            }
            fields = [fields, has_noun, lines.clone()].into_iter().find(|it| !it.is_empty()).unwrap_or_default();
        }
        let [Target { element: Some(field), .. }] = fields[..] else {
            let reason = format!("no one field is the one for \"{}\": say which", spell(value));
            return Some(if self.timer.is_up(self.page) { Move::Refuse(reason) } else { Move::Pause });
        };
        let is_lone = self.is_lone(field);
        let step = self.fill(field, value, if job == FieldJob::Title { Verb::Type } else { Verb::Set });
        if job == FieldJob::Title {
            (self.plan.memory.subject, self.plan.memory.is_pointed_out) = (Some(spell(value)), false);
            self.queue_next_record(is_lone);
        }
        Some(step)
    }

    /// A list of quoted names goes on to make a record of each, so this one is sent first.
    fn queue_next_record(&mut self, is_lone: bool) {
        let next = self.plan.agenda.front().and_then(|it| Some((it.clone(), Arc::clone(it.segment()?))));
        let listed = next.filter(|(_, it)| it.joint == Joint::And && it.words.len() == 1 && it.words[0].has_quotes());
        if let (Some((entry, segment)), Some((head, _))) = (&listed, &self.plan.memory.lead) {
            self.plan.agenda[0] =
                super::Entry { chore: chore(segment, [&head[..], &segment.words].concat()), ..entry.clone() };
        }
        if listed.is_some() || is_lone {
            self.queue_sending();
        }
    }

    /// Has the last field sent, unless the next clause does that.
    pub(super) fn queue_sending(&mut self) {
        let sends = |it: &Segment| {
            it.verb() == Some(Verb::Submit)
                || super::gesture::chord(&Request::of(&it.words)).is_some()
                || (it.verb() == Some(Verb::Press) && it.joint == Joint::And)
        };
        if !self.plan.agenda.front().is_some_and(|next| matches!(&next.chore, Chore::Words(it) if sends(it))) {
            let (clause, place) = (Some(self.clause.0.as_str().into()), self.clause.1);
            self.plan.agenda.push_front(super::Entry { chore: Chore::Send, place, clause });
        }
    }

    /// The one field that takes typing, searches aside.
    pub(super) fn only_line(&self) -> Option<&Target<'_>> {
        let is_line = |it: &&Target<'_>| {
            it.element.is_some_and(|it| it.editable) && it.kind != Kind::Search && self.index.is_usable(it)
        };
        let mut lines = self.index.targets.iter().filter(is_line);
        lines.next().filter(|_| lines.next().is_none())
    }

    /// Whether the field is the page's only line of text and has no button, so that its text counts on Enter.
    pub(super) fn is_lone(&self, field: &Element) -> bool {
        self.only_line().is_some_and(|only| only.spot.id == field.id && only.kind == Kind::Textbox)
            && (self.form_of(field.node).is_none() || self.submit_button(field).is_none())
    }

    /// "Search for one-way flights from Zurich to London on 3 May, for one adult": a part for each preposition.
    pub(super) fn itinerary(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let has = |word: &str| request.object().iter().any(|it| it.plain() == word);
        let has_field = |job| self.index.fields_for(job, |_| true).len() == 1;
        if !matches!(request.verb, Some(Verb::Search | Verb::Locate))
            || !has("from")
            || !has("to")
            || !has_field(FieldJob::Origin)
            || !has_field(FieldJob::Destination)
        {
            return None;
        }
        let count = 1 + self
            .following()
            .take_while(|it| it.may_continue() && it.verb().is_none_or(|_| it.words[0].plain().ends_with("ing")))
            .count();
        let said = &request.words[request.verb_span.end..request.parts.get(count - 1)?.end];
        let is_lead = |it: &Word| it.is_any(&["from", "to", "on", "for", "in", ",", "and"]);
        let mut starts: Vec<usize> = (1..said.len())
            .filter(|&at| is_lead(&said[at]) && !(said[at].plain() == "," && said[at - 1].number().is_some()))
            .collect();
        starts.insert(0, 0);
        let (mut chores, mut dates) = (Vec::new(), [FieldJob::Start, FieldJob::End].into_iter());
        for (at, &start) in starts.iter().enumerate() {
            let part = &said[start..starts.get(at + 1).copied().unwrap_or(said.len())];
            let value = &part[part.iter().take_while(|it| is_lead(it) || it.is(Class::Determiner)).count()..];
            chores.push(match (part[0].plain(), value) {
                (_, []) => continue,
                (_, [only]) if only.is_any(&["departing", "leaving", "returning"]) => continue,
                _ if date::values(value, self.goal.today).is_some() => {
                    Chore::Field(dates.next()?, Vec::new(), value.to_vec())
                }
                ("from", _) => Chore::Field(FieldJob::Origin, Vec::new(), value.to_vec()),
                ("to", _) => Chore::Field(FieldJob::Destination, Vec::new(), value.to_vec()),
                (_, [count, noun]) if count.number().is_some() => {
                    chore(segment, [words("set"), vec![noun.clone()], words("to"), vec![count.clone()]].concat())
                }
                // The last word of the first part may only say what is searched for.
                (_, [kind @ .., noun]) if at == 0 && noun.plain().ends_with('s') => match kind {
                    [] => continue,
                    kind => chore(segment, [&words("choose")[..], kind].concat()),
                },
                _ => chore(segment, [&words("choose")[..], value].concat()),
            });
        }
        chores.push(Chore::Send);
        Some(self.replace(count, chores))
    }
}
