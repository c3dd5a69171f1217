//! Frames, shadow roots and tabs, alone and inside one another.

use super::{LOG, cases, logs, scripted};
use crate::project::Project;

/// A frame of that page, on the other of the two loopback sites.
fn foreign(page: &str, style: &str) -> String {
    format!(
        "<iframe id=frame style='{style}'></iframe><script>
         frame.src = `//${{location.hostname === 'localhost' ? '127.0.0.1' : 'localhost'}}:${{location.port}}/{page}`</script>"
    )
}

fn project() -> Project {
    let redeems = || format!("inputs: {{ Code: X1 }}\n{}", logs("TYPE_TEXT Code; CLICK Redeem", "X1"));
    let project = cases(&[
        ("far-below", &foreign("shadow.html", "margin: 2000px 200px; border: 20px solid; padding: 15px"), redeems()),
        ("scaled", &foreign("shadow.html", "margin: 100px; transform: scale(0.6)"), redeems()),
        ("nested", &foreign("middle.html", "margin: 50px; width: 600px; height: 400px"), redeems()),
        ("scrolled-inside", &foreign("tall.html", "margin: 50px"), redeems()),
        ("sandboxed", "<iframe sandbox=allow-scripts src=shadow.html></iframe>", redeems()),
        ("srcdoc", "<iframe srcdoc=\"<button onclick='parent.note(1)'>Go</button>\"></iframe>", logs("CLICK Go", "1")),
        (
            "written-editor",
            "<iframe id=f></iframe><button onclick=note(f.contentDocument.body.innerText)>Save</button><script>
             f.contentDocument.write('<body contenteditable aria-label=Body>old'); f.contentDocument.close()</script>",
            format!("inputs: {{ Body: new }}\n{}", logs("TYPE_TEXT Body; CLICK Save", "new")),
        ),
        (
            "frame-navigates",
            &foreign("link.html", ""),
            format!("inputs: {{ Code: X1 }}\n{}", logs("CLICK Onward; TYPE_TEXT Code; CLICK Redeem", "X1")),
        ),
        (
            "shadow-in-a-frame-in-a-popup",
            "<button onclick=\"window.open('middle.html', '', 'width=500,height=400')\">Open</button>",
            format!("inputs: {{ Code: X1 }}\n{}", logs("CLICK Open; TYPE_TEXT Code; CLICK Redeem", "X1")),
        ),
        (
            "a-new-tab-has-the-tasks-settings",
            "<a href=settings.html target=_blank>Open</a>",
            format!(
                "timezone: Asia/Tokyo\nlocale: de-CH\nviewport: 800x600\n{}  - request: {{ url_matches: first-request }}",
                logs("CLICK Open", "-540, de-CH, de-CH, 800x600")
            ),
        ),
        (
            "a-document-that-is-opened-and-left-empty",
            "<button onclick='document.open()'>Wipe</button>",
            "goal: CLICK Wipe\nverify:\n  - no_text: Log\n  - request: { status: 200 }".to_owned(),
        ),
        (
            "a-popup-that-is-written",
            "<button onclick=\"window.open().document.write('<button onclick=&quot;opener.note(1); window.close()&quot;>OK</button>')\">Open</button>",
            logs("CLICK Open; CLICK OK", "1"),
        ),
    ]);
    let shadow = "<div id=host>Redeem</div><script>const root = host.attachShadow({ mode: 'open' });
        root.innerHTML = '<label>Code <input></label><button><slot></slot></button>';
        root.lastChild.onclick = () => note(root.querySelector('input').value)</script>";
    let settings = "<script>fetch('first-request'); note(new Date().getTimezoneOffset()); note(navigator.language);
        note(Intl.NumberFormat().resolvedOptions().locale); note(`${innerWidth}x${innerHeight}`)</script>";
    project.page("shadow.html", &format!("{LOG}{shadow}")).page("settings.html", &format!("{LOG}{settings}"));
    project.page("tall.html", &format!("<div style='height: 900px'></div>{LOG}{shadow}"));
    project
        .page("middle.html", &foreign("shadow.html", "margin: 70px"))
        .page("link.html", "<a href=shadow.html>Onward</a>");
    scripted(project)
}

#[test]
fn controls_are_reached_through_frames_shadow_roots_and_tabs() {
    project().run(&["tasks"]).passes();
}

#[cfg(unix)]
#[test]
fn and_when_each_site_has_a_process_of_its_own() {
    let project = project();
    project.run(&["tasks", "--browser", &super::browser_with(&project, "--site-per-process")]).passes();
}

#[test]
fn a_control_in_a_covered_frame_is_covered() {
    let page = "<iframe srcdoc='<button>Pay</button>'></iframe><div style='position: fixed; inset: 0'></div>";
    let run = scripted(super::one(page, "goal: DONE\nallow_vacuous: true\nverify:\n  - text: Pay")).run_task();
    assert_eq!(run.passes().seen(0), [r#"button "Pay" covered"#]);
}
