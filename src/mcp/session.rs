//! Carries out a client's calls, one at a time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::digest::{self, Allowance, Digest};
use super::permit::{Permit, within_working_folder};
use super::tools::{Call, Lines, Open};
use crate::draft::{Entry, Opening, Start, Studio, Workbench, explain, read_check};
use crate::spec::{self, Node, Shape, yaml};
use crate::suite::Venue;

const NOT_OPEN: &str = "no page is open: call `open` first";

pub(super) enum Reply {
    Text(String),
    Jpeg(Vec<u8>),
}

type Answer = oneshot::Sender<Result<Reply, String>>;

pub(super) struct ToolRequest {
    pub call: Call,
    pub reply: Answer,
}

pub(super) struct McpSession<'a> {
    studio: &'a Studio,
    requests: mpsc::UnboundedReceiver<ToolRequest>,
    /// Kept here, so that it can be closed after the work was dropped.
    venue: Option<Arc<Venue>>,
}

/// What `open` or `undo` asks for.
struct Beginning {
    open: Open,
    opening: Opening,
    /// After `undo`, what is to be done again.
    kept: Option<Vec<Entry>>,
}

/// What `open` began.
struct OpenPage<'a> {
    open: Open,
    /// How many entries came with the opening.
    given: usize,
    bench: Workbench<'a>,
    permit: Permit,
    /// The page as the client last heard of it.
    known: Digest,
}

impl<'a> McpSession<'a> {
    pub(super) fn new(studio: &'a Studio, requests: mpsc::UnboundedReceiver<ToolRequest>) -> Self {
        Self { studio, requests, venue: None }
    }

    pub(super) async fn obey(&mut self) {
        let mut next = self.until_open(None).await;
        while let Some((beginning, reply)) = next {
            self.close().await;
            let venue = beginning.opening.venue(self.studio).await.map(Arc::new);
            self.venue = venue.clone().ok();
            let opened = match &venue {
                Ok(venue) => OpenPage::open(self.studio, venue, beginning).await,
                Err(problem) => Err(problem.clone()),
            };
            let (mut sitting, said) = opened.map_or_else(|problem| (None, Err(problem)), |(it, said)| (Some(it), said));
            drop(reply.send(said.map(Reply::Text)));
            next = self.until_open(sitting.as_mut()).await;
        }
    }

    pub(super) async fn close(&mut self) {
        if let Some(venue) = self.venue.take() {
            venue.close().await;
        }
    }

    /// Answers calls up to an `open` or an `undo` whose arguments are sound.
    async fn until_open(&mut self, mut sitting: Option<&mut OpenPage<'_>>) -> Option<(Beginning, Answer)> {
        loop {
            let ToolRequest { call, mut reply } = self.requests.recv().await?;
            let answer = match (call, sitting.as_deref_mut()) {
                _ if reply.is_closed() => continue,
                (Call::Open(open), _) => match self.opening(open.clone()) {
                    Ok(opening) => return Some((Beginning { open, opening, kept: None }, reply)),
                    Err(problem) => Err(problem),
                },
                (Call::Undo { count }, Some(sitting)) => match self.without_last(sitting, count.unwrap_or(1)) {
                    Ok(beginning) => return Some((beginning, reply)),
                    Err(problem) => Err(problem),
                },
                // Only a run is dropped when its call is: a step that was dropped would be done, and not recorded.
                (Call::Run { paths, audit }, sitting) => tokio::select! {
                    ran = self.run(paths, audit == Some(true), sitting) => ran.map(Reply::Text),
                    () = reply.closed() => continue,
                },
                (call, Some(sitting)) => sitting.answer(call).await,
                (_, None) => Err(NOT_OPEN.to_owned()),
            };
            drop(reply.send(answer));
        }
    }

