use super::{FAILS, PASSES, SKIPPED, tasks};
use crate::project::{Project, Run};

fn run_into(project: &Project, out: &str, args: &[&str]) -> Run {
    Run::new(&project.command(args).args(["--out", out]).output().unwrap(), &project.path(out))
}

#[test]
fn shards_are_even_and_hold_each_task_once_in_whatever_order_the_files_are_given() {
    let cases = format!("cases: [{{n: 1}}, {{n: 2}}, {{n: 3}}, {{n: 4}}]\n{SKIPPED}");
    let project = tasks(&[("a", SKIPPED), ("b", &cases), ("c", SKIPPED), ("d", SKIPPED)]);
    let mut all = Vec::new();
    for (shard, size) in [("1/3", 3), ("2/3", 2), ("3/3", 2)] {
        let sorted = |run: Run| run.names().into_iter().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
        let names = sorted(project.run(&["tasks", "--shard", shard]));
        assert_eq!(names, sorted(project.run(&["tasks/d.yaml", "tasks/c.yaml", "tasks", "--shard", shard])));
        assert_eq!(names.len(), size);
        all.extend(names);
    }
    all.sort();
    assert_eq!(all, project.run(&["tasks"]).names());
    project.run(&["tasks", "--shard", "9/9"]).passes().gives(&[]);
}

#[test]
fn merged_shards_read_like_one_run() {
    let needs = |lines: &str| format!("{lines}\nneeds: login.yaml");
    let project = tasks(&[("a", &needs(PASSES)), ("b", &needs(FAILS)), ("c", SKIPPED), ("login", PASSES)]);
    run_into(&project, "1", &["tasks", "--shard", "1/2"]).passes().gives(&["login: passed", "a: passed", "c: skipped"]);
    run_into(&project, "2", &["tasks", "--shard", "2/2"]).exits(1).gives(&["login: passed", "b: failed"]);
    let run = run_into(&project, "all", &["merge", "2", "1"]);
    run.exits(1)
        .gives(&["login: passed", "a: passed", "b: failed", "c: skipped"])
        .says("2 passed, 1 failed, 1 skipped");
    let junit = project.read("all/junit.xml");
    assert_eq!(junit.matches("<testcase ").count(), 4);
    assert!(junit.contains("tasks/b.yaml:5: `text: Published`") && junit.contains("[[ATTACHMENT|all"), "{junit}");
    assert!(project.path("all/traces/b-1/last.jpg").exists() && project.path("all/index.html").exists());
}

#[test]
fn runs_that_are_not_shards_merge_without_sharing_a_trace() {
    let project = tasks(&[("a", PASSES)]);
    for out in ["staging", "production"] {
        run_into(&project, out, &["tasks"]).passes();
    }
    let run = run_into(&project, "all", &["merge", "staging", "production"]);
    run.passes().gives(&["a: passed", "a: passed"]);
    assert_eq!([&run.all()[0]["trace"], &run.all()[1]["trace"]], ["traces/a-1", "traces/a_2-1"]);
    assert!(project.path("all/traces/a_2-1/trace.jsonl").exists());
}

#[test]
fn merge_refuses_a_set_that_is_not_whole() {
    let project = tasks(&[("a", SKIPPED), ("b", SKIPPED), ("c", SKIPPED)]);
    for shard in ["1", "2", "3"] {
        run_into(&project, shard, &["tasks", "--shard", &format!("{shard}/3")]).passes();
    }
    run_into(&project, "other", &["tasks/a.yaml", "tasks/b.yaml", "--shard", "2/3"]).passes();
    project.write("newer/results.json", r#"{"version": 2}"#).write("cut/results.json", r#"{"version": 1, "su"#);
    for (folders, reason) in [
        (&["1", "3"][..], "shard 2/3 is missing"),
        (&["1", "other", "3"], "shard 2/3 is missing"),
        (&["1", "2", "2", "3"], "both hold shard 2/3"),
        (&["1", "2", "3", "nowhere"], "cannot read"),
        (&["newer"], "upgrade jev-run"),
        (&["cut"], "is not the result of a run"),
    ] {
        run_into(&project, "all", &[&["merge"], folders].concat()).exits(2).says(reason);
        assert!(!project.path("all").exists());
    }
    run_into(&project, "1", &["merge", "1", "2", "3"]).exits(2).says("would overwrite").gives(&["a: skipped"]);
}
