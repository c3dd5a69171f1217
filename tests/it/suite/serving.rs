use super::tasks;

#[test]
fn a_served_folder_behaves_like_a_static_host() {
    let opens = |path: &str, text: &str| format!("url: {path}\nverify:\n  - text: {text}");
    let project = tasks(&[
        ("accents", &opens("/caf%C3%A9 noir", "Zürich")),
        ("beside-a-folder", &opens("/docs?page=2", "Beside ?page=2")),
        ("dotted", &opens("/v1.2", "Dotted")),
        ("folder", &opens("/docs/", "Inside")),
        ("localhost", &opens("/hop", "Arrived at localhost")),
        ("missing", "url: /nowhere\nverify:\n  - url: /nowhere"),
        ("outside", &opens("/escape", "'404'")),
    ]);
    project.write("site/café noir.html", "<p>Zürich</p>").write("private.html", "Private");
    project.page("docs.html", "<script>document.write('Beside ' + location.search)</script>");
    project.page("docs/index.html", "Inside").page("v1.2.html", "Dotted");
    project.page("hop.html", "<script>location.hostname == 'localhost' ? document.write('Arrived at localhost') : location.hostname = 'localhost'</script>");
    project.page(
        "escape.html",
        "<body><script>fetch('/..%2Fprivate').then(reply => document.body.append(reply.status))</script>",
    );
    let run = project.run(&["tasks"]);
    let failed: Vec<_> = run.all().iter().filter(|task| task["status"] != "passed").map(|task| &task["name"]).collect();
    assert_eq!(failed, ["missing"], "{}", run.output);
    let port = |name| url::Url::parse(run.named(name)["attempt_log"][0]["url"].as_str().unwrap()).unwrap().port();
    assert_eq!(port("accents"), port("folder"));
}
