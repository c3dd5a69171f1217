//! Judges checks against one reading of the page.

use std::cell::OnceCell;

use regex::Regex;

use super::element::ElementFinder;
use super::quote::Quoter;
use super::{CheckScope, activity, address, claims_absence, field, words};
use crate::event::Exhibit;
use crate::page::{Download, Evidence};
use crate::spec::{Check, CheckKind, Pattern};
use crate::text::{Text, normalize, read_placeholder};

/// The error is what the page showed instead.
pub(crate) type Verdict = Result<(), String>;

pub(super) fn unless(holds: bool, observed: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(observed()) }
}

pub(super) struct Judge<'a> {
    evidence: &'a Evidence,
    scope: CheckScope<'a>,
    quoter: Quoter<'a>,
    /// Normalized: as written, and as CSS transforms it.
    texts: [String; 2],
    redacted: OnceCell<[String; 2]>,
    trusts_absence: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn new(evidence: &'a Evidence, scope: CheckScope<'a>) -> Self {
        Self {
            evidence,
            scope,
            quoter: Quoter(scope.redactor),
            texts: [&evidence.text_written, &evidence.text_shown].map(|text| normalize(text)),
            redacted: OnceCell::new(),
            trusts_absence: false,
        }
    }

    pub(super) fn trusting_absence(self) -> Self {
        Self { trusts_absence: true, ..self }
    }

    pub(super) fn check(&self, check: &Check) -> Verdict {
        let (evidence, quoter, since) = (self.evidence, self.quoter, self.scope.since);
        if let Some(name) = check.unread() {
            return Err(format!("{} has not been read", read_placeholder(&name)));
        }
        match &check.kind {
            CheckKind::Text(text) => self.text(text),
            CheckKind::NoText(text) => self.no_text(text),
            CheckKind::TextMatches(pattern) => self.text_matches(pattern),
            CheckKind::Title(title) => self.title(normalize(&evidence.title) == normalize(&title.expose())),
            CheckKind::TitleMatches(pattern) => {
                self.title(compiled(pattern.text_regex())?.is_match(&normalize(&evidence.title)))
            }
            CheckKind::Url(url) => address::check(url, &evidence.url, self.scope.start_url, quoter),
            CheckKind::UrlMatches(pattern) => {
                let matches = compiled(pattern.regex())?.is_match(&address::decoded(&evidence.url));
                unless(matches, || format!("the URL is {}", quoter.url(&evidence.url)))
            }
            CheckKind::Field(check) => field::check(check, ElementFinder { evidence, quoter }),
            CheckKind::Element(check) => ElementFinder { evidence, quoter }.check(check),
            CheckKind::Download(check) => activity::download(check, self.downloads(), quoter),
            CheckKind::Clipboard(text) => activity::clipboard(text, &evidence.clipboard, quoter),
            CheckKind::Tabs(count) => unless(evidence.tabs == *count as usize, || match evidence.tabs {
                1 => "1 tab is open".to_owned(),
                tabs => format!("{tabs} tabs are open"),
            }),
            kind @ (CheckKind::Script(_) | CheckKind::Screenshot(_)) => {
                self.scope.probes.outcome(kind).ok_or("it could not be tried")?.0
            }
            CheckKind::Request(check) => {
                activity::request(check, after(&evidence.activity.requests, since.requests), quoter)
            }
            CheckKind::Dialog(text) => activity::dialog(text, after(&evidence.activity.dialogs, since.dialogs), quoter),
            CheckKind::NoPageErrors => {
                activity::no_exceptions(after(&evidence.activity.exceptions, since.exceptions), quoter)
            }
            CheckKind::Any(alternatives) => self.any(alternatives),
        }?;
        if claims_absence(&check.kind) && !self.trusts_absence { self.whole_page_seen() } else { Ok(()) }
    }

    fn whole_page_seen(&self) -> Verdict {
        if let Some(frame) = self.evidence.unread_frames.first() {
            return Err(format!("the frame {} could not be read, so more may be in it", self.quoter.url(frame)));
        }
        unless(self.evidence.settled, || "the page has not settled, so more may yet appear".to_owned())
    }

    fn text(&self, text: &Text) -> Verdict {
        let needle = normalize(&text.expose());
        let mut readings = self.texts.iter().zip([&self.evidence.text_written, &self.evidence.text_shown]);
        unless(readings.any(|(normal, page)| normal.contains(&needle) && words::has_whole(page, &needle)), || {
            let (shown, pages) = (normalize(&text.shown()), self.redacted());
            if let Some(context) = pages.iter().find_map(|page| words::around(page, &shown)) {
                return format!("it is only part of a longer word or number: \"{context}\"");
            }
            match words::nearest(&pages[0], &shown) {
                Some(nearest) => format!("the nearest text is {}", self.quoter.text(nearest)),
                None => format!("nothing like it is on the page, {}", self.beginning()),
            }
        })
    }

    fn no_text(&self, text: &Text) -> Verdict {
        let needle = words::straight_quotes(&normalize(&text.expose()));
        unless(self.texts.iter().all(|page| !words::straight_quotes(page).contains(&needle)), || {
            let shown = words::straight_quotes(&normalize(&text.shown()));
            let context = self.redacted().iter().find_map(|page| words::around(&words::straight_quotes(page), &shown));
            context.map_or_else(|| "the page has this text".to_owned(), |context| format!("the page has \"{context}\""))
        })
    }

    fn text_matches(&self, pattern: &Pattern) -> Verdict {
        let regex = compiled(pattern.text_regex())?;
        unless(self.texts.iter().any(|page| regex.is_match(page)), || {
            format!("it is not found on the page, {}", self.beginning())
        })
    }

    fn title(&self, holds: bool) -> Verdict {
        unless(holds, || format!("the title is {}", self.quoter.text(&self.evidence.title)))
    }

    /// What there is to show of a download or a screenshot.
    pub(super) fn exhibit(&self, check: &Check) -> Option<Exhibit> {
        match &check.kind {
            CheckKind::Download(check) => activity::download_exhibit(check, self.downloads(), self.quoter),
            kind => self.scope.probes.outcome(kind)?.1,
        }
    }

    fn downloads(&self) -> &[Download] {
        after(&self.evidence.activity.downloads, self.scope.since.downloads)
    }

    fn any(&self, alternatives: &[Vec<Check>]) -> Verdict {
        let mut failures = Vec::new();
        for checks in alternatives.iter().filter(|checks| !checks.is_empty()) {
            match checks.iter().find_map(|check| Some(format!("{check} ({})", self.check(check).err()?))) {
                Some(failure) => failures.push(failure),
                None => return Ok(()),
            }
        }
        Err(format!("none holds: {}", failures.join("; ")))
    }

    /// What excerpts are cut from, so that none holds half a secret.
    fn redacted(&self) -> &[String; 2] {
        self.redacted.get_or_init(|| self.texts.each_ref().map(|text| self.scope.redactor.redact(text).into_owned()))
    }

    fn beginning(&self) -> String {
        match self.redacted()[0].as_str() {
            "" => "which has no text".to_owned(),
            text => format!("which reads {}", self.quoter.text(text)),
        }
    }
}

/// The pattern was valid when its file was read; only a secret's size can make it fail now, and the error would quote that.
pub(super) fn compiled(regex: Result<Regex, regex::Error>) -> Result<Regex, String> {
    regex.map_err(|_| "the regex is not valid with its placeholders filled in".to_owned())
}

fn after<T>(events: &[T], mark: usize) -> &[T] {
    events.get(mark..).unwrap_or_default()
}
