//! Each operation, on markup of many kinds.

use super::{all_pass, cases, logs, one, scripted};

fn types(text: &str, log: &str) -> String {
    format!("inputs: {{ Field: {} }}\n{}", serde_json::Value::from(text), logs("TYPE_TEXT Field; CLICK Save", log))
}

#[test]
fn a_pointer_arrives_before_it_presses_and_every_event_is_real() {
    let page = "<button id=b>Go</button><script>for (const type of ['mouseenter', 'mousemove', 'mousedown', 'mouseup', 'click'])
        b.addEventListener(type, event => note(event.isTrusted && type), { once: true })</script>";
    scripted(one(page, &logs("CLICK Go", "mouseenter, mousemove, mousedown, mouseup, click"))).run_task().passes();
}

#[test]
fn a_press_goes_where_a_person_would_press() {
    all_pass(&[
        (
            "card-around-a-button",
            "<div style='cursor: pointer; width: 300px; text-align: center' onclick=note(event.target.localName)>
             <p>Casa Flora</p><button>Like</button><p>Lisbon</p></div>",
            logs("CLICK clickable Casa Flora", "div"),
        ),
        (
            "label-around-a-link",
            "<label><input type=checkbox hidden onchange=note(checked)>I accept <a href=#t onclick=note('link')>the very long terms</a> too</label>",
            logs("CLICK checkbox I accept", "true"),
        ),
        (
            "drawn-over-checkbox",
            "<span style='position: relative; display: inline-block' onclick='box.checked = true; note(1)'>
             <input id=box type=checkbox aria-label=Gift style='position: absolute; opacity: 0; width: 0; height: 0'>
             <i style='display: block; width: 18px; height: 18px; border: solid'></i></span>",
            logs("CLICK Gift", "1"),
        ),
        (
            "wrapped-link",
            "<p style='width: 200px'>Some words that come first <a href=#x onclick=note(1)>wrapped link</a> and more",
            logs("CLICK wrapped link", "1"),
        ),
        (
            "between-bars",
            "<style>html { scroll-behavior: smooth }</style><header style='position: fixed; inset: 0 0 40%; background: red'></header>
             <button style='margin: 2000px 0' onclick=note(1)>Print</button>",
            logs("CLICK Print", "1"),
        ),
        (
            "nested-scrollers",
            "<div style='margin-top: 1500px; height: 200px; overflow: auto'><div style='margin-top: 900px; width: 200px; overflow: auto'>
             <button style='margin-left: 900px' onclick=note(1)>Deep</button></div></div>",
            logs("CLICK Deep", "1"),
        ),
        (
            "under-a-sticky-column",
            "<div style='width: 500px; overflow: auto'><table style='width: 2000px'><tr><td style='width: 350px'>Tea
             <td><button onclick=note(1)>Edit</button><td style='position: sticky; right: 0; width: 200px'>$3</table></div>",
            logs("CLICK Edit", "1"),
        ),
        (
            "fields-named-as-the-dom-is",
            "<form style='cursor: pointer' onsubmit='note(1); return false'><input name=children><input name=parentNode>
             <input name=nodeType><input name=nextSibling><button>Book</button></form>",
            logs("CLICK button*Book", "1"),
        ),
        (
            "delegated",
            "<p>Inbox</p><p>Archive</p><script>document.onclick = event => note(event.target.textContent)</script>",
            logs("CLICK Archive", "Archive"),
        ),
        (
            "revealed-by-hover",
            "<style>li button { display: none } li:hover button { display: inline }</style>
             <ul><li><span>Milk</span> <button onclick=note(1)>Remove</button></ul>",
            logs("HOVER Milk; CLICK Remove", "1"),
        ),
        ("double-click", "<p ondblclick=note(event.detail)>Title</p>", logs("DOUBLE_CLICK Title", "2")),
    ]);
}

