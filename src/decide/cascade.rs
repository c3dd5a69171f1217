//! `local,jev` and `local,chat`: the local decider does each clause that it is sure of, and a model those that it refuses.

use super::model::ModelDecider;
use super::{Choice, DecideError, Decider, Decision, Local, Situation, Usage};
use crate::page::{ActionSpace, Element, Goal};
use crate::step::{Clause, Failure};
use crate::text::{Part, Text};

/// The clause that the model is at work on.
struct Referral {
    /// The task's goal, with that clause for its text.
    goal: Goal,
    clause: Clause,
    /// Why the local decider did not do it.
    refusal: String,
}

pub(super) struct Cascade {
    local: Local,
    model: ModelDecider,
    referral: Option<Referral>,
    /// The clause of the local decider's last step, and why that step failed, if the page lacked what it named.
    clause: Option<Clause>,
    failure: Option<String>,
}

impl Cascade {
    pub(super) fn new(model: ModelDecider) -> Self {
        Self { local: Local::default(), model, referral: None, clause: None, failure: None }
    }

    fn refer(&mut self, goal: &Goal, refusal: String) {
        // A goal of remarks alone has no one clause to blame.
        let words = self.local.hand_over();
        let text = words.as_ref().map_or_else(|| goal.text.clone(), |words| with_secrets(words, &goal.text));
        let clause = Clause { text: text.shown(), line: self.clause.as_ref().and_then(|clause| clause.line) };
        self.referral = Some(Referral { goal: Goal { text, ..goal.clone() }, clause, refusal });
    }
}

/// The words as a text whose secrets are the goal's.
fn with_secrets(words: &str, goal: &Text) -> Text {
    let (mut parts, mut rest) = (Vec::new(), words);
    let secrets = goal.secrets();
    while let Some((at, secret)) =
        secrets.iter().filter_map(|it| Some((rest.find(&it.placeholder())?, *it))).min_by_key(|(at, _)| *at)
    {
        parts.extend([Part::Literal(rest[..at].to_owned()), Part::Secret(secret.clone())]);
        rest = &rest[at + secret.placeholder().len()..];
    }
    parts.push(Part::Literal(rest.to_owned()));
    Text::new(parts)
}

#[async_trait::async_trait]
impl Decider for Cascade {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        if let Some(failure) = self.failure.take() {
            self.refer(situation.goal, failure);
        }
        loop {
            let Some(Referral { goal, clause, refusal }) = &self.referral else {
                let decision = self.local.decide(situation).await?;
                self.clause.clone_from(&decision.clause);
                match decision.choice {
                    Choice::Blocked(refusal) => self.refer(situation.goal, refusal),
                    _ => return Ok(decision),
                }
                continue;
            };
            let space = ActionSpace::new(situation.page, goal);
            let mut decision = self.model.decide(Situation { goal, space: &space, ..situation }).await?;
            decision.notes.push(format!("doing `{}`, which the local decider refused", clause.text));
            match &mut decision.choice {
                Choice::Done if goal.text != situation.goal.text => {
                    self.referral = None;
                    self.local.take_back(situation.steps.len());
                    continue;
                }
                Choice::Blocked(reason) => {
                    *reason = format!("{}\n  then {reason}", refusal.split("\n  a model may").next().unwrap_or(refusal))
                }
                _ => {}
            }
            return Ok(Decision { clause: Some(clause.clone()), ..decision });
        }
    }

    async fn text(&mut self, situation: Situation<'_>, field: &Element) -> Result<String, DecideError> {
        let goal = self.referral.as_ref().map_or(situation.goal, |referral| &referral.goal);
        self.model.text(Situation { goal, ..situation }, field).await
    }

    /// An option that is not there by the goal's words may be there by others.
    fn takes_over(&mut self, failure: &Failure) -> bool {
        let clause = self.clause.as_ref().filter(|_| failure.is_missing && self.referral.is_none());
        self.failure = clause.map(|clause| clause.refusal(&failure.reason));
        self.failure.is_some()
    }

    fn usage(&self) -> Usage {
        self.model.usage()
    }

    fn stall(&self) -> Option<String> {
        self.model.stall()
    }
}
