//! Where the page scripts run.

/// Our isolated world in one document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct World {
    pub session: String,
    pub unique_id: String,
    /// As its session numbers it.
    pub number: i64,
    /// Numbers the document among all that this process has seen.
    pub document: u64,
}
