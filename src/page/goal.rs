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
    /// Each line of the file that the text is on, with how many letters and digits it has as written.
    pub lines: Vec<(usize, usize)>,
}

impl Goal {
    pub(crate) fn new(text: Text, inputs: Vec<Input>, today: jiff::civil::Date) -> Self {
        Self { text, inputs, files: Vec::new(), today, lines: Vec::new() }
    }

    /// The line of the file on which the text goes on after so many letters and digits, as it is shown.
    pub(crate) fn line_after(&self, mut shown: usize) -> Option<usize> {
        let count = |text: String| text.chars().filter(|letter| letter.is_alphanumeric()).count();
        let mut written = 0;
        for part in self.text.parts().iter().map(|part| Text::new(vec![part.clone()])) {
            let (as_shown, as_written) = (count(part.shown()), count(part.template()));
            if shown < as_shown {
                written += shown.min(as_written - 1);
                break;
            }
            (shown, written) = (shown - as_shown, written + as_written);
        }
        let mut ends = self.lines.iter().scan(0, |end, (line, letters)| {
            *end += letters;
            Some((*line, *end))
        });
        ends.find(|(_, end)| written < *end).or(self.lines.last().copied()).map(|(line, _)| line)
    }

    /// The words by which it may name something on a page, with secrets as placeholders.
    pub(crate) fn mentions(&self) -> String {
        let names = self.inputs.iter().map(|input| &input.name).chain(self.files.iter().map(|file| &file.name));
        self.texts().map(Text::shown).chain(names.cloned()).collect::<Vec<_>>().join(" | ")
    }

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
