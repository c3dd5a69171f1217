//! What the first release wrote, kept in `tests/released/1`, opens unchanged.

use crate::project::{Project, repository};

fn copy(project: &Project, folder: &str, to: &str) {
    let root = repository(folder);
    for file in walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        if file.is_file() {
            let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
            project.write(&format!("{to}{name}"), std::fs::read(&file).unwrap());
        }
    }
}

fn released() -> Project {
    let project = Project::new();
    copy(&project, "tasks/fixtures", "tasks/fixtures/");
    copy(&project, "tests/hazards", "hazards/");
    copy(&project, "tests/released/1", "");
    project
}

#[test]
fn the_first_releases_tasks_and_lock_files_replay() {
    let project = released();
    let lock = project.read("tasks/hotel.lock.json");
    let run = project.run(&["tasks", "--frozen"]);
    assert_eq!(run.passes().results["summary"]["passed"], 9);
    assert_eq!(
        project.run(&["hazards/tasks", "--tag", "explicit", "--frozen"]).passes().results["summary"]["passed"],
        36
    );
    project.run(&["tasks/hotel.yaml", "--record"]).passes();
    assert_eq!(project.read("tasks/hotel.lock.json"), lock, "a recording that fits is not rewritten");
}

#[test]
fn the_first_releases_results_and_traces_merge_into_a_report() {
    let project = released();
    let run = project.run(&["merge", "shard-1", "shard-2"]);
    let summary = &run.exits(1).results["summary"];
    assert_eq!([&summary["passed"], &summary["failed"]], [1, 1]);
    assert!(!run.trace.is_empty() && project.read("jev-results/index.html").contains("Casa Flora"));
}
