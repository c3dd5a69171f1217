//! The inspector when a model or a file is at fault, and when a goal has been edited.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use super::{FORM, Inspector};
use crate::html_report::IN_SIGHT;
use crate::project::Project;
use crate::suite::eventually;
use crate::system_one::{Reply, SystemOne};

const SAVES: &str = "goal: Save\nverify: [{text: Saved}]";

#[test]
fn restart_reads_the_env_file_and_the_config_again_and_asks_a_server_that_refused_the_key() {
    let jev = SystemOne::new(|asked| match asked.authorization.as_deref() {
        Some("Bearer sk-mended-0123456789") => asked.follow(&["CLICK Save"]),
        _ => Reply::error(401, "no such key"),
    });
    let project = Project::with_page(FORM, SAVES);
    let env = |key: &str| format!("TYPESAFE_BASE_URL={}\nTYPESAFE_API_KEY=sk-{key}-0123456789\n", jev.url);
    project.write("keys.env", env("wrong"));
    let inspector = Inspector::with(&project, &["inspect", "task.yaml", "--env-file", "keys.env"]);
    assert!(inspector.press("choose")["problem"].to_string().contains("401"));
    project.write("keys.env", env("mended")).write("jev-run.yaml", "defaults: {viewport: 900x500}");
    assert_eq!(inspector.press("restart")["viewport"], json!([900, 500]));
    assert_eq!(inspector.press("choose")["proposal"]["operation"], "CLICK");
}

#[test]
fn a_wait_for_the_model_shows_in_every_tab_and_restart_drops_queued_commands_but_not_a_typed_goal() {
    let jev = SystemOne::new(|asked| if asked.number == 0 { Reply::Hang } else { asked.follow(&["CLICK Pay"]) });
    let project = jev.decides_for(Project::with_page(FORM, SAVES));
    let inspector = Inspector::start(&project);
    std::thread::scope(|scope| {
        scope.spawn(|| inspector.press("choose"));
        eventually("the model was asked", || !jev.requests().is_empty());
        scope.spawn(|| inspector.press("run"));
        inspector.drive(
            r#"
  - verify: [text: Waiting for a decision]
  - do: |
      Type "Pay first" into field "Goal"
      Click button "Restart"
    verify: [text: Ready, text: The file differs, field: {label: Goal, value: Pay first}]
"#,
        );
    });
    let state = inspector.press("pause");
    assert_eq!((&state["goal"], &state["history"], jev.requests().len()), (&json!("Pay first"), &json!([]), 1));
}

#[test]
fn a_decision_is_asked_for_again_after_a_passing_fault_and_no_action_is_repeated() {
    let down = Arc::new(AtomicBool::new(false));
    let is_down = Arc::clone(&down);
    let jev = SystemOne::new(move |asked| match is_down.load(Ordering::Relaxed) {
        true => Reply::error(400, "out of order"),
        false => asked.follow(&["CLICK Save", "CLICK Pay"]),
    });
    let project = jev.decides_for(Project::with_page(FORM, "goal: Save and pay\nverify: [{text: yet Saved Paid}]"));
    let inspector = Inspector::start(&project);
    inspector.step();
    down.store(true, Ordering::Relaxed);
    let state = inspector.press("choose");
    assert!(state["problem"].to_string().contains("out of order") && state["end"].is_null(), "{state}");
    down.store(false, Ordering::Relaxed);
    inspector.step();
    assert_eq!(inspector.step()["end"]["status"], "passed");
}

#[test]
fn a_pass_with_an_edited_goal_says_that_the_file_differs_until_it_is_saved_with_its_comments() {
    let steps = |first: &str| {
        format!(
            "steps:\n  # First.\n  - goal: {first}  # Mind this.\n    verify: [text: Saved]\n  - do: Click button \"Pay\"\n    \
             verify: [text: Saved Paid]\n"
        )
    };
    let project = Project::with_page(FORM, &steps("Click Keep"));
    Inspector::start(&project).drive(
        r#"
  - do: |
      Wait for text "Ready"
      Type "Click Save" into field "Goal"
      Click button "Run automatically"
    verify: [text: Passed as edited, text: The goal of step 1 is edited here only]
  - do: Click button "Save to file"
    verify: [text: task.yaml has the edited goal, no_text: The file differs]
"#,
    );
    assert_eq!(project.read("task.yaml"), format!("serve: site\nurl: /\n{}", steps("Click Save")));
}

#[test]
fn a_goal_is_not_saved_over_one_that_has_changed_in_the_file() {
    let project = Project::with_page(FORM, SAVES);
    let inspector = Inspector::start(&project);
    inspector.send(&json!({ "command": "goal", "text": "Click Save" }));
    let theirs = project.read("task.yaml").replace("goal: Save", "goal: Press Save");
    project.write("task.yaml", &theirs);
    assert!(inspector.press("save")["problem"].to_string().contains("changed in the file"));
    assert_eq!(project.read("task.yaml"), theirs);
}

#[test]
fn a_flawed_start_page_hides_no_status_and_the_target_the_history_and_an_input_error_are_legible() {
    let page = format!("<div style='height:3000px'></div>{FORM}");
    let project = Project::with_page(&page, "goal: Click \"Save\"\nverify: [title: Shop]");
    let inspector = Inspector::start(&project);
    inspector.drive_at(
        "420x700",
        &format!(
            r#"
  - verify: [text: Ready, text: A run would fail on the start page]
  - do: Click button "Choose next"
    verify: [text: Paused before acting, element: {{css: .box.chosen, count: 1}}]
  - do: |
      Click button "Execute"
      Scroll to heading "Elements"
      Click button containing "CLICK"
    verify: [text: Decision 1, script: '{IN_SIGHT}']
"#
        ),
    );
    project.write("task.yaml", "serve: site\nurl: /\nverify: [txet: Shop]");
    assert_ne!(inspector.press("restart")["input_error"], Value::Null);
    let monospaced = "return /monospace/.test(getComputedStyle(document.querySelector(\"#status pre\")).fontFamily)";
    let viewer = Project::new();
    viewer.write("task.yaml", format!("url: {}\nverify: [text: txet, script: '{monospaced}']", inspector.address));
    viewer.run_task().passes();
}
