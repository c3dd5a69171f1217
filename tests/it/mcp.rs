//! `jev-run mcp`, over its standard input and output. tests/mcp-client has the test with the official client.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::project::Project;

struct Client {
    child: Child,
    replies: BufReader<ChildStdout>,
    /// All that the server has said.
    heard: String,
}

impl Client {
    fn start(project: &Project) -> Self {
        let mut child = project.command(&["mcp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { replies: BufReader::new(child.stdout.take().unwrap()), child, heard: String::new() };
        let me = json!({ "name": "test", "version": "1" });
        client.ask("initialize", &json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": me }));
        client.send(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        client
    }

    fn send(&mut self, message: &Value) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn ask(&mut self, method: &str, params: &Value) -> Value {
        self.send(&json!({ "jsonrpc": "2.0", "id": self.heard.len(), "method": method, "params": params }));
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        self.heard += &line;
        serde_json::from_str::<Value>(&line).unwrap()["result"].take()
    }

    #[track_caller]
    fn expect(&mut self, error: bool, tool: &str, arguments: &Value) -> String {
        let result = self.ask("tools/call", &json!({ "name": tool, "arguments": arguments }));
        let text = result["content"][0]["text"].as_str().unwrap_or_default();
        assert_eq!(result["isError"], error, "{tool} {arguments}: {text}");
        text.to_owned()
    }

    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value) -> String {
        self.expect(false, tool, &arguments)
    }

    #[track_caller]
    fn refuses(&mut self, tool: &str, arguments: Value, because: &str) {
        let reply = self.expect(true, tool, &arguments);
        assert!(reply.contains(because), "{tool} {arguments}: {reply}");
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let status = self.child.wait().unwrap();
        assert!(status.success() || std::thread::panicking(), "{status}");
    }
}

const STUB: &str = "verify_timeout: 200ms\nverify: [title: Desk]";

#[test]
fn an_agent_writes_the_hotel_task_which_passes_and_fails_on_the_broken_site() {
    let project = Project::with_fixtures();
    project.write("start.yaml", "serve: tasks/fixtures/hotel\nurl: /\nverify: [title: Hearth & Key]");
    let mut client = Client::start(&project);
    assert!(client.call("open", json!({ "task": "start.yaml" })).contains("field \"Destination\""));
    let searched = client.call("goal", json!({ "goal": "Type \"Lisbon\" into Destination and click Find stays" }));
    assert!(
        searched.contains("recorded: Click button \"Find stays\"") && searched.contains("Stays in Lisbon"),
        "{searched}"
    );
    assert!(!searched.contains("checkbox"), "only what changed is told: {searched}");
    let filters = ["Set field \"Category\" to \"Design\"", "Tick checkbox \"Free cancellation\""];
    client.call("do", json!({ "sentences": filters }));
    client.call("do", json!({ "sentences": "Click link \"Casa Flora\"" }));
    client.refuses("save", json!({ "path": "mine/hotel.yaml" }), "add a check");
    let suggested = client.call("suggest_checks", json!({}));
    client.call("check", json!({ "checks": suggested.lines().collect::<Vec<_>>() }));
    client.call("save", json!({ "path": "mine/hotel.yaml", "name": "Design stay" }));
    assert_eq!(client.call("run", json!({ "paths": ["mine"] })), "passed: mine/hotel.yaml");
    let saved = project.read("mine/hotel.yaml");
    assert!(saved.contains("serve: ../tasks/fixtures/hotel") && !saved.contains("goal"), "{saved}");
    project.write("mine/hotel.yaml", saved.replace("url: /\n", "url: /?break=filter\nverify_timeout: 200ms\n"));
    client.refuses("run", json!({ "paths": ["mine/hotel.yaml"] }), "failed: mine/hotel.yaml");
}

#[test]
fn only_what_succeeded_is_saved_and_a_miss_comes_with_sentences_to_try() {
    let page = "<title>Desk</title><p id=said></p><label>Name <input id=who></label>
        <ul><li>Ash <button>Edit</button><li>Birch <button onclick=\"said.textContent = 'Editing ' + who.value\">Edit</button></ul>";
    let project = Project::with_page(page, STUB);
    let mut client = Client::start(&project);
    client.refuses("look", json!({}), "call `open` first");
    client.call("open", json!({ "task": "task.yaml" }));
    client.refuses("do", json!({ "sentences": ["Tap button \"Edit\""] }), "a sentence begins with Click");
    let sentences = ["Type \"a: #b ${attempt.id}\" into field \"Name\"", "Click button \"Edit\"", "Reload"];
    client.refuses("do", json!({ "sentences": sentences }), "Click button \"Edit\" in item \"Birch\"\n1 of 3 done");
    client.call("do", json!({ "sentences": ["Click button \"Edit\" in item \"Birch\""] }));
    assert!(client.call("suggest_checks", json!({})).starts_with("text: \"Editing a: #b ${attempt.id}\""));
    let checks = json!([{ "text": "Editing a: #b ${attempt.id}" }, { "text": "Deleted" }, "text: Ash"]);
    client.refuses("check", json!({ "checks": checks }), "`text: Ash` held before the steps too");
    assert_eq!(client.ask("tools/call", &json!({ "name": "screenshot" }))["content"][0]["mimeType"], "image/jpeg");
    assert!(client.call("run", json!({})).starts_with("passed"));
    client.call("save", json!({ "path": "edit.yaml" }));
    let expected = r#"serve: site
url: /
verify_timeout: 200ms
steps:
  - verify:
      - title: Desk
  - do: |
      Type "a: #b ${attempt.id}" into field "Name"
      Click button "Edit" in item "Birch"
    verify:
      - text: "Editing a: #b ${attempt.id}"
      - text: Ash
"#;
    assert_eq!(project.read("edit.yaml"), expected);
}

#[test]
fn no_suggested_check_held_at_the_start_or_has_a_time_or_a_generated_id() {
    let page = "<title>Desk</title><h1>Orders</h1><p>Nothing ordered</p><div id=out></div><p role=status id=toast></p>
        <button onclick=\"place()\">Order</button><script>function place() {
          const id = 1 + Math.floor(Math.random() * 900);
          history.pushState(null, '', '/orders/' + id);
          out.innerHTML = `<p>Orders</p><p>Order ${id} is placed</p><p>${new Date().toISOString()}</p>
            <p>${crypto.randomUUID()}</p><p>Updated at ${new Date().toLocaleTimeString()}</p><p>Costs $${'{'}x}</p>`;
          toast.textContent = 'Thank you';
        }</script>";
    let project = Project::with_page(page, STUB);
    let mut client = Client::start(&project);
    client.call("open", json!({ "task": "task.yaml" }));
    client.call("do", json!({ "sentences": ["Click button \"Order\""] }));
    let suggested = client.call("suggest_checks", json!({}));
    let mut lines: Vec<&str> = suggested.lines().collect();
    client.call("check", json!({ "checks": lines }));
    assert!(client.call("run", json!({})).starts_with("passed"));
    assert_eq!(lines.remove(0), "text: Thank you");
    lines.sort_unstable();
    let others = ["text: Costs $${x}", r"text_matches: Order \d+ is placed", "text_matches: Updated at .+"];
    assert_eq!(lines, [&others[..], &[r"url_matches: /orders/\d+"]].concat());
}

#[test]
fn a_client_gets_only_the_opened_tasks_placeholders_no_script_and_no_path_outside_the_folder() {
    let page =
        "<title>Desk</title><label>Word <input oninput=\"said.textContent = 'Got ' + value\"></label><p id=said></p>";
    let project = Project::with_page(page, &format!("vars: {{word: '${{secret.WORD}}'}}\n{STUB}"));
    let (project, outside) = (project.env("WORD", "swordfish").env("OTHER", "haddock"), Project::new());
    outside.write("task.yaml", "haddock: [");
    project.write("other.yaml", "verify: [text: '${secret.OTHER}']");
    let mut client = Client::start(&project);
    client.refuses("open", json!({ "url": "/?${env.OTHER}" }), "not a placeholder of the opened task");
    client.call("open", json!({ "task": "task.yaml" }));
    for placeholder in ["${secret.OTHER}", "${env.OTHER}"] {
        let sentence = format!("Type \"{placeholder}\" into field \"Word\"");
        client.refuses("do", json!({ "sentences": [sentence] }), "not a placeholder");
        client.refuses("goal", json!({ "goal": sentence }), "not a placeholder");
        client.refuses("check", json!({ "checks": [{ "any": [{ "text": placeholder }] }] }), "not a placeholder");
    }
    client.refuses("check", json!({ "checks": [{ "use": "other.yaml" }] }), "none of this task's");
    client.refuses(
        "check",
        json!({ "checks": [{ "any": [{ "script": "return true" }] }] }),
        "may not write a `script`",
    );
    let typed = client.call("do", json!({ "sentences": ["Type \"${word}\" into field \"Word\""] }));
    assert!(typed.contains("Got ${secret.WORD}"), "{typed}");
    client.refuses("screenshot", json!({}), "withheld");
    client.call("check", json!({ "checks": [{ "text": "Got ${word}" }] }));
    let mut ways = vec![outside.path(""), "..".into()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path(""), project.path("link")).unwrap();
        ways.push("link".into());
        client.refuses("run", json!({ "paths": ["."] }), "outside the working folder");
    }
    for way in ways {
        let (task, new) = (way.join("task.yaml"), way.join("deeper/new.yaml"));
        client.refuses("open", json!({ "task": task }), "outside the working folder");
        client.refuses("run", json!({ "paths": [task] }), "outside the working folder");
        client.refuses("check", json!({ "checks": [{ "use": task }] }), "outside the working folder");
        client.refuses("save", json!({ "path": new }), "outside the working folder");
    }
    client.refuses("save", json!({ "path": "task.yaml" }), "not overwritten");
    client.refuses("save", json!({ "path": "jev-run.yaml" }), "the config's name");
    client.call("save", json!({ "path": "word.yaml" }));
    assert!(project.read("task.yaml").ends_with(STUB) && !outside.path("deeper").exists());
    let written = client.heard.clone() + &project.read("word.yaml");
    assert!(!written.contains("swordfish") && !written.contains("haddock"), "{written}");
}

#[test]
fn init_says_how_to_register_the_server_and_writes_the_guide_that_a_client_is_given() {
    let project = Project::new();
    project.run(&["init"]).passes().says(r#""command": "jev-run", "args": ["mcp"]"#);
    let line = "All that succeeds after `open` is recorded.";
    assert!(project.read("tasks/AGENTS.md").contains(line) && Client::start(&project).heard.contains(line));
}

const STOCK: &str = "<title>Desk</title><button onclick='rows.append(...[...rows.children].reverse())'>Price</button>
    <a href=other.html target=_blank>Help</a><table><tbody id=rows>
    <tr><td>Kettle<td>Kitchen<td>10.00<tr><td>Spade<td>Garden<td>28.00<tr><td>Stapler<td>Office<td>40.00</table>";

#[test]
fn a_table_is_told_by_its_rows_a_sort_gets_a_check_of_the_order_and_a_new_tab_is_announced() {
    let project = Project::with_page(STOCK, STUB);
    project.page("other.html", "<button>Price</button>");
    let mut client = Client::start(&project);
    assert!(client.call("open", json!({ "task": "task.yaml" })).contains("row: Spade | Garden | 28.00"));
    let sorted = client.call("do", json!({ "sentences": ["Click button \"Price\""] }));
    assert!(sorted.starts_with("row: Stapler | Office | 40.00\nrow: Spade"), "{sorted}");
    let suggested = client.call("suggest_checks", json!({}));
    assert!(suggested.starts_with("text_matches: Stapler .*10"), "{suggested}");
    client.call("check", json!({ "checks": suggested.lines().collect::<Vec<_>>() }));
    let opened = client.call("do", json!({ "sentences": ["Click link \"Help\""] }));
    assert!(opened.starts_with("a new tab opened") && opened.contains("button \"Price\""), "{opened}");
}

#[test]
fn undo_takes_a_step_back_on_the_page_too_and_an_audit_tells_of_a_check_that_proves_too_little() {
    let page = "<title>Desk</title><p id=said></p><button onclick=\"said.append('Paid ')\">Pay</button>
        <button onclick=\"said.append('Saved ')\">Save</button><div style='height:3000px'></div><p>The end</p>";
    let project = Project::with_page(page, STUB);
    let mut client = Client::start(&project);
    client.call("open", json!({ "task": "task.yaml" }));
    let refused = client.expect(true, "goal", &json!({ "goal": "Click Pay, then click Refund" }));
    assert!(refused.matches("recorded: ").count() == 1 && !refused.contains("--decider"), "{refused}");
    client.call("do", json!({ "sentences": ["Click button \"Pay\""] }));
    client.refuses("undo", json!({ "count": 3 }), "only 2 are recorded");
    let undone = client.call("undo", json!({}));
    assert!(undone.starts_with("recorded: Click button \"Pay\"\npage:") && undone.contains("text: Paid |"), "{undone}");
    client.call("do", json!({ "sentences": ["Click button \"Save\""] }));
    client.call("check", json!({ "checks": ["text: Paid"] }));
    client.call("save", json!({ "path": "pay.yaml" }));
    client.refuses("run", json!({ "paths": ["pay.yaml"], "audit": true }), "- text: Paid Saved");
}

#[test]
fn an_opened_task_has_one_attempt_id_in_before_and_in_its_steps_and_its_after_is_done() {
    let (app, project) = (crate::echo::Echo::new("Shop"), Project::new());
    let calls = ["before", "steps", "after"].map(|key| format!("{key}: [http: {{ url: '/{key}?${{attempt.id}}' }}]\n"));
    project.write("task.yaml", format!("url: {}/page\n{}verify: [text: Shop]", app.url, calls.concat()));
    Client::start(&project).call("open", json!({ "task": "task.yaml" }));
    let [before, steps, after] = ["/before", "/steps", "/after"].map(|path| app.only(path)["query"].take());
    assert!(before == steps && steps == after, "{before} {steps} {after}");
}
