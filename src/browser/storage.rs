//! Cookies and local storage, in and out, in Playwright's `storageState` format.

use std::collections::BTreeSet;

use chromiumoxide::cdp::browser_protocol::fetch::{self, FulfillRequestParams, HeaderEntry};
use chromiumoxide::cdp::browser_protocol::network::{CookieParam, SetBypassServiceWorkerParams};
use chromiumoxide::cdp::browser_protocol::storage::{GetCookiesParams, SetCookiesParams};
use chromiumoxide::cdp::browser_protocol::target::CloseTargetParams;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::BrowserError;
use super::act::Interruption;
use super::context::Context;
use super::tabs::{CALL_LIMIT, Tabs};
use super::wire::Event;

const COOKIE_FIELDS: [&str; 9] =
    ["name", "value", "url", "domain", "path", "expires", "httpOnly", "secure", "sameSite"];

fn listed<'a>(state: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    state[key].as_array().into_iter().flatten()
}

/// The fields that the protocol and the file format share.
fn shared_fields(cookie: &Value) -> Value {
    COOKIE_FIELDS.into_iter().filter_map(|field| Some((field, cookie.get(field)?.clone()))).collect()
}

impl Context {
    pub(super) async fn seed(&self) -> Result<(), BrowserError> {
        let states = &self.tabs.options.storage;
        let unusable = |cause| BrowserError::Failed(format!("a cookie of the storage state cannot be set: {cause}"));
        let cookies = states.iter().flat_map(|state| listed(state, "cookies")).map(|cookie| {
            let mut cookie: CookieParam = serde_json::from_value(shared_fields(cookie))?;
            cookie.expires = cookie.expires.filter(|expires| *expires.inner() >= 0.0);
            Ok(cookie)
        });
        let cookies = cookies.collect::<serde_json::Result<Vec<_>>>().map_err(|error| unusable(error.to_string()))?;
        if !cookies.is_empty() {
            let command = SetCookiesParams { cookies, browser_context_id: Some(self.id.clone().into()) };
            self.tabs.call("", command).await.map_err(|error| match error {
                Interruption::Stale(cause) => unusable(cause),
                Interruption::Failed(error) => error,
            })?;
        }
        let origins = states.iter().flat_map(|state| listed(state, "origins"));
        let stocked = origins.filter(|origin| listed(origin, "localStorage").next().is_some());
        let visits =
            stocked.filter_map(|origin| Some((origin["origin"].as_str()?.to_owned(), origin["localStorage"].clone())));
        self.visit_storage(visits.collect()).await.map(drop)
    }

    /// Cookies and local storage, in Playwright's `storageState` format.
    pub(crate) async fn storage_state(&mut self) -> Result<Value, BrowserError> {
        let jar = self.tabs.call("", GetCookiesParams { browser_context_id: Some(self.id.clone().into()) }).await?;
        let cookies: Vec<Value> = listed(&jar, "cookies").map(shared_fields).collect();
        let seeded = self.tabs.options.storage.iter().flat_map(|state| listed(state, "origins"));
        let mut origins: BTreeSet<String> =
            seeded.filter_map(|origin| origin["origin"].as_str().map(str::to_owned)).collect();
        origins.extend(self.visited().iter().map(|url| url.origin().ascii_serialization()));
        let visits = origins.into_iter().filter(|origin| origin.starts_with("http")).map(|origin| (origin, json!([])));
        Ok(json!({ "cookies": cookies, "origins": self.visit_storage(visits.collect()).await? }))
    }

    /// Adds the items to each origin's local storage, and returns all that each holds. Only a document can reach
    /// that storage, so a spare tab opens an empty one on each origin, which no server hears of.
    async fn visit_storage(&self, visits: Vec<(String, Value)>) -> Result<Vec<Value>, BrowserError> {
        if visits.is_empty() {
            return Ok(Vec::new());
        }
        self.tabs.change(|state| state.unrecorded = true);
        let (spare, session) = (self.new_tab().await?, self.tabs.session());
        self.tabs.change(|state| state.spare_session = Some(session.clone()));
        self.tabs.tell(&session, SetBypassServiceWorkerParams::new(true));
        self.tabs.call(&session, fetch::EnableParams::default()).await?;
        let mut stored = Vec::new();
        for (origin, items) in visits {
            self.navigate(&origin).await?;
            let items: Value = self.tabs.run(&self.tabs.top().await?, "exchangeStorage", items).await?;
            stored.push(json!({ "origin": origin, "localStorage": items }));
        }
        self.tabs.call("", CloseTargetParams::new(spare.clone())).await?;
        self.tabs.until(Instant::now() + CALL_LIMIT, |state| state.tabs.iter().all(|tab| tab.target != spare)).await?;
        self.tabs.change(|state| state.unrecorded = false);
        Ok(stored)
    }
}

impl Tabs {
    pub(super) fn answer_blank(&self, paused: &Event) {
        let blank = FulfillRequestParams {
            response_headers: Some(vec![HeaderEntry::new("Content-Type", "text/html")]),
            body: Some(String::new().into()),
            ..FulfillRequestParams::new(paused.text("/requestId").to_owned(), 200)
        };
        self.tell(paused.session(), blank);
    }
}
