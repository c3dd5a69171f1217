use std::process::Stdio;

use roxmltree::{Document, Node};
use serde_json::json;

use super::app::{App, closed_port};
use super::{FAILS, PASSES, SKIPPED, tasks};
use crate::project::{Project, Run};

const SAVES: &str = "goal: Click Save\nverify:\n  - text: Saved";

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name(name))
}

fn files(project: &Project, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(project.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn results_and_the_trace_say_what_happened() {
    let run = tasks(&[("save", SAVES)]).run(&["tasks"]);
    assert!(run.passes().output.lines().next().unwrap().ends_with("decider local"), "{}", run.output);
    let mut summary = run.results["summary"].clone();
    let whole = summary["duration_ms"].take().as_u64();
    assert_eq!(
        summary,
        json!({ "total": 1, "passed": 1, "flaky": 0, "failed": 0, "error": 0, "skipped": 0, "duration_ms": null })
    );
    let expected = json!({ "name": "save", "file": "tasks/save.yaml", "status": "passed", "stop": "done", "message": null,
        "warnings": [], "decider": "local", "attempts": 1, "trace": "traces/save-1",
        "checks": [{ "check": "text: Saved", "line": 5, "ok": true, "observed": null }] });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&run.task()[key], value, "{key}");
    }
    let metrics = &run.task()["metrics"];
    assert_eq!([&metrics["actions"], &metrics["decisions"], &metrics["model_requests"]], [1, run.trace.len(), 0]);
    assert!(
        metrics["agent_ms"].as_u64() <= run.task()["duration_ms"].as_u64()
            && run.task()["duration_ms"].as_u64() <= whole
    );
    let first = &run.trace[0];
    assert_eq!([&first["version"], &first["step"], &run.results["version"]], [1, 1, 1]);
    assert_eq!([&first["elements"][0]["name"], &first["operation"]], ["Save", "CLICK"]);
}

