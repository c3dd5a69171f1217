//! Writes a file so that a reader finds all of it or none.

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
        // A rename would replace a pipe, a device or a link itself, `/dev/stdout` for one.
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return fill_file(&mut File::create(path)?, fill);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // `File::create_new` honours the umask, where a temporary file would be private to its owner.
        let mut draft = tempfile::Builder::new().prefix(".jev-run-").make_in(folder, |path| File::create_new(path))?;
        fill_file(draft.as_file_mut(), fill)?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(WriteError::at(path))
}

fn fill_file(file: &mut File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut writer = BufWriter::new(file);
    fill(&mut writer)?;
    writer.flush()
}
