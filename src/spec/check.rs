//! A check, with its placeholders filled in.

/// `use` is gone by now: each check of a verifier file stands in its place.
#[derive(Clone, Debug)]
pub(crate) struct Check {}
