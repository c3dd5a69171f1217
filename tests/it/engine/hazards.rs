//! The pages of `tests/hazards`, one for each fault that users of browser agents report, with the local decider.

use crate::project::{Project, Run, repository};

fn run(tag: &str) -> Run {
    Project::new().run(&[repository("tests/hazards/tasks").to_str().unwrap(), "--tag", tag])
}

#[test]
fn every_hazard_that_can_be_passed_is_passed() {
    assert_eq!(run("explicit").passes().results["summary"]["passed"], 36);
}

#[test]
fn every_hazard_that_must_fail_fails() {
    let run = run("must-fail");
    assert_eq!(run.exits(1).results["summary"]["failed"], 9, "{}", run.output);
}
