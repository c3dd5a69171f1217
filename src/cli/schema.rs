//! `jev-run schema`: prints a JSON Schema, for editors.

use super::exit::{Exit, answer};
use crate::replay::Lock;
use crate::spec::Format;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Kind {
    Task,
    Flow,
    Verifier,
    Config,
    Lock,
}

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Of which kind of file
    #[arg(value_name = "KIND", default_value = "task")]
    kind: Kind,
}

pub(super) fn run(args: &Args) -> Result<Exit, Exit> {
    let schema = match args.kind {
        Kind::Task => Format::Task.schema(),
        Kind::Flow => Format::Flow.schema(),
        Kind::Verifier => Format::Verifier.schema(),
        Kind::Config => Format::Config.schema(),
        Kind::Lock => Lock::schema(),
    };
    answer(format!("{schema:#}"))
}
