//! What hand.js has reported.

use serde::Deserialize;

use super::world::World;
use crate::page::Gesture;

/// A gesture in the window, whose nodes are still those of its own document.
pub(crate) struct Heard {
    pub(super) world: World,
    pub(super) message: HandMessage,
}

#[derive(Deserialize)]
pub(super) struct HandMessage {
    /// The page was kept from it, and it is still to be done.
    pub held: bool,
    #[serde(flatten)]
    pub gesture: Gesture,
}

impl Heard {
    pub(crate) fn is_held(&self) -> bool {
        self.message.held
    }
}
