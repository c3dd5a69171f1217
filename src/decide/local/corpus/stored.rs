//! Recorded pages on disk: a gzipped file for each application, a line for each page.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::page::{NodeId, Observation};

/// A longer text is running text, of which only the start is kept.
const LONGEST_LABEL: usize = 70;

#[derive(Serialize, Deserialize)]
pub(super) struct Recorded {
    pub about: String,
    pub page: Observation,
}

pub(super) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/corpus")
}

fn path(app: &str) -> PathBuf {
    folder().join("apps").join(app).join("pages.jsonl.gz")
}

/// The applications that have cases.
pub(super) fn apps() -> Vec<String> {
    let folders = std::fs::read_dir(folder().join("apps")).unwrap().map(|it| it.unwrap().path());
    let with_cases = folders.filter(|it| it.join("cases.txt").exists());
    let mut apps: Vec<String> = with_cases.map(|it| it.file_name().unwrap().to_string_lossy().into_owned()).collect();
    apps.sort();
    apps
}

pub(super) fn is_unread(app: &str) -> bool {
    let text = std::fs::read_to_string(folder().join("apps").join(app).join("app.yaml")).unwrap();
    serde_yaml::from_str::<Value>(&text).unwrap()["unread"] == true
}

pub(super) fn read(app: &str) -> Vec<Observation> {
    let lines = Command::new("gzip").arg("-dc").arg(path(app)).output().unwrap().stdout;
    serde_json::Deserializer::from_slice(&lines).into_iter::<Recorded>().map(|it| it.unwrap().page).collect()
}

pub(super) fn write(app: &str, pages: Vec<Recorded>) {
    let file = std::fs::File::create(path(app)).unwrap();
    let mut gzip = Command::new("gzip").arg("-9n").stdin(Stdio::piped()).stdout(file).spawn().unwrap();
    let mut input = gzip.stdin.take().unwrap();
    for Recorded { about, page } in pages {
        let page = compact(serde_json::to_value(without_prose(page)).unwrap(), "");
        writeln!(input, "{}", serde_json::json!({ "about": about, "page": page })).unwrap();
    }
    drop(input);
    assert!(gzip.wait().unwrap().success());
}

/// Its ids are made small too.
fn without_prose(mut page: Observation) -> Observation {
    let mut ids = std::collections::HashMap::new();
    let mut renumber = |id: &mut NodeId| {
        let next = ids.len() as u64 + 1;
        id.0 = *ids.entry(id.0).or_insert(next);
    };
    (page.text, page.document) = (String::new(), 0);
    for node in &mut page.outline {
        node.long_text.clear();
        renumber(&mut node.id);
        node.pieces.iter_mut().for_each(|piece| renumber(&mut piece.id));
    }
    for element in &mut page.elements {
        renumber(&mut element.id);
        element.controls.iter_mut().for_each(&mut renumber);
        element.options.truncate(60);
    }
    page
}

/// Without the members that have their default, with whole pixels, and with long texts cut.
fn compact(value: Value, key: &str) -> Value {
    let is_default = |key: &str, value: &Value| match value {
        _ if ["checked", "selected", "expanded", "value", "scroll"].contains(&key) => value.is_null(),
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => false,
    };
    match value {
        Value::Object(members) => {
            let members = members.into_iter().map(|(key, value)| (compact(value, &key), key));
            members.filter(|(value, key)| !is_default(key, value)).map(|(value, key)| (key, value)).collect()
        }
        Value::Array(items) => items.into_iter().map(|item| compact(item, key)).collect(),
        Value::Number(number) if number.is_f64() => (number.as_f64().unwrap().round() as i64).into(),
        Value::String(text) if text.chars().count() > LONGEST_LABEL && !["href", "url"].contains(&key) => {
            (text.chars().take(LONGEST_LABEL - 20).collect::<String>() + "…").into()
        }
        value => value,
    }
}
