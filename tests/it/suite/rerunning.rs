//! `--last-failed` and `--watch`.

use super::{FAILS, PASSES, tasks};

#[test]
fn last_failed_selects_the_cases_that_failed_or_errored_with_what_they_need() {
    let cases = "verify_timeout: 50ms\ncases: [word: Draft, word: Published]\nverify: [text: '${word}']";
    let unset = "verify: [no_text: '${secret.NOT_SET_HERE}']";
    let project =
        tasks(&[("a", PASSES), ("b", &format!("needs: a.yaml\n{FAILS}")), ("c", cases), ("d", unset), ("e", PASSES)]);
    project.run(&["tasks", "--last-failed"]).exits(2).says("--last-failed needs an earlier run");
    project.run(&["tasks"]).exits(1);
    project.run(&["tasks/e.yaml", "--last-failed"]).exits(2).says("no selected task is among those that last failed");
    let failed = ["a: passed", "b: failed", "c [word=Published]: failed", "d: error"];
    project.run(&["tasks", "--last-failed"]).exits(1).gives(&failed);

    let project = project.env("NOT_SET_HERE", "now-it-is");
    project.page("index.html", "Draft Published").run(&["--last-failed"]).passes().says("4 passed");
    let run = project.run(&["tasks", "--last-failed"]);
    assert_eq!(run.passes().says("No task failed or errored in jev-results").all().len(), 4);
}

#[test]
fn last_failed_leaves_each_task_in_its_shard() {
    let project = tasks(&[("a", PASSES), ("b", FAILS), ("c", PASSES), ("d", FAILS)]);
    project.run(&["tasks", "--shard", "2/2"]).gives(&["b: failed", "d: failed"]);
    project.run(&["tasks", "--shard", "2/2", "--last-failed"]).gives(&["b: failed", "d: failed"]);
}

#[cfg(unix)]
mod watch {
    use std::io::{BufRead, BufReader, Lines, PipeReader};
    use std::process::Child;

    use nix::sys::signal::{Signal, kill};

    use super::*;
    use crate::project::Project;

    struct Watching(Child, Lines<BufReader<PipeReader>>);

    impl Watching {
        fn start(project: &Project) -> Self {
            let (output, input) = std::io::pipe().unwrap();
            let mut command = project.command(&["tasks", "--watch", "-j", "1"]);
            let child = command.stdout(input.try_clone().unwrap()).stderr(input).spawn().unwrap();
            Self(child, BufReader::new(output).lines())
        }

        /// What it prints until it next waits.
        fn round(&mut self) -> Vec<String> {
            self.1.by_ref().map(Result::unwrap).take_while(|line| !line.starts_with("Watching")).collect()
        }

        #[track_caller]
        fn runs(&mut self, expected: &[&str]) {
            let lines = self.round();
            let verdicts = lines.iter().filter(|line| line.contains("s)") && line.starts_with(['P', 'F', 'E']));
            let verdicts: Vec<_> = verdicts.map(|line| line.split(" (").next().unwrap()).collect();
            assert_eq!(verdicts, expected, "{lines:#?}");
        }

        fn stop(&mut self) -> Option<i32> {
            let _ = kill(nix::unistd::Pid::from_raw(self.0.id().cast_signed()), Signal::SIGINT);
            self.0.wait().unwrap().code()
        }
    }

    impl Drop for Watching {
        fn drop(&mut self) {
            if self.0.try_wait().unwrap().is_none() {
                self.stop();
            }
        }
    }

    #[test]
    fn a_task_runs_again_when_it_or_a_file_that_it_uses_changes_and_an_error_does_not_end_the_watch() {
        let project = tasks(&[("a", PASSES), ("b", "verify: [use: ../shared.yaml]")]);
        let mut watching = Watching::start(project.write("shared.yaml", "verify: [text: Draft]"));
        watching.runs(&["PASS  a", "PASS  b"]);
        project.write("shared.yaml", "verify: [text: Save]");
        watching.runs(&["PASS  b"]);
        project.write("shared.yaml", "verify: [txt: Save]");
        assert!(watching.round().concat().contains("unknown key `txt`"));
        project.write("shared.yaml", "verify: [no_text: Saved]");
        watching.runs(&["PASS  b"]);
        project.write("tasks/more/c.yaml", format!("serve: ../../site\nurl: /\n{FAILS}"));
        watching.runs(&["FAIL  c"]);
        project.page("index.html", "Draft Published");
        watching.runs(&["PASS  a", "PASS  b", "PASS  c"]);
        assert_eq!(watching.stop(), Some(130));
    }

    #[test]
    fn the_server_stays_up_and_a_task_that_writes_into_what_it_serves_does_not_run_for_ever() {
        let project = tasks(&[("a", &format!("before: [run: [sh, -c, echo run >> ../site/log]]\n{PASSES}"))]);
        let up = project.path("starts");
        let app = crate::suite::app::App::new(move |_, _| (if up.exists() { 200 } else { 503 }, String::new()));
        let server = format!("server: {{ command: echo start >> starts; sleep 600, ready_url: '{}' }}", app.url);
        let mut watching = Watching::start(project.write("jev-run.yaml", server));
        watching.runs(&["PASS  a"]);
        watching.runs(&["PASS  a"]);
        assert!(watching.round().concat().contains("log changes whenever the tasks run"));
        project.write("tasks/b.yaml", format!("serve: ../site\nurl: /\n{PASSES}"));
        watching.runs(&["PASS  b"]);
        assert_eq!((project.read("starts"), project.read("site/log").lines().count()), ("start\n".to_owned(), 3));
    }
}
