//! Which decider a run uses.

use std::sync::Arc;

use super::cascade::Cascade;
use super::model::{Env, KEY_VARIABLES, ModelDecider, Models, Protocol, Provider, Server, Settings, SettingsError};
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
    /// `local`, and `jev` for the clauses that it refuses
    #[value(name = "local,jev")]
    LocalThenJev,
    /// `local`, and `chat` for the clauses that it refuses
    #[value(name = "local,chat")]
    LocalThenChat,
}

/// Makes a run's deciders. Cheap to clone; clones share connections and the rate limit.
#[derive(Clone)]
pub(crate) struct Deciders {
    /// `None` for the local decider.
    models: Option<Arc<Models>>,
    /// The local decider goes first, and the model does only what that refuses.
    cascades: bool,
    keys: Vec<Secret>,
}

impl Deciders {
    pub(crate) fn new(kind: DeciderKind, env: Env<'_>) -> Result<Self, SettingsError> {
        let settings = Settings(env);
        let keys = KEY_VARIABLES.iter().filter_map(|name| Some(Secret::new(*name, settings.get(name)?)));
        let keys = keys.filter(|key| key.expose().len() >= SHORTEST_REAL_KEY).collect();
        let cascades = matches!(kind, DeciderKind::LocalThenJev | DeciderKind::LocalThenChat);
        Ok(Self { models: models(kind, settings)?.map(Arc::new), cascades, keys })
    }

    /// As `--decider` has it.
    pub(crate) fn name(&self) -> &'static str {
        match (self.models.as_ref().map(|models| models.decider.name()), self.cascades) {
            (None, _) => "local",
            (Some(model), false) => model,
            (Some("jev"), true) => "local,jev",
            (Some(_), true) => "local,chat",
        }
    }

    /// For the run's first line: the name, with the model and its host.
    pub(crate) fn describe(&self) -> String {
        let model = self.models.as_ref().map(|models| format!(" ({})", models.decider.server().model_and_origin()));
        format!("{}{}", self.name(), model.unwrap_or_default())
    }

    /// The API keys that are set, in use or not, for the redactor.
    pub(crate) fn secrets(&self) -> &[Secret] {
        &self.keys
    }

    /// A decider for one goal of one attempt.
    pub(crate) fn for_goal(&self) -> Box<dyn Decider> {
        match &self.models {
            Some(models) if self.cascades => Box::new(Cascade::new(ModelDecider::new(models.clone()))),
            Some(models) => Box::new(ModelDecider::new(models.clone())),
            None => Box::new(Local::default()),
        }
    }
}

fn models(kind: DeciderKind, settings: Settings<'_>) -> Result<Option<Models>, SettingsError> {
    let needed = |server: Option<Server>, mend: &str| server.map(Some).ok_or_else(|| SettingsError(mend.to_owned()));
    let (protocol, server) = match kind {
        DeciderKind::Local => return Ok(None),
        DeciderKind::Auto => (Protocol::SystemOne, settings.system_one()?),
        DeciderKind::Jev | DeciderKind::LocalThenJev => {
            let mend = "the jev decider needs TYPESAFE_API_KEY, or TYPESAFE_BASE_URL for a server of your own";
            (Protocol::SystemOne, needed(settings.system_one()?, mend)?)
        }
        DeciderKind::Chat | DeciderKind::LocalThenChat => {
            (Protocol::Chat, needed(settings.chat()?, "the chat decider needs CHAT_MODEL_BASE_URL and CHAT_MODEL")?)
        }
    };
    let text_helper = settings.text_helper()?;
    let Some(server) = server else { return Ok(None) };
    Ok(Some(Models {
        decider: Provider::new(protocol, server)?,
        text_helper: text_helper.map(|server| Provider::new(Protocol::Chat, server)).transpose()?,
        max_options: settings.max_options()?,
    }))
}

/// Sends one cheap request to each server that is set up. Gives each kind of server with its model and host,
/// `None` where it is not set up, or what is wrong.
pub(crate) async fn probe_servers(env: Env<'_>) -> [(&'static str, Result<Option<String>, String>); 3] {
    let settings = Settings(env);
    let (jev, chat, text) = tokio::join!(
        probe(Protocol::SystemOne, settings.system_one(), Provider::probe),
        probe(Protocol::Chat, settings.chat(), Provider::probe),
        probe(Protocol::Chat, settings.text_helper(), Provider::probe_text),
    );
    [("jev", jev), ("chat", chat), ("text helper", text)]
}

async fn probe(
    protocol: Protocol,
    server: Result<Option<Server>, SettingsError>,
    request: impl AsyncFn(&Provider) -> Result<(), super::DecideError>,
) -> Result<Option<String>, String> {
    let Some(server) = server.map_err(|error| error.0)? else { return Ok(None) };
    let provider = Provider::new(protocol, server).map_err(|error| error.0)?;
    let started = std::time::Instant::now();
    request(&provider).await.map_err(|error| error.to_string())?;
    Ok(Some(format!("{} answered in {} ms", provider.server().model_and_origin(), started.elapsed().as_millis())))
}
