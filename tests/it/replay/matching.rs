//! Finding the recorded control, and no other.

use super::project;
use crate::project::{Project, Run};
use crate::system_one::SystemOne;

/// How a list of records with a Delete button each may be marked up: its start, a record with `@` for the name, its end.
const LAYOUTS: [[&str; 3]; 5] = [
    ["<table>", "<tr><td>@<td>3 files<td>%", "</table>"],
    ["<ul>", "<li>% <a href=#@>@</a>", "</ul>"],
    ["<div>", "<div><div>@</div><div>%</div></div>", "</div>"],
    ["<div>", "<div><h3>@</h3><div><p>Free plan</p>%</div></div>", "</div>"],
    ["<div>", "<b style=display:block>@</b>%", "</div>"],
];

/// A name that ends in `!` has no button.
fn list([start, record, end]: [&str; 3], names: &[&str]) -> String {
    let record = |name: &&str| {
        let button = if name.ends_with('!') { "" } else { "<button onclick='log(`@`)'>Delete</button>" };
        record.replace('%', button).replace('@', name.trim_end_matches('!'))
    };
    format!("{start}{}{end}", names.iter().map(record).collect::<String>())
}

/// A page for each layout, and a task with a case for each page.
fn in_each_layout(goal: &str, log: &str, names: &[&str]) -> Project {
    let project = project("", goal, log);
    let task = project.read("task.yaml").replace("url: /\n", "url: /${n}.html\n");
    project.write("task.yaml", task + "cases: [n: 0, n: 1, n: 2, n: 3, n: 4]\n");
    rename(&project, names);
    project
}

fn rename(project: &Project, names: &[&str]) {
    for (n, layout) in LAYOUTS.into_iter().enumerate() {
        project.page(&format!("{n}.html"), &super::logging(&list(layout, names)));
    }
}

#[track_caller]
fn all_drift_untouched(project: &Project) -> Run {
    let run = project.run(&["task.yaml", "--frozen", "-j", "5"]);
    for task in run.results["tasks"].as_array().unwrap() {
        assert_eq!(task["stop"], "drift", "{}\n{}", run.output, project.lock());
    }
    run.drifts_untouched();
    run
}

#[test]
fn three_like_controls_are_recorded_as_three() {
    let project = in_each_layout("Clear the list.", "Birch; Cedar; Ash", &["Ash", "Birch", "Cedar"]);
    let jev = SystemOne::new(|asked| {
        let buttons = asked.options("click_target").into_iter().filter(|(_, text)| text.contains("button Delete"));
        let buttons: Vec<_> = buttons.map(|(key, _)| key.to_owned()).collect();
        match [1, 2, 0].get(asked.recent_actions().len()) {
            Some(row) => asked.reply(&[("click_target".to_owned(), buttons[*row].clone())]),
            None => asked.pick("DONE"),
        }
    });
    let project = jev.decides_for(project);
    project.run(&["task.yaml", "--record"]).passes();
    assert_eq!(project.recorded()[0], "Click button \"Delete\" in row \"Birch\"");

    rename(&project, &["Cedar", "Birch bark", "Ash", "Oak", "Birch"]);
    project.frozen().passes();
    rename(&project, &["Birch!", "Oak"]);
    all_drift_untouched(&project);
}

#[test]
fn a_description_does_not_come_to_fit_another_records_control() {
    let project = in_each_layout("Delete Cedar.", "Cedar", &["Cedar"]);
    project.record(&["CLICK button Delete"]);
    rename(&project, &["Birch"]);
    all_drift_untouched(&project)
        .says("expected: Click button \"Delete\" in row \"Cedar\"")
        .says("nearest:  Click button \"Delete\"");
    rename(&project, &["Birch", "Cedar"]);
    project.frozen().passes();
}

#[test]
fn neither_the_rest_of_its_form_nor_open_suggestions_are_recorded_with_a_control() {
    let page = "<form onsubmit='event.preventDefault(); log(`sent`)'><div><label>Town <input></label>
        <div role=listbox><div role=option><a href=#oslo>Oslo</a></div><div role=option>Oslo fjord</div></div><button>Send</button></div>
        <div><label><input type=checkbox> Rail</label><label><input type=checkbox> Ferry</label></div></form>";
    let project = project(page, "Tick Rail but not Ferry, and send Oslo as the town.", "sent");
    let steps = project.record(&["CLICK Rail", "CLICK Send"]).recorded();
    assert_eq!(steps, ["Tick checkbox \"Rail\"", "Click button \"Send\""]);
}

