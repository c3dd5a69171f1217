//! Chromium: launch, targets, observe, guard, act, gather evidence. The only user of chromiumoxide.
//!
//! Imports go one way: the connection (`wire`, `link`), what its events tell (`state`), one context's calls (`tabs`),
//! the `context`, and then a file for each thing that a context can do.

mod act;
mod attach;
mod bundle;
mod context;
mod cookies;
mod downloads;
mod emulation;
mod error;
mod evidence;
mod find;
mod hand;
mod heard;
mod keyboard;
mod link;
mod mock;
mod observe;
mod options;
mod page_script;
mod pending;
mod picture;
mod pointer;
mod process;
mod remote;
mod reveal;
mod routes;
mod routing;
mod running;
mod script;
mod secrets;
mod state;
mod storage;
mod tabs;
mod traffic;
mod typing;
mod wire;
mod world;
mod writes;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::browser::GetVersionParams;
use chromiumoxide::cdp::browser_protocol::target::{FilterEntry, SetAutoAttachParams, TargetFilter};
use tokio::time::timeout;

pub(crate) use act::Payload;
pub(crate) use context::Context;
pub(crate) use cookies::CookieJar;
pub(crate) use error::{BrowserError, Interruption};
pub(crate) use heard::Heard;
pub(crate) use mock::{Mock, MockAnswer, MockHandle};
pub(crate) use observe::Sight;
pub(crate) use options::{ContextOptions, Launch};
pub(crate) use page_script::Returned;
pub(crate) use reveal::Scrolled;
pub(crate) use routes::{Login, take_login};
pub(crate) use running::Description;

use self::link::Link;
use self::process::Process;
use self::running::Running;
use self::wire::Wire;

/// How long a browser may take to start and answer, on a machine that is busy.
const START_LIMIT: Duration = Duration::from_secs(60);

/// Cheap to clone; every clone is the same browser.
#[derive(Clone)]
pub(crate) struct Browser(Arc<Running>);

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
        Context::open(Arc::clone(&self.0), options).await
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
