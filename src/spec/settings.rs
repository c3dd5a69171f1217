//! What a run's flags, environment and config mean for its tasks.

use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use url::Url;

use super::address::is_relative;
use super::document::Document;
use super::error::{InputErrors, Problem, Problems};
use super::form::{Form, Words, web_address};
use super::format::ConfigFile;
use super::located::At;
use super::schema::Format;
use super::scope::{Case, Vars};
use super::source::{self, Source};
use super::{Config, env_file, placeholder};
use crate::text::{Environment, Redactor, Text};

// The flags that bear on reading tasks. Flatten them into a command's arguments.
#[derive(Clone, Debug, Default, clap::Args)]
pub(crate) struct Flags {
    /// What a relative `url` is resolved against
    #[arg(long, value_name = "URL", value_parser = base_url)]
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

fn base_url(text: &str) -> Result<Url, String> {
    web_address(text).ok_or_else(|| format!("expected {}", Url::EXPECTED))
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
    /// Accept a relative `url` without a base URL, which the run itself may be given.
    pub base_url_may_follow: bool,
    pub run_id: String,
    /// The run's. It is told of each one-time code that a task gives out.
    pub redactor: Redactor,
    base_url: Option<Url>,
    today: Option<Date>,
    started: Timestamp,
    config_file: Option<Arc<(Document, At<ConfigFile>)>>,
    flag_vars: Arc<[FlagVar]>,
}

/// A `--var`, as a file with one variable.
type FlagVar = (Document, [(At<String>, At<Words>); 1]);

impl Settings {
    /// Reads the env file and the config, and fixes the run's id and date.
    pub(crate) fn load(flags: &Flags) -> Result<Self, InputErrors> {
        let problems = Problems::default();
        let read = |path: &PathBuf| {
            problems.take(if path.exists() {
                Source::read(&source::locate(path))
            } else {
                Err(source::missing(path, "file"))
            })
        };
        let added = flags.env_file.as_ref().and_then(read).map(|source| env_file::parse(&source, &problems));
        let config = flags.config.clone().or_else(Config::nearest).as_ref().and_then(read);
        let mut settings = Self {
            config: Config::default(),
            env: Environment::of_process().with_file(added.unwrap_or_default()),
            base_url_may_follow: false,
            run_id: placeholder::fresh_id(),
            redactor: Redactor::default(),
            base_url: flags.base_url.clone(),
            today: flags.today,
            started: Timestamp::now(),
            config_file: config.and_then(|source| parse_config(source, &problems)).map(Arc::new),
            flag_vars: flags.vars.iter().map(|(name, value)| flag_var(name, value)).collect(),
        };
        settings.config = settings.read_config(&problems);
        problems.or(settings)
    }

    fn read_config(&self, problems: &Problems) -> Config {
        let case = Case::new(self, problems, &[]);
        self.flag_vars().for_each(|(document, vars)| case.scope(document).check_names(vars));
        self.config_file().map(|(document, file)| Config::read(case.scope(document), file)).unwrap_or_default()
    }

    pub(super) fn config_file(&self) -> Option<(&Document, &ConfigFile)> {
        self.config_file.as_deref().map(|(document, file)| (document, &file.value))
    }

    pub(super) fn flag_vars(&self) -> impl Iterator<Item = (&Document, &Vars)> {
        self.flag_vars.iter().map(|(document, vars)| (document, vars.as_slice()))
    }

    pub(super) fn has_flag_var(&self, name: &str) -> bool {
        self.flag_vars.iter().any(|(_, [(flag, _)])| flag.value == name)
    }

    pub(super) fn today(&self, zone: &TimeZone, clock: Option<Timestamp>) -> Date {
        self.today.unwrap_or_else(|| zone.to_datetime(clock.unwrap_or(self.started)).date())
    }

    pub(super) fn has_base_url(&self) -> bool {
        self.base_url.is_some() || self.config_file().is_some_and(|(_, file)| file.base_url.get().is_some())
    }

    /// The config's is filled in for each case, since it may use the case's variables, or a secret.
    pub(super) fn base_url<'a>(&'a self, case: &'a Case<'a>) -> Option<Text> {
        if let Some(url) = &self.base_url {
            return Some(Text::literal(url.as_str()));
        }
        let (document, file) = self.config_file()?;
        let (scope, written) = (case.scope(document), file.base_url.get()?);
        let url = scope.text(written)?;
        if is_relative(&url) || (url.secrets().is_empty() && web_address(&url.shown()).is_none()) {
            return scope
                .report(&written.span, Problem::new(format!("expected {}, found `{}`", Url::EXPECTED, url.shown())));
        }
        Some(url)
    }
}

/// A config of nothing but comments is as good as none.
fn parse_config(source: Source, problems: &Problems) -> Option<(Document, At<ConfigFile>)> {
    let blank =
        source.text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#') || line == "---");
    let source = if blank { Source::new(source.path, "{}") } else { source };
    let document = Document::parse(source, Format::Config, problems)?;
    let file = document.read(problems)?;
    Some((document, file))
}

fn flag_var(name: &str, value: &str) -> FlagVar {
    let document = Document::of_text(&format!("--var {name}"), &format!("{name}={value}"));
    let span = 0..document.source.text.len();
    let entry = (At { value: name.to_owned(), span: span.clone() }, At { value: Words::new(value.to_owned()), span });
    (document, [entry])
}
