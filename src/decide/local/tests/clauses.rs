//! Goals whose pages change on the way, or whose outcome takes more than a line to say.

use super::examples::sketch;
use super::{goal, play, play_with};

const HOME: &str = r#"
navigation
  link "Roadmap" href=/roadmap
  link "Settings" href=/settings
main
  link "Getting started" href=/start
  button "Save"
"#;

#[test]
fn a_tie_is_refused_and_both_are_named() {
    let refusal = play("Click Delete", sketch("rows"), &[]);
    assert!(
        refusal.starts_with("BLOCKED cannot do `Click Delete`")
            && refusal.contains("Click button \"Delete\" in row \"Cedar copy\"")
            && refusal.contains("Click button \"Delete\" in row \"Cedar\""),
        "{refusal}"
    );
}

#[test]
fn a_refusal_names_the_clause_the_nearest_and_a_way_out() {
    let refusal = play("Tick Baby cot, then tick Towel rack", sketch("form"), &[]);
    for part in ["`tick Towel rack`", "checkbox \"Towels\"", "under `do`"] {
        assert!(refusal.contains(part), "{refusal}");
    }
}

#[test]
fn stars_are_counted() {
    let review = r#"
form
  textbox "Title"
  "Score"
  clickable "" hint=star_1
  clickable "" hint=star_2
  clickable "" hint=star_3
  textbox "Name"
  textbox "Email"
"#;
    let goal =
        r#"The title should be "Slow", the score 2 stars. Sign it with the name Hal and the email hal@example.com"#;
    let done = play(goal, review, &[]);
    assert!(done.starts_with("Title=Slow; star 2") && done.ends_with("; Name=Hal; Email=hal@example.com"), "{done}");
}

#[test]
fn dates_have_many_spellings() {
    let spellings = [
        "2031-06-17",
        "17 June 2031",
        "June 17, 2031",
        "Tuesday, June 17th, 2031",
        "06/17/2031",
        "17.06.2031",
        "the 17th of June",
    ];
    for spelling in spellings {
        assert_eq!(play(&format!("Set Due to {spelling} and save"), sketch("form"), &[]), "Due=2031-06-17; Save");
    }
}

#[test]
fn a_scope_tells_like_controls_apart() {
    let goals = [
        "Click Delete in the Cedar row",
        "Click \"Delete\" in the row \"Cedar\"",
        "In the row for Cedar, click Delete",
        "Delete Cedar",
        "Remove \"Cedar\" from the table",
        "Click the Delete button next to Cedar",
        "Click Cedar's Delete button",
        "Find Cedar and delete it",
        "Click the second Delete",
        "Click Delete in the second row",
    ];
    for goal in goals {
        assert_eq!(super::first_target(goal, sketch("rows")), Some(8), "{goal}: {}", play(goal, sketch("rows"), &[]));
    }
}

#[test]
fn a_login_takes_its_values_from_the_inputs() {
    let form = sketch("email-login");
    assert_eq!(
        play_with(&goal("Log in.", &[("Username", "ada"), ("Password", "x")]), form, &[]),
        "Email=ada; Password=x; Sign in"
    );
}

#[test]
fn inputs_go_in_when_asked_for_or_before_their_form_is_sent() {
    for text in ["Fill in the form and save", "Enter the title and the team, then click Save", "Click Save"] {
        assert_eq!(
            play_with(&goal(text, &[("Title", "A1"), ("Team", "Billing")]), sketch("form"), &[]),
            "Title=A1; Team=Billing; Save",
            "{text}"
        );
    }
}

#[test]
fn a_page_that_the_clause_names_is_opened_first() {
    let roadmap = r#"link "Spring release" href=/spring"#;
    for goal in ["On the Roadmap, click Spring release", "Click Spring release on the Roadmap page"] {
        assert_eq!(play(goal, HOME, &[("Roadmap", roadmap)]), "Roadmap; Spring release", "{goal}");
    }
    assert_eq!(play("Open Settings. On the Settings page, click Save", HOME, &[]), "Settings; Save");
}

