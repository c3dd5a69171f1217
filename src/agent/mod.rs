//! The loop: observe, decide, guard, act.

mod commit;
mod payload;
mod record;
mod refusal;
mod stall;
mod steps;

pub(crate) use record::{describe, rows};

use std::sync::Arc;
use std::time::Instant;

use url::Origin;

use self::commit::Underway;
use self::record::{ActionSource, Stopwatch, Turn};
use self::stall::Stalls;
use self::steps::Steps;
use crate::browser::{BrowserError, Context, Scrolled};
use crate::decide::{Choice, DecideError, Decider, Decision, Situation};
use crate::event::{Metrics, StepRecord, Stop};
use crate::page::{Executed, Goal, Interest, Observation};
use crate::step::{PastStep, Patience, Progress, Record, Templates};

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// Steps that act, and single actions; decisions are capped at twice that.
    pub max_steps: u64,
    pub patience: Patience,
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
    /// How the page was moved to show the target.
    pub scrolled: Scrolled,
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

/// Works on one goal. It borrows the context and the decider for each call only, so that a caller can
/// read the page between calls. It has no clock: the caller drops the future at its deadline, and can
/// still read the history and the metrics.
pub(crate) struct Agent {
    goal: Goal,
    rules: Rules,
    trace: Box<dyn FnMut(StepRecord) + Send>,
    history: Vec<Executed>,
    steps: Steps,
    stalls: Stalls,
    /// The last observation.
    page: Arc<Observation>,
    /// Only a decision on it can be acted on, and only once.
    turn: Option<Turn>,
    underway: Option<Underway>,
    /// When the last action was done and where it came from, until the observation after it.
    acted: Option<(Instant, ActionSource)>,
    decisions: u64,
    /// Those of the decisions that the decider made action by action.
    choices: u64,
    stale_decisions: u64,
    clock: Option<Stopwatch>,
    warnings: Vec<String>,
}

