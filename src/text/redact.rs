//! Replaces secrets, in each encoding that a page may echo, with their placeholders.
//!
//! Browsers escape some characters and not others, and servers escape the result again, so the spellings of a secret
//! cannot be listed. The text is unescaped instead, a layer at a time, and each layer is searched.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, PoisonError, RwLock};
use std::{fmt, iter};

use aho_corasick::AhoCorasick;
use unicode_normalization::UnicodeNormalization;

use super::Secret;
use super::unescape::Layer;

/// The text itself, and as deep as an address in a redirect's address in JSON in HTML.
const LAYERS: usize = 5;
/// Below this length, a secret in another case is more likely a word of the page.
const RECOGNIZABLE: usize = 8;
/// So many characters of a secret's start are the secret: an error message may quote no more.
const TELLING_START: usize = 8;
/// Starts that pages have anyway, with how many characters after them make a secret's. A field called Password must
/// keep its name when the password is Password123.
const COMMON_STARTS: [(&str, usize); 3] = [("password", 1), ("https://", TELLING_START), ("http://", TELLING_START)];
/// The most that one byte plausibly grows to, as `&` does in `%26amp%3Bamp%3B`.
const GROWTH: usize = 16;

/// Cheap to clone, and every clone knows what any has learnt.
#[derive(Clone, Default)]
pub(crate) struct Redactor(Arc<RwLock<Option<Arc<Needles>>>>);

struct Needles {
    secrets: Vec<Secret>,
    searcher: AhoCorasick,
    /// For each of the searcher's patterns, its place in `secrets`, and what may follow it as a part of the secret.
    owners: Vec<(usize, String)>,
}

impl Redactor {
    pub(crate) fn new(secrets: impl IntoIterator<Item = Secret>) -> Self {
        let redactor = Self::default();
        redactor.learn(secrets);
        redactor
    }

    pub(crate) fn learn(&self, secrets: impl IntoIterator<Item = Secret>) {
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let before = known.as_ref().map_or(&[][..], |needles| &needles.secrets);
        let mut secrets: Vec<Secret> = secrets.into_iter().filter(|secret| !secret.expose().is_empty()).collect();
        secrets.extend_from_slice(before);
        secrets.sort_by_cached_key(|secret| (secret.placeholder(), secret.expose().to_owned()));
        secrets.dedup();
        if secrets.len() == before.len() {
            return;
        }
        let (owners, patterns): (Vec<(usize, String)>, Vec<String>) = secrets
            .iter()
            .enumerate()
            .flat_map(|(owner, secret)| {
                needles(secret.expose()).into_iter().map(move |(needle, rest)| ((owner, rest), needle))
            })
            .unzip();
        let searcher = AhoCorasick::new(patterns).expect("an environment is far smaller than the searcher's limit");
        *known = Some(Arc::new(Needles { secrets, searcher, owners }));
    }

    fn needles(&self) -> Option<Arc<Needles>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Call this before any truncation, which could leave half a secret that no longer matches.
    pub(crate) fn redact<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let Some(needles) = self.needles() else { return Cow::Borrowed(text) };
        let (mut redacted, mut done, mut last) = (String::new(), 0, None);
        for (bytes, owner) in needles.find(text) {
            if bytes.start >= done {
                redacted.push_str(&text[done..bytes.start]);
            } else if bytes.end <= done {
                continue;
            }
            if bytes.start >= done || last != Some(owner) {
                redacted.push_str(&needles.secrets[owner].placeholder());
            }
            (done, last) = (bytes.end, Some(owner));
        }
        if last.is_none() { Cow::Borrowed(text) } else { Cow::Owned(redacted + &text[done..]) }
    }

    /// Whether the text holds a secret in any encoding.
    pub(crate) fn finds(&self, text: &str) -> bool {
        self.needles().is_some_and(|needles| !needles.find(text).is_empty())
    }

    /// The length in characters of the longest encoding of any secret; 0 without secrets.
    /// Text that must be cut before it can be redacted is read this much longer, then cut again.
    pub(crate) fn longest(&self) -> usize {
        let needles = self.needles();
        let secrets = needles.iter().flat_map(|needles| &needles.secrets);
        secrets.map(|secret| secret.expose().len() * GROWTH).max().unwrap_or(0)
    }
}

impl fmt::Debug for Redactor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.needles().iter().flat_map(|needles| &needles.secrets)).finish()
    }
}

impl Needles {
    /// The bytes that spell a secret, with its place in `secrets`: leftmost first, then longest.
    fn find(&self, text: &str) -> Vec<(Range<usize>, usize)> {
        let mut found = Vec::new();
        for layer in layers(text) {
            for reading in [&layer.folded(), &layer] {
                let hits = self.searcher.find_overlapping_iter(&reading.text);
                found.extend(hits.map(|hit| {
                    let (owner, rest) = &self.owners[hit.pattern().as_usize()];
                    let same =
                        reading.text[hit.end()..].chars().zip(rest.chars()).take_while(|(read, own)| read == own);
                    (reading.origin(hit.start()..hit.end() + same.map(|(c, _)| c.len_utf8()).sum::<usize>()), *owner)
                }));
            }
        }
        // Text may be redacted twice, and a secret may be a word of its own placeholder.
        for placeholder in self.secrets.iter().map(Secret::placeholder) {
            for (at, _) in text.match_indices(&placeholder) {
                found.retain(|(bytes, _)| bytes.start < at || bytes.end > at + placeholder.len());
            }
        }
        found.sort_by_key(|(bytes, owner)| (bytes.start, Reverse(bytes.end), *owner));
        found
    }
}

