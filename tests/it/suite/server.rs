use nix::sys::signal::Signal;

use super::app::{App, closed_port, stall_on};
use super::eventually;
use super::faults::{Running, processes};
use crate::project::Project;

/// An application that is ready once the server's command has made the file `up`, and a task for it.
fn served_by(command: &str, more: &str) -> (Project, App) {
    let project = Project::new();
    let up = project.path("up");
    let app = App::new(move |path, _| {
        stall_on(path);
        if up.exists() { (200, "Hello".to_owned()) } else { (503, "Starting".to_owned()) }
    });
    project.write("jev-run.yaml", format!("server:\n  command: {command:?}\n  ready_url: {}/ready\n{more}", app.url));
    project.write("a.yaml", app.task("/"));
    (project, app)
}

/// It leaves a grandchild that can be found by the project's path, and that ignores `trap`'s signals.
fn lasting(trap: &str) -> String {
    format!("sh -c \"{trap} touch up; while :; do sleep 1; done\" \"$PWD/marker\" & wait")
}

fn assert_gone(project: &Project) {
    let marker = project.path("").canonicalize().unwrap().join("marker");
    eventually("the server's processes ended", || processes(&marker).is_empty());
}

#[test]
fn the_server_is_awaited_and_its_whole_group_is_ended() {
    let (project, _app) = served_by(&format!("echo $FROM_FILE > seen; sleep 0.3; {}", lasting("trap '' TERM;")), "");
    project.write("ci.env", "FROM_FILE=yes").run(&["a.yaml", "--env-file", "ci.env"]).passes();
    assert_eq!(project.read("seen"), "yes\n");
    assert_gone(&project);
}

#[test]
fn the_server_gets_time_to_tidy_up() {
    let (project, _app) = served_by(&lasting("trap 'sleep 0.2; touch tidied; exit' TERM;"), "");
    project.run(&["a.yaml"]).passes();
    assert!(project.path("tidied").exists());
}

#[test]
fn the_server_ends_however_the_run_does() {
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let (project, app) = served_by(&lasting(""), "");
        project.write("a.yaml", app.task("/stall"));
        let running = Running::start(&project, &["a.yaml"]);
        app.awaits("/stall");
        running.signal(signal).finish();
        assert_gone(&project);
    }
}

#[test]
fn a_server_that_dies_shows_its_output_without_secrets() {
    let (project, _app) = served_by("echo starting; echo \"no database at $DB\" >&2; exit 7", "");
    let project = project.env("DB", "postgres-hunter2");
    project.write("b.yaml", format!("url: {}\nverify:\n  - text: ${{secret.DB}}", closed_port()));
    let run = project.run(&["a.yaml", "b.yaml"]);
    run.exits(3).gives(&["a: error", "b: error"]).says("exit status: 7").says("no database at ${secret.DB}");
    assert_eq!(run.output.matches("starting").count(), 1, "{}", run.output);
}

#[test]
fn a_server_that_dies_in_the_run_turns_failures_into_errors() {
    let (project, _app) =
        served_by("touch up; until [ -e crash ]; do sleep 0.05; done; echo out of memory; exit 1", "");
    let crash = project.path("crash");
    let fatal = App::new(move |_, _| {
        std::fs::write(&crash, "").unwrap();
        (200, "Broken".to_owned())
    });
    project.write("b.yaml", fatal.task("/").replace("50ms", "3s")).write("c.yaml", fatal.task("/c"));
    let run = project.run(&[".", "-j", "1"]);
    run.exits(3).gives(&["a: passed", "b: error", "c: error"]).explains("b", "out of memory");
}

#[test]
fn a_server_that_never_gets_ready_is_an_error() {
    let (project, _app) = served_by("echo compiling; sleep 600", "  timeout: 1s");
    project.run(&["a.yaml"]).exits(3).explains("a", "not ready").says("503").says("compiling");
}

#[test]
fn a_server_that_already_answers_is_used_only_with_reuse() {
    let (project, _app) = served_by("touch started", "");
    project.write("up", "").run(&["a.yaml"]).exits(3).explains("a", "reuse: true");
    project.write("jev-run.yaml", project.read("jev-run.yaml") + "  reuse: true").run(&["a.yaml"]).passes();
    assert!(!project.path("started").exists());
}
