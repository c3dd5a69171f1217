//! The pointer: finding where a target is, pressing it, and dragging it.

use std::future::Future;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::input::{DispatchMouseEventParams, DispatchMouseEventType, MouseButton};
use serde::Deserialize;
use serde_json::{Value, json};

use super::context::{Context, FrameNode};
use super::error::{Interruption, stale};
use super::keyboard;
use super::link::CallError;
use crate::page::{Click, Modifiers, Side};

/// For a page that has not said where a press landed, to answer when it is asked.
const LANDING_LIMIT: Duration = Duration::from_secs(1);
/// A drag begins only once the pointer has gone some way, and a list follows it only move by move.
const DRAG_START: f64 = 12.0;
const DRAG_MOVES: u32 = 6;

/// A point of the top-level viewport at which a target can be pressed.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Aim {
    x: f64,
    y: f64,
    #[serde(default)]
    pub focused: bool,
    /// The page does not follow the pointer, which may as well arrive with the press.
    #[serde(default)]
    untracked: bool,
}

/// What is held down during a mouse event.
#[derive(Clone)]
struct Hold {
    button: MouseButton,
    modifiers: Modifiers,
}

impl Hold {
    fn of(button: MouseButton) -> Self {
        Self { button, modifiers: Modifiers::default() }
    }
}

impl Context {
    /// Checks the target and finds it now, through every frame around it. Each of them then screens the next press.
    pub(super) async fn aim(&self, target: FrameNode) -> Result<Aim, Interruption> {
        self.carry(target, self.run_on(target, "aim", json!({})).await?).await
    }

    /// A point of the target's frame, in the top one.
    pub(super) async fn carry(&self, target: FrameNode, mut aim: Aim) -> Result<Aim, Interruption> {
        let mut frame = target.frame;
        while let Some((parent, node)) = self.frames[frame].owner {
            let outer: Aim =
                self.run_on(FrameNode { frame: parent, node }, "aimThrough", json!({ "x": aim.x, "y": aim.y })).await?;
            (aim, frame) = (Aim { focused: aim.focused, ..outer }, parent);
        }
        Ok(aim)
    }

    fn mouse(
        &self,
        kind: DispatchMouseEventType,
        at: Aim,
        hold: &Hold,
        count: i64,
    ) -> impl Future<Output = Result<Value, CallError>> + use<> {
        let buttons = match hold.button {
            _ if kind == DispatchMouseEventType::MouseReleased => 0,
            MouseButton::Left => 1,
            MouseButton::Right => 2,
            _ => 0,
        };
        let event = DispatchMouseEventParams {
            button: Some(hold.button.clone()),
            buttons: Some(buttons),
            click_count: Some(count),
            modifiers: Some(hold.modifiers.bits()),
            ..DispatchMouseEventParams::new(kind, at.x, at.y)
        };
        self.tabs.send(&self.tabs.session(), event)
    }

    /// Returns whether it has to move for that.
    fn put_pointer(&self, target: FrameNode, Aim { x, y, .. }: Aim) -> bool {
        let place = (self.frames[target.frame].world.document, x, y);
        self.tabs.change(|state| state.pointer.replace(place) != Some(place))
    }

    async fn move_to(&self, target: FrameNode, at: Aim, button: MouseButton) {
        self.put_pointer(target, at);
        self.deliver([self.mouse(DispatchMouseEventType::MouseMoved, at, &Hold::of(button), 0)]).await;
    }

    pub(super) async fn hover(&self, target: FrameNode) -> Result<(), Interruption> {
        let at = self.carry(target, self.run_on(target, "aim", json!({ "loosely": true })).await?).await?;
        // A tooltip may wait for the pointer to move on its control, and not only to arrive.
        self.move_to(target, Aim { x: at.x + 1.0, ..at }, MouseButton::None).await;
        self.move_to(target, at, MouseButton::None).await;
        Ok(())
    }

    /// Out of the viewport.
    pub(super) async fn withdraw(&self, page: FrameNode) -> Result<(), Interruption> {
        self.run_on::<()>(page, "beginAction", json!({})).await?;
        // What came up under a still pointer is entered only with the next frame, and cannot be left before that.
        let here = self.tabs.read(|state| state.pointer).map(|(_, x, y)| (x, y));
        for (x, y) in here.into_iter().chain([(-1.0, -1.0)]) {
            self.move_to(page, Aim { x, y, focused: false, untracked: false }, MouseButton::None).await;
        }
        Ok(())
    }

