//! Where typed text comes from.

use super::{errs_untouched, tasks};
use crate::project::Project;
use crate::system_one::{Asked, Reply, SystemOne};

const FORM: &str = "<label>E-mail: <input id=a></label> <label>Passphrase <input id=b type=password></label>
    <button onclick='o.textContent = `sent ${a.value} with ${b.value}`'>Send</button><p id=o></p>";

/// Takes the step, and answers each question about an input with the one that has this in its name.
fn pick_with_input(asked: &Asked, step: &str, input: &str) -> Reply {
    let mut choices = asked.choices(step).unwrap();
    let about_inputs = asked.questions().filter(|(name, _)| name.contains("_for_"));
    choices.extend(about_inputs.map(|(name, _)| (name.clone(), asked.find(name, input).unwrap().to_owned())));
    asked.reply(&choices)
}

#[test]
fn inputs_are_chosen_in_the_same_request_and_secrets_stay_placeholders() {
    let jev = SystemOne::new(|asked| match asked.recent_actions().len() {
        1 => pick_with_input(asked, "TYPE_TEXT Passphrase", "Password"),
        _ => asked.follow(&["TYPE_TEXT E-mail", "", "CLICK Send"]),
    });
    let task = "goal: Log in.\ninputs:\n  e-mail: ada@example.com\n  Password: ${secret.PW}
verify:\n  - text: sent ada@example.com with ${secret.PW}";
    let run = jev.decides_for(Project::with_page(FORM, task)).env("PW", "plum-kettle-48").run_task();
    run.passes();
    let requests = jev.requests();
    assert_eq!(requests.len(), 4);
    assert!(requests[0].options("input_for_1").is_empty(), "a name that fits needs no question");
    assert!(requests.iter().all(|asked| !asked.body.to_string().contains("plum-kettle")));
    assert!(requests[3].page_text().contains("with ${secret.PW}"));
}

#[test]
fn a_field_too_far_down_for_a_speculative_question_is_asked_about_apart() {
    let page: String = (1..=12).map(|n| format!("<p><label>Line {n} <input></label>")).collect();
    let jev = SystemOne::new(|asked| match asked.options("input_for_12").first() {
        Some(_) => asked.reply(&[("input_for_12".to_owned(), "1".to_owned())]),
        None => asked.follow(&["TYPE_TEXT Line 12"]),
    });
    let task = "goal: Fill it in.\ninputs: { Last: omega }\nverify:\n  - field: { label: Line 12, value: omega }";
    jev.decides_for(Project::with_page(&page, task)).run_task().passes();
    assert_eq!(jev.requests()[1].questions().count(), 1);
}

#[test]
fn the_model_chooses_among_the_tasks_files() {
    let page =
        "<label>Proof of purchase <input type=file onchange='o.textContent = `got ${files[0].name}`'></label><p id=o>";
    let jev = SystemOne::new(|asked| match asked.recent_actions() {
        [] => pick_with_input(asked, "UPLOAD Proof", "Receipt"),
        _ => asked.pick("DONE"),
    });
    let task = "goal: Attach it.\nfiles: { Photo: a.txt, Receipt: b.txt }\nverify:\n  - text: got b.txt";
    jev.decides_for(Project::with_page(page, task)).write("a.txt", "a").write("b.txt", "b").run_task().passes();
}

#[test]
fn without_an_input_or_a_helper_no_value_is_guessed() {
    let jev = SystemOne::following(&["TYPE_TEXT E-mail"]);
    let task = "goal: Enter ada@example.com.\ninputs: { Phone: '555' }\nverify:\n  - text: sent";
    let run = jev.decides_for(Project::with_page(FORM, task)).run_task();
    run.fails_with("blocked").says("inputs: {").says("TEXT_MODEL_BASE_URL");
    assert!(run.actions().is_empty());
}

#[test]
fn only_a_strict_reply_of_the_text_helper_is_typed() {
    let helper = SystemOne::new(|asked| {
        Reply::message(&match asked.content["goal"].as_str().unwrap() {
            "valid" => r#"{"text": "Zoë"}"#.to_owned(),
            "unknown" => r#"{"text": null}"#.to_owned(),
            "secret" => r#"{"text": "${secret.PW}"}"#.to_owned(),
            "null" => "null".to_owned(),
            "extra" => r#"{"text": "Zoë", "why": "asked"}"#.to_owned(),
            "prose" => r#"Sure! {"text": "Zoë"}"#.to_owned(),
            "blank" => r#"{"text": " "}"#.to_owned(),
            _ => format!(r#"{{"text": "{}"}}"#, "ë".repeat(2001)),
        })
    });
    let jev = SystemOne::following(&["TYPE_TEXT E-mail"]);
    let task =
        "goal: ${goal}\ninputs: { Passphrase: '${secret.PW}' }\nverify:\n  - field: { label: E-mail, value: Zoë }
cases: [goal: valid, goal: unknown, goal: secret, goal: 'null', goal: extra, goal: prose, goal: blank, goal: long]";
    let project = helper.serves_as("TEXT_MODEL", jev.decides_for(Project::with_page(FORM, task)));
    let run = project.env("PW", "plum-kettle-48").run_task();
    let [valid, unknown, secret, invalid @ ..] = tasks(&run) else { panic!() };
    assert_eq!((&valid["status"], &valid["metrics"]["text_requests"]), (&"passed".into(), &1.into()));
    for task in [unknown, secret] {
        assert_eq!((&task["stop"], &task["metrics"]["actions"]), (&"blocked".into(), &0.into()));
    }
    assert_eq!(invalid.len(), 5);
    invalid.iter().for_each(|task| errs_untouched(task, "the text helper at http://127.0.0.1:"));
    let asked = &helper.requests()[0];
    assert_eq!((&asked.content["field"]["role"], asked.body.get("reasoning_effort")), (&"textbox".into(), None));
}

#[test]
fn generated_text_is_reused_only_for_the_same_input() {
    // The first focus goes astray, so the first attempt at typing is stale on a page that reads the same.
    let page = "<label>Name <input id=a></label> <label>Town <input id=b></label>
        <script>a.addEventListener('focus', () => a.replaceWith(a.cloneNode()), { once: true })</script>";
    let helper = SystemOne::new(|asked| Reply::message(&format!(r#"{{"text": "reply {}"}}"#, asked.number)));
    let jev = SystemOne::following(&["TYPE_TEXT Name", "TYPE_TEXT Town"]);
    let task = "goal: Fill it in.\nverify:\n  - field: { label: Name, value: reply 0 }\n  - field: { label: Town, value: reply 1 }";
    let project = helper.serves_as("TEXT_MODEL", jev.decides_for(Project::with_page(page, task)));
    let run = project.env("TEXT_MODEL_REASONING", "none").run_task();
    run.passes();
    assert_eq!(run.task()["metrics"]["stale_decisions"], 1);
    assert_eq!((helper.requests().len(), &helper.requests()[0].body["reasoning_effort"]), (2, &"none".into()));
}
