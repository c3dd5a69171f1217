use serde_json::json;

use super::app::{App, closed_port};
use super::{PASSES, SAVE, tasks};
use crate::project::Project;
use crate::system_one::SystemOne;

#[test]
fn a_pass_needs_both_done_and_every_check() {
    let run = tasks(&[
        ("both", "goal: Click Save\nverify:\n  - text: Saved"),
        ("no-done", "goal: Click Publish\nallow_vacuous: true\nverify:\n  - text: Draft"),
        ("one-check", "goal: Click Save\nverify_timeout: 50ms\nverify:\n  - text: Saved\n  - text: Published"),
        ("only-checks", PASSES),
    ])
    .run(&["tasks"]);
    run.exits(1).gives(&["both: passed", "no-done: failed", "one-check: failed", "only-checks: passed"]);
    let stops: Vec<_> = run.all().iter().map(|task| task["stop"].clone()).collect();
    assert_eq!(stops, [json!("done"), json!("blocked"), json!("done"), json!(null)]);
    assert_eq!(run.checks_of("no-done"), [("text: Draft", true)]);
    assert_eq!(run.checks_of("one-check"), [("text: Saved", true), ("text: Published", false)]);
}

#[test]
fn checks_are_retried_until_they_hold_at_the_same_moment() {
    let project = tasks(&[
        ("late", "url: /late\nverify_timeout: 50s\nverify:\n  - text: Ready"),
        ("never-together", "url: /blink\nverify_timeout: 500ms\nverify:\n  - text: Tick\n  - text: Tock"),
    ]);
    project.page("late.html", "<p id=p>…</p><script>setTimeout(() => p.textContent = 'Ready', 1200)</script>");
    project.page(
        "blink.html",
        "<p id=p></p><script>let n = 0; setInterval(() => p.textContent = n++ % 2 ? 'Tick' : 'Tock', 40)</script>",
    );
    project.run(&["tasks"]).gives(&["late: passed", "never-together: failed"]);
}

#[test]
fn checks_that_held_on_the_start_page_prove_nothing() {
    let project = tasks(&[
        ("absent", "goal: Click Save\nverify:\n  - no_text: Error"),
        ("allowed", "goal: Click Save\nallow_vacuous: true\nverify:\n  - no_text: Error"),
        ("in-steps", "steps:\n  - goal: Click Save\n    verify:\n      - text: Save\nverify:\n  - url: /"),
        ("one-is-news", "steps:\n  - goal: Click Save\n    verify:\n      - text: Saved\nverify:\n  - url: /"),
        ("rendered-late", "url: /late\ngoal: Click Save\nverify:\n  - text: Welcome"),
    ]);
    project
        .page("late.html", &format!("{SAVE}<script>fetch('/').then(() => document.body.append('Welcome'))</script>"));
    let run = project.run(&["tasks"]);
    run.gives(&[
        "absent: failed",
        "allowed: passed",
        "in-steps: failed",
        "one-is-news: passed",
        "rendered-late: failed",
    ]);
    run.explains("absent", "allow_vacuous").explains("in-steps", "vacuous").explains("rendered-late", "vacuous");
}

#[test]
fn a_start_page_is_judged_once_its_slow_data_has_come() {
    let app = App::new(|path, _| {
        if path == "/data" {
            std::thread::sleep(std::time::Duration::from_millis(1500));
            return (200, "Draft".to_owned());
        }
        let fill = "fetch('/data').then(reply => reply.text()).then(text => state.textContent = text)";
        (200, format!("{}<script>{fill}</script>", SAVE.replace("Draft", "")))
    });
    let project = Project::new();
    let task = |goal: &str, check: &str| format!("url: {}\ngoal: {goal}\nverify: [{check}]", app.url);
    project.write("arrives.yaml", task("Hover over Save", "text: Draft"));
    project.write("goes.yaml", task("Click Save", "no_text: Draft"));
    project.run(&["."]).gives(&["arrives: failed", "goes: passed"]).explains("arrives", "vacuous");
}

#[test]
fn the_start_page_must_answer_as_expected() {
    let app = App::new(|path, _| (path[1..].parse().unwrap(), "Hello".to_owned()));
    let project = Project::new();
    project.write("a.yaml", app.task("/500"));
    project.write("b.yaml", app.task("/404") + "expect_status: 404");
    project.write("c.yaml", app.task("/500") + "expect_status: 404");
    project.write("d.yaml", app.task("/200") + "expect_status: 404");
    let run = project.run(&["."]);
    run.exits(1).gives(&["a: failed", "b: passed", "c: failed", "d: failed"]).explains("a", "answered 500");
    assert_eq!(run.checks_of("a"), [("text: Hello", true)]);
}

