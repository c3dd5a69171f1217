//! The ways to break a task, drawn from a run in which it passed.

use percent_encoding::percent_decode_str;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use url::Url;

use super::Witness;
use crate::browser::{Mock, MockAnswer};
use crate::page::Request;

/// A part of a path that is this long may be an id without a digit.
const ID_LENGTH: usize = 10;

#[derive(Clone)]
pub(super) enum Sabotage {
    /// Both count from 0.
    LeaveOut {
        step: usize,
        sentence: usize,
        text: String,
    },
    Refuse(Write),
}

#[derive(Clone)]
pub(super) struct Write {
    /// Among the requests of the run that passed.
    pub place: usize,
    /// Its method and path.
    name: String,
    /// Which of how many that have this name.
    rank: (usize, usize),
    /// Answers that request of another run, whose ids differ.
    pub mock: Mock,
}

impl Sabotage {
    pub(super) fn of_last_action(good: &Witness) -> Option<Self> {
        let (step, sentence) = good.last_action?;
        Some(Self::LeaveOut { step, sentence, text: good.did.get(step)?.get(sentence)?.clone() })
    }

    pub(super) fn of_writes(good: &Witness) -> Vec<Self> {
        let (polls, requests) = (polls(&good.requests, good.idle_from), &good.requests[..good.idle_from]);
        let counts = |request: &Request| !request.preflight && !polls.contains(&request.shape);
        let is_target =
            |(_, request): &(usize, &Request)| good.is_own_write(request) && counts(request) && !is_lost(request);
        let targets: Vec<(usize, &Request)> = requests.iter().enumerate().filter(is_target).collect();
        let sabotage = |&(place, request): &(usize, &Request)| {
            let (url, name) = (route(&request.url)?, name_of(request));
            let fits = |other: &&Request| other.method == request.method && url.is_match(&decoded(&other.url));
            let nth = requests[..=place].iter().filter(fits).filter(|other| counts(other)).count();
            let namesakes = || targets.iter().filter(|(_, other)| name_of(other) == name);
            let rank = (namesakes().filter(|(at, _)| *at <= place).count(), namesakes().count());
            let (methods, spares) = (vec![request.method.clone()], polls.clone());
            let mock = Mock { url: Some(url), methods, nth: Some(nth), spares, answer: refusal(), ..Mock::default() };
            Some(Self::Refuse(Write { place, name, rank, mock }))
        };
        targets.iter().filter_map(sabotage).collect()
    }

    /// Whether a write besides the sabotaged one was answered otherwise than in the run that passed, or may have been:
    /// a form that is posted after it is as often refused with a 200.
    pub(super) fn is_in_doubt(&self, good: &Witness, bad: &Witness) -> bool {
        let is_refusal = |request: &Request| match self {
            Self::Refuse(write) => request.status == Some(500) && write.fits(request),
            Self::LeaveOut { .. } => false,
        };
        let differs = |request: &Request| {
            let Some(route) = route(&request.url) else { return false };
            let is_like = |other: &&Request| other.method == request.method && route.is_match(&decoded(&other.url));
            let earlier: Vec<u16> = good.requests.iter().filter(is_like).filter_map(|other| other.status).collect();
            !earlier.is_empty() && request.status.is_some_and(|status| !earlier.contains(&status))
        };
        let writes = || bad.requests.iter().filter(|request| bad.is_own_write(request));
        writes().any(|request| !is_refusal(request) && differs(request))
            || writes().skip_while(|request| !is_refusal(request)).skip(1).any(|request| request.navigates)
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::LeaveOut { text, .. } => format!("last action left out ({text})"),
            Self::Refuse(write) => format!("{} answered 500", write.label()),
        }
    }

    /// What it means that the task has passed.
    pub(super) fn meaning(&self) -> String {
        match self {
            Self::LeaveOut { text, .. } => format!("passes even without its last action, `{text}`"),
            Self::Refuse(write) => format!("passes even when {} is answered 500", write.label()),
        }
    }
}

impl Write {
    /// Whether the request has its method and its route.
    pub(super) fn fits(&self, request: &Request) -> bool {
        self.mock.methods.contains(&request.method)
            && self.mock.url.as_ref().is_some_and(|route| route.is_match(&decoded(&request.url)))
    }

    fn label(&self) -> String {
        match self.rank {
            (_, 1) => self.name.clone(),
            (nth, of) => format!("{} ({nth} of {of})", self.name),
        }
    }
}

fn refusal() -> MockAnswer {
    let headers = vec![("Content-Type".to_owned(), "text/plain".to_owned())];
    MockAnswer::Reply { status: 500, headers, body: b"Internal Server Error".as_slice().into() }
}

/// It failed as it was, so a 500 would change nothing. One that a navigation cut off may well have arrived.
fn is_lost(request: &Request) -> bool {
    request.status.is_some_and(|status| status >= 500)
        || request.failure.as_deref().is_some_and(|failure| failure != "net::ERR_ABORTED")
}

/// The shapes of the requests that go on while the page is left alone, or that it repeats to the letter unasked.
fn polls(requests: &[Request], idle_from: usize) -> Vec<u64> {
    let repeated: Vec<&Request> = requests.iter().filter(|request| request.repeats && request.writes()).collect();
    let same = |[one, next]: &&[&Request; 2]| (&one.url, &one.body) == (&next.url, &next.body);
    let finite = repeated.array_windows().filter(same).map(|[request, _]| request.shape);
    requests[idle_from..].iter().map(|request| request.shape).chain(finite).collect()
}

fn name_of(request: &Request) -> String {
    let path = Url::parse(&request.url).map_or_else(|_| request.url.clone(), |url| url.path().to_owned());
    format!("{} {path}", request.method)
}

/// As a mock sees an address.
pub(super) fn decoded(url: &str) -> String {
    percent_decode_str(url).decode_utf8_lossy().nfc().collect()
}

/// Fits this address with any query, and with anything in place of what may be an id.
fn route(address: &str) -> Option<Regex> {
    let url = Url::parse(address).ok()?;
    let part = |part: &str| match part.contains(|c: char| c.is_ascii_digit()) || part.chars().count() >= ID_LENGTH {
        true => "[^/?]+".to_owned(),
        false => regex::escape(part),
    };
    let path: Vec<String> = decoded(url.path()).split('/').map(part).collect();
    Regex::new(&format!(r"^{}{}(\?|$)", regex::escape(&url.origin().ascii_serialization()), path.join("/"))).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_fits_the_same_request_with_other_ids_and_no_other_path() {
        let route = route("http://localhost:8/api/caf%C3%A9/17/qwertyuiop?at=1").unwrap();
        let fits = |rest: &str| route.is_match(&format!("http://localhost:{rest}"));
        assert!(fits("8/api/café/18/asdfghjklz") && fits("8/api/café/a/b?at=2"));
        assert!(!fits("8/api/tea/17/a") && !fits("8/api/café/17/a/b") && !fits("80/api/café/17/a"));
    }
}
