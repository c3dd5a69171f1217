//! Replaces secrets, in each encoding that a page may echo, with their placeholders.

use std::borrow::Cow;

use super::Secret;

/// Cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Redactor {}

impl Redactor {
    pub(crate) fn new(secrets: impl IntoIterator<Item = Secret>) -> Self {
        Self {} // SKELETON
    }

    /// Call this before any truncation, which could leave half a secret that no longer matches.
    pub(crate) fn redact<'a>(&self, text: &'a str) -> Cow<'a, str> {
        Cow::Borrowed(text) // SKELETON
    }

    /// Whether the text holds a secret in any encoding.
    pub(crate) fn finds(&self, text: &str) -> bool {
        false // SKELETON
    }

    /// The length in characters of the longest encoding of any secret; 0 without secrets.
    /// Text that must be cut before it can be redacted is read this much longer, then cut again.
    pub(crate) fn longest(&self) -> usize {
        0 // SKELETON
    }
}
