//! Sees the last action through before the next one, or a verdict: its debounce, its writes, and what it did at all.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::Instant;

use super::context::{Context, FRAME_LIMIT, FrameNode, LastAction};
use super::error::{BrowserError, Interruption, stale};
use super::world::World;
use crate::page::{Element, Interest, Observation, Request};
use crate::text::normalize;

/// An action that may now be tried. It is the last one only once it is done: see [`Context::note_action`].
pub(super) struct PreparedAction {
    world: World,
    controls: HashMap<u64, usize>,
}

#[derive(Deserialize)]
struct Readiness {
    /// The target needs nothing that the page may have yet to set up.
    live: bool,
    waited: bool,
}

#[derive(Deserialize)]
struct PressEffect {
    pressed: bool,
    effect: bool,
}

impl LastAction {
    /// By role and name, since a page may draw anew what was there all along.
    fn revealed(&self, element: &Element, now: &HashMap<u64, usize>) -> bool {
        let kind = kind_of(element);
        now.get(&kind) > self.controls.get(&kind)
    }
}

impl Context {
    /// Call it right before any action. It waits for the last action's debounce, unless that action revealed the
    /// subject, and for a new page to bring its controls to life. The decision is stale if the page changed meanwhile.
    pub(super) async fn prepare_action(
        &mut self,
        page: &Observation,
        subject: Option<&Element>,
        target: FrameNode,
    ) -> Result<PreparedAction, Interruption> {
        let (world, controls) = (self.frames[target.frame].world.clone(), census(page));
        let revealed = subject.is_some_and(|subject| self.last_action.revealed(subject, &controls));
        let unfinished = self.last_action.unfinished.take_if(|_| !revealed);
        let debounce = unfinished.as_ref() == Some(&world);
        let is_at_rest = target.frame == 0 && !page.busy && !self.last_action.left_timers;
        let Readiness { live, mut waited } = match is_at_rest {
            true => Readiness { live: false, waited: false },
            false => self.tabs.run(&world, "prepare", self.preparation(target.node, debounce)).await?,
        };
        if let Some(other) = unfinished.as_ref().filter(|_| !debounce) {
            waited |= self.outwait_timers(other, true, false).await?;
        }
        if !live && self.tabs.read(|state| state.traffic.loads_scripts_until().is_some()) {
            self.finish_loading(&world).await?;
            waited = true;
        }
        if waited || unfinished.is_some() && self.awaits_requests() {
            self.settle().await?;
            for frame in &self.frames {
                if self
                    .ask::<bool>(&frame.world, "changedSinceRead", Value::Null)
                    .await?
                    .unwrap_or(frame.owner.is_none())
                {
                    return stale("the page was still at work, and has changed");
                }
            }
        }
        self.last_action.watchers.clear();
        for frame in self.frames.iter().filter(|_| self.last_action.watching) {
            if self.ask::<()>(&frame.world, "watchEffects", Value::Null).await?.is_some() {
                self.last_action.watchers.push(frame.world.clone());
            }
        }
        Ok(PreparedAction { world, controls })
    }

    /// The request of the command `prepare`.
    pub(super) fn preparation(&self, node: u64, debounce: bool) -> Value {
        json!({ "id": node, "debounce": debounce, "foreseen": self.foreseen.request() })
    }

    pub(super) fn note_action(&mut self, PreparedAction { world, controls }: PreparedAction) {
        (self.last_action.unfinished, self.last_action.controls) = (Some(world), controls);
    }

    /// Waits for the last action's debounce, and for the page to answer that. Returns whether there was any waiting.
    pub(crate) async fn finish_action(&mut self) -> Result<bool, BrowserError> {
        let Some(world) = self.last_action.unfinished.take() else { return Ok(false) };
        let waited = self.outwait_timers(&world, true, false).await? || self.awaits_requests();
        if waited {
            self.settle().await?;
        }
        Ok(waited)
    }

