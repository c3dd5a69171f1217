//! `jev-run.yaml`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use url::Url;

use super::error::Problem;
use super::form::web_address;
use super::format::{ConfigFile, ServerFile};
use super::located::At;
use super::scope::Scope;

pub(crate) const CONFIG_NAME: &str = "jev-run.yaml";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum DeciderName {
    Auto,
    Local,
    Jev,
    Chat,
    #[value(name = "local,jev")]
    LocalThenJev,
    #[value(name = "local,chat")]
    LocalThenChat,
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

impl Config {
    /// The config file in the working folder, or in the nearest folder above it that has one.
    pub(super) fn nearest() -> Option<PathBuf> {
        std::env::current_dir().ok()?.ancestors().map(|folder| folder.join(CONFIG_NAME)).find(|path| path.is_file())
    }

    pub(super) fn read(scope: Scope<'_>, file: &ConfigFile) -> Self {
        scope.check_names(file.vars.entries());
        Self {
            file: Some(scope.document.source.path.clone()),
            decider: scope.given(&file.decider),
            jobs: scope.given(&file.jobs).map(|jobs: NonZeroU32| jobs.get() as usize),
            retries: scope.given(&file.retries),
            out: file
                .out
                .get()
                .and_then(|out| scope.path(out))
                .map(|out| out.strip_prefix(".").unwrap_or(&out).to_owned()),
            trace: scope.given(&file.trace),
            server: file.server.get().and_then(|server| Server::read(scope, server)),
        }
    }
}

impl Server {
    fn read(scope: Scope<'_>, file: &At<ServerFile>) -> Option<Self> {
        let base_url = || {
            let base = scope.case.settings.base_url(scope.case).filter(|base| base.secrets().is_empty());
            let lack = || {
                scope.report_lack(
                    &file.span,
                    Problem::new("`server` needs `ready_url`, an address that answers once it is up"),
                )
            };
            base.and_then(|base| web_address(&base.shown())).or_else(lack)
        };
        let command = scope.given(&file.command);
        let ready_url = file.ready_url.get().map_or_else(base_url, |url| scope.value(url));
        let timeout = scope.given(&file.timeout).unwrap_or(Duration::from_secs(60));
        let reuse = scope.given(&file.reuse).unwrap_or(false);
        Some(Self {
            command: command?,
            folder: scope.document.source.folder().to_owned(),
            ready_url: ready_url?,
            timeout,
            reuse,
        })
    }
}
