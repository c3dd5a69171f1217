//! A Chromium of our own: its flags, its profile, and its end.

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tempfile::{TempDir, TempPath};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStderr, Command};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::error::BrowserError;
use super::options::Launch;
use super::wire::Wire;

const FLAGS: &[&str] = &[
    // Nothing but the pages under test may use the network.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-sync",
    "--metrics-recording-only",
    "--no-pings",
    // Chromium takes only one such list. The last four trade processor time for latency, which is a loss where
    // tasks keep every core busy. The one before them holds a page's answer to an input back until the next frame.
    "--disable-features=AutofillServerCommunication,HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,\
     OptimizationHints,PaintHolding,Translate,DeferRendererTasksAfterInput,BackgroundResourceFetch,\
     ConcurrentSparkplug,RenderDocument,ScriptStreaming",
    // A page lives for seconds, in which most of what V8 would optimize never repays the work. Without its source
    // positions at hand, each stack trace has a whole script parsed again.
    "--js-flags=--invocation-count-for-maglev=4000,--invocation-count-for-turbofan=24000,\
     --no-enable-lazy-source-positions",
    // Pages run at full speed though nobody looks at them.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-ipc-flooding-protection",
    "--disable-renderer-backgrounding",
    "--allow-pre-commit-input",
    // Nothing asks the user anything.
    "--disable-hang-monitor",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--disable-search-engine-choice-screen",
    "--no-default-browser-check",
    "--no-first-run",
    "--no-startup-window",
    "--password-store=basic",
    "--use-mock-keychain",
    // Runs are alike on every machine.
    "--disable-back-forward-cache",
    "--disable-dev-shm-usage",
    "--disable-smooth-scrolling",
    "--force-color-profile=srgb",
];

