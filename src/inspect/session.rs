//! Carries out the page's commands, one at a time, and keeps what the page shows up to date.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use tokio::sync::{Notify, mpsc, oneshot, watch};

use super::state::{InspectorState, Snapshot};
use super::take::Take;
use crate::spec::Task;
use crate::suite::{Interrupt, Stage, Venue, seed};

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub(super) enum Command {
    Choose,
    Execute,
    Run,
    Pause,
    Goal { text: String },
}

/// Dropped once its command is carried out, or cut short.
pub(super) type Receipt = oneshot::Sender<()>;

pub(super) struct Inbox {
    pub commands: mpsc::UnboundedReceiver<(Command, Receipt)>,
    /// They do not wait their turn: with no clock, nothing else ends a load or a model request that hangs.
    pub restarts: mpsc::UnboundedReceiver<Receipt>,
    /// The page is read again only while someone is looking.
    pub watched: Arc<Notify>,
}

/// Reads the task from its file again, or says what is wrong with the file.
type Reload<'a> = &'a dyn Fn() -> Result<Arc<Task>, String>;

pub(crate) struct Session<'a> {
    venue: &'a Venue,
    interrupt: &'a Interrupt,
    reload: Reload<'a>,
    task: Arc<Task>,
    /// The retyped goals, by step. Each lasts until the file's goal changes.
    edits: HashMap<usize, String>,
    /// `None` until the page is open.
    take: Option<Take<'a>>,
    /// Why the last command was not carried out.
    problem: Option<String>,
    running: bool,
    latest: watch::Sender<Snapshot>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(venue: &'a Venue, interrupt: &'a Interrupt, task: Arc<Task>, reload: Reload<'a>) -> Self {
        let (edits, latest) = (HashMap::new(), watch::Sender::default());
        let session = Self { venue, interrupt, reload, task, edits, take: None, problem: None, running: false, latest };
        session.publish();
        session
    }

    pub(super) fn subscribe(&self) -> watch::Receiver<Snapshot> {
        self.latest.subscribe()
    }

    pub(super) async fn obey(mut self, Inbox { mut commands, mut restarts, watched }: Inbox) {
        self.venue.start().await;
        let mut receipt = None;
        loop {
            let one_take = async {
                self.problem = self.restart().await.err();
                self.look().await;
                drop(receipt.take());
                loop {
                    self.next(&mut commands, &watched).await;
                }
            };
            tokio::select! {
                Some(next) = restarts.recv() => receipt = Some(next),
                () = one_take => {}
            }
        }
    }

    async fn next(&mut self, commands: &mut mpsc::UnboundedReceiver<(Command, Receipt)>, watched: &Notify) {
        let receipt = tokio::select! {
            biased;
            Some((command, receipt)) = commands.recv() => {
                self.carry_out(command).await;
                Some(receipt)
            }
            // A move that never waits must still let a Pause in.
            () = tokio::task::yield_now(), if self.running => {
                self.advance().await;
                None
            }
            () = watched.notified(), if !self.running => None,
        };
        self.look().await;
        drop(receipt);
    }

    async fn carry_out(&mut self, command: Command) {
        let Some(take) = &mut self.take else { return };
        (self.running, self.problem) = (false, None);
        match command {
            Command::Choose => take.choose().await,
            Command::Execute => take.execute().await,
            Command::Run => self.running = !take.is_over(),
            Command::Pause => {}
            Command::Goal { text } => {
                let typed = self.venue.redactor.redact(&text).into_owned();
                match take.change_goal(&typed) {
                    Ok(()) => drop(self.edits.insert(take.step(), typed)),
                    Err(problem) => self.problem = Some(problem),
                }
            }
        }
    }

    /// A whole move, so that no time passes between a decision and its action that would not in a run.
    async fn advance(&mut self) {
        let Some(take) = &mut self.take else { return };
        if take.proposal().is_none() {
            take.choose().await;
        }
        take.execute().await;
        self.running = !take.is_over();
    }

    async fn restart(&mut self) -> Result<(), String> {
        (self.take, self.problem, self.running) = (None, None, false);
        self.publish();
        let task = (self.reload)()?;
        let mut chain = std::iter::successors(Some(&task), |task| task.needs.as_ref());
        if chain.any(|task| task.secrets.iter().any(|secret| !self.venue.redactor.finds(secret.expose()))) {
            return Err("the task now uses another secret: start `jev-run inspect` again".to_owned());
        }
        let written = |task: &Task, step: usize| Some(task.steps.get(step)?.goal.as_ref()?.text.template());
        self.edits.retain(|&step, _| written(&task, step) == written(&self.task, step));
        self.task = task;
        self.open().await
    }

    async fn open(&mut self) -> Result<(), String> {
        let seed = seed(self.venue, self.interrupt, &self.task).await?;
        let stage = Stage::open(self.venue, &self.task, seed.as_ref()).await.map_err(|halt| halt.message)?;
        self.take = Some(Take::start(self.venue, stage, &mut self.edits).await);
        Ok(())
    }

    async fn look(&mut self) {
        if let Some(take) = &mut self.take {
            take.look().await;
        }
        self.publish();
    }

    fn publish(&self) {
        let problem = self.problem.as_ref().map(|problem| self.venue.redactor.redact(problem).into_owned());
        let taken = self.take.as_ref().map(Take::state).unwrap_or_default();
        let state = InspectorState {
            name: self.task.name.clone(),
            file: self.task.file.display().to_string(),
            decider: self.venue.deciders.name().to_owned(),
            viewport: self.task.viewport,
            edited: self.take.as_ref().is_some_and(|take| self.edits.contains_key(&take.step())),
            running: self.running,
            problem: problem.or(taken.problem),
            ..taken
        };
        self.latest.send_modify(|latest| {
            if serde_json::to_vec(&state).ok() != serde_json::to_vec(&latest.state).ok() {
                *latest = Snapshot { revision: latest.revision + 1, state };
            }
        });
    }
}
