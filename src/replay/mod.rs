//! Lock files: a decider that replays a recording, and hands over to another decider where that no longer fits.

mod calendar;
mod clue;
mod date;
mod drift;
mod lock;
mod play;
mod record;
mod target;
mod template;
mod twice;
mod wording;

pub(crate) use lock::{Lock, LockError, Recording};

use std::time::{Duration, Instant};

use crate::decide::{Choice, DecideError, Decider, Decision, Situation, Usage};
use crate::page::{Action, Element, Executed, Goal, Observation, Operation};
use crate::text::Text;
use lock::Entry;
use play::{Miss, Player, Progress, Turn};
use record::Recorder;
use target::Finder;
use template::Templates;

pub(crate) const NAME: &str = "replay";

/// How long a replay gives a page to answer a press, or a popup that the goal names to appear.
const LINGER: Duration = Duration::from_millis(1500);

/// Which goal of a task is to be done, and within what.
pub(crate) struct Cue<'a> {
    pub case: &'a str,
    /// From 1.
    pub step: usize,
    pub goal: &'a Goal,
    /// The task's addresses, goals and inputs, and those of the tasks that it needs.
    pub context: &'a [&'a Text],
    pub max_steps: u64,
    /// How long a target is waited for on a page that is quiet, and on one that is still loading something.
    pub patience: (Duration, Duration),
}

/// Where a decider took over.
struct Handover {
    reason: String,
    /// The first entry that was not replayed.
    entry: usize,
    /// The length of the history then.
    replayed: usize,
}

pub(crate) struct Replay {
    /// This goal's recording, with no actions where there is none.
    recording: Recording,
    is_recorded: bool,
    /// Why the recording cannot be used at all.
    unusable: Option<String>,
    goal: Goal,
    templates: Templates,
    max_steps: u64,
    patience: (Duration, Duration),
    /// `None` under `--frozen`.
    decider: Option<Box<dyn Decider>>,
    progress: Progress,
    /// The length of the history at the last proposal, and the progress if that is executed.
    proposed: Option<(usize, Progress)>,
    waiting_since: Option<Instant>,
    handover: Option<Handover>,
    last_page: Observation,
}

impl Replay {
    pub(crate) fn new(lock: &Lock, cue: &Cue<'_>, decider: Option<Box<dyn Decider>>) -> Self {
        let templates = Templates::new(cue.goal, cue.context);
        let of_case = || lock.recordings.iter().filter(|recording| recording.case == cue.case);
        let recorded = of_case().find(|recording| recording.step == cue.step);
        let unusable = match recorded {
            Some(recording) => drift::edit(recording, cue.goal, &templates),
            None if of_case().next().is_some() => Some(format!("the lock file has no recording of step {}", cue.step)),
            None if decider.is_some() => None,
            None if lock.recordings.is_empty() => Some("the task has no lock file".to_owned()),
            None => Some("the lock file has no recording of this case".to_owned()),
        };
        let blank = || Recording {
            case: cue.case.to_owned(),
            step: cue.step,
            goal: String::new(),
            inputs: Default::default(),
            pinned: Default::default(),
            actions: Vec::new(),
        };
        Self {
            recording: recorded.cloned().unwrap_or_else(blank),
            is_recorded: recorded.is_some(),
            unusable,
            goal: cue.goal.clone(),
            templates,
            max_steps: cue.max_steps,
            patience: cue.patience,
            decider,
            progress: Progress::default(),
            proposed: None,
            waiting_since: None,
            handover: None,
            last_page: Observation::default(),
        }
    }

    /// Whether the lock file alone has chosen every action.
    pub(crate) fn is_pure(&self) -> bool {
        self.decider.is_none() || (self.is_recorded && self.handover.is_none())
    }

    /// Why a decider took over, with the old actions beside the new.
    pub(crate) fn healing(&self, history: &[Executed]) -> Option<String> {
        let Handover { reason, entry, replayed } = self.handover.as_ref()?;
        let history = history.get(*replayed..).unwrap_or_default();
        let new: Vec<String> = match self.recorder(history).entries() {
            Ok(entries) => entries.iter().map(Entry::to_string).collect(),
            Err(_) => history.iter().map(|executed| executed.action.describe(&executed.page)).collect(),
        };
        Some(format!("{reason}{}", drift::comparison(&self.recording.actions[*entry..], &new)))
    }

    /// The recording of a goal that was reached, or why there can be none.
    pub(crate) fn recording(&self, history: &[Executed]) -> Result<Recording, String> {
        if self.is_pure() {
            return Ok(self.recording.clone());
        }
        let undescribed = |action| format!("nothing but its position tells the target of {action} from others like it");
        let mut actions = self.recorder(history).entries().map_err(undescribed)?;
        // A popup that stayed away this time may come back.
        let kept =
            self.recording.actions.iter().filter(|it| it.optional && self.unusable.is_none() && !actions.contains(it));
        actions.splice(..0, kept.cloned().collect::<Vec<_>>());
        let pinned = self.templates.pins(&actions.iter().map(Entry::to_string).collect::<String>(), &clicked(&actions));
        let (goal, inputs) = (self.goal.text.template(), drift::inputs(&self.goal));
        Ok(Recording { goal, inputs, pinned, actions, ..self.recording.clone() })
    }

