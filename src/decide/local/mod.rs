//! The local decider.

use super::{Choice, DecideError, Decider, Decision, Situation};

#[derive(Default)]
pub(crate) struct Local {}

#[async_trait::async_trait]
impl Decider for Local {
    async fn decide(&mut self, situation: Situation<'_>) -> Result<Decision, DecideError> {
        Ok(Decision::certain("local", Choice::Done)) // SKELETON
    }
}
