//! A case of the corpus: words, a recorded page and the right steps. Plays one, and says how that went.

use std::sync::Arc;
use std::time::Duration;

use super::stored;
use crate::decide::local::english::{Token, VOCABULARY, date, words};
use crate::decide::local::plan::{Move, Plan, Planner};
use crate::decide::local::rank::{Act, Index, Judge};
use crate::page::{Click, Goal, Node, Observation, Spot};
use crate::step::{Patience, Step, Timer};
use crate::text::Text;

const TODAY: jiff::civil::Date = jiff::civil::date(2027, 1, 4);

/// A step as `cases.txt` writes it. Any of its nodes will do.
#[derive(Clone, Debug)]
pub(super) struct Wanted {
    pub verb: String,
    pub nodes: Vec<usize>,
    pub values: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Case {
    /// Its line in `cases.txt`, and all of that line.
    pub line: (usize, String),
    pub words: String,
    /// `None` where the words must be refused.
    pub steps: Option<Vec<Wanted>>,
    /// It was made from another, by taking its target off the page.
    pub is_made: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Right,
    /// It stopped, and what it did before was right.
    Refused,
    /// It took a wrong step, or said DONE too early.
    Wrong,
}

/// Each page of the application with its cases, and each of those pages less a case's target with that case.
pub(super) fn of_app(app: &str) -> Vec<(Arc<Observation>, Vec<Case>)> {
    let mut pages: Vec<_> = stored::read(app).into_iter().map(|page| (Arc::new(page), Vec::new())).collect();
    let text = std::fs::read_to_string(stored::folder().join("apps").join(app).join("cases.txt")).unwrap();
    let mut at = 0;
    for (number, line) in text.lines().enumerate() {
        if let Some(page) = line.strip_prefix("# page ") {
            at = page.parse().unwrap();
        } else if let Some((words, steps)) = line.rsplit_once(" => ") {
            let (line, words) = ((number + 1, line.to_owned()), words.replace("\\n", "\n"));
            let case = Case { line, words, steps: read_steps(steps.trim()), is_made: false };
            if let Some(page) = case.without_target(&pages[at].0) {
                pages.push((Arc::new(page), vec![Case { steps: None, is_made: true, ..case.clone() }]));
            }
            pages[at].1.push(case);
        }
    }
    pages.retain(|(_, cases)| !cases.is_empty());
    pages
}

fn read_steps(mut text: &str) -> Option<Vec<Wanted>> {
    let mut steps = Vec::new();
    while let Some((verb, rest)) = text.split_once(' ') {
        let (nodes, mut rest) = rest.split_at(rest.find([' ', ';', '"']).unwrap_or(rest.len()));
        let mut values = Vec::new();
        while rest.trim_start().starts_with('"') {
            let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            values.push(stream.next().unwrap().unwrap());
            rest = &rest[stream.byte_offset()..];
        }
        let nodes = nodes.split('|').filter_map(|it| it.parse().ok()).collect();
        steps.push(Wanted { verb: verb.to_owned(), nodes, values });
        text = rest.trim_start_matches([';', ' ']);
    }
    (text != "refuse").then_some(steps)
}

impl Wanted {
    fn aims_at(&self, page: &Observation, spot: Spot) -> bool {
        let address = |node: usize| page.control_at(node).and_then(|it| page.address(it));
        let is_part = |outer: usize, inner: usize| {
            page.holds(outer, inner) && (page.control_at(inner).is_none() || page.words(outer) == page.words(inner))
        };
        self.nodes.iter().any(|&node| {
            is_part(node, spot.node)
                || is_part(spot.node, node)
                || address(node).is_some_and(|it| Some(it) == address(spot.node))
        })
    }

    fn has_values(&self, page: &Observation, spot: Spot, values: &[&str]) -> bool {
        let is_chosen = page.control_at(spot.node).is_none_or(|it| !it.editable || it.has_face || it.popup);
        let is_same = |(own, other): (&String, &&str)| {
            own == other
                || (is_chosen && Token::quoted(own).gist == Token::quoted(other).gist)
                || date::parse(own, TODAY).is_some_and(|it| Some(it) == date::parse(other, TODAY))
        };
        self.values.len() == values.len() && self.values.iter().zip(values).all(is_same)
    }

