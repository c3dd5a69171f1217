//! From a check as written to a check that can be judged. One that could never fail is refused.

use std::ops::Range;

use super::check::{
    CheckKind, DownloadCheck, ElementCheck, ElementFilter, FieldCheck, FieldExpectation, Pattern, RequestCheck,
    ScreenshotCheck,
};
use super::error::Problem;
use super::form::Words;
use super::format::{CheckFile, DownloadFile, ElementFile, FieldFile, RequestFile, ScreenshotFile};
use super::limits;
use super::located::{At, Key, Named};
use super::read_network::at_most_one;
use super::read_value::page_script;
use super::scope::{Scope, all};
use crate::text::Text;

const ROLES: &str = include_str!("roles.txt");

/// Refuses an item with two checks, which is a forgotten dash, or with none.
pub(super) fn one_check(scope: Scope<'_>, item: &At<CheckFile>) -> Option<()> {
    let words = [&item.text, &item.no_text, &item.url, &item.title, &item.text_matches, &item.url_matches];
    let words = words
        .into_iter()
        .chain([&item.title_matches, &item.dialog, &item.clipboard, &item.script, &item.verifier])
        .map(Key::span);
    let others =
        [item.field.span(), item.element.span(), item.request.span(), item.no_page_errors.span(), item.any.span()];
    let mut spans: Vec<&Range<usize>> =
        words.chain(others).chain([item.download.span(), item.tabs.span(), item.screenshot.span()]).flatten().collect();
    spans.sort_by_key(|span| span.start);
    match (spans.as_slice(), item.with.span()) {
        (_, Some(with)) if item.verifier.get().is_none() => scope.report_lack(
            with,
            Problem::new("`with` belongs to a `use`").help("put it under the `use`, without a dash"),
        ),
        ([], _) => None,
        ([_], _) => Some(()),
        ([_, second, ..], _) => scope.report(
            second,
            Problem::new("this is a second check in one item").help("start each check with its own `- `"),
        ),
    }
}

/// Any check but `any` and `use`.
pub(super) fn single(scope: Scope<'_>, item: &CheckFile) -> Option<CheckKind> {
    let phrase = |key: &Key<Words>| scope.phrase(key.get()?);
    let regex = |key: &Key<Words>| pattern(scope, key.get()?);
    None.or_else(|| phrase(&item.text).map(CheckKind::Text))
        .or_else(|| phrase(&item.no_text).map(CheckKind::NoText))
        .or_else(|| url(scope, item.url.get()?))
        .or_else(|| scope.whole_text(item.title.get()?).map(CheckKind::Title))
        .or_else(|| regex(&item.text_matches).map(CheckKind::TextMatches))
        .or_else(|| regex(&item.url_matches).map(CheckKind::UrlMatches))
        .or_else(|| regex(&item.title_matches).map(CheckKind::TitleMatches))
        .or_else(|| field(scope, item.field.get()?))
        .or_else(|| element(scope, item.element.get()?))
        .or_else(|| Some(request(scope, item.request.get()?)))
        .or_else(|| phrase(&item.dialog).map(CheckKind::Dialog))
        .or_else(|| no_page_errors(scope, item))
        .or_else(|| download(scope, item.download.get()?))
        .or_else(|| scope.whole_text(item.clipboard.get()?).map(CheckKind::Clipboard))
        .or_else(|| scope.given(&item.tabs).map(|tabs| CheckKind::Tabs(tabs.get())))
        .or_else(|| screenshot(scope, item.screenshot.get()?))
        .or_else(|| page_script(scope, item.script.get()?).map(CheckKind::Script))
}

fn url(scope: Scope<'_>, written: &At<Words>) -> Option<CheckKind> {
    let text = scope.phrase(written)?;
    match url::Url::parse(&text.shown()) {
        Err(error)
            if error != url::ParseError::RelativeUrlWithoutBase
                && text.secrets().is_empty()
                && text.unread().is_none() =>
        {
            scope.report(&written.span, Problem::new(format!("`{}` is not a URL: {error}", text.shown())))
        }
        _ => Some(CheckKind::Url(text)),
    }
}

/// For a check.
fn pattern(scope: Scope<'_>, written: &At<Words>) -> Option<Pattern> {
    let pattern = regex(scope, written)?;
    if pattern.is_found_everywhere() == Ok(true) {
        let problem = Problem::new("this regex is found in any text, so the check always holds");
        return scope
            .report(&written.span, problem.help("put \\ before a literal | ? or *, and use + for one or more"));
    }
    Some(pattern)
}

