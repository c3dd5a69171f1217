//! Clauses that say where, or as whom, before they say what.

use super::{ROWS, expect, play};

const HOME: &str = r#"
navigation
  link "Roadmap" href=/roadmap
  link "Settings" href=/settings
main
  link "Getting started" href=/start
  button "Save"
"#;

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
    let form = r#"
form
  textbox "User"
  textbox "Password" type=password
  button "Sign in" submits
"#;
    let goals = [
        "Using the account ada, password s3same, sign in",
        "Using the account ada with password s3same, log in",
        "With username ada and password s3same, sign in.",
        "As ada (password s3same), log in",
        "Use the account ada with password s3same to log in",
        "Logged in as ada with password s3same",
        "Sign in. The user is ada and the password is s3same.",
        "Sign in with these credentials: ada / s3same",
        "Log in first (user: ada, password: s3same)",
        "Log in. Type ada into User, s3same into Password and press Sign in.",
        "Use the Sign in form to log in as ada (password s3same)",
        "After logging in as ada with password s3same, stop",
    ];
    expect(form, &goals.map(|goal| (goal, "User=ada; Password=s3same; Sign in")));
    let goal = "Using the account ada, password s3same, open Roadmap";
    assert_eq!(play(goal, form, &[("Sign in", HOME)]), "User=ada; Password=s3same; Sign in; Roadmap");
}

#[test]
fn several_rows_are_ticked() {
    let both = " at Cedar copy;  at Cedar";
    expect(
        ROWS,
        &[
            ("Tick the first two rows", both),
            ("Tick the rows Cedar copy and Cedar", both),
            ("Tick these rows:\n- Cedar copy\n- Cedar", both),
            ("Tick the checkboxes of the following:\n- Cedar copy\n- Cedar", both),
            ("Click Edit in the row where Name is Birch", "Edit at Birch"),
        ],
    );
}

#[test]
fn a_control_is_not_taken_for_the_row_that_it_is_placed_in() {
    let board = r#"
search
  textbox "Search text"
  button "Search" submits
section
  "Unassigned"
  table
    row
      cell
        link "Cedar" href=/1
        "new"
      cell
        link "March 9 · permalink" href=/p1
        button "Delete"
    row
      cell
        link "Birch" href=/2
      cell
        link "March 8 · permalink" href=/p2
"#;
    expect(
        board,
        &[
            (r#"Under Unassigned, click Delete in the row for "Cedar""#, "Delete"),
            (r#"Click Delete for "Birch""#, "BLOCKED"),
            ("Click Delete for the whisk", "BLOCKED"),
            (r#"Follow the permalink of "Birch""#, "March 8 · permalink"),
            ("Search for Cedar using the Search text field", "Search text=Cedar; Search"),
        ],
    );
}

#[test]
fn of_two_links_the_one_that_came_with_the_page_is_meant() {
    let top = "link \"Projects\" href=/projects\nlink \"Administration\" href=/admin";
    let admin = format!("{top}\nsection\n  \"Manage\"\n  link \"Projects\" href=/admin/projects");
    let done = play("Administration > Projects", top, &[("Administration", &admin)]);
    assert!(done.starts_with("Administration; Projects at Manage"), "{done}");
}

#[test]
fn a_writers_word_for_the_page_need_not_be_on_it() {
    let ticket = "button \"Watch\"\nbutton \"Delete\"\nlink \"›\" href=/2";
    expect(
        ticket,
        &[
            ("Back on the ticket, click Watch", "Watch"),
            ("Click Watch on Cedar", "BLOCKED"),
            ("Click Delete on the ticket", "Delete"),
            ("Use the › arrow to move to page 2", "›"),
        ],
    );
}

#[test]
fn a_form_without_a_user_takes_the_one_value() {
    let form = "form\n  textbox \"Password\" type=password\n  button \"Login\" submits";
    expect(
        form,
        &["Log in with s3same", "Once logged in with password s3same, stop"]
            .map(|goal| (goal, "Password=s3same; Login")),
    );
}

#[test]
fn where_no_row_is_named_the_pages_own_control_is_meant() {
    let page = format!("section\n  link \"Export\" href=/export\n  button \"Delete\"{ROWS}");
    expect(&page, &[("Click Delete", "Delete at Export"), ("Click Delete (next to Export)", "Delete at Export")]);
}
