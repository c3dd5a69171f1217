//! Ends a goal that is getting nowhere.

use std::collections::HashMap;

use super::Stopped;
use super::record::Turn;
use crate::event::Stop;
use crate::page::{Action, Executed};

/// Actions in a row that change nothing.
const IDLE_LIMIT: usize = 3;
/// Decisions in a row that are stale.
const STALE_LIMIT: usize = 6;
/// Times that one action may lead from one state of the page to one other.
const CYCLE_LIMIT: usize = 4;

#[derive(Default)]
pub(super) struct Stalls {
    /// The signature of the page that the last action was chosen on.
    before: u64,
    idle: usize,
    stale: usize,
    moves: HashMap<(u64, String, u64), usize>,
}

impl Stalls {
    pub(super) fn note_action(&mut self, signature: u64) {
        (self.before, self.stale) = (signature, 0);
    }

    pub(super) fn note_stale(&mut self, choice: &str, reason: &str) -> Result<(), Stopped> {
        self.stale += 1;
        if self.stale < STALE_LIMIT {
            return Ok(());
        }
        let message =
            format!("{STALE_LIMIT} decisions in a row could not be carried out; the last was {choice}: {reason}");
        Err(Stopped::new(Stop::NoProgress, message))
    }

    /// Then what is in the way may need a moment to pass.
    pub(super) fn keeps_being_refused(&self) -> bool {
        self.stale > 1
    }

    pub(super) fn has_changed(&self, last: &Executed, after: &Turn) -> bool {
        let focus = |page: &crate::page::Observation| page.focused().map(|element| element.id);
        self.before != after.signature
            || last.page.document != after.page.document
            || !last.outcome.dialogs.is_empty()
            || (matches!(last.action, Action::PressKey(_) | Action::Focus(_))
                && focus(&last.page) != focus(&after.page))
    }

    /// For an action that a decider chose, once its outcome is known.
    pub(super) fn judge(&mut self, last: &Executed, after: &Turn) -> Result<(), Stopped> {
        if last.outcome.changed {
            self.idle = 0;
        }
        if last.action == Action::Wait {
            return Ok(());
        }
        self.idle += usize::from(!last.outcome.changed);
        let action = last.action.describe(&last.page);
        if self.idle >= IDLE_LIMIT {
            return Err(Stopped::new(
                Stop::NoProgress,
                format!("{IDLE_LIMIT} actions in a row changed nothing; the last was {action}"),
            ));
        }
        let place = format!("{action} {:?}", last.page.focused().map(|element| element.index));
        let repeats = self.moves.entry((self.before, place, after.signature)).or_default();
        *repeats += 1;
        if *repeats >= CYCLE_LIMIT {
            let message =
                format!("the agent goes in circles: it has done {action} {CYCLE_LIMIT} times on the same page");
            return Err(Stopped::new(Stop::NoProgress, message));
        }
        Ok(())
    }
}
