//! Works through a goal: what is still to do, and the next step of it on this page.
//!
//! Most clauses are one step, which `rank` finds. The files here deal with those that are several, or none.

mod answer;
mod aside;
mod clause;
mod condition;
mod deed;
mod form;
mod gesture;
mod login;
mod order;
mod record;

pub(super) use aside::{NEEDS_REASONING, SAYS_NOTHING};

use std::collections::VecDeque;
use std::sync::Arc;

use super::english::{FieldJob, Request, Segment, Verb, Word, segments};
use super::rank::{self, Index, Judge, Outcome, Ranking, Recall};
use crate::page::{Block, Element, Executed, Goal, NodeId, Observation, Spot};
use crate::step::{Order, Step, Timer};

#[derive(Clone, Debug)]
enum Chore {
    Words(Arc<Segment>),
    /// A value for one of the task's `inputs`, by its place.
    Input(usize),
    /// A value for a field that is known by its job, or else by these words.
    Field(FieldJob, Vec<Word>, Vec<Word>),
    /// A value for a field that was found already.
    Pinned(NodeId, Vec<Word>),
    User(Word),
    Password(Word),
    /// Sends the form of the last field.
    Send,
}

#[derive(Clone, Debug)]
struct Entry {
    chore: Chore,
    /// The place of its segment in the goal.
    place: usize,
    /// The clause that it is a part of, where that is not its own words.
    clause: Option<Arc<str>>,
}

impl Entry {
    fn segment(&self) -> Option<&Arc<Segment>> {
        if let Chore::Words(segment) = &self.chore { Some(segment) } else { None }
    }
}

/// Why a form that was filled in is to be sent, though no clause may say so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Debt {
    Search,
    /// "Create a ticket named…"
    Record,
}

/// What earlier clauses leave to later ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// What "it" is.
    subject: Option<String>,
    /// A clause only pointed that out, so the next can be about nothing else.
    is_pointed_out: bool,
    /// The field that was last pressed or filled in.
    field: Option<NodeId>,
    /// Its text, until that is sent.
    unsent: Option<String>,
    debt: Option<Debt>,
    pub deed: Option<deed::Deed>,
    /// The values for what the next press brings up come after it.
    has_details: bool,
    /// A double click opened that field, so its text counts only on Enter.
    edits_in_place: bool,
    /// A field whose text was sent unasked, as its next will be.
    entered: Option<NodeId>,
    filled: Vec<NodeId>,
    used_inputs: Vec<usize>,
    /// The verb of the last clause, and all its words before the name, for a list that goes on.
    lead: Option<(Vec<Word>, Vec<Word>)>,
    /// The last clauses that gave a value, for "do the same with".
    routine: Vec<Arc<Segment>>,
    /// What was last pressed or hovered over, and the page before.
    pub pressed: Option<(NodeId, Arc<Observation>)>,
    pub visited: Vec<String>,
    /// What was opened or pressed in search of this clause's control.
    pub looked: Vec<NodeId>,
    /// The next clause is to be done only if it can be.
    is_optional: bool,
    has_asked: bool,
    /// The last clause was a search, so "the result" is what it was for.
    has_searched: bool,
    /// The place of the last remark.
    remarked: Option<usize>,
    /// It ended in a name, so names that follow are more of it: "It offers Copy, Move and Delete".
    is_listing: bool,
}

/// All that the decider keeps from one step to the next.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    agenda: VecDeque<Entry>,
    pub memory: Memory,
}

impl Plan {
    pub(super) fn new(goal: &Goal) -> Self {
        let entry = |it: Segment| Entry { place: it.place, chore: Chore::Words(Arc::new(it)), clause: None };
        Self { agenda: segments(&goal.text).into_iter().map(entry).collect(), memory: Memory::default() }
    }

    /// Another decider has done all before this segment.
    pub(super) fn skip_to(&mut self, place: usize) {
        if self.agenda.front().is_some_and(|first| first.place < place) {
            self.agenda.retain(|entry| entry.place >= place);
            self.memory =
                Memory { has_asked: true, visited: std::mem::take(&mut self.memory.visited), ..Memory::default() };
        }
    }

