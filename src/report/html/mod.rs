//! `index.html`: a report that opens from disk. The results are in the page, and each attempt's decisions
//! in a script beside its trace, which the page loads when that attempt is shown.

use std::fs;
use std::path::{Path, PathBuf};

use super::{HTML, Reporter, WriteError, write_whole};
use crate::event::{Event, RunResult, TRACE_FILE};
use crate::view::Document;

/// Each after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("trace.js"),
    include_str!("cause.js"),
    include_str!("goals.js"),
    include_str!("timeline.js"),
    include_str!("audit.js"),
    include_str!("setup.js"),
    include_str!("task.js"),
    include_str!("list.js"),
    include_str!("report.js"),
];

/// With the output folder.
pub(super) struct Html(pub PathBuf);

impl Reporter for Html {
    fn report(&mut self, event: &Event) -> Result<(), WriteError> {
        let Event::RunFinished(run) = event else { return Ok(()) };
        write_whole(&self.0.join(HTML), |file| file.write_all(render(run).as_bytes()))?;
        let attempts = run.tasks.iter().flat_map(|task| &task.attempt_log);
        attempts
            .filter(|attempt| attempt.metrics.decisions > 0)
            .map(|attempt| self.0.join(&attempt.trace))
            .try_for_each(|folder| wrap_trace(&folder))
    }
}

fn render(run: &RunResult) -> String {
    // JSON has `<` only inside strings, where its escape means the same and cannot end the element.
    let results = serde_json::to_string(run).expect("results are plain data").replace('<', "\\u003c");
    let body =
        format!("{}<script type=\"application/json\" id=\"results\">{results}</script>\n", include_str!("body.html"));
    let document = Document {
        title: "jev-run report",
        policy: "img-src 'self' file: data:",
        style: include_str!("report.css"),
        body: &body,
        modules: &MODULES,
    };
    document.render()
}

/// The trace goes into the script as one string, so that nothing in a merged folder can become code.
fn wrap_trace(folder: &Path) -> Result<(), WriteError> {
    // Of a trace that cannot be read, the page says so where the timeline would be.
    let Ok(trace) = fs::read_to_string(folder.join(TRACE_FILE)) else { return Ok(()) };
    let literal = serde_json::Value::String(trace);
    write_whole(&folder.join("trace.js"), |file| writeln!(file, "document.currentScript.trace = {literal};"))
}
