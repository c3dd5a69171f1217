//! A context's cookies, for requests that the runner makes itself.

use std::sync::Arc;

use chromiumoxide::cdp::browser_protocol::storage::GetCookiesParams;
use cookie::Cookie;
use serde_json::{Value, json};
use url::Url;

use super::context::{Context, Lease};
use super::error::Interruption;
use super::wire::Untyped;
use crate::http::is_local;

/// It keeps the context open, and works whatever state the page is in.
#[derive(Clone)]
pub(crate) struct CookieJar {
    lease: Arc<Lease>,
    /// As they were last seen: a clean-up must still be possible once the browser has died.
    known: Vec<Value>,
}

impl Context {
    pub(crate) fn cookie_jar(&self) -> CookieJar {
        CookieJar { lease: Arc::clone(&self.lease), known: Vec::new() }
    }
}

impl Lease {
    /// As the protocol has them.
    pub(super) async fn cookies(&self) -> Result<Vec<Value>, Interruption> {
        let mut reply = self.call(GetCookiesParams { browser_context_id: Some(self.id.clone().into()) }).await?;
        Ok(reply["cookies"].as_array_mut().map(std::mem::take).unwrap_or_default())
    }

    pub(super) async fn set_cookies(&self, cookies: Vec<Value>) -> Result<(), Interruption> {
        self.call(Untyped("Storage.setCookies", json!({ "cookies": cookies, "browserContextId": self.id })))
            .await
            .map(drop)
    }
}

impl CookieJar {
    /// The value of the `Cookie` header for a request to this address; empty if it has none.
    pub(crate) async fn header_for(&mut self, url: &Url) -> String {
        if let Ok(cookies) = self.lease.cookies().await {
            self.known = cookies;
        }
        let text = |cookie: &Value, key: &str| cookie[key].as_str().unwrap_or_default().to_owned();
        let is_sent = |cookie: &&Value| {
            let (domain, path) = (text(cookie, "domain"), text(cookie, "path"));
            let on_host =
                domain.strip_prefix('.').map_or(url.host_str() == Some(&domain), |domain| is_under(url, domain));
            let on_path = url
                .path()
                .strip_prefix(&path)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || path.ends_with('/'));
            let site = cookie["partitionKey"]["topLevelSite"].as_str().and_then(|site| Url::parse(site).ok());
            let in_partition = site.is_none_or(|site| site.host_str().is_some_and(|site| is_under(url, site)));
            on_host && on_path && in_partition && (cookie["secure"] != true || url.scheme() == "https" || is_local(url))
        };
        let mut sent: Vec<&Value> = self.known.iter().filter(is_sent).collect();
        sent.sort_by_key(|cookie| std::cmp::Reverse(text(cookie, "path").len()));
        sent.iter()
            .map(|cookie| format!("{}={}", text(cookie, "name"), text(cookie, "value")))
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// Takes a `Set-Cookie` header of the answer from this address. One that a browser would refuse is passed over.
    pub(crate) async fn keep(&self, url: &Url, header: &str) {
        let Ok(given) = Cookie::parse(header) else { return };
        if given.domain().is_some_and(|domain| !is_under(url, &domain.to_lowercase())) {
            return;
        }
        let folder = url.path().rsplit_once('/').map(|(folder, _)| folder).filter(|folder| !folder.is_empty());
        let mut cookie = json!({
            "name": given.name(),
            "value": given.value(),
            "url": url.origin().ascii_serialization(),
            "path": given.path().filter(|path| path.starts_with('/')).or(folder).unwrap_or("/"),
            "secure": given.secure().unwrap_or(false),
            "httpOnly": given.http_only().unwrap_or(false),
        });
        let lifetime =
            given.max_age().map(|age| jiff::Timestamp::now().as_second().saturating_add(age.whole_seconds()));
        let optional = [
            ("domain", given.domain().filter(|_| url.domain().is_some()).map(|domain| json!(format!(".{domain}")))),
            ("sameSite", given.same_site().map(|rule| json!(rule.to_string()))),
            (
                "expires",
                lifetime.or(given.expires_datetime().map(|time| time.unix_timestamp())).map(|time| json!(time.max(1))),
            ),
        ];
        for (key, value) in optional {
            value.into_iter().for_each(|value| cookie[key] = value);
        }
        let _ = self.lease.set_cookies(vec![cookie]).await;
    }
}

fn is_under(url: &Url, domain: &str) -> bool {
    url.host_str().and_then(|host| host.strip_suffix(domain)).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}
