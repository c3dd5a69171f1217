//! A provider that fails.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde_json::json;

use super::{COUNTER, counter_with_goals, errs_untouched, tasks};
use crate::project::Project;
use crate::system_one::{KEY, Reply, SystemOne};

fn busy(status: u16, header: &'static str, value: &str) -> Reply {
    Reply::Http(status, vec![(header, value.to_owned())], r#"{"error": "busy"}"#.to_owned())
}

#[test]
fn a_retried_request_never_acts_twice() {
    let times = Arc::new(Mutex::new(HashMap::<String, Vec<Instant>>::new()));
    let seen = times.clone();
    let jev = SystemOne::new(move |asked| {
        let mut seen = seen.lock().unwrap();
        let times = seen.entry(asked.goal().to_owned()).or_default();
        times.push(Instant::now());
        match asked.goal() {
            _ if times.len() > 1 => asked.follow(&["CLICK Press"]),
            "milliseconds" => busy(429, "retry-after-ms", "900"),
            "seconds" => busy(429, "retry-after", "1"),
            "date" => busy(429, "retry-after", "Tue, 17 Jun 2003 10:00:00 GMT"),
            "529" => Reply::error(529, "overloaded"),
            "408" => Reply::error(408, "slow"),
            "drop" => Reply::Drop,
            _ => Reply::Hang,
        }
    });
    let project = counter_with_goals(&["milliseconds", "seconds", "date", "529", "408", "drop", "hang"]);
    let run = jev.decides_for(project).env("JEV_MODEL_TIMEOUT_MS", "3000").run(&["task.yaml", "-j", "4"]);
    run.passes();
    for metrics in tasks(&run).iter().map(|task| &task["metrics"]) {
        assert_eq!((&metrics["actions"], &metrics["model_requests"]), (&1.into(), &3.into()));
    }
    for (goal, least) in [("milliseconds", 900), ("seconds", 1000), ("529", 375)] {
        let times = &times.lock().unwrap()[goal];
        assert!(times[1] - times[0] >= Duration::from_millis(least), "{goal}");
    }
}

#[test]
fn a_providers_failure_is_an_error_with_its_message_and_request_id() {
    let faults = [
        ("422", "answered 422: body.questions: Field required (request id req-", 1),
        ("firewall", "answered 403: Sorry, you have been blocked (request id req-", 1),
        ("not JSON", "something that is not JSON: Welcome to nginx", 1),
        ("error in a 200", "answered 200: upstream is down", 1),
        ("redirect", "redirects to /elsewhere", 1),
        ("long wait", "it asks us to wait 3600 s", 1),
        ("529", "answered 529: overloaded (request id req-", 3),
        ("drop", "the connection to the System One server at http://127.0.0.1:", 3),
    ];
    let jev = SystemOne::new(|asked| {
        let http = |status, body: &str| Reply::Http(status, Vec::new(), body.to_owned());
        match asked.goal() {
            "422" => {
                http(422, &json!({ "detail": [{ "loc": ["body", "questions"], "msg": "Field required" }] }).to_string())
            }
            "firewall" => http(403, "<html><style>h1 {}</style><h1>Sorry, you have been blocked</h1></html>"),
            "not JSON" => http(200, "<h1>Welcome to nginx</h1>"),
            "error in a 200" => Reply::error(200, "upstream is down"),
            "redirect" => busy(307, "location", "/elsewhere"),
            "long wait" => busy(429, "retry-after", "3600"),
            "529" => Reply::error(529, "overloaded"),
            _ => Reply::Drop,
        }
    });
    let project = jev.decides_for(counter_with_goals(&faults.map(|fault| fault.0)));
    let run = project.run_task();
    run.exits(3);
    assert_eq!(project.read("jev-results/junit.xml").matches("<error").count(), faults.len());
    for (task, (goal, message, requests)) in tasks(&run).iter().zip(faults) {
        errs_untouched(task, message);
        assert_eq!(jev.requests().iter().filter(|asked| asked.goal() == goal).count(), requests, "{goal}");
    }
}

#[test]
fn a_provider_that_hangs_is_an_error_whichever_clock_runs_out() {
    let jev = SystemOne::new(|_| Reply::Hang);
    let run = jev.decides_for(counter_with_goals(&["Press"])).env("JEV_MODEL_TIMEOUT_MS", "100").run_task();
    errs_untouched(run.exits(3).task(), "did not answer within 100ms; tried 3 times");

    let project = Project::with_page(COUNTER, "goal: Press\ntimeout: 12s\nverify:\n  - text: pressed 1 times");
    let run = jev.decides_for(project).env("JEV_MODEL_TIMEOUT_MS", "60000").run_task();
    errs_untouched(run.exits(3).task(), "did not answer");
    assert_eq!(run.task()["metrics"]["model_requests"], 1);
    assert!(run.task()["metrics"]["model_ms"].as_u64().unwrap() > 0);
}

#[test]
fn a_refused_key_ends_the_runs_model_calls_and_is_not_shown() {
    let jev = SystemOne::new(|_| Reply::error(401, &format!("{KEY} is not a valid key")));
    let project = jev.decides_for(counter_with_goals(&["a", "b", "c"]));
    let run = project.run(&["task.yaml", "-j", "1", "--retries", "1"]);
    tasks(run.exits(3))
        .iter()
        .for_each(|task| errs_untouched(task, "valid key (request id req-0); check TYPESAFE_API_KEY"));
    assert_eq!(jev.requests().len(), 1);
    for output in [run.output, project.read("jev-results/results.json"), project.read("jev-results/junit.xml")] {
        assert!(!output.contains(KEY));
    }
}

#[test]
fn parallel_tasks_share_one_rate_limit() {
    let jev = SystemOne::new(|asked| asked.pick("BLOCKED"));
    let project = Project::with_page(COUNTER, "goal: Press\ntimeout: 12s\nverify:\n  - text: pressed 1 times");
    let run =
        jev.decides_for(project).env("JEV_REQUESTS_PER_MINUTE", "1").run(&["task.yaml", "--repeat", "2", "-j", "2"]);
    run.says("the rate limit for the System One server");
    assert_eq!(jev.requests().len(), 1);
}

#[test]
fn a_choice_is_dropped_when_the_page_changes_while_the_model_thinks() {
    // The row is given to Bob once the model has been asked, and the model answers once that has happened.
    let page = "<ul><li><span id=who>Ann</span> <button onclick='o.textContent += ` deleted ${who.textContent}`'>Delete</button></ul>
        <p id=o>log:</p><script>fetch('SIGNAL/v1/chat/completions', { method: 'POST', mode: 'no-cors', body: '{\"model\":\"asked\"}' })
        .then(() => { who.textContent = 'Bob'; fetch('SIGNAL/v1/chat/completions', { method: 'POST', mode: 'no-cors', body: '{\"model\":\"changed\"}' }) })</script>";
    let (asked_gate, changed_gate) = (Arc::new(std::sync::Barrier::new(2)), Arc::new(std::sync::Barrier::new(2)));
    let gates = [asked_gate.clone(), changed_gate.clone()];
    let signal = SystemOne::new(move |asked| {
        gates[usize::from(asked.body["model"] == "changed")].wait();
        Reply::message("")
    });
    let jev = SystemOne::new(move |asked| {
        if asked.number > 0 {
            return asked.pick("BLOCKED");
        }
        asked_gate.wait();
        changed_gate.wait();
        asked.pick("CLICK Delete")
    });
    let task = "goal: Delete Ann\nallow_vacuous: true\nverify:\n  - no_text: deleted";
    let run = jev.decides_for(Project::with_page(&page.replace("SIGNAL", &signal.url), task)).run_task();
    run.fails_with("blocked");
    assert_eq!(run.trace[0]["outcome"]["kind"], "stale");
    assert_eq!((run.actions().len(), &run.task()["checks"][0]["ok"]), (0, &true.into()));
    assert!(jev.requests()[1].page_text().contains("Bob"));
}
