//! Deciders: each is a function of the goal, the observation and the executed history.

mod cascade;
mod choose;
mod clauses;
mod exact;
mod local;
mod model;

pub(crate) use choose::{DeciderKind, Deciders, probe_servers};
pub(crate) use clauses::Clauses;
pub(crate) use exact::Exact;
pub(crate) use local::Local;
pub(crate) use model::{KEY_VARIABLES, SettingsError};

use std::time::Duration;

use crate::page::{Action, ActionSpace, Element, Executed, Goal, Interest, Observation, Operation, Spot};
use crate::step::{Clause, Failure, Finder, Found, Order, PastStep, Search, Step, Timer};

/// All that a decider may know.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub goal: &'a Goal,
    pub page: &'a Observation,
    pub space: &'a ActionSpace,
    /// This goal's actions so far.
    pub history: &'a [Executed],
    /// The steps that they made up.
    pub steps: &'a [PastStep],
    pub timer: Timer,
    /// Where another decider has left off: the place among the goal's [`Clauses`] of the first that is not done.
    pub resume: Option<usize>,
}

impl Situation<'_> {
    /// The targets of the step that comes next, or the next move in looking for them.
    pub(crate) fn find(&self, step: &Step) -> Found {
        let looks = &self.history[self.steps.last().map_or(0, |last| last.actions.end)..];
        Search { finder: &Finder::new(self.page), looks, timer: self.timer }.find(step)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Choice {
    /// One action, which is then confirmed as the step that it amounts to.
    Act(Action),
    /// A whole step, for a driver to carry out.
    Step(Box<Order>),
    /// A move in search of the next step's target, which is no step itself.
    Look(Action<Spot>),
    /// Asks to be asked again once the page has changed. It is no action, and is not counted.
    Pause,
    /// TYPE_TEXT whose text is still to be asked of [`Decider::text`], once the target is known to be fresh.
    Fill(crate::page::Index),
    Done,
    /// With the reason, for the user.
    Blocked(String),
}

impl Choice {
    pub(crate) fn operation(&self) -> Operation {
        match self {
            Self::Act(action) => action.operation(),
            Self::Fill(_) => Operation::TypeText,
            Self::Look(action) => action.operation(),
            Self::Step(_) | Self::Pause => Operation::Wait,
            Self::Done => Operation::Done,
            Self::Blocked(_) => Operation::Blocked,
        }
    }

    pub(crate) fn target_key(&self) -> Option<String> {
        match self {
            Self::Act(action) => action.target_key(),
            Self::Fill(index) => Some(index.to_string()),
            Self::Step(_) | Self::Look(_) | Self::Pause | Self::Done | Self::Blocked(_) => None,
        }
    }
}

/// Not `Clone`: acting consumes it.
#[derive(Debug)]
pub(crate) struct Decision {
    pub choice: Choice,
    /// Who chose: `local`, `jev`, `chat`, `replay` or `do`.
    pub by: &'static str,
    pub operations: Vec<(Operation, f64)>,
    /// For the chosen operation, by `Action::target_key`.
    pub targets: Vec<(String, f64)>,
    pub confidence: Option<f64>,
    /// For the trace: the clause at work, options that a cap cut, and the like.
    pub notes: Vec<String>,
    pub clause: Option<Clause>,
    /// The clause says "if it appears".
    pub optional: bool,
}

impl Decision {
    /// A choice with no rival.
    pub(crate) fn certain(by: &'static str, choice: Choice) -> Self {
        let target = choice.target_key();
        let (operations, targets) =
            (vec![(choice.operation(), 1.0)], target.map(|key| (key, 1.0)).into_iter().collect());
        Self { choice, by, operations, targets, confidence: None, notes: Vec::new(), clause: None, optional: false }
    }

    /// Another choice for the same reasons. The odds of the targets stay only with the target that they are for.
    pub(crate) fn again(&self, choice: Choice) -> Self {
        let mut again = Self::certain(self.by, choice);
        if again.targets.first().is_none_or(|(own, _)| self.targets.first().is_some_and(|(best, _)| own == best)) {
            again.targets.clone_from(&self.targets);
        }
        let (notes, clause) = (self.notes.clone(), self.clause.clone());
        Self { confidence: self.confidence, notes, clause, optional: self.optional, ..again }
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum DecideError {
    /// A provider failed or answered wrongly: stop `error`.
    #[error("{0}")]
    Provider(String),
    /// Nothing supplies the text for a field: stop `blocked`.
    #[error("{0}")]
    NoText(String),
    /// The lock file does not fit, and no decider may take over: stop `drift`.
    #[error("{0}")]
    Drift(String),
}

/// What a decider has spent on models, failed requests included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Usage {
    pub model_requests: u64,
    pub text_requests: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub model_time: Duration,
}

/// One value serves one goal of one attempt.
#[async_trait::async_trait]
pub(crate) trait Decider: Send {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError>;

    /// The text for a [`Choice::Fill`], with secrets as placeholders.
    async fn text(&mut self, _situation: Situation<'_>, field: &Element) -> Result<String, DecideError> {
        Err(DecideError::NoText(format!(
            "nothing supplies the text for {}: add it to the task's `inputs`",
            field.label()
        )))
    }

    /// What to look out for once so many steps are done.
    fn interest(&self, _done: usize) -> Interest {
        Interest::default()
    }

    /// Told that its step failed: whether it can go on all the same, or has its own way to say why not.
    fn takes_over(&mut self, _failure: &Failure) -> bool {
        false
    }

    /// The total so far.
    fn usage(&self) -> Usage {
        Usage::default()
    }

    /// After a deadline: what a provider did to cause it, which makes the stop `error` and not `timeout`.
    fn stall(&self) -> Option<String> {
        None
    }
}
