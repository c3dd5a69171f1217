use super::{FORM, ROWS, expect, goal, play, play_with};

#[test]
fn a_value_and_its_field_come_in_either_order() {
    let goals = [
        "Type \"Spring sale\" into \"Title\"",
        "type Spring sale into the title field",
        "Enter Spring sale as the title.",
        "Set Title to Spring sale",
        "Set the title to 'Spring sale'",
        "Fill in Title with “Spring sale”",
        "Enter the title \"Spring sale\"",
        "In the Title field, type Spring sale",
        "In Title enter Spring sale",
        "Title: Spring sale",
        "Please change the title from Winter sale to Spring sale.",
        "Use \"Spring sale\" for the title",
        "Name it Spring sale",
    ];
    expect(FORM, &goals.map(|goal| (goal, "Title=Spring sale")));
}

#[test]
fn the_page_settles_where_a_name_or_a_value_ends() {
    expect(
        FORM,
        &[
            ("Click Save and continue editing", "Save and continue editing"),
            ("Tick Baby cot and save and continue editing", "Baby cot; Save and continue editing"),
            ("Click Save and go to Home", "Save; Home"),
            ("Open Terms and Conditions", "Terms and Conditions"),
            ("Set Time to live to 30", "Time to live=30"),
            ("Set Title to Back to school", "Title=Back to school"),
            ("Type Made in Italy in Title", "Title=Made in Italy"),
            ("Set the title to Salt and pepper and save", "Title=Salt and pepper; Save"),
            ("Type salt and pepper into Notes", "Notes=salt and pepper"),
            ("Select Research and Development in Team", "Team=Research and Development"),
            ("Enter Ada as the first name", "First name=Ada"),
            ("Set First name to Dr. Ada. Click Save.", "First name=Dr. Ada; Save"),
        ],
    );
}

#[test]
fn clauses_are_joined_listed_and_numbered() {
    let goals = [
        "Set Title to A1, Team to Billing and Priority to High, then click Save.",
        "1. Type A1 into Title\n2. Choose Billing\n3. Select High\n4. Save",
        "1. Type A1 into Title 2. Choose the Billing team 3. Select High priority 4. Save",
        "- Title: A1\n- Team: Billing\n- Priority: High\n- Hit Save",
        "First, enter A1 for Title. Next, pick Billing from the Team dropdown; under Priority choose High. Finally, save the changes.",
        "Step 1: put A1 in Title\nStep 2: set team = Billing\nStep 3: click High\nStep 4: submit the form",
        "Type A1 in Title and select Billing as the team. Once that is done, check High and click Save to store it.",
    ];
    expect(FORM, &goals.map(|goal| (goal, "Title=A1; Team=Billing; High; Save")));
}

#[test]
fn a_verb_carries_over_a_list_of_values() {
    expect(
        FORM,
        &[
            ("Tick Towels, Open bar and Baby cot", "Open bar; Baby cot"),
            ("Select Baby cot, Open bar and click Save", "Baby cot; Open bar; Save"),
        ],
    );
}

#[test]
fn a_toggle_that_is_right_is_left_alone() {
    expect(
        FORM,
        &[
            ("Turn Towels on", ""),
            ("Make sure Towels is ticked", ""),
            ("Leave Baby cot unchecked", ""),
            ("Untick Towels and uncheck Baby cot", "Towels"),
            ("Set Baby cot to yes", "Baby cot"),
            ("Toggle Towels", "Towels"),
        ],
    );
}

#[test]
fn what_is_not_to_be_done_is_not_done() {
    expect(
        FORM,
        &[
            ("Type A1 into Title. Don't click Save.", "Title=A1"),
            ("Tick Baby cot but do not save", "Baby cot"),
            ("Tick Baby cot without saving", "Baby cot"),
        ],
    );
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
        assert_eq!(play(&format!("Set Due to {spelling} and save"), FORM, &[]), "Due=2031-06-17; Save");
    }
    expect(FORM, &[("Set Due to tomorrow", "Due=2031-03-11")]);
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
        assert_eq!(super::first_target(goal, ROWS), Some(8), "{goal}: {}", play(goal, ROWS, &[]));
    }
    expect(
        ROWS,
        &[
            ("Open Cedar", "Cedar"),
            ("Open the last result", "Birch"),
            ("Tick Birch", " at Birch"),
            ("Check the box next to Birch", " at Birch"),
        ],
    );
}

#[test]
fn logging_in_is_said_in_many_ways() {
    let form = "form\n  textbox \"Email\"\n  textbox \"Password\" type=password\n  button \"Sign in\" submits";
    let goals = [
        "Log in as ada with password ${secret.PW}",
        "Log in with username ada and password ${secret.PW}.",
        "sign in with ada / ${secret.PW}",
        "Log in (username: ada, password: ${secret.PW})",
        "Log in to the shop as \"ada\" using the password \"${secret.PW}\"",
        "Enter ada as the email and ${secret.PW} as the password, then log in",
        "Enter the email \"ada\" and the password \"${secret.PW}\" into the text fields and press login.",
    ];
    expect(form, &goals.map(|goal| (goal, "Email=ada; Password=${secret.PW}; Sign in")));
    assert_eq!(
        play_with(&goal("Log in.", &[("Username", "ada"), ("Password", "x")]), form, &[]),
        "Email=ada; Password=x; Sign in"
    );
}

#[test]
fn inputs_go_in_when_asked_for_or_before_their_form_is_sent() {
    for text in ["Fill in the form and save", "Enter the title and the team, then click Save", "Click Save"] {
        assert_eq!(
            play_with(&goal(text, &[("Title", "A1"), ("Team", "Billing")]), FORM, &[]),
            "Title=A1; Team=Billing; Save",
            "{text}"
        );
    }
}

#[test]
fn it_and_the_same_field_recall_an_earlier_clause() {
    let list = "textbox \"What is next?\"\nlink \"Help\"\nlink \"About\"";
    expect(
        list,
        &[
            (
                "Enter Milk in \"What is next?\". Enter Eggs in the same field.",
                "What is next?=Milk; <Enter>; What is next?=Eggs; <Enter>",
            ),
            (
                "Type \"Milk\" into the field and press Enter. Do the same with \"Eggs\".",
                "What is next?=Milk; <Enter>; What is next?=Eggs; <Enter>",
            ),
            ("Add the items \"Milk\" and \"Eggs\"", "What is next?=Milk; <Enter>; What is next?=Eggs; <Enter>"),
        ],
    );
    expect(
        FORM,
        &[
            ("Click the Title field and type Spring", "Title; Title=Spring"),
            ("Click Notes and set it to Later", "Notes; Notes=Later"),
        ],
    );
}
