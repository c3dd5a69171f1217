//! Attempts, parallelism, retries, shards, servers, signals. Emits one ordered stream of events.

mod attempt;
mod audit;
mod backstage;
mod browsers;
mod deadline;
mod locks;
mod page_log;
mod plan;
mod pursuit;
mod runner;
mod schedule;
mod server;
mod signal;
mod sites;
mod stage;
mod trace;
mod venue;
mod verdict;

pub(crate) use attempt::seed;
pub(crate) use locks::{LockFlags, Locks};
pub(crate) use page_log::page_log;
pub(crate) use plan::{Plan, Selection};
pub(crate) use runner::{RunnerOptions, StepRunner};
pub(crate) use schedule::{Policy, Run};
pub(crate) use server::Application;
pub(crate) use signal::{Interrupt, Signal};
pub(crate) use stage::{Halt, Stage};
pub(crate) use venue::Venue;
pub(crate) use verdict::FailOn;

fn millis(duration: std::time::Duration) -> u64 {
    u64::try_from(duration.as_millis()).unwrap_or(u64::MAX)
}
