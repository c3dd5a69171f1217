//! From a check as written to a check that can be judged. One that could never fail is refused.

use std::ops::Range;

use super::check::{CheckKind, ElementCheck, FieldCheck, FieldExpectation, Pattern, RequestCheck};
use super::error::Problem;
use super::form::Words;
use super::format::{CheckFile, ElementFile, FieldFile, RequestFile};
use super::limits;
use super::located::{At, Key};
use super::scope::Scope;
use crate::text::Text;

const ROLES: &str = include_str!("roles.txt");

/// Refuses an item with two checks, which is a forgotten dash, or with none.
pub(super) fn one_check(scope: Scope<'_>, item: &At<CheckFile>) -> Option<()> {
    let words = [&item.text, &item.no_text, &item.url, &item.title, &item.text_matches, &item.url_matches];
    let words = words.into_iter().chain([&item.title_matches, &item.dialog, &item.verifier]).map(Key::span);
    let others =
        [item.field.span(), item.element.span(), item.request.span(), item.no_page_errors.span(), item.any.span()];
    let mut spans: Vec<&Range<usize>> = words.chain(others).flatten().collect();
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
}

fn url(scope: Scope<'_>, written: &At<Words>) -> Option<CheckKind> {
    let text = scope.phrase(written)?;
    match url::Url::parse(&text.shown()) {
        Err(error) if error != url::ParseError::RelativeUrlWithoutBase && text.secrets().is_empty() => {
            scope.report(&written.span, Problem::new(format!("`{}` is not a URL: {error}", text.shown())))
        }
        _ => Some(CheckKind::Url(text)),
    }
}

fn pattern(scope: Scope<'_>, written: &At<Words>) -> Option<Pattern> {
    scope.spend(&written.span, limits::COSTLY_BYTES)?;
    let pattern = Pattern(scope.phrase(written)?);
    let error = match pattern.is_found_everywhere() {
        Ok(false) => return Some(pattern),
        Ok(true) => {
            let problem = Problem::new("this regex is found in any text, so the check always holds");
            return scope
                .report(&written.span, problem.help("put \\ before a literal | ? or *, and use + for one or more"));
        }
        Err(error) => error.to_string(),
    };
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
    let state = match (field.value.value.get(), field.checked.get()) {
        (Some(value), None) => scope.whole_text(value).map(FieldExpectation::Value),
        (None, Some(checked)) => scope.value(checked).map(FieldExpectation::Checked),
        (Some(_), Some(both)) => scope.report(&both.span, Problem::new("give `value` or `checked`, not both")),
        (None, None) => {
            let problem = Problem::new("`field` needs `value` or `checked`").help("an empty field is `value: \"\"`");
            scope.report_lack(&field.span, problem)
        }
    };
    Some(CheckKind::Field(FieldCheck { label: label?, whole: field.label.get().is_some(), state: state? }))
}

fn element(scope: Scope<'_>, file: &At<ElementFile>) -> Option<CheckKind> {
    let phrase = |key: &Key<Words>| -> Option<Text> { scope.phrase(key.get()?) };
    let element = ElementCheck {
        role: file.role.get().and_then(|written| role(scope, written)),
        name: phrase(&file.name),
        name_contains: phrase(&file.name_contains),
        css: phrase(&file.css),
        text: phrase(&file.text),
        count: scope.given(&file.count),
        min: scope.given(&file.min),
        each_contains: phrase(&file.each_contains),
    };
    if [&file.role, &file.name, &file.name_contains, &file.css, &file.text].iter().all(|key| key.get().is_none()) {
        return scope
            .report_lack(&file.span, Problem::new("`element` needs `role`, `name`, `name_contains`, `css` or `text`"));
    }
    match (element.count, element.min, file.each_contains.get()) {
        (Some(_), Some(_), _) => scope.report(file.min.span()?, Problem::new("give `count` or `min`, not both")),
        (Some(0), _, Some(each)) => {
            scope.report(&each.span, Problem::new("with `count: 0`, `each_contains` checks nothing"))
        }
        (_, Some(0), None) => scope.report_lack(
            file.min.span()?,
            Problem::new("`min: 0` always holds").help("`count: 0` says that there is none"),
        ),
        _ => Some(CheckKind::Element(Box::new(element))),
    }
}

/// A misspelt role fits nothing, so with `count: 0` it would always hold.
fn role(scope: Scope<'_>, written: &At<Words>) -> Option<String> {
    let role = scope.value(written)?.to_lowercase();
    if ROLES.split_whitespace().any(|known| known == role) || role.starts_with("doc-") || role.starts_with("graphics-")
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
    })
}
