//! A file's text, and places in it.

use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::Problem;
use super::limits;

#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub file: PathBuf,
    /// The whole file.
    pub text: Arc<str>,
    pub span: Range<usize>,
    /// From 1.
    pub line: usize,
}

#[derive(Debug)]
pub(super) struct Source {
    /// As [`locate`] gives it.
    pub path: PathBuf,
    /// With `\n` for every line break.
    pub text: Arc<str>,
    line_starts: Vec<usize>,
}

impl Source {
    pub(super) fn new(path: PathBuf, text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { path, text: text.into(), line_starts }
    }

    pub(super) fn read(path: &Path) -> Result<Self, Problem> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(path, &error))?;
        if bytes.len() > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            return Err(Problem::new(format!("{} is larger than the limit of {limit} MiB", path.display())));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(path.to_owned(), &text);
        match source.text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
            Some(at) => Err(source.unquoted_problem(at, "this is not UTF-8 text").help("save the file as UTF-8")),
            None => Ok(source),
        }
    }

    pub(super) fn location(&self, span: &Range<usize>) -> Location {
        let line = self.line_starts.partition_point(|&start| start <= span.start);
        Location { file: self.path.clone(), text: self.text.clone(), span: span.clone(), line }
    }

    pub(super) fn problem(&self, span: &Range<usize>, message: impl Into<String>) -> Problem {
        Problem::new(message).at(self.location(span))
    }

    /// Names the line without showing it, for a file that may hold secrets.
    pub(super) fn unquoted_problem(&self, at: usize, message: &str) -> Problem {
        Problem::new(message).at(Location { text: "".into(), ..self.location(&(at..at)) })
    }

    /// The line around this offset, in the part before it and the part from it on.
    pub(super) fn line_at(&self, at: usize) -> (&str, &str) {
        let (before, after) = self.text.split_at(at);
        (before.rsplit('\n').next().unwrap_or_default(), after.split('\n').next().unwrap_or_default())
    }

    /// Of the line with this offset, and of the one before and after it.
    pub(super) fn starts_of_lines_around(&self, at: usize) -> &[usize] {
        let line = self.location(&(at..at)).line;
        &self.line_starts[line.saturating_sub(2)..self.line_starts.len().min(line + 1)]
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("cannot read {}: {error}", path.display()))
}

/// One name for a file however it was reached: relative to the working folder where it lies under it, else absolute.
pub(super) fn locate(path: &Path) -> PathBuf {
    let resolved = || {
        let absolute = std::path::absolute(path).ok()?;
        let absolute = absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?);
        let relative = absolute.strip_prefix(Path::new(".").canonicalize().ok()?).map(Path::to_owned);
        Some(relative.unwrap_or(absolute))
    };
    resolved().unwrap_or_else(|| path.to_owned())
}

/// That nothing is at this path, with the neighbour that was probably meant.
pub(super) fn missing(path: &Path, what: &str) -> Problem {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    names.retain(|other| *other != name);
    names.sort();
    Problem::new(format!("there is no {what} {}", locate(path).display()))
        .suggest(&name, names.iter().map(String::as_str))
}
