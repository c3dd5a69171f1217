//! Clauses that say what is to be done to something, and not what to press: "Publish it", "Delete Birch with the
//! reason Spam". A press that only brings up a menu, a form or a question has not done that yet.

use std::sync::Arc;

use super::{Chore, Debt, Entry, Move, Planner, Turn, chore};
use crate::decide::local::english::{Class, FieldJob, Joint, Noun, Request, Segment, Verb, Word, words};
use crate::decide::local::rank::{self, Act, Kind, Outcome, Recall, Target};
use crate::page::{Block, Click, Element, Spot};
use crate::step::Step;

/// What the last press began.
#[derive(Clone, Debug)]
pub(crate) struct Deed {
    /// From the verb on.
    words: Vec<Word>,
    /// No word of the goal says that the question is what it is after.
    may_confirm: bool,
    /// An item of its menu has been pressed.
    has_chosen: bool,
}

impl<'a> Planner<'a> {
    /// The clause must be off the agenda.
    pub(super) fn deed(&self, request: &Request, outcome: &Outcome) -> Option<Deed> {
        let (own, name) = (request.own(), &outcome.reading().name);
        let is_named_by_verb = name.start == request.start() && name.end < own.len();
        let is_wanted = request.verb.is_some_and(|it| !it.is_gesture() && it != Verb::Locate) || is_named_by_verb;
        let doubts = |it: &Word| {
            it.is(Class::Negation)
                || it.noun() == Some(Noun::Dialog)
                || ["try", "ask", "prompt", "warn", "confirm", "sure"].iter().any(|word| it.plain().starts_with(word))
        };
        let later = self.plan.agenda.iter().filter_map(Entry::segment).flat_map(|it| &it.words);
        (is_wanted && outcome.act == Act::Click(Click::Single) && !request.is_borrowed).then(|| Deed {
            words: own[request.start()..].to_vec(),
            may_confirm: *name != (request.start()..own.len()) && !own.iter().chain(later).any(doubts),
            has_chosen: false,
        })
    }

    /// The press that finishes the deed, if the goal goes on without it.
    pub(super) fn finish(&mut self, next: &Move) -> Option<Move> {
        let leaves = match next {
            Move::Done => true,
            Move::Missing(miss) => miss.request.verb == Some(Verb::Open),
            _ => false,
        };
        let deed = self.plan.memory.deed.clone().filter(|_| leaves || matches!(next, Move::Missing(_)))?;
        let item = if deed.has_chosen { None } else { self.menu_item(&deed) };
        let press = item.or_else(|| self.last_press(&deed).filter(|_| leaves))?;
        let step = self.implied(Step::click(press), true);
        self.plan.memory.deed = item.map(|_| Deed { has_chosen: true, ..deed });
        Some(step)
    }

    /// What the words fit in the menu that they opened.
    fn menu_item(&self, deed: &Deed) -> Option<Spot> {
        let recall = Recall { sees_only_new: true, ..self.recall() };
        let opener = self.page.find(recall.opener?).filter(|it| it.expanded == Some(true) || it.popup)?;
        let verb = deed.words.first()?;
        let own = |words: &[Word]| self.rank(&Request::implied(words), recall).ok();
        let aim = deed.words.iter().position(|it| it.plain() == "to").filter(|_| verb.plain() == "use");
        let (outcome, _) =
            own(&deed.words[aim.map_or(0, |at| at + 1)..]).or_else(|| own(std::slice::from_ref(verb)))?;
        let reading = outcome.reading();
        let is_item = matches!(reading.kind, Kind::MenuItem | Kind::Option | Kind::Link)
            || self.page.enclosing(reading.spot.node, Block::Menu).is_some();
        (is_item
            && reading.spot.id != opener.id
            && !reading.name.is_empty()
            && outcome.act == Act::Click(Click::Single))
        .then_some(reading.spot)
    }

    /// The button that has the deed's verb: of the form that was filled in since, or of the question that came up.
    fn last_press(&self, deed: &Deed) -> Option<Spot> {
        let recall = self.recall();
        let field = self.last_field().filter(|it| self.plan.memory.unsent.is_some() && recall.is_new(it.id));
        match field {
            Some(field) => self
                .button_called(&deed.words[0], field)
                .filter(|_| deed.may_confirm || self.plan.memory.debt.is_some()),
            None => {
                let button = self
                    .affirmation()
                    .filter(|it| recall.is_new(it.spot.id) && deed.may_confirm && self.plan.memory.debt.is_none())?;
                let around = self.form_of(button.spot.node)?;
                let is_question = self.page.controls_in(around).all(|it| !it.is_field() || !it.required || it.filled);
                let destroys = deed.words.iter().take(2).any(|it| it.is(Class::Destructive));
                let is_asked = self.index.layer(button.spot.node).is_some() && self.begins_with(button, &deed.words[0]);
                (is_question && (destroys || is_asked && Request::of(&deed.words).verb != Some(Verb::Create)))
                    .then_some(button.spot)
            }
        }
    }

