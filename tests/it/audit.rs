//! `jev-run audit`.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::echo::Echo;
use crate::html_report::{inspect, verify};
use crate::project::Project;
use crate::step_keys::is_nowhere;
use crate::suite::app::App;
use crate::system_one::SystemOne;

/// It tells whether the order was placed.
const SHOP: &str = r#"<label>Item <input id=item oninput="draft.textContent = `Draft of ${item.value}`"></label><p id=draft></p>
    <button onclick="fetch('/api/orders', { method: 'POST', body: item.value }).then((reply) => said.textContent = reply.ok ? `Placed ${item.value}` : 'Sorry')">Order</button>
    <p id=said role=status></p>"#;

fn order(app: &Echo, checks: &str) -> String {
    let sentences = "do: |\n  Type \"tea ${attempt.id}\" into field \"Item\"\n  Click button \"Order\"";
    format!("url: {}/page\nverify_timeout: 1s\n{sentences}\nverify:\n  - {checks}\n", app.url)
}

/// Each sabotage with its outcome.
fn outcomes(task: &Value) -> Vec<String> {
    let line = |run: &Value| format!("{}: {}", run["sabotage"].as_str().unwrap(), run["outcome"].as_str().unwrap());
    task["audit"].as_array().unwrap_or_else(|| panic!("no audit: {task}")).iter().map(line).collect()
}

const NO_CLICK: &str = "last action left out (Click button \"Order\")";

#[test]
fn a_strong_task_has_no_survivor_and_each_run_has_its_own_id_before_and_after() {
    let (app, project) = (Echo::new(SHOP), Project::new());
    let around = "before: [http: { url: '/seed?${attempt.id}' }]\nafter: [http: { url: /clean }]";
    let run = project.write("task.yaml", order(&app, "text: Placed tea") + around).run(&["audit", "task.yaml"]);
    run.passes().says("audit: 2 sabotages, 2 caught, 0 survived, 0 inconclusive");
    assert_eq!(
        outcomes(run.task()),
        [format!("{NO_CLICK}: caught"), "POST /api/orders answered 500: caught".to_owned()]
    );
    assert!(run.task()["audit"].as_array().unwrap().iter().all(|run| run["survived"] == false));
    let ids: std::collections::HashSet<_> = app.asked("/seed").iter().map(|seed| seed["query"].to_string()).collect();
    assert_eq!((ids.len(), app.asked("/clean").len(), app.asked("/api/orders").len()), (3, 3, 1));
    assert!(project.run_task().passes().task().get("audit").is_none());
}

#[test]
fn a_weak_task_has_both_kinds_of_survivor_in_every_report_and_the_suggested_check_catches_them() {
    let (app, project) = (Echo::new(SHOP), Project::new());
    let run = project.write("task.yaml", order(&app, "text: Draft of tea")).run(&["audit", "task.yaml"]);
    let (meaning, check) = ("passes even when POST /api/orders is answered 500", "text: Placed tea ${attempt.id}");
    run.exits(1).says("passes even without its last action, `Click button \"Order\"`").says(meaning).says(check);
    for survivor in run.task()["audit"].as_array().unwrap() {
        assert_eq!((&survivor["survived"], &survivor["suggestion"]), (&json!(true), &json!(check)));
    }
    let junit = project.read("jev-results/junit.xml");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let failure = junit.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert!(failure.attribute("type") == Some("audit") && failure.text().unwrap().contains(meaning));
    let shown =
        ["text: 0 of 2 sabotages caught", &format!("text: {meaning}"), "text: 'text: Placed tea $${attempt.id}'"];
    inspect(&project, &[("#task", verify(&shown))]);

    project.write("task.yaml", order(&app, check)).run(&["audit", "task.yaml"]).passes().says("2 caught");
}