#[test]
fn the_account_may_come_before_the_verb() {
    let form = sketch("user-login");
    let goal = "Using the account ada, password s3same, open Roadmap";
    assert_eq!(play(goal, form, &[("Sign in", HOME)]), "User=ada; Password=s3same; Sign in; Roadmap");
}

#[test]
fn of_two_links_the_one_that_came_with_the_page_is_meant() {
    let top = "link \"Projects\" href=/projects\nlink \"Administration\" href=/admin";
    let admin = format!("{top}\nsection\n  \"Manage\"\n  link \"Projects\" href=/admin/projects");
    let done = play("Administration > Projects", top, &[("Administration", &admin)]);
    assert!(done.starts_with("Administration; Projects at Manage"), "{done}");
}

#[test]
fn a_longer_value_has_no_more_readings() {
    use crate::decide::local::english::{Request, words};
    use crate::decide::local::rank::{Index, Recall, read};

    let (form, today) = (super::page(sketch("form")), goal("", &[]).today);
    let readings = |repeats: usize| {
        let request = Request::of(&words(&format!("Set Notes to {}", "lamps in the hall to mend ".repeat(repeats))));
        let recall = Recall::blank(today);
        read(&Index::new(&form), &request, recall).outcomes.iter().map(|it| it.readings.len()).sum::<usize>()
    };
    assert!((1..=readings(20)).contains(&readings(300)));
}

#[test]
fn a_button_goes_by_its_verb() {
    assert_eq!(play("Click Reserve", "button \"Reserve room\"\nbutton \"Show map\"", &[]), "Reserve room");
}

#[test]
fn a_link_under_a_disclosure_is_told_from_its_namesakes() {
    let filter = |name: &str| {
        format!("section\n  button \"{name}\" open\n  list\n    item\n      link \"All\" href=/{}\n", name.len())
    };
    let done = play("Under \"By category\" choose All", &(filter("By maker") + &filter("By category")), &[]);
    assert_eq!(done, "All at By category");
}

const SCHEDULE: &str = "heading\n  \"Backup\"\nbutton \"Pause\"\nbutton \"Delete\"\nbutton \"Publish\" closed popup";

fn asking(question: &str) -> String {
    format!("{SCHEDULE}\ndialog\n{question}\n  button \"Cancel\"")
}

#[test]
fn a_deed_is_confirmed_unless_the_goal_is_about_the_question() {
    let question = asking("  \"Really?\"\n  button \"Delete\"");
    let done = |goal| play(goal, SCHEDULE, &[("Delete", &question)]).matches("Delete").count();
    assert_eq!(done("Delete this schedule"), 2);
    for goal in
        ["Click Delete", "Delete", "Try to delete it", "Delete it, but don't confirm", "Delete it. A dialog appears."]
    {
        assert_eq!(done(goal), 1, "{goal}");
    }
}

#[test]
fn a_deed_goes_on_in_the_menu_that_it_opens() {
    let items = "menu\n  menuitem \"Publish now\"\n  menuitem \"Publish and duplicate\"";
    let open = format!("{}\n{items}", SCHEDULE.replace("closed", "open"));
    assert_eq!(play("Publish it", SCHEDULE, &[("Publish", &open)]), "Publish; Publish now");
    assert_eq!(play("Click Publish", SCHEDULE, &[("Publish", &open)]), "Publish");
}

#[test]
fn a_deeds_values_go_into_its_form() {
    let form = asking("  textbox \"Reason\"\n  button \"Pause schedule\"");
    let goal = "Pause it with the reason \"Repairs\"";
    assert_eq!(play(goal, SCHEDULE, &[("Pause", &form)]), "Pause; Reason=Repairs; Pause schedule");
    assert_eq!(play(goal, "form\n  textbox \"Reason\"\n  button \"Pause\" submits", &[]), "Reason=Repairs; Pause");
}

