//! The three main fixture tasks, through a server that sees only our requests.

use jiff::ToSpan;
use jiff::civil::Date;

use super::tasks;
use crate::project::Project;
use crate::system_one::{Asked, Reply, SystemOne};

const HOTEL: &[&str] = &[
    "TYPE_TEXT Destination",
    "CLICK Find stays",
    "SELECT → Design",
    "CLICK Free cancellation",
    "CLICK link Casa Flora",
];
const ENCYCLOPEDIA: &[&str] = &["TYPE_TEXT Search", "CLICK button Search"];

/// Reads the form's state, since the calendar takes another number of turns from month to month.
fn fly(asked: &Asked) -> Reply {
    let instructions = asked.body["questions"]["operation"]["instructions"].as_str().unwrap();
    let today = instructions.lines().find_map(|line| line.strip_prefix("Today is ")).unwrap();
    let day = Date::strptime("%A %Y-%m-%d.", today).unwrap().saturating_add(45.days());
    let shows = |label: &str| asked.find("click_target", label).is_some();
    let did = |label: &str| asked.recent_actions().iter().any(|it| it["action"].as_str().unwrap().contains(label));
    let day = day.strftime("%B %-d, %Y").to_string();
    asked.pick(&match () {
        () if did("Search") => "DONE".to_owned(),
        () if shows("option One way") => "CLICK option One way".to_owned(),
        () if shows("Trip type*Round trip") => "CLICK Trip type".to_owned(),
        () if shows("Where from?*empty") => "TYPE_TEXT Where from?".to_owned(),
        () if shows("Where from?*\"Zurich\"") => "CLICK option Zürich*ZRH".to_owned(),
        () if shows("Where to?*empty") => "TYPE_TEXT Where to?".to_owned(),
        () if !did("Departure") && !did("London") => "CLICK option London*LON".to_owned(),
        () if !did("Departure") => "CLICK Departure".to_owned(),
        () if !did(&day) && shows(&day) => format!("CLICK {day}"),
        () if !did(&day) => "CLICK Next month".to_owned(),
        () if shows("button Done") => "CLICK button Done".to_owned(),
        () => "CLICK button Search".to_owned(),
    })
}

#[test]
fn the_main_fixtures_pass_through_a_scripted_server_and_replay_without_it() {
    let jev = SystemOne::new(|asked| match asked.goal() {
        goal if goal.contains("Casa Flora") => asked.follow(HOTEL),
        goal if goal.contains("Gödel") => asked.follow(ENCYCLOPEDIA),
        _ => fly(asked),
    });
    let helper = SystemOne::new(|asked| {
        let text = match asked.content["field"]["label"].as_str().unwrap() {
            "Where from?" => "Zurich",
            "Where to?" => "London",
            "Destination" => "Lisbon",
            _ => "Gödel's incompleteness theorems",
        };
        Reply::message(&serde_json::json!({ "text": text }).to_string())
    });
    let project = helper.serves_as("TEXT_MODEL", jev.decides_for(Project::with_fixtures()));
    let main = ["tasks/flights.yaml", "tasks/hotel.yaml", "tasks/wikipedia.yaml"];
    let run = project.run(&[&main[..], &["--record"]].concat());
    for task in tasks(run.passes()) {
        let count = |metric: &str| task["metrics"][metric].as_u64().unwrap();
        assert_eq!(task["decider"], "jev");
        assert_eq!(count("model_requests"), count("actions") + count("stale_decisions") + 1);
    }

    let gone = SystemOne::new(|_| Reply::Drop);
    let run = gone.serves_as("TEXT_MODEL", gone.decides_for(project)).run(&main);
    assert!(tasks(run.passes()).iter().all(|task| task["decider"] == "replay"));
    assert!(gone.requests().is_empty());
}