#[test]
fn a_field_without_a_name_is_not_taken_for_another() {
    let page = |title: &str| format!("<p>{title}</p><button>Help</button><form><input onchange='log(value)'></form>");
    let project = project(&page("Your nickname"), "Enter it.", "Ada");
    project.write("task.yaml", project.read("task.yaml") + "inputs: { Text: Ada }\n");
    let jev = SystemOne::new(|asked| match asked.recent_actions() {
        [] => asked
            .reply(&[("operation", "TYPE_TEXT"), ("input_for_2", "1")].map(|(name, key)| (name.into(), key.into()))),
        _ => asked.follow(&["", "CLICK Help"]),
    });
    let project = jev.decides_for(project);
    project.run(&["task.yaml", "--record"]).passes();
    assert_eq!(project.recorded()[0], "Type \"Ada\" into field in item \"Your nickname\"");
    project.becomes(&page("Amount to send")).frozen().drifts_untouched();
}

#[test]
fn a_step_needs_exactly_one_match_in_the_same_dialog_or_none() {
    let button = "<button onclick='log(`paid`)'>Continue</button>";
    let project = project(button, "Go on.", "paid");
    project.record(&["CLICK Continue"]);
    project.becomes(&button.repeat(2)).frozen().drifts_untouched().says("2 things fit");
    let dialog = format!("<dialog open aria-label='Delete account'>{button}</dialog>");
    project.becomes(&dialog).frozen().drifts_untouched().says("in dialog \"Delete account\"");
}

#[test]
fn controls_that_only_their_position_tells_apart_are_counted() {
    let project = project("<button onclick='log(1)'>Go</button><button onclick='log(2)'>Go</button>", "Go.", "1");
    assert_eq!(project.record(&["CLICK Go"]).recorded(), ["Click first button \"Go\""]);
    project.frozen().passes();
}

#[test]
fn a_toggle_that_is_already_right_is_left_alone() {
    let page = |state| {
        format!(
            "<label><input id=a type=checkbox {state}> Gift wrap</label><button onclick='log(a.checked)'>Buy</button>"
        )
    };
    let project = project(&page(""), "Buy it wrapped.", "true");
    project.record(&["CLICK Gift wrap", "CLICK Buy"]).becomes(&page("checked")).frozen().passes();
}

#[test]
fn a_replay_whose_actions_ran_still_fails_on_a_wrong_outcome() {
    let project = project("<button onclick='log(`saved`)'>Save</button>", "Keep it.", "saved");
    let lock = project.record(&["CLICK Save"]).lock();
    let run = project.becomes("<button onclick='log(`lost`)'>Save</button>").scripted(&["CLICK Save"], &["--record"]);
    run.fails_with("done").says("--no-replay");
    assert_eq!((run.actions().len(), project.lock()), (1, lock));
}

#[test]
fn paging_and_scrolling_go_on_until_the_target_appears() {
    let paged = |wanted: u32| {
        format!(
            "<ul id=l></ul><button onclick='show(++n)'>Next page</button><script>n = 1; function show(n) {{
            l.innerHTML = n == {wanted} ? '<li><button onclick=log(`found`)>Whisk</button>' : `<li>Item ${{n}}` }} show(1)</script>"
        )
    };
    let project = project(&paged(3), "Open the whisk.", "found");
    project.record(&["CLICK Next page", "CLICK Next page", "CLICK Whisk"]);
    for page in [1, 6] {
        assert_eq!(project.becomes(&paged(page)).frozen().passes().actions().len(), page as usize);
    }

    let endless = |depth: u32| {
        format!(
            "<div style='height: 9000px'><button id=b hidden style='position: fixed' onclick=log(`found`)>Whisk</button></div>
            <script>onscroll = () => b.hidden = scrollY < {depth}</script>"
        )
    };
    project.becomes(&endless(300)).scripted(&["SCROLL_DOWN", "CLICK Whisk"], &["--record", "--no-replay"]).passes();
    project.becomes(&endless(3000)).frozen().passes();
}
