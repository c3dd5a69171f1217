//! Pages that hang, loop or cannot be reached end their own task, and the run goes on.

use std::io::{Read, Write};
use std::net::TcpListener;

use super::{cases, logs, scripted, text};
use crate::suite::app::closed_port;

fn redirecting_for_ever() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.read(&mut [0; 4096]);
            let _ = stream
                .write_all(b"HTTP/1.1 302 Found\r\nLocation: /\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
        }
    });
    url
}

#[test]
fn each_fault_ends_its_own_task_with_its_cause() {
    let project = cases(&[
        ("1-dialogs", "<button onclick='for (;;) alert(1)'>Go</button>", logs("CLICK Go", "never")),
        ("2-hang", "<button onclick='for (;;);'>Go</button>", format!("timeout: 4s\n{}", logs("CLICK Go", "never"))),
        ("3-reloads", "<script>location.reload()</script>", "timeout: 2s\nverify:\n  - text: Never".to_owned()),
        (
            "4-dead-link",
            &format!("<a href={}>Go</a><p>Error", closed_port()),
            "goal: CLICK Go\nverify_timeout: 200ms\nverify:\n  - no_text: Error".to_owned(),
        ),
        ("7-healthy", "<button onclick=note(1)>Go</button>", logs("CLICK Go", "1")),
    ]);
    project.write("tasks/5-redirects.yaml", format!("url: {}\nverify:\n  - text: Never", redirecting_for_ever()));
    project.write("tasks/6-unreachable.yaml", format!("url: {}\nverify:\n  - text: Never", closed_port()));
    let run = scripted(project).run(&["tasks", "-j", "3"]);
    let expected = [
        ("failed", "dialog after dialog"),
        ("failed", "timeout"),
        ("failed", "timeout"),
        ("failed", "ERR_CONNECTION_REFUSED"),
        ("error", "redirects in a loop"),
        ("error", "is the application running?"),
        ("passed", ""),
    ];
    for (place, (status, cause)) in expected.into_iter().enumerate() {
        let task = &run.results["tasks"][place];
        assert!(task["status"] == status && text(&task["message"]).contains(cause), "{task:#}");
    }
}

#[cfg(unix)]
#[test]
fn a_crashed_renderer_is_an_error_of_its_own_task() {
    let project = scripted(cases(&[
        (
            "1-crash",
            "<button onclick='for (const all = []; ;) all.push(Array(1e5).fill(0.5))'>Go</button>",
            logs("CLICK Go", "never"),
        ),
        ("2-healthy", "<button onclick=note(1)>Go</button>", logs("CLICK Go", "1")),
    ]));
    let run = project.run(&[
        "tasks",
        "-j",
        "1",
        "--browser",
        &super::browser_with(&project, "--js-flags=--max-old-space-size=64"),
    ]);
    run.exits(3).says("renderer crashed");
    assert_eq!(run.results["tasks"][1]["status"], "passed");
}
