//! A session's page, and the requests that it makes.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::net::TcpListener;
use tokio::sync::{Notify, mpsc, oneshot};

use super::board::Board;
use super::guard::{Guard, admit};
use crate::view::Document;

pub(super) const POLICY: &str = "img-src 'self' data:; connect-src 'self'";

/// Dropped once its command is carried out, or cut short.
pub(super) type Receipt = oneshot::Sender<()>;

#[derive(Deserialize)]
pub(super) struct Restart {
    /// One that was typed and not applied.
    pub goal: Option<String>,
}

/// They do not wait their turn: nothing else ends a load or a model request that hangs.
pub(super) type Restarts = mpsc::UnboundedReceiver<(Restart, Receipt)>;

pub(super) struct Inbox<C> {
    pub commands: mpsc::UnboundedReceiver<(C, Receipt)>,
    /// The page is read again only while someone is looking.
    pub watched: Arc<Notify>,
}

impl<C> Inbox<C> {
    /// What was asked before a restart was meant for a page that is gone.
    pub(super) fn clear(&mut self) {
        while self.commands.try_recv().is_ok() {}
    }

    /// For a session that has no page.
    pub(super) async fn ignore(&mut self) {
        while self.commands.recv().await.is_some() {}
    }
}

/// What a request can reach of the session.
struct Remote<C> {
    commands: mpsc::UnboundedSender<(C, Receipt)>,
    restarts: mpsc::UnboundedSender<(Restart, Receipt)>,
    watched: Arc<Notify>,
    board: Board,
}

type RemoteState<C> = State<Arc<Remote<C>>>;

pub(crate) struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// Port 0 is any free one.
    pub(crate) async fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let guard = Guard::new(listener.local_addr()?.port()).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { listener, guard })
    }

    pub(crate) fn address(&self) -> String {
        self.guard.address()
    }

    /// Goes on until it is dropped.
    pub(super) async fn serve<C: DeserializeOwned + Send + 'static>(
        self,
        page: &'static Document<'static>,
        board: Board,
        obey: impl AsyncFnOnce(Inbox<C>, Restarts),
    ) -> io::Result<()> {
        let (commands, restarts) = (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let inbox = Inbox { commands: commands.1, watched: Arc::default() };
        let remote = Remote { commands: commands.0, restarts: restarts.0, watched: inbox.watched.clone(), board };
        let routes = Router::new()
            .route("/", get(move || std::future::ready(Html(page.render()))))
            .route("/state", get(state::<C>))
            .route("/command", post(command::<C>))
            .route("/restart", post(restart::<C>))
            .route("/screenshot/{id}", get(screenshot::<C>))
            .with_state(Arc::new(remote))
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), admit));
        tokio::select! {
            biased;
            () = obey(inbox, restarts.1) => Ok(()),
            served = axum::serve(self.listener, routes) => served,
        }
    }
}

#[derive(Deserialize)]
struct Known {
    /// The revision that the page has.
    since: Option<u64>,
}

async fn state<C>(State(remote): RemoteState<C>, Query(Known { since }): Query<Known>) -> Response {
    remote.watched.notify_one();
    let latest = remote.board.latest();
    if since == Some(latest.revision) { StatusCode::NO_CONTENT.into_response() } else { Json(latest).into_response() }
}

async fn command<C>(State(remote): RemoteState<C>, Json(command): Json<C>) -> Response {
    state_after(&remote.board, &remote.commands, command).await
}

async fn restart<C>(State(remote): RemoteState<C>, Json(restart): Json<Restart>) -> Response {
    state_after(&remote.board, &remote.restarts, restart).await
}

async fn state_after<T>(board: &Board, queue: &mpsc::UnboundedSender<(T, Receipt)>, asked: T) -> Response {
    let (receipt, dropped) = oneshot::channel();
    drop(queue.send((asked, receipt)));
    let _ = dropped.await;
    Json(board.latest()).into_response()
}

async fn screenshot<C>(State(remote): RemoteState<C>, Path(id): Path<String>) -> Response {
    match remote.board.jpeg(&id) {
        Some(jpeg) => ([(CONTENT_TYPE, "image/jpeg")], jpeg).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