    fn without_last(&self, sitting: &OpenPage<'_>, count: usize) -> Result<Beginning, String> {
        let own = &sitting.bench.draft.entries[sitting.given..];
        let left = own.len().checked_sub(count).ok_or_else(|| format!("only {} are recorded", own.len()))?;
        let (open, kept) = (sitting.open.clone(), Some(own[..left].to_vec()));
        Ok(Beginning { opening: self.opening(open.clone())?, open, kept })
    }

    fn opening(&self, Open { url, needs, task }: Open) -> Result<Opening, String> {
        let settings = self.studio.settings().map_err(|errors| explain(&errors, Path::new("")))?;
        for path in needs.iter().chain(&task) {
            within_working_folder(path)?;
            crate::draft::Draft::check_name(path)?;
            if !path.is_file() {
                return Err(format!("there is no file {}", path.display()));
            }
        }
        match (url, task) {
            (Some(url), None) => {
                Permit::default().text(&url)?;
                Opening::of_start(&Start { url, needs, serve: None }, settings)
            }
            (None, Some(task)) if needs.is_none() => Opening::of_task(&task, settings),
            _ => Err("give `url`, perhaps with `needs`; or `task` alone".to_owned()),
        }
    }

    async fn run(
        &self,
        paths: Option<Lines>,
        audit: bool,
        sitting: Option<&mut OpenPage<'_>>,
    ) -> Result<String, String> {
        let paths: Vec<PathBuf> = paths.iter().flat_map(Lines::each).map(PathBuf::from).collect();
        let explained = |errors| explain(&errors, Path::new(""));
        let settings = self.studio.settings().map_err(explained)?;
        let tasks = if paths.is_empty() {
            sitting.ok_or("give `paths`, or `open` a page and record a task")?.bench.draft.tasks(&settings)?
        } else {
            for path in &paths {
                within_working_folder(path)?;
                // A pattern may pass through any link on its way up.
                if path.to_string_lossy().contains(['*', '?', '[']) && path.iter().any(|part| part == "..") {
                    return Err(format!("{} may lead outside the working folder", path.display()));
                }
            }
            let files = spec::task_files(&paths, &settings).map_err(explained)?;
            if files.iter().any(|file| within_working_folder(file).is_err()) {
                return Err("a link among these paths leads outside the working folder".to_owned());
            }
            spec::load(&files, &settings).map_err(explained)?
        };
        let run =
            if audit { self.studio.audit(&tasks, &settings).await } else { self.studio.trial(&tasks, &settings).await };
        digest::of_run(&*run?)
    }
}

impl<'a> OpenPage<'a> {
    /// With the reply, which is an error if the page is open and its task did not pass.
    async fn open(
        studio: &Studio,
        venue: &'a Venue,
        Beginning { open, opening, kept }: Beginning,
    ) -> Result<(Self, Result<String, String>), String> {
        let permit = opening.source.as_ref().map(Permit::of).unwrap_or_default();
        let (mut bench, mut fault) = Workbench::open(studio, venue, opening).await?;
        let given = bench.draft.entries.len();
        let mut redone = String::new();
        for entry in kept.iter().flatten() {
            if let Err(problem) = bench.redo(entry).await {
                fault =
                    Some(format!("`{}` failed this time, and is dropped with all after it: {problem}", entry.line()));
                break;
            }
            redone += &format!("recorded: {}\n", entry.line());
        }
        let known = Digest::read(&mut bench).await?;
        let page = redone + &known.whole("", Allowance::OPEN);
        let said = match fault {
            None => Ok(page),
            Some(fault) => Err(format!("{fault}\nThe page is open as that left it.\n{page}")),
        };
        Ok((Self { open, given, bench, permit, known }, said))
    }

