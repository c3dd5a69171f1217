//! `jev-run audit`: repeats a task that has passed under each sabotage, to see whether it can fail.

mod advice;
mod sabotage;
mod trial;

use std::sync::Arc;

use serde_json::Value;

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
        let (last_action, mut writes) = (Sabotage::of_last_action(&good), Sabotage::of_writes(&good));
        let (made, room) = (writes.len(), MOST_SABOTAGES - last_action.iter().len());
        if made > room {
            // The earlier ones are more often on the way to what the task is about.
            writes.drain(..made - room);
            result.warnings.push(format!(
                "only the last {room} of its {made} writes were sabotaged: a task gets {MOST_SABOTAGES} sabotages at most"
            ));
        }
        for sabotage in last_action.into_iter().chain(writes) {
            let attempt = Attempt {
                venue: &self.venue,
                interrupt: &self.interrupt,
                task,
                seed,
                needed: false,
                trace: Trace::default(),
                screenshots: TraceMode::Off,
                trial: Some(Trial::sabotaged(good.clone(), sabotage.clone())),
            };
            let Attempted { result: attempt, stage, .. } = attempt.run().await;
            let bad = stage.and_then(|stage| Witness::of(&stage, &attempt));
            let judged = self.judge(&sabotage, &good, bad.as_ref(), &attempt);
            if attempt.status == Status::Error && !judged.survived {
                error.get_or_insert_with(|| format!("with {}: {}", judged.sabotage, first_line(&attempt)));
            }
            result.duration_ms += attempt.duration_ms;
            audit.push(judged);
        }
        conclude(result, audit, error);
    }

    fn judge(&self, sabotage: &Sabotage, good: &Witness, bad: Option<&Witness>, run: &AttemptResult) -> SabotageResult {
        use SabotageOutcome::{Caught, Inconclusive, Survived};
        let (redactor, why) = (&self.venue.redactor, first_line(run));
        let (outcome, message, advice) = match bad {
            // A fault in `after` catches nothing: it is what cleaning up after a refused write is apt to give.
            Some(bad) if bad.sabotaged && bad.passed => {
                (Survived, sabotage.meaning(), Some(advice::advise(sabotage, good, bad, redactor)))
            }
            Some(bad) if bad.sabotaged && run.status == Status::Failed => (Caught, why.to_owned(), None),
            Some(bad) if bad.sabotaged => (Inconclusive, format!("the run had no verdict: {why}"), None),
            Some(bad) if bad.passed => (Inconclusive, "the page did not make that request again".to_owned(), None),
            _ => (Inconclusive, format!("the run stopped before it got that far: {why}"), None),
        };
        let shown = |text: String| redactor.redact(&text).into_owned();
        let (advice, suggestion) = advice.map(|advice| (advice.text, advice.check)).unzip();
        SabotageResult {
            sabotage: shown(sabotage.name()),
            survived: outcome == Survived,
            outcome,
            message: shown(message),
            advice: advice.map(shown),
            suggestion: suggestion.flatten().map(shown),
            duration_ms: run.duration_ms,
        }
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
