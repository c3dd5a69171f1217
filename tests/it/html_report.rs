//! `index.html`, tested by jev-run itself in a real browser.

use crate::project::{Project, Run};
use crate::system_one::SystemOne;

/// Markup that would end any element around it, and change the title if it ran.
pub const HOSTILE: &str = "</script></textarea><!--<img src=x onerror=document.title=666><marquee>boom";

/// A script that says whether the outlined element is within the window.
pub const IN_SIGHT: &str = "const { top, bottom } = document.querySelector(\".box.chosen\").getBoundingClientRect(); \
                            return top >= 0 && bottom <= innerHeight";

pub fn escaped(text: &str) -> String {
    text.replace('<', "&lt;")
}

const FORM: &str = "<title>Shop</title><p id=said>Nothing yet</p><button>Cancel</button>
    <button onclick=\"said.textContent='Saved'\">Save</button>";

fn task(name: &str, rest: &str) -> String {
    format!("name: '{name}'\nserve: ../site\nurl: /\nverify_timeout: 100ms\n{rest}\n")
}

/// Runs each of these tasks on the report in `jev-results`.
#[track_caller]
pub fn inspect(project: &Project, tasks: &[(&str, String)]) {
    for (number, (url, task)) in tasks.iter().enumerate() {
        let head = format!("serve: ../jev-results\nurl: '/index.html{url}'\nverify_timeout: 20s");
        project.write(&format!("viewer/{number}.yaml"), format!("{head}\n{task}\n"));
    }
    let output = project.command(&["viewer", "--out", "viewed", "--decider", "local"]).output().unwrap();
    Run::new(&output, &project.path("viewed")).passes();
}

pub fn verify(checks: &[&str]) -> String {
    let checks = checks.iter().chain(&["no_page_errors: true"]);
    format!("verify:{}", checks.map(|check| format!("\n  - {check}")).collect::<String>())
}

#[test]
fn the_report_opens_on_the_cause_of_a_failure_and_can_be_searched_and_filtered() {
    let project = Project::new();
    project
        .page("index.html", &format!("{FORM}<script>console.error('stock is low'); fetch('/gone')</script>"))
        .write("tasks/a.yaml", task("Opens", "tags: [smoke]\nverify: [{title: Shop}]"))
        .write("tasks/b.yaml", task("Saves", "goal: Click \"Save\"\nverify: [{text: Saved}, {title: Receipt}]"))
        .write("tasks/c.yaml", task("Refunds", "skip: not built yet\nverify: [{title: Shop}]"));
    project.run(&["tasks", "--trace", "on"]).exits(1);
    let rows = |count| format!("element: {{css: '#tasks a', count: {count}}}");
    let first = [
        "title: 1 failed, 1 passed, 1 skipped · jev-run",
        "element: {css: '#tasks li:first-child', each_contains: Saves}",
        "element: {css: .cause, each_contains: '1 check failed Expected title: Receipt'}",
        "element: {css: .cause .observed, each_contains: Shop}",
        "element: {css: .cause, each_contains: 'button \"Save\"'}",
        "request: {url_matches: last.jpg, status: 200}",
        "element: {css: .timeline .screen img}",
        "element: {css: .timeline .box.chosen, count: 1}",
        "element: {css: .elements .chosen, each_contains: Save}",
        "element: {css: .bars .chosen, count: 2}",
        "text: Where the time went",
        "text: stock is low",
        "text: /gone → 404",
    ];
    inspect(
        &project,
        &[
            ("", verify(&first)),
            ("#c", verify(&["element: {css: .cause, text: Skipped not built yet}"])),
            ("#nothing", verify(&["text: This run has no task \"nothing\""])),
            ("", format!("goal: Type \"smoke\" into Search\n{}", verify(&[&rows(1), "text: Opens"]))),
            ("", format!("goal: Click \"Skipped 1\"\n{}", verify(&[&rows(1), "text: Refunds"]))),
            ("", format!("goal: Click \"Refunds\", then press ArrowUp\n{}", verify(&["url: '#a'"]))),
            (
                "#b",
                format!("viewport: 400x800\ngoal: Click \"All tasks\"\n{}", verify(&[&rows(3), "no_text: Timeline"])),
            ),
        ],
    );
}

#[test]
fn hostile_text_stays_text_in_the_report() {
    let (project, shown) = (Project::new(), escaped(HOSTILE));
    let script = format!("console.error({})", serde_json::json!(HOSTILE).to_string().replace('<', "\\x3c"));
    let page = format!("<title>{shown}</title><button>Go</button><button>{shown}</button><script>{script}</script>");
    let rest = format!("tags: ['{HOSTILE}']\ngoal: Click \"Go\"\nverify: [{{text: 'no {HOSTILE}'}}]");
    project.page("index.html", &page).write("tasks/a.yaml", task(HOSTILE, &rest)).run(&["tasks"]).exits(1);
    let places = ["h2", "#tasks a", ".cause", ".checks", ".timeline figcaption", ".elements", ".sketch"];
    let mut checks: Vec<_> = places.map(|css| format!("element: {{css: '{css}', each_contains: '{HOSTILE}'}}")).into();
    checks.extend(["title: 1 failed · jev-run".to_owned(), "element: {css: marquee, count: 0}".to_owned()]);
    inspect(&project, &[("", verify(&checks.iter().map(String::as_str).collect::<Vec<_>>()))]);
}

