//! Fits the model: logistic regression over each clause's outcomes and "none", by AdaGrad.
//!
//! A case says which step is right, but not which reading leads to it, so the likelihood of a step is the sum over its
//! readings.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::decide::local::english::{Fit, Request};
use crate::decide::local::rank::{Feature, Judge, Model, Outcome};

const EPOCHS: usize = 14;
const RATE: f64 = 0.15;
/// Pulls each weight towards 0, once in each epoch.
const DECAY: f64 = 1.0;
/// A smaller weight is left out.
const NEGLIGIBLE: f64 = 0.03;

/// One ranking: each reading's features, and whether it is right. Where none is, "none" is.
pub(super) type Lesson<F = Feature> = Vec<(Vec<F>, bool)>;

/// Judges by the right answers, and keeps what it was asked.
pub(super) struct Teacher<'a> {
    /// How right an outcome is: 0 for not at all. Only the rightest count.
    pub merit: &'a dyn Fn(&Outcome) -> usize,
    pub lessons: RefCell<Vec<Lesson>>,
}

impl Judge for Teacher<'_> {
    fn weigh(&self, request: &Request, outcomes: &mut [Outcome]) {
        let merit = |it: &Outcome| {
            Some((self.merit)(it))
                .filter(|merit| *merit > 0)
                .map(|merit| (merit, it.segments, it.readings.iter().any(|it| it.fit >= Some(Fit::Core))))
        };
        let best = outcomes.iter().filter_map(merit).max();
        let mut lesson = Vec::new();
        for outcome in outcomes {
            let is_right = best.is_some() && merit(outcome) == best;
            outcome.readings.sort_by_key(|it| std::cmp::Reverse((it.fit, it.name.len())));
            outcome.probability = f64::from(u8::from(is_right));
            lesson.extend(outcome.readings.iter().map(|it| (it.features.clone(), is_right)));
        }
        let mut lessons = self.lessons.borrow_mut();
        // A case says nothing of what the decider asks itself on the way.
        if !request.is_implied && !lesson.is_empty() && !lessons.contains(&lesson) {
            lessons.push(lesson);
        }
    }

    fn threshold(&self) -> f64 {
        0.5
    }
}

/// Lessons with their features numbered.
#[derive(Default)]
pub(super) struct Course {
    numbers: HashMap<Feature, usize>,
    /// Each with the group that it is left out with.
    lessons: Vec<(usize, Lesson<usize>)>,
}

impl Course {
    pub(super) fn add(&mut self, group: usize, lesson: Lesson) {
        let mut number = |feature: Feature| {
            let next = self.numbers.len();
            *self.numbers.entry(feature).or_insert(next)
        };
        let numbered =
            lesson.into_iter().map(|(features, is_right)| (features.into_iter().map(&mut number).collect(), is_right));
        let numbered = numbered.collect();
        self.lessons.push((group, numbered));
    }

    pub(super) fn fit(&self, left_out: Option<usize>) -> Model {
        let mut lessons: Vec<_> =
            self.lessons.iter().filter(|(group, _)| Some(*group) != left_out).map(|(_, it)| it).collect();
        let size = self.numbers.len();
        let (mut weights, mut squares, mut slopes) = (vec![0.0; size], vec![1.0; size], vec![0.0; size]);
        let (mut random, mut mean) = (fastrand::Rng::with_seed(1), vec![0.0; size]);
        for epoch in 0..EPOCHS {
            random.shuffle(&mut lessons);
            for lesson in &lessons {
                let odds: Vec<f64> = lesson
                    .iter()
                    .map(|(features, _)| features.iter().map(|&at| weights[at]).sum::<f64>().exp())
                    .collect();
                let total = 1.0 + odds.iter().sum::<f64>();
                let right: f64 =
                    odds.iter().zip(*lesson).filter(|(_, (_, is_right))| *is_right).map(|(odds, _)| odds).sum();
                let mut touched: Vec<usize> = Vec::new();
                for (odds, (features, is_right)) in odds.iter().zip(*lesson) {
                    let slope = if *is_right { odds / right } else { 0.0 } - odds / total;
                    if slope.abs() > 1e-4 {
                        features.iter().for_each(|&at| slopes[at] += slope);
                        touched.extend(features);
                    }
                }
                for at in touched {
                    let slope: f64 = std::mem::take(&mut slopes[at]);
                    squares[at] += slope * slope;
                    weights[at] += RATE * slope / f64::sqrt(squares[at]);
                }
            }
            for at in 0..size {
                weights[at] -= weights[at] * DECAY * RATE / f64::sqrt(squares[at]);
                // The mean of the later epochs depends less on the order of the lessons.
                mean[at] += if epoch >= EPOCHS / 2 { weights[at] / (EPOCHS / 2) as f64 } else { 0.0 };
            }
        }
        let rounded = self.numbers.iter().map(|(feature, &at)| (*feature, (mean[at] * 100.0).round() / 100.0));
        Model { weights: rounded.filter(|(_, weight)| weight.abs() >= NEGLIGIBLE).collect(), threshold: 0.5 }
    }
}

/// As `weights.tsv` has it.
pub(super) fn written(model: &Model) -> String {
    let mut weights: Vec<_> = model.weights.iter().collect();
    weights.sort_by_key(|(feature, _)| *feature);
    let lines = weights.iter().map(|(feature, weight)| format!("{weight:.2}\t{}\n", feature.join("\t").trim_end()));
    format!("{:.2}\tthreshold\n{}", model.threshold, lines.collect::<String>())
}
