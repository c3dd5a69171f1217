//! Checks against evidence. Pure.

use url::Url;

use crate::event::CheckResult;
use crate::page::{Activity, Evidence, Wanted};
use crate::spec::Check;
use crate::text::Redactor;

/// Where a step's activity begins. The default is the start of the task.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {}

impl Mark {
    /// What happens from now on.
    pub(crate) fn after(activity: &Activity) -> Self {
        todo!()
    }
}

/// What checks are judged by, besides the page.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    /// What `url` checks are resolved against.
    pub start_url: &'a Url,
    pub since: Mark,
    pub redactor: &'a Redactor,
}

/// What must be read of the page to judge these checks.
pub(crate) fn wanted(checks: &[Check]) -> Wanted {
    todo!()
}

/// One result for each check. `evidence` must have been read for `wanted(checks)` of the same list.
pub(crate) fn evaluate(checks: &[Check], evidence: &Evidence, scope: Scope<'_>) -> Vec<CheckResult> {
    todo!()
}

/// Each check as failed for this reason, for when the page could not be read at all.
pub(crate) fn unread(checks: &[Check], reason: &str, redactor: &Redactor) -> Vec<CheckResult> {
    todo!()
}

/// Whether all these checks hold on the start page, so that they would prove nothing. Unlike [`evaluate`],
/// it takes an absence as given even on a page that has not settled.
pub(crate) fn vacuous(checks: &[Check], evidence: &Evidence, scope: Scope<'_>) -> bool {
    todo!()
}
