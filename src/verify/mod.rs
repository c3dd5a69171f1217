//! Checks against evidence. Pure.

mod activity;
mod address;
mod element;
mod field;
mod judge;
mod picture;
mod probe;
mod quote;
mod rollback;
mod substance;
mod words;

use url::Url;

pub(crate) use self::judge::Verdict;
pub(crate) use self::picture::Bitmap;
pub(crate) use self::probe::{Probes, element_text, field_value, framing, wanted_to_read};
pub(crate) use self::rollback::{AtRisk, Review, review, unexpected};

use self::judge::Judge;
use crate::event::{CheckResult, Source};
use crate::page::{Activity, Evidence, Wanted};
use crate::spec::{Check, CheckKind, ElementCheck};
use crate::text::Redactor;

/// Where a step's activity begins. The default is the start of the task.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    requests: usize,
    dialogs: usize,
    exceptions: usize,
    downloads: usize,
}

impl Mark {
    /// What happens from now on.
    pub(crate) fn after(activity: &Activity) -> Self {
        Self {
            requests: activity.requests.len(),
            dialogs: activity.dialogs.len(),
            exceptions: activity.exceptions.len(),
            downloads: activity.downloads.len(),
        }
    }
}

/// What checks are judged by, besides the page.
#[derive(Clone, Copy)]
pub(crate) struct CheckScope<'a> {
    /// What `url` checks are resolved against.
    pub start_url: &'a Url,
    pub since: Mark,
    /// The error statuses that the page is meant to have.
    pub statuses: &'a [u16],
    pub probes: &'a Probes,
    pub redactor: &'a Redactor,
}

/// What must be read of the page to judge these checks.
pub(crate) fn wanted(checks: &[Check]) -> Wanted {
    let mut wanted = Wanted::default();
    checks.iter().for_each(|check| want(check, &mut wanted));
    wanted.blank = wanted.settled && !substance::need_content(checks);
    wanted
}

fn want(check: &Check, wanted: &mut Wanted) {
    wanted.settled |= claims_absence(&check.kind);
    match &check.kind {
        CheckKind::Text(_) | CheckKind::NoText(_) | CheckKind::TextMatches(_) => wanted.text = true,
        CheckKind::Field(field) => {
            wanted.fields = true;
            field.within.iter().for_each(|within| element::want(within, wanted));
        }
        CheckKind::Element(element) => element::want(&element.filter, wanted),
        CheckKind::Screenshot(screenshot) => {
            screenshot.element.iter().chain(&screenshot.mask).for_each(|filter| element::want(filter, wanted));
        }
        CheckKind::Any(alternatives) => alternatives.iter().flatten().for_each(|check| want(check, wanted)),
        _ => {}
    }
}

/// Whether something that has yet to load could make it false. A `count` also says that there are no more.
fn claims_absence(kind: &CheckKind) -> bool {
    match kind {
        CheckKind::NoText(_) | CheckKind::NoPageErrors | CheckKind::Tabs(_) => true,
        CheckKind::Element(element) => {
            let ElementCheck { filter, count, texts, each_contains, .. } = &**element;
            count.is_some() || texts.is_some() || each_contains.is_some() || filter.empty == Some(true)
        }
        CheckKind::Field(field) => field.error.as_ref().is_some_and(|error| error.shown().is_empty()),
        CheckKind::Request(request) => request.count.is_some(),
        _ => false,
    }
}

/// One result for each check. `evidence` must have been read for `wanted(checks)`.
pub(crate) fn evaluate(checks: &[Check], evidence: &Evidence, scope: CheckScope<'_>) -> Vec<CheckResult> {
    let judge = Judge::new(evidence, scope);
    let mut observed: Vec<Option<String>> = checks.iter().map(|check| judge.check(check).err()).collect();
    if observed.iter().all(Option::is_none)
        && let Some(lack) = substance::lack(checks, &judge, evidence, scope.statuses)
    {
        let blamed = checks.iter().position(|check| substance::is_absence(&check.kind)).unwrap_or_default();
        observed.iter_mut().skip(blamed).take(1).for_each(|observed| *observed = Some(lack.clone()));
    }
    let judged = |(check, observed): (&Check, Option<String>)| {
        let exhibits = check.leaves().into_iter().filter_map(|leaf| judge.exhibit(leaf)).collect();
        CheckResult { exhibits, ..result(check, observed.as_deref(), scope.redactor) }
    };
    checks.iter().zip(observed).map(judged).collect()
}

/// Each check as failed for this reason, for when the page could not be read at all.
pub(crate) fn unread(checks: &[Check], reason: &str, redactor: &Redactor) -> Vec<CheckResult> {
    checks.iter().map(|check| result(check, Some(reason), redactor)).collect()
}

/// How checks hold before the goal that they are meant to prove.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Vacuity {
    WithoutContent,
    /// One of them finds content.
    Content,
}

/// `None` unless all these checks hold. Unlike [`evaluate`], it takes an absence as given on any page.
pub(crate) fn vacuity(checks: &[Check], evidence: &Evidence, scope: CheckScope<'_>) -> Option<Vacuity> {
    let judge = Judge::new(evidence, scope).trusting_absence();
    let kind = || if substance::finds_content(checks, &judge) { Vacuity::Content } else { Vacuity::WithoutContent };
    checks.iter().all(|check| judge.check(check).is_ok()).then(kind)
}

fn result(check: &Check, observed: Option<&str>, redactor: &Redactor) -> CheckResult {
    CheckResult {
        check: redactor.redact(&check.to_string()).into_owned(),
        line: check.line,
        written_at: check.used.then(|| format!("{}:{}", check.location.file.display(), check.location.line)),
        ok: observed.is_none(),
        observed: observed.map(|observed| redactor.redact(observed).into_owned()),
        exhibits: Vec::new(),
        source: observed.map(|_| source(check, redactor)),
    }
}

/// A task may spell out what is also a secret.
fn source(check: &Check, redactor: &Redactor) -> Source {
    let at = check.location.clone();
    if !redactor.finds(&at.text) {
        return Source { file: at.file, text: at.text, span: at.span };
    }
    let parts = [&at.text[..at.span.start], &at.text[at.span.clone()], &at.text[at.span.end..]]
        .map(|part| redactor.redact(part));
    let span = parts[0].len()..parts[0].len() + parts[1].len();
    Source { file: at.file, text: parts.concat().into(), span }
}
