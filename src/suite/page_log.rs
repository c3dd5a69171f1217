//! The part of a page's activity that a report keeps.

use crate::event::{FailedRequest, PageLog};
use crate::page::{Activity, Request};
use crate::text::Redactor;

const ENTRIES: usize = 20;
const CHARACTERS: usize = 1000;

pub(crate) fn page_log(activity: &Activity, redactor: &Redactor) -> PageLog {
    let shown = |text: &String| brief(text, redactor);
    let failed: Vec<&Request> = activity.requests.iter().filter(|request| is_worth_a_look(request)).collect();
    let lengths = [activity.exceptions.len(), activity.console_errors.len(), failed.len()];
    let failed_requests = failed.iter().take(ENTRIES).map(|request| FailedRequest {
        method: shown(&request.method),
        url: shown(&request.url),
        status: request.status,
        failure: request.failure.as_ref().map(shown),
    });
    PageLog {
        exceptions: activity.exceptions.iter().take(ENTRIES).map(shown).collect(),
        console_errors: activity.console_errors.iter().take(ENTRIES).map(shown).collect(),
        failed_requests: failed_requests.collect(),
        omitted: lengths.iter().map(|length| length.saturating_sub(ENTRIES)).sum(),
    }
}

/// The browser asks for an icon by itself, and aborts whatever is in flight when the page moves on.
fn is_worth_a_look(request: &Request) -> bool {
    let broke = request.failure.as_ref().is_some_and(|failure| !failure.contains("ERR_ABORTED"));
    (broke || request.status.is_some_and(|status| status >= 400)) && !request.url.ends_with("/favicon.ico")
}

/// Redacted, and only then cut.
pub(super) fn brief(text: &str, redactor: &Redactor) -> String {
    let text = redactor.redact(text);
    match text.char_indices().nth(CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}
