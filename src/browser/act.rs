//! Guards a decision and carries it out with real input. No input is ever sent twice.

use std::future::Future;
use std::path::Path;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::dom::{BackendNodeId, SetFileInputFilesParams};
use chromiumoxide::cdp::browser_protocol::input::{DispatchMouseEventParams, DispatchMouseEventType, MouseButton};
use chromiumoxide::cdp::browser_protocol::page::{GetNavigationHistoryParams, NavigateToHistoryEntryParams};
use futures::future::{join_all, select_all, try_join_all};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::BrowserError;
use super::context::{Context, FRAME_LIMIT};
use super::keyboard::{self, Stroke};
use super::link::CallError;
use super::observe::{Frame, split_id};
use super::state::State;
use crate::page::{Action, Element, Key, Observation};

/// A page that takes longer over an input has still had it. If it has hung, the next read says so.
const INPUT_LIMIT: Duration = Duration::from_secs(3);
/// The page's word on a press travels apart from the browser's, and may come just after it.
const LANDING_LIMIT: Duration = Duration::from_millis(100);
const CHOOSER_LIMIT: Duration = Duration::from_secs(2);
const WAIT: Duration = Duration::from_millis(500);

/// Why something was not done.
#[derive(Debug)]
pub(crate) enum Interruption {
    /// The page is no longer as it was decided on, for this reason.
    Stale(String),
    Failed(BrowserError),
}

impl From<BrowserError> for Interruption {
    fn from(error: BrowserError) -> Self {
        Self::Failed(error)
    }
}

impl From<Interruption> for BrowserError {
    fn from(interruption: Interruption) -> Self {
        match interruption {
            Interruption::Stale(reason) => Self::Failed(format!("the browser refused a call: {reason}")),
            Interruption::Failed(error) => error,
        }
    }
}

pub(super) fn stale<T>(reason: &str) -> Result<T, Interruption> {
    Err(Interruption::Stale(reason.to_owned()))
}

/// What an action needs that no decider may see or choose: text with its secrets, and a file's path.
#[derive(Default)]
pub(crate) struct Payload<'a> {
    pub text: String,
    pub file: Option<&'a Path>,
}

/// Every string is redacted.
pub(crate) struct Acted {
    pub read_back: Option<String>,
    pub dialogs: Vec<String>,
}

/// A node of a frame of the last observation.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub frame: usize,
    pub node: u64,
}

/// A point of the top-level viewport at which a target can be pressed.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Aim {
    x: f64,
    y: f64,
    #[serde(default)]
    pub focused: bool,
}

impl Context {
    /// The origin of the frame that an element of the last observation is in.
    pub(crate) fn origin_of(&self, element: &Element) -> Option<&str> {
        Some(&self.frames[self.locate(element).ok()?.frame].origin)
    }

    /// Whether a decision about this element of the last observation still stands.
    pub(crate) async fn check_target(&self, element: &Element) -> Result<(), Interruption> {
        self.check_document()?;
        self.run_on(self.locate(element)?, "checkTarget", json!({})).await
    }

    /// Whether a decision about the page as a whole still stands.
    pub(crate) async fn check_page(&self) -> Result<(), Interruption> {
        self.check_document()?;
        let checks = self.frames.iter().map(|frame| self.tabs.run::<()>(&frame.world, "checkPage", json!({})));
        let mut verdicts = join_all(checks).await.into_iter();
        verdicts.next().transpose()?;
        // A child frame that reloads by itself, as an advertisement does, has no say.
        let alive = |frame: &Frame| self.tabs.read(|state| state.worlds.values().any(|world| *world == frame.world));
        verdicts.zip(&self.frames[1..]).filter(|(_, frame)| alive(frame)).try_for_each(|(verdict, _)| verdict)?;
        self.check_document()
    }

    fn check_document(&self) -> Result<(), Interruption> {
        let observed = self.frames.first().map(|frame| &frame.world);
        match self.tabs.read(|state| state.top_world() == observed && state.navigating_until().is_none()) {
            true => Ok(()),
            false => stale("the document was replaced"),
        }
    }

    fn locate(&self, element: &Element) -> Result<Target, Interruption> {
        let (node, document) = split_id(element.id);
        match self.frames.iter().position(|frame| frame.world.document == document) {
            Some(frame) => Ok(Target { frame, node }),
            None => stale("the document was replaced"),
        }
    }

    pub(super) async fn run_on<T: DeserializeOwned>(
        &self,
        target: Target,
        command: &str,
        mut request: Value,
    ) -> Result<T, Interruption> {
        request["id"] = target.node.into();
        self.tabs.run(&self.frames[target.frame].world, command, request).await
    }

