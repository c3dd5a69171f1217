//! Forms whose fields are listed loosely, or labelled by their place.

use super::{expect, play};

const CHECKOUT: &str = r#"
link "Orders" href=/orders
form
  textbox "First name *"
  textbox "Last name *"
  textbox "First line of address *"
  textbox "Second line of address"
  textbox "City *"
  textbox "Post/Zip-code *"
  select "Country *" "France" "United Kingdom"
  button "Continue" submits
"#;

#[test]
fn a_heading_may_lead_a_list_of_values() {
    let goal = "Shipping address: first name Ivy, last name Marsh, first line of address 4 Quay Street, city Bristol, \
        post/zip-code BS1 4DB, country United Kingdom. Click Continue.";
    let done = "First name *=Ivy; Last name *=Marsh; First line of address *=4 Quay Street; City *=Bristol; \
        Post/Zip-code *=BS1 4DB; Country *=United Kingdom; Continue";
    expect(CHECKOUT, &[(goal, done), ("Address: City: Bristol, Country: France", "City *=Bristol; Country *=France")]);
}

#[test]
fn a_remark_hides_no_step_and_is_none() {
    expect(
        CHECKOUT,
        &[
            ("Click Continue, which opens the order", "Continue"),
            ("Once loaded, click Orders. Click Continue.", "Orders; Continue"),
            ("The form has a city, type Bristol into City. Click Continue.", "City *=Bristol; Continue"),
        ],
    );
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
fn a_column_labels_its_fields() {
    let stock = r#"
table
  row
    header_cell
      "Currency"
    header_cell
      "Price"
  row
    cell
      textbox "" value=GBP hint=currency
    cell
      textbox "" value=9.40 hint=first
  row
    cell
      textbox "" value=GBP hint=currency
    cell
      textbox "" hint=second
"#;
    expect(stock, &[("Set Price to 10.95", "Price at Currency=10.95"), ("Set Currency to EUR", "BLOCKED")]);
}