    pub(super) fn is_done_by(&self, page: &Observation, act: &Act, spot: Spot) -> bool {
        let control = page.control_at(spot.node);
        let (checked, expanded) =
            (control.and_then(|it| it.checked.or(it.selected)), control.and_then(|it| it.expanded));
        let is_same = match (self.verb.as_str(), act) {
            ("click", Act::Click(Click::Single) | Act::Focus) | ("hover", Act::Hover) => true,
            ("doubleclick", Act::Click(Click::Double)) | ("rightclick", Act::Click(Click::Right)) => true,
            ("click", Act::Tick(on)) => checked != Some(*on),
            ("click", Act::Expand(open)) => expanded != Some(*open),
            ("tick" | "untick", Act::Tick(on)) => *on == (self.verb == "tick"),
            ("tick" | "untick", Act::Click(Click::Single)) => checked != Some(self.verb == "tick"),
            ("expand" | "collapse", Act::Expand(open)) => *open == (self.verb == "expand"),
            ("expand" | "collapse", Act::Click(Click::Single)) => expanded != Some(self.verb == "expand"),
            ("set", Act::Give(text)) => self.has_values(page, spot, &[text]),
            _ => false,
        };
        is_same && self.aims_at(page, spot)
    }

    /// "Open the Team dropdown and choose Billing" is one step to a case's writer, and two to the decider.
    pub(super) fn is_begun_by(&self, page: &Observation, act: &Act, spot: Spot) -> bool {
        let begins = matches!(act, Act::Click(Click::Single) | Act::Focus | Act::Expand(true))
            || *act == Act::Give(String::new());
        self.verb == "set" && begins && self.aims_at(page, spot)
    }

    fn is(&self, page: &Observation, step: &Step<String, Spot>, is_implied: bool) -> bool {
        let sends = |node: &usize| page.control_at(*node).is_some_and(|it| it.submits);
        match step {
            Step::Press { .. } if is_implied && self.verb == "click" => self.nodes.iter().any(sends),
            Step::Press { keys, .. } => {
                self.verb == "press"
                    && self.values[0].parse::<crate::page::Chord>().is_ok_and(|it| it.to_string() == *keys)
            }
            Step::Click { .. } if is_implied && self.verb == "press" => self.values[0] == "Enter",
            Step::Set { target, values } if values.len() > 1 => {
                let is_own = |it: &&String| self.values.contains(it);
                self.aims_at(page, *target) && values.iter().filter(is_own).count() == self.values.len()
            }
            _ => act_of(step).is_some_and(|(act, spot)| self.is_done_by(page, &act, spot)),
        }
    }
}

fn act_of(step: &Step<String, Spot>) -> Option<(Act, Spot)> {
    let act = match step {
        Step::Click { click, .. } => Act::Click(*click),
        Step::Hover(_) => Act::Hover,
        Step::Focus(_) => Act::Focus,
        Step::Tick { on, .. } => Act::Tick(*on),
        Step::Expand { open, .. } => Act::Expand(*open),
        Step::Type { text, .. } => Act::Give(text.clone()),
        Step::Set { values, .. } => Act::Give(values.join(", ")),
        Step::Clear(_) => Act::Give(String::new()),
        _ => return None,
    };
    Some((act, *step.target()?))
}

impl Case {
    /// `None` unless the words name their one target, so that they mean nothing once it is gone.
    fn without_target(&self, page: &Observation) -> Option<Observation> {
        let [step] = self.steps.as_deref()? else { return None };
        let name = Token::quoted(page.words(*step.nodes.first()?)).gist.clone();
        let said = words(&self.words);
        let is_counted = said.iter().any(|it| VOCABULARY.ordinals.contains_key(it.plain()));
        if is_counted || name.len() < 2 || !said.iter().map(|it| it.gist.as_str()).collect::<String>().contains(&name) {
            return None;
        }
        // Its namesakes in other rows stay, since they must not be taken for it.
        let has_row = |node: usize| page.item_of(page.outline[node].parent).filter(|&it| page.texts_in(it).count() > 1);
        let is_namesake = |at: usize| {
            let is_in_other_row = has_row(at)
                .zip(has_row(step.nodes[0]))
                .is_some_and(|(one, other)| one != other && page.outline[one].parent == page.outline[other].parent);
            page.block(at).is_none() && !is_in_other_row && Token::quoted(page.words(at)).gist == name
        };
        let mut less = Observation::default();
        (less.url, less.title) = (page.url.clone(), page.title.clone());
        let mut places = vec![Some(0); page.outline.len()];
        for (at, node) in page.outline.iter().enumerate().skip(1) {
            let parent = places[node.parent].filter(|_| !step.aims_at(page, page.spot(at)) && !is_namesake(at));
            places[at] = parent.map(|parent| match page.element_at(at) {
                Some(element) => less.push_element(Node { parent, ..node.clone() }, element.clone()),
                None => less.push(Node { parent, ..node.clone() }),
            });
        }
        Some(less)
    }