    /// `page` must be the last observation.
    pub(crate) async fn act(
        &mut self,
        page: &Observation,
        action: &Action,
        payload: Payload<'_>,
    ) -> Result<Acted, Interruption> {
        let dialogs_before = self.tabs.read(|state| state.activity.dialogs.len());
        let mut read_back = None;
        if *action == Action::Wait {
            self.wait_for_change().await?;
        } else {
            self.check_document()?;
            let subject = action.element().map(|index| page.element(index));
            let focus = page.elements.iter().rfind(|element| element.focused && matches!(action, Action::PressKey(_)));
            let target = subject.or(focus).map_or(Ok(Target { frame: 0, node: 0 }), |element| self.locate(element))?;
            let prepared = self.prepare_action(page, subject.or(focus), target).await?;
            self.acted_in = Some(self.frames[target.frame].world.clone());
            self.tabs.change(State::begin_action);
            read_back = self.perform(action, target, subject, payload).await?;
            self.note_action(prepared);
        }
        let dialogs = self.tabs.read(|state| state.activity.dialogs[dialogs_before..].to_vec());
        let dialogs = dialogs.iter().map(|message| self.redact(message)).collect();
        Ok(Acted { read_back: read_back.map(|text| self.redact(&text)), dialogs })
    }

    async fn perform(
        &self,
        action: &Action,
        target: Target,
        subject: Option<&Element>,
        payload: Payload<'_>,
    ) -> Result<Option<String>, Interruption> {
        match (action, subject) {
            (Action::TypeText(..), Some(field)) => return self.enter(target, field, &payload.text).await,
            (Action::Upload(..), Some(element)) => self.upload(target, element, payload.file).await?,
            (Action::Click(_), _) => self.press(target, self.aim(target).await?, 1).await?,
            (Action::DoubleClick(_), _) => self.press(target, self.aim(target).await?, 2).await?,
            (Action::Hover(_), _) => {
                let at = self.aim(target).await?;
                self.put_pointer(target, at);
                self.deliver([self.mouse(DispatchMouseEventType::MouseMoved, at, 0)]).await
            }
            (Action::Select(_, option), _) => {
                drop(self.run_on::<Value>(target, "selectOption", json!({ "option": option })).await?)
            }
            (Action::PressKey(key), _) => self.press_key(target, *key).await?,
            (Action::ScrollUp(_), _) => self.run_on(target, "scrollScreen", json!({ "direction": -1 })).await?,
            (Action::ScrollDown(_), _) => self.run_on(target, "scrollScreen", json!({ "direction": 1 })).await?,
            (Action::GoBack, _) => self.go_back().await?,
            (Action::TypeText(..) | Action::Upload(..) | Action::Wait, _) => {}
        }
        Ok(None)
    }

    /// Checks the target and finds it now, through every frame around it. Each of them then screens the next press.
    pub(super) async fn aim(&self, target: Target) -> Result<Aim, Interruption> {
        let mut aim: Aim = self.run_on(target, "aim", json!({})).await?;
        let mut frame = target.frame;
        while let Some((parent, node)) = self.frames[frame].owner {
            let outer: Aim =
                self.run_on(Target { frame: parent, node }, "aimThrough", json!({ "x": aim.x, "y": aim.y })).await?;
            (aim, frame) = (Aim { focused: aim.focused, ..outer }, parent);
        }
        Ok(aim)
    }

    fn mouse(
        &self,
        kind: DispatchMouseEventType,
        at: Aim,
        count: i64,
    ) -> impl Future<Output = Result<Value, CallError>> + use<> {
        let event = DispatchMouseEventParams {
            button: Some(if count == 0 { MouseButton::None } else { MouseButton::Left }),
            buttons: Some(i64::from(kind == DispatchMouseEventType::MousePressed)),
            click_count: Some(count),
            ..DispatchMouseEventParams::new(kind, at.x, at.y)
        };
        self.tabs.send(&self.tabs.session(), event)
    }

    /// Returns whether it has to move for that.
    fn put_pointer(&self, target: Target, Aim { x, y, .. }: Aim) -> bool {
        let place = (self.frames[target.frame].world.document, x, y);
        self.tabs.change(|state| state.pointer.replace(place) != Some(place))
    }

