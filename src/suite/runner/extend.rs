//! Goes on with a task that has ended, by steps that are written as it runs.

use super::{StepRunner, Stride};
use crate::event::AttemptResult;
use crate::spec::Task;
use crate::suite::Halt;
use crate::suite::deadline::Deadline;
use crate::verify::Mark;

impl StepRunner<'_> {
    /// From where it is to its verdict.
    pub(crate) async fn finish(&mut self) -> Result<(), Halt> {
        self.go_on().await;
        while self.pursuit.is_some() {
            self.pursue(Stride::ToTheEnd).await;
        }
        self.halt.clone().map_or(Ok(()), Err)
    }

    /// Does the last step of this task on the page as it is, in the task's whole time, whatever came of those before.
    /// Its checks see the page's activity from `since` on. `result` then has this step alone.
    pub(crate) async fn append(&mut self, task: &Task, since: Mark) -> Result<(), Halt> {
        self.stage.task.steps = task.steps.last().cloned().into_iter().collect();
        self.stage.task.verify.clear();
        (self.result, self.step, self.deadline) = (AttemptResult::default(), 0, Deadline::new(task.timeout));
        (self.pursuit, self.halt, self.unreadable, self.vacuity) = (None, None, None, None);
        self.unconfirmed.clear();
        self.phase = self.open_step().await;
        self.since = since;
        self.finish().await
    }
}
