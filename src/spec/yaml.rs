//! Writes YAML as a person would: bare where that reads back the same, and small maps on one line.

use std::fmt::Write;

use serde_json::Value;

use super::{Node, Shape};

/// A map or a list that is no longer than this stays on its key's line.
const ONE_LINE: usize = 96;

fn node(shape: Shape) -> Node {
    Node { span: 0..0, shape }
}

pub(crate) fn text(text: impl Into<String>) -> Node {
    node(Shape::Scalar { text: text.into(), plain: false })
}

/// A number or a truth value.
pub(crate) fn typed(value: impl ToString) -> Node {
    node(Shape::Scalar { text: value.to_string(), plain: true })
}

pub(crate) fn list(items: impl IntoIterator<Item = Node>) -> Node {
    node(Shape::List(items.into_iter().collect()))
}

pub(crate) fn map<K: Into<String>>(entries: impl IntoIterator<Item = (K, Node)>) -> Node {
    node(Shape::Map(entries.into_iter().map(|(key, value)| (text(key), value)).collect()))
}

pub(crate) fn of_json(value: &Value) -> Node {
    match value {
        Value::String(string) => text(string),
        Value::Array(items) => list(items.iter().map(of_json)),
        Value::Object(entries) => map(entries.iter().map(|(key, value)| (key, of_json(value)))),
        other => typed(other),
    }
}

/// None unless it is a list.
pub(crate) fn items(node: &Node) -> &[Node] {
    if let Shape::List(items) = &node.shape { items } else { &[] }
}

/// None unless it is a map.
pub(crate) fn entries(node: &Node) -> impl Iterator<Item = (&str, &Node)> {
    let entries = if let Shape::Map(entries) = &node.shape { &entries[..] } else { &[] };
    entries.iter().map(|(key, value)| (key.text(), value))
}

/// Each key and each scalar in it, with the keys that lead there. Lists do not count.
pub(crate) fn visit(node: &mut Node, see: &mut dyn FnMut(&[String], &mut String)) {
    fn walk(node: &mut Node, keys: &mut Vec<String>, see: &mut dyn FnMut(&[String], &mut String)) {
        match &mut node.shape {
            Shape::Scalar { text, .. } => see(keys, text),
            Shape::List(items) => items.iter_mut().for_each(|item| walk(item, keys, see)),
            Shape::Map(entries) => {
                for (key, value) in entries {
                    walk(key, &mut Vec::new(), see);
                    keys.push(key.text().to_owned());
                    walk(value, keys, see);
                    keys.pop();
                }
            }
        }
    }
    walk(node, &mut Vec::new(), see);
}

/// A map as a file.
pub(crate) fn document(root: &Node) -> String {
    entries(root).map(|(key, value)| format!("{}:{}\n", scalar(&text(key), false), after_key(key, value, 0))).collect()
}

/// A map such as a check, on one line: `field: { label: Name, value: Ada }`.
pub(crate) fn line(node: &Node) -> String {
    match entries(node).collect::<Vec<_>>()[..] {
        [(key, value)] => format!("{}: {}", scalar(&text(key), false), flow(value, false)),
        _ => flow(node, false),
    }
}

/// What follows the colon of a key that is indented so far.
pub(crate) fn after_key(key: &str, value: &Node, indent: usize) -> String {
    let (inner, short) = (" ".repeat(indent + 2), flow(value, false));
    let is_scalar = |node: &Node| matches!(node.shape, Shape::Scalar { .. });
    match &value.shape {
        Shape::Scalar { text, .. } => format!(" {}", block(text, &inner).unwrap_or(short)),
        Shape::List(items) if items.is_empty() => format!(" {short}"),
        Shape::List(items)
            if items.iter().all(is_scalar) && short.len() <= ONE_LINE && !matches!(key, "do" | "goal") =>
        {
            format!(" {short}")
        }
        Shape::List(items) => items.iter().map(|item| format!("\n{inner}- {}", after_dash(item, indent + 4))).collect(),
        Shape::Map(_) if short.len() <= ONE_LINE => format!(" {short}"),
        Shape::Map(_) => format!("\n{inner}{}", after_dash(value, indent + 2)),
    }
}

