//! Guards a decision and carries it out with real input. No input is ever sent twice.

use std::future::Future;
use std::path::Path;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::dom::{BackendNodeId, SetFileInputFilesParams};
use chromiumoxide::cdp::browser_protocol::input::DispatchKeyEventParams;
use chromiumoxide::cdp::browser_protocol::page::{
    GetNavigationHistoryParams, NavigateToHistoryEntryParams, ReloadParams,
};
use futures::future::{join_all, select_all, try_join_all};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::context::{Context, FRAME_LIMIT, Frame, FrameNode};
use super::error::{BrowserError, Interruption, stale};
use super::keyboard;
use super::link::CallError;
use super::observe::split_id;
use super::state::State;
use crate::page::{Action, Chord, Click, Element, Modifiers, Observation};

/// A page that takes longer over an input has still had it. If it has hung, the next read says so.
const INPUT_LIMIT: Duration = Duration::from_secs(3);
/// The page's word on an input travels apart from the browser's, and may come just after it.
const RECEIPT_LIMIT: Duration = Duration::from_millis(100);
const CHOOSER_LIMIT: Duration = Duration::from_secs(2);
const WAIT: Duration = Duration::from_millis(500);

/// What an action needs that no decider may see or choose: text with its secrets, and a file's path.
#[derive(Default)]
pub(crate) struct Payload<'a> {
    pub text: String,
    pub file: Option<&'a Path>,
}

/// Every string is redacted.
#[derive(Default)]
pub(crate) struct Acted {
    /// See `Outcome::taken`.
    pub taken: bool,
    pub read_back: Option<String>,
    pub dialogs: Vec<String>,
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

    pub(super) fn locate(&self, element: &Element) -> Result<FrameNode, Interruption> {
        let (node, document) = split_id(element.id);
        match self.frames.iter().position(|frame| frame.world.document == document) {
            Some(frame) => Ok(FrameNode { frame, node }),
            None => stale("the document was replaced"),
        }
    }

    pub(super) async fn run_on<T: DeserializeOwned>(
        &self,
        target: FrameNode,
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
        let mut acted = Acted::default();
        if *action == Action::Wait {
            self.wait_for_change().await?;
        } else {
            self.check_document()?;
            let subject = action.element().map(|index| page.element(index));
            let focus = page.elements.iter().rfind(|element| element.focused && matches!(action, Action::PressKey(_)));
            let target =
                subject.or(focus).map_or(Ok(FrameNode { frame: 0, node: 0 }), |element| self.locate(element))?;
            let prepared = self.prepare_action(page, subject.or(focus), target).await?;
            self.acted_in = Some(self.frames[target.frame].world.clone());
            self.tabs.change(State::begin_action);
            acted = self.perform(page, action, target, payload).await?;
            self.note_action(prepared);
        }
        let dialogs = self.tabs.read(|state| state.activity.dialogs[dialogs_before..].to_vec());
        let dialogs = dialogs.iter().map(|message| self.redact(message)).collect();
        Ok(Acted { read_back: acted.read_back.map(|text| self.redact(&text)), dialogs, ..acted })
    }

