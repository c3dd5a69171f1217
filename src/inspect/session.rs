//! Carries out the inspector's commands, one at a time, and keeps what its page shows up to date.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde::Deserialize;

use super::board::Board;
use super::desk::{self, Desk};
use super::server::{Inbox, POLICY, Receipt, Restart, Server};
use super::state::{InspectorState, Wait};
use super::take::Take;
use crate::draft::{Studio, amend};
use crate::spec::{InputErrors, Settings, Task};
use crate::suite::{Signal, Stage, Venue, seed};
use crate::text::Redactor;
use crate::view::Document;

const PAGE: Document<'static> = Document {
    title: "jev-run inspect",
    policy: POLICY,
    style: include_str!("inspector.css"),
    body: include_str!("body.html"),
    modules: &[
        include_str!("link.js"),
        include_str!("panel.js"),
        include_str!("panels.js"),
        include_str!("inspector.js"),
    ],
};

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub(super) enum InspectorCommand {
    Choose,
    Execute,
    Run,
    Pause,
    Goal { text: String },
    Save,
}

/// Reads the task from its file again, or says what is wrong with the file.
type Reload<'a> = &'a dyn Fn(&Settings) -> Result<Arc<Task>, String>;

pub(crate) struct Session<'a> {
    studio: &'a Studio,
    reload: Reload<'a>,
    task: Arc<Task>,
    /// The retyped goals, by step. Each lasts until the file's goal changes.
    edits: BTreeMap<usize, String>,
    /// The step whose goal the page has in its field.
    step: usize,
    venue: Option<Arc<Venue>>,
    redactor: Redactor,
    /// Why the last command was not carried out.
    problem: Option<String>,
    input_error: Option<String>,
    saved: bool,
    running: bool,
    board: Board,
}

impl Desk for Session<'_> {
    type Command = InspectorCommand;

    fn board(&self) -> Board {
        self.board.clone()
    }

    fn take_venue(&mut self) -> Option<Arc<Venue>> {
        self.venue.take()
    }

    fn begin(&mut self, restart: Option<Restart>) {
        let goal = restart.and_then(|restart| restart.goal);
        self.edits.extend(goal.map(|goal| (self.step, self.redactor.redact(&goal).into_owned())));
        (self.problem, self.input_error, self.saved, self.running) = (None, None, false, false);
        self.publish(None, None);
    }

    /// One take, with the files, the browser and the deciders all new.
    async fn work(&mut self, inbox: &mut Inbox<InspectorCommand>, receipt: Option<Receipt>) {
        let venue = self.set_up().await;
        let Some(mut take) = self.open(venue.as_deref()).await else {
            self.publish(None, None);
            drop(receipt);
            return inbox.ignore().await;
        };
        let mut receipt = receipt;
        loop {
            take.look().await;
            self.publish(Some(&take), None);
            drop(receipt);
            receipt = tokio::select! {
                biased;
                Some((command, receipt)) = inbox.commands.recv() => {
                    self.carry_out(&mut take, command).await;
                    Some(receipt)
                }
                // A move that never waits must still let a Pause in.
                () = tokio::task::yield_now(), if self.running => {
                    self.advance(&mut take).await;
                    None
                }
                () = inbox.watched.notified(), if !self.running => None,
            };
        }
    }
}

impl<'a> Session<'a> {
    pub(crate) fn new(studio: &'a Studio, task: Arc<Task>, reload: Reload<'a>) -> Self {
        let (edits, step, venue, redactor, problem, input_error, saved, running, board) = Default::default();
        Self { studio, reload, task, edits, step, venue, redactor, problem, input_error, saved, running, board }
    }

    /// Goes on until a signal comes.
    pub(crate) async fn serve(self, server: Server) -> Result<io::Result<()>, Signal> {
        let studio = self.studio;
        desk::serve(self, &PAGE, server, studio).await
    }

    async fn set_up(&mut self) -> Option<Arc<Venue>> {
        let settings = self.read_files().map_err(|error| self.input_error = Some(error)).ok()?;
        let venue = self.studio.venue(std::slice::from_ref(&self.task), &settings).await;
        let venue = Arc::new(venue.map_err(|problem| self.problem = Some(problem)).ok()?);
        self.redactor = venue.redactor.clone();
        Some(self.venue.insert(venue).clone())
    }

