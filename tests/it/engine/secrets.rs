//! Where a secret may be typed, and that observations and screenshots do not carry it.

use super::{cases, follow_goal, logs, one, scripted};
use crate::project::Project;
use crate::system_one::SystemOne;

const SECRET: &str = "plum kettle&48-zq";
const INPUTS: &str = "inputs: { Token: '${secret.TOKEN}' }\n";

fn screenshots(project: &Project, task: &str) -> usize {
    let files = std::fs::read_dir(project.path(&format!("jev-results/traces/{task}-1"))).unwrap().flatten();
    files.filter(|file| file.path().extension().is_some_and(|extension| extension == "jpg")).count()
}

#[test]
fn a_secret_is_not_typed_into_a_frame_of_another_origin() {
    let page = "<iframe id=f></iframe><script>f.src = `//localhost:${location.port}/form.html`</script>";
    let project = one(page, &format!("{INPUTS}goal: TYPE_TEXT Token\nverify:\n  - text: Typed")).env("TOKEN", SECRET);
    project.page("form.html", "<input aria-label=Token oninput=\"after('Typed')\">");
    let run = scripted(project).run_task();
    run.fails_with("blocked").says("${secret.TOKEN} was not typed into a frame of http://localhost:").says("`origins`");
    assert_eq!(run.task()["checks"][0]["ok"], false);
}

#[test]
fn no_part_of_a_secret_reaches_a_decider_even_where_text_is_cut() {
    let page = "<input id=token aria-label=Token><div id=out></div><script>token.oninput = () => {
        if (token.value.length < 17) return;
        out.replaceChildren();
        for (let pad = 140; pad < 260; pad += 5) out.appendChild(document.createElement('button')).append('.'.repeat(pad) + token.value);
        out.appendChild(document.createElement('button')).append(token.value.repeat(40));
        Object.assign(out.appendChild(document.createElement('input')), { name: token.value, title: token.value });
        document.title = location.hash = token.value; alert(token.value); note(token.value.length) }</script>";
    let jev = SystemOne::new(follow_goal);
    let project =
        jev.decides_for(one(page, &format!("{INPUTS}{}", logs("TYPE_TEXT Token", "17"))).env("TOKEN", SECRET));
    project.run_task().passes();
    let sent: String = jev.requests().iter().map(|asked| asked.body.to_string()).collect();
    let written = project.read("jev-results/traces/task-1/trace.jsonl");
    assert!(sent.contains("${secret.TOKEN}") && !sent.contains("plum") && !written.contains("plum"), "{sent}");
}

#[test]
fn no_screenshot_is_kept_of_a_page_that_shows_a_secret() {
    let lines = || format!("{INPUTS}{}", logs("TYPE_TEXT Token; CLICK Go", "1"));
    let page = |field: &str| {
        format!("<input aria-label=Token {field}><button onclick=note(1)>Go</button><iframe id=f></iframe>")
    };
    let project = scripted(cases(&[
        ("masked", &page("type=password"), lines()),
        (
            "boxes",
            &format!(
                "<p oninput='event.target.nextElementSibling.focus()'>{}",
                page(&format!("maxlength=1{}", "><input maxlength=1".repeat(16)))
            ),
            lines(),
        ),
        ("plain", &page(""), lines()),
        ("echoed-in-a-frame", &page("type=password oninput='f.contentDocument.body.textContent = value'"), lines()),
    ]))
    .env("TOKEN", SECRET);
    project.run(&["tasks", "--trace", "on"]).passes();
    assert!(screenshots(&project, "masked") >= 3);
    assert_eq!(["plain", "boxes", "echoed-in-a-frame"].map(|task| screenshots(&project, task)), [1, 1, 1]);
    assert!(!project.read("jev-results/traces/boxes-1/trace.jsonl").contains(r#""value":"z""#));
}

#[test]
fn no_screenshot_is_kept_of_a_secret_in_a_closed_shadow_root() {
    let lines = || format!("{INPUTS}{}", logs("TYPE_TEXT Token", "1"));
    let page = |then: &str, rest: &str| {
        format!("<input aria-label=Token type=password oninput='{then}; value.length > 16 && note(1)'>{rest}")
    };
    let declared = |inside: &str| format!("<p id=host><template shadowrootmode=closed>{inside}</template></p>");
    let project = scripted(cases(&[
        (
            "attached",
            &page(
                "root.textContent = value",
                "<p id=host></p><script>root = host.attachShadow({ mode: 'closed' })</script>",
            ),
            lines(),
        ),
        ("declared-text", &page("0", &declared(&format!("<b>{}</b>", SECRET.replace('&', "&amp;")))), lines()),
        ("declared-value", &page("0", &declared("<input value='plum kettle'>")), lines()),
        ("harmless", &page("0", &declared("Help <input type=password value='plum kettle'>")), lines()),
    ]))
    .env("TOKEN", SECRET);
    project.run(&["tasks", "--trace", "on"]).passes();
    let counts = ["attached", "declared-text", "declared-value", "harmless"].map(|task| screenshots(&project, task));
    assert_eq!(counts, [1, 0, 0, 3]);
}

#[test]
fn the_start_of_a_secret_that_an_error_quotes_reaches_no_report() {
    let page = "<input aria-label=Token type=password oninput='value.length > 16 && JSON.parse(value.repeat(4))'>";
    let project = one(page, &format!("{INPUTS}goal: TYPE_TEXT Token\nverify_timeout: 0\nverify: [text: Accepted]"));
    let project = scripted(project.env("TOKEN", SECRET));
    let run = project.run_task();
    run.exits(1).says(r#""${secret.TOKEN}"... is not valid JSON"#);
    for report in ["results.json", "junit.xml", "index.html"] {
        assert!(!project.read(&format!("jev-results/{report}")).contains("plum"), "{report}");
    }
}
