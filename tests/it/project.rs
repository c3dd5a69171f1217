//! A temporary folder of task files and pages, and what running `jev-run` in it gave.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

pub fn binary() -> OsString {
    std::env::var_os("CARGO_BIN_EXE_jev-run").unwrap_or_else(|| env!("CARGO_BIN_EXE_jev-run").into())
}

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Project {
    folder: TempDir,
    env: Vec<(String, String)>,
}

impl Project {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), env: Vec::new() }
    }

    /// `site/index.html` with this body, and a `task.yaml` that opens it and goes on with these lines.
    pub fn with_page(body: &str, task: &str) -> Self {
        let project = Self::new();
        project.page("index.html", body).write("task.yaml", format!("serve: site\nurl: /\n{task}"));
        project
    }

    /// A copy of the repository's `tasks` and `verifiers`, without lock files.
    pub fn with_fixtures() -> Self {
        let project = Self::new();
        let files = ["tasks", "verifiers"].into_iter().flat_map(|folder| walkdir::WalkDir::new(repository(folder)));
        for file in files.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()) {
            let name = file.strip_prefix(repository("")).unwrap().to_str().unwrap();
            if !name.ends_with(".lock.json") {
                project.write(name, std::fs::read(&file).unwrap());
            }
        }
        project
    }

    /// Writes `site/NAME`.
    pub fn page(&self, name: &str, body: &str) -> &Self {
        self.write(&format!("site/{name}"), format!("<!doctype html><meta charset=utf-8>{body}"))
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.env.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The binary in this folder, without the provider and CI settings of whoever runs the tests.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(binary());
        for (name, _) in std::env::vars_os() {
            if ["TYPESAFE_", "TEXT_MODEL", "CHAT_MODEL", "GITHUB_"]
                .iter()
                .any(|prefix| name.to_string_lossy().starts_with(prefix))
            {
                command.env_remove(name);
            }
        }
        command.current_dir(self.folder.path()).args(args).env("NO_COLOR", "1").envs(self.env.iter().cloned());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::new(&self.command(args).output().unwrap(), &self.path("jev-results"))
    }

    /// Runs `task.yaml`.
    pub fn run_task(&self) -> Run {
        self.run(&["task.yaml"])
    }
}

pub struct Run {
    pub code: Option<i32>,
    /// Standard output, then standard error.
    pub output: String,
    /// `results.json`, or null.
    pub results: Value,
    /// The first task's `trace.jsonl`.
    pub trace: Vec<Value>,
}

impl Run {
    pub fn new(output: &Output, out: &Path) -> Self {
        let results: Value = std::fs::read(out.join("results.json"))
            .map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap());
        let trace = results["tasks"][0]["trace"]
            .as_str()
            .and_then(|folder| std::fs::read_to_string(out.join(folder).join("trace.jsonl")).ok());
        Self {
            code: output.status.code(),
            output: [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes)).concat(),
            results,
            trace: trace.unwrap_or_default().lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
        }
    }

    /// The first task's result.
    pub fn task(&self) -> &Value {
        &self.results["tasks"][0]
    }

    /// The first task's executed actions, as the trace words them.
    pub fn actions(&self) -> Vec<&str> {
        self.trace
            .iter()
            .filter(|line| line["outcome"]["kind"] == "executed")
            .filter_map(|line| line["action"].as_str())
            .collect()
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{}\nactions: {:#?}", self.output, self.actions());
        self
    }

    #[track_caller]
    pub fn passes(&self) -> &Self {
        self.exits(0)
    }

    /// The first task failed with this `stop`.
    #[track_caller]
    pub fn fails_with(&self, stop: &str) -> &Self {
        self.exits(1);
        assert_eq!(self.task()["stop"], stop, "{}", self.output);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.output.contains(text), "expected {text:?} in:\n{}", self.output);
        self
    }
}
