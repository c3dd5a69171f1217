//! From the address of a running browser to a WebSocket.

use std::time::Duration;

use async_tungstenite::WebSocketStream;
use async_tungstenite::tokio::TokioAdapter;
use async_tungstenite::tungstenite::handshake::client::generate_key;
use async_tungstenite::tungstenite::handshake::derive_accept_key;
use async_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use reqwest::header::{self, HeaderMap, HeaderValue};
use reqwest::{Response, StatusCode, Upgraded};
use serde_json::Value;
use url::Url;

use super::error::BrowserError;
use crate::http;

const CONNECT_LIMIT: Duration = Duration::from_secs(20);
/// How Chromium refuses to be called by any name but `localhost`, such as its container's.
const HOST_REFUSAL: &str = "Host header is specified and is not an IP address or localhost";

pub(super) type Socket = WebSocketStream<TokioAdapter<Upgraded>>;

/// Takes a `ws` address, or the `http` one that names it.
pub(super) async fn connect(address: &str) -> Result<Socket, BrowserError> {
    let connecting = async {
        let url = Url::parse(address).map_err(|error| Fault::Other(error.to_string()))?;
        let mut endpoint = Endpoint::new(&url)?;
        if !url.scheme().starts_with("ws") {
            return endpoint.discover().await?.open().await;
        }
        match endpoint.open().await {
            // A hosted browser has its socket at the root. Chromium's has a path that is new at each start.
            Err(Fault::Status(StatusCode::NOT_FOUND)) if url.path() == "/" => endpoint.discover().await?.open().await,
            opened => opened,
        }
    };
    let connected = tokio::time::timeout(CONNECT_LIMIT, connecting).await;
    connected.unwrap_or_else(|_| Err(Fault::Other("no answer".to_owned()))).map_err(|fault| {
        let mend = match fault {
            Fault::Status(StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN) => {
                "Check the token, or the user name and password, in --cdp-url"
            }
            _ => {
                "--cdp-url takes the address of a hosted browser, or of a Chromium that was started with \
                --remote-debugging-port"
            }
        };
        let address = without_credentials(address);
        BrowserError::Launch(format!("could not connect to the browser at {address}: {fault}. {mend}"))
    })
}

/// Hosted browsers carry their token in the address.
pub(super) fn without_credentials(address: &str) -> String {
    Url::parse(address).map_or_else(|_| "that address".to_owned(), |url| url.origin().ascii_serialization())
}

/// It quotes neither the address nor the reply, since both may hold the token.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("it answered {0}")]
    Status(StatusCode),
    #[error("{0}")]
    Other(String),
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        Self::Other(http::cause(&error.without_url()))
    }
}

struct Endpoint {
    /// `http` or `https`. Its user name and password go out as basic authentication.
    url: Url,
    client: reqwest::Client,
    /// The browser has refused its own name.
    as_localhost: bool,
}

impl Endpoint {
    fn new(address: &Url) -> Result<Self, Fault> {
        let mut url = address.clone();
        let scheme = if matches!(url.scheme(), "https" | "wss") { "https" } else { "http" };
        url.set_scheme(scheme).map_err(|()| Fault::Other("it names no WebSocket".to_owned()))?;
        // Chromium closes a connection after a refusal without saying so, so none is used twice.
        let client = http::client_for(&url).http1_only().http1_title_case_headers().pool_max_idle_per_host(0);
        // A proxy passes a WebSocket on only within a tunnel.
        let client = if scheme == "http" { client.no_proxy() } else { client };
        Ok(Self { url, client: client.build()?, as_localhost: false })
    }

    async fn get(&mut self, url: Url, mut headers: HeaderMap) -> Result<Response, Fault> {
        loop {
            if self.as_localhost {
                headers.insert(header::HOST, HeaderValue::from_static("localhost"));
            }
            let response = self.client.get(url.clone()).headers(headers.clone()).send().await?;
            let status = response.status();
            if status.is_success() || status.is_informational() {
                return Ok(response);
            }
            if self.as_localhost || !response.text().await.is_ok_and(|body| body.contains(HOST_REFUSAL)) {
                return Err(Fault::Status(status));
            }
            self.as_localhost = true;
        }
    }

    /// Asks where the WebSocket is.
    async fn discover(mut self) -> Result<Self, Fault> {
        let mut url = self.url.clone();
        url.set_path(&format!("{}/json/version", url.path().trim_end_matches('/')));
        let version: Value = self.get(url, HeaderMap::new()).await?.json().await.unwrap_or_default();
        let named = version["webSocketDebuggerUrl"].as_str().and_then(|address| Url::parse(address).ok());
        let named = named.ok_or_else(|| Fault::Other("it names no webSocketDebuggerUrl".to_owned()))?;
        // A browser knows nothing of the port mapping, the TLS or the token in front of it.
        let same = (named.host(), named.port()) == (self.url.host(), self.url.port());
        if !(same || self.as_localhost || (http::is_local(&named) && !http::is_local(&self.url))) {
            return Self::new(&named);
        }
        self.url.set_path(named.path());
        if named.query().is_some() {
            self.url.set_query(named.query());
        }
        Ok(self)
    }

    async fn open(&mut self) -> Result<Socket, Fault> {
        let key = generate_key();
        let headers = [
            (header::CONNECTION, "Upgrade"),
            (header::UPGRADE, "websocket"),
            (header::SEC_WEBSOCKET_VERSION, "13"),
            (header::SEC_WEBSOCKET_KEY, &key),
        ];
        let headers = headers.into_iter().filter_map(|(name, value)| Some((name, value.parse().ok()?)));
        let response = self.get(self.url.clone(), headers.collect()).await?;
        let accepted = response.headers().get(header::SEC_WEBSOCKET_ACCEPT);
        if accepted.is_none_or(|accepted| *accepted != derive_accept_key(key.as_bytes())) {
            return Err(Fault::Other(format!("it answered {}, and opened no WebSocket", response.status())));
        }
        // A screenshot or an observation is as large as the page makes it.
        let config = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        let stream = TokioAdapter::new(response.upgrade().await?);
        Ok(WebSocketStream::from_raw_socket(stream, Role::Client, Some(config)).await)
    }
}