#[test]
fn merge_rebuilds_the_report_with_each_attempt_and_what_the_model_cost() {
    let jev = SystemOne::following(&["CLICK Save"]);
    let project = jev.decides_for(Project::new());
    project
        .page("index.html", FORM)
        .write("tasks/a.yaml", task("Saves", "goal: Save\nverify: [{text: Saved}]"))
        .write("tasks/b.yaml", task("Pays", "goal: Save\nverify: [{text: Paid}]"));
    for (shard, out) in [("1/2", "one"), ("2/2", "two")] {
        project.run(&["tasks", "--retries", "1", "--shard", shard, "--out", out]);
    }
    project.run(&["merge", "one", "two", "--out", "jev-results"]).says("1 failed");
    let saved = "element: {css: .entry, each_contains: 'button \"Save\"', name_contains: CLICK}";
    inspect(
        &project,
        &[
            ("#a", verify(&[saved, "text: 2 model requests", r"text_matches: '[1-9][\d,]* tokens in'"])),
            ("#b", format!("goal: Click \"Attempt 1\"\n{}", verify(&[saved, "request: {url_matches: b-1/trace.js}"]))),
        ],
    );
}

#[test]
fn the_report_shows_replies_values_downloads_and_the_pictures_of_a_screenshot() {
    let page = |colour: &str| format!("<body bgcolor={colour}><a href=note.txt download>Export</a>");
    let task = "viewport: 200x100
verify_timeout: 2s
before: [{ name: Seed, http: { url: /note.txt }, read: { word: { output: true, matches: boom } } }]
steps: [{ script: return 6 * 7, do: Click link \"Export\", verify: [download: { name: note.txt }] }]
verify: [screenshot: { file: page.png }]";
    let project = Project::with_page(&page("teal"), task);
    project.write("site/note.txt", HOSTILE).run(&["task.yaml", "--update-screenshots"]).passes();
    project.page("index.html", &page("navy")).run_task().exits(1);
    let checks = [
        "text: Seed",
        &format!("element: {{css: .exhibits pre, text: '{HOSTILE}'}}"),
        "text: word = boom",
        "text: returned 42",
        "element: {role: link, name: Save, attribute: {href: ./traces/task-1/check-2-download.txt}}",
        "element: {css: .cause .pictures figcaption, texts: [Expected, Actual, Difference]}",
        "request: {url_matches: difference.png, status: 200}",
    ];
    inspect(&project, &[("", format!("do: Click text containing \"note.txt → 200\"\n{}", verify(&checks)))]);
}

#[test]
fn a_report_without_its_traces_still_gives_the_cause() {
    let project = Project::with_page(FORM, "verify_timeout: 100ms\ngoal: Click \"Save\"\nverify: [{text: Paid}]");
    project.run_task().exits(1);
    std::fs::remove_dir_all(project.path("jev-results/traces")).unwrap();
    inspect(&project, &[("", verify(&["text: 1 check failed", "text: is missing"]))]);
}

#[test]
fn a_page_that_shows_a_secret_is_sketched_and_not_pictured() {
    let task = "verify_timeout: 100ms\ngoal: Click \"Save\"\nverify: [{text: 'Paid ${secret.WORD}'}]";
    let project = Project::with_page(&format!("{FORM}<button>swordfish</button>"), task).env("WORD", "swordfish");
    project.run(&["task.yaml", "--trace", "on"]).exits(1);
    for file in ["index.html", "traces/task-1/trace.js"] {
        assert!(!project.read(&format!("jev-results/{file}")).contains("swordfish"), "{file}");
    }
    let sketch = "element: {css: .sketch, each_contains: '$${secret.WORD}'}";
    inspect(
        &project,
        &[("", verify(&[sketch, "element: {css: img, count: 0}", "text: Withheld, because the page may"]))],
    );
}

#[test]
fn a_target_below_the_fold_is_outlined_where_its_screenshot_has_it_and_the_picture_can_be_enlarged() {
    let button =
        "<button style='position:absolute;top:3000px;left:200px' onclick=\"document.title='Saved'\">Save</button>";
    let page = format!("<div style='height:6000px'><a href=#>Top</a></div>{button}");
    let project = Project::with_page(&page, "goal: Click \"Save\"\nverify: [title: Saved]");
    let run = project.run(&["task.yaml", "--trace", "on"]);
    let [decided, scrolled] = [0, 1].map(|at| &run.passes().trace[at]["elements"]);
    assert_eq!((&decided[0]["states"][0], &decided[1]["rect"]), (&"offscreen".into(), &scrolled[1]["rect"]));
    let wide = "script: 'return document.querySelector(\"dialog .screen\").offsetWidth > 1000'";
    let checks = verify(&["element: {css: dialog .box.chosen, count: 1}", wide]);
    inspect(&project, &[("", format!("do: Click button \"Enlarge\"\n{checks}"))]);
}

#[test]
fn a_blocked_task_shows_its_goals_line_the_steps_that_never_ran_and_where_a_verifiers_check_is_written() {
    let steps = "verify_timeout: 100ms\nsteps:\n- verify: [use: shop.yaml]\n- goal: Click \"Refund\"\n- goal: Click \"Save\"\n  \
                 verify: [text: Saved]";
    let project = Project::with_page(FORM, steps);
    project.write("shop.yaml", "# The shop is open.\nverify:\n  - title: Shop").run_task().fails_with("blocked");
    let checks = [
        "element: {css: .clues, each_contains: 'Stopped at task.yaml:6'}",
        "element: {css: .not-run, each_contains: 'Step 3 · not run Click \"Save\" Line 7'}",
        "text: 'shop.yaml:3, used at line 5'",
    ];
    inspect(&project, &[("", verify(&checks))]);
}

#[test]
fn a_click_that_hangs_the_page_until_the_timeout_is_in_the_timeline() {
    let project = Project::with_page("<button onclick='for (;;);'>Save</button>", "");
    // The time may run out before the click on a busy machine, or after the wait for its answer on an idle one.
    let clicked = (2..=8).any(|seconds| {
        project.write(
            "task.yaml",
            format!("serve: site\nurl: /\ntimeout: {seconds}s\ndo: Click button \"Save\"\nverify: [text: Saved]"),
        );
        project.run_task().fails_with("timeout").task()["metrics"]["decisions"] != 0
    });
    assert!(clicked);
    let checks = ["element: {css: .entry, each_contains: 'button \"Save\"'}", "text: 1 action", "no_text: is missing"];
    inspect(&project, &[("", verify(&checks))]);
}

#[test]
fn the_healed_card_advises_record_only_until_the_lock_file_is_updated() {
    let project = Project::with_page(FORM, "verify_timeout: 300ms\ngoal: Click Save\nverify: [text: Saved]");
    project.run(&["task.yaml", "--record"]).passes();
    project.page("index.html", &FORM.replace(">Save<", ">Save now<")).run_task().passes();
    inspect(&project, &[("", verify(&["text: Run with --record"]))]);
    project.run(&["task.yaml", "--record"]).passes();
    inspect(&project, &[("", verify(&["text: has been updated", "no_text: Run with --record"]))]);
}

#[test]
fn numbers_hide_no_element_and_the_arrow_keys_keep_the_outline_in_sight() {
    let boxes: String = (1..=42).map(|day| format!("<input type=checkbox aria-label='Day {day}'>")).collect();
    let page = format!("<div style='width:160px'>{boxes}</div><div style='height:560px'></div>{FORM}");
    let project =
        Project::with_page(&page, "do: [Tick checkbox \"Day 9\", Click button \"Save\"]\nverify: [text: Saved]");
    project.run(&["task.yaml", "--trace", "on"]).passes();
    let apart = "script: 'const all = (css) => [...document.querySelectorAll(css)].map((it) => it.getBoundingClientRect()); \
        const hides = (a, b) => Math.min(a.right, b.right) - Math.max(a.x, b.x) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.y, b.y) > 2; \
        return all(\".box:not(.chosen) b\").every((badge) => !all(\".box\").some((box) => hides(badge, box)))'";
    let checks =
        verify(&[apart, &format!("script: '{IN_SIGHT}'"), "element: {css: .elements .chosen, each_contains: Save}"]);
    let keys = "do: Press \"ArrowDown\" in button containing \"Day 9\"";
    inspect(&project, &[("", format!("viewport: 1366x650\n{keys}\n{checks}"))]);
}

#[test]
fn all_tasks_on_a_phone_goes_back_to_the_place_in_the_list() {
    let project = Project::new();
    project.page("index.html", FORM);
    for number in 10..60 {
        project.write(
            &format!("tasks/{number}.yaml"),
            task(&format!("Task {number}"), "skip: later\nverify: [title: Shop]"),
        );
    }
    project.run(&["tasks"]).passes();
    let steps = "viewport: 400x700\ndo: [Click link containing \"Task 47\", Click link containing \"All tasks\"]";
    let there =
        "script: 'const { top } = document.activeElement.getBoundingClientRect(); return top > 0 && top < innerHeight'";
    let checks = verify(&["element: {role: link, name_contains: Task 47, focused: true}", there]);
    inspect(&project, &[("", format!("{steps}\n{checks}"))]);
}
