//! The inspector's page, and the requests that it makes.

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
use tokio::net::TcpListener;
use tokio::sync::{Notify, mpsc, oneshot, watch};

use super::guard::{Guard, admit};
use super::session::{Command, Inbox, Receipt, Session};
use super::state::Snapshot;
use crate::view::Document;

/// What a request can reach of the session.
#[derive(Clone)]
struct Remote {
    commands: mpsc::UnboundedSender<(Command, Receipt)>,
    restarts: mpsc::UnboundedSender<Receipt>,
    watched: Arc<Notify>,
    latest: watch::Receiver<Snapshot>,
}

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
    pub(crate) async fn serve(self, session: Session<'_>) -> io::Result<()> {
        let (commands, restarts) = (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        let inbox = Inbox { commands: commands.1, restarts: restarts.1, watched: Arc::default() };
        let (watched, latest) = (inbox.watched.clone(), session.subscribe());
        let remote = Remote { commands: commands.0, restarts: restarts.0, watched, latest };
        let routes = Router::new()
            .route("/", get(page))
            .route("/state", get(state))
            .route("/command", post(command))
            .route("/restart", post(restart))
            .route("/screenshot/{id}", get(screenshot))
            .with_state(remote)
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), admit));
        tokio::select! {
            served = axum::serve(self.listener, routes) => served,
            () = session.obey(inbox) => Ok(()),
        }
    }
}

async fn page() -> Html<String> {
    let document = Document {
        title: "jev-run inspect",
        policy: "img-src 'self' data:; connect-src 'self'",
        style: include_str!("inspector.css"),
        body: include_str!("body.html"),
        modules: &[include_str!("panels.js"), include_str!("inspector.js")],
    };
    Html(document.render())
}

#[derive(Deserialize)]
struct Known {
    /// The revision that the page has.
    since: Option<u64>,
}

async fn state(State(remote): State<Remote>, Query(Known { since }): Query<Known>) -> Response {
    remote.watched.notify_one();
    let latest = remote.latest.borrow();
    if since == Some(latest.revision) {
        return StatusCode::NO_CONTENT.into_response();
    }
    Json(&*latest).into_response()
}

async fn command(State(remote): State<Remote>, Json(command): Json<Command>) -> Response {
    state_after(&remote, |receipt| drop(remote.commands.send((command, receipt)))).await
}

async fn restart(State(remote): State<Remote>) -> Response {
    state_after(&remote, |receipt| drop(remote.restarts.send(receipt))).await
}

async fn state_after(remote: &Remote, ask: impl FnOnce(Receipt)) -> Response {
    let (receipt, dropped) = oneshot::channel();
    ask(receipt);
    let _ = dropped.await;
    Json(&*remote.latest.borrow()).into_response()
}

async fn screenshot(State(remote): State<Remote>, Path(id): Path<String>) -> Response {
    match remote.latest.borrow().state.screenshot(&id) {
        Some(jpeg) => ([(CONTENT_TYPE, "image/jpeg")], jpeg.to_vec()).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
