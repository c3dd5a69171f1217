//! Finding and starting Chromium.
#![cfg(unix)]

use std::path::Path;

use super::{browser_with, executable, one};
use crate::project::Project;

const LINES: &str = "verify:\n  - text: Log";

#[test]
fn a_browser_that_is_not_there_is_named() {
    one("", LINES)
        .run(&["task.yaml", "--browser", "no/such/chrome"])
        .exits(3)
        .says("no/such/chrome is not an executable file");
}

#[test]
fn a_browser_that_dies_at_once_is_quoted() {
    let project = one("", LINES);
    let browser = executable(&project, "browser", "echo 'libnss3.so: cannot open shared object file' >&2; exit 127");
    project.run(&["task.yaml", "--browser", &browser]).exits(3).says("ended at once").says("libnss3.so");
}

#[test]
fn chromium_inherits_no_secret_or_key() {
    let project = one("", "verify:\n  - no_text: ${secret.TOKEN}")
        .env("TOKEN", "plum-48")
        .env("TYPESAFE_API_KEY", "sk-unused")
        .env("KEPT", "yes");
    let browser = executable(&project, "browser", "env > inherited");
    project.run(&["task.yaml", "--decider", "local", "--browser", &browser]).exits(3);
    let inherited = project.read("inherited");
    assert!(inherited.contains("KEPT=yes") && !inherited.contains("plum-48") && !inherited.contains("sk-unused"));
}

#[test]
fn an_address_where_no_browser_answers_is_named_without_its_token() {
    let address = format!("{}/?token=plum-48", crate::suite::app::closed_port());
    let run = one("", LINES).run(&["task.yaml", "--cdp-url", &address]);
    assert!(!run.exits(3).says("--remote-debugging-port").output.contains("plum-48"), "{}", run.output);
}

#[test]
fn a_renderer_that_is_slow_to_start_gets_its_settings_before_the_start_page() {
    let page = "<script>note(new Date().getTimezoneOffset())</script>";
    let project = one(page, "timezone: Asia/Tokyo\nverify:\n  - text: 'Log: -540.'");
    let slow = executable(&project, "slow", "sleep 1; exec \"$@\"");
    let browser = browser_with(&project, &format!("--renderer-cmd-prefix={slow}"));
    project.run(&["task.yaml", "--browser", &browser]).passes();
}

#[test]
fn a_long_temporary_folder_leaves_room_for_full_chromiums_socket_and_is_left_empty() {
    let project = one("", LINES);
    let folder = project.path(&"long".repeat(25));
    std::fs::create_dir(&folder).unwrap();
    let browser = browser_with(&project, "$(printf %s \"$TMPDIR\" > given)");
    let project = project.env("TMPDIR", folder.to_str().unwrap());
    project.run(&["task.yaml", "--browser", &browser]).passes();
    let given = project.read("given");
    assert!(format!("{given}/.org.chromium.Chromium.XXXXXX/SingletonSocket").len() <= 103, "{given}");
    assert!(std::fs::symlink_metadata(given).is_err() && std::fs::read_dir(folder).unwrap().count() == 0);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_browser_installed_the_caches_of_playwright_and_puppeteer_are_searched() {
    let project = Project::new();
    let home = project.path("home [1]").display().to_string();
    let project = project.env("PATH", "").env("HOME", &home).env("XDG_CACHE_HOME", "").env("PUPPETEER_CACHE_DIR", "");
    let project = project.env("PLAYWRIGHT_BROWSERS_PATH", "");
    // One in its usual place comes first, and cannot be hidden.
    let usual = ["/opt/google/chrome/chrome", "/snap/bin/chromium", "/opt/microsoft/msedge/msedge"];
    let installed = usual.into_iter().find(|path| Path::new(path).exists());
    let picks = |variables: &[(&str, &str)], expected: &str| {
        let mut doctor = project.command(&["doctor"]);
        let output = doctor.env_remove("JEV_BROWSER").envs(variables.iter().copied()).output().unwrap().stdout;
        let output = String::from_utf8(output).unwrap();
        let line = output.lines().find(|line| line.contains(" browser ")).unwrap();
        assert!(line.contains(installed.unwrap_or(expected)), "expected {expected} in {output}");
    };
    let download = |path: &str| {
        std::fs::create_dir_all(project.path(path).parent().unwrap()).unwrap();
        executable(&project, path, "exit 1")
    };
    picks(&[], "no Chromium was found: run `");
    // Each is preferred to those before it.
    for path in [
        "puppeteer/chrome/linux-99.0.1.0/chrome-linux64/chrome",
        "puppeteer/chrome/linux-143.0.7499.4/chrome-linux64/chrome",
        "ms-playwright/chromium-999/chrome-linux/chrome",
        "puppeteer/chrome-headless-shell/linux-143.0.7499.4/chrome-headless-shell-linux64/chrome-headless-shell",
        "ms-playwright/chromium_headless_shell-1155/chrome-linux/headless_shell",
        "ms-playwright/chromium_headless_shell-1200/chrome-headless-shell-linux64/chrome-headless-shell",
    ] {
        picks(&[], &download(&format!("home [1]/.cache/{path}")));
    }
    let moved = download("moved/chromium_headless_shell-1/chrome-linux/headless_shell");
    picks(&[("PLAYWRIGHT_BROWSERS_PATH", project.path("moved").to_str().unwrap())], &moved);
}

/// Run the tests with `JEV_BROWSER=chromium` to see this on full Chromium.
#[test]
fn a_demand_for_a_password_reaches_the_page_and_one_in_the_address_is_sent() {
    use axum::http::{HeaderMap, StatusCode};
    use axum::response::Html;
    use axum::routing::get;

    let private = async |headers: HeaderMap| match headers.contains_key("authorization") {
        true => (StatusCode::OK, [("x-known", "yes")], Html("Welcome")),
        false => (StatusCode::UNAUTHORIZED, [("www-authenticate", "Basic realm=staff")], Html("Staff only")),
    };
    let asks = Html(
        "<body><img src=/private><script>fetch('/private').then(it => document.body.append(`got ${it.status}`))</script>",
    );
    let app = axum::Router::new().route("/private", get(private)).route("/", get(asks));
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let host = listener.local_addr().unwrap();
    runtime.spawn(axum::serve(listener, app).into_future());

    let project = Project::new();
    project
        .write("page.yaml", format!("url: http://{host}/private\nexpect_status: 401\nverify:\n  - text: Staff only"));
    project.write("request.yaml", format!("url: http://{host}/\nverify:\n  - text: got 401"));
    project.write("known.yaml", format!("url: http://ada:sesame@{host}/private\nverify:\n  - text: Welcome"));
    project.run(&["."]).passes().says("3 passed");
}
