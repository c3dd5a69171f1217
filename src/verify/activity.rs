//! Checks of what the page did: requests, dialogs and exceptions.

use super::judge::{Verdict, compiled, unless};
use super::quote::{Quoter, list};
use super::{address, words};
use crate::page::Request;
use crate::spec::RequestCheck;
use crate::text::{Text, normalize};

pub(super) fn request(check: &RequestCheck, requests: &[Request], quoter: Quoter<'_>) -> Verdict {
    let regex = check.url_matches.as_ref().map(|pattern| compiled(pattern.regex())).transpose()?;
    let misses = |request: &Request| {
        [
            regex.as_ref().is_some_and(|regex| !regex.is_match(&address::decoded(&request.url))),
            check.method.as_ref().is_some_and(|method| !method.eq_ignore_ascii_case(&request.method)),
            check.status.is_some_and(|status| request.status != Some(status)),
        ]
    };
    unless(requests.iter().any(|request| misses(request) == [false; 3]), || {
        let mut nearest: Vec<&Request> = requests.iter().rev().collect();
        nearest.sort_by_cached_key(|request| misses(request));
        let describe = |request: &&Request| {
            let answer = request.status.map(|status| status.to_string()).or_else(|| request.failure.clone());
            format!(
                "{} {} ({})",
                request.method,
                quoter.url(&request.url),
                answer.as_deref().unwrap_or("no answer yet")
            )
        };
        if requests.is_empty() {
            "the page made no request".to_owned()
        } else {
            format!("the page made only {}", list(&nearest, describe))
        }
    })
}

pub(super) fn dialog(text: &Text, dialogs: &[String], quoter: Quoter<'_>) -> Verdict {
    let needle = normalize(&text.expose());
    unless(dialogs.iter().any(|message| words::contains(&normalize(message), &needle)), || match dialogs {
        [] => "the page opened no dialog".to_owned(),
        _ => format!("the page's dialogs said {}", list(dialogs, |message| quoter.text(message))),
    })
}

pub(super) fn no_exceptions(exceptions: &[String], quoter: Quoter<'_>) -> Verdict {
    unless(exceptions.is_empty(), || format!("the page threw {}", list(exceptions, |message| quoter.text(message))))
}
