//! Writes a report so that a reader finds all of it or none.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub(crate) struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl WriteError {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }
}

/// Fills a file beside `path`, then renames it.
pub(crate) fn write_whole(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), WriteError> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // `File::create_new` honours the umask, where a temporary file would be private to its owner.
        let mut draft = tempfile::Builder::new().prefix(".jev-run-").make_in(folder, |path| File::create_new(path))?;
        let mut writer = BufWriter::new(draft.as_file_mut());
        fill(&mut writer)?;
        writer.into_inner()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(WriteError::at(path))
}
