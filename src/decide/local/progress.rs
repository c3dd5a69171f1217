//! Where in the goal the executed actions have got to, and what comes next.

use std::collections::VecDeque;

use super::explain::Obstacle;
use super::intent::{Gesture, Intent, Manner};
use super::likeness::WHOLE;
use super::parse::{Cursor, Reading, Script};
use super::plan::{Made, Memory, Move, Plan, Scene, Stage, Unsent};
use super::seek;
use super::sight::{Sight, is_input};
use super::target::{Scope, Target};
use super::widget::{self, form};
use crate::page::{Action, Chord, Element, Executed, Goal, Role};
use crate::step::{Order, PastStep};

/// Seconds to wait for a control to be enabled, or for a busy page to show a better match.
const PATIENCE: f32 = 8.0;
/// How well words that could be the rest of a value must fit the page to be a clause of their own.
const STANDS_ALONE: f32 = 0.66;

#[derive(Clone, Debug, Default)]
pub(super) struct Progress {
    cursor: Cursor,
    /// What is left of the clause at work, once its reading is settled.
    queue: VecDeque<Intent>,
    pub clause: String,
    /// The segment that it begins with.
    pub start: usize,
    pub optional: bool,
    made: Vec<Made>,
    memory: Memory,
}

pub(super) enum Step {
    /// With the scores of the best elements, by their numbers.
    Act(Action, Stage, Vec<(usize, f32)>),
    Drive(Box<Order>, Vec<(usize, f32)>),
    Done,
    Blocked(Box<Intent>, Obstacle),
}

impl Progress {
    /// Passes whatever the page already satisfies, and answers with the step after that.
    pub(super) fn advance(&mut self, script: &Script, goal: &Goal, sight: &Sight) -> Step {
        loop {
            let readings = self.readings(script);
            let scene = Scene { sight, goal, memory: &self.memory, made: &self.made, upcoming: &Vec::new };
            let plans: Vec<Plan> = readings.iter().map(|reading| self.plan(scene, script, reading)).collect();
            let weight = |at: usize| plans[at].fit * readings[at].prior;
            let order = |a: &usize, b: &usize| {
                weight(*a).total_cmp(&weight(*b)).then(readings[*b].tentative.cmp(&readings[*a].tentative))
            };
            let Some(best) = (0..readings.len()).rev().max_by(order) else {
                return match form::due(scene, None) {
                    Some(send) => carry_out(scene, Plan::sure(send), &Intent::Submit, &[]),
                    None => Step::Done,
                };
            };
            let (reading, mut plan) = (&readings[best], plans[best].clone());
            self.clause.clone_from(&reading.clause);
            if self.queue.is_empty() {
                self.start = self.cursor.at;
            }
            let begun = self.made.iter().any(|made| !matches!(made.stage, Stage::Sought | Stage::Sent));
            if let Some(first) = (!begun).then(|| preliminary(scene, &reading.intents[0], &plan)).flatten() {
                plan = Plan::sure(first);
            }
            let inputs = widget::before_sending(scene, &plan.next);
            if !inputs.is_empty() && !matches!(reading.intents[0], Intent::LogIn { .. }) {
                self.settle(reading);
                inputs.into_iter().rev().for_each(|input| self.queue.push_front(input));
                self.memory.filled.extend(self.queue.iter().filter_map(|intent| intent.target()?.pinned));
                continue;
            }
            match plan.next {
                Move::Missing(_)
                    if let Some(optional) = readings.iter().find(|other| other.optional)
                        && (!sight.page.busy || scene.waited().as_secs() >= 2) =>
                {
                    self.settle(optional);
                    self.queue.clear();
                    self.made.clear();
                }
                Move::Missing(_) if readings.iter().any(|other| other.optional) => {
                    return Step::Act(Action::Wait, Stage::Sought, Vec::new());
                }
                Move::Satisfied => {
                    self.settle(reading);
                    self.finish();
                }
                Move::Become(intents) => {
                    self.settle(reading);
                    self.queue.pop_front();
                    self.made.clear();
                    intents.into_iter().rev().for_each(|intent| self.queue.push_front(intent));
                }
                _ => {
                    let shortest = readings
                        .iter()
                        .filter(|other| !other.tentative)
                        .map(|other| other.clause.len())
                        .min()
                        .unwrap_or(0);
                    // Where nothing fits, the clause to name is the one that does not run on into the next.
                    if let Some(at) = (0..readings.len())
                        .find(|&at| readings[at].clause.len() == shortest)
                        .filter(|_| plan.is_missing() && plans.iter().all(Plan::is_missing))
                    {
                        self.clause.clone_from(&readings[at].clause);
                        plan = plans[at].clone();
                    }
                    let missing: Vec<Target> = plans
                        .iter()
                        .filter_map(|plan| {
                            if let Move::Missing(target) = &plan.next {
                                Some(target.clone()).filter(|target| !target.is_jointed() || plans.len() == 1)
                            } else {
                                None
                            }
                        })
                        .collect();
                    let step = carry_out(scene, plan, &reading.intents[0], &missing);
                    if matches!(step, Step::Drive(..))
                        || matches!(step, Step::Act(_, stage, _) if !matches!(stage, Stage::Sought | Stage::Sent))
                    {
                        self.settle(reading);
                    }
                    return step;
                }
            }
        }
    }

