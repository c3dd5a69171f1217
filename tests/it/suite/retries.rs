use std::sync::Barrier;

use super::app::App;
use crate::project::Project;

/// Each path is wrong the first time.
fn flaky() -> App {
    App::new(|_, count| (200, if count > 1 { "Hello" } else { "Busy" }.to_owned()))
}

#[test]
fn a_pass_on_a_retry_is_flaky_and_every_attempt_keeps_its_trace() {
    let (app, project) = (flaky(), Project::new());
    project.write("a.yaml", app.task("/a"));
    let run = project.run(&["a.yaml", "--retries", "3"]);
    run.passes().gives(&["a: flaky"]).says("RETRY a").says("FLAKY a");
    assert_eq!((run.task()["attempts"].as_u64(), run.task()["trace"].as_str()), (Some(2), Some("traces/a-2")));
    for file in ["a-1/trace.jsonl", "a-1/last.jpg", "a-2/trace.jsonl"] {
        assert!(project.path("jev-results/traces").join(file).exists(), "{file}");
    }
    let junit = project.read("jev-results/junit.xml");
    assert!(!junit.contains("<failure") && junit.contains("attempt 1 of 2 did not pass"), "{junit}");
}

#[test]
fn fail_on_flaky_makes_it_a_failure() {
    let (app, project) = (flaky(), Project::new());
    project.write("a.yaml", app.task("/a"));
    let run = project.run(&["a.yaml", "--retries", "1", "--fail-on", "healed,flaky"]);
    run.exits(1).gives(&["a: failed"]).explains("a", "--fail-on flaky");
    assert!(project.read("jev-results/junit.xml").contains("<failure"));
}

#[test]
fn retries_end_and_each_has_a_new_context_and_id() {
    let page = "<script>document.write(localStorage.seen ? 'Hello' : 'New'); localStorage.seen = 1</script>";
    let (app, project) =
        (App::new(move |_, count| (200, if count > 1 { "Hello" } else { page }.to_owned())), Project::new());
    project.write("a.yaml", app.task("/${attempt.id}"));
    let run = project.run(&["a.yaml", "--retries", "2"]);
    run.exits(1).gives(&["a: failed"]);
    assert_eq!(run.task()["attempts"], 3);
}

#[test]
fn jobs_run_side_by_side_and_are_reported_in_the_order_given() {
    // The first can only answer once the third has begun, for which the second must have ended.
    let meeting = Barrier::new(2);
    let app = App::new(move |path, _| {
        if path != "/b" {
            meeting.wait();
        }
        (200, "Hello".to_owned())
    });
    let project = Project::new();
    for name in ["z", "b", "m"] {
        project.write(&format!("{name}.yaml"), app.task(&format!("/{name}")));
    }
    project.run(&["z.yaml", "b.yaml", "m.yaml", "-j", "2"]).gives(&["z: passed", "b: passed", "m: passed"]);
}
