//! The kinds of scalar: what each looks like to the schema, and what it means once its placeholders are filled in.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::sync::LazyLock;
use std::time::Duration;

use clap::ValueEnum;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use regex::Regex;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};
use url::{Origin, Url};

use super::{DeciderName, TraceMode};
use crate::page::PERMISSIONS;

pub(super) trait Form: Sized {
    /// Completes "expected …".
    const EXPECTED: &str;

    fn schema() -> Value;

    fn parse(text: &str) -> Option<Self>;
}

/// A scalar as typed, which is to become an `F`.
#[derive(Debug, serde::Deserialize)]
#[serde(transparent, bound = "")]
pub(super) struct Written<F> {
    pub text: String,
    #[serde(skip)]
    form: PhantomData<F>,
}

/// A scalar that stays text.
pub(super) type Words = Written<String>;

impl Words {
    pub(super) fn new(text: String) -> Self {
        Self { text, form: PhantomData }
    }
}

impl<F: Form> JsonSchema for Written<F> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        F::EXPECTED.into()
    }

    /// Editors show `errorMessage`, and so do we.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let message = format!("expected {}", F::EXPECTED);
        match F::schema() {
            Value::Array(types) => json_schema!({ "type": types, "errorMessage": message }),
            form => {
                json_schema!({ "anyOf": [form, { "type": "string", "pattern": "\\$\\{" }], "errorMessage": message })
            }
        }
    }
}

macro_rules! form {
    ($type:ty, $expected:literal, $schema:tt, $parse:expr) => {
        impl Form for $type {
            const EXPECTED: &str = $expected;

            fn schema() -> Value {
                json!($schema)
            }

            fn parse(text: &str) -> Option<Self> {
                let parse: fn(&str) -> Option<Self> = $parse;
                parse(text)
            }
        }
    };
}

#[derive(Debug)]
pub(super) struct Status(pub u16);
#[derive(Debug)]
pub(super) struct Viewport(pub u32, pub u32);
#[derive(Debug)]
pub(super) struct Locale(pub String);
#[derive(Debug)]
pub(super) struct Method(pub String);
#[derive(Debug)]
pub(super) struct Attribute(pub String);
#[derive(Debug)]
pub(super) struct Share(pub f64);
#[derive(Debug)]
pub(super) struct Scale(pub f64);
#[derive(Debug)]
pub(super) struct Latitude(pub f64);
#[derive(Debug)]
pub(super) struct Longitude(pub f64);
#[derive(Debug)]
pub(super) struct ColorScheme(pub String);
#[derive(Debug)]
pub(super) struct Permission(pub String);
#[derive(Debug)]
pub(super) enum Clock {
    /// In the task's time zone.
    Local(DateTime),
    Instant(Timestamp),
}
#[derive(Debug, PartialEq)]
pub(super) enum Dialogs {
    Accept,
    Dismiss,
}

