//! What is wrong with a run's input.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report};

use super::source::Location;

/// Past this many in one file, more errors tell nothing new.
const SHOWN_PER_FILE: usize = 50;
/// A longer line is not quoted.
const QUOTED_LINE: usize = 400;

#[derive(Clone, Debug)]
pub(super) struct Problem {
    message: String,
    help: Option<String>,
    location: Option<Location>,
}

impl Problem {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, location: None }
    }

    pub(super) fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    pub(super) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Replaces the help with "did you mean", if one of the known words is near the written one.
    pub(super) fn suggest<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(written, known) {
            Some(word) => self.help(format!("did you mean `{word}`?")),
            None => self,
        }
    }

    fn file(&self) -> Option<&PathBuf> {
        self.location.as_ref().map(|location| &location.file)
    }
}

pub(super) fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |word: &str| word.chars().take(64).collect::<String>().to_lowercase().replace(['_', '-', ' '], "");
    let written = plain(written);
    let distances = known.into_iter().map(|word| (strsim::osa_distance(&written, &plain(word)), word));
    let (distance, word) = distances.min_by_key(|(distance, _)| *distance)?;
    (distance <= written.chars().count() / 3).then_some(word)
}

/// Collects the problems of a run, one for each place: the cases of a file would else repeat them.
#[derive(Default)]
pub(super) struct Problems {
    list: RefCell<Vec<Problem>>,
    places: RefCell<HashSet<(PathBuf, Range<usize>)>>,
}

impl Problems {
    pub(super) fn add(&self, problem: Problem) {
        let place = problem.location.as_ref().map(|location| (location.file.clone(), location.span.clone()));
        if place.is_none_or(|place| self.places.borrow_mut().insert(place)) {
            self.list.borrow_mut().push(problem);
        }
    }

    /// The value, or `None` with the problem noted.
    pub(super) fn take<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(problem)).ok()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.list.borrow().is_empty()
    }

    pub(super) fn or<T>(self, value: T) -> Result<T, InputErrors> {
        let mut list = self.list.into_inner();
        list.sort_by_cached_key(|problem| problem.location.as_ref().map(|at| (at.file.clone(), at.span.start)));
        if list.is_empty() { Ok(value) } else { Err(InputErrors(list)) }
    }
}

/// All of a run's input errors: exit status 2. `Display` renders each at its line, like a compiler,
/// in colour when standard error takes it.
#[derive(Debug)]
pub(crate) struct InputErrors(Vec<Problem>);

impl std::error::Error for InputErrors {}

impl InputErrors {
    /// Each with its file and line, and with its help but no excerpt.
    pub(crate) fn briefly(&self) -> impl Iterator<Item = (Option<(&PathBuf, usize)>, String)> {
        self.0.iter().map(|Problem { message, help, location }| {
            let help = help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
            (location.as_ref().map(|at| (&at.file, at.line)), one_line(&format!("{message}{help}")))
        })
    }
}

impl fmt::Display for InputErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let theme = if console::colors_enabled_stderr() {
            GraphicalTheme::unicode()
        } else {
            GraphicalTheme::unicode_nocolor()
        };
        let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_context_lines(1);
        for of_file in self.0.chunk_by(|a, b| a.file().is_some() && a.file() == b.file()) {
            for problem in of_file.iter().take(SHOWN_PER_FILE) {
                handler.render_report(f, report(problem).as_ref())?;
                writeln!(f)?;
            }
            if of_file.len() > SHOWN_PER_FILE {
                writeln!(f, "  … and {} more in that file\n", of_file.len() - SHOWN_PER_FILE)?;
            }
        }
        write!(f, "{} input error{}; nothing was run", self.0.len(), if self.0.len() == 1 { "" } else { "s" })
    }
}

fn report(problem: &Problem) -> Report {
    let place = problem.location.as_ref().map(|at| format!("{}:{}: ", at.file.display(), at.line));
    let mut diagnostic = MietteDiagnostic::new(one_line(&(place.unwrap_or_default() + &problem.message)));
    diagnostic.help = problem.help.as_deref().map(one_line);
    let Some(at) = problem.location.as_ref().filter(|at| is_quotable(at)) else { return Report::new(diagnostic) };
    let first_line = at.text[at.span.clone()].lines().next().unwrap_or_default();
    let label = LabeledSpan::underline(at.span.start..at.span.start + first_line.len());
    let source = NamedSource::new(one_line(&at.file.display().to_string()), printable(&at.text));
    Report::new(diagnostic.with_label(label)).with_source_code(source)
}

fn is_quotable(at: &Location) -> bool {
    !at.text.is_empty() && at.text.lines().skip(at.line.saturating_sub(2)).take(3).all(|line| line.len() <= QUOTED_LINE)
}

fn one_line(text: &str) -> String {
    console::truncate_str(&printable(text).replace('\n', " "), 2 * QUOTED_LINE, "…").into_owned()
}

/// Keeps a file from sending escapes to the terminal, and each character at its offset.
fn printable(text: &str) -> String {
    let mask = |c: char| if c.len_utf8() == 1 { '?' } else { '¿' };
    text.chars().map(|c| if c.is_control() && !matches!(c, '\n' | '\t') { mask(c) } else { c }).collect()
}