    /// The page stays as it was recorded, and nothing is opened to look for a control. Gives what was done too.
    pub(super) fn play(&self, page: &Arc<Observation>, index: &Index<'_>, judge: &dyn Judge) -> (Verdict, Vec<String>) {
        let goal = Goal::new(Text::literal(&self.words), Vec::new(), TODAY);
        let patience = Patience::new(Duration::ZERO, Duration::from_secs(60));
        let timer = Timer { waited: Duration::from_secs(600), patience };
        let (plan, clause) = (Plan::new(&goal), Default::default());
        let mut planner = Planner { plan, index, page, goal: &goal, history: &[], timer, judge, clause };
        let (mut rest, mut log) = (self.steps.as_deref().unwrap_or_default(), Vec::new());
        let stopped = if self.steps.is_none() { Verdict::Right } else { Verdict::Refused };
        loop {
            let choice = match planner.next() {
                Move::Step(choice) => choice,
                Move::Done if rest.is_empty() && self.steps.is_some() => return (Verdict::Right, log),
                Move::Done => return (Verdict::Wrong, log),
                // A goal cannot be a remark alone, though a case can.
                Move::Refuse(reason) if reason == crate::decide::local::plan::SAYS_NOTHING && rest.is_empty() => {
                    return (Verdict::Right, log);
                }
                Move::Refuse(reason) => return (stopped, [log, vec![reason]].concat()),
                Move::Missing(miss) => {
                    let best = miss
                        .ranking
                        .outcomes
                        .first()
                        .map(|it| (&it.act, page.words(it.reading().spot.node), it.probability));
                    let breach = miss.ranking.breach.map(|(spot, breach)| (page.words(spot.node), breach));
                    log.push(
                        format!("no `{}` {best:.2?} {breach:?}", planner.clause.0)
                            .replace("Some", "")
                            .replace(" None", ""),
                    );
                    return (stopped, log);
                }
                Move::Pause => return (stopped, log),
            };
            let Some(step) = choice.order.step.filter(|it| !matches!(it, Step::ScrollTo(_) | Step::WaitFor(_))) else {
                continue;
            };
            let act = act_of(&step);
            log.push(match &act {
                Some((act, spot)) => format!(
                    "{act:?} {} {:?} {:.2}",
                    spot.node,
                    page.words(spot.node),
                    choice.odds.first().map_or(1.0, |it| it.1)
                ),
                None => format!("{step:?}").chars().take(40).collect(),
            });
            let is_idle = act.as_ref().is_some_and(|(act, spot)| {
                let control = page.control_at(spot.node);
                rest.first().is_some_and(|next| next.is_begun_by(page, act, *spot))
                    || control.is_some_and(|it| {
                        it.checked.map(Act::Tick).as_ref() == Some(act)
                            || (!it.filled && *act == Act::Give(String::new()))
                            || it.expanded.map(Act::Expand).as_ref() == Some(act)
                    })
            });
            match rest.split_first() {
                Some((next, later)) if next.is(page, &step, choice.is_implied) => rest = later,
                // A search is sent unasked, as the manual says.
                next if choice.is_implied
                    && log.len() > 1
                    && (next.is_none() || self.words.to_lowercase().contains("search")) => {}
                _ if is_idle => {}
                _ => return (Verdict::Wrong, log),
            }
        }
    }
}
