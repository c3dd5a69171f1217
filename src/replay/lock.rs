//! The lock file: its format, and reading and writing it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::target::Target;
use crate::page::{Key, Operation};

const VERSION: u64 = 1;
/// Values this deep, which are the actions, take one line each, so that a diff shows whole actions.
const INLINE_DEPTH: usize = 4;

/// What `jev-run --record` writes beside a task file, and later runs replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "jev-run lock file")]
pub(crate) struct Lock {
    /// The format's version.
    #[schemars(range(min = 1, max = 1))]
    version: u64,
    /// One for each case and step, in that order.
    pub recordings: Vec<Recording>,
}

/// How one goal was reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recording {
    /// The case, as `k=v, …`. Left out for a task without cases.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub case: String,
    /// The step's place in the task, from 1.
    pub step: usize,
    /// The goal as written. Editing it is drift.
    pub goal: String,
    /// The inputs as written. Editing one is drift.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, String>,
    /// A digest of each value that the actions depend on without naming it. Changing one is drift.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pinned: BTreeMap<String, String>,
    pub actions: Vec<Entry>,
}

/// One action, by what it meant. Its texts keep their placeholders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    #[serde(rename = "do")]
    pub operation: Operation,
    /// The control; for a key, the one that has the focus. Left out for the page itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<Target>,
    /// The text to type, the option to select, or the name in the task's `files` to upload.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Key>,
    /// The state that a toggle is to have. One that already has it is left alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    /// It leads to another page, which the next action waits for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub navigates: bool,
    /// It dismisses a popup, which may be absent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
    /// It is done until the next action's target appears, which may be never or many times.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeat: bool,
}

impl Entry {
    pub(super) fn new(operation: Operation, on: Option<Target>) -> Self {
        Self { operation, on, text: None, key: None, checked: None, navigates: false, optional: false, repeat: false }
    }

    fn fault(&self) -> Option<&'static str> {
        use Operation::*;
        match self.operation {
            Wait | Done | Blocked => Some("is not something to replay"),
            Click | Hover | DoubleClick | TypeText | Select | Upload if self.on.is_none() => Some("has no `on`"),
            TypeText | Select | Upload if self.text.is_none() => Some("has no `text`"),
            PressKey if self.key.is_none() => Some("has no `key`"),
            _ => None,
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.operation)?;
        self.key.iter().try_for_each(|key| write!(f, " {key:?}"))?;
        self.on.iter().try_for_each(|target| write!(f, " {target}"))?;
        self.text.iter().try_for_each(|text| write!(f, " ← \"{text}\""))
    }
}

/// An input error.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LockError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: std::io::Error },
    #[error(
        "{} is not a valid lock file: {fault}\n  Restore it from version control, or record it afresh with --record --no-replay.",
        path.display()
    )]
    Corrupt { path: PathBuf, fault: String },
    #[error(
        "{} has version {version}, and this jev-run reads version {VERSION}\n  Upgrade jev-run, or delete the file and record it again with --record.",
        path.display()
    )]
    Newer { path: PathBuf, version: u64 },
}

impl Default for Lock {
    fn default() -> Self {
        Self { version: VERSION, recordings: Vec::new() }
    }
}

impl Lock {
    pub(crate) fn schema() -> Value {
        SchemaSettings::draft07().into_generator().into_root_schema_for::<Self>().to_value()
    }

    pub(crate) fn path_for(task_file: &Path) -> PathBuf {
        task_file.with_extension("lock.json")
    }

    /// Empty if there is no such file.
    pub(crate) fn read(path: &Path) -> Result<Self, LockError> {
        match std::fs::read(path) {
            Ok(bytes) => Self::parse(&encoding_rs::UTF_8.decode(&bytes).0, path),
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => Ok(Self::default()),
            Err(cause) => Err(LockError::Unreadable { path: path.to_owned(), cause }),
        }
    }

    fn parse(text: &str, path: &Path) -> Result<Self, LockError> {
        let corrupt = |fault: String| LockError::Corrupt { path: path.to_owned(), fault };
        let json: Value = serde_json::from_str(text).map_err(|error| corrupt(error.to_string()))?;
        match json["version"].as_u64() {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(LockError::Newer { path: path.to_owned(), version }),
            _ => return Err(corrupt(format!("it lacks \"version\": {VERSION}"))),
        }
        // From the text again, for the line numbers.
        let lock: Self = serde_json::from_str(text).map_err(|error| corrupt(error.to_string()))?;
        lock.fault().map_or(Ok(lock), |fault| Err(corrupt(fault)))
    }

    fn fault(&self) -> Option<String> {
        let mut seen = std::collections::HashSet::new();
        self.recordings.iter().find_map(|Recording { case, step, actions, .. }| {
            let whose = if case.is_empty() { format!("step {step}") } else { format!("step {step} of [{case}]") };
            if !seen.insert((case, step)) {
                return Some(format!("{whose} is recorded twice"));
            }
            actions.iter().find_map(|entry| Some(format!("in {whose}, {entry} {}", entry.fault()?)))
        })
    }

    /// Replaces all that is recorded for the case.
    pub(crate) fn replace(&mut self, case: &str, recordings: Vec<Recording>) {
        self.recordings.retain(|recording| recording.case != case);
        self.recordings.extend(recordings);
        self.recordings.sort_by(|a, b| (&a.case, a.step).cmp(&(&b.case, b.step)));
    }

    pub(crate) fn to_text(&self) -> String {
        layout(&serde_json::json!(self), 0) + "\n"
    }
}

fn layout(value: &Value, depth: usize) -> String {
    let (open, items, close): (_, Vec<String>, _) = match value {
        Value::Array(items) => ('[', items.iter().map(|item| layout(item, depth + 1)).collect(), ']'),
        Value::Object(map) => {
            let pair =
                |(key, item): (&String, &Value)| format!("{}: {}", Value::from(key.as_str()), layout(item, depth + 1));
            ('{', map.iter().map(pair).collect(), '}')
        }
        _ => return value.to_string(),
    };
    if depth >= INLINE_DEPTH || items.is_empty() {
        return format!("{open}{}{close}", items.join(", "));
    }
    let indent = "  ".repeat(depth);
    format!("{open}\n{indent}  {}\n{indent}{close}", items.join(&format!(",\n{indent}  ")))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn lock(text: &str) -> Lock {
        let on = serde_json::json!({ "role": "textbox", "name": text, "beside": [text] });
        let action = serde_json::json!({ "do": "TYPE_TEXT", "on": on, "text": text });
        let recording =
            serde_json::json!({ "case": text, "step": 1, "goal": text, "inputs": { text: text }, "actions": [action] });
        Lock { version: VERSION, recordings: vec![serde_json::from_value(recording).unwrap()] }
    }

    proptest! {
        #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn what_is_written_is_read_back_and_any_cut_of_it_is_refused(text in "(?s).{0,20}", cut in 0.0..1.0f64) {
            let written = lock(&text).to_text();
            prop_assert_eq!(Lock::parse(&written, Path::new("")).unwrap(), lock(&text));
            let cut = written.floor_char_boundary(((written.len() - 2) as f64 * cut) as usize);
            prop_assert!(Lock::parse(&written[..cut], Path::new("")).is_err());
        }
    }
}
