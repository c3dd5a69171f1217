//! `device` and `geolocation`.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::json;

use super::error::Problem;
use super::form::{Latitude, Longitude, Scale, Viewport, Words, Written};
use super::located::{At, Key};
use super::scope::Scope;
use crate::page::Device;

const EXPECTED: &str = "expected phone, tablet, or any of `viewport`, `scale`, `touch` and `user_agent`";

#[derive(Debug)]
pub(super) enum DeviceFile {
    Named(Words),
    Own(Box<OwnDeviceFile>),
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub(super) struct OwnDeviceFile {
    /// Such as 390x844.
    viewport: Key<Written<Viewport>>,
    /// Device pixels to a CSS pixel. Default: 1.
    scale: Key<Written<Scale>>,
    /// Whether it has a touch screen. Default: false.
    touch: Key<Written<bool>>,
    /// Default: the browser's own.
    user_agent: Key<Words>,
}

/// Where the device is. The page also needs `permissions: [geolocation]`.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(inline, deny_unknown_fields, extend("required" = ["latitude", "longitude"]))]
pub(super) struct GeolocationFile {
    /// Degrees north.
    pub latitude: Key<Written<Latitude>>,
    /// Degrees east.
    pub longitude: Key<Written<Longitude>>,
}

/// With its viewport, if it has one.
pub(super) fn read_device(scope: Scope<'_>, written: &At<DeviceFile>) -> Option<(Device, Option<(u32, u32)>)> {
    let handheld = |scale, mobile: &str, viewport| {
        let engine = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/%s";
        let user_agent = Some(format!("Mozilla/5.0 (Linux; Android 10; K) {engine} {mobile}Safari/537.36"));
        Some((Device { scale: Some(scale), touch: true, mobile: true, user_agent }, Some(viewport)))
    };
    match &written.value {
        DeviceFile::Named(name) => {
            match scope.value(&At { value: Words::new(name.text.clone()), span: written.span.clone() })?.as_str() {
                "phone" => handheld(3.0, "Mobile ", (390, 844)),
                "tablet" => handheld(2.0, "", (820, 1180)),
                other => scope.report(&written.span, Problem::new(format!("{EXPECTED}, found `{other}`"))),
            }
        }
        DeviceFile::Own(own) => {
            let device = Device {
                scale: scope.given(&own.scale).map(|scale| scale.0),
                touch: scope.given(&own.touch).unwrap_or(false),
                mobile: false,
                user_agent: scope.given(&own.user_agent).map(|agent| agent.trim().replace('\n', " ")),
            };
            Some((device, scope.given(&own.viewport).map(|size| (size.0, size.1))))
        }
    }
}

impl<'de> Deserialize<'de> for DeviceFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = DeviceFile;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name or a map")
            }

            fn visit_str<E>(self, name: &str) -> Result<DeviceFile, E> {
                Ok(DeviceFile::Named(Words::new(name.to_owned())))
            }

            fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<DeviceFile, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(entries)).map(DeviceFile::Own)
            }
        }

        deserializer.deserialize_any(Either)
    }
}

impl JsonSchema for DeviceFile {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "device".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = OwnDeviceFile::json_schema(generator);
        schema.insert("type".to_owned(), json!(["string", "object"]));
        schema.insert("pattern".to_owned(), json!(r"^(phone|tablet)$|\$\{"));
        schema.insert("errorMessage".to_owned(), json!(EXPECTED));
        schema
    }
}
