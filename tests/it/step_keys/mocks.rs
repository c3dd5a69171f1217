use crate::batch::Batch;
use crate::echo::Echo;
use crate::project::Project;

const PAGE: &str = r#"<button onclick="load('/api?say=real')">Load</button><button onclick="load('/api?say=saved', { method: 'POST' })">Save</button>
    <button onclick="load(location.hash.slice(1), { method: 'PUT', credentials: 'include', headers: { 'X-Own': '1' } })">Abroad</button><p id=out></p>
    <script>async function load(url, options) {
      const began = performance.now();
      const said = await fetch(url, options).then(async (r) => `${r.status} ${r.headers.get('content-type')} ${r.headers.get('x-note')} ${await r.text()}`, () => 'offline');
      out.textContent = `Got ${said}.`;
      window.took = performance.now() - began;
    }</script>"#;

#[test]
fn the_last_mock_that_fits_answers_from_its_step_on() {
    let (app, other) = (Echo::new(PAGE), Echo::new(""));
    let mut batch = Batch::new(Project::new()).env("KEY", "plum-kettle-48");
    batch.project.write("list.csv", "a,b");
    let task = |mock: &str, button: &str, says: &str| {
        format!(
            "url: {}/page#{}/far\nmock: [{mock}]\ndo: Click button \"{button}\"\nverify: [text: '{says}']",
            app.url, other.url
        )
    };
    batch.passes(&task("{ url_matches: /never, abort: true }", "Load", "Got 200 text/plain null real."));
    batch.passes(&format!(
        r#"url: {}/page
mock:
  - {{ url_matches: /api, json: {{ n: 1 }} }}
  - {{ url_matches: /api, method: post, status: 599, body: No, headers: {{ X-Note: hi }} }}
steps:
  - do: Click button "Load"
    verify: [text: 'Got 200 application/json null {{"n":1}}.']
  - do: Click button "Save"
    verify: [text: Got 599 text/plain; charset=utf-8 hi No., request: {{ method: POST, status: 599 }}]
  - mock: [{{ url_matches: say=real, file: list.csv }}]
    do: Click button "Load"
    verify: [text: 'Got 200 text/csv; charset=utf-8 null a,b.']
  - mock: [{{ method: GET, abort: true }}]
    do: Click button "Load"
    verify: [text: Got offline.]
  - mock: [{{ url_matches: /made-up, body: <h1>Made up</h1> }}]
    url: /made-up
    verify: [element: {{ role: heading, name: Made up }}]"#,
        app.url
    ));
    batch.passes(&task("{ url_matches: /api, delay: 600ms }", "Save", "saved.', script: 'return took >= 600"));
    batch.passes(&task("{ url_matches: /far, body: near, headers: { X-Note: hi } }", "Abroad", "hi near."));
    batch.fails(
        &task("{ url_matches: /far, body: '${secret.KEY}' }", "Abroad", "Got offline."),
        "this mock has a secret, and was not given to",
    );
    batch.passes(&task("{ url_matches: /api, body: '${secret.KEY}' }", "Load", "${secret.KEY}"));
    let run = batch.run(&[]);
    assert_eq!(run.task()["warnings"], serde_json::json!(["00.yaml:2: no request fitted this mock"]));
    assert_eq!(run.results["tasks"][1]["warnings"], serde_json::json!([]));
    assert_eq!((app.asked("/api").len(), other.all().len()), (2, 0));
}

#[test]
fn a_mock_reaches_frames_popups_and_workers_and_goes_past_a_service_worker() {
    let mut batch = Batch::on(
        r#"<iframe id=frame></iframe><button onclick="window.open('show.html')">Pop</button><p id=out></p><script>
        frame.src = `http://localhost:${location.port}/show.html`;
        new Worker('worker.js').onmessage = ({ data }) => out.textContent = `Worker ${data}`;
        navigator.serviceWorker.register('service.js')</script>"#,
    );
    batch.project.page("show.html", "<body><script>fetch('/api').then((r) => r.text()).then((text) => document.body.append(`${location.hostname} ${text}`))</script>");
    batch.project.write("site/worker.js", "fetch('/api').then((r) => r.text()).then(postMessage)");
    batch.project.write("site/service.js", "onactivate = () => clients.claim(); onfetch = (e) => e.request.url.endsWith('/api') && e.respondWith(new Response('cached'))");
    batch.passes(
        "mock: [{ url_matches: /api, body: mocked }]\nsteps:\n  - script: await navigator.serviceWorker.ready\n    verify: [text: localhost mocked, text: Worker mocked]
  - do: Click button \"Pop\"\n    verify: [text: 127.0.0.1 mocked]",
    );
    batch.run(&[]);
}

#[test]
fn a_mock_reaches_a_worker_that_a_service_worker_controls() {
    let mut batch = Batch::on(
        r#"<button onclick="worker.postMessage('')">Ask</button><p id=out></p><script>
        const worker = new Worker('worker.js');
        worker.onmessage = () => {
          worker.onmessage = ({ data }) => out.textContent = `Worker ${data}`;
          navigator.serviceWorker.oncontrollerchange = () => out.textContent = 'Worker ready';
          navigator.serviceWorker.register('service.js');
        };</script>"#,
    );
    batch.project.write(
        "site/worker.js",
        "onmessage = () => fetch('/api').then((r) => r.text()).then(postMessage); postMessage('ready')",
    );
    batch.project.write("site/service.js", "onactivate = () => clients.claim(); onfetch = (e) => e.request.url.endsWith('/api') && e.respondWith(new Response('cached'))");
    let (mock, ready) = ("mock: [{ url_matches: /api, body: mocked }]", "script: '1', verify: [text: Worker ready]");
    let ask = "do: Click button \"Ask\", verify: [text: Worker mocked]";
    batch.passes(&format!("{mock}\nsteps: [{{ {ready} }}, {{ {ask} }}]"));
    batch.passes(&format!("steps: [{{ {ready} }}, {{ {mock}, {ask} }}]"));
    batch.run(&[]);
}
