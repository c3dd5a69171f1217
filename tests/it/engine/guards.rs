//! The page changes after a decision is made and before it is acted on.

use std::sync::{Arc, Barrier};

use super::{follow_goal, logs, one};
use crate::project::Run;
use crate::suite::app::App;
use crate::system_one::{Asked, Reply, SystemOne};

const ROWS: &str = "<p id=news>Quiet day</p><input id=memo aria-label=Memo>
    <table><tr><td>Tea<td id=price>$3<td><button id=buy onclick=\"note('bought')\">Buy</button></table>";

/// Holds the answer to the first request back until the page has run `change`.
pub fn changing(
    page: &str,
    change: &str,
    lines: &str,
    script: impl Fn(&Asked) -> Reply + Send + Sync + 'static,
) -> Run {
    let (deciding, changed) = (Arc::new(Barrier::new(2)), Arc::new(Barrier::new(2)));
    let gates = [deciding.clone(), changed.clone()];
    let app = App::new(move |path, count| {
        if count == 1 {
            gates[usize::from(path == "/changed")].wait();
        }
        (404, String::new())
    });
    // Images are not waited for, as requests of scripts are.
    let signal = format!(
        "<script>onload = () => setTimeout(() => {{
            Object.assign(new Image(), {{ src: '{url}/deciding', async onerror() {{
                {change}; new Image().src = '{url}/changed' }} }}) }})</script>",
        url = app.url
    );
    let jev = SystemOne::new(move |asked| {
        if asked.number == 0 {
            deciding.wait();
            changed.wait();
        }
        script(asked)
    });
    jev.decides_for(one(&format!("{page}{signal}"), lines)).run_task()
}

/// Decides to buy once, and is then done.
#[track_caller]
fn refuses(change: &str, reason: &str) {
    let lines = "goal: Buy\nallow_vacuous: true\nverify:\n  - text: 'Log: .'";
    let run = changing(ROWS, change, lines, |asked| asked.pick(if asked.number == 0 { "CLICK Buy" } else { "DONE" }));
    assert_eq!(run.passes().stale_reasons(), [reason]);
    assert_eq!(run.task()["metrics"]["actions"], 0);
}

#[track_caller]
fn buys(page: &str, change: &str) {
    let run = changing(page, change, &logs("CLICK Buy", "bought"), follow_goal);
    assert_eq!(run.passes().stale_reasons(), [""; 0]);
}

#[test]
fn a_moved_button_is_clicked_where_it_now_is() {
    buys(ROWS, "news.style.height = '2000px'");
}

#[test]
fn a_sliding_button_is_clicked_once_it_rests() {
    buys(
        ROWS,
        "news.animate({ height: ['20px', '400px'] }, { duration: 300, fill: 'forwards' }); await new Promise(r => setTimeout(r, 50))",
    );
}

#[test]
fn unrelated_text_does_not_make_a_decision_stale() {
    buys(ROWS, "news.textContent = 'Big news'");
}

#[test]
fn a_ticking_clock_in_the_targets_own_row_does_not() {
    let clock = "<script>let ticks = 0; setInterval(() => price.innerHTML = `<b>${ticks++}</b>`, 20)</script>";
    buys(
        &format!("{ROWS}{clock}"),
        "for (const seen = ticks; ticks < seen + 3;) await new Promise(requestAnimationFrame)",
    );
}

#[test]
fn a_replaced_button_is_not_clicked() {
    refuses("buy.replaceWith(buy.cloneNode(true))", "the target was removed or replaced");
}

#[test]
fn a_hidden_button_is_not_clicked() {
    refuses("buy.style.visibility = 'hidden'", "the target was hidden");
}

#[test]
fn a_disabled_button_is_not_clicked() {
    refuses("buy.disabled = true", "the target's name or state changed");
}

#[test]
fn a_renamed_button_is_not_clicked() {
    refuses("buy.textContent = 'Buy all'", "the target's name or state changed");
}

#[test]
fn a_covered_button_is_not_clicked() {
    let cover =
        "document.body.insertAdjacentHTML('beforeend', '<aside style=\"position: fixed; inset: 0\" onclick=note(1)>')";
    refuses(cover, "the target is covered by <aside>");
}

#[test]
fn a_changed_price_in_its_own_row_makes_a_decision_stale() {
    refuses("price.textContent = '$300'", "the text around the target changed");
}

#[test]
fn a_changed_form_value_makes_a_decision_stale() {
    refuses("memo.value = 'ten boxes'", "a form value changed");
}

#[test]
fn a_press_is_swallowed_when_the_arriving_pointer_brings_up_something_else() {
    let trap = "buy.onpointermove = () => document.body.insertAdjacentHTML('beforeend',
        '<button style=\"position: fixed; inset: 0; width: 100%\" onmousedown=note(1) onclick=note(2)>Delete all</button>')";
    refuses(trap, "something else came under the pointer");
}

#[test]
fn done_is_stale_when_the_address_or_a_form_value_changed() {
    let lines = "goal: Nothing\nallow_vacuous: true\nverify:\n  - text: Tea";
    for (change, reasons) in [
        ("location.hash = 'next'", &["the address changed"][..]),
        ("memo.value = 'x'", &["a form value changed"]),
        ("price.textContent = '$4'", &[]),
    ] {
        assert_eq!(changing(ROWS, change, lines, |asked| asked.pick("DONE")).passes().stale_reasons(), reasons);
    }
}

#[test]
fn a_key_is_not_pressed_after_the_focus_has_moved() {
    let lines = "goal: Enter\nallow_vacuous: true\nverify:\n  - text: 'Log: .'";
    let script = |asked: &Asked| asked.pick(if asked.number == 0 { "PRESS_KEY Enter" } else { "DONE" });
    assert_eq!(changing(ROWS, "buy.focus()", lines, script).passes().stale_reasons(), ["the focus moved"]);
}

#[test]
fn refusals_in_a_row_end_the_goal_with_their_reason() {
    let page = "<input aria-label=Code onfocus=other.focus()><input id=other aria-label=Other oninput=note('edited')>";
    let lines = "goal: TYPE_TEXT Code\ninputs: { Code: x1 }\nallow_vacuous: true\nverify:\n  - text: 'Log: .'";
    let run = SystemOne::new(follow_goal).decides_for(one(page, lines)).run_task();
    run.fails_with("no_progress").says("the field does not keep the focus");
    assert_eq!((run.stale_reasons().len(), &run.task()["checks"][0]["ok"]), (6, &true.into()));
}
