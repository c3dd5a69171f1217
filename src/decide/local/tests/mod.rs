//! The decider on observations as data, without a browser.

mod clauses;
pub(super) mod examples;
mod properties;
mod widgets;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Duration;

use super::Local;
use crate::decide::{Choice, Situation};
use crate::page::{
    Action, ActionSpace, Block, Element, Executed, Goal, Input, Node, NodeId, NodeKind, Observation, Outcome, Rect,
    SelectOption, Spot,
};
use crate::step::{Drive, Order, PastStep, Patience, Progress, Timer};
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
        let key = parts[..parts.len().min(2)].concat();
        let alike = seen.iter().filter(|other| **other == key).count();
        let id = NodeId(BuildHasherDefault::<DefaultHasher>::default().hash_one((&key, alike)));
        seen.push(key);
        let node = Node { parent, id, ..Node::default() };
        let node = match (parts[0].trim(), parts.get(1)) {
            ("", Some(text)) => page.push(Node { text: (*text).to_owned(), ..node }),
            (role, Some(name)) => page.push_element(node, element(id, role, name, &parts[2..])),
            (block, None) => {
                let kind = NodeKind::Block(serde_json::from_value::<Block>(block.into()).unwrap());
                let column = page.children(parent).count() as f32;
                let rect =
                    if block.ends_with("cell") { Rect { x: column, width: 1.0, ..node.rect } } else { node.rect };
                let role = if block == "row" { crate::page::Role::Row } else { node.role };
                page.push(Node { kind, rect, role, ..node })
            }
        };
        open.push((depth, node));
    }
    page.name_fields_in_tables();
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
        role: serde_json::from_value(role.replace("select", "combobox").into()).unwrap(),
        kind: setting("type=").unwrap_or(if role == "select" { role.to_owned() } else { String::new() }),
        name: name.to_owned(),
        shows_name: !editable && !["select", "combobox", "textbox", "checkbox", "radio"].contains(&role),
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
    Goal { inputs, ..Goal::new(Text::literal(text), Vec::new(), jiff::civil::date(2031, 3, 10)) }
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
        Action::PressKey(chord) => format!("<{chord}>"),
        Action::Accept(_) => "<Enter>".to_owned(),
        _ => format!("{} {target}", action.operation()),
    }
}

/// The decider and the drivers on pages that are data. Fields and toggles follow their input.
#[derive(Default)]
struct Player {
    decider: Local,
    history: Vec<Executed>,
    steps: Vec<PastStep>,
    work: Option<(Drive, PastStep)>,
    waited: Duration,
}

impl Player {
    /// The next action, with the page that numbers its target; or else the end, which is empty for DONE.
    fn next(&mut self, goal: &Goal, page: &Observation) -> Result<(Arc<Observation>, Action), String> {
        let (page, patience) = (Arc::new(page.clone()), Patience::new(Duration::ZERO, Duration::from_secs(60)));
        let aim = |action: Action<Spot>| {
            let mut page = Observation::clone(&page);
            let action = action.map(|spot| page.enlist(spot));
            Ok((Arc::new(page), action))
        };
        loop {
            let timer = Timer { waited: self.waited, patience };
            if let Some((drive, past)) = &mut self.work {
                match drive.next(&page, &self.history[past.actions.start..], timer) {
                    Progress::Act(action) => return aim(action),
                    Progress::Wait => self.waited += Duration::from_millis(500),
                    Progress::Failed(failure) => return Err(format!("BLOCKED {}", failure.reason)),
                    Progress::Done => self.finish_step(),
                }
                continue;
            }
            let (history, steps, space) = (&self.history, &self.steps, &ActionSpace::new(&page, goal));
            let decision =
                self.decider.choose(Situation { goal, page: &page, space, history, steps, timer, resume: None });
            let past = |step| PastStep {
                page: Arc::clone(&page),
                actions: history.len()..history.len(),
                step,
                clause: None,
                sentence: None,
                written: None,
                by: decision.by,
            };
            match decision.choice {
                Choice::Act(action) => {
                    assert!(space.allows(&action), "{action:?} is not on offer");
                    let past = past(Order::of_action(&action, &page).step);
                    self.steps.push(PastStep { actions: history.len()..history.len() + 1, ..past });
                    return Ok((page, action));
                }
                Choice::Step(order) => match (past(order.step.clone()), order.step.filter(|_| !order.holds)) {
                    (past, Some(step)) => {
                        self.work = Some((Drive::new(step, None, order.latitude, Arc::clone(&page)), past))
                    }
                    (past, None) => self.steps.push(past),
                },
                Choice::Look(action) => return aim(action),
                Choice::Pause => self.waited += Duration::from_millis(500),
                Choice::Done => return Err(String::new()),
                Choice::Blocked(reason) => return Err(format!("BLOCKED {reason}")),
                choice => panic!("{choice:?} is not for this decider"),
            }
            assert!(self.steps.len() < 100, "no end to the steps");
        }
    }

