//! Follows the sentences of a `do`. It chooses nothing.

use super::{Choice, DecideError, Decider, Decision, Situation};
use crate::page::{Interest, Selector};
use crate::spec::Script;
use crate::step::{Adviser, Clause, Found, Noun, Order, Step};

pub(crate) struct Exact {
    /// Each with its placeholders filled in, and as it is written.
    lines: Vec<(Step, Clause)>,
    testid_attribute: String,
}

impl Exact {
    pub(crate) const NAME: &str = "do";

    pub(crate) fn new(script: &Script) -> Self {
        let lines = script.sentences.iter().map(|(line, step)| {
            let written = step.map_texts(|text, _| text.template()).to_string();
            (step.map_texts(|text, _| text.shown()), Clause { text: written, line: Some(*line) })
        });
        Self { lines: lines.collect(), testid_attribute: script.testid_attribute.clone() }
    }
}

#[async_trait::async_trait]
impl Decider for Exact {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        let Some((step, clause)) = self.lines.get(situation.steps.len()) else {
            return Ok(Decision::certain(Self::NAME, Choice::Done));
        };
        let order = Order { said: Some(step.clone()), written: Some(clause.text.clone()), ..Order::default() };
        let choice = match situation.find(step) {
            Found::Step(found) => Choice::Step(Box::new(Order { step: Some(found), ..order })),
            Found::Nothing => Choice::Step(Box::new(order)),
            Found::Look(action) => Choice::Look(action),
            Found::Wait => Choice::Pause,
            Found::Miss(miss) => {
                let (reason, sentences) = Adviser::new(situation.page, situation.goal).explain(step, &miss);
                Choice::Blocked(clause.refusal(&reason) + &Adviser::offer(&sentences))
            }
        };
        Ok(Decision { clause: Some(clause.clone()), ..Decision::certain(Self::NAME, choice) })
    }

    /// Of every sentence still to come, since several may be complete on one observation.
    fn interest(&self, done: usize) -> Interest {
        let locators = self.lines.iter().skip(done).flat_map(|(step, _)| step.targets());
        let selectors = locators.flat_map(|locator| locator.things()).filter_map(|thing| match thing.noun {
            Noun::Css => Some(Selector::Css(thing.name.as_ref()?.text.clone())),
            Noun::TestId => Some(Selector::TestId(thing.name.as_ref()?.text.clone())),
            _ => None,
        });
        Interest {
            selectors: selectors.collect(),
            testid_attribute: self.testid_attribute.clone(),
            ..Interest::default()
        }
    }
}
