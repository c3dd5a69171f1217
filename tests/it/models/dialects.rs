//! Where "OpenAI-compatible" servers differ. Each script answers as that server's source, manual or users say it does.

use serde_json::{Value, json};

use super::{COUNTER, counter_with_goals, errs_untouched, tasks};
use crate::project::{Project, Run};
use crate::system_one::{Asked, Reply, SystemOne};

const PRESS: &str = r#"{"operation": "CLICK", "click_target": "1"}"#;

fn chat_run(chat: &SystemOne, project: Project) -> Run {
    chat.serves_as("CHAT_MODEL", project).run(&["task.yaml", "--decider", "chat", "-j", "1"])
}

fn choice(content: impl Into<Value>, finish_reason: &str) -> Reply {
    Reply::Json(json!({ "choices": [{ "message": { "content": content.into() }, "finish_reason": finish_reason }] }))
}

fn refusal(body: Value) -> Reply {
    Reply::Http(400, Vec::new(), body.to_string())
}

fn schema(asked: &Asked) -> &Value {
    &asked.body["response_format"]["json_schema"]["schema"]
}

fn enum_values(asked: &Asked) -> usize {
    let properties = schema(asked)["properties"].as_object().unwrap().values();
    properties.filter_map(|property| property["enum"].as_array()).map(Vec::len).sum()
}

#[track_caller]
fn all_passed(tasks: &[Value]) {
    tasks.iter().for_each(|task| assert_eq!(task["status"], "passed", "{}: {}", task["name"], task["message"]));
}

/// The counter, after this many fields, selects and links.
fn crowded(goals: &[&str], count: usize) -> Project {
    let row =
        |n| format!("<p><input aria-label=F{n}><select aria-label=S{n}><option>a<option>b</select><a href=#{n}>L</a>");
    let project = counter_with_goals(goals);
    project.page("index.html", &format!("{COUNTER}{}", (0..count).map(row).collect::<String>()));
    project
}