pub(super) fn regex(scope: Scope<'_>, written: &At<Words>) -> Option<Pattern> {
    scope.spend(&written.span, limits::COSTLY_BYTES)?;
    let pattern = Pattern(scope.phrase(written)?);
    let Err(error) = pattern.is_found_everywhere().map_err(|error| error.to_string()) else { return Some(pattern) };
    let reason = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
    let problem = Problem::new(format!("this is not a valid regex: {reason}"));
    scope.report(
        &written.span,
        problem.help("put \\ before a literal ( [ { ? * or +; look-around and backreferences are not supported"),
    )
}

fn no_page_errors(scope: Scope<'_>, item: &CheckFile) -> Option<CheckKind> {
    let written = item.no_page_errors.get()?;
    if scope.value(written)? {
        return Some(CheckKind::NoPageErrors);
    }
    scope.report(&written.span, Problem::new("`no_page_errors: false` checks nothing").help("write true, or remove it"))
}

fn field(scope: Scope<'_>, field: &At<FieldFile>) -> Option<CheckKind> {
    let label = match (field.label.get(), field.label_contains.get()) {
        (Some(label), None) | (None, Some(label)) => scope.phrase(label),
        (Some(_), Some(both)) => scope.report(&both.span, Problem::new("give `label` or `label_contains`, not both")),
        (None, None) => scope.report_lack(&field.span, Problem::new("`field` needs `label` or `label_contains`")),
    };
    let states =
        [("value", field.value.value.span()), ("checked", field.checked.span()), ("values", field.values.span())];
    at_most_one(scope, &states)?;
    if states.iter().all(|(_, span)| span.is_none()) && field.error.get().is_none() {
        let problem = Problem::new("`field` needs `value` or `checked`, or else `values` or `error`");
        return scope.report_lack(&field.span, problem.help("an empty field is `value: \"\"`"));
    }
    let state = None
        .or_else(|| scope.whole_text(field.value.value.get()?).map(FieldExpectation::Value))
        .or_else(|| scope.given(&field.checked).map(FieldExpectation::Checked))
        .or_else(|| texts(scope, &field.values).map(FieldExpectation::Values));
    let error = field.error.get().and_then(|error| scope.whole_text(error));
    let within = field.within.get().and_then(|within| single_element(scope, within, &within.span));
    let whole = field.label.get().is_some();
    Some(CheckKind::Field(Box::new(FieldCheck { label: label?, whole, within, state, error })))
}

fn texts(scope: Scope<'_>, list: &Key<Vec<At<Words>>>) -> Option<Vec<Text>> {
    all(list.get()?.iter().map(|text| scope.whole_text(text)))
}

fn filter(scope: Scope<'_>, file: &ElementFile, span: &Range<usize>) -> Option<ElementFilter> {
    let phrase = |key: &Key<Words>| -> Option<Text> { scope.phrase(key.get()?) };
    let entries = |key: &Key<Named<Words>>| {
        key.entries().iter().filter_map(|(name, value)| Some((name.value.clone(), scope.whole_text(value)?))).collect()
    };
    let filter = ElementFilter {
        role: file.role.get().and_then(|written| role(scope, written)),
        name: phrase(&file.name),
        name_contains: phrase(&file.name_contains),
        css: phrase(&file.css).and_then(|css| scope.without_read(css, file.css.span()?)),
        text: phrase(&file.text),
        text_contains: phrase(&file.text_contains),
        enabled: scope.given(&file.enabled),
        checked: scope.given(&file.checked),
        selected: scope.given(&file.selected),
        expanded: scope.given(&file.expanded),
        focused: scope.given(&file.focused),
        empty: scope.given(&file.empty),
        attributes: entries(&file.attribute),
        styles: entries(&file.style),
        within: file.within.get().and_then(|within| single_element(scope, within, &within.span)).map(Box::new),
    };
    let naming = [&file.role, &file.name, &file.name_contains, &file.css, &file.text, &file.text_contains];
    if naming.iter().all(|key| key.get().is_none()) && file.attribute.get().is_none() && filter.focused != Some(true) {
        let message =
            "`element` needs `role`, `name`, `name_contains`, `css` or `text`, or else `text_contains` or `attribute`";
        return scope.report_lack(span, Problem::new(message));
    }
    match file.text.span().or(file.text_contains.span()) {
        Some(text) if filter.empty == Some(true) => {
            scope.report(text, Problem::new("with `empty: true`, no text can fit"))
        }
        _ => Some(filter),
    }
}

