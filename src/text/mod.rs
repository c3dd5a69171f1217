//! Text made of literal, variable and secret parts, and its redaction.

mod environment;
mod normal;
mod redact;
mod unescape;

pub(crate) use environment::Environment;
pub(crate) use normal::normalize;
pub(crate) use redact::Redactor;

use std::fmt;

/// A value that no formatter can print: `Debug` shows its placeholder, and there is no `Display`.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Secret {
    name: String,
    value: String,
}

impl Secret {
    pub(crate) fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into() }
    }

    /// The environment variable that it came from.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn placeholder(&self) -> String {
        format!("${{secret.{}}}", self.name)
    }

    /// The real value: for the keyboard, a comparison or a request header, never for output.
    pub(crate) fn expose(&self) -> &str {
        &self.value
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.placeholder())
    }
}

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
        self.fill(&|secret| secret.expose().to_owned())
    }

    /// The text as the task file has it, with no placeholder filled in.
    pub(crate) fn template(&self) -> String {
        self.0
            .iter()
            .map(|part| match part {
                Part::Literal(text) => text.replace("${", "$${"),
                Part::Variable { placeholder, .. } | Part::Date { placeholder, .. } => placeholder.clone(),
                Part::Secret(secret) => secret.placeholder(),
            })
            .collect()
    }

    pub(crate) fn secrets(&self) -> Vec<&Secret> {
        self.0
            .iter()
            .flat_map(|part| match part {
                Part::Secret(secret) => vec![secret],
                Part::Variable { value, .. } => value.secrets(),
                Part::Literal(_) | Part::Date { .. } => Vec::new(),
            })
            .collect()
    }

    /// Gives each variable that is written as `placeholder` this value, also within other variables.
    pub(crate) fn assign(&mut self, placeholder: &str, text: &str) {
        for part in &mut self.0 {
            match part {
                Part::Variable { placeholder: written, value } if written == placeholder => {
                    *value = Self::literal(text)
                }
                Part::Variable { value, .. } => value.assign(placeholder, text),
                Part::Literal(_) | Part::Date { .. } | Part::Secret(_) => {}
            }
        }
    }

    /// The real text as an address: a secret in the password, query or fragment is percent-encoded, which its owner
    /// cannot do.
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
                    url.extend(percent_encoding::utf8_percent_encode(
                        secret.expose(),
                        percent_encoding::NON_ALPHANUMERIC,
                    ));
                }
                Part::Secret(secret) => url.push_str(secret.expose()),
            }
        }
    }

    fn fill(&self, secret: &dyn Fn(&Secret) -> String) -> String {
        self.0
            .iter()
            .map(|part| match part {
                Part::Literal(text) | Part::Date { spelled: text, .. } => text.clone(),
                Part::Variable { value, .. } => value.fill(secret),
                Part::Secret(value) => secret(value),
            })
            .collect()
    }
}

/// As `https://ada:` does. A port may follow instead, which encoding leaves as it is.
fn ends_in_password(url: &str) -> bool {
    url.split_once("://").is_some_and(|(_, site)| !site.contains(['/', '@']) && site.ends_with(':'))
}