const HEADLESS_FLAGS: &[&str] = &[
    "--headless",
    // Looking for a GPU costs every start its time. WebGL is still there, in software.
    "--disable-gpu",
    "--hide-scrollbars",
    "--mute-audio",
    // Without a mouse attached, pages would be told that nothing can hover.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

/// Without a sandbox, a process of its own for the network protects nothing.
const UNSANDBOXED_FLAGS: &[&str] = &["--no-sandbox", "--enable-features=NetworkServiceInProcess2"];

const SANDBOX_HINT: &str = "Chromium's sandbox cannot start here. Ubuntu 23.10 and later restrict the user namespaces \
    that it needs: allow them with `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`, or pass \
    --no-sandbox if you trust the pages under test";

const KEPT_LINES: usize = 30;

/// Dropping it kills the process group and removes the profile.
pub(super) struct Process {
    child: Child,
    /// The group may outlive its leader, whose id `child` forgets once it is reaped.
    #[cfg(unix)]
    group: Option<nix::unistd::Pid>,
    last_words: JoinHandle<VecDeque<String>>,
    profile: TempDir,
    _short_path: Option<TempPath>,
    pub sandboxed: bool,
}

impl Process {
    pub(super) async fn start(executable: &Path, launch: &Launch) -> Result<(Self, Wire), BrowserError> {
        let failed = |error| BrowserError::Launch(format!("could not start {}: {error}", executable.display()));
        let profile = tempfile::Builder::new().prefix("jev-run-profile-").tempdir().map_err(failed)?;
        let sandboxed = !launch.no_sandbox && !is_root();
        let mut command = Command::new(executable);
        command.args(FLAGS).arg(format!("--user-data-dir={}", profile.path().display()));
        command.args(if launch.headed { &[] } else { HEADLESS_FLAGS });
        command.args(if sandboxed { &[] } else { UNSANDBOXED_FLAGS });
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).kill_on_drop(true);
        for name in &launch.withheld_env {
            command.env_remove(name);
        }
        let short_path = short_path_to(profile.path());
        let (mut child, wire) =
            spawn(command, short_path.as_deref().unwrap_or(profile.path())).await.map_err(failed)?;
        let last_words = tokio::spawn(last_lines(child.stderr.take()));
        #[cfg(unix)]
        let group = child.id().and_then(|id| id.try_into().ok()).map(nix::unistd::Pid::from_raw);
        let process = Self {
            child,
            #[cfg(unix)]
            group,
            last_words,
            profile,
            _short_path: short_path,
            sandboxed,
        };
        Ok((process, wire))
    }

    /// Why a browser that was started never answered.
    pub(super) async fn explain_failure(mut self, location: &str) -> String {
        let status = timeout(Duration::from_secs(1), self.child.wait()).await.ok().and_then(Result::ok);
        self.kill();
        let lines = timeout(Duration::from_secs(1), &mut self.last_words).await.ok().and_then(Result::ok);
        let lines = Vec::from(lines.unwrap_or_default());
        let said = |words: &[&str]| lines.iter().any(|line| words.iter().any(|word| line.contains(word)));
        let hint = if self.sandboxed && said(&["sandbox", "namespace"]) {
            format!("\n{SANDBOX_HINT}")
        } else if said(&["Socket path too long"]) {
            "\nset TMPDIR to a folder with a shorter path".to_owned()
        } else if said(&["$DISPLAY"]) {
            "\n--headed needs a display: leave it out, or run under `xvfb-run`".to_owned()
        } else {
            String::new()
        };
        let ending = status.map_or("did not answer".to_owned(), |status| format!("ended at once ({status})"));
        let output: String = lines.iter().take(6).map(|line| format!("\n  {line}")).collect();
        format!("the browser {location} {ending}{output}{hint}")
    }

    pub(super) async fn end(mut self) {
        self.kill();
        let _ = self.child.wait().await;
        // A helper process may still write a file in the moment that it takes to die.
        for _ in 0..50 {
            if std::fs::remove_dir_all(self.profile.path()).is_ok() || !self.profile.path().exists() {
                break;
            }
            sleep(Duration::from_millis(20)).await;
        }
    }

    /// The profile is thrown away, so there is nothing for a gentler end to save.
    fn kill(&mut self) {
        #[cfg(unix)]
        if let Some(group) = self.group.take() {
            let _ = nix::sys::signal::killpg(group, nix::sys::signal::Signal::SIGKILL);
        }
        let _ = self.child.start_kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

async fn last_lines(stderr: Option<ChildStderr>) -> VecDeque<String> {
    let mut kept = VecDeque::new();
    let Some(stderr) = stderr else { return kept };
    let mut lines = BufReader::new(stderr).split(b'\n');
    while let Ok(Some(line)) = lines.next_segment().await {
        if kept.len() == KEPT_LINES {
            kept.pop_front();
        }
        kept.push_back(String::from_utf8_lossy(&line).into_owned());
    }
    kept
}

/// A link to a profile whose own path is too long. Full Chromium makes a socket some 50 bytes below its temporary
/// folder, and aborts if that path is over the system's limit of 103 or 107 bytes.
#[cfg(unix)]
fn short_path_to(profile: &Path) -> Option<TempPath> {
    const LONGEST: usize = 50;
    if profile.as_os_str().len() <= LONGEST {
        return None;
    }
    let link = |path: &Path| std::os::unix::fs::symlink(profile, path);
    Some(tempfile::Builder::new().prefix("jev-run-link-").make_in("/tmp", link).ok()?.into_temp_path())
}

#[cfg(not(unix))]
fn short_path_to(_: &Path) -> Option<TempPath> {
    None
}

#[cfg(unix)]
fn is_root() -> bool {
    nix::unistd::geteuid().is_root()
}

#[cfg(not(unix))]
fn is_root() -> bool {
    false
}

/// Chromium exits when its pipe closes, so it does not outlive even a SIGKILL of ours.
#[cfg(unix)]
async fn spawn(mut command: Command, profile: &Path) -> io::Result<(Child, Wire)> {
    use command_fds::{CommandFdExt, FdMapping};

    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    let ends = vec![
        FdMapping { parent_fd: theirs.try_clone()?.into(), child_fd: 3 },
        FdMapping { parent_fd: theirs.into(), child_fd: 4 },
    ];
    // What a killed Chromium leaves in its temporary folder then goes with the profile.
    command.env("TMPDIR", profile).arg("--remote-debugging-pipe").process_group(0);
    let child =
        command.as_std_mut().fd_mappings(ends).map(drop).map_err(io::Error::other).and_then(|()| command.spawn())?;
    ours.set_nonblocking(true)?;
    Ok((child, Wire::pipe(tokio::net::UnixStream::from_std(ours)?)))
}

#[cfg(not(unix))]
async fn spawn(mut command: Command, profile: &Path) -> io::Result<(Child, Wire)> {
    let mut child = command.arg("--remote-debugging-port=0").spawn()?;
    let deadline = tokio::time::Instant::now() + super::START_LIMIT;
    while child.try_wait()?.is_none() && tokio::time::Instant::now() < deadline {
        let listening = std::fs::read_to_string(profile.join("DevToolsActivePort")).unwrap_or_default();
        if let Some((port, path)) = listening.trim().split_once('\n') {
            let wire = Wire::connect(&format!("ws://127.0.0.1:{}{path}", port.trim())).await;
            return Ok((child, wire.map_err(io::Error::other)?));
        }
        sleep(Duration::from_millis(10)).await;
    }
    Err(io::Error::other("it opened no DevTools port"))
}
