//! Deserialized values that know their place. Each value reaches `serde_yaml` tagged with its span.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, Range};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, EnumAccess, MapAccess, VariantAccess, Visitor};
use serde_yaml::Value;
use serde_yaml::value::{Tag, TaggedValue};

use super::tree::{Node, Shape};

/// The tree without the values that the schema refused, so that the rest can still be examined.
pub(super) fn tagged(node: &Node, refused: &HashSet<*const Node>) -> Value {
    let kept = |node: &Node| !refused.contains(&std::ptr::from_ref(node));
    let value = match &node.shape {
        Shape::Scalar { text, .. } => Value::String(text.clone()),
        Shape::List(items) => items.iter().filter(|item| kept(item)).map(|item| tagged(item, refused)).collect(),
        Shape::Map(entries) => {
            let entries = entries.iter().filter(|(_, value)| kept(value));
            Value::Mapping(entries.map(|(key, value)| (tagged(key, refused), tagged(value, refused))).collect())
        }
    };
    Value::Tagged(Box::new(TaggedValue { tag: Tag::new(format!("{}-{}", node.span.start, node.span.end)), value }))
}

#[derive(Debug)]
pub(super) struct At<T> {
    pub value: T,
    pub span: Range<usize>,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Tagged<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Tagged<T> {
            type Value = At<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a value tagged with its span")
            }

            fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<At<T>, A::Error> {
                let (tag, value) = access.variant::<String>()?;
                let span = tag.split_once('-').and_then(|(start, end)| Some(start.parse().ok()?..end.parse().ok()?));
                Ok(At { span: span.ok_or_else(|| de::Error::custom("not a span"))?, value: value.newtype_variant()? })
            }
        }

        deserializer.deserialize_any(Tagged(PhantomData))
    }
}

/// The value of a key that may be left out. Unlike an `Option`, its schema does not allow null.
#[derive(Debug, serde::Deserialize)]
#[serde(transparent)]
pub(super) struct Key<T>(Option<At<T>>);

impl<T> Key<T> {
    pub(super) fn get(&self) -> Option<&At<T>> {
        self.0.as_ref()
    }

    pub(super) fn span(&self) -> Option<&Range<usize>> {
        self.get().map(|at| &at.span)
    }
}

impl<T> Key<Vec<T>> {
    pub(super) fn items(&self) -> &[T] {
        self.get().map_or(&[], |list| &list.value)
    }
}

impl<T> Key<Named<T>> {
    pub(super) fn entries(&self) -> &[(At<String>, At<T>)] {
        self.get().map_or(&[], |named| &named.0)
    }
}

impl<T> Default for Key<T> {
    fn default() -> Self {
        Self(None)
    }
}

macro_rules! same_schema_as_content {
    ($($wrapper:ident),*) => {$(
        impl<T: JsonSchema> JsonSchema for $wrapper<T> {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                T::schema_name()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                generator.subschema_for::<T>()
            }
        }
    )*};
}

same_schema_as_content!(At, Key);

/// A map whose keys are the user's own, in the order written.
#[derive(Debug)]
pub(super) struct Named<T>(pub Vec<(At<String>, At<T>)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Named<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Named<T>, A::Error> {
                std::iter::from_fn(|| access.next_entry().transpose()).collect::<Result<_, _>>().map(Named)
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Named<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Named".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
    }
}
