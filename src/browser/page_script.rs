//! Runs a task's own script in the page's world.

use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use serde_json::Value;
use url::Origin;

use super::context::Context;
use super::error::{BrowserError, Interruption};
use super::link::CallError;
use super::state::{State, exception_text};

/// Not redacted.
pub(crate) enum Returned {
    /// `None` for `undefined`.
    Value(Option<Value>),
    Threw(String),
    /// The page was replaced before the script had ended.
    Left,
    /// It was not run, since the page is on this other origin.
    Withheld(String),
}

impl Context {
    /// The id and the origin of the world of the current page's own scripts.
    pub(super) async fn page_world(&self) -> Result<Option<(String, String)>, BrowserError> {
        self.tabs.navigated().await?;
        self.tabs.top().await?;
        Ok(self.tabs.read(|state| state.page_worlds.get(&state.current()?.target).cloned()))
    }

    /// Calls an async function with this body and these named arguments. With `only_on`, they hold a secret.
    /// It has no deadline of its own.
    pub(crate) async fn run_script(
        &self,
        body: &str,
        arguments: &[(&str, Value)],
        only_on: Option<&[Origin]>,
    ) -> Result<Returned, BrowserError> {
        let Some((world, origin)) = self.page_world().await? else { return Ok(Returned::Left) };
        if only_on.is_some_and(|origins| origins.iter().all(|trusted| trusted.ascii_serialization() != origin)) {
            return Ok(Returned::Withheld(origin));
        }
        let (names, values): (Vec<&str>, Vec<String>) =
            arguments.iter().map(|(name, value)| (*name, value.to_string())).unzip();
        // What JSON cannot hold, such as an element or NaN, comes back as the text that it converts to.
        let source = format!(
            "(async ({}) => {{ {{\n{body}\n}} }})({}).then((value) => {{
                const exotic = (typeof value === 'number' && !isFinite(value)) || value instanceof Node;
                try {{ if (!exotic) return JSON.stringify(value); }} catch {{}}
                return JSON.stringify(String(value));
            }})",
            names.join(", "),
            values.join(", "),
        );
        let command = EvaluateParams {
            unique_context_id: Some(world),
            await_promise: Some(true),
            silent: Some(true),
            ..EvaluateParams::new(source)
        };
        let reply = match self.tabs.send(&self.tabs.session(), command).await {
            Ok(reply) => reply,
            Err(CallError::Refused(_)) => return self.tabs.top().await.map(|_| Returned::Left),
            Err(CallError::Closed) => return Err(super::error::browser_gone()),
        };
        Ok(match reply.get("exceptionDetails") {
            Some(details) => {
                Returned::Threw(exception_text(details).split("\n    at ").next().unwrap_or_default().to_owned())
            }
            None => Returned::Value(
                reply["result"]["value"]
                    .as_str()
                    .map(|json| serde_json::from_str(json).unwrap_or_else(|_| json.into())),
            ),
        })
    }

    /// Call it before a script that acts, so that what it sets in motion is waited for as an action's is.
    pub(crate) async fn begin_script(&mut self) -> Result<(), BrowserError> {
        let top = self.tabs.top().await?;
        for (command, request) in [("prepare", self.preparation(0, false)), ("beginAction", Value::Null)] {
            if let Err(Interruption::Failed(error)) = self.tabs.run::<Value>(&top, command, request).await {
                return Err(error);
            }
        }
        self.acted_in = Some(top);
        self.tabs.change(State::begin_action);
        Ok(())
    }

    pub(crate) async fn finish_script(&mut self) -> Result<(), BrowserError> {
        self.read_page::<Value>("settle", serde_json::json!({})).await.map(drop)
    }
}