#[test]
fn a_control_is_looked_for_on_its_records_page_and_behind_three_dots() {
    let list = "list\n  item\n    link \"Backup\" href=http://shop.test/1\n    \"daily\"\n  item\n    link \"Report\" href=http://shop.test/2\n    \"weekly\"";
    let record = "heading\n  \"Backup\"\nbutton \"\" hint=fa_ellipsis_v";
    let menu = format!("{record}\nmenu\n  menuitem \"Archive\"");
    let done = play("Archive Backup", list, &[("Backup", record), ("fa ellipsis v", &menu)]);
    assert!(done.ends_with("Backup; fa ellipsis v; Archive"), "{done}");
}

#[test]
fn getting_rid_of_a_record_is_confirmed() {
    let question = "dialog\n  \"Sure?\"\n  button \"Cancel\"\n  button \"OK\"";
    assert_eq!(play("Get rid of Cedar", sketch("rows"), &[("Delete at Cedar", question)]), "Delete at Cedar; OK");
}

#[test]
fn a_wish_that_was_looked_for_is_not_passed_over() {
    let tabs = "tab \"Profile\" selected\ntab \"Alerts\"\ncombobox \"Admin theme\"\nbutton \"Save\"";
    let other = "tab \"Profile\"\ntab \"Alerts\" selected\nbutton \"Save\"";
    let done = play("I'd like a calmer admin theme on my account. Click Save.", tabs, &[("Alerts", other)]);
    assert!(done.starts_with("Alerts; ") && done.contains("BLOCKED"), "{done}");
}

#[test]
fn a_verb_after_a_label_is_no_part_of_the_choice() {
    let done = play("Role: pick Public", "combobox \"Role\" editable closed\ntextbox \"Email\"", &[]);
    assert!(done.starts_with("Role; Role=Public; "), "{done}");
}

#[test]
fn what_was_typed_is_not_typed_over_for_another_field() {
    let page = "form\n  textbox \"\" type=textarea\n  textbox \"Why\"\n  button \"Save\" submits";
    let done = play(r#"Type "Long text" in the text area. In the edit summary field, type "Short"."#, page, &[]);
    assert!(done.starts_with("=Long text; ") && done.contains("BLOCKED") && !done.contains("; =Short"), "{done}");
}

#[test]
fn a_menus_item_may_be_called_like_a_kind_of_control() {
    let (closed, open) = ("button \"Catalogue\" closed", "button \"Catalogue\" open\nlink \"Options\" href=/options");
    let done = play("From the Catalogue dropdown choose Options", closed, &[("Catalogue", open)]);
    assert_eq!(done, "Catalogue; Options");
}

#[test]
fn a_place_after_a_stop_inside_quotes_is_the_next_orders() {
    let page = "form\n  textbox \"Notes\"\n  textbox \"Reason\"\n  button \"Save\" submits";
    let done = play(r#"In Notes type "It leaks." In the Reason field, type "Wear""#, page, &[]);
    assert_eq!(done, "Notes=It leaks.; Reason=Wear");
    let done = play(r#"Type "It leaks." in the Notes field, click Save"#, page, &[]);
    assert_eq!(done, "Notes=It leaks.; Save");
}

#[test]
fn a_stop_that_the_list_does_without_is_the_values() {
    let page = "form\n  textbox \"Title\"\n  textbox \"Notes\"\n  button \"Save\" submits";
    for (goal, notes) in [
        ("1. Title: Leak\n2. Notes: Seen after heavy rain.\n3. Press Save", "Seen after heavy rain."),
        ("title: Leak -> notes: Seen after heavy rain. -> save", "Seen after heavy rain."),
        ("1. Title: Leak.\n2. Notes: Seen after heavy rain.\n3. Press Save.", "Seen after heavy rain"),
    ] {
        assert_eq!(play(goal, page, &[]), format!("Title=Leak; Notes={notes}; Save"), "{goal}");
    }
}
