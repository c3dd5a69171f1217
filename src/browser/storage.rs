//! Cookies and each origin's storage, in and out, in Playwright's `storageState` format, with `sessionStorage` added.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use chromiumoxide::cdp::browser_protocol::fetch;
use chromiumoxide::cdp::browser_protocol::network::SetBypassServiceWorkerParams;
use chromiumoxide::cdp::browser_protocol::page::ResetNavigationHistoryParams;
use serde_json::{Value, json};

use super::bundle::bundle;
use super::context::Context;
use super::error::{BrowserError, Interruption};
use super::mock::MockAnswer;
use super::tabs::{CALL_LIMIT, Tabs};
use super::wire::{BrowserEvent, Untyped};

const COOKIE_FIELDS: [&str; 9] =
    ["name", "value", "url", "domain", "path", "expires", "httpOnly", "secure", "sameSite"];
const STORES: [&str; 4] = ["localStorage", "sessionStorage", "indexedDB", "opfs"];
const CROSS_SITE: &str = "_crHasCrossSiteAncestor";

fn listed<'a>(state: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    state[key].as_array().into_iter().flatten()
}

/// The fields that the protocol and the file format share. Both have -1 for a cookie that does not expire.
fn shared_fields(cookie: &Value) -> Value {
    let given = COOKIE_FIELDS.into_iter().filter_map(|field| Some((field, cookie.get(field)?.clone())));
    given.filter(|(field, value)| *field != "expires" || value.as_f64().is_some_and(|time| time >= 0.0)).collect()
}

fn cookie_to_set(saved: &Value) -> Value {
    let mut cookie = shared_fields(saved);
    if let Some(site) = saved["partitionKey"].as_str().filter(|site| !site.is_empty()) {
        cookie["partitionKey"] = json!({ "topLevelSite": site, "hasCrossSiteAncestor": saved[CROSS_SITE] != false });
    }
    cookie
}

fn cookie_to_save(held: &Value) -> Value {
    let mut cookie = shared_fields(held);
    if let Some(key) = held.get("partitionKey") {
        (cookie["partitionKey"], cookie[CROSS_SITE]) =
            (key["topLevelSite"].clone(), key["hasCrossSiteAncestor"].clone());
    }
    cookie
}

fn unusable(what: &str) -> impl Fn(Interruption) -> BrowserError {
    move |error| match error {
        Interruption::Stale(cause) => {
            BrowserError::Failed(format!("{what} of the storage state cannot be set: {cause}"))
        }
        Interruption::Failed(error) => error,
    }
}

impl Context {
    pub(super) async fn seed(&self) -> Result<(), BrowserError> {
        let all = |key| self.tabs.options.storage.iter().flat_map(move |state| listed(state, key));
        let cookies: Vec<Value> = all("cookies").map(cookie_to_set).collect();
        if !cookies.is_empty() {
            self.lease.set_cookies(cookies).await.map_err(unusable("a cookie"))?;
        }
        let stocked = all("origins").filter(|saved| STORES.iter().any(|store| listed(saved, store).next().is_some()));
        let visits: Vec<_> = stocked.filter_map(|saved| Some((saved["origin"].as_str()?, saved))).collect();
        if !visits.is_empty() {
            self.go_offline().await?;
            for (origin, saved) in visits {
                self.navigate(origin).await?;
                let fault = self.on_storage(&format!("restoreStorage({})", Value::from(saved.to_string()))).await?;
                if !fault.is_empty() {
                    return Err(BrowserError::Failed(format!("the storage of {origin} cannot be restored: {fault}")));
                }
            }
            self.come_online().await?;
        }
        self.add_passkeys(all("credentials").collect()).await.map_err(unusable("a passkey"))
    }

    async fn add_passkeys(&self, passkeys: Vec<&Value>) -> Result<(), Interruption> {
        if passkeys.is_empty() {
            return Ok(());
        }
        let session = self.tabs.session();
        self.tabs.call(&session, Untyped("WebAuthn.enable", json!({}))).await?;
        let options = json!({ "protocol": "ctap2", "transport": "internal", "hasResidentKey": true, "hasUserVerification": true, "isUserVerified": true });
        let added = self
            .tabs
            .call(&session, Untyped("WebAuthn.addVirtualAuthenticator", json!({ "options": options })))
            .await?;
        for saved in passkeys {
            let bytes = |key: &str| {
                let decoded =
                    BASE64_URL_SAFE_NO_PAD.decode(saved[key].as_str().unwrap_or_default().trim_end_matches('='));
                BASE64_STANDARD.encode(decoded.unwrap_or_default())
            };
            let credential = json!({
                "credentialId": bytes("id"),
                "isResidentCredential": true,
                "rpId": saved["rpId"],
                "privateKey": bytes("privateKey"),
                "userHandle": bytes("userHandle"),
                "signCount": saved["signCount"].as_u64().unwrap_or(0),
            });
            let passkey = json!({ "authenticatorId": added["authenticatorId"], "credential": credential });
            self.tabs.call(&session, Untyped("WebAuthn.addCredential", passkey)).await?;
        }
        Ok(())
    }