    fn begins_with(&self, target: &Target<'_>, verb: &Word) -> bool {
        let found = self.index.label(target).map(|it| (it, it.matches(std::slice::from_ref(verb), &[])));
        found.is_some_and(|(label, found)| found.iter().any(|it| !it.is_loose && label.begins_with(it.covered)))
    }

    /// The one button of the field's form, or of the page if it has no form, that begins with the verb.
    fn button_called(&self, verb: &Word, field: &Element) -> Option<Spot> {
        let around = self.index.layer(field.node).or(self.form_of(field.node)).unwrap_or(0);
        let mut buttons = self.index.targets.iter().filter(|it| {
            it.kind == Kind::Button
                && self.page.holds(around, it.spot.node)
                && it.spot.node > field.node
                && self.index.is_usable(it)
                && self.begins_with(it, verb)
        });
        buttons.next().filter(|_| buttons.next().is_none()).map(|it| it.spot)
    }

    /// "Pause it with the reason Repairs": the values go in first if their fields are at hand, or else into what the
    /// deed brings up.
    pub(super) fn with_details(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let own = request.own();
        let is_deed = match request.verb {
            Some(Verb::Type | Verb::Press | Verb::Open) => rank::read(self.index, request, self.recall())
                .named
                .iter()
                .any(|(.., span)| span.start == request.start()),
            Some(verb) => matches!(verb, Verb::Command | Verb::Submit | Verb::Create | Verb::Confirm),
            None => request.finite_verb().is_none(),
        };
        let begins_details =
            |at: &usize| own[*at].is_any(&["with", "using", "giving", ":"]) || own[*at].is(Class::Naming);
        let cut = (request.start() + 1..own.len().saturating_sub(1)).find(begins_details).filter(|_| is_deed)?;
        let (head, rest) = (&own[..cut], &own[cut + 1..]);
        let has_value =
            rest.iter().any(|it| it.is_literal()) || rest.iter().filter(|it| it.is_particular()).count() > 1;
        let names_means =
            rest.iter().any(|it| matches!(it.noun(), Some(Noun::Button | Noun::Icon | Noun::Link | Noun::Menu)));
        if names_means || !(has_value || own[cut].is(Class::Naming)) {
            return None;
        }
        let details = match own[cut].is(Class::Naming) {
            true => Chore::Field(FieldJob::Title, head[request.start() + 1..].to_vec(), rest.to_vec()),
            false => chore(segment, [&words("use")[..], rest].concat()),
        };
        if !matches!(&details, Chore::Words(it) if self.gives_value(&it.words)) {
            self.plan.memory.has_details = true;
            return Some(self.replace(1, vec![chore(segment, head.to_vec()), details]));
        }
        let listed = self.following().take_while(|it| it.joint == Joint::And && it.verb().is_none()).count();
        let last = Entry { chore: chore(segment, head.to_vec()), ..self.plan.agenda[listed].clone() };
        self.plan.agenda.insert(listed + 1, last);
        Some(self.replace(1, vec![details]))
    }

    /// Whether the words give a value to a field of this page that they name, other than a search.
    pub(super) fn gives_value(&self, words: &[Word]) -> bool {
        self.rank(&Request { is_implied: true, ..self.request(words) }, self.recall()).is_ok_and(|(it, _)| {
            matches!(it.act, Act::Give(_)) && it.reading().kind != Kind::Search && !it.reading().name.is_empty()
        })
    }

    /// Notes what a press began, and that its form is to be sent if the clause gave values for it.
    pub(super) fn begin(&mut self, deed: Option<Deed>) {
        let memory = &mut self.plan.memory;
        let debt = memory.debt.filter(|_| deed.is_none());
        memory.debt = std::mem::take(&mut memory.has_details).then_some(Debt::Record).or(debt);
        memory.deed = deed;
    }
}

impl Deed {
    pub(super) fn of_record(words: &[Word]) -> Self {
        Self { words: words.to_vec(), may_confirm: false, has_chosen: false }
    }
}
