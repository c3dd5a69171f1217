use crate::echo::Echo;
use crate::project::Project;
use crate::system_one::SystemOne;

#[test]
fn no_decider_sees_a_script_a_mock_or_a_check_and_every_key_works_under_replay() {
    let app = Echo::new(
        r#"<meta name=viewport content="width=device-width"><p id=said role=status></p><script>async function save() {
          const answer = await (await fetch('/api', { method: 'POST' })).json();
          said.textContent = `${answer.shown} ${prompt('Who?')} ${window.armed} ${new Date().getFullYear()} ${innerWidth}`;
          navigator.clipboard.writeText('copied');
          Object.assign(document.createElement('a'), { href: '/file?save=a.txt&say=receipt' }).click();
        }</script><button onclick="save()">Save</button>"#,
    );
    let task = format!(
        "url: {}/page
device: phone
clock: 2031-06-17T09:00
headers: {{ X-Team: unseen-header }}
prompt_text: Ada
before: [{{ http: {{ url: '/seed?say=41' }}, read: {{ id: {{ output: true }} }} }}]
steps:
  - mock: [{{ url_matches: /api, json: {{ shown: 'Order ${{read.id}}', note: unseen-mock }} }}]
    script: window.armed = true // unseen-script
    goal: Save
    verify: [download: {{ contains: receipt }}, clipboard: copied, tabs: 1, no_text: unseen-check]
    read: {{ said: {{ element: {{ role: status }} }} }}
verify: [script: return read.said === 'Order 41 Ada true 2031 390']
after: [http: {{ url: '/clean/${{read.id}}' }}]",
        app.url
    );
    let jev = SystemOne::following(&["CLICK Save"]);
    let project = jev.decides_for(Project::new());
    project.write("task.yaml", task).run(&["task.yaml", "--record"]).passes();
    let asked = jev.requests();
    assert!(!asked.is_empty() && asked.iter().all(|asked| !asked.body.to_string().contains("unseen")));
    assert_eq!(project.run(&["task.yaml", "--frozen"]).passes().task()["decider"], "replay");
    assert_eq!((jev.requests().len(), app.asked("/clean/41").len(), app.asked("/api").len()), (asked.len(), 2, 0));
}
