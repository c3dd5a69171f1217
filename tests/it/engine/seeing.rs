//! What an observation lists.

use super::{one, scripted};

/// The goal only names what is mentioned; the decider is done at once.
fn seen(page: &str, mentions: &str) -> Vec<String> {
    let lines = format!("goal: DONE; {mentions}\nallow_vacuous: true\nverify:\n  - text: Log");
    let jev = crate::system_one::SystemOne::following(&[]);
    jev.decides_for(one(page, &lines)).run_task().passes().seen(0)
}

#[test]
fn names_follow_the_w3c_algorithm() {
    let page = r#"<style>.star::before { content: "Star " }</style>
        <span id=a hidden>Billing</span><span id=b>city</span><input aria-labelledby="a b" aria-label=Ignored>
        <label>Repeat <input value=3 aria-label=Count> times <input type=checkbox id=c></label>
        <label for=c>Loop</label><input placeholder=Search type=search><input type=submit><input type=image alt=Send>
        <button><img alt=Print src="data:,"><span aria-hidden=true>⎙</span><span hidden>now</span></button>
        <a href=/ class=star><b>New</b>port<div>Beach</div></a><button title=Close style="padding: 9px"></button>
        <details><summary>More</summary><button>Unseen</button></details>"#;
    let expected = [
        r#"textbox "Billing city""#,
        r#"textbox "Count""#,
        r#"checkbox "Loop""#,
        r#"searchbox "Search""#,
        r#"button "Submit""#,
        r#"button "Send""#,
        r#"button "Print""#,
        r#"link "Star Newport Beach""#,
        r#"button "Close""#,
        r#"button "More""#,
    ];
    assert_eq!(seen(page, ""), expected);
}

#[test]
fn an_unnamed_field_takes_the_text_beside_it() {
    let page = "<div><div>First name</div><div><input></div></div><p><input type=checkbox> Gift wrap <input type=checkbox> Rush
        <table><tr><th>Weight<td>kg<td><input></table><div><label>Notes</label><textarea></textarea><input></div>";
    let expected = [
        r#"textbox "First name""#,
        r#"checkbox "Gift wrap""#,
        r#"checkbox "Rush""#,
        r#"textbox "Weight""#,
        r#"textbox "Notes""#,
        r#"textbox """#,
    ];
    assert_eq!(seen(page, "First name"), expected);
}

#[test]
fn what_only_a_listener_or_a_hand_marks_is_a_control_and_a_container_is_not() {
    let page = "<div id=app><span id=a>Listener</span> <a onclick=f()>Anchor</a> <i tabindex=0>Focusable</i>
        <div style='cursor: pointer'><b>Hand</b> inside</div><div id=b><button>Wrapped</button></div>
        <ul id=c><li>One<li>Two<li>Three</ul><ol style='cursor: pointer'><li>Red<li>Green</ol><p style='height: 700px'>Plain</div>
        <script>for (const node of [app, a, b, c]) node.addEventListener('click', () => {})</script>";
    let expected = [
        r#"clickable "Listener""#,
        r#"clickable "Anchor""#,
        r#"clickable "Focusable""#,
        r#"clickable "Hand inside""#,
        r#"button "Wrapped""#,
        r#"text "Two""#,
        r#"clickable "Red""#,
        r#"clickable "Green""#,
    ];
    assert_eq!(seen(page, "two Plainly"), expected);
}

#[test]
fn a_mention_is_whole_words_and_never_part_of_a_run_or_a_label() {
    let page = "<p><b>New</b>port</p><p><b>York</b> Minster</p><p><span>Back</span> <span>Next</span></p><label>Town <input></label>";
    assert_eq!(seen(page, "New York Next Town"), [r#"text "Next""#, r#"textbox "Town""#]);
}

#[test]
fn what_is_not_rendered_is_not_listed_and_what_escapes_its_wrapper_is() {
    let page = "<button hidden>A</button><button style='visibility: hidden'>B</button>
        <div style='height: 0; overflow: hidden'><button>C</button><button style='position: fixed; top: 300px'>Escapes</button></div>
        <button style='position: absolute; left: -999px'>D</button><div style='opacity: 0; pointer-events: none'><button>E</button></div>
        <nav style='position: fixed; left: 100%; width: 200px'><a href=/>F</a></nav>
        <div style='display: contents'><button>Contents</button></div>
        <div style='visibility: hidden'><button style='visibility: visible'>Shown</button></div>
        <label><div hidden><input type=radio checked></div>Styled</label><input type=checkbox style='opacity: 0' aria-label=Clear>";
    let expected = [
        r#"button "Escapes""#,
        r#"button "Contents""#,
        r#"button "Shown""#,
        r#"radio "Styled" checked"#,
        r#"checkbox "Clear""#,
    ];
    assert_eq!(seen(page, ""), expected);
}

#[test]
fn a_dialog_covers_the_page_in_view_or_not_and_a_bar_that_scrolls_clear_does_not() {
    let page = "<button>Near</button><button style='display: block; margin-top: 2000px'>Far</button>";
    let behind = [r#"button "Near" covered"#, r#"button "Far" covered offscreen"#];
    let native = "<dialog id=d><button>OK</button></dialog><script>d.showModal()</script>";
    assert_eq!(seen(&format!("{page}{native}"), ""), [behind[0], behind[1], r#"button "OK" focused"#]);
    let custom = "<div style='position: fixed; inset: 0'></div>
        <div style='position: fixed; inset: 200px; overflow: auto'><button style='margin-top: 900px'>OK</button></div>";
    assert_eq!(
        seen(&format!("{page}{custom}"), ""),
        [behind[0], behind[1], r#"scroller """#, r#"button "OK" offscreen"#]
    );
    let bar = "<button style='margin: 680px 0 900px'>Low</button><div style='position: fixed; inset: 650px 0 0'>Cookies</div>";
    assert_eq!(seen(bar, ""), [r#"button "Low""#]);
}

#[test]
fn a_list_box_is_not_covered_by_its_own_options() {
    let seen = seen(
        "<select multiple size=2 aria-label=Tags style='padding: 0; border: 0'><option>a<option>b<option>c</select>",
        "",
    );
    assert!(seen.len() == 1 && seen[0].starts_with(r#"listbox "Tags""#) && !seen[0].contains("covered"), "{seen:?}");
}

#[test]
fn a_huge_page_is_capped_and_keeps_what_is_in_view_and_the_row_that_the_goal_mentions() {
    let page = |rows: usize| {
        format!(
            "<form onsubmit='return false'><table id=rows></table></form>
             <footer><button style='position: fixed; inset: auto 0 0; height: 40px' onclick=note(0)>Accept cookies</button><hr></footer>
             <script>rows.innerHTML = Array.from({{ length: {rows} }},
             (_, n) => `<tr><td>Order n${{n}}<td><button type=button onclick=note(${{n}})>Delete</button>`).join('')</script>"
        )
    };
    // The walk passes over most of the larger page.
    for rows in [1200, 4000] {
        let run =
            scripted(one(&page(rows), &super::logs("CLICK Accept; CLICK Delete*Order n1118", "0, 1118"))).run_task();
        assert!((400..1010).contains(&run.passes().seen(0).len()), "{}", run.seen(0).len());
        assert_eq!(run.stale_reasons(), [""; 0]);
    }
}
