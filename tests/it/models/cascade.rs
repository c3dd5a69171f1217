//! `local,jev` and `local,chat`.

use serde_json::json;

use super::tasks;
use crate::project::Project;
use crate::system_one::{Asked, Reply, SystemOne};

const SHOP: &str = "<label>Name <input id=n></label>
    <button onclick='item = `kettle`'>Kettle, $30</button><button onclick='item = `whisk`'>Whisk, $4</button>
    <button onclick='o.textContent = `${n.value} ordered a ${item}`'>Order</button><p id=o></p>";

fn shop(goal: &str) -> Project {
    Project::with_page(SHOP, &format!("goal: {goal}\nverify:\n  - text: Ada ordered a whisk\n"))
}

fn picks_the_whisk(asked: &Asked) -> Reply {
    let has_picked = asked.recent_actions().iter().any(|it| it["action"].as_str().unwrap().contains("Whisk"));
    asked.pick(if has_picked { "DONE" } else { "CLICK Whisk" })
}

#[test]
fn the_model_is_asked_only_about_the_clause_that_the_local_decider_refuses() {
    for decider in ["local,jev", "local,chat"] {
        let model = SystemOne::new(picks_the_whisk);
        let project = shop("Type Ada into Name, pick the cheapest thing and click Order");
        let run = model.serves_as("CHAT_MODEL", model.decides_for(project)).run(&["task.yaml", "--decider", decider]);
        let task = &tasks(run.passes())[0];
        let did = [r#"Type "Ada" into field "Name""#, r#"Click button "Whisk, $4""#, r#"Click button "Order""#];
        assert_eq!(task["did"], json!([did]));
        let goals: Vec<String> = model.requests().iter().map(|it| it.goal().to_owned()).collect();
        assert_eq!(goals, ["pick the cheapest thing"; 2]);
        assert_eq!(task["metrics"]["model_requests"], 2);
        run.says(&format!("decider {decider} ("));
    }
}

#[test]
fn a_goal_that_the_local_decider_is_sure_of_costs_no_request() {
    let model = SystemOne::new(|_| Reply::Drop);
    let project = shop("Type Ada into Name, click Whisk and click Order");
    model.decides_for(project).run(&["task.yaml", "--decider", "local,jev"]).passes();
    assert!(model.requests().is_empty());
}

#[test]
fn a_clause_that_both_refuse_fails_with_the_local_deciders_reason() {
    let model = SystemOne::following(&["BLOCKED"]);
    let run = model.decides_for(shop("Pick the cheapest thing")).run(&["task.yaml", "--decider", "local,jev"]);
    let task = &tasks(&run)[0];
    assert_eq!((&task["status"], &task["stop"]), (&json!("failed"), &json!("blocked")), "{task:#}");
    let message = task["message"].as_str().unwrap();
    assert!(message.contains("cannot do `Pick the cheapest thing`") && !message.contains("a model may"), "{message}");
}
