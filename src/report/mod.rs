//! One file a format, each only a consumer of events.

mod console;
mod excerpt;
mod explain;
mod folder;
mod github;
mod html;
mod json;
mod junit;
mod merge;
pub(crate) mod safe;

pub(crate) use folder::{Claim, Destination};
pub(crate) use json::read_results;
pub(crate) use merge::Merge;

use crate::event::Event;
use crate::file::{WriteError, write_whole};

const HTML: &str = "index.html";
const JSON: &str = "results.json";
const JUNIT: &str = "junit.xml";

/// Gets every event of a run, in order and on one thread. A report that is a file acts on `Event::RunFinished` alone,
/// so that `merge` can rebuild it.
pub(crate) trait Reporter: Send {
    fn report(&mut self, event: &Event) -> Result<(), WriteError>;
}

/// Makes every report from the events, up to the run's last. One that cannot be written does not stop the others.
pub(crate) fn report(destination: &Destination, events: impl IntoIterator<Item = Event>) -> Vec<WriteError> {
    let mut reporters = reporters(destination);
    let mut errors = Vec::new();
    for event in events {
        errors.extend(reporters.iter_mut().filter_map(|reporter| reporter.report(&event).err()));
        if matches!(event, Event::RunFinished(_)) {
            break;
        }
    }
    errors
}

/// The console comes last, so that the files exist when it names them.
fn reporters(Destination { out, junit }: &Destination) -> Vec<Box<dyn Reporter>> {
    let mut reporters: Vec<Box<dyn Reporter>> = vec![
        Box::new(json::JsonReport(out.join(JSON))),
        Box::new(junit::Junit { path: junit.clone(), out: out.clone() }),
    ];
    reporters.push(Box::new(html::Html(out.clone())));
    reporters.extend(github::Github::detect().map(|github| Box::new(github) as Box<dyn Reporter>));
    reporters.push(Box::new(console::Console::new(out.clone())));
    reporters
}
