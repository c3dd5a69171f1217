//! `jev-run inspect PATH`: steps through one task on a page of its own.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::browser::BrowserFlags;
use super::exit::{Exit, say};
use crate::decide::DeciderKind;
use crate::inspect::{Server, Session};
use crate::report::safe;
use crate::spec::{self, Flags, Settings, Task};
use crate::suite::{Interrupt, Venue};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A task file
    #[arg(value_name = "PATH")]
    path: PathBuf,
    /// Of a file with cases, take the first whose name contains this, ignoring case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// The loopback port of the inspector's page [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Who chooses the actions [default: auto]
    #[arg(long, value_name = "NAME")]
    decider: Option<DeciderKind>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    browser: BrowserFlags,
}

/// The first case whose name contains the filter. `path` is where they are from.
pub(super) fn pick(tasks: &[Arc<Task>], filter: Option<&str>, path: &str) -> Result<Arc<Task>, String> {
    let wanted = filter.unwrap_or_default();
    let fits = |task: &&Arc<Task>| task.name.to_lowercase().contains(&wanted.to_lowercase());
    let task = tasks.iter().find(fits).ok_or_else(|| {
        let names: Vec<&str> = tasks.iter().map(|task| task.name.as_str()).collect();
        format!("no task's name contains \"{wanted}\": there is {}", names.join("; "))
    })?;
    if tasks.iter().filter(fits).any(|other| other.file != task.file) {
        return Err(format!("{path} holds several tasks: name one task file"));
    }
    let chain = std::iter::successors(Some(task), |task| task.needs.as_ref());
    match chain.flat_map(|task| &task.unset_secrets).next() {
        Some(name) => Err(format!("the secret {name} is not set: set that environment variable")),
        None => Ok(task.clone()),
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Exit> {
    let settings = Settings::load(&args.flags)?;
    let paths = std::slice::from_ref(&args.path);
    let pick = |tasks: &[Arc<Task>]| pick(tasks, args.filter.as_deref(), &args.path.to_string_lossy());
    let task = pick(&spec::load(paths, &settings)?).map_err(|error| Exit::BadInput.because(error))?;
    let reload = || {
        let tasks =
            spec::load(paths, &settings).map_err(|errors| console::strip_ansi_codes(&errors.to_string()).into_owned());
        pick(&tasks?)
    };
    let launch = args.browser.launch(&settings.env);
    let venue = Venue::new(std::slice::from_ref(&task), settings.clone(), args.decider, launch, say);
    let venue = venue.map_err(|error| Exit::BadInput.because(error))?;
    super::block_on(async {
        let interrupt = Interrupt::listen().map_err(|error| Exit::Error.because(error))?;
        let port = args.port.unwrap_or(0);
        let server = Server::bind(port).await;
        let server = server.map_err(|error| Exit::Error.because(format!("cannot listen on port {port}: {error}")))?;
        say(format!("Inspecting {}. Open this address; Ctrl-C ends it.", safe::printable(&task.name)));
        drop(writeln!(io::stdout(), "{}", server.address()));
        let served = interrupt.or(server.serve(Session::new(&venue, &interrupt, task, &reload))).await;
        venue.close().await;
        served?.map_err(|error| Exit::Error.because(error))?;
        Ok(Exit::Passed)
    })
}