#[test]
fn where_the_application_hides_a_failure_a_request_check_is_suggested() {
    let app = Echo::new(
        r#"<label>Item <input id=item></label><p id=said></p><script>const put = () => fetch(`/api/carts/${item.value.slice(4)}`, { method: 'PUT' })</script>
        <button onclick="said.textContent = `Placed ${item.value}`; put().then(put).then(() => fetch('/api/orders', { method: 'POST' }))">Order</button>"#,
    );
    let project = Project::new();
    let run = project.write("task.yaml", order(&app, "text: Placed tea")).run(&["audit", "task.yaml"]);
    run.exits(1)
        .says("the application hides the failure")
        .says("(2 of 2) is answered 500")
        .says("1 caught, 3 survived");
    let suggested = |place: usize| run.task()["audit"][place]["suggestion"].as_str().unwrap().to_owned();
    assert_eq!(suggested(3), "request: { method: POST, url_matches: /api/orders, status: 200 }");
    let mended = order(&app, &format!("text: Placed tea\n  - {}\n  - {}", suggested(2), suggested(3)));
    project.write("task.yaml", mended).run(&["audit", "task.yaml"]).passes().says("4 caught");
}

#[test]
fn polls_beacons_and_other_origins_are_left_alone_even_where_a_poll_shares_the_writes_address() {
    let other = Echo::new("");
    let extras = format!(
        "<script>setInterval(() => fetch('/api/orders', {{ method: 'POST', body: `since ${{Date.now()}}` }}), 150);
        addEventListener('click', () => {{ navigator.sendBeacon('/seen'); fetch('{}/track', {{ method: 'POST' }}) }})</script>",
        other.url
    );
    let (app, project) = (Echo::new(&format!("{SHOP}{extras}")), Project::new());
    let run = project.write("task.yaml", order(&app, "text: Placed tea")).run(&["audit", "task.yaml"]);
    assert_eq!(outcomes(run.passes().task())[1..], ["POST /api/orders answered 500: caught"]);
    assert!(!app.asked("/seen").is_empty() && !other.asked("/track").is_empty());
}

#[test]
fn a_goal_is_repeated_without_its_model_and_a_posted_form_is_sabotaged_too() {
    let app = Echo::new(
        "<form method=post action='/send?say=Thanks'><input aria-label=Key type=password name=key><button>Order</button></form>",
    );
    let jev = SystemOne::following(&["TYPE_TEXT Key", "CLICK Order"]);
    let project = jev.decides_for(Project::new()).env("KEY", "plum-kettle-48");
    let task = "goal: Order\ninputs: { Key: '${secret.KEY}' }\nverify_timeout: 1s\nverify: [url_matches: /send]";
    let run =
        project.write("task.yaml", format!("url: {}/page\n{task}", app.url)).run(&["audit", "task.yaml", "--record"]);
    assert_eq!(
        outcomes(run.passes().task()),
        [format!("{NO_CLICK}: caught"), "POST /send answered 500: caught".to_owned()]
    );
    assert_eq!(run.task()["metrics"]["model_requests"], jev.requests().len());
    assert_eq!(app.only("/send")["body"], "key=plum-kettle-48");
    is_nowhere(&project, "plum-kettle");
    project.run(&["task.yaml", "--frozen"]).passes();
}

#[test]
fn a_run_that_stops_before_its_sabotage_is_inconclusive_and_not_caught() {
    let app = App::new({
        let sold = AtomicBool::new(false);
        move |path, _| match sold.fetch_or(path == "/api/orders", Ordering::Relaxed) {
            true => (200, "Sold out".to_owned()),
            false => (200, SHOP.to_owned()),
        }
    });
    let task = order(&Echo::new(""), "text: Placed tea").split_once('\n').unwrap().1.to_owned();
    let project = Project::new();
    let run = project.write("task.yaml", format!("url: {}/\n{task}", app.url)).run(&["audit", "task.yaml"]);
    run.passes()
        .says("0 caught, 0 survived, 2 inconclusive")
        .says("the run stopped before it got that far: cannot do `Type");
    assert_eq!(run.task()["warnings"], json!(["the audit proves nothing about 2 of its 2 sabotages"]));
}

