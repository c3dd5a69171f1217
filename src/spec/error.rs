//! What is wrong with a run's input.

/// All of a run's input errors: exit status 2. `Display` renders each at its line, like a compiler,
/// in colour when standard error takes it.
#[derive(Debug, thiserror::Error)]
#[error("SKELETON")]
pub(crate) struct InputErrors {}
