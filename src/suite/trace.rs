//! An attempt's folder: `trace.jsonl`, written line by line, and screenshots.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use serde_json::Value;

use super::millis;
use crate::event::{FORMAT_VERSION, StepRecord, TRACE_FILE, TraceLine};
use crate::text::Redactor;

/// Every clone writes to the same folder. A write that fails does not end the attempt: see [`Trace::failure`].
/// The default writes nothing.
#[derive(Clone, Default)]
pub(super) struct Trace(Arc<Mutex<TraceWriter>>);

#[derive(Default)]
struct TraceWriter {
    files: Option<Files>,
    failure: Option<String>,
}

struct Files {
    folder: PathBuf,
    log: File,
    started: Instant,
}

impl Trace {
    pub(super) fn create(folder: PathBuf) -> Self {
        let path = folder.join(TRACE_FILE);
        let mut state = TraceWriter::default();
        let log = fs::create_dir_all(&folder).and_then(|()| File::create(&path));
        state.files = state.note(&path, log).map(|log| Files { folder, log, started: Instant::now() });
        Self(Arc::new(Mutex::new(state)))
    }

    /// `step` counts from 1.
    pub(super) fn append(&self, step: usize, record: &StepRecord) {
        let name = format!("step-{step}-{:03}.jpg", record.decision);
        let screenshot = record.screenshot.as_ref().and_then(|jpeg| self.save(name, jpeg));
        let mut state = self.state();
        let Some(files) = &mut state.files else { return };
        let line =
            TraceLine { version: FORMAT_VERSION, step, at_ms: millis(files.started.elapsed()), record, screenshot };
        let written = serde_json::to_string(&line)
            .map_err(io::Error::from)
            .and_then(|line| files.log.write_all((line + "\n").as_bytes()));
        let path = files.folder.join(TRACE_FILE);
        state.note(&path, written);
    }

    /// Gives the name back if the file was written.
    pub(super) fn save(&self, name: String, bytes: &[u8]) -> Option<String> {
        let mut state = self.state();
        let path = state.files.as_ref()?.folder.join(&name);
        state.note(&path, fs::write(&path, bytes)).map(|()| name)
    }

    /// Goes over the lines so far again, for the secrets that have been read since they were written.
    pub(super) fn redact(&self, redactor: &Redactor) {
        let mut state = self.state();
        let Some(path) = state.files.as_ref().map(|files| files.folder.join(TRACE_FILE)) else { return };
        let rewrite = || {
            let mut redacted = String::new();
            for line in fs::read_to_string(&path)?.lines() {
                let mut record = serde_json::from_str(line)?;
                redact_strings(&mut record, redactor);
                redacted += &format!("{record}\n");
            }
            fs::write(&path, redacted)
        };
        state.note(&path, rewrite());
    }

    /// The first write that failed, with its cause.
    pub(super) fn failure(&self) -> Option<String> {
        self.state().failure.clone()
    }

    fn state(&self) -> MutexGuard<'_, TraceWriter> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn redact_strings(value: &mut Value, redactor: &Redactor) {
    match value {
        Value::String(text) => *text = redactor.redact(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(|item| redact_strings(item, redactor)),
        Value::Object(entries) => entries.values_mut().for_each(|entry| redact_strings(entry, redactor)),
        _ => {}
    }
}

impl TraceWriter {
    fn note<T>(&mut self, path: &Path, result: io::Result<T>) -> Option<T> {
        if let Err(error) = &result {
            self.failure.get_or_insert_with(|| format!("cannot write {}: {error}", path.display()));
        }
        result.ok()
    }
}
