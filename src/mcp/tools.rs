//! The tools as a client sees them, and their arguments.

use std::path::PathBuf;

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Call {
    Open(Open),
    Look { containing: Option<String> },
    Do { sentences: Lines },
    Goal { goal: Lines },
    Check { checks: Value },
    Undo { count: Option<usize> },
    SuggestChecks {},
    Screenshot {},
    Save { path: PathBuf, name: Option<String> },
    Run { paths: Option<Lines>, audit: Option<bool> },
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Open {
    pub url: Option<String>,
    pub needs: Option<PathBuf>,
    pub task: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text, or a list of texts")]
pub(super) enum Lines {
    Text(String),
    List(Vec<String>),
}

impl Lines {
    /// Without blank ones and comments.
    pub(super) fn each(&self) -> Vec<String> {
        let texts = match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::List(texts) => texts,
        };
        let lines = texts.iter().flat_map(|text| text.split(['\n', '\r'])).map(str::trim);
        lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(str::to_owned).collect()
    }
}

impl Call {
    pub(super) fn read(name: &str, arguments: JsonObject) -> Result<Self, String> {
        serde_json::from_value(json!({ name: arguments }))
            .map_err(|error| format!("bad arguments for `{name}`: {error}"))
    }
}

pub(super) fn all() -> Vec<Tool> {
    let text = |description: &str| json!({ "type": "string", "description": description });
    let texts = json!({ "type": "array", "items": { "type": "string" } });
    let reading = |tool: Tool| tool.annotate(ToolAnnotations::new().read_only(true));
    vec![
        tool(
            "open",
            "Begin a new task in a fresh browser, at `url` or where the steps of `task` end. Lists the page.",
            json!({
                "url": text("Absolute, or relative to the project's base URL"),
                "needs": text("With url: a task file to run first, whose login is kept"),
                "task": text("Instead of url: a task file to go on from"),
            }),
            &[],
        ),
        reading(tool(
            "look",
            "List the page's controls as targets, and its text.",
            json!({ "containing": text("Only what has these words") }),
            &[],
        )),
        tool(
            "do",
            "Do and record exact sentences, such as: Type \"Ada\" into field \"Name\"; Set field \"Size\" to \"Large\"; \
             Tick checkbox \"Gift\"; Click button \"Edit\" in row \"Ada\"; Press \"Enter\". Replies with what changed.",
            json!({ "sentences": texts }),
            &["sentences"],
        ),
        tool(
            "goal",
            "Carry out a goal in plain English, and record the exact sentences that it took.",
            json!({ "goal": { "type": "string" } }),
            &["goal"],
        ),
        tool(
            "check",
            "Judge checks on the page, and record those that hold. Each is an item of a task's `verify`, such as \
             {\"text\": \"Saved\"}; a line from suggest_checks does too.",
            json!({ "checks": { "type": "array", "items": { "anyOf": [{ "type": "object" }, { "type": "string" }] } } }),
            &["checks"],
        ),
        tool(
            "undo",
            "Drop the last recorded sentences and checks, and redo the rest in a fresh browser. Lists what is left.",
            json!({ "count": { "type": "integer", "description": "Default 1" } }),
            &[],
        ),
        reading(tool(
            "suggest_checks",
            "List checks of what the last steps changed, the most telling first.",
            json!({}),
            &[],
        )),
        reading(tool("screenshot", "A picture of the viewport.", json!({}), &[])),
        tool(
            "save",
            "Write what was recorded since `open` as a new task file. It overwrites nothing.",
            json!({ "path": text("Such as tasks/checkout.yaml"), "name": text("The task's name in reports") }),
            &["path"],
        ),
        tool(
            "run",
            "Run task files or folders in a fresh browser. Without paths, run what is recorded, before saving it.",
            json!({
                "paths": texts,
                "audit": { "type": "boolean", "description": "Also run each under sabotages that it should notice" },
            }),
            &[],
        ),
    ]
}

fn tool(name: &'static str, description: &'static str, properties: Value, required: &[&str]) -> Tool {
    let mut schema =
        JsonObject::from_iter([("type".to_owned(), json!("object")), ("properties".to_owned(), properties)]);
    schema.extend((!required.is_empty()).then(|| ("required".to_owned(), json!(required))));
    Tool::new(name, description, schema)
}
