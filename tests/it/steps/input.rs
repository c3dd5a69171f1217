//! How `do` and a list of clauses are read.

use crate::project::Project;

const PAGE: &str =
    "<input aria-label=Name id=n><button onclick='o.textContent = `Hello ${n.value}`'>Greet</button><p id=o>";

#[test]
fn bad_sentences_are_input_errors_at_their_line_and_column() {
    for (lines, messages) in [
        ("do: |\n  Reload\n  Click buton \"Greet\"\n", &["task.yaml:5:9", "button"][..]),
        ("do: |\n  Click Greet\n", &["task.yaml:4:9"]),
        ("do: Press \"Ctrl+Entr\"\n", &["Entr"]),
        ("do: Upload \"CV\" to field\n", &["`files` has no \"CV\""]),
        ("do:\n  - Click text \"Total: 5\"\n", &["do: |"]),
        ("do:\n  - Click text \"Order #5\"\n", &["do: |"]),
        ("do: Reload\ngoal: Reload\n", &["`do`", "`goal`"]),
    ] {
        let run = Project::with_page(PAGE, &format!("{lines}verify: [text: Hello]\n")).run(&["check", "task.yaml"]);
        for message in messages {
            run.exits(2).says(message);
        }
    }
}

#[test]
fn a_value_is_never_parsed_and_no_decider_or_lock_file_is_needed() {
    let task = "vars: { who: 'Ada\" into button \"Greet' }\ndo:\n  - Type \"${who}\" into field \"Name\"
  - Click button \"Greet\"\nverify:\n  - text: Hello ${who}\n";
    // Nothing listens on that port.
    let project = Project::with_page(PAGE, task).env("TYPESAFE_BASE_URL", "http://127.0.0.1:9");
    for flag in ["--frozen", "--record"] {
        let run = project.run(&["task.yaml", flag]);
        assert_eq!(run.passes().task()["did"][0][0], "Type \"${who}\" into field \"Name\"");
    }
    assert!(!project.path("task.lock.json").exists());
}

#[test]
fn a_refused_clause_of_a_list_is_named_with_its_own_line() {
    let task = "goal:\n  - Type Ada into Name\n  - Click \"Wave\"\nverify: [text: Hello]\n";
    let run = Project::with_page(PAGE, task).run_task();
    run.fails_with("blocked").says("`Click \"Wave\"` (line 5)").says("Click button \"Greet\"");
    run.says("done before:").says("Type \"Ada\" into");
    assert!(!run.output.contains("--decider"), "no model can press what is not there: {}", run.output);
}
