//! What a server sent back, and what it means when it is a refusal.

use std::sync::LazyLock;
use std::time::Duration;

use regex::{Captures, Regex};
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use serde_json::Value;

/// What TypeSafe, OpenAI, llama.cpp and vLLM say of a request that overflows the model's context.
const OVERFLOWS: [&str; 4] =
    ["max_tokens_exceeded", "context_length_exceeded", "exceed_context_size", "maximum context length"];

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

    pub(super) fn is_transient(&self) -> bool {
        matches!(self.status.as_u16(), 408 | 429 | 500..)
    }

    pub(super) fn is_overflow(&self) -> bool {
        let says_so = || OVERFLOWS.iter().any(|sign| self.body.contains(sign));
        self.status == StatusCode::PAYLOAD_TOO_LARGE || (self.status.is_client_error() && says_so())
    }

    /// The server's own words.
    pub(super) fn message(&self) -> String {
        if let Some(location) = self.header("location").filter(|_| self.status.is_redirection()) {
            return format!("it redirects to {location}, which is not followed");
        }
        match self.json() {
            Some(json) => error_text(&json).unwrap_or_else(|| json.to_string()),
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
            match json["loc"].as_array() {
                Some(path) => format!("{}: {text}", path.iter().map(step).collect::<Vec<_>>().join(".")),
                None => text,
            }
        }
    };
    Some(text).filter(|text| !text.is_empty())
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