    /// How many words are still to be read.
    pub(super) fn words(&self) -> usize {
        self.agenda.iter().filter_map(Entry::segment).map(|it| it.words.len()).sum()
    }

    /// Whether the next step is a part of a clause that fills in and sends a form that is there already.
    pub(super) fn is_in_form(&self) -> bool {
        let clause = self.agenda.front().and_then(|it| it.clause.as_ref());
        let mut parts = self.agenda.iter().take_while(|it| clause.is_some() && it.clause.as_ref() == clause);
        matches!(self.agenda.front().map(|it| &it.chore), Some(Chore::Words(_)))
            && parts.any(|it| matches!(it.chore, Chore::Send))
    }

    pub(super) fn has_unsent_text(&self) -> bool {
        self.memory.unsent.is_some()
    }

    pub(super) fn has_filled(&self, mut ids: impl Iterator<Item = NodeId>) -> bool {
        ids.any(|id| self.memory.filled.contains(&id))
    }

    /// The words of the next clause, with the segments that cannot be a clause of their own, and the place after them.
    pub(super) fn next_clause(&self) -> Option<(String, usize)> {
        let first = self.agenda.front()?;
        if let Some(clause) = &first.clause {
            let last = self.agenda.iter().take_while(|it| it.clause == first.clause).map(|it| it.place).max();
            return Some((clause.to_string(), last? + 1));
        }
        let (mut words, mut end) = (first.segment()?.words.clone(), first.place + 1);
        let mut is_open = condition::is_condition(&words);
        for next in self.agenda.iter().skip(1).map_while(Entry::segment) {
            if !std::mem::take(&mut is_open) && (!next.may_continue() || next.verb().is_some()) {
                break;
            }
            words.extend(next.link.iter().chain(&next.words).cloned());
            end = next.place + 1;
        }
        Some((super::english::spell(&words), end))
    }
}

/// Targets with their probabilities, the likeliest first.
type Odds = Vec<(Spot, f64)>;

/// A step, and how the decider came to it.
pub(super) struct Choice {
    pub order: Order,
    /// Empty for a step that no ranking chose.
    pub odds: Odds,
    /// No clause says it in so many words.
    pub is_implied: bool,
}

/// Nothing on the page fits the request, as yet.
pub(super) struct Miss {
    pub request: Request,
    pub ranking: Ranking,
    /// Those that fit equally.
    pub tied: Vec<Spot>,
    /// Whether opening things may bring it to light.
    pub is_worth_looking: bool,
}

pub(super) enum Move {
    Step(Box<Choice>),
    Pause,
    Missing(Box<Miss>),
    Refuse(String),
    Done,
}

/// `None` where the agenda has changed without a step, and is to be looked at again.
type Turn = Option<Move>;

/// One decision. It changes its own copy of the plan, which counts once the step is done.
pub(super) struct Planner<'a> {
    pub plan: Plan,
    pub index: &'a Index<'a>,
    pub page: &'a Arc<Observation>,
    pub goal: &'a Goal,
    pub history: &'a [Executed],
    pub timer: Timer,
    pub judge: &'a dyn Judge,
    /// The words at work, and the place of their first segment.
    pub clause: (String, usize),
}

impl<'a> Planner<'a> {
    pub(super) fn next(&mut self) -> Move {
        let before = self.plan.clone();
        let next = loop {
            if let Some(next) = self.turn() {
                break next;
            }
        };
        // What has to come first is a step of its own, after which this one is decided again.
        let after = std::mem::replace(&mut self.plan, before);
        self.finish(&next).or_else(|| self.first(&next)).unwrap_or_else(|| {
            self.plan = after;
            next
        })
    }

    fn turn(&mut self) -> Turn {
        let Some(entry) = self.plan.agenda.front().cloned() else {
            let is_idle = !self.plan.memory.has_asked;
            return Some(if is_idle { Move::Refuse(aside::SAYS_NOTHING.to_owned()) } else { Move::Done });
        };
        self.clause = (entry.clause.as_deref().unwrap_or_default().to_owned(), entry.place);
        match &entry.chore {
            Chore::Words(segment) => {
                self.name_clause(segment.text());
                self.words(segment)
            }
            Chore::Input(at) => self.input(*at),
            Chore::Field(job, name, value) => self.field(*job, name, value),
            Chore::Pinned(id, value) => Some(match self.page.find(*id) {
                Some(field) => self.fill(field, value, Verb::Type),
                None => Move::Refuse("its field went away".to_owned()),
            }),
            Chore::User(name) => self.user(name),
            Chore::Password(password) => self.password(password),
            Chore::Send => self.send_chore(),
        }
    }

