//! A whole run: `results.json`, from which every other report can be rebuilt.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Status, TaskResult};

/// Of `results.json` and of each line of `trace.jsonl`.
pub(crate) const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunResult {
    pub version: u32,
    pub summary: Summary,
    pub run: RunInfo,
    /// Ordered by `index`.
    pub tasks: Vec<Arc<TaskResult>>,
}

impl RunResult {
    pub(crate) fn new(run: RunInfo, mut tasks: Vec<Arc<TaskResult>>, duration_ms: u64) -> Self {
        tasks.sort_by_key(|task| task.index);
        let count = |status| tasks.iter().filter(|task| task.status == status).count();
        let summary = Summary {
            total: tasks.len(),
            passed: count(Status::Passed),
            flaky: count(Status::Flaky),
            failed: count(Status::Failed),
            error: count(Status::Error),
            skipped: count(Status::Skipped),
            duration_ms,
        };
        Self { version: FORMAT_VERSION, summary, run, tasks }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunInfo {
    /// The value of `${run.id}`.
    pub id: String,
    pub started: jiff::Timestamp,
    /// The version of jev-run.
    pub runner: String,
    /// As the run's first line names it.
    pub decider: String,
    pub shard: Option<Shard>,
    /// A digest of the tasks selected before sharding, which the shards of one suite share.
    pub selection: String,
    /// `SIGINT`, `SIGTERM` or `SIGHUP`, if one ended the run.
    pub interrupted: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub total: usize,
    pub passed: usize,
    pub flaky: usize,
    pub failed: usize,
    pub error: usize,
    pub skipped: usize,
    pub duration_ms: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    /// From 1.
    pub index: usize,
    pub total: usize,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once('/')
            .and_then(|(index, total)| {
                Some(Self { index: index.trim().parse().ok()?, total: total.trim().parse().ok()? })
            })
            .filter(|shard| (1..=shard.total).contains(&shard.index))
            .ok_or_else(|| "write I/N with I from 1 to N, such as 2/4".to_owned())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.total)
    }
}
