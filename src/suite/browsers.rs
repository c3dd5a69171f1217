//! The run's browser: started when it is first wanted, again if it dies, and with the next context ready.

use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::Mutex;
use tokio::task::JoinHandle;

use crate::browser::{Browser, BrowserError, Context, ContextOptions, Launch};

/// After so many failed starts in a row, the remaining tasks get the same error at once.
const STARTS: usize = 2;

pub(super) struct Browsers {
    pub launch: Launch,
    state: Mutex<BrowserSlot>,
    more_to_come: AtomicBool,
    pub notice: Box<dyn Fn(String) + Send + Sync>,
}

#[derive(Default)]
struct BrowserSlot {
    browser: Option<Browser>,
    /// A task of its own, so that a signal cannot drop a browser that is half started.
    starting: Option<JoinHandle<Result<Browser, BrowserError>>>,
    failed_starts: Vec<BrowserError>,
    spare: Option<Spare>,
}

struct Spare {
    options: ContextOptions,
    context: JoinHandle<Result<Context, BrowserError>>,
}

impl Spare {
    fn fits(&self, wanted: &ContextOptions) -> bool {
        // The redactor is the same for the whole run.
        let ContextOptions { viewport, locale, timezone, accept_dialogs, emulation, storage, redactor: _ } =
            &self.options;
        (viewport, locale, timezone, accept_dialogs, emulation, storage)
            == (
                &wanted.viewport,
                &wanted.locale,
                &wanted.timezone,
                &wanted.accept_dialogs,
                &wanted.emulation,
                &wanted.storage,
            )
    }
}

impl Browsers {
    pub(super) fn new(launch: Launch, notice: Box<dyn Fn(String) + Send + Sync>) -> Self {
        Self { launch, state: Mutex::default(), more_to_come: AtomicBool::new(false), notice }
    }

    /// Starts the browser and does not wait for it.
    pub(super) async fn warm_up(&self) {
        self.state.lock().await.starting.get_or_insert_with(|| self.start());
    }

    /// Whether it is worth having a context ready. A window that nobody uses yet would only get in the way.
    pub(super) fn expect_more(&self, more: bool) {
        self.more_to_come.store(more && !self.launch.headed, Ordering::Relaxed);
    }

    /// A context that nothing has used.
    pub(super) async fn open(&self, options: &ContextOptions) -> Result<Context, BrowserError> {
        let (browser, spare) = {
            let state = &mut *self.state.lock().await;
            (self.running(state).await?, state.spare.take().filter(|spare| spare.fits(options)))
        };
        let ready = match spare {
            Some(spare) => spare.context.await.ok().and_then(Result::ok),
            None => None,
        };
        let opened = match ready {
            Some(context) => Ok(context),
            None => browser.open(options.clone()).await,
        };
        if browser.is_alive() {
            return opened;
        }
        // The task has done nothing yet, so the browser's death need not cost it.
        let browser = self.running(&mut *self.state.lock().await).await?;
        browser.open(options.clone()).await
    }

    /// Opens a context in the background, on the guess that the next task is like the one that has these options.
    pub(super) async fn prepare(&self, options: &ContextOptions) {
        let state = &mut *self.state.lock().await;
        if let (Some(browser), None) = (state.browser.clone(), &state.spare)
            && self.more_to_come.load(Ordering::Relaxed)
        {
            let wanted = options.clone();
            let context = tokio::spawn(async move { browser.open(wanted).await });
            state.spare = Some(Spare { options: options.clone(), context });
        }
    }

    pub(super) async fn is_alive(&self) -> bool {
        self.state.lock().await.browser.as_ref().is_some_and(Browser::is_alive)
    }

    pub(super) async fn close(&self) {
        let BrowserSlot { mut browser, starting, spare, .. } = std::mem::take(&mut *self.state.lock().await);
        if let Some(starting) = starting {
            browser = starting.await.ok().and_then(Result::ok);
        }
        if let Some(spare) = spare {
            spare.context.abort();
        }
        if let Some(browser) = browser {
            browser.close().await;
        }
    }

    async fn running(&self, state: &mut BrowserSlot) -> Result<Browser, BrowserError> {
        if let Some(browser) = &state.browser {
            if browser.is_alive() {
                return Ok(browser.clone());
            }
            browser.close().await;
            (state.browser, state.spare) = (None, None);
            let again = if self.launch.cdp_url.is_some() { "connecting to it again" } else { "starting another" };
            (self.notice)(format!("the browser is gone; {again}"));
        }
        if let Some(error) = state.failed_starts.get(STARTS - 1) {
            return Err(error.clone());
        }
        let started = state.starting.get_or_insert_with(|| self.start()).await;
        state.starting = None;
        let started = started.unwrap_or_else(|error| Err(BrowserError::Launch(error.to_string())));
        match &started {
            Ok(browser) => (state.browser, state.failed_starts) = (Some(browser.clone()), Vec::new()),
            Err(error) => state.failed_starts.push(error.clone()),
        }
        started
    }

    fn start(&self) -> JoinHandle<Result<Browser, BrowserError>> {
        let launch = self.launch.clone();
        tokio::spawn(async move { Browser::start(&launch).await })
    }
}
