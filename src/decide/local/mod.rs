//! The local decider: follows plain instructions with no model, and abstains when it is unsure.
//!
//! `parse` reads each clause in every way that the grammar allows, `widget` turns each reading into a move on this page
//! with the help of `score`, and `progress` takes the reading that the page bears out best. Where nothing fits, `seek`
//! looks further, and `explain` words the refusal.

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

use super::{Choice, DecideError, Decider, Decision, Situation};
use crate::page::{Action, Executed, Goal, Observation};
use parse::Script;
use plan::Stage;
use progress::{Progress, Step};
use sight::Sight;

/// How sharply scores turn into probabilities: a lead of this much makes an element e times as likely.
const TEMPERATURE: f32 = 0.04;

/// Its fields only save work. All that it knows follows from the goal and the executed history, so a stale
/// decision loses nothing, and it can take over from actions that a lock file replayed.
#[derive(Default)]
pub(crate) struct Local {
    script: Option<Script>,
    /// After `counted` actions of the history.
    progress: Progress,
    counted: usize,
}

impl Local {
    fn step(&mut self, goal: &Goal, page: &Observation, history: &[Executed]) -> (Step, String) {
        let script = self.script.get_or_insert_with(|| Script::new(&goal.text.shown()));
        for (at, step) in history.iter().enumerate().skip(self.counted) {
            let unplanned = self.progress.clone();
            let planned = match self.progress.advance(script, goal, &Sight::new(&step.page, &history[..at])) {
                Step::Act(action, stage, _) => Some((action, stage)),
                Step::Done | Step::Blocked(_) => None::<(Action, Stage)>,
            };
            self.progress.note(&history[..=at], planned, unplanned);
        }
        self.counted = history.len();
        let mut progress = self.progress.clone();
        (progress.advance(script, goal, &Sight::new(page, history)), progress.clause)
    }
}

#[async_trait::async_trait]
impl Decider for Local {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        let (step, clause) = self.step(situation.goal, situation.page, situation.history);
        Ok(match step {
            Step::Done => Decision::certain("local", Choice::Done),
            Step::Blocked(reason) => Decision::certain("local", Choice::Blocked(reason)),
            Step::Act(action, stage, scores) => {
                let ranked = scores.first().map(|(number, _)| number.to_string()) == action.target_key();
                let mut decision = Decision::certain("local", Choice::Act(action));
                if ranked && let Some(&(_, best)) = scores.first() {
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
                decision.notes.push(format!("{purpose} `{clause}`"));
                decision
            }
        })
    }
}
