//! Broken applications that must fail their tasks, each beside a sound one that must not.

mod hidden;
mod pages;
mod too_early;
mod vacuous;
mod writes;

use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::batch::Batch;
use crate::project::Project;
use crate::suite::app::{App, stall_on};

/// A batch whose tasks bring their own pages, and a server that answers `/STATUS/DELAY_MS/BODY` as it says.
struct Trials {
    batch: Batch,
    app: App,
}

impl Trials {
    fn new() -> Self {
        let app = App::new(|path, count| {
            stall_on(path);
            let mut parts = path[1..].splitn(3, '/');
            let status = match parts.next() {
                Some("second-try") => Some(if count == 1 { 503 } else { 200 }),
                status => status.and_then(|status| status.parse().ok()),
            };
            std::thread::sleep(Duration::from_millis(parts.next().and_then(|delay| delay.parse().ok()).unwrap_or(0)));
            (
                status.unwrap_or(404),
                percent_decode_str(parts.next().unwrap_or_default()).decode_utf8_lossy().into_owned(),
            )
        });
        Self { batch: Batch::new(Project::new()), app }
    }

    fn passes(&mut self, page: &str, task: &str) -> &mut Self {
        self.batch.passes(&format!("url: {}{}\n{task}", self.app.url, address(200, page)));
        self
    }

    fn fails(&mut self, page: &str, task: &str, says: &str) -> &mut Self {
        self.batch.fails(&format!("url: {}{}\n{task}", self.app.url, address(200, page)), says);
        self
    }

    /// Most of their time is spent waiting.
    #[track_caller]
    fn run(&self) -> crate::project::Run {
        self.batch.run(&["-j", "3"])
    }
}

/// Where [`Trials`] serves this page.
fn address(status: u16, body: &str) -> String {
    format!("/{status}/0/{}", utf8_percent_encode(body, NON_ALPHANUMERIC))
}