fn after_dash(item: &Node, indent: usize) -> String {
    let entry = |(key, value)| format!("{}:{}", scalar(&text(key), false), after_key(key, value, indent));
    let entries: Vec<String> = entries(item).map(entry).collect();
    if entries.is_empty() { flow(item, false) } else { entries.join(&format!("\n{}", " ".repeat(indent))) }
}

/// `None` for one line, and for what a block would not give back.
fn block(text: &str, indent: &str) -> Option<String> {
    let (lines, header) = text.strip_suffix('\n').map_or((text, "|-"), |lines| (lines, "|"));
    let fits = text.contains('\n')
        && !lines.is_empty()
        && !lines.starts_with(char::is_whitespace)
        && !lines.ends_with(char::is_whitespace)
        && !lines.contains(|c| c != '\n' && needs_escape(c));
    let indented = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("\n{indent}{line}") };
    fits.then(|| format!("{header}{}", lines.split('\n').map(indented).collect::<String>()))
}

pub(crate) fn flow(node: &Node, bracketed: bool) -> String {
    match &node.shape {
        Shape::Scalar { .. } => scalar(node, bracketed),
        Shape::List(items) => format!("[{}]", items.iter().map(|item| flow(item, true)).collect::<Vec<_>>().join(", ")),
        Shape::Map(entries) if entries.is_empty() => "{}".to_owned(),
        Shape::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| format!("{}: {}", scalar(key, true), flow(value, true)));
            format!("{{ {} }}", entries.collect::<Vec<_>>().join(", "))
        }
    }
}

fn scalar(node: &Node, bracketed: bool) -> String {
    let text = node.text();
    let is_word =
        text.contains(char::is_alphanumeric) && text.chars().all(|c| c.is_alphanumeric() || "+-._".contains(c));
    let is_safe = text.starts_with(|c: char| c.is_alphanumeric() || "/$€£.".contains(c))
        && !text.ends_with([':', ' '])
        && ![": ", " #", "..."].iter().any(|mark| text.contains(mark))
        && !text.contains(|c| needs_escape(c) || (bracketed && ",[]{}?:".contains(c)));
    match node.shape {
        Shape::Scalar { plain: true, .. } if is_word || text == "~" => text.to_owned(),
        _ if is_safe && !has_type(text) => text.to_owned(),
        _ if text.contains(['"', '\\']) && !text.contains(needs_escape) => format!("'{}'", text.replace('\'', "''")),
        _ => double_quoted(text),
    }
}

/// Whether some YAML reader would take it for a number, a date, a truth value or nothing.
fn has_type(text: &str) -> bool {
    ["true", "false", "null", "yes", "no", "on", "off", ".inf", ".nan"].contains(&text.to_lowercase().as_str())
        || text.chars().all(|c| c.is_ascii_digit() || ".:-+_".contains(c))
        || !matches!(serde_yaml::from_str(text), Ok(serde_yaml::Value::String(_)))
}

/// Also what would reorder the file on a reviewer's screen.
fn needs_escape(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        let _ = match c {
            '"' | '\\' => write!(quoted, "\\{c}"),
            '\n' => write!(quoted, "\\n"),
            _ if needs_escape(c) => write!(quoted, "\\u{:04x}", u32::from(c)),
            _ => write!(quoted, "{c}"),
        };
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1024, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_is_read_back_as_that_text_wherever_it_stands(
            said in r#"(a|é|1|0x|e3|no|null|\.|/|\$|[-:#,'"\\&*!|>?%@`{}\[\]~<= ]| |\n|\r|\t|\x{1b}|\x{85}|\x{2028}|\x{a0}){0,7}"#,
        ) {
            let value = json!({ "do": said, "steps": [{ "do": said, "verify": [{ "field": { "value": said } }] }], "tags": [said] });
            let written = document(&of_json(&value));
            prop_assert_eq!(serde_yaml::from_str::<Value>(&written).ok(), Some(value), "{}", written);
            let read = crate::spec::read_tree("draft", &written).map(|tree| document(&tree));
            prop_assert_eq!(read.ok(), Some(written));
        }
    }
}