    /// The ways to read what comes next, with every `Either` in front spread out.
    fn readings(&self, script: &Script) -> Vec<Reading> {
        fn spread(reading: Reading) -> Vec<Reading> {
            let Some(Intent::Either(options)) =
                reading.intents.first().filter(|first| !matches!(first, Intent::Either(options) if options.is_empty()))
            else {
                return vec![reading];
            };
            let option = |(prior, intents): &(f32, Vec<Intent>)| Reading {
                prior: reading.prior * prior,
                intents: [intents, &reading.intents[1..]].concat(),
                ..reading.clone()
            };
            options.iter().map(option).flat_map(spread).collect()
        }
        let settled = || Reading {
            intents: self.queue.iter().cloned().collect(),
            prior: 1.0,
            optional: self.optional,
            tentative: false,
            clause: self.clause.clone(),
            next: self.cursor.clone(),
        };
        let readings = if self.queue.is_empty() { script.readings(&self.cursor) } else { vec![settled()] };
        readings.into_iter().flat_map(spread).collect()
    }

    fn plan(&self, scene: Scene, script: &Script, reading: &Reading) -> Plan {
        let upcoming = || match reading.intents.get(1) {
            Some(next) => vec![next.clone()],
            None => {
                script.readings(&reading.next).into_iter().filter_map(|next| next.intents.into_iter().next()).collect()
            }
        };
        let plan = widget::plan(Scene { upcoming: &upcoming, ..scene }, &reading.intents[0]);
        let stands_alone = |next: &Reading| {
            let named = match &next.intents[0] {
                Intent::Set { field: Some(target), .. }
                | Intent::Point { target, .. }
                | Intent::Toggle { target, .. } => !target.is_generic(),
                Intent::LogIn { .. } => true,
                _ => false,
            };
            named && widget::plan(Scene { made: &[], ..scene }, &next.intents[0]).fit * next.prior >= STANDS_ALONE
        };
        if reading.tentative && !plan.is_missing() && !script.readings(&reading.next).iter().any(stands_alone) {
            plan.weighed(0.0)
        } else {
            plan
        }
    }

    fn settle(&mut self, reading: &Reading) {
        (self.queue, self.cursor, self.optional) =
            (reading.intents.iter().cloned().collect(), reading.next.clone(), reading.optional);
    }

    fn finish(&mut self) {
        self.made.clear();
        let thing = match self.queue.pop_front() {
            Some(Intent::Commit) => {
                self.memory.committing = true;
                self.memory.unsent.iter_mut().for_each(|unsent| unsent.owed = true);
                None
            }
            Some(Intent::Refrain) => {
                self.memory.refraining = true;
                None
            }
            Some(
                Intent::Point { target, .. }
                | Intent::Toggle { target, .. }
                | Intent::Locate(target)
                | Intent::Mention(target)
                | Intent::Command { object: target, .. },
            ) => Some(target),
            Some(Intent::LogIn { user, .. }) => {
                self.memory.user = user;
                None
            }
            Some(Intent::Search { query, .. }) => Some(Target::called(&query)),
            Some(Intent::Set { value, .. }) if self.memory.committing => Some(value.option),
            _ => None,
        };
        self.memory.thing = thing.filter(|thing| !thing.pronoun).or(self.memory.thing.take());
    }

