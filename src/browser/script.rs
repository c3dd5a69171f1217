//! Calls to the page scripts.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::dom::DescribeNodeParams;
use chromiumoxide::cdp::js_protocol::runtime::{EvaluateParams, RemoteObjectId};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::error::{BrowserError, Interruption};
use super::state::exception_text;
use super::tabs::{CALL_LIMIT, Tabs};
use super::world::World;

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
