use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{SigHandler, Signal, kill, killpg};
use nix::unistd::Pid;

use super::app::App;
use super::{PASSES, SKIPPED, eventually, tasks};
use crate::project::{Project, Run, binary};

/// A run in the background whose temporary folder is the project's `tmp`, by which its Chromium can be found.
pub struct Running<'a> {
    project: &'a Project,
    child: Child,
}

impl<'a> Running<'a> {
    pub fn start(project: &'a Project, args: &[&str]) -> Self {
        std::fs::create_dir_all(project.path("tmp")).unwrap();
        let mut command = project.command(args);
        // SAFETY: setting a disposition is allowed between fork and exec.
        #[expect(unsafe_code, reason = "the tests may themselves run under nohup")]
        unsafe {
            command.pre_exec(|| Ok(nix::sys::signal::signal(Signal::SIGHUP, SigHandler::SigDfl).map(drop)?));
        }
        command.env("TMPDIR", project.path("tmp")).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self { project, child: command.spawn().unwrap() }
    }

    pub fn signal(self, signal: Signal) -> Self {
        kill(Pid::from_raw(self.child.id().cast_signed()), signal).unwrap();
        self
    }

    pub fn finish(self) -> Run {
        Run::new(&self.child.wait_with_output().unwrap(), &self.project.path("jev-results"))
    }
}

/// The processes that have this path among their arguments.
pub fn processes(path: &Path) -> Vec<Pid> {
    let listing = Command::new("ps").args(["-axww", "-o", "pid=,args="]).output().unwrap().stdout;
    let listing = String::from_utf8_lossy(&listing);
    let lines = listing.lines().filter(|line| line.contains(path.to_str().unwrap()));
    lines.map(|line| Pid::from_raw(line.split_whitespace().next().unwrap().parse().unwrap())).collect()
}

fn chromium(project: &Project) -> Vec<Pid> {
    processes(&project.path("tmp"))
}

/// `a` and `c` pass, and `b` waits for its page for ever.
fn stalling_in_the_middle() -> (Project, App) {
    let (project, app) = (Project::new(), App::stalling());
    project.write("a.yaml", app.task("/a")).write("b.yaml", app.task("/stall")).write("c.yaml", app.task("/c"));
    (project, app)
}