    /// Takes account of a step that was done, by this decider or by another. Returns whether it was the one planned.
    pub(super) fn note(&mut self, script: &Script, goal: &Goal, history: &[Executed], past: &PastStep) -> bool {
        let (sight, history) = (Sight::new(&past.page, &history[..past.actions.start]), &history[..past.actions.end]);
        let (actions, target) = (&history[past.actions.clone()], past.step.as_ref().and_then(|step| step.target()));
        let sends = |action: &Action| {
            *action == Action::PressKey(Chord::ENTER)
                || matches!(action, Action::Click(index) if past.page.element(*index).submits)
        };
        let is_same = |action: &Action| {
            let is_on_target =
                action.element().is_some_and(|index| Some(past.page.element(index).id) == target.map(|it| it.id));
            let is_alike = |done: &Executed| done.action.operation() == action.operation() && is_on_target;
            actions.iter().any(|done| {
                done.action == *action || is_alike(done) || (actions.len() == 1 && sends(action) && sends(&done.action))
            })
        };
        let stage = loop {
            let unplanned = self.clone();
            match self.advance(script, goal, &sight) {
                Step::Act(action, stage, _) if is_same(&action) => break Some(stage),
                Step::Drive(order, _) if order.step.as_ref().and_then(|step| step.target()) == target => {
                    break Some(Stage::Final);
                }
                // Another decider passes over what holds already.
                Step::Drive(order, _) if order.holds => self.finish(),
                _ => {
                    *self = unplanned;
                    break None;
                }
            }
        };
        if !actions.is_empty() {
            self.made.push(Made { stage: stage.unwrap_or(Stage::Sought), at: history.len() - 1 });
            let is_set = matches!(past.step, Some(crate::step::Step::Set { .. }));
            let field = target.filter(|_| is_set).and_then(|spot| past.page.elements_in(spot.node).next());
            self.remember(history, stage.unwrap_or(Stage::Sought), field);
        }
        if stage == Some(Stage::Final) {
            self.finish();
        }
        stage.is_some()
    }

    /// Goes on to the clause that holds this segment, unless it is there already.
    pub(super) fn skip_to(&mut self, script: &Script, segment: usize) {
        while self.cursor.at <= segment {
            (self.queue, self.made) = Default::default();
            let shortest =
                script.readings(&self.cursor).into_iter().map(|reading| reading.next).min_by_key(|next| next.at);
            let Some(next) = shortest.filter(|next| next.at <= segment) else { return };
            self.cursor = next;
        }
    }

    /// `set` is the field that a whole step has set, where the last action was on one of its parts.
    fn remember(&mut self, history: &[Executed], stage: Stage, set: Option<&Element>) {
        let (step, memory) = (&history[history.len() - 1], &mut self.memory);
        let intent = self.queue.front().filter(|_| stage != Stage::Sought);
        let fills = matches!(
            intent,
            Some(Intent::Set { .. } | Intent::Toggle { .. } | Intent::Search { .. } | Intent::Upload { .. })
        ) && stage != Stage::Sent;
        let is_filled = |target: &&Element| target.is_field() || target.checked.is_some() || stage == Stage::Opened;
        match set.or(step.target().filter(is_filled)).filter(|_| fills) {
            Some(field) => {
                let asked = matches!(intent, Some(Intent::Set { field: None, manner: Manner::Type, .. }))
                    && step.page.elements.iter().filter(|other| other.role != Role::Text).count() == 2;
                let edited_in_place = history
                    .iter()
                    .rev()
                    .filter(|earlier| is_input(&earlier.action))
                    .nth(1)
                    .is_some_and(|opening| matches!(opening.action, Action::DoubleClick(_)));
                let implied = matches!(intent, Some(Intent::Search { .. }))
                    || edited_in_place
                    || memory.sent == Some(field.id)
                    || (asked && memory.field.is_none() && self.clause.to_lowercase().starts_with("enter"));
                let owed = implied || memory.committing || memory.unsent.is_some_and(|unsent| unsent.owed);
                memory.unsent = Some(Unsent { field: field.id, owed });
                memory.filled.push(field.id);
                if field.editable {
                    memory.field = Some(Target::pinned(field.id, &field.name));
                }
            }
            None if stage == Stage::Sent
                || step.action == Action::PressKey(Chord::ENTER)
                || (!fills
                    && stage == Stage::Final
                    && step
                        .target()
                        .is_some_and(|target| !target.popup && target.checked.is_none() && !target.is_field())) =>
            {
                memory.sent = memory.unsent.take().map(|unsent| unsent.field).filter(|_| stage == Stage::Sent);
                memory.committing = false;
            }
            None => {}
        }
    }
}

