//! The lock file: its format, and reading and writing it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::play::{Errand, ReplayEntry};
use super::version1::RecordedAction;
use crate::step::{self, Noun};

const VERSION: u64 = 2;
/// Values this deep, which are the steps, take one line each, so that a diff shows whole steps.
const INLINE_DEPTH: usize = 4;

/// What `jev-run --record` writes beside a task file, and later runs replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "jev-run lock file")]
pub(crate) struct Lock {
    /// The format's version.
    #[schemars(range(min = 1, max = 2))]
    version: u64,
    /// One for each case and step, in that order.
    pub recordings: Vec<Recording>,
}

/// How one goal was reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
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
    /// A digest of each value that the steps depend on without naming it. Changing one is drift.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pinned: BTreeMap<String, String>,
    /// What was done, as exact sentences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Line>>,
    /// Instead of `steps`, in a recording that was made as version 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<RecordedAction>>,
}

/// A sentence, with its placeholders as the task has them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "a step is a sentence, or has one under `do`")]
pub(crate) enum Line {
    Plain(String),
    Marked {
        #[serde(rename = "do")]
        sentence: String,
        /// It leads to another page, which the next step waits for.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        navigates: bool,
        /// It is done until the next step's target appears, which may be never or many times.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        repeat: bool,
    },
}

impl Line {
    pub(super) fn of(ReplayEntry { step, navigates, repeat, .. }: &ReplayEntry) -> Self {
        let (sentence, navigates, repeat) = (step.to_string(), *navigates, *repeat);
        if navigates || repeat { Self::Marked { sentence, navigates, repeat } } else { Self::Plain(sentence) }
    }

    fn entry(&self) -> Result<ReplayEntry, String> {
        let (sentence, navigates, repeat) = match self {
            Self::Plain(sentence) => (sentence, false, false),
            Self::Marked { sentence, navigates, repeat } => (sentence, *navigates, *repeat),
        };
        let step = step::parse(sentence).map_err(|error| format!("`{sentence}` is no sentence: {}", error.message))?;
        let step = step.map_texts(|quoted, _| quoted.text.clone());
        if step.targets().into_iter().flat_map(|it| it.things()).any(|it| matches!(it.noun, Noun::Css | Noun::TestId)) {
            return Err(format!("`{sentence}` has a selector, which only a task's own `do` may"));
        }
        Ok(ReplayEntry { step, errand: Errand::Step, navigates, repeat, is_sentence: true })
    }
}

impl Recording {
    pub(super) fn entries(&self) -> Result<Vec<ReplayEntry>, String> {
        match (&self.steps, &self.actions) {
            (Some(lines), None) => lines.iter().map(Line::entry).collect(),
            (None, Some(actions)) => actions.iter().map(RecordedAction::entry).collect(),
            _ => Err("there must be `steps`, or else `actions`".to_owned()),
        }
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
        "{} has version {version}, and this jev-run reads up to version {VERSION}\n  Upgrade jev-run, or delete the file and record it again with --record.",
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
            Some(1..=VERSION) => {}
            Some(version) if version > VERSION => return Err(LockError::Newer { path: path.to_owned(), version }),
            _ => return Err(corrupt(format!("it lacks \"version\": {VERSION}"))),
        }
        // From the text again, for the line numbers.
        let lock: Self = serde_json::from_str(text).map_err(|error| corrupt(error.to_string()))?;
        lock.fault().map_or(Ok(lock), |fault| Err(corrupt(fault)))
    }

    fn fault(&self) -> Option<String> {
        let mut seen = std::collections::HashSet::new();
        self.recordings.iter().find_map(|recording| {
            let Recording { case, step, .. } = recording;
            let whose = if case.is_empty() { format!("step {step}") } else { format!("step {step} of [{case}]") };
            if !seen.insert((case, step)) {
                return Some(format!("{whose} is recorded twice"));
            }
            recording.entries().err().map(|fault| format!("in {whose}, {fault}"))
        })
    }

    /// Replaces all that is recorded for the case.
    pub(crate) fn replace(&mut self, case: &str, recordings: Vec<Recording>) {
        if recordings.iter().any(|recording| recording.steps.is_some()) {
            self.version = VERSION;
        }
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
        let target = step::Locator { thing: step::Thing::new(Noun::Field, &format!("a{text}")), places: Vec::new() };
        let sentence = step::Step::Type { text: text.to_owned(), target }.to_string();
        let steps = serde_json::json!([sentence, { "do": sentence, "repeat": true }]);
        let recording =
            serde_json::json!({ "case": text, "step": 1, "goal": text, "inputs": { text: text }, "steps": steps });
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
