//! What makes a model's answer valid.

use serde_json::{Value, json};

use super::{counter_with_goals, errs_untouched, tasks};
use crate::system_one::{Asked, Reply, SystemOne};

/// A reply that presses the button, with the answer to one question changed.
fn press_with(asked: &Asked, question: &str, change: impl Fn(&mut Value)) -> Reply {
    let mut reply = asked.answers(&asked.choices("CLICK Press").unwrap());
    change(&mut reply["answers"][question]);
    Reply::Http(200, Vec::new(), reply.to_string().replace("\"NaN\"", "NaN"))
}

#[test]
fn an_invalid_answer_executes_nothing() {
    let faults = [
        ("unoffered", r#"its choice "99" was not offered"#),
        ("missing key", r#"no probability for "3""#),
        ("extra key", r#""99", which was not offered"#),
        ("NaN", r#""NaN" is not a number from 0 to 1"#),
        ("negative", "-0.2 is not a number from 0 to 1"),
        ("wrong sum", "sum to 0.970"),
        ("not the top", "not the most probable"),
        ("confidence", "7 is not a number from 0 to 1"),
        ("no answer", "for `click_target`, its choice null was not offered"),
        ("operation", r#"for `operation`, its choice "RUN_SCRIPT" was not offered"#),
    ];
    let jev = SystemOne::new(|asked| {
        let question = if asked.goal() == "operation" { "operation" } else { "click_target" };
        press_with(asked, question, |answer| match asked.goal() {
            "unoffered" => answer["choice"] = "99".into(),
            "missing key" => answer["probabilities"] = json!({ "1": 1, "2": 0 }),
            "extra key" => answer["probabilities"]["99"] = 0.into(),
            "NaN" => answer["probabilities"]["2"] = "NaN".into(),
            "negative" => answer["probabilities"] = json!({ "1": 1, "2": -0.2, "3": 0.2 }),
            "wrong sum" => answer["probabilities"] = json!({ "1": 0.9, "2": 0.04, "3": 0.03 }),
            "not the top" => answer["probabilities"] = json!({ "1": 0.49, "2": 0.51, "3": 0 }),
            "confidence" => answer["confidence"] = 7.into(),
            "no answer" => *answer = Value::Null,
            _ => answer["choice"] = "RUN_SCRIPT".into(),
        })
    });
    let run = jev.decides_for(counter_with_goals(&faults.map(|fault| fault.0))).run_task();
    run.exits(3).says("(request id req-");
    assert_eq!((tasks(&run).len(), jev.requests().len()), (faults.len(), faults.len()));
    tasks(&run).iter().zip(faults).for_each(|(task, (_, message))| errs_untouched(task, message));
}

#[test]
fn rounding_unknown_fields_and_a_bad_answer_to_an_unused_question_are_no_fault() {
    let jev = SystemOne::new(|asked| match asked.goal() {
        _ if !asked.recent_actions().is_empty() => asked.pick("DONE"),
        "sum" => {
            press_with(asked, "click_target", |it| it["probabilities"] = json!({ "1": 0.33, "2": 0.33, "3": 0.33 }))
        }
        "top" => {
            press_with(asked, "click_target", |it| it["probabilities"] = json!({ "1": 0.49, "2": 0.5, "3": 0.01 }))
        }
        "field" => press_with(asked, "click_target", |it| it["entropy"] = 3.into()),
        _ => press_with(asked, "hover_target", |it| *it = json!({ "choice": "99", "probabilities": { "1": "NaN" } })),
    });
    let run = jev.decides_for(counter_with_goals(&["sum", "top", "field", "unused"])).run_task();
    run.passes();
    assert_eq!(run.trace[0]["confidence"], 0.9);
    assert_eq!(run.trace[0]["target_probabilities"], json!([["1", 0.33], ["2", 0.33], ["3", 0.33]]));
}

#[test]
fn a_chat_model_makes_the_same_choices_and_none_outside_the_offer() {
    let chat = SystemOne::new(|asked| match asked.goal() {
        "valid" => asked.follow(&["CLICK Press"]),
        "unoffered" => Reply::message(r##"{"operation": "CLICK", "click_target": "#press"}"##),
        "missing" => Reply::message(r#"{"operation": "CLICK"}"#),
        _ => Reply::message("I would click Press."),
    });
    let project = chat.serves_as("CHAT_MODEL", counter_with_goals(&["valid", "unoffered", "missing", "prose"]));
    let run = project.run(&["task.yaml", "--decider", "chat"]);
    run.exits(3).says("decider chat (scripted at http://127.0.0.1:");
    assert_eq!((&run.task()["status"], &run.task()["decider"]), (&"passed".into(), &"chat".into()));
    assert_eq!(run.task()["metrics"]["input_tokens"], 200);
    errs_untouched(&tasks(&run)[1], "was not offered");
    errs_untouched(&tasks(&run)[2], "for `click_target`, it is missing");
    errs_untouched(&tasks(&run)[3], "not a JSON object: I would click Press.");
}
