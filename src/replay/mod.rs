//! Lock files: a decider that replays a recording's steps, and hands over to another where they no longer fit.

mod drift;
mod lock;
mod play;
mod record;
mod twice;
mod version1;

pub(crate) use lock::{Lock, LockError, Recording};

use crate::decide::{Choice, Clauses, DecideError, Decider, Decision, Situation, Usage};
use crate::page::{Element, Goal};
use crate::step::{Adviser, Failure, Record, Step, Templates};
use lock::Line;
use play::{Play, Player, Playhead, ReplayEntry};

pub(crate) const NAME: &str = "replay";

/// Which goal of a task is to be done, and within what.
pub(crate) struct Cue<'a> {
    pub case: &'a str,
    /// From 1.
    pub step: usize,
    pub goal: &'a Goal,
    pub templates: Templates,
    pub max_steps: u64,
}

/// Where a decider took over.
struct Handover {
    reason: String,
    /// The first entry that was not replayed.
    entry: usize,
    /// How many actions and how many steps had been done then.
    replayed: Option<(usize, usize)>,
}

pub(crate) struct Replay {
    /// This goal's recording, with no steps where there is none.
    recording: Recording,
    is_recorded: bool,
    /// Empty if the recording cannot be used at all.
    entries: Vec<ReplayEntry>,
    /// For each entry, its step with the placeholders filled in, and the place of its clause.
    steps: Vec<Step>,
    aligned: Vec<usize>,
    clauses: Clauses,
    templates: Templates,
    max_steps: u64,
    /// `None` under `--frozen`.
    decider: Option<Box<dyn Decider>>,
    position: Playhead,
    /// How many steps were done at the last proposal, its entry, and the position once it is done.
    proposed: Option<(usize, usize, Playhead)>,
    handover: Option<Handover>,
}

impl Replay {
    pub(crate) fn new(lock: &Lock, cue: Cue<'_>, decider: Option<Box<dyn Decider>>) -> Self {
        let of_case = || lock.recordings.iter().filter(|recording| recording.case == cue.case);
        let recorded = of_case().find(|recording| recording.step == cue.step);
        let usable = match recorded {
            Some(recording) => drift::unless_edited(recording, cue.goal, &cue.templates),
            None if of_case().next().is_some() => Err(format!("the lock file has no recording of step {}", cue.step)),
            None if decider.is_some() => Ok(Vec::new()),
            None if lock.recordings.is_empty() => Err("the task has no lock file".to_owned()),
            None => Err("the lock file has no recording of this case".to_owned()),
        };
        let handover =
            usable.as_ref().err().map(|reason| Handover { reason: reason.clone(), entry: 0, replayed: None });
        let (entries, steps): (Vec<ReplayEntry>, Vec<Step>) = usable.unwrap_or_default().into_iter().unzip();
        let clauses = Clauses::of(cue.goal);
        Self {
            recording: recorded.cloned().unwrap_or_else(|| Recording {
                case: cue.case.to_owned(),
                step: cue.step,
                ..Recording::default()
            }),
            is_recorded: recorded.is_some(),
            entries,
            aligned: clauses.align(&steps),
            steps,
            clauses,
            templates: cue.templates,
            max_steps: cue.max_steps,
            decider,
            position: Playhead::default(),
            proposed: None,
            handover,
        }
    }

    /// Whether the lock file alone has chosen every step.
    pub(crate) fn is_pure(&self) -> bool {
        self.decider.is_none() || (self.is_recorded && self.handover.is_none())
    }

    /// Why a decider took over, with the old steps beside the new.
    pub(crate) fn healing(&self, record: Record<'_>) -> Option<String> {
        let Handover { reason, entry, replayed } = self.handover.as_ref().filter(|_| self.decider.is_some())?;
        let old = self.recording.entries().unwrap_or_default();
        let new = record::entries(record, replayed.map_or(0, |(_, steps)| steps));
        Some(format!("{reason}{}", drift::comparison(old.get(*entry..).unwrap_or_default(), &new)))
    }

