//! Chromium: launch, targets, observe, guard, act, gather evidence. The only user of chromiumoxide.

mod act;
mod attach;
mod context;
mod cookies;
mod downloads;
mod emulation;
mod evidence;
mod find;
mod hand;
mod keyboard;
mod link;
mod mock;
mod observe;
mod page_script;
mod pending;
mod picture;
mod pointer;
mod process;
mod remote;
mod reveal;
mod routing;
mod script;
mod secrets;
mod state;
mod storage;
mod tabs;
mod traffic;
mod typing;
mod wire;
mod writes;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::browser::GetVersionParams;
use chromiumoxide::cdp::browser_protocol::target::{FilterEntry, SetAutoAttachParams, TargetFilter};
use tokio::time::timeout;

pub(crate) use act::{Interruption, Payload};
pub(crate) use context::Context;
pub(crate) use cookies::CookieJar;
pub(crate) use hand::Heard;
pub(crate) use mock::{Mock, MockAnswer, MockHandle};
pub(crate) use observe::Sight;
pub(crate) use page_script::Returned;
pub(crate) use reveal::Scrolled;
pub(crate) use routing::{Login, take_login};

use self::link::Link;
use self::process::Process;
use self::wire::Wire;
use crate::page::Emulation;
use crate::text::Redactor;

/// How long a browser may take to start and answer, on a machine that is busy.
const START_LIMIT: Duration = Duration::from_secs(60);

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
pub(crate) struct Browser(Arc<Running>);

struct Running {
    link: Link,
    /// `None` for a remote browser, and once ours is closed.
    process: Mutex<Option<Process>>,
    description: Description,
    ignore_https_errors: bool,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.link.close();
    }
}

impl Browser {
    pub(crate) async fn start(launch: &Launch) -> Result<Self, BrowserError> {
        let (wire, mut process, location) = match &launch.cdp_url {
            Some(address) => (Wire::connect(address).await?, None, remote::without_credentials(address)),
            None => {
                let executable = find::executable(launch)?;
                let (process, wire) = Process::start(&executable, launch).await?;
                (wire, Some(process), executable.display().to_string())
            }
        };
        let link = Link::new(wire);
        let pages = TargetFilter::new([FilterEntry { exclude: None, r#type: Some("page".to_owned()) }]);
        let attach =
            SetAutoAttachParams { flatten: Some(true), filter: Some(pages), ..SetAutoAttachParams::new(true, true) };
        let greeting = futures::future::try_join(link.send(None, GetVersionParams {}), link.send(None, attach));
        let Ok(Ok((version, _))) = timeout(START_LIMIT, greeting).await else {
            link.close();
            return Err(BrowserError::Launch(match process.take() {
                Some(process) => process.explain_failure(&location).await,
                None => format!("the browser at {location} does not answer the DevTools protocol"),
            }));
        };
        let description = Description {
            location,
            version: version["product"].as_str().unwrap_or_default().to_owned(),
            sandboxed: process.as_ref().map(|process| process.sandboxed),
        };
        let (process, ignore_https_errors) = (Mutex::new(process), launch.ignore_https_errors);
        Ok(Self(Arc::new(Running { link, process, description, ignore_https_errors })))
    }

    /// The executable or address, the product version, and whether the sandbox is on.
    pub(crate) async fn describe(&self) -> Result<Description, BrowserError> {
        Ok(self.0.description.clone())
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.0.link.is_open()
    }

    /// A new browser context with one blank page.
    pub(crate) async fn open(&self, options: ContextOptions) -> Result<Context, BrowserError> {
        Context::open(self.clone(), options).await
    }

    /// Ends a browser of ours with its process group, and removes its profile.
    pub(crate) async fn close(&self) {
        self.0.link.close();
        let process = self.0.process.lock().ok().and_then(|mut process| process.take());
        if let Some(process) = process {
            process.end().await;
        }
    }
}

#[derive(Clone)]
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
    pub emulation: Emulation,
    /// Cookies and storage to start with, in Playwright's `storageState` format.
    pub storage: Vec<serde_json::Value>,
    pub redactor: Redactor,
}
