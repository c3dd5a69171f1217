//! One file a format, each only a consumer of events.

mod file;

pub(crate) use file::{WriteError, write_whole};

use crate::event::Event;

/// Gets every event of a run, in order and on one thread. A report that is a file acts on `Event::RunFinished` alone,
/// so that `merge` can rebuild it.
pub(crate) trait Reporter: Send {
    fn report(&mut self, event: &Event) -> Result<(), WriteError>;
}
