//! What is known about one context's tabs, frames and requests, from the browser's events alone.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value};
use tokio::time::Instant;
use url::Url;

use super::bundle::{HAND_BINDING, MOMENT_BINDING, WORLD};
use super::error::BrowserError;
use super::heard::Heard;
use super::routes::Routing;
use super::traffic::{Traffic, hash_shape};
use super::wire::BrowserEvent;
use super::world::World;
use super::writes::Writes;
use crate::page::{Activity, Request};

/// From a page's asking for a navigation or a tab to its start. Some never start, such as those to `mailto:`.
const ANNOUNCED: Duration = Duration::from_secs(2);
/// For a server to answer a navigation. The task's own timeout usually comes first.
const NAVIGATION: Duration = Duration::from_secs(300);
/// From that answer to the new document.
const COMMIT: Duration = Duration::from_secs(10);
/// Dialogs in answer to one action.
const DIALOG_LIMIT: usize = 100;
/// Of each kind of message that is kept; a page in a loop would otherwise fill the memory.
const MESSAGE_LIMIT: usize = 10_000;

/// The events of a page that show that a press did something.
const STIRRING: [&str; 6] = [
    "frameRequestedNavigation",
    "frameNavigated",
    "navigatedWithinDocument",
    "windowOpen",
    "downloadWillBegin",
    "fileChooserOpened",
];

static DOCUMENTS: AtomicU64 = AtomicU64::new(1);

#[derive(Default)]
pub(super) struct Tab {
    /// Also the id of its main frame.
    pub target: String,
    pub session: String,
    pub opener: String,
    /// Its settings are in force, and it runs.
    pub ready: bool,
    pub navigating_until: Option<Instant>,
    /// The request that the navigation waits for.
    navigation: String,
    /// Why its last navigation failed.
    pub failure: String,
    /// The address that its error page stands for.
    pub unreachable: Option<String>,
    /// It has been on another origin, which the page's own view of its history leaves out.
    pub crossed_origins: bool,
    url: Option<Url>,
}

#[derive(Default)]
pub(super) struct State {
    /// The current one is last.
    pub tabs: Vec<Tab>,
    /// By frame.
    pub worlds: HashMap<String, World>,
    /// By frame: the id of the page's own world, with its origin.
    pub page_worlds: HashMap<String, (String, String)>,
    /// Of the tabs, and of the frames that have a process of their own.
    pub sessions: Vec<String>,
    /// The sessions of the dedicated workers.
    pub workers: Vec<String>,
    pub routing: Routing,
    /// How far the pages' time is ahead of the machine's.
    pub clock_offset_ms: Option<i64>,
    pub prompt_text: Option<String>,
    /// By type.
    pub clipboard: Map<String, Value>,
    pub accepts_downloads: bool,
    pub traffic: Traffic,
    pub writes: Writes,
    /// Since the last action began there was a request that is no poll, a dialog, a download, a tab or a navigation.
    pub stirred: bool,
    pub activity: Activity,
    pub visited: Vec<Url>,
    /// Ends every call from now on.
    pub fault: Option<BrowserError>,
    /// What became of the last input, as JSON, once the page has said.
    pub receipt: Option<String>,
    /// The first tab's blank page has none of our scripts, and nothing has asked for a world so far.
    pub blank_lacks_scripts: bool,
    /// Nothing has needed the tabs' pixels so far.
    pub undrawn: bool,
    /// Where the pointer was last put, and on which document.
    pub pointer: Option<(u64, f64, f64)>,
    /// The session and node of the input whose file chooser was last opened.
    pub chooser: Option<(String, i64)>,
    /// What happens is our own doing, and no part of the page's activity.
    pub unrecorded: bool,
    /// That of a tab while it visits origins for their storage, and its requests reach no server.
    pub offline_session: Option<String>,
    /// The status of the last answer to a navigation of a tab.
    pub status: Option<u16>,
    /// What a person has done in the window, if anybody listens.
    pub heard: Option<VecDeque<Heard>>,
    /// A page has asked for a new tab, which is not there yet.
    opening_until: Option<Instant>,
    opening_blank: bool,
    /// Each open request's place in `activity`.
    open_requests: HashMap<String, usize>,
    dialogs_in_a_row: usize,
}

impl State {
    pub(super) fn current(&self) -> Option<&Tab> {
        self.tabs.last()
    }

