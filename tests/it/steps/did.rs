//! What jev-run writes as sentences does the same when it is pasted.

use serde_json::Value;

use crate::project::{Project, Run};

/// Puts each step's sentences in place of its goal.
fn paste(project: &Project, run: &Run) {
    for result in run.results["tasks"].as_array().unwrap() {
        let file = result["file"].as_str().unwrap();
        let mut task: Value = serde_yaml::from_str(&project.read(file)).unwrap();
        for (at, sentences) in result["did"].as_array().unwrap().iter().enumerate() {
            let step = if task["steps"].is_array() { &mut task["steps"][at] } else { &mut task };
            if step.as_object_mut().unwrap().remove("goal").is_some() {
                step["do"] = sentences.clone();
            }
        }
        project.write(file, task.to_string());
    }
}

#[test]
fn the_shipped_suite_passes_from_its_own_did() {
    let project = Project::with_fixtures();
    let by_prose = project.run(&["tasks/*.yaml"]);
    paste(&project, by_prose.passes());
    let exact = project.run(&["tasks/*.yaml", "--frozen"]);
    let did =
        |run: &Run| run.results["tasks"].as_array().unwrap().iter().map(|it| it["did"].clone()).collect::<Vec<_>>();
    assert_eq!(did(exact.passes()), did(&by_prose));
}

#[test]
fn placeholders_stay_as_written_and_one_from_the_page_is_escaped() {
    let page = "<input type=password aria-label=Key id=k>
        <button onclick='o.textContent = `Sent ${k.value.length}`'>Send ${city}</button><p id=o>";
    let task = "goal: Type ${secret.KEY} into Key and click the button.\nverify: [text: Sent 14]\n";
    let project = Project::with_page(page, task).env("KEY", "plum-kettle-48");
    let run = project.run_task();
    let did = ["Type \"${secret.KEY}\" into field \"Key\"", "Click button \"Send $${city}\""];
    assert_eq!(run.passes().task()["did"], serde_json::json!([did]));
    paste(&project, &run);
    project.run_task().passes();
}

#[test]
fn every_target_that_look_prints_fits() {
    let page =
        "<title>Trees</title><label>Name <input value=Ada></label><input type=password value=hunter2 aria-label=Key>
        <ul><li>Ash <button>Edit</button><li>Birch <button>Edit</button></ul><button>Go</button><button>Go</button>";
    let project = Project::with_page(page, "verify: [text: Ash]\n");
    let look: Value = serde_json::from_str(&project.run(&["look", "task.yaml", "--json"]).passes().output).unwrap();
    let controls = look["controls"].as_array().unwrap();
    assert_eq!((&look["title"], controls.len()), (&"Trees".into(), 6), "{look}");
    assert_eq!([&controls[0]["role"], &controls[0]["name"], &controls[0]["value"]], ["textbox", "Name", "Ada"]);
    assert!(controls[1]["value"].is_null());
    let sentences: Vec<String> =
        controls.iter().map(|it| format!("Focus {}", it["target"].as_str().unwrap())).collect();
    let task =
        format!("serve: site\nurl: /\nallow_vacuous: true\ndo: {}\nverify: [text: Ash]\n", Value::from(sentences));
    project.write("task.yaml", task).run_task().passes();
}
