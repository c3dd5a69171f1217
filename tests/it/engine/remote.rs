//! `--cdp-url`: a real Chromium behind a gateway such as containers and hosted browsers have.
#![cfg(unix)]

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs;

use super::{browser_with, one};
use crate::project::{Project, Run};
use crate::suite::eventually;

pub struct Remote {
    project: Project,
    chromium: Child,
    pub port: u16,
    /// The path of its WebSocket.
    pub path: String,
    runtime: tokio::runtime::Runtime,
}

impl Remote {
    pub fn start() -> Self {
        let project = one("", "verify:\n  - text: Log");
        let flags = "--headless --no-sandbox --disable-background-networking --remote-debugging-port=0";
        let mut command = Command::new(browser_with(&project, flags));
        command.arg(format!("--user-data-dir={}", project.path("profile").display())).arg("about:blank");
        let chromium = command.stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn().unwrap();
        let listening = || std::fs::read_to_string(project.path("profile/DevToolsActivePort")).unwrap_or_default();
        eventually("Chromium listened", || listening().contains("/devtools/"));
        let (port, path) =
            listening().split_once('\n').map(|(port, path)| (port.parse().unwrap(), path.into())).unwrap();
        Self { project, chromium, port, path, runtime: tokio::runtime::Runtime::new().unwrap() }
    }

    /// Passes each request on as `rewrite` returns it, or answers 401. Gives its port and the requests as they came.
    fn gateway(
        &self,
        tls: Option<TlsAcceptor>,
        rewrite: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
    ) -> (u16, Arc<Mutex<Vec<String>>>) {
        let listener = self.runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (port, upstream, heads) =
            (listener.local_addr().unwrap().port(), self.port, Arc::<Mutex<Vec<_>>>::default());
        let seen = heads.clone();
        let rewrite = Arc::new(move |head: &str| {
            seen.lock().unwrap().push(head.to_owned());
            rewrite(head)
        });
        self.runtime.spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let (tls, rewrite) = (tls.clone(), rewrite.clone());
                tokio::spawn(async move {
                    match tls {
                        Some(tls) => relay(tls.accept(stream).await.ok()?, upstream, &*rewrite).await,
                        None => relay(stream, upstream, &*rewrite).await,
                    }
                });
            }
        });
        (port, heads)
    }

    /// A server whose certificate is in `trusted.pem`.
    fn tls(&self) -> TlsAcceptor {
        let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        self.project.write("trusted.pem", made.cert.pem());
        let key = made.signing_key.serialize_der().try_into().unwrap();
        let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![made.cert.der().clone()], key);
        Arc::new(config.unwrap()).into()
    }

    fn run(&self, address: &str) -> Run {
        let mut command = self.project.command(&["task.yaml", "--cdp-url", address]);
        if self.project.path("trusted.pem").exists() {
            command.env("SSL_CERT_FILE", "trusted.pem");
        }
        Run::new(&command.output().unwrap(), &self.project.path("jev-results"))
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        killpg(Pid::from_raw(self.chromium.id().cast_signed()), Signal::SIGKILL).unwrap();
        self.chromium.wait().unwrap();
    }
}

async fn relay(
    mut client: impl AsyncRead + AsyncWrite + Unpin,
    port: u16,
    rewrite: &impl Fn(&str) -> Option<String>,
) -> Option<()> {
    let mut chromium = TcpStream::connect(("127.0.0.1", port)).await.ok()?;
    let request = read_head(&mut client).await?;
    let Some(rewritten) = rewrite(&request) else {
        let length = request.len();
        let echo = format!("HTTP/1.1 401 No\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{request}");
        return client.write_all(echo.as_bytes()).await.ok();
    };
    chromium.write_all(rewritten.as_bytes()).await.ok()?;
    tokio::io::copy_bidirectional(&mut client, &mut chromium).await.ok().map(drop)
}

async fn read_head(stream: &mut (impl AsyncRead + Unpin)) -> Option<String> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        head.push(stream.read_u8().await.ok()?.into());
    }
    Some(head)
}

#[test]
#[cfg(target_os = "linux")] // Elsewhere, SSL_CERT_FILE does not name what the system trusts.
fn a_hosted_browser_is_reached_over_tls_with_its_token_and_password() {
    let remote = Remote::start();
    let path = remote.path.clone();
    let (port, _) = remote.gateway(Some(remote.tls()), move |head| {
        // `ada:p@ss`
        let known = head.contains("?token=plum-48 HTTP/1.1") && head.contains("Authorization: Basic YWRhOnBAc3M=");
        known.then(|| head.replace("GET /?", &format!("GET {path}?")).replace("?token=plum-48", ""))
    });
    for scheme in ["wss", "https"] {
        let run = remote.run(&format!("{scheme}://ada:p%40ss@localhost:{port}?token=plum-48"));
        let written = run.passes().output.clone() + &run.results.to_string();
        assert!(!written.contains("plum-48") && !written.contains("p%40ss"), "{written}");
    }
    let run = remote.run(&format!("wss://ada:sesame@localhost:{port}?token=plum-48"));
    run.exits(3).says("401 Unauthorized. Check the token");
    assert!(!run.output.contains("plum-48") && !run.output.contains("sesame"), "{}", run.output);

    drop(remote.tls());
    remote.run(&format!("wss://ada:p%40ss@localhost:{port}?token=plum-48")).exits(3).says("invalid peer certificate");
}

#[test]
fn a_chromium_that_refuses_its_containers_name_is_reached_by_every_form_of_address() {
    let remote = Remote::start();
    // No other name leads to loopback on every machine, so the gateway puts one in.
    let (port, heads) = remote.gateway(None, |head| Some(head.replace("Host: 127.0.0.1:", "Host: browser:")));
    for (scheme, path, requests) in [("ws", remote.path.as_str(), 2), ("ws", "", 4), ("http", "", 3)] {
        remote.run(&format!("{scheme}://127.0.0.1:{port}{path}")).passes();
        assert_eq!(std::mem::take(&mut *heads.lock().unwrap()).len(), requests, "{scheme} {path}");
    }
}

#[test]
fn credentials_do_not_follow_to_a_socket_on_another_server() {
    let remote = Remote::start();
    let (other, heads) = remote.gateway(None, |head| Some(head.to_owned()));
    // Chromium names its socket after the Host header.
    let (port, _) =
        remote.gateway(None, move |_| Some(format!("GET /json/version HTTP/1.1\r\nHost: 127.0.0.1:{other}\r\n\r\n")));
    remote.run(&format!("http://ada:sesame@127.0.0.1:{port}?token=plum-48")).passes();
    let heads = heads.lock().unwrap().concat();
    assert!(heads.contains(&remote.path) && !heads.contains("plum-48") && !heads.contains("Authorization"), "{heads}");
}
