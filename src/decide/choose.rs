//! Which decider a run uses.

use super::model::{Env, KEY_VARIABLES, Settings, SettingsError};
use super::{Decider, Local};
use crate::text::Secret;

/// A shorter key is a stand-in for a local server, such as `none`, and redacting it would mangle ordinary words.
const SHORTEST_REAL_KEY: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DeciderKind {
    /// `jev` when TYPESAFE_API_KEY or TYPESAFE_BASE_URL is set, else `local`
    #[default]
    Auto,
    /// Built in: no key and no network
    Local,
    /// A System One server, such as TypeSafe's Jev
    Jev,
    /// An OpenAI-compatible chat model
    Chat,
}

/// Makes a run's deciders. Cheap to clone; clones share connections and the rate limit.
#[derive(Clone)]
pub(crate) struct Deciders {
    keys: Vec<Secret>,
}

impl Deciders {
    pub(crate) fn new(kind: DeciderKind, env: Env<'_>) -> Result<Self, SettingsError> {
        let settings = Settings(env);
        let keys = KEY_VARIABLES.iter().filter_map(|name| Some(Secret::new(*name, settings.get(name)?)));
        Ok(Self { keys: keys.filter(|key| key.expose().len() >= SHORTEST_REAL_KEY).collect() }) // SKELETON
    }

    /// `local`, `jev` or `chat`.
    pub(crate) fn name(&self) -> &'static str {
        "local" // SKELETON
    }

    /// For the run's first line: the name, with the model and its host.
    pub(crate) fn describe(&self) -> String {
        self.name().to_owned() // SKELETON
    }

    /// The API keys that are set, in use or not, for the redactor.
    pub(crate) fn secrets(&self) -> &[Secret] {
        &self.keys
    }

    /// A decider for one goal of one attempt.
    pub(crate) fn for_goal(&self) -> Box<dyn Decider> {
        Box::new(Local::default()) // SKELETON
    }
}