form!(String, "text", ["string", "number", "boolean"], |text| Some(text.to_owned()));
form!(bool, "true or false", { "type": "boolean" }, |text| serde_yaml::from_str(text).ok());
form!(u32, "a whole number, 0 or more", { "type": "integer", "minimum": 0 }, |text| text.parse().ok());
form!(NonZeroU32, "a whole number, 1 or more", { "type": "integer", "minimum": 1 }, |text| text.parse().ok());
form!(Status, "an HTTP status, 100 to 599", { "type": "integer", "minimum": 100, "maximum": 599 }, |text| {
    text.parse().ok().filter(|status| (100..600).contains(status)).map(Status)
});
form!(Method, "an HTTP method, such as POST", { "type": "string" }, |text| {
    (!text.is_empty() && text.chars().all(|c| c.is_ascii_alphabetic())).then(|| Method(text.to_uppercase()))
});
form!(Attribute, "an attribute's name, such as data-cy", { "type": "string" }, |text| {
    (!text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_:.".contains(c))).then(|| Attribute(text.to_owned()))
});
form!(Duration, "a time of up to 24h, such as 90s, 2m or 500ms", { "type": ["string", "number"], "pattern": "^[0-9]" }, duration);
form!(Viewport, "WIDTHxHEIGHT, such as 1120x780, each up to 10000", { "type": "string" }, viewport);
form!(Locale, "a language tag, such as en-US or de", { "type": "string" }, locale);
form!(TimeZone, "a zone of the system's time zone database, such as UTC or Europe/Lisbon", { "type": "string" }, |text| {
    TimeZone::get(text).ok().filter(|zone| zone.iana_name().is_some())
});
form!(Url, "an address that starts with http:// or https://", { "type": "string" }, web_address);
form!(Origin, "an origin without a path or a wildcard, such as https://example.com", { "type": "string" }, |text| {
    let bare = |url: &Url| url.path() == "/" && url.query().is_none() && url.fragment().is_none();
    web_address(text).filter(|url| bare(url) && !text.contains('*')).map(|url| url.origin())
});
form!(Dialogs, "accept or dismiss", { "enum": ["accept", "dismiss"] }, |text| match text {
    "accept" => Some(Dialogs::Accept),
    "dismiss" => Some(Dialogs::Dismiss),
    _ => None,
});
form!(Share, "a share from 0 to below 1, such as 0.01", { "type": "number", "minimum": 0, "exclusiveMaximum": 1 }, |text| {
    text.parse().ok().filter(|share| (0.0..1.0).contains(share)).map(Share)
});
form!(Scale, "a number from 0.5 to 4", { "type": "number", "minimum": 0.5, "maximum": 4 }, |text| {
    text.parse().ok().filter(|scale| (0.5..=4.0).contains(scale)).map(Scale)
});
form!(Latitude, "degrees from -90 to 90", { "type": "number", "minimum": -90, "maximum": 90 }, |text| {
    text.parse().ok().filter(|degrees| (-90.0..=90.0).contains(degrees)).map(Latitude)
});
form!(Longitude, "degrees from -180 to 180", { "type": "number", "minimum": -180, "maximum": 180 }, |text| {
    text.parse().ok().filter(|degrees| (-180.0..=180.0).contains(degrees)).map(Longitude)
});
form!(ColorScheme, "light, dark or no-preference", { "enum": ["light", "dark", "no-preference"] }, |text| {
    matches!(text, "light" | "dark" | "no-preference").then(|| ColorScheme(text.to_owned()))
});
form!(
    Permission,
    "a permission, such as geolocation, notifications, camera or microphone",
    { "enum": PERMISSIONS.map(|(name, _)| name) },
    |text| PERMISSIONS.iter().any(|(name, _)| *name == text).then(|| Permission(text.to_owned()))
);
form!(Clock, "a date and time, such as 2031-06-17T09:00", { "type": "string" }, |text| {
    text.parse().map(Clock::Instant).or_else(|_| text.parse().map(Clock::Local)).ok()
});
form!(DeciderName, "auto, local, jev or chat, or else local,jev or local,chat", { "enum": ["auto", "local", "jev", "chat", "local,jev", "local,chat"] }, |text| {
    DeciderName::from_str(text, false).ok()
});
form!(TraceMode, "on, failures or off", { "enum": ["on", "failures", "off"] }, |text| TraceMode::from_str(text, false).ok());

pub(super) fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

fn duration(text: &str) -> Option<Duration> {
    let duration = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok()?,
        Err(_) => text.parse::<SignedDuration>().ok()?.try_into().ok()?,
    };
    (duration <= Duration::from_hours(24)).then_some(duration)
}

fn viewport(text: &str) -> Option<Viewport> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (1..=10_000).contains(pixels));
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    Some(Viewport(side(width)?, side(height)?))
}

fn locale(text: &str) -> Option<Locale> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8})*$").expect("a valid pattern"));
    TAG.is_match(text).then(|| Locale(text.replace('_', "-")))
}
