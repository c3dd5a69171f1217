//! When two URLs are the same.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;
use url::Url;

use super::judge::{Verdict, unless};
use super::quote::Quoter;
use crate::text::Text;

pub(super) fn check(expected: &Text, actual: &str, start_url: &Url, quoter: Quoter<'_>) -> Verdict {
    let is = || format!("the URL is {}", quoter.url(actual));
    let Ok(expected) = start_url.join(&expected.expose_in_url()) else {
        return Err(format!("{}, and `{}` is not a URL", is(), expected.shown()));
    };
    let same = Url::parse(actual).is_ok_and(|actual| Parts::of(&actual) == Parts::of(&expected));
    unless(same, || format!("{}, not {}", is(), quoter.url(expected.as_str())))
}

/// Split before it is decoded, so that an encoded `&` or `/` is not taken for a real one.
#[derive(PartialEq)]
struct Parts<'a> {
    site: (&'a str, Option<&'a str>, Option<u16>),
    path: Vec<Vec<u8>>,
    query: Vec<(Vec<u8>, Vec<u8>)>,
    fragment: Vec<u8>,
}

impl<'a> Parts<'a> {
    fn of(url: &'a Url) -> Self {
        let query = url.query().unwrap_or_default().replace('+', " ");
        let pairs =
            query.split('&').filter(|pair| !pair.is_empty()).map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let mut query: Vec<_> = pairs.map(|(name, value)| (bytes(name), bytes(value))).collect();
        query.sort();
        Self {
            site: (url.scheme(), url.host_str(), url.port_or_known_default()),
            path: url.path().split('/').map(bytes).collect(),
            query,
            fragment: bytes(url.fragment().unwrap_or_default()),
        }
    }
}

/// Decoded, and in NFC if that gives text: an accent looks the same in a task however its editor stored it.
fn bytes(part: &str) -> Vec<u8> {
    let text = String::from_utf8(percent_decode_str(part).collect());
    text.map_or_else(|other| other.into_bytes(), |text| String::from_iter(text.nfc()).into_bytes())
}

pub(super) fn decoded(url: &str) -> String {
    percent_decode_str(url).decode_utf8_lossy().nfc().collect()
}

/// With its letters decoded, but not its punctuation, whose encoding may be just what differs.
pub(super) fn readable(url: &str) -> String {
    let mut pieces = url.split('%');
    let head = pieces.next().unwrap_or_default().to_owned();
    let beyond_ascii = |piece: &str| piece.starts_with(|c: char| c.to_digit(16).is_some_and(|digit| digit >= 8));
    let kept = pieces.fold(head, |url, piece| url + if beyond_ascii(piece) { "%" } else { "%25" } + piece);
    percent_decode_str(&kept).decode_utf8().map_or_else(|_| url.to_owned(), |url| url.into_owned())
}
