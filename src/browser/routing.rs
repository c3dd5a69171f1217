//! Pauses a page's requests where something is to be added to them or answered in their server's place.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use chromiumoxide::cdp::browser_protocol::fetch::{
    self, AuthChallengeResponse, AuthChallengeResponseResponse, ContinueRequestParams, ContinueWithAuthParams,
    FailRequestParams, FulfillRequestParams, HeaderEntry,
};
use chromiumoxide::cdp::browser_protocol::network::{
    ErrorReason, SetBypassServiceWorkerParams, SetCacheDisabledParams,
};
use futures::future::{Either, join_all};
use serde_json::Value;
use url::{Origin, Url};

use super::context::{Context, FRAME_LIMIT};
use super::mock::{Mock, MockAnswer, MockHandle};
use super::routes::{Login, Routing};
use super::tabs::Tabs;
use super::wire::BrowserEvent;

impl Context {
    /// From now on it answers the requests that fit, ahead of the mocks before it.
    pub(crate) async fn mock(&self, mock: Mock) -> MockHandle {
        self.reroute(|routing| routing.mocks.add(mock)).await
    }

    /// From now on, each request to one of these origins has the headers.
    pub(crate) async fn send_headers(&self, origins: &[Origin], headers: Vec<(String, String)>) {
        self.reroute(|routing| (routing.origins, routing.headers) = (origins.to_vec(), headers)).await;
    }

    /// From now on, that origin gets this answer when it asks for a password.
    pub(crate) async fn log_in(&self, origin: Origin, login: Login) {
        self.reroute(|routing| drop(routing.logins.insert(origin, login))).await;
    }

    async fn reroute<T: Default>(&self, change: impl FnOnce(&mut Routing) -> T) -> T {
        let changed = self.tabs.change(|state| change(&mut state.routing));
        let (sessions, workers) = self.tabs.read(|state| (state.sessions.clone(), state.workers.clone()));
        let frames = sessions.iter().filter_map(|session| self.tabs.intercept(session)).map(Either::Left);
        let workers = workers.iter().filter_map(|session| self.tabs.bypass_service_worker(session)).map(Either::Right);
        // A frame that hangs or has gone makes no requests.
        join_all(frames.chain(workers).map(|reply| self.tabs.answer(reply, FRAME_LIMIT))).await;
        changed
    }
}

impl Tabs {
    /// `None` if nothing calls for it: it costs every request a call.
    pub(super) fn intercept(
        &self,
        session: &str,
    ) -> Option<impl Future<Output = Result<Value, super::link::CallError>> + use<>> {
        let (mocks, headers, logins) = self.read(|state| {
            let Routing { mocks, headers, logins, .. } = &state.routing;
            (!mocks.is_empty(), !headers.is_empty(), !logins.is_empty())
        });
        // What a cache or a service worker answers is never paused.
        drop(self.bypass_service_worker(session));
        if mocks {
            self.tell(session, SetCacheDisabledParams::new(true));
        }
        // The headless shell shows no prompt for a password. Full Chromium does, unless the challenge is cancelled.
        let prompts = !self.is_headless_shell();
        let enable = fetch::EnableParams { handle_auth_requests: Some(true), patterns: None };
        (mocks || headers || logins || prompts).then(|| self.send(session, enable))
    }

    /// A worker's requests are paused in its page's session, but it must be told this in its own.
    pub(super) fn bypass_service_worker(
        &self,
        session: &str,
    ) -> Option<impl Future<Output = Result<Value, super::link::CallError>> + use<>> {
        let is_needed = self.read(|state| !state.routing.mocks.is_empty() || !state.routing.headers.is_empty());
        is_needed.then(|| self.send(session, SetBypassServiceWorkerParams::new(true)))
    }

