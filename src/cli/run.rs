//! `jev-run PATH…` and `jev-run audit PATH…`: run tasks.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

use clap::value_parser;

use super::browser::BrowserFlags;
use super::exit::{Exit, say};
use super::last_failed::LastFailed;
use crate::decide::DeciderKind;
use crate::event::{Event, Shard};
use crate::report::{self, Claim, Destination};
use crate::spec::{self, Config, Flags, Settings, Task, TraceMode};
use crate::suite::{FailOn, Interrupt, LockFlags, Locks, Plan, Policy, Run, Selection, Venue};

pub(super) const DEFAULT_OUT: &str = "jev-results";
/// More browser contexts than this at a time gain little, and an application under test seldom likes them.
const MOST_DEFAULT_JOBS: usize = 8;
const MOST_RUNS: usize = 1_000_000;

// What a run and an audit share.
#[derive(Clone, Debug, clap::Args)]
pub(super) struct Common {
    /// Task files, folders of them, or globs
    #[arg(value_name = "PATH", required_unless_present = "last_failed")]
    paths: Vec<PathBuf>,
    /// Who chooses the actions [default: auto]
    #[arg(long, value_name = "NAME")]
    decider: Option<DeciderKind>,
    #[command(flatten)]
    pub flags: Flags,
    /// Skip the tasks whose secrets are not set, instead of counting them as errors
    #[arg(long)]
    skip_missing_secrets: bool,

    /// Run only tasks with this tag; give it again for any of several
    #[arg(long = "tag", value_name = "TAG", help_heading = "Selection")]
    tags: Vec<String>,
    /// Run only tasks whose name or file contains this, ignoring case
    #[arg(long = "filter", value_name = "TEXT", help_heading = "Selection")]
    filters: Vec<String>,
    /// Run only the tasks that failed or errored in the run whose reports are in --out
    #[arg(long, help_heading = "Selection")]
    last_failed: bool,
    /// Run the I-th of N even parts of the selection
    #[arg(long, value_name = "I/N", help_heading = "Selection")]
    shard: Option<Shard>,
    /// Run each task N times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..), help_heading = "Selection")]
    repeat: u32,

    /// Tasks at a time [default: the number of cores, 8 at most]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    jobs: Option<NonZeroUsize>,
    /// Further attempts for a task that did not pass [default: 0]
    #[arg(long, value_name = "N", help_heading = "Running")]
    retries: Option<u32>,
    /// Start no more tasks once one has failed or errored
    #[arg(long, help_heading = "Running")]
    fail_fast: bool,
    /// Count these kinds of pass or skip as failures
    #[arg(long, value_name = "KINDS", value_delimiter = ',', help_heading = "Running")]
    fail_on: Vec<FailOn>,

    /// The folder for the reports [default: jev-results]
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// The JUnit file [default: DIR/junit.xml]
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    junit: Option<PathBuf>,
    /// Screenshots: at every step, of a failed attempt's last page, or none [default: failures]
    #[arg(long, value_name = "WHEN", help_heading = "Output")]
    trace: Option<TraceMode>,

    #[command(flatten)]
    pub locks: LockFlags,

    #[command(flatten)]
    pub browser: BrowserFlags,
}

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pub common: Common,
    /// Stay, and run each task again when it or a file that it uses changes
    #[arg(long, conflicts_with = "keep_open", help_heading = "Running")]
    watch: bool,
    /// Write the file of each `screenshot` check that is missing or differs
    #[arg(long, help_heading = "Output")]
    update_screenshots: bool,
    /// After the run, leave the last pages open until Enter is pressed
    #[arg(long, help_heading = "Browser")]
    keep_open: bool,
    #[arg(skip)]
    audit: bool,
}

/// What the arguments name.
pub(super) struct Loaded {
    pub paths: Vec<PathBuf>,
    pub settings: Settings,
    pub tasks: Vec<Arc<Task>>,
    pub last_failed: Option<LastFailed>,
}

impl Common {
    fn load(&self) -> Result<Loaded, Exit> {
        let settings = Settings::load(&self.flags)?;
        let out = self.destination(&settings.config).out;
        let last_failed = self.last_failed.then(|| LastFailed::read(&out)).transpose()?;
        let paths = match last_failed.as_ref().map(LastFailed::files) {
            Some(files) if files.is_empty() => {
                say(format!("No task failed or errored in {}, so none is run.", out.display()));
                return Err(Exit::Passed);
            }
            Some(files) if self.paths.is_empty() => files,
            _ => self.paths.clone(),
        };
        Ok(Loaded { tasks: spec::load(&paths, &settings)?, paths, settings, last_failed })
    }

    pub(super) fn plan(&self, Loaded { tasks, last_failed, .. }: &Loaded) -> Result<Plan, Exit> {
        if tasks.len().saturating_mul(self.repeat as usize) > MOST_RUNS {
            return Err(Exit::BadInput.because(format!("a run holds {MOST_RUNS} tasks at most: lower --repeat")));
        }
        let selection = Selection {
            tags: self.tags.clone(),
            filters: self.filters.clone(),
            repeat: self.repeat,
            shard: self.shard,
        };
        let mut plan = Plan::new(tasks, &selection).ok_or_else(|| self.nothing_selected(tasks))?;
        if let Some(failed) = last_failed {
            plan.retain(|task| failed.includes(task, tasks));
            if plan.is_empty() && self.shard.is_none() {
                let files: Vec<_> = failed.files().iter().map(|file| file.display().to_string()).collect();
                let message = format!("no selected task is among those that last failed: {}", files.join(", "));
                return Err(Exit::BadInput.because(message));
            }
        }
        Ok(plan)
    }

