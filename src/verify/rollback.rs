//! Checks that held, judged again after a write has failed.

use super::judge::Judge;
use super::quote::Quoter;
use super::substance::is_absence;
use super::{CheckScope, activity, result};
use crate::event::CheckResult;
use crate::page::{Evidence, Moment, Request};
use crate::spec::{Check, CheckKind};

pub(crate) struct Review {
    /// One for each check. Only one that the failure has undone fails.
    pub results: Vec<CheckResult>,
    /// The checks that held before the failure, and must hold again once the page has settled.
    pub at_risk: AtRisk,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AtRisk {
    None,
    Some,
    /// Nothing in the list expects the failure.
    All,
}

/// The last of these failures that no `request` check names by its status.
pub(crate) fn unexpected<'a>(failures: &'a [Request], checks: &[Check]) -> Option<&'a Request> {
    failures.iter().rfind(|failure| !names(checks, failure))
}

fn names(checks: &[Check], failure: &Request) -> bool {
    checks.iter().any(|check| match &check.kind {
        CheckKind::Request(request) => {
            request.status.is_some() && request.count != Some(0) && activity::fits(request, failure)
        }
        CheckKind::Any(alternatives) => alternatives.iter().any(|checks| names(checks, failure)),
        _ => false,
    })
}

/// `moments` are the page as it was at each failure, and after that whenever another cause began to drive it.
pub(crate) fn review(
    checks: &[Check],
    failure: &Request,
    moments: &[Moment],
    now: &Evidence,
    scope: CheckScope<'_>,
) -> Review {
    let judge = |evidence| Judge::new(evidence, scope).trusting_absence();
    let past: Vec<(&Moment, Judge<'_>)> = moments.iter().map(|moment| (moment, judge(&moment.evidence))).collect();
    let (present, quoter) = (judge(now), Quoter(scope.redactor));
    let (mut results, mut risks) = (Vec::new(), Vec::new());
    for check in checks {
        // What has happened cannot be taken back.
        let counts = matches!(&check.kind, CheckKind::Request(request) if request.count.is_some());
        if !counts && matches!(check.kind, CheckKind::Request(_) | CheckKind::Dialog(_) | CheckKind::Download(_)) {
            results.push(result(check, None, scope.redactor));
            continue;
        }
        let holding: Vec<&Moment> =
            past.iter().filter(|(_, judge)| judge.check(check).is_ok()).map(|(moment, _)| *moment).collect();
        let threat = holding.iter().find(|moment| moment.failure);
        // A worker's write fails with no moment, and then anything may have held before it.
        // So may what no moment records.
        let unrecorded = |leaf: &&Check| matches!(leaf.kind, CheckKind::Script(_) | CheckKind::Screenshot(_));
        let unrecorded = counts || check.leaves().iter().any(unrecorded);
        let at_risk = unrecorded || threat.is_some() || !moments.iter().any(|moment| moment.failure);
        let expired = !is_absence(&check.kind)
            && !unrecorded
            && threat.zip(holding.last()).is_some_and(|(threat, last)| last.cause < threat.cause);
        let undone = present.check(check).err().filter(|_| at_risk && !expired);
        let observed = undone.map(|observed| {
            format!("it held only until {} failed; now {observed}", activity::describe(failure, quoter))
        });
        results.push(result(check, observed.as_deref(), scope.redactor));
        risks.push(at_risk);
    }
    let at_risk = match (risks.contains(&true), risks.contains(&false)) {
        (false, _) => AtRisk::None,
        (true, true) => AtRisk::Some,
        (true, false) => AtRisk::All,
    };
    Review { results, at_risk }
}
