//! The decider that asks a model: Jev or another System One server, or a chat model.

mod chat;
mod client;
mod constraint;
mod limit;
mod meter;
mod provider;
mod question;
mod reply;
mod settings;
mod shortlist;
mod state;
mod supply;
mod system_one;
mod text;

pub(crate) use provider::{Protocol, Provider};
pub(crate) use settings::{Env, KEY_VARIABLES, Server, Settings, SettingsError};

use std::sync::Arc;

use serde_json::Value;

use super::{Choice, DecideError, Decider, Decision, Situation, Usage};
use crate::page::{Action, Element, Operation};
use client::Answered;
use meter::Meter;
use question::{Answer, Budget, Survey};

const PAGE_CHARACTERS: usize = 6000;
/// A request is not shrunk below this, which holds every key, and every operation but the `EXTRA` ones.
const SMALLEST: Budget = Budget { options: 14, characters: 300 };

/// The servers of a run.
pub(crate) struct Models {
    pub decider: Provider,
    pub text_helper: Option<Provider>,
    pub max_options: usize,
}

pub(crate) struct ModelDecider {
    models: Arc<Models>,
    meter: Meter,
    /// What fitted the model on this document, to spare it a second refusal.
    shrunk: Option<(u64, Budget)>,
    /// The text helper's last request and its text.
    written: Option<(Value, String)>,
}

/// A request and its reply.
struct Exchange {
    survey: Survey,
    budget: Budget,
    answered: Answered,
}

impl ModelDecider {
    pub(crate) fn new(models: Arc<Models>) -> Self {
        Self { models, meter: Meter::new(), shrunk: None, written: None }
    }

    /// Halves the request for as long as the server finds it too large.
    async fn exchange(&mut self, situation: Situation<'_>) -> Result<Exchange, DecideError> {
        let full = Budget { options: self.models.max_options, characters: PAGE_CHARACTERS };
        self.shrunk.take_if(|(document, _)| *document != situation.page.document);
        loop {
            let budget = self.shrunk.map_or(full, |(_, budget)| budget);
            let mut survey = Survey::new(situation, budget);
            if budget != full {
                let Budget { options, characters } = budget;
                survey.cuts.push(format!("request shrunk to {options} options and {characters} characters of text"));
            }
            let failure = match self.models.decider.ask(&survey, &mut self.meter).await {
                Ok(answered) => return Ok(Exchange { survey, budget, answered }),
                Err(failure) => failure,
            };
            let longest = survey.questions.iter().map(|question| question.options.len()).max().unwrap_or(0);
            let smaller = Budget {
                options: (longest / 2).max(SMALLEST.options),
                characters: (situation.page.text.chars().count().min(budget.characters) / 2).max(SMALLEST.characters),
            };
            if !failure.overflow {
                return Err(failure.into());
            }
            if smaller == budget {
                return Err(DecideError::Provider(format!("{}; the request cannot be made smaller", failure.message)));
            }
            self.shrunk = Some((situation.page.document, smaller));
        }
    }

    /// Adds the text or file that the task supplies for the action.
    async fn supply(
        &mut self,
        situation: Situation<'_>,
        exchange: Exchange,
        action: Action,
    ) -> Result<Choice, DecideError> {
        let Exchange { mut survey, mut answered, budget } = exchange;
        if let Action::Drag(source, ..) = action {
            let (question, drops) = question::destination(situation, source, budget);
            survey.questions = vec![question];
            if drops.is_empty() {
                return Ok(Choice::Blocked("the page has nowhere to drag that to".to_owned()));
            }
            answered = self.models.decider.ask(&survey, &mut self.meter).await?;
            return Ok(Choice::Act(drops[self.models.decider.answer(&answered, &survey.questions[0])?.place].clone()));
        }
        let supplied = match supply::question(situation, &action, budget) {
            None => supply::by_name(situation, &action),
            Some(question) => {
                let asked = survey.question(&question.name).is_some();
                survey.questions = vec![question];
                if !asked {
                    answered = self.models.decider.ask(&survey, &mut self.meter).await?;
                }
                let answer = self.models.decider.answer(&answered, &survey.questions[0])?;
                supply::by_key(situation, &action, &survey.questions[0].options[answer.place].0)
            }
        };
        Ok(match (supplied, action) {
            (None, Action::TypeText(index, _)) => Choice::Fill(index),
            (None, Action::Upload(index, _)) => {
                let field = situation.page.element(index).label();
                Choice::Blocked(format!("none of the task's `files` belongs in {field}: name one after that field"))
            }
            (supplied, action) => Choice::Act(supplied.unwrap_or(action)),
        })
    }
}

#[async_trait::async_trait]
impl Decider for ModelDecider {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        let exchange = self.exchange(situation).await?;
        let (provider, Exchange { survey, answered, .. }) = (&self.models.decider, &exchange);
        let Answer { place, probabilities, confidence } = provider.answer(answered, &survey.questions[0])?;
        let operations: Vec<_> = survey.offers.iter().map(|(operation, _)| *operation).zip(probabilities).collect();
        let (operation, actions) = &survey.offers[place];
        let (mut action, mut targets) = (actions.first().cloned(), Vec::new());
        if let Some(question) = survey.question(&question::target_name(*operation)).filter(|it| !it.options.is_empty())
        {
            let answer = provider.answer(answered, question)?;
            action = Some(actions[answer.place].clone());
            targets = question.options.iter().map(|(key, _)| key.clone()).zip(answer.probabilities).collect();
        }
        let (by, notes) = (provider.name(), survey.cuts.clone());
        let choice = match action {
            Some(action) => self.supply(situation, exchange, action).await?,
            None if *operation == Operation::Done => Choice::Done,
            None => Choice::Blocked("the model found no operation that advances the goal".to_owned()),
        };
        Ok(Decision { operations, targets, confidence, notes, ..Decision::certain(by, choice) })
    }

    async fn text(&mut self, situation: Situation<'_>, field: &Element) -> Result<String, DecideError> {
        let unknown = |cause: &str, or: &str| {
            let example = format!("inputs: {{ {:?}: … }}", state::label(field));
            DecideError::NoText(format!("{cause} for {}: add `{example}` to the task{or}", field.label()))
        };
        let Some(helper) = &self.models.text_helper else {
            return Err(unknown(
                "nothing supplies the text",
                ", or set TEXT_MODEL_BASE_URL and TEXT_MODEL for a text helper",
            ));
        };
        let request = text::request(helper.server(), situation, field);
        if let Some((_, text)) = self.written.as_ref().filter(|(earlier, _)| *earlier == request) {
            return Ok(text.clone());
        }
        let written = helper.write(&request, &mut self.meter).await?;
        let text = written.ok_or_else(|| unknown("the text helper found no text in the goal", ""))?;
        // The helper sees the placeholders of inputs in the history, but those belong in their own fields.
        if text.match_indices("${secret.").any(|(at, _)| !names_goal_secret(situation, &text[at..])) {
            return Err(unknown("the text helper named a secret that the goal does not", ""));
        }
        self.written = Some((request, text.clone()));
        Ok(text)
    }

    fn usage(&self) -> Usage {
        self.meter.usage
    }

    fn stall(&self) -> Option<String> {
        self.meter.stall()
    }
}

fn names_goal_secret(situation: Situation<'_>, text: &str) -> bool {
    situation.goal.text.secrets().iter().any(|secret| text.starts_with(&secret.placeholder()))
}
