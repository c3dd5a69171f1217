//! What checks are shown of a page.

use super::{cases, one};
use crate::suite::app::closed_port;

#[test]
fn the_pages_text_is_what_is_rendered() {
    let page = "<p style='opacity: 0'>ghost1</p><p style='height: 0; overflow: hidden'>ghost2</p><p style='font-size: 0'>ghost3</p>
        <p style='position: absolute; clip: rect(0 0 0 0)'>ghost4</p><p style='position: absolute; left: -9999px'>ghost5</p>
        <select><option>ghost6</select><div contenteditable>ghost7</div><p hidden=until-found>ghost8</p><noscript>ghost9</noscript>
        <iframe hidden srcdoc=ghost10></iframe><div id=host><b slot=nowhere>ghost11</b>slotted</div><svg><title>ghost12</title><text y=20>drawn</text></svg>
        <p style='transform: scaleY(0)'>ghost13</p><p style='scale: 0'>ghost14</p><object data=object.html>ghost15</object><embed src=embed.html>
        <p style='color: transparent'>ghost16</p><div style='filter: opacity(0)'><p>ghost17</div><p style='text-indent: -9999px'>ghost18</p>
        <p style='clip-path: inset(50%)'>ghost19</p><p style='color: transparent; background: red; background-clip: text'><b>gradient</b></p>
        <p style='color: rgb(9, 9, 0); text-indent: -20px'>hanging</p>
        <iframe loading=lazy src=lazy.html style='margin-top: 9000px'></iframe>
        <p style='margin-top: 3000px; text-transform: capitalize'>far <b>be</b>low</p><table><tr><td>left<td>right</table>
        <p><a style='padding: 0 8px'>Flights</a><a>Hotels</a><b style='margin-left: 6px'>4</b> high<mark style='padding: 2px'>light</mark></p>
        <button>Yes</button><button>No</button><input type=submit value=Send><iframe srcdoc=framed></iframe>
        <script>host.attachShadow({ mode: 'open' }).innerHTML = 'shadow <slot></slot>'</script>";
    let texts = [
        "shadow slotted",
        "drawn",
        "gradient hanging",
        "far below",
        "Far Below",
        "left right",
        "Flights Hotels 4 highlight",
        "Yes No Send",
        "framed",
        "objected",
        "embedded",
        "deferred",
    ];
    let checks: String = texts.iter().map(|text| format!("  - text: {text}\n")).collect();
    let project = one(page, &format!("verify:\n  - no_text: ghost\n{checks}"));
    project.page("lazy.html", "deferred");
    project.page("object.html", "objected").page("embed.html", "embedded").run_task().passes();
}

#[test]
fn a_workers_requests_and_exceptions_are_the_pages() {
    let lines =
        "verify:\n  - text: 'Log: thrown.'\n  - request: { url_matches: from-worker }\n  - no_page_errors: true";
    let project = one("<script>new Worker('worker.js').onerror = () => note('thrown')</script>", lines);
    let run = project.write("site/worker.js", "fetch('from-worker'); throw Error('in the worker')").run_task();
    let held: Vec<_> = run.task()["checks"].as_array().unwrap().iter().map(|check| &check["ok"]).collect();
    assert_eq!(held, [true, true, false], "{}", run.output);
}

#[test]
fn only_a_field_without_a_name_is_known_by_the_text_beside_it() {
    let page = "<label><input type=checkbox hidden checked>Styled</label><div role=switch aria-checked=false>Dark</div>
        <div role=combobox aria-label=Cabin>Economy <ul role=listbox hidden><li role=option>First</ul></div><p>Nearby <input value=x><p>Stray <input aria-label=Town value=x>";
    let holds = "verify:
  - field: { label: Styled, checked: true }
  - field: { label: Dark, checked: false }
  - field: { label: Cabin, value: Economy }
  - field: { label: Nearby, value: x }
  - element: { role: checkbox, count: 1 }
  - element: { css: li, count: 0 }";
    let guessed = "verify_timeout: 50ms\nverify:\n  - field: { label: Stray, value: x }";
    let run = cases(&[("a", page, holds.to_owned()), ("b", page, guessed.to_owned())]).run(&["tasks"]);
    assert_eq!([&run.task()["status"], &run.results["tasks"][1]["status"]], ["passed", "failed"], "{}", run.output);
}

#[test]
fn nothing_is_absent_from_a_frame_that_could_not_be_read() {
    let page = format!("<iframe src={}></iframe>", closed_port());
    one(&page, "verify_timeout: 500ms\nverify:\n  - no_text: Declined").run_task().exits(1).says("frame");
}

#[test]
fn a_page_cannot_forge_what_is_read() {
    let page = "<input aria-label=Total value=1><script>JSON.stringify = Array.from = window.getComputedStyle = window.jevRun = null;
        Object.defineProperty(HTMLInputElement.prototype, 'value', { get: () => '2' })</script>";
    one(page, "verify:\n  - field: { label: Total, value: 1 }").run_task().passes();
}

#[test]
fn the_default_viewport_locale_and_time_zone_are_the_same_on_every_machine() {
    let page = "<script>note(`${innerWidth}x${innerHeight}`); note(navigator.language); note(new Date(0).getHours());
        note(matchMedia('(hover: hover)').matches)</script>";
    one(page, "verify:\n  - text: 'Log: 1120x780, en-US, 0, true.'")
        .env("TZ", "Asia/Tokyo")
        .env("LANG", "de_DE.UTF-8")
        .run_task()
        .passes();
}

#[test]
fn a_closed_shadow_root_is_read_and_worked_and_stays_closed_to_the_page() {
    let page = "<div id=host>Send</div><script>const root = host.attachShadow({ mode: 'closed' }); note(root.childNodes.length);
        root.innerHTML = '<p>Sealed</p><input aria-label=Name><button><slot></slot></button>';
        root.lastChild.onclick = () => note(`${root.children[1].value} ${host.shadowRoot}`)</script>";
    let lines = format!(
        "inputs: {{ Name: Ada }}\n{}  - text: Sealed",
        super::logs("TYPE_TEXT Name; CLICK Send", "0, Ada null")
    );
    super::scripted(one(page, &lines)).run_task().passes();
}
