//! `jev-run inspect` and `new`: their pages, driven by jev-run itself, and the requests behind those pages.

mod recorder;
mod recovery;
#[cfg(unix)]
mod window;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use serde_json::{Value, json};
use url::Url;

use crate::html_report::{HOSTILE, escaped};
use crate::project::Project;
use crate::suite::eventually;

const FORM: &str = "<title>Shop</title><p id=said>Nothing yet</p>
    <button onclick=\"said.append(' Paid')\">Pay</button><button onclick=\"said.append(' Saved')\">Save</button>";

/// A running `jev-run inspect` or `jev-run new`.
struct Inspector {
    child: Child,
    address: Url,
}

impl Inspector {
    fn start(project: &Project) -> Self {
        Self::with(project, &["inspect", "task.yaml"])
    }

    fn with(project: &Project, args: &[&str]) -> Self {
        let mut child = project.command(args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self { child, address: line.trim().parse().unwrap() }
    }

    fn host(&self) -> &str {
        self.address.authority()
    }

    fn token(&self) -> &str {
        self.address.query().unwrap()
    }

    /// Sends a request with exactly these headers, and gives the answer's status and body.
    fn request(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(self.host()).unwrap();
        let rest = format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{line} HTTP/1.1\r\n{headers}\r\n{rest}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn send(&self, command: &Value) -> Value {
        let path = if command["command"] == "restart" { "restart" } else { "command" };
        let line = format!("POST /{path}?{}", self.token());
        serde_json::from_str(&self.request(&line, &format!("Host: {}", self.host()), &command.to_string()).1).unwrap()
    }

    fn press(&self, command: &str) -> Value {
        self.send(&json!({ "command": command }))
    }

    /// As another tab would have it, once it is as described.
    fn state_when(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let mut state = Value::Null;
        eventually(what, || {
            let (_, body) =
                self.request(&format!("GET /state?{}", self.token()), &format!("Host: {}", self.host()), "");
            state = serde_json::from_str(&body).unwrap();
            holds(&state)
        });
        state
    }

    /// Chooses and executes, and gives the state after that.
    fn step(&self) -> Value {
        self.press("choose");
        self.press("execute")
    }

    /// Runs these steps on the inspector's own page.
    #[track_caller]
    fn drive(&self, steps: &str) {
        self.drive_at("1400x1000", steps);
    }

    #[track_caller]
    fn drive_at(&self, viewport: &str, steps: &str) {
        let viewer = Project::new();
        let head = format!("url: {}\ntimeout: 4m\nverify_timeout: 60s\nviewport: {viewport}", self.address);
        let checks = "[no_page_errors: true, request: {url_matches: /screenshot/, status: 200}]";
        viewer.write("task.yaml", format!("{head}\nverify: {checks}\nsteps:\n{steps}"));
        viewer.run_task().passes();
    }
}

impl Drop for Inspector {
    fn drop(&mut self) {
        #[cfg(unix)]
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.child.id().cast_signed()), nix::sys::signal::SIGINT)
            .unwrap();
        #[cfg(not(unix))]
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn the_inspectors_buttons_step_run_and_restart_a_task_whose_hostile_text_stays_text() {
    let shown = escaped(HOSTILE);
    let page = format!("<title>{shown}</title>{FORM}<button>{shown}</button>");
    let project =
        Project::with_page(&page, &format!("name: '{HOSTILE}'\ngoal: Click \"Save\"\nverify: [{{text: Saved}}]"));
    Inspector::start(&project).drive(&format!(
        r#"
  - verify:
      - text: Ready
      - element: {{css: h1, text: '{HOSTILE}'}}
      - element: {{css: figcaption, each_contains: '{HOSTILE}'}}
      - element: {{css: .elements, each_contains: '{HOSTILE}'}}
      - element: {{css: marquee, count: 0}}
      - element: {{css: .screen .box, count: 3}}
      - field: {{label: Goal, value: 'Click "Save"'}}
  - goal: Click "Choose next"
    verify:
      - element: {{css: '#decision .chose', each_contains: 'CLICK [2] button "Save"'}}
      - element: {{css: .box.chosen, count: 1}}
      - text: 0 of 1 check holds
  - goal: Click "Execute"
    verify: [{{text: 1 of 1 check holds}}, {{text: 1 action}}]
  - goal: Click "Restart"
    verify: [{{text: 0 of 1 check holds}}, {{text: 0 actions}}]
  - goal: Click "Run automatically"
    verify: [{{text: Every check held}}]
  - goal: Fill in Goal, then click "Choose next"
    inputs: {{Goal: Click Pay}}
    verify:
      - element: {{css: '#decision .chose', each_contains: 'button "Pay"'}}
      - text: edited here only
"#
    ));
}

#[test]
fn the_inspector_refuses_a_request_without_its_token_or_with_a_foreign_host_or_origin() {
    let project = Project::with_page(FORM, "goal: Click \"Save\"\nverify: [{text: Saved}]");
    let inspector = Inspector::start(&project);
    let (host, token) = (inspector.host(), inspector.token());
    assert_eq!(inspector.address.host_str(), Some("127.0.0.1"));
    let ours = format!("Host: {host}");
    let refused = [
        ("", ours.clone()),
        ("token=", ours.clone()),
        (&token[..token.len() - 1], ours.clone()),
        (token, format!("Host: rebound.example:{}", inspector.address.port().unwrap())),
        (token, format!("{ours}\r\nOrigin: http://other.example")),
        (token, format!("{ours}\r\nOrigin: http://127.0.0.1")),
        (token, format!("{ours}\r\nOrigin: null")),
    ];
    for (query, headers) in refused {
        for line in ["GET /", "GET /state", "GET /screenshot/0", "POST /command", "POST /restart"] {
            let (status, _) = inspector.request(&format!("{line}?{query}"), &headers, "");
            assert_eq!(status, 403, "{line}?{query} with {headers}");
        }
    }
    assert_eq!(inspector.request(&format!("GET /?{token}"), &format!("{ours}\r\nOrigin: http://{host}"), "").0, 200);
}

#[test]
fn the_inspector_follows_steps_with_the_timeout_paused_and_executes_a_decision_once() {
    let steps = "timeout: 1ms\nsteps:
        - {goal: 'Click \"Save\"', verify: [{text: Saved}]}
        - {goal: 'Click \"Pay\"', verify: [{text: yet Saved Paid}]}";
    let project = Project::with_page(FORM, steps);
    let inspector = Inspector::start(&project);
    inspector.press("choose");
    assert_eq!(inspector.press("choose")["history"], json!([]));
    inspector.press("execute");
    assert_eq!(inspector.press("execute")["history"].as_array().unwrap().len(), 1);
    assert_eq!(inspector.step()["step"], 2);
    inspector.step();
    assert_eq!(inspector.step()["end"]["status"], "passed");
}

#[test]
fn the_inspector_passes_nothing_that_a_run_would_fail_and_restart_reads_the_file_again() {
    let task = |check: &str| format!("verify_timeout: 100ms\ngoal: Click \"Save\"\nverify: [{check}]");
    let project = Project::with_page(FORM, &task("{text: Paid}"));
    let inspector = Inspector::start(&project);
    let rewrite = |check| {
        project.write("task.yaml", format!("serve: site\nurl: /\n{}", task(check)));
        let state = inspector.press("restart");
        json!([state["flaw"], state["input_error"], state["problem"]]).to_string()
    };
    let finish = || [inspector.step(), inspector.step()][1]["end"]["status"].clone();
    assert_eq!(finish(), "failed");
    assert!(rewrite("{title: Shop}").contains("vacuous"));
    assert_eq!(finish(), "failed");
    assert!(rewrite("{txet: Saved}").contains("txet"));
    assert_eq!(rewrite("{text: Saved}"), "[null,null,null]");
    assert_eq!(finish(), "passed");
}

#[test]
fn a_retyped_goal_keeps_its_secret_outlasts_a_restart_and_shows_no_secret() {
    let page = "<label>Word <input oninput=\"said.textContent = 'Got ' + value\"></label><p id=said></p>";
    let task = "goal: Click \"Nothing\"\nverify: [{text: 'Got ${secret.WORD}'}]";
    let project = Project::with_page(page, task).env("WORD", "swordfish");
    let inspector = Inspector::start(&project);
    let retype = |text: &str| inspector.send(&json!({ "command": "goal", "text": text }));
    assert!(retype("Type ${city}")["problem"].to_string().contains("do not use ${city}"));
    retype("Type \"${secret.WORD}\" into Word");
    inspector.press("restart");
    let state = inspector.step();
    assert_eq!(state["checks"][0]["ok"], true, "{state}");
    assert_eq!(state["page"]["screenshot"], Value::Null);
    assert!(!state.to_string().contains("swordfish"), "{state}");
}

#[test]
fn restart_does_not_wait_for_a_page_that_never_loads() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let project = Project::with_page(FORM, "");
    project.write("task.yaml", format!("url: http://{}/\nverify: [{{title: Shop}}]", silent.local_addr().unwrap()));
    let inspector = Inspector::start(&project);
    let _unanswered = silent.accept().unwrap();
    project.write("task.yaml", "serve: site\nurl: /\nverify: [{title: Shop}]");
    assert_eq!(inspector.press("restart")["end"]["status"], "passed");
}

#[test]
fn the_inspector_shows_replies_values_and_pictures_and_cleans_up_after_each_go() {
    let app = crate::echo::Echo::new(FORM);
    let (project, url) = (Project::new(), &app.url);
    let task = format!(
        "url: {url}/page
before: [{{ http: {{ url: '/seed?say=Save' }}, read: {{ button: {{ output: true }} }} }}]
do: Click button \"${{read.button}}\"
verify: [text: Saved, screenshot: {{ file: none.png }}]
after: [http: {{ url: /clean }}]"
    );
    let inspector = Inspector::start(project.write("task.yaml", task));
    inspector.drive(
        "  - verify: [text: button = Save, text: /seed?say=Save → 200, element: {role: img, name: Actual picture}]",
    );
    assert_eq!(inspector.step()["checks"][0]["ok"], true);
    inspector.press("restart");
    drop(inspector);
    assert_eq!((app.asked("/seed").len(), app.asked("/clean").len()), (2, 2));
}
