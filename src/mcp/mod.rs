//! A Model Context Protocol server, through which a coding agent writes tasks by doing them.

mod digest;
mod permit;
mod server;
mod session;
mod tools;

pub(crate) use server::serve;

/// What a client is told as it connects.
pub(crate) const GUIDE: &str = include_str!("guide.md");
