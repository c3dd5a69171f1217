//! One attempt's browser context: opening it, going to an address, and waiting for a page to be worth reading.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use chromiumoxide::Command;
use chromiumoxide::cdp::browser_protocol::page::{CaptureScreenshotFormat, CaptureScreenshotParams, NavigateParams};
use chromiumoxide::cdp::browser_protocol::target::{
    CreateBrowserContextParams, CreateTargetParams, DisposeBrowserContextParams,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};
use url::Url;

use super::error::{BrowserError, Interruption, browser_gone, hung};
use super::link::CallError;
use super::options::ContextOptions;
use super::routes::take_login;
use super::running::Running;
use super::state::State;
use super::tabs::{CALL_LIMIT, Tabs};
use super::world::World;
use crate::page::{Activity, Wanted};

/// Requests that follow one another are awaited for this long in all.
const SETTLE_LIMIT: Duration = Duration::from_secs(3);
/// One frame that hangs must not hold up the page around it.
pub(super) const FRAME_LIMIT: Duration = Duration::from_secs(5);
/// No wait inside the page is this long, so a read that was given up after it was stuck.
const STUCK: Duration = Duration::from_secs(6);
const SCREENSHOT_LIMIT: Duration = Duration::from_secs(5);

/// One attempt's tabs.
/// Any of its futures may be dropped at a deadline; it stays usable.
pub(crate) struct Context {
    pub(super) tabs: Arc<Tabs>,
    pub(super) lease: Arc<Lease>,
    /// The frames of the last observation, the top one first.
    pub(super) frames: Vec<Frame>,
    /// The frame that each `iframe` element holds, by its document and node.
    pub(super) frame_ids: HashMap<(u64, u64), String>,
    /// The world that got an input which the page may still be answering.
    pub(super) acted_in: Option<World>,
    pub(super) last_action: LastAction,
    /// What the page reads of itself when a write fails.
    pub(super) foreseen: Wanted,
    /// Since when a read of the page has had no answer.
    unanswered_since: Option<Instant>,
    pub(super) download_folder: Option<tempfile::TempDir>,
}

/// A frame of the last observation.
pub(super) struct Frame {
    pub world: World,
    pub origin: String,
    /// Its parent's place in `Context::frames`, and its `iframe` element there.
    pub owner: Option<(usize, u64)>,
}

#[derive(Default)]
pub(super) struct LastAction {
    /// Where it was done, until its timers have been waited for.
    pub unfinished: Option<World>,
    /// The top frame had a debounce or a timer of its start pending when it was last read.
    pub left_timers: bool,
    /// How many controls of each role and name the page had before it.
    pub controls: HashMap<u64, usize>,
    /// Whether to watch actions for their effect, and the frames that watch this one.
    pub watching: bool,
    pub watchers: Vec<World>,
}

/// A node of a frame of the last observation.
#[derive(Clone, Copy)]
pub(super) struct FrameNode {
    pub frame: usize,
    pub node: u64,
}

/// A browser context, which is disposed of in the background when the last that holds it lets go.
pub(super) struct Lease {
    pub id: String,
    /// Keeps the browser running.
    pub browser: Arc<Running>,
}

impl Lease {
    /// A call on the browser itself, which no fault of a page ends.
    pub(super) async fn call(&self, command: impl Command) -> Result<Value, Interruption> {
        match timeout(CALL_LIMIT, self.browser.link.send(None, command)).await {
            Ok(Ok(reply)) => Ok(reply),
            Ok(Err(CallError::Refused(reason))) => Err(Interruption::Stale(reason)),
            Ok(Err(CallError::Closed)) | Err(_) => Err(browser_gone().into()),
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.browser.link.tell(None, DisposeBrowserContextParams::new(self.id.clone()));
    }
}

impl Context {
    pub(super) async fn open(browser: Arc<Running>, options: ContextOptions) -> Result<Self, BrowserError> {
        let tabs = Arc::new(Tabs {
            link: browser.link.clone(),
            options,
            ignore_https_errors: browser.ignore_https_errors,
            product: browser.description.version.clone(),
            calls: Arc::default(),
            state: tokio::sync::watch::Sender::default(),
        });
        // Somebody may be watching a remote browser, and touches go by what is drawn.
        let (is_ours, device) = (browser.description.sandboxed.is_some(), &tabs.options.emulation.device);
        tabs.change(|state| state.undrawn = is_ours && tabs.is_headless_shell() && !device.touch && !device.mobile);
        let created = CreateBrowserContextParams { dispose_on_detach: Some(true), ..Default::default() };
        let id = tabs.call("", created).await?["browserContextId"].as_str().unwrap_or_default().to_owned();
        tabs.link.route(&id, tabs.clone());
        let (frames, frame_ids, last_action, foreseen) = Default::default();
        let context = Self {
            tabs,
            lease: Arc::new(Lease { id, browser }),
            frames,
            frame_ids,
            acted_in: None,
            last_action,
            foreseen,
            download_folder: None,
            unanswered_since: None,
        };
        context.tabs.tell("", context.download_behavior(None));
        context.grant_permissions().await?;
        context.open_tab().await?;
        context.seed().await?;
        Ok(context)
    }

