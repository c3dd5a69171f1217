//! The decider on observations as data, without a browser.

mod abstaining;
mod forms;
mod language;
mod manual;
mod places;
mod properties;
mod revisions;
mod widgets;
mod wordings;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Duration;

use super::Local;
use super::progress::Step;
use crate::page::{
    Action, ActionSpace, Block, Element, Executed, Goal, Input, NodeId, Observation, Outcome, SelectOption,
};
use crate::text::Text;

/// A page from an indented sketch. A line is a block (`row`), a text (`"Cedar"`), or an element
/// (`button "Save" submits`); a select's options follow its name in quotes of their own.
fn page(sketch: &str) -> Observation {
    let mut page = Observation::default();
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut seen: Vec<String> = Vec::new();
    for line in sketch.lines().filter(|line| !line.trim().is_empty()) {
        let depth = line.len() - line.trim_start().len();
        open.retain(|(outer, _)| *outer < depth);
        let parent = open.last().map_or(0, |(_, node)| *node);
        let parts: Vec<&str> = line.trim().split('"').collect();
        let node = match (parts[0].trim(), parts.get(1)) {
            ("", Some(text)) => page.push_text(parent, (*text).to_owned()),
            (role, Some(name)) => {
                seen.push(format!("{role} {name}"));
                let key = &seen[seen.len() - 1];
                let id = BuildHasherDefault::<DefaultHasher>::default()
                    .hash_one((key, seen.iter().filter(|other| *other == key).count()));
                page.push_element(parent, element(NodeId(id), role, name, &parts[2..]))
            }
            (block, None) => {
                page.push_block(parent, serde_json::from_value::<Block>(block.into()).unwrap(), String::new())
            }
        };
        open.push((depth, node));
    }
    page
}

fn element(id: NodeId, role: &str, name: &str, rest: &[&str]) -> Element {
    let flags: Vec<&str> = rest.last().unwrap().split_whitespace().collect();
    let has = |flag| flags.contains(&flag);
    let setting = |key: &str| flags.iter().find_map(|flag| flag.strip_prefix(key)).map(|value| value.replace('_', " "));
    let editable = ["textbox", "searchbox", "spinbutton"].contains(&role) && !has("readonly") || has("editable");
    let option = |label: &&str| SelectOption { label: (*label).to_owned(), ..SelectOption::default() };
    Element {
        id,
        role: role.replace("select", "combobox"),
        kind: setting("type=").unwrap_or(if role == "select" { role.to_owned() } else { String::new() }),
        name: name.to_owned(),
        hints: setting("hint=").into_iter().collect(),
        href: setting("href=").unwrap_or_default(),
        value: setting("value=").or(editable.then(String::new)),
        filled: setting("value=").is_some(),
        editable,
        checked: ["checkbox", "radio", "switch"].contains(&role).then(|| has("checked")),
        selected: (role == "tab").then(|| has("selected")),
        expanded: (has("closed") || has("open")).then(|| has("open")),
        popup: has("popup"),
        submits: has("submits"),
        disabled: has("disabled"),
        focused: has("focused"),
        covered: has("covered"),
        in_view: true,
        options: rest.iter().skip(1).step_by(2).map(option).collect(),
        ..Element::default()
    }
}

fn goal(text: &str, inputs: &[(&str, &str)]) -> Goal {
    let inputs =
        inputs.iter().map(|(name, text)| Input { name: (*name).to_owned(), text: Text::literal(*text) }).collect();
    Goal { text: Text::literal(text), inputs, files: Vec::new(), today: jiff::civil::date(2031, 3, 10) }
}

fn brief(page: &Observation, action: &Action) -> String {
    let target = action.element().map(|index| match page.context(index).split(" · ").next() {
        Some(context) if !context.is_empty() => format!("{} at {context}", page.element(index).name),
        _ if page.element(index).name.is_empty() => page.element(index).hints.concat(),
        _ => page.element(index).name.clone(),
    });
    let target = target.unwrap_or_default();
    match action {
        Action::Click(_) => target,
        Action::TypeText(_, text) => format!("{target}={text}"),
        Action::Select(index, at) => format!("{target}={}", page.element(*index).options[*at].label),
        Action::PressKey(key) => format!("<{key:?}>"),
        _ => format!("{} {target}", action.operation()),
    }
}

