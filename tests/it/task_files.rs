//! Finding and reading files as people save them; the `check`, `schema` and `init` commands; the docs' examples.

use crate::project::{Project, repository};

const TASK: &str = "url: http://127.0.0.1/\nverify: [text: a]\n";

#[test]
fn a_task_means_the_same_however_it_was_saved() {
    let plain = "name: Café\nserve: site\nurl: /\nverify:\n  - text: Zürich 12.50\n  - field: { label: A, value: no }\n  - field: { label: B, value: no }\n";
    let project = Project::new();
    project.page("index.html", "<p>Zürich 12.50<input aria-label=A value=no><input aria-label=B value=no>");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{plain}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let merged = plain
        .replace("field: { label: A", "field: &a { label: A")
        .replace("{ label: B, value: no }", "{ <<: *a, label: B }");
    project.write("plain.yaml", plain).write("with BOM é.YML", format!("\u{feff}{}", plain.replace('\n', "\r\n")));
    project.write("le.yaml", utf16(u16::to_le_bytes)).write("be.yaml", utf16(u16::to_be_bytes));
    project
        .write("marked.yaml", format!("%YAML 1.2\n---\n{plain}version: 1 #first\n...\n---\n"))
        .write("merged.yaml", merged);
    project.write("folded.yaml", plain.replace("Zürich 12.50", ">\n      Zürich\n      12.50\n  #note"));
    let run = project.run(&["."]);
    let tasks = run.passes().results["tasks"].as_array().unwrap();
    assert_eq!(tasks.len(), 7);
    for task in tasks {
        assert_eq!(task["name"], "Café");
        let checks: Vec<_> = task["checks"].as_array().unwrap().iter().map(|check| &check["check"]).collect();
        assert_eq!(checks, ["text: Zürich 12.50", "field: { label: A, value: no }", "field: { label: B, value: no }"]);
    }
}

#[test]
fn a_scalar_is_the_text_as_typed() {
    let scalars = [
        "00005",
        "12.50",
        "no",
        "2026-09-20",
        "null",
        "~",
        "0x1F",
        "1e3",
        "True",
        ".inf",
        "+1",
        "123456789012345678901234567890",
    ];
    let checks: String = scalars.iter().map(|scalar| format!("  - title: {scalar}\n")).collect();
    let run = Project::with_page("", &format!("verify_timeout: 0\nverify:\n{checks}")).run_task();
    let reported: Vec<_> = run.exits(1).task()["checks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|check| check["check"].as_str().unwrap())
        .collect();
    assert_eq!(reported, scalars.map(|scalar| format!("title: {scalar}")));
}

#[test]
fn a_file_in_a_legacy_encoding_is_refused_and_not_misread() {
    let project = Project::new();
    project.write("task.yaml", b"url: http://127.0.0.1/\nverify: [no_text: Z\xfcrich]\n");
    project.run_task().exits(2).says("task.yaml:2: this is not UTF-8").says("save the file as UTF-8");
}

#[test]
fn folders_and_globs_give_each_task_once_and_nothing_else() {
    let project = Project::new();
    project
        .write("tasks/a.yaml", TASK)
        .write("tasks/deep/b.yml", "url: http://127.0.0.1/\nverify: [use: ../shared.yaml]");
    project
        .write("tasks/shared.yaml", "verify: [text: a]")
        .write("tasks/jev-run.yaml", "jobs: 1")
        .write("tasks/a.lock.json", "{}");
    project
        .write("tasks/.github/ci.yml", "on: push")
        .write("tasks/deep/node_modules/x.yml", "-")
        .write("notes.txt", "");
    for paths in [
        &["tasks"][..],
        &["tasks/*.yaml", "tasks/*/?.yml"],
        &["tasks/*"],
        &["tasks/a.lock.json", "tasks/jev-run.yaml", "./tasks/deep/../a.yaml", "tasks"],
    ] {
        project.run(&[&["check"], paths].concat()).passes().says("ok: 2 tasks in 2 files");
    }
    project.run(&["tasks/*.json"]).exits(2).says("no task files match tasks/*.json");
    project.run(&["tasks/jev-run.yaml"]).exits(2).says("no task files in");
    project.run(&["notes.txt"]).exits(2).says("not a task file");
    project.run(&["tasks/shared.yaml"]).exits(2).says("or verifier file is not run by itself");
}

#[test]
fn check_runs_nothing_and_leaves_the_base_url_to_the_run() {
    let project = Project::new();
    project.write("task.yaml", "url: /cart\ncases: [a: 1, a: 2]\nverify: [text: a]");
    project.run(&["check", "task.yaml"]).passes().says("ok: 2 tasks in 1 file").says("a run will need --base-url");
    assert!(!project.path("jev-results").exists());
}

#[test]
fn the_checked_in_schemas_are_current() {
    for kind in ["task", "flow", "verifier", "config"] {
        let saved = std::fs::read_to_string(repository(&format!("schemas/{kind}.schema.json"))).unwrap();
        let printed = Project::new().run(&["schema", kind]).output;
        assert!(printed == saved.replace("\r\n", "\n"), "run: jev-run schema {kind} > schemas/{kind}.schema.json");
    }
}

#[test]
fn an_editors_view_of_the_schema_accepts_the_shipped_tasks_and_refuses_a_typo() {
    let schema = serde_json::from_str(&Project::new().run(&["schema"]).output).unwrap();
    let accepts = |yaml: &str| jsonschema::is_valid(&schema, &serde_yaml::from_str(yaml).unwrap());
    let tasks: Vec<_> = glob::glob(repository("tasks/*.yaml").to_str().unwrap()).unwrap().map(Result::unwrap).collect();
    assert!(!tasks.is_empty() && tasks.iter().all(|task| accepts(&std::fs::read_to_string(task).unwrap())));
    assert!(!accepts("url: /\nverify: [txt: a]"));
}

#[test]
fn the_starter_task_passes_as_it_is_and_init_overwrites_nothing() {
    let project = Project::new();
    project.run(&["init"]).passes().says("jev-run tasks");
    assert_eq!(project.run(&["tasks"]).passes().results["summary"]["passed"], 1);
    project.write("tasks/example.yaml", "mine").run(&["init"]).passes().says("is there already");
    assert_eq!(project.read("tasks/example.yaml"), "mine");
}

/// Each example starts with a comment that names its file.
#[test]
fn the_examples_in_the_docs_are_valid() {
    for page in ["README", "docs/tasks", "docs/checks", "docs/data", "docs/config"] {
        let project = Project::new().env("STAGING_URL", "http://127.0.0.1/");
        project.write("tasks/fixtures/hotel/index.html", "").write("tasks/data/passport.pdf", "");
        project.write("tasks/example-site/index.html", "");
        let text = std::fs::read_to_string(repository(&format!("{page}.md"))).unwrap().replace("\r\n", "\n");
        for example in text.split("```yaml\n").skip(1).map(|rest| rest.split_once("```").unwrap().0) {
            let name =
                example.lines().next().unwrap().strip_prefix("# ").unwrap_or_else(|| panic!("no file name: {example}"));
            project.write(name, example);
        }
        project.run(&["check", "."]).passes();
    }
}
