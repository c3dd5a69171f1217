//! Arguments in, exit status out.

mod browser;
mod check;
mod doctor;
mod exit;
mod init;
mod inspect;
mod last_failed;
mod look;
mod mcp;
mod merge;
mod run;
mod schema;
mod watch;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::Exit;

/// Those that the first release took for paths.
const LATER_COMMANDS: [&str; 4] = ["audit", "look", "mcp", "new"];

/// Runs browser tests written in plain language in a real Chromium, and checks the result with code
#[derive(Parser)]
#[command(name = "jev-run", version, arg_required_else_help = true, args_override_self = true, max_term_width = 120)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, disable_help_subcommand = true)]
#[command(after_help = "Exit status: 0 passed, 1 a task failed, 2 bad usage or input, 3 an error and no failure.")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Validate task files, and run nothing
    Check(check::Args),
    /// Prove that tasks can fail: run each, then again without its last action and with each write refused
    Audit(Box<run::Common>),
    /// Write a first task, a page for it and a config
    Init(init::Args),
    /// Print the JSON Schema of task, flow, verifier, config or lock files
    Schema(schema::Args),
    /// Try the browser and each model server that is set up
    Doctor(doctor::Args),
    /// Join the reports of several shards into one set
    Merge(merge::Args),
    /// Write a task by doing it on the page
    New(inspect::NewArgs),
    /// Step through a task on a live page that shows what the agent sees and chooses
    Inspect(inspect::Args),
    /// Print each control of a page as a target for `do`
    Look(look::Args),
    /// Let a coding agent write tasks: a Model Context Protocol server on standard input and output
    Mcp(mcp::StudioFlags),
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let cli = Cli::parse_from(arguments());
    match &cli.command {
        None => status(run::run(&cli.run)),
        Some(Command::Check(args)) => status(check::run(args)),
        Some(Command::Audit(args)) => status(run::audit(args)),
        Some(Command::Init(args)) => status(init::run(args)),
        Some(Command::Schema(args)) => status(schema::run(args)),
        Some(Command::Doctor(args)) => status(doctor::run(args)),
        Some(Command::Merge(args)) => status(merge::run(args)),
        Some(Command::New(args)) => status(inspect::new(args)),
        Some(Command::Inspect(args)) => status(inspect::run(args)),
        Some(Command::Look(args)) => status(look::run(args)),
        Some(Command::Mcp(args)) => status(mcp::run(args)),
    }
}

/// A folder of tasks that was there before a command of its name goes on being run.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let name = arguments.get(1).and_then(|first| LATER_COMMANDS.into_iter().find(|name| first == name));
    if let Some(name) = name.filter(|name| crate::spec::holds_tasks(Path::new(name))) {
        exit::say(format!(
            "Running the tasks in the folder `{name}`. For the command of that name, work from another folder."
        ));
        arguments[1] = Path::new(".").join(name).into();
    }
    arguments
}

/// `Err` is a command that ended early, having said why.
fn status(exit: Result<Exit, Exit>) -> ExitCode {
    exit.unwrap_or_else(|early| early).into()
}

fn block_on(work: impl Future<Output = Result<Exit, Exit>>) -> Result<Exit, Exit> {
    let runtime = tokio::runtime::Runtime::new().map_err(|error| Exit::Error.because(error))?;
    let exit = runtime.block_on(work);
    // Dropping it would wait for a read of standard input.
    runtime.shutdown_background();
    exit
}
