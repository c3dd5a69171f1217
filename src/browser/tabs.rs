//! One context's side of the connection: its calls, each with a deadline, and waits on its state.

use std::future::Future;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use chromiumoxide::Command;
use chromiumoxide::cdp::browser_protocol::page::{
    AddScriptToEvaluateOnNewDocumentParams, HandleJavaScriptDialogParams,
};
use chromiumoxide::cdp::js_protocol::runtime::{EvaluateParams, ExecutionContextId};
use serde_json::Value;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::bundle::{BUNDLE, CLIPBOARD_BINDING, HOOKS, WORLD};
use super::error::{BrowserError, Interruption, browser_gone, hung};
use super::link::{CallError, Link, Listener};
use super::options::ContextOptions;
use super::state::State;
use super::wire::BrowserEvent;
use super::world::World;

/// A page that leaves a call unanswered for this long has hung.
pub(super) const CALL_LIMIT: Duration = Duration::from_secs(30);

pub(super) struct Tabs {
    pub link: Link,
    pub options: ContextOptions,
    pub ignore_https_errors: bool,
    /// The browser's name and version.
    pub product: String,
    pub calls: Arc<AtomicU64>,
    pub state: watch::Sender<State>,
}

impl Listener for Tabs {
    /// A dialog is answered even while the call that opened it blocks.
    fn hear(self: Arc<Self>, event: &BrowserEvent) {
        match event.method.as_str() {
            "Target.attachedToTarget" => self.adopt(event),
            "Fetch.requestPaused" if self.read(|state| state.offline_session == event.session_id) => {
                self.answer_blank(event);
            }
            "Fetch.requestPaused" => self.route(event),
            "Fetch.authRequired" => self.answer_challenge(event),
            "Runtime.bindingCalled" if event.text("/name") == CLIPBOARD_BINDING => self.serve_clipboard(event),
            "Page.javascriptDialogOpening" => {
                if self.change(|state| state.note_dialog(event)) {
                    let accept = self.options.accept_dialogs || event.text("/type") == "beforeunload";
                    let given =
                        self.read(|state| state.prompt_text.clone()).filter(|_| event.text("/type") == "prompt");
                    let accept = accept || given.is_some();
                    let prompt_text = given.or_else(|| Some(event.text("/defaultPrompt").to_owned()));
                    self.tell(event.session(), HandleJavaScriptDialogParams { accept, prompt_text });
                }
            }
            _ => drop(self.state.send_if_modified(|state| state.apply(event))),
        }
    }
}

impl Tabs {
    pub(super) fn is_headless_shell(&self) -> bool {
        self.product.starts_with("HeadlessChrome/")
    }

    fn serve_clipboard(&self, call: &BrowserEvent) {
        let clip = call.text("/payload");
        if !clip.is_empty() {
            return self.change(|state| {
                (state.clipboard, state.stirred) = (serde_json::from_str(clip).unwrap_or_default(), true)
            });
        }
        let clip = Value::from(self.read(|state| Value::Object(state.clipboard.clone())).to_string());
        let answer =
            EvaluateParams::new(format!("dispatchEvent(new CustomEvent('jev-run:clip', {{ detail: {clip} }}))"));
        let context_id = call.params["executionContextId"].as_i64().map(ExecutionContextId::new);
        self.tell(call.session(), EvaluateParams { context_id, silent: Some(true), ..answer });
    }

    pub(super) fn change<T: Default>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let mut result = T::default();
        self.state.send_modify(|state| result = change(state));
        result
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.state.borrow())
    }

    /// Sends at once. The reply has no deadline: see `answer`.
    pub(super) fn send<C: Command>(
        &self,
        session: &str,
        command: C,
    ) -> impl Future<Output = Result<Value, CallError>> + Send + use<C> {
        self.calls.fetch_add(1, Ordering::Relaxed);
        self.link.send(Some(session).filter(|session| !session.is_empty()), command)
    }

    pub(super) fn tell(&self, session: &str, command: impl Command) {
        drop(self.send(session, command));
    }

    /// An empty session is the browser itself.
    pub(super) async fn call(&self, session: &str, command: impl Command) -> Result<Value, Interruption> {
        self.answer(self.send(session, command), CALL_LIMIT).await
    }

    /// A reply, unless the page fails or takes longer than that. Chromium holds calls back during a navigation,
    /// so a slow server is not taken for a hung page.
    pub(super) async fn answer(
        &self,
        reply: impl Future<Output = Result<Value, CallError>>,
        limit: Duration,
    ) -> Result<Value, Interruption> {
        let overdue = async {
            self.until(Instant::now() + limit, |_| false).await?;
            if limit == CALL_LIMIT && self.read(|state| state.navigating_until().is_some()) {
                self.navigated().await?;
                self.until(Instant::now() + limit, |_| false).await?;
            }
            Err(hung())
        };
        tokio::select! {
            biased;
            reply = reply => reply.map_err(|error| match (self.read(|state| state.fault.clone()), error) {
                (_, CallError::Closed) => browser_gone().into(),
                (Some(fault), _) => fault.into(),
                (None, CallError::Refused(reason)) => Interruption::Stale(reason),
            }),
            failure = overdue => failure.map_err(Interruption::Failed),
        }
    }

    /// Whether the condition came to hold before the deadline.
    pub(super) async fn until(&self, deadline: Instant, holds: impl Fn(&State) -> bool) -> Result<bool, BrowserError> {
        let mut changes = self.state.subscribe();
        let changed = async {
            let state = changes.wait_for(|state| state.fault.is_some() || holds(state)).await;
            state.ok().and_then(|state| state.fault.clone()).map_or(Ok(true), Err)
        };
        tokio::select! {
            biased;
            () = self.link.closed() => Err(browser_gone()),
            result = changed => result,
            () = sleep_until(deadline) => Ok(false),
        }
    }

    /// Waits while `end` names a moment in the future. That moment may move.
    pub(super) async fn outwait(&self, end: impl Fn(&State) -> Option<Instant>) -> Result<(), BrowserError> {
        while let Some(deadline) = self.read(&end).filter(|&deadline| deadline > Instant::now()) {
            self.until(deadline, |state| end(state) != Some(deadline)).await?;
        }
        Ok(())
    }

    pub(super) async fn navigated(&self) -> Result<(), BrowserError> {
        self.outwait(State::navigating_until).await
    }

    /// For each new document, and if `at_once` for those that are there.
    pub(super) fn add_scripts(&self, session: &str, at_once: bool) {
        for (source, world_name) in [(&*HOOKS, None), (&*BUNDLE, Some(WORLD.to_owned()))] {
            let script = AddScriptToEvaluateOnNewDocumentParams::new(source);
            self.tell(
                session,
                AddScriptToEvaluateOnNewDocumentParams { world_name, run_immediately: Some(at_once), ..script },
            );
        }
    }

    /// The current page's world, once it has one.
    pub(super) async fn top(&self) -> Result<World, BrowserError> {
        if self.change(|state| std::mem::take(&mut state.blank_lacks_scripts) && state.worlds.is_empty()) {
            self.add_scripts(&self.session(), true);
        }
        let deadline = Instant::now() + CALL_LIMIT;
        while self.until(deadline, |state| state.top_world().is_some()).await? {
            if let Some(world) = self.read(|state| state.top_world().cloned()) {
                return Ok(world);
            }
        }
        Err(hung())
    }

    /// The current page's session.
    pub(super) fn session(&self) -> String {
        self.read(|state| state.current().map(|tab| tab.session.clone()).unwrap_or_default())
    }
}
