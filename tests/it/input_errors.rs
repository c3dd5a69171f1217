//! Bad input is refused before anything runs, at its line and with the mend.

use crate::project::Project;

const START: &str = "url: http://127.0.0.1/\n";

/// Each case is a file, the line of its one error, and what that must say.
#[track_caller]
fn refuses(project: &Project, cases: &[(String, usize, &str)]) {
    let names: Vec<String> = (0..cases.len()).map(|number| format!("t{number:02}.yaml")).collect();
    for (name, (text, ..)) in names.iter().zip(cases) {
        project.write(name, text);
    }
    let run = project.run(&names.iter().map(String::as_str).collect::<Vec<_>>());
    run.exits(2);
    for (name, (text, line, says)) in names.iter().zip(cases) {
        let errors: Vec<&str> = run.output.split("  × ").filter(|error| error.starts_with(name)).collect();
        let fits = |error: &str| error.starts_with(&format!("{name}:{line}:")) && error.contains(says);
        assert!(
            matches!(errors[..], [error] if fits(error)),
            "{text:.500}\nmust say {says:?} at line {line}:\n{}",
            errors.concat()
        );
    }
    assert!(!project.path("jev-results").exists());
}

fn key(line: &str, says: &'static str) -> (String, usize, &'static str) {
    (format!("{START}{line}\nverify: [text: a]"), 2, says)
}

fn check(line: &str, says: &'static str) -> (String, usize, &'static str) {
    (format!("{START}verify:\n  - {line}"), 3 + line.matches('\n').count(), says)
}

#[test]
fn a_wrong_key_is_refused() {
    let file = |text: &str, line, says| (text.to_owned(), line, says);
    refuses(
        &Project::new(),
        &[
            key("timout: 5", "did you mean `timeout`?"),
            key("maxSteps: 5", "did you mean `max_steps`?"),
            key("url: /again", "duplicate key `url`"),
            key("goal:", "`goal` has no value"),
            key("goal: ' '", "empty"),
            key("goal: Open order #12", "just `Open order`"),
            key(&format!("goal: Type {} into Notes", "so long ".repeat(1250)), "10000 characters at most"),
            key("timeout: soon", "such as 90s"),
            key("timeout: 0", "no time"),
            key("verify_timeout: -1", "such as 90s"),
            key("max_steps: 0", "1 or more"),
            key("viewport: 1120", "WIDTHxHEIGHT"),
            key("locale: English (US)", "language tag"),
            key("timezone: Mars/Base", "Europe/Lisbon"),
            key("dialogs: ignore", "accept or dismiss"),
            key("origins: [example.com]", "https://example.com"),
            key("origins: ['https://example.com/app']", "without a path"),
            key("expect_status: 4040", "100 to 599"),
            key("allow_vacuous: yes", "true or false"),
            key("tags: smoke", "expected a list"),
            key("skip: false", "remove `skip`"),
            key("version: 2\nshiny: new", "upgrade jev-run"),
            key("version: one", "expected 1"),
            key("serve: nowhere", "no folder nowhere"),
            key("needs: nowhere.yaml", "no file nowhere.yaml"),
            key("storage_state: nowhere.json", "no file nowhere.json"),
            key("storage_state: t00.yaml", "not JSON"),
            key("files: { Photo: nowhere.png }\ngoal: Upload", "no file nowhere.png"),
            key("inputs: { Name: Ada }", "without a goal"),
            key("goal: Go\nsteps: [goal: Go]", "not both"),
            key("steps: []", "empty"),
            key("cases: []", "empty"),
            key("cases: [{ a: 1 }, { a: 1 }]", "repeats"),
            key("cases: [citty: Rome]\nvars: { city: Oslo }\ngoal: ${city}", "did you mean `city`?"),
            key("vars: { today: x }", "--today"),
            key("vars: { a: '${b}', b: x }", "a variable's value cannot use"),
            file("goal: Go\nverify: [text: a]", 1, "`url` is missing"),
            file("url: /cart\nverify: [text: a]", 1, "--base-url"),
            file("url: localhost:3000\nverify: [text: a]", 1, "http://"),
            file(START, 1, "`verify` is missing"),
            file(
                "url: http://127.0.0.1/\nsteps:\n  - { goal: a, verify: [text: a] }\n  - goal: b",
                4,
                "`verify` is missing",
            ),
            file("url: http://127.0.0.1/\nverify: []", 2, "empty"),
            file("```yaml\nurl: /\n```", 1, "code fence"),
            file("name:\u{a0}Pasted\nurl: /", 1, "no-break"),
            key("goal：Go", "full-width colon"),
            check("text:\u{a0}Pasted", "no-break"),
            file("# nothing\n", 1, "the file is empty"),
            file("- url: /", 1, "at the top of the file"),
            file("url: /\n---\nurl: /", 3, "a second document"),
        ],
    );
}

