//! The gate that an attempt's messages pass on their way to any report.

use crate::event::{AttemptResult, Source};
use crate::text::Redactor;

pub(super) fn redact(result: &mut AttemptResult, redactor: &Redactor) {
    let mut texts: Vec<&mut String> = result.message.iter_mut().chain(&mut result.warnings).collect();
    let mut checks: Vec<_> = result.checks.iter_mut().collect();
    for step in result.steps.iter_mut().chain(&mut result.steps_not_run) {
        texts.extend([&mut step.url, &mut step.goal, &mut step.message, &mut step.last_action].into_iter().flatten());
        texts.extend(step.notes.iter_mut().chain(&mut step.did));
        checks.extend(&mut step.checks);
    }
    for text in texts {
        *text = redactor.redact(text).into_owned();
    }
    for check in checks {
        // Only a check that failed is shown at its source, and a file may spell out a secret's value.
        check.source = check.source.take().filter(|source: &Source| !check.ok && !redactor.finds(&source.text));
    }
}
