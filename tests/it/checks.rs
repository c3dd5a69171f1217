//! Every check, holding and failing, and above all the ways in which it could pass falsely.

use crate::batch::{Batch, judge, judge_in};

#[test]
fn text_is_never_found_inside_a_word_or_a_number() {
    judge(
        "<p>A female with 11 items</p><p>Total: $12.50 of 1,500</p><p>You can't undo it</p><p>Balance -40</p>
         <p>東京都に11件</p><p>un<b>saved</b></p><p>ORD-77 (paid).</p>",
        &[
            "text: female",
            "text: 11 items",
            "text: 'Total: $12.50'",
            "text: 京都",
            "text: 11件",
            "text: 77",
            "text: paid",
            "text: -40",
        ],
        &[
            ("text: male", "part of a longer word or number: \"A female"),
            ("text: 1 item", "11 items"),
            ("text: 'Total: $12'", "$12.50"),
            ("text: 500", "1,500"),
            ("text: You can", "can't"),
            ("text: 40", "-40"),
            ("text: 1件", "11件"),
            ("text: saved", "unsaved"),
            ("text: A femael with", "the nearest text is \"A female with"),
            ("text: a FEMALE", "the nearest text is \"A female"),
            ("text: Zyxq", "nothing like it is on the page, which reads \"A female"),
        ],
    );
}

#[test]
fn the_pages_text_is_what_is_rendered() {
    judge(
        "<table><tr><td>Tea<td>4&nbsp;€</table><p style='text-transform:uppercase'>sold out</p><p>Cafe\u{301} \u{200e}open</p>
         <p>hy&shy;phen</p><p style='margin-top:5000px'>Far below</p><iframe srcdoc='<p>In a frame'></iframe><div id=host></div>
         <script>host.attachShadow({mode:'open'}).innerHTML='<p>In a shadow'</script>
         <p hidden>Hidden one</p><p style='visibility:hidden'>Hidden two</p><details><summary>More</summary>Folded</details>
         <input value=Typed><textarea>Essay</textarea><select><option>Chosen</select><img alt=Picture><template>Inert</template>
         <iframe hidden srcdoc='<p>Buried'></iframe>",
        &[
            "text: Tea 4 €", "text: sold out", "text: SOLD OUT", "text: Café open", "text: hyphen", "text: Far below",
            "text: In a frame", "text: In a shadow", "no_text: Hidden", "no_text: Typed", "no_text: tea",
            r"text_matches: Tea \d €", "text_matches: (?i)^tea",
        ],
        &[
            ("text: Tea4", ""), ("text: Hidden one", ""), ("text: Hidden two", ""), ("text: Folded", ""), ("text: Typed", ""),
            ("text: Essay", ""), ("text: Chosen", ""), ("text: Picture", ""), ("text: Inert", ""), ("text: Buried", ""),
            ("text: attachShadow", ""),
            ("no_text: old ou", "sold out"), ("no_text: SOLD", "SOLD OUT"), ("no_text: Café", "Café"),
            ("no_text: In a frame", "the page has"), ("no_text: In a shadow", "the page has"), ("no_text: Far below", "the page has"),
            (r"text_matches: Tea \d\d", "it is not found"),
        ],
    );
}

#[test]
fn a_url_and_a_title_must_be_exact() {
    judge(
        "<title>Stays  – Lisbon</title><script>history.replaceState(0,'','/s%C3%A3o/a%2Fb?q=x+y&tag=1%262&n=1#top')</script>",
        &[
            "url: /são/a%2Fb?n=1&q=x y&tag=1%262#top",
            "url: s%c3%a3o/a%2fb?q=x%20y&tag=1%262&n=1#top",
            "url: /sa\u{303}o/a%2Fb?n=1&q=x y&tag=1%262#top",
            "url_matches: /sa\u{303}o/",
            r"url_matches: /são/.*n=1#top$",
            "title: Stays – Lisbon",
            "title_matches: ^Stays",
        ],
        &[
            ("url: /são/a%2Fb?n=1&q=x y&tag=1%262", "/são/a%2Fb?q=x+y&tag=1%262&n=1#top, not http"),
            ("url: /são/a%2Fb?q=x y&tag=1%262#top", "the URL is"),
            ("url: /são/a%2Fb?n=1&n=1&q=x y&tag=1%262#top", "the URL is"),
            ("url: /são/a%2Fb?n=1&q=x y&tag=1&2#top", "the URL is"),
            ("url: /são/a/b?n=1&q=x y&tag=1%262#top", "the URL is"),
            ("url: /São/a%2Fb?n=1&q=x y&tag=1%262#top", "the URL is"),
            ("url: http://127.0.0.1/são/a%2Fb?n=1&q=x y&tag=1%262#top", "the URL is"),
            ("url_matches: n=2", "the URL is"),
            ("title: Stays", "the title is \"Stays – Lisbon\""),
            ("title: stays – lisbon", "the title is"),
            ("title_matches: ^Lisbon", "the title is"),
        ],
    );
}

