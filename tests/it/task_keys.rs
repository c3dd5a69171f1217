//! Every key of a task and of the config, doing its job and failing a task.

use std::net::TcpListener;

use tower_http::services::ServeDir;

use crate::batch::Batch;
use crate::project::Project;

const FORM: &str = "<title>Form</title><label>Name <input id=who value=Old></label><label>City <input id=city></label>
    <button onclick=\"out.textContent = `Saved (${who.value}) (${city.value})`\">Save</button>
    <button onclick=\"out.textContent = confirm('Sure?') ? 'Agreed' : 'Declined'\">Ask</button>
    <button onclick=\"out.textContent = 'Count ' + ++window.n\">More</button><p id=out></p><script>n = 0</script>";

/// Serves the project's `site` on a port that a task can name, until the test process ends.
fn host(project: &Project) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let (port, site) = (listener.local_addr().unwrap().port(), ServeDir::new(project.path("site")));
    let serve = async {
        axum::serve(tokio::net::TcpListener::from_std(listener)?, axum::Router::new().fallback_service(site)).await
    };
    std::thread::spawn(|| tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(serve));
    port
}

#[test]
fn steps_share_a_page_and_stop_at_the_first_that_fails() {
    let mut batch = Batch::on(FORM);
    batch.project.page("other.html", "<p>Other");
    batch
        .fails("steps:\n  - { goal: CLICK More, verify: [text: Count 2] }\n  - goal: CLICK More\nverify: [text: Count 2]", "step 1 of 2")
        .passes("steps:\n  - { goal: CLICK More, verify: [text: Count 1] }\n  - { goal: CLICK More, verify: [text: Count 2] }")
        .passes("steps:\n  - goal: CLICK More\n  - url: other.html\nverify: [text: Other]")
        .fails("steps:\n  - { goal: CLICK More, verify: [text: Count 1] }\nverify: [text: Count 5]\nverify_timeout: 1s", "Count 5");
    assert_eq!(batch.run(&[]).task()["metrics"]["actions"], 1);
}

#[test]
fn inputs_reach_every_step_and_an_empty_one_clears_its_field() {
    let mut batch = Batch::on(FORM);
    let fill = "goal: TYPE_TEXT Name; TYPE_TEXT City; CLICK Save";
    batch
        .passes(&format!("{fill}\ninputs: {{ Name: '', City: 00005 }}\nverify: [text: Saved () (00005)]"))
        .passes(&format!("inputs: {{ Name: Ada, City: Rome }}\nsteps:\n  - {fill}\n    inputs: {{ city: Oslo }}\nverify: [text: Saved (Ada) (Oslo)]"))
        .fails(&format!("{fill}\ninputs: {{ Name: Ada }}\nverify: [text: Saved]"), "blocked");
    batch.run(&[]);
}

#[test]
fn a_task_passes_only_when_the_agent_chose_done_and_the_checks_hold() {
    let mut batch = Batch::on(FORM);
    batch
        .fails("goal: CLICK More; BLOCKED\nverify: [text: Count 1]", "blocked")
        .fails("goal: CLICK More\nverify: [text: Unmistakable]", "\"done\" a check failed")
        .fails("goal: CLICK More; CLICK More; CLICK More\nmax_steps: 2\nverify: [text: Count 2]", "step_limit")
        .passes("goal: CLICK More; CLICK More\nmax_steps: 2\nverify: [text: Count 2]")
        .fails("goal: CLICK Absent\ntimeout: 500ms\nverify: [text: Count]", "timeout");
    assert_eq!(batch.run(&[]).task()["checks"][0]["ok"], true);
    assert!(batch.decider.requests().iter().all(|asked| !asked.body.to_string().contains("Unmistakable")));
}

#[test]
fn the_browser_is_set_up_as_the_task_says_else_as_the_config_does() {
    let page = "<p id=set></p><script>set.append(`${innerWidth}x${innerHeight} ${navigator.language} ${(1.5).toLocaleString()} `
        + Intl.DateTimeFormat().resolvedOptions().timeZone)</script>";
    let mut batch = Batch::on(&format!("{page}{FORM}"));
    batch
        .passes("verify: [text: 1120x780 en-US 1.5 UTC]")
        .passes("viewport: 400x600\nlocale: de-DE\ntimezone: Asia/Tokyo\nverify: [text: '400x600 de-DE 1,5 Asia/Tokyo']")
        .fails("viewport: 400x600\nlocale: de-DE\ntimezone: Asia/Tokyo\nverify: [any: [text: 1120x780, text: en-US, text: UTC]]", "none holds")
        .passes("goal: CLICK Ask\nverify: [text: Agreed]")
        .fails("goal: CLICK Ask\ndialogs: dismiss\nverify: [text: Agreed]", "a check failed");
    batch.run(&[]);

    let mut batch = Batch::on(&format!("{page}{FORM}"));
    batch.project.write("jev-run.yaml", "defaults: { viewport: 500x500, locale: fr, dialogs: dismiss }");
    batch.passes("locale: it\ngoal: CLICK Ask\nverify: [text: 500x500 it, text: Declined]").run(&[]);
}

