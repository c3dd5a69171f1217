//! `jev-run schema`: prints a JSON Schema, for editors.

use super::exit::{Exit, answer};
use crate::spec::Format;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Of which kind of file
    #[arg(value_name = "KIND", default_value = "task")]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result<Exit, Exit> {
    answer(format!("{:#}", args.format.schema()))
}
