//! SIGINT, SIGTERM and SIGHUP, as something to wait for.

use std::io;

use tokio::sync::watch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    Interrupt,
    #[cfg_attr(not(unix), expect(dead_code))]
    Terminate,
    #[cfg_attr(not(unix), expect(dead_code))]
    Hangup,
}

impl Signal {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Interrupt => "SIGINT",
            Self::Terminate => "SIGTERM",
            Self::Hangup => "SIGHUP",
        }
    }
}

/// Cheap to clone. Once one exists, the signals no longer end the process.
#[derive(Clone)]
pub(crate) struct Interrupt(watch::Receiver<Vec<Signal>>);

impl Interrupt {
    pub(crate) fn listen() -> io::Result<Self> {
        let (sender, receiver) = watch::channel(Vec::new());
        let next = next_signal()?;
        tokio::spawn(async move {
            let first = next.await;
            let again = next_signal();
            sender.send_replace(vec![first]);
            let Ok(again) = again else { return };
            sender.send_replace(vec![first, again.await]);
        });
        Ok(Self(receiver))
    }

    pub(crate) fn received(&self) -> Option<Signal> {
        self.0.borrow().first().copied()
    }

    pub(crate) async fn wait(&self) -> Signal {
        self.nth(0).await
    }

    /// A second signal, which says not to wait for the clean-up that the first began.
    pub(super) async fn repeated(&self) -> Signal {
        self.nth(1).await
    }

    async fn nth(&self, place: usize) -> Signal {
        let signal = self.0.clone().wait_for(|signals| signals.len() > place).await.ok().map(|signals| signals[place]);
        match signal {
            Some(signal) => signal,
            None => std::future::pending().await,
        }
    }

    /// Drops the work when a signal comes.
    pub(crate) async fn or<T>(&self, work: impl Future<Output = T>) -> Result<T, Signal> {
        tokio::select! {
            biased;
            signal = self.wait() => Err(signal),
            value = work => Ok(value),
        }
    }
}

#[cfg(unix)]
fn next_signal() -> io::Result<impl Future<Output = Signal>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hangup = (!ignores_hangup()).then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => Signal::Interrupt,
            _ = terminate.recv() => Signal::Terminate,
            Some(()) = async { hangup.as_mut()?.recv().await } => Signal::Hangup,
        }
    })
}

/// As under `nohup`, whose purpose a handler would defeat.
#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads a signal's disposition")]
fn ignores_hangup() -> bool {
    use nix::libc::{SIG_IGN, SIGHUP, sigaction};

    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills it in.
    unsafe {
        let mut current: sigaction = std::mem::zeroed();
        sigaction(SIGHUP, std::ptr::null(), &raw mut current) == 0 && current.sa_sigaction == SIG_IGN
    }
}

#[cfg(windows)]
fn next_signal() -> io::Result<impl Future<Output = Signal>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c};

    let (mut interrupt, mut cancel) = (ctrl_c()?, ctrl_break()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => Signal::Interrupt,
            _ = cancel.recv() => Signal::Interrupt,
        }
    })
}
