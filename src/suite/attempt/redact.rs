//! The gate that an attempt's messages and files pass on their way to any report.

use crate::event::{AttemptResult, Exhibit, Source};
use crate::suite::trace::Trace;
use crate::text::Redactor;

/// A secret may have been read after it was first met, so even what was redacted then is gone over again.
pub(super) fn redact(result: &mut AttemptResult, redactor: &Redactor, trace: &Trace) {
    let mut texts: Vec<&mut String> = result.message.iter_mut().chain(&mut result.warnings).collect();
    let mut checks: Vec<_> = result.checks.iter_mut().collect();
    let mut exhibits: Vec<&mut Exhibit> = Vec::new();
    for step in
        result.before.iter_mut().chain(&mut result.steps).chain(&mut result.steps_not_run).chain(&mut result.after)
    {
        let own = [&mut step.name, &mut step.url, &mut step.goal, &mut step.message, &mut step.last_action];
        texts.extend(own.into_iter().flatten().chain(&mut step.notes).chain(&mut step.did));
        checks.extend(&mut step.checks);
        exhibits.extend(&mut step.exhibits);
    }
    for check in checks {
        // Only a check that failed is shown at its source, and a file may spell out a secret's value.
        check.source = check.source.take().filter(|source: &Source| !check.ok && !redactor.finds(&source.text));
        texts.extend(check.observed.iter_mut().chain([&mut check.check]));
        exhibits.extend(&mut check.exhibits);
    }
    for text in texts {
        *text = redactor.redact(text).into_owned();
    }
    exhibits.iter_mut().for_each(|exhibit| exhibit.redact(redactor));
    let with_files = exhibits.into_iter().map(Exhibit::attachments).filter(|files| !files.is_empty());
    for (number, files) in (1..).zip(with_files) {
        for slot in files {
            *slot = slot.take().and_then(|mut file| {
                file.name = trace.save(format!("check-{number}-{}", file.name), &std::mem::take(&mut file.bytes))?;
                Some(file)
            });
        }
    }
}
