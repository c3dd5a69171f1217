//! Every placeholder, and secrets, which must reach no output.

use std::collections::HashSet;

use jiff::Timestamp;

use crate::batch::{Batch, judge_in};
use crate::project::{Project, Run};
use crate::suite::app::App;

/// The checks of each task, as reported.
fn checks(run: &Run) -> Vec<Vec<&str>> {
    let tasks = run.results["tasks"].as_array().unwrap_or_else(|| panic!("{}", run.output)).iter();
    tasks
        .map(|task| task["checks"].as_array().unwrap().iter().map(|it| it["check"].as_str().unwrap()).collect())
        .collect()
}

#[test]
fn a_flag_beats_a_case_which_beats_vars_which_beat_the_config() {
    let mut batch = Batch::on("<p>flag case task config process file");
    batch
        .project
        .write("jev-run.yaml", "vars: { a: config, b: config, c: config, d: config, unused: '${secret.UNSET}' }");
    batch.project.write("test.env", "\u{feff}# comment\r\nexport SET=file\r\nEMPTY='file'\r\n");
    let task = "vars: { a: task, b: task, c: task }\ncases: [{ a: case, b: case }]\nverify:\n  - text: ${a} ${b} ${c} ${d} ${env.SET} ${env.EMPTY}";
    batch.passes(task).fails("verify:\n  - text: ${d} ${a}", "text: config flag");
    batch.env("SET", "process").env("EMPTY", "").run(&[
        "--var",
        "a=first",
        "--var",
        "a=flag",
        "--env-file",
        "test.env",
    ]);
}

#[test]
fn a_placeholder_is_replaced_once_and_is_literal_in_a_regex() {
    judge_in(
        Batch::on("<p>$5 ${a} $$ 1+1 (x) ab").env("RAW", "${a}"),
        "vars: { a: b, sum: 1+1 (x), dots: 'a.', nested: '${env.RAW}' }",
        &["text: $5 $${a} $$", "text: ${env.RAW}", "text: ${nested}", "text_matches: ${sum} a${a}+$"],
        &[("text_matches: ${dots}", "not found"), ("text: $${sum}", ""), ("no_text: ${env.RAW}", "the page has")],
    );
}

#[test]
fn dates_count_from_today_in_the_tasks_time_zone() {
    let mut batch = Batch::on("<p>2028-02-28 2028-02-29 2027-12-30 March 29, 2028");
    batch.passes("verify:\n  - text: ${today} ${today+1d} ${today-60d} ${today+30d:%B %-d, %Y}");
    batch.fails("verify:\n  - text: ${today+2d}", "text: 2028-03-01").run(&["--today", "2028-02-28"]);

    // These zones are 25 hours apart, so their dates always differ.
    let zones = ["Pacific/Kiritimati", "Pacific/Pago_Pago"];
    let now = || zones.map(|zone| format!("no_text: {}", Timestamp::now().in_tz(zone).unwrap().date()));
    let mut batch = Batch::on("<p>No date");
    for zone in zones {
        batch.passes(&format!("timezone: {zone}\nverify:\n  - no_text: ${{today}}"));
    }
    let (before, run, after) = (now(), batch.run(&[]), now());
    assert!(checks(&run).concat() == before || checks(&run).concat() == after, "{:?}", checks(&run));
}

#[test]
fn the_run_has_one_id_and_each_attempt_has_its_own() {
    let mut batch = Batch::on("<input aria-label=Name><body><script>document.body.append(location.search)</script>");
    batch.passes(
        "serve: site\nurl: /?${id}\nvars: { id: 'u${attempt.id}' }\ngoal: TYPE_TEXT Name\ninputs:\n  Name: ${id}\n\
         verify:\n  - no_text: ${run.id}\n  - text: u${attempt.id}\n  - field: { label: Name, value: '${id}' }",
    );
    let runs = [batch.run(&["--repeat", "2"]), batch.run(&[])];
    let reported: Vec<_> = runs.iter().flat_map(checks).collect();
    let distinct = |check: usize| reported.iter().map(|checks| checks[check]).collect::<HashSet<_>>().len();
    assert_eq!((distinct(0), distinct(1)), (2, 3), "{reported:?}");
}

#[test]
fn a_task_whose_secret_is_unset_does_not_run() {
    let project = Project::with_page("<p>Hi", "verify:\n  - use: shared.yaml").env("TOKEN", "");
    project.write("shared.yaml", "verify:\n  - no_text: ${secret.TOKEN}");
    assert_eq!(project.run_task().exits(3).says("TOKEN").says("--skip-missing-secrets").task()["status"], "error");
    assert_eq!(project.run(&["task.yaml", "--skip-missing-secrets"]).passes().task()["status"], "skipped");
    project.run(&["check", "task.yaml"]).passes().says("not set: TOKEN");
}

/// No encoding changes its words, so a search for them finds every encoding of it, and every cut-off part.
const SECRET: &str = "Qzxv  kwjy&Vbnq \"é/<Jxwk>%41+\\Zqyw";
const WORDS: [&str; 5] = ["qzxv", "kwjy", "vbnq", "jxwk", "zqyw"];

