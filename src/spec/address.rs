//! The addresses that a task opens or calls.

use url::Url;

use super::error::Problem;
use super::form::Words;
use super::located::At;
use super::scope::Scope;
use crate::text::{Part, Text};

pub(super) fn read_address(scope: Scope<'_>, written: &At<Words>) -> Option<Text> {
    let url = scope.text(written)?;
    let problem = match Url::parse(&url.expose_in_url()) {
        _ if url.shown().trim().is_empty() => Problem::new("the URL is empty").help("`/` is the top of the site"),
        _ if has_read_in_origin(&url) => Problem::new("a value that was read cannot choose a URL's origin")
            .help("write the address out, and read only its id or token, with `matches`"),
        _ if url.secrets().iter().any(|secret| secret.expose().is_empty()) => return Some(url),
        Ok(parsed) if matches!(parsed.scheme(), "http" | "https") => return Some(url),
        Err(url::ParseError::RelativeUrlWithoutBase) => return Some(url),
        Ok(_) => Problem::new(format!("`{}` is not an http or https URL", url.shown()))
            .help("start it with http:// or https://; for local files, use `serve`"),
        Err(error) => Problem::new(format!("`{}` is not a URL: {error}", url.shown())),
    };
    scope.report(&written.span, problem)
}

/// Such a value is percent-encoded, so all that counts is where it stands: would two values give two origins?
fn has_read_in_origin(url: &Text) -> bool {
    let origin_with = |value: &str| {
        let mut url = url.clone();
        url.each_leaf(&mut |part| match part {
            Part::Read { value: slot, .. } => *slot = Some(Text::literal(value)),
            Part::Secret(secret) if secret.expose().is_empty() => *part = Part::Literal("1".to_owned()),
            _ => {}
        });
        Some(Url::parse("http://localhost/").ok()?.join(&url.expose_in_url()).ok()?.origin())
    };
    url.unread().is_some() && ["2", "//a", "s"].iter().any(|other| origin_with(other) != origin_with("1"))
}

/// One that an unset secret is part of may yet be absolute.
pub(super) fn is_relative(url: &Text) -> bool {
    let unset = url.secrets().iter().any(|secret| secret.expose().is_empty());
    !unset && Url::parse(&url.expose_in_url()).is_err()
}
