//! The exit statuses, and the one way to complain on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::event::RunResult;
use crate::report::safe;
use crate::suite::Signal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Exit {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
    Error = 3,
    HungUp = 129,
    Interrupted = 130,
    Terminated = 143,
}

impl Exit {
    /// `unwritten` has the reports that could not be written, which it tells of.
    pub(super) fn of_run(run: &RunResult, unwritten: &[String]) -> Self {
        for error in unwritten {
            Self::Error.because(error);
        }
        if run.summary.failed > 0 {
            Self::Failed
        } else if run.summary.error > 0 || !unwritten.is_empty() || run.run.interrupted.is_some() {
            Self::Error
        } else {
            Self::Passed
        }
    }

    pub(super) fn because(self, reason: impl Display) -> Self {
        say(format!("{} {}", console::style("error:").for_stderr().red().bold(), safe::printable(&reason.to_string())));
        self
    }
}

/// `eprintln!` would panic on a closed standard error.
pub(super) fn say(text: impl Display) {
    drop(writeln!(io::stderr(), "{}", safe::log(text.to_string().trim_end())));
}

/// Prints what a command was asked for. A reader that has gone away is no fault.
pub(super) fn answer(text: impl Display) -> Result<Exit, Exit> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Exit::Error.because(format!("cannot write the output: {error}")))
        }
        _ => Ok(Exit::Passed),
    }
}

impl From<Signal> for Exit {
    fn from(signal: Signal) -> Self {
        match signal {
            Signal::Interrupt => Self::Interrupted,
            Signal::Terminate => Self::Terminated,
            Signal::Hangup => Self::HungUp,
        }
    }
}

impl From<crate::spec::InputErrors> for Exit {
    fn from(errors: crate::spec::InputErrors) -> Self {
        say(errors);
        Self::BadInput
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
