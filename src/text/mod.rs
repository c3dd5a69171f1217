//! Text made of literal, variable and secret parts, and its redaction.

mod environment;
mod normal;
mod redact;
mod secret;
mod unescape;

pub(crate) use environment::Environment;
pub(crate) use normal::normalize;
pub(crate) use redact::Redactor;
pub(crate) use secret::Secret;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// All that could give a value a meaning of its own in an address.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Literal(String),
    /// `${name}`, `${env.NAME}`, `${run.id}` or `${attempt.id}`, as written, with what it stands for.
    Variable {
        placeholder: String,
        value: Text,
    },
    /// `${today+30d:%B %-d}`, as written, with its day counted from today and its spelling.
    Date {
        placeholder: String,
        offset_days: i64,
        date: jiff::civil::Date,
        spelled: String,
    },
    Secret(Secret),
    /// `${read.NAME}`, with its value once a step has read it.
    Read {
        name: String,
        value: Option<Text>,
    },
}

pub(crate) fn read_placeholder(name: &str) -> String {
    format!("${{read.{name}}}")
}

/// A text value of a task, which remembers where each of its parts came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text(Vec<Part>);

impl Text {
    pub(crate) fn new(parts: Vec<Part>) -> Self {
        Self(parts)
    }

    pub(crate) fn literal(text: impl Into<String>) -> Self {
        Self(vec![Part::Literal(text.into())])
    }

    pub(crate) fn parts(&self) -> &[Part] {
        &self.0
    }

    /// What deciders and reports see: values filled in, secrets as their placeholders.
    pub(crate) fn shown(&self) -> String {
        self.fill(&Secret::placeholder)
    }

    /// The real text: for the browser or a comparison, never for output.
    pub(crate) fn expose(&self) -> String {
        self.fill(&Secret::to_enter)
    }

    /// The text as the task file has it, with no placeholder filled in.
    pub(crate) fn template(&self) -> String {
        self.0
            .iter()
            .map(|part| match part {
                Part::Literal(text) => text.replace("${", "$${"),
                Part::Variable { placeholder, .. } | Part::Date { placeholder, .. } => placeholder.clone(),
                Part::Secret(secret) => secret.placeholder(),
                Part::Read { name, .. } => read_placeholder(name),
            })
            .collect()
    }

    pub(crate) fn secrets(&self) -> Vec<&Secret> {
        self.0
            .iter()
            .flat_map(|part| match part {
                Part::Secret(secret) => vec![secret],
                Part::Variable { value, .. } | Part::Read { value: Some(value), .. } => value.secrets(),
                Part::Literal(_) | Part::Date { .. } | Part::Read { .. } => Vec::new(),
            })
            .collect()
    }

    /// Its parts, with each variable's in that variable's place.
    pub(crate) fn leaves(&self) -> Vec<&Part> {
        let leaves = self.0.iter().flat_map(|part| match part {
            Part::Variable { value, .. } => value.leaves(),
            other => vec![other],
        });
        leaves.collect()
    }

    pub(crate) fn each_leaf(&mut self, change: &mut dyn FnMut(&mut Part)) {
        for part in &mut self.0 {
            match part {
                Part::Variable { value, .. } => value.each_leaf(change),
                leaf => change(leaf),
            }
        }
    }

    /// The name of the first `${read.NAME}` in it that has no value yet.
    pub(crate) fn unread(&self) -> Option<&str> {
        self.leaves().into_iter().find_map(|part| match part {
            Part::Read { name, value: None } => Some(name.as_str()),
            _ => None,
        })
    }

    /// The values that were read and that it holds.
    pub(crate) fn read_values(&self) -> impl Iterator<Item = &Self> {
        self.leaves().into_iter().filter_map(|part| match part {
            Part::Read { value, .. } => value.as_ref(),
            _ => None,
        })
    }

    /// Gives each variable that is written as `placeholder` this value, also within other variables.
    pub(crate) fn assign(&mut self, placeholder: &str, text: &str) {
        for part in &mut self.0 {
            match part {
                Part::Variable { placeholder: written, value } if written == placeholder => {
                    *value = Self::literal(text)
                }
                Part::Variable { value, .. } => value.assign(placeholder, text),
                Part::Literal(_) | Part::Date { .. } | Part::Secret(_) | Part::Read { .. } => {}
            }
        }
    }

    /// The real text as an address: a secret in the password, query or fragment is percent-encoded, which its owner
    /// cannot do. So is a value that was read, unless the address begins with it.
    pub(crate) fn expose_in_url(&self) -> String {
        let mut url = String::new();
        self.write_url(&mut url);
        url
    }

    fn write_url(&self, url: &mut String) {
        for part in &self.0 {
            match part {
                Part::Literal(text) | Part::Date { spelled: text, .. } => url.push_str(text),
                Part::Variable { value, .. } => value.write_url(url),
                Part::Secret(secret) if url.contains(['?', '#']) || ends_in_password(url) => {
                    url.extend(utf8_percent_encode(&secret.to_enter(), NON_ALPHANUMERIC));
                }
                Part::Secret(secret) => url.push_str(&secret.to_enter()),
                Part::Read { value: Some(value), .. } if url.is_empty() => url.push_str(&value.expose()),
                Part::Read { value: Some(value), .. } => url.extend(utf8_percent_encode(&value.expose(), RESERVED)),
                Part::Read { name, value: None } => url.extend(utf8_percent_encode(&read_placeholder(name), RESERVED)),
            }
        }
    }

    fn fill(&self, secret: &dyn Fn(&Secret) -> String) -> String {
        self.0
            .iter()
            .map(|part| match part {
                Part::Literal(text) | Part::Date { spelled: text, .. } => text.clone(),
                Part::Variable { value, .. } | Part::Read { value: Some(value), .. } => value.fill(secret),
                Part::Read { name, value: None } => read_placeholder(name),
                Part::Secret(value) => secret(value),
            })
            .collect()
    }
}

/// As `https://ada:` does. A port may follow instead, which encoding leaves as it is.
fn ends_in_password(url: &str) -> bool {
    url.split_once("://").is_some_and(|(_, site)| !site.contains(['/', '@']) && site.ends_with(':'))
}