#[test]
fn a_start_url_that_cannot_be_reached_is_an_error_and_a_failure_outranks_it() {
    let project = tasks(&[("wrong", super::FAILS)]);
    project.write("down.yaml", format!("url: {}\nverify:\n  - no_text: Error", closed_port()));
    let run = project.run(&["down.yaml"]);
    run.exits(3).gives(&["down: error"]);
    assert_eq!((&run.task()["stop"], run.checks_of("down")), (&json!(null), vec![("no_text: Error", false)]));
    project.run(&["down.yaml", "tasks"]).exits(1);
}

#[test]
fn steps_share_a_context_and_stop_at_the_first_that_fails() {
    let project = tasks(&[
        ("shared", "steps:\n  - url: /write\n  - url: /read\n    verify:\n      - text: kept"),
        (
            "stops",
            "verify_timeout: 50ms\nsteps:\n  - goal: Click Save\n    verify:\n      - text: Published\n  - url: /read\n    verify:\n      - text: nothing\nverify:\n  - text: Saved",
        ),
        ("unshared", "url: /read\nverify:\n  - text: nothing"),
    ]);
    project.page("write.html", "<script>localStorage.note = 'kept'</script>");
    project.page("read.html", "<script>document.write(localStorage.note ?? 'nothing')</script>");
    let run = project.run(&["tasks", "-j", "1"]);
    run.gives(&["shared: passed", "stops: failed", "unshared: passed"]).explains("stops", "step 1 of 2");
    assert_eq!(run.checks_of("stops"), [("text: Published", false)]);
}

#[test]
fn a_page_that_leaves_its_origins_fails_even_if_it_comes_back() {
    let (listed, other) = (App::stalling(), App::stalling());
    let visit = |app: &App| format!("origins: [{}]\nsteps:\n  - url: {}/\n  - url: /\n{PASSES}", listed.url, app.url);
    let run = tasks(&[("listed", &visit(&listed)), ("other", &visit(&other))]).run(&["tasks"]);
    run.gives(&["listed: passed", "other: failed"]).explains("other", &other.url);
    assert_eq!(run.named("other")["stop"], "left_origins");
}

#[test]
fn a_hung_page_is_a_timeout_and_never_a_pass() {
    let project = tasks(&[
        (
            "after-a-click",
            "url: /click\ntimeout: 4s\ngoal: Click Save\nallow_vacuous: true\nverify:\n  - no_text: Error",
        ),
        ("at-load", "url: /load\ntimeout: 2s\nverify:\n  - no_text: Error"),
        ("healthy", PASSES),
    ]);
    project.page("click.html", r#"<button onclick="for (;;);">Save</button>"#);
    project.page("load.html", "<p>Fine</p><script>for (;;);</script>");
    let run = project.run(&["tasks", "-j", "2"]);
    run.exits(1).gives(&["after-a-click: failed", "at-load: failed", "healthy: passed"]);
    for name in ["after-a-click", "at-load"] {
        assert_eq!(run.named(name)["stop"], "timeout", "{}", run.output);
        assert_eq!(run.checks_of(name).len(), 1);
    }
}

#[test]
fn checks_are_reported_after_the_time_has_run_out() {
    let jev = SystemOne::new(|asked| asked.pick("WAIT"));
    let task = "goal: Wait for ever\ntimeout: 3s\nmax_steps: 1000\nallow_vacuous: true\nverify:\n  - text: Draft";
    let run = jev.decides_for(Project::with_page(SAVE, task)).run_task();
    assert!(!run.fails_with("timeout").output.contains("last action"), "{}", run.output);
    assert_eq!(run.checks_of("task"), [("text: Draft", true)]);
}

#[test]
fn each_case_is_a_task_with_a_trace_of_its_own() {
    let run = tasks(&[("word", "verify_timeout: 50ms\ncases:\n  - w: Draft\n  - w: Final\nverify:\n  - text: ${w}")])
        .run(&["tasks"]);
    run.gives(&["word [w=Draft]: passed", "word [w=Final]: failed"]);
    assert_eq!([&run.all()[0]["trace"], &run.all()[1]["trace"]], ["traces/word-1", "traces/word_2-1"]);
}
