//! What a run's flags, environment and config mean for its tasks.

use std::path::PathBuf;

use jiff::civil::Date;
use url::Url;

use super::{Config, InputErrors};
use crate::text::Environment;

// The flags that bear on reading tasks. Flatten them into a command's arguments.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct Flags {
    /// What a relative `url` is resolved against
    #[arg(long, value_name = "URL")]
    pub base_url: Option<Url>,
    /// Set a variable, over the task's and the config's
    #[arg(long = "var", value_name = "K=V", value_parser = assignment)]
    pub vars: Vec<(String, String)>,
    /// The date that ${today} stands for, as YYYY-MM-DD
    #[arg(long, value_name = "DATE")]
    pub today: Option<Date>,
    /// Read variables that the environment does not set from this file
    #[arg(long, value_name = "FILE")]
    pub env_file: Option<PathBuf>,
    /// The config file [default: the nearest jev-run.yaml]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub config: Config,
    /// With `--env-file`. Read every variable from here, never from `std::env`.
    pub env: Environment,
    /// `${run.id}`.
    pub run_id: String,
}

impl Settings {
    /// Reads the env file and the config, and fixes the run's id and date.
    pub(crate) fn load(flags: &Flags) -> Result<Self, InputErrors> {
        todo!()
    }
}
