//! Whether checks that all hold say anything about the page: on an error page or an empty one, they may not.

use super::judge::Judge;
use crate::page::Evidence;
use crate::spec::{Check, CheckKind};

/// Whether it holds only where something is on the page.
fn is_content(kind: &CheckKind) -> bool {
    match kind {
        CheckKind::Text(_) | CheckKind::TextMatches(_) | CheckKind::Field(_) => true,
        CheckKind::Title(_) | CheckKind::TitleMatches(_) => true,
        CheckKind::Element(element) => {
            element.count.or(element.min) != Some(0)
                && element.texts.as_ref().is_none_or(|texts| !texts.is_empty())
                && element.filter.empty != Some(true)
        }
        _ => false,
    }
}

pub(super) fn is_absence(kind: &CheckKind) -> bool {
    match kind {
        CheckKind::NoText(_) | CheckKind::NoPageErrors => true,
        CheckKind::Element(_) => !is_content(kind),
        CheckKind::Request(request) => request.count == Some(0),
        _ => false,
    }
}

/// Whether no empty page could satisfy these checks, whichever alternatives hold.
pub(super) fn need_content(checks: &[Check]) -> bool {
    checks.iter().any(|check| is_content(&check.kind))
}

/// The checks by which a list holds: of an `any`, those of the alternatives that hold.
pub(super) fn grounds<'a>(checks: &'a [Check], judge: &Judge<'_>) -> Vec<&'a Check> {
    let of_check = |check: &'a Check| match &check.kind {
        CheckKind::Any(alternatives) => {
            let holding = alternatives.iter().filter(|checks| checks.iter().all(|check| judge.check(check).is_ok()));
            holding.flat_map(|checks| grounds(checks, judge)).collect()
        }
        _ => vec![check],
    };
    checks.iter().flat_map(of_check).collect()
}

pub(super) fn finds_content(checks: &[Check], judge: &Judge<'_>) -> bool {
    grounds(checks, judge).iter().any(|check| is_content(&check.kind))
}

/// Why a list that holds does not count. `expected` are the statuses that the task has declared.
pub(super) fn lack(checks: &[Check], judge: &Judge<'_>, evidence: &Evidence, expected: &[u16]) -> Option<String> {
    let error = evidence.status.filter(|status| *status >= 400);
    if (error.is_none() && !evidence.blank) || finds_content(checks, judge) {
        return None;
    }
    let grounds = grounds(checks, judge);
    if let Some(status) = error {
        let names_it = |check: &&Check| matches!(&check.kind, CheckKind::Request(request) if request.status == Some(status) && request.count != Some(0));
        return (!expected.contains(&status) && !grounds.iter().any(names_it)).then(|| {
            format!(
                "the page answered {status}, and no check finds anything on it; if that is meant, check for its text \
                 or add `expect_status: {status}`"
            )
        });
    }
    // An application that crashes after a navigation leaves the right address too.
    let is_address = |kind: &CheckKind| matches!(kind, CheckKind::Url(_) | CheckKind::UrlMatches(_));
    let absences_alone = grounds.iter().any(|check| is_absence(&check.kind))
        && grounds.iter().all(|check| is_absence(&check.kind) || is_address(&check.kind));
    absences_alone
        .then(|| "the page is blank, so an absence proves nothing; check for something that is there".to_owned())
}
