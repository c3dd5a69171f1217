use super::{FORM, ROWS, expect, play};

#[test]
fn a_near_miss_is_not_pressed() {
    let goals = [
        "Click \"Duplicate project\"",
        "Click Save draft",
        "Click the Save draft button",
        "Delete the account",
        "Open project",
        "Open Mercury (mythology)",
    ];
    expect(
        "button \"Delete project\"\nbutton \"Save\"\nlink \"Mercury\"\nlink \"Mercury (planet)\"",
        &goals.map(|goal| (goal, "BLOCKED")),
    );
}

#[test]
fn a_tie_is_refused_and_both_are_named() {
    let refusal = play("Click Delete", ROWS, &[]);
    assert!(
        refusal.starts_with("BLOCKED cannot do `Click Delete`")
            && refusal.contains("Click button \"Delete\" in row \"Cedar copy\"")
            && refusal.contains("Click button \"Delete\" in row \"Cedar\""),
        "{refusal}"
    );
}

#[test]
fn another_rows_control_is_not_taken() {
    expect(ROWS, &[("Delete Birch", "BLOCKED"), ("Click Delete in the Oak row", "BLOCKED")]);
}

#[test]
fn a_goal_that_needs_reasoning_is_refused() {
    let goals = [
        "Type the capital of France into Title",
        "Enter a valid title",
        "Open the most popular page",
        "Find out who wrote it",
        "If it is raining, tick Towels",
        "Verify that the form is empty",
    ];
    expect(FORM, &goals.map(|goal| (goal, "BLOCKED")));
}

#[test]
fn no_clause_is_skipped() {
    expect(
        FORM,
        &[
            ("Tick Baby cot, frobnicate the widget and save", "Baby cot; BLOCKED"),
            ("Type A1 into Subtitle and save", "BLOCKED"),
            ("Select Legal in Team and save", "BLOCKED"),
        ],
    );
}

#[test]
fn a_refusal_names_the_clause_the_nearest_and_a_way_out() {
    let refusal = play("Tick Baby cot, then tick Towel rack", FORM, &[]);
    for part in ["`tick Towel rack`", "checkbox \"Towels\"", "under `do`"] {
        assert!(refusal.contains(part), "{refusal}");
    }
}

#[test]
fn searching_never_submits_or_deletes() {
    let risky =
        "form\n  button \"Next\" submits\n  \"1\"\nbutton \"Delete all\" closed popup\nbutton \"Details\" closed";
    expect(risky, &[("Click Invoices", "Details; BLOCKED")]);
}
