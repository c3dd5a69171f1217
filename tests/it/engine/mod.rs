//! The browser and the agent's loop. A scripted decider takes its steps from the goal, such as
//! `TYPE_TEXT Email; CLICK Save`, so that these tests hold whatever the local decider makes of a page.

mod acting;
mod economy;
mod evidence;
mod frames;
mod guards;
mod hazards;
mod launch;
pub mod remote;
mod rules;
mod secrets;
mod seeing;
mod surviving;
mod waiting;

use serde_json::Value;

use crate::project::{Project, Run};
use crate::system_one::{Asked, Reply, SystemOne};

/// `note(what)` adds to a visible log, which reads `Log: first, second.`
const LOG: &str = "<p id=log>Log: .</p><script>const notes = [];
    function note(what) { notes.push(what); log.textContent = `Log: ${notes.join(', ')}.` }</script>";

fn follow_goal(asked: &Asked) -> Reply {
    asked.follow(&asked.goal().split("; ").collect::<Vec<_>>())
}

fn scripted(project: Project) -> Project {
    SystemOne::new(follow_goal).decides_for(project)
}

/// The lines of a task that takes these steps and expects this log.
fn logs(steps: &str, log: &str) -> String {
    format!("goal: {}\nverify:\n  - text: {}\n", Value::from(steps), Value::from(format!("Log: {log}.")))
}

/// A task for each name, page and lines. Every page has the log.
fn cases(cases: &[(&str, &str, String)]) -> Project {
    let project = Project::new();
    for (name, page, lines) in cases {
        project.page(&format!("{name}.html"), &format!("{LOG}{page}"));
        project.write(&format!("tasks/{name}.yaml"), format!("serve: ../site\nurl: /{name}.html\n{lines}"));
    }
    project
}

#[track_caller]
fn all_pass(tasks: &[(&str, &str, String)]) {
    scripted(cases(tasks)).run(&["tasks"]).passes();
}

/// One page with the log, and a `task.yaml` with these lines.
fn one(page: &str, lines: &str) -> Project {
    Project::with_page(&format!("{LOG}{page}"), lines)
}

impl Run {
    /// The elements of one decision's observation, such as `checkbox "Gift" checked`.
    #[track_caller]
    fn seen(&self, decision: usize) -> Vec<String> {
        let line = self.trace.get(decision).unwrap_or_else(|| panic!("no decision {decision}:\n{}", self.output));
        let describe = |row: &Value| {
            let states = row["states"].as_array().into_iter().flatten().map(|state| format!(" {}", text(state)));
            format!("{} \"{}\"{}", text(&row["role"]), text(&row["name"]), states.collect::<String>())
        };
        line["elements"].as_array().unwrap().iter().map(describe).collect()
    }

    fn stale_reasons(&self) -> Vec<&str> {
        self.trace.iter().filter_map(|line| line["outcome"]["reason"].as_str()).collect()
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A browser that is the first of these on the PATH, with more flags.
#[cfg(unix)]
fn browser_with(project: &Project, flags: &str) -> String {
    let names = "chromium-headless-shell chromium chromium-browser google-chrome";
    let find = format!("for name in $JEV_BROWSER {names}; do command -v \"$name\" >/dev/null && break; done");
    executable(project, "browser", &format!("{find}\nexec \"$name\" {flags} \"$@\""))
}

#[cfg(unix)]
fn executable(project: &Project, name: &str, script: &str) -> String {
    // Written by another process: a file that a thread of ours has open for writing cannot be run.
    project.write("script.txt", format!("#!/bin/sh\n{script}\n"));
    let mut install = std::process::Command::new("install");
    assert!(install.args([project.path("script.txt"), project.path(name)]).status().unwrap().success());
    project.path(name).display().to_string()
}
