use super::examples::sketch;
use super::{Player, first_target, goal, page, play};

#[test]
fn a_custom_select_is_opened_and_its_option_pressed() {
    let closed = "combobox \"Cabin\" closed popup value=Economy";
    let open = "combobox \"Cabin\" open popup value=Economy\nmenu\n  option \"Economy\"\n  option \"Business plus\"\n  option \"Business\"";
    for goal in
        ["Set Cabin to Business", "Choose Business", "Choose the Business cabin", "Open Cabin and pick Business"]
    {
        assert_eq!(
            play(goal, closed, &[("Cabin", open), ("Business", &closed.replace("Economy", "Business"))]),
            "Cabin; Business",
            "{goal}"
        );
    }
    assert_eq!(play("Set Cabin to Economy", closed, &[]), "");
}

#[test]
fn the_exact_suggestion_is_picked_once() {
    let field = "combobox \"Port\" editable popup\nbutton \"Go\"";
    let offered = "combobox \"Port\" editable popup value=Newport\nmenu\n  option \"Newport Beach\"\n  option \"Newport, Wales\"\nbutton \"Go\"";
    let picked = "combobox \"Port\" editable popup value=Newport,_Wales\nbutton \"Go\"";
    for goal in ["Set Port to Newport and click Go", "Type Newport into Port, pick the suggestion Newport and click Go"]
    {
        let done = play(goal, field, &[("Port=Newport", offered), ("Newport, Wales", picked)]);
        assert!(done.ends_with("Port=Newport; Newport, Wales; Go"), "{goal}: {done}");
    }
}

#[test]
fn a_calendar_is_paged_and_the_days_of_other_months_are_passed_over() {
    let calendar = |month: &str| {
        let days: String = (29..=31).chain(1..=30).chain(1..=2).map(|day| format!("  button \"{day}\"\n")).collect();
        format!("dialog\n  button \"‹\"\n  \"{month}\"\n  button \"›\"\n{days}")
    };
    let (may, june) = (calendar("May 2031"), calendar("June 2031"));
    let field = "textbox \"Arrival\" readonly";
    let (may, june_open) = (format!("{field}\n{may}"), format!("{field}\n{june}"));
    let done = play("Set Arrival to 30 June 2031", field, &[("Arrival", &may), ("›", &june_open)]);
    assert!(done.starts_with("Arrival; ›; 30"), "{done}");
    assert_eq!(first_target("Choose 30 June 2031", &june), Some(35));
}

#[test]
fn a_stepper_is_pressed_until_it_shows_the_number() {
    let shown = |adults| {
        format!(
            "box\n  \"Children\"\n  button \"−\"\n  \"0\"\n  button \"+\"\nbox\n  \"Adults\"\n  button \"−\"\n  \"{adults}\"\n  button \"+\""
        )
    };
    let pages = [shown(2), shown(3)];
    assert_eq!(
        play("Set Adults to 3", &shown(1), &[("+ at Adults", &pages[0]), ("+ at Adults", &pages[1])]),
        "+ at Adults; + at Adults"
    );
}

#[test]
fn a_path_and_a_named_menu_are_opened_in_order() {
    let (closed, open) = (
        "button \"File\" closed popup\nbutton \"Edit\" closed popup",
        "button \"File\" open popup\nmenu\n  menuitem \"Export\"",
    );
    for goal in [
        "Go to File > Export",
        "File -> Export",
        "Select File>Export",
        "Choose Export from the File menu",
        "Click Export",
    ] {
        assert_eq!(play(goal, closed, &[("File", open), ("Export", closed)]), "File; Export", "{goal}");
    }
}

#[test]
fn a_control_that_shows_on_hover_is_found_in_its_own_row() {
    let row = |name: &str, extra: &str| format!("  item\n    checkbox \"\"\n    text \"{name}\"\n{extra}");
    let button = "    button \"\" hint=destroy\n";
    let (other, own) = (
        format!("list\n{}{}", row("Feed catfish", ""), row("Feed cat", button)),
        format!("list\n{}{}", row("Feed catfish", button), row("Feed cat", "")),
    );
    assert_eq!(play("Delete \"Feed catfish\"", &other, &[("HOVER Feed catfish", &own)]), "HOVER Feed catfish; destroy");
}

#[test]
fn a_search_is_sent_before_a_result_is_opened() {
    let form = "search\n  searchbox \"Search the site\"\n  button \"Go\" submits";
    let results = "list\n  item\n    link \"Kettle lid\" href=/1\n  item\n    link \"Kettle\" href=/2";
    for goal in [
        "Search for Kettle and open it",
        "Open the Kettle page by searching for it",
        "Search for \"Kettle\", click Go, then open the second result",
    ] {
        assert_eq!(play(goal, form, &[("Go", results)]), "Search the site=Kettle; Go; Kettle", "{goal}");
    }
}

#[test]
fn later_pages_are_turned_to() {
    let first = "link \"Apple\" href=/a\nbox\n  \"1\"\n  link \"2\" href=/2\n  link \"Next\" href=/2";
    assert_eq!(play("Open Plum", first, &[("Next", "link \"Plum\" href=/p")]), "Next; Plum");
}

#[test]
fn a_confirmation_is_answered_in_the_dialog() {
    let asked = "link \"Delete\" covered\ndialog\n  button \"Cancel\"\n  button \"Yes, delete it\"";
    assert_eq!(play("Click Delete and confirm", sketch("form"), &[("Delete", asked)]), "Delete; Yes, delete it");
}

#[test]
fn a_new_record_is_opened_filled_in_and_sent() {
    let list = "link \"New ticket\" href=/new\nlink \"Tickets\" href=/";
    let wanted = "New ticket; Title=Leak; Team=Billing; Save";
    for goal in [
        "Create a ticket titled Leak with team Billing",
        "Create a new ticket with title Leak and team Billing",
        "Add a ticket \"Leak\", set Team to Billing and save",
    ] {
        assert_eq!(play(goal, list, &[("New ticket", sketch("form"))]), wanted, "{goal}");
    }
}

#[test]
fn progress_follows_from_the_history_whoever_made_it() {
    let (wanted, form) = (goal("Click Home, then tick Baby cot", &[]), page(sketch("form")));
    let (mut other, mut player) = (Player::default(), Player::default());
    let (before, action) = other.next(&goal("Click Home", &[]), &form).unwrap();
    other.note(before, action, true);
    other.next(&goal("Click Home", &[]), &form).unwrap_err();
    (player.history, player.steps) = (other.history, other.steps);
    // Asked twice, as after a stale decision, it answers the same.
    for _ in 0..2 {
        player.work = None;
        assert_eq!(super::brief(&form, &player.next(&wanted, &form).unwrap().1), "Baby cot");
    }
}
