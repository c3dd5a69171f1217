//! Which model servers the environment names.

use std::time::Duration;

use url::Url;

use crate::text::Secret;

/// Looks up an environment variable.
pub(crate) type Env<'a> = &'a dyn Fn(&str) -> Option<String>;

/// The variables that hold API keys.
pub(crate) const KEY_VARIABLES: [&str; 3] = ["TYPESAFE_API_KEY", "TEXT_MODEL_API_KEY", "CHAT_MODEL_API_KEY"];

const TYPESAFE_BASE_URL: &str = "https://api.typesafe.ai";
const MOST_OPTIONS: usize = 255;

/// A usage error: nothing may run.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct SettingsError(pub String);

#[derive(Clone, Debug)]
pub(crate) struct Server {
    /// What messages call it.
    pub title: &'static str,
    pub url: Url,
    pub model: String,
    pub key: Option<Secret>,
    pub key_variable: &'static str,
    /// Sent as `reasoning_effort`.
    pub reasoning: Option<String>,
    pub timeout: Duration,
    pub requests_per_minute: u32,
}

impl Server {
    /// Such as `jev-latest at https://api.typesafe.ai`.
    pub(crate) fn model_and_origin(&self) -> String {
        format!("{} at {}", self.model, self.url.origin().ascii_serialization())
    }
}

impl std::fmt::Display for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {}", self.title, self.url.origin().ascii_serialization())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Settings<'a>(pub Env<'a>);

impl Settings<'_> {
    /// A pasted value often ends in a line break, and an empty one counts as unset.
    pub(crate) fn get(self, name: &str) -> Option<String> {
        self.0(name).map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
    }

    /// `None` when nothing names it.
    pub(crate) fn system_one(self) -> Result<Option<Server>, SettingsError> {
        let (base, key) = (self.get("TYPESAFE_BASE_URL"), self.key("TYPESAFE_API_KEY")?);
        if base.is_none() && key.is_none() {
            return Ok(None);
        }
        let model = self.get("TYPESAFE_MODEL").or_else(|| self.get("TYPESAFE_DEFAULT_MODEL"));
        Ok(Some(Server {
            title: "the System One server",
            url: endpoint("TYPESAFE_BASE_URL", base.as_deref().unwrap_or(TYPESAFE_BASE_URL), "/v1/systemone")?,
            model: model.unwrap_or_else(|| "jev-latest".to_owned()),
            key,
            key_variable: "TYPESAFE_API_KEY",
            reasoning: None,
            timeout: self.timeout(10)?,
            requests_per_minute: self.requests_per_minute()?,
        }))
    }

    pub(crate) fn chat(self) -> Result<Option<Server>, SettingsError> {
        self.openai_compatible("the chat model", "CHAT_MODEL", "CHAT_MODEL_API_KEY")
    }

    pub(crate) fn text_helper(self) -> Result<Option<Server>, SettingsError> {
        self.openai_compatible("the text helper", "TEXT_MODEL", "TEXT_MODEL_API_KEY")
    }

    /// The most options that one question may have.
    pub(crate) fn max_options(self) -> Result<usize, SettingsError> {
        self.number("JEV_MAX_OPTIONS", super::SMALLEST.options, MOST_OPTIONS, MOST_OPTIONS)
    }

    fn openai_compatible(
        self,
        title: &'static str,
        prefix: &str,
        key_variable: &'static str,
    ) -> Result<Option<Server>, SettingsError> {
        let base_variable = format!("{prefix}_BASE_URL");
        let (base, model, key) = match (self.get(&base_variable), self.get(prefix), self.key(key_variable)?) {
            (None, None, None) => return Ok(None),
            (Some(base), Some(model), key) => (base, model, key),
            (Some(_), None, _) => {
                return Err(SettingsError(format!(
                    "{base_variable} is set, but {prefix} is not: set it to the model's name"
                )));
            }
            (None, _, key) => {
                let set = if key.is_some() { key_variable } else { prefix };
                return Err(SettingsError(format!(
                    "{set} is set, but {base_variable} is not, and {title} has no default host: \
                     set it to the provider's address, such as http://localhost:11434/v1"
                )));
            }
        };
        Ok(Some(Server {
            title,
            url: endpoint(&base_variable, &base, "/chat/completions")?,
            model,
            key,
            key_variable,
            reasoning: self.get(&format!("{prefix}_REASONING")),
            timeout: self.timeout(30)?,
            requests_per_minute: self.requests_per_minute()?,
        }))
    }

    fn key(self, name: &str) -> Result<Option<Secret>, SettingsError> {
        match self.get(name) {
            Some(key) if !key.bytes().all(|byte| byte.is_ascii_graphic()) => Err(SettingsError(format!(
                "{name} holds a space or another character that no API key has: set it to the key alone"
            ))),
            key => Ok(key.map(|key| Secret::new(name, key))),
        }
    }

    fn timeout(self, default_seconds: u64) -> Result<Duration, SettingsError> {
        self.number("JEV_MODEL_TIMEOUT_MS", 1, 3_600_000, default_seconds * 1000).map(Duration::from_millis)
    }

    fn requests_per_minute(self) -> Result<u32, SettingsError> {
        self.number("JEV_REQUESTS_PER_MINUTE", 1, 1_000_000, 1200)
    }

    fn number<N>(self, name: &str, least: N, most: N, default: N) -> Result<N, SettingsError>
    where
        N: std::str::FromStr + PartialOrd + std::fmt::Display,
    {
        let Some(text) = self.get(name) else { return Ok(default) };
        let number = text.parse().ok().filter(|number| least <= *number && *number <= most);
        number.ok_or_else(|| {
            SettingsError(format!("{name} is {text:?}: set it to a whole number from {least} to {most}"))
        })
    }
}