    fn recorder<'a>(&'a self, history: &'a [Executed]) -> Recorder<'a> {
        Recorder { goal: &self.goal, templates: &self.templates, history, last_page: &self.last_page }
    }

    /// The next recorded choice, or the entry that has drifted and how.
    async fn replay(&mut self, situation: Situation<'_>) -> Result<Decision, (usize, String)> {
        if let Some(reason) = &self.unusable {
            return Err((0, reason.clone()));
        }
        let executed = situation.history.len();
        if let Some((_, progress)) = self.proposed.take().filter(|(before, _)| *before < executed) {
            (self.progress, self.waiting_since) = (progress, None);
        }
        let waited = self.waiting_since.map_or(Duration::ZERO, |since| since.elapsed());
        let (entries, finder) = (&self.recording.actions, Finder { page: situation.page, templates: &self.templates });
        let spare_steps = self.max_steps.saturating_sub((executed + entries.len() - self.progress.next) as u64);
        let hurry = waited >= LINGER.min(self.patience.0) || spare_steps == 0;
        let patience = if situation.page.busy { self.patience.1 } else { self.patience.0 };
        let spent = executed as u64 + 1 >= self.max_steps;
        let drifted = |at, miss| Err((at, drift::miss(entries, at, miss, finder, &self.goal)));
        match (Player { entries, situation, finder, progress: &self.progress, hurry }).turn() {
            Turn::Act(_, at, _) if spent && entries[at].repeat => {
                drifted((at..entries.len()).find(|later| !entries[*later].repeat).unwrap_or(at), Miss::Absent)
            }
            Turn::Act(action, at, progress) => {
                self.proposed = Some((executed, progress));
                let notes = vec![format!("action {} of {} in the lock file", at + 1, entries.len())];
                Ok(Decision { notes, ..Decision::certain(NAME, Choice::Act(action)) })
            }
            Turn::Miss(at, miss) if (waited >= patience || spent) && at < entries.len() => drifted(at, miss),
            // Whether the last action did its work is for the checks to say.
            Turn::Miss(..) if waited >= patience || spent => Ok(Decision::certain(NAME, Choice::Done)),
            Turn::Done => Ok(Decision::certain(NAME, Choice::Done)),
            Turn::Linger | Turn::Miss(..) => {
                self.waiting_since.get_or_insert_with(Instant::now);
                // A WAIT ends at any change, so on a restless page waiting would use up the task's actions.
                let took = situation.history.last().map_or(Duration::ZERO, |last| last.outcome.took);
                tokio::time::sleep((waited / 3).saturating_sub(took)).await;
                Ok(Decision::certain(NAME, Choice::Act(Action::Wait)))
            }
        }
    }

    async fn delegate(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        let Some(decider) = &mut self.decider else {
            let reason = self.handover.take().map(|handover| handover.reason).unwrap_or_default();
            return Err(DecideError::Drift(format!(
                "{reason}\nRun it with --record in place of --frozen to mend that."
            )));
        };
        let mut decision = decider.decide(situation).await?;
        if let Some(Handover { reason, entry, replayed }) = &self.handover {
            let (page, left) = (situation.page, &self.recording.actions[*entry..]);
            let finder = Finder { page, templates: &self.templates };
            if let Choice::Act(action) = &decision.choice
                && twice::resends(action, finder, situation.history.split_at(*replayed), left)
            {
                let refusal = format!("healing stopped, since {} would submit a second time", action.describe(page));
                decision = Decision::certain(
                    NAME,
                    Choice::Blocked(format!("{refusal}: record afresh with --record --no-replay")),
                );
            }
            if situation.history.len() == *replayed {
                decision.notes.insert(0, format!("healing: {reason}"));
            }
        }
        if decision.choice == Choice::Done {
            self.last_page = situation.page.clone();
        }
        Ok(decision)
    }
}

/// The names of the controls that are clicked, a line each.
fn clicked(actions: &[Entry]) -> String {
    let clicks = actions.iter().filter(|entry| entry.operation == Operation::Click);
    clicks.filter_map(|entry| entry.on.as_ref()).map(|target| format!("{}\n", target.name)).collect()
}

#[async_trait::async_trait]
impl Decider for Replay {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        if self.handover.is_none() && (self.is_recorded || self.unusable.is_some()) {
            match self.replay(situation).await {
                Ok(decision) => return Ok(decision),
                Err((entry, reason)) => {
                    self.handover = Some(Handover { reason, entry, replayed: situation.history.len() })
                }
            }
        }
        self.delegate(situation).await
    }

    async fn text(&mut self, situation: Situation<'_>, field: &Element) -> Result<String, DecideError> {
        match &mut self.decider {
            Some(decider) => decider.text(situation, field).await,
            None => Err(DecideError::Drift(format!("the lock file has no text for {}", field.label()))),
        }
    }

    fn usage(&self) -> Usage {
        self.decider.as_ref().map(|decider| decider.usage()).unwrap_or_default()
    }

    fn stall(&self) -> Option<String> {
        self.decider.as_ref()?.stall()
    }
}
