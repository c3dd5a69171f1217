use serde_json::json;

use super::app::App;
use crate::project::Project;

/// `/set?NAME` stores NAME, and every page shows what is stored.
fn app() -> App {
    App::new(|_, _| {
        let script = "const name = location.search.slice(1);
            if (name) { document.cookie = `${name}=1`; localStorage[name] = 1 }
            document.write(`Hello. Cookies: ${document.cookie.split('; ').sort()}. Stored: ${Object.keys(localStorage).sort()}.`)";
        (200, format!("<script>{script}</script>"))
    })
}

#[test]
fn a_needed_task_runs_once_and_seeds_those_after_it() {
    let (app, project) = (app(), Project::new());
    project.write("setup/login.yaml", app.task("/set?user"));
    project.write("setup/team.yaml", app.task("/set?team") + "needs: login.yaml");
    project.write(
        "tasks/a.yaml",
        app.task("/") + "  - text: 'Cookies: user=1. Stored: user.'\nneeds: ../setup/login.yaml",
    );
    project.write(
        "tasks/b.yaml",
        app.task("/") + "  - text: 'Cookies: team=1,user=1. Stored: team,user.'\nneeds: ../setup/team.yaml",
    );
    project.write("tasks/c.yaml", app.task("/") + "  - no_text: user");
    let run = project.run(&["tasks", "-j", "2"]);
    run.passes().gives(&["login: passed", "a: passed", "team: passed", "b: passed", "c: passed"]);
    assert_eq!((app.hits("/set?user"), &run.results["summary"]["total"]), (1, &json!(5)));
    assert!(!project.read("jev-results/results.json").contains("\"cookies\""));

    let run = project.run(&["tasks/a.yaml", "setup/login.yaml", "--repeat", "2"]);
    run.gives(&["login: passed", "a: passed", "a #2: passed"]);
}

#[test]
fn a_task_is_skipped_when_what_it_needs_did_not_pass() {
    let (app, project) = (app(), Project::new());
    project.write("login.yaml", app.task("/") + "  - text: Welcome");
    project.write("team.yaml", app.task("/team") + "needs: login.yaml");
    project.write("a.yaml", app.task("/a") + "needs: team.yaml");
    let run = project.run(&["a.yaml"]);
    run.exits(1).gives(&["login: failed", "team: skipped", "a: skipped"]).explains("team", "login.yaml");
    assert_eq!(app.hits("/team") + app.hits("/a"), 0);
}

#[test]
fn a_storage_state_file_seeds_a_task_and_a_broken_one_is_never_quoted() {
    let (app, project) = (app(), Project::new());
    let cookie = json!({ "name": "user", "value": "1", "domain": "127.0.0.1", "path": "/", "expires": -1,
        "httpOnly": false, "secure": false, "sameSite": "Lax" });
    let origin = json!({ "origin": app.url, "localStorage": [{ "name": "theme", "value": "dark" }] });
    project.write("good.json", format!("\u{feff}{}", json!({ "cookies": [cookie], "origins": [origin] })));
    project.write("cut.json", r#"{"cookies": [{"value": "hunter2"#).write("list.json", r#"{"cookies": "hunter2"}"#);
    for name in ["cut", "good", "list"] {
        let check = "  - text: 'Cookies: user=1. Stored: theme.'";
        project.write(&format!("{name}.yaml"), format!("{}{check}\nstorage_state: {name}.json", app.task("/")));
    }
    project.run(&["good.yaml"]).passes();
    let run = project.run(&["."]);
    run.exits(2).says("cut.json is not JSON").says("list.json is not in Playwright's format");
    assert!(!run.output.contains("hunter2"));
}

#[test]
fn a_run_that_a_skipped_need_empties_warns_and_fail_on_skipped_fails_any_skip() {
    let needing = format!("needs: login.yaml\n{}", super::PASSES);
    let project = super::tasks(&[("login", super::SKIPPED), ("orders", &needing), ("public", super::PASSES)]);
    let warning = "no selected task ran, because a task that they need is skipped";
    let emptied = project.run(&["tasks/orders.yaml"]);
    assert_eq!(emptied.passes().says(&format!("warning: {warning}")).named("orders")["warnings"][0], warning);
    assert!(!project.run(&["tasks"]).passes().output.contains("warning"));
    let strict = project.run(&["tasks", "--fail-on", "skipped"]);
    strict.exits(1).gives(&["login: failed", "orders: failed", "public: passed"]).explains("login", "skipped (later)");
}
