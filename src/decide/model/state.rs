//! The page and the history, as a model is shown them.

use std::borrow::Cow;

use serde_json::{Map, Value, json};

use crate::page::{Action, Element, Executed, Observation, Operation};

const LONGEST_LABEL: usize = 160;
const LONGEST_URL: usize = 500;

pub(super) fn clip(text: &str, characters: usize) -> Cow<'_, str> {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

pub(super) fn page(page: &Observation, characters: usize) -> Value {
    json!({
        "url": clip(&page.url, LONGEST_URL),
        "title": clip(&page.title, LONGEST_LABEL),
        "text": clip(&page.text, characters),
    })
}

/// An element's name, or the best stand-in where it has none.
pub(super) fn label(element: &Element) -> String {
    let words = [&element.name, &element.text, &element.placeholder, &element.description];
    let label = words.into_iter().find(|words| !words.is_empty()).cloned().unwrap_or_else(|| element.hints.join(" "));
    clip(&label, LONGEST_LABEL).into_owned()
}

pub(super) fn element(element: &Element, context: &str, operations: &[Operation]) -> Value {
    let mut row = Map::new();
    row.insert("index".into(), element.index.to_string().into());
    row.insert("role".into(), element.role.name().into());
    row.insert("label".into(), label(element).into());
    if let Some(value) = &element.value {
        row.insert("value".into(), clip(value, LONGEST_LABEL).into());
    }
    if let Some(checked) = element.checked {
        row.insert("checked".into(), checked.into());
    }
    for (key, text) in [("state", states(element).join(", ").as_str()), ("context", context)] {
        if !text.is_empty() {
            row.insert(key.into(), text.into());
        }
    }
    row.insert("operations".into(), json!(operations));
    row.into()
}

/// Such as `[2] combobox Where from? · empty`.
pub(super) fn criterion(element: &Element, context: &str) -> String {
    let mut parts = vec![format!("[{}] {} {}", element.index, element.role, label(element))];
    match element.value.as_deref() {
        Some(value) if !value.is_empty() => parts.push(format!("holds \"{}\"", clip(value, LONGEST_LABEL))),
        _ if element.editable && !element.filled => parts.push("empty".to_owned()),
        _ => {}
    }
    parts.extend(states(element).into_iter().map(str::to_owned));
    parts.extend((!context.is_empty()).then(|| format!("in: {context}")));
    parts.join(" · ")
}

fn states(element: &Element) -> Vec<&'static str> {
    let mut states = element.states();
    states.extend((!element.in_view).then_some("out of view"));
    states
}

pub(super) fn recent_actions(history: &[Executed], count: usize) -> Value {
    history[history.len().saturating_sub(count)..].iter().map(recent_action).collect()
}

fn recent_action(executed: &Executed) -> Value {
    let Executed { page, action, outcome, .. } = executed;
    let kind = match action {
        Action::TypeText(..) => "fill".to_owned(),
        _ => action.operation().name().to_lowercase(),
    };
    let target = executed.target().map(label).or_else(|| action.target_key()).unwrap_or_else(|| kind.clone());
    let mut row = json!({ "action": target, "kind": kind });
    match action {
        Action::TypeText(_, text) | Action::Upload(_, text) => row["text"] = clip(text, LONGEST_LABEL).into(),
        Action::Select(index, option) => {
            row["text"] = clip(&page.element(*index).options[*option].label, LONGEST_LABEL).into()
        }
        _ => {}
    }
    if let Some(context) = action.element().map(|index| page.context(index)).filter(|context| !context.is_empty()) {
        row["context"] = context.into();
    }
    if !outcome.dialogs.is_empty() {
        row["dialogs"] = clip(&outcome.dialogs.join("\n"), LONGEST_LABEL).into();
    }
    row["page_changed"] = outcome.changed.into();
    row
}
