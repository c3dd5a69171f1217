//! The output folder, which belongs to one run at a time.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::{HTML, JSON, WriteError};
use crate::event::{TRACE_FILE, TRACES};

/// Where a run's reports go.
#[derive(Clone, Debug)]
pub(crate) struct Destination {
    pub out: PathBuf,
    pub junit: PathBuf,
}

/// Keeps other runs out until it is dropped, or the process dies.
pub(crate) struct Claim {
    _lock: File,
}

impl Destination {
    pub(crate) fn new(out: PathBuf, junit: Option<PathBuf>) -> Self {
        Self { junit: junit.unwrap_or_else(|| out.join(super::JUNIT)), out }
    }

    /// Makes the folder, and removes an earlier run's reports. `None` while another run has it.
    pub(crate) fn claim(&self) -> Result<Option<Claim>, WriteError> {
        let lock =
            fs::create_dir_all(&self.out).and_then(|()| lock_file(&self.out)).map_err(WriteError::at(&self.out))?;
        // Some network file systems have no locks, which is no reason not to run.
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        self.clear()?;
        // Better to learn now than after the whole suite.
        tempfile::tempfile_in(&self.out).map_err(WriteError::at(&self.out))?;
        Ok(Some(Claim { _lock: lock }))
    }

    fn clear(&self) -> Result<(), WriteError> {
        for report in [self.out.join(JSON), self.out.join(HTML), self.out.join(super::JUNIT), self.junit.clone()] {
            if report.symlink_metadata().is_ok_and(|found| found.is_file()) {
                fs::remove_file(&report).map_err(WriteError::at(&report))?;
            }
        }
        let traces = fs::read_dir(self.out.join(TRACES)).into_iter().flatten().flatten().map(|entry| entry.path());
        for attempt in traces.filter(|folder| folder.join(TRACE_FILE).is_file()) {
            fs::remove_dir_all(&attempt).map_err(WriteError::at(&attempt))?;
        }
        Ok(())
    }
}

#[cfg(unix)]
fn lock_file(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Windows cannot lock a folder.
#[cfg(not(unix))]
fn lock_file(folder: &Path) -> io::Result<File> {
    File::options().create(true).truncate(false).write(true).open(folder.join(".jev-run.lock"))
}
