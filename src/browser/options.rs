//! What a browser and a context are started with.

use std::path::PathBuf;

use crate::page::Emulation;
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

#[derive(Clone)]
pub(crate) struct ContextOptions {
    pub viewport: (u32, u32),
    pub locale: String,
    pub timezone: String,
    pub accept_dialogs: bool,
    pub emulation: Emulation,
    /// Cookies and storage to start with, in Playwright's `storageState` format.
    pub storage: Vec<serde_json::Value>,
    pub redactor: Redactor,
}
