//! Error pages and white screens, and what checks take for the same.

use super::{Trials, address};
use crate::batch::judge;

#[test]
fn on_an_error_page_checks_hold_only_if_they_find_content_or_expect_the_status() {
    let gone = address(404, "<h1>No longer sold</h1>");
    let shop =
        format!("Birch <a href={gone}>Lamp</a><form method=post action=/500/0/Oops><button>Delete</button></form>");
    let open = |rest: &str| format!("steps: [{{ url: '{gone}', {rest} }}]");
    Trials::new()
        .fails(&shop, "goal: CLICK Lamp\nverify: [url_matches: /404/, no_text: Birch]", "the page answered 404")
        .fails(&shop, "goal: CLICK Delete\nverify: [element: { role: link, count: 0 }]", "the page answered 500")
        .fails(&shop, &open("verify: [any: [text: Sorry, no_text: Birch]]"), "the page answered 404")
        .fails(&shop, &open("expect_status: 403, verify: [no_text: Birch]"), "the page answered 404")
        .fails(&shop, "steps: [{ url: /404 }]\nverify: [url: /404]", "the page answered 404")
        .fails(
            &shop,
            "steps: [{ url: /200/0/Here, expect_status: 404, verify: [text: Here] }]",
            "answered 200, and `expect_status`",
        )
        .passes(&shop, &format!("{}\nverify: [no_text: Birch]", open("verify: [text: No longer sold]")))
        .passes(&shop, &open("verify: [no_text: Birch, request: { status: 404 }]"))
        .passes(&shop, "steps: [{ goal: CLICK Lamp, expect_status: 404 }]\nverify: [no_text: Birch]")
        .run();
}

#[test]
fn absences_alone_do_not_hold_on_a_blank_page() {
    let leaves = |rest: &str| {
        format!("<div id=app>Birch <button onclick=\"app.remove(); location.hash = 'x'\">Delete</button></div>{rest}")
    };
    let task = "goal: CLICK Delete\nverify: [no_text: Birch, no_page_errors: true]";
    Trials::new()
        .fails(
            &leaves("<p hidden>Help</p><iframe srcdoc=''></iframe>"),
            &format!("verify_timeout: 1s\n{task}"),
            "the page is blank",
        )
        .fails(
            &leaves(""),
            "verify_timeout: 1s\ngoal: CLICK Delete\nverify: [url_matches: '#x', no_text: Birch]",
            "the page is blank",
        )
        .passes(&leaves("<svg width=9 height=9></svg>"), task)
        .passes(&leaves("<input aria-label=New>"), task)
        .passes(&leaves("<iframe srcdoc=Help></iframe>"), task)
        .run();
}

#[test]
fn a_preflight_is_no_request_of_the_pages() {
    let page = "<button onclick=\"fetch(`//localhost:${location.port}/200/0/api`, { method: 'PUT' }).catch(() => this.after('Sent'))\">Save</button>";
    let task = "goal: CLICK Save\nverify: [request: { url_matches: /api$, status: 200 }]";
    let mut trials = Trials::new();
    trials.fails(page, task, "the page made only PUT").run();
    assert_eq!(trials.app.hits("/200/0/api"), 1, "the preflight was not answered");
}

#[test]
fn a_quote_is_absent_only_in_all_its_forms_and_a_minus_belongs_to_its_amount() {
    judge(
        "<p>Couldn’t save “Plan”. It's late.<p>Balance -$12.50<p>From $40-$65",
        &["no_text: Couldnt", "text: -$12.50", "text: 65"],
        &[
            ("no_text: Couldn't", "the page has"),
            ("no_text: '\"Plan\"'", "the page has"),
            ("no_text: It’s", "the page has"),
            ("text: 12.50", "-$12.50"),
        ],
    );
}

#[test]
fn text_that_was_only_typed_into_a_row_is_not_the_text_of_its_cell() {
    judge(
        "<table><tr><th>Name<tr><td><input value='Ada Lovelace'><tr><td>Grace Hopper</table>",
        &["element: { role: cell, text: Grace Hopper, count: 1 }"],
        &[("element: { role: cell, text: Ada Lovelace, count: 1 }", "no visible element fits")],
    );
}