impl Agent {
    /// `trace` is called for each decision, before the next observation.
    pub(crate) fn new(
        goal: Goal,
        templates: Templates,
        rules: Rules,
        trace: Box<dyn FnMut(StepRecord) + Send>,
    ) -> Self {
        Self {
            steps: Steps::new(&goal, templates, rules.patience),
            goal,
            rules,
            trace,
            history: Vec::new(),
            stalls: Stalls::default(),
            page: Arc::default(),
            turn: None,
            underway: None,
            acted: None,
            choices: 0,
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
        loop {
            let mut turn = self.observe(context, decider.interest(self.steps.done.len())).await?;
            self.clock.get_or_insert_with(|| Stopwatch::start(context.call_counter()));
            let screenshots = self.rules.screenshots;
            let deciding = async {
                let start = Instant::now();
                (self.decide(&mut turn, decider).await, start.elapsed())
            };
            let picturing = async { if screenshots { context.screenshot().await } else { Ok(None) } };
            let ((decision, took), mut screenshot) = tokio::join!(deciding, picturing);
            let Some(decision) = decision? else {
                self.steps.note_wait();
                // A wait ends at any change, which a restless page always has.
                let (changed, ()) =
                    tokio::join!(context.wait_for_change(), tokio::time::sleep(self.steps.timer().waited / 16));
                changed?;
                continue;
            };
            turn.timings.decide_ms = record::milliseconds(took);
            // The action would scroll to its target anyway, but too late for the picture.
            if let Some(target) = turn.target_of(&decision.choice).filter(|target| screenshots && !target.in_view)
                && let Ok(scrolled) = context.reveal(target).await
            {
                (turn.scrolled, screenshot) = (scrolled, context.screenshot().await);
            }
            match screenshot {
                Ok(jpeg) => turn.screenshot = jpeg.map(Arc::from),
                Err(error) => self.warnings.push(context.redact(&format!("a screenshot failed: {error}"))),
            }
            let proposal = Proposal { decision, page: Arc::clone(&turn.page), scrolled: turn.scrolled.clone() };
            self.decisions += 1;
            self.turn = Some(turn);
            return Ok(proposal);
        }
    }

    /// Reads the page, and judges the last action by it.
    async fn observe(&mut self, context: &mut Context, interest: Interest) -> Result<Turn, Stopped> {
        self.turn = None;
        let interest = Interest { mentions: self.goal.mentions(), ..interest };
        let turn = Turn::new(context.observe(&interest).await?, &self.goal);
        self.page = Arc::clone(&turn.page);
        self.rules.check_origins(context)?;
        match (self.acted.take(), self.history.last_mut()) {
            (Some((acted_at, source)), Some(last)) => {
                last.outcome.took = acted_at.elapsed();
                last.outcome.changed = self.stalls.has_changed(last, &turn);
                if source == ActionSource::Decider {
                    self.stalls.judge(last, &turn)?;
                }
            }
            (None, Some(last)) if self.steps.at_work().is_some() => {
                last.outcome.changed |= self.stalls.has_changed(last, &turn)
            }
            _ => {}
        }
        Ok(turn)
    }

    /// The next action of the step at work; once that is confirmed, the decider's. `None` to wait.
    async fn decide(&mut self, turn: &mut Turn, decider: &mut dyn Decider) -> Result<Option<Decision>, Stopped> {
        self.steps.drop_untouched();
        if let Some((step, failure)) = self.steps.snapped_back(&turn.page) {
            return Ok(Some(self.refusal(step, &failure.reason)));
        }
        loop {
            match self.steps.drive(&turn.page, &self.history) {
                Progress::Done => {}
                Progress::Wait => return Ok(None),
                Progress::Act(action) => return Ok(self.steps.decision(turn.aim(&action, ActionSource::Driver))),
                Progress::Failed(failure) if decider.takes_over(&failure) => self.steps.abandon(),
                Progress::Failed(failure) => {
                    return Ok(self.steps.at_work().map(|step| self.refusal(step, &failure.reason)));
                }
            }
            self.check_budget()?;
            let mut decision = decider.decide(self.situation(turn)).await?;
            decision.choice = match std::mem::replace(&mut decision.choice, Choice::Pause) {
                Choice::Pause => return Ok(None),
                Choice::Step(order) => {
                    self.steps.begin(*order, decision, &turn.page, self.history.len());
                    continue;
                }
                Choice::Look(action) => {
                    return Ok(Some(decision.again(Choice::Act(turn.aim(&action, ActionSource::Search)))));
                }
                Choice::Blocked(reason) => Choice::Blocked(refusal::with_recent_steps(reason, self.record())),
                choice => choice,
            };
            self.choices += 1;
            return Ok(Some(decision));
        }
    }

    fn situation<'a>(&'a self, turn: &'a Turn) -> Situation<'a> {
        let (steps, timer) = (&self.steps.done[..], self.steps.timer());
        Situation {
            goal: &self.goal,
            page: &turn.page,
            space: &turn.space,
            history: &self.history,
            steps,
            timer,
            resume: None,
        }
    }

    fn check_budget(&self) -> Result<(), Stopped> {
        let cap = self.rules.max_steps.saturating_mul(2);
        let idle =
            self.steps.done.iter().filter(|step| step.actions.is_empty() && step.written.is_none()).count() as u64;
        match self.choices.max(idle) < cap {
            true => Ok(()),
            false => {
                Err(Stopped::new(Stop::StepLimit, format!("the goal was not done in {cap} decisions: see `max_steps`")))
            }
        }
    }

    fn refusal(&self, step: &PastStep, reason: &str) -> Decision {
        let message = refusal::with_recent_steps(refusal::of_step(step, reason, self.record()), self.record());
        Decision { clause: step.clause.clone(), ..Decision::certain(step.by, Choice::Blocked(message)) }
    }

    fn finish(&mut self, context: &Context, stopped: Stopped) -> Stopped {
        self.clock.iter_mut().for_each(Stopwatch::stop);
        Stopped { message: stopped.message.map(|message| context.redact(&message)), ..stopped }
    }

    /// What was done so far.
    pub(crate) fn record(&self) -> Record<'_> {
        let Self { goal, history, steps, page, .. } = self;
        Record { goal, templates: &steps.templates, history, steps: &steps.done, page }
    }

    /// With the decider's usage.
    pub(crate) fn metrics(&self, decider: &dyn Decider) -> Metrics {
        let (usage, (elapsed, cdp_calls)) =
            (decider.usage(), self.clock.as_ref().map(Stopwatch::read).unwrap_or_default());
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
