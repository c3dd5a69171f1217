//! The writing requests that actions caused: which are unanswered, and which failed.

use std::collections::HashMap;

use crate::page::Request;

/// A page that floods the binding would otherwise fill the memory.
const MOMENT_LIMIT: usize = 200;

#[derive(Default)]
pub(super) struct Writes {
    /// By request id, with the frame that made it.
    open: HashMap<String, (String, Request)>,
    pub failed: Vec<Request>,
    /// What moments.js has read, as it sent it.
    pub moments: Vec<String>,
}

impl Writes {
    /// `caused`: it follows an action and is no poll. A retry looks like a poll, and counts all the same.
    pub(super) fn start(&mut self, id: &str, frame: &str, request: &Request, caused: bool) {
        let retries =
            || self.failed.iter().any(|failed| failed.method == request.method && path(failed) == path(request));
        if request.writes() && !request.beacon && (caused || retries()) {
            self.open.insert(id.to_owned(), (frame.to_owned(), request.clone()));
        }
    }

    pub(super) fn answer(&mut self, id: &str, status: Option<u16>) {
        let refused = self.open.remove(id).filter(|_| status.is_some_and(|status| status >= 400));
        self.failed.extend(refused.map(|(_, request)| Request { status, ..request }));
    }

    pub(super) fn fail(&mut self, id: &str, cause: &str) {
        let lost = self.open.remove(id);
        self.failed.extend(lost.map(|(_, request)| Request { failure: Some(cause.to_owned()), ..request }));
    }

    /// The frame has a new document, or none. What its old one gave up as it went is no failure.
    pub(super) fn leave(&mut self, frame: &str, top: bool) {
        self.open.retain(|_, (maker, _)| !top && maker != frame);
        self.failed.retain(|failed| !top || failed.failure.as_deref() != Some("net::ERR_ABORTED"));
    }

    pub(super) fn note_moment(&mut self, moment: &str) {
        if self.moments.len() < MOMENT_LIMIT {
            self.moments.push(moment.to_owned());
        }
    }

    pub(super) fn unanswered(&self) -> Option<&Request> {
        self.open.values().map(|(_, request)| request).min_by_key(|request| &request.url)
    }

    pub(super) fn give_up(&mut self) {
        self.open.clear();
    }
}

fn path(request: &Request) -> &str {
    request.url.split('?').next().unwrap_or_default()
}
