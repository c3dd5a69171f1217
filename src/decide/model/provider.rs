//! A model server that answers questions, in either protocol.

use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};

use super::client::{Answered, Client, Failure};
use super::constraint::Constraint;
use super::meter::{Meter, Purpose};
use super::question::{Answer, Question, Survey};
use super::reply::Objection;
use super::{Server, SettingsError, chat, system_one, text};
use crate::decide::DecideError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Protocol {
    SystemOne,
    Chat,
}

/// Shared by all of a run's tasks.
pub(crate) struct Provider {
    protocol: Protocol,
    client: Client,
    /// The strictest that the server is not known to refuse.
    constraint: Mutex<Constraint>,
}

impl Provider {
    pub(crate) fn new(protocol: Protocol, server: Server) -> Result<Self, SettingsError> {
        Ok(Self { protocol, client: Client::new(server)?, constraint: Mutex::new(Constraint::STRICTEST) })
    }

    /// The name of the decider that uses it.
    pub(crate) fn name(&self) -> &'static str {
        match self.protocol {
            Protocol::SystemOne => "jev",
            Protocol::Chat => "chat",
        }
    }

    pub(crate) fn server(&self) -> &Server {
        &self.client.server
    }

    /// Asks one tiny question, to see that the answer is valid.
    pub(crate) async fn probe(&self) -> Result<(), DecideError> {
        let options = [("yes", "It is on"), ("no", "It is off")].map(|(key, text)| (key.to_owned(), text.to_owned()));
        let question =
            Question { name: "lamp".to_owned(), ask: "Is the lamp on?".to_owned(), rules: "", options: options.into() };
        let survey = Survey {
            brief: "This is a connection test.".to_owned(),
            state: json!({ "lamp": "on" }),
            questions: vec![question],
            offers: Vec::new(),
            cuts: Vec::new(),
        };
        let answered = self.ask(&survey, &mut Meter::new()).await?;
        self.answer(&answered, &survey.questions[0]).map(drop)
    }

    /// Asks for one tiny text, to see that the reply is valid.
    pub(crate) async fn probe_text(&self) -> Result<(), DecideError> {
        let input =
            json!({ "goal": "Search for lamps.", "field": { "label": "Search", "role": "searchbox", "value": "" } });
        self.write(&text::ask(self.server(), &input), &mut Meter::new()).await.map(drop)
    }

    pub(super) async fn ask(&self, survey: &Survey, meter: &mut Meter) -> Result<Answered, Failure> {
        if self.protocol == Protocol::SystemOne {
            return self.post(&system_one::request(&self.server().model, survey), meter, Purpose::Decision).await;
        }
        let answered = self.complete(&chat::request(self.server(), survey), meter, Purpose::Decision).await?;
        match chat::content(&answered.json) {
            // The request sets no token limit, so it is the context that was full.
            Err(fault) if chat::ran_out_of_tokens(&answered.json) => {
                Err(Failure { overflow: true, ..self.client.invalid(&answered, &fault) })
            }
            _ => Ok(answered),
        }
    }

    /// Validates the answer to this question alone.
    pub(super) fn answer(&self, answered: &Answered, question: &Question) -> Result<Answer, DecideError> {
        let answer = match self.protocol {
            _ if !question.is_open() => Ok(Answer::certain(question, 0)),
            Protocol::SystemOne => system_one::answer(&answered.json, question),
            Protocol::Chat => chat::answer(&answered.json, question),
        };
        answer.map_err(|fault| self.client.invalid(answered, &format!("for `{}`, {fault}", question.name)).into())
    }

    pub(super) async fn write(&self, request: &Value, meter: &mut Meter) -> Result<Option<String>, DecideError> {
        let answered = self.complete(request, meter, Purpose::Text).await?;
        text::answer(&answered.json).map_err(|fault| self.client.invalid(&answered, &fault).into())
    }

    /// Weakens the request's `response_format` for as long as the server objects to it.
    async fn complete(&self, request: &Value, meter: &mut Meter, purpose: Purpose) -> Result<Answered, Failure> {
        let known = || self.constraint.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut constraint, mut first_refusal) = (*known(), None);
        loop {
            let sent = constraint.apply(request);
            let failure = match self.post(&sent, meter, purpose).await {
                Ok(answered) => {
                    let mut known = known();
                    *known = constraint.min(*known);
                    return Ok(answered);
                }
                Err(failure) => failure,
            };
            match failure.objection.and_then(|objection| constraint.weaken(&sent, objection)) {
                Some(weaker) => constraint = weaker,
                // That the fallback is refused too says nothing of what was wrong with the schema.
                None if failure.objection == Some(Objection::Format) => return Err(first_refusal.unwrap_or(failure)),
                None => return Err(failure),
            }
            first_refusal.get_or_insert(failure);
        }
    }

    async fn post(&self, body: &Value, meter: &mut Meter, purpose: Purpose) -> Result<Answered, Failure> {
        let answered = self.client.post(body, meter.call(purpose)).await;
        meter.finish();
        answered
    }
}
