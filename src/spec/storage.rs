//! Reads a task's `storage_state` file.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Deserialize)]
struct StoredShape {
    cookies: Option<Vec<Map<String, Value>>>,
    origins: Option<Vec<Map<String, Value>>>,
}

/// The message never quotes the file, which holds session cookies.
pub(crate) fn read(path: &Path) -> Result<Value, String> {
    let name = path.display();
    let bytes = std::fs::read(path).map_err(|error| format!("cannot read the storage_state {name}: {error}"))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let state: Value = serde_json::from_str(&text)
        .map_err(|error| format!("the storage_state {name} is not JSON: see line {}", error.line()))?;
    match StoredShape::deserialize(&state) {
        Ok(StoredShape { cookies, origins }) if state.is_object() && (cookies.is_some() || origins.is_some()) => {
            Ok(state)
        }
        _ => Err(format!(
            "the storage_state {name} is not in Playwright's format: an object with the lists `cookies` and `origins`"
        )),
    }
}
