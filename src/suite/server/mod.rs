//! The config's `server`: the application under test, started before the tasks and ended after them.

mod process;

use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};
use url::Url;

use crate::spec::Server;
use crate::text::{Environment, Redactor};
use process::ServerProcess;

const POLL: Duration = Duration::from_millis(50);
/// How long something that is already listening gets to answer.
const FIRST_PROBE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(crate) struct Application(Mutex<ServerSlot>);

#[derive(Default)]
struct ServerSlot {
    process: Option<ServerProcess>,
    failure: Option<String>,
}

impl Application {
    /// Returns when it is ready, or has a [`Self::failure`].
    pub(crate) async fn start(&self, server: &Server, env: &Environment, redactor: &Redactor) {
        let state = &mut *self.0.lock().await;
        state.failure = start(&mut state.process, server, env, redactor).await.err();
    }

    /// Why it did not start, or that it has ended since.
    pub(crate) async fn failure(&self) -> Option<String> {
        let state = &mut *self.0.lock().await;
        if state.failure.is_none()
            && let Some(process) = &mut state.process
            && let Some(status) = process.ended()
        {
            state.failure = Some(format!("the server ended during the run ({status}){}", process.last_output().await));
        }
        state.failure.clone()
    }

    pub(crate) async fn stop(&self) {
        if let Some(process) = self.0.lock().await.process.take() {
            process.stop().await;
        }
    }
}

/// The process goes into `slot` at once, so that it is stopped even if this future is dropped.
async fn start(
    slot: &mut Option<ServerProcess>,
    server: &Server,
    env: &Environment,
    redactor: &Redactor,
) -> Result<(), String> {
    let url = &server.ready_url;
    let client = client().map_err(|error| format!("cannot watch {url}: {error}"))?;
    if matches!(timeout(FIRST_PROBE, probe(&client, url)).await, Ok(Ok(()))) {
        let taken = format!("{url} already answers: stop that server, or set `server.reuse: true` to test against it");
        return if server.reuse { Ok(()) } else { Err(taken) };
    }
    let process = ServerProcess::spawn(server, env, redactor.clone());
    let process = slot.insert(process.map_err(|error| format!("cannot start the server: {error}"))?);
    let mut last = "it gave no answer".to_owned();
    let ready = async {
        while let Err(answer) = probe(&client, url).await {
            last = answer;
            sleep(POLL).await;
        }
    };
    let failure = tokio::select! {
        status = process.wait() => format!("the server ended before {url} was ready ({status})"),
        ready = timeout(server.timeout, ready) => match ready {
            Ok(()) => return Ok(()),
            Err(_) => format!("the server was not ready at {url} within {:?}: {last}", server.timeout),
        },
    };
    Err(failure + &process.last_output().await)
}

/// It only asks whether something answers, so a development certificate is as good as any.
fn client() -> reqwest::Result<reqwest::Client> {
    let builder = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    builder.tls_danger_accept_invalid_certs(true).build()
}

/// A login wall counts as ready; a missing page or a server's error does not.
async fn probe(client: &reqwest::Client, url: &Url) -> Result<(), String> {
    match client.get(url.clone()).send().await {
        Ok(response) if response.status().as_u16() < 404 => Ok(()),
        Ok(response) => Err(format!("it answered {}", response.status())),
        Err(_) => Err("it gave no answer".to_owned()),
    }
}
