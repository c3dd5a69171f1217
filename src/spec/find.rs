//! From the paths on the command line to task files.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use glob::MatchOptions;
use walkdir::WalkDir;

use super::config::CONFIG_NAME;
use super::error::{Problem, Problems};
use super::source::{locate, missing};

pub(super) fn task_files(paths: &[PathBuf], config: Option<&Path>, problems: &Problems) -> Vec<PathBuf> {
    let found = paths.iter().filter_map(|path| problems.take(files_of(path))).flatten();
    let mut files: Vec<PathBuf> = found.map(|path| locate(&path)).collect();
    let mut seen = HashSet::new();
    files.retain(|path| !path.ends_with(CONFIG_NAME) && Some(path.as_path()) != config && seen.insert(path.clone()));
    if files.is_empty() && problems.is_empty() {
        let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let problem = Problem::new(format!("no task files in {}", names.join(", ")));
        problems.add(problem.help("a task is a .yaml or .yml file; `jev-run init` writes a first one"));
    }
    files
}

pub(crate) fn holds_tasks(folder: &Path) -> bool {
    folder.is_dir() && walk(folder).is_ok_and(|files| !files.is_empty())
}

fn files_of(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    let name = path.to_string_lossy();
    if path.is_dir() {
        walk(path)
    } else if path.is_file() && is_yaml(path) {
        Ok(vec![path.to_owned()])
    } else if path.is_file() && name.ends_with(".lock.json") {
        // The shell makes `tasks/*` name these too.
        Ok(Vec::new())
    } else if path.exists() {
        Err(Problem::new(format!("{name} is not a task file")).help("a task is a .yaml or .yml file"))
    } else if name.contains(['*', '?', '[']) {
        expand(&name)
    } else {
        Err(missing(path, "file or folder"))
    }
}

fn expand(pattern: &str) -> Result<Vec<PathBuf>, Problem> {
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
    let wrong = |error: &dyn std::error::Error| Problem::new(format!("cannot expand {pattern}: {error}"));
    let mut files = Vec::new();
    for path in glob::glob_with(pattern, options).map_err(|error| wrong(&error))? {
        match path.map_err(|error| wrong(&error))? {
            folder if folder.is_dir() => files.extend(walk(&folder)?),
            file if is_yaml(&file) => files.push(file),
            _ => {}
        }
    }
    if files.is_empty() { Err(Problem::new(format!("no task files match {pattern}"))) } else { Ok(files) }
}

fn walk(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let foreign = |name: &OsStr| name.as_encoded_bytes().starts_with(b".") || name == "node_modules";
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !foreign(entry.file_name())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_yaml(entry.path()) => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) if error.loop_ancestor().is_some() => {}
            // A dangling link that is no task hides none.
            Err(error) if error.path().is_some_and(|path| !is_yaml(path) && !path.exists()) => {}
            Err(error) => return Err(Problem::new(format!("cannot search {}: {error}", folder.display()))),
        }
    }
    Ok(files)
}

pub(crate) fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["yaml", "yml"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
