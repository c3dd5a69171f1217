//! The loop: observe, decide, guard, act.

mod payload;
mod progress;
mod record;

pub(crate) use payload::mentions;
pub(crate) use record::{describe, row};

use std::sync::Arc;
use std::time::Instant;

use url::Origin;

use self::progress::Progress;
use self::record::{Clock, Turn};
use crate::browser::{BrowserError, Context, Interruption};
use crate::decide::{Choice, DecideError, Decider, Decision, Situation};
use crate::event::{Metrics, StepOutcome, StepRecord, Stop};
use crate::page::{Action, ActionSpace, Executed, Goal, Observation, Outcome};

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// Actions; decisions are capped at twice that.
    pub max_steps: u64,
    /// The start URL's origin and the task's `origins`: where a secret may be typed.
    pub trusted: Vec<Origin>,
    /// Whether the top-level page must stay on `trusted`.
    pub confined: bool,
    /// Take a screenshot for each step's record.
    pub screenshots: bool,
}

impl Rules {
    /// Looks at every address so far, so that a page that left and came back is caught too.
    pub(crate) fn check_origins(&self, context: &Context) -> Result<(), Stopped> {
        let visited = if self.confined { context.visited() } else { Vec::new() };
        visited.iter().find(|url| !self.trusted.contains(&url.origin())).map_or(Ok(()), |url| {
            let message = format!("the page went to {url}, which is not among the task's `origins`");
            Err(Stopped::new(Stop::LeftOrigins, context.redact(&message)))
        })
    }
}

/// The message is redacted.
#[derive(Clone, Debug)]
pub(crate) struct Stopped {
    pub stop: Stop,
    pub message: Option<String>,
}

/// A decision, with the observation that it was made on.
pub(crate) struct Proposal {
    pub page: Arc<Observation>,
    pub decision: Decision,
}

impl Stopped {
    fn new(stop: Stop, message: impl Into<String>) -> Self {
        Self { stop, message: Some(message.into()) }
    }
}

impl From<BrowserError> for Stopped {
    fn from(error: BrowserError) -> Self {
        Self::new(if matches!(error, BrowserError::Hung(_)) { Stop::Timeout } else { Stop::Error }, error.to_string())
    }
}

impl From<DecideError> for Stopped {
    fn from(error: DecideError) -> Self {
        let stop = match error {
            DecideError::Provider(_) => Stop::Error,
            DecideError::NoText(_) => Stop::Blocked,
            DecideError::Drift(_) => Stop::Drift,
        };
        Self::new(stop, error.to_string())
    }
}

/// Why a decision led to no action.
enum Halt {
    Stale(String),
    /// DONE or BLOCKED.
    Accepted(Stopped),
    Failed(Stopped),
}

impl From<Interruption> for Halt {
    fn from(interruption: Interruption) -> Self {
        match interruption {
            Interruption::Stale(reason) => Self::Stale(reason),
            Interruption::Failed(error) => Self::Failed(error.into()),
        }
    }
}

/// Works on one goal. It borrows the context and the decider for each call only, so that a caller can
/// read the page between calls. It has no clock: the caller drops the future at its deadline, and can
/// still read the history and the metrics.
pub(crate) struct Agent {
    goal: Goal,
    rules: Rules,
    record: Box<dyn FnMut(StepRecord) + Send>,
    history: Vec<Executed>,
    progress: Progress,
    /// The last observation. Only a decision on it can be acted on, and only once.
    turn: Option<Turn>,
    /// When the last action was done, until the observation after it.
    acted_at: Option<Instant>,
    decisions: u64,
    stale_decisions: u64,
    clock: Option<Clock>,
    warnings: Vec<String>,
}

impl Agent {
    /// `record` is called for each decision, before the next observation.
    pub(crate) fn new(goal: Goal, rules: Rules, record: Box<dyn FnMut(StepRecord) + Send>) -> Self {
        Self {
            goal,
            rules,
            record,
            history: Vec::new(),
            progress: Progress::default(),
            turn: None,
            acted_at: None,
            decisions: 0,
            stale_decisions: 0,
            clock: None,
            warnings: Vec::new(),
        }
    }

