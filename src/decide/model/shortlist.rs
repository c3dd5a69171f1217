//! Which targets to keep when a question has too many.

use std::collections::{HashMap, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use super::state::label;
use crate::decide::Situation;
use crate::page::{Action, Block, Observation};

pub(super) fn words(text: &str) -> impl Iterator<Item = String> + '_ {
    text.unicode_words().map(str::to_lowercase)
}

pub(super) struct Shortlist<'a> {
    page: &'a Observation,
    goal: HashSet<String>,
}

impl<'a> Shortlist<'a> {
    pub(super) fn new(situation: Situation<'a>) -> Self {
        let goal = situation.goal;
        let inputs = goal.inputs.iter().flat_map(|input| [input.name.clone(), input.text.shown()]);
        let texts = inputs.chain(goal.files.iter().map(|file| file.name.clone())).chain([goal.text.shown()]);
        Self { page: situation.page, goal: texts.flat_map(|text| words(&text).collect::<Vec<_>>()).collect() }
    }

    /// At most `cap` of the actions, in their order.
    pub(super) fn keep(&self, actions: &[Action], cap: usize) -> Vec<Action> {
        if actions.len() <= cap {
            return actions.to_vec();
        }
        let mut ranked: Vec<(usize, f64)> = actions.iter().map(|action| self.merit(action)).enumerate().collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Each further member of a family is worth less, so that neither a long select nor a column of like
        // buttons crowds out the rest. Selects take strict turns.
        let mut seen: HashMap<String, f64> = HashMap::new();
        for (place, merit) in &mut ranked {
            let before = seen.entry(self.family(&actions[*place])).or_default();
            *merit = match actions[*place] {
                Action::Select(..) => *merit - *before * 100.0,
                _ => *merit / (1.0 + *before / 4.0),
            };
            *before += 1.0;
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked.truncate(cap);
        ranked.sort_by_key(|(place, _)| *place);
        ranked.into_iter().map(|(place, _)| actions[place].clone()).collect()
    }

    fn merit(&self, action: &Action) -> f64 {
        let Some(element) = action.element().map(|index| self.page.element(index)) else { return f64::MAX };
        let detail = match action {
            Action::Select(_, option) => 4.0 * self.fit(&element.options[*option].label),
            _ => self.fit(&self.page.context(element.index)),
        };
        let opened = |at| matches!(self.page.block(at), Some(Block::Dialog | Block::Menu | Block::Overlay));
        let urgent =
            element.in_view && (element.editable || element.submits || self.page.ancestors(element.node).any(opened));
        2.0 * self.fit(&label(element)) + detail + f64::from(element.in_view) + f64::from(urgent) / 2.0
    }

    /// From 0 to 1. Squared, so that one common word counts for little.
    fn fit(&self, text: &str) -> f64 {
        let found: Vec<bool> = words(text).map(|word| self.goal.contains(&word)).collect();
        (found.iter().filter(|found| **found).count() as f64 / found.len().max(1) as f64).powi(2)
    }

    fn family(&self, action: &Action) -> String {
        match (action, action.element().map(|index| self.page.element(index))) {
            (Action::Select(index, _), _) => index.to_string(),
            (_, Some(element)) => format!("{} {}", element.role, label(element)),
            (_, None) => String::new(),
        }
    }
}
