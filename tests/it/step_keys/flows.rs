use crate::batch::Batch;
use crate::project::Project;

const PAGE: &str = "<label>User <input id=user></label><button onclick='out.textContent += ` Hello ${user.value}.`'>Log in</button><p id=out>";
const LOG_IN: &str = r#"params: [user]
vars: { greeting: Hello }
steps:
  - do: |
      Type "${user}" into field "User"
      Click button "Log in"
    verify: [text: "${greeting} ${user}."]
"#;

#[test]
fn a_flow_is_done_with_its_arguments_and_a_failure_in_it_names_its_file() {
    let mut batch = Batch::on(PAGE);
    batch.project.write("flows/log-in.yaml", LOG_IN);
    batch.project.write(
        "flows/both.yaml",
        "steps:\n  - { use: log-in.yaml, with: { user: Ada } }\n  - { use: log-in.yaml, with: { user: '${other}' } }",
    );
    batch.fails(
        "steps:\n  - name: Sign in\n    use: flows/log-in.yaml\n    with: { user: Ada, greeting: Bye }",
        "step 1 of 1 (Sign in, in flows/log-in.yaml): a check failed",
    );
    batch.passes("vars: { other: Bo }\nsteps:\n  - use: flows/both.yaml\n    verify: [text: Hello Ada. Hello Bo.]");
    batch.fails("vars: { other: Bo }\nsteps:\n  - use: flows/both.yaml\n    verify: [text: Hello Cy.]", "step 2 of 2");
    let run = batch.run(&[]);
    run.says("flows/log-in.yaml:7");
    assert_eq!(run.task()["checks"][0]["line"], 3, "the line of the step that has the `use`");
    assert_eq!(run.results["tasks"][1]["did"][1][0], r#"Type "${user}" into field "User""#);
}

#[test]
fn a_flow_among_the_tasks_is_not_taken_for_one_and_its_goal_is_replayed_with_other_arguments() {
    let project = Project::new();
    project.page("index.html", PAGE);
    project.write("tasks/flow.yaml", "params: [user]\nsteps:\n  - goal: Type ${user} into User and click Log in.");
    let task = |user| {
        format!(
            "serve: ../site\nurl: /\nsteps:\n  - {{ use: flow.yaml, with: {{ user: {user} }} }}\nverify: [text: Hello {user}.]"
        )
    };
    project.write("tasks/task.yaml", task("Ada")).run(&["check", "tasks"]).says("ok: 1 task in 1 file");
    project.run(&["tasks", "--record"]).passes();
    assert_eq!(
        project.write("tasks/task.yaml", task("Bo")).run(&["tasks", "--frozen"]).passes().task()["decider"],
        "replay"
    );
}