    /// The pointer arrives and presses. The page's guard swallows a press that would land on anything else.
    pub(super) async fn press(&self, target: Target, at: Aim, clicks: i64) -> Result<(), Interruption> {
        self.tabs.change(|state| state.landed = None);
        let mut events = Vec::new();
        if self.put_pointer(target, at) {
            events.push(self.mouse(DispatchMouseEventType::MouseMoved, at, 0));
        }
        for count in 1..=clicks {
            events.push(self.mouse(DispatchMouseEventType::MousePressed, at, count));
            events.push(self.mouse(DispatchMouseEventType::MouseReleased, at, count));
        }
        self.deliver(events).await;
        let _ = self.tabs.until(Instant::now() + LANDING_LIMIT, |state| state.landed.is_some()).await;
        let landed = match self.tabs.read(|state| state.landed) {
            Some(landed) => landed,
            // Only a page that can say so has certainly not been pressed.
            None => self
                .tabs
                .run_within(LANDING_LIMIT * 10, &self.frames[target.frame].world, "endPress", Value::Null)
                .await
                .unwrap_or(true),
        };
        if landed { Ok(()) } else { stale("something else came under the pointer") }
    }

    /// Waits for input that was sent to be handled. It counts as done even if it closes, crashes or hangs the page.
    pub(super) async fn deliver(
        &self,
        events: impl IntoIterator<Item = impl Future<Output = Result<Value, CallError>>>,
    ) {
        self.tabs.change(|state| state.traffic.note_input());
        let handled = try_join_all(events);
        let _ = self.tabs.answer(async { handled.await.map(|_| Value::Null) }, INPUT_LIMIT).await;
        self.tabs.change(|state| state.traffic.note_input());
    }

    pub(super) async fn strike(&self, stroke: Stroke) {
        self.deliver(stroke.map(|event| self.tabs.send(&self.tabs.session(), event))).await;
    }

    async fn press_key(&self, focused: Target, key: Key) -> Result<(), Interruption> {
        self.run_on::<()>(focused, "beginKey", json!({})).await?;
        self.strike(keyboard::named(key)).await;
        Ok(())
    }

    async fn upload(&self, target: Target, element: &Element, file: Option<&Path>) -> Result<(), Interruption> {
        let files = file.iter().map(|path| std::path::absolute(path).unwrap_or(path.into()).display().to_string());
        let mut command = SetFileInputFilesParams::new(files.collect());
        let world = &self.frames[target.frame].world;
        let mut session = world.session.clone();
        if element.kind == "file" {
            self.run_on::<()>(target, "beginUpload", json!({})).await?;
            command.object_id = Some(self.tabs.handle(world, target.node).await?);
        } else {
            self.tabs.change(|state| state.chooser = None);
            self.press(target, self.aim(target).await?, 1).await?;
            self.tabs.until(Instant::now() + CHOOSER_LIMIT, |state| state.chooser.is_some()).await?;
            // The press has happened, so this is an action, though it opened no chooser.
            let Some((opened_in, node)) = self.tabs.read(|state| state.chooser.clone()) else { return Ok(()) };
            (session, command.backend_node_id) = (opened_in, Some(BackendNodeId::new(node)));
        }
        self.tabs.call(&session, command).await.map_err(BrowserError::from)?;
        Ok(())
    }

    async fn go_back(&self) -> Result<(), Interruption> {
        self.check_page().await?;
        let session = self.tabs.session();
        let history = self.tabs.call(&session, GetNavigationHistoryParams {}).await?;
        let place = history["currentIndex"].as_u64().and_then(|current| usize::try_from(current).ok()?.checked_sub(1));
        let entry = place.map(|place| &history["entries"][place]).filter(|entry| entry["url"] != "about:blank");
        let Some(id) = entry.and_then(|entry| entry["id"].as_i64()) else {
            return stale("there is no page to go back to");
        };
        self.tabs.change(State::expect_navigation);
        self.tabs.call(&session, NavigateToHistoryEntryParams::new(id)).await.map(drop)
    }

    /// Until any frame differs from the last observation, or a request or a navigation ends; half a second at most.
    pub(crate) async fn wait_for_change(&self) -> Result<(), BrowserError> {
        let progress = |state: &State| (state.traffic.landed, state.top_world().map(|world| world.document));
        let before = (self.tabs.read(progress).0, self.frames.first().map(|frame| frame.world.document));
        let changes = (self.frames.iter()).map(|frame| {
            Box::pin(self.tabs.run_within::<()>(FRAME_LIMIT, &frame.world, "nextChange", json!(WAIT.as_millis())))
        });
        tokio::select! {
            ended = self.tabs.until(Instant::now() + WAIT, |state| progress(state) != before) => ended.map(drop),
            _ = async { select_all(changes).await.1 }, if !self.frames.is_empty() => Ok(()),
        }
    }
}
