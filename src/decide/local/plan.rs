//! What a widget is told, and what it answers.

use std::time::Duration;

use super::intent::Intent;
use super::scope;
use super::score::{self, Candidate, Ranking, Use};
use super::sight::Sight;
use super::target::{Scope, Target};
use crate::page::{Action, Element, Executed, Goal, NodeId, Observation, Spot};
use crate::step::{Latitude, Order, Step};

/// What an action is for, within its intent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// The intent's last action.
    Final,
    /// Opens an editor or a form.
    Opened,
    Typed,
    /// May or may not do something, as a press on plain text.
    Changed,
    /// One of several like presses: a month's page, a screen's scroll.
    Stepped,
    /// Harmless, and commits to no reading of the clause.
    Sought,
    /// Sends a form that an earlier clause filled in.
    Sent,
}

/// An executed action of the intent at work.
#[derive(Clone, Copy, Debug)]
pub(super) struct Made {
    pub stage: Stage,
    /// Its place in the history.
    pub at: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Move {
    Act(Action, Stage),
    /// The intent's last step, for a driver.
    Drive(Box<Order>),
    /// The page already is as the intent wants it.
    Satisfied,
    /// The intent comes down to these.
    Become(Vec<Intent>),
    /// Nothing on the page fits this.
    Missing(Target),
    /// The element is covered or disabled.
    Unreachable(NodeId),
    /// These words fit those elements equally.
    Tie(String, Vec<NodeId>),
    Refuse(String),
}

impl Move {
    pub(super) fn drive(step: Step<String, Spot>, holds: bool, latitude: Latitude) -> Self {
        Self::Drive(Box::new(Order { holds, latitude: Some(latitude), ..Order::of(step) }))
    }

    /// What it would act on.
    pub(super) fn target<'a>(&self, page: &'a Observation) -> Option<&'a Element> {
        match self {
            Self::Act(action, _) => action.element().map(|index| page.element(index)),
            Self::Drive(order) if !order.holds => page.elements_in(order.step.as_ref()?.target()?.node).next(),
            _ => None,
        }
    }

    /// Whether the page is as it should be.
    pub(super) fn holds(&self) -> bool {
        matches!(self, Self::Satisfied) || matches!(self, Self::Drive(order) if order.holds)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub next: Move,
    /// How well the page bears out the reading.
    pub fit: f32,
    /// The scores of the best elements, by their numbers.
    pub scores: Vec<(usize, f32)>,
}

impl Plan {
    pub(super) fn new(next: Move, fit: f32) -> Self {
        Self { next, fit, scores: Vec::new() }
    }

    pub(super) fn sure(next: Move) -> Self {
        Self::new(next, 1.0)
    }

    pub(super) fn missing(target: &Target) -> Self {
        Self::new(Move::Missing(target.clone()), 0.0)
    }

    pub(super) fn is_missing(&self) -> bool {
        matches!(self.next, Move::Missing(_))
    }

    pub(super) fn weighed(self, factor: f32) -> Self {
        Self { fit: self.fit * factor, ..self }
    }

    pub(super) fn or_better(self, other: Self) -> Self {
        if other.fit > self.fit { other } else { self }
    }
}

/// What earlier clauses leave to later ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// What "it" is.
    pub thing: Option<Target>,
    /// The field that was last filled in.
    pub field: Option<Target>,
    /// Every field that a clause has seen to.
    pub filled: Vec<NodeId>,
    pub unsent: Option<Unsent>,
    /// Who logged in.
    pub user: Option<String>,
    /// The form of the next field is to be sent.
    pub committing: bool,
    /// The goal says not to send something.
    pub refraining: bool,
    /// The field whose text was last sent.
    pub sent: Option<NodeId>,
}

/// A form that was filled in and not yet sent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unsent {
    pub field: NodeId,
    /// The goal implies sending it. Otherwise it is sent only where the next clause cannot go on without.
    pub owed: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Scene<'s, 'a> {
    pub sight: &'s Sight<'a>,
    pub goal: &'a Goal,
    pub memory: &'s Memory,
    pub made: &'s [Made],
    /// The first intent of each reading of the next clause.
    pub upcoming: &'s dyn Fn() -> Vec<Intent>,
}

