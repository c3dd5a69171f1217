//! A page that is slower than when it was recorded.

use super::{logging, project};

#[test]
fn a_replay_does_not_outrun_a_navigation() {
    let first = |leave: &str| {
        format!("<button onclick='sessionStorage.n = 1 + Number(sessionStorage.n ?? 0); {leave}'>Next</button>")
    };
    let project = project(&first("location = `second.html`"), "Go through both pages.", "left after 1");
    project.page("second.html", &logging("<button onclick='log(`left after ${sessionStorage.n}`)'>Next</button>"));
    project.write("task.yaml", project.read("task.yaml").replace("300ms", "10s"));
    project.record(&["CLICK Next", "CLICK Next"]);
    project.becomes(&first("setTimeout(() => location = `second.html`, 2500)")).frozen().passes();

    project.write("task.yaml", project.read("task.yaml").replace("10s", "300ms"));
    let run = project.becomes(&first("")).frozen();
    run.fails_with("drift").says("the same page still");
    assert_eq!(run.actions().iter().filter(|action| action.contains("Next")).count(), 1);
}

#[test]
fn a_late_target_is_waited_for() {
    let page = |delay: u32| {
        format!(
            "<button onclick='setTimeout(() => b.disabled = false, {delay})'>Check</button><button id=b disabled onclick='log(`sent`)'>Send</button>"
        )
    };
    let project = project(&page(0), "Check and send.", "sent");
    project.write("task.yaml", project.read("task.yaml").replace("300ms", "10s"));
    project.record(&["CLICK Check", "CLICK Send"]).becomes(&page(2500)).frozen().passes();
}

#[test]
fn a_replay_does_not_outrun_a_filter_that_applies_after_a_pause() {
    let page = |delay: u32| {
        format!(
            "<input aria-label=Filter oninput='clearTimeout(this.t); this.t = setTimeout(() => s.textContent = value, {delay})'>
            <p id=s>everything</p><button onclick='log(s.textContent)'>Export</button>"
        )
    };
    let project = project(&page(0), "Export the pears.", "pears");
    project.write("task.yaml", project.read("task.yaml") + "inputs: { Filter: pears }\n");
    project.record(&["TYPE_TEXT Filter", "CLICK Export"]).becomes(&page(900)).frozen().passes();
}
