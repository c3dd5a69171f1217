//! Actions that must wait for a debounce or for a page to come to life, and those that must not.

use super::{Trials, address};

#[test]
fn no_action_or_step_comes_before_a_debounce() {
    let filter = |debounce: &str| {
        format!(
            "<input aria-label=Filter id=field><p id=rows>5 rows</p><p id=out></p><div id=bar></div><script>let timer;
             const draw = () => bar.innerHTML = `<button onclick=\"out.append('Took ', rows.textContent)\">Take</button>`;
             const apply = () => {{ rows.textContent = localStorage.rows = '2 rows' }}; draw();
             if (location.search) out.append('Kept ', localStorage.rows);
             field.oninput = () => {{ clearTimeout(timer); {debounce} }}</script>"
        )
    };
    let take =
        "inputs: { Filter: birds }\ngoal: TYPE_TEXT Filter; CLICK Take\nverify_timeout: 0\nverify: [text: Took 2 rows]";
    let saved = filter("timer = setTimeout(apply, 900)");
    let leave = format!(
        "inputs: {{ Filter: birds }}\nsteps: [goal: TYPE_TEXT Filter, url: '{}?again']\nverify: [text: Kept 2 rows]",
        address(200, &saved)
    );
    Trials::new()
        .passes(&saved, take)
        .passes(&saved, &leave)
        .passes(&saved, "inputs: { Filter: birds }\ngoal: TYPE_TEXT Filter\nverify_timeout: 0\nverify: [text: 2 rows]")
        .passes(&filter("draw(); timer = setTimeout(apply, 700)"), take)
        .passes(&filter("timer = setInterval(() => { clearInterval(timer); apply() }, 700)"), take)
        .passes(&filter("timer = setTimeout(() => setTimeout(apply, 400), 500)"), take)
        .passes(&filter("timer = setTimeout(() => fetch('/200/400').then(apply), 500)"), take)
        .passes(&filter("requestAnimationFrame(() => timer = setTimeout(apply, 700))"), take)
        .run();
}

#[test]
fn a_target_that_the_last_action_revealed_is_not_kept_waiting() {
    let page =
        "<button onclick='undo.hidden = false; timer = setTimeout(() => undo.hidden = true, 1000)'>Remove</button>
        <button id=undo hidden onclick=\"clearTimeout(timer); this.after('Put back')\">Undo</button>";
    // Its first press lands on something else, and is tried again.
    let dodging = format!(
        "{page}<div id=veil hidden style='position: fixed; inset: 0'></div><script>undo.addEventListener('mousemove',
         () => {{ veil.hidden = false; setTimeout(() => veil.remove(), 100) }}, {{ once: true }})</script>"
    );
    Trials::new()
        .passes(page, "goal: CLICK Remove; CLICK Undo\nverify: [text: Put back]")
        .passes(&dodging, "goal: CLICK Remove; CLICK Undo\nverify: [text: Put back]")
        .passes(
            page,
            "steps: [{ goal: CLICK Remove, verify: [text: Undo] }, goal: CLICK Undo]\nverify: [text: Put back]",
        )
        .batch
        .run(&["-j", "1"]);
}

#[test]
fn no_action_comes_before_a_new_page_has_its_handlers() {
    let wire = "hire.addEventListener('click', () => hire.after(`Hired by ${who.value}.`)); who.value = ''";
    let form = |script: &str| format!("<input aria-label=Name id=who><button id=hire>Hire</button>{script}");
    let timed = form(&format!("<script>setTimeout(() => {{ {wire} }}, 900)</script>"));
    let fetched = form(&format!(
        "<script>onload = () => document.head.append(Object.assign(document.createElement('script'), {{ src: '{}' }}))</script>",
        address(200, wire).replace("/0/", "/1600/")
    ));
    let task = |first: &str| {
        format!("inputs: {{ Name: Ada }}\ngoal: {first}TYPE_TEXT Name; CLICK Hire\nverify: [text: Hired by Ada.]")
    };
    let link = |page: &str| format!("<a href={}>Canoe</a>", address(200, page));
    Trials::new()
        .passes(&timed, &format!("allow_vacuous: true\n{}", task("")))
        .passes(&link(&timed), &task("CLICK Canoe; "))
        .passes(&link(&timed), "goal: CLICK Canoe; CLICK Hire\nverify: [text: Hired by]")
        .passes(&link(&fetched), &task("CLICK Canoe; "))
        .run();
}