#[test]
fn a_field_check_needs_one_control_with_exactly_that_state() {
    judge(
        "<label>Destination: * <input value=Lisboa></label><label>Code <input value=00005></label><label>Note <input></label>
         <label>Padded <input value='a '></label><label>Phone <input value=1></label><label>Phone <input value=1></label>
         <label for=s>Size</label><select id=s><option value=s>Small<option value=l selected>Large</select>
         <label>Day <input type=date value=2031-03-14></label><label>Pin <input type=password value=hunter2></label>
         <label>Gone <input hidden value=x></label><label hidden>Code <input value=9></label>
         <input id=c type=checkbox checked style='display:none'><label for=c>Gift wrap</label>
         <label><input type=radio> Post</label><button role=switch aria-checked=true>Dark</button>
         <div role=checkbox aria-checked=mixed tabindex=0>All</div>",
        &[
            "field: { label: destination, value: Lisboa }", "field: { label_contains: destin, value: Lisboa }",
            "field: { label: 'Code:', value: 00005 }", "field: { label: Note, value: '' }", "field: { label: Size, value: Large }",
            "field: { label: Day, value: 2031-03-14 }", "field: { label: Pin, value: hunter2 }",
            "field: { label: Gift wrap, checked: true }", "field: { label: Post, checked: false }", "field: { label: Dark, checked: true }",
        ],
        &[
            ("field: { label: Destination, value: Lisbon }", "the field holds \"Lisboa\", not \"Lisbon\""),
            ("field: { label: Destination, value: Lis }", "Lisboa"),
            ("field: { label: Destination, value: '' }", "Lisboa"),
            ("field: { label: Code, value: 5 }", "00005"),
            ("field: { label: Padded, value: a }", "\"a \""),
            ("field: { label: Note, value: x }", "the field is empty"),
            ("field: { label: Destin, value: Lisboa }", "no field has this label; the page has textbox \"Destination"),
            ("field: { label: Phone, value: 1 }", "the label fits 2 fields"),
            ("field: { label_contains: o, value: 1 }", "the label fits"),
            ("field: { label: Size, value: l }", "Large"),
            ("field: { label: Pin, value: x }", "not shown"),
            ("field: { label: Gone, value: x }", "no field has this label"),
            ("field: { label: Gift wrap, checked: false }", "the checkbox is checked"),
            ("field: { label: Post, checked: true }", "the radio is not checked"),
            ("field: { label: Post, value: 'on' }", "use `checked`"),
            ("field: { label: Note, checked: false }", "neither checked nor unchecked"),
            ("field: { label: All, checked: false }", ""),
            ("field: { label: All, checked: true }", ""),
        ],
    );
}

#[test]
fn an_element_check_counts_only_visible_elements_that_fit_everything() {
    judge(
        "<ul><li class=hit><b>Tea</b></li><li class=hit>Green Tea</li><li>Coffee</li><li hidden>Tea</li></ul>
         <button>Delete</button><button aria-label='Delete all'>x</button><button hidden>Delete</button>
         <img alt=Logo width=9 height=9 src='data:,'><del>5</del><iframe srcdoc='<h2>Inner</h2>'></iframe>",
        &[
            "element: { role: listitem, count: 3 }",
            "element: { role: listitem, min: 2 }",
            "element: { text: Tea, count: 1 }",
            "element: { role: button, name: delete, count: 1 }",
            "element: { role: button, name_contains: Del, count: 2 }",
            "element: { css: .hit, each_contains: Tea }",
            "element: { role: listitem, css: .hit, text: Green Tea }",
            "element: { role: alert, count: 0 }",
            "element: { role: heading, name: Inner }",
            "element: { name: Delete all }",
            "element: { role: img, name: Logo }",
            "element: { role: image, name: Logo }",
            "element: { role: deletion, text: 5 }",
        ],
        &[
            ("element: { role: listitem, count: 2 }", "3 elements fit"),
            ("element: { role: listitem, min: 4 }", "3 elements fit"),
            ("element: { text: Tea, min: 2 }", "1 element fits"),
            ("element: { role: listitem, text: Green }", "the nearest are listitem \"Green Tea\""),
            ("element: { role: link, name: Delete }", "no visible element fits"),
            ("element: { role: button, css: .hit }", "no visible element fits"),
            ("element: { role: listitem, each_contains: Tea }", "it is not in 1 of the 3: listitem \"Coffee\""),
            ("element: { css: .none, each_contains: Tea }", "no visible element fits"),
            ("element: { role: heading, count: 0 }", "Inner"),
            ("element: { role: img, count: 0 }", "Logo"),
            ("element: { role: image, count: 0 }", "Logo"),
            ("element: { css: 'li:bogus', count: 0 }", "refused the selector"),
        ],
    );
}