/// Plays the goal and lists what was done, waits aside. Fields and toggles follow their input. A sketch is
/// shown once the action before it in `later` has been done.
fn play_with(goal: &Goal, first: &str, later: &[(&str, &str)]) -> String {
    let (mut decider, mut now, mut history, mut log) = (Local::default(), page(first), Vec::new(), Vec::new());
    let mut later = later.iter().peekable();
    for _ in 0..60 {
        let action = match decider.step(goal, &now, &history).0 {
            Step::Act(action, ..) => action,
            Step::Done => return log.join("; "),
            Step::Blocked(reason) => return [log, vec![format!("BLOCKED {reason}")]].concat().join("; "),
        };
        assert!(ActionSpace::new(&now, goal).allows(&action), "{action:?} is not on offer");
        let (before, said) = (Arc::new(now.clone()), brief(&now, &action));
        if let Some(index) = action.element() {
            now.elements.iter_mut().for_each(|element| element.focused = element.index == index);
            let element = &mut now.elements[index.number() - 1];
            match &action {
                Action::TypeText(_, text) => (element.value, element.filled) = (Some(text.clone()), true),
                Action::Select(_, at) => element.options[*at].selected = true,
                _ => element.checked = element.checked.map(|on| !on),
            }
        }
        if let Some((_, sketch)) = later.next_if(|(after, _)| *after == said) {
            now = page(sketch);
            now.url.extend(action.element().map(|index| before.element(index).href.as_str()));
        }
        log.extend((action != Action::Wait).then_some(said));
        let outcome = Outcome {
            changed: *before != now && action != Action::Wait,
            took: Duration::from_millis(500),
            ..Outcome::default()
        };
        history.push(Executed { page: before, action, outcome });
    }
    panic!("no end to {log:?}")
}

fn play(text: &str, first: &str, later: &[(&str, &str)]) -> String {
    play_with(&goal(text, &[]), first, later)
}

/// Each goal on the one page, with all misses reported together.
#[track_caller]
fn expect(sketch: &str, cases: &[(&str, &str)]) {
    let miss = |(goal, wanted): &(&str, &str)| {
        let done = play(goal, sketch, &[]);
        let done = done.split("; ").filter(|action| !action.starts_with("HOVER")).collect::<Vec<_>>().join("; ");
        let holds = done == *wanted || (wanted.ends_with("BLOCKED") && done.starts_with(wanted));
        (!holds).then(|| format!("{goal}\n  wanted {wanted}\n  got    {done}"))
    };
    let misses: Vec<String> = cases.iter().filter_map(miss).collect();
    assert!(misses.is_empty(), "\n{}", misses.join("\n"));
}

const FORM: &str = r#"
navigation
  link "Home" href=/
  link "Terms and Conditions" href=/terms
form
  textbox "Title"
  textbox "First name"
  textbox "Time to live"
  textbox "Notes" type=textarea
  textbox "Due" type=date
  select "Team" "Billing" "Shipping" "Research and Development"
  section
    heading
      "Priority"
    radio "Low" checked
    radio "High"
  checkbox "Towels" checked
  checkbox "Open bar"
  checkbox "Baby cot"
  button "Save" submits
  button "Save and continue editing" submits
  link "Delete" href=/delete
"#;

const ROWS: &str = r#"
table
  row
    cell
      checkbox ""
    cell
      link "Cedar copy" href=/1
    cell
      button "Edit"
      button "Delete"
  row
    cell
      checkbox ""
    cell
      link "Cedar" href=/2
    cell
      button "Edit"
      button "Delete"
  row
    cell
      checkbox ""
    cell
      link "Birch" href=/3
    cell
      button "Edit"
"#;
