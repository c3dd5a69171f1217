//! Bounds far above real use, past which input is refused at once. `docs/tasks.md` lists them.

pub(super) const FILE_BYTES: usize = 1 << 20;
pub(super) const NESTING: usize = 32;
/// Of a file with its aliases written out.
pub(super) const VALUES: usize = 100_000;
pub(super) const CASES: usize = 1_000;
pub(super) const USE_DEPTH: usize = 16;
pub(super) const NEEDS_DEPTH: usize = 16;
/// Of a file, with its aliases, cases, verifiers and placeholders written out.
pub(super) const EXPANDED_BYTES: usize = 32 << 20;
/// What a value counts toward `EXPANDED_BYTES` besides its text.
pub(super) const VALUE_BYTES: usize = 128;
/// What a `use` or a regex counts on top of that, being much more work than other values.
pub(super) const COSTLY_BYTES: usize = 2 << 10;