#[test]
fn an_offered_choice_is_taken_however_the_reply_wraps_or_spells_it() {
    let chat = SystemOne::new(|asked| match asked.goal() {
        _ if !asked.recent_actions().is_empty() => Reply::message(r#"{"operation": "done"}"#),
        "letter case" => choice(r#"{"operation": "Click", "click_target": "1"}"#, "stop"),
        "number" => choice(r#"{"operation": "CLICK", "click_target": 1}"#, "stop"),
        "fence" => choice(format!("```json\n{PRESS}\n```\n"), "stop"),
        "whole at the limit" => choice(format!("{PRESS}\n\n\n"), "length"),
        _ => {
            let thought = json!({ "type": "thinking", "text": r#"{"operation": "BLOCKED"}"# });
            let [start, end] = [&PRESS[..9], &PRESS[9..]].map(|text| json!({ "type": "text", "text": text }));
            choice(json!([thought, start, end]), "stop")
        }
    });
    chat_run(&chat, counter_with_goals(&["letter case", "number", "fence", "whole at the limit", "parts"])).passes();
}

#[test]
fn a_reply_that_was_stopped_or_names_no_offered_choice_executes_nothing() {
    let faults = [
        ("filtered", "the server stopped the reply (finish_reason content_filter)"),
        ("broken off", "the server stopped the reply (finish_reason error)"),
        ("cut off", "the model ran out of tokens (finish_reason length)"),
        ("refused", "not a JSON object: I cannot help."),
        ("unoffered", r#"its choice "run_script" was not offered"#),
        ("two fences", "not a JSON object"),
    ];
    let chat = SystemOne::new(|asked| match asked.goal() {
        "filtered" => choice(PRESS, "content_filter"),
        "broken off" => choice(PRESS, "error"),
        "cut off" => choice(&PRESS[..20], "length"),
        "refused" => choice(json!([{ "type": "refusal", "refusal": "I cannot help." }]), "stop"),
        "unoffered" => choice("```\n{\"operation\": \"run_script\"}\n```", "stop"),
        _ => choice(format!("```json\n{PRESS}\n```\nor\n```json\n{PRESS}\n```"), "stop"),
    });
    let run = chat_run(&chat, counter_with_goals(&faults.map(|fault| fault.0)));
    assert_eq!(tasks(&run).len(), faults.len());
    tasks(&run).iter().zip(faults).for_each(|(task, (_, message))| errs_untouched(task, message));
}

#[test]
fn each_servers_words_for_a_full_context_lead_to_a_smaller_request() {
    let words = [
        "prompt 0 has 9000 tokens; expected 1–4096 (input is never truncated)",
        "prompt 0 requires 9000 context tokens for scoring; model has 4096",
        "prompt too long; exceeded max context length by 4904 tokens",
        "The input token count (9000) exceeds the maximum number of tokens allowed (4096).",
        "prompt is too long: 9000 tokens > 4096 maximum",
    ];
    let chat = SystemOne::new(move |asked| match asked.goal().trim_start_matches("Press ").parse::<usize>() {
        _ if asked.options("click_target").len() <= 30 => asked.follow(&["CLICK Press"]),
        Ok(place) => refusal(json!([{ "error": { "code": 400, "message": words[place] } }])),
        Err(_) if asked.goal() == "Press, cut off" => choice("", "length"),
        Err(_) => {
            let metadata = json!({ "raw": json!({ "error": words[4] }).to_string() });
            Reply::Json(json!({ "error": { "code": 400, "message": "Provider returned error", "metadata": metadata } }))
        }
    });
    let goals = ["Press 0", "Press 1", "Press 2", "Press 3", "Press 4", "Press, cut off", "Press through a gateway"];
    let run = chat_run(&chat, crowded(&goals, 30));
    all_passed(tasks(&run));
    assert!(tasks(&run).iter().all(|task| task["metrics"]["model_requests"].as_u64() > Some(2)));
}

#[test]
fn a_schema_never_has_more_enum_values_than_openai_takes() {
    let chat = SystemOne::following(&["CLICK Press"]);
    let project = crowded(&["Press"], 260);
    let inputs: String = (0..40).map(|n| format!("  Input {n}: x\n")).collect();
    project.write("task.yaml", format!("inputs:\n{inputs}{}", project.read("task.yaml")));
    chat_run(&chat, project).passes();
    let first = &chat.requests()[0];
    assert!(first.questions().map(|(name, _)| first.options(name).len()).sum::<usize>() > 1000);
    assert!((700..=1000).contains(&enum_values(first)), "{}", enum_values(first));
}

#[test]
fn a_schema_that_is_too_large_loses_enums_but_no_choice_and_is_refused_once_a_run() {
    for words in [
        "The specified schema produces a constraint that has too many states for serving.",
        "Request contains an invalid argument.",
    ] {
        let chat = SystemOne::new(move |asked| match asked.goal() {
            _ if enum_values(asked) > 120 => refusal(json!([{ "error": { "code": 400, "message": words } }])),
            "unoffered" => Reply::message(r#"{"operation": "CLICK", "click_target": "9999"}"#),
            _ => asked.follow(&["CLICK Press"]),
        });
        let run = chat_run(&chat, crowded(&["Press", "Press again", "unoffered"], 50));
        all_passed(&tasks(&run)[..2]);
        assert_eq!(tasks(&run)[1]["metrics"]["model_requests"], 2);
        errs_untouched(&tasks(&run)[2], "was not offered");
        let requests = chat.requests();
        let taken = requests.iter().find(|asked| enum_values(asked) <= 120).unwrap();
        assert!(taken.number > 0 && schema(taken)["properties"]["operation"]["enum"].is_array());
        assert_eq!(taken.content["questions"], requests[0].content["questions"]);
    }
}

#[test]
fn the_text_helper_sends_a_schema_and_json_object_only_to_a_server_that_takes_none() {
    let typed = |takes: &'static str| {
        let helper = SystemOne::new(move |asked| match asked.body["response_format"]["type"].as_str().unwrap() {
            format if format == takes => Reply::message("```json\n{\"text\": \"Zoë\"}\n```"),
            format => refusal(json!({ "error": format!("'response_format.type' must not be {format}") })),
        });
        let task = "goal: Fill it in.\nverify:\n  - field: { label: Town, value: Zoë }";
        let project = Project::with_page("<label>Name <input></label> <label>Town <input></label>", task);
        let jev = SystemOne::following(&["TYPE_TEXT Name", "TYPE_TEXT Town"]);
        (helper.serves_as("TEXT_MODEL", jev.decides_for(project)).run_task(), helper.requests())
    };
    let (run, requests) = typed("json_schema");
    run.passes();
    assert_eq!((requests.len(), &requests[0].body["response_format"]["json_schema"]["strict"]), (2, &true.into()));
    let fits = |reply| jsonschema::is_valid(schema(&requests[0]), &reply);
    assert!(fits(json!({ "text": "a" })) && fits(json!({ "text": null })));
    assert!(!fits(json!({})) && !fits(json!({ "text": "a", "why": "b" })));

    let (run, requests) = typed("json_object");
    run.passes();
    assert_eq!(requests.len(), 3);
    errs_untouched(typed("text").0.task(), "must not be json_schema");
}

#[test]
fn a_gateways_error_within_a_200_is_treated_as_its_code_and_quoted_whole() {
    let error = |code: u16, raw: Value| json!({ "code": code, "message": "Provider returned error", "metadata": { "raw": raw, "provider_name": "X" } });
    let chat = SystemOne::new(move |asked| match asked.goal() {
        "once" if asked.number > 0 => asked.follow(&["CLICK Press"]),
        "once" | "busy" => Reply::Json(json!({ "error": error(429, "rate-limited upstream".into()) })),
        "moderated" => Reply::Json(json!({ "error": error(403, r#"{"error": {"message": "flagged"}}"#.into()) })),
        _ => {
            let error = error(502, json!({ "detail": "no capacity" }));
            Reply::Json(json!({ "choices": [{ "message": { "content": PRESS }, "error": error }] }))
        }
    });
    let run = chat_run(&chat, counter_with_goals(&["once", "busy", "moderated", "in the choice"]));
    let [once, busy, moderated, in_choice] = tasks(&run) else { panic!() };
    assert_eq!((&once["status"], &once["metrics"]["actions"]), (&"passed".into(), &1.into()));
    errs_untouched(busy, "answered 200 with error 429: Provider returned error: rate-limited upstream");
    errs_untouched(moderated, "error 403: Provider returned error: flagged");
    errs_untouched(in_choice, "error 502: Provider returned error: no capacity");
    assert_eq!([busy, moderated, in_choice].map(|task| &task["metrics"]["model_requests"]), [3, 1, 3]);
}
