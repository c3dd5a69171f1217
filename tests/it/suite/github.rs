use super::{FAILS, PASSES, tasks};
use crate::project::Run;

#[test]
fn github_gets_an_annotation_at_the_check_and_a_summary() {
    let project = tasks(&[("a", PASSES), ("b", &format!("{FAILS}\nname: \"50%, a: | <img src=x>\\n::warning::no\""))]);
    project.write("summary.md", "earlier\n");
    let mut command = project.command(&["."]);
    command.current_dir(project.path("tasks")).env("GITHUB_ACTIONS", "true");
    command.env("GITHUB_WORKSPACE", project.path("")).env("GITHUB_STEP_SUMMARY", project.path("summary.md"));
    let run = Run::new(&command.output().unwrap(), &project.path("tasks/jev-results"));
    let commands: Vec<_> = run.exits(1).output.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    assert_eq!(commands.len(), 1, "{}", run.output);
    assert!(commands[0].starts_with("::error file=tasks/b.yaml,line=5,title=50%25%2C a%3A |"), "{commands:?}");
    assert!(commands[0].contains("::a check failed: `text: Published`"), "{commands:?}");
    let summary = project.read("summary.md");
    assert!(summary.starts_with("earlier\n### jev-run: 1 passed, 1 failed"), "{summary}");
    assert!(
        summary.contains(r"\| &lt;img src=x&gt;") && summary.find("failed |") < summary.find("passed |"),
        "{summary}"
    );
}

#[test]
fn a_task_takes_one_annotation_however_many_of_its_checks_fail() {
    let many = format!("{FAILS}{}", (1..=11).map(|n| format!("\n  - text: Absent {n}")).collect::<String>());
    let run = tasks(&[("a", &many), ("b", FAILS)]).env("GITHUB_ACTIONS", "true").run(&["tasks"]);
    let commands: Vec<_> = run.exits(1).output.lines().filter(|line| line.starts_with("::")).collect();
    let [a, b] = commands[..] else { panic!("{commands:#?}") };
    assert!(a.starts_with("::error file=tasks/a.yaml,line=5,") && a.contains("%0Aline 16: `text: Absent 11`"), "{a}");
    assert!(b.starts_with("::error file=tasks/b.yaml,line=5,"), "{b}");
}

#[test]
fn elsewhere_there_are_no_workflow_commands() {
    let run = tasks(&[("a", PASSES)]).run(&["tasks", "--browser", "no-such-browser"]);
    assert!(!run.exits(3).output.contains("::error"));
}