    fn name_clause(&mut self, text: String) {
        if self.plan.agenda.front().is_some_and(|entry| entry.clause.is_none()) {
            self.clause.0 = text;
        }
    }

    /// The segments after the first, up to a chore of another kind.
    fn following(&self) -> impl Iterator<Item = &Arc<Segment>> {
        self.plan.agenda.iter().skip(1).map_while(Entry::segment)
    }

    fn request(&self, words: &[Word]) -> Request {
        Request::new(words, self.following().map(|it| &**it))
    }

    /// Takes so many entries off the agenda.
    fn pass(&mut self, count: usize) -> Turn {
        self.plan.agenda.drain(..count.min(self.plan.agenda.len()));
        None
    }

    /// Puts these chores in the place of so many entries.
    fn replace(&mut self, count: usize, chores: Vec<Chore>) -> Turn {
        let own = |entry: &Entry| match (&entry.clause, &entry.chore) {
            (None, Chore::Words(it)) => Some([&it.link[..], &it.words].concat()),
            _ => None,
        };
        let taken: Vec<Entry> = self.plan.agenda.drain(..count).collect();
        let rest: Vec<Word> = taken.iter().skip(1).filter_map(own).flatten().collect();
        let space = if rest.first().is_some_and(|it| it.follows_space) { " " } else { "" };
        let clause: Arc<str> = format!("{}{space}{}", self.clause.0, super::english::spell(&rest)).into();
        let last = taken.last().map_or(self.clause.1, |entry| entry.place);
        for (at, chore) in chores.into_iter().rev().enumerate() {
            let place = if at == 0 { last } else { self.clause.1 };
            self.plan.agenda.push_front(Entry { chore, place, clause: Some(Arc::clone(&clause)) });
        }
        None
    }

