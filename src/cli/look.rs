//! `jev-run look URL|TASK`: prints each control of a page as a target that fits it alone.

use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;

use super::browser::BrowserFlags;
use super::exit::{Exit, say};
use super::inspect::pick;
use crate::decide::DeciderKind;
use crate::page::{Goal, Interest, Observation};
use crate::report::safe;
use crate::spec::{self, Flags, Settings, Task};
use crate::step::{Listed, Templates, list};
use crate::suite::{Halt, Interrupt, LockFlags, Locks, RunnerOptions, Stage, StepRunner, Venue, seed};
use crate::text::Text;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// An address, or a task file, whose steps are done first
    #[arg(value_name = "URL|TASK")]
    subject: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Of a file with cases, take the first whose name contains this, ignoring case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Who chooses the actions [default: auto]
    #[arg(long, value_name = "NAME")]
    decider: Option<DeciderKind>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    browser: BrowserFlags,
}

#[derive(Serialize)]
struct Look<'a> {
    url: &'a str,
    title: &'a str,
    controls: Vec<Listed>,
}

pub(super) fn run(args: &Args) -> Result<Exit, Exit> {
    let settings = Settings::load(&args.flags)?;
    let tasks = spec::load_one(&args.subject, &settings)?;
    let task = pick(&tasks, args.filter.as_deref(), &args.subject).map_err(|error| Exit::BadInput.because(error))?;
    // What the page is like is wanted most while the checks are still to be written.
    let mut task = Task::clone(&task);
    (task.verify, task.allow_vacuous) = (Vec::new(), true);
    let task = Arc::new(task);
    let (tasks, launch) = (std::slice::from_ref(&task), args.browser.launch(&settings.env));
    let mut venue =
        Venue::new(tasks, settings, args.decider, launch, say).map_err(|error| Exit::BadInput.because(error))?;
    venue.locks = Locks::read(tasks, LockFlags::default()).map_err(|error| Exit::BadInput.because(error))?;
    super::block_on(async {
        let interrupt = Interrupt::listen().map_err(|error| Exit::Error.because(error))?;
        let looked = interrupt.or(look(&venue, &interrupt, &task)).await;
        venue.close().await;
        let shown = |message: &str| venue.redactor.redact(message).into_owned();
        let (page, goal, halt) = looked?.map_err(|message| Exit::Error.because(shown(&message)))?;
        let look =
            Look { url: &page.url, title: &page.title, controls: list(&page, &Templates::new(&goal, &[]), goal.today) };
        drop(writeln!(io::stdout(), "{}", if args.json { json(&look) } else { table(&look, page.omitted) }));
        Ok(halt.map_or(Exit::Passed, |halt| Exit::Failed.because(shown(&halt.message))))
    })
}

/// The page where the steps end, the last goal, and why they ended early if they did.
async fn look(venue: &Venue, interrupt: &Interrupt, task: &Task) -> Result<(Observation, Goal, Option<Halt>), String> {
    venue.start().await;
    let seed = seed(venue, interrupt, task).await?;
    let stage = Stage::open(venue, task, seed.as_ref()).await.map_err(|halt| halt.message)?;
    let mut runner =
        StepRunner::new(venue, stage, RunnerOptions { timed: true, screenshots: false, record: Arc::new(|_, _| ()) });
    let halt = runner.run().await.err();
    if let Some(halt) = halt.as_ref().filter(|halt| halt.status == crate::event::Status::Error) {
        return Err(halt.message.clone());
    }
    let Stage { task, context, .. } = &mut runner.stage;
    let page = context.observe_settled(&Interest::default()).await.map_err(|error| error.to_string())?;
    let goal = task.steps.iter().rev().find_map(|step| step.goal.clone());
    Ok((page, goal.unwrap_or_else(|| Goal::new(Text::default(), Vec::new(), task.today)), halt))
}

fn json(look: &Look<'_>) -> String {
    serde_json::to_string_pretty(look).unwrap_or_default()
}

fn table(look: &Look<'_>, omitted: usize) -> String {
    let mut lines = vec![format!("{}  {}", look.title, look.url).trim().to_owned()];
    for Listed { target, value, state, .. } in &look.controls {
        let value = value.as_ref().map(|value| format!(" = {}", serde_json::Value::from(value.as_str())));
        let state = (!state.is_empty()).then(|| format!(" ({})", state.join(", ")));
        lines.push(format!("  {target}{}{}", value.unwrap_or_default(), state.unwrap_or_default()));
    }
    lines.extend((omitted > 0).then(|| format!("  … and about {omitted} more, far from the viewport")));
    lines.iter().map(|line| safe::printable(line).to_string()).collect::<Vec<_>>().join("\n")
}
