//! The run's environment variables.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// The process's variables over those of `--env-file`. Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Environment {
    process: Arc<BTreeMap<String, String>>,
    file: Arc<BTreeMap<String, String>>,
}

impl Environment {
    pub(crate) fn of_process() -> Self {
        std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect()
    }

    /// Adds the variables of an env file, which yield to those that are already set.
    pub(crate) fn with_file(self, variables: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { file: Arc::new(variables.into_iter().collect()), ..self }
    }

    /// An empty variable counts as unset.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        lookup(&self.process, name).or_else(|| lookup(&self.file, name))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.file.keys().chain(self.process.keys()).map(String::as_str)
    }

    /// What the env file adds, for a child process that should see it.
    pub(crate) fn added(&self) -> impl Iterator<Item = (&str, &str)> {
        let added = self.file.iter().filter(|(name, _)| lookup(&self.process, name).is_none());
        added.map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

fn lookup<'a>(variables: &'a BTreeMap<String, String>, name: &str) -> Option<&'a str> {
    let ignoring_case = || variables.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    let value = if cfg!(windows) { ignoring_case() } else { variables.get(name) };
    value.map(String::as_str).filter(|value| !value.is_empty())
}

impl<N: Into<String>, V: Into<String>> FromIterator<(N, V)> for Environment {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(variables: I) -> Self {
        let process = variables.into_iter().map(|(name, value)| (name.into(), value.into())).collect();
        Self { process: Arc::new(process), file: Arc::default() }
    }
}

/// The values include keys and secrets.
impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environment").finish_non_exhaustive()
    }
}
