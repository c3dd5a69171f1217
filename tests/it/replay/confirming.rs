//! A replayed step confirms its effect, as a live one does. Each page here would pass its checks without it.

use super::project;

const SEND: &str = "<button onclick='log(`sent`)'>Send</button>";

#[track_caller]
fn fails_once_changed(goal: &str, page: &str, changed: &str, message: &str) {
    let project = project(&format!("{page}{SEND}"), goal, "sent");
    project.run(&["task.yaml", "--record"]).passes();
    let run = project.becomes(&format!("{changed}{SEND}")).frozen();
    run.exits(1).says(message);
    assert!(run.actions().iter().all(|action| !action.contains("Send")), "{:?}", run.actions());
}

#[test]
fn a_checkbox_that_no_longer_ticks_fails() {
    let page = |handler| format!("<label><input type=checkbox {handler}> Gift</label>");
    fails_once_changed("Tick Gift and click Send.", &page(""), &page("onclick='return false'"), "still clear");
}

#[test]
fn a_field_that_drops_its_text_fails() {
    let page = |handler| format!("<label>Name <input {handler}></label>");
    fails_once_changed(
        "Type Ada into Name and click Send.",
        &page(""),
        &page("oninput='value = ``'"),
        "dropped the text",
    );
}

#[test]
fn a_wait_that_never_ends_fails() {
    let goal = "Wait for \"Upload complete\", then click Send.";
    fails_once_changed(goal, "<p>Upload complete</p>", "<p>Uploading</p>", "Upload complete");
}

#[test]
fn a_state_that_was_right_when_recorded_is_still_seen_to() {
    let page = |state| {
        format!(
            "<label><input id=a type=checkbox {state}> Share my data</label><button onclick='log(a.checked)'>Send</button>"
        )
    };
    let project = project(&page(""), "Untick Share my data and click Send.", "false");
    project.run(&["task.yaml", "--record"]).passes();
    project.becomes(&page("checked")).frozen().passes();
}
