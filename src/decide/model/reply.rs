//! What a server sent back, and what it means when it is a refusal.

use std::sync::LazyLock;
use std::time::Duration;

use regex::{Captures, Regex};
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use serde_json::Value;

/// The words by which servers say what they object to. The first that a refusal holds counts.
const OBJECTIONS: [(&str, Objection); 19] = [
    // TypeSafe
    ("max_tokens_exceeded", Objection::Overflow),
    // OpenAI, vLLM and OpenRouter
    ("context_length_exceeded", Objection::Overflow),
    ("maximum context length", Objection::Overflow),
    // llama.cpp
    ("exceed_context_size", Objection::Overflow),
    ("exceeds the available context size", Objection::Overflow),
    // Ollama
    ("input is never truncated", Objection::Overflow),
    ("context tokens for scoring", Objection::Overflow),
    ("prompt too long", Objection::Overflow),
    ("exceeds the context length", Objection::Overflow),
    // Gemini
    ("exceeds the maximum number of tokens", Objection::Overflow),
    // Anthropic
    ("prompt is too long", Objection::Overflow),
    // LM Studio
    ("greater than the context length", Objection::Overflow),
    // OpenAI
    ("enum values", Objection::SchemaSize),
    // Gemini, whose later models give no reason
    ("too many states", Objection::SchemaSize),
    ("request contains an invalid argument", Objection::SchemaSize),
    // Anthropic
    ("schema is too complex", Objection::SchemaSize),
    ("response_format", Objection::Format),
    ("response format", Objection::Format),
    ("json_schema", Objection::Format),
];

/// Why a request was refused, where another might be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Objection {
    /// It overflows the model's context.
    Overflow,
    SchemaSize,
    /// The server takes no `response_format` of that type.
    Format,
}

/// A JSON string, to be skipped, or a number that Python writes and JSON lacks.
static NON_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|(NaN|-?Infinity)"#).expect("a valid regex"));
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?is)<style.*?</style>|<script.*?</script>|<[^>]*>").expect("a valid regex"));

pub(super) struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: String,
}

impl Reply {
    /// NaN and the infinities become strings, so that they spoil only the answer that holds them.
    pub(super) fn json(&self) -> Option<Value> {
        let quote = |found: &Captures| match found.get(1) {
            Some(word) => format!("\"{}\"", word.as_str()),
            None => found[0].to_owned(),
        };
        serde_json::from_str(&NON_NUMBER.replace_all(&self.body, quote)).ok()
    }

    pub(super) fn request_id(&self) -> Option<&str> {
        self.header("x-typesafe-request-id").or_else(|| self.header("x-request-id"))
    }

    /// The failure of its upstream that a gateway reports in a 200, for the whole reply or for its one choice.
    pub(super) fn inner_error(&self) -> Option<Value> {
        let json = self.json().filter(|_| self.status.is_success())?;
        [&json["error"], &json["choices"][0]["error"]].into_iter().find(|error| !error.is_null()).cloned()
    }

    /// The status that the inner error stands for.
    pub(super) fn inner_status(&self) -> Option<u16> {
        let code = self.inner_error()?.get("code")?.clone();
        let code = code.as_str().map_or_else(|| code.as_u64(), |text| text.parse().ok())?;
        u16::try_from(code).ok().filter(|code| (400..600).contains(code))
    }

    fn effective_status(&self) -> u16 {
        self.inner_status().unwrap_or(self.status.as_u16())
    }

    pub(super) fn is_transient(&self) -> bool {
        matches!(self.effective_status(), 408 | 429 | 500..)
    }

    pub(super) fn objection(&self) -> Option<Objection> {
        let body = self.body.to_lowercase();
        match self.effective_status() {
            413 => Some(Objection::Overflow),
            400..500 => OBJECTIONS.iter().find(|(words, _)| body.contains(words)).map(|(_, objection)| *objection),
            _ => None,
        }
    }