    pub(super) fn route(self: &Arc<Self>, paused: &BrowserEvent) {
        let (method, url) = (paused.text("/request/method"), paused.text("/request/url"));
        let sent = paused.params.pointer("/request/headers").and_then(Value::as_object).into_iter().flatten();
        let sent: Vec<(&str, &str)> = sent.filter_map(|(name, value)| Some((name.as_str(), value.as_str()?))).collect();
        let header =
            |wanted: &str| sent.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| *value);
        let preflight = header("Access-Control-Request-Method").filter(|_| method == "OPTIONS");
        let ((answer, delay), added) = self.read(|state| {
            let Routing { mocks, headers, origins, .. } = &state.routing;
            let asker =
                || header("Origin").or(header("Referer")).filter(|_| paused.text("/resourceType") != "Document");
            let answer = match preflight {
                Some(asked) if mocks.would_answer(asked, url) => {
                    let names = header("Access-Control-Request-Headers").unwrap_or("*");
                    let allowed = [("Access-Control-Allow-Methods", asked), ("Access-Control-Allow-Headers", names)];
                    let headers = allowed.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
                    (MockAnswer::Reply { status: 204, headers, body: Arc::default() }, Default::default())
                }
                Some(_) => Default::default(),
                None => mocks.answer([method, url, paused.text("/request/postData")], asker()),
            };
            (
                answer,
                if Url::parse(url).is_ok_and(|url| origins.contains(&url.origin())) {
                    headers.clone()
                } else {
                    Vec::new()
                },
            )
        });
        let overridden = (!added.is_empty()).then(|| merged(&sent, &added));
        let answer = match (answer, header("Origin")) {
            (MockAnswer::Reply { status, headers, body }, Some(origin)) => {
                let names = headers.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
                let shared = [
                    ("Access-Control-Allow-Origin", origin),
                    ("Access-Control-Allow-Credentials", "true"),
                    ("Access-Control-Expose-Headers", &names),
                ];
                MockAnswer::Reply { status, headers: merged(&shared, &headers), body }
            }
            (other, _) => other,
        };
        let (tabs, session, id) = (Arc::clone(self), paused.session().to_owned(), paused.text("/requestId").to_owned());
        let finish = move || tabs.finish_request(&session, id, answer, overridden);
        if delay.is_zero() {
            return finish();
        }
        tokio::spawn(async move {
            tokio::time::sleep(delay).await;
            finish();
        });
    }

    pub(super) fn finish_request(
        &self,
        session: &str,
        id: String,
        answer: MockAnswer,
        overridden: Option<Vec<(String, String)>>,
    ) {
        let entries = |headers: Vec<(String, String)>| {
            headers.into_iter().map(|(name, value)| HeaderEntry::new(name, value)).collect()
        };
        match answer {
            MockAnswer::Server => self.tell(
                session,
                ContinueRequestParams { headers: overridden.map(entries), ..ContinueRequestParams::new(id) },
            ),
            MockAnswer::Abort => self.tell(session, FailRequestParams::new(id, ErrorReason::Failed)),
            MockAnswer::Reply { status, headers, body } => {
                let phrase = reqwest::StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason());
                let reply = FulfillRequestParams {
                    response_headers: Some(entries(headers)),
                    response_phrase: Some(phrase.unwrap_or("Unknown").to_owned()),
                    body: Some(BASE64_STANDARD.encode(body).into()),
                    ..FulfillRequestParams::new(id, status)
                };
                self.tell(session, reply);
            }
        }
    }

    /// Without a login that is still untried, the 401 reaches the page.
    pub(super) fn answer_challenge(&self, challenge: &BrowserEvent) {
        let id = challenge.text("/requestId").to_owned();
        let asker = Url::parse(challenge.text("/authChallenge/origin"))
            .ok()
            .filter(|_| challenge.text("/authChallenge/source") != "Proxy");
        let login = self.change(|state| {
            let Routing { logins, challenged, .. } = &mut state.routing;
            logins.get(&asker?.origin()).filter(|_| challenged.insert(id.clone())).cloned()
        });
        let response = match login {
            Some(_) => AuthChallengeResponseResponse::ProvideCredentials,
            None => AuthChallengeResponseResponse::CancelAuth,
        };
        let (username, password) = login.unzip();
        self.tell(
            challenge.session(),
            ContinueWithAuthParams::new(id, AuthChallengeResponse { response, username, password }),
        );
    }
}

/// The weaker headers, unless the stronger have one of the same name, and the stronger.
fn merged(weaker: &[(&str, &str)], stronger: &[(String, String)]) -> Vec<(String, String)> {
    let kept = weaker.iter().filter(|(name, _)| stronger.iter().all(|(other, _)| !other.eq_ignore_ascii_case(name)));
    kept.map(|&(name, value)| (name.to_owned(), value.to_owned())).chain(stronger.iter().cloned()).collect()
}