    pub(crate) async fn run(&mut self, context: &mut Context, decider: &mut dyn Decider) -> Stopped {
        loop {
            let committed = match self.propose(context, decider).await {
                Ok(proposal) => self.commit(context, decider, proposal).await,
                Err(stopped) => Err(stopped),
            };
            if let Err(stopped) = committed {
                return stopped;
            }
        }
    }

    pub(crate) async fn propose(
        &mut self,
        context: &mut Context,
        decider: &mut dyn Decider,
    ) -> Result<Proposal, Stopped> {
        let proposal = self.observe_and_decide(context, decider).await;
        proposal.map_err(|stopped| self.finish(context, stopped))
    }

    async fn observe_and_decide(
        &mut self,
        context: &mut Context,
        decider: &mut dyn Decider,
    ) -> Result<Proposal, Stopped> {
        let mut turn = self.observe(context).await?;
        let cap = self.rules.max_steps.saturating_mul(2);
        if self.decisions >= cap {
            return Err(Stopped::new(
                Stop::StepLimit,
                format!("the goal was not done in {cap} decisions: see `max_steps`"),
            ));
        }
        self.clock.get_or_insert_with(|| Clock::start(context.call_counter()));
        let situation = Situation { goal: &self.goal, page: &turn.page, space: &turn.space, history: &self.history };
        let deciding = async {
            let start = Instant::now();
            (decider.decide(situation).await, start.elapsed())
        };
        let picturing = async { if self.rules.screenshots { context.screenshot().await } else { Ok(None) } };
        let ((decision, took), screenshot) = tokio::join!(deciding, picturing);
        turn.timings.decide_ms = record::milliseconds(took);
        match screenshot {
            Ok(jpeg) => turn.screenshot = jpeg.map(Arc::from),
            Err(error) => self.warnings.push(context.redact(&format!("a screenshot failed: {error}"))),
        }
        let proposal = Proposal { decision: decision?, page: Arc::clone(&turn.page) };
        self.decisions += 1;
        self.turn = Some(turn);
        Ok(proposal)
    }

    /// Reads the page, and judges the last action by it.
    async fn observe(&mut self, context: &mut Context) -> Result<Turn, Stopped> {
        self.turn = None;
        let turn = Turn::new(context.observe(&payload::mentions(&self.goal)).await?, &self.goal);
        self.rules.check_origins(context)?;
        if let (Some(acted_at), Some(last)) = (self.acted_at.take(), self.history.last_mut()) {
            last.outcome.took = acted_at.elapsed();
            self.progress.judge(last, &turn)?;
        }
        Ok(turn)
    }

    /// `Ok` when there is more to do, after an action or a stale decision. DONE is an `Err` like any other stop.
    pub(crate) async fn commit(
        &mut self,
        context: &mut Context,
        decider: &mut dyn Decider,
        proposal: Proposal,
    ) -> Result<(), Stopped> {
        let Some(mut turn) = self.turn.take_if(|turn| Arc::ptr_eq(&turn.page, &proposal.page)) else {
            self.stale_decisions += 1;
            return Ok(());
        };
        let mut decision = proposal.decision;
        let result = self.carry_out(context, decider, &mut turn, &mut decision.choice).await;
        let (outcome, next) = match result {
            Ok(Outcome { read_back, dialogs, .. }) => (StepOutcome::Executed { read_back, dialogs }, Ok(())),
            Err(Halt::Stale(reason)) => {
                self.stale_decisions += 1;
                let next = self.progress.note_stale(&record::describe(&decision.choice, &turn.page), &reason);
                (StepOutcome::Stale { reason: context.redact(&reason) }, next)
            }
            Err(Halt::Accepted(stopped)) => (
                StepOutcome::Accepted { message: stopped.message.as_deref().map(|text| context.redact(text)) },
                Err(stopped),
            ),
            Err(Halt::Failed(stopped)) => (
                StepOutcome::Failed { message: context.redact(stopped.message.as_deref().unwrap_or_default()) },
                Err(stopped),
            ),
        };
        (self.record)(turn.into_record(self.decisions, decision, outcome, context));
        next.map_err(|stopped| self.finish(context, stopped))?;
        if self.progress.keeps_being_refused() {
            // A failure here comes up again in the next observation.
            let _ = context.wait_for_change().await;
        }
        Ok(())
    }

