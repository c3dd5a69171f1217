//! What a release publishes, packed and installed as users get it; and the steps of the GitHub action.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use crate::project::{Project, Run, binary, repository};
use crate::suite::app::App;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const TARGETS: [&str; 5] = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
];
/// Stands in for the binary where only its journey matters, since it packs in no time.
const STAND_IN: &[u8] = b"#!/bin/sh\necho jev-run stand-in\n";

fn host_target() -> String {
    format!("{}-unknown-linux-gnu", std::env::consts::ARCH)
}

/// A packed release, served on loopback as GitHub would serve it.
struct Release {
    files: Project,
    /// The address above `v0.1.0`.
    releases: String,
    _server: tokio::runtime::Runtime,
}

impl Release {
    /// This machine's target gets the program, and the others a stand-in.
    fn pack(targets: &[&str], program: &[u8]) -> Self {
        let (files, server) = (Project::new(), tokio::runtime::Runtime::new().unwrap());
        let listener = server.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let releases = format!("http://{}", listener.local_addr().unwrap());
        let assets = tower_http::services::ServeDir::new(files.path("dist/assets"));
        server.spawn(
            axum::serve(listener, axum::Router::new().nest_service(&format!("/v{VERSION}"), assets)).into_future(),
        );
        for target in targets {
            let name = if target.contains("windows") { "jev-run.exe" } else { "jev-run" };
            files
                .write(&format!("binaries/{target}/{name}"), if *target == host_target() { program } else { STAND_IN });
        }
        let mut pack = user_command(&files, "node");
        pack.arg(repository("packaging/pack.mjs")).args(["binaries", "dist", &format!("{releases}/v{VERSION}")]);
        run(&files, &mut pack).passes();
        Self { files, releases, _server: server }
    }

    fn install_by_script(&self, user: &Project) -> Run {
        let line = format!("curl -fsSL {}/v{VERSION}/install.sh | sh", self.releases);
        run(user, user_command(user, "sh").args(["-c", &line]))
    }

    fn spoil(&self) {
        self.files.write(&format!("dist/assets/jev-run-{}.tar.gz", host_target()), "something else");
    }
}

/// In the project's folder, which is also its home, and with no Rust on the PATH.
fn user_command(user: &Project, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let path = std::env::var_os("PATH").unwrap();
    let path =
        std::env::split_paths(&path).filter(|folder| !folder.join("cargo").exists() || folder.join("sh").exists());
    let mut command = Command::new(program);
    command.env_clear().env("PATH", std::env::join_paths(path).unwrap()).env("HOME", user.path(""));
    command.envs(std::env::vars().filter(|(name, _)| ["JEV_BROWSER", "TMPDIR"].contains(&name.as_str())));
    command.env("npm_config_offline", "true").env("npm_config_update_notifier", "false").current_dir(user.path(""));
    command
}

fn run(user: &Project, command: &mut Command) -> Run {
    Run::new(&command.output().unwrap(), &user.path("jev-results"))
}

fn names_in(folder: PathBuf) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Runs the script of the action's step with this name.
fn action_step(user: &Project, name: &str, variables: &[(&str, &str)]) -> Run {
    let action: Value = serde_yaml::from_str(&std::fs::read_to_string(repository("action.yml")).unwrap()).unwrap();
    let step = action["runs"]["steps"].as_array().unwrap().iter().find(|step| step["name"] == name).unwrap();
    let mut bash = user_command(user, "bash");
    bash.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"].as_str().unwrap()]);
    bash.env("GITHUB_ACTION_PATH", repository("")).env("RUNNER_TEMP", user.path("temp"));
    bash.env("GITHUB_OUTPUT", user.path("output")).envs(variables.iter().copied());
    run(user, &mut bash)
}