/// The base with the path after it, less what the base already has of that path.
fn endpoint(variable: &str, base: &str, path: &str) -> Result<Url, SettingsError> {
    // The value is not quoted: it may hold a password, or be a key in the wrong variable.
    let mut url = (Url::parse(base).ok().filter(|url| matches!(url.scheme(), "http" | "https")))
        .ok_or_else(|| SettingsError(format!("{variable} is not a URL that starts with http:// or https://")))?;
    if !url.username().is_empty() || url.password().is_some() {
        let key_variable = variable.replace("BASE_URL", "API_KEY");
        return Err(SettingsError(format!("{variable} holds a user name or password: put the key in {key_variable}")));
    }
    let given = url.path().trim_end_matches('/');
    let mut starts = path.match_indices('/').map(|(at, _)| &path[..at]).chain([path]).rev();
    let root = starts.find_map(|start| given.strip_suffix(start)).unwrap_or(given);
    url.set_path(&format!("{root}{path}"));
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_url_may_end_in_a_slash_or_in_part_of_the_path() {
        for base in
            ["http://h/api", "http://h/api/", "http://h/api/v1", "http://h/api/v1/", "http://h/api/v1/systemone"]
        {
            assert_eq!(endpoint("X", base, "/v1/systemone").unwrap().as_str(), "http://h/api/v1/systemone");
        }
        let with_query = endpoint("X", "https://h/v1?api-version=2", "/chat/completions").unwrap();
        assert_eq!(with_query.as_str(), "https://h/v1/chat/completions?api-version=2");
    }

    #[test]
    fn a_key_alone_means_the_hosted_service_and_its_latest_model() {
        let env = |name: &str| (name == "TYPESAFE_API_KEY").then(|| "key\n".to_owned());
        let server = Settings(&env).system_one().unwrap().unwrap();
        assert_eq!((server.url.as_str(), &*server.model), ("https://api.typesafe.ai/v1/systemone", "jev-latest"));
        assert_eq!(server.key.unwrap().expose(), "key");
    }
}
