//! The fixtures, recorded once and replayed against changed copies of their sites.

use serde_json::Value;

use crate::project::{Project, repository};

const MAIN: [&str; 3] = ["tasks/flights.yaml", "tasks/hotel.yaml", "tasks/wikipedia.yaml"];
/// Each site, and the fault that it can be told to have.
const SITES: [(&str, &str); 3] = [("flights", "swap"), ("hotel", "filter"), ("wikipedia", "article")];

/// Every page of a fixture loads its `fault.js` first.
fn change_sites(project: &Project, script: impl Fn(&str) -> String) {
    for (site, fault) in SITES {
        let path = format!("tasks/fixtures/{site}/fault.js");
        project.write(&path, script(fault) + &std::fs::read_to_string(repository(&path)).unwrap());
    }
}

fn mutate(project: &Project, mutations: &[&str]) {
    change_sites(project, |_| format!("{{ const mutations = {mutations:?};\n{} }}\n", include_str!("mutate.js")));
}

#[test]
fn every_fixture_task_replays_after_harmless_changes_and_in_another_month() {
    let project = Project::with_fixtures();
    project.run(&["tasks", "--record"]).passes();
    for mutations in [&["order", "classes"][..], &["wrappers", "ids"], &["extra"]] {
        mutate(&project, mutations);
        let run = project.run(&["tasks", "--frozen"]);
        assert_eq!(run.code, Some(0), "{mutations:?}: {}", run.output);
    }
    // The site's calendar opens on the real month, so it now takes more turns.
    let later = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(100 * 24);
    project.run(&["tasks", "--tag", "flights", "--frozen", "--today", &later.to_string()[..10]]).passes();
}

#[test]
fn no_breaking_change_to_a_fixture_passes() {
    let project = Project::with_fixtures();
    project.write("jev-run.yaml", "defaults:\n  verify_timeout: 1s\n");
    project.run(&[&MAIN[..], &["--record"]].concat()).passes();
    let all_fail = |change: &str| {
        let run = project.run(&[&MAIN[..], &["--frozen", "-j", "3"]].concat());
        assert_eq!(run.results["summary"]["failed"], Value::from(3), "{change}: {}", run.output);
    };
    for mutation in ["renamed", "removed", "dead", "covered", "swapped"] {
        mutate(&project, &[mutation]);
        all_fail(mutation);
    }
    change_sites(&project, |fault| format!("sessionStorage.setItem('break', '{fault}');\n"));
    all_fail("a wrong result under a right form");
}
