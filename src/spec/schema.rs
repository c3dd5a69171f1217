//! The JSON Schemas of the formats, and their verdict on a file.

use std::collections::HashSet;
use std::sync::OnceLock;

use jsonschema::error::ValidationErrorKind as Fault;
use jsonschema::{ValidationError, Validator};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::error::{Problem, Problems};
use super::format::{ConfigFile, FlowFile, Options, SETUP_KEYS, TaskFile, VERSION, VerifierFile};
use super::source::Source;
use super::syntax;
use super::tree::{Node, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Task,
    Flow,
    Verifier,
    Config,
}

impl Format {
    pub(crate) fn schema(self) -> Value {
        let mut schema = match self {
            Self::Task => generate::<TaskFile>(),
            Self::Flow => generate::<FlowFile>(),
            Self::Verifier => generate::<VerifierFile>(),
            Self::Config => generate::<ConfigFile>(),
        };
        if self == Self::Task {
            for (key, option) in generate::<Options>()["properties"].as_object().into_iter().flatten() {
                schema["properties"][key] = option.clone();
            }
            narrow_setup_steps(&mut schema);
        }
        schema["properties"]["version"] = json!({
            "description": "The version of the format. Default: 1.",
            "const": VERSION,
            "errorMessage": format!("expected {VERSION}"),
        });
        schema
    }

    fn compiled(self) -> &'static (Value, Validator) {
        static COMPILED: [OnceLock<(Value, Validator)>; 4] = [const { OnceLock::new() }; 4];
        COMPILED[self as usize].get_or_init(|| {
            let schema = self.schema();
            let validator = jsonschema::validator_for(&schema).expect("a generated schema is valid");
            (schema, validator)
        })
    }

    /// Reports what the schema refuses. `None` when that is nothing, else the values that cannot be deserialized.
    pub(super) fn validate(self, source: &Source, root: &Node, problems: &Problems) -> Option<HashSet<*const Node>> {
        let (schema, validator) = self.compiled();
        let instance = to_json(root);
        let mut refused = None::<HashSet<_>>;
        for error in validator.iter_errors(&instance) {
            let (key, node) = find(root, error.instance_path().as_str());
            let rule = error.schema_path().as_str().rsplit_once('/').and_then(|(rule, _)| schema.pointer(rule));
            let refusal = Refusal { source, key, node, rule: rule.unwrap_or(&Value::Null) };
            refusal.explain(&error).into_iter().for_each(|problem| problems.add(problem));
            let refused = refused.get_or_insert_default();
            if !matches!(error.kind(), Fault::AdditionalProperties { .. } | Fault::Required { .. }) {
                refused.insert(std::ptr::from_ref(node));
            }
        }
        refused
    }
}

/// `before` and `after` are read as other steps are, but have fewer keys.
fn narrow_setup_steps(task: &mut Value) {
    let mut step = task["definitions"]["step"].clone();
    step["properties"] = SETUP_KEYS.iter().map(|key| (*key, step["properties"][key].clone())).collect();
    task["definitions"]["setup_step"] = step;
    for key in ["before", "after"] {
        task["properties"][key]["items"] = json!({ "$ref": "#/definitions/setup_step" });
    }
}

fn generate<T: JsonSchema>() -> Value {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().to_value()
}

fn to_json(node: &Node) -> Value {
    match &node.shape {
        Shape::Scalar { .. } if node.is_blank() => Value::Null,
        Shape::Scalar { text, plain } => {
            plain.then(|| number_or_boolean(text)).flatten().unwrap_or_else(|| json!(text))
        }
        Shape::List(items) => items.iter().map(to_json).collect(),
        Shape::Map(entries) => entries.iter().map(|(key, value)| (key.text(), to_json(value))).collect(),
    }
}

pub(super) fn number_or_boolean(text: &str) -> Option<Value> {
    let candidate = text.len() <= 20 && !text.contains(' ');
    candidate.then(|| serde_yaml::from_str::<Value>(text).ok())?.filter(|value| value.is_number() || value.is_boolean())
}

/// The value at a JSON pointer, with its key if it has one.
fn find<'a>(root: &'a Node, pointer: &str) -> (Option<&'a Node>, &'a Node) {
    pointer.split('/').skip(1).fold((None, root), |found, segment| {
        let child = match &found.1.shape {
            Shape::List(items) => {
                segment.parse().ok().and_then(|index: usize| items.get(index)).map(|item| (None, item))
            }
            _ => found.1.entry(&segment.replace("~1", "/").replace("~0", "~")).map(|(key, value)| (Some(key), value)),
        };
        child.unwrap_or(found)
    })
}

struct Refusal<'a> {
    source: &'a Source,
    key: Option<&'a Node>,
    node: &'a Node,
    /// The part of the schema that refused it.
    rule: &'a Value,
}

