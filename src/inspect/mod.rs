//! The live inspector: a page on loopback from which a user drives `propose` and `commit` by hand.

mod goal;
mod guard;
mod server;
mod session;
mod state;
mod take;

pub(crate) use server::Server;
pub(crate) use session::Session;
