//! The shipped suite passes with no key, and fails where its sites are broken.

use crate::project::Project;

#[test]
fn the_shipped_suite_passes_with_the_local_decider() {
    let run = Project::with_fixtures().run(&["tasks/*.yaml"]);
    run.passes().says("decider local");
    assert_eq!((&run.results["summary"]["total"], &run.results["summary"]["passed"]), (&12.into(), &12.into()));
}

/// The agent still says DONE, so only a check can tell.
fn fails_when_broken(site: &str, switch: &str, check: &str) {
    let (project, file) = (Project::with_fixtures(), format!("tasks/{site}.yaml"));
    project.write(
        &file,
        project.read(&file).replacen("\nurl: /\n", &format!("\nurl: /?break={switch}\nverify_timeout: 2s\n"), 1),
    );
    let run = project.run(&[&file]);
    run.fails_with("done");
    let checks = run.task()["checks"].as_array().unwrap();
    assert!(checks.iter().any(|it| it["ok"] == false && it["check"].as_str().unwrap().contains(check)), "{checks:#?}");
}

#[test]
fn flights_between_swapped_cities_fail() {
    fails_when_broken("flights", "swap", "each_contains");
}

#[test]
fn a_hotel_filter_that_is_ignored_fails() {
    fails_when_broken("hotel", "filter", "Back to 2 stays");
}

#[test]
fn the_wrong_article_fails() {
    fails_when_broken("wikipedia", "article", "url");
}

#[test]
fn a_form_that_is_like_no_fixture_is_filled_in() {
    let form = r#"<h1>Allotment waiting list</h1>
        <form onsubmit="event.preventDefault(); out.textContent = 'Noted: ' + [...new FormData(this).values()].join(' / ')">
          <table>
            <tr><th>Applicant<td><input name=a>
            <tr><th>Available from<td><input name=b type=date>
            <tr><th>Plot<td><select name=c><option>Any<option>Half plot<option>Full plot with shed<option>Full plot</select>
          </table>
          <fieldset><legend>Water butt</legend>
            <label><input type=radio name=d value=butt> Yes</label><label><input type=radio name=d value=dry checked> No</label>
          </fieldset>
          <fieldset><legend>Hens</legend>
            <label><input type=radio name=e value=hens checked> Yes</label><label><input type=radio name=e value=henless> No</label>
          </fieldset>
          <details><summary>Anything else</summary><label>Remarks <textarea name=f></textarea></label></details>
          <button type=reset>Start again</button><button>Join the list</button>
        </form><p id=out>"#;
    let task = "goal: >-
  Put Ines Okafor as the applicant, set Available from to 2 March 2031 and pick Full plot.
  Answer Yes under Water butt and No under Hens, write \"Near the gate\" in Remarks, then join the list.
verify:
  - text: 'Noted: Ines Okafor / 2031-03-02 / Full plot / butt / henless / Near the gate'
";
    Project::with_page(form, task).run_task().passes();
}
