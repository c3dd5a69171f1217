//! The lock file itself.

use serde_json::Value;

use super::{logging, project, task};
use crate::project::{Project, repository};

const SAVE: &str = "<button onclick='log(`saved`)'>Save</button><button onclick='log(`lost`)'>Discard</button>";

#[test]
fn a_lock_file_reads_well_fits_its_schema_and_holds_no_secret_port_or_date() {
    let page = "<label>Name <input id=a></label> <label>Password <input id=b type=password></label>
        <label>Due <input id=c type=date></label> <label><input type=checkbox> Urgent</label>
        <button id=s onclick='log(`${a.value} ${b.value} ${c.value}`)'></button><script>s.textContent = `Send to ${location.host}`</script>";
    let inputs =
        "vars: { who: Ada }\ninputs:\n  Name: ${who}-${run.id}\n  Password: ${secret.PW}\n  Due: ${today+3d}\n";
    let task = task("Send it.", "${who}-${run.id} ${secret.PW} ${today+3d}") + inputs;
    let project = Project::with_page(&logging(page), &task).env("PW", "plum-kettle-48");
    let steps = &["TYPE_TEXT Name", "TYPE_TEXT Password", "TYPE_TEXT Due", "CLICK Urgent", "CLICK Send"];
    let expected = r#"{
  "version": 2,
  "recordings": [
    {
      "step": 1,
      "goal": "Send it.",
      "inputs": {
        "Due": "${today+3d}",
        "Name": "${who}-${run.id}",
        "Password": "${secret.PW}"
      },
      "steps": [
        "Type \"${who}-${run.id}\" into field \"Name\"",
        "Type \"${secret.PW}\" into field \"Password\"",
        "Set field \"Due\" to \"${today+3d}\"",
        "Tick checkbox \"Urgent\"",
        "Click button \"Send to 127.0.0.1\""
      ]
    }
  ]
}
"#;
    assert_eq!(project.record(steps).lock(), expected);
    project.scripted(steps, &["--record", "--no-replay", "--today", "2031-02-27"]).passes();
    assert_eq!(project.lock(), expected);

    let schema = std::fs::read_to_string(repository("schemas/lock.schema.json")).unwrap();
    assert_eq!(project.run(&["schema", "lock"]).output, schema, "run `jev-run schema lock > schemas/lock.schema.json`");
    let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert!(jsonschema::is_valid(&json(&schema), &json(expected)));

    // As an editor on Windows would save it.
    project.write("task.lock.json", format!("\u{feff}{}", expected.replace('\n', "\r\n")));
    let run =
        project.env("PW", "another-one").run(&["task.yaml", "--frozen", "--var", "who=Grace", "--today", "2032-01-01"]);
    assert_eq!(run.passes().says("decider replay").task()["decider"], "replay");
}

#[test]
fn only_record_writes_and_only_after_a_pass() {
    let project = project(SAVE, "Keep it.", "saved");
    project.scripted(&["CLICK Save"], &[]).passes();
    project.scripted(&["CLICK Discard"], &["--record"]).fails_with("done");
    assert!(!project.path("task.lock.json").exists());
    project.frozen().drifts_untouched().says("no lock file").says("--record");

    let lock = project.record(&["CLICK Save"]).lock();
    project.scripted(&["CLICK Discard"], &[]).passes();
    project.scripted(&["CLICK Discard"], &["--no-replay", "--record"]).fails_with("done");
    assert_eq!(project.lock(), lock);
    project.run(&["task.yaml", "--frozen", "--record"]).exits(2);
}

#[test]
fn a_corrupt_or_newer_lock_file_is_an_input_error_that_says_how_to_mend_it() {
    let project = project(SAVE, "Keep it.", "saved");
    let lock = project.record(&["CLICK Save"]).lock();
    for (content, message) in [
        (lock.replace("  \"recordings\"", "<<<<<<< HEAD\n  \"recordings\""), "line 3"),
        (String::new(), "line 1"),
        (lock.replace("\"goal\"", "\"aim\""), "unknown field `aim`"),
        (lock.replace("button", "css"), "has a selector"),
        (lock.replace("Click", "Type"), "is no sentence"),
    ] {
        project
            .write("task.lock.json", content)
            .run_task()
            .exits(2)
            .says("task.lock.json")
            .says(message)
            .says("--record --no-replay");
    }
    project.run(&["check", "task.yaml"]).exits(2).says("task.lock.json");
    project.scripted(&["CLICK Save"], &["--record", "--no-replay"]).passes();
    assert_eq!(project.lock(), lock);

    project.write("task.lock.json", r#"{ "version": 3, "flows": {} }"#);
    project.run(&["task.yaml", "--record", "--no-replay"]).exits(2).says("version 3").says("Upgrade");
    project.scripted(&["CLICK Save"], &["--no-replay"]).passes();
}

#[test]
fn an_edited_goal_input_or_deciding_variable_is_drift() {
    let task = task("${verb} it.", "saved") + "vars: { verb: Keep }\ninputs: { Name: Ada }\n";
    let project = Project::with_page(&logging(SAVE), &task);
    project.record(&["CLICK Save"]).frozen().passes();
    project.run(&["task.yaml", "--frozen", "--var", "verb=Drop"]).drifts_untouched().says("${verb} has another value");
    let written = project.read("task.yaml");
    project
        .write("task.yaml", written.replace(" it.", " that."))
        .frozen()
        .drifts_untouched()
        .says("the goal was edited");
    project
        .write("task.yaml", written.replace("Ada", "Bo"))
        .frozen()
        .drifts_untouched()
        .says("input \"Name\" was edited");
}

#[test]
fn each_case_and_step_has_its_own_recording() {
    let page = "<button onclick='log(`saved`)'>Save</button><button onclick='log(`closed`)'>Close</button>
        <button onclick='more.hidden = false'>More</button><button id=more hidden onclick='log(`archived`)'>Archive</button>";
    let task = "steps:\n  - goal: ${how}\n  - goal: Click \"Close\".\nverify:\n  - text: 'log: ${did}; closed;'\ncases:
  - { how: Click \"Save\"., did: saved }\n  - { how: Click \"More\" and click \"Archive\"., did: archived }\n";
    let project = Project::with_page(&logging(page), task);
    project.run(&["task.yaml", "--record", "--filter", "archived"]).passes();
    project.frozen().exits(1).says("no recording of this case");
    project.run(&["task.yaml", "--record", "--filter", "saved"]).passes();
    assert_eq!(project.frozen().passes().results["summary"]["passed"], 2);
    assert_eq!(project.lock().matches("\"step\"").count(), 4);

    project.write("task.yaml", project.read("task.yaml").replace("  - { how: Click \"Save\"., did: saved }\n", ""));
    project.run(&["task.yaml", "--record"]).passes();
    assert!(!project.lock().contains("Save"), "a case that is gone is dropped");
}

#[test]
fn two_task_files_do_not_share_a_lock_file() {
    let project = project(SAVE, "Keep it.", "saved");
    project.write("task.yml", project.read("task.yaml"));
    project.run(&["task.yaml", "task.yml", "--record"]).exits(2).says("would share the lock file task.lock.json");
}
