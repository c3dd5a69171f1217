//! Many small tasks in one run of the binary, each with the verdict that it must get.

use serde_json::Value;

use crate::project::{Project, Run};
use crate::system_one::SystemOne;

pub struct Batch {
    pub project: Project,
    /// Takes each goal as a list of steps, such as `TYPE_TEXT Email; CLICK Save`.
    pub decider: SystemOne,
    /// Name, status, and what its result must say.
    expected: Vec<(String, &'static str, String)>,
}

impl Batch {
    pub fn new(project: Project) -> Self {
        let decider = SystemOne::new(|asked| asked.follow(&asked.goal().split("; ").collect::<Vec<_>>()));
        Self { project: decider.decides_for(project), decider, expected: Vec::new() }
    }

    /// With this as `site/index.html`.
    pub fn on(body: &str) -> Self {
        let project = Project::new();
        project.page("index.html", body);
        Self::new(project)
    }

    pub fn env(self, name: &str, value: &str) -> Self {
        Self { project: self.project.env(name, value), ..self }
    }

    pub fn passes(&mut self, task: &str) -> &mut Self {
        self.ends(task, "passed", "")
    }

    pub fn fails(&mut self, task: &str, says: &str) -> &mut Self {
        let patience = if task.contains("verify_timeout:") { "" } else { "verify_timeout: 0\n" };
        self.ends(&format!("{patience}{task}"), "failed", says)
    }

    /// A task without a `url` starts on `site/index.html`.
    pub fn ends(&mut self, task: &str, status: &'static str, says: &str) -> &mut Self {
        let has = |key: &str| task.lines().any(|line| line.starts_with(key));
        let start = if has("url:") { "" } else { "serve: site\nurl: /\n" };
        // The machine may be slow; what is under test here is the verdict.
        let patience = if has("verify_timeout:") { "" } else { "verify_timeout: 20s\n" };
        let name = format!("{:02}.yaml", self.expected.len());
        self.project.write(&name, format!("{task}\n{start}{patience}"));
        self.expected.push((name, status, says.to_owned()));
        self
    }

    #[track_caller]
    pub fn run(&self, flags: &[&str]) -> Run {
        let files = self.expected.iter().map(|(name, ..)| name.as_str());
        let run = self.project.run(&files.chain(flags.iter().copied()).collect::<Vec<_>>());
        for (name, status, says) in &self.expected {
            let results = run.results["tasks"].as_array().unwrap_or_else(|| panic!("no results:\n{}", run.output));
            let results: Vec<&Value> = results.iter().filter(|task| task["file"] == **name).collect();
            assert!(!results.is_empty(), "{name} is not reported:\n{}", run.output);
            for task in results {
                let said = format!("{} {}", task["stop"], task["message"].as_str().unwrap_or_default());
                let written = self.project.read(name);
                assert!(task["status"] == *status && said.contains(says), "{written}\nis {}: {said}", task["status"]);
            }
        }
        run
    }
}

/// Judges checks on a page: `holding` must all hold, and each of `failing` must fail and show this.
#[track_caller]
pub fn judge(body: &str, holding: &[&str], failing: &[(&str, &str)]) {
    judge_in(Batch::on(body), "", holding, failing);
}

/// The same, after `task`.
#[track_caller]
pub fn judge_in(mut batch: Batch, task: &str, holding: &[&str], failing: &[(&str, &str)]) {
    let list = |checks: Vec<&str>| format!("{task}\nverify:\n  - {}", checks.join("\n  - "));
    batch.fails(&list(failing.iter().map(|(check, _)| *check).collect()), "").passes(&list(holding.to_vec()));
    let run = batch.run(&[]);
    let results = run.task()["checks"].as_array().unwrap();
    assert_eq!(results.len(), failing.len(), "{}", run.output);
    for ((check, shows), result) in failing.iter().zip(results) {
        let observed = result["observed"].as_str().unwrap_or_default();
        assert!(result["ok"] == false && observed.contains(shows), "{check} must fail with {shows:?}: {result}");
    }
}
