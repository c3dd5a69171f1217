//! What one decider has spent, kept true even when a deadline drops a request in flight.

use std::time::{Duration, Instant};

use serde_json::Value;

use crate::decide::Usage;

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Decision,
    Text,
}

pub(super) struct Meter {
    pub usage: Usage,
    started: Instant,
    /// What the latest call waited for, and what had gone wrong with it.
    waiting: String,
    failure: Option<String>,
    /// The length of the latest call, until its caller has seen it end.
    unfinished: Option<Duration>,
}

impl Meter {
    pub(super) fn new() -> Self {
        Self {
            usage: Usage::default(),
            started: Instant::now(),
            waiting: String::new(),
            failure: None,
            unfinished: None,
        }
    }

    pub(super) fn call(&mut self, purpose: Purpose) -> Call<'_> {
        self.failure = None;
        Call { meter: self, purpose, started: Instant::now() }
    }

    pub(super) fn finish(&mut self) {
        self.unfinished = None;
    }

    /// A deadline can fall during any call. It is the provider's fault if that call had already failed once, or took
    /// most of the goal's time.
    pub(super) fn stall(&self) -> Option<String> {
        let long = self.unfinished? * 2 > self.started.elapsed();
        self.failure.clone().or_else(|| long.then(|| self.waiting.clone()))
    }
}

/// One request with its retries.
pub(super) struct Call<'a> {
    meter: &'a mut Meter,
    purpose: Purpose,
    started: Instant,
}

impl Call<'_> {
    pub(super) fn wait(&mut self, reason: String) {
        self.meter.waiting = reason;
    }

    pub(super) fn send(&mut self, silence: String) {
        self.wait(silence);
        match self.purpose {
            Purpose::Decision => self.meter.usage.model_requests += 1,
            Purpose::Text => self.meter.usage.text_requests += 1,
        }
    }

    pub(super) fn fail(&mut self, problem: String) {
        self.meter.failure = Some(problem);
    }

    /// Takes System One's names and OpenAI's.
    pub(super) fn count_tokens(&mut self, usage: &Value) {
        let count = |names: [&str; 2]| names.iter().find_map(|name| u32::try_from(usage[name].as_u64()?).ok());
        self.meter.usage.input_tokens += count(["input_tokens", "prompt_tokens"]).map_or(0, u64::from);
        self.meter.usage.output_tokens += count(["output_tokens", "completion_tokens"]).map_or(0, u64::from);
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        let took = self.started.elapsed();
        self.meter.usage.model_time += took;
        self.meter.unfinished = Some(took);
    }
}
