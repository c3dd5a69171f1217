//! Sets up each new tab, out-of-process frame and worker while it is paused, so that nothing it does is missed.

use std::sync::Arc;

use chromiumoxide::cdp::browser_protocol::{emulation, network, page, security, target};
use chromiumoxide::cdp::js_protocol::runtime;

use super::bundle::{CLIPBOARD_BINDING, MOMENT_BINDING, RECEIPT_BINDING, WORLD};
use super::tabs::Tabs;
use super::wire::BrowserEvent;

/// Of a request's body, in bytes: a longer one is not told.
const BODY_LIMIT: i64 = 1 << 20;

impl Tabs {
    pub(super) fn adopt(self: &Arc<Self>, event: &BrowserEvent) {
        let url = event.text("/targetInfo/url");
        let is_browser_ui = ["chrome:", "chrome-untrusted:", "devtools:"].iter().any(|scheme| url.starts_with(scheme));
        let session = event.text("/sessionId").to_owned();
        match event.text("/targetInfo/type") {
            "page" if !is_browser_ui && event.text("/targetInfo/subtype").is_empty() => {
                self.change(|state| state.open_tab(event));
                self.configure_tab(&session);
            }
            // Chromium routes input between processes by what it has drawn.
            "iframe" => self.draw(),
            "worker" => {
                self.change(|state| state.workers.push(session.clone()));
                self.listen(&session);
                drop(self.bypass_service_worker(&session));
                self.clock_script()
                    .into_iter()
                    .for_each(|script| self.tell(&session, runtime::EvaluateParams::new(script)));
                return self.tell(&session, runtime::RunIfWaitingForDebuggerParams {});
            }
            _ => return self.link.release(event),
        }
        self.change(|state| state.sessions.push(session.clone()));
        self.configure_frames(&session);
        let children =
            target::SetAutoAttachParams { flatten: Some(true), ..target::SetAutoAttachParams::new(true, true) };
        self.tell(&session, children);
        // Its reply comes from the renderer, after those to the settings. A navigation that began before then
        // would overtake them, and its document would load unseen.
        let (tabs, resumed) = (Arc::clone(self), self.send(&session, runtime::RunIfWaitingForDebuggerParams {}));
        tokio::spawn(async move {
            let _ = resumed.await;
            tabs.change(|state| {
                state.tabs.iter_mut().filter(|tab| tab.session == session).for_each(|tab| tab.ready = true)
            });
        });
    }

    fn configure_tab(&self, session: &str) {
        self.emulate_in_tab(session);
        if self.ignore_https_errors {
            self.tell(session, security::SetIgnoreCertificateErrorsParams::new(true));
        }
    }

    /// For its exceptions and its requests.
    fn listen(&self, session: &str) {
        self.tell(session, runtime::EnableParams::default());
        // No answer's body is ever asked for, so none is kept.
        let unbuffered = Some(0);
        self.tell(
            session,
            network::EnableParams {
                max_total_buffer_size: unbuffered,
                max_resource_buffer_size: unbuffered,
                max_post_data_size: Some(BODY_LIMIT),
                ..Default::default()
            },
        );
    }

    fn configure_frames(&self, session: &str) {
        self.tell(session, page::EnableParams::default());
        self.listen(session);
        drop(self.intercept(session));
        for name in [RECEIPT_BINDING, MOMENT_BINDING, CLIPBOARD_BINDING] {
            self.tell(
                session,
                runtime::AddBindingParams { name: name.into(), execution_context_name: Some(WORLD.into()) },
            );
        }
        self.bind_hand(session);
        // The first tab's blank page is as good as never read.
        let is_first = self.read(|state| state.sessions.len() == 1 && state.visited.is_empty());
        self.change(|state| state.blank_lacks_scripts |= is_first);
        self.add_scripts(session, !is_first);
        self.tell(session, page::SetInterceptFileChooserDialogParams::new(true));
        self.tell(session, emulation::SetFocusEmulationEnabledParams::new(true));
        self.emulate_in_frames(session);
    }
}
