//! One rate limit for all the tasks that share a server.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

/// How far ahead of the steady rate requests may run, so that a short task never waits.
const BURST: Duration = Duration::from_secs(5);

pub(super) struct Limit {
    interval: Duration,
    /// When the next request would go if all were evenly spaced.
    due: Mutex<Instant>,
}

impl Limit {
    pub(super) fn per_minute(requests: u32) -> Self {
        Self { interval: (Duration::from_secs(60) + BURST) / requests, due: Mutex::new(Instant::now()) }
    }

    /// Takes a place in the queue, and returns how long to wait for it.
    pub(super) fn reserve(&self, now: Instant) -> Duration {
        let mut due = self.due.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = now.max(*due);
        *due = slot + self.interval;
        (slot - now).saturating_sub(BURST)
    }

    /// Holds every task back, since the server asked one of them to wait.
    pub(super) fn pause(&self, now: Instant, wait: Duration) {
        let mut due = self.due.lock().unwrap_or_else(PoisonError::into_inner);
        *due = (now + wait + BURST).max(*due);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_holds_no_more_requests_than_the_limit_and_the_first_do_not_wait() {
        let (limit, now) = (Limit::per_minute(1000), Instant::now());
        let waits: Vec<Duration> = (0..3000).map(|_| limit.reserve(now)).collect();
        assert_eq!(waits[50], Duration::ZERO);
        assert_eq!(waits.iter().filter(|wait| **wait < Duration::from_secs(60)).count(), 1000);
    }

    #[test]
    fn a_pause_holds_back_the_next_request() {
        let (limit, now) = (Limit::per_minute(1000), Instant::now());
        limit.pause(now, Duration::from_secs(2));
        assert_eq!(limit.reserve(now), Duration::from_secs(2));
    }
}
