//! How much of a chat request's `response_format` a server takes. Replies are validated whatever was sent.

use serde_json::{Value, json};

use super::reply::Objection;

/// From the weakest to the strictest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Constraint {
    /// Any JSON object.
    Object,
    /// The schema, with at most this many enum values in all.
    Schema(usize),
}

impl Constraint {
    /// OpenAI's limit.
    pub(super) const STRICTEST: Self = Self::Schema(1000);

    /// The longest enums give way to plain strings. The messages still offer every choice.
    pub(super) fn apply(self, request: &Value) -> Value {
        let mut request = request.clone();
        let Self::Schema(mut room) = self else {
            request["response_format"] = json!({ "type": "json_object" });
            return request;
        };
        let properties = request.pointer_mut(PROPERTIES).and_then(Value::as_object_mut);
        let mut properties: Vec<_> = properties.into_iter().flat_map(|all| all.values_mut()).collect();
        properties.sort_by_key(|property| enum_values(property));
        for property in properties {
            match room.checked_sub(enum_values(property)) {
                Some(left) => room = left,
                None => *property = json!({ "type": "string" }),
            }
        }
        request
    }

    /// What to try after the server has refused `sent`.
    pub(super) fn weaken(self, sent: &Value, objection: Objection) -> Option<Self> {
        let properties = sent.pointer(PROPERTIES).and_then(Value::as_object);
        let values: usize = properties.into_iter().flat_map(|all| all.values()).map(enum_values).sum();
        match (self, objection) {
            (Self::Schema(_), Objection::SchemaSize) if values > 0 => Some(Self::Schema(values / 2)),
            (Self::Schema(_), Objection::Format) => Some(Self::Object),
            _ => None,
        }
    }
}

const PROPERTIES: &str = "/response_format/json_schema/schema/properties";

fn enum_values(property: &Value) -> usize {
    property["enum"].as_array().map_or(0, Vec::len)
}