#[test]
fn a_page_may_go_only_to_the_listed_origins() {
    let mut batch = Batch::on("");
    let other = format!("http://127.0.0.1:{}", host(&batch.project));
    batch.project.page("index.html", &format!("<a href='{other}/away.html'>Leave</a>")).page("away.html", "<p>Away");
    let leave = "goal: CLICK Leave\nverify: [text: Away]";
    batch
        .passes(leave)
        .passes(&format!("{leave}\norigins: ['{other}']"))
        .fails(&format!("{leave}\norigins: []"), "left_origins");
    batch.run(&[]);
}

#[test]
fn each_case_is_a_task_with_a_name_and_a_verdict_of_its_own() {
    let project = Project::with_page(
        "<ul><li>Tea<li>Tea<li>Rum</ul>",
        "name: Menu\ntags: [bar]\nverify_timeout: 2s\nvars: { drink: Tea, n: 2 }\ncases:\n  - { drink: Tea }\n  - { drink: Rum, n: 1 }\n  - { drink: Gin }\n\
         verify:\n  - element:\n      text: ${drink}\n      min: ${n}",
    );
    project.write("später dann.yml", "serve: site\nurl: /\nskip: not yet\ntags: [bar]\nverify: [text: Gin]");
    project.write("untagged.yaml", "serve: site\nurl: /\nverify: [text: Gin]");
    let run = project.run(&["task.yaml", ".", "--tag", "bar"]);
    let tasks = run.exits(1).results["tasks"].as_array().unwrap().iter();
    assert_eq!(
        tasks.map(|task| [&task["name"], &task["status"]].map(|value| value.as_str().unwrap())).collect::<Vec<_>>(),
        [
            ["Menu [drink=Tea]", "passed"],
            ["Menu [drink=Rum, n=1]", "passed"],
            ["Menu [drink=Gin]", "failed"],
            ["später dann", "skipped"]
        ]
    );
    assert!(run.results["tasks"][3]["message"].as_str().unwrap().contains("not yet"));
}

#[test]
fn a_relative_url_follows_the_flag_else_the_config_above_the_working_folder() {
    let project = Project::new();
    let origin = format!("http://127.0.0.1:{}", host(&project));
    project.page("shop/cart.html", "<p>Config").page("beta/cart.html", "<p>Flag");
    project.write("jev-run.yaml", "base_url: ${env.ORIGIN}/shop\nout: reports\nvars: { from: Config }\n");
    project.write("deep/task.yaml", "url: cart.html\nverify_timeout: 1s\nverify:\n  - text: ${from}");
    let run = |flags: &[&str]| {
        let mut command = project.command(&[&["task.yaml"], flags].concat());
        command.current_dir(project.path("deep")).env("ORIGIN", &origin).output().unwrap().status.code()
    };
    let beta = format!("{origin}/beta/");
    assert_eq!(run(&[]), Some(0));
    assert!(project.path("reports/results.json").exists());
    assert_eq!(run(&["--base-url", &beta]), Some(1));
    project.write("other.yaml", format!("base_url: {beta}\nvars: {{ from: Flag }}"));
    assert_eq!(run(&["--config", "../other.yaml"]), Some(0));
}

#[test]
fn files_needs_and_storage_state_are_relative_to_the_task() {
    let mut batch = Batch::on(
        "<label>Photo <input type=file onchange='out.textContent = files[0].name'></label><p id=out></p>
         <button onclick=\"localStorage.user = 'Ada'; location.reload()\">Enter</button>
         <script>document.write(`Hello ${localStorage.user} ${document.cookie}`)</script>",
    );
    batch.project.write("data/my photo.txt", "x");
    batch.project.write("data/login.yaml", "serve: ../site\nurl: /\ngoal: CLICK Enter\nverify: [text: Hello Ada]");
    batch.project.write("data/broken.yaml", "serve: ../site\nurl: /\nverify_timeout: 0\nverify: [text: Hello Ada]");
    batch.project.write(
        "data/state.json",
        r#"{"cookies": [{"name": "plan", "value": "gold", "domain": "127.0.0.1", "path": "/"}]}"#,
    );
    batch
        .passes("goal: UPLOAD Photo\nfiles: { Photo: data\\my photo.txt }\nverify: [text: my photo.txt]")
        .fails("goal: UPLOAD Photo\nfiles: { Photo: data/state.json }\nverify: [text: my photo.txt]", "a check failed")
        .passes("needs: data/login.yaml\nverify: [text: Hello Ada]")
        .ends("needs: data/broken.yaml\nverify: [text: Hello]", "skipped", "")
        .passes("storage_state: data/state.json\nverify: [text: plan=gold]")
        .fails("storage_state: data/state.json\nverify: [text: Hello Ada]", "a check failed");
    batch.run(&[]);
}