#[test]
fn typing_replaces_the_text_in_every_kind_of_field() {
    let page = |field: &str, value: &str| format!("{field}<button onclick=\"note({value})\">Save</button>");
    let long = "long text ".repeat(2000) + "end";
    all_pass(&[
        ("cleared", &page("<input id=f aria-label=Field value=old>", "`[${f.value}]`"), types("", "[]")),
        ("number", &page("<input id=f aria-label=Field type=number value=7>", "f.value"), types("-12.50", "-12.50")),
        ("lines", &page("<textarea id=f aria-label=Field>old</textarea>", "escape(f.value)"), types("a\nb\n", "a%0Ab%0A")),
        ("long", &page("<textarea id=f aria-label=Field></textarea>", "f.value.length"), types(&long, "20003")),
        ("key-listener", &page("<input aria-label=Field onkeyup='window.heard = value + event.keyCode'>", "heard"), types("Zürich", "Zürich72")),
        (
            "controlled",
            &page("<input id=f aria-label=Field oninput='state = value.toUpperCase(); queueMicrotask(() => f.value = state)'>", "state"),
            types("abc d", "ABC D"),
        ),
        (
            "prefilled-mask",
            &page(
                "<input id=f aria-label=Field value=9-9-9><script>let digits = '999';
                 const show = f.oninput = () => f.value = [...digits].join('-');
                 f.onkeydown = e => { e.preventDefault(); digits = e.key === 'Backspace' ? digits.slice(0, -1) : digits + e.key; show() }</script>",
                "digits",
            ),
            types("1234", "1234"),
        ),
        (
            "tag-input",
            &page("<input aria-label=Field onkeydown=\"if (event.key === ',') { note(value); value = ''; return false }\">", "'saved'"),
            types("red,", "red, saved"),
        ),
        ("editor", &page("<div id=f contenteditable aria-label=Field><h1>Old</h1><p>text</div>", "f.innerText"), types("New", "New")),
        (
            "editor-with-a-hidden-text-area",
            &page(
                "<div style='height: 90px; position: relative' onmousedown='area.focus(); return false'>
                 <div style='overflow: hidden; height: 0; width: 3px; position: relative'><textarea id=area aria-label=Field></textarea></div>
                 <pre id=code>old()</pre></div><script>let all = false;
                 area.onkeydown = e => { if (e.key === 'a' && (e.ctrlKey || e.metaKey)) all = true };
                 area.oninput = () => { code.textContent = (all ? '' : code.textContent) + area.value; area.value = ''; all = false }</script>",
                "code.textContent",
            ),
            types("run()", "run()"),
        ),
        (
            "hands-over-to-a-dialog",
            &page(
                "<input role=combobox aria-label=Field onclick='setTimeout(() => { real.hidden = false; real.focus() }, 30)'>
                 <input id=real hidden aria-label=Search>",
                "real.value",
            ),
            types("Oslo", "Oslo"),
        ),
        (
            "under-a-placeholder",
            &page(
                "<div style='position: relative; width: 200px' onclick=f.focus()><input id=f aria-label=Field>
                 <span style='position: absolute; inset: 0'>Type here</span></div>",
                "f.value",
            ),
            types("x", "x"),
        ),
        (
            "a-box-for-each-digit",
            &page(
                "<p id=f oninput='event.target.nextElementSibling?.focus()'>
                 <input aria-label=Field maxlength=1><input maxlength=1><input maxlength=1></p>",
                "[...f.children].map(box => box.value).join('-')",
            ),
            types("407", "4-0-7"),
        ),
        ("month", &page("<input id=f aria-label=Field type=month>", "f.value"), types("2031-04", "2031-04")),
        ("range", &page("<input aria-label=Field type=range onchange='window.heard = value'>", "heard"), types("73", "73")),
        (
            "aria-slider",
            &page(
                "<div id=f role=slider aria-label=Field aria-valuenow=50 tabindex=0 style='height: 20px'
                 onkeydown=\"ariaValueNow = +ariaValueNow + (event.key === 'ArrowUp' ? 5 : -5)\"></div>",
                "f.ariaValueNow",
            ),
            types("15", "15"),
        ),
    ]);
}

