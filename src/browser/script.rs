//! The page scripts, and calls to them.

use std::sync::LazyLock;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::dom::DescribeNodeParams;
use chromiumoxide::cdp::js_protocol::runtime::{EvaluateParams, RemoteObjectId};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::BrowserError;
use super::act::Interruption;
use super::state::{World, exception_text};
use super::tabs::{CALL_LIMIT, Tabs};

pub(super) const WORLD: &str = "jev-run";
/// Through it, guard.js says where a press landed.
pub(super) const PRESS_BINDING: &str = "jevRunPressed";
/// Through it, moments.js sends what it has read.
pub(super) const MOMENT_BINDING: &str = "jevRunMoment";
/// Through it, clipboard.js sets the clipboard or asks for it.
pub(super) const CLIPBOARD_BINDING: &str = "jevRunClipboard";

/// Each module comes after those whose constants it uses as it loads.
const MODULES: &[&str] = &[
    include_str!("scripts/natives.js"),
    include_str!("scripts/bridge.js"),
    include_str!("scripts/tree.js"),
    include_str!("scripts/roles.js"),
    include_str!("scripts/names.js"),
    include_str!("scripts/face.js"),
    include_str!("scripts/fields.js"),
    include_str!("scripts/changes.js"),
    include_str!("scripts/walk.js"),
    include_str!("scripts/nearby.js"),
    include_str!("scripts/reach.js"),
    include_str!("scripts/layers.js"),
    include_str!("scripts/whole.js"),
    include_str!("scripts/choose.js"),
    include_str!("scripts/horizon.js"),
    include_str!("scripts/report.js"),
    include_str!("scripts/observe.js"),
    include_str!("scripts/guard.js"),
    include_str!("scripts/entry.js"),
    include_str!("scripts/gesture.js"),
    include_str!("scripts/exposure.js"),
    include_str!("scripts/traits.js"),
    include_str!("scripts/segments.js"),
    include_str!("scripts/evidence.js"),
    include_str!("scripts/clipboard.js"),
    include_str!("scripts/moments.js"),
    include_str!("scripts/pending.js"),
    include_str!("scripts/effects.js"),
    include_str!("scripts/reveal.js"),
    include_str!("scripts/hand.js"),
    include_str!("scripts/main.js"),
];

pub(super) static BUNDLE: LazyLock<String> = LazyLock::new(|| bundle(MODULES));
pub(super) static HOOKS: LazyLock<String> = LazyLock::new(|| {
    bundle(&[
        include_str!("scripts/natives.js"),
        include_str!("scripts/clipboard-api.js"),
        include_str!("scripts/deeds.js"),
        include_str!("scripts/hooks.js"),
    ])
});

/// Joins ES modules into one classic script, which is all that Chromium injects. They share one scope then,
/// so their top-level names must differ.
pub(super) fn bundle(modules: &[&str]) -> String {
    let mut script = "(() => {'use strict';\n".to_owned();
    let mut importing = false;
    for line in modules.iter().flat_map(|module| module.lines()) {
        importing |= line.starts_with("import ");
        if importing {
            importing = !line.ends_with(';');
        } else if !is_comment(line.trim()) {
            script.push_str(line.strip_prefix("export ").unwrap_or(line).trim_start());
            script.push('\n');
        }
    }
    script + "})();"
}

/// Every document parses the bundle anew.
fn is_comment(line: &str) -> bool {
    let is_whole = line.find("*/").is_none_or(|end| end + 2 == line.len());
    line.starts_with("//") || (is_whole && (line.starts_with("/**") || line.starts_with('*')))
}

impl Tabs {
    /// Runs one of main.js's commands. A refusal, or a document that is gone, is `Stale`.
    pub(super) async fn run<T: DeserializeOwned>(
        &self,
        world: &World,
        command: &str,
        request: Value,
    ) -> Result<T, Interruption> {
        self.run_within(CALL_LIMIT, world, command, request).await
    }

    pub(super) async fn run_within<T: DeserializeOwned>(
        &self,
        limit: Duration,
        world: &World,
        command: &str,
        request: Value,
    ) -> Result<T, Interruption> {
        let reply = self.evaluate(limit, world, format!("jevRun.call('{command}', {request})")).await?;
        let answer: Result<T, String> = serde_json::from_str(reply["value"].as_str().unwrap_or_default())
            .map_err(|error| BrowserError::Failed(format!("the answer to `{command}` is unreadable: {error}")))?;
        answer.map_err(Interruption::Stale)
    }

    pub(super) async fn evaluate(&self, limit: Duration, world: &World, source: String) -> Result<Value, Interruption> {
        let command = EvaluateParams {
            unique_context_id: Some(world.unique_id.clone()),
            await_promise: Some(true),
            silent: Some(true),
            ..EvaluateParams::new(source)
        };
        let mut reply = self.answer(self.send(&world.session, command), limit).await.map_err(|error| match error {
            Interruption::Stale(_) => Interruption::Stale("the document was replaced".to_owned()),
            failed => failed,
        })?;
        match reply.get("exceptionDetails") {
            Some(details) => {
                Err(BrowserError::Failed(format!("could not read the page: {}", exception_text(details))).into())
            }
            None => Ok(reply["result"].take()),
        }
    }

    /// The protocol's handle on a node that a read has named.
    pub(super) async fn handle(&self, world: &World, node: u64) -> Result<RemoteObjectId, Interruption> {
        let object = self.evaluate(CALL_LIMIT, world, format!("jevRun.node({node})")).await?;
        let id = object["objectId"].as_str().ok_or(Interruption::Stale("the node is gone".to_owned()))?;
        Ok(RemoteObjectId::new(id))
    }

    /// The id of the frame that an `iframe` element holds.
    pub(super) async fn frame_of(&self, world: &World, node: u64) -> Result<String, Interruption> {
        let object_id = Some(self.handle(world, node).await?);
        let described = self.call(&world.session, DescribeNodeParams { object_id, ..Default::default() }).await?;
        Ok(described["node"]["frameId"].as_str().unwrap_or_default().to_owned())
    }
}