    async fn open_tab(&self) -> Result<(), BrowserError> {
        let browser_context_id = Some(self.lease.id.clone().into());
        let created = self
            .tabs
            .call("", CreateTargetParams { browser_context_id, ..CreateTargetParams::new("about:blank") })
            .await?;
        let target = created["targetId"].as_str().unwrap_or_default();
        let is_ready = |state: &State| state.current().is_some_and(|tab| tab.target == target && tab.ready);
        match self.tabs.until(Instant::now() + CALL_LIMIT, is_ready).await? {
            true => Ok(()),
            false => Err(BrowserError::Failed("the browser opened no page".to_owned())),
        }
    }

    /// Opens the URL in the current page, waits for it to load, and returns its HTTP status.
    /// Its credentials stay out of the page's address, where they would break every `fetch` of a relative one.
    pub(crate) async fn goto(&mut self, url: &Url) -> Result<Option<u16>, BrowserError> {
        let mut url = url.clone();
        if let Some(login) = take_login(&mut url) {
            self.log_in(url.origin(), login).await;
        }
        let status = self.navigate(url.as_str()).await?;
        self.acted_in = None;
        self.read_settled::<Value>("settle", json!({}), SETTLE_LIMIT).await?;
        // A script may have sent the page on to another.
        Ok(status.and(self.tabs.read(|state| state.status)))
    }

    /// Returns once the new document is there, loaded or not.
    pub(super) async fn navigate(&self, url: &str) -> Result<Option<u16>, BrowserError> {
        let before = self.tabs.change(|state| {
            state.begin_action();
            state.status = None;
            state.top_world().cloned()
        });
        let unreachable = |cause: &str| BrowserError::Unreachable(format!("could not open {url}: {}", explain(cause)));
        let reply =
            self.tabs.call(&self.tabs.session(), NavigateParams::new(url)).await.map_err(|error| match error {
                Interruption::Stale(cause) => unreachable(&cause),
                Interruption::Failed(error) => error,
            })?;
        match reply["errorText"].as_str() {
            // An error status with an empty body is still an answer.
            None | Some("" | "net::ERR_HTTP_RESPONSE_CODE_FAILURE") => {}
            Some(cause) => return Err(unreachable(cause)),
        }
        let replaced = |state: &State| state.top_world().is_some_and(|world| Some(world) != before.as_ref());
        if reply.get("loaderId").is_some() && !self.tabs.until(Instant::now() + CALL_LIMIT, replaced).await? {
            return Err(hung());
        }
        Ok(self.tabs.read(|state| state.status))
    }

    /// Runs a command that reads the current page, after the page has answered the last action: its navigation,
    /// its requests (for `patience` in all) and, inside the page, its timers and animations.
    /// A command that `defers` may answer null, where a request is likely to make its read worthless.
    pub(super) async fn read_settled<T: DeserializeOwned>(
        &mut self,
        command: &str,
        mut request: Value,
        patience: Duration,
    ) -> Result<(World, T), BrowserError> {
        let mut frames = Some(self.settle_child().await?);
        let (mut start, mut world) = (Instant::now(), None);
        let give_up = start + CALL_LIMIT;
        loop {
            self.tabs.navigated().await?;
            let top = self.tabs.top().await?;
            if world.replace(top.clone()).is_some_and(|before| before != top) {
                start = Instant::now();
            }
            let end = (start + patience).min(give_up);
            self.tabs.outwait(|state| state.traffic.awaited_until().map(|until| until.min(end))).await?;
            let landed = self.tabs.read(|state| state.traffic.landed);
            (request["frames"], request["defers"]) = (frames.into(), frames.is_some().into());
            let read = self.read_top::<Option<T>>(&top, command, request.clone()).await;
            let (left, fetches) = self.tabs.read(|state| {
                let awaits = state.traffic.awaited_until().is_some_and(|until| until > Instant::now());
                (
                    state.navigating_until().is_some() || state.top_world() != Some(&top),
                    awaits || state.traffic.landed != landed,
                )
            });
            let is_final = !left && (!fetches || Instant::now() >= end);
            frames = Some(1);
            match read {
                Err(Interruption::Failed(error)) => return Err(error),
                Ok(Some(read)) if is_final => return Ok((top, read)),
                Ok(None) if is_final => frames = None,
                _ if Instant::now() > give_up && self.tabs.read(|state| state.top_world() == Some(&top)) && !left => {
                    return Err(hung());
                }
                Err(Interruption::Stale(_)) if !left => sleep(Duration::from_millis(10)).await,
                _ => {}
            }
        }
    }

