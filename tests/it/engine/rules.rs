//! The loop's rules, numbered as in docs/browser.md. Rule 7 has guards.rs.

use super::guards::changing;
use super::{follow_goal, logs, one, scripted, text};
use crate::suite::app::App;
use crate::system_one::{Asked, Reply, SystemOne};

const FORM: &str = "<input aria-label=Name><select aria-label=Size onchange=note(value)><option>S<option>L</select>
    <button onclick=\"note('saved')\">Save</button><button disabled>Publish</button>";
const ANYWAY: &str = "allow_vacuous: true\nverify:\n  - text: Log\n";

fn first_request(page: &str) -> Asked {
    let jev = SystemOne::following(&[]);
    jev.decides_for(one(page, &format!("goal: Look\n{ANYWAY}"))).run_task().passes();
    jev.requests().remove(0)
}

fn keys<'a>(asked: &'a Asked, question: &str) -> Vec<&'a str> {
    asked.options(question).into_iter().map(|(key, _)| key).collect()
}

#[test]
fn rule_1_one_read_gives_the_address_title_controls_and_the_viewports_text() {
    let asked = first_request(&format!("<title>Shop</title>{FORM}<p style='margin-top: 2000px'>Far below"));
    let page = &asked.content["state"]["page"];
    assert!(text(&page["url"]).starts_with("http://127.0.0.1:") && page["title"] == "Shop", "{page}");
    assert_eq!(asked.page_text(), "Log: .\nSave\nPublish");
    let crowded = first_request(&format!("<p style='font-size: 4px'>{}", "😀 word ".repeat(3000)));
    assert!((5000..=6000).contains(&crowded.page_text().chars().count()), "{}", crowded.page_text().len());
}

#[test]
fn rule_2_a_node_has_one_index_and_an_option_is_element_and_option() {
    let asked = first_request(&format!("{FORM}<input aria-label=City>"));
    assert_eq!(keys(&asked, "type_text_target"), ["1", "5"]);
    assert_eq!(keys(&asked, "click_target"), ["1", "3", "5"]);
    assert_eq!(keys(&asked, "select_target"), ["2:1", "2:2"]);
}

#[test]
fn rule_3_only_possible_operations_are_offered() {
    assert_eq!(keys(&first_request(""), "operation"), ["PRESS_KEY", "RELOAD", "WAIT", "DONE", "BLOCKED"]);
    assert_eq!(
        keys(&first_request("<button style='margin-bottom: 2000px'>Go</button>"), "operation"),
        [
            "CLICK",
            "PRESS_KEY",
            "HOVER",
            "DOUBLE_CLICK",
            "RIGHT_CLICK",
            "FOCUS",
            "DRAG",
            "SCROLL_DOWN",
            "RELOAD",
            "WAIT",
            "DONE",
            "BLOCKED"
        ]
    );
}

#[test]
fn rule_4_one_request_decides_and_only_the_chosen_operations_target_counts() {
    let jev = SystemOne::new(|asked| {
        let mut answers = asked.answers(&asked.choices(if asked.number == 0 { "CLICK Save" } else { "DONE" }).unwrap());
        answers["answers"]["select_target"]["choice"] = "99:99".into();
        Reply::Json(answers)
    });
    jev.decides_for(one(FORM, &logs("Save", "saved"))).run_task().passes();
    assert_eq!(jev.requests().len(), 2);
}

#[test]
fn rule_5_a_retried_request_never_acts_twice() {
    let jev = SystemOne::new(|asked| if asked.number % 2 == 0 { Reply::Drop } else { follow_goal(asked) });
    assert_eq!(jev.decides_for(one(FORM, &logs("CLICK Save", "saved"))).run_task().passes().actions().len(), 1);
}

#[test]
fn rule_6_no_text_is_asked_for_a_stale_field() {
    let lines = format!("goal: Name\n{ANYWAY}");
    let script = |asked: &Asked| asked.pick(if asked.number == 0 { "TYPE_TEXT Name" } else { "DONE" });
    // Nothing supplies a text, so asking for one would have blocked the task.
    let run = changing(FORM, "document.querySelector('input').remove()", &lines, script);
    assert_eq!(run.passes().stale_reasons(), ["the target was removed or replaced"]);
    assert_eq!(run.task()["metrics"]["stale_decisions"], 1);
}

