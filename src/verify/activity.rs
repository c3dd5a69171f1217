//! Checks of what the page did: requests, downloads, the clipboard, dialogs and exceptions.

use std::sync::Arc;

use regex::Regex;

use super::judge::{Verdict, compiled, unless};
use super::quote::{Quoter, list};
use super::{address, words};
use crate::event::{Attachment, Exhibit};
use crate::page::{Download, DownloadState, Request};
use crate::spec::{DownloadCheck, RequestCheck};
use crate::text::{Text, normalize};

/// A kept download has one of these extensions or `bin`, so that nothing in a report's folder runs when it is opened.
const PLAIN_EXTENSIONS: [&str; 14] =
    ["csv", "tsv", "txt", "json", "md", "ics", "pdf", "png", "jpg", "jpeg", "zip", "gz", "xlsx", "docx"];

pub(super) fn request(check: &RequestCheck, requests: &[Request], quoter: Quoter<'_>) -> Verdict {
    let regex = regex_of(check)?;
    let misses = |request: &Request| misses(check, regex.as_ref(), request);
    let mut made: Vec<&Request> = requests.iter().rev().filter(|request| !request.preflight).collect();
    let fitting: Vec<&Request> = made.iter().copied().filter(|request| misses(request) == [false; 4]).collect();
    let describe = |request: &&Request| match (&check.body_contains, &request.body) {
        (Some(_), _) if request.body_is_partial => {
            format!("{} with a body that the browser does not tell in full", describe(request, quoter))
        }
        (Some(_), Some(body)) => format!("{} with {}", describe(request, quoter), quoter.text(body)),
        _ => describe(request, quoter),
    };
    let in_doubt =
        made.iter().copied().find(|request| request.body_is_partial && misses(request) == [false, false, false, true]);
    match (check.count, fitting.len(), in_doubt) {
        (Some(_), _, Some(request)) => Err(format!("it cannot be counted: the page made {}", describe(&request))),
        (Some(count), found, _) if found == count as usize => Ok(()),
        (None, 1.., _) => Ok(()),
        (_, 0, _) if made.is_empty() => Err("the page made no request".to_owned()),
        (_, 0, _) => {
            made.sort_by_cached_key(|request| misses(request));
            Err(format!("the page made only {}", list(&made, describe)))
        }
        (_, found, _) => Err(format!("the page made {found}: {}", list(&fitting, describe))),
    }
}

pub(super) fn fits(check: &RequestCheck, request: &Request) -> bool {
    regex_of(check).is_ok_and(|regex| misses(check, regex.as_ref(), request) == [false; 4])
}

fn regex_of(check: &RequestCheck) -> Result<Option<Regex>, String> {
    check.url_matches.as_ref().map(|pattern| compiled(pattern.regex())).transpose()
}

fn misses(check: &RequestCheck, regex: Option<&Regex>, request: &Request) -> [bool; 4] {
    let body_has = |part: &str| {
        request
            .body
            .as_ref()
            .is_some_and(|body| body.contains(part) || address::decoded(&body.replace('+', " ")).contains(part))
    };
    [
        regex.is_some_and(|regex| !regex.is_match(&address::decoded(&request.url))),
        check.method.as_ref().is_some_and(|method| !method.eq_ignore_ascii_case(&request.method)),
        check.status.is_some_and(|status| request.status != Some(status)),
        check.body_contains.as_ref().is_some_and(|part| !body_has(&part.expose())),
    ]
}

pub(super) fn download(check: &DownloadCheck, downloads: &[Download], quoter: Quoter<'_>) -> Verdict {
    let faults: Vec<_> = downloads.iter().map(|download| Some((download, fault(check, download, quoter)?))).collect();
    let Some(faults) = faults.into_iter().collect::<Option<Vec<_>>>() else { return Ok(()) };
    Err(match faults.len() {
        0 => "the page started no download".to_owned(),
        _ => format!(
            "the page downloaded {}",
            list(&faults, |(download, fault)| format!("{}{fault}", quoter.text(&download.name)))
        ),
    })
}

/// What is wrong with it, if anything, to follow its name.
fn fault(check: &DownloadCheck, download: &Download, quoter: Quoter<'_>) -> Option<String> {
    let name = normalize(&download.name);
    let is_named = check.name.as_ref().is_none_or(|wanted| normalize(&wanted.expose()) == name)
        && check
            .name_matches
            .as_ref()
            .is_none_or(|pattern| pattern.text_regex().is_ok_and(|regex| regex.is_match(&name)));
    match (&download.state, &check.contains) {
        _ if !is_named => Some(String::new()),
        (DownloadState::Failed, _) => Some(", which failed".to_owned()),
        (DownloadState::Begun, _) | (DownloadState::Receiving, Some(_)) => Some(", which has yet to arrive".to_owned()),
        (_, None) => None,
        (DownloadState::Unread(why), Some(_)) => Some(format!(", whose content is not known: {why}")),
        (DownloadState::Complete(bytes), Some(part)) => {
            let text = Attachment::text_of(bytes).replace("\r\n", "\n");
            (!text.contains(&part.expose())).then(|| format!(", which reads {}", quoter.text(&text)))
        }
    }
}

/// The download by which the check holds; else the last one.
pub(super) fn download_exhibit(check: &DownloadCheck, downloads: &[Download], quoter: Quoter<'_>) -> Option<Exhibit> {
    let download = downloads.iter().find(|download| fault(check, download, quoter).is_none()).or(downloads.last())?;
    let extension = download.name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let name = format!("download.{}", if PLAIN_EXTENSIONS.contains(&extension.as_str()) { &extension } else { "bin" });
    let bytes = if let DownloadState::Complete(bytes) = &download.state { Some(Arc::clone(bytes)) } else { None };
    Some(Exhibit::Download {
        name: quoter.0.redact(&download.name).into_owned(),
        bytes: bytes.as_ref().map(|bytes| bytes.len()),
        file: bytes.map(|bytes| Attachment::new(name, bytes)),
    })
}

pub(super) fn clipboard(expected: &Text, held: &str, quoter: Quoter<'_>) -> Verdict {
    unless(held.replace("\r\n", "\n") == expected.expose(), || match held {
        "" => "the clipboard is empty".to_owned(),
        _ if !expected.secrets().is_empty() => "the clipboard holds another text, which is not shown".to_owned(),
        _ => format!("the clipboard holds {}", quoter.text(held)),
    })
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
