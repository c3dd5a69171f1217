//! The value of a `json` key: YAML whose plain scalars keep their types.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::form::Words;
use super::located::At;
use super::scope::{Scope, all};
use crate::text::Text;

#[derive(Debug)]
pub(super) enum JsonFile {
    Scalar(String),
    List(Vec<At<JsonFile>>),
    Map(Vec<(At<Words>, At<JsonFile>)>),
}

/// JSON whose strings may have placeholders.
#[derive(Clone, Debug)]
pub(crate) enum Json {
    /// A number, a boolean or null, as JSON spells it.
    Constant(String),
    Text(Text),
    List(Vec<Json>),
    Map(Vec<(Text, Json)>),
}

impl Json {
    pub(super) fn read(scope: Scope<'_>, written: &At<JsonFile>) -> Option<Self> {
        match &written.value {
            JsonFile::Scalar(text) => {
                let source = &scope.document.source.text[written.span.clone()];
                let is_plain = source == text || (text.is_empty() && !matches!(source, "''" | "\"\""));
                let words = scope.whole_text(&At { value: Words::new(text.clone()), span: written.span.clone() })?;
                Some(is_plain.then(|| constant(text)).flatten().map_or(Self::Text(words), Self::Constant))
            }
            JsonFile::List(items) => all(items.iter().map(|item| Self::read(scope, item))).map(Self::List),
            JsonFile::Map(entries) => {
                all(entries.iter().map(|(key, value)| scope.text(key).zip(Self::read(scope, value)))).map(Self::Map)
            }
        }
    }

    /// With its secrets: never for output.
    pub(crate) fn expose(&self) -> String {
        let string = |text: &Text| Value::from(text.expose()).to_string();
        match self {
            Self::Constant(spelled) => spelled.clone(),
            Self::Text(text) => string(text),
            Self::List(items) => format!("[{}]", items.iter().map(Self::expose).collect::<Vec<_>>().join(",")),
            Self::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{}:{}", string(key), value.expose()));
                format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
            }
        }
    }

    pub(super) fn each_text(&mut self, change: &mut dyn FnMut(&mut Text)) {
        match self {
            Self::Constant(_) => {}
            Self::Text(text) => change(text),
            Self::List(items) => items.iter_mut().for_each(|item| item.each_text(change)),
            Self::Map(entries) => {
                for (key, value) in entries {
                    change(key);
                    value.each_text(change);
                }
            }
        }
    }
}

/// A number that JSON can spell as it was typed keeps all its digits.
fn constant(plain: &str) -> Option<String> {
    if matches!(plain, "" | "~" | "null" | "Null" | "NULL") {
        return Some("null".to_owned());
    }
    if serde_json::from_str::<serde_json::Number>(plain).is_ok() {
        return Some(plain.to_owned());
    }
    super::schema::number_or_boolean(plain).map(|value| value.to_string())
}

impl<'de> Deserialize<'de> for JsonFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Any;

        impl<'de> Visitor<'de> for Any {
            type Value = JsonFile;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("any value")
            }

            fn visit_str<E>(self, text: &str) -> Result<JsonFile, E> {
                Ok(JsonFile::Scalar(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<JsonFile, A::Error> {
                std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(JsonFile::List)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<JsonFile, A::Error> {
                std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(JsonFile::Map)
            }
        }

        deserializer.deserialize_any(Any)
    }
}

impl JsonSchema for JsonFile {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Json".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({})
    }
}
