//! Lock files: recording, replaying, drift and healing.

mod calendar;
mod confirming;
mod file;
mod healing;
mod matching;
mod mutation;
mod released;
mod timing;

use serde_json::Value;

use crate::project::{Project, Run};
use crate::system_one::SystemOne;

/// A page whose `log(...)` shows what was done, each entry once and in order.
fn logging(body: &str) -> String {
    format!("{body}<p id=o>log:</p><script>function log(text) {{ o.textContent += ` ${{text}};` }}</script>")
}

/// A task that passes if the page logs exactly this.
fn task(goal: &str, log: &str) -> String {
    format!("goal: {goal}\nverify_timeout: 300ms\nverify:\n  - element: {{ css: '#o', text: 'log: {log};' }}\n")
}

fn project(body: &str, goal: &str, log: &str) -> Project {
    Project::with_page(&logging(body), &task(goal, log))
}

impl Project {
    fn becomes(&self, body: &str) -> &Self {
        self.page("index.html", &logging(body))
    }

    /// Runs `task.yaml` with a scripted server that takes these steps, counting those that were replayed.
    fn scripted(&self, steps: &'static [&'static str], flags: &[&str]) -> Run {
        let mut command = self.command(&[&["task.yaml"], flags].concat());
        let output = command.env("TYPESAFE_BASE_URL", SystemOne::following(steps).url).output().unwrap();
        Run::new(&output, &self.path("jev-results"))
    }

    #[track_caller]
    fn record(&self, steps: &'static [&'static str]) -> &Self {
        self.scripted(steps, &["--record"]).passes();
        self
    }

    fn frozen(&self) -> Run {
        self.run(&["task.yaml", "--frozen"])
    }

    fn lock(&self) -> String {
        self.read("task.lock.json")
    }

    /// The first recording's steps.
    fn recorded(&self) -> Vec<Value> {
        serde_json::from_str::<Value>(&self.lock()).unwrap()["recordings"][0]["steps"].as_array().unwrap().clone()
    }
}

impl Run {
    /// It failed with stop `drift`, having done nothing but wait.
    #[track_caller]
    fn drifts_untouched(&self) -> &Self {
        assert!(self.actions().iter().all(|action| *action == "WAIT"), "{:?}", self.actions());
        self.fails_with("drift")
    }
}