    pub(super) fn recall(&self) -> Recall<'_> {
        let memory = &self.plan.memory;
        let is_fresh = |id: &NodeId| memory.pressed.as_ref().is_some_and(|(pressed, _)| pressed == id);
        let focused = self.page.focused().filter(|it| it.editable && !memory.filled.contains(&it.id)).map(|it| it.id);
        Recall {
            field: memory.field.filter(is_fresh).or(focused),
            opener: memory.pressed.as_ref().map(|(id, _)| *id),
            before: memory.pressed.as_ref().map(|(_, page)| &**page),
            filled: &memory.filled,
            visited: &memory.visited,
            follows_remark: self.plan.agenda.front().is_some_and(|it| {
                matches!(&it.chore, Chore::Words(own) if own.may_continue())
                    && memory.remarked.is_some_and(|at| at + 1 == it.place)
            }),
            ..Recall::blank(self.goal.today)
        }
    }

    /// The outcome that is likely enough, if there is one.
    pub(super) fn rank(&self, request: &Request, recall: Recall<'_>) -> Result<(Outcome, Odds), Box<Miss>> {
        let mut ranking = rank::read(self.index, request, recall);
        self.judge.weigh(request, &mut ranking.outcomes);
        ranking.outcomes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        let odds = ranking.outcomes.iter().take(8).map(|it| (it.reading().spot, it.probability)).collect();
        let miss = |ranking, tied: Vec<Spot>| {
            Box::new(Miss { request: request.clone(), ranking, is_worth_looking: tied.is_empty(), tied })
        };
        let Some(best) = ranking.outcomes.first() else { return Err(miss(ranking, Vec::new())) };
        if best.probability > self.judge.threshold() {
            return Ok((best.clone(), odds));
        }
        let said =
            |it: &Outcome| (it.segments, it.reading().name.clone(), it.reading().fit, it.reading().kind.family());
        let is_twin = |it: &&Outcome| said(it) == said(best) && (it.act == best.act || it.reading().kind.is_toggle());
        let twins: Vec<&Outcome> = ranking.outcomes.iter().filter(is_twin).collect();
        let probability: f64 = twins.iter().map(|it| it.probability).sum();
        if probability <= self.judge.threshold() && !(twins.len() > 1 && best.reading().is_plain) {
            return Err(miss(ranking, Vec::new()));
        }
        match self.at_hand(&twins, request.verb, recall) {
            Some(only) => Ok((Outcome { probability, ..only.clone() }, odds)),
            None => {
                let tied = twins.iter().map(|it| it.reading().spot).collect();
                Err(miss(ranking, tied))
            }
        }
    }

    /// Of twins, the only one that can be reached, that the last step brought up, that is in that step's row or
    /// form, or that is the page's own where the others are rows'.
    fn at_hand<'o>(&self, twins: &[&'o Outcome], verb: Option<Verb>, recall: Recall<'_>) -> Option<&'o Outcome> {
        let page = self.page;
        let row = recall.opener.and_then(|id| page.node_of(id)).and_then(|node| self.index.item_around(node));
        let is_same_page = recall.before.is_some_and(|before| before.document == page.document);
        let was_there = |spot: Spot| {
            let own = page.element_at(spot.node).filter(|it| !it.href.is_empty());
            own.zip(recall.before).is_none_or(|(own, before)| before.elements.iter().any(|it| it.href == own.href))
        };
        let form = self.last_field().filter(|_| self.plan.has_unsent_text()).map(|it| it.node);
        let tests: [&dyn Fn(Spot) -> bool; 6] = [
            &|spot| {
                page.element_at(spot.node).is_none_or(|it| !it.covered && !it.disabled)
                    && self.index.item_around(spot.node).is_none()
            },
            &|spot| if is_same_page { recall.is_new(spot.id) } else { !was_there(spot) },
            &|spot| row.is_some_and(|row| page.holds(row, spot.node)),
            &|spot| form.and_then(|it| self.form_of(it)).is_some_and(|form| page.holds(form, spot.node)),
            &|spot| page.enclosing(spot.node, Block::Row).is_none(),
            // A table of fields may end in a blank row for one more record.
            &|spot| {
                verb == Some(Verb::Set)
                    && page.enclosing(spot.node, Block::Row).is_some()
                    && page.element_at(spot.node).is_some_and(|it| it.editable && it.filled)
            },
        ];
        let is_any_out_of_reach =
            twins.iter().any(|it| page.element_at(it.reading().spot.node).is_some_and(|it| it.covered || it.disabled));
        tests.iter().skip(usize::from(!is_any_out_of_reach)).find_map(|test| {
            let mut passing = twins.iter().filter(|it| test(it.reading().spot));
            passing.next().filter(|_| passing.next().is_none()).copied()
        })
    }

    /// A step that takes the first entry off the agenda.
    fn step(&mut self, step: Step<String, Spot>) -> Move {
        self.pass(1);
        self.implied(step, false)
    }

    fn implied(&mut self, step: Step<String, Spot>, is_implied: bool) -> Move {
        self.note(&step);
        let order = Order { optional: std::mem::take(&mut self.plan.memory.is_optional), ..Order::of(step) };
        Move::Step(Box::new(Choice { order, odds: Vec::new(), is_implied }))
    }

    fn missing(&self, words: &[Word], is_worth_looking: bool) -> Move {
        let request = Request::of(words);
        let ranking = rank::read(self.index, &request, self.recall());
        Move::Missing(Box::new(Miss { request, ranking, tied: Vec::new(), is_worth_looking }))
    }

    fn last_field(&self) -> Option<&'a Element> {
        // A page may put a new field in the place of the one that is typed into.
        let successor = || {
            self.index
                .page
                .focused()
                .filter(|it| it.editable && it.value.is_some() && it.value == self.plan.memory.unsent)
        };
        self.index.page.find(self.plan.memory.field?).or_else(successor).filter(|it| !self.page.outline[it.node].behind)
    }

    /// Whether to wait for a page that says that more is coming.
    fn is_loading(&self) -> bool {
        self.page.busy && self.timer.waited < self.timer.patience.idle
    }
}

/// A segment of the decider's own words.
fn chore(like: &Segment, words: Vec<Word>) -> Chore {
    Chore::Words(Arc::new(Segment { joint: super::english::Joint::Then, ..like.with(words) }))
}