    pub(super) fn top_world(&self) -> Option<&World> {
        self.worlds.get(&self.current().filter(|tab| tab.ready)?.target)
    }

    /// When the wait for a navigation or a new tab runs out, if one is under way.
    pub(super) fn navigating_until(&self) -> Option<Instant> {
        let until = self.current().and_then(|tab| tab.navigating_until).max(self.opening_until);
        until.filter(|&until| until > Instant::now())
    }

    pub(super) fn is_busy(&self) -> bool {
        self.navigating_until().is_some() || self.traffic.is_busy()
    }

    pub(super) fn begin_action(&mut self) {
        self.traffic.begin_action();
        (self.dialogs_in_a_row, self.stirred) = (0, false);
    }

    pub(super) fn expect_navigation(&mut self) {
        if let Some(tab) = self.tabs.last_mut() {
            tab.navigating_until = Some(Instant::now() + ANNOUNCED);
        }
    }

    pub(super) fn open_tab(&mut self, event: &BrowserEvent) {
        let navigates =
            self.opening_until.take().map_or(!event.text("/targetInfo/openerId").is_empty(), |_| !self.opening_blank);
        self.tabs.push(Tab {
            target: event.text("/targetInfo/targetId").to_owned(),
            session: event.text("/sessionId").to_owned(),
            opener: event.text("/targetInfo/openerId").to_owned(),
            navigating_until: navigates.then(|| Instant::now() + ANNOUNCED),
            ..Tab::default()
        });
    }

    /// Whether the dialog should be answered. One that is left open stops a page that would never stop.
    pub(super) fn note_dialog(&mut self, event: &BrowserEvent) -> bool {
        self.dialogs_in_a_row += 1;
        self.stirred = true;
        if self.dialogs_in_a_row > DIALOG_LIMIT {
            let message = format!("the page opens dialog after dialog: {DIALOG_LIMIT} were answered in a row");
            self.fault.get_or_insert(BrowserError::Hung(message));
            return false;
        }
        if event.text("/type") != "beforeunload" {
            self.activity.dialogs.push(event.text("/message").to_owned());
        }
        true
    }

    /// Returns whether anybody could be waiting for this event.
    pub(super) fn apply(&mut self, event: &BrowserEvent) -> bool {
        match event.method.split_once('.') {
            Some(("Network", name)) => self.network(name, event),
            Some(("Page", name)) => self.page(name, event),
            Some(("Runtime", name)) => self.runtime(name, event),
            Some(("Target", "detachedFromTarget")) => self.close(event.text("/sessionId")),
            Some(("Inspector", "targetCrashed")) => {
                self.worlds.retain(|_, world| world.session != event.session());
                if self.tabs.iter().any(|tab| tab.session == event.session()) {
                    self.fault.get_or_insert(BrowserError::Failed("the page's renderer crashed".to_owned()));
                }
            }
            _ => return false,
        }
        true
    }

