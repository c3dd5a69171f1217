//! Settings, and `jev-run doctor`.

use super::counter_with_goals;
use crate::project::Project;
use crate::system_one::{KEY, Reply, SystemOne};

#[test]
fn a_wrong_setting_is_bad_usage_and_nothing_is_sent() {
    let jev = SystemOne::following(&[]);
    for (name, value, message) in [
        ("TEXT_MODEL_API_KEY", KEY, "TEXT_MODEL_BASE_URL is not, and the text helper has no default host"),
        ("TEXT_MODEL_BASE_URL", &jev.url, "TEXT_MODEL is not"),
        ("TYPESAFE_BASE_URL", "localhost:8080", "TYPESAFE_BASE_URL is not a URL"),
        ("TYPESAFE_API_KEY", "Bearer abc", "set it to the key alone"),
        ("JEV_MAX_OPTIONS", "1000", "from 14 to 255"),
    ] {
        let run = jev.decides_for(counter_with_goals(&["Press"])).env(name, value).run_task();
        assert!(!run.exits(2).says(message).output.contains(KEY));
    }
    counter_with_goals(&["Press"]).run(&["task.yaml", "--decider", "jev"]).exits(2).says("needs TYPESAFE_API_KEY");
    counter_with_goals(&["Press"]).run(&["task.yaml", "--decider", "chat"]).exits(2).says("needs CHAT_MODEL_BASE_URL");
    assert!(jev.requests().is_empty());
}

#[test]
fn an_env_file_can_name_a_server_that_needs_no_key_and_the_flag_can_overrule_it() {
    let jev = SystemOne::following(&["CLICK Press"]);
    let project = counter_with_goals(&["Click \"Press\"."]);
    project.write(".env", format!("TYPESAFE_BASE_URL={}/\n", jev.url));
    project.run(&["task.yaml", "--env-file", ".env", "--decider", "local"]).passes().says("decider local");
    assert!(jev.requests().is_empty());
    project.run(&["task.yaml", "--env-file", ".env"]).passes().says("decider jev");
    assert_eq!(jev.requests()[0].authorization, None);
}

#[test]
fn doctor_tries_the_browser_and_asks_each_server_once() {
    Project::new()
        .run(&["doctor"])
        .exits(0)
        .says("Chrome/")
        .says("sandbox")
        .says("auto picks local")
        .says("not set up");

    let (jev, helper) =
        (SystemOne::new(|asked| asked.reply(&[])), SystemOne::new(|_| Reply::error(401, "no such key")));
    let project = helper.serves_as("TEXT_MODEL", jev.serves_as("CHAT_MODEL", jev.decides_for(Project::new())));
    let run = project.run(&["doctor", "--browser", "no-such-chromium"]);
    run.exits(3).says("ERROR browser").says("auto picks jev").says("ok    jev").says("ok    chat");
    run.says("no such key (request id req-0); check TEXT_MODEL_API_KEY");
    assert_eq!((jev.requests().len(), helper.requests().len()), (2, 1));
}
