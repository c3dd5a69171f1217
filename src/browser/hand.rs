//! Hears what a person does in the browser's window. See hand.js.

use std::collections::HashSet;

use chromiumoxide::cdp::browser_protocol::browser::{
    Bounds, GetWindowForTargetParams, SetWindowBoundsParams, WindowId,
};
use chromiumoxide::cdp::js_protocol::runtime::AddBindingParams;
use serde_json::json;

use super::bundle::{HAND_BINDING, WORLD};
use super::context::{Context, FRAME_LIMIT};
use super::heard::{HandMessage, Heard};
use super::observe::join_id;
use super::state::State;
use super::tabs::Tabs;
use super::wire::BrowserEvent;
use super::world::World;
use crate::page::{Gesture, NodeId};

const MOST_WAITING: usize = 1000;
/// Room for a window's borders, tabs and address bar.
const WINDOW_FRAME: (i64, i64) = (20, 140);

impl State {
    pub(super) fn note_gesture(&mut self, event: &BrowserEvent) {
        let is_source = |world: &&World| {
            world.session == event.session() && Some(world.number) == event.params["executionContextId"].as_i64()
        };
        if let Some(world) = self.worlds.values().find(is_source).cloned()
            && let Ok(message) = serde_json::from_str(event.text("/payload"))
            && let Some(heard) = self.heard.as_mut().filter(|heard| heard.len() < MOST_WAITING)
        {
            heard.push_back(Heard { world, message });
        }
    }
}

impl Tabs {
    pub(super) fn bind_hand(&self, session: &str) {
        if self.read(|state| state.heard.is_some()) {
            self.tell(
                session,
                AddBindingParams { name: HAND_BINDING.into(), execution_context_name: Some(WORLD.into()) },
            );
        }
    }
}

impl Context {
    /// From now on, in every frame and tab.
    pub(crate) async fn listen_to_window(&self) {
        self.tabs.change(|state| state.heard = Some(Default::default()));
        let sessions: HashSet<_> = self.tabs.read(|state| state.worlds.values().map(|it| it.session.clone()).collect());
        sessions.iter().for_each(|session| self.tabs.bind_hand(session));
        self.fit_window().await;
    }

    /// A window cuts off what of the viewport it has no room for. Not every browser has one to resize.
    async fn fit_window(&self) {
        let window = self.tabs.call(&self.tabs.session(), GetWindowForTargetParams::default()).await;
        let Some(id) = window.ok().and_then(|window| window["windowId"].as_i64()) else { return };
        let (width, height) = self.tabs.options.viewport;
        let (width, height) = (Some(i64::from(width) + WINDOW_FRAME.0), Some(i64::from(height) + WINDOW_FRAME.1));
        let bounds = Bounds { width, height, ..Bounds::default() };
        drop(self.tabs.call("", SetWindowBoundsParams::new(WindowId::new(id), bounds)).await);
    }

    /// It may be dropped without losing one.
    pub(crate) async fn next_gesture(&self) -> Heard {
        let mut changes = self.tabs.state.subscribe();
        loop {
            drop(changes.wait_for(|state| state.heard.as_ref().is_some_and(|heard| !heard.is_empty())).await);
            if let Some(heard) = self.tabs.change(|state| state.heard.as_mut()?.pop_front()) {
                return heard;
            }
        }
    }

    /// To the page, our own typing is like a person's.
    pub(crate) fn forget_typing(&self) {
        self.tabs.change(|state| state.heard.iter_mut().for_each(|heard| heard.retain(Heard::is_held)));
    }

    /// With nodes as an observation has them. One that is held needs an observation that was made after it, and is
    /// `None` if that has nothing where the pointer was.
    pub(crate) async fn place_gesture(&self, Heard { world, message }: Heard) -> Option<Gesture> {
        let HandMessage { held, mut gesture } = message;
        let nodes = match &mut gesture {
            Gesture::Drag { node, to } => vec![node, to],
            Gesture::Press { node, .. } | Gesture::Type { node, .. } | Gesture::Choose { node, .. } => vec![node],
            Gesture::Key { node, .. } => node.iter_mut().collect(),
            Gesture::Back | Gesture::Reload => Vec::new(),
        };
        for node in nodes {
            if held {
                let found = self.tabs.run_within::<Option<NodeId>>(FRAME_LIMIT, &world, "pointedAt", json!(node));
                *node = found.await.ok()??;
            }
            *node = join_id(&world, *node);
        }
        Some(gesture)
    }
}
