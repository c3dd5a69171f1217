//! What adds to the entries: gestures, typed sentences and goals, and checks.

use super::Sitting;
use super::hand::{Merger, Mode, spot_of, step_of};
use crate::browser::{Heard, Payload};
use crate::draft::read_check;
use crate::page::{Action, Element, Gesture, NodeId, Observation};
use crate::spec::{Node, yaml};
use crate::step::{self, Step};

const GONE: &str = "the page has changed, and no longer has that: nothing was done";
const NAMELESS: &str = "there is no control or text there that a sentence could name: nothing was done";

impl Sitting<'_, '_, '_> {
    /// From the browser's window.
    pub(super) async fn hear(&mut self, heard: Heard) -> Result<(), String> {
        if heard.is_held() {
            let page = self.observe().await?;
            let gesture = self.bench.context().place_gesture(heard).await.ok_or(NAMELESS)?;
            return self.record(gesture, page, false).await;
        }
        let gesture = self.bench.context().place_gesture(heard).await.ok_or(GONE)?;
        let has_it = |page: &&Observation| gesture.node().is_none_or(|node| page.find(node).is_some());
        let page = match self.seen.iter().find(has_it) {
            Some(page) => page.clone(),
            None => self.observe().await?,
        };
        let unrecorded = |problem: String| {
            if problem == GONE { "that could not be recorded: its field is gone".to_owned() } else { problem }
        };
        self.record(gesture, page, true).await.map_err(unrecorded)
    }

    /// From the picture.
    pub(super) async fn perform(&mut self, gesture: Gesture) -> Result<(), String> {
        let page = self.observe().await?;
        self.record(gesture, page, false).await
    }

    /// `page` is as it was before the gesture. `is_done`: the page has had the gesture already.
    async fn record(&mut self, gesture: Gesture, page: Observation, is_done: bool) -> Result<(), String> {
        let mode = if matches!(gesture, Gesture::Press { .. }) { std::mem::take(&mut self.mode) } else { Mode::Act };
        if let Some(node) = gesture.node().filter(|_| mode == Mode::Check) {
            let check = self.check_of(&page, node).await?;
            return self.check(check).await;
        }
        if gesture.node().and_then(|node| page.find(node)).is_some_and(|field| field.kind == "file") {
            return Err(
                "an upload needs the task's `files`: add them and an `Upload` sentence to the saved file".to_owned()
            );
        }
        let step = step_of(&gesture, mode, &page, &self.bench.templates(), self.bench.task().today).ok_or(GONE)?;
        let (secret, at) = (self.secret_of(&gesture, &page), self.done);
        let sentence = self.sentence(&step, secret.as_ref());
        let outcome = match is_done {
            true => self.bench.witness(&sentence).await,
            false => self.bench.perform(&[sentence]).await,
        };
        self.sync();
        outcome.inspect_err(|_| self.hand.let_go())?;
        let after = self.observe().await?;
        match self.hand.follow(&gesture, &step, at, [&page, &after]) {
            Merger::Keep => {}
            Merger::Drop => self.bench.draft.entries.truncate(at),
            Merger::Replace(from, step) => {
                let sentence = self.sentence(&step, secret.as_ref());
                self.bench.restate(from, &sentence);
            }
        }
        self.sync();
        Ok(())
    }

    /// As a task file would have it, with this placeholder for what it types.
    fn sentence(&self, step: &Step, secret: Option<&String>) -> String {
        let written = match (self.bench.templates().written(step), secret) {
            (Step::Type { target, .. }, Some(secret)) => Step::Type { text: secret.clone(), target },
            (written, _) => written,
        };
        self.bench.redact(&written.to_string())
    }

    /// The placeholder for the password that the gesture types, if it does.
    fn secret_of(&mut self, gesture: &Gesture, page: &Observation) -> Option<String> {
        let Gesture::Type { node, text, secret } = gesture else { return None };
        let field = page.find(*node).filter(|field| (*secret || field.is_password()) && !text.is_empty())?;
        let (settings, passwords) = (self.recorder.studio.settings(), &mut self.recorder.passwords);
        let env = settings.map_or_else(|_| self.bench.settings.env.clone(), |settings| settings.env);
        // A sentence that this one is about to replace does not count.
        let replaced = self.hand.typing_from(*node).map_or(0..0, |from| from..self.done);
        let kept = self.recorder.entries.iter().enumerate().filter(|(at, _)| !replaced.contains(at));
        passwords.retype(*node, |placeholder| kept.clone().any(|(_, entry)| entry.line().contains(placeholder)));
        let secret = passwords.name(text, field, &passwords.added_to(&env), &self.bench.venue.redactor);
        self.bench.settings.env = passwords.added_to(&env);
        Some(secret.placeholder())
    }

    /// It is no step, since each step scrolls to its own target. `at` is the point that the wheel turned over.
    pub(super) async fn scroll(&mut self, down: bool, at: Option<(f32, f32)>) -> Result<(), String> {
        let page = self.observe().await?;
        let can = |element: &&Element| {
            element.scroll.is_some_and(|it| if down { it.down } else { it.up }) && !element.covered
        };
        let is_under = |Element { rect, .. }: &&Element| match at {
            Some((x, y)) => (rect.x..rect.x + rect.width).contains(&x) && (rect.y..rect.y + rect.height).contains(&y),
            None => !(page.scroll.up || page.scroll.down),
        };
        let scroller = page.elements.iter().filter(can).rfind(is_under).map(|element| element.index);
        let action = if down { Action::ScrollDown(scroller) } else { Action::ScrollUp(scroller) };
        // The picture shows whether it has moved.
        drop(self.bench.context().act(&page, &action, Payload::default()).await);
        Ok(())
    }

    /// Sentences if each line is one, and else a goal.
    pub(super) async fn say(&mut self, text: &str) -> Result<(), String> {
        let lines: Vec<String> =
            text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect();
        let outcome = match lines.iter().all(|line| step::parse(line).is_ok()) {
            true => self.bench.perform(&lines).await,
            false => self.bench.pursue(text).await,
        };
        self.hand.let_go();
        self.sync();
        outcome
    }

    /// That the thing is as it is now.
    async fn check_of(&mut self, page: &Observation, node: NodeId) -> Result<Node, String> {
        let (spot, now) = (spot_of(page, node).ok_or(GONE)?, self.bench.evidence().await?);
        let check = self.bench.contrast(&now, |contrast| match page.control_at(spot.node) {
            Some(control) if control.holds_value() => contrast.named_field_check(&control.name),
            Some(control) if control.role.is_aria() && !control.name.is_empty() => contrast
                .steady(&control.name)
                .map(|name| {
                    yaml::map([("element", yaml::map([("role", yaml::text(control.role.name())), ("name", name)]))])
                })
                .or_else(|| contrast.text_check(control.visible_text())),
            _ => Some(page.whole_text(spot.node))
                .filter(|text| !text.is_empty())
                .and_then(|text| contrast.text_check(&text)),
        });
        check.ok_or_else(|| {
            "no check was made: that has no name of its own, or shows only a secret, a time or an id".to_owned()
        })
    }

    pub(super) async fn check_line(&mut self, text: &str) -> Result<(), String> {
        self.check(read_check(text)?).await
    }

    pub(super) async fn check(&mut self, check: Node) -> Result<(), String> {
        self.hand.let_go();
        let verdicts = self.bench.check(vec![check]).await;
        self.sync();
        for verdict in verdicts? {
            if !verdict.result.ok {
                return Err(format!("the check does not hold, and was not added: {}", verdict.result.describe()));
            }
            self.remark = verdict.remark();
        }
        Ok(())
    }

    /// Does the entries on a page that has just opened, up to one that fails.
    pub(super) async fn replay(&mut self) {
        while let Some(entry) = self.recorder.entries.get(self.done).cloned() {
            self.publish(Some(super::Work::Replaying));
            if let Err(problem) = self.bench.redo(&entry).await {
                self.problem = Some(format!("the replay stopped at step {}: {problem}", self.done + 1));
                return;
            }
            self.done += 1;
        }
    }
}
