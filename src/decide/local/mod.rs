//! The local decider: turns each clause of a goal into an exact step, with no key and no network, or refuses it.
//!
//! `english` cuts the goal into segments and finds their verbs. `rank` reads a clause against the page and weighs the
//! steps that it may mean. `plan` works through the clauses, and knows those that are several steps or none. Where
//! nothing fits, `look` searches the page, and `explain` words the refusal. How a control is worked is left to the
//! drivers in `step`. `docs/local.md` follows one clause through all of it.

#[cfg(test)]
mod corpus;
mod english;
mod explain;
mod look;
mod plan;
mod rank;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::look::Look;
use self::plan::{Move, Plan, Planner};
use self::rank::{Index, MODEL, Recall};
use super::{Choice, Clauses, DecideError, Decider, Decision, Situation};
use crate::page::{Action, Goal, Observation, Spot};
use crate::step::{Clause, Order, PastStep, Step, Timer};

const NAME: &str = "local";
/// A task file's limit is tighter. This one is for a goal that comes from a variable or a client.
const MOST_WORDS: usize = 10_000;

/// The words of each place in a goal where a clause may begin.
pub(super) fn segments(goal: &Goal) -> Vec<String> {
    english::segments(&goal.text).iter().map(english::Segment::text).collect()
}

/// Its plan moves on only when a step is done, so a stale decision loses nothing.
#[derive(Default)]
pub(crate) struct Local {
    /// After `counted` steps.
    plan: Option<(Plan, Clauses)>,
    counted: usize,
    /// The plan once the step that was last proposed is done.
    proposed: Option<Plan>,
    /// The plan at the clause that was last at work.
    at_work: Option<Plan>,
    /// Another decider's step was not what this one would have done, so it may not know how far they went.
    is_lost: bool,
}

impl Local {
    fn choose(&mut self, situation: Situation<'_>) -> Decision {
        let Situation { goal, history, timer, .. } = situation;
        let plan = self.catch_up(situation);
        if plan.words() > MOST_WORDS {
            return Decision::certain(NAME, Choice::Blocked(format!("the goal has more than {MOST_WORDS} words")));
        }
        let page = Arc::new(situation.page.clone());
        let index = Index::new(&page);
        let clause = (goal.text.shown(), 0);
        let mut planner =
            Planner { plan: plan.clone(), index: &index, page: &page, goal, history, timer, judge: &*MODEL, clause };
        let next = planner.next();
        let line = self.plan.as_ref().and_then(|(_, clauses)| clauses.get(planner.clause.1)?.line);
        let clause = Clause { text: planner.clause.0.clone(), line };
        let (mut odds, mut purpose) = (Vec::new(), "doing");
        self.at_work = Some(planner.plan.clone());
        let choice = match next {
            Move::Done => return Decision::certain(NAME, Choice::Done),
            Move::Pause => Choice::Pause,
            Move::Refuse(reason) => Choice::Blocked(explain::refusal(&page, &clause, &reason)),
            Move::Step(choice) => {
                let mut before = plan;
                before.skip_to(planner.clause.1);
                self.at_work = Some(before.clone());
                let covered = choice
                    .order
                    .step
                    .as_ref()
                    .and_then(Step::target)
                    .filter(|it| page.element_at(it.node).is_some_and(|it| it.covered));
                match covered.filter(|_| !choice.order.holds).and_then(|spot| uncovering(&mut planner, before, *spot)) {
                    Some(choice) => choice,
                    None => {
                        (odds, purpose) =
                            (choice.odds, if choice.is_implied { "doing what is implied by" } else { purpose });
                        Choice::Step(Box::new(choice.order))
                    }
                }
            }
            Move::Missing(miss) => {
                purpose = "looking for";
                match planner.look(&miss, situation) {
                    Look::Step(step) => Choice::Step(Box::new(Order::of(step))),
                    Look::Move(action) => Choice::Look(action),
                    Look::Wait => Choice::Pause,
                    Look::Exhausted => Choice::Blocked(
                        match planner.rank(&miss.request, Recall { sees_behind: true, ..planner.recall() }) {
                            Ok((behind, _)) if miss.is_worth_looking => {
                                explain::covered(&page, goal, &clause, behind.reading().spot)
                            }
                            _ => explain::miss(&page, goal, &clause, &miss),
                        },
                    ),
                }
            }
        };
        self.proposed = matches!(choice, Choice::Step(_)).then_some(planner.plan);
        let optional = matches!(&choice, Choice::Step(order) if order.optional);
        let number = |spot: &Spot| page.element_at(spot.node).map(|it| it.index.to_string());
        Decision {
            targets: odds.iter().filter_map(|(spot, odds)| Some((number(spot)?, *odds))).collect(),
            confidence: odds.first().map(|(_, odds)| *odds),
            notes: vec![format!("{purpose} `{}`", clause.text)],
            clause: Some(clause),
            optional,
            ..Decision::certain(NAME, choice)
        }
    }

