//! Optimistic updates, and messages that were due to go anyway.

use super::Trials;

const ADDED: &str = "goal: CLICK Add\nverify: [text: Lentils]";
const UNDONE: &str = "it held only until POST http://127.0.0.1:";

/// Its button shows "Lentils" at once, and then does this.
fn list(then: &str) -> String {
    format!(
        "<p id=row></p><p id=toast></p><button>Add</button><script>
         const post = (path) => fetch(path, {{ method: 'POST' }}).then((answer) => answer.ok, () => false);
         const sleep = (ms) => new Promise((go) => setTimeout(go, ms)), undo = () => row.replaceChildren();
         document.querySelector('button').onclick = async () => {{ row.append('Lentils'); {then} }}</script>"
    )
}

#[test]
fn an_update_that_a_failed_write_takes_back_does_not_pass() {
    let mut trials = Trials::new();
    for then in [
        "await sleep(700); await post('/500') || undo()",
        "await post('/500'); await sleep(800); await post('/500') || undo()",
        "await post('/500'); await sleep(3300); await post('/500') || undo()",
        "await post('/500/3600') || undo()",
        "await sleep(500); await fetch('/200/300'); await post('//127.0.0.1:9/') || undo()",
        "await post('/409'); await sleep(600); location.reload()",
        "const xhr = new XMLHttpRequest(); xhr.onreadystatechange = () => xhr.status && undo(); xhr.open('POST', '/500'); await sleep(600); xhr.send()",
        "toast.append('Added'); setTimeout(() => toast.remove(), 800); await post('/500'); await sleep(900); undo()",
        "new Worker(URL.createObjectURL(new Blob([`fetch('${origin}/500', { method: 'POST' }).then(() => postMessage(0))`]))).onmessage = () => setTimeout(undo, 900)",
    ] {
        trials.fails(&list(then), &format!("verify_timeout: 4s\n{ADDED}"), UNDONE);
    }
    let debounced = list("await sleep(700); await post('/500') || undo()");
    trials
        .fails(&debounced, "steps: [{ goal: CLICK Add, verify: [text: Lentils] }, { url: /200/0/Next, verify: [text: Next] }]", "step 1 of 2: a check failed")
        .fails(&debounced, "steps: [{ goal: CLICK Add, verify: [text: Lentils] }, { goal: CLICK Add, verify: [request: { method: POST }] }]", "step 1 of 2")
        .run();
}

#[test]
fn a_message_that_was_due_to_go_or_that_tells_of_the_failure_still_counts() {
    let mut trials = Trials::new();
    for then in [
        "post('/500'); setTimeout(undo, 1500)",
        "post('/500'); setTimeout(() => row.animate({ opacity: 0 }, 200).onfinish = undo, 1200)",
        "post('/500'); row.animate({ opacity: [1, 1, 0] }, { duration: 1500, fill: 'forwards' }).onfinish = undo",
        "undo(); await post('/422'); row.append('Lentils'); setTimeout(undo, 1500)",
        "undo(); await post('/422'); row.append('Lentils'); setTimeout(undo, 1500); post('/500')",
        "await post('/second-try') || (await sleep(500), await post('/second-try')) || undo()",
        "navigator.sendBeacon('/500'); await sleep(350); await sleep(1200); undo()",
    ] {
        trials.passes(&list(then), ADDED);
    }
    let run = trials
        .passes(
            &list("await post('/409'); await sleep(1500); undo()"),
            "goal: CLICK Add\nverify: [text: Lentils, request: { status: 409 }]",
        )
        .passes(
            &list("setTimeout(undo, 1000)"),
            "steps: [goal: CLICK Add, verify: [text: Add], verify: [text: Lentils]]\nverify: [text: Lentils]",
        )
        .run();
    assert!(!run.output.contains("warning"), "{}", run.output);
}

#[test]
fn a_write_that_is_never_answered_is_a_warning() {
    Trials::new()
        .passes(&list("post('/stall')"), &format!("verify_timeout: 200ms\n{ADDED}"))
        .run()
        .says("/stall had no answer within `verify_timeout`");
}

#[test]
fn a_rejected_fetch_that_the_page_ignores_is_still_a_page_error() {
    let task = "goal: CLICK Add\nverify: [text: Lentils, no_page_errors: true]";
    Trials::new().fails(&list("fetch('//127.0.0.1:9/', { method: 'POST' })"), task, "Failed to fetch").run();
}
