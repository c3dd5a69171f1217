//! Which clause of a goal a step belongs to, where its decider does not say.

use super::local;
use crate::page::Goal;
use crate::page::wording::{gist, has_phrase};
use crate::step::{Clause, Step};

/// Other things equal, steps are spread over the clauses.
const SPREAD: f64 = 0.05;

pub(crate) struct Clauses(Vec<Clause>);

impl Clauses {
    pub(crate) fn of(goal: &Goal) -> Self {
        let (shown, mut from) = (goal.text.shown(), 0);
        let letters = gist(&shown);
        let clause = |text: String| {
            let own = gist(&text);
            let found = letters[from..].find(&own).map(|at| from + at);
            let start = found.or_else(|| letters.find(&own)).unwrap_or(from);
            from = found.map_or(from, |at| at + own.len());
            Clause { line: goal.line_after(letters[..start].chars().count()), text }
        };
        Self(local::segments(goal).into_iter().map(clause).collect())
    }

    pub(crate) fn get(&self, at: usize) -> Option<&Clause> {
        self.0.get(at)
    }

    /// The clause of each step: the assignment, in order, by which the most of their words are in their clauses.
    pub(crate) fn align<'a>(&self, steps: impl IntoIterator<Item = &'a Step>) -> Vec<usize> {
        let clauses: Vec<String> = self.0.iter().map(|clause| clause.text.to_lowercase()).collect();
        let (mut totals, mut choices) = (vec![0.0; clauses.len()], Vec::new());
        for (number, step) in steps.into_iter().enumerate() {
            let mut words = Vec::new();
            step.map_texts(|text, _| words.extend(text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase)));
            words.retain(|word| !word.is_empty());
            let (mut earlier, mut from) = (None::<(usize, f64)>, Vec::new());
            for (at, clause) in clauses.iter().enumerate() {
                let stays = (at, totals[at]);
                let moves = earlier.map(|(before, total)| (before, total + SPREAD)).filter(|_| number > 0);
                let (before, total) = moves.filter(|(_, total)| *total > stays.1).unwrap_or(stays);
                earlier = earlier.filter(|(_, total)| *total >= stays.1).or(Some(stays));
                let found = words.iter().filter(|word| has_phrase(clause, word)).count();
                totals[at] = total + found as f64 / words.len().max(1) as f64;
                from.push(before);
            }
            choices.push(from);
        }
        let best = (0..totals.len()).rev().max_by(|a, b| totals[*a].total_cmp(&totals[*b]));
        let Some(mut at) = best else { return Vec::new() };
        let back = |from: &Vec<usize>| {
            let before = from[at];
            std::mem::replace(&mut at, before)
        };
        let mut aligned: Vec<usize> = choices.iter().rev().map(back).collect();
        aligned.reverse();
        aligned
    }
}
