//! `jev-run.yaml`.

use std::path::PathBuf;
use std::time::Duration;

use url::Url;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DeciderName {
    Auto,
    Local,
    Jev,
    Chat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum TraceMode {
    On,
    Failures,
    Off,
}

/// What the config says about the run. Its `base_url`, `vars` and `defaults` are applied to the tasks as they load.
#[derive(Clone, Debug, Default)]
pub(crate) struct Config {
    /// `None` without a config file.
    pub file: Option<PathBuf>,
    pub decider: Option<DeciderName>,
    /// At least 1.
    pub jobs: Option<usize>,
    pub retries: Option<u32>,
    /// Already joined to the config's folder.
    pub out: Option<PathBuf>,
    pub trace: Option<TraceMode>,
    pub server: Option<Server>,
}

/// The application under test, to be started before the tasks.
#[derive(Clone, Debug)]
pub(crate) struct Server {
    /// For the shell.
    pub command: String,
    /// The config's folder, where the command runs.
    pub folder: PathBuf,
    /// The base URL unless given.
    pub ready_url: Url,
    /// 60 seconds unless given.
    pub timeout: Duration,
    /// Whether a server that already answers is used as it is. False unless given.
    pub reuse: bool,
}
