//! The two ways that protocol messages travel: a WebSocket, or the pipe of a browser of our own.

use std::time::Duration;

use chromiumoxide::Connection;
use chromiumoxide::error::CdpError;
use chromiumoxide::types::{CallId, EventMessage, Message, Method, MethodId};
use futures::StreamExt;
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::BrowserError;

const CONNECT_LIMIT: Duration = Duration::from_secs(20);

/// Unlike chromiumoxide's own events, it keeps its session and survives fields that are newer than the crate.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Event {
    pub method: String,
    pub session_id: Option<String>,
    #[serde(default)]
    pub params: Value,
}

impl Event {
    /// The string at a JSON pointer in the parameters, or an empty one.
    pub(super) fn text(&self, pointer: &str) -> &str {
        self.params.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
    }

    pub(super) fn session(&self) -> &str {
        self.session_id.as_deref().unwrap_or_default()
    }
}

impl Method for Event {
    fn identifier(&self) -> MethodId {
        self.method.clone().into()
    }
}

impl EventMessage for Event {
    fn session_id(&self) -> Option<&str> {
        self.session_id.as_deref()
    }
}

pub(super) enum Wire {
    Socket(Box<Connection<Event>>),
    /// It opens no port to the machine's other users, and no TCP delay holds back commands that are sent in a row.
    #[cfg(unix)]
    Pipe(pipe::Pipe),
}

impl Wire {
    #[cfg(unix)]
    pub(super) fn pipe(stream: tokio::net::UnixStream) -> Self {
        Self::Pipe(pipe::Pipe::new(stream))
    }

    /// Takes a `ws` address, or the `http` one that names it.
    pub(super) async fn connect(address: &str) -> Result<Self, BrowserError> {
        let connecting = async {
            let socket = socket_address(address).await?;
            Connection::connect(socket).await.map_err(|error| error.to_string())
        };
        let connected = tokio::time::timeout(CONNECT_LIMIT, connecting).await.unwrap_or(Err("no answer".to_owned()));
        connected.map(|connection| Self::Socket(Box::new(connection))).map_err(|cause| {
            BrowserError::Launch(format!(
                "could not connect to the browser at {}: {cause}. --cdp-url takes the http:// or ws:// address of a \
                 Chromium that was started with --remote-debugging-port",
                without_credentials(address)
            ))
        })
    }

    /// `None` when the browser is gone.
    pub(super) async fn send(&mut self, method: MethodId, session: Option<String>, params: Value) -> Option<CallId> {
        match self {
            Self::Socket(connection) => connection.submit_command(method, session.map(Into::into), params).ok(),
            #[cfg(unix)]
            Self::Pipe(pipe) => pipe.send(method, session, params).await,
        }
    }

    /// `None` when the browser is gone. Safe to cancel.
    pub(super) async fn next(&mut self) -> Option<Message<Event>> {
        match self {
            Self::Socket(connection) => loop {
                match connection.next().await? {
                    Err(CdpError::InvalidMessage(..)) => {}
                    message => return message.ok(),
                }
            },
            #[cfg(unix)]
            Self::Pipe(pipe) => pipe.next().await,
        }
    }
}

/// Hosted browsers carry their token in the address.
pub(super) fn without_credentials(address: &str) -> String {
    match Url::parse(address) {
        Ok(url) if url.has_host() => url.origin().ascii_serialization(),
        _ => address.split(['?', '@']).next().unwrap_or_default().to_owned(),
    }
}

async fn socket_address(address: &str) -> Result<String, String> {
    let mut url = Url::parse(address).map_err(|error| error.to_string())?;
    if !matches!(url.scheme(), "http" | "https") {
        return Ok(address.to_owned());
    }
    url.set_path(&format!("{}/json/version", url.path().trim_end_matches('/')));
    let asking = async {
        // The WebSocket that follows goes through no proxy either.
        reqwest::Client::builder().no_proxy().build()?.get(url).send().await?.error_for_status()?.json::<Value>().await
    };
    let version = asking.await.map_err(|error| error.without_url().to_string())?;
    version["webSocketDebuggerUrl"].as_str().map(str::to_owned).ok_or("it names no webSocketDebuggerUrl".to_owned())
}

#[cfg(unix)]
mod pipe {
    use chromiumoxide::types::{CallId, Message, MethodCall, MethodId};
    use serde_json::Value;
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
    use tokio::net::UnixStream;

    use super::Event;

    /// JSON messages, each ended by a NUL.
    pub(in crate::browser) struct Pipe {
        stream: BufReader<UnixStream>,
        partial: Vec<u8>,
        calls: usize,
    }

    impl Pipe {
        pub(super) fn new(stream: UnixStream) -> Self {
            Self { stream: BufReader::with_capacity(1 << 16, stream), partial: Vec::new(), calls: 0 }
        }

        pub(super) async fn send(
            &mut self,
            method: MethodId,
            session: Option<String>,
            params: Value,
        ) -> Option<CallId> {
            self.calls += 1;
            let id = CallId::new(self.calls);
            let mut bytes = serde_json::to_vec(&MethodCall { id, method, session_id: session, params }).ok()?;
            bytes.push(0);
            self.stream.write_all(&bytes).await.ok().map(|()| id)
        }

        pub(super) async fn next(&mut self) -> Option<Message<Event>> {
            loop {
                self.stream.read_until(0, &mut self.partial).await.ok()?;
                let bytes = std::mem::take(&mut self.partial);
                if let Ok(message) = serde_json::from_slice(bytes.strip_suffix(&[0])?) {
                    return Some(message);
                }
            }
        }
    }
}
