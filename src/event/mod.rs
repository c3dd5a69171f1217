//! The typed events and results of a run.

mod result;
mod step;

pub(crate) use result::{CheckResult, Metrics, Source, Stop};
pub(crate) use step::{ElementRow, StepOutcome, StepRecord, Timings};