#[test]
fn a_packed_release_runs_a_task_in_an_empty_folder_through_npx_and_through_the_installer() {
    let release = Release::pack(&TARGETS, &std::fs::read(binary()).unwrap());
    let platform = format!("jev-run-linux-{}", if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" });
    let tarballs = names_in(release.files.path("dist/npm"));
    assert_eq!(tarballs.len(), 6);

    // The overrides stand in for the registry, so npm itself picks among the platforms.
    let user = Project::new();
    let tarball =
        |name: &str| format!("file:{}", release.files.path(&format!("dist/npm/{name}-{VERSION}.tgz")).display());
    let platforms = tarballs[1..].iter().map(|file| file.strip_suffix(&format!("-{VERSION}.tgz")).unwrap());
    let overrides: Value = platforms.map(|name| (name, tarball(name))).collect();
    user.write("package.json", serde_json::json!({ "overrides": overrides }).to_string());
    run(&user, user_command(&user, "npm").args(["install", "--save-dev", "--ignore-scripts", &tarball("jev-run")]))
        .passes();
    let mut installed = names_in(user.path("node_modules"));
    installed.retain(|name| !name.starts_with('.'));
    assert_eq!(installed, ["jev-run", &platform]);
    assert!(!user.read("package-lock.json").contains("hasInstallScript"));
    let npx = |args: &[&str]| run(&user, user_command(&user, "npx").arg("jev-run").args(args));
    npx(&["init"]).passes();
    npx(&["tasks"]).passes().says("1 passed");
    npx(&["no such.yaml"]).exits(2).says("no such.yaml");

    let app = App::stalling();
    user.write("stalls.yaml", app.task("/stall"));
    let mut launcher = user_command(&user, user.path("node_modules/.bin/jev-run"));
    let launcher = launcher.arg("stalls.yaml").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    app.awaits("/stall");
    kill(Pid::from_raw(launcher.id().cast_signed()), Signal::SIGTERM).unwrap();
    let cancelled = Run::new(&launcher.wait_with_output().unwrap(), &user.path("jev-results"));
    assert_eq!(cancelled.exits(143).task()["status"], "skipped");

    std::fs::remove_dir_all(user.path("node_modules").join(&platform)).unwrap();
    npx(&["tasks"]).exits(3).says(&format!("the package {platform} is not installed"));

    let user = Project::new();
    release.install_by_script(&user).passes().says(&format!("Installed jev-run {VERSION}")).says("not on your PATH");
    for argument in ["init", "tasks"] {
        run(&user, user_command(&user, user.path(".local/bin/jev-run")).arg(argument)).passes();
    }
}

#[test]
fn the_installer_keeps_what_is_there_when_the_download_is_spoiled_or_does_not_run() {
    let user = Project::new();
    user.write(".local/bin/jev-run", "earlier");
    let release = Release::pack(&[&host_target()], b"#!/no/such/loader\n");
    release.install_by_script(&user).exits(4).says("does not run here");
    release.spoil();
    release.install_by_script(&user).exits(1).says("does not have the digest");
    Release::pack(&TARGETS[2..3], STAND_IN).install_by_script(&user).exits(4).says("has no binary for");
    assert_eq!((names_in(user.path(".local/bin")).len(), user.read(".local/bin/jev-run")), (1, "earlier".into()));
}

#[test]
fn the_action_takes_the_release_of_its_own_source_and_builds_only_where_there_is_none() {
    // The status, whether a binary was installed, and whether one is to be built.
    let outcome = |releases: &str| {
        let user = Project::new();
        let code = action_step(&user, "Download jev-run", &[("RELEASES", releases)]).code.unwrap();
        (code, user.path("temp/jev-run/bin/jev-run").exists(), user.read("output").contains("build=true"))
    };
    let release = Release::pack(&[&host_target()], STAND_IN);
    assert_eq!(outcome(&release.releases), (0, true, false));
    assert_eq!(outcome(&format!("{}/unreleased", release.releases)), (0, false, true));
    assert_eq!(outcome(&Release::pack(&TARGETS[2..3], STAND_IN).releases), (0, false, true));
    release.spoil();
    assert_eq!(outcome(&release.releases), (1, false, false));
    release.files.write("dist/assets/SOURCE", "another source");
    assert_eq!(outcome(&release.releases), (0, false, true));
}

#[test]
fn the_action_finds_tasks_at_every_depth_and_keeps_quoted_words_whole() {
    let user = Project::new();
    for name in ["a", "my shop/b", "my shop/deep/c"] {
        user.write(&format!("tasks/{name}.yaml"), "url: http://127.0.0.1/\nskip: later\nverify:\n  - text: Hello");
    }
    let path = format!("{}:{}", Path::new(&binary()).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let found = |args| {
        let run = action_step(&user, "Run jev-run", &[("JEV_RUN_ARGS", args), ("PATH", &path)]);
        run.passes().results["summary"]["total"].as_u64().unwrap()
    };
    let args = ["'tasks/**/*.yaml'", "**/*.yaml", "tasks/**", "\"tasks/my shop\"\n--retries 1", "tasks/*.yaml"];
    assert_eq!(args.map(found), [3, 3, 3, 2, 1]);
    found("tasks --out shards/one");
    assert_eq!(found("merge shards/* --out jev-results"), 3);
}
