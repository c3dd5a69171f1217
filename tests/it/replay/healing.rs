//! Drift, and a decider that takes over.

use super::project;

fn form(button: &str) -> String {
    format!(
        "<form onsubmit='event.preventDefault(); log(`ordered`)'><button>Order</button></form>
        <a href=#help>Help</a> <button onclick='log(`printed`)'>{button}</button>"
    )
}

#[test]
fn healing_shows_old_beside_new_and_only_record_saves_it() {
    let project = project(&form("Print receipt"), "Order and print.", "ordered; printed");
    let stale = project.record(&["CLICK Order", "CLICK Print receipt"]).lock();
    project.becomes(&form("Print invoice"));
    let run = project.frozen();
    run.fails_with("drift").says("step 2 of 2").says("expected: Click button \"Print receipt\"");
    run.says("nearest:  Click button \"Print invoice\"");

    let steps = &["CLICK Order", "CLICK Print invoice"];
    let run = project.scripted(steps, &["--fail-on", "healed"]);
    run.exits(1).says("--fail-on healed");
    assert_eq!(project.lock(), stale);

    let run = project.scripted(steps, &["--record"]);
    assert_eq!((&run.passes().task()["warnings"][0], &run.task()["decider"]), (&"healed".into(), &"jev".into()));
    let (old, new) = ("was:      Click button \"Print receipt\"", "now:      Click button \"Print invoice\"");
    for report in [&run.output, &project.read("jev-results/junit.xml").replace("&quot;", "\"")] {
        assert!(report.contains(old) && report.contains(new), "{report}");
    }
    let healed = run.trace.iter().find(|line| line["decider"] == "jev").unwrap();
    assert!(
        healed["notes"][0].as_str().unwrap().contains("Print receipt")
            && healed["action"].to_string().contains("invoice")
    );
}

#[test]
fn a_repair_replaces_the_stale_entry_for_good() {
    let project = project(&form("Print receipt"), "Order and print.", "ordered; printed");
    project.record(&["CLICK Order", "CLICK Print receipt"]).becomes(&form("Print invoice"));
    assert!(!project.record(&["CLICK Order", "CLICK Print invoice"]).lock().contains("receipt"));
    let run =
        project.becomes(&(form("Print invoice") + "<button onclick='log(`wrong`)'>Print receipt</button>")).run_task();
    assert_eq!((&run.passes().task()["decider"], &run.task()["warnings"]), (&"replay".into(), &serde_json::json!([])));
}

#[test]
fn healing_never_submits_twice() {
    let project = project(&form("Print receipt"), "Order and print.", "ordered; printed");
    project.record(&["CLICK Order", "CLICK Print receipt"]).becomes(&form("Print invoice"));
    let run = project.scripted(&["CLICK Order", "CLICK Order"], &[]);
    run.fails_with("blocked").says("would submit a second time");
    assert_eq!(run.actions().iter().filter(|action| action.contains("Order")).count(), 1);
}

#[test]
fn healing_does_not_press_again_what_is_no_form_or_what_the_answer_has_added_a_field_to() {
    let answer = "log(`ordered`); document.title = `Thanks`; rate.hidden = false";
    for order in [format!("<div onclick='{answer}'>Order</div>"), format!("<a href=# onclick='{answer}'>Order</a>")] {
        let page = |last: &str| {
            format!("{order}<input id=rate hidden aria-label=Rating><button onclick='log(`printed`)'>{last}</button>")
        };
        let project = project(&page("Receipt"), "Order and print.", "ordered; printed");
        project.record(&["CLICK Order", "CLICK Receipt"]).becomes(&page("Invoice"));
        project.scripted(&["CLICK Order", "CLICK Order"], &[]).fails_with("blocked").says("a second time");
    }
}

#[test]
fn healing_presses_again_only_as_often_as_was_recorded() {
    let page = |middle: &str| {
        format!("<button onclick='log(`one`)'>Add</button><button onclick='log(`gift`)'>{middle}</button>")
    };
    let project = project(&page("Wrap"), "Add two, wrapping the first.", "one; gift; one");
    project.record(&["CLICK Add", "CLICK Wrap", "CLICK Add"]).becomes(&page("Pack"));
    project.scripted(&["CLICK Add", "CLICK Pack", "CLICK Add"], &[]).passes();
    project.scripted(&["CLICK Add", "CLICK Pack", "CLICK Add", "CLICK Add"], &[]).fails_with("blocked");
}

#[test]
fn the_local_decider_heals_from_where_the_replay_stopped() {
    let page = |archive: &str| format!("<button onclick='log(`saved`)'>Save</button> {archive}");
    let project = project(
        &page("<button onclick='log(`archived`)'>Archive</button>"),
        "Click Save, then click Archive.",
        "saved; archived",
    );
    project.run(&["task.yaml", "--record"]).passes();
    project.becomes(&page("<a href=# onclick='log(`archived`)'>Archive</a>")).run_task().passes().says("healed");
}

#[test]
fn healing_resumes_at_the_right_clause_of_a_models_recording() {
    let page = |archive: &str| format!("<button onclick='log(`saved`)'>Save</button> {archive}");
    let goal = "Click Save, then click Archive.";
    let project = project(&page("<button onclick='log(`archived`)'>Archive</button>"), goal, "saved; archived");
    project.record(&["CLICK Save", "CLICK Archive"]).becomes(&page("<a href=# onclick='log(`archived`)'>Archive</a>"));
    assert_eq!(project.run_task().passes().says("healed").task()["decider"], "local");
}

#[test]
fn a_cookie_banner_may_be_there_or_not_whichever_was_recorded() {
    let page = "<button onclick='log(`joined`)'>Join</button>";
    let banner = "<div style='position: fixed; inset: 0; background: white'>We use cookies.
        <button onclick='parentNode.remove()'>Reject all</button></div>";
    let with_banner = format!("{page}{banner}");

    let project = project(&with_banner, "Join.", "joined");
    project.record(&["CLICK Reject all", "CLICK Join"]).becomes(page).frozen().passes();

    project.scripted(&["CLICK Join"], &["--record", "--no-replay"]).passes();
    project.becomes(&with_banner).frozen().drifts_untouched().says("something that covers the page").says("Reject all");
    project.scripted(&["CLICK Reject all", "CLICK Join"], &["--record"]).passes().says("healed");
    project.frozen().passes();

    // Neither a replay nor a repair without the banner forgets it.
    project.becomes(page).record(&[]).becomes(&page.replace("Join", "Sign up")).record(&["CLICK Sign up"]);
    project.becomes(&with_banner.replace("Join", "Sign up")).frozen().passes();
}

#[test]
fn a_confirmation_is_not_a_popup_that_may_be_absent() {
    let dialog = "<dialog id=d>Sure? <button onclick='d.close(); log(`deleted`)'>OK</button></dialog>";
    let project = project(&format!("<button onclick='d.showModal()'>Delete</button>{dialog}"), "Delete it.", "deleted");
    project.record(&["CLICK Delete", "CLICK OK"]);
    project.becomes("<button onclick='log(`deleted`)'>Delete</button>").frozen().fails_with("drift");
}
