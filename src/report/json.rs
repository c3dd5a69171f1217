//! `results.json`.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{JSON, Reporter, WriteError, write_whole};
use crate::event::{Event, FORMAT_VERSION, RunResult};

pub(super) struct JsonReport(pub PathBuf);

impl Reporter for JsonReport {
    fn report(&mut self, event: &Event) -> Result<(), WriteError> {
        let Event::RunFinished(run) = event else { return Ok(()) };
        write_whole(&self.0, |file| {
            serde_json::to_writer_pretty(&mut *file, run)?;
            writeln!(file)
        })
    }
}

/// Those of the run that wrote to this folder.
pub(crate) fn read_results(folder: &Path) -> Result<RunResult, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let path = folder.join(JSON);
    let name = path.display();
    let bytes =
        fs::read(&path).map_err(|error| format!("cannot read {name}: {error}. Give the --out folder of a run"))?;
    let invalid = |error| format!("{name} is not the result of a run: {error}");
    let Versioned { version } = serde_json::from_slice(&bytes).map_err(invalid)?;
    if version > FORMAT_VERSION {
        return Err(format!("{name} has version {version}, and this jev-run reads {FORMAT_VERSION}: upgrade jev-run"));
    }
    serde_json::from_slice(&bytes).map_err(invalid)
}
