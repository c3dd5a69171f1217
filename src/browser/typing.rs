//! Replaces what a field holds.

use chromiumoxide::cdp::browser_protocol::input::InsertTextParams;
use futures::FutureExt;
use serde::Deserialize;
use serde_json::json;

use super::context::{Context, FrameNode};
use super::error::{Interruption, stale};
use super::keyboard;
use crate::page::{Click, Element, Key, Modifiers};

/// For a field that loses the focus, or that takes only keys.
const ATTEMPTS: usize = 4;
const MASK_LIMIT: usize = 200;
const STEP_LIMIT: usize = 500;

#[derive(Deserialize)]
struct Prepared {
    selected: bool,
    /// How many one-character fields make up the code that this field is part of.
    boxes: usize,
    length: usize,
    /// The page will say what came of the typing when a key goes up.
    reports: bool,
}

#[derive(Default, Deserialize)]
struct Typed {
    value: Option<String>,
    /// The focus moved away, and the rest of the text was stopped.
    strayed: bool,
    /// The field threw inserted text away.
    rejected: bool,
}

impl Context {
    /// Returns what the field holds afterwards, a password too; `None` if typing sent the page elsewhere.
    pub(super) async fn enter(
        &self,
        target: FrameNode,
        field: &Element,
        text: &str,
    ) -> Result<Option<String>, Interruption> {
        if field.has_native_picker() {
            return self.run_on(target, "assignValue", json!({ "value": text })).await;
        }
        if field.kind.is_empty() {
            return self.step_to(target, text).await;
        }
        let (aim, mut begun): (_, Option<Prepared>) = self.run_on(target, "aimToType", json!({})).await?;
        let aim = self.carry(target, aim).await?;
        if !aim.focused {
            self.press(target, aim, Click::Single, Modifiers::default()).await?;
        }
        // A field that opens something may hand the focus on to another field in it.
        let (mut wait, mut by_keys) = (field.popup && !aim.focused, false);
        for _ in 0..ATTEMPTS {
            let prepared = match begun.take() {
                Some(prepared) => prepared,
                None => self.run_on(target, "beginTyping", json!({ "wait": wait, "oneKey": !by_keys })).await?,
            };
            self.select_content(&prepared).await;
            self.tabs.change(|state| state.receipt = None);
            let ends_with_key = match by_keys || prepared.boxes > 1 {
                true => self.type_keys(target, text, &prepared).await.map(|()| false)?,
                false => self.insert(text, &prepared).await,
            };
            let typed = self.end_typing(target, ends_with_key && prepared.reports).await;
            if !typed.strayed && (!typed.rejected || by_keys) {
                return Ok(typed.value);
            }
            (wait, by_keys) = (true, by_keys || typed.rejected);
        }
        stale("the field does not keep the focus")
    }

    async fn select_content(&self, prepared: &Prepared) {
        if !prepared.selected {
            self.send_keys(keyboard::select_all()).await;
        }
    }

    /// Typing may have sent the page elsewhere, and has happened all the same.
    async fn end_typing(&self, target: FrameNode, is_reported: bool) -> Typed {
        if is_reported && let Some(typed) = self.receipt().await {
            return typed;
        }
        self.run_on::<Option<Typed>>(target, "endTyping", json!({})).await.ok().flatten().unwrap_or_default()
    }

    /// One insertion however long the text is, and a real key for its last character, which wakes key listeners.
    /// Returns whether there was a key.
    async fn insert(&self, text: &str, prepared: &Prepared) -> bool {
        if text.is_empty() && (prepared.length > 0 || !prepared.selected) {
            self.send_keys(keyboard::named(Key::Backspace)).await;
            return true;
        }
        let last = text.chars().next_back().filter(|&letter| keyboard::has_key(letter));
        let (session, body) = (self.tabs.session(), &text[..text.len() - last.map_or(0, char::len_utf8)]);
        let mut events = Vec::new();
        if !body.is_empty() {
            events.push(self.tabs.send(&session, InsertTextParams::new(body)).boxed());
        }
        events.extend(
            last.into_iter().flat_map(keyboard::character).map(|event| self.tabs.send(&session, event).boxed()),
        );
        self.deliver(events).await;
        last.is_some()
    }

    /// Key by key, for a mask that keeps its own copy of the text, or a code with a box for each character.
    async fn type_keys(&self, target: FrameNode, text: &str, prepared: &Prepared) -> Result<(), Interruption> {
        // In a row of boxes, Backspace would move the focus back.
        if prepared.length > 0 && (prepared.boxes < 2 || text.is_empty()) {
            self.send_keys(keyboard::named(Key::Backspace)).await;
            let left: Prepared = self.run_on(target, "beginTyping", json!({})).await?;
            self.select_content(&left).await;
            for _ in 0..left.length.min(MASK_LIMIT) {
                self.send_keys(keyboard::named(Key::Backspace)).await;
            }
        }
        for letter in text.chars() {
            match keyboard::has_key(letter) {
                true => self.send_keys(keyboard::character(letter)).await,
                false => self.deliver([self.tabs.send(&self.tabs.session(), InsertTextParams::new(letter))]).await,
            }
        }
        Ok(())
    }

    /// A part of a date takes digits as keys, and starts afresh when it gets the focus.
    pub(super) async fn type_into_segment(&self, target: FrameNode, text: &str) -> Result<(), Interruption> {
        self.click(target, Click::Single, Modifiers::default()).await?;
        for letter in text.chars() {
            let _ = self.run_on::<()>(target, "nextFrames", json!({})).await;
            self.send_keys(keyboard::character(letter)).await;
        }
        Ok(())
    }

    /// Moves an ARIA slider or spin button with the arrow keys, as near to the number as its steps allow.
    async fn step_to(&self, target: FrameNode, text: &str) -> Result<Option<String>, Interruption> {
        self.run_on::<()>(target, "beginStepping", json!({})).await?;
        let read = async || self.run_on::<Option<String>>(target, "steppedValue", json!({})).await.ok().flatten();
        let number = |text: &str| text.trim().parse::<f64>().ok();
        let (mut value, mut stride, mut budget) = (read().await, None, STEP_LIMIT);
        let mut keys = (Key::ArrowUp, Key::ArrowDown);
        while let (Some(wanted), Some(now)) = (number(text), value.as_deref().and_then(number)) {
            let distance = (wanted - now).abs();
            let presses = stride
                .map_or(usize::from(distance > 0.0), |stride: f64| (distance / stride).round() as usize)
                .min(budget);
            if presses == 0 {
                break;
            }
            for _ in 0..presses {
                self.send_keys(keyboard::named(if wanted > now { keys.0 } else { keys.1 })).await;
            }
            (value, budget) = (read().await, budget - presses);
            match value.as_deref().and_then(number) {
                Some(after) if (wanted - after).abs() < distance => stride = Some((after - now).abs() / presses as f64),
                // One that lies on its side may know only the keys that point along it.
                Some(after) if after == now && stride.is_none() && keys.0 == Key::ArrowUp => {
                    keys = (Key::ArrowRight, Key::ArrowLeft);
                }
                _ => break,
            }
        }
        Ok(value)
    }
}
