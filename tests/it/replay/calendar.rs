//! Dates that move with the day of the run.

use super::project;
use crate::project::Project;

/// Days are bare numbers, and the weeks are filled from the months before and after. It opens on `?today`.
const CALENDAR: &str = "<div><div><button onclick='show(-1)'>‹</button> <span id=m></span> <button onclick='show(1)'>›</button></div>
    <div id=g style='display: grid; grid-template-columns: repeat(7, 3em)'></div></div><script>
    const month = new Date(location.search.slice(1, 8));
    function show(turn) {
        month.setUTCMonth(month.getUTCMonth() + turn);
        m.textContent = month.toLocaleDateString('en-US', { month: 'long', year: 'numeric' });
        g.innerHTML = Array.from({ length: 42 }, (_, cell) => new Date(+month + (cell - month.getUTCDay()) * 864e5))
            .map((day) => `<button onclick='log(\"${day.toISOString().slice(0, 10)}\")'>${day.getUTCDate()}</button>`).join('');
    }
    show(0)</script>";

#[track_caller]
fn replays_on(project: &Project, task: &str, days: &[&str]) {
    for today in days {
        project.run(&[task, "--frozen", "--today", today]).passes();
    }
}

#[test]
fn a_calendar_recorded_in_one_month_replays_in_any_other() {
    let project = project(CALENDAR, "Pick ${today+20d:%-d %b %Y}.", "${today+20d}");
    project.write("task.yaml", project.read("task.yaml").replace("url: /\n", "url: /?${today}\n"));
    project.scripted(&["CLICK ›", "CLICK button 17"], &["--record", "--today", "2031-05-28"]).passes();
    let lock = project.lock();
    assert_eq!(project.recorded(), ["Click button \"${today+20d}\""]);
    // The same month, the 1st and the 30th that show twice, and the next year.
    replays_on(&project, "task.yaml", &["2031-08-02", "2031-06-11", "2031-07-10", "2031-12-30"]);

    project.scripted(&["CLICK button 22"], &["--record", "--no-replay", "--today", "2031-09-02"]).passes();
    assert_eq!(project.lock(), lock, "paging is not recorded");
}

#[test]
fn a_date_in_a_name_is_found_in_another_spelling() {
    let page = "<script>for (let n = 0; n < 5; n++) { const day = new Date(+new Date(location.search.slice(1)) + n * 864e5);
        const name = day.toLocaleDateString('en-GB', { weekday: 'short', day: 'numeric', month: 'short' });
        document.write(`<button onclick='log(\"${day.toISOString().slice(0, 10)}\")'>Deliver ${name}</button>`) }</script>";
    let project = project(page, "Deliver on ${today+2d}.", "${today+2d}");
    project.write("task.yaml", project.read("task.yaml").replace("url: /\n", "url: /?${today}\n"));
    project.scripted(&["CLICK 17 May"], &["--record", "--today", "2031-05-15"]).passes();
    replays_on(&project, "task.yaml", &["2031-08-31"]);
}

#[test]
fn a_date_or_an_id_of_the_start_url_is_a_placeholder_too() {
    let page = "<button id=b onclick='log(`booked`)'></button>
        <script>b.textContent = `Book ${location.search.slice(1).replace('&', ' for ')}`</script>";
    let project = project(page, "Book it.", "booked");
    project.write("task.yaml", project.read("task.yaml").replace("url: /\n", "url: /?${today+1d}&${run.id}\n"));
    assert_eq!(project.record(&["CLICK Book"]).recorded()[0], "Click button \"Book ${today+1d} for ${run.id}\"");
    replays_on(&project, "task.yaml", &["2031-08-31"]);
}

#[test]
fn a_calendar_that_cannot_be_read_is_drift_on_another_day_and_not_a_wrong_click() {
    let project = project(&CALENDAR.replace("en-US", "fi-FI"), "Pick ${today+3d}.", "${today+3d}");
    project.write("task.yaml", project.read("task.yaml").replace("url: /\n", "url: /?${today}\n"));
    project.scripted(&["CLICK button 17"], &["--record", "--today", "2031-05-14"]).passes();
    replays_on(&project, "task.yaml", &["2031-05-14"]);
    let run = project.run(&["task.yaml", "--frozen", "--today", "2031-05-15"]);
    run.drifts_untouched().says("${today+3d} has another value");
}
