//! What a step does besides its goal: flows, `http`, `run`, `script`, `read` and `mock`; and `before` and `after`.

mod flows;
mod http;
mod mocks;
#[cfg(unix)]
mod programs;
mod reading;
mod refused;
mod replayed;

use crate::project::Project;

/// Fails if any file of the run's output has this text.
#[track_caller]
pub fn is_nowhere(project: &Project, text: &str) {
    for file in
        walkdir::WalkDir::new(project.path("jev-results")).into_iter().flatten().filter(|it| it.path().is_file())
    {
        let content = std::fs::read(file.path()).unwrap();
        assert!(!String::from_utf8_lossy(&content).contains(text), "{text} is in {}", file.path().display());
    }
}
