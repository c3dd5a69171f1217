//! `results.json`.

use std::path::PathBuf;

use super::{Reporter, WriteError, write_whole};
use crate::event::Event;

pub(super) struct Json(pub PathBuf);

impl Reporter for Json {
    fn report(&mut self, event: &Event) -> Result<(), WriteError> {
        let Event::RunFinished(run) = event else { return Ok(()) };
        write_whole(&self.0, |file| {
            serde_json::to_writer_pretty(&mut *file, run)?;
            writeln!(file)
        })
    }
}
