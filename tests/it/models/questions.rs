//! What a model is sent.

use serde_json::json;

use super::{counter_with_goals, errs_untouched};
use crate::project::Project;
use crate::system_one::{KEY, Reply, SystemOne};

fn many(count: usize, each: impl Fn(usize) -> String) -> String {
    (1..=count).map(each).collect()
}

#[test]
fn one_request_a_decision_goes_over_one_connection_and_is_counted() {
    let jev = SystemOne::following(&["CLICK Press"]);
    let project = jev.decides_for(counter_with_goals(&["Press once", "Press"])).env("TYPESAFE_DEFAULT_MODEL", "jev-9");
    let run = project.run(&["task.yaml", "-j", "1"]);
    run.passes()
        .says("decider jev (jev-9 at http://127.0.0.1:")
        .says("models: 4 requests")
        .says("400 tokens in, 40 out");
    let metrics = &run.task()["metrics"];
    assert_eq!([&metrics["decisions"], &metrics["model_requests"], &metrics["input_tokens"]], [2, 2, 200]);

    let requests = jev.requests();
    assert!(requests.iter().all(|asked| asked.connection == 0 && asked.authorization == Some(format!("Bearer {KEY}"))));
    let [first, second, ..] = &requests[..] else { panic!() };
    assert_eq!((first.goal(), &first.body["model"]), ("Press once", &"jev-9".into()));
    let operations: Vec<&str> = first.options("operation").into_iter().map(|option| option.0).collect();
    assert_eq!(
        operations,
        [
            "CLICK",
            "PRESS_KEY",
            "HOVER",
            "DOUBLE_CLICK",
            "RIGHT_CLICK",
            "FOCUS",
            "DRAG",
            "RELOAD",
            "WAIT",
            "DONE",
            "BLOCKED"
        ]
    );
    assert_eq!(first.options("click_target")[0], ("1", "[1] button Press"));
    assert_eq!(second.recent_actions(), [json!({ "action": "Press", "kind": "click", "page_changed": true })]);
    assert!(!first.body.to_string().contains("pressed 1 times"), "a decider must not see the checks");
}

#[test]
fn the_cap_keeps_what_the_goal_names_and_a_long_select_crowds_out_nothing() {
    let page = format!(
        "<select aria-label=Shelf id=a>{}</select><select aria-label=Size id=b><option>Small<option>Large</select>{}
        <button onclick='o.textContent = `${{a.value}} is ${{b.value}}`'>Record count</button><p id=o>",
        many(600, |n| format!("<option>Shelf {n}")),
        many(300, |n| format!("<p><a href=#{n}>Item {n}</a>")),
    );
    let jev = SystemOne::following(&["SELECT Shelf 587", "SELECT Size*→ Large", "CLICK Record count"]);
    let task = "goal: Put the biggest on Shelf 587 and record the count.\nverify:\n  - text: Shelf 587 is Large";
    let run = jev.decides_for(Project::with_page(&page, task)).env("JEV_MAX_OPTIONS", "26").run_task();
    run.passes();
    let first = &jev.requests()[0];
    assert!(first.questions().all(|(name, _)| first.options(name).len() <= 26));
    assert!(first.find("click_target", "Item 3").is_some(), "what is in view is kept");
    assert!(run.trace[0]["notes"].to_string().contains("select_target cut to 26 of 602"), "{}", run.trace[0]["notes"]);
}

#[test]
fn an_oversized_request_is_shrunk_and_asked_again() {
    let too_large =
        || Reply::Http(400, Vec::new(), json!({ "detail": { "error_type": "max_tokens_exceeded" } }).to_string());
    let jev = SystemOne::new(move |asked| match asked.goal() {
        "Press" if asked.options("click_target").len() <= 60 => asked.follow(&["CLICK Press"]),
        _ => too_large(),
    });
    let project = jev.decides_for(counter_with_goals(&["Press", "Never fits"]));
    project.page("index.html", &(many(200, |n| format!("<p><a href=#{n}>Item {n}</a>")) + super::COUNTER));
    let run = project.run_task();
    assert_eq!(run.task()["status"], "passed", "{}", run.output);
    assert_eq!(run.task()["metrics"]["model_requests"], 4, "two refusals, and none for the second decision");
    assert!(run.trace[0]["notes"].to_string().contains("request shrunk to 50 options"), "{}", run.trace[0]["notes"]);
    errs_untouched(&run.results["tasks"][1], "max_tokens_exceeded");
    run.says("cannot be made smaller");
}
