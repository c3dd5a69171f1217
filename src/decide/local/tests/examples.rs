//! The goals of `examples.txt` and of the manual, each on its sketch of a page. They are fitted on too.

use std::sync::Arc;
use std::time::Duration;

use super::{brief, goal, page, play};
use crate::decide::local::english::date;
use crate::decide::local::plan::{Move, Plan, Planner};
use crate::decide::local::rank::{Act, Index, Judge, Outcome};
use crate::page::{Action, Observation};
use crate::step::{Patience, Timer};

pub(crate) struct Example {
    promise: &'static str,
    sketch: &'static str,
    page: Arc<Observation>,
    pub goal: String,
    wanted: &'static str,
}

/// The sketch under `page NAME` in `examples.txt`.
pub(super) fn sketch(name: &str) -> &'static str {
    let text = include_str!("examples.txt");
    let rest = text.split_once(&format!("\npage {name}\n")).unwrap().1;
    rest.split_once("\n\n").unwrap().0
}

fn of_file() -> Vec<Example> {
    let (mut examples, mut promise, mut on, mut wanted) = (Vec::new(), "", "", "");
    for line in include_str!("examples.txt").lines() {
        let mut add = |goal: &str, wanted| {
            examples.push(Example {
                promise,
                sketch: on,
                page: Arc::new(page(on)),
                goal: goal.replace("\\n", "\n"),
                wanted,
            });
        };
        if let Some(goal) = line.strip_prefix("- ") {
            add(goal, wanted);
        } else if let Some(does) = line.strip_prefix("=>") {
            wanted = does.strip_prefix(' ').unwrap_or(does);
        } else if let Some(name) = line.strip_prefix("on ").or(line.strip_prefix("page ")) {
            on = sketch(name);
        } else if let Some(title) = line.strip_prefix("## ") {
            promise = title;
        }
    }
    examples
}

fn of_manual() -> Vec<Example> {
    let manual = include_str!("../../../../docs/goals.md");
    let sketch = manual.split("```").nth(1).and_then(|block| block.strip_prefix("text")).unwrap();
    let example = |line: &'static str| {
        let mut cells = line.strip_prefix("| `")?.split(" |").map(|cell| cell.trim().trim_matches('`'));
        let (goal, wanted) =
            (cells.next()?.to_owned(), cells.next().map(|does| if does == "nothing" { "" } else { does })?);
        Some(Example { promise: "The manual", sketch, page: Arc::new(page(sketch)), goal, wanted })
    };
    manual.lines().filter_map(example).collect()
}

pub(crate) fn all() -> Vec<Example> {
    of_file().into_iter().chain(of_manual()).collect()
}

impl Example {
    pub(crate) fn is_refused(&self) -> bool {
        self.wanted.ends_with("BLOCKED")
    }

    pub(crate) fn wants(&self, outcome: &Outcome) -> bool {
        if outcome.act == Act::Nothing {
            return false;
        }
        let mut page = Observation::clone(&self.page);
        let index = page.enlist(outcome.reading().spot);
        let action = if let Act::Give(text) = &outcome.act {
            Action::TypeText(
                index,
                date::for_input(&page.element(index).kind, text, goal("", &[]).today).unwrap_or_else(|| text.clone()),
            )
        } else {
            Action::Click(index)
        };
        let holds = page.element(index).checked.map(Act::Tick).as_ref() == Some(&outcome.act)
            && outcome.reading().is_plain
            && !self.is_refused();
        let said = brief(&page, &action);
        // A driver may press a field before it gives it a value.
        let is_given = self.wanted.contains(&format!("{said}=")) && !self.goal.starts_with("Click");
        holds || (!is_given && self.wanted.split("; ").any(|it| it == said))
    }

    /// Has the judge rank each of its clauses, on a page that stays as it is. Whether that ends as it should, in no
    /// more steps than it should.
    pub(crate) fn put_to(&self, judge: &dyn Judge) -> bool {
        let (goal, index) = (goal(&self.goal, &[]), Index::new(&self.page));
        let timer = Timer { waited: Duration::from_secs(60), patience: Patience::new(Duration::ZERO, Duration::ZERO) };
        let (plan, clause) = (Plan::new(&goal), Default::default());
        let mut planner =
            Planner { plan, index: &index, page: &self.page, goal: &goal, history: &[], timer, judge, clause };
        let mut steps = 0;
        loop {
            match planner.next() {
                Move::Step(_) => steps += 1,
                end => {
                    return matches!(end, Move::Done) != self.is_refused() && steps <= self.wanted.split("; ").count();
                }
            }
        }
    }

    fn miss(&self) -> Option<String> {
        let Self { promise, goal, wanted, .. } = self;
        let done = play(goal, self.sketch, &[]);
        let done = done.split("; ").filter(|action| !action.starts_with("HOVER")).collect::<Vec<_>>().join("; ");
        let holds = done == *wanted || (self.is_refused() && done.starts_with(wanted));
        (!holds).then(|| {
            format!("{promise}: {goal}\n  wanted {wanted}\n  got    {}", done.lines().next().unwrap_or_default())
        })
    }
}

#[track_caller]
fn hold(examples: &[Example], least: usize) {
    assert!(examples.len() >= least, "only {} examples were read", examples.len());
    let misses: Vec<String> = examples.iter().filter_map(Example::miss).collect();
    assert!(misses.is_empty(), "{} misses\n{}", misses.len(), misses.join("\n"));
}

#[test]
fn each_example_does_what_it_promises() {
    hold(&of_file(), 300);
}

#[test]
fn the_manuals_examples_do_what_it_says() {
    hold(&of_manual(), 25);
}