    /// Lets a child frame that was acted on finish first. Returns how many animation frames the top one must wait.
    async fn settle_child(&mut self) -> Result<u8, BrowserError> {
        let Some(world) = self.acted_in.take() else { return Ok(0) };
        if self.frames.iter().skip(1).any(|frame| frame.world == world) {
            // If it has gone or hangs, the read that follows finds out.
            let _ = self.tabs.run_within::<Value>(FRAME_LIMIT, &world, "settle", json!({ "frames": 2 })).await;
        }
        Ok(2)
    }

    async fn read_top<T: DeserializeOwned>(
        &mut self,
        top: &World,
        command: &str,
        request: Value,
    ) -> Result<T, Interruption> {
        let stuck = self.unanswered_since.get_or_insert_with(Instant::now).elapsed() > STUCK;
        let limit = if stuck { Duration::from_secs(1) } else { CALL_LIMIT };
        let read = self.tabs.run_within(limit, top, command, request).await;
        if !matches!(read, Err(Interruption::Failed(_))) {
            self.unanswered_since = None;
        }
        read
    }

    pub(super) async fn read_page<T: DeserializeOwned>(
        &mut self,
        command: &str,
        request: Value,
    ) -> Result<(World, T), BrowserError> {
        self.read_settled(command, request, SETTLE_LIMIT).await
    }

    /// The world in the frame that an `iframe` element holds, if it has a document.
    pub(super) async fn world_in(&mut self, parent: &World, node: u64) -> Option<World> {
        let key = (parent.document, node);
        let world_of = |tabs: &Tabs, frame: &String| tabs.read(|state| state.worlds.get(frame).cloned());
        if let Some(world) = self.frame_ids.get(&key).and_then(|frame| world_of(&self.tabs, frame)) {
            return Some(world);
        }
        let frame = self.tabs.frame_of(parent, node).await.ok()?;
        let world = world_of(&self.tabs, &frame);
        self.frame_ids.insert(key, frame);
        world
    }

    /// Makes no call, so it works on a hung page too.
    pub(crate) fn activity(&self) -> Activity {
        self.tabs.read(|state| state.activity.clone())
    }

    /// Every address that a top-level page has had, in order. Makes no call.
    pub(crate) fn visited(&self) -> Vec<Url> {
        self.tabs.read(|state| state.visited.clone())
    }

    /// Counts the protocol calls made for this context, now and later.
    pub(crate) fn call_counter(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.tabs.calls)
    }

    pub(crate) fn redact(&self, text: &str) -> String {
        self.tabs.options.redactor.redact(text).into_owned()
    }

    /// A JPEG of the viewport; `None` when the page shows a secret.
    pub(crate) async fn screenshot(&mut self) -> Result<Option<Vec<u8>>, BrowserError> {
        if self.unanswered_since.is_some_and(|since| since.elapsed() > STUCK) {
            return Err(hung());
        }
        if self.may_show_secret().await? {
            return Ok(None);
        }
        self.tabs.draw();
        let capture = CaptureScreenshotParams {
            format: Some(CaptureScreenshotFormat::Jpeg),
            quality: Some(70),
            optimize_for_speed: Some(true),
            ..Default::default()
        };
        let reply = self.tabs.answer(self.tabs.send(&self.tabs.session(), capture), SCREENSHOT_LIMIT).await?;
        let jpeg = BASE64_STANDARD.decode(reply["data"].as_str().unwrap_or_default());
        let jpeg = jpeg.map_err(|error| BrowserError::Failed(format!("the screenshot is unreadable: {error}")))?;
        // The page may have shown it between the first look and the capture.
        Ok((!self.may_show_secret().await?).then_some(jpeg))
    }
}

/// Chromium's code for a failed navigation, with what it means where that helps.
pub(super) fn explain(cause: &str) -> String {
    let meaning = match cause.trim_start_matches("net::ERR_") {
        "CONNECTION_REFUSED" => "nothing listens there: is the application running?",
        "NAME_NOT_RESOLVED" => "no such host is known",
        "TOO_MANY_REDIRECTS" => "it redirects in a loop",
        "UNSAFE_PORT" => "Chromium refuses that port: serve on another",
        "ABORTED" => "it is a download or has no content",
        code if code.starts_with("CERT_") => "its certificate is not trusted: see --ignore-https-errors",
        _ => return cause.to_owned(),
    };
    format!("{cause} ({meaning})")
}
