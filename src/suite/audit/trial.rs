//! An attempt's part in an audit: what it does differently, and what it leaves to be compared.

use std::sync::Arc;
use std::time::Duration;

use url::{Origin, Url};

use super::sabotage::Sabotage;
use crate::browser::MockHandle;
use crate::event::AttemptResult;
use crate::page::{Evidence, Request, Wanted};
use crate::spec::{Script, Task};
use crate::step;
use crate::suggest::Contrast;
use crate::suite::deadline::GRACE;
use crate::suite::{Halt, Stage, locks};
use crate::text::{Part, Text};

/// A page that has written is left alone for this long after it has passed, to see which of its requests are polls.
const IDLE: Duration = Duration::from_secs(3);

/// The default is that of the ordinary run.
#[derive(Default)]
pub(in crate::suite) struct Trial {
    /// The run to repeat.
    good: Option<Arc<Witness>>,
    sabotage: Option<Sabotage>,
    refusal: Option<MockHandle>,
    pages: Vec<(usize, Evidence)>,
    /// Once the checks have held: how many requests the page had made by then.
    passed_at: Option<usize>,
}

/// What an attempt did and saw. Not redacted.
pub(in crate::suite) struct Witness {
    /// With the attempt's id and the values that it read.
    pub(super) task: Task,
    pub(super) start_url: Url,
    origins: Vec<Origin>,
    /// For each step, its sentences.
    pub(super) did: Vec<Vec<String>>,
    /// Its step and its sentence, both from 0.
    pub(super) last_action: Option<(usize, usize)>,
    /// The page as each step left it, unless the next step only checked.
    pub(super) pages: Vec<(usize, Evidence)>,
    pub(super) requests: Vec<Request>,
    /// Those from here on came after the verdict.
    pub(super) idle_from: usize,
    /// What differs from run to run by design: the attempt's id, then the values that it read.
    pub(super) particulars: Vec<String>,
    /// Whatever became of its `after`.
    pub(super) passed: bool,
    /// It got as far as its sabotage.
    pub(super) sabotaged: bool,
}

impl Trial {
    pub(super) fn repeating(good: Arc<Witness>, sabotage: Option<Sabotage>) -> Self {
        Self { good: Some(good), sabotage, ..Self::default() }
    }

    pub(in crate::suite) fn is_repeat(&self) -> bool {
        self.good.is_some()
    }
}

impl Stage {
    /// Call it before the start page is loaded.
    pub(in crate::suite) async fn begin_trial(&mut self, mut trial: Trial) {
        if let Some(Sabotage::Refuse(write)) = &trial.sabotage {
            trial.refusal = Some(self.context.mock(write.mock.clone()).await);
        }
        self.trial = Some(trial);
    }

    /// In a repeat, gives the step the sentences of the run that passed, in place of its goal.
    pub(in crate::suite) fn repeat_step(&mut self, step: usize) -> Result<(), Halt> {
        let Some(Trial { good: Some(good), sabotage, .. }) = &self.trial else {
            return Ok(());
        };
        let own = &self.task.steps[step];
        let Some(goal) = &own.goal else { return Ok(()) };
        let mut script = match own.script.clone() {
            Some(script) => script,
            None => {
                let (templates, line) = (locks::templates(&self.task, goal), own.line().unwrap_or(1));
                let again = |sentence: &String| {
                    let unusable = |why: String| Halt::failed(None, format!("cannot repeat `{sentence}`: {why}"));
                    let written = step::parse(sentence).map_err(|error| unusable(error.message))?;
                    let written = written.map_texts(|quoted, _| quoted.text.clone());
                    templates.filled(&written).map_err(|lost| unusable(format!("the goal has no {lost}")))?;
                    let text = |template: &String, _| {
                        let filled = templates.expand(template).unwrap_or_default();
                        let value = Text::literal(filled.replace(&good.task.attempt_id, &self.task.attempt_id));
                        Text::new(vec![Part::Variable { placeholder: template.clone(), value }])
                    };
                    Ok((line, written.map_texts(text)))
                };
                let sentences = good.did.get(step).into_iter().flatten().map(again).collect::<Result<_, Halt>>()?;
                // No decider makes up a `testid`.
                Script { sentences, testid_attribute: "data-testid".to_owned() }
            }
        };
        if let Some(Sabotage::LeaveOut { step: its, sentence, .. }) = *sabotage
            && its == step
            && sentence < script.sentences.len()
        {
            script.sentences.remove(sentence);
        }
        self.task.steps[step].script = Some(script);
        Ok(())
    }

    /// In an audit, keeps the page as this step leaves it. One that cannot be read only costs a suggestion.
    pub(in crate::suite) async fn keep_page(&mut self, step: usize, settled: bool) {
        let Some(trial) = &mut self.trial else { return };
        let wanted = Wanted { settled, ..Contrast::wanted() };
        if let Ok(Ok(page)) = tokio::time::timeout(GRACE, self.context.evidence(&wanted)).await {
            trial.pages.push((step, page));
        }
    }

    /// Call it once the task's checks have held.
    pub(in crate::suite) async fn pass_trial(&mut self) {
        let Some(trial) = &mut self.trial else { return };
        let requests = self.context.activity().requests;
        trial.passed_at = Some(requests.len());
        if !trial.is_repeat() && requests.iter().any(|request| is_own_write(request, &self.backstage.trusted)) {
            tokio::time::sleep(IDLE).await;
        }
    }
}

fn is_own_write(request: &Request, origins: &[Origin]) -> bool {
    request.writes() && !request.beacon && Url::parse(&request.url).is_ok_and(|url| origins.contains(&url.origin()))
}

impl Witness {
    /// `None` unless the attempt had a [`Trial`].
    pub(in crate::suite) fn of(stage: &Stage, result: &AttemptResult) -> Option<Self> {
        let (trial, requests) = (stage.trial.as_ref()?, stage.context.activity().requests);
        let sabotaged = match trial.sabotage {
            Some(Sabotage::LeaveOut { step, sentence, .. }) => {
                result.steps.get(step).is_some_and(|step| step.stop.is_some() && step.did.len() >= sentence)
            }
            _ => trial.refusal.as_ref().is_some_and(|mock| mock.usage().answered.is_some()),
        };
        let values = stage.backstage.values.values().map(Text::shown);
        Some(Self {
            task: stage.task.clone(),
            start_url: stage.start_url.clone(),
            origins: stage.backstage.trusted.clone(),
            did: result.steps.iter().map(|step| step.did.clone()).collect(),
            last_action: result.steps.iter().enumerate().rev().find_map(|(at, step)| Some((at, step.last_acting?))),
            pages: trial.pages.clone(),
            idle_from: trial.passed_at.unwrap_or(requests.len()),
            requests,
            particulars: std::iter::once(stage.task.attempt_id.clone()).chain(values).collect(),
            passed: trial.passed_at.is_some(),
            sabotaged,
        })
    }

    pub(super) fn is_own_write(&self, request: &Request) -> bool {
        is_own_write(request, &self.origins)
    }
}
