use crate::project::Project;

const PAGE: &str = r#"<meta name=viewport content="width=device-width"><body style="margin: 0"><input autofocus><p id=clock style="width: 200px"></p>
    <div id=card style="margin-top: 900px; width: 100px; height: 50px; background: COLOUR"></div><script>clock.textContent = Math.random()</script>"#;

fn project() -> Project {
    let project = Project::new().env("KEY", "plum-kettle-48");
    project.page("index.html", &PAGE.replace("COLOUR", "teal"));
    let task = |more: &str, check: &str| {
        format!("serve: site\nurl: /\nverify_timeout: 0\n{more}\nverify:\n  - screenshot: {check}")
    };
    project.write("card.yaml", task("device: phone", "{ file: shots/card.png, element: { css: '#card' } }"));
    project
        .write("page.yaml", task("viewport: 300x200", "{ file: shots/page.png, mask: [css: '#clock'], max_diff: 0 }"));
    project.write("bare.yaml", task("viewport: 300x200", "{ file: shots/page.png }"));
    project.write("broken.yaml", task("viewport: 300x200", "{ file: shots/broken.png }\n  - text: Nothing"));
    project.write(
        "secret.yaml",
        task("viewport: 300x200\ndo: Type \"${secret.KEY}\" into textbox", "{ file: shots/secret.png }"),
    );
    project
}

#[test]
fn only_update_screenshots_writes_a_file_and_a_difference_is_kept_as_three_pictures() {
    let project = project();
    project.run(&["card.yaml"]).exits(1).says("there is no file shots/card.png: --update-screenshots writes it");
    assert!(!project.path("shots").exists());

    let run = project.run(&["card.yaml", "page.yaml", "broken.yaml", "secret.yaml", "--update-screenshots"]);
    run.exits(1)
        .says("wrote shots/card.png")
        .says("shots/secret.png was not written: the page may show a secret")
        .says("2 passed, 2 failed");
    assert_eq!(std::fs::read_dir(project.path("shots")).unwrap().count(), 2);
    let card = image::open(project.path("shots/card.png")).unwrap().into_rgb8();
    assert!(
        card.dimensions() == (100, 50) && card.pixels().all(|pixel| pixel.0 == [0, 128, 128]),
        "{:?}",
        card.dimensions()
    );
    project.run(&["card.yaml", "page.yaml"]).passes();

    let run = project.page("index.html", &PAGE.replace("COLOUR", "navy")).run(&["card.yaml", "page.yaml", "bare.yaml"]);
    run.exits(1).says("5000 pixels differ, a share of 1.0000, and `max_diff` is 0.001").says("1 passed, 2 failed");
    let shown = &run.task()["checks"][0]["exhibits"][0];
    let colours = ["expected", "actual", "difference"].map(|kind| {
        let path = project.path("jev-results/traces/card-1").join(shown[kind].as_str().unwrap());
        image::open(path).unwrap().into_rgb8().get_pixel(9, 9).0
    });
    assert_eq!(colours, [[0, 128, 128], [0, 0, 128], [220, 0, 0]]);
}
