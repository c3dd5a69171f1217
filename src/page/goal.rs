//! What an agent is asked to do. It holds no checks, so no decider can see them.

use std::path::PathBuf;

use crate::text::Text;

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub text: Text,
    pub inputs: Vec<Input>,
    pub files: Vec<FileInput>,
    /// The run's date in the task's time zone.
    pub today: jiff::civil::Date,
}

impl Goal {
    /// Its own text, then its inputs'.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.text).chain(self.inputs.iter().map(|input| &input.text))
    }
}

/// What a field is called, and the text that belongs in it.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub name: String,
    pub text: Text,
}

/// What a file field is called, and the file that belongs in it.
#[derive(Clone, Debug)]
pub(crate) struct FileInput {
    pub name: String,
    pub path: PathBuf,
}