#[test]
fn a_check_that_would_not_mean_what_it_says_is_refused() {
    let project = Project::new();
    project.write("stay.yaml", "params: [city]\nvars: { nights: 1 }\nverify:\n  - text: ${city} ${nights}");
    refuses(
        &project,
        &[
            check("txt: a", "did you mean `text`?"),
            check("text: ''", "empty"),
            check("no_text: \"\\u200e \"", "empty"),
            check("text: Order #12 sent", "just `Order`"),
            check("element:\n      css: #total", "put the value in quotes"),
            check("text: !Warning sent", "for a tag"),
            check("text: ! Careful", "for a tag"),
            check("text: &copy; 2031 Acme", "for an anchor"),
            check("text: [Draft]", "needs quotes"),
            check("text: Total: 5", "needs quotes"),
            check("text: *Required", "needs quotes"),
            check("text: a\n    no_text: b", "its own `- `"),
            check("text_matches: \"\\d\"", "single quotes"),
            check("url_matches: (a", "unclosed group"),
            check("title_matches: Orders |", "always holds"),
            check("text_matches: '[0-9]*'", "always holds"),
            check("url: http://", "not a URL"),
            check("field: { label: A, value: Doe, John }", "a comma"),
            check("field: { label: A, value: ${a} }", "needs quotes"),
            check("field: { label: A }", "`value` or `checked`"),
            check("field: { value: a }", "`label`"),
            check("field: { label: A, label_contains: A, value: a }", "not both"),
            check("element: { count: 0 }", "needs `role`"),
            check("element: { role: buton, count: 0 }", "did you mean `button`?"),
            check("element: { role: row, min: 0 }", "always holds"),
            check("element: { role: row, min: 1, count: 2 }", "not both"),
            check("element: { role: row, count: 0, each_contains: a }", "checks nothing"),
            check("request: {}", "empty"),
            check("no_page_errors: false", "checks nothing"),
            check("any: []", "empty"),
            check("with: { a: b }", "belongs to a `use`"),
            check("use: stay.yml", "did you mean `stay.yaml`?"),
            check("use: stay.yaml", "needs `city`"),
            check("{ use: stay.yaml, with: { city: a, night: 2 } }", "did you mean `nights`?"),
            check("text: ${nope}", "unknown variable `nope`"),
            check("text: ${secrets.A}", "did you mean `secret.A`?"),
            check("text: ${env.JEV_NEVER_SET}", "is not set"),
            check("text: ${today+1y}", "days"),
            check("text: ${today:%H}", "not a date format"),
            check("text: ${today+99999999d}", "beyond the calendar"),
            check("text: ${a", "not closed"),
        ],
    );
}

#[test]
fn all_errors_of_all_files_are_shown_at_once() {
    let project = Project::new();
    project.write("a.yaml", "ulr: /\ntimeout: soon\nverify:\n  - text: ${x}\n  - use: shared/v.yaml\n");
    project.write("b.yaml", format!("{START}verify:\n\t- text: a\n")).write("shared/v.yaml", "verify:\n  - titel: a\n");
    let run = project.run(&["a.yaml", "b.yaml", "c.yaml"]);
    run.exits(2)
        .says("a.yaml:1:")
        .says("a.yaml:2:")
        .says("a.yaml:4:")
        .says("v.yaml:2:")
        .says("no file or folder c.yaml");
    run.says("b.yaml:3: this line is indented with a tab")
        .says("6 input errors")
        .says(" 4 │   - text: ${x}\n   ·           ────\n");
}

