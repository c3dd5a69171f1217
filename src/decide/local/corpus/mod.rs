//! The tools of `benches/corpus`, which are built as tests because they need the crate's inner types. The Makefile
//! runs them.

mod case;
mod drill;
mod fit;
mod record;
mod score;
mod stored;
