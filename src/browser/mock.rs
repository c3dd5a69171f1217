//! Answers to a page's requests that come from the runner and not from a server.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use percent_encoding::percent_decode_str;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use url::{Origin, Url};

use super::traffic::hash_shape;

/// The default fits every request, and lets it go on to its server.
#[derive(Clone, Default)]
pub(crate) struct Mock {
    /// Is found in the percent-decoded URL.
    pub url: Option<Regex>,
    /// In upper case. Without any, every method fits.
    pub methods: Vec<String>,
    /// Answer only this one of the requests that fit, counted from 1. Such a mock beats those without.
    pub nth: Option<usize>,
    /// Requests of these shapes do not fit.
    pub spares: Vec<u64>,
    pub delay: Duration,
    pub answer: MockAnswer,
    /// The answer has a secret: a request to or from any other origin is aborted instead.
    pub only_for: Option<Vec<Origin>>,
}

#[derive(Clone, Default)]
pub(crate) enum MockAnswer {
    #[default]
    Server,
    Abort,
    Reply {
        status: u16,
        headers: Vec<(String, String)>,
        body: Arc<[u8]>,
    },
}

/// What has become of a mock so far. Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct MockHandle(Arc<Mutex<MockUse>>);

#[derive(Clone, Default)]
pub(crate) struct MockUse {
    /// How many requests fitted, whichever mock then answered them.
    pub fitted: usize,
    /// The last one that it answered, as its method and URL. Not redacted.
    pub answered: Option<String>,
    /// An origin that it had to keep its secret from.
    pub withheld_from: Option<String>,
}

impl MockHandle {
    pub(crate) fn usage(&self) -> MutexGuard<'_, MockUse> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(super) struct Mocks(Vec<(Mock, MockHandle)>);

impl Mocks {
    pub(super) fn add(&mut self, mock: Mock) -> MockHandle {
        let handle = MockHandle::default();
        self.0.push((mock, handle.clone()));
        handle
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn fitting(&self, [method, url, body]: [&str; 3]) -> impl Iterator<Item = &(Mock, MockHandle)> {
        let shape = hash_shape([method, url, body]);
        let url: String = percent_decode_str(url).decode_utf8_lossy().nfc().collect();
        self.0.iter().filter(move |(mock, _)| {
            (mock.methods.is_empty() || mock.methods.iter().any(|own| own.eq_ignore_ascii_case(method)))
                && mock.url.as_ref().is_none_or(|regex| regex.is_match(&url))
                && !mock.spares.contains(&shape)
        })
    }

    /// Whether this request would stay away from its server, if it came next.
    pub(super) fn would_answer(&self, method: &str, url: &str) -> bool {
        let due = self
            .fitting([method, url, ""])
            .filter(|(mock, handle)| mock.nth.is_none_or(|nth| nth == handle.usage().fitted + 1));
        due.max_by_key(|(mock, _)| mock.nth.is_some())
            .is_some_and(|(mock, _)| !matches!(mock.answer, MockAnswer::Server))
    }

    /// Counts the request, and gives its answer with the delay. `asker` is the page that made it, where that is known.
    pub(super) fn answer(&self, [method, url, body]: [&str; 3], asker: Option<&str>) -> (MockAnswer, Duration) {
        let due = self.fitting([method, url, body]).filter(|(mock, handle)| {
            let mut usage = handle.usage();
            usage.fitted += 1;
            mock.nth.is_none_or(|nth| nth == usage.fitted)
        });
        let Some((mock, handle)) = due.max_by_key(|(mock, _)| mock.nth.is_some()) else { return Default::default() };
        let is_foreign = |address: &&str| {
            let allows = |origins: &Vec<Origin>| Url::parse(address).is_ok_and(|url| origins.contains(&url.origin()));
            !mock.only_for.as_ref().is_none_or(allows)
        };
        if let Some(foreign) = [url].into_iter().chain(asker).find(is_foreign) {
            let origin =
                Url::parse(foreign).map_or_else(|_| foreign.to_owned(), |url| url.origin().ascii_serialization());
            handle.usage().withheld_from = Some(origin);
            return (MockAnswer::Abort, Duration::ZERO);
        }
        handle.usage().answered = Some(format!("{method} {url}"));
        (mock.answer.clone(), mock.delay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mock_for_the_nth_request_answers_only_that_one_and_beats_later_mocks() {
        let mut mocks = Mocks::default();
        let methods = vec!["POST".to_owned(), "PUT".to_owned()];
        let second = mocks.add(Mock { methods, nth: Some(2), answer: MockAnswer::Abort, ..Mock::default() });
        mocks.add(Mock::default());
        let aborted = [("POST", "/a"), ("GET", "/b"), ("PUT", "/c"), ("POST", "/d")]
            .map(|(method, url)| matches!(mocks.answer([method, url, ""], None).0, MockAnswer::Abort));
        assert_eq!(aborted, [false, false, true, false]);
        let usage = second.usage();
        assert_eq!((usage.fitted, usage.answered.as_deref()), (3, Some("PUT /c")));
    }
}
