use super::is_nowhere;
use crate::batch::Batch;
use crate::echo::Echo;
use crate::project::Project;

const PAGE: &str = r#"<p id=order>Loading</p><p id=odd>x" and click "Delete</p><p id=plain>Tea and click Delete</p><ul><li>A<li>B</ul>
    <label>Code <input value=C-9></label><label>Search <input id=search></label>
    <button onclick="out.textContent = `Found <${search.value}>`">Find</button><button onclick="out.textContent = 'Deleted'">Delete</button><p id=out></p>
    <script>setTimeout(() => order.textContent = `Order no. R${Math.floor(1e5 + Math.random() * 9e5)} placed`, 400)</script>"#;

#[test]
fn a_value_is_read_from_each_source_and_used_later_as_data() {
    let (app, mut batch) = (Echo::new(PAGE), Batch::new(Project::new()));
    let task = |steps: &str| format!("url: {}/page?tab=7\nsteps:\n{steps}", app.url);
    batch.passes(&task(
        r#"  - read:
      whole: { element: { css: '#order' } }
      order: { element: { text_contains: Order no. }, matches: 'no\. (\w+)' }
      code: { field: Code }
      tab: { url: true, matches: 'tab=(\d)' }
      odd: { script: "return 'a/b?c&d=#' + read.missing" }
  - http: { url: '/orders/${read.odd}?q=${read.odd}', json: { code: '${read.code}' } }
    read: { sent: { json: /body }, method: { output: true, matches: '"method":"(\w+)' } }
  - do: |
      Type "${read.order} ${read.tab} ${read.method} ${read.sent}" into field "Search"
      Click button "Find"
verify:
  - text: 'Found <${read.order} 7 POST {"code":"C-9"}>'
  - script: return read.whole === `Order no. ${read.order} placed`"#,
    ));
    let reading = |source: &str| task(&format!("  - read: {{ it: {source} }}\nverify: [text: Code]"));
    batch.fails(&reading("{ element: { role: listitem } }"), "01.yaml:4: cannot read `it`: 2 elements fit");
    batch.fails(&reading("{ element: { css: '#odd' }, matches: '(\\d+)' }"), "`matches` is not found in it");
    batch
        .fails(&reading("{ field: Search }"), "it is empty")
        .fails(&reading("{ script: '1 + 1' }"), "it returned nothing");
    batch.fails(
        &task("  - http: { url: /a }\n    read: { it: { json: /id } }\nverify: [text: Code]"),
        "nothing is at /id",
    );
    batch.fails(
        &task(
            "  - read: { it: { script: \"return '..'\" } }\n  - http: { url: '/a/${read.it}/b' }\nverify: [text: Code]",
        ),
        "would leave its path",
    );
    batch.run(&[]);
    assert_eq!(app.only("/orders/a%2Fb%3Fc%26d%3D%23undefined")["query"]["q"], "a/b?c&d=#undefined");
}

#[test]
fn a_value_in_a_goal_is_never_parsed_and_a_lock_file_follows_it() {
    let project = Project::new();
    project.page("index.html", PAGE);
    for id in ["order", "odd", "plain"] {
        let steps = format!(
            "  - read: {{ it: {{ element: {{ css: '#{id}' }} }} }}\n  - goal: Type ${{read.it}} into Search and click Find."
        );
        project.write(
            &format!("tasks/{id}.yaml"),
            format!("serve: ../site\nurl: /\nsteps:\n{steps}\nverify: [text: 'Found <${{read.it}}>']"),
        );
    }
    project.run(&["tasks", "--record"]).passes();
    assert!(project.read("tasks/order.lock.json").contains("${read.it}"));
    project.run(&["tasks", "--frozen"]).passes();
}

#[test]
fn a_secret_that_is_read_can_be_typed_and_is_in_no_output_not_even_from_before() {
    let page = r#"<button onclick="key.value = ['plum', 'kettle', 48].join('-')">Make</button><label>Key <input id=key></label>
        <label>Again <input id=again></label><button onclick="out.textContent = again.value === key.value ? 'Same' : 'Other'">Check</button><p id=out>"#;
    let (app, mut batch) = (Echo::new(page), Batch::new(Project::new()));
    batch.project.write("token.json", r#"{"token": "fig-saucer-77"}"#);
    batch.passes(&format!(
        r#"url: {}/page
before:
  - http: {{ url: /token, headers: {{ X-Token: 'fig-${{env.HALF}}' }} }}
    read: {{ token: {{ json: /headers/x-token, secret: true }} }}
headers: {{ Authorization: 'Bearer ${{read.token}}' }}
steps:
  - do: Click button "Make"
    read: {{ key: {{ field: Key, secret: true }} }}
  - do: |
      Type "${{read.key}}" into field "Again"
      Click button "Check"
verify: [text: Same]"#,
        app.url
    ));
    let batch = batch.env("HALF", "saucer-77");
    let run = batch.run(&["--trace", "on"]);
    assert_eq!(app.only("/page")["headers"]["authorization"], "Bearer fig-saucer-77");
    for secret in ["plum-kettle", "fig-saucer"] {
        is_nowhere(&batch.project, secret);
    }
    assert!(
        run.trace.iter().all(|line| line["screenshot"].is_null())
            && run.task()["attempt_log"][0]["screenshot"].is_null()
    );
}

#[test]
fn a_script_runs_in_the_page_with_vars_and_gets_a_secret_only_on_the_tasks_origins() {
    let other = Echo::new("Elsewhere");
    let mut batch = Batch::on("<meta http-equiv=Content-Security-Policy content=\"script-src 'nonce-a'\"><script nonce=a>const cart = ['tea']</script><p id=out>Shop").env("KEY", "plum-kettle-48");
    batch.project.page("next.html", "Next page");
    let vars = "vars: { city: '`${today:%Y}\"', key: '${secret.KEY}' }\n";
    batch.passes(&format!("{vars}steps:\n  - script: |\n      await 0; const read = 1 // a comment\n      out.textContent = `${{cart[0]}} ${{vars.city}} ${{Object.keys(vars)}}`\nverify: [text: 'tea ${{city}} city']"));
    batch.passes(&format!("{vars}steps: [script: return out.textContent = vars.key]\nverify: [text: '${{key}}']"));
    batch.passes("steps: [script: \"location = 'next.html'; await new Promise(() => {})\"]\nverify: [text: Next page]");
    batch.fails(
        "steps: [script: throw new RangeError('no stock')]\nverify: [text: Shop]",
        "03.yaml:2: the script failed: it threw RangeError: no stock",
    );
    batch.fails("steps: [script: 'if (']\nverify: [text: Shop]", "SyntaxError");
    batch.fails(
        &format!(
            "{vars}steps:\n  - url: {}/page\n    script: fetch('/got?' + vars.key)\nverify: [text: Elsewhere]",
            other.url
        ),
        "it uses a secret, and was not run on",
    );
    batch.run(&[]);
    assert!(other.asked("/got").is_empty());
    is_nowhere(&batch.project, "plum-kettle");
}

#[test]
fn prompt_text_answers_a_prompt_for_the_task_or_for_one_step() {
    let mut batch =
        Batch::on("<button onclick=\"out.textContent += prompt('Name?', 'usual') + ';'\">Ask</button><p id=out>");
    let ask = "do: Click button \"Ask\"";
    batch.passes(&format!(
        "prompt_text: Ada\nsteps:\n  - {ask}\n  - {ask}\n    prompt_text: Bo\n  - {ask}\nverify: [text: Ada;Bo;Ada;]"
    ));
    batch.passes(&format!("{ask}\nverify: [text: usual;]")).run(&[]);
}
