//! A target fits exactly one thing, or the step fails and touches nothing.

use super::{all_log, all_refused, project};

const TABLE: &str = "<table><tr><th>Name<th>Read<th>Write
    <tr><td>Birch Grove<td><input type=checkbox id=a><td><input type=checkbox id=b>
    <tr><td>Birch<td><input type=checkbox id=c><td><input type=checkbox id=d></table>
    <script>onchange = ({ target }) => note(target.id)</script>";

const SECTIONS: &str = "<h2>Home</h2><button id=a>Edit</button><h3>Keys</h3><button id=b>Add</button>
    <h2>Work</h2><button id=c>Edit</button><fieldset><legend>Bills</legend><button id=d data-testid=pay>Add</button></fieldset>
    <script>onclick = ({ target }) => note(target.id)</script>";

#[test]
fn a_name_is_whole_and_forgives_only_what_is_stated() {
    let buttons = "<button>Don't save</button><button>Save as</button><button>SAVE</button>
        <button><span role=img aria-label=plus>+</span> New ticket</button><script>onclick = ({ target }) => note(target.textContent)</script>";
    let fields = "<label>Email (required) <input id=a></label><label>Town: * <input id=b></label>
        <div><span>Nickname</span> <input id=c></div><script>oninput = ({ target }) => notes.includes(target.id) || note(target.id)</script>";
    let icons = "<span title=Archive><button onclick='note(`archive`)'><svg width=9 height=9></svg></button></span>
        <button onclick='note(`bin`)' onmouseenter='t.hidden = false' onmouseleave='t.hidden = true'><svg width=9 height=9></svg></button>
        <div id=t role=tooltip hidden style='position: absolute; left: 3em'>Remove</div>";
    all_log(&[
        (
            "buttons",
            buttons,
            "Click button \"save\"\nClick button containing \"e as\"\nClick control \"New ticket\"",
            "SAVE, Save as, + New ticket",
        ),
        (
            "fields",
            fields,
            "Type \"1\" into field \"Email\"\nType \"1\" into field \"Town\"\nType \"1\" into field \"Nickname\"",
            "a, b, c",
        ),
        ("icons", icons, "Click button \"Archive\"\nClick button \"Remove\"", "archive, bin"),
    ]);
}

#[test]
fn places_and_ordinals_tell_like_controls_apart() {
    let framed =
        "<button>Pay</button><iframe title=Card srcdoc='<button onclick=parent.note(`framed`)>Pay</button>'></iframe>";
    all_log(&[
        (
            "table",
            TABLE,
            "Tick checkbox in row \"Birch\" under \"Write\"\nTick first checkbox in row containing \"Grove\"",
            "d, a",
        ),
        (
            "headings",
            SECTIONS,
            "Click button \"Edit\" under \"Work\"\nClick button \"Add\" under \"Home\"\nClick button under \"Bills\"",
            "c, b, d",
        ),
        (
            "ordinals",
            SECTIONS,
            "Click second button \"Edit\"\nClick last button\nClick 2nd button under \"Home\"",
            "c, d, b",
        ),
        ("selectors", SECTIONS, "Click css \"h3 + button\"\nClick testid \"pay\"", "b, d"),
        ("frame", framed, "Click button \"Pay\" in frame \"Card\"", "framed"),
    ]);
}

#[test]
fn the_config_names_the_attribute_of_a_test_id() {
    let page = "<button data-testid=go>One</button><button data-qa=go onclick='note(`two`)'>Two</button>";
    let project = project(&[("id", page, "Click testid \"go\"", "")], |_| "Log: two.".to_owned());
    project.write("jev-run.yaml", "testid_attribute: data-qa\n").run(&["tasks"]).passes();
}

#[test]
fn none_or_several_is_a_failure_that_offers_sentences_and_presses_nothing() {
    let modal = "<button>Delete</button><dialog id=d aria-label=Notice><button>Got it</button></dialog><script>d.showModal()</script>";
    let folded = "<details><summary>More</summary><button>Export</button></details>";
    let run = all_refused(&[
        (
            "part",
            "<button>Delete account</button>",
            "Click button \"Delete\"",
            "nothing fits\nClick button \"Delete account\"",
        ),
        ("two", SECTIONS, "Click button \"Edit\"", "2 things fit\nClick button \"Edit\"\n\"Home\"\n\"Work\""),
        ("if", SECTIONS, "If button \"Edit\" appears, click it", "2 things fit"),
        ("modal", modal, "Click button \"Delete\"", "behind the dialog \"Notice\"\nClick button \"Got it\""),
        ("folded", folded, "Click button \"Export\"", "nothing fits"),
        ("selector", folded, "Click css \"a[\"", "no valid CSS selector"),
    ]);
    for task in run.results["tasks"].as_array().unwrap() {
        assert_eq!(task["metrics"]["actions"], 0, "{}", task["name"]);
    }
}
