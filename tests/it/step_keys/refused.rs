use crate::project::Project;

/// Each entry is line 3 of a task whose `before` reads `id`.
const REFUSED: &[(&str, &str)] = &[
    ("steps: [url: '/a/${read.idd}']", "did you mean `id`?"),
    ("steps: [{ read: { n: { url: true } }, verify: [text: '${read.n}'] }]", "no earlier step reads `n`"),
    ("steps: [url: '${read.id}']", "cannot choose a URL's origin"),
    ("steps: [http: { url: 'http://localhost${read.id}/a' }]", "cannot choose a URL's origin"),
    ("steps: [url: '//${read.id}.localhost/']", "cannot choose a URL's origin"),
    ("steps: [run: ['${read.id}']]", "cannot be used here"),
    ("steps: [run: [sh, -c, 'echo ${read.id}']]", "must be a whole argument"),
    ("mock: [{ method: GET, file: '${read.id}' }]", "cannot be used here"),
    ("steps: [verify: [element: { css: '#${read.id}' }]]", "cannot be used here"),
    ("do: Click css \"#${read.id}\"", "cannot be used here"),
    ("steps: [{ http: { url: /a }, run: [ls], read: { n: { output: true } } }]", "both `http` and `run`"),
    ("steps: [read: { n: { json: /a } }]", "no `http` or `run` to read from"),
    ("steps: [{ run: [ls], read: { n: { json: '$.a[0].b' } } }]", "write /a/0/b"),
    ("steps: [read: { n: { url: true, field: A } }]", "give `url` or `field`, not both"),
    ("steps: [read: { n: { matches: a } }]", "this needs `element`"),
    ("steps: [read: { n: { element: { role: row, count: 1 } } }]", "`count` belongs to an `element` check"),
    ("steps: [run: ls -l]", "expected a list"),
    ("steps: [name: Alone]", "is all that this step has"),
    ("steps: [http: { method: GET }]", "`url` is missing"),
    ("steps: [http: { url: /a, json: 1, body: b }]", "give `json` or `body`, not both"),
    ("steps: [use: page.yaml]", "page.yaml needs `user`"),
    ("steps: [{ use: page.yaml, with: { user: a }, url: /a }]", "cannot stand beside `use`"),
    ("after: [goal: Click Delete]", "unknown key `goal`"),
    ("after: [read: { n: { url: true } }]", "have no page to read"),
    ("mock: [{ status: 500 }]", "a mock needs `url_matches` or `method`"),
    ("mock: [{ method: GET, status: 500, abort: true }]", "give `status` or `abort`, not both"),
    ("mock: [{ url_matches: '(' }]", "not a valid regex"),
    ("mock: [{ method: GET, file: none.json }]", "there is no file none.json"),
    ("headers: { X Key: a }", "cannot name a header"),
    ("http_credentials: { username: a }", "`password` is missing"),
    ("device: watch", "expected phone, tablet"),
    ("device: { tuch: true }", "did you mean `touch`?"),
    ("color_scheme: black", "expected light, dark"),
    ("permissions: [location]", "expected a permission"),
    ("geolocation: { latitude: 91, longitude: 0 }", "degrees from -90 to 90"),
    ("clock: tomorrow", "expected a date and time"),
    ("do: Type \"${totp.SEED}\" into field \"Code\"", "SEED is not a Base32 seed"),
    ("steps: [verify: [screenshot: { file: a.jpg }]]", "ends in .png"),
    ("steps: [verify: [screenshot: { file: a.png, max_diff: 1 }]]", "a share from 0 to below 1"),
    ("steps: [verify: [tabs: 0]]", "1 or more"),
    ("steps: [verify: [element: { role: row, texts: [a], count: 1 }]]", "give `texts` or `count`, not both"),
    ("steps: [verify: [element: { role: row, within: { rol: table } }]]", "did you mean `role`?"),
    ("steps: [verify: [field: { label: A, value: a, values: [a] }]]", "give `value` or `values`, not both"),
];

#[test]
fn bad_input_in_a_step_or_a_setting_is_an_error_at_its_line() {
    let project = Project::new().env("SEED", "hunter2-0189!");
    project.write("page.yaml", "params: [user]\nsteps:\n  - url: /a");
    let start = "url: http://127.0.0.1/\nbefore: [{ http: { url: /a }, read: { id: { output: true } } }]";
    for (number, (line, _)) in REFUSED.iter().enumerate() {
        project.write(&format!("t{number:02}.yaml"), format!("{start}\n{line}\nverify: [text: a]\n"));
    }
    let run = project.run(&["check", "."]);
    run.exits(2).says(&format!("{} input errors", REFUSED.len()));
    for (number, (line, says)) in REFUSED.iter().enumerate() {
        let place = format!("t{number:02}.yaml:3: ");
        let shown = run.output.split('×').find(|error| error.contains(&place));
        assert!(shown.is_some_and(|error| error.contains(says)), "{line} must say {says:?}: {shown:?}");
    }
    assert!(!run.output.contains("hunter2"));

    project.write(
        "setup.yaml",
        "url: http://127.0.0.1/\nbefore: [{ use: page.yaml, with: { user: a } }]\nverify: [text: a]",
    );
    project.run(&["check", "setup.yaml"]).exits(2).says("page.yaml:3: `url` cannot be done in `before` or `after`");
    project
        .write("loop.yaml", "steps: [use: loop.yaml]")
        .write("looping.yaml", "url: http://127.0.0.1/\nsteps: [use: loop.yaml]");
    project.run(&["check", "looping.yaml"]).exits(2).says("loop.yaml uses loop.yaml").says("1 input error");
}

#[test]
fn a_declared_variable_wins_over_the_forms_read_and_totp() {
    let task = "vars: { read.me: a, totp.me: b }\nname: ${read.me}${totp.me}\nskip: later\nverify: [text: a]";
    assert_eq!(Project::with_page("", task).run_task().passes().task()["name"], "ab");
}
