//! A small page for each kind of control. `benches/conformance` tries the same on component libraries.

use super::{Case, Project, all_log, all_refused};

const TEAMS: &str = "['Billing', 'Legal', 'Shipping abroad', 'Shipping', 'Design', 'Sales', 'Support']";

/// Besides the script's controls: a button that logs their values, and a row that has an option's word.
fn page(script: &str) -> String {
    format!(
        "<button onclick=report()>Report</button><div id=app></div><script>{}\n{script}</script>
        <table><tr onclick='note(`decoy`)'><td>Shipping<td>Marketing<td>10</table>",
        include_str!("kit.js")
    )
}

/// The sentences must leave the controls with these values.
#[track_caller]
fn all_report(cases: &[Case<'_>]) {
    let owned: Vec<_> =
        cases.iter().map(|case| (page(case.1), format!("{}\nClick button \"Report\"", case.2))).collect();
    let cases = cases.iter().zip(&owned).map(|(case, (page, sentences))| (case.0, &**page, &**sentences, case.3));
    all_log(&cases.collect::<Vec<_>>());
}

#[test]
fn a_custom_select_is_one_field_wherever_it_stands() {
    let select = format!("select(app, 'Team', {TEAMS})");
    let dialog = format!(
        "const veil = make('<div style=\"position: fixed; inset: 0; background: #8888\"><div role=dialog aria-modal=true \
            style=\"margin: 6em; padding: 2em; background: #fff\"><button onclick=veil.hidden=true>Close</button></div></div>');
        select(veil.firstChild, 'Team', {TEAMS})"
    );
    let rows = format!(
        "const table = make('<table><tr><th>Name<th>Team<tr><td>Ash<td><tr><td>Birch<td></table>');
        for (const row of [1, 2]) select(table.rows[row].cells[1], '', {TEAMS}, {{ chosen: ['Billing'] }})"
    );
    let multiple = format!("select(app, 'Teams', {TEAMS}, {{ multiple: true, chosen: ['Billing', 'Design'] }})");
    let tucked = format!(
        "{multiple}; const input = app.querySelector('input'), box = make('<span style=\"position: absolute; overflow: hidden; width: 1px; height: 1px\"></span>', input.parentElement);
        input.style = ''; input.readOnly = true; box.append(input)"
    );
    let button = "const face = make('<p><label for=b>Team</label> <button id=b aria-haspopup=listbox>Billing</button>').lastChild;
        face.onclick = () => { const list = popup(face, '<p role=option>Billing<p role=option>Shipping');
            list.onclick = ({ target }) => { face.textContent = face.dataset.value = target.textContent; list.remove() } }";
    let tags = "select(app, 'Labels', [], { multiple: true, creates: true, chosen: ['old'] })";
    all_report(&[
        ("select", &select, r#"Set field "Team" to "Shipping""#, "Shipping"),
        ("searchable", &select, r#"Set field "Team" to "Support""#, "Support"),
        ("dialog", &dialog, "Set field \"Team\" in dialog to \"Shipping\"\nClick button \"Close\"", "Shipping"),
        ("row", &rows, r#"Set field "Team" in row "Birch" to "Shipping""#, "Billing|Shipping"),
        ("multiple", &multiple, r#"Set field "Teams" to "Design", "Shipping""#, "Design+Shipping"),
        ("button", button, r#"Set field "Team" to "Shipping""#, "Shipping"),
        ("tucked", &tucked, r#"Set field "Teams" to "Billing", "Shipping""#, "Billing+Shipping"),
        ("tags", tags, r#"Set field "Labels" to "bug", "urgent""#, "bug+urgent"),
    ]);
}

#[test]
fn a_cascade_is_walked_and_an_autocomplete_picked() {
    let cascade = "cascade('Region', { Asia: { Japan: 0 }, Europe: { France: { Paris: 0 }, Portugal: { Porto: 0 } } })";
    let suggests = "const town = make('<input aria-label=Town>'); town.oninput = () => value(town.value); const value = (text) => text == 'Porto' && setTimeout(() => {
        const list = popup(town, '<p>Porto Alegre<p>Porto');
        list.onclick = ({ target }) => { town.value = town.dataset.value = target.textContent; list.remove() } }, 250)";
    all_report(&[
        ("cascade", cascade, r#"Set field "Region" to "Europe", "Portugal", "Porto""#, "Europe / Portugal / Porto"),
        ("autocomplete", suggests, r#"Set field "Town" to "Porto""#, "Porto"),
    ]);
}

#[test]
fn dates_and_times_are_picked_or_entered_by_unit() {
    let labelled = "make('<p id=name>Start'); segments('Start', { hour: 'hh', minute: 'mm' });
        for (const part of document.querySelectorAll('[role=spinbutton]')) part.setAttribute('aria-labelledby', `${part.id = part.ariaLabel} name`)";
    let guests = "datePicker('Due', 1); const box = make('<div style=\"margin-top: 16em\"><span>Guests</span> <button>−</button> <span>8</span> <button>+</button></div>');
        const count = box.children[2];
        box.onclick = ({ target }) => count.textContent = count.dataset.value = +count.textContent + (target.textContent == '+' ? 1 : -1)";
    all_report(&[
        ("date", "datePicker('Due', 1)", r#"Set field "Due" to "2031-08-30""#, "2031-08-30"),
        (
            "range",
            "datePicker('Stay', 2)",
            r#"Set field "Stay" to "2031-11-28", "2031-12-02""#,
            "2031-11-28 to 2031-12-02",
        ),
        (
            "segments",
            "segments('Born', { month: 'mm', day: 'dd', year: 'yyyy' })",
            r#"Set field "Born" to "1990-06-17""#,
            "06171990",
        ),
        ("time", "segments('Start', { hour: 'hh', minute: 'mm' })", r#"Set field "Start" to "14:05""#, "1405"),
        ("labelled", labelled, r#"Set field "Start" to "14:05""#, "1405"),
        ("clock", "clock('Start')", r#"Set field "Start" to "14:05""#, "14:05"),
        ("fading", guests, "Set field \"Due\" to \"2031-11-03\"\nSet field \"Guests\" to \"10\"", "2031-11-03|10"),
    ]);
}

#[test]
fn numbers_sliders_ratings_and_groups_take_a_value() {
    let slider = "<div role=slider tabindex=0 aria-label=Volume aria-valuenow=20 aria-valuemin=0 aria-valuemax=100 style='width: 1em; height: 1em'
        onkeydown='this.ariaValueNow = +this.ariaValueNow + ({ ArrowUp: 5, ArrowDown: -5 }[event.key] ?? 0)' onblur='note(this.ariaValueNow)'></div><button>Next</button>";
    let sideways = slider.replace("ArrowUp", "ArrowRight").replace("ArrowDown", "ArrowLeft");
    let stars = format!(
        "<div><span>Quality</span> <span onclick='note([...this.children].indexOf(event.target) + 1)'>{}</span></div>",
        "<span style='cursor: pointer'>☆</span>".repeat(5)
    );
    let group = |kind: &str| {
        let choice = |name| format!("<label><input type={kind} name=g {name}</label>");
        let choices = ["value=email checked> Email", "value=post> Post", "value=fax> Fax"].map(choice).concat();
        format!("<fieldset onchange='note(event.target.value)'><legend>Notify by</legend>{choices}</fieldset>")
    };
    all_log(&[
        (
            "number",
            "<input type=number aria-label=Guests value=2 onchange=note(value)>",
            r#"Set field "Guests" to "10""#,
            "10",
        ),
        ("slider", slider, "Set field \"Volume\" to \"65\"\nClick button", "65"),
        ("sideways", &sideways, "Set field \"Volume\" to \"5\"\nClick button", "5"),
        ("rating", &stars, r#"Set field "Quality" to "4""#, "4"),
        ("radios", &group("radio"), r#"Set field "Notify by" to "Post""#, "post"),
        ("checkboxes", &group("checkbox"), r#"Set field "Notify by" to "Fax""#, "fax, email"),
    ]);
}

#[test]
fn tabs_menus_and_trees_are_worked() {
    let tabs = "<div role=tablist onclick='for (const tab of this.children) tab.ariaSelected = tab == event.target; note(event.target.textContent)'>
        <button role=tab aria-selected=true>Overview</button><button role=tab>History</button></div>";
    let menu = "<button aria-haspopup=menu onclick='m.hidden = false'>Actions</button>
        <ul id=m role=menu hidden onclick='m.hidden = true; note(event.target.textContent)'><li role=menuitem>Rename<li role=menuitem>Archive</ul>";
    let tree = "<ul role=tree><li id=t role=treeitem aria-expanded=false><svg width=12 height=12 onclick='t.ariaExpanded = true; g.hidden = false'><path /></svg>
        <span onclick='note(`selected`)'>Billing</span><ul id=g role=group hidden><li role=treeitem><input type=checkbox onclick='note(`refunds`)'> <span>Refunds</span></ul></ul>";
    all_log(&[
        ("tabs", tabs, r#"Click tab "History""#, "History"),
        ("menu", menu, "Click button \"Actions\"\nClick menuitem \"Archive\"", "Archive"),
        ("tree", tree, "Expand treeitem \"Billing\"\nTick treeitem \"Refunds\"", "refunds"),
    ]);
}

#[test]
fn a_table_is_sorted_filtered_paged_and_acted_on_by_row_and_column() {
    let switch = "<button role=switch style='width: 3em; height: 1em' onclick='this.ariaChecked = true; note(this.closest(`tr`).id)'";
    let table = format!(
        "<table><tr><th onclick='note(`sort`)'>Name <span role=button aria-label=Filter onclick='event.stopPropagation(); note(`filter`)'>▽</span><th>Owner<th>Active<th>
        <tr id=ash><td>Ash<td>Ada<td>{switch} aria-checked=true></button><td><a href=# onclick='note(`ash`)'>Delete</a>
        <tr id=birch><td>Birch<td>Bo<td>{switch} aria-checked=false></button><td><a href=# onclick='note(`gone`)'>Delete</a></table>
        <nav><a href=#1>1</a> <a href=#2 onclick='note(`page`)'>2</a></nav>"
    );
    let sentences = r#"Click columnheader "Name"
        Click button "Filter" in columnheader "Name"
        Tick switch "Active" in row "Ash"
        Tick switch "Active" in row "Birch"
        Click link "Delete" in row "Birch"
        Click link "2" in navigation"#;
    let labelled = "<table><tr><td>Price<td><small>in euros</small> <input onchange=note(value)></table>";
    let wide = "<div role=grid id=g style='width: 400px; overflow-x: auto'><div id=c role=row style='position: relative; width: 2000px; height: 3em'></div></div><script>
        (g.onscroll = () => c.innerHTML = [0, 1, 2].map((n) => n + Math.floor(g.scrollLeft / 200))
            .map((n) => `<div role=gridcell style='position: absolute; left: ${n * 200}px'><button onclick=note(${n})>Column ${n}</button></div>`).join(''))()</script>";
    all_log(&[
        ("table", &table, sentences, "sort, filter, birch, gone, page"),
        ("labelled", labelled, "Type \"9\" into field \"Price\"\nPress \"Tab\"", "9"),
        ("wide", wide, r#"Click button "Column 8""#, "8"),
    ]);
}

#[test]
fn a_control_is_reached_by_what_a_person_sees_of_it() {
    let drawn = "<style>label::before { content: ''; position: absolute; left: 0; top: 0; width: 1em; height: 1em; border: 1px solid }</style>
        <div style='position: relative; height: 2em'><input id=w type=checkbox aria-label=Write style='display: none' onchange=note(checked)><label for=w></label></div>";
    let twice = "<label for=s>Site name</label> <input id=s onchange=note(value)><p style='margin-top: 6em'><label for=s>Server</label>";
    let toolbar = "<p>Notes</p><div role=toolbar><button>Bold</button><button>Link</button></div><div contenteditable onblur=note(textContent)></div>";
    let tip = |word: &str, tip: &str| {
        format!(
            "<button onmouseenter='tip.hidden = false; tip.textContent = `{tip}`' onmouseleave='tip.hidden = true' onclick=note(`{word}`)><svg role=img aria-label={word} width=12 height=12 /></button>"
        )
    };
    let icons = format!(
        "{}{}<span id=tip role=tooltip hidden style='position: absolute'></span>",
        tip("copy", "Clone"),
        tip("eye", "Follow")
    );
    let empty = "<p draggable=true>Plan</p><h2>Done</h2><ul style='height: 4em' ondragover='return false' ondrop='note(`dropped`)'></ul>";
    all_log(&[
        ("drawn", drawn, r#"Tick checkbox "Write""#, "true"),
        ("twice", twice, "Type \"Wiki\" into field \"Site name\"\nPress \"Tab\"", "Wiki"),
        ("toolbar", toolbar, "Type \"Ship\" into field \"Notes\"\nClick button \"Bold\"", "Ship"),
        ("icons", &icons, r#"Click button "Follow""#, "eye"),
        ("empty", empty, r#"Drag text "Plan" onto list under "Done""#, "dropped"),
    ]);
}

#[test]
fn a_field_check_reads_a_time_in_segments_as_one_value() {
    let part = |value: &str| format!("<span role=spinbutton tabindex=0>{value}</span>");
    let page = format!(
        "<div role=group aria-label=Start>{}:{}</div><button onclick=this.remove()>Go</button>",
        part("14"),
        part("05")
    );
    let project = Project::new();
    project.page("time.html", &page);
    for (name, value) in [("right", "14:05"), ("wrong", "14")] {
        let checks = format!("[field: {{ label: Start, value: '{value}' }}, no_text: Go]");
        let task = format!("serve: ../site\nurl: /time.html\ndo: Click button\nverify_timeout: 1s\nverify: {checks}");
        project.write(&format!("tasks/{name}.yaml"), &task);
    }
    let run = project.run(&["tasks"]);
    assert_eq!([&run.named("right")["status"], &run.named("wrong")["status"]], ["passed", "failed"], "{}", run.output);
}

#[test]
fn what_hides_from_the_pointer_or_from_scripts_is_reached() {
    let toast = "<button onclick='t.hidden = false'>Save</button><button onclick='note(`next`)'>Next</button>
        <div id=t hidden role=status style='position: fixed; top: 0; left: 0; width: 20em; height: 8em; background: #ddd'
            onmouseleave='setTimeout(() => t.hidden = true, 200)'>Saved</div>";
    let editor = "<div id=e aria-label=Notes style='height: 4em'></div><button onclick='note(e.editContext.text)'>Save</button><script>
        e.editContext = new EditContext(); e.editContext.ontextupdate = () => e.textContent = e.editContext.text</script>";
    let closed = "<div id=h></div><script>const root = h.attachShadow({ mode: 'closed' });
        root.innerHTML = '<label>Code <input></label><button>Send</button>'; root.lastChild.onclick = () => note(root.querySelector('input').value)</script>";
    all_log(&[
        ("toast", toast, "Click button \"Save\"\nClick button \"Next\"", "next"),
        ("editor", editor, "Type \"Ship it\" into field \"Notes\"\nClick button \"Save\"", "Ship it"),
        ("closed", closed, "Type \"41\" into field \"Code\"\nClick button \"Send\"", "41"),
    ]);
}

#[test]
fn a_value_that_is_not_offered_fails_and_changes_nothing() {
    let pages = [
        format!("select(app, 'Team', {TEAMS}, {{ chosen: ['Billing'] }})"),
        format!("select(app, 'Teams', {TEAMS}, {{ multiple: true, chosen: ['Billing'] }})"),
        "cascade('Region', { Europe: { France: 0 } })".to_owned(),
        "datePicker('Due', 1)".to_owned(),
        "make('<input type=number aria-label=Guests value=2 max=9 oninput=\"dataset.value = value\">')".to_owned(),
    ];
    // The log shows the values for as long as the task goes on.
    let pages = pages.map(|script| page(&format!("{script}; setInterval(() => {{ notes.length = 0; report() }}, 50)")));
    let run = all_refused(&[
        ("decoy", &pages[0], r#"Set field "Team" to "Marketing""#, "no option \"Marketing\""),
        ("disabled", &pages[0], r#"Set field "Team" to "Legal""#, "is disabled"),
        ("second", &pages[1], r#"Set field "Teams" to "Design", "Marketing""#, "no option \"Marketing\""),
        ("cascade", &pages[2], r#"Set field "Region" to "Europe", "Atlantis""#, "no option \"Atlantis\""),
        ("date", &pages[3], r#"Set field "Due" to "2032-01-10""#, "does not offer 2032-01-10"),
        ("number", &pages[4], r#"Set field "Guests" to "50""#, "no higher than 9"),
    ]);
    for (name, values) in [
        ("decoy", "Billing"),
        ("disabled", "Billing"),
        ("second", "Billing"),
        ("cascade", ""),
        ("date", ""),
        ("number", ""),
    ] {
        let observed = run.named(name)["checks"][0]["observed"].as_str().unwrap();
        assert!(observed.contains(&format!("Log: {values}.")), "{name}: {observed}");
    }
}

#[test]
fn a_goals_two_words_are_two_choices_only_in_a_list_that_takes_several() {
    let project = Project::new();
    for (name, multiple) in [("several", true), ("one", false)] {
        let select = page(&format!("select(app, 'Team', {TEAMS}, {{ multiple: {multiple} }})"));
        project.page(&format!("{name}.html"), &format!("{}{select}", super::LOG));
        let goal = "goal: Set Team to \"Billing and Design\". Click Report.";
        let checks = "verify_timeout: 1s\nverify: [text: 'Log: Billing+Design.']";
        project.write(&format!("tasks/{name}.yaml"), format!("serve: ../site\nurl: /{name}.html\n{goal}\n{checks}\n"));
    }
    let listed =
        "goal: In Team, select \"Billing\" and \"Design\". Click Report.\nverify: [text: 'Log: Billing+Design.']";
    project.write("tasks/listed.yaml", format!("serve: ../site\nurl: /several.html\n{listed}\n"));
    let run = project.run(&["tasks", "--decider", "local"]);
    assert_eq!(run.named("listed")["status"], "passed", "{}", run.output);
    assert_eq!(run.named("several")["status"], "passed", "{}", run.output);
    assert_eq!(run.named("one")["stop"], "blocked", "{}", run.output);
}
