//! Cancels full Chromium's prompt for an HTTP password, so that a 401 reaches the page as it does in the shell.

use chromiumoxide::cdp::browser_protocol::fetch::{
    AuthChallengeResponse, AuthChallengeResponseResponse, ContinueRequestParams, ContinueWithAuthParams, EnableParams,
};

use super::tabs::Tabs;
use super::wire::Event;

/// Whether the browser with this product version has such a prompt.
pub(super) fn is_shown_by(product: &str) -> bool {
    !product.starts_with("HeadlessChrome/")
}

impl Tabs {
    /// Chromium tells of a challenge only for a request that it has paused, so this costs every request a call.
    pub(super) fn watch_challenges(&self, session: &str) {
        if self.prompts_for_login {
            self.tell(session, EnableParams { handle_auth_requests: Some(true), patterns: None });
        }
    }

    pub(super) fn resume_request(&self, paused: &Event) {
        self.tell(paused.session(), ContinueRequestParams::new(paused.text("/requestId").to_owned()));
    }

    pub(super) fn cancel_challenge(&self, challenge: &Event) {
        let cancel = AuthChallengeResponse::new(AuthChallengeResponseResponse::CancelAuth);
        self.tell(challenge.session(), ContinueWithAuthParams::new(challenge.text("/requestId").to_owned(), cancel));
    }
}