#[test]
fn a_killed_browser_costs_only_the_task_in_flight() {
    let (project, app) = stalling_in_the_middle();
    let running = Running::start(&project, &[".", "-j", "1"]);
    app.awaits("/stall");
    let first = chromium(&project)[0];
    killpg(nix::unistd::getpgid(Some(first)).unwrap(), Signal::SIGKILL).unwrap();
    running.finish().exits(3).gives(&["a: passed", "b: error", "c: passed"]).says("starting another");
    assert_eq!(std::fs::read_dir(project.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_signal_writes_the_reports_so_far_and_leaves_nothing_behind() {
    for (signal, code) in [(Signal::SIGINT, 130), (Signal::SIGTERM, 143), (Signal::SIGHUP, 129)] {
        let (project, app) = stalling_in_the_middle();
        let running = Running::start(&project, &[".", "-j", "1", "--retries", "2"]);
        app.awaits("/stall");
        assert!(!chromium(&project).is_empty());
        let run = running.signal(signal).finish();
        run.exits(code).gives(&["a: passed", "b: skipped", "c: skipped"]).explains("b", signal.as_str());
        assert_eq!(project.read("jev-results/junit.xml").matches("<skipped").count(), 2);
        assert_eq!(std::fs::read_dir(project.path("tmp")).unwrap().count(), 0);
        eventually("Chromium ended", || chromium(&project).is_empty());
        project.run(&["merge", "jev-results", "--out", "merged"]).exits(3).says("cut short");
    }
}

#[test]
fn under_nohup_a_hangup_does_not_end_the_run() {
    let hung_up = std::sync::Arc::new(std::sync::Barrier::new(2));
    let gate = hung_up.clone();
    let app = App::new(move |_, _| {
        gate.wait();
        (200, "Hello".to_owned())
    });
    let project = Project::new();
    project.write("a.yaml", app.task("/a"));
    let mut nohup = Command::new("nohup");
    nohup
        .arg(binary())
        .args(["a.yaml", "--decider", "local"])
        .env_remove("GITHUB_ACTIONS")
        .current_dir(project.path(""));
    let child = nohup.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    app.awaits("/a");
    let running = Running { project: &project, child }.signal(Signal::SIGHUP);
    hung_up.wait();
    running.finish().passes().gives(&["a: passed"]);
}

#[test]
fn after_sigkill_no_chromium_lives_on_and_no_report_is_stale() {
    let (project, app) = stalling_in_the_middle();
    project.write("jev-results/junit.xml", "an earlier pass").write("jev-results/results.json", "{}");
    let running = Running::start(&project, &["b.yaml"]);
    app.awaits("/stall");
    assert!(!chromium(&project).is_empty());
    assert!(running.signal(Signal::SIGKILL).finish().results.is_null());
    assert!(!project.path("jev-results/junit.xml").exists());
    eventually("Chromium ended", || chromium(&project).is_empty());
}

#[test]
fn an_output_folder_that_cannot_be_made_stops_the_run_at_once() {
    let (project, app) = stalling_in_the_middle();
    project
        .write("taken", "a file")
        .run(&["a.yaml", "--out", "taken/results"])
        .exits(3)
        .says("taken/results: Not a directory");
    assert_eq!(app.hits("/a"), 0);
}

#[test]
fn a_report_that_cannot_be_written_is_an_error_and_the_others_are_written() {
    let project = tasks(&[("a", PASSES)]);
    project.write("taken", "a file").write("jev-results/traces", "a file");
    let run = project.run(&["tasks", "--junit", "taken/junit.xml"]);
    run.exits(3).gives(&["a: passed"]).says("cannot write taken/junit.xml").says("a-1/trace.jsonl");
}

#[test]
fn a_full_disk_leaves_no_half_written_report() {
    let cases: Vec<String> = (0..100).map(|number| format!("{{n: {number}}}")).collect();
    let project = tasks(&[("a", &format!("cases: [{}]\n{SKIPPED}", cases.join(", ")))]);
    // A limit on a file's size fails a write halfway, as a full disk does, and takes no privileges.
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 4; exec "$0" tasks --decider local"#]).arg(binary());
    let output = shell.env_remove("GITHUB_ACTIONS").current_dir(project.path("")).output().unwrap();
    Run::new(&output, &project.path("jev-results")).exits(3).says("results.json: File too large");
    assert_eq!(std::fs::read_dir(project.path("jev-results")).unwrap().count(), 0);
}

#[test]
fn two_runs_at_once_do_not_meet() {
    let (project, app) = stalling_in_the_middle();
    let first = Running::start(&project, &["b.yaml"]);
    app.awaits("/stall");
    project.run(&["a.yaml", "--out", "elsewhere"]).exits(0);

    let log = std::fs::File::create(project.path("log")).unwrap();
    let second = project.command(&["c.yaml"]).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    eventually("the second run waited", || project.read("log").contains("waiting for another run"));
    assert!(project.path("jev-results/traces/b-1").exists() && app.hits("/c") == 0);
    first.signal(Signal::SIGTERM).finish().exits(143);
    Run::new(&second.wait_with_output().unwrap(), &project.path("jev-results")).passes().gives(&["c: passed"]);
}

#[test]
fn a_browser_that_cannot_start_is_an_error_for_every_task() {
    let run = tasks(&[("a", PASSES), ("b", PASSES), ("c", PASSES)]).run(&["tasks", "--browser", "no-such-browser"]);
    run.exits(3).gives(&["a: error", "b: error", "c: error"]).explains("c", "no-such-browser");
}

#[test]
fn keep_open_leaves_the_page_alive_until_enter() {
    let app = App::new(|_, _| (200, "Hello<script>setInterval(() => fetch('/beat'), 100)</script>".to_owned()));
    let project = Project::new();
    project.write("a.yaml", app.task("/"));
    let mut running = Running::start(&project, &["a.yaml", "--keep-open"]);
    eventually("the reports were written", || project.path("jev-results/results.json").exists());
    let beats = app.hits("/beat");
    eventually("the page went on", || app.hits("/beat") > beats + 5);
    running.child.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
    running.finish().passes();
    eventually("Chromium ended", || chromium(&project).is_empty());
}

#[test]
fn a_remote_browser_gives_each_attempt_a_new_context_and_is_left_running() {
    let project = tasks(&[("a", "url: /once\nverify:\n  - text: First visit")]);
    project.page(
        "once.html",
        "<script>document.write(localStorage.seen ? 'Again' : 'First visit'); localStorage.seen = 1</script>",
    );
    let names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
    let executable = std::env::var_os("JEV_BROWSER")
        .map(Into::into)
        .or_else(|| names.iter().find_map(|name| which::which(name).ok()));
    let mut remote = Command::new(executable.expect("Chromium on PATH or in JEV_BROWSER"));
    remote.args(["--headless", "--no-sandbox", "--remote-debugging-port=0", "--disable-background-networking"]);
    remote.arg(format!("--user-data-dir={}", project.path("profile").display())).arg("about:blank");
    let mut remote = remote.stdout(Stdio::null()).stderr(Stdio::null()).process_group(0).spawn().unwrap();
    let port = || {
        std::fs::read_to_string(project.path("profile/DevToolsActivePort"))
            .ok()?
            .split_once('\n')?
            .0
            .parse::<u16>()
            .ok()
    };
    eventually("Chromium listened", || port().is_some());
    let run = project.run(&["tasks", "--repeat", "3", "--cdp-url", &format!("http://127.0.0.1:{}", port().unwrap())]);
    let alive = remote.try_wait().unwrap().is_none();
    killpg(Pid::from_raw(remote.id().cast_signed()), Signal::SIGKILL).unwrap();
    remote.wait().unwrap();
    run.passes().gives(&["a: passed", "a #2: passed", "a #3: passed"]);
    assert!(alive);
}
