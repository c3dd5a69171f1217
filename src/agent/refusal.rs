//! The message of a goal that cannot go on.

use crate::step::{Clause, PastStep, Record};

/// The fault is often in the step before.
const RECENT: usize = 3;

/// For a step whose effect did not come.
pub(super) fn of_step(step: &PastStep, reason: &str, record: Record<'_>) -> String {
    let sentence = record.sentence(step).unwrap_or_default();
    let clause = step.clause.clone().unwrap_or_else(|| Clause { text: sentence.clone(), line: None });
    let own = if clause.text == sentence { String::new() } else { format!("\n  as the step: {sentence}") };
    format!("{}{own}", clause.refusal(reason))
}

pub(super) fn with_recent_steps(message: String, record: Record<'_>) -> String {
    let did = record.did();
    let recent = did[did.len().saturating_sub(RECENT)..].iter().map(|sentence| format!("\n    {sentence}"));
    if did.is_empty() { message } else { format!("{message}\n  done before:{}", recent.collect::<String>()) }
}