    fn read_files(&mut self) -> Result<Settings, String> {
        let settings = self.studio.settings().map_err(|errors| plain(&errors))?;
        let task = (self.reload)(&settings)?;
        let written = |task: &Task, step: usize| Some(task.steps.get(step)?.goal.as_ref()?.text.template());
        self.edits.retain(|&step, typed| {
            let now = written(&task, step);
            now == written(&self.task, step) && now.is_some_and(|now| now.trim() != typed.trim())
        });
        self.task = task;
        Ok(settings)
    }

    async fn open<'v>(&mut self, venue: Option<&'v Venue>) -> Option<Take<'v>> {
        let venue = venue?;
        let stage = async {
            let seed = seed(venue, &self.studio.interrupt, &self.task).await?;
            Stage::open(venue, &self.task, seed.as_ref()).await.map_err(|halt| halt.message)
        };
        let mut stage = stage.await.map_err(|problem| self.problem = Some(problem)).ok()?;
        self.problem = Take::apply(&mut stage.task, &mut self.edits).err();
        Some(Take::start(venue, stage).await)
    }

    async fn carry_out(&mut self, take: &mut Take<'_>, command: InspectorCommand) {
        (self.running, self.problem, self.saved) = (false, None, false);
        match command {
            InspectorCommand::Choose => self.choose(take).await,
            InspectorCommand::Execute => self.execute(take).await,
            InspectorCommand::Run => self.running = !take.is_over(),
            InspectorCommand::Pause => {}
            InspectorCommand::Goal { text } => {
                let typed = self.redactor.redact(&text).into_owned();
                self.problem = take.change_goal(&typed).err();
                let written = self.task.steps.get(take.step()).and_then(|step| step.goal.as_ref());
                match written.is_some_and(|goal| goal.text.template().trim() == typed.trim()) {
                    _ if self.problem.is_some() => {}
                    true => drop(self.edits.remove(&take.step())),
                    false => drop(self.edits.insert(take.step(), typed)),
                }
            }
            InspectorCommand::Save => {
                self.problem = self.save().err();
                self.saved = self.problem.is_none();
            }
        }
    }

    fn save(&mut self) -> Result<(), String> {
        let edited = self.edits.len();
        let settings = self.read_files()?;
        if self.edits.len() < edited {
            return Err("the goal has changed in the file, so nothing was saved: press Restart".to_owned());
        }
        amend::save_goals(&self.task, &self.edits, &settings)?;
        self.read_files().map(drop)
    }

    async fn choose(&mut self, take: &mut Take<'_>) {
        self.publish(Some(take), Some(Wait::Decision));
        self.problem = take.choose().await;
    }

    async fn execute(&mut self, take: &mut Take<'_>) {
        self.publish(Some(take), Some(Wait::Action));
        self.problem = take.execute().await;
    }

    /// A whole move, so that no time passes between a decision and its action that would not in a run.
    async fn advance(&mut self, take: &mut Take<'_>) {
        if take.proposal().is_none() {
            self.choose(take).await;
        }
        if self.problem.is_none() {
            self.execute(take).await;
        }
        self.running = !take.is_over() && self.problem.is_none();
    }

    fn publish(&mut self, take: Option<&Take<'_>>, waiting: Option<Wait>) {
        self.step = take.map_or(self.step, Take::step);
        let shown = |text: &Option<String>| text.as_ref().map(|text| self.redactor.redact(text).into_owned());
        let taken = take.map(Take::state).unwrap_or_default();
        let state = InspectorState {
            name: self.task.name.clone(),
            file: self.task.file.display().to_string(),
            viewport: self.task.viewport,
            edited: self.edits.keys().map(|step| step + 1).collect(),
            saved: self.saved,
            waiting,
            running: self.running,
            problem: shown(&self.problem).or(taken.problem),
            input_error: shown(&self.input_error),
            ..taken
        };
        self.board.show(&state, state.screenshots());
    }
}

/// As the terminal would show them, without colours.
pub(crate) fn plain(errors: &InputErrors) -> String {
    console::strip_ansi_codes(&errors.to_string()).into_owned()
}
