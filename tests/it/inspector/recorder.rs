//! `jev-run new`: a task is written by using the page's picture.

use serde_json::{Value, json};

use super::{FORM, Inspector};
use crate::html_report::{HOSTILE, escaped};
use crate::project::Project;

pub(super) const LOGIN: &str = r#"<title>Desk</title>
    <form onsubmit="event.preventDefault(); said.textContent = word.value.length == 14 ? `Hello ${who.value}` : 'Refused'">
    <label>User <input id=who></label> <label>Password <input id=word type=password></label> <button>Enter</button></form>
    <p id=said></p>"#;

pub(super) const SELECT: &str = r#"<span id=label>Team</span>
    <div id=box role=combobox tabindex=0 aria-labelledby=label aria-controls=list aria-expanded=false
      onclick="ariaExpanded = !(list.hidden = !list.hidden)">None</div>
    <ul id=list role=listbox hidden style="position:absolute;background:#fff"
      onclick="box.textContent = event.target.textContent; box.ariaExpanded = !(hidden = true)">
      <li role=option>Billing<li role=option>Shipping</ul>"#;

pub(super) fn lines(state: &Value) -> Vec<&str> {
    state["entries"].as_array().unwrap().iter().map(|entry| entry["text"].as_str().unwrap()).collect()
}

pub(super) fn spot<'a>(state: &'a Value, name: &str) -> &'a Value {
    let spots = state["page"]["spots"].as_array().unwrap_or_else(|| panic!("no page: {state}"));
    let named = spots.iter().filter(|spot| spot["name"] == name).min_by_key(|spot| spot["is_text"] == true);
    named.unwrap_or_else(|| panic!("no {name} in {state}"))
}

impl Inspector {
    fn record(project: &Project) -> Self {
        Self::with(project, &["new", "/", "--serve", "site"])
    }

    pub(super) fn idle(&self) -> Value {
        self.state_when("the recorder was idle", |state| state["busy"].is_null())
    }

    /// Makes the gesture on what has this name in the picture.
    fn gesture(&self, name: &str, mut gesture: Value) -> Value {
        gesture["node"] = spot(&self.idle(), name)["node"].clone();
        self.send(&json!({ "command": "gesture", "gesture": gesture }))
    }

    fn click(&self, name: &str) -> Value {
        self.gesture(name, json!({ "kind": "press", "click": "single" }))
    }

    fn enter(&self, name: &str, text: &str) -> Value {
        self.gesture(name, json!({ "kind": "type", "text": text, "secret": false }))
    }

    pub(super) fn tell(&self, command: &str, text: &str) -> Value {
        self.send(&json!({ "command": command, "text": text }))
    }

    pub(super) fn save(&self, path: &str) -> Value {
        self.send(&json!({ "command": "save", "path": path, "name": "" }))
    }
}

fn site(body: &str) -> Project {
    let project = Project::new();
    project.page("index.html", body);
    project
}

#[test]
fn the_hotel_flow_is_recorded_by_clicks_and_saved_as_a_task_that_passes_and_fails_on_the_broken_site() {
    let project = Project::with_fixtures();
    Inspector::with(&project, &["new", "/", "mine/hotel.yaml", "--serve", "tasks/fixtures/hotel"]).drive(
        r#"
  - do: |
      Type "Lisbon" into field "Destination" in region "Page"
      Click button "Find stays" in region "Page"
      Wait for text "2 sentences, 0 checks"
      Set field "Category" in region "Page" to "Design"
    verify: [text: '3 sentences, 0 checks', text: Recording]
  - do: Click second button "Free cancellation" in region "Page"
    verify: [text: '4 sentences, 0 checks', text: Recording]
  - do: |
      Click button "Casa Flora" in region "Page"
      Click button "text: Back to 2 stays" in region "Suggested checks"
    verify: [text: '5 sentences, 1 check']
  - do: |
      Type "Design stay" into field "Name"
      Click button "Save" in region "Saving"
    verify: [text: 'Saved, and passed']
"#,
    );
    let saved = project.read("mine/hotel.yaml");
    let expected = r#"name: Design stay
serve: ../tasks/fixtures/hotel
url: /
do: |
  Type "Lisbon" into field "Destination"
  Click button "Find stays"
  Set field "Category" to "Design"
  Tick checkbox "Free cancellation"
  Click link "Casa Flora"
verify:
  - text: Back to 2 stays
"#;
    assert_eq!(saved, expected);
    project.run(&["mine"]).passes();
    project.write("mine/hotel.yaml", saved.replace("url: /\n", "url: /?break=filter\nverify_timeout: 1s\n"));
    project.run(&["mine"]).exits(1).says("Back to 2 stays");
}

