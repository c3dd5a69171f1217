//! What a session shows, for every tab that has its page open.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;
use tokio::sync::watch;

/// Every clone is the same board.
#[derive(Clone, Default)]
pub(super) struct Board(watch::Sender<Snapshot>);

#[derive(Clone, Default, Serialize)]
pub(super) struct Snapshot {
    /// Grows when the state changes.
    pub revision: u64,
    #[serde(flatten)]
    state: Arc<Value>,
    #[serde(skip)]
    screenshots: Vec<Screenshot>,
}

impl Board {
    /// `screenshots` are those that the state names.
    pub(super) fn show(&self, state: &impl Serialize, screenshots: Vec<Screenshot>) {
        let state = Arc::new(serde_json::to_value(state).unwrap_or_default());
        self.0.send_modify(|latest| {
            if state != latest.state {
                *latest = Snapshot { revision: latest.revision + 1, state, screenshots };
            }
        });
    }

    pub(super) fn latest(&self) -> Snapshot {
        self.0.borrow().clone()
    }

    pub(super) fn jpeg(&self, id: &str) -> Option<Vec<u8>> {
        self.0.borrow().screenshots.iter().find(|screenshot| screenshot.id == id).map(|found| found.jpeg.to_vec())
    }
}

/// Named by its content, so that a page that has not changed is not sent again.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub(super) struct Screenshot {
    id: String,
    #[serde(skip)]
    jpeg: Arc<[u8]>,
}

impl Screenshot {
    pub(super) fn new(jpeg: Arc<[u8]>) -> Self {
        let mut hasher = DefaultHasher::new();
        jpeg.hash(&mut hasher);
        Self { id: format!("{:016x}", hasher.finish()), jpeg }
    }
}