const ECHO: &str = "<form onsubmit='event.preventDefault(); echo(pw.value)'><label>Token <input id=pw></label><button>Send</button></form>
    <div id=out></div><script>
    function echo(text) {
      const html = Object.assign(document.createElement('p'), { textContent: text }).innerHTML;
      const query = new URLSearchParams({ text });
      const spellings = [text, html, JSON.stringify(text), encodeURI(text), encodeURIComponent(text), escape(text), query,
        encodeURIComponent(query), JSON.stringify(html), text.toUpperCase()];
      for (const [n, spelling] of spellings.entries()) {
        out.append(Object.assign(document.createElement('button'), { textContent: 'x'.repeat(n * 17) + ' Got ' + spelling }));
      }
      out.append(Object.assign(document.createElement('a'), { textContent: 'Again', href: '?again=' + text }));
      document.title = 'For ' + text;
      history.pushState(0, '', '/' + text + '?' + query + '#' + text);
      fetch('/missing?raw=' + text);
      console.error(text);
      alert('y'.repeat(150) + text);
      throw new Error('Refused ' + JSON.stringify({ text }));
    }</script>";

#[test]
fn a_secret_that_the_page_echoes_reaches_no_output_and_no_decider() {
    let mut batch = Batch::on(ECHO).env("TOKEN", SECRET);
    let send = "goal: TYPE_TEXT Token; CLICK Send\ninputs:\n  Token: ${secret.TOKEN}\nverify:\n  - ";
    let holding = [
        "text: Got ${secret.TOKEN}",
        "title: For ${secret.TOKEN}",
        "dialog: ${secret.TOKEN}",
        "text_matches: Got ${secret.TOKEN}",
        "field: { label: Token, value: '${secret.TOKEN}' }",
    ];
    let failing = [
        "no_text: ${secret.TOKEN}",
        "no_text: Got",
        "text: Gut ${secret.TOKEN}",
        "text: xxx Get",
        "text_matches: ^$",
        "title: Other",
        "url: /other?${secret.TOKEN}",
        "url_matches: other",
        "field: { label: Token, value: other }",
        "dialog: Other",
        "element: { role: button, count: 1 }",
        "element: { role: button, each_contains: Other }",
        "request: { method: PUT }",
        "no_page_errors: true",
        "any: [title: Other]",
    ];
    batch
        .fails(&format!("{send}{}", failing.join("\n  - ")), "15 checks failed")
        .passes(&format!("{send}{}", holding.join("\n  - ")));
    let run = batch.run(&["--trace", "on"]);
    run.says("For ${secret.TOKEN}");

    let mut outputs = vec![("the console".to_owned(), run.output.into_bytes())];
    outputs.extend(
        batch.decider.requests().iter().map(|asked| ("a request".to_owned(), asked.body.to_string().into_bytes())),
    );
    let files = walkdir::WalkDir::new(batch.project.path("jev-results")).into_iter().map(Result::unwrap);
    let files = files.filter(|entry| entry.file_type().is_file());
    outputs.extend(files.map(|file| (file.path().display().to_string(), std::fs::read(file.path()).unwrap())));
    let pictures = regex::Regex::new("base64,[A-Za-z0-9+/=]+").unwrap();
    for (name, bytes) in outputs.iter().filter(|(name, _)| !name.ends_with(".jpg")) {
        let text = pictures.replace_all(&String::from_utf8_lossy(bytes), "").to_lowercase();
        let leak = text.lines().find(|line| WORDS.iter().any(|word| line.contains(word)));
        assert_eq!(leak, None, "in {name}");
    }
    // One for each task: the empty form, before anything was typed.
    assert_eq!(outputs.iter().filter(|(name, _)| name.ends_with(".jpg")).count(), 2);
}

#[test]
fn a_secret_in_a_query_is_encoded_and_compared_by_its_real_value() {
    let mut batch = Batch::on(
        "<body><script>document.body.append('Key ' + new URLSearchParams(location.search).get('key'))</script>",
    );
    let open = "serve: site\nurl: /?key=${secret.A}\nverify:\n  - ";
    batch.passes(&format!("{open}text: Key ${{secret.A}}\n  - url: /?key=${{secret.A}}"));
    batch
        .fails(&format!("{open}text: Key ${{secret.B}}"), "Key ${secret.A}")
        .fails(&format!("{open}text: Key $${{secret.A}}"), "");
    batch.env("A", "one & two#3").env("B", "other value").run(&[]);
}

#[test]
fn a_secret_can_be_the_password_of_an_address() {
    let (app, project) = (App::stalling(), Project::new().env("PASSWORD", "12/Qzxv#@ x"));
    project.write("task.yaml", app.task("/in").replace("://", "://ada:${secret.PASSWORD}@"));
    project.run_task().passes();
    assert_eq!(app.hits("/in"), 1);
    assert!(!project.read("jev-results/results.json").contains("Qzxv"));
}

#[test]
fn an_input_error_never_shows_a_secret() {
    let project = Project::new().env("TOKEN", "Qzxv:(");
    project.write(
        "task.yaml",
        "url: ${secret.TOKEN}\ntimeout: ${secret.TOKEN}\nverify:\n  - text_matches: (${secret.TOKEN}",
    );
    project.write("test.env", "A=1\nPASSWORD=\"Qzxv\n");
    let (task, env) = (project.run_task(), project.run(&["task.yaml", "--env-file", "test.env"]));
    task.exits(2).says("3 input errors");
    env.exits(2).says("test.env:2");
    assert!(!(task.output + &env.output).to_lowercase().contains("qzxv"));
}