#[test]
fn typing_is_one_step_and_a_password_is_saved_as_a_secret_that_outlasts_a_replay() {
    let project = site(LOGIN).env("PASSWORD", "another");
    let recorder = Inspector::record(&project);
    recorder.click("User");
    recorder.enter("User", "a");
    recorder.enter("User", "ada ${x}");
    recorder.enter("Password", "mistyped-word");
    recorder.enter("Password", "plum-kettle-48");
    recorder.gesture("Password", json!({ "kind": "key", "keys": "Enter" }));
    recorder.tell("check", "text: Hello ada");
    let replayed = recorder.press("restart");
    let expected = [
        r#"Type "ada $${x}" into field "User""#,
        r#"Type "${secret.PASSWORD_2}" into field "Password""#,
        r#"Press "Enter" in field "Password""#,
        "text: Hello ada",
    ];
    assert_eq!((lines(&replayed), &replayed["done"]), (expected.to_vec(), &json!(4)), "{}", replayed["problem"]);
    let saved = recorder.save("login.yaml");
    assert_eq!((&saved["proof"]["passed"], &saved["secrets"]), (&json!(true), &json!(["PASSWORD_2"])), "{saved}");
    assert!(!format!("{saved}{}", project.read("login.yaml")).contains("plum-ket"));
}