    fn finish_step(&mut self) {
        let (_, past) = self.work.take().unwrap();
        self.steps.push(PastStep { actions: past.actions.start..self.history.len(), ..past });
        self.waited = Duration::ZERO;
    }

    fn note(&mut self, page: Arc<Observation>, action: Action, changed: bool) {
        let outcome = Outcome { changed, taken: true, took: Duration::from_millis(500), ..Outcome::default() };
        self.history.push(Executed { page, action, outcome });
        self.work.iter_mut().for_each(|(drive, _)| drive.note_action());
        self.waited = Duration::ZERO;
    }
}

/// The number of the element that is acted on first.
fn first_target(text: &str, sketch: &str) -> Option<usize> {
    Some(Player::default().next(&goal(text, &[]), &page(sketch)).ok()?.1.element()?.number())
}

fn react(page: &mut Observation, action: &Action) {
    let Some(index) = action.element().filter(|index| index.number() <= page.elements.len()) else { return };
    page.elements.iter_mut().for_each(|element| element.focused = element.index == index);
    let element = &mut page.elements[index.number() - 1];
    match action {
        Action::TypeText(_, text) => (element.value, element.filled) = (Some(text.clone()), !text.is_empty()),
        Action::Select(_, at) => {
            element.options.iter_mut().enumerate().for_each(|(place, option)| option.selected = place == *at);
            element.value = Some(element.options[*at].label.clone());
        }
        Action::Click(_) if element.role == crate::page::Role::Tab => element.expanded = element.expanded.map(|_| true),
        Action::Click(_) => element.checked = element.checked.map(|on| !on),
        _ => {}
    }
}

/// Plays the goal and lists what was done, waits aside. A sketch is shown once the action before it in `later` has
/// been done.
fn play_with(goal: &Goal, first: &str, later: &[(&str, &str)]) -> String {
    let (mut player, mut now, mut log) = (Player::default(), page(first), Vec::new());
    let mut later = later.iter().peekable();
    for _ in 0..60 {
        let (before, action) = match player.next(goal, &now) {
            Ok(next) => next,
            Err(end) => return log.into_iter().chain((!end.is_empty()).then_some(end)).collect::<Vec<_>>().join("; "),
        };
        let (was, said) = (now.clone(), brief(&before, &action));
        react(&mut now, &action);
        if let Some((_, sketch)) = later.next_if(|(after, _)| *after == said) {
            now = page(sketch);
            now.url.extend(action.element().map(|index| before.element(index).href.as_str()));
        }
        log.extend((!matches!(action, Action::Wait | Action::Withdraw | Action::Blur(_))).then_some(said));
        player.note(before, action, was != now);
    }
    panic!("no end to {log:?}")
}

fn play(text: &str, first: &str, later: &[(&str, &str)]) -> String {
    play_with(&goal(text, &[]), first, later)
}
