//! A run's connection to one model server: keep-alive, the rate limit, retries and a refused key.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use reqwest::StatusCode;
use serde_json::Value;
use tokio::time::{Instant, sleep};

use super::limit::Limit;
use super::meter::Call;
use super::reply::{Objection, Reply};
use super::state::clip;
use super::{Server, SettingsError};
use crate::decide::DecideError;
use crate::http::{self, cause};
use crate::text::Redactor;

const RETRIES: u32 = 2;
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
/// A server that asks for a longer wait than this would outlast the task.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const LARGEST_REPLY: usize = 4 << 20;
const LONGEST_MESSAGE: usize = 500;

pub(super) struct Failure {
    pub message: String,
    /// A smaller request might succeed.
    pub overflow: bool,
    pub objection: Option<Objection>,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self { message, overflow: false, objection: None }
    }
}

impl From<Failure> for DecideError {
    fn from(failure: Failure) -> Self {
        Self::Provider(failure.message)
    }
}

/// A successful reply.
pub(super) struct Answered {
    pub json: Value,
    request_id: Option<String>,
}

pub(super) struct Client {
    pub server: Server,
    http: reqwest::Client,
    limit: Limit,
    redactor: Redactor,
    key_accepted: AtomicBool,
    key_refusal: OnceLock<String>,
}

impl Client {
    pub(super) fn new(server: Server) -> Result<Self, SettingsError> {
        // Following a redirect would send the page to a host that the user never named.
        let http = http::client_for(&server.url).timeout(server.timeout).redirect(reqwest::redirect::Policy::none());
        Ok(Self {
            http: http.build().map_err(|error| SettingsError(format!("cannot use {server}: {}", cause(&error))))?,
            limit: Limit::per_minute(server.requests_per_minute),
            redactor: Redactor::new(server.key.clone()),
            key_accepted: AtomicBool::new(false),
            key_refusal: OnceLock::new(),
            server,
        })
    }

    pub(super) async fn post(&self, body: &Value, mut call: Call<'_>) -> Result<Answered, Failure> {
        let mut tries = 0;
        loop {
            self.await_turn(&mut call).await?;
            call.send(format!("{} did not answer", self.server));
            tries += 1;
            let (problem, asked_wait) = match self.send(body).await {
                Ok(reply) if reply.is_transient() => (self.refusal(&reply), reply.retry_after(jiff::Timestamp::now())),
                Ok(reply) => {
                    return self.conclude(&reply).inspect(|answered| call.count_tokens(&answered.json["usage"]));
                }
                Err(problem) => (problem, None),
            };
            if tries > RETRIES {
                return Err(format!("{problem}; tried {tries} times").into());
            }
            match asked_wait {
                Some(wait) if wait > LONGEST_WAIT => {
                    return Err(format!("{problem}; it asks us to wait {} s", wait.as_secs()).into());
                }
                Some(wait) => {
                    call.fail(problem);
                    self.limit.pause(Instant::now(), wait);
                }
                None => {
                    call.fail(problem);
                    sleep(FIRST_BACKOFF.mul_f64(f64::from(1 << (tries - 1)) * (1.0 - fastrand::f64() / 4.0))).await;
                }
            }
        }
    }

    /// The error for a successful reply that cannot be used.
    pub(super) fn invalid(&self, answered: &Answered, fault: &str) -> Failure {
        self.quote("gave an invalid answer, so nothing was done", fault, answered.request_id.as_deref()).into()
    }

    async fn await_turn(&self, call: &mut Call<'_>) -> Result<(), String> {
        let usable = || self.key_refusal.get().cloned().map_or(Ok(()), Err);
        usable()?;
        let wait = self.limit.reserve(Instant::now());
        if !wait.is_zero() {
            call.wait(format!("the rate limit for {} held a request back: lower --jobs", self.server));
            sleep(wait).await;
        }
        usable()
    }

    async fn send(&self, body: &Value) -> Result<Reply, String> {
        let mut request = self.http.post(self.server.url.clone()).json(body);
        if let Some(key) = &self.server.key {
            request = request.bearer_auth(key.expose());
        }
        let broken = |error: reqwest::Error| match error.is_timeout() {
            true => format!("{} did not answer within {:?}", self.server, self.server.timeout),
            false => format!("the connection to {} failed: {}", self.server, cause(&error.without_url())),
        };
        let mut response = request.send().await.map_err(broken)?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(broken)? {
            bytes.extend_from_slice(&chunk);
            if bytes.len() > LARGEST_REPLY {
                return Err(format!("{} sent more than {} MB", self.server, LARGEST_REPLY >> 20));
            }
        }
        let body = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Reply { status: response.status(), headers: response.headers().clone(), body })
    }

    fn conclude(&self, reply: &Reply) -> Result<Answered, Failure> {
        match (reply.status, reply.json()) {
            (status, Some(json)) if status.is_success() && reply.inner_error().is_none() => {
                self.key_accepted.store(true, Ordering::Relaxed);
                Ok(Answered { json, request_id: reply.request_id().map(str::to_owned) })
            }
            (status, None) if status.is_success() => {
                Err(self.quote("answered with something that is not JSON", &reply.message(), reply.request_id()).into())
            }
            (StatusCode::UNAUTHORIZED, _) => Err(self.refuse_key(reply)),
            // A firewall's 403, or one for a key that has worked, is about this request's content.
            (StatusCode::FORBIDDEN, Some(_)) if !self.key_accepted.load(Ordering::Relaxed) => {
                Err(self.refuse_key(reply))
            }
            _ => {
                let objection = reply.objection();
                Err(Failure {
                    message: self.refusal(reply),
                    overflow: objection == Some(Objection::Overflow),
                    objection,
                })
            }
        }
    }

    fn refuse_key(&self, reply: &Reply) -> Failure {
        let verb = if self.server.key.is_some() { "check" } else { "set" };
        let explain = || format!("{}; {verb} {}", self.refusal(reply), self.server.key_variable);
        self.key_refusal.get_or_init(explain).clone().into()
    }

    fn refusal(&self, reply: &Reply) -> String {
        let inner = reply.inner_status().map(|status| format!(" with error {status}")).unwrap_or_default();
        self.quote(&format!("answered {}{inner}", reply.status.as_u16()), &reply.message(), reply.request_id())
    }

    fn quote(&self, event: &str, words: &str, request_id: Option<&str>) -> String {
        let words = self.redactor.redact(words).split_whitespace().collect::<Vec<_>>().join(" ");
        let words = if words.is_empty() { words } else { format!(": {}", clip(&words, LONGEST_MESSAGE)) };
        let request_id = request_id.map(|id| format!(" (request id {id})")).unwrap_or_default();
        format!("{} {event}{words}{request_id}", self.server)
    }
}
