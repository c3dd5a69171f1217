//! Finding and starting Chromium.
#![cfg(unix)]

use super::{browser_with, executable, one};

const LINES: &str = "verify:\n  - text: Log";

#[test]
fn a_browser_that_is_not_there_is_named() {
    one("", LINES)
        .run(&["task.yaml", "--browser", "no/such/chrome"])
        .exits(3)
        .says("no/such/chrome is not an executable file");
}

#[test]
fn a_browser_that_dies_at_once_is_quoted() {
    let project = one("", LINES);
    let browser = executable(&project, "browser", "echo 'libnss3.so: cannot open shared object file' >&2; exit 127");
    project.run(&["task.yaml", "--browser", &browser]).exits(3).says("ended at once").says("libnss3.so");
}

#[test]
fn chromium_inherits_no_secret_or_key() {
    let project = one("", "verify:\n  - no_text: ${secret.TOKEN}")
        .env("TOKEN", "plum-48")
        .env("TYPESAFE_API_KEY", "sk-unused")
        .env("KEPT", "yes");
    let browser = executable(&project, "browser", "env > inherited");
    project.run(&["task.yaml", "--decider", "local", "--browser", &browser]).exits(3);
    let inherited = project.read("inherited");
    assert!(inherited.contains("KEPT=yes") && !inherited.contains("plum-48") && !inherited.contains("sk-unused"));
}

#[test]
fn an_address_where_no_browser_answers_is_named_without_its_token() {
    let address = format!("{}/?token=plum-48", crate::suite::app::closed_port());
    let run = one("", LINES).run(&["task.yaml", "--cdp-url", &address]);
    assert!(!run.exits(3).says("--remote-debugging-port").output.contains("plum-48"), "{}", run.output);
}

#[test]
fn a_renderer_that_is_slow_to_start_gets_its_settings_before_the_start_page() {
    let page = "<script>note(new Date().getTimezoneOffset())</script>";
    let project = one(page, "timezone: Asia/Tokyo\nverify:\n  - text: 'Log: -540.'");
    let slow = executable(&project, "slow", "sleep 1; exec \"$@\"");
    let browser = browser_with(&project, &format!("--renderer-cmd-prefix={slow}"));
    project.run(&["task.yaml", "--browser", &browser]).passes();
}
