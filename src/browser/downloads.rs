//! Downloads: always noted, and accepted only while a check wants them.

use std::path::Path;

use chromiumoxide::cdp::browser_protocol::browser::{SetDownloadBehaviorBehavior, SetDownloadBehaviorParams};

use super::context::Context;
use super::error::BrowserError;
use super::state::State;
use super::wire::BrowserEvent;
use crate::page::{Download, DownloadState};

const SIZE_LIMIT: u64 = 64 << 20;

impl State {
    pub(super) fn note_download(&mut self, name: &str, event: &BrowserEvent) {
        let (id, downloads) = (event.text("/guid"), &mut self.activity.downloads);
        match downloads.iter_mut().find(|download| download.id == id) {
            None if name == "downloadWillBegin" => {
                let unread = DownloadState::Unread("it was not accepted, as none of a remote browser's is");
                let state = if self.accepts_downloads { DownloadState::Begun } else { unread };
                downloads.push(Download {
                    id: id.to_owned(),
                    name: event.text("/suggestedFilename").to_owned(),
                    state,
                });
            }
            Some(Download { state: state @ (DownloadState::Begun | DownloadState::Receiving), .. }) => {
                if event.text("/state") == "canceled" {
                    *state = DownloadState::Failed;
                } else if event.params["receivedBytes"].as_f64().is_some_and(|bytes| bytes > 0.0) {
                    *state = DownloadState::Receiving;
                }
            }
            _ => {}
        }
    }
}

impl Context {
    /// A remote browser's stay refused, since their files would be on another machine.
    pub(crate) async fn accept_downloads(&mut self, accept: bool) -> Result<(), BrowserError> {
        if accept == self.tabs.read(|state| state.accepts_downloads)
            || self.lease.browser.description.sandboxed.is_none()
        {
            return Ok(());
        }
        if self.download_folder.is_none() {
            let folder = tempfile::Builder::new().prefix("jev-run-downloads-").tempdir();
            let failed = |error| BrowserError::Failed(format!("cannot make a folder for downloads: {error}"));
            self.download_folder = Some(folder.map_err(failed)?);
        }
        let folder = self.download_folder.as_ref().filter(|_| accept).map(|folder| folder.path());
        self.tabs.call("", self.download_behavior(folder)).await?;
        self.tabs.change(|state| state.accepts_downloads = accept);
        Ok(())
    }

    /// Each file is named by the browser, never by the page.
    pub(super) fn download_behavior(&self, folder: Option<&Path>) -> SetDownloadBehaviorParams {
        let behavior = folder.map_or(SetDownloadBehaviorBehavior::Deny, |_| SetDownloadBehaviorBehavior::AllowAndName);
        SetDownloadBehaviorParams {
            browser_context_id: Some(self.lease.id.clone().into()),
            download_path: folder.map(|folder| folder.display().to_string()),
            ..SetDownloadBehaviorParams::new(behavior)
        }
    }

    /// Reads the files that have arrived. One has its final name only once it is whole, and that is a surer sign
    /// than the events, which end with the tab that began it.
    pub(super) async fn collect_downloads(&self) {
        let Some(folder) = &self.download_folder else { return };
        let downloads = self.tabs.read(|state| state.activity.downloads.clone());
        for (place, download) in downloads.iter().enumerate() {
            let path = folder.path().join(&download.id);
            let arrived = match tokio::fs::metadata(&path).await {
                _ if !matches!(download.state, DownloadState::Begun | DownloadState::Receiving) => continue,
                Ok(file) if file.len() > SIZE_LIMIT => DownloadState::Unread("it is larger than the limit of 64 MiB"),
                Ok(_) => tokio::fs::read(&path)
                    .await
                    .map_or(DownloadState::Failed, |bytes| DownloadState::Complete(bytes.into())),
                Err(_) => continue,
            };
            self.tabs.change(|state| state.activity.downloads[place].state = arrived);
        }
    }
}