#[test]
fn a_failed_check_is_shown_at_its_line_with_what_led_to_it() {
    let project = tasks(&[("save", "url: /broken\ngoal: Click Save\nverify_timeout: 50ms\nverify:\n  - title: Done")]);
    project.page(
        "broken.html",
        r#"<title>Editor</title><img src=gone.png><button onclick="this.after('Oh'); explode()">Save</button>"#,
    );
    let run = project.run(&["tasks"]);
    run.exits(1).says("FAIL  save (").says("[tasks/save.yaml:6:").says("6 │   - title: Done").says("Editor");
    run.says(r#"last action: CLICK [1] button "Save""#).says("explode is not defined").says("gone.png (404)");
    run.says("index.html#save").says("0 passed, 1 failed");
}

#[test]
fn junit_keeps_failures_errors_and_skips_apart() {
    let project = tasks(&[("a", PASSES), ("b", FAILS), ("c", SKIPPED)]);
    project.write("tasks/d.yaml", format!("url: {}\n{PASSES}", closed_port()));
    project.run(&["tasks", "--junit", "reports/e2e.xml"]).exits(1);
    assert!(!project.path("jev-results/junit.xml").exists());
    let xml = project.read("reports/e2e.xml");
    let document = Document::parse(&xml).unwrap();
    let suites = document.descendants().filter(|node| node.has_tag_name("testsuite"));
    let counts: Vec<_> = suites
        .map(|suite| ["tests", "failures", "skipped", "errors"].map(|name| suite.attribute(name).unwrap()).concat())
        .collect();
    assert_eq!(counts, ["1000", "1100", "1010", "1001"]);
    for time in document.descendants().filter_map(|node| node.attribute("time")) {
        assert_eq!(time.split_once('.').unwrap().1.len(), 3, "{time}");
    }
    let cases: Vec<_> = document.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    assert_eq!(["name", "classname"].map(|name| cases[1].attribute(name).unwrap()), ["b", "tasks.b"]);
    assert_eq!(cases[1].parent().unwrap().attribute("file"), Some("tasks/b.yaml"));
    let failure = child(cases[1], "failure").unwrap();
    assert!(failure.attribute("message").unwrap().contains("text: Published"));
    assert!(failure.text().unwrap().contains("tasks/b.yaml:5: `text: Published`"));
    let attached = child(cases[1], "system-out").unwrap().text().unwrap().lines().next().unwrap();
    let picture = attached.strip_prefix("[[ATTACHMENT|").unwrap().strip_suffix("]]").unwrap();
    assert!(std::fs::read(project.path(picture)).unwrap().starts_with(b"\xff\xd8"));
    assert_eq!(child(cases[2], "skipped").unwrap().attribute("message"), Some("later"));
    assert!(child(cases[3], "error").is_some() && !cases[0].has_children());
}

#[test]
fn junit_gives_each_case_its_place_its_own_class_and_its_retries() {
    let app = App::new(|path, count| (200, if path == "/flaky" && count > 1 { "Hello" } else { "Busy" }.to_owned()));
    let project = Project::new();
    project.write("tasks/a.yaml", app.task("/flaky")).write("tasks/a.yml", app.task("/broken"));
    project.run(&["tasks", "--retries", "2"]).exits(1);
    project.run(&["merge", "jev-results", "--out", "merged"]).exits(1);
    for folder in ["jev-results", "merged"] {
        let xml = project.read(&format!("{folder}/junit.xml"));
        let document = Document::parse(&xml).unwrap();
        let cases: Vec<_> = document.descendants().filter(|node| node.has_tag_name("testcase")).collect();
        let outline = |case: &Node| {
            let attributes = ["classname", "file", "line"].map(|name| case.attribute(name).unwrap());
            let children = case.children().filter(Node::is_element).map(|child| child.tag_name().name());
            attributes.into_iter().chain(children).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(outline(&cases[0]), "tasks.a tasks/a.yaml 1 flakyFailure system-out");
        assert_eq!(outline(&cases[1]), "tasks.a_yml tasks/a.yml 4 failure rerunFailure rerunFailure system-out");
        let flake = child(cases[0], "flakyFailure").unwrap();
        assert_eq!(flake.attribute("type"), Some("check"));
        assert!(child(flake, "stackTrace").unwrap().text().unwrap().contains("tasks/a.yaml:4: `text: Hello`"));

        let output = child(cases[1], "system-out").unwrap().text().unwrap().lines();
        let attached = output.filter_map(|line| line.strip_prefix("[[ATTACHMENT|")?.strip_suffix("]]"));
        let names: Vec<_> = attached
            .inspect(|path| assert!(path.starts_with(folder) && project.path(path).is_file(), "{path}"))
            .map(|path| path.rsplit(['/', '\\']).next().unwrap())
            .collect();
        let expected = ["", "attempt-2-", "attempt-1-"].map(|it| format!("{it}last.jpg {it}trace.jsonl"));
        assert_eq!(names.join(" "), expected.join(" "));
    }
}

#[test]
fn hostile_text_stays_text() {
    let hostile = r#"x \u001b[31m \u0000 ]]> <b> \uffff ##[error]no\n::error::no"#;
    let project = tasks(&[("a", &format!("name: \"{hostile}\"\nverify_timeout: 50ms\nverify:\n  - title: Calm"))]);
    project.page("index.html", &format!("<script>document.title = '{hostile}'; throw new Error('{hostile}')</script>"));
    let run = project.run(&["tasks"]);
    assert!(!run.exits(1).output.contains(['\u{1b}', '\0']) && !run.output.contains("##["), "{}", run.output);
    assert!(run.output.lines().all(|line| !line.trim_start().starts_with("::")), "{}", run.output);
    let xml = project.read("jev-results/junit.xml");
    let document = Document::parse(&xml).unwrap();
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.text().unwrap().contains("]]> <b>"), "{xml}");
}

#[test]
fn a_secret_in_a_message_of_the_runner_is_redacted() {
    let project =
        tasks(&[("status", "url: /missing?key=${secret.KEY}\nverify:\n  - text: Hello")]).env("KEY", "open sesame&co");
    project.write("tasks/down.yaml", format!("url: {}/?key=${{secret.KEY}}\n{PASSES}", closed_port()));
    let run = project.run(&["tasks"]);
    run.gives(&["down: error", "status: failed"]).explains("status", "${secret.KEY}");
    let everything =
        [run.output.clone(), project.read("jev-results/results.json"), project.read("jev-results/junit.xml")];
    assert!(!everything.concat().contains("sesame"), "{everything:?}");
}

#[test]
fn the_trace_flag_chooses_the_screenshots() {
    let project = tasks(&[("fails", FAILS), ("saves", SAVES)]);
    let pictures = |task: &str| {
        files(&project, &format!("jev-results/traces/{task}-1"))
            .into_iter()
            .filter(|name| name.ends_with(".jpg"))
            .collect::<Vec<_>>()
    };
    let run = project.run(&["tasks/saves.yaml", "tasks", "--trace", "on"]);
    assert_eq!(run.trace[0]["screenshot"], "step-1-001.jpg");
    assert_eq!(pictures("saves")[..2], ["last.jpg", "step-1-001.jpg"]);
    project.run(&["tasks"]).exits(1);
    assert_eq!((pictures("fails"), pictures("saves").len()), (vec!["last.jpg".to_owned()], 0));
    let run = project.run(&["tasks/saves.yaml", "tasks", "--trace", "off"]);
    assert_eq!((pictures("fails").len(), run.actions().len()), (0, 1));
}

#[test]
fn an_earlier_runs_reports_go_and_other_files_stay() {
    let project = tasks(&[("a", SKIPPED)]);
    project.write("jev-results/traces/old-1/trace.jsonl", "").write("jev-results/traces/old-1/last.jpg", "");
    project.write("jev-results/notes.txt", "mine").write("jev-results/traces/mine/notes.txt", "mine");
    project.write("jev-results/junit.xml", "stale");
    project.run(&["tasks", "--junit", "elsewhere.xml"]).passes();
    assert_eq!(files(&project, "jev-results"), ["index.html", "notes.txt", "results.json", "traces"]);
    assert_eq!(files(&project, "jev-results/traces"), ["mine"]);
}

#[test]
fn colour_is_for_terminals_or_on_request() {
    let project = tasks(&[("a", SKIPPED)]);
    let coloured = |variables: &[(&str, &str)]| {
        let output = project
            .command(&["tasks"])
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().copied())
            .output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(!coloured(&[]) && coloured(&[("CLICOLOR_FORCE", "1")]));
}

#[test]
fn a_closed_standard_output_does_not_stop_the_run() {
    let project = tasks(&[("a", PASSES)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = project.command(&["tasks"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    Run::new(&output, &project.path("jev-results")).passes().gives(&["a: passed"]);
}
