//! The recorder: a page on which a task is written by doing it.

mod editing;
mod hand;
mod passwords;
mod recording;
mod state;

use std::collections::{HashMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;

use self::hand::{Hand, Mode};
use self::passwords::Passwords;
use self::state::{EntryRow, Picture, Proof, RecorderState, Work};
use super::board::{Board, Screenshot};
use super::desk::{self, Desk};
use super::server::{Inbox, POLICY, Receipt, Restart, Server};
use crate::draft::{Draft, Entry, Opening, Start, Studio, Workbench, explain};
use crate::page::{Gesture, Observation};
use crate::spec::yaml;
use crate::suite::{Signal, Venue, page_log};
use crate::text::Redactor;
use crate::view::Document;

const PAGE: Document<'static> = Document {
    title: "New task · jev-run",
    policy: POLICY,
    style: concat!(include_str!("../inspector.css"), include_str!("recorder.css")),
    body: include_str!("body.html"),
    modules: &[
        include_str!("../link.js"),
        include_str!("../panel.js"),
        include_str!("picture.js"),
        include_str!("steps.js"),
        include_str!("recorder.js"),
    ],
};

/// What is done in the window is heard a moment later, when its field may be gone.
const PAGES_KEPT: usize = 4;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub(super) enum RecorderCommand {
    Gesture {
        gesture: Gesture,
    },
    Scroll {
        down: bool,
        at: Option<(f32, f32)>,
    },
    Mode {
        mode: Mode,
    },
    /// Sentences, or a goal.
    Say {
        text: String,
    },
    Check {
        text: String,
    },
    /// `was` is the entry's text, lest another tab have moved it.
    Change {
        at: usize,
        was: String,
        change: Change,
    },
    Save {
        path: PathBuf,
        name: String,
    },
    /// Of the file that was saved last.
    Audit,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    Text(String),
    Up,
    Down,
    Remove,
}

/// All that outlasts a replay.
pub(crate) struct Recorder<'a> {
    studio: &'a Studio,
    start: Start,
    file: Option<PathBuf>,
    window: bool,
    entries: Vec<Entry>,
    passwords: Passwords,
    /// The files that it has saved, with their texts.
    saved: HashMap<PathBuf, String>,
    /// With the entries that it is about.
    proof: Option<(Vec<String>, Proof)>,
    venue: Option<Arc<Venue>>,
    redactor: Redactor,
    board: Board,
}

/// A page that has been through the first entries, which its workbench's draft has.
struct Sitting<'r, 'a, 'v> {
    recorder: &'r mut Recorder<'a>,
    bench: Workbench<'v>,
    done: usize,
    stale: bool,
    mode: Mode,
    hand: Hand,
    /// The newest first.
    seen: VecDeque<Observation>,
    picture: Option<Picture>,
    suggestions: Vec<String>,
    unreadable: Option<String>,
    problem: Option<String>,
    remark: Option<String>,
}

impl Desk for Recorder<'_> {
    type Command = RecorderCommand;

    fn board(&self) -> Board {
        self.board.clone()
    }

    fn take_venue(&mut self) -> Option<Arc<Venue>> {
        self.venue.take()
    }

    fn begin(&mut self, _: Option<Restart>) {
        self.board.show(&RecorderState { busy: Some(Work::Opening), ..self.state() }, Vec::new());
    }

    async fn work(&mut self, inbox: &mut Inbox<RecorderCommand>, mut receipt: Option<Receipt>) {
        if let Err(problem) = self.sit(inbox, &mut receipt).await {
            let problem = Some(self.redactor.redact(&problem).into_owned());
            self.board.show(&RecorderState { problem, ..self.state() }, Vec::new());
        }
        drop(receipt);
        inbox.ignore().await;
    }
}

impl<'a> Recorder<'a> {
    /// `window`: a person may act in the browser itself.
    pub(crate) fn new(studio: &'a Studio, start: Start, file: Option<&Path>, window: bool) -> Self {
        let (entries, passwords, saved, proof, venue, redactor, board) = Default::default();
        let file = file.map(Path::to_owned);
        Self { studio, start, file, window, entries, passwords, saved, proof, venue, redactor, board }
    }

    /// Goes on until a signal comes.
    pub(crate) async fn serve(self, server: Server) -> Result<io::Result<()>, Signal> {
        let studio = self.studio;
        desk::serve(self, &PAGE, server, studio).await
    }

    /// Opens the start page afresh and replays the entries. It returns only if there is no page.
    async fn sit(&mut self, inbox: &mut Inbox<RecorderCommand>, receipt: &mut Option<Receipt>) -> Result<(), String> {
        let settings = self.studio.settings().map_err(|errors| explain(&errors, Path::new("")))?;
        let opening = Opening::of_start(&self.start, settings)?;
        let venue = Arc::new(opening.venue(self.studio).await?);
        venue.redactor.learn(self.passwords.secrets().cloned());
        (self.venue, self.redactor) = (Some(Arc::clone(&venue)), venue.redactor.clone());
        let (bench, problem) = Workbench::open(self.studio, &venue, opening).await?;
        let mut sitting = Sitting::new(self, bench, problem);
        sitting.replay().await;
        if sitting.recorder.window {
            sitting.bench.context().listen_to_window().await;
        }
        loop {
            sitting.look().await;
            drop(receipt.take());
            tokio::select! {
                biased;
                heard = sitting.bench.context().next_gesture() => {
                    sitting.begin(Some(Work::Acting));
                    sitting.problem = sitting.hear(heard).await.err();
                }
                Some((command, next)) = inbox.commands.recv() => {
                    *receipt = Some(next);
                    sitting.problem = sitting.carry_out(command).await.err();
                }
                () = inbox.watched.notified() => {}
            }
        }
    }

