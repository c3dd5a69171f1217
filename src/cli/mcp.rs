//! `jev-run mcp`: serves a coding agent on standard input and output.

use super::browser::BrowserFlags;
use super::exit::{Exit, say};
use crate::decide::DeciderKind;
use crate::draft::Studio;
use crate::spec::{Flags, Settings};
use crate::suite::Interrupt;

/// The flags of each command in which a task is written.
#[derive(Debug, clap::Args)]
pub(super) struct StudioFlags {
    /// Who chooses the actions for a goal [default: auto]
    #[arg(long, value_name = "NAME")]
    pub decider: Option<DeciderKind>,
    #[command(flatten)]
    pub flags: Flags,
    #[command(flatten)]
    pub browser: BrowserFlags,
}

impl StudioFlags {
    /// Call it inside the runtime.
    pub(super) fn studio(&self) -> Result<Studio, Exit> {
        let (browser, interrupt) =
            (self.browser.clone(), Interrupt::listen().map_err(|error| Exit::Error.because(error))?);
        Ok(Studio::new(self.flags.clone(), self.decider, move |env| browser.launch(env), interrupt, say))
    }
}

pub(super) fn run(args: &StudioFlags) -> Result<Exit, Exit> {
    Settings::load(&args.flags)?;
    super::block_on(async {
        let studio = args.studio()?;
        let served = crate::mcp::serve(&studio, studio.interrupt.wait()).await;
        studio.close().await;
        Ok(served.map_err(|error| Exit::Error.because(error))?.map_or(Exit::Passed, Exit::from))
    })
}
