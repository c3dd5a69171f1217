//! Steps whose checks held before their goal.

use serde_json::json;

use super::{Trials, address};

/// Its second button does this.
fn form(publish: &str) -> String {
    format!(
        "<p id=state></p><p id=clock></p><input aria-label=Name id=field value=Ada><div popover id=help>Help</div>
         <button onclick=\"state.textContent = 'Saved'\">Save</button><button onmouseover=\"title = 'Go'\" onclick=\"{publish}\">Publish</button>"
    )
}

const TWICE: &str =
    "steps:\n  - { goal: CLICK Save, verify: [text: Saved] }\n  - { goal: CLICK Publish, verify: [text: Saved] }";
const DEAD: &str = "step 2 of 2: the checks are vacuous: all of them held before the goal, and CLICK";

#[test]
fn a_dead_button_fails_a_step_whose_checks_held_before_it() {
    let ticking = form("") + "<script>setInterval(() => clock.textContent = Date.now(), 20)</script>";
    let settings = address(
        200,
        "<button>Subscribe</button><script>setTimeout(() => document.body.append('Newsletter: on'), 600)</script>",
    );
    Trials::new()
        .fails(&form(""), TWICE, DEAD)
        .fails(&form("missing()"), TWICE, DEAD)
        .fails(&ticking, TWICE, DEAD)
        .fails(&form(""), "steps: [goal: CLICK Save, goal: CLICK Publish]\nverify: [text: Saved]", DEAD)
        .fails(
            "Home",
            &format!("steps: [{{ url: '{settings}', goal: CLICK Subscribe, verify: [text: 'Newsletter: on'] }}]"),
            "vacuous",
        )
        .run();
}

#[test]
fn any_effect_of_the_press_makes_that_a_warning() {
    let effects = [
        "state.textContent = 'Saved'",
        "className = 'done'",
        "field.value = ''",
        "localStorage.draft = 1",
        "sessionStorage.removeItem('draft')",
        "document.cookie = 'sent=1'",
        "navigator.clipboard.writeText('link').catch(() => {})",
        "fetch('/200')",
        "alert('Published')",
        "history.pushState(0, '', '?published')",
        "help.showPopover()",
        "setTimeout(() => state.append('.'), 1300)",
    ];
    let mut trials = Trials::new();
    for effect in effects {
        trials.passes(&form(effect), TWICE);
    }
    trials.passes(
        &form(""),
        "steps: [{ goal: CLICK Publish, verify: [no_text: Error] }, { goal: CLICK Save, verify: [text: Saved] }]",
    );
    let run = trials.run();
    for task in run.says("warning: vacuous: a step's checks all held").results["tasks"].as_array().unwrap() {
        assert_eq!(task["warnings"], json!(["vacuous"]), "{}", task["file"]);
    }
}

#[test]
fn fail_on_vacuous_fails_the_warning_unless_the_task_or_the_step_allows_it() {
    Trials::new()
        .fails(&form("alert(1)"), TWICE, "--fail-on vacuous is set")
        .passes(&form(""), &format!("allow_vacuous: true\n{TWICE}"))
        .passes(&form(""), &TWICE.replace("Publish,", "Publish, allow_vacuous: true,"))
        .passes(&form("state.append(' twice')"), &format!("{TWICE}\nverify: [text: twice]"))
        .batch
        .run(&["--fail-on", "vacuous"]);
}