/// For where the keys pick elements out, and count none.
pub(super) fn single_element(scope: Scope<'_>, file: &ElementFile, span: &Range<usize>) -> Option<ElementFilter> {
    let counting = [
        ("count", file.count.span()),
        ("min", file.min.span()),
        ("texts", file.texts.span()),
        ("each_contains", file.each_contains.span()),
    ];
    match counting.into_iter().find_map(|(key, span)| Some((key, span?))) {
        Some((key, span)) => {
            let problem = Problem::new(format!("`{key}` belongs to an `element` check itself"));
            scope.report(span, problem.help("the keys here only say which element is meant"))
        }
        None => filter(scope, file, span),
    }
}

fn element(scope: Scope<'_>, file: &At<ElementFile>) -> Option<CheckKind> {
    let (count, min, texts) = (scope.given(&file.count), scope.given(&file.min), texts(scope, &file.texts));
    let each_contains = file.each_contains.get().and_then(|part| scope.phrase(part));
    let filter = filter(scope, file, &file.span)?;
    at_most_one(scope, &[("count", file.count.span()), ("min", file.min.span()), ("texts", file.texts.span())])?;
    match (count, min, file.each_contains.get()) {
        (Some(0), _, Some(each)) => {
            scope.report(&each.span, Problem::new("with `count: 0`, `each_contains` checks nothing"))
        }
        (_, Some(0), None) => scope.report_lack(
            file.min.span()?,
            Problem::new("`min: 0` always holds").help("`count: 0` says that there is none"),
        ),
        _ => Some(CheckKind::Element(Box::new(ElementCheck { filter, count, min, texts, each_contains }))),
    }
}

fn download(scope: Scope<'_>, file: &DownloadFile) -> Option<CheckKind> {
    at_most_one(scope, &[("name", file.name.span()), ("name_matches", file.name_matches.span())])?;
    Some(CheckKind::Download(DownloadCheck {
        name: file.name.get().and_then(|name| scope.phrase(name)),
        name_matches: file.name_matches.get().and_then(|written| pattern(scope, written)),
        contains: file.contains.get().and_then(|part| scope.phrase(part)),
    }))
}

fn screenshot(scope: Scope<'_>, file: &ScreenshotFile) -> Option<CheckKind> {
    let element = file.element.get().and_then(|element| single_element(scope, element, &element.span));
    let mask = file.mask.items().iter().filter_map(|element| single_element(scope, element, &element.span)).collect();
    let (written, max_diff) = (file.file.get()?, scope.given(&file.max_diff).map_or(0.001, |share| share.0));
    let path = scope.path(written)?;
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return scope.report(&written.span, Problem::new("a screenshot's file ends in .png"));
    }
    Some(CheckKind::Screenshot(Box::new(ScreenshotCheck {
        name: scope.value(written)?,
        file: path,
        element,
        mask,
        max_diff,
    })))
}

/// A misspelt role fits nothing, so with `count: 0` it would always hold.
fn role(scope: Scope<'_>, written: &At<Words>) -> Option<String> {
    let role = scope.value(written)?.to_lowercase();
    if ROLES.split_whitespace().chain(["frame"]).any(|known| known == role)
        || role.starts_with("doc-")
        || role.starts_with("graphics-")
    {
        return Some(role);
    }
    let problem = Problem::new(format!("`{role}` is not an ARIA role"));
    let problem = problem.help("roles are such as button, link, heading, row and textbox; `css` finds a tag");
    scope.report(&written.span, problem.suggest(&role, ROLES.split_whitespace()))
}

fn request(scope: Scope<'_>, request: &RequestFile) -> CheckKind {
    CheckKind::Request(RequestCheck {
        method: scope.given(&request.method).map(|method| method.0),
        url_matches: request.url_matches.get().and_then(|written| pattern(scope, written)),
        status: scope.given(&request.status).map(|status| status.0),
        body_contains: request.body_contains.get().and_then(|part| scope.phrase(part)),
        count: scope.given(&request.count),
    })
}
