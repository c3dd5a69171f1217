//! What a page is told of its device, place and time; headers and logins; one-time codes; and stored state.

use serde_json::json;

use crate::batch::Batch;
use crate::echo::Echo;
use crate::project::{Project, repository};
use crate::step_keys::is_nowhere;

#[test]
fn a_device_has_its_screen_and_agent_and_with_touch_a_click_is_a_tap() {
    let mut batch = Batch::on(
        r#"<meta name=viewport content="width=device-width"><div style="height: 2000px"></div><input aria-label=Name>
        <button ontouchstart="window.touched = true" onclick="out.textContent = `${event.pointerType} ${window.touched} ${innerWidth} ${devicePixelRatio} ${matchMedia('(pointer: coarse)').matches}`">Go</button><p id=out>"#,
    );
    batch.project.page("wide.html", "<p style='margin: 1500px 0 0 850px'><button onclick='this.textContent = `Tapped at ${innerWidth}`'>Go</button>");
    batch.project.write("jev-run.yaml", "defaults: { viewport: 900x700 }");
    let task = |device: &str, says: &str, agent: &str| {
        format!(
            "{device}\ndo: |\n  Type \"Ada\" into field \"Name\"\n  Click button \"Go\"\nverify: [text: {says}, field: {{ label: Name, value: Ada }}, script: 'return /{agent}/.test(navigator.userAgent)']"
        )
    };
    batch.passes(&task("device: phone", "touch true 390 3 true", r"Android.*Chrome.\d+.*Mobile"));
    batch.passes(&task("device: tablet\nviewport: 700x900", "touch true 700 2 true", r"Android.*\d Safari"));
    batch.passes(&task(
        "device: { viewport: 500x400, scale: 1.5, touch: true, user_agent: Kiosk }",
        "touch true 500 1.5 true",
        "^Kiosk$",
    ));
    batch.passes(&task("", "mouse undefined 900 1 false", "Chrome"));
    batch.passes(
        "device: phone\nserve: site\nurl: /wide.html\ndo: Click button \"Go\"\nverify: [text_matches: Tapped at 9]",
    );
    batch.run(&[]);
}

#[test]
fn a_page_has_the_tasks_colour_scheme_permissions_and_place() {
    let mut batch = Batch::on(
        r#"<p id=out></p><script>const say = (place) => out.textContent = `${matchMedia('(prefers-color-scheme: dark)').matches ? 'Dark' : 'Light'} at ${place}.`;
        navigator.geolocation.getCurrentPosition(({ coords }) => say(`${coords.latitude} ${coords.longitude}`), () => say('nowhere'))</script>"#,
    );
    let place = "geolocation: { latitude: 38.72, longitude: -9.14 }";
    let camera = "script: \"return (await navigator.permissions.query({ name: 'camera' })).state === 'granted'\"";
    batch.passes(&format!("color_scheme: dark\npermissions: [geolocation, camera]\n{place}\nverify: [text: Dark at 38.72 -9.14., {camera}]"));
    batch.passes(&format!("permissions: [notifications]\n{place}\nverify: [text: Light at nowhere.]")).run(&[]);
}

#[test]
fn the_clock_starts_at_its_time_in_the_tasks_zone_and_runs_on_and_today_follows_it() {
    let mut batch = Batch::on(
        r#"<p id=out></p><iframe id=frame></iframe><script>const began = Date.now(); frame.src = `http://localhost:${location.port}/frame.html`;
        document.write(`Page ${new Date().toISOString().slice(0, 13)}, ${new Intl.DateTimeFormat('en-CA').format()}, ${new Date(0).getTime()}.`);
        new Worker('worker.js').onmessage = ({ data }) => out.textContent = `Worker ${data}`</script>"#,
    );
    batch
        .project
        .page("frame.html", "<script>document.write(`Frame ${Date().slice(4, 15)}`)</script>")
        .write("site/worker.js", "postMessage(new Date().getFullYear())");
    batch.passes(
        "clock: 2031-06-17T07:00\ntimezone: Asia/Tokyo\nverify:\n  - text: Page 2031-06-16T22, ${today}, 0.\n  - text: Frame Jun 17 2031\n  - text: Worker 2031
  - script: return Date.now() > began + 200 && new Date() instanceof Date",
    );
    batch.run(&[]);
    batch.project.write(
        "dated.yaml",
        "url: http://127.0.0.1/\nname: ${today}\nskip: later\nclock: 2031-06-17\nverify: [text: a]",
    );
    assert_eq!(batch.project.run(&["dated.yaml", "--today", "2030-01-02"]).task()["name"], "2030-01-02");
}