#[test]
fn a_password_that_a_variable_holds_is_named_after_it() {
    let project = site(LOGIN).env("DESK_PASSWORD", "plum-kettle-48");
    let state = Inspector::record(&project).enter("Password", "plum-kettle-48");
    assert_eq!(lines(&state), [r#"Type "${secret.DESK_PASSWORD}" into field "Password""#]);
    assert_eq!(state["secrets"], json!([]));
}

#[test]
fn working_a_custom_select_is_one_set_and_pointing_makes_a_check() {
    let project = site(&format!("<h1>Ticket</h1>{SELECT}<p style='margin-top:99px'>9:41 PM</p>"));
    let recorder = Inspector::record(&project);
    recorder.click("Team");
    assert_eq!(lines(&recorder.click("Shipping")), [r#"Set field "Team" to "Shipping""#]);
    let point_at = |name| {
        recorder.send(&json!({ "command": "mode", "mode": "check" }));
        recorder.click(name)
    };
    assert!(point_at("9:41 PM")["problem"].to_string().contains("no check was made"));
    assert!(point_at("Ticket")["remark"].to_string().contains("proves nothing alone"));
    assert_eq!(lines(&point_at("Team"))[1..], ["text: Ticket", "field: { label: Team, value: Shipping }"]);
    assert_eq!(recorder.save("team.yaml")["proof"]["passed"], true);
}

#[test]
fn steps_are_typed_edited_moved_and_removed_and_saving_says_when_the_task_fails() {
    let shown = escaped(HOSTILE);
    let project = site(&format!("{FORM}<button>{shown}</button>"));
    project.write("jev-run.yaml", "defaults: {verify_timeout: 500ms}");
    let recorder = Inspector::record(&project);
    recorder.click(HOSTILE);
    recorder.drive(&format!(
        r#"
  - verify: [element: {{css: marquee, count: 0}}, field: {{label: Step 1, value: 'Click button "{HOSTILE}"'}}]
  - do: |
      Click button "Remove step 1"
      Type "Save, then pay" into field "Sentence or goal"
      Press "Enter"
    verify: [field: {{label: Step 2, value: 'Click button "Pay"'}}]
  - do: |
      Type "text: yet Saved Paid" into field "Your own check"
      Click button "Add"
      Wait for text "2 sentences, 1 check"
      Click button "Move step 2 up"
      Click button "Save" in region "Saving"
    verify: [text: 'Saved, but did not pass', text: The page is as it was before your edit]
  - do: |
      Type "Clack" into field "Step 3"
      Press "Enter"
    verify: [text: Problem]
  - do: |
      Type "text: yet Paid Saved" into field "Step 3"
      Press "Enter"
      Click button "Save" in region "Saving"
    verify: [text: 'Saved, and passed']
"#
    ));
    assert!(project.read("tasks/new.yaml").contains("  Click button \"Pay\"\n  Click button \"Save\"\n"));
    project.write("tasks/new.yaml", "# Theirs now.");
    assert!(recorder.save("tasks/new.yaml")["problem"].to_string().contains("not overwritten"));
}

#[test]
fn a_replay_stops_at_a_step_that_fails_and_what_is_done_then_goes_before_it() {
    let project = site(FORM);
    project.write("jev-run.yaml", "defaults: {verify_timeout: 200ms}");
    let recorder = Inspector::record(&project);
    recorder.tell("say", "Click button \"Save\"");
    recorder.tell("check", "text: Saved");
    recorder.send(&json!({ "command": "change", "at": 0, "was": "Click button \"Save\"", "change": "remove" }));
    assert!(recorder.press("restart")["problem"].to_string().contains("stopped at step 1"));
    assert_eq!(lines(&recorder.click("Save")), ["Click button \"Save\"", "text: Saved"]);
}

#[test]
fn inspect_takes_an_address_and_new_refuses_a_file_that_is_there() {
    let project = Project::with_page(FORM, "verify: [title: Shop]");
    project.run(&["new", "/", "task.yaml", "--serve", "site"]).exits(2).says("is there already");
    project.run(&["new", "/"]).exits(2).says("base");
    let other = Inspector::start(&project);
    let address = other.state_when("it had a page", |state| state["page"].is_object())["page"]["url"].clone();
    let recorder = Inspector::with(&project, &["inspect", address.as_str().unwrap()]);
    assert_eq!(lines(&recorder.click("Pay")), ["Click button \"Pay\""]);
}

#[test]
fn an_audit_of_the_saved_task_advises_the_check_that_it_lacks() {
    let project = site(FORM);
    project.write("jev-run.yaml", "defaults: {verify_timeout: 200ms}");
    let recorder = Inspector::record(&project);
    recorder.tell("say", "Click button \"Pay\"\nClick button \"Save\"");
    recorder.tell("check", "text: Paid");
    assert!(recorder.press("audit")["problem"].to_string().contains("save the task first"));
    recorder.save("pay.yaml");
    recorder.drive(
        r#"
  - do: Click button "Audit"
    verify: [text: The audit found a fault]
  - do: |
      Click first button containing "Paid Saved" in region "Suggested checks"
      Wait for text "2 sentences, 2 checks"
      Click button "Save" in region "Saving"
      Click button "Audit"
    verify: [text: No sabotage survived]
"#,
    );
}

#[test]
fn the_picture_takes_each_kind_of_press_a_drag_and_a_hover_and_scrolling_is_no_step() {
    let list = "<ul ondragover='event.preventDefault()' ondrop='event.target.after(dragged)' ondragstart='dragged = event.target'>
        <li draggable=true>Ash<li draggable=true>Birch</ul>";
    let project = site(&format!("{FORM}{list}<div style='height:900px'></div><button>Far</button>"));
    let recorder = Inspector::record(&project);
    let steps = [
        r#"Double-click button "Pay" in region "Page""#,
        r#"Right-click button "Save" in region "Page""#,
        r#"Click button "Pay" in region "Page" holding "Shift""#,
        r#"Drag button "Ash" onto button "Birch""#,
        r#"[Click button "Hover", Wait for text "Hovering", Click button "Pay" in region "Page"]"#,
        r#"[Click button "Scroll down", Click button "Far"]"#,
        r#"Click button "Reload""#,
    ];
    let step = |(at, sentences): (usize, &&str)| {
        format!("  - do: {sentences}\n    verify: [text_matches: '{} sentence', text: Recording]\n", at + 1)
    };
    recorder.drive(&steps.iter().enumerate().map(step).collect::<String>());
    let state = recorder.idle();
    let mut recorded = lines(&state);
    let drag = recorded.remove(3);
    assert!(drag.starts_with("Drag ") && drag.contains("\"Ash\" after ") && drag.ends_with("\"Birch\""), "{drag}");
    let expected = [
        r#"Double-click button "Pay""#,
        r#"Right-click button "Save""#,
        r#"Click button "Pay" holding "Shift""#,
        r#"Hover over button "Pay""#,
        r#"Click button "Far""#,
        "Reload",
    ];
    assert_eq!(recorded, expected);
}

#[test]
fn a_day_in_a_fields_calendar_is_one_set_in_a_task_that_needs_another() {
    let page = "<title>Desk</title><button onclick=\"localStorage.known = said.textContent = 'Welcome'\">Enter</button><p id=said></p>
        <label>Due <input id=due readonly onclick='days.hidden = !localStorage.known'></label>
        <div id=days hidden style='position:absolute' onclick='due.value = event.target.ariaLabel; hidden = true'></div><script>
        for (let day = 1; day <= 30; day++) days.innerHTML += `<button aria-label='June ${day}, 2031'>${day}</button>`</script>";
    let project = Project::with_page(page, "do: Click button \"Enter\"\nverify: [text: Welcome]");
    let recorder = Inspector::with(&project, &["new", "/", "--serve", "site", "--needs", "task.yaml"]);
    recorder.click("Due");
    let state = recorder.click("June 17, 2031");
    assert_eq!(lines(&state), [r#"Set field "Due" to "2031-06-17""#]);
    recorder.tell("check", state["suggestions"][0].as_str().unwrap());
    assert_eq!(recorder.save("due.yaml")["proof"]["passed"], true);
    assert!(project.read("due.yaml").starts_with("needs: task.yaml\n"));
}
