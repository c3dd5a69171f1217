//! Checks of what the page did: requests, dialogs and exceptions.

use regex::Regex;

use super::judge::{Verdict, compiled, unless};
use super::quote::{Quoter, list};
use super::{address, words};
use crate::page::Request;
use crate::spec::RequestCheck;
use crate::text::{Text, normalize};

pub(super) fn request(check: &RequestCheck, requests: &[Request], quoter: Quoter<'_>) -> Verdict {
    let regex = regex_of(check)?;
    let mut made: Vec<&Request> = requests.iter().rev().filter(|request| !request.preflight).collect();
    let found = made.iter().any(|request| misses(check, regex.as_ref(), request) == [false; 3]);
    unless(found, || {
        made.sort_by_cached_key(|request| misses(check, regex.as_ref(), request));
        if made.is_empty() {
            "the page made no request".to_owned()
        } else {
            format!("the page made only {}", list(&made, |request| describe(request, quoter)))
        }
    })
}

pub(super) fn fits(check: &RequestCheck, request: &Request) -> bool {
    regex_of(check).is_ok_and(|regex| misses(check, regex.as_ref(), request) == [false; 3])
}

fn regex_of(check: &RequestCheck) -> Result<Option<Regex>, String> {
    check.url_matches.as_ref().map(|pattern| compiled(pattern.regex())).transpose()
}

fn misses(check: &RequestCheck, regex: Option<&Regex>, request: &Request) -> [bool; 3] {
    [
        regex.is_some_and(|regex| !regex.is_match(&address::decoded(&request.url))),
        check.method.as_ref().is_some_and(|method| !method.eq_ignore_ascii_case(&request.method)),
        check.status.is_some_and(|status| request.status != Some(status)),
    ]
}

pub(super) fn describe(request: &Request, quoter: Quoter<'_>) -> String {
    let answer = request.status.map(|status| status.to_string()).or_else(|| request.failure.clone());
    format!("{} {} ({})", request.method, quoter.url(&request.url), answer.as_deref().unwrap_or("no answer yet"))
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