    fn nothing_selected(&self, tasks: &[Arc<Task>]) -> Exit {
        let tags = self.tags.iter().map(|tag| format!("--tag {tag}"));
        let given: Vec<_> = tags.chain(self.filters.iter().map(|text| format!("--filter {text}"))).collect();
        let mut known: Vec<&str> = tasks.iter().flat_map(|task| &task.tags).map(String::as_str).collect();
        known.sort_unstable();
        known.dedup();
        let known = if known.is_empty() { String::new() } else { format!("; their tags are {}", known.join(", ")) };
        let (given, found) = (given.join(" "), tasks.len());
        Exit::BadInput.because(format!("no task is selected by {given} among the {found} found{known}"))
    }

    /// A frozen run asks no model, so it needs no model's settings.
    pub(super) fn decider(&self) -> Option<DeciderKind> {
        if self.locks.frozen { Some(DeciderKind::Local) } else { self.decider }
    }

    pub(super) fn destination(&self, config: &Config) -> Destination {
        let out = self.out.clone().or_else(|| config.out.clone()).unwrap_or_else(|| DEFAULT_OUT.into());
        Destination::new(out, self.junit.clone())
    }
}

impl Args {
    fn policy(&self, config: &Config) -> Policy {
        let common = &self.common;
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_DEFAULT_JOBS);
        let jobs = common.jobs.map(NonZeroUsize::get).or(common.browser.headed.then_some(1)).or(config.jobs);
        Policy {
            jobs: jobs.unwrap_or_else(cores),
            retries: common.retries.or(config.retries).unwrap_or(0),
            fail_fast: common.fail_fast,
            fail_on: common.fail_on.clone(),
            skip_missing_secrets: common.skip_missing_secrets,
            keep_open: self.keep_open,
            audit: self.audit,
            trace: common.trace.or(config.trace).unwrap_or(TraceMode::Failures),
            out: common.destination(config).out,
        }
    }

    /// Runs the plan, writes its reports and closes the venue.
    pub(super) async fn execute(
        &self,
        Loaded { settings, tasks, .. }: &Loaded,
        plan: Plan,
        mut venue: Venue,
        interrupt: Interrupt,
        started: Instant,
    ) -> Result<Exit, Exit> {
        let (policy, destination) = (self.policy(&settings.config), self.common.destination(&settings.config));
        let (events, stream) = mpsc::channel();
        let notices = events.clone();
        venue.notify(move |text| drop(notices.send(Event::Notice(text))));
        venue.updates_screenshots = self.update_screenshots;
        venue.locks = Locks::read(tasks, self.common.locks).map_err(|error| Exit::BadInput.because(error))?;
        let claim = interrupt.or(claim(&destination)).await??;
        let reports = tokio::task::spawn_blocking(move || {
            let _claim = claim;
            report::report(&destination, stream)
        });
        let run = Arc::new(Run { venue, policy, interrupt, events, unwritten: OnceLock::new() });
        let (result, kept) = run.execute(plan, started).await;
        let signal = run.interrupt.received();
        let hold = !kept.is_empty() && signal.is_none();
        if !hold {
            run.venue.close().await;
        }
        let mut unwritten: Vec<String> = run.unwritten.get().cloned().into_iter().collect();
        unwritten.extend(run.venue.locks.unwritten.get().map(|cause| run.venue.redactor.redact(cause).into_owned()));
        match reports.await {
            Ok(errors) => unwritten.extend(errors.iter().map(ToString::to_string)),
            Err(error) => unwritten.push(format!("cannot write the reports: {error}")),
        }
        let exit = Exit::of_run(&result, &unwritten);
        if hold {
            hold_open(&run).await;
            drop(kept);
            run.venue.close().await;
        }
        Ok(signal.map_or(exit, Exit::from))
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Exit> {
    let (started, common) = (Instant::now(), &args.common);
    // Chromium starts only after this, because the files name the secrets that it must not inherit.
    let loaded = common.load()?;
    let plan = common.plan(&loaded)?;
    super::block_on(async {
        let interrupt = Interrupt::listen().map_err(|error| Exit::Error.because(error))?;
        if args.watch {
            return super::watch::watch(args, loaded, interrupt).await;
        }
        let launch = common.browser.launch(&loaded.settings.env);
        let venue = Venue::new(&loaded.tasks, loaded.settings.clone(), common.decider(), launch, drop);
        let venue = venue.map_err(|error| Exit::BadInput.because(error))?;
        args.execute(&loaded, plan, venue, interrupt, started).await
    })
}

pub(super) fn audit(common: &Common) -> Result<Exit, Exit> {
    run(&Args { common: common.clone(), watch: false, update_screenshots: false, keep_open: false, audit: true })
}

/// Waits for its turn while another run has the same folder.
async fn claim(destination: &Destination) -> Result<Claim, Exit> {
    let mut told = false;
    loop {
        if let Some(claim) = destination.claim().map_err(|error| Exit::Error.because(error))? {
            return Ok(claim);
        }
        if !std::mem::replace(&mut told, true) {
            say(format!(
                "waiting for another run that is using {}; each can have its own --out",
                destination.out.display()
            ));
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

/// The end of standard input counts as Enter, so that the flag cannot hang a CI job.
async fn hold_open(run: &Run) {
    say("The last pages stay open. Press Enter to close them.");
    let enter = tokio::task::spawn_blocking(|| std::io::stdin().read_line(&mut String::new()));
    tokio::select! {
        _ = enter => {}
        _ = run.interrupt.wait() => {}
        () = run.browser_closed() => {}
    }
}
