//! How a call on the browser can fail.

/// Its messages are not redacted yet.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum BrowserError {
    /// No browser could be found, started or reached; the message says what to do.
    #[error("{0}")]
    Launch(String),
    /// The browser or the renderer died, or refused a call: status `error`.
    #[error("{0}")]
    Failed(String),
    /// The URL could not be loaded: status `error`.
    #[error("{0}")]
    Unreachable(String),
    /// The page no longer answers: stop `timeout`.
    #[error("{0}")]
    Hung(String),
}

/// Why something was not done.
#[derive(Debug)]
pub(crate) enum Interruption {
    /// The page is no longer as it was decided on, for this reason.
    Stale(String),
    Failed(BrowserError),
}

impl From<BrowserError> for Interruption {
    fn from(error: BrowserError) -> Self {
        Self::Failed(error)
    }
}

impl From<Interruption> for BrowserError {
    fn from(interruption: Interruption) -> Self {
        match interruption {
            Interruption::Stale(reason) => Self::Failed(format!("the browser refused a call: {reason}")),
            Interruption::Failed(error) => error,
        }
    }
}

pub(super) fn stale<T>(reason: &str) -> Result<T, Interruption> {
    Err(Interruption::Stale(reason.to_owned()))
}

pub(super) fn browser_gone() -> BrowserError {
    BrowserError::Failed("the browser has gone away".to_owned())
}

pub(super) fn hung() -> BrowserError {
    BrowserError::Hung("the page does not answer: one of its scripts may be in an endless loop".to_owned())
}
