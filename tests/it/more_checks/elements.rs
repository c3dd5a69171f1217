use crate::batch::{Batch, judge, judge_in};

#[test]
fn within_confines_a_check_to_one_row_dialog_or_frame() {
    let batch = Batch::on(
        r#"<table><tr><td>Birch<td>$10<td><input aria-label=Seats value=1><tr><td>Oak<td>$12<td><input aria-label=Seats value=2></table>
        <dialog open style="position: static"><button>Close</button></dialog><button>Close</button>
        <section aria-label=Checkout><iframe id=pay title=Payment></iframe></section><h2>After</h2>
        <script>pay.src = `http://localhost:${location.port}/pay.html`</script>"#,
    );
    batch.project.page("pay.html", "<h2>Card</h2><button>Close</button><input aria-label=Seats value=3>");
    judge_in(
        batch,
        "",
        &[
            "element: { role: cell, text: $12, within: { role: row, text_contains: Oak } }",
            "element: { role: button, count: 1, within: { role: dialog } }",
            "element: { role: button, count: 1, within: { role: frame, name: Payment } }",
            "element: { text: Card, within: { css: iframe, within: { role: region } } }",
            "element: { role: row, count: 0, within: { role: row, text_contains: Oak } }",
            "element: { role: heading, texts: [Card, After] }",
            "field: { label: Seats, value: 2, within: { role: row, name_contains: Oak } }",
            "field: { label: Seats, value: 3, within: { role: region, name: Checkout } }",
        ],
        &[
            (
                "element: { role: cell, text: $12, within: { role: row, text_contains: Birch } }",
                "the nearest are cell \"$10\"",
            ),
            (
                "element: { role: link, count: 0, within: { role: row } }",
                "`within` must fit one element, and 2 elements fit",
            ),
            (
                "element: { role: link, count: 0, within: { role: row, text_contains: Elm } }",
                "and no visible element fits",
            ),
            ("element: { text: After, within: { role: frame } }", "no visible element fits"),
            ("field: { label: Seats, value: 2, within: { role: row, name_contains: Birch } }", "holds \"1\""),
            ("field: { label: Seats, value: 2, within: { role: dialog } }", "no visible field within it"),
        ],
    );
}

#[test]
fn an_element_is_judged_by_its_state_attributes_style_and_order() {
    judge(
        r#"<button disabled>Pay</button><button aria-expanded=true id=menu data-state=open style="color: red">Menu</button>
        <input type=checkbox aria-label=Gift checked><b role=tab aria-selected=true>One</b><b role=tab>Two</b>
        <ol><li>Ash<li hidden>Box<li>Cedar <b>tree</b></ol><div id=errors hidden> </div><div id=note hidden>Oops</div>
        <script>menu.focus()</script>"#,
        &[
            "element: { role: button, name: Pay, enabled: false, focused: false }",
            "element: { role: button, enabled: true, expanded: true, count: 1 }",
            "element: { focused: true, name: Menu }",
            "element: { role: checkbox, checked: true }",
            "element: { role: tab, selected: true, texts: [One] }",
            "element: { role: tab, selected: false, texts: [Two] }",
            "element: { attribute: { data-state: open }, style: { color: 'rgb(255,0,0)' }, count: 1 }",
            "element: { role: listitem, texts: [Ash, Cedar tree], empty: false }",
            "element: { role: listitem, text_contains: dar tr, count: 1 }",
            "element: { css: '#errors', empty: true }",
            "element: { role: link, texts: [] }",
        ],
        &[
            ("element: { role: button, name: Pay, enabled: true }", "button \"Pay\" (not enabled)"),
            ("element: { role: button, name: Pay, expanded: false }", "neither expanded"),
            ("element: { role: button, name: Pay, focused: true }", "(not focused)"),
            ("element: { role: checkbox, checked: false }", "(checked)"),
            ("element: { role: tab, name: Two, selected: true }", "(not selected)"),
            ("element: { name: Menu, attribute: { data-state: closed } }", "data-state=\"open\""),
            ("element: { name: Menu, style: { color: red } }", "color: \"rgb(255, 0, 0)\""),
            ("element: { role: button, style: { colour: red }, count: 0 }", "no CSS property `colour`"),
            ("element: { role: listitem, texts: [Cedar tree, Ash] }", "their texts are \"Ash\", \"Cedar tree\""),
            ("element: { role: listitem, texts: [Ash] }", "their texts are"),
            ("element: { role: listitem, text_contains: Box }", "no visible element fits"),
            ("element: { css: '#note', empty: true }", "(not empty)"),
            ("element: { css: '#none', empty: true }", "no visible element fits"),
        ],
    );
}

#[test]
fn a_field_goes_by_the_names_that_a_step_knows_and_gives_its_choices_and_its_error() {
    judge(
        r#"<style>.box { border: 1px solid; width: 300px; display: flex; gap: 4px } .box input { border: 0; width: 40px } .chip { background: #ddd }</style>
        <label>Days <select multiple><option selected>Mon<option>Tue<option selected>Wed</select></label>
        <label>None <select multiple><option>Mon</select></label>
        <div><label for=tags>Tags</label><div class=box><span class=chip>Red<button>×</button></span><span class=chip>Blue<button>×</button></span><input id=tags role=combobox></div></div>
        <div><div>Team</div><div class=box role=combobox><div>Shipping</div><input></div></div>
        <div><span id=size>Size</span><div class=box id=own role=combobox tabindex=0 aria-labelledby="size own">Large</div></div>
        <p><label>Phone <span role=img aria-label=help>❔</span><input value=12></label>
        <p><label>City (optional) <input value=Faro aria-describedby=later></label><span id=later hidden>Unknown city</span>
        <p><label>Email <input aria-invalid=true aria-describedby=why></label><span id=why>Enter an email address</span>
        <p><label>Age <input id=age></label><script>age.setCustomValidity('Too young')</script>"#,
        &[
            "field: { label: Days, values: [Wed, Mon] }",
            "field: { label: None, values: [] }",
            "field: { label: Tags, values: [Red, Blue] }",
            "field: { label: Team, value: Shipping }",
            "field: { label: Size, value: Large }",
            "field: { label: Size, values: [Large] }",
            "field: { label: Phone ❔, value: 12 }",
            "field: { label: City, value: Faro, error: '' }",
            "field: { label: Email (required), error: Enter an email address }",
            "field: { label: Age, error: Too young }",
        ],
        &[
            ("field: { label: Days, values: [Mon] }", "the choice is \"Mon\", \"Wed\""),
            ("field: { label: Tags, values: [Red, Blue, Green] }", "the choice is \"Blue\", \"Red\""),
            ("field: { label: None, values: [Mon] }", "nothing is chosen"),
            ("field: { label: Team, value: Sales }", "holds \"Shipping\""),
            ("field: { label: City, error: Unknown city }", "has no message"),
            ("field: { label: Email, error: Enter a name }", "message is \"Enter an email address\""),
            ("field: { label: Age, error: '' }", "message is \"Too young\""),
        ],
    );
}
