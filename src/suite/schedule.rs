//! Runs a plan: so many tasks at a time, each after what it needs, each with its retries.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::task::JoinSet;

use super::attempt::{Attempt, Attempted};
use super::audit::{Trial, Witness};
use super::plan::PlannedTask;
use super::trace::Trace;
use super::{FailOn, Halt, Interrupt, Plan, Stage, Venue, millis, verdict};
use crate::event::{Event, RunInfo, RunResult, Status, TaskResult, trace_folder};
use crate::spec::TraceMode;

/// `--keep-open` keeps so many pages at most, those of failures before those of passes.
const KEPT_PAGES: usize = 10;

#[derive(Clone, Debug)]
pub(crate) struct Policy {
    pub jobs: usize,
    pub retries: u32,
    pub fail_fast: bool,
    pub fail_on: Vec<FailOn>,
    pub skip_missing_secrets: bool,
    pub keep_open: bool,
    /// Repeat each selected task that passes under each sabotage.
    pub audit: bool,
    pub trace: TraceMode,
    pub out: PathBuf,
}

pub(crate) struct Run {
    pub venue: Venue,
    pub policy: Policy,
    pub interrupt: Interrupt,
    pub events: Sender<Event>,
    /// The first trace that could not be written, with the cause.
    pub unwritten: OnceLock<String>,
}

struct Finished {
    result: TaskResult,
    storage: Option<Value>,
    stage: Option<Stage>,
}

/// What the finished tasks mean for those that wait.
#[derive(Default)]
struct Ledger {
    results: Vec<Arc<TaskResult>>,
    /// By index: a storage state after a pass, else the task's name.
    seeds: HashMap<usize, Result<Arc<Value>, String>>,
    any_fault: bool,
    kept: Vec<(Status, Stage)>,
}

impl Run {
    /// Returns the result, which is also the last event, and the pages that `--keep-open` kept.
    pub(crate) async fn execute(self: &Arc<Self>, plan: Plan, started: Instant) -> (Arc<RunResult>, Vec<Stage>) {
        let Plan { entries, shard, digest } = plan;
        let begun = jiff::Timestamp::now() - started.elapsed();
        let (decider, jobs) = (
            self.venue.redactor.redact(&self.venue.locks.describe(&self.venue.deciders)).into_owned(),
            self.policy.jobs.min(entries.len()),
        );
        self.emit(Event::RunStarted { decider: decider.clone(), tasks: entries.len(), jobs, shard });
        if entries.iter().any(|entry| self.unfit(entry).is_none()) {
            let _ = self.interrupt.or(self.venue.start()).await;
        }
        let needs = entries.iter().filter_map(|entry| Some((entry.index, entry.needs?))).collect();
        let Ledger { mut results, kept, .. } = self.drain(entries.into()).await;
        if self.interrupt.received().is_none() && !results.iter().any(|task| task.status.is_fault()) {
            verdict::warn_if_nothing_ran(&mut results, &needs);
        }
        let info = RunInfo {
            id: self.venue.settings.run_id.clone(),
            started: begun,
            runner: env!("CARGO_PKG_VERSION").to_owned(),
            decider,
            shard,
            selection: digest,
            interrupted: self.interrupt.received().map(|signal| signal.name().to_owned()),
        };
        let result = Arc::new(RunResult::new(info, results, millis(started.elapsed())));
        self.emit(Event::RunFinished(result.clone()));
        (result, kept.into_iter().map(|(_, stage)| stage).collect())
    }