fn carry_out(scene: Scene, plan: Plan, intent: &Intent, missing: &[Target]) -> Step {
    let page = scene.sight.page;
    let wait = |seconds| scene.wait_up_to(seconds).map(|_| Action::Wait);
    let while_busy = |seconds| wait(if page.busy { seconds } else { 0.0 });
    let (action, obstacle) = match plan.next {
        Move::Act(action, stage) => return Step::Act(action, stage, plan.scores),
        Move::Drive(order) => return Step::Drive(order, plan.scores),
        Move::Satisfied | Move::Become(_) => return Step::Act(Action::Wait, Stage::Sought, Vec::new()),
        Move::Missing(target) if target.needs_judgement() => (while_busy(2.0), Obstacle::Missing(target)),
        Move::Missing(target) => (seek::next(scene, missing), Obstacle::Missing(target)),
        Move::Unreachable(id) if page.find(id).is_some_and(|element| element.covered) => {
            let uncover = || widget::uncover(scene).or_else(|| wait(if page.busy { PATIENCE } else { 1.5 }));
            (widget::withdraw(scene).or_else(|| while_busy(1.5)).or_else(uncover), Obstacle::Unreachable(id))
        }
        Move::Unreachable(id) => (wait(PATIENCE), Obstacle::Unreachable(id)),
        Move::Tie(words, ids) => (while_busy(2.0), Obstacle::Tie(words, ids)),
        Move::Refuse(reason) => (while_busy(2.0), Obstacle::Other(reason)),
    };
    action.map_or_else(
        || Step::Blocked(Box::new(intent.clone()), obstacle),
        |action| Step::Act(action, Stage::Sought, Vec::new()),
    )
}

/// What must come before an intent's first action: sending a form, opening the place that the clause names,
/// or giving a busy page time to show a better match.
fn preliminary(scene: Scene, intent: &Intent, plan: &Plan) -> Option<Move> {
    if let Some(send) = form::due(scene, Some((intent, plan))) {
        return Some(send);
    }
    let stage = match &plan.next {
        Move::Act(_, stage) => stage,
        Move::Drive(order) if !order.holds => &Stage::Changed,
        _ => return None,
    };
    let named = |scope: &&Scope| {
        scope.is_binding()
            && matches!(scope.place, Some(super::vocabulary::Place::Menu | super::vocabulary::Place::Tab))
    };
    let scopes: Vec<&Scope> = intent.target().into_iter().flat_map(Target::scopes).filter(named).collect();
    let unopened = seek::opener(scene, &scopes).filter(|opener| {
        opener.element().map(|index| scene.sight.page.element(index)).is_some_and(|opener| {
            (opener.expanded == Some(false) || opener.selected == Some(false))
                && plan.next.target(scene.sight.page).is_none_or(|target| target.index != opener.index)
                && !matches!(intent, Intent::Set { field: Some(_), .. } if opener.role != Role::Tab)
        })
    });
    let weak = plan.fit < WHOLE && *stage == Stage::Final;
    if let Some(opener) = unopened.or_else(|| seek::known_menu(scene, intent.target().into_iter().filter(|_| weak))) {
        return Some(Move::Act(opener, Stage::Sought));
    }
    let pointing = matches!(
        intent,
        Intent::Point { gesture: Gesture::Click | Gesture::Open, .. }
            | Intent::Set { field: None, manner: Manner::Choose, .. }
    );
    let doubtful = pointing && *stage != Stage::Sought && plan.fit < WHOLE + 0.1;
    let unanswered =
        scene.sight.last_input().is_some_and(|step| matches!(step.action, Action::Click(_)) && !step.outcome.changed)
            && scene.sight.history.last().is_some_and(|last| !last.outcome.changed);
    scene.wait_up_to(if scene.sight.page.busy && (doubtful || unanswered) { 2.0 } else { 0.0 }).map(|wait| wait.next)
}