#[test]
fn rule_8_an_action_is_in_the_trace_though_the_page_is_never_read_again() {
    let page = "<button onclick=\"for (;;) alert('Again')\">Stop</button>";
    let run = scripted(one(page, &logs("CLICK Stop", "never"))).run_task();
    assert_eq!(run.fails_with("timeout").actions(), ["CLICK [1] button \"Stop\""]);
}

#[test]
fn rule_9_no_decider_is_asked_about_a_page_that_is_still_answering() {
    let app = App::new(|path, _| {
        std::thread::sleep(std::time::Duration::from_millis(150));
        (200, format!("<p>Arrived at {path}"))
    });
    let page = format!(
        "<button onclick=\"fetch('{url}/data', {{ mode: 'no-cors' }}).then(() => note('fetched'))\">Load</button>
         <a href='{url}/next'>Next</a>",
        url = app.url
    );
    let jev = SystemOne::new(follow_goal);
    jev.decides_for(one(&page, "goal: CLICK Load; CLICK Next\nverify:\n  - text: Arrived")).run_task().passes();
    let firsts: Vec<String> = jev.requests().iter().map(|asked| asked.page_text().lines().take(1).collect()).collect();
    assert_eq!(firsts, ["Log: .", "Log: fetched.", "Arrived at /next"]);
}

#[test]
fn rule_10_actions_and_decisions_are_budgeted() {
    let jev = SystemOne::new(|asked| asked.pick("CLICK Save"));
    let run = jev.decides_for(one(FORM, &format!("goal: Save\nmax_steps: 2\n{ANYWAY}"))).run_task();
    assert_eq!(run.fails_with("step_limit").actions().len(), 2);
    let thief = "<input aria-label=Code onfocus=blur()>";
    let run = scripted(one(thief, &format!("goal: TYPE_TEXT Code\ninputs: {{ Code: x }}\nmax_steps: 2\n{ANYWAY}")))
        .run_task();
    assert_eq!(run.fails_with("step_limit").task()["metrics"]["decisions"], 4);
}

#[test]
fn rule_10_three_actions_that_change_nothing_but_a_clock_end_the_task() {
    let page = "<p id=clock></p><button>Save</button><script>setInterval(() => clock.textContent = performance.now(), 5)</script>";
    let jev = SystemOne::new(|asked| asked.pick("CLICK Save"));
    let run = jev.decides_for(one(page, &format!("goal: Save\n{ANYWAY}"))).run_task();
    run.fails_with("no_progress").says("3 actions in a row changed nothing");
}

#[test]
fn rule_10_an_agent_that_goes_in_circles_is_stopped_and_one_that_scrolls_is_not() {
    let jev = SystemOne::new(|asked| asked.pick("CLICK Gift"));
    let run =
        jev.decides_for(one("<input type=checkbox aria-label=Gift>", &format!("goal: Gift\n{ANYWAY}"))).run_task();
    assert_eq!(run.fails_with("no_progress").says("goes in circles").actions().len(), 8);
    let steps = ["SCROLL_DOWN"; 5].join("; ");
    scripted(one("<div style='height: 9000px'></div>", &format!("goal: {steps}\n{ANYWAY}"))).run_task().passes();
}

#[test]
fn rule_11_a_decider_gets_no_screenshot_and_can_choose_only_what_was_offered() {
    let jev = SystemOne::new(|asked| {
        asked.reply(&[("operation".into(), "CLICK".into()), ("click_target".into(), "#log".into())])
    });
    let run = jev.decides_for(one(FORM, &logs("Save", "saved"))).run(&["task.yaml", "--trace", "on"]);
    assert_eq!(run.exits(3).actions().len(), 0);
    assert!(jev.requests().iter().all(|asked| !asked.body.to_string().contains("/9j/")));
}
