//! The examples of `docs/steps.md`.

use crate::project::{Project, repository};

fn blocks<'a>(manual: &'a str, language: &str) -> Vec<(&'a str, &'a str)> {
    let block = |rest: &'a str| rest.split_once("```").unwrap().0.split_once('\n').unwrap();
    manual.split(&format!("```{language}\n")).skip(1).map(block).collect()
}

#[test]
fn the_manuals_examples_pass_and_print_what_it_says() {
    let manual = std::fs::read_to_string(repository("docs/steps.md")).unwrap().replace("\r\n", "\n");
    let project = Project::new();
    project.page("tickets.html", include_str!("tickets.html"));
    for (comment, task) in blocks(&manual, "yaml") {
        project.write(&comment[2..], format!("{comment}\n{task}serve: ../site\nverify_timeout: 2s\n"));
    }
    assert_eq!(project.run(&["tasks"]).passes().results["summary"]["passed"], 2);
    let sessions = blocks(&manual, "console");
    assert_eq!(sessions.len(), 2);
    for (command, output) in sessions {
        let run = project.run(&command.split(' ').skip(2).collect::<Vec<_>>());
        for line in output.lines() {
            run.says(line.trim());
        }
    }
}