    fn lines(&self) -> Vec<String> {
        self.entries.iter().map(Entry::line).collect()
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::new(&self.start);
        draft.entries.clone_from(&self.entries);
        draft
    }

    fn state(&self) -> RecorderState {
        let (lines, folder) = (self.lines(), self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("")));
        let used =
            self.passwords.secrets().filter(|secret| lines.iter().any(|line| line.contains(&secret.placeholder())));
        RecorderState {
            file: self.file.as_ref().map(|file| file.display().to_string()),
            window: self.window,
            entries: self
                .entries
                .iter()
                .map(|entry| EntryRow { text: entry.line(), check: entry.is_check() })
                .collect(),
            secrets: used.map(|secret| secret.name().to_owned()).collect(),
            yaml: self.redactor.redact(&self.draft().text(None, folder)).into_owned(),
            proof: self.proof.as_ref().filter(|(proven, _)| *proven == lines).map(|(_, proof)| proof.clone()),
            ..RecorderState::default()
        }
    }
}

impl<'r, 'a, 'v> Sitting<'r, 'a, 'v> {
    fn new(recorder: &'r mut Recorder<'a>, mut bench: Workbench<'v>, problem: Option<String>) -> Self {
        bench.any_secret = true;
        bench.settings.env = recorder.passwords.added_to(&bench.settings.env);
        let (done, stale, mode, hand, seen, picture, suggestions, unreadable, remark) = Default::default();
        Self { recorder, bench, done, stale, mode, hand, seen, picture, suggestions, unreadable, problem, remark }
    }

    async fn carry_out(&mut self, command: RecorderCommand) -> Result<(), String> {
        self.begin(match command {
            RecorderCommand::Gesture { .. } | RecorderCommand::Say { .. } => Some(Work::Acting),
            RecorderCommand::Check { .. } => Some(Work::Checking),
            RecorderCommand::Save { .. } => Some(Work::Proving),
            RecorderCommand::Audit => Some(Work::Auditing),
            RecorderCommand::Scroll { .. } | RecorderCommand::Mode { .. } | RecorderCommand::Change { .. } => None,
        });
        let outcome = match command {
            RecorderCommand::Gesture { gesture } => self.perform(gesture).await,
            RecorderCommand::Scroll { down, at } => self.scroll(down, at).await,
            RecorderCommand::Mode { mode } => {
                self.mode = mode;
                Ok(())
            }
            RecorderCommand::Say { text } => self.say(&text).await,
            RecorderCommand::Check { text } => self.check_line(&text).await,
            RecorderCommand::Change { at, was, change } => self.change(at, &was, change),
            RecorderCommand::Save { path, name } => self.save(path, &name).await,
            RecorderCommand::Audit => self.audit().await,
        };
        self.bench.context().forget_typing();
        outcome
    }

    fn begin(&mut self, work: Option<Work>) {
        (self.problem, self.remark) = (None, None);
        self.publish(work);
    }

    /// Takes over what the workbench has added to its entries, or made of them.
    fn sync(&mut self) {
        self.recorder.entries.splice(..self.done, self.bench.draft.entries.iter().cloned());
        self.done = self.bench.draft.entries.len();
    }

    async fn observe(&mut self) -> Result<Observation, String> {
        let page = self.bench.page().await?;
        if self.seen.front() != Some(&page) {
            self.seen.truncate(PAGES_KEPT - 1);
            self.seen.push_front(page.clone());
        }
        Ok(page)
    }

    async fn look(&mut self) {
        let read = async {
            let page = self.observe().await?;
            let screenshot = self.bench.context().screenshot().await.ok().flatten();
            self.picture = Some(Picture::new(&page, screenshot.map(|jpeg| Screenshot::new(jpeg.into()))));
            let now = self.bench.evidence().await?;
            self.suggestions = self.bench.suggestions(&now).iter().map(yaml::line).collect();
            Ok(())
        };
        self.unreadable = read.await.err();
        self.publish(None);
    }

    fn publish(&mut self, busy: Option<Work>) {
        let activity = self.bench.context().activity();
        let shown = |text: &String| self.bench.redact(text);
        let state = RecorderState {
            viewport: self.bench.task().viewport,
            mode: self.mode,
            busy,
            page: self.picture.clone(),
            done: self.done,
            stale: self.stale,
            suggestions: self.suggestions.clone(),
            log: page_log(&activity, &self.bench.venue.redactor),
            problem: self.problem.as_ref().or(self.unreadable.as_ref()).map(shown),
            remark: self.remark.as_ref().map(shown),
            ..self.recorder.state()
        };
        let screenshots = self.picture.iter().filter_map(|picture| picture.screenshot.clone()).collect();
        self.recorder.board.show(&state, screenshots);
    }
}