/// Its `/save` takes the first request, and answers each later one with this status and the word "Unchanged".
fn saving_once(again: u16) -> App {
    let page = "<button onclick=\"fetch('/draft', { method: 'POST' }).then(() => fetch('/save', { method: 'POST' })).then((r) => r.text())
        .then((text) => said.textContent = `Done\\n${text}`)\">Save</button><pre id=said></pre><button onclick=\"said.textContent = 'Closed'\">Close</button>";
    let form = "<form method=post action=/save><button disabled id=save>Save</button></form>
        <script>fetch('/draft', { method: 'POST' }).then(() => save.disabled = false)</script>";
    let saved = AtomicBool::new(false);
    App::new(move |path, _| match path {
        "/save" if saved.swap(true, Ordering::Relaxed) => (again, "Unchanged".to_owned()),
        "/save" => (200, "Changed for good".to_owned()),
        "/form" => (200, form.to_owned()),
        _ => (200, page.to_owned()),
    })
}

#[test]
fn a_failure_that_comes_of_repeating_the_task_is_not_taken_for_a_catch() {
    let task = "verify_timeout: 1s\ndo: Click button \"Save\"\nverify: [text: Changed for good]";
    let (project, apps) = (Project::new(), [saving_once(409), saving_once(200)]);
    project.write("fetch.yaml", format!("url: {}/\n{task}", apps[0].url));
    project.write("form.yaml", format!("url: {}/form\n{task}", apps[1].url));
    let run = project.run(&["audit", "."]);
    run.passes().says("the task fails when it is repeated, with no sabotage too");
    assert_eq!(outcomes(run.named("form")), outcomes(run.task()));
    assert_eq!(
        outcomes(run.task())[1..],
        ["POST /draft answered 500: inconclusive", "POST /save answered 500: caught"]
    );
}

#[test]
fn what_only_the_first_run_shows_is_not_suggested_and_a_suggestion_names_its_step() {
    let (app, project) = (saving_once(200), Project::new());
    let steps = "steps: [{ do: Click button \"Save\", verify: [text: Done] }, do: Click button \"Close\"]";
    project.write("task.yaml", format!("url: {}/\nverify_timeout: 1s\n{steps}\nverify: [text: Closed]", app.url));
    let run = project.run(&["audit", "task.yaml"]);
    let audit = &run.exits(1).says("add this to the `verify` of step 1").task()["audit"];
    assert_eq!(audit[1]["suggestion"], "request: { method: POST, url_matches: /draft, status: 200 }");
    assert_eq!(audit[2]["suggestion"], "text: Done Unchanged");
}

#[test]
fn a_task_that_fails_as_it_is_or_is_only_needed_is_not_sabotaged_and_shards_merge() {
    let (app, project) = (Echo::new(SHOP), Project::new());
    project.write("log-in.yaml", order(&app, "text: Draft")).write("tasks/a.yaml", order(&app, "text: Nothing"));
    project.write("tasks/b.yaml", order(&app, "text: Placed") + "needs: ../log-in.yaml");
    project.run(&["audit", "tasks", "--shard", "1/2", "--out", "one"]).exits(1);
    project.run(&["audit", "tasks", "--shard", "2/2", "--out", "two", "-j", "2"]).passes();
    let run = project.run(&["merge", "one", "two", "--out", "jev-results"]);
    run.says("audit: 2 sabotages, 2 caught");
    assert_eq!(["a", "log-in", "b"].map(|name| outcomes(run.named(name)).len()), [0, 0, 2]);
    project.run(&["audit", "none.yaml"]).exits(2);
}

#[test]
fn a_task_gets_twenty_sabotages_at_most() {
    let app = Echo::new(
        "<body><script>(async () => { for (let n = 0; n < 21; n++) await fetch(`/save/${n}`, { method: 'POST' }); document.body.append('Saved') })()</script>",
    );
    let project = Project::new();
    let run = project
        .write("task.yaml", format!("url: {}/page\nverify: [text: Saved]", app.url))
        .run(&["audit", "task.yaml"]);
    run.exits(1).says("only the last 20 of its 21 writes were sabotaged").says("20 survived");
    assert_eq!([0, 1, 20].map(|n| app.asked(&format!("/save/{n}")).len()), [21, 20, 20]);
}

#[test]
fn the_shipped_suite_has_no_survivor() {
    let project = Project::with_fixtures();
    project.write("jev-run.yaml", "defaults: { verify_timeout: 2s }");
    project.run(&["audit", "tasks", "-j", "4"]).passes().says("12 sabotages, 12 caught");
}