    async fn perform(
        &self,
        page: &Observation,
        action: &Action,
        target: FrameNode,
        payload: Payload<'_>,
    ) -> Result<Acted, Interruption> {
        let scroll =
            |across: i8, down: i8| self.run_on(target, "scrollScreen", json!({ "across": across, "down": down }));
        let mut acted = Acted::default();
        match action {
            Action::TypeText(field, _) => {
                let field = page.element(*field);
                let held = self.enter(target, field, &payload.text).await?;
                acted.taken = held.as_ref().is_none_or(|held| field.takes(held, &payload.text));
                acted.read_back = held.filter(|_| !field.is_password());
            }
            Action::TypeKeys(..) => self.type_into_segment(target, &payload.text).await?,
            Action::Upload(field, _) => acted.taken = self.upload(target, page.element(*field), payload.file).await?,
            Action::Click(_) => self.click(target, Click::Single, Modifiers::default()).await?,
            Action::DoubleClick(_) => self.click(target, Click::Double, Modifiers::default()).await?,
            Action::RightClick(_) => self.click(target, Click::Right, Modifiers::default()).await?,
            Action::ModifiedClick(_, click, holding) => self.click(target, *click, *holding).await?,
            Action::Hover(_) => self.hover(target).await?,
            Action::Withdraw => self.withdraw(target).await?,
            Action::Drag(_, side, to) => {
                acted.taken = self.drag(target, *side, self.locate(page.element(*to))?).await?
            }
            Action::Select(_, option) => {
                drop(self.run_on::<Value>(target, "selectOption", json!({ "option": option })).await?)
            }
            Action::PressKey(chord) => self.press_key(target, "beginKey", *chord).await?,
            Action::Accept(_) => self.press_key(target, "beginAccept", Chord::ENTER).await?,
            Action::Focus(_) => acted.taken = self.run_on(target, "giveFocus", json!({})).await?,
            Action::Blur(_) => self.run_on(target, "takeFocus", json!({})).await?,
            Action::ScrollUp(_) => scroll(0, -1).await?,
            Action::ScrollDown(_) => scroll(0, 1).await?,
            Action::ScrollLeft(_) => scroll(-1, 0).await?,
            Action::ScrollRight(_) => scroll(1, 0).await?,
            Action::ScrollTo(_) => self.run_on(target, "scrollToTarget", json!({})).await?,
            Action::GoBack => self.go_back().await?,
            Action::Reload => self.reload().await?,
            Action::Wait => {}
        }
        Ok(acted)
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

    /// What the page has to say of the input that was just delivered, if it says so soon.
    pub(super) async fn receipt<T: DeserializeOwned>(&self) -> Option<T> {
        let _ = self.tabs.until(Instant::now() + RECEIPT_LIMIT, |state| state.receipt.is_some()).await;
        self.tabs.read(|state| serde_json::from_str(state.receipt.as_ref()?).ok())
    }

    pub(super) async fn send_keys(&self, events: impl IntoIterator<Item = DispatchKeyEventParams>) {
        let events: Vec<_> = events.into_iter().map(|event| self.tabs.send(&self.tabs.session(), event)).collect();
        if !events.is_empty() {
            self.deliver(events).await;
        }
    }

    async fn press_key(&self, focused: FrameNode, preparation: &str, chord: Chord) -> Result<(), Interruption> {
        self.run_on::<()>(focused, preparation, json!({})).await?;
        self.send_keys(keyboard::chord(chord)).await;
        Ok(())
    }

    /// Returns whether there was an input to give the file to.
    async fn upload(&self, target: FrameNode, element: &Element, file: Option<&Path>) -> Result<bool, Interruption> {
        let files = file.iter().map(|path| std::path::absolute(path).unwrap_or(path.into()).display().to_string());
        let mut command = SetFileInputFilesParams::new(files.collect());
        let world = &self.frames[target.frame].world;
        let mut session = world.session.clone();
        if element.kind == "file" {
            self.run_on::<()>(target, "beginUpload", json!({})).await?;
            command.object_id = Some(self.tabs.handle(world, target.node).await?);
        } else {
            self.tabs.change(|state| state.chooser = None);
            self.click(target, Click::Single, Modifiers::default()).await?;
            self.tabs.until(Instant::now() + CHOOSER_LIMIT, |state| state.chooser.is_some()).await?;
            // The press has happened, so this is an action, though it opened no chooser.
            let Some((opened_in, node)) = self.tabs.read(|state| state.chooser.clone()) else { return Ok(false) };
            (session, command.backend_node_id) = (opened_in, Some(BackendNodeId::new(node)));
        }
        self.tabs.call(&session, command).await.map_err(BrowserError::from)?;
        Ok(true)
    }

    async fn reload(&self) -> Result<(), Interruption> {
        self.tabs.change(State::expect_navigation);
        self.tabs.call(&self.tabs.session(), ReloadParams::default()).await.map(drop)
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
