//! The one model: a candidate's score is the sum of its features' weights, and "none of these" scores 0.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Act, Kind, Outcome};
use crate::decide::local::english::{Fit, Request, Verb};

/// A template and its two arguments.
pub(crate) type Feature = [&'static str; 3];

/// Fitted by `make corpus-fit`.
pub(crate) static MODEL: LazyLock<Model> = LazyLock::new(|| Model::read(include_str!("weights.tsv")));

/// Gives each outcome its probability. Fitting puts a judge that knows the answers in the model's place.
pub(crate) trait Judge {
    fn weigh(&self, request: &Request, outcomes: &mut [Outcome]);

    /// An outcome that is less likely is refused.
    fn threshold(&self) -> f64;
}

#[derive(Clone, Default)]
pub(crate) struct Model {
    pub weights: HashMap<Feature, f64>,
    pub threshold: f64,
}

impl Model {
    /// A line is a weight and a feature, with tabs between. The first has the threshold.
    fn read(text: &'static str) -> Self {
        let mut lines = text.lines().filter_map(|line| {
            let mut cells = line.split('\t');
            let weight = cells.next()?.parse().ok()?;
            Some(([(); 3].map(|()| cells.next().unwrap_or_default()), weight))
        });
        Self { threshold: lines.next().map_or(1.0, |(_, threshold)| threshold), weights: lines.collect() }
    }

    pub(crate) fn score(&self, features: &[Feature]) -> f64 {
        features.iter().filter_map(|feature| self.weights.get(feature)).sum()
    }
}

/// Whether the request is a verb, a control's exact name and perhaps a value, and no more. Then it does mean something
/// on this page, and "none" is no rival.
fn is_literal(request: &Request, outcome: &Outcome) -> bool {
    let reading = outcome.reading();
    let is_apt = match (request.verb, &outcome.act) {
        (_, Act::Nothing) => return reading.is_plain,
        (Some(Verb::Command | Verb::Submit), Act::Click(_)) if reading.name.start == request.verb_span.start => {
            return reading.is_plain
                && !reading.name.is_empty()
                && matches!(reading.kind, Kind::Button | Kind::Opener | Kind::MenuItem);
        }
        (Some(Verb::Type | Verb::Set), Act::Give(_)) => reading.kind.is_field(),
        (Some(Verb::Choose), Act::Give(_)) => {
            return reading.is_plain
                && !reading.name.is_empty()
                && !request.is_borrowed
                && reading.kind.family() == "lists";
        }
        (Some(Verb::Press), Act::Click(_)) => reading.kind != Kind::Text,
        (Some(Verb::Open), Act::Click(_)) => {
            matches!(reading.kind, Kind::Link | Kind::Tab | Kind::MenuItem) || reading.fit < Some(Fit::Exact)
        }
        (Some(Verb::On | Verb::Off), Act::Tick(_)) => true,
        (Some(Verb::Clear), Act::Give(_)) | (Some(Verb::DoubleClick | Verb::RightClick | Verb::Hover), _) => true,
        _ => false,
    };
    let is_own = !request.is_borrowed || request.verb == Some(Verb::Press);
    is_apt && reading.is_plain && is_own && (reading.name.is_empty() || reading.name.start >= request.verb_span.end)
}

impl Judge for Model {
    /// A softmax over the readings and "none". An outcome has the sum of its readings.
    fn weigh(&self, request: &Request, outcomes: &mut [Outcome]) {
        for outcome in &mut *outcomes {
            let odds = outcome.readings.iter().map(|reading| self.score(&reading.features).exp());
            let odds: Vec<f64> = odds.collect();
            let best = (0..odds.len()).max_by(|a, b| odds[*a].total_cmp(&odds[*b])).unwrap_or(0);
            outcome.readings.swap(0, best);
            outcome.probability = odds.iter().sum();
        }
        let is_placed = |it: &Outcome| {
            it.reading().is_placed
                && matches!((request.verb, &it.act), (Some(Verb::Press | Verb::Choose | Verb::Open), Act::Click(_)))
        };
        let has_place = outcomes.iter().any(is_placed);
        outcomes.iter_mut().filter(|it| has_place && !is_placed(it)).for_each(|it| it.probability = 0.0);
        // Nor is a text that only reads like the control.
        let has_control = outcomes.iter().any(|it| it.reading().kind != Kind::Text && is_literal(request, it));
        outcomes
            .iter_mut()
            .filter(|it| has_control && it.reading().kind == Kind::Text && it.act != Act::Nothing)
            .for_each(|it| it.probability = 0.0);
        let total: f64 = outcomes.iter().map(|it| it.probability).sum();
        for outcome in outcomes {
            outcome.probability /= total + if has_place || is_literal(request, outcome) { 0.0 } else { 1.0 };
        }
    }

    fn threshold(&self) -> f64 {
        self.threshold
    }
}