    /// Whether the last action may have a timer running, and revealed a control that this text names.
    pub(crate) async fn revealed_one_of(&mut self, mentions: &str) -> Result<bool, BrowserError> {
        let Some(world) = self.last_action.unfinished.clone() else { return Ok(false) };
        if self.ask(&world, "debounces", Value::Null).await? != Some(true) {
            return Ok(false);
        }
        let page = self.observe(&Interest { mentions: mentions.to_owned(), ..Interest::default() }).await?.page;
        let (controls, mentions) = (census(&page), normalize(mentions).to_lowercase());
        let words = |text: &str| {
            text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).map(str::to_lowercase)
        };
        let named = |element: &Element| words(&element.name).is_some_and(|first| mentions.contains(&first));
        Ok(page.elements.iter().any(|element| self.last_action.revealed(element, &controls) && named(element)))
    }

    /// Waits for the scripts and timers with which a new page fills itself in.
    pub(crate) async fn finish_page(&mut self) -> Result<(), BrowserError> {
        let top = self.tabs.top().await?;
        if self.finish_loading(&top).await? { self.settle().await } else { Ok(()) }
    }

    /// Returns a write that actions caused and that is still unanswered then. It is not waited for again.
    pub(crate) async fn finish_writes(&mut self, until: Instant) -> Result<Option<Request>, BrowserError> {
        while self.is_writing() {
            if Instant::now() >= until || !self.tabs.until(until, |state| state.writes.unanswered().is_none()).await? {
                let unanswered = self.tabs.read(|state| state.writes.unanswered().cloned());
                self.tabs.change(|state| state.writes.give_up());
                return Ok(unanswered);
            }
            // Its answer may lead to another.
            self.settle().await?;
        }
        Ok(None)
    }

    pub(crate) fn is_writing(&self) -> bool {
        self.tabs.read(|state| state.writes.unanswered().is_some())
    }

    /// Those that actions caused, since [`Self::forget_failed_writes`].
    pub(crate) fn failed_writes(&self) -> Vec<Request> {
        self.tabs.read(|state| state.writes.failed.clone())
    }

    pub(crate) fn forget_failed_writes(&self) {
        self.tabs.change(|state| (state.writes.failed, state.writes.moments) = Default::default());
    }

    /// Whether the actions from now on are watched for [`Self::pressed_in_vain`], which slows them.
    pub(crate) fn watch_effects(&mut self, watching: bool) {
        (self.last_action.watching, self.last_action.watchers) = (watching, Vec::new());
    }

    /// Whether the last action was watched, and was a press that has had no effect at all so far.
    pub(crate) async fn pressed_in_vain(&self) -> Result<bool, BrowserError> {
        let mut pressed = false;
        for world in &self.last_action.watchers {
            match self.ask(world, "pressEffect", Value::Null).await? {
                Some(PressEffect { pressed: here, effect: false }) => pressed |= here,
                _ => return Ok(false),
            }
        }
        Ok(pressed && !self.tabs.read(|state| state.stirred))
    }

    async fn finish_loading(&self, world: &World) -> Result<bool, BrowserError> {
        let scripts = self.tabs.read(|state| state.traffic.loads_scripts_until());
        self.tabs.outwait(|state| state.traffic.loads_scripts_until().min(scripts)).await?;
        if scripts.is_some() {
            // A script runs a moment after it has arrived.
            self.ask::<bool>(world, "settle", json!({ "frames": 1 })).await?;
        }
        Ok(self.outwait_timers(world, false, true).await? || scripts.is_some())
    }

    async fn outwait_timers(&self, world: &World, debounce: bool, startup: bool) -> Result<bool, BrowserError> {
        let waited = self.ask(world, "outwait", json!({ "debounce": debounce, "startup": startup })).await?;
        Ok(waited == Some(true))
    }

    fn awaits_requests(&self) -> bool {
        self.tabs.read(|state| state.traffic.awaited_until().is_some_and(|until| until > Instant::now()))
    }

    async fn settle(&mut self) -> Result<(), BrowserError> {
        self.acted_in = self.acted_in.take().or(self.tabs.read(|state| state.top_world().cloned()));
        self.read_page::<Value>("settle", json!({})).await.map(drop)
    }

    /// `None` if the document is gone, or is a child frame's that does not answer.
    async fn ask<T: DeserializeOwned>(
        &self,
        world: &World,
        command: &str,
        request: Value,
    ) -> Result<Option<T>, BrowserError> {
        if !self.tabs.read(|state| state.worlds.values().any(|known| known == world)) {
            return Ok(None);
        }
        if self.tabs.read(|state| state.top_world() != Some(world)) {
            return Ok(self.tabs.run_within(FRAME_LIMIT, world, command, request).await.ok());
        }
        match self.tabs.run(world, command, request).await {
            Ok(answer) => Ok(Some(answer)),
            Err(Interruption::Stale(_)) => Ok(None),
            Err(Interruption::Failed(error)) => Err(error),
        }
    }
}

fn census(page: &Observation) -> HashMap<u64, usize> {
    let mut counts = HashMap::new();
    page.elements.iter().for_each(|element| *counts.entry(kind_of(element)).or_default() += 1);
    counts
}

/// Without digits, since a button may count what is selected.
fn kind_of(element: &Element) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&element.role, element.name.replace(char::is_numeric, "")).hash(&mut hasher);
    hasher.finish()
}
