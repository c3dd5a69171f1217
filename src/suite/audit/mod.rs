//! `jev-run audit`: repeats a task that has passed under each sabotage, to see whether it can fail.

mod advice;
mod sabotage;
mod trial;

use std::sync::Arc;

use serde_json::Value;

use self::advice::advise;
use self::sabotage::Sabotage;
pub(super) use self::trial::{Trial, Witness};
use super::Run;
use super::attempt::{Attempt, Attempted};
use super::trace::Trace;
use crate::event::{AttemptResult, SabotageOutcome, SabotageResult, Status, TaskResult};
use crate::spec::{Task, TraceMode};

/// For one task. Each is a whole run of it.
const MOST_SABOTAGES: usize = 20;

impl Run {
    /// Adds the audit to the result of a task that has passed, and fails the task if a sabotage survives.
    pub(super) async fn audit(&self, task: &Task, seed: Option<&Value>, good: Witness, result: &mut TaskResult) {
        let (good, mut audit, mut error) = (Arc::new(good), Vec::new(), None);
        let (mut baseline, mut control) = (Vec::new(), None);
        for sabotage in sabotages(&good, &mut result.warnings) {
            let (attempt, bad) = self.repeat(task, seed, &good, Some(&sabotage)).await;
            let (mut outcome, mut message) = judge(&sabotage, bad.as_ref(), &attempt);
            // A server that answers otherwise than before may only be refusing to do the same twice.
            if outcome == SabotageOutcome::Caught && bad.as_ref().is_some_and(|bad| sabotage.is_in_doubt(&good, bad)) {
                if control.is_none() {
                    let (attempt, witness) = self.repeat(task, seed, &good, None).await;
                    result.duration_ms += attempt.duration_ms;
                    control =
                        Some(witness.filter(|run| run.passed).ok_or_else(|| first_line(&attempt).to_owned()).map(drop));
                }
                if let Some(Err(why)) = &control {
                    message = format!("the task fails when it is repeated, with no sabotage too: {why}");
                    outcome = SabotageOutcome::Inconclusive;
                }
            }
            let (redactor, survived) = (&self.venue.redactor, outcome == SabotageOutcome::Survived);
            let advice =
                bad.as_ref().filter(|_| survived).map(|bad| advise(&sabotage, &good, &baseline, bad, redactor));
            let (advice, suggestion) = advice.map(|advice| (advice.text, advice.check)).unzip();
            let shown = |text: String| redactor.redact(&text).into_owned();
            let name = shown(sabotage.name());
            if attempt.status == Status::Error && !survived {
                error.get_or_insert_with(|| format!("with {name}: {}", first_line(&attempt)));
            }
            if let (Sabotage::LeaveOut { step, .. }, Some(bad)) = (&sabotage, &bad) {
                baseline = advice::pages_before(*step, bad, &good);
            }
            result.duration_ms += attempt.duration_ms;
            audit.push(SabotageResult {
                sabotage: name,
                survived,
                outcome,
                message: shown(message),
                advice: advice.map(shown),
                suggestion: suggestion.flatten().map(shown),
                duration_ms: attempt.duration_ms,
            });
        }
        conclude(result, audit, error);
    }

    /// Does the sentences of the run that passed again.
    async fn repeat(
        &self,
        task: &Task,
        seed: Option<&Value>,
        good: &Arc<Witness>,
        sabotage: Option<&Sabotage>,
    ) -> (AttemptResult, Option<Witness>) {
        let attempt = Attempt {
            venue: &self.venue,
            interrupt: &self.interrupt,
            task,
            seed,
            needed: false,
            trace: Trace::default(),
            screenshots: TraceMode::Off,
            trial: Some(Trial::repeating(Arc::clone(good), sabotage.cloned())),
        };
        let Attempted { result, stage, .. } = attempt.run().await;
        let witness = stage.and_then(|stage| Witness::of(&stage, &result));
        (result, witness)
    }
}

fn sabotages(good: &Witness, warnings: &mut Vec<String>) -> Vec<Sabotage> {
    let (last_action, mut writes) = (Sabotage::of_last_action(good), Sabotage::of_writes(good));
    let (made, room) = (writes.len(), MOST_SABOTAGES - last_action.iter().len());
    if made > room {
        // The earlier ones are more often on the way to what the task is about.
        writes.drain(..made - room);
        warnings.push(format!(
            "only the last {room} of its {made} writes were sabotaged: a task gets {MOST_SABOTAGES} sabotages at most"
        ));
    }
    last_action.into_iter().chain(writes).collect()
}

fn judge(sabotage: &Sabotage, bad: Option<&Witness>, run: &AttemptResult) -> (SabotageOutcome, String) {
    use SabotageOutcome::{Caught, Inconclusive, Survived};
    let why = first_line(run);
    match bad {
        // A fault in `after` catches nothing: it is what cleaning up after a refused write is apt to give.
        Some(bad) if bad.sabotaged && bad.passed => (Survived, sabotage.meaning()),
        Some(bad) if bad.sabotaged && run.status == Status::Failed => (Caught, why.to_owned()),
        Some(bad) if bad.sabotaged => (Inconclusive, format!("the run had no verdict: {why}")),
        Some(bad) if bad.passed => (Inconclusive, "the page did not make that request again".to_owned()),
        _ => (Inconclusive, format!("the run stopped before it got that far: {why}")),
    }
}

fn first_line(attempt: &AttemptResult) -> &str {
    attempt.message.as_deref().and_then(|message| message.lines().next()).unwrap_or_default()
}

fn conclude(result: &mut TaskResult, audit: Vec<SabotageResult>, error: Option<String>) {
    let unproven = audit.iter().filter(|run| run.outcome == SabotageOutcome::Inconclusive).count();
    if unproven > 0 {
        result.warnings.push(format!("the audit proves nothing about {unproven} of its {} sabotages", audit.len()));
    }
    let survivors: Vec<&str> = audit.iter().filter(|run| run.survived).map(|run| run.message.as_str()).collect();
    if !survivors.is_empty() {
        (result.status, result.message) = (Status::Failed, Some(survivors.join("; ")));
    } else if error.is_some() {
        (result.status, result.message) = (Status::Error, error);
    }
    result.audit = Some(audit);
}
