//! The moment at which a task's time is up.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::{Halt, millis};
use crate::event::Stop;

/// What a call on the page gets once the task's own time is up.
pub(super) const GRACE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub at: Instant,
    timeout: Duration,
}

impl Deadline {
    pub(super) fn new(timeout: Duration) -> Self {
        Self { at: after(timeout), timeout }
    }

    /// Drops the work at the deadline, and adds the time that it took to `spent_ms`.
    pub(super) async fn bound<T>(
        self,
        when: &str,
        spent_ms: &mut u64,
        work: impl Future<Output = Result<T, Halt>>,
    ) -> Result<T, Halt> {
        let started = Instant::now();
        let done = timeout_at(self.at, work).await;
        *spent_ms += millis(started.elapsed());
        done.unwrap_or_else(|_| Err(Halt::failed(Some(Stop::Timeout), self.ran_out(when))))
    }

    pub(super) fn ran_out(self, when: &str) -> String {
        format!("the task's timeout of {:?} ran out {when}", self.timeout)
    }
}

/// A timeout of centuries must not overflow the clock.
pub(super) fn after(duration: Duration) -> Instant {
    const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);
    Instant::now() + duration.min(YEAR)
}