    fn tab_of(&mut self, frame: &str) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.target == frame)
    }

    fn close(&mut self, session: &str) {
        self.sessions.retain(|other| other != session);
        self.workers.retain(|other| other != session);
        for (frame, _) in self.worlds.extract_if(|_, world| world.session == session) {
            self.traffic.leave(&frame, false);
            self.writes.leave(&frame, false);
        }
        let Some(place) = self.tabs.iter().position(|tab| tab.session == session) else { return };
        let closed = self.tabs.remove(place);
        if place == self.tabs.len()
            && let Some(opener) = self.tabs.iter().position(|tab| tab.target == closed.opener)
        {
            self.tabs[opener..].rotate_left(1);
        }
        if self.tabs.is_empty() {
            self.fault.get_or_insert(BrowserError::Failed("the page was closed".to_owned()));
        }
    }

    fn page(&mut self, name: &str, event: &BrowserEvent) {
        let frame = event.text("/frameId");
        self.stirred |= STIRRING.contains(&name);
        if name.starts_with("download") {
            self.note_download(name, event);
        }
        match name {
            "frameRequestedNavigation" if event.text("/disposition") == "currentTab" => {
                if let Some(tab) = self.tab_of(frame).filter(|_| event.text("/url").starts_with("http")) {
                    tab.navigating_until = tab.navigating_until.max(Some(Instant::now() + ANNOUNCED));
                }
            }
            "frameNavigated" => self.commit(event),
            "navigatedWithinDocument" => {
                if let Some(tab) = self.tab_of(frame).filter(|tab| tab.navigation.is_empty()) {
                    tab.navigating_until = None;
                }
                self.visit(frame, event.text("/url"));
            }
            "frameDetached" => {
                self.traffic.leave(frame, false);
                self.writes.leave(frame, false);
            }
            "windowOpen" => {
                self.opening_until = Some(Instant::now() + ANNOUNCED);
                self.opening_blank = !event.text("/url").starts_with("http");
            }
            // A tab that was opened only for a download stays empty. A browser with a window closes it.
            "downloadWillBegin"
                if self.tab_of(frame).is_some_and(|tab| tab.url.is_none() && !tab.opener.is_empty()) =>
            {
                self.close(event.session());
            }
            "fileChooserOpened" => {
                self.chooser = event.params["backendNodeId"].as_i64().map(|node| (event.session().to_owned(), node));
            }
            _ => {}
        }
    }

    fn commit(&mut self, event: &BrowserEvent) {
        let frame = event.text("/frame/id");
        let unreachable = Some(event.text("/frame/unreachableUrl")).filter(|url| !url.is_empty());
        let url = unreachable.unwrap_or(event.text("/frame/url"));
        let is_current = self.current().is_some_and(|tab| tab.target == frame);
        self.traffic.leave(frame, is_current);
        self.writes.leave(frame, is_current);
        if let Some(tab) = self.tab_of(frame) {
            (tab.navigating_until, tab.unreachable) = (None, unreachable.map(str::to_owned));
            tab.navigation.clear();
        }
        self.visit(frame, &format!("{url}{}", event.text("/frame/urlFragment")));
    }

    fn visit(&mut self, frame: &str, url: &str) {
        let unrecorded = self.unrecorded;
        let (Some(tab), Ok(url)) = (self.tab_of(frame), Url::parse(url)) else { return };
        if url.scheme() == "about" || unrecorded || tab.url.as_ref() == Some(&url) {
            return;
        }
        tab.crossed_origins |= tab.url.replace(url.clone()).is_some_and(|before| before.origin() != url.origin());
        self.visited.push(url);
    }

    fn runtime(&mut self, name: &str, event: &BrowserEvent) {
        match name {
            "executionContextCreated" if event.text("/context/name") == WORLD => {
                let world = World {
                    session: event.session().to_owned(),
                    unique_id: event.text("/context/uniqueId").to_owned(),
                    number: event.params["context"]["id"].as_i64().unwrap_or_default(),
                    document: DOCUMENTS.fetch_add(1, Ordering::Relaxed),
                };
                self.worlds.insert(event.text("/context/auxData/frameId").to_owned(), world);
            }
            "executionContextCreated" if event.params["context"]["auxData"]["isDefault"] == true => {
                let world = (event.text("/context/uniqueId").to_owned(), event.text("/context/origin").to_owned());
                self.page_worlds.insert(event.text("/context/auxData/frameId").to_owned(), world);
            }
            "executionContextDestroyed" => {
                self.page_worlds.retain(|_, (id, _)| id != event.text("/executionContextUniqueId"));
                self.worlds.retain(|_, world| world.unique_id != event.text("/executionContextUniqueId"));
            }
            "executionContextsCleared" => self.worlds.retain(|_, world| world.session != event.session()),
            "bindingCalled" if event.text("/name") == MOMENT_BINDING => self.writes.note_moment(event.text("/payload")),
            "bindingCalled" if event.text("/name") == HAND_BINDING => self.note_gesture(event),
            "bindingCalled" => self.receipt = Some(event.text("/payload").to_owned()),
            "exceptionThrown" => keep(&mut self.activity.exceptions, exception_text(&event.params["exceptionDetails"])),
            "consoleAPICalled" if matches!(event.text("/type"), "error" | "assert") => {
                let arguments = event.params["args"].as_array().into_iter().flatten();
                keep(&mut self.activity.console_errors, arguments.map(object_text).collect::<Vec<_>>().join(" "));
            }
            _ => {}
        }
    }

    fn network(&mut self, name: &str, event: &BrowserEvent) {
        let id = event.text("/requestId");
        match name {
            "requestWillBeSent" => self.start_request(id, event),
            "responseReceived" => {
                let status = status_of(&event.params["response"]);
                self.record(id, |request| request.status = status);
                self.writes.answer(id, status);
                self.traffic.answer(id, event.text("/response/mimeType") == "text/event-stream");
                if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.navigation == id) {
                    (self.status, tab.navigating_until) = (status, Some(Instant::now() + COMMIT));
                }
            }
            "webSocketFrameSent" => {
                self.stirred = true;
                self.traffic.send_message(id);
            }
            "loadingFinished" | "webSocketFrameReceived" | "webSocketClosed" => {
                self.open_requests.remove(id);
                self.traffic.end(id);
            }
            "loadingFailed" => {
                let cause = event.text("/errorText");
                self.writes.fail(id, cause);
                self.record(id, |request| request.failure = request.status.is_none().then(|| cause.to_owned()));
                self.open_requests.remove(id);
                self.traffic.end(id);
                if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.navigation == id) {
                    // A download or an empty answer leaves the page as it is; any other failure brings an error page.
                    tab.navigating_until = (cause != "net::ERR_ABORTED").then(|| Instant::now() + ANNOUNCED);
                    tab.failure = cause.to_owned();
                    tab.navigation.clear();
                }
            }
            _ => {}
        }
    }

    fn start_request(&mut self, id: &str, event: &BrowserEvent) {
        let (method, url) = (event.text("/request/method"), event.text("/request/url"));
        let (frame, kind) = (event.text("/frameId"), event.text("/type"));
        self.record(id, |request| request.status = status_of(&event.params["redirectResponse"]));
        if !url.starts_with("http") {
            return;
        }
        let preflight = kind == "Preflight" || event.text("/initiator/type") == "preflight";
        let (body, body_is_partial) = body_of(&event.params["request"]);
        let shape = [method, url, event.text("/request/postData")];
        let mut request = Request {
            method: method.to_owned(),
            url: url.to_owned(),
            preflight,
            beacon: matches!(kind, "Ping" | "CSPViolationReport" | "Other"),
            navigates: kind == "Document",
            shape: hash_shape(shape),
            body: body.map(Into::into),
            body_is_partial,
            ..Request::default()
        };
        if let Some(tab) = self.tab_of(frame).filter(|_| kind == "Document") {
            (tab.navigation, tab.navigating_until) = (id.to_owned(), Some(Instant::now() + NAVIGATION));
            self.stirred = true;
        } else {
            let polls = self.traffic.start(id, frame, kind, shape);
            request.repeats = polls;
            self.writes.start(id, frame, &request, !polls && self.traffic.follows_input());
            self.stirred |= !polls && !preflight && !url.ends_with("/favicon.ico");
        }
        if !self.unrecorded {
            self.open_requests.insert(id.to_owned(), self.activity.requests.len());
            self.activity.requests.push(request);
        }
    }

    fn record(&mut self, id: &str, change: impl FnOnce(&mut Request)) {
        if let Some(&place) = self.open_requests.get(id) {
            change(&mut self.activity.requests[place]);
        }
    }
}