    pub(super) async fn click(&self, target: FrameNode, click: Click, holding: Modifiers) -> Result<(), Interruption> {
        let at = self.aim(target).await?;
        let (down, up) = keyboard::holding(holding);
        self.send_keys(down).await;
        let pressed = self.press(target, at, click, holding).await;
        self.send_keys(up).await;
        pressed
    }

    /// The pointer arrives and presses. The page's guard swallows a press that would land on anything else.
    pub(super) async fn press(
        &self,
        target: FrameNode,
        at: Aim,
        click: Click,
        modifiers: Modifiers,
    ) -> Result<(), Interruption> {
        self.tabs.change(|state| state.receipt = None);
        match click {
            Click::Single if self.has_touch() => {
                self.tap(at.x, at.y, modifiers).await;
                // The browser makes a click of it only after it has answered.
                let _ = self.run_on::<()>(target, "nextFrames", json!({})).await;
            }
            _ => self.press_button(target, at, click, modifiers).await,
        }
        let landed = match self.receipt().await {
            Some(landed) => landed,
            // Only a page that can say so has certainly not been pressed.
            None => self
                .tabs
                .run_within(LANDING_LIMIT, &self.frames[target.frame].world, "endPress", Value::Null)
                .await
                .unwrap_or(true),
        };
        if landed { Ok(()) } else { stale("something else came under the pointer") }
    }

    async fn press_button(&self, target: FrameNode, at: Aim, click: Click, modifiers: Modifiers) {
        let hold =
            Hold { button: if click == Click::Right { MouseButton::Right } else { MouseButton::Left }, modifiers };
        let mut events = Vec::new();
        if self.put_pointer(target, at) && !at.untracked {
            events.push(self.mouse(
                DispatchMouseEventType::MouseMoved,
                at,
                &Hold { button: MouseButton::None, modifiers },
                0,
            ));
        }
        for count in 1..=1 + i64::from(click == Click::Double) {
            events.push(self.mouse(DispatchMouseEventType::MousePressed, at, &hold, count));
            events.push(self.mouse(DispatchMouseEventType::MouseReleased, at, &hold, count));
        }
        self.deliver(events).await;
    }

    /// Chromium itself turns these moves into a drag of HTML's own, where the page asks for one. Returns whether the
    /// page took part.
    pub(super) async fn drag(
        &self,
        source: FrameNode,
        side: Side,
        destination: FrameNode,
    ) -> Result<bool, Interruption> {
        if source.frame != destination.frame {
            return stale("a drag cannot leave its frame");
        }
        self.run_on::<()>(destination, "checkTarget", json!({})).await?;
        let inner: Aim = self.run_on(source, "beginDrag", json!({})).await?;
        let mut at = self.carry(source, inner).await?;
        let offset = (at.x - inner.x, at.y - inner.y);
        let hold = Hold::of(MouseButton::Left);
        self.move_to(source, at, MouseButton::None).await;
        self.deliver([self.mouse(DispatchMouseEventType::MousePressed, at, &hold, 1)]).await;
        // From here on it has happened, whatever becomes of the destination.
        let nudges = [0.5, 1.0].map(|share| Aim { x: at.x + DRAG_START * share, ..at });
        for nudge in nudges {
            self.glide(source, nudge).await;
        }
        at = nudges[1];
        for _ in 0..2 {
            let Ok(to) = self.run_on::<Aim>(destination, "dropPoint", json!({ "side": side })).await else { break };
            let (from, to) = (at, Aim { x: to.x + offset.0, y: to.y + offset.1, ..to });
            let moves = if (to.x, to.y) == (from.x, from.y) { 1 } else { DRAG_MOVES };
            for share in (1..=moves).map(|done| f64::from(done) / f64::from(moves)) {
                self.glide(
                    source,
                    Aim { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share, ..to },
                )
                .await;
            }
            at = to;
        }
        self.deliver([self.mouse(DispatchMouseEventType::MouseReleased, at, &hold, 1)]).await;
        Ok(self.run_on(source, "endDrag", json!({})).await.unwrap_or(true))
    }

    /// Moves with the button down, and lets the page draw.
    async fn glide(&self, source: FrameNode, to: Aim) {
        self.move_to(source, to, MouseButton::Left).await;
        let _ = self.run_on::<()>(source, "nextFrames", json!({})).await;
    }
}