impl Refusal<'_> {
    fn explain(&self, error: &ValidationError<'_>) -> Vec<Problem> {
        let problem = match error.kind() {
            Fault::AdditionalProperties { unexpected } => return self.unknown_keys(unexpected),
            Fault::Required { property } => {
                return self.missing_key(property.as_str().unwrap_or_default()).into_iter().collect();
            }
            _ if self.node.is_blank() => self.no_value(),
            Fault::MinItems { .. } | Fault::MinProperties { .. } => {
                self.problem(format!("{} is empty", self.subject())).help("give it at least one entry")
            }
            _ if self.node.text().contains(['\u{a0}', '\u{3000}', '：']) => {
                syntax::debris(self.source, self.node.span.start).unwrap_or_else(|| self.wrong_value())
            }
            _ => self.wrong_value(),
        };
        vec![problem]
    }

    fn problem(&self, message: String) -> Problem {
        self.source.problem(&self.node.span, message)
    }

    fn subject(&self) -> String {
        self.key.map_or_else(|| "this item".to_owned(), |key| format!("`{}`", key.text()))
    }

    fn known_keys(&self) -> Vec<&str> {
        self.rule["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str()).collect()
    }

    fn keys(&self) -> &[(Node, Node)] {
        if let Shape::Map(entries) = &self.node.shape { entries } else { &[] }
    }

    fn unknown_keys(&self, unexpected: &[String]) -> Vec<Problem> {
        let (known, unexpected) = (self.known_keys(), unexpected.iter().map(String::as_str).collect::<HashSet<_>>());
        let bracketed = self.source.text[self.node.span.clone()].starts_with('{');
        let explain = |(key, value): &(Node, Node)| {
            let problem = self.source.problem(&key.span, format!("unknown key `{}`", key.text()));
            if key.text().starts_with(char::is_whitespace) {
                problem.help("it is indented with no-break or wide spaces: use plain ones")
            } else if bracketed && value.is_blank() {
                problem.help("inside `{ }` a comma ends a value, so one with a comma needs quotes; and a `:` needs a space after it")
            } else {
                problem
                    .help(format!("the keys here are {}", known.join(", ")))
                    .suggest(key.text(), known.iter().copied())
            }
        };
        self.keys().iter().filter(|(key, _)| unexpected.contains(key.text())).map(explain).collect()
    }

    /// Nothing when the key is only misspelt, which has its own error.
    fn missing_key(&self, name: &str) -> Option<Problem> {
        let misspelt = self.keys().iter().any(|(key, _)| super::error::nearest(key.text(), [name]).is_some());
        let start = self.key.unwrap_or(self.node).span.start;
        let problem = self.source.problem(&(start..start), format!("`{name}` is missing"));
        (!misspelt).then(|| match name {
            "url" if self.key.is_none() => problem
                .help("add the page to start on; a flow or verifier file is not run by itself, but by a task's `use`"),
            _ => problem.help(self.rule["properties"][name]["description"].as_str().unwrap_or_default()),
        })
    }

    fn no_value(&self) -> Problem {
        let rest = self.source.line_at(self.node.span.end).1.trim_start_matches([' ', ':']);
        self.problem(format!("{} has no value", self.subject())).help(if syntax::starts_with_false_comment(rest) {
            "YAML takes what follows ` #` for a comment: put the value in quotes"
        } else {
            "give it one, or remove it; empty text is written \"\""
        })
    }

    fn wrong_value(&self) -> Problem {
        let expected = match (self.rule["errorMessage"].as_str(), self.rule["type"].as_str()) {
            (Some(message), _) => message,
            (None, Some("array")) => "expected a list",
            (None, _) => "expected `key: value` entries",
        };
        let found = match &self.node.shape {
            Shape::Scalar { text, plain: true } => format!("`{text}`"),
            Shape::Scalar { text, plain: false } => format!("the quoted text {text:?}"),
            Shape::List(_) => "a list".to_owned(),
            Shape::Map(_) => "`key: value` entries".to_owned(),
        };
        let subject = self.key.map(|key| format!("`{}`: ", key.text())).unwrap_or_default();
        let problem = self.problem(format!("{subject}{expected}, found {found}"));
        match (&self.node.shape, self.rule["type"].as_str(), self.known_keys().as_slice()) {
            (_, Some("array"), _) => problem.help("start each item on a line of its own with `- `"),
            (Shape::List(_), Some("object"), _) => problem.help("write the entries without `- `"),
            (_, Some("object"), []) => problem.help("write `name: value`, with a space after the colon"),
            (_, Some("object"), keys) => problem.help(format!(
                "write `key: value`, with a space after the colon; the keys here are {}",
                keys.join(", ")
            )),
            (Shape::Scalar { .. }, ..) => problem,
            _ if self.source.text[self.node.span.clone()].starts_with(['[', '{']) && expected == "expected text" => {
                problem.help("text that starts with a bracket needs quotes")
            }
            _ => problem.help("write one value; `|` starts text of several lines"),
        }
    }
}