const BUSY: &str = "<button onclick=\"fetch('/api', {method: 'POST'}); alert('Saved')\">Save</button><button onclick=oops()>Break</button>";

#[test]
fn a_request_must_fit_in_every_respect_and_a_dialog_must_have_opened() {
    let page = "<script>alert('Saved 2 items'); for (const [method, url] of [['GET', '/index.html?q=s%C3%A3o'], ['POST', '/api']]) {
        const request = new XMLHttpRequest(); request.open(method, url, false); request.send() }</script>";
    judge(
        page,
        &[
            "request: { method: get, url_matches: q=são, status: 200 }",
            "request: { method: POST }",
            "dialog: 2 items",
            "no_page_errors: true",
        ],
        &[
            ("request: { method: DELETE }", "the page made only"),
            ("request: { method: POST, url_matches: q=são }", "only GET http"),
            ("request: { url_matches: /api, status: 200 }", "only POST http"),
            ("dialog: Deleted", "the page's dialogs said \"Saved 2 items\""),
        ],
    );
}

#[test]
fn a_step_sees_only_its_own_activity_and_the_task_sees_all() {
    let mut batch = Batch::on(BUSY);
    let saved = "{ goal: CLICK Save }";
    batch
        .fails(&format!("steps: [{saved}, {{ url: /, verify: [dialog: Saved] }}]"), "the page opened no dialog")
        .fails(&format!("steps: [{saved}, {{ url: /, verify: [request: {{ method: POST }}] }}]"), "step 2 of 2")
        .passes(&format!("steps: [{saved}, {{ url: / }}]\nverify: [dialog: Saved, request: {{ method: POST }}]"))
        .passes("allow_vacuous: true\nsteps: [{ goal: CLICK Break }, { url: /, verify: [no_page_errors: true] }]")
        .fails(
            "allow_vacuous: true\nsteps: [{ goal: CLICK Break }, { url: / }]\nverify: [no_page_errors: true]",
            "oops is not defined",
        );
    batch.run(&[]);
}

#[test]
fn an_unhandled_rejection_is_a_page_error() {
    let mut batch = Batch::on("<script>Promise.reject(new Error('lost'))</script>");
    batch.fails("verify: [no_page_errors: true]", "lost").run(&[]);
}

#[test]
fn any_needs_one_whole_alternative() {
    let batch = Batch::on("<p>Tea and cake");
    batch.project.write("both.yaml", "params: [other]\nverify:\n  - text: Tea\n  - text: ${other}");
    judge_in(
        batch,
        "",
        &[
            "any: [text: Coffee, text: Tea]",
            "any: [{ use: both.yaml, with: { other: cake } }]",
            "any: [any: [no_text: Milk]]",
        ],
        &[
            ("any: [text: Coffee, no_text: cake]", "none holds: text: Coffee"),
            ("any: [{ use: both.yaml, with: { other: Milk } }]", "none holds: text: Milk"),
        ],
    );
}

#[test]
fn a_verifier_takes_parameters_and_reports_at_the_line_of_its_use() {
    let mut batch = Batch::on("<p>Tea for Ada");
    batch.project.write(
        "shared/drink.yaml",
        "params: [who]\nvars: { drink: Tea }\nverify:\n  - use: line.yaml\n    with:\n      line: ${drink} for ${who}",
    );
    batch.project.write("shared/line.yaml", "params: [line]\nverify:\n  - text: ${line}");
    batch
        .fails(
            "verify:\n  - text: Ada\n  - use: shared/drink.yaml\n    with: { who: Ada, drink: Rum }",
            "text: Rum for Ada",
        )
        .passes("vars: { me: Ada, drink: Rum }\nverify:\n  - use: shared/drink.yaml\n    with:\n      who: ${me}");
    let run = batch.run(&[]);
    assert_eq!(run.task()["checks"][1]["line"], 4);
    run.says("line.yaml:3");
}

#[test]
fn an_absence_does_not_hold_while_the_page_is_still_loading() {
    let mut batch = Batch::on(
        "<ul id=list><li>One</ul><script>(async () => {
           await fetch('/index.html?user'); await new Promise(go => setTimeout(go, 600)); await fetch('/index.html?list');
           list.innerHTML += '<li role=alert>Error</li><li>Two</li>'; throw new Error('late') })()</script>",
    );
    for check in [
        "no_text: Error",
        "element: { role: alert, count: 0 }",
        "element: { role: listitem, count: 1 }",
        "no_page_errors: true",
    ] {
        batch.fails(&format!("verify_timeout: 1s\nverify: [{check}]"), "");
    }
    batch.run(&[]);
}

#[test]
fn an_absence_does_not_hold_where_a_frame_could_not_be_read() {
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    judge(
        &format!("<p>Here</p><iframe src='http://{closed}/'></iframe>"),
        &["text: Here"],
        &[
            ("no_text: Declined", "could not be read"),
            ("any: [element: { role: alert, count: 0 }]", "could not be read"),
        ],
    );
}