    async fn carry_out(
        &mut self,
        context: &mut Context,
        decider: &mut dyn Decider,
        turn: &mut Turn,
        choice: &mut Choice,
    ) -> Result<Outcome, Halt> {
        let action = match choice.clone() {
            Choice::Done => return Err(self.accept(context, Stopped { stop: Stop::Done, message: None }).await),
            Choice::Blocked(reason) => return Err(self.accept(context, Stopped::new(Stop::Blocked, reason)).await),
            Choice::Act(action) => self.admit(action, &turn.space)?,
            Choice::Fill(field) => {
                self.admit(Action::TypeText(field, String::new()), &turn.space)?;
                context.check_target(turn.page.element(field)).await?;
                let start = Instant::now();
                let situation =
                    Situation { goal: &self.goal, page: &turn.page, space: &turn.space, history: &self.history };
                let text = decider.text(situation, turn.page.element(field)).await;
                turn.timings.text_ms = record::milliseconds(start.elapsed());
                Action::TypeText(field, text.map_err(|error| Halt::Failed(error.into()))?)
            }
        };
        *choice = Choice::Act(action.clone());
        let origin = action.element().and_then(|index| context.origin_of(turn.page.element(index)));
        let payload = payload::resolve(&action, &self.goal, origin, &self.rules.trusted).map_err(Halt::Failed)?;
        let start = Instant::now();
        let acted = context.act(&turn.page, &action, payload).await;
        turn.timings.act_ms = record::milliseconds(start.elapsed());
        let acted = acted?;
        let outcome = Outcome { read_back: acted.read_back, dialogs: acted.dialogs, ..Outcome::default() };
        self.history.push(Executed { page: Arc::clone(&turn.page), action, outcome: outcome.clone() });
        self.progress.note_action(turn.signature);
        self.acted_at = Some(start);
        Ok(outcome)
    }

    /// An action must be on offer, and within the budget.
    fn admit(&self, action: Action, space: &ActionSpace) -> Result<Action, Halt> {
        let max_steps = self.rules.max_steps;
        if !space.allows(&action) {
            let (operation, target) = (action.operation(), action.target_key().unwrap_or_default());
            Err(Halt::Failed(Stopped::new(
                Stop::Error,
                format!("the decider chose {operation} {target}, which was not on offer"),
            )))
        } else if self.history.len() as u64 >= max_steps {
            Err(Halt::Failed(Stopped::new(
                Stop::StepLimit,
                format!("the goal was not done in {max_steps} actions: see `max_steps`"),
            )))
        } else {
            Ok(action)
        }
    }

    async fn accept(&mut self, context: &Context, stopped: Stopped) -> Halt {
        match context.check_page().await {
            Ok(()) => self.rules.check_origins(context).map_or_else(Halt::Failed, |()| Halt::Accepted(stopped)),
            Err(interruption) => interruption.into(),
        }
    }

    fn finish(&mut self, context: &Context, stopped: Stopped) -> Stopped {
        self.clock.iter_mut().for_each(Clock::stop);
        Stopped { message: stopped.message.map(|message| context.redact(&message)), ..stopped }
    }

    pub(crate) fn history(&self) -> &[Executed] {
        &self.history
    }

    /// With the decider's usage.
    pub(crate) fn metrics(&self, decider: &dyn Decider) -> Metrics {
        let (usage, (elapsed, cdp_calls)) = (decider.usage(), self.clock.as_ref().map(Clock::read).unwrap_or_default());
        Metrics {
            actions: self.history.len() as u64,
            decisions: self.decisions,
            stale_decisions: self.stale_decisions,
            model_requests: usage.model_requests,
            text_requests: usage.text_requests,
            input_tokens: usage.input_tokens,
            output_tokens: usage.output_tokens,
            cdp_calls,
            agent_ms: elapsed.as_millis() as u64,
            model_ms: usage.model_time.as_millis() as u64,
        }
    }

    /// Such as a screenshot that failed.
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