    /// Resolves when somebody has closed the browser.
    pub(crate) async fn browser_closed(&self) {
        while self.venue.browsers.is_alive().await {
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    }

    async fn drain(self: &Arc<Self>, mut waiting: VecDeque<PlannedTask>) -> Ledger {
        let mut ledger = Ledger::default();
        let (mut running, mut in_flight) = (JoinSet::new(), HashMap::new());
        loop {
            while running.len() < self.policy.jobs
                && let Some(entry) = ledger.next_ready(&mut waiting)
            {
                self.venue.browsers.expect_more(!waiting.is_empty());
                match self.admit(&entry, &ledger) {
                    Ok(seed) => {
                        let entry = Arc::new(entry);
                        in_flight.insert(running.spawn(self.clone().attempts(entry.clone(), seed)).id(), entry);
                    }
                    Err(why) => self.finish(&mut ledger, Finished::not_run(&entry, why)),
                }
            }
            let (id, finished) = match running.join_next_with_id().await {
                Some(Ok((id, finished))) => (id, finished),
                Some(Err(panic)) => {
                    let why = Halt::error("jev-run itself failed on this task, which is a bug: please report it");
                    (panic.id(), Finished::not_run(&in_flight[&panic.id()], why))
                }
                None => return ledger,
            };
            in_flight.remove(&id);
            self.finish(&mut ledger, finished);
        }
    }

    /// Why the task cannot run, whatever the others do.
    fn unfit(&self, PlannedTask { task, .. }: &PlannedTask) -> Option<Halt> {
        if let Some(reason) = &task.skip {
            return Some(Halt::skipped(reason));
        }
        let unset = match task.unset_secrets.as_slice() {
            [] => return None,
            [name] => format!("the secret {name} is not set"),
            names => format!("the secrets {} are not set", names.join(", ")),
        };
        Some(if self.policy.skip_missing_secrets {
            Halt::skipped(unset)
        } else {
            Halt::error(format!("{unset}: use the environment or --env-file, or pass --skip-missing-secrets"))
        })
    }

    /// The storage state to start from, or why the task does not run.
    fn admit(&self, entry: &PlannedTask, ledger: &Ledger) -> Result<Option<Arc<Value>>, Halt> {
        if let Some(why) = self.unfit(entry) {
            return Err(why);
        }
        if let Some(signal) = self.interrupt.received() {
            return Err(Halt::skipped(format!("not run because of {}", signal.name())));
        }
        let seed = entry.needs.and_then(|index| ledger.seeds.get(&index).cloned()).transpose();
        let seed = seed.map_err(|needed| Halt::skipped(format!("it needs {needed}, which did not pass")))?;
        if self.policy.fail_fast && ledger.any_fault {
            return Err(Halt::skipped("not run because of --fail-fast"));
        }
        Ok(seed)
    }

    async fn attempts(self: Arc<Self>, entry: Arc<PlannedTask>, seed: Option<Arc<Value>>) -> Finished {
        let name = self.venue.redactor.redact(&entry.name).into_owned();
        self.emit(Event::TaskStarted { index: entry.index, name: name.clone() });
        let (mut attempts, mut number) = (Vec::new(), 0);
        loop {
            number += 1;
            let Attempted { result, storage, mut stage } = self.attempt(&entry, number, seed.as_deref()).await;
            let attempt = Arc::new(result);
            attempts.push(attempt.clone());
            if !attempt.status.is_fault() || number > self.policy.retries || self.interrupt.received().is_some() {
                let mut result = verdict::of_attempts(&entry, attempts, &self.policy.fail_on);
                // Its page is closed first, so that it makes no requests beside those of the sabotaged runs.
                let witness = stage.take_if(|_| self.policy.audit).and_then(|stage| Witness::of(&stage, &attempt));
                if let Some(good) = witness.filter(|_| result.status.is_pass()) {
                    self.audit(&entry.task, seed.as_deref(), good, &mut result).await;
                }
                return Finished { result, storage, stage };
            }
            self.emit(Event::Retrying { name: name.clone(), attempt });
        }
    }

    async fn attempt(&self, entry: &PlannedTask, number: u32, seed: Option<&Value>) -> Attempted {
        let folder = trace_folder(&entry.id, number);
        let trace = Trace::create(self.policy.out.join(&folder));
        let attempt = Attempt {
            venue: &self.venue,
            interrupt: &self.interrupt,
            task: &entry.task,
            seed,
            needed: entry.needed,
            trace: trace.clone(),
            screenshots: self.policy.trace,
            trial: (self.policy.audit && entry.selected).then(Trial::default),
        };
        let mut attempted = attempt.run().await;
        (attempted.result.number, attempted.result.trace) = (number, folder);
        if let Some(failure) = trace.failure() {
            self.unwritten.get_or_init(|| failure);
        }
        attempted
    }

    fn finish(&self, ledger: &mut Ledger, Finished { mut result, storage, stage }: Finished) {
        verdict::refuse_skip(&mut result, &self.policy.fail_on);
        if self.policy.audit {
            result.audit.get_or_insert_default();
        }
        for text in [&mut result.name, &mut result.case].into_iter().chain(&mut result.tags).chain(&mut result.message)
        {
            *text = self.venue.redactor.redact(text).into_owned();
        }
        ledger.any_fault |= result.status.is_fault();
        ledger.seeds.insert(result.index, storage.map(Arc::new).ok_or_else(|| result.file.clone()));
        if let Some(stage) = stage.filter(|_| self.policy.keep_open) {
            ledger.keep(result.status, stage);
        }
        let result = Arc::new(result);
        ledger.results.push(result.clone());
        self.emit(Event::TaskFinished(result));
    }

    fn emit(&self, event: Event) {
        drop(self.events.send(event));
    }
}

impl Finished {
    fn not_run(entry: &PlannedTask, why: Halt) -> Self {
        Self { result: verdict::not_run(entry, why), storage: None, stage: None }
    }
}

impl Ledger {
    fn next_ready(&self, waiting: &mut VecDeque<PlannedTask>) -> Option<PlannedTask> {
        let ready = |entry: &PlannedTask| entry.needs.is_none_or(|index| self.seeds.contains_key(&index));
        waiting.remove(waiting.iter().position(ready)?)
    }

    fn keep(&mut self, status: Status, stage: Stage) {
        self.kept.push((status, stage));
        if self.kept.len() > KEPT_PAGES {
            let oldest_pass = self.kept.iter().position(|(status, _)| !status.is_fault());
            self.kept.remove(oldest_pass.unwrap_or(KEPT_PAGES));
        }
    }
}
