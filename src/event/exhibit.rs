//! What a step or a check got, kept to be shown: a reply, a program's output, a download, pictures.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::text::Redactor;

/// Of a reply or an output, so many are shown.
const CHARACTERS: usize = 4000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Exhibit {
    Http {
        method: String,
        url: String,
        status: u16,
        body: String,
    },
    /// `status` is `None` if a signal ended it.
    Run {
        command: Vec<String>,
        status: Option<i32>,
        output: String,
        errors: String,
    },
    Script {
        result: String,
    },
    Read {
        name: String,
        value: String,
    },
    Download {
        name: String,
        bytes: Option<usize>,
        file: Option<Attachment>,
    },
    Screenshot {
        expected: Option<Attachment>,
        actual: Option<Attachment>,
        difference: Option<Attachment>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Attachment {
    /// A file name in the attempt's folder, of jev-run's choosing.
    pub name: String,
    /// Until it is saved.
    #[serde(skip)]
    pub bytes: Arc<[u8]>,
}

impl Attachment {
    pub(crate) fn new(name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// Its bytes as text, in UTF-16 if they say so.
    pub(crate) fn text_of(bytes: &[u8]) -> String {
        encoding_rs::UTF_8.decode(bytes).0.into_owned()
    }
}

impl Exhibit {
    /// Redacts, and only then cuts. A download that holds a secret is dropped.
    pub(crate) fn redact(&mut self, redactor: &Redactor) {
        let texts = match self {
            Self::Http { url, body, .. } => vec![url, body],
            Self::Run { command, output, errors, .. } => command.iter_mut().chain([output, errors]).collect(),
            Self::Script { result: text } | Self::Read { value: text, .. } => vec![text],
            Self::Download { name, file, .. } => {
                file.take_if(|file| redactor.finds(&Attachment::text_of(&file.bytes)));
                vec![name]
            }
            Self::Screenshot { .. } => Vec::new(),
        };
        for text in texts {
            let redacted = redactor.redact(text);
            *text = match redacted.char_indices().nth(CHARACTERS) {
                Some((end, _)) => format!("{}…", &redacted[..end]),
                None => redacted.into_owned(),
            };
        }
    }

    pub(crate) fn attachments(&mut self) -> Vec<&mut Option<Attachment>> {
        match self {
            Self::Download { file, .. } => vec![file],
            Self::Screenshot { expected, actual, difference } => vec![expected, actual, difference],
            _ => Vec::new(),
        }
    }

    /// For a page that has no trace folder: redacted, each picture a data URL, and without a download's file.
    pub(crate) fn inline(&mut self, redactor: &Redactor) {
        self.redact(redactor);
        let is_picture = matches!(self, Self::Screenshot { .. });
        for slot in self.attachments() {
            let url = |file: Attachment| {
                Attachment::new(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file.bytes)), [])
            };
            *slot = slot.take().filter(|_| is_picture).map(url);
        }
    }
}