    /// The plan after the steps that are done, whoever chose them.
    fn catch_up(&mut self, Situation { goal, steps, history, timer, resume, .. }: Situation<'_>) -> Plan {
        let (plan, _) = self.plan.get_or_insert_with(|| (Plan::new(goal), Clauses::of(goal)));
        for past in &steps[self.counted.min(steps.len())..] {
            let own = self.proposed.take().filter(|_| past.by == NAME);
            match own.or_else(|| after_like_step(plan, past, goal, &history[..past.actions.start], timer)) {
                Some(next) => *plan = next,
                None => self.is_lost = true,
            }
        }
        self.counted = steps.len();
        if let Some(place) = resume.filter(|_| std::mem::take(&mut self.is_lost)) {
            plan.skip_to(place);
        }
        plan.clone()
    }

    /// Gives up the clause that was last at work, for another decider to do. Returns its words.
    pub(crate) fn hand_over(&mut self) -> Option<String> {
        let mut rest = self.at_work.take()?;
        let (words, end) = rest.next_clause()?;
        rest.skip_to(end);
        (self.plan.as_mut()?.0, self.proposed) = (rest, None);
        Some(words)
    }

    /// So many steps are done, and those since [`Self::hand_over`] were that clause's.
    pub(crate) fn take_back(&mut self, steps: usize) {
        self.counted = steps;
    }
}

/// The plan after another decider's step, if this one would have aimed at the same.
fn after_like_step(
    plan: &Plan,
    past: &PastStep,
    goal: &Goal,
    history: &[crate::page::Executed],
    timer: Timer,
) -> Option<Plan> {
    let page: &Arc<Observation> = &past.page;
    let (index, timer) = (Index::new(page), Timer { waited: timer.patience.busy, ..timer });
    let mut planner = Planner {
        plan: plan.clone(),
        index: &index,
        page,
        goal,
        history,
        timer,
        judge: &*MODEL,
        clause: Default::default(),
    };
    let Move::Step(choice) = planner.next() else { return None };
    let aim =
        |step: Option<&Step<String, Spot>>| step.map(|it| (matches!(it, Step::Hover(_)), it.target().map(|it| it.id)));
    (aim(choice.order.step.as_ref()) == aim(past.step.as_ref())).then_some(planner.plan)
}

/// What to do first about something that lies over the step's target. A toast may stay while the pointer is on it.
fn uncovering(planner: &mut Planner<'_>, before: Plan, spot: Spot) -> Option<Choice> {
    let after = std::mem::replace(&mut planner.plan, before);
    let last = planner.history.last().filter(|it| it.page.document == planner.page.document);
    let is_new = last.is_some_and(|it| matches!(it.action, Action::Click(_) | Action::Hover(_)))
        && planner.page.outline.iter().all(|it| !it.behind);
    let choice = match planner.uncover(spot) {
        Some(step @ Step::Click { .. }) => Some(step),
        _ if is_new => return Some(Choice::Look(Action::Withdraw)),
        step => step,
    };
    match choice.map(|step| planner.looking(step)) {
        Some(Look::Step(step)) => Some(Choice::Step(Box::new(Order::of(step)))),
        _ => {
            planner.plan = after;
            None
        }
    }
}

#[async_trait::async_trait]
impl Decider for Local {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        Ok(self.choose(situation))
    }
}