    async fn answer(&mut self, call: Call) -> Result<Reply, String> {
        let text = match call {
            Call::Look { containing } => {
                self.known = Digest::read(&mut self.bench).await?;
                self.known.whole(containing.as_deref().unwrap_or_default(), Allowance::LOOK)
            }
            Call::Do { sentences } => self.perform(&sentences.each()).await?,
            Call::Goal { goal } => self.pursue(&goal.each().join("\n")).await?,
            Call::Check { checks } => self.check(&checks).await?,
            Call::SuggestChecks {} => {
                let now = self.bench.evidence().await?;
                let lines: Vec<String> = self.bench.suggestions(&now).iter().map(yaml::line).collect();
                if lines.is_empty() {
                    "none: the steps so far changed nothing that is not checked".to_owned()
                } else {
                    lines.join("\n")
                }
            }
            Call::Screenshot {} => {
                let jpeg =
                    self.bench.context().screenshot().await.map_err(|error| self.bench.redact(&error.to_string()))?;
                return jpeg.map(Reply::Jpeg).ok_or_else(|| "withheld: the page may show a secret".to_owned());
            }
            Call::Save { path, name } => {
                within_working_folder(&path)?;
                let name = name.map(|name| self.bench.redact(&name));
                let text = self.bench.draft.save(name.as_deref(), &path, &self.bench.settings)?;
                format!(
                    "wrote {} ({} lines); `run` proves it, and with `audit` its checks",
                    path.display(),
                    text.lines().count()
                )
            }
            Call::Open(_) | Call::Undo { .. } | Call::Run { .. } => return Err(NOT_OPEN.to_owned()),
        };
        Ok(Reply::Text(text))
    }

    async fn perform(&mut self, sentences: &[String]) -> Result<String, String> {
        if sentences.is_empty() {
            return Err("give at least one sentence".to_owned());
        }
        sentences.iter().try_for_each(|sentence| self.permit.sentence(sentence))?;
        let before = self.bench.draft.entries.len();
        let outcome = self.bench.perform(sentences).await;
        let (done, changes) = (self.bench.draft.entries.len() - before, self.changes().await);
        match outcome {
            Ok(()) => Ok(changes),
            Err(problem) => Err(format!("{problem}\n{done} of {} done and recorded\n{changes}", sentences.len())),
        }
    }

    async fn pursue(&mut self, goal: &str) -> Result<String, String> {
        self.permit.text(goal)?;
        let before = self.bench.draft.entries.len();
        let outcome = self.bench.pursue(goal).await;
        let did: String = self.bench.draft.entries[before..]
            .iter()
            .map(|entry| format!("recorded: {}\n", Entry::line(entry)))
            .collect();
        let reply = did + &self.changes().await;
        outcome.map(|()| reply.clone()).map_err(|problem| format!("{problem}\n{reply}"))
    }

    async fn changes(&mut self) -> String {
        match Digest::read(&mut self.bench).await {
            Ok(now) => {
                let before = std::mem::replace(&mut self.known, now);
                self.known.since(&before)
            }
            Err(problem) => format!("the page cannot be read: {problem}"),
        }
    }

    async fn check(&mut self, checks: &Value) -> Result<String, String> {
        let checks = read_checks(checks)?;
        checks.iter().try_for_each(|check| self.permit.check(check))?;
        let verdicts = self.bench.check(checks).await?;
        let held = verdicts.iter().filter(|verdict| verdict.result.ok).count();
        let remarks = verdicts.iter().filter_map(|verdict| match verdict.result.ok {
            false => Some(format!("\nfailed: {}", verdict.result.describe())),
            true => verdict.remark().map(|remark| format!("\n{remark}")),
        });
        let reply = format!("{held} of {} held and recorded{}", verdicts.len(), remarks.collect::<String>());
        if held == verdicts.len() { Ok(reply) } else { Err(reply) }
    }
}

/// A check is a map, or YAML for one; and so is the list.
fn read_checks(given: &Value) -> Result<Vec<Node>, String> {
    let items = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
    let mut checks = Vec::new();
    for item in items {
        match item.as_str().map_or_else(|| Ok(yaml::of_json(item)), read_check)? {
            Node { shape: Shape::List(items), .. } => checks.extend(items),
            check => checks.push(check),
        }
    }
    if checks.is_empty() { Err("give at least one check".to_owned()) } else { Ok(checks) }
}