    /// With the names of the stores of IndexedDB that have a record which cannot be copied.
    /// If the context has been on other origins too, the page is left for them.
    pub(crate) async fn storage_state(&mut self) -> Result<(Value, Vec<String>), BrowserError> {
        let cookies: Vec<Value> = self.lease.cookies().await?.iter().map(cookie_to_save).collect();
        let all = |key| self.tabs.options.storage.iter().flat_map(move |state| listed(state, key));
        let mut origins: BTreeSet<String> =
            all("origins").filter_map(|saved| saved["origin"].as_str().map(str::to_owned)).collect();
        origins.extend(self.visited().iter().map(|url| url.origin().ascii_serialization()));
        origins.retain(|origin| origin.starts_with("http"));
        let mut answers = Vec::new();
        if let Some(origin) =
            self.page_world().await?.map(|(_, origin)| origin).filter(|origin| origins.contains(origin))
            && let Ok(answer) = self.on_storage("saveStorage()").await
        {
            answers.push(answer);
            origins.remove(&origin);
        }
        if !origins.is_empty() {
            self.go_offline().await?;
            for origin in origins {
                self.navigate(&origin).await?;
                answers.push(self.on_storage("saveStorage()").await?);
            }
            self.come_online().await?;
        }
        let answers: Vec<Value> = answers.iter().filter_map(|answer| serde_json::from_str(answer).ok()).collect();
        let lost =
            answers.iter().flat_map(|answer| listed(answer, "lost")).filter_map(Value::as_str).map(str::to_owned);
        // Files and passkeys are not read back, so what it began with is handed on.
        let files =
            all("origins").filter_map(|saved| Some(json!({ "origin": saved["origin"], "opfs": saved.get("opfs")? })));
        let origins: Vec<Value> = answers.iter().map(|answer| answer["saved"].clone()).chain(files).collect();
        let state =
            json!({ "cookies": cookies, "origins": origins, "credentials": all("credentials").collect::<Vec<_>>() });
        Ok((state, lost.collect()))
    }

    async fn on_storage(&self, call: &str) -> Result<String, BrowserError> {
        let modules =
            [include_str!("scripts/stored-value.js"), include_str!("scripts/storage.js"), &format!("return {call};")];
        let answer = self.tabs.evaluate(CALL_LIMIT, &self.tabs.top().await?, bundle(&modules)).await?;
        Ok(answer["value"].as_str().unwrap_or_default().to_owned())
    }

    /// Only a document can reach an origin's storage, and only this tab its session storage. So the tab opens an
    /// empty document on each origin, which no server hears of.
    async fn go_offline(&self) -> Result<(), BrowserError> {
        let session = self.tabs.session();
        self.tabs.change(|state| (state.unrecorded, state.offline_session) = (true, Some(session.clone())));
        self.tabs.tell(&session, SetBypassServiceWorkerParams::new(true));
        Ok(self.tabs.call(&session, fetch::EnableParams::default()).await.map(drop)?)
    }

    async fn come_online(&self) -> Result<(), BrowserError> {
        let session = self.tabs.session();
        self.navigate("about:blank").await?;
        self.tabs.tell(&session, ResetNavigationHistoryParams {});
        self.tabs.tell(&session, SetBypassServiceWorkerParams::new(false));
        self.tabs.call(&session, fetch::DisableParams {}).await?;
        self.tabs.change(|state| (state.unrecorded, state.offline_session) = (false, None));
        drop(self.tabs.intercept(&session));
        Ok(())
    }
}

impl Tabs {
    pub(super) fn answer_blank(&self, paused: &BrowserEvent) {
        let headers = [("Content-Type", "text/html"), ("Cache-Control", "no-store")]
            .map(|(name, value)| (name.to_owned(), value.to_owned()));
        let blank = MockAnswer::Reply { status: 200, headers: headers.into(), body: Default::default() };
        self.finish_request(paused.session(), paused.text("/requestId").to_owned(), blank, None);
    }
}
