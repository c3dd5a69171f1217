//! Running tasks: verdicts, selection, scheduling, servers, reports and faults.

pub mod app;
#[cfg(unix)]
mod faults;
mod github;
mod login;
mod output;
mod rerunning;
mod retries;
mod selection;
#[cfg(unix)]
mod server;
mod serving;
mod shards;
mod verdicts;

use serde_json::Value;

use crate::project::{Project, Run};

/// A page whose button changes its text.
const SAVE: &str = r#"<p id=state>Draft</p><button onclick="state.textContent = 'Saved'">Save</button>"#;

/// A project that serves [`SAVE`], with a file in `tasks/` for each name. Each opens it and goes on with its lines.
fn tasks(tasks: &[(&str, &str)]) -> Project {
    let project = Project::new();
    project.page("index.html", SAVE);
    for (name, lines) in tasks {
        let url = if lines.starts_with("url:") { "" } else { "url: /\n" };
        project.write(&format!("tasks/{name}.yaml"), format!("serve: ../site\n{url}{lines}\n"));
    }
    project
}

const PASSES: &str = "verify:\n  - text: Draft";
/// Its check is on line 5.
const FAILS: &str = "verify_timeout: 50ms\nverify:\n  - text: Published";
/// It needs no browser.
const SKIPPED: &str = "skip: later\nverify:\n  - text: Draft";

impl Run {
    fn all(&self) -> &[Value] {
        self.results["tasks"].as_array().unwrap_or_else(|| panic!("no results:\n{}", self.output))
    }

    fn names(&self) -> Vec<&str> {
        self.all().iter().map(|task| task["name"].as_str().unwrap()).collect()
    }

    #[track_caller]
    pub fn named(&self, name: &str) -> &Value {
        self.all().iter().find(|task| task["name"] == name).unwrap_or_else(|| panic!("no {name}:\n{}", self.output))
    }

    /// Each task's `name: status`, in the order of the report.
    #[track_caller]
    fn gives(&self, expected: &[&str]) -> &Self {
        let line = |task: &Value| format!("{}: {}", task["name"].as_str().unwrap(), task["status"].as_str().unwrap());
        assert_eq!(self.all().iter().map(line).collect::<Vec<_>>(), expected, "{}", self.output);
        self
    }

    #[track_caller]
    fn explains(&self, name: &str, text: &str) -> &Self {
        let message = self.named(name)["message"].as_str().unwrap_or_default();
        assert!(message.contains(text), "expected {text:?} in {message:?}");
        self
    }

    /// Each check of the task, with whether it held.
    fn checks_of(&self, name: &str) -> Vec<(&str, bool)> {
        let checks = self.named(name)["checks"].as_array().unwrap();
        checks.iter().map(|check| (check["check"].as_str().unwrap(), check["ok"] == true)).collect()
    }
}

/// Waits for something that another process does.
#[track_caller]
pub fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(90);
    while !happened() {
        assert!(std::time::Instant::now() < deadline, "it never happened that {what}");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}
