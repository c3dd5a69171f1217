//! The local decider: follows plain instructions with no model, and abstains when it is unsure.
//!
//! `parse` reads each clause in every way that the grammar allows, `widget` turns each reading into a move on this page
//! with the help of `score`, and `progress` takes the reading that the page bears out best. Where nothing fits, `seek`
//! looks further, and `explain` words the refusal. How a control is worked is left to the drivers in `step`.

mod date;
mod explain;
mod intent;
mod likeness;
mod parse;
mod plan;
mod progress;
mod scope;
mod score;
mod seek;
mod sight;
mod target;
#[cfg(test)]
mod tests;
mod vocabulary;
mod widget;
mod words;

use super::{Choice, Clauses, DecideError, Decider, Decision, Situation};
use crate::page::Action;
use crate::step::Clause;
use parse::Script;
use plan::{Memory, Scene, Stage};
use progress::{Progress, Step};
use sight::Sight;

const NAME: &str = "local";
/// How sharply scores turn into probabilities: a lead of this much makes an element e times as likely.
const TEMPERATURE: f32 = 0.04;

/// The words of each place in a goal where a clause may begin.
pub(super) fn segments(goal: &str) -> Vec<String> {
    Script::new(goal).segments()
}

/// Its fields only save work. All that it knows follows from the goal and the steps that are done, so a stale
/// decision loses nothing, and it can take over from steps that a lock file replayed.
#[derive(Default)]
pub(crate) struct Local {
    script: Option<(Script, Clauses)>,
    /// After `counted` steps.
    progress: Progress,
    counted: usize,
    /// One of those was not what this decider would have done, so it may not know how far they went.
    is_lost: bool,
}

impl Local {
    fn choose(&mut self, Situation { goal, page, history, steps, resume, .. }: Situation<'_>) -> Decision {
        let (script, clauses) = self.script.get_or_insert_with(|| (Script::new(&goal.text.shown()), Clauses::of(goal)));
        for past in &steps[self.counted..] {
            self.is_lost |= !self.progress.note(script, goal, history, past) && past.by != NAME;
        }
        self.counted = steps.len();
        if let Some(segment) = resume.filter(|_| std::mem::take(&mut self.is_lost)) {
            self.progress.skip_to(script, segment);
        }
        let (mut progress, sight) = (self.progress.clone(), Sight::new(page, history));
        let step = progress.advance(script, goal, &sight);
        let clause = Clause { line: clauses.get(progress.start).and_then(|first| first.line), text: progress.clause };
        let optional = progress.optional;
        let (choice, stage, scores) = match step {
            Step::Done => return Decision::certain(NAME, Choice::Done),
            Step::Blocked(intent, obstacle) => {
                let scene = Scene { sight: &sight, goal, memory: &Memory::default(), made: &[], upcoming: &Vec::new };
                let message = explain::blocked(scene, &clause, &intent, &obstacle);
                return Decision { clause: Some(clause), ..Decision::certain(NAME, Choice::Blocked(message)) };
            }
            Step::Act(Action::Withdraw, ..) => (Choice::Look(Action::Withdraw), Stage::Sought, Vec::new()),
            Step::Act(action, stage, scores) => (Choice::Act(action), stage, scores),
            Step::Drive(mut order, scores) => {
                order.optional = optional;
                (Choice::Step(order), Stage::Final, scores)
            }
        };
        let is_ranked = matches!(choice, Choice::Step(_))
            || scores.first().map(|(number, _)| number.to_string()) == choice.target_key();
        let mut decision = Decision::certain(NAME, choice);
        if is_ranked && let Some(&(_, best)) = scores.first() {
            let odds = |score: f32| f64::from(((score - best) / TEMPERATURE).exp());
            let total: f64 = scores.iter().map(|(_, score)| odds(*score)).sum();
            decision.targets =
                scores.iter().map(|(number, score)| (number.to_string(), odds(*score) / total)).collect();
            decision.confidence = Some(best.min(1.0).into());
        }
        let purpose = match stage {
            Stage::Sought => "preparing for",
            Stage::Sent => "sending the form that was filled in, at",
            _ => "doing",
        };
        decision.notes.push(format!("{purpose} `{}`", clause.text));
        Decision { clause: Some(clause), optional: optional && stage == Stage::Final, ..decision }
    }
}

#[async_trait::async_trait]
impl Decider for Local {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        Ok(self.choose(situation))
    }
}
