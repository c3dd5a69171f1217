use crate::batch::{Batch, judge, judge_in};
use crate::echo::Echo;
use crate::project::Project;
use crate::step_keys::is_nowhere;

#[test]
fn requests_are_counted_and_their_bodies_searched() {
    let app = Echo::new(
        r#"<button onclick="send('/a', JSON.stringify({ pad: 'x'.repeat(9000), qty: 2 })); send('/a', new URLSearchParams({ to: 'Ada & Bo' })); send('/file', new Blob(['tea']))">Send</button>
        <script>const send = (url, body) => fetch(url, { method: 'POST', body })</script>"#,
    );
    judge_in(
        Batch::new(Project::new()),
        &format!("url: {}/page\nverify_timeout: 2s\ndo: Click button \"Send\"", app.url),
        &[
            "request: { method: POST, url_matches: /a$, count: 2 }",
            "request: { url_matches: /a$, body_contains: '\"qty\":2', count: 1 }",
            "request: { body_contains: to=Ada & Bo }",
            "request: { method: DELETE, count: 0 }",
        ],
        &[
            ("request: { method: POST, url_matches: /a$, count: 1 }", "the page made 2: POST"),
            ("request: { url_matches: /a$, body_contains: Cy }", "with \"to=Ada+%26+Bo\""),
            ("request: { url_matches: /file, body_contains: tea, count: 0 }", "/file"),
        ],
    );
}

#[test]
fn a_download_is_judged_by_name_and_content_and_kept_unless_it_holds_a_secret() {
    let app = Echo::new(
        r#"<a href="/a?save=orders.csv&say=id,total">Export</a><a href="/b?save=tab.csv&say=far" target=_blank>Tab</a><a href="/c?status=404" download=lost.csv>Lost</a>
        <input aria-label=Note id=note><button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob([note.value])), download: '../note.html' }).click()">Blob</button>"#,
    );
    let mut batch = Batch::new(Project::new()).env("KEY", "plum-kettle-48");
    let task = |sentence: &str, check: &str| {
        format!("url: {}/page\ndo: |\n  {sentence}\nverify: [download: {check}]", app.url)
    };
    let blob = |text: &str| format!("Type \"{text}\" into field \"Note\"\n  Click button \"Blob\"");
    let (export, patient) = ("Click link \"Export\"", "\nverify_timeout: 3s");
    batch.passes(&task(export, "{ name: orders.csv, contains: 'id,total' }"));
    batch.passes(&task(&blob("Tea"), "{ name_matches: note, contains: Tea }"));
    batch.passes(&task(&blob("${secret.KEY}"), "{ contains: '${secret.KEY}' }"));
    batch.passes(&task("Click link \"Tab\"", "{ name: tab.csv, contains: far }"));
    batch.fails(&(task(export, "{ name: orders.pdf }") + patient), "the page downloaded \"orders.csv\"");
    batch.fails(&(task(export, "{ contains: tax }") + patient), "which reads \"id,total\"");
    batch.fails(&(task("Click link \"Lost\"", "{ name: lost.csv }") + patient), "download");
    batch.fails(&format!("url: {}/page\nsteps:\n  - do: {export}\n    verify: [download: {{}}]\n  - do: Focus field \"Note\"\n    verify: [download: {{}}]{patient}", app.url), "step 2 of 2: a check failed: `download: {  }`: the page started no download");
    let run = batch.run(&[]);
    let kept = |task: usize| run.results["tasks"][task]["checks"][0]["exhibits"][0]["file"].clone();
    assert_eq!(
        [kept(0), kept(1), kept(2)],
        ["check-1-download.csv".into(), "check-1-download.bin".into(), serde_json::Value::Null]
    );
    assert_eq!(batch.project.read("jev-results/traces/00-1/check-1-download.csv"), "id,total");
    is_nowhere(&batch.project, "plum-kettle");
}

#[test]
fn each_attempt_has_a_clipboard_of_its_own_that_needs_no_permission() {
    let mut batch = Batch::on(
        r#"<button onclick="navigator.clipboard.writeText('PLUM-204')">Copy</button>
        <button onclick="navigator.clipboard.write([new ClipboardItem({ 'text/plain': new Blob(['Rich']), 'text/html': '<b>Rich</b>' })])">Rich</button>
        <button onclick="from.select(); document.execCommand('copy')">Old</button>
        <button onclick="navigator.clipboard.readText().then((text) => out.textContent = `Pasted <${text}>`)">Paste</button>
        <input aria-label=From id=from value=Fig><input aria-label=To><p id=out></p>
        <input aria-label=Own value=x oncopy="event.clipboardData.setData('text/plain', 'Made up'); event.preventDefault(); event.stopPropagation()">"#,
    );
    let task = |sentences: &[&str], checks: &str| format!("do: |\n  {}\nverify: [{checks}]", sentences.join("\n  "));
    let (paste, keys) = ("Click button \"Paste\"", "Press \"Control+V\" in field \"To\"");
    batch.passes(&task(
        &["Click button \"Copy\"", "Reload", paste, keys],
        "clipboard: PLUM-204, text: Pasted <PLUM-204>, field: { label: To, value: PLUM-204 }",
    ));
    batch.passes(&task(&["Click button \"Rich\""], "clipboard: Rich"));
    batch.passes(&task(&["Click button \"Old\""], "clipboard: Fig"));
    batch.passes(&task(&["Press \"Control+A\" in field \"Own\"", "Press \"Control+C\""], "clipboard: Made up"));
    batch.passes(&task(&[paste, keys], "clipboard: '', text: Pasted <>, field: { label: To, value: '' }"));
    batch.fails(&task(&["Click button \"Copy\""], "clipboard: PLUM"), "the clipboard holds \"PLUM-204\"");
    batch.run(&["-j", "1"]);
}

#[test]
fn tabs_are_counted() {
    let mut batch = Batch::on("<a href=/?2 target=_blank>More</a>");
    let click = "do: Click link \"More\"";
    batch
        .passes(&format!("{click}\nverify: [tabs: 2]"))
        .fails(&format!("{click}\nallow_vacuous: true\nverify: [tabs: 1]"), "2 tabs are open")
        .run(&[]);
}

#[test]
fn a_script_holds_only_when_it_returns_true() {
    judge(
        "<p>Shop</p><script>const cart = { items: 2 }; setTimeout(() => window.late = true, 4000)</script>",
        &[
            "script: await 0; return cart.items === 2",
            "script: return window.late",
            "any: [script: return false, script: return true]",
        ],
        &[
            ("script: return cart", "it returned {\"items\":2}"),
            ("script: return 'true'", "it returned \"true\""),
            ("script: return document.body", "[object HTMLBodyElement]"),
            ("script: cart.items === 2", "needs `return`"),
            ("script: return cart.none.length", "it threw TypeError"),
        ],
    );
}

#[test]
fn a_script_check_is_vacuous_and_is_undone_by_a_failed_write_like_any_other() {
    let mut batch = Batch::on(
        "<button onclick=\"saved = true; fetch('/api', { method: 'POST' }).then((r) => saved = r.ok)\">Save</button><script>let saved = false</script>",
    );
    let save = "do: Click button \"Save\"";
    batch.fails(&format!("{save}\nverify: [script: return true]"), "vacuous");
    batch.fails(&format!("mock: [{{ method: POST, status: 500, delay: 4s }}]\nverify_timeout: 6s\n{save}\nverify: [script: return saved]"), "it held only until POST");
    batch.run(&[]);
}