#[test]
fn a_wrong_config_is_refused() {
    let project = Project::with_page("", "verify: [text: a]");
    project.write("jev-run.yaml", "retrys: 1\njobs: 0\ntrace: all\ndefaults: { goal: Go }\nserver: { command: run }\n");
    project
        .run_task()
        .exits(2)
        .says("did you mean `retries`?")
        .says("jev-run.yaml:2:")
        .says("on, failures or off")
        .says("`goal`");
    project.write("jev-run.yaml", "server: { command: run }").run_task().exits(2).says("needs `ready_url`");
    project.write("jev-run.yaml", "version: 2").run_task().exits(2).says("upgrade jev-run");
    project.write("jev-run.yaml", "# nothing yet\n").run(&["check", "."]).passes();
    project.run(&["task.yaml", "--config", "absent.yaml"]).exits(2).says("absent.yaml");
}

#[test]
fn cycles_are_refused() {
    let project = Project::new();
    project.write("a.yaml", key("needs: b.yaml", "").0).write("b.yaml", key("needs: ./a.yaml", "").0);
    project
        .write("c.yaml", check("use: v.yaml", "").0)
        .write("v.yaml", "verify: [use: w.yaml]")
        .write("w.yaml", "verify: [use: v.yaml]");
    project.write("d.yaml", key("needs: e.yaml", "").0).write("e.yaml", key("cases: [a: 1, a: 2]", "").0);
    let run = project.run(&["check", "."]);
    run.exits(2)
        .says("a.yaml needs b.yaml needs a.yaml")
        .says("v.yaml uses w.yaml uses v.yaml")
        .says("2 cases")
        .says("3 input errors");
}

#[test]
fn input_past_a_limit_is_refused() {
    let project = Project::new();
    let aliases: String = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}], ", n - 1)).collect();
    let cases: String = (0..=1000).map(|n| format!("a: {n}, ")).collect();
    refuses(
        &project,
        &[
            key(&format!("tags: {}{}", "[".repeat(40), "]".repeat(40)), "limit of 32 levels"),
            key(&format!("vars: {{ a0: &a0 x, {aliases} }}"), "limit of 100000 values"),
            key(&format!("tags: [&a {}, {}]", "x".repeat(100_000), "*a, ".repeat(1000)), "limit of 32 MiB"),
            key(&format!("cases: [{cases}]"), "limit of 1000"),
        ],
    );
    let refusal = |task: String, says: &str| {
        project.write("task.yaml", task).run(&["check", "task.yaml"]).exits(2).says(says);
    };
    refusal("#".repeat(1 << 20) + "\n", "limit of 1 MiB");
    for n in 0..20 {
        let next = format!("{}.yaml", n + 1);
        project.write(&format!("deep{n}.yaml"), format!("verify: [use: deep{next}]"));
        project.write(&format!("chain{n}.yaml"), key(&format!("needs: chain{next}"), "").0);
        project.write(&format!("wide{n}.yaml"), format!("verify: [{}]", format!("use: wide{next}, ").repeat(9)));
        project.write(
            &format!("long{n}.yaml"),
            format!("verify: [{{ use: long{next}, with: {{ a: '{}' }} }}]", "${a}".repeat(9)),
        );
    }
    project.write("wide12.yaml", "verify: [text: a]");
    refusal(check("use: deep0.yaml", "").0, "deeper than the limit of 16");
    refusal(key("needs: chain0.yaml", "").0, "deeper than the limit of 16");
    refusal(check("use: wide0.yaml", "").0, "limit of 32 MiB");
    refusal(check("{ use: long0.yaml, with: { a: x } }", "").0, "limit of 32 MiB");
}

#[test]
fn a_file_cannot_send_escapes_to_the_terminal() {
    let project = Project::new();
    project.write("a.yaml", format!("{START}\"\\e[2J\": a\nverify: [text: a]")).write("b.yaml", "url: \u{1b}[2J\n");
    assert!(!project.run(&["check", "."]).exits(2).says("2 input errors").output.contains('\u{1b}'));
}
