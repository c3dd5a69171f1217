//! A shell command with all that it starts, and the end of its output.

use std::collections::VecDeque;
use std::io::{self, PipeReader, Read};
use std::process::Stdio;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::process::{Child, ChildStdin, Command};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::spec::Server;
use crate::text::{Environment, Redactor};

/// Far more than is shown, so that a secret is redacted before anything cuts it.
const KEPT_BYTES: usize = 256 * 1024;
const SHOWN_LINES: usize = 30;
const SHOWN_CHARACTERS: usize = 4000;
/// A child of the command may hold the pipe open after the command has ended.
const DRAIN: Duration = Duration::from_millis(500);

pub(super) struct ServerProcess {
    child: Child,
    id: u32,
    /// Held open for the whole run: some servers exit when their input ends.
    _input: Option<ChildStdin>,
    output: Arc<Mutex<VecDeque<u8>>>,
    drained: Option<oneshot::Receiver<()>>,
    redactor: Redactor,
}

impl ServerProcess {
    pub(super) fn spawn(server: &Server, env: &Environment, redactor: Redactor) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let mut command = shell(&server.command);
        if !server.folder.as_os_str().is_empty() {
            command.current_dir(&server.folder);
        }
        let mut child =
            command.envs(env.added()).stdin(Stdio::piped()).stderr(writer.try_clone()?).stdout(writer).spawn()?;
        let id = child.id().ok_or_else(|| io::Error::other("it has no process id"))?;
        let (output, (done, drained)) = (Arc::default(), oneshot::channel());
        let kept = Arc::clone(&output);
        std::thread::spawn(move || {
            keep_end(reader, &kept);
            done.send(())
        });
        Ok(Self { _input: child.stdin.take(), child, id, output, drained: Some(drained), redactor })
    }

    /// How it ended, if it has.
    pub(super) fn ended(&mut self) -> Option<String> {
        self.child.try_wait().ok().flatten().map(|status| status.to_string())
    }

    pub(super) async fn wait(&mut self) -> String {
        self.child.wait().await.map_or_else(|error| error.to_string(), |status| status.to_string())
    }

    /// The end of a message about it.
    pub(super) async fn last_output(&mut self) -> String {
        if let Some(drained) = self.drained.take() {
            drop(timeout(DRAIN, drained).await);
        }
        let bytes: Vec<u8> = self.output.lock().unwrap_or_else(PoisonError::into_inner).iter().copied().collect();
        let text = String::from_utf8_lossy(&bytes);
        let text = console::strip_ansi_codes(&text);
        let text = self.redactor.redact(&text);
        let start = text.char_indices().nth_back(SHOWN_CHARACTERS).map_or(0, |(at, _)| at);
        let lines: Vec<&str> = text[start..].trim_end().lines().collect();
        match &lines[lines.len().saturating_sub(SHOWN_LINES)..] {
            [] => "; it printed nothing".to_owned(),
            last => format!("; its last output:\n{}", last.join("\n")),
        }
    }

    #[cfg(unix)]
    pub(super) async fn stop(mut self) {
        use nix::sys::signal::{Signal, killpg};

        const GRACE: Duration = Duration::from_secs(5);
        let group = nix::unistd::Pid::from_raw(self.id.cast_signed());
        let _ = killpg(group, Signal::SIGTERM);
        // The shell dies at once. The pipe closes when the last of its children has finished tidying up.
        let tidied = async {
            self.wait().await;
            if let Some(drained) = self.drained.take() {
                drop(drained.await);
            }
        };
        drop(timeout(GRACE, tidied).await);
        let _ = killpg(group, Signal::SIGKILL);
        self.wait().await;
    }

    #[cfg(windows)]
    pub(super) async fn stop(mut self) {
        drop(Command::new("taskkill").args(["/T", "/F", "/PID", &self.id.to_string()]).output().await);
        drop(self.child.kill().await);
    }
}

/// The first line is a watchdog. Our end of its input closes however jev-run dies, and it then ends the group.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    const SCRIPT: &str = "exec 3<&0; (read -r _ <&3; kill 0) >/dev/null 2>&1 &\nexec sh -c \"$0\" 3<&-";
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT, command]).process_group(0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.args(["/D", "/S", "/C"]).raw_arg(format!("\"{command}\""));
    shell
}

fn keep_end(mut pipe: PipeReader, kept: &Mutex<VecDeque<u8>>) {
    let mut chunk = [0; 8192];
    while let Ok(length @ 1..) = pipe.read(&mut chunk) {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(&chunk[..length]);
        let excess = kept.len().saturating_sub(KEPT_BYTES);
        kept.drain(..excess);
    }
}
