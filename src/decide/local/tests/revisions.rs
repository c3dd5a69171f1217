//! Changes to a part of a field, and one value for several fields.

use super::expect;

const PROFILE: &str = r#"
form
  textbox "First name" value=Greta
  textbox "Last name" value=Quist
  textbox "Email address" type=email
  textbox "Tags" value=red_small
  textbox "Biography" type=textarea value=Born_by_the_sea
  textbox "Comment" type=textarea
  textbox "Password" type=password
  textbox "Confirm password" type=password
  button "Preview" submits
  button "Save" submits
"#;

#[test]
fn a_part_of_a_line_is_changed_and_the_rest_is_kept() {
    expect(
        PROFILE,
        &[
            (r#"Append "-Holm" to Last name"#, "Last name=Quist-Holm"),
            (r#"Add " new" to the end of Tags"#, "Tags=red small new"),
            (r#"Prepend "Dr " to First name"#, "First name=Dr Greta"),
            (r#"Replace "red" with "blue" in Tags"#, "Tags=blue small"),
            ("Delete the text in Tags", "Tags="),
            (r#"Append "Indeed" to Comment"#, "Comment=Indeed"),
            (r#"Append "Indeed" to Biography"#, "BLOCKED"),
        ],
    );
}

#[test]
fn one_value_goes_into_several_fields() {
    let both = "Password=s3same; Confirm password=s3same";
    expect(
        PROFILE,
        &[
            ("Set Password and Confirm password to s3same", both),
            ("Type s3same into both Password and Confirm password", both),
            (r#"Enter the password "s3same" twice"#, both),
        ],
    );
}

#[test]
fn a_contrast_asks_for_nothing() {
    expect(PROFILE, &[("Click Save, not Preview", "Save"), ("Click Save (not Preview)", "Save")]);
}

#[test]
fn a_list_of_changes_shares_its_verb() {
    expect(
        PROFILE,
        &[
            (
                "Change First name to Gretel, Last name to Quist-Holm and Email address to greta@example.com, then save.",
                "First name=Gretel; Last name=Quist-Holm; Email address=greta@example.com; Save",
            ),
            (
                "Change the first name to Gretel and the last name to Quist-Holm. Email address to greta@example.com. Save.",
                "First name=Gretel; Last name=Quist-Holm; Email address=greta@example.com; Save",
            ),
            (
                "Set First name to Gretel, tick nothing else, Email address to greta@example.com",
                "First name=Gretel; Email address=greta@example.com",
            ),
        ],
    );
}

#[test]
fn a_verb_may_name_the_field() {
    expect(
        PROFILE,
        &[
            (r#"Comment "Looks fine" and save"#, "Comment=Looks fine; Save"),
            (r#"Add a comment saying "Looks fine" and save"#, "Comment=Looks fine; Save"),
            (r#"Write a comment: "Looks fine". Save."#, "Comment=Looks fine; Save"),
            (r#"Leave the comment "Looks fine" and save"#, "Comment=Looks fine; Save"),
            (r#"Tag it "blue" and save"#, "Tags=blue; Save"),
            (r#"Tag it with blue and save"#, "Tags=blue; Save"),
        ],
    );
}

#[test]
fn a_labelled_line_keeps_its_punctuation() {
    let goal = "Fill in:\nFirst name: Gretel\nComment: The lamp fell, sadly. It is dark now.\nSave.";
    expect(PROFILE, &[(goal, "First name=Gretel; Comment=The lamp fell, sadly. It is dark now.; Save")]);
}
