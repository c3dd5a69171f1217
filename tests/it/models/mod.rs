//! Deciders that ask a model, against scripted servers.

mod answers;
mod cascade;
mod dialects;
mod faults;
mod fixtures;
mod questions;
mod setup;
mod text;

use serde_json::Value;

use crate::project::{Project, Run};

/// Counts its presses, so that an action too many shows.
const COUNTER: &str = "<button onclick='o.textContent = `pressed ${++n} times`'>Press</button><button>Other</button>
    <a href=#a>Link</a><p id=o>pressed 0 times</p><script>n = 0</script>";

/// A task on [`COUNTER`] for each goal, which passes on exactly one press.
fn counter_with_goals(goals: &[&str]) -> Project {
    let cases: String = goals.iter().map(|goal| format!("  - goal: '{goal}'\n")).collect();
    let task = format!("goal: ${{goal}}\nverify_timeout: 200ms\nverify:\n  - text: pressed 1 times\ncases:\n{cases}");
    Project::with_page(COUNTER, &task)
}

fn tasks(run: &Run) -> &[Value] {
    run.results["tasks"].as_array().unwrap_or_else(|| panic!("{}", run.output))
}

/// The task is an `error` with this in its message, and did nothing to the page.
#[track_caller]
fn errs_untouched(task: &Value, message: &str) {
    assert_eq!((&task["status"], &task["stop"]), (&"error".into(), &"error".into()), "{task:#}");
    assert!(task["message"].as_str().unwrap().contains(message), "expected {message:?} in {}", task["message"]);
    assert_eq!(task["metrics"]["actions"], 0);
}
