//! `jev-run inspect PATH|URL` and `jev-run new URL [FILE]`: a page of their own, to step through a task or write one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::exit::{Exit, say};
use super::mcp::StudioFlags;
use crate::draft::{Draft, Opening, Start};
use crate::inspect::{Recorder, Server, Session, plain};
use crate::report::safe;
use crate::spec::{self, Settings, Task};
use crate::suite::Venue;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A task file; or an address, to write a new task there
    #[arg(value_name = "PATH|URL")]
    path: PathBuf,
    /// Of a file with cases, take the first whose name contains this, ignoring case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    #[command(flatten)]
    page: PageFlags,
}

#[derive(Debug, clap::Args)]
pub(super) struct NewArgs {
    /// Where the task begins: an address, or a path under the base URL or --serve
    url: String,
    /// The task file to write [default: asked for on saving]
    file: Option<PathBuf>,
    /// Serve this folder, as the task's `serve`
    #[arg(long, value_name = "DIR")]
    serve: Option<PathBuf>,
    /// Run this task first and keep its login, as the task's `needs`
    #[arg(long, value_name = "FILE")]
    needs: Option<PathBuf>,
    #[command(flatten)]
    page: PageFlags,
}

#[derive(Debug, clap::Args)]
struct PageFlags {
    /// The loopback port of the page [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    studio: StudioFlags,
}

impl PageFlags {
    /// Starts nothing. A mistake in the deciders' settings is bad input, as it is for a run.
    fn check_deciders(&self, settings: &Settings) -> Result<(), Exit> {
        let venue =
            Venue::new(&[], settings.clone(), self.studio.decider, self.studio.browser.launch(&settings.env), drop);
        venue.map(drop).map_err(|error| Exit::BadInput.because(error))
    }

    async fn listen(&self, doing: &str) -> Result<Server, Exit> {
        let port = self.port.unwrap_or(0);
        let server = Server::bind(port).await;
        let server = server.map_err(|error| Exit::Error.because(format!("cannot listen on port {port}: {error}")))?;
        say(format!("{}. Open this address; Ctrl-C ends it.", safe::printable(doing)));
        drop(writeln!(io::stdout(), "{}", server.address()));
        Ok(server)
    }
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
    let subject = args.path.to_string_lossy();
    let is_file = args.path.exists() || Draft::check_name(&args.path).is_ok();
    if subject.contains("://") || subject == "/" || (subject.starts_with('/') && !is_file) {
        return record(Start { url: subject.into_owned(), ..Start::default() }, None, &args.page);
    }
    let settings = Settings::load(&args.page.studio.flags)?;
    let paths = std::slice::from_ref(&args.path);
    let pick = |tasks: &[Arc<Task>]| pick(tasks, args.filter.as_deref(), &subject);
    let task = pick(&spec::load(paths, &settings)?).map_err(|error| Exit::BadInput.because(error))?;
    let reload = |settings: &Settings| pick(&spec::load(paths, settings).map_err(|errors| plain(&errors))?);
    args.page.check_deciders(&settings)?;
    super::block_on(async {
        let studio = args.page.studio.studio()?;
        let server = args.page.listen(&format!("Inspecting {}", task.name)).await?;
        let served = Session::new(&studio, task, &reload).serve(server).await;
        served?.map(|()| Exit::Passed).map_err(|error| Exit::Error.because(error))
    })
}

pub(super) fn new(NewArgs { url, file, serve, needs, page }: &NewArgs) -> Result<Exit, Exit> {
    record(Start { url: url.clone(), serve: serve.clone(), needs: needs.clone() }, file.as_deref(), page)
}

fn record(start: Start, file: Option<&Path>, page: &PageFlags) -> Result<Exit, Exit> {
    let bad_input = |problem: String| Exit::BadInput.because(problem);
    if let Some(file) = file {
        Draft::check_name(file).map_err(bad_input)?;
        if file.symlink_metadata().is_ok() {
            return Err(bad_input(format!(
                "{} is there already: choose another name, or `inspect` it",
                file.display()
            )));
        }
    }
    let settings = Settings::load(&page.studio.flags)?;
    page.check_deciders(&settings)?;
    Opening::of_start(&start, settings).map_err(bad_input)?;
    super::block_on(async {
        let studio = page.studio.studio()?;
        let server = page.listen("Writing a new task").await?;
        let served = Recorder::new(&studio, start, file, page.studio.browser.may_have_window()).serve(server).await;
        served?.map(|()| Exit::Passed).map_err(|error| Exit::Error.because(error))
    })
}