#[test]
fn headers_and_credentials_go_only_to_the_tasks_origins() {
    // ada:p@ss word
    let (login, other) = ("login=YWRhOnBAc3Mgd29yZA==", Echo::new("Elsewhere"));
    let app = Echo::new(&format!(
        "<p id=out></p><script>Promise.all(['api?{login}', '/hop?to={0}/hopped', '{0}/foreign?{login}'].map((url) => fetch(url).then((r) => r.status, (e) => e.name)))
        .then((all) => out.textContent = `Got ${{all}} at ${{document.URL.includes('@') ? 'a login' : 'home'}}`)</script>",
        other.url
    ));
    let mut batch = Batch::new(Project::new()).env("PW", "p@ss word");
    let (page, checks) = (
        format!("{}/page?{login}", app.url),
        format!("verify: [text: 'Got 200,200,401 at home', url: '/page?{login}']"),
    );
    let call = format!("steps: [http: {{ url: '/called?{login}' }}]");
    batch.passes(&format!("url: {page}\nheaders: {{ X-Team: qa }}\nhttp_credentials: {{ username: ada, password: '${{secret.PW}}' }}\n{call}\n{checks}"));
    batch.passes(&format!("url: {}\n{call}\n{checks}", page.replace("//", "//ada:${secret.PW}@")));
    batch.fails(
        &format!("url: {page}\nhttp_credentials: {{ username: ada, password: wrong }}\n{checks}"),
        "answered 401",
    );
    batch.passes(&format!(
        "url: {}/a\norigins: ['{}']\nheaders: {{ X-Team: listed }}\nsteps: [url: '{1}/listed']\nverify: [text: listed]",
        app.url, other.url
    ));
    batch.run(&[]);
    assert!(app.asked("/api").iter().any(|request| request["headers"]["x-team"] == "qa"));
    let mut abroad = other.all().into_iter().filter(|request| request["headers"]["x-team"] != "listed");
    assert!(
        abroad.all(|request| request["headers"].get("x-team").or(request["headers"].get("authorization")).is_none())
    );
    assert_eq!(other.asked("/hopped").len(), 2);
    is_nowhere(&batch.project, "p@ss");
}

#[test]
fn a_one_time_code_is_typed_as_a_secret_live_and_replayed() {
    let seed = "JBSWY3DPEHPK3PXP";
    let app = Echo::new(
        "<label>Code <input id=code></label><button onclick=\"fetch('/code?' + code.value); out.textContent = `Sent ${code.value}`\">Verify</button><p id=out>",
    );
    let project = Project::new().env("SEED", &seed.to_lowercase());
    project.write("task.yaml", format!("url: {}/page\ngoal: Type ${{totp.SEED}} into Code and click Verify.\nverify: [text: Sent, request: {{ url_matches: /code, status: 200 }}]", app.url));
    let totp =
        totp_rs::Builder::new().with_secret(totp_rs::Secret::try_from_base32(seed).unwrap()).build_noncompliant();
    let now = || jiff::Timestamp::now().as_second().cast_unsigned();
    for flag in ["--record", "--frozen"] {
        let (began, run) = (now(), project.run(&["task.yaml", flag]));
        assert!(run.passes().actions()[0].contains("${totp.SEED}"));
        let sent = app.asked("/code").pop().unwrap()["query"].as_object().unwrap().keys().next().unwrap().clone();
        assert!((began..=now()).any(|time| totp.generate(time).to_string() == sent), "{sent}");
        is_nowhere(&project, &format!("Sent {sent}"));
    }
    assert!(project.read("task.lock.json").contains("${totp.SEED}"));
    project.env("SEED", "").run_task().exits(3).says("the secret SEED is not set");
}

const STORED: &str = include_str!("../playwright/stored.html");
/// What that page shows once it has stored everything.
const ALL_STORED: &str =
    "text: 'Local dark. Cookies part=2,user=1. Oren 2031 1,2,3 tea 7 9 true. By name Ada. Next key 2.'";

#[test]
fn needs_carries_session_storage_indexeddb_and_partitioned_cookies_of_every_origin() {
    let (app, other) = (Echo::new(STORED), Echo::new("Elsewhere"));
    let mut batch = Batch::new(Project::new());
    let (page, store) = (format!("url: {}/page", app.url), "script: await store(); await storeMore()");
    batch.project.write("here.yaml", format!("{page}\nsteps: [{store}]\nverify: [text: Stored]"));
    batch
        .project
        .write("away.yaml", format!("{page}\nsteps: [{store}, url: '{}/page']\nverify: [text: Elsewhere]", other.url));
    let checks = format!(
        "verify: [{ALL_STORED}, text: Session 4471. Blob hi. Key AES-GCM., script: return history.length <= 2]"
    );
    batch.passes(&format!("{page}\nneeds: here.yaml\n{checks}")).passes(&format!("{page}\nneeds: away.yaml\n{checks}"));
    batch
        .passes(&format!("{page}\nneeds: 00.yaml\n{checks}"))
        .passes(&format!("{page}\nverify: [text: Nothing stored]"));
    batch.run(&[]).says("the IndexedDB store `keys` holds a key that cannot be exported");
    assert!(app.asked("/").is_empty());
}

/// tests/playwright/save.mjs wrote the files.
#[test]
fn a_state_file_that_playwright_saved_is_restored() {
    let (app, mut batch) = (Echo::new(STORED), Batch::new(Project::new()));
    let origin = app.url.replace("127.0.0.1", "localhost");
    for (name, more) in [("state-1.66.json", ", text: File notes., script: return signIn()"), ("state-1.55.json", "")] {
        let saved = std::fs::read_to_string(repository("tests/playwright").join(name)).unwrap();
        batch.project.write(name, saved.replace("http://localhost:8123", &origin));
        let checks =
            if more.is_empty() { ALL_STORED.replace("tea 7", "undefined undefined") } else { ALL_STORED.to_owned() };
        batch.passes(&format!("url: {origin}/page\nstorage_state: {name}\nverify: [{checks}{more}]"));
    }
    let broken =
        json!({ "origins": [{ "origin": origin, "indexedDB": [{ "name": "a", "version": 0, "stores": [] }] }] });
    batch.project.write("broken.json", broken.to_string());
    batch
        .ends(
            &format!("url: {origin}/page\nstorage_state: broken.json\nverify: [text: a]"),
            "error",
            "cannot be restored",
        )
        .run(&[]);
}