#[test]
fn what_a_field_holds_is_read_back_but_never_a_password() {
    let page = "<input aria-label=Code maxlength=3><input aria-label=Password type=password>";
    let lines = "goal: TYPE_TEXT Code; TYPE_TEXT Password\ninputs: { Code: abcdef, Password: hunter2 }\nverify:\n  - field: { label: Code, value: abc }";
    let run = scripted(one(page, lines)).run_task();
    assert_eq!(run.passes().trace[0]["outcome"]["read_back"], "abc");
    assert!(run.trace[1]["outcome"]["read_back"].is_null() && run.trace[2]["elements"][1]["value"].is_null());
}

#[test]
fn options_keys_scrollers_and_history_work() {
    all_pass(&[
        (
            "multiple-select",
            "<select multiple aria-label=Tags oninput=note(event.type) onchange='note([...selectedOptions].map(o => o.text).join(\"+\"))'>
             <option selected>a1<option>b2<option>c3</select>",
            logs("SELECT → c3; SELECT → a1", "input, a1+c3, input, c3"),
        ),
        (
            "keys",
            "<button>First</button><button onclick=note(1) onkeydown=note(event.code)>Second</button>",
            logs("PRESS_KEY Tab; PRESS_KEY Tab; PRESS_KEY Space; PRESS_KEY Escape", "Space, 1, Escape"),
        ),
        (
            "inner-scroller",
            "<div style='height: 100px; overflow: auto' onscroll=note(scrollTop)><p style='height: 900px'>Terms</div>",
            logs("SCROLL_DOWN; SCROLL_UP", "80, 0"),
        ),
        (
            "back",
            "<a href=keys.html onclick='sessionStorage.left = 1'>Away</a><script>if (sessionStorage.left) note('back')</script>",
            logs("CLICK Away; GO_BACK", "back"),
        ),
        (
            "back-in-one-document",
            "<button onclick=\"history.pushState(0, '', '?2')\">On</button><script>onpopstate = () => note('back')</script>",
            logs("CLICK On; GO_BACK", "back"),
        ),
        (
            "dismissed",
            "<button onclick=\"note(confirm('Sure?')); note(String(prompt('Name?', 'Ada')))\">Ask</button>",
            format!("dialogs: dismiss\n{}  - dialog: Sure?", logs("CLICK Ask", "false, null")),
        ),
        ("accepted", "<button onclick=\"note(prompt('Name?', 'Ada'))\">Ask</button>", logs("CLICK Ask", "Ada")),
        (
            "asks-before-leaving",
            "<a href=keys.html>Away</a><script>onbeforeunload = event => event.preventDefault()</script>",
            "goal: CLICK Away\ndialogs: dismiss\nverify:\n  - url: /keys.html".to_owned(),
        ),
        (
            "download-in-a-new-tab",
            "<button onclick=\"window.open(URL.createObjectURL(new Blob(['x'], { type: 'application/zip' })))\">Export</button>
             <button onclick=note(1)>Finish</button>",
            logs("CLICK Export; CLICK Finish", "1"),
        ),
        ("download", "<a href=keys.html download onclick=note(1)>Get</a><a href=mailto:a@b.test>Mail</a>", logs("CLICK Get; CLICK Mail", "1")),
    ]);
}

#[test]
fn a_file_goes_into_a_hidden_input_through_its_label_or_its_button() {
    let input = "<input id=f type=file hidden onchange='files[0].text().then(note)'>";
    let lines = format!("files: {{ Receipt: ../receipt.txt }}\n{}", logs("UPLOAD Receipt", "paid"));
    let project = cases(&[
        ("label", &format!("<label for=f>Receipt</label>{input}"), lines.clone()),
        ("button", &format!("<button onclick=f.click()>Receipt</button>{input}"), lines.clone()),
        (
            "detached",
            "<button onclick=\"Object.assign(document.createElement('input'),
             { type: 'file', onchange() { this.files[0].text().then(note) } }).click()\">Receipt</button>",
            lines,
        ),
    ]);
    project.write("receipt.txt", "paid");
    scripted(project).run(&["tasks"]).passes();
}
