//! From `http`, `mock` and `headers` as written to what is sent.

use std::ops::Range;

use reqwest::header::{HeaderName, HeaderValue};

use super::address::read_address;
use super::error::Problem;
use super::form::Words;
use super::format::{HttpFile, MockFile};
use super::json::Json;
use super::located::{At, Key};
use super::read_check::regex;
use super::scope::{Scope, Vars};
use super::step::{Body, Entries, HttpCall, MockRule};

pub(super) fn headers(scope: Scope<'_>, written: &Vars) -> Entries {
    let header = |(name, value): &(At<String>, At<Words>)| {
        if HeaderName::try_from(&name.value).is_err() {
            return scope.report(&name.span, Problem::new(format!("`{}` cannot name a header", name.value)));
        }
        let text = scope.whole_text(value)?;
        if HeaderValue::try_from(text.expose().trim()).is_err() {
            return scope.report(&value.span, Problem::new("a header's value is one line, without control characters"));
        }
        Some((name.value.clone(), text))
    };
    written.iter().filter_map(header).collect()
}

/// Refuses the second of these keys, if more than one is given.
pub(super) fn at_most_one(scope: Scope<'_>, keys: &[(&str, Option<&Range<usize>>)]) -> Option<()> {
    let mut given: Vec<_> = keys.iter().filter_map(|(key, span)| Some((*key, (*span)?))).collect();
    given.sort_by_key(|(_, span)| span.start);
    match given[..] {
        [(first, _), (second, span), ..] => {
            scope.report(span, Problem::new(format!("give `{first}` or `{second}`, not both")))
        }
        _ => Some(()),
    }
}

pub(super) fn http(scope: Scope<'_>, file: &At<HttpFile>) -> Option<HttpCall> {
    at_most_one(scope, &[("json", file.json.span()), ("form", file.form.span()), ("body", file.body.span())]);
    let field = |(name, value): &(At<String>, At<Words>)| Some((name.value.clone(), scope.whole_text(value)?));
    let body = None
        .or_else(|| Json::read(scope, file.json.get()?).map(Body::Json))
        .or_else(|| file.form.get().map(|form| Body::Form(form.0.iter().filter_map(field).collect())))
        .or_else(|| scope.whole_text(file.body.get()?).map(Body::Text));
    let usual = if body.is_some() { "POST" } else { "GET" };
    Some(HttpCall {
        method: scope.given(&file.method).map_or_else(|| usual.to_owned(), |method| method.0),
        headers: headers(scope, file.headers.entries()),
        body,
        status: scope.given(&file.status).map(|status| status.0),
        place: scope.document.source.location(&file.span).into(),
        url: read_address(scope, file.url.get()?)?,
    })
}

pub(super) fn mocks(scope: Scope<'_>, list: &Key<Vec<At<MockFile>>>) -> Vec<MockRule> {
    list.items().iter().filter_map(|file| mock(scope, file)).collect()
}

fn mock(scope: Scope<'_>, file: &At<MockFile>) -> Option<MockRule> {
    let abort = scope.given(&file.abort).unwrap_or(false);
    let aborts = ("abort", file.abort.span().filter(|_| abort));
    at_most_one(scope, &[("json", file.json.span()), ("body", file.body.span()), ("file", file.file.span()), aborts])?;
    at_most_one(scope, &[("status", file.status.span()), aborts])?;
    at_most_one(scope, &[("headers", file.headers.span()), aborts])?;
    if file.url_matches.get().is_none() && file.method.get().is_none() {
        let problem = Problem::new("a mock needs `url_matches` or `method`");
        return scope
            .report_lack(&file.span, problem.help("say which requests it answers, as in `url_matches: /api/orders`"));
    }
    let status = scope.given(&file.status).map(|status| status.0);
    if status.is_some_and(|status| status < 200) {
        return scope.report(file.status.span()?, Problem::new("an answer's status is 200 or more"));
    }
    Some(MockRule {
        url_matches: file.url_matches.get().and_then(|written| regex(scope, written)),
        method: scope.given(&file.method).map(|method| method.0),
        status,
        headers: headers(scope, file.headers.entries()),
        body: None
            .or_else(|| Json::read(scope, file.json.get()?).map(Body::Json))
            .or_else(|| scope.whole_text(file.body.get()?).map(Body::Text))
            .or_else(|| scope.file(file.file.get()?).map(Body::File)),
        delay: scope.given(&file.delay),
        abort,
        place: scope.document.source.location(&file.span).into(),
    })
}
