//! A browser that runs for as long as anything holds it.

use std::sync::Mutex;

use super::link::Link;
use super::process::Process;

pub(super) struct Running {
    pub link: Link,
    /// `None` for a remote browser, and once ours is closed.
    pub process: Mutex<Option<Process>>,
    pub description: Description,
    pub ignore_https_errors: bool,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.link.close();
    }
}

#[derive(Clone)]
pub(crate) struct Description {
    pub location: String,
    pub version: String,
    /// `None` for a remote browser.
    pub sandboxed: Option<bool>,
}
