//! The loop: observe, decide, guard, act.

use std::sync::Arc;

use url::Origin;

use crate::browser::Context;
use crate::decide::{Decider, Decision};
use crate::event::{Metrics, StepRecord, Stop};
use crate::page::{Executed, Goal, Observation};

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// Actions; decisions are capped at twice that.
    pub max_steps: u64,
    /// The start URL's origin and the task's `origins`: where a secret may be typed.
    pub trusted: Vec<Origin>,
    /// Whether the top-level page must stay on `trusted`.
    pub confined: bool,
    /// Take a screenshot for each step's record.
    pub screenshots: bool,
}

/// The message is redacted.
#[derive(Clone, Debug)]
pub(crate) struct Stopped {
    pub stop: Stop,
    pub message: Option<String>,
}

/// A decision, with the observation that it was made on.
pub(crate) struct Proposal {
    pub page: Arc<Observation>,
    pub decision: Decision,
}

/// Works on one goal. It borrows the context and the decider for each call only, so that a caller can
/// read the page between calls. It has no clock: the caller drops the future at its deadline, and can
/// still read the history and the metrics.
pub(crate) struct Agent {}

impl Agent {
    /// `record` is called for each decision, before the next observation.
    pub(crate) fn new(goal: Goal, rules: Rules, record: Box<dyn FnMut(StepRecord) + Send>) -> Self {
        todo!()
    }

    pub(crate) async fn propose(
        &mut self,
        context: &mut Context,
        decider: &mut dyn Decider,
    ) -> Result<Proposal, Stopped> {
        todo!()
    }

    /// `Ok` when there is more to do, after an action or a stale decision. DONE is an `Err` like any other stop.
    pub(crate) async fn commit(
        &mut self,
        context: &mut Context,
        decider: &mut dyn Decider,
        proposal: Proposal,
    ) -> Result<(), Stopped> {
        todo!()
    }

    pub(crate) async fn run(&mut self, context: &mut Context, decider: &mut dyn Decider) -> Stopped {
        todo!()
    }

    pub(crate) fn history(&self) -> &[Executed] {
        todo!()
    }

    /// With the decider's usage.
    pub(crate) fn metrics(&self, decider: &dyn Decider) -> Metrics {
        todo!()
    }

    /// Such as a screenshot that failed.
    pub(crate) fn warnings(&self) -> &[String] {
        todo!()
    }
}