    /// The server's own words.
    pub(super) fn message(&self) -> String {
        if let Some(location) = self.header("location").filter(|_| self.status.is_redirection()) {
            return format!("it redirects to {location}, which is not followed");
        }
        match self.json() {
            Some(json) => {
                error_text(&json).or_else(|| error_text(&self.inner_error()?)).unwrap_or_else(|| json.to_string())
            }
            None => html_escape::decode_html_entities(&MARKUP.replace_all(&self.body, " ")).into_owned(),
        }
    }

    /// How long the server asks us to wait.
    pub(super) fn retry_after(&self, now: jiff::Timestamp) -> Option<Duration> {
        let number = |name, unit: f64| Duration::try_from_secs_f64(self.header(name)?.parse::<f64>().ok()? * unit).ok();
        number("retry-after-ms", 0.001).or_else(|| number("retry-after", 1.0)).or_else(|| {
            let date = jiff::fmt::rfc2822::parse(self.header("retry-after")?).ok()?;
            Some(date.timestamp().duration_since(now).try_into().unwrap_or_default())
        })
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

fn error_text(json: &Value) -> Option<String> {
    let text = match json {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().filter_map(error_text).collect::<Vec<_>>().join("; "),
        _ => {
            let text = ["error", "message", "detail", "msg"].iter().find_map(|key| error_text(json.get(key)?))?;
            let step = |step: &Value| step.as_str().map_or_else(|| step.to_string(), str::to_owned);
            match (json["loc"].as_array(), upstream_text(&json["metadata"]["raw"])) {
                (Some(path), _) => format!("{}: {text}", path.iter().map(step).collect::<Vec<_>>().join(".")),
                (None, Some(upstream)) => format!("{text}: {upstream}"),
                (None, None) => text,
            }
        }
    };
    Some(text).filter(|text| !text.is_empty())
}

/// OpenRouter passes on the body that its provider sent, as JSON or as a string of it.
fn upstream_text(raw: &Value) -> Option<String> {
    let parsed = raw.as_str().and_then(|text| serde_json::from_str(text).ok());
    parsed.as_ref().and_then(error_text).or_else(|| error_text(raw))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(headers: &[(&'static str, &str)], body: &str) -> Reply {
        let headers = headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
        Reply { status: StatusCode::BAD_REQUEST, headers, body: body.to_owned() }
    }

    #[test]
    fn an_error_is_read_wherever_the_server_puts_it() {
        for (body, message) in [
            (r#"{"error": "no"}"#, "no"),
            (r#"{"error": {"code": 1, "message": "no"}}"#, "no"),
            (r#"{"error": true, "message": "no"}"#, "no"),
            (r#"{"detail": "no NaN"}"#, "no NaN"),
            (r#"{"detail": {"error_type": "x"}}"#, r#"{"detail":{"error_type":"x"}}"#),
            (r#"{"detail": [{"loc": ["body", 0], "msg": "no"}, "never"]}"#, "body.0: no; never"),
            ("<style>p {}</style><p>no &amp; no", "no & no"),
        ] {
            assert_eq!(reply(&[], body).message().trim(), message);
        }
    }

    #[test]
    fn milliseconds_beat_seconds_and_a_date_counts_from_now() {
        let now = "2031-06-17T10:00:00Z".parse().unwrap();
        let wait = |headers| reply(headers, "").retry_after(now).map(|wait| wait.as_millis());
        assert_eq!(wait(&[("retry-after", "2"), ("retry-after-ms", "250")]), Some(250));
        assert_eq!(wait(&[("retry-after", "1.5"), ("retry-after-ms", "-1")]), Some(1500));
        assert_eq!(wait(&[("retry-after", "Tue, 17 Jun 2031 10:00:03 GMT")]), Some(3000));
        assert_eq!(wait(&[("retry-after", "Tue, 17 Jun 2031 09:00:00 GMT")]), Some(0));
        assert_eq!(wait(&[("retry-after", "1e999"), ("retry-after-ms", "NaN")]), None);
    }
}
