//! Exact steps: `do`, `did` and `look`.

mod controls;
mod did;
mod input;
mod manual;
mod sentences;
mod targets;

use serde_json::Value;

use crate::project::{Project, Run};

/// `note(what)` adds to a visible log, which reads `Log: first, second.`
const LOG: &str = "<p id=log>Log: .</p><script>const notes = [];
    function note(what) { notes.push(what); log.textContent = `Log: ${notes.join(', ')}.` }</script>";

/// A name, a page, the sentences, and what must come of them.
type Case<'a> = (&'a str, &'a str, &'a str, &'a str);

fn project(cases: &[Case<'_>], log: impl Fn(&str) -> String) -> Project {
    let project = Project::new();
    project.write("tasks/note.txt", "hello").page("other.html", "<h1>Elsewhere</h1>");
    for (name, page, sentences, outcome) in cases {
        project.page(&format!("{name}.html"), &format!("{LOG}{page}"));
        let lines: String = sentences.lines().map(|line| format!("  {}\n", line.trim())).collect();
        let (head, log) = (format!("serve: ../site\nurl: /{name}.html\n"), Value::from(log(outcome)));
        let task =
            format!("{head}do: |\n{lines}files: {{ Note: note.txt }}\nverify_timeout: 1s\nverify: [text: {log}]\n");
        project.write(&format!("tasks/{name}.yaml"), task);
    }
    project
}

/// Each page must end with exactly its log.
#[track_caller]
fn all_log(cases: &[Case<'_>]) {
    project(cases, |log| format!("Log: {log}.")).run(&["tasks"]).passes();
}

/// Each must stop as `blocked`, with a message that has each line of its text.
#[track_caller]
fn all_refused(cases: &[Case<'_>]) -> Run {
    let run = project(cases, |_| "Never".to_owned()).run(&["tasks", "-j", "4"]);
    for (name, .., text) in cases {
        let task = run.named(name);
        let message = task["message"].as_str().unwrap_or_default();
        let says = text.lines().all(|line| message.contains(line.trim()));
        assert!(task["stop"] == "blocked" && says, "{name}: expected {text:?} in:\n{}", run.output);
    }
    run
}
