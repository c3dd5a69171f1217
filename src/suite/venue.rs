//! What the attempts of a run share: the browser, the servers and the deciders.

use std::sync::{Arc, Mutex, PoisonError};

use super::backstage::Backstage;
use super::browsers::Browsers;
use super::locks::Locks;
use super::server::Application;
use super::sites::Sites;
use crate::browser::Launch;
use crate::decide::{DeciderKind, Deciders, KEY_VARIABLES, SettingsError};
use crate::spec::{DeciderName, Settings, Task};
use crate::text::{Redactor, Secret};

pub(crate) struct Venue {
    pub(super) browsers: Browsers,
    pub(super) sites: Sites,
    pub(super) application: Application,
    pub(super) settings: Settings,
    pub deciders: Deciders,
    /// None are read or written unless this is replaced.
    pub locks: Locks,
    /// Knows the secrets of every task, since one task's page may show what another typed.
    pub redactor: Redactor,
    /// `--update-screenshots`.
    pub updates_screenshots: bool,
    /// What is left of the stages that were dropped before their `after`.
    pub(super) debts: Arc<Mutex<Vec<Backstage>>>,
}

impl Venue {
    /// Starts nothing yet. `decider` is the flag, which beats the config.
    /// `notice` is told when the browser has to be started again.
    pub(crate) fn new(
        tasks: &[Arc<Task>],
        settings: Settings,
        decider: Option<DeciderKind>,
        mut launch: Launch,
        notice: impl Fn(String) + Send + Sync + 'static,
    ) -> Result<Self, SettingsError> {
        let decider = decider.unwrap_or(match settings.config.decider {
            None | Some(DeciderName::Auto) => DeciderKind::Auto,
            Some(DeciderName::Local) => DeciderKind::Local,
            Some(DeciderName::Jev) => DeciderKind::Jev,
            Some(DeciderName::Chat) => DeciderKind::Chat,
            Some(DeciderName::LocalThenJev) => DeciderKind::LocalThenJev,
            Some(DeciderName::LocalThenChat) => DeciderKind::LocalThenChat,
        });
        let deciders = Deciders::new(decider, &|name| settings.env.get(name).map(str::to_owned))?;
        let with_needs = tasks.iter().flat_map(|task| std::iter::successors(Some(task), |task| task.needs.as_ref()));
        let mut secrets: Vec<Secret> = with_needs.flat_map(|task| task.secrets.iter().cloned()).collect();
        secrets.sort_by(|a, b| a.name().cmp(b.name()));
        secrets.dedup();
        launch.withheld_env.extend(secrets.iter().map(|secret| secret.name().to_owned()));
        launch.withheld_env.extend(KEY_VARIABLES.iter().map(|&name| name.to_owned()));
        secrets.extend_from_slice(deciders.secrets());
        let redactor = settings.redactor.clone();
        redactor.learn(secrets);
        Ok(Self {
            browsers: Browsers::new(launch, Box::new(notice)),
            sites: Sites::default(),
            application: Application::default(),
            settings,
            deciders,
            locks: Locks::default(),
            redactor,
            updates_screenshots: false,
            debts: Arc::default(),
        })
    }

    /// Replaces the `notice` that it was made with.
    pub(crate) fn notify(&mut self, notice: impl Fn(String) + Send + Sync + 'static) {
        self.browsers.notice = Box::new(notice);
    }

    /// Starts the browser and the config's server side by side. If either fails, each attempt says so.
    pub(crate) async fn start(&self) {
        self.browsers.warm_up().await;
        if let Some(server) = &self.settings.config.server {
            self.application.start(server, &self.settings.env, &self.redactor).await;
        }
    }

    /// Does the `after` of each stage that was dropped without it.
    pub(super) async fn settle_debts(&self) {
        let debts = std::mem::take(&mut *self.debts.lock().unwrap_or_else(PoisonError::into_inner));
        for mut backstage in debts {
            for fault in backstage.clean_up(&mut Vec::new()).await {
                (self.browsers.notice)(self.redactor.redact(&fault).into_owned());
            }
        }
    }

    /// Ends every process that it started. Drop each stage first, so that its `after` is done.
    pub(crate) async fn close(&self) {
        self.settle_debts().await;
        tokio::join!(self.browsers.close(), self.application.stop());
    }
}
