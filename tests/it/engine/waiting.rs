//! What is waited for, and what is not.

use super::{all_pass, cases, follow_goal, logs, scripted};
use crate::suite::app::App;
use crate::system_one::SystemOne;

#[test]
fn a_decider_sees_the_end_of_short_timers_and_transitions() {
    let menu = "<div id=menu hidden><button onclick=note(1)>Item</button></div>";
    let opens = |how: &str| format!("<button onclick=\"{how}\">Open</button>{menu}");
    let steps = || logs("CLICK Open; CLICK Item", "1");
    let project = cases(&[
        ("timer", &opens("setTimeout(() => menu.hidden = false, 200)"), steps()),
        ("frames", &opens("requestAnimationFrame(() => requestAnimationFrame(() => menu.hidden = false))"), steps()),
        ("animation", &opens("animate({ opacity: 0.5 }, 200).onfinish = () => menu.hidden = false"), steps()),
        (
            "slices",
            &opens(
                "const { port1, port2 } = new MessageChannel(), end = Date.now() + 100;
                 (port1.onmessage = () => Date.now() < end ? port2.postMessage(0) : menu.hidden = false)(); note(0)",
            ),
            logs("CLICK Open; CLICK Item", "0, 1"),
        ),
        (
            "slices-beside-an-animation",
            &opens(
                "const { port1, port2 } = new MessageChannel(), ticks = new MessageChannel(), end = Date.now() + 150;
                 (function draw() { ticks.port2.postMessage(0); requestAnimationFrame(draw) })();
                 (port1.onmessage = () => Date.now() < end ? port2.postMessage(0) : menu.hidden = false)(); note(0)",
            ),
            logs("CLICK Open; CLICK Item", "0, 1"),
        ),
        (
            "debounced-fetch",
            &opens("setTimeout(() => fetch('timer.html').then(r => r.text()).then(() => menu.hidden = false), 100)"),
            steps(),
        ),
    ]);
    let jev = SystemOne::new(follow_goal);
    jev.decides_for(project).run(&["tasks"]).passes();
    assert_eq!(jev.requests().len(), 6 * 3, "some decider had to wait");
}

#[test]
fn a_check_of_absence_waits_for_a_late_error() {
    let app = App::new(|_, _| {
        std::thread::sleep(std::time::Duration::from_millis(1500));
        (500, String::new())
    });
    let saves =
        |how: &str| format!("<button onclick=\"note(1); const fail = () => log.after('Error'); {how}\">Save</button>");
    let lines = || format!("verify_timeout: 2500ms\n{}  - no_text: Error", logs("CLICK Save", "1"));
    let project = cases(&[
        ("timer", &saves("setTimeout(fail, 1000)"), lines()),
        ("countdown", &saves("let n = 8; const tick = () => n-- ? setTimeout(tick, 100) : fail(); tick()"), lines()),
        ("request", &saves(&format!("fetch('{}').catch(fail)", app.url)), lines()),
    ]);
    let run = scripted(project).run(&["tasks", "-j", "3"]);
    assert_eq!(run.exits(1).results["summary"]["failed"], 3, "{}", run.output);
}

#[test]
fn an_answer_on_a_websocket_is_waited_for() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let page = format!(
        "<script>const socket = new WebSocket('ws://{}'); socket.onmessage = ({{ data }}) => log.after(data);
         socket.onopen = () => log.insertAdjacentHTML('afterend', `<button onclick=\"note(1); socket.send('Error')\">Save</button>`)</script>",
        listener.local_addr().unwrap()
    );
    std::thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        while let Ok(message) = socket.read() {
            std::thread::sleep(std::time::Duration::from_millis(600));
            let _ = socket.send(message);
        }
    });
    let lines = format!("verify_timeout: 3s\n{}  - no_text: Error", logs("CLICK Save", "1"));
    let run = scripted(super::one(&page, &lines)).run_task();
    assert_eq!(run.fails_with("done").task()["checks"][0]["ok"], true);
}

#[test]
fn a_page_that_never_goes_quiet_still_settles() {
    let app = App::stalling();
    let page = |noise: &str| format!("<p id=n></p><button onclick=note(1)>Save</button><script>{noise}</script>");
    let lines = || format!("verify_timeout: 20s\n{}  - no_text: Error", logs("CLICK Save", "1"));
    all_pass(&[
        ("interval", &page("setInterval(() => n.textContent = Math.random(), 10)"), lines()),
        ("timeouts", &page("(function tick() { n.textContent = Math.random(); setTimeout(tick, 10) })()"), lines()),
        (
            "frames",
            &page("(function draw(t) { n.style.width = t % 99 + 'px'; requestAnimationFrame(draw) })()"),
            lines(),
        ),
        (
            "spinner",
            &page("n.append('x'); n.animate({ opacity: 0 }, { duration: 200, iterations: Infinity })"),
            lines(),
        ),
        (
            "polling",
            &page(
                "(async () => { for (;;) { await fetch('?' + Date.now()); await new Promise(r => setTimeout(r, 30)) } })()",
            ),
            lines(),
        ),
        ("long-poll", &page(&format!("fetch('{0}/stall'); new EventSource('{0}/stall-too')", app.url)), lines()),
        ("stuck-image", &format!("{}<img src={}/stall-image>", page(""), app.url), lines()),
    ]);
}