fn layers(text: &str) -> impl Iterator<Item = Layer> {
    iter::successors(Some(Layer::of(text)), Layer::unescaped).take(LAYERS)
}

/// What the secret looks like in a layer. It is unescaped too, since a `%41` of its own is undone along with the rest.
/// Each needle comes with what follows it in the secret.
fn needles(secret: &str) -> BTreeSet<(String, String)> {
    let spellings = [
        secret.to_owned(),
        secret.nfc().collect(),
        secret.nfd().collect(),
        // A one-line field drops line breaks; an address drops tabs as well, and turns the slashes of its path.
        secret.replace(['\r', '\n'], ""),
        secret.replace(['\r', '\n', '\t'], ""),
        secret.replace('\\', "/"),
    ];
    let cased = [secret.to_uppercase(), secret.to_lowercase()];
    let whole =
        readings(&cased).filter(|_| secret.chars().count() >= RECOGNIZABLE).map(|needle| (needle, String::new()));
    readings(&spellings).chain([secret.to_owned()]).map(split_start).chain(whole).collect()
}

fn readings(spellings: &[String]) -> impl Iterator<Item = String> {
    let layers = spellings.iter().flat_map(|spelling| layers(spelling));
    layers
        .flat_map(|layer| [layer.folded().text.trim().to_owned(), layer.text])
        .filter(|needle| !needle.trim().is_empty())
}

fn split_start(mut needle: String) -> (String, String) {
    let common = COMMON_STARTS.iter().find(|(start, _)| needle.to_lowercase().starts_with(start));
    let telling = common.map_or(TELLING_START, |(start, more)| start.len() + more);
    let rest = needle.split_off(needle.char_indices().nth(telling).map_or(needle.len(), |(at, _)| at));
    (needle, rest)
}

#[cfg(test)]
mod tests {
    use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn redacted(secret: &str, text: &str) -> String {
        Redactor::new([Secret::new("S", secret)]).redact(text).into_owned()
    }

    #[test]
    fn a_secret_is_found_as_browsers_and_servers_spell_it() {
        for (secret, spelling) in [
            ("a b&c", "a%20b&c"),
            ("a b&c", "a+b%26c"),
            ("a b&c", "a%2Bb%2526c"),
            ("a b&c", "a&nbsp;b&amp;amp;c"),
            ("a b&c", "a b\\u0026c"),
            ("a  b\tc\n", "a b c"),
            ("a\nb", "ab"),
            ("a\\b c", "a/b%20c"),
            ("é'😀", "%c3%a9&#x27;\\ud83d\\ude00"),
            ("é中", "%E9%26%2320013%3B"),
            ("é中", "e\u{301}%u4E2D"),
            ("5%41 x", "5%41%20x"),
            ("k+y/=", "k y%2F%3D"),
            ("Long-secret", "LONG-SECRET"),
            ("+", "%2B"),
        ] {
            assert_eq!(redacted(secret, &format!("<{spelling}>")), "<${secret.S}>", "{secret:?} as {spelling:?}");
        }
    }

    #[test]
    fn eight_characters_of_a_secrets_start_are_the_secret() {
        let secret = "plum kettle&48-zq";
        assert_eq!(redacted(secret, r#"token 'p', "plum kettl"... is not"#), r#"token 'p', "${secret.S}"... is not"#);
        assert_eq!(redacted(secret, "?q=plum%20kettle%264&x plum ket plum ke"), "?q=${secret.S}&x ${secret.S} plum ke");
        assert_eq!(redacted("Password123!", "Password: Password12"), "Password: ${secret.S}");
        assert_eq!(
            redacted("https://hooks.test/T0/B1", "https://shop.test https://hooks.test/T"),
            "https://shop.test ${secret.S}"
        );
    }

    #[test]
    fn other_text_is_left_as_it_is() {
        assert_eq!(redacted("admin", "Admin  a%20b &amp; \\n %FF \\ud83d"), "Admin  a%20b &amp; \\n %FF \\ud83d");
        assert_eq!(redacted("", "text"), "text");
    }

    #[test]
    fn redacting_twice_changes_nothing() {
        assert_eq!(redacted("secret", &redacted("secret", "my secret")), "my ${secret.S}");
    }

    #[test]
    fn secrets_that_overlap_leave_nothing_of_either() {
        let redactor = Redactor::new([Secret::new("A", "abcd"), Secret::new("B", "cdef"), Secret::new("C", "bc")]);
        assert_eq!(redactor.redact("abcdef abcd"), "${secret.A}${secret.B} ${secret.A}");
        assert_eq!(format!("{redactor:?}"), "[${secret.A}, ${secret.B}, ${secret.C}]");
    }

    fn encode(text: &str, way: u8) -> String {
        match way {
            0 => utf8_percent_encode(text, NON_ALPHANUMERIC).to_string(),
            1 => url::form_urlencoded::byte_serialize(text.as_bytes()).collect(),
            2 => serde_json::to_string(text).unwrap(),
            3 => html_escape::encode_safe(text).into_owned(),
            _ => url::Url::parse(&format!("http://localhost/#{text}")).unwrap().into(),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_chain_of_encodings_hides_a_secret(middle in "[ -~é中😀]{0,12}", ways in prop::collection::vec(0..5u8, 0..3)) {
            let secret = format!("QZ{middle}XJ");
            let text = ways.iter().fold(format!("is {secret}."), |text, &way| encode(&text, way));
            let redacted = redacted(&secret, &text);
            prop_assert!(!redacted.contains("QZ") && !redacted.contains("XJ"), "{redacted}");
        }
    }
}