fn keep(messages: &mut Vec<String>, message: String) {
    // Past the limit it still counts, since a check looks for any that is new.
    messages.push(if messages.len() < MESSAGE_LIMIT { message } else { String::new() });
}

/// As far as the browser tells it, and whether there is more.
fn body_of(request: &Value) -> (Option<String>, bool) {
    let Some(entries) = request["postDataEntries"].as_array().filter(|entries| !entries.is_empty()) else {
        let body = request["postData"].as_str().map(str::to_owned);
        return (body.clone(), body.is_none() && request["hasPostData"] == true);
    };
    let pieces: Vec<_> =
        entries.iter().filter_map(|entry| BASE64_STANDARD.decode(entry["bytes"].as_str()?).ok()).collect();
    (Some(String::from_utf8_lossy(&pieces.concat()).into_owned()), pieces.len() < entries.len())
}

fn status_of(response: &Value) -> Option<u16> {
    response["status"].as_u64()?.try_into().ok()
}

pub(super) fn exception_text(details: &Value) -> String {
    object_text(details.get("exception").unwrap_or(&details["text"]))
}

fn object_text(object: &Value) -> String {
    let shown = object.get("description").or(object.get("value")).or(object.get("type")).unwrap_or(object);
    shown.as_str().map_or_else(|| shown.to_string(), str::to_owned)
}
