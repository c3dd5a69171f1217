//! Deciders: each is a function of the goal, the observation and the executed history.

mod choose;
mod local;
mod model;

pub(crate) use choose::{DeciderKind, Deciders, probe_servers};
pub(crate) use local::Local;
pub(crate) use model::{KEY_VARIABLES, SettingsError};

use std::time::Duration;

use crate::page::{Action, ActionSpace, Element, Executed, Goal, Observation, Operation};

/// All that a decider may know.
#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub goal: &'a Goal,
    pub page: &'a Observation,
    pub space: &'a ActionSpace,
    /// This goal's actions so far.
    pub history: &'a [Executed],
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    Act(Action),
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
            Self::Done => Operation::Done,
            Self::Blocked(_) => Operation::Blocked,
        }
    }

    pub(crate) fn target_key(&self) -> Option<String> {
        match self {
            Self::Act(action) => action.target_key(),
            Self::Fill(index) => Some(index.to_string()),
            Self::Done | Self::Blocked(_) => None,
        }
    }
}

/// Not `Clone`: acting consumes it.
#[derive(Debug)]
pub(crate) struct Decision {
    pub choice: Choice,
    /// Who chose: `local`, `jev`, `chat` or `replay`.
    pub by: &'static str,
    pub operations: Vec<(Operation, f64)>,
    /// For the chosen operation, by `Action::target_key`.
    pub targets: Vec<(String, f64)>,
    pub confidence: Option<f64>,
    /// For the trace: the clause at work, options that a cap cut, and the like.
    pub notes: Vec<String>,
}

impl Decision {
    /// A choice with no rival.
    pub(crate) fn certain(by: &'static str, choice: Choice) -> Self {
        let target = choice.target_key();
        let (operations, targets) =
            (vec![(choice.operation(), 1.0)], target.map(|key| (key, 1.0)).into_iter().collect());
        Self { choice, by, operations, targets, confidence: None, notes: Vec::new() }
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

    /// The total so far.
    fn usage(&self) -> Usage {
        Usage::default()
    }

    /// After a deadline: what a provider did to cause it, which makes the stop `error` and not `timeout`.
    fn stall(&self) -> Option<String> {
        None
    }
}
