//! A draft, and the page that it has led to.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::{Draft, Entry, Start, Studio, document, explain};
use crate::browser::Context;
use crate::event::{CheckResult, Status};
use crate::page::{Activity, Evidence, Goal, Interest, Observation};
use crate::spec::{self, Check, Node, Settings, Task, yaml};
use crate::step::{self, Step, Templates};
use crate::suggest::Contrast;
use crate::suite::{Halt, LockFlags, Locks, RunnerOptions, Stage, StepRunner, Venue, seed};
use crate::text::{Part, Text};
use crate::verify::{self, CheckScope, Mark, Probes, Vacuity};

/// What a message says of lines that nobody has seen, and of steps that its reader has before them.
static BESIDE_THE_POINT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(`) \(line \d+\)|\n  done before:(?:\n    .*)*|, under `do`|\n  a model may know.*")
        .expect("a valid regex")
});

/// A script or a screenshot cannot be tried on a page of the past.
static UNTRIED: Probes = Probes { scripts: Vec::new(), screenshots: Vec::new() };

/// A draft with the task that brings a page to where the draft begins.
pub(crate) struct Opening {
    pub draft: Draft,
    pub settings: Settings,
    pub task: Arc<Task>,
    /// The file that it goes on from.
    pub source: Option<Node>,
}

impl Opening {
    pub(crate) fn of_start(start: &Start, settings: Settings) -> Result<Self, String> {
        let draft = Draft::new(start);
        let mut task = Task::clone(&*load(&draft, None, &settings)?);
        task.verify.clear();
        Ok(Self { draft, settings, task: Arc::new(task), source: None })
    }

    /// Of a file with cases, the first.
    pub(crate) fn of_task(file: &Path, settings: Settings) -> Result<Self, String> {
        let explained = |errors| explain(&errors, Path::new(""));
        let tasks = spec::load(&[file.to_owned()], &settings).map_err(explained)?;
        let task = tasks.into_iter().next().filter(|_| file.is_file()).ok_or("name one task file")?;
        let source = spec::read_text(file).and_then(|text| spec::read_tree("task", &text)).map_err(explained)?;
        Ok(Self { draft: Draft::continuing(&task.file, &source), settings, task, source: Some(source) })
    }

    pub(crate) async fn venue(&self, studio: &Studio) -> Result<Venue, String> {
        let mut chain = std::iter::successors(Some(&self.task), |task| task.needs.as_ref());
        if let Some(name) = chain.find_map(|task| task.unset_secrets.first()) {
            return Err(format!("the secret {name} is not set: use the environment or --env-file"));
        }
        let tasks = std::slice::from_ref(&self.task);
        let mut venue = studio.venue(tasks, &self.settings).await?;
        venue.locks = Locks::read(tasks, LockFlags::default())?;
        Ok(venue)
    }
}

/// What came of one check. A verifier file's is that of its first check that fails.
pub(crate) struct Verdict {
    pub result: CheckResult,
    /// It held before the steps too.
    vacuous: bool,
    /// It held just after the steps, as a run would see it, and does not any more.
    brief: bool,
}

impl Verdict {
    /// What its author should know of one that holds.
    pub(crate) fn remark(&self) -> Option<String> {
        let check = &self.result.check;
        let vacuous = self.vacuous.then(|| format!("`{check}` held before the steps too, so it proves nothing alone"));
        vacuous.or_else(|| self.brief.then(|| format!("`{check}` held just after the steps, and no longer does")))
    }
}

/// Every message that it gives is redacted.
pub(crate) struct Workbench<'a> {
    pub draft: Draft,
    pub settings: Settings,
    pub venue: &'a Venue,
    /// Whether an addition may use a secret that the opening task does not have.
    pub any_secret: bool,
    runner: StepRunner<'a>,
    /// The page at the task's start, before the present step's sentences, before the last of them, and just after.
    start: Evidence,
    before: Evidence,
    previous: Evidence,
    after: Evidence,
    /// Where the present step's activity begins.
    since: Activity,
    /// All that the task has said so far, and what of that it has typed or chosen.
    said: Vec<Part>,
    values: Vec<String>,
}

impl<'a> Workbench<'a> {
    /// Also gives the reason why the opening task did not pass. The draft then has only what of it was done.
    pub(crate) async fn open(
        studio: &Studio,
        venue: &'a Venue,
        Opening { draft, settings, task, source }: Opening,
    ) -> Result<(Self, Option<String>), String> {
        let shown = |message: String| venue.redactor.redact(&message).into_owned();
        let seed = seed(venue, &studio.interrupt, &task).await.map_err(shown)?;
        let mut stage = Stage::open(venue, &task, seed.as_ref()).await.map_err(|halt| shown(halt.message))?;
        // What is added later comes from the loader, whose `${attempt.id}` is the run's id.
        stage.task = Task::clone(&task);
        stage.task.allow_vacuous = true;
        let options = RunnerOptions { timed: true, screenshots: false, record: Arc::new(|_, _| ()) };
        let mut runner = StepRunner::new(venue, stage, options);
        let mut halt = runner.start().await.err();
        if let Some(halt) = halt.take_if(|halt| halt.status == Status::Error) {
            return Err(shown(halt.message));
        }
        let (any_secret, start, before, previous, after, since, said, values) = Default::default();
        let mut bench =
            Self { draft, settings, venue, any_secret, runner, start, before, previous, after, since, said, values };
        bench.start = bench.evidence().await?;
        if halt.is_none() {
            halt = bench.runner.finish().await.err();
        }
        task.steps.iter().for_each(|step| bench.note(step.goal.as_ref(), step.script.as_ref()));
        if halt.is_some() {
            let written = source.as_ref().and_then(|source| source.entry("steps")).map(|(_, steps)| yaml::items(steps));
            let done = &bench.runner.result.steps;
            // A flow stands for several steps, so the one that failed has no place in the file.
            if written.is_none_or(|steps| steps.iter().all(|step| step.entry("use").is_none())) {
                bench.draft.stop_at(done.len().saturating_sub(1));
                bench
                    .draft
                    .entries
                    .extend(done.last().into_iter().flat_map(|step| step.did.clone()).map(Entry::Sentence));
            }
        }
        bench.after = bench.evidence().await?;
        (bench.before, bench.since) = (bench.start.clone(), bench.after.activity.clone());
        Ok((bench, halt.map(|halt| shown(halt.message))))
    }

    pub(crate) fn context(&mut self) -> &mut Context {
        &mut self.runner.stage.context
    }

    pub(crate) fn task(&self) -> &Task {
        &self.runner.stage.task
    }

    pub(crate) fn redact(&self, text: &str) -> String {
        self.venue.redactor.redact(text).into_owned()
    }

    pub(crate) fn templates(&self) -> Templates {
        Templates::new(&Goal::new(Text::new(self.said.clone()), Vec::new(), self.task().today), &[&self.task().url])
    }

    /// The page once it has settled.
    pub(crate) async fn page(&mut self) -> Result<Observation, String> {
        let page = self.context().observe_settled(&Interest::default()).await;
        page.map_err(|error| self.redact(&error.to_string()))
    }

    /// Not redacted.
    pub(crate) async fn evidence(&mut self) -> Result<Evidence, String> {
        let evidence = self.context().evidence(&Contrast::wanted()).await;
        evidence.map_err(|error| self.redact(&error.to_string()))
    }

    /// Does the sentences, up to one that fails. Those that were done are in the draft.
    pub(crate) async fn perform(&mut self, sentences: &[String]) -> Result<(), String> {
        sentences.iter().try_for_each(|sentence| self.parse(sentence))?;
        let entries: Vec<Entry> = sentences.iter().map(|sentence| Entry::Sentence(self.redact(sentence))).collect();
        self.act(document::step(&entries)).await
    }

    /// Adds a sentence for what a person has done to the page.
    pub(crate) async fn witness(&mut self, sentence: &str) -> Result<(), String> {
        self.vet(&Entry::Sentence(sentence.to_owned()))?;
        if self.draft.entries.last().is_none_or(Entry::is_check) {
            (self.since, self.before) = (self.after.activity.clone(), self.after.clone());
        }
        self.restate(self.draft.entries.len(), sentence);
        self.read_outcome().await
    }

    /// Puts one sentence in place of the entries from this one on, which did the same.
    pub(crate) fn restate(&mut self, from: usize, sentence: &str) {
        self.draft.entries.truncate(from);
        self.add(&[sentence.to_owned()]);
    }

    /// Whether the loader takes it.
    pub(crate) fn vet(&self, entry: &Entry) -> Result<(), String> {
        if let Entry::Sentence(sentence) = entry {
            self.parse(sentence)?;
        }
        self.load(document::step(std::slice::from_ref(entry))).map(drop)
    }

    fn parse(&self, sentence: &str) -> Result<(), String> {
        step::parse(sentence)
            .map(drop)
            .map_err(|error| self.redact(&format!("`{sentence}`: {}; {}", error.message, error.help)))
    }

    /// Has the decider carry out a goal. The draft gets the sentences of what it did.
    pub(crate) async fn pursue(&mut self, goal: &str) -> Result<(), String> {
        let before = self.draft.entries.len();
        let outcome = self.act(yaml::map([("goal", yaml::text(self.redact(goal)))])).await;
        // A goal that fails has ended in a search for what it could not find.
        let only_looks =
            |entry: &mut Entry| matches!(step::parse(&entry.line()), Ok(Step::Hover(_) | Step::ScrollTo(_)));
        while outcome.is_err() && self.draft.entries.len() > before && self.draft.entries.pop_if(only_looks).is_some() {
        }
        outcome
    }

    /// Does an entry of another draft, which has to come out as it did there.
    pub(crate) async fn redo(&mut self, entry: &Entry) -> Result<(), String> {
        let before = self.draft.entries.len();
        let outcome = match entry {
            Entry::Sentence(sentence) => self.perform(std::slice::from_ref(sentence)).await,
            Entry::Check(check) => self.judge(vec![check.clone()]).await.and_then(|verdicts| {
                let failed = verdicts.iter().find(|verdict| !verdict.result.ok);
                failed.map_or(Ok(()), |failed| Err(failed.result.describe()))
            }),
        };
        self.draft.entries.truncate(before);
        outcome.map(|()| self.draft.entries.push(entry.clone()))
    }

    async fn act(&mut self, step: Node) -> Result<(), String> {
        let task = self.load(step)?;
        let before = match self.draft.entries.last().is_none_or(Entry::is_check) {
            true => Some(self.evidence().await?),
            false => None,
        };
        let halt = self.runner.append(&task, Mark::default()).await.err();
        let did = self.runner.result.steps.first().map(|step| step.did.clone()).unwrap_or_default();
        if let Some(before) = before.filter(|_| !did.is_empty()) {
            (self.since, self.before) = (before.activity.clone(), before);
        }
        self.add(&did);
        if halt.as_ref().is_none_or(|halt| halt.status != Status::Error) {
            self.read_outcome().await?;
        }
        halt.map_or(Ok(()), |halt| Err(self.reason(&halt)))
    }

    fn add(&mut self, did: &[String]) {
        let entries: Vec<Entry> = did.iter().map(|sentence| Entry::Sentence(self.redact(sentence))).collect();
        if !entries.is_empty()
            && let Ok(done) = self.load(document::step(&entries))
            && let Some(step) = done.steps.last()
        {
            self.note(step.goal.as_ref(), step.script.as_ref());
        }
        self.draft.entries.extend(entries);
    }

    async fn read_outcome(&mut self) -> Result<(), String> {
        if self.page().await.is_ok() {
            let now = self.evidence().await?;
            self.previous = std::mem::replace(&mut self.after, now);
        }
        Ok(())
    }

    fn note(&mut self, goal: Option<&Goal>, script: Option<&spec::Script>) {
        for text in goal.into_iter().flat_map(Goal::texts) {
            self.said.extend(text.parts().iter().cloned().chain([Part::Literal("\n".to_owned())]));
        }
        for (_, sentence) in script.into_iter().flat_map(|script| &script.sentences) {
            sentence.map_texts(|text, slot| self.values.extend((slot == step::Slot::Value).then(|| text.shown())));
        }
    }

    fn reason(&self, halt: &Halt) -> String {
        self.redact(&BESIDE_THE_POINT.replace_all(&halt.message, "$1"))
    }

    /// The task with this as its last step.
    fn load(&self, step: Node) -> Result<Arc<Task>, String> {
        let task = load(&self.draft, Some(step), &self.settings).map_err(|message| self.redact(&message))?;
        if self.any_secret {
            self.venue.redactor.learn(task.secrets.iter().cloned());
        }
        let unknown = task.secrets.iter().find(|secret| !self.venue.redactor.finds(secret.expose()));
        match unknown.map(|secret| secret.name()).or(task.unset_secrets.first().map(String::as_str)) {
            Some(name) => Err(format!("the secret {name} is not set, or is none of this task's")),
            None => Ok(task),
        }
    }

    /// Judges the checks as those of the present step. Those that hold are in the draft.
    pub(crate) async fn check(&mut self, checks: Vec<Node>) -> Result<Vec<Verdict>, String> {
        self.judge(checks.into_iter().map(|check| self.draft.adopt(check)).collect()).await
    }

    async fn judge(&mut self, mut checks: Vec<Node>) -> Result<Vec<Verdict>, String> {
        checks.iter_mut().for_each(|check| yaml::visit(check, &mut |_, text| *text = self.redact(text)));
        let task = self.load(yaml::map([("verify", yaml::list(checks.clone()))]))?;
        let read = task.steps.last().map(|step| step.verify.clone()).unwrap_or_default();
        // The checks of one item have its line.
        let items: Vec<&[Check]> = read.chunk_by(|one, other| one.line == other.line).collect();
        let now = self.evidence().await?;
        let is_brief = |item: &&[Check]| {
            self.holds(item, &self.after) == Some(Vacuity::Content) && self.holds(item, &now).is_none()
        };
        let brief: Vec<usize> = items.iter().filter(|item| is_brief(item)).map(|item| item[0].line).collect();
        let mut live = Task::clone(&task);
        live.steps.last_mut().into_iter().for_each(|step| step.verify.retain(|check| !brief.contains(&check.line)));
        let since = self.mark();
        let halt = self.runner.append(&live, since).await.err();
        let mut results = self.runner.result.steps.first().map(|step| step.checks.clone()).unwrap_or_default();
        if let Some(halt) = halt.filter(|_| results.iter().all(|result| result.ok)) {
            return Err(self.reason(&halt));
        }
        let acted = self.draft.entries.iter().any(|entry| !entry.is_check());
        let mut verdicts = Vec::new();
        for (item, check) in items.into_iter().zip(checks) {
            let brief = brief.contains(&item[0].line);
            if brief {
                results.extend(verify::evaluate(item, &self.after, self.scope()));
            }
            let own = results.iter().filter(|result| result.line == item[0].line);
            let Some(result) = own.min_by_key(|result| result.ok).cloned() else { continue };
            let mut present = self.draft.entries.iter().rev().take_while(|entry| entry.is_check());
            if result.ok && !present.any(|entry| entry.line() == yaml::line(&check)) {
                self.draft.entries.push(Entry::Check(check));
            }
            let vacuous = result.ok && acted && self.holds(item, &self.before) == Some(Vacuity::Content);
            verdicts.push(Verdict { result, vacuous, brief });
        }
        Ok(verdicts)
    }

    /// The checks of a task that has done nothing yet are about the start page's own load.
    fn mark(&self) -> Mark {
        let acted = !self.said.is_empty();
        if acted { Mark::after(&self.since) } else { Mark::default() }
    }

    fn scope(&self) -> CheckScope<'_> {
        let start_url = &self.runner.stage.start_url;
        CheckScope { start_url, since: self.mark(), statuses: &[], probes: &UNTRIED, redactor: &self.venue.redactor }
    }

    fn holds(&self, checks: &[Check], page: &Evidence) -> Option<Vacuity> {
        verify::vacuity(checks, page, self.scope())
    }

    /// Reads the page as `now` has it against the start and the present step's beginning.
    pub(crate) fn contrast<T>(&self, now: &Evidence, read: impl FnOnce(Contrast<'_>) -> T) -> T {
        read(Contrast {
            page: now,
            others: &[&self.before, &self.start],
            previous: Some(&self.previous),
            requests: now.activity.requests.get(self.since.requests.len()..).unwrap_or_default(),
            dialogs: now.activity.dialogs.get(self.since.dialogs.len()..).unwrap_or_default(),
            start_url: &self.runner.stage.start_url,
            templates: &self.templates(),
            values: &self.values,
            redactor: &self.venue.redactor,
        })
    }

    /// Checks of what the present step has changed, besides those that it has. A message that has gone by now is
    /// among them, since a run would see it.
    pub(crate) fn suggestions(&self, now: &Evidence) -> Vec<Node> {
        if self.said.is_empty() {
            return Vec::new();
        }
        let brief = self.contrast(&self.after, |contrast| contrast.messages());
        let present = self.draft.entries.iter().rev().take_while(|entry| entry.is_check());
        let mut seen: HashSet<String> = present.map(Entry::line).collect();
        let all = brief.into_iter().chain(self.contrast(now, |contrast| contrast.suggest()));
        all.filter(|check| seen.insert(yaml::line(check))).collect()
    }
}

fn load(draft: &Draft, step: Option<Node>, settings: &Settings) -> Result<Arc<Task>, String> {
    let place = draft.place();
    let tasks = spec::load_text(&place, &draft.with_step(step), settings).map_err(|errors| explain(&errors, &place))?;
    tasks.into_iter().next().ok_or_else(|| "the task has no case".to_owned())
}