    /// The recording of a goal that was reached, or why there can be none.
    pub(crate) fn recording(&self, record: Record<'_>) -> Result<Recording, String> {
        if self.is_pure() {
            return Ok(self.recording.clone());
        }
        drift::check_sayable(record)?;
        let mut entries = record::entries(record, 0);
        // A popup that stayed away this time may come back.
        let is_new = |old: &ReplayEntry| entries.iter().all(|new| new.step != old.step);
        let kept = self.entries.iter().filter(|old| old.is_optional()).filter_map(drift::as_sentence).filter(is_new);
        entries.splice(..0, kept.collect::<Vec<_>>());
        let lines = |keep: fn(&Step) -> bool| {
            entries.iter().filter(|it| keep(&it.step)).map(|it| format!("{}\n", it.step)).collect::<String>()
        };
        let pinned = self.templates.pins(&lines(|_| true), &lines(|step| matches!(step, Step::Click { .. })));
        let (goal, inputs, steps) =
            (record.goal.text.template(), drift::inputs(record.goal), entries.iter().map(Line::of).collect());
        Ok(Recording { goal, inputs, pinned, steps: Some(steps), actions: None, ..self.recording.clone() })
    }

    /// The next recorded choice, unless the recording has drifted.
    fn replay(&mut self, situation: Situation<'_>) -> Option<Decision> {
        let done = situation.steps.len();
        if let Some((.., position)) = self.proposed.take().filter(|(before, ..)| *before < done) {
            self.position = position;
        }
        let Self { entries, steps, templates, position, .. } = &*self;
        let is_spent = (done + entries.len() - position.next) as u64 >= self.max_steps;
        match (Player { entries, steps, situation, templates, position, is_spent }).play() {
            Play::Choose(choice, at, position) => {
                self.proposed = Some((done, at, position));
                let notes = vec![format!("step {} of {} in the lock file", at + 1, self.entries.len())];
                let clause = self.aligned.get(at).and_then(|&clause| self.clauses.get(clause)).cloned();
                Some(Decision { notes, clause, ..Decision::certain(NAME, choice) })
            }
            Play::Done => Some(Decision::certain(NAME, Choice::Done)),
            Play::Drifted(at, drift) => {
                let (found, nearest) =
                    drift::explain(&drift, &self.steps[at], &Adviser::new(situation.page, situation.goal));
                self.hand_over(at, &found, &nearest);
                None
            }
        }
    }

    fn hand_over(&mut self, entry: usize, found: &str, nearest: &[String]) {
        let clause = self.aligned.get(entry).and_then(|&clause| self.clauses.get(clause));
        let reason = drift::message(&self.entries, entry, clause, found, nearest);
        self.handover = Some(Handover { reason, entry, replayed: None });
    }

    async fn delegate(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        let Some(decider) = &mut self.decider else {
            let reason = self.handover.as_ref().map_or("", |handover| &handover.reason);
            return Err(DecideError::Drift(format!(
                "{reason}\nRun it with --record in place of --frozen to mend that."
            )));
        };
        let Some(Handover { reason, entry, replayed }) = &mut self.handover else {
            return decider.decide(situation).await;
        };
        let (actions, steps) = *replayed.get_or_insert((situation.history.len(), situation.steps.len()));
        let resume = self.aligned.get(*entry).copied().filter(|_| steps > 0);
        let mut decision = decider.decide(Situation { resume, ..situation }).await?;
        let (page, left) = (situation.page, self.steps.get(*entry..).unwrap_or_default());
        if let Some(action) = twice::resent(&decision.choice, page, situation.history.split_at(actions), left) {
            let refusal = format!("healing stopped, since {} would submit a second time", action.describe(page));
            decision =
                Decision::certain(NAME, Choice::Blocked(format!("{refusal}: record afresh with --record --no-replay")));
        }
        if situation.history.len() == actions {
            decision.notes.insert(0, format!("healing: {reason}"));
        }
        Ok(decision)
    }
}

#[async_trait::async_trait]
impl Decider for Replay {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        match (self.handover.is_none() && self.is_recorded).then(|| self.replay(situation)).flatten() {
            Some(decision) => Ok(decision),
            None => self.delegate(situation).await,
        }
    }

    async fn text(&mut self, situation: Situation<'_>, field: &Element) -> Result<String, DecideError> {
        match &mut self.decider {
            Some(decider) => decider.text(situation, field).await,
            None => Err(DecideError::Drift(format!("the lock file has no text for {}", field.label()))),
        }
    }

    /// A step whose option is gone has drifted. One that the page took without effect fails as it would live.
    fn takes_over(&mut self, failure: &Failure) -> bool {
        let drifted = self
            .proposed
            .as_ref()
            .map(|(_, entry, _)| *entry)
            .filter(|_| failure.is_missing && self.handover.is_none());
        drifted.inspect(|&entry| self.hand_over(entry, &format!("the control, but {}", failure.reason), &[])).is_some()
    }

    fn usage(&self) -> Usage {
        self.decider.as_ref().map(|decider| decider.usage()).unwrap_or_default()
    }

    fn stall(&self) -> Option<String> {
        self.decider.as_ref()?.stall()
    }
}