impl<'a> Scene<'_, 'a> {
    pub(super) fn steps(&self, stage: Stage) -> impl DoubleEndedIterator<Item = &'a Executed> {
        self.made.iter().filter(move |made| made.stage == stage).map(|made| &self.sight.history[made.at])
    }

    pub(super) fn last(&self, stage: Stage) -> Option<&'a Executed> {
        self.steps(stage).next_back()
    }

    /// How long this intent has waited since its last other action.
    pub(super) fn waited(&self) -> Duration {
        let steps = self.made.iter().rev().map(|made| &self.sight.history[made.at]);
        // A wait that a change cut short still counts for something, so that a restless page cannot use up the steps.
        steps
            .take_while(|step| step.action == Action::Wait)
            .map(|step| step.outcome.took.max(Duration::from_millis(250)))
            .sum()
    }

    /// Waits, unless that much time has gone on it already.
    pub(super) fn wait_up_to(&self, seconds: f32) -> Option<Plan> {
        (self.waited().as_secs_f32() < seconds).then(|| Plan::sure(Move::Act(Action::Wait, Stage::Sought)))
    }

    pub(super) fn rank(&self, target: &Target, purpose: Use) -> Ranking<'a> {
        score::rank(self.sight, target, purpose)
    }

    /// Settles a tie by the row that the clause before was about: "hover over Cedar and click Edit".
    pub(super) fn at_last_thing(&self, target: &Target, ranking: Ranking<'a>, purpose: Use) -> Ranking<'a> {
        let Some(thing) = self.memory.thing.as_ref().filter(|_| !ranking.rivals(self.sight).is_empty()) else {
            return ranking;
        };
        let there = self.rank(&target.at(thing), purpose);
        let hovered = self.sight.last_input().is_some_and(|step| matches!(step.action, Action::Hover(_)));
        let named = thing
            .ways
            .iter()
            .flat_map(|way| scope::anchors(self.sight, &Scope { anchor: way.name.clone(), ..Scope::default() }).0);
        let rows: Vec<usize> = named.filter_map(|at| scope::row_of(self.sight, at)).collect();
        let belongs = |best: Candidate| {
            hovered || scope::row_of(self.sight, best.element.node).is_some_and(|row| rows.contains(&row))
        };
        if there.best().is_some_and(belongs) { there } else { ranking }
    }

    /// Goes on with the best of the ranking, unless there is none, it ties, or it is out of reach.
    pub(super) fn with_best(
        &self,
        target: &Target,
        ranking: &Ranking<'a>,
        then: impl FnOnce(Candidate<'a>) -> Move,
    ) -> Plan {
        let Some(best) = ranking.best() else { return Plan::missing(target) };
        let rivals = ranking.rivals(self.sight);
        let (next, fit) = if rivals.is_empty() || best.element.covered {
            (self.reaching(then(best)), best.score())
        } else {
            (tie(&target.text, best.element, &rivals), best.score() * 0.9)
        };
        let scores =
            ranking.0.iter().take(8).map(|candidate| (candidate.element.index.number(), candidate.score())).collect();
        Plan { next, fit, scores }
    }

    pub(super) fn reaching(&self, next: Move) -> Move {
        next.target(self.sight.page)
            .filter(|element| element.covered || element.disabled)
            .map_or(next, |element| Move::Unreachable(element.id))
    }

    /// The element that a step acted on, if it is still there.
    pub(super) fn again(&self, step: &Executed) -> Option<&'a Element> {
        self.sight.find(step.target()?.id)
    }
}

pub(super) fn tie(words: &str, best: &Element, rivals: &[&Element]) -> Move {
    Move::Tie(words.to_owned(), [&[best], rivals].concat().iter().map(|element| element.id).collect())
}

pub(super) fn click(element: &Element, stage: Stage) -> Move {
    Move::Act(Action::Click(element.index), stage)
}
