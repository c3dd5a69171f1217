//! Each sentence does what it says, and confirms it.

use super::{all_log, all_refused};

#[test]
fn the_pointer_clicks_hovers_and_scrolls() {
    let button = "<button onclick='note(`click ${event.ctrlKey}`)' oncontextmenu='note(`right`); return false'
        onfocus='note(`focus`)'>Go</button>";
    let far = "<div style='height: 3000px'></div><h2 id=end>The end</h2>
        <script>new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && note('seen')).observe(end)</script>";
    all_log(&[
        (
            "click",
            button,
            "Click button \"Go\"\nClick button \"Go\" holding \"Ctrl\"",
            "focus, click false, click true",
        ),
        ("right", button, "Right-click button \"Go\"", "focus, right"),
        ("focus", button, "Focus button \"Go\"", "focus"),
        ("double", "<p ondblclick='note(`twice`)'>Title</p>", "Double-click text \"Title\"", "twice"),
        ("hover", "<p onmouseenter='note(`over`)'>Title</p>", "Hover over text \"Title\"", "over"),
        ("scroll", far, "Scroll to heading \"The end\"", "seen"),
    ]);
}

#[test]
fn typing_replaces_the_text_and_neither_picks_nor_sends() {
    let form = "<form onsubmit='note(`sent`); return false'><label>Note <textarea id=n>old</textarea></label>
        <label>Town <input id=t value=Bergen role=combobox oninput='l.hidden = false'></label></form>
        <ul id=l role=listbox hidden><li role=option onclick='note(`picked`)'>Oslo</ul>
        <button onclick='note(JSON.stringify([n.value, t.value]))'>Show</button>";
    let keys =
        "<input aria-label=Code onclick='note(`click`)'><script>onkeydown = ({ key, ctrlKey, shiftKey, target }) =>
        /Control|Shift/.test(key) || note(`${target.localName} ${key.toLowerCase()} ${+ctrlKey}${+shiftKey}`)</script>";
    all_log(&[
        (
            "type",
            form,
            "Type \"a\\n\\\"b\\\"\" into field \"Note\"\nType \"Oslo\" into field \"Town\"\nClick button",
            r#"["a\n\"b\"","Oslo"]"#,
        ),
        ("clear", form, "Clear field \"Note\"\nClick button", r#"["","Bergen"]"#),
        ("keys", keys, "Press \"Ctrl+K\"\nPress \"Shift+Enter\" in field \"Code\"", "body k 10, input enter 01"),
    ]);
}

#[test]
fn a_state_that_is_right_already_is_left_alone() {
    let page = "<label><input type=checkbox checked onclick='note(`a`)'> Ash</label>
        <label><input type=checkbox checked onclick='note(`b`)'> Birch</label>
        <details open><summary onclick='note(`c`)'>Cedar</summary>1</details>
        <details><summary onclick='note(`d`)'>Date</summary>2</details>";
    let sentences = "Tick checkbox \"Ash\"\nUntick checkbox \"Birch\"\nUntick checkbox \"Birch\"
        Expand button \"Cedar\"\nExpand button \"Date\"\nCollapse button \"Cedar\"";
    all_log(&[("states", page, sentences, "b, d, c")]);
}

#[test]
fn files_are_uploaded_and_things_dragged_by_either_kind_of_dragging() {
    let html5 = "<p draggable=true ondragstart='event.dataTransfer.setData(`text`, `card`)'>Card</p>
        <div style='padding: 3em' ondragover='return false' ondrop='note(event.dataTransfer.getData(`text`))'>Done</div>";
    let pointer = "<ul id=l style='user-select: none'><li>Ash<li>Birch<li>Cedar</ul><style>li { padding: 1em }</style><script>let held;
        l.onpointerdown = ({ target }) => held = target;
        l.onpointermove = ({ target, clientY }) => { const { top, height } = target.getBoundingClientRect();
            if (held && target != held && target != l) target[clientY < top + height / 2 ? 'before' : 'after'](held) };
        onpointerup = () => { held = null; note([...l.children].map((it) => it.textContent[0]).join('')) }</script>";
    all_log(&[
        (
            "upload",
            "<label>File <input type=file onchange='note(files[0].name)'></label>",
            "Upload \"Note\" to field \"File\"",
            "note.txt",
        ),
        ("html5", html5, "Drag text \"Card\" onto text \"Done\"", "card"),
        (
            "pointer",
            pointer,
            "Drag item \"Ash\" after item \"Cedar\"\nDrag item \"Cedar\" before item \"Birch\"",
            "BCA, CBA",
        ),
    ]);
}

#[test]
fn waits_conditions_and_history_are_steps_too() {
    let slow =
        "<button onclick='s.textContent = `Working`; setTimeout(() => s.textContent = `Ready`, 1300)'>Start</button>
        <p id=s></p><button onclick='note(s.textContent)'>Show</button>";
    let counted = "<a href=other.html>Away</a><button onclick='note(sessionStorage.n)'>Show</button>
        <script>onpageshow = () => sessionStorage.n = +(sessionStorage.n ?? 0) + 1</script>";
    let offer = "<section aria-label=Offer><button onclick='note(`no`)'>Close</button></section><button>Close</button>";
    all_log(&[
        ("shown", slow, "Click button \"Start\"\nWait for text \"Ready\"\nClick button \"Show\"", "Ready"),
        ("gone", slow, "Click button \"Start\"\nWait until text \"Working\" is gone\nClick button \"Show\"", "Ready"),
        ("history", counted, "Reload\nClick link \"Away\"\nGo back\nClick button \"Show\"", "3"),
        (
            "if",
            offer,
            "If dialog appears, click button \"Close\"\nIf region \"Offer\" appears, click button \"Close\" in it",
            "no",
        ),
    ]);
}

#[test]
fn a_step_whose_effect_does_not_come_fails_at_its_line() {
    let snaps = "<select aria-label=Team onchange='setTimeout(() => this.selectedIndex = 0, 100)'><option>Billing<option>Shipping</select>";
    all_refused(&[
        (
            "tick",
            "<label><input type=checkbox onclick='return false'> Gift</label>",
            "Tick checkbox \"Gift\"",
            "(line 4)\nstill clear",
        ),
        (
            "dropped",
            "<input aria-label=Name oninput='value = ``'>",
            "Type \"Ada\" into field \"Name\"",
            "dropped the text",
        ),
        ("cut", "<input aria-label=Name maxlength=3>", "Type \"Grace\" into field \"Name\"", "holds \"Gra\""),
        ("snaps", snaps, "Set field \"Team\" to \"Shipping\"", "went back"),
        ("option", snaps, "Set field \"Team\" to \"Ship\"", "it offers \"Billing\", \"Shipping\""),
        ("expand", "<button aria-expanded=false>More</button>", "Expand button \"More\"", "still closed"),
        ("never", "<p>Working", "Reload\nWait for text \"Ready\"", "(line 5)\ndone before:\nReload"),
        ("stays", "<p>Working", "Wait until text \"Working\" is gone", "is still there"),
        (
            "drag",
            "<p>Card<p style='margin-top: 5em'>Done",
            "Drag text \"Card\" onto text \"Done\"",
            "nothing took the drop",
        ),
        ("disabled", "<button disabled>Go</button>", "Click button \"Go\"", "stays disabled"),
    ]);
}
