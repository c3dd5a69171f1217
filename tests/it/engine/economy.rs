//! The work that the engine saves, and that a page fares the same without it.

use super::{all_pass, cases, follow_goal, logs, one, scripted};
use crate::system_one::SystemOne;

#[test]
fn a_click_takes_four_calls_and_typing_into_the_focused_field_five() {
    let page = "<input aria-label=Note autofocus id=field><button onclick=note(field.value)>Save</button>";
    let lines = format!("inputs: {{ Note: Hello }}\n{}", logs("TYPE_TEXT Note; CLICK Save", "Hello"));
    let run = scripted(one(page, &lines)).run_task();
    assert_eq!(run.passes().task()["metrics"]["cdp_calls"], 5 + 4 + 1, "with one to see that DONE is fresh");
}

#[test]
fn a_page_that_listens_for_the_pointer_hears_it_move_before_it_presses() {
    let page = |ear: &str| format!("<p id=p><button onmousedown=note('press')>Go</button></p><script>{ear}</script>");
    let lines = || logs("CLICK Go", "0, press");
    all_pass(&[
        ("listener", &page("addEventListener('pointermove', ({ buttons }) => note(buttons), { once: true })"), lines()),
        (
            "property",
            &page("document.onmousemove = ({ buttons }) => (note(buttons), document.onmousemove = null)"),
            lines(),
        ),
        ("attribute", &page("p.setAttribute('onmouseenter', 'note(event.buttons)')"), lines()),
    ]);
}

#[test]
fn a_press_is_swallowed_when_a_style_for_the_pointer_covers_its_target() {
    let page = "<style>#trap { display: none; position: absolute; inset: 0 } p:hover #trap { display: block }</style>
        <p style='position: relative'><button onmousedown=note('press')>Open</button><button id=trap onmouseup=note('trap')>Delete</button>";
    let run =
        one(page, "do: [Click button \"Open\"]\nverify_timeout: 1s\nallow_vacuous: true\nverify:\n  - text: 'Log: .'")
            .run_task();
    assert_eq!(run.exits(1).stale_reasons()[0], "something else came under the pointer");
    assert_eq!(run.task()["checks"][0]["ok"], true);
}

#[test]
fn a_field_is_read_back_after_its_key_has_gone_up() {
    let page = "<input aria-label=Code onkeyup='value = value.toUpperCase(); note(value)'>";
    let run = scripted(one(page, &format!("inputs: {{ Code: ab }}\n{}", logs("TYPE_TEXT Code", "AB")))).run_task();
    assert_eq!(run.passes().trace[0]["outcome"]["read_back"], "AB");
}

#[test]
fn a_page_has_its_whole_viewport_whether_or_not_it_is_pictured() {
    let page = "<button id=b style='position: fixed; right: 0; bottom: 0'
        onclick='note(`${innerWidth}x${innerHeight} ${seen} ${event.x > 1000}`)'>Go</button><script>let seen;
        new IntersectionObserver(([entry]) => seen = entry.isIntersecting).observe(b); onresize = () => note('resized')</script>";
    for trace in ["off", "on"] {
        scripted(cases(&[("corner", page, logs("CLICK Go", "1120x780 true true"))]))
            .run(&["tasks", "--trace", trace])
            .passes();
    }
}

#[test]
fn a_short_change_of_colour_is_taken_to_its_end() {
    let page = "<button id=b style='color: #000; transition: color 0.5s' onclick=\"style.color = '#f00'\">Warn</button>
        <button onclick=note(getComputedStyle(b).color.replaceAll(',',''))>Read</button>";
    scripted(one(page, &logs("CLICK Warn; CLICK Read", "rgb(255 0 0)"))).run_task().passes();
}

#[test]
fn a_page_that_renders_on_every_frame_is_not_waited_for() {
    let page = "<button onclick=begin()>Start</button><button onclick='note(frames < 12)'>Stop</button><script>
        let frames = 0; const { port1, port2 } = new MessageChannel(); port1.onmessage = ({ data }) => data && port2.postMessage(0);
        function begin() { log.title = 'begun'; (function draw() { frames++; port2.postMessage(1); requestAnimationFrame(draw) })() }</script>";
    one(page, "do: [Click button \"Start\", Click button \"Stop\"]\nverify:\n  - text: 'Log: true.'")
        .run_task()
        .passes();
}

#[test]
fn a_page_gets_its_frame_before_it_is_read_if_it_has_any_use_for_one() {
    let page = |act: &str, ear: &str| {
        format!(
            "<button id=b onclick=\"note(0); {act}\">Open</button><dialog id=box></dialog><p id=p style='height: 9px'></p>
             <button id=item hidden onclick=note(1)>Item</button><script>const show = () => item.hidden = false; {ear}</script>"
        )
    };
    let plain = |act: &str, ear: &str| page(act, &format!("box.remove(); {ear}"));
    let lines = || logs("CLICK Open; CLICK Item", "0, 1");
    let project = cases(&[
        (
            "size",
            &plain("p.style.height = '99px'", "new ResizeObserver(() => p.offsetHeight > 9 && show()).observe(p)"),
            lines(),
        ),
        (
            "scroll",
            &plain("p.style.height = '900px'; window.scrollTo(0, 5)", "addEventListener('scroll', show)"),
            lines(),
        ),
        (
            "loop",
            &plain("b.pressed = true", "(function draw() { b.pressed && show(); requestAnimationFrame(draw) })()"),
            lines(),
        ),
        ("dialog", &page("box.show(); box.close()", "box.onclose = show"), lines()),
    ]);
    let jev = SystemOne::new(follow_goal);
    jev.decides_for(project).run(&["tasks"]).passes();
    assert_eq!(jev.requests().len(), 4 * 3, "some decider had to wait");
}
