//! Chromium: launch, targets, observe, guard, act, gather evidence. The only user of chromiumoxide.

use std::path::PathBuf;

use url::Url;

use crate::page::{Activity, Evidence, Wanted};
use crate::text::Redactor;

#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    /// `--browser` or `JEV_BROWSER`.
    pub executable: Option<PathBuf>,
    /// Connect to this browser and start none.
    pub cdp_url: Option<String>,
    pub headed: bool,
    pub no_sandbox: bool,
    pub ignore_https_errors: bool,
    /// Environment variables that Chromium must not inherit: the run's secrets.
    pub withheld_env: Vec<String>,
}

/// Its messages are not redacted yet.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum BrowserError {
    /// No browser could be found, started or reached; the message says what to do.
    #[error("{0}")]
    Launch(String),
    /// The browser or the renderer died, or refused a call: status `error`.
    #[error("{0}")]
    Failed(String),
    /// The URL could not be loaded: status `error`.
    #[error("{0}")]
    Unreachable(String),
    /// The page no longer answers: stop `timeout`.
    #[error("{0}")]
    Hung(String),
}

/// Cheap to clone; every clone is the same browser.
#[derive(Clone)]
pub(crate) struct Browser {}

impl Browser {
    pub(crate) async fn start(launch: &Launch) -> Result<Self, BrowserError> {
        todo!()
    }

    /// The executable or address, the product version, and whether the sandbox is on.
    pub(crate) async fn describe(&self) -> Result<Description, BrowserError> {
        todo!()
    }

    pub(crate) fn is_alive(&self) -> bool {
        todo!()
    }

    /// A new browser context with one blank page.
    pub(crate) async fn open(&self, options: ContextOptions) -> Result<Context, BrowserError> {
        todo!()
    }

    /// Ends a browser of ours with its process group, and removes its profile.
    pub(crate) async fn close(&self) {
        todo!()
    }
}

pub(crate) struct Description {
    pub location: String,
    pub version: String,
    /// `None` for a remote browser.
    pub sandboxed: Option<bool>,
}

#[derive(Clone)]
pub(crate) struct ContextOptions {
    pub viewport: (u32, u32),
    pub locale: String,
    pub timezone: String,
    pub accept_dialogs: bool,
    /// Cookies and local storage to start with, in Playwright's `storageState` format.
    pub storage: Vec<serde_json::Value>,
    pub redactor: Redactor,
}

/// One attempt's tabs. Dropping it disposes of the browser context in the background.
/// Any of its futures may be dropped at a deadline; it stays usable.
pub(crate) struct Context {}

impl Context {
    /// Opens the URL in the current page, waits for it to load, and returns its HTTP status.
    pub(crate) async fn goto(&mut self, url: &Url) -> Result<Option<u16>, BrowserError> {
        todo!()
    }

    pub(crate) async fn evidence(&mut self, wanted: &Wanted) -> Result<Evidence, BrowserError> {
        todo!()
    }

    /// Makes no call, so it works on a hung page too.
    pub(crate) fn activity(&self) -> Activity {
        todo!()
    }

    /// Every address that a top-level page has had, in order. Makes no call.
    pub(crate) fn visited(&self) -> Vec<Url> {
        todo!()
    }

    /// A JPEG of the viewport; `None` when the page shows a secret.
    pub(crate) async fn screenshot(&mut self) -> Result<Option<Vec<u8>>, BrowserError> {
        todo!()
    }

    /// Cookies and local storage, in Playwright's `storageState` format.
    pub(crate) async fn storage_state(&mut self) -> Result<serde_json::Value, BrowserError> {
        todo!()
    }
}
