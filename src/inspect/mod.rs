//! Two pages on loopback: the inspector, from which a user drives `propose` and `commit` by hand, and the recorder, on
//! which a task is written by doing it.

mod board;
mod desk;
mod goal;
mod guard;
mod recorder;
mod server;
mod session;
mod state;
mod take;

pub(crate) use recorder::Recorder;
pub(crate) use server::Server;
pub(crate) use session::{Session, plain};
