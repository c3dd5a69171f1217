//! The flags that choose and set up the browser.

use std::path::PathBuf;

use crate::browser::Launch;
use crate::text::Environment;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Browser")]
pub(super) struct BrowserFlags {
    /// The Chromium to start [env: JEV_BROWSER]
    #[arg(long, value_name = "PATH")]
    browser: Option<PathBuf>,
    /// Use the browser at this DevTools address, and start none
    #[arg(long, value_name = "URL", conflicts_with_all = ["browser", "headed"], value_parser = devtools_address)]
    cdp_url: Option<String>,
    /// Show the browser's window
    #[arg(long)]
    pub headed: bool,
    /// Start Chromium without its sandbox
    #[arg(long)]
    no_sandbox: bool,
    /// Accept certificates that are not valid
    #[arg(long)]
    ignore_https_errors: bool,
}

impl BrowserFlags {
    pub(super) fn may_have_window(&self) -> bool {
        self.headed || self.cdp_url.is_some()
    }

    pub(super) fn launch(&self, env: &Environment) -> Launch {
        Launch {
            executable: self.browser.clone().or_else(|| env.get("JEV_BROWSER").map(PathBuf::from)),
            cdp_url: self.cdp_url.clone(),
            headed: self.headed,
            no_sandbox: self.no_sandbox,
            ignore_https_errors: self.ignore_https_errors,
            withheld_env: Vec::new(),
        }
    }
}

fn devtools_address(text: &str) -> Result<String, &'static str> {
    let valid = url::Url::parse(text).is_ok_and(|url| matches!(url.scheme(), "http" | "https" | "ws" | "wss"));
    valid.then(|| text.to_owned()).ok_or("it must begin with http://, https://, ws:// or wss://")
}
