use serde_json::json;

use super::is_nowhere;
use crate::batch::Batch;
use crate::echo::Echo;
use crate::project::Project;
use crate::suite::app::{App, closed_port};

const PAGE: &str =
    "<p>Shop</p><script>document.write(`Cookies: ${document.cookie}.`); document.cookie = 'page=2'</script>";

#[test]
fn a_request_has_its_body_and_shares_cookies_with_the_page_through_redirects() {
    let (app, mut batch) = (Echo::new(PAGE), Batch::new(Project::new()));
    batch.passes(&format!(
        r#"url: {}/page
vars: {{ n: 7 }}
before:
  - http: {{ url: "/log-in?cookie=user%3D1&to=/home", form: {{ name: A & B }} }}
  - http: {{ url: "/deep/path?cookie=deep%3D3" }}
steps:
  - verify: [text: "Cookies: user=1."]
  - http:
      method: put
      url: /json?status=201
      status: 201
      headers: {{ X-Key: k }}
      json: {{ a: 1, b: "1", c: [true, null, 1.50, 007], d: "${{n}}", e: {{ f: text }}, g: "" }}
  - http: {{ url: "/text?status=404&cookie=user%3D;Max-Age%3D0", body: plain, status: 404 }}
  - http: {{ url: "/stay?to=/never", status: 302 }}
  - url: /page
verify: [text: "Cookies: page=2."]"#,
        app.url
    ));
    let task = |call: &str| format!("url: {}/page\nsteps: [http: {call}]\nverify: [text: Shop]", app.url);
    batch
        .fails(&task("{ url: '/a?status=500&say=Out of stock' }"), "01.yaml:3: GET")
        .fails(&task("{ url: '/a?status=500&say=Sorry' }"), "answered 500: Sorry");
    batch.fails(&task("{ url: /a, status: 201 }"), "answered 200, and `status` is 201");
    batch.ends(&task(&format!("{{ url: '{}' }}", closed_port())), "error", "got no answer");
    let run = batch.run(&[]);

    let (login, home, put) = (app.only("/log-in"), app.only("/home"), app.only("/json"));
    assert_eq!(
        [&login["method"], &login["body"], &home["method"], &home["headers"]["cookie"]],
        ["POST", "name=A+%26+B", "GET", "user=1"]
    );
    assert_eq!(put["body"], r#"{"a":1,"b":"1","c":[true,null,1.50,"007"],"d":"7","e":{"f":"text"},"g":""}"#);
    assert_eq!(
        [&put["method"], &put["headers"]["content-type"], &put["headers"]["x-key"]],
        ["PUT", "application/json", "k"]
    );
    let mut cookies: Vec<_> = put["headers"]["cookie"].as_str().unwrap().split("; ").collect();
    cookies.sort_unstable();
    assert_eq!(
        (cookies, &app.only("/text")["body"], app.asked("/never").len()),
        (vec!["page=2", "user=1"], &json!("plain"), 0)
    );
    let shown = &run.results["tasks"][1]["attempt_log"][0]["steps"][0]["exhibits"][0];
    assert_eq!(
        [&shown["kind"], &shown["status"], &shown["body"]],
        [&json!("http"), &json!(500), &json!("Out of stock")]
    );
}

#[test]
fn a_secret_is_sent_only_to_the_tasks_origins_even_after_a_redirect_and_no_reply_shows_it() {
    let (app, other) = (Echo::new(PAGE), Echo::new(""));
    let mut batch = Batch::new(Project::new()).env("KEY", "plum-kettle-48");
    let task = |more: &str, call: String| {
        format!("url: {}/page\n{more}\nsteps: [http: {call}]\nverify: [text: Shop]", app.url)
    };
    let (refused, key) = ("a secret was not sent to", "'${secret.KEY}'");
    batch.fails(&task("", format!("{{ url: '{}/direct', body: {key} }}", other.url)), refused);
    batch.fails(&task("", format!("{{ url: '/hop?status=307&to={}/body', json: [{key}] }}", other.url)), refused);
    batch.fails(&task("", format!("{{ url: '/hop?to={}/header', headers: {{ X-Key: {key} }} }}", other.url)), refused);
    batch.passes(&task(&format!("headers: {{ X-Key: {key} }}"), format!("{{ url: '/own?to={}/bare' }}", other.url)));
    batch.passes(&task(
        &format!("origins: ['{}']", other.url),
        format!("{{ url: '{}/allowed', body: {key} }}", other.url),
    ));
    batch.run(&[]);
    assert_eq!([&app.only("/own")["headers"]["x-key"], &other.only("/allowed")["body"]], ["plum-kettle-48"; 2]);
    assert_eq!((other.all().len(), other.only("/bare")["headers"].get("x-key")), (2, None));
    is_nowhere(&batch.project, "plum-kettle");
}

#[test]
fn after_runs_whatever_has_happened_and_a_fault_in_before_or_after_is_an_error() {
    let (app, mut batch) = (Echo::new(PAGE), Batch::new(Project::new()));
    batch.project.write("seed.yaml", "steps:\n  - http: { url: '/seed?say=41' }\n    read: { id: { output: true } }");
    let task = |name: &str, more: &str| {
        format!(
            "url: {}/page\n{more}\nafter:\n  - http: {{ url: '/gone/${{read.id}}/{name}' }}\n  - http: {{ url: /{name} }}",
            app.url
        )
    };
    let (seed, good) = ("before: [use: seed.yaml]", "verify: [text: Shop]");
    batch.passes(&task("passed", &format!("{seed}\n{good}")));
    batch.fails(&task("failed", &format!("{seed}\nverify: [text: Nothing]")), "a check failed");
    batch.fails(
        &task("late", &format!("{seed}\ntimeout: 8s\nsteps: [script: 'await new Promise(() => {{}})']\n{good}")),
        "timeout",
    );
    let broken = "before:\n  - http: { url: '/seed?status=500' }\n    read: { id: { output: true } }";
    batch.ends(&task("unseeded", &format!("{broken}\n{good}")), "error", "in `before`");
    let dirty = |verify: &str| {
        format!("url: {}/page\n{verify}\nafter: [http: {{ url: '/a?status=500' }}, http: {{ url: /next }}]", app.url)
    };
    batch.ends(&dirty(good), "error", "in `after`").fails(&dirty("verify: [text: Nothing]"), "a check failed");
    batch.run(&[]).says("warning: in `after`: 05.yaml").says("step 1 was left out, since ${read.id} was never read");
    for path in ["/gone/41/passed", "/gone/41/failed", "/gone/41/late", "/unseeded"] {
        app.only(path);
    }
    assert_eq!((app.asked("/next").len(), app.asked("/page").len()), (2, 5));

    // A front end that only opens the task owes its clean-up too.
    batch.project.run(&["look", "00.yaml"]).passes();
    assert_eq!(app.asked("/passed").len(), 2);
}

#[cfg(unix)]
#[test]
fn after_runs_on_sigint() {
    use nix::sys::signal::{Signal, kill};

    let (app, project) = (App::stalling(), Project::new());
    project.write("task.yaml", app.task("/") + "steps: [http: { url: /stall }]\nafter: [http: { url: /clean }]");
    let child = project
        .command(&["task.yaml"])
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    app.awaits("/stall");
    kill(nix::unistd::Pid::from_raw(child.id().cast_signed()), Signal::SIGINT).unwrap();
    assert_eq!((child.wait_with_output().unwrap().status.code(), app.hits("/clean")), (Some(130), 1));
}
