//! `jev-run merge`: one set of reports from the output folders of several runs.

use std::path::PathBuf;
use std::sync::Arc;

use super::exit::Exit;
use crate::event::{Event, TRACES};
use crate::report::{self, Destination, Merge};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The --out folders of the runs
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the merged reports
    #[arg(long, value_name = "DIR", default_value = super::run::DEFAULT_OUT)]
    out: PathBuf,
    /// The JUnit file [default: DIR/junit.xml]
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Exit, Exit> {
    if let Ok(out) = args.out.canonicalize() {
        let at_risk = |folder: PathBuf| folder == out || folder.starts_with(out.join(TRACES));
        if let Some(folder) = args.folders.iter().find(|folder| folder.canonicalize().is_ok_and(at_risk)) {
            let folder = folder.display();
            return Err(Exit::BadInput.because(format!("--out would overwrite {folder}: merge into another folder")));
        }
    }
    let merge = Merge::read(&args.folders).map_err(|faults| faults.iter().fold(Exit::BadInput, Exit::because))?;
    let destination = Destination::new(args.out.clone(), args.junit.clone());
    let claim = destination.claim().map_err(|error| Exit::Error.because(error))?;
    let _claim = claim.ok_or_else(|| Exit::Error.because(format!("another run is using {}", args.out.display())))?;
    let run = Arc::new(merge.write_traces(&args.out).map_err(|error| Exit::Error.because(error))?);
    let unwritten = report::report(&destination, [Event::RunFinished(run.clone())]);
    Ok(Exit::of_run(&run, &unwritten.iter().map(ToString::to_string).collect::<Vec<_>>()))
}
