//! The two ways that protocol messages travel: a WebSocket, or the pipe of a browser of our own.

use async_tungstenite::tungstenite::Message as Frame;
use chromiumoxide::types::{CallId, Command, EventMessage, Message, Method, MethodCall, MethodId};
use futures::StreamExt;
use serde::{Deserialize, Serialize};
use serde_json::Value;
#[cfg(unix)]
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use super::error::BrowserError;
use super::remote::{self, Socket};

/// Unlike chromiumoxide's own events, it keeps its session and survives fields that are newer than the crate.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BrowserEvent {
    pub method: String,
    pub session_id: Option<String>,
    #[serde(default)]
    pub params: Value,
}

impl BrowserEvent {
    /// The string at a JSON pointer in the parameters, or an empty one.
    pub(super) fn text(&self, pointer: &str) -> &str {
        self.params.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
    }

    pub(super) fn session(&self) -> &str {
        self.session_id.as_deref().unwrap_or_default()
    }
}

impl Method for BrowserEvent {
    fn identifier(&self) -> MethodId {
        self.method.clone().into()
    }
}

impl EventMessage for BrowserEvent {
    fn session_id(&self) -> Option<&str> {
        self.session_id.as_deref()
    }
}

/// A command that chromiumoxide has no type for, or only one that is older than the browser's.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Untyped(#[serde(skip)] pub &'static str, pub Value);

impl Method for Untyped {
    fn identifier(&self) -> MethodId {
        self.0.into()
    }
}

impl Command for Untyped {
    type Response = Value;
}

pub(super) struct Wire {
    transport: Transport,
    calls: usize,
}

enum Transport {
    Socket(Box<Socket>),
    /// JSON messages, each ended by a NUL. It opens no port to the machine's other users.
    #[cfg(unix)]
    Pipe {
        stream: BufReader<tokio::net::UnixStream>,
        partial: Vec<u8>,
    },
}

impl Wire {
    #[cfg(unix)]
    pub(super) fn pipe(stream: tokio::net::UnixStream) -> Self {
        let stream = BufReader::with_capacity(1 << 16, stream);
        Self { transport: Transport::Pipe { stream, partial: Vec::new() }, calls: 0 }
    }

    pub(super) async fn connect(address: &str) -> Result<Self, BrowserError> {
        Ok(Self { transport: Transport::Socket(Box::new(remote::connect(address).await?)), calls: 0 })
    }

    /// `None` when the browser is gone.
    pub(super) async fn send(&mut self, method: MethodId, session: Option<String>, params: Value) -> Option<CallId> {
        self.calls += 1;
        let id = CallId::new(self.calls);
        let json = serde_json::to_string(&MethodCall { id, method, session_id: session, params }).ok()?;
        match &mut self.transport {
            Transport::Socket(socket) => socket.send(Frame::text(json)).await.ok()?,
            #[cfg(unix)]
            Transport::Pipe { stream, .. } => stream.write_all((json + "\0").as_bytes()).await.ok()?,
        }
        Some(id)
    }

    /// `None` when the browser is gone. Safe to cancel.
    pub(super) async fn next(&mut self) -> Option<Message<BrowserEvent>> {
        loop {
            let message = match &mut self.transport {
                Transport::Socket(socket) => match socket.next().await?.ok()? {
                    Frame::Text(json) => serde_json::from_str(&json),
                    Frame::Close(_) => return None,
                    _ => continue,
                },
                #[cfg(unix)]
                Transport::Pipe { stream, partial } => {
                    stream.read_until(0, partial).await.ok()?;
                    serde_json::from_slice(std::mem::take(partial).strip_suffix(&[0])?)
                }
            };
            if let Ok(message) = message {
                return Some(message);
            }
        }
    }
}
