use super::{FAILS, PASSES, SKIPPED, tasks};

#[test]
fn tags_and_filters_narrow_a_run() {
    let tagged = |tags: &str| format!("tags: [{tags}]\n{SKIPPED}");
    let project = tasks(&[("cart", &tagged("smoke, shop")), ("pay", &tagged("shop")), ("profile", &tagged("slow"))]);
    assert_eq!(project.run(&["tasks", "--tag", "shop"]).names(), ["cart", "pay"]);
    assert_eq!(project.run(&["tasks", "--tag", "smoke", "--tag", "slow"]).names(), ["cart", "profile"]);
    assert_eq!(project.run(&["tasks", "--filter", "PRO"]).names(), ["profile"]);
    assert_eq!(project.run(&["tasks", "--filter", "tasks/p", "--tag", "shop"]).names(), ["pay"]);
    project
        .run(&["tasks", "--tag", "smok"])
        .exits(2)
        .says("no task is selected by --tag smok")
        .says("shop, slow, smoke");
}

#[test]
fn a_skipped_task_gives_its_reason_and_needs_no_browser() {
    let run = tasks(&[("later", SKIPPED)]).run(&["tasks", "--browser", "no-such-browser"]);
    run.passes().gives(&["later: skipped"]).explains("later", "later").says("SKIP  later (later)");
}

#[test]
fn repeat_runs_each_task_again_under_a_name_of_its_own() {
    let run = tasks(&[("a", PASSES), ("b", SKIPPED)]).run(&["tasks", "--repeat", "2"]);
    run.passes().gives(&["a: passed", "b: skipped", "a #2: passed", "b #2: skipped"]);
    assert_ne!(run.named("a")["trace"], run.named("a #2")["trace"]);
}

#[test]
fn fail_fast_skips_what_has_not_started() {
    let run = tasks(&[("a", PASSES), ("b", FAILS), ("c", PASSES)]).run(&["tasks", "--fail-fast", "-j", "1"]);
    run.exits(1).gives(&["a: passed", "b: failed", "c: skipped"]).explains("c", "--fail-fast");
}

#[test]
fn bad_usage_or_input_runs_nothing() {
    let project = tasks(&[("good", PASSES), ("bad", "verfy: []")]);
    project.run(&["tasks"]).exits(2).says("bad.yaml");
    project.run(&[]).exits(2).says("Usage");
    let flags = [
        ["-j", "0"],
        ["--shard", "3/2"],
        ["--shard", "0/2"],
        ["--repeat", "0"],
        ["--repeat", "4000000000"],
        ["--fail-on", "x"],
        ["--cdp-url", "localhost"],
    ];
    for [flag, value] in flags {
        project.run(&["tasks/good.yaml", flag, value]).exits(2);
    }
    assert!(!project.path("jev-results").exists());
}

#[test]
fn a_flag_beats_the_environment_which_beats_the_config() {
    let project = tasks(&[("a", FAILS), ("b", SKIPPED), ("c", SKIPPED)]).env("JEV_BROWSER", "from-the-environment");
    project.write("jev-run.yaml", "jobs: 3\nretries: 1\nout: configured\ndecider: jev\n");
    project.run(&["tasks"]).exits(2).says("TYPESAFE_API_KEY");
    project
        .run(&["tasks", "--decider", "local"])
        .exits(3)
        .says("3 at a time")
        .says("2 attempts")
        .says("from-the-environment");
    assert!(project.path("configured/results.json").exists() && !project.path("jev-results").exists());
    let flags =
        ["--decider", "local", "-j", "2", "--retries", "0", "--out", "jev-results", "--browser", "from-the-flag"];
    let run = project.run(&[&["tasks"], &flags[..]].concat());
    run.exits(3).says("2 at a time").explains("a", "from-the-flag");
    assert_eq!(run.task()["attempts"], 1);
}
