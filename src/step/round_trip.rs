//! On every page that some tasks pass through, each control's locator fits it alone and survives being written down.
//!
//! `JEV_ROUND_TRIP` takes other tasks than the fixtures and hazards: their paths, and flags such as `--base-url`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Parser;

use super::{Describer, Finder, Locator, Step, parse};
use crate::browser::Launch;
use crate::decide::DeciderKind;
use crate::page::{Observation, Side};
use crate::spec::{self, Flags, Settings, Task};
use crate::suite::{Interrupt, RunnerOptions, Stage, StepRunner, Venue, seed};

#[derive(Parser)]
struct Args {
    paths: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

async fn pages_of(venue: &Venue, task: &Task) -> Vec<Arc<Observation>> {
    let seed = seed(venue, &Interrupt::listen().unwrap(), task).await.unwrap();
    let stage = Stage::open(venue, task, seed.as_ref()).await.map_err(|halt| halt.message).unwrap();
    let options = RunnerOptions { timed: true, screenshots: false, record: Arc::new(|_, _| ()) };
    let (mut runner, mut pages) = (StepRunner::new(venue, stage, options), Vec::new());
    runner.start().await.map_err(|halt| halt.message).unwrap();
    runner.go_on().await;
    while runner.end().is_none() {
        runner.choose().await;
        let Some(proposal) = runner.proposal() else { break };
        pages.push(Arc::clone(&proposal.page));
        // Such a page may hang at its first press.
        if task.tags.iter().any(|tag| tag == "must-fail") {
            break;
        }
        runner.execute().await;
    }
    pages
}

fn any_step(target: Locator, text: String, random: &mut fastrand::Rng) -> Step {
    match random.u8(..6) {
        0 => Step::click(target),
        1 => Step::Type { text, target },
        2 => Step::Set { target, values: vec![text; random.usize(1..3)] },
        3 => Step::Drag { source: target.clone(), side: Side::After, destination: target },
        4 => Step::If { condition: target.clone(), then: Box::new(Step::Tick { target, on: true }) },
        _ => Step::WaitUntilGone(target),
    }
}

/// For each control, what went wrong.
fn faults(page: &Observation, random: &mut fastrand::Rng) -> Vec<Option<String>> {
    let finder = Finder::new(page);
    let controls = page.controls_in(0).filter(|control| !page.outline[control.node].behind);
    let fault = |control: &crate::page::Element| {
        // Which words a locator prefers depends on the goal.
        let text = page.words(random.usize(..page.outline.len())).to_owned();
        let describer =
            Describer { finder: &finder, goal: &text.to_lowercase(), today: jiff::civil::date(2031, 3, 10) };
        let locator = describer.describe(control.into());
        let fits: Vec<_> = finder.resolve(&locator).iter().map(|spot| spot.id).collect();
        let step = any_step(locator, text, random);
        let read = parse(&step.to_string()).map(|step| step.map_texts(|quoted, _| quoted.text.clone()));
        (fits != [control.id] || read.as_ref() != Ok(&step))
            .then(|| format!("{}: {} as `{step}` fits {} and reads as {read:?}", page.url, control.label(), fits.len()))
    };
    controls.map(fault).collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn every_control_is_found_by_its_own_description() {
    let own = ["tasks", "tests/hazards/tasks"].map(|folder| format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
    let given = std::env::var("JEV_ROUND_TRIP").map(|line| line.split(' ').map(str::to_owned).collect());
    let args = Args::parse_from([vec![String::new()], given.unwrap_or(own.to_vec())].concat());
    let settings = Settings::load(&args.flags).unwrap();
    let tasks = spec::load(&args.paths, &settings).unwrap();
    let launch = Launch { executable: std::env::var_os("JEV_BROWSER").map(PathBuf::from), ..Launch::default() };
    let venue = Venue::new(&tasks, settings, Some(DeciderKind::Local), launch, drop).unwrap();
    venue.start().await;
    let (mut seen, mut random, mut outcomes) = (HashSet::new(), fastrand::Rng::with_seed(1), Vec::new());
    for task in &tasks {
        for page in pages_of(&venue, task).await {
            if seen.insert(page.elements.iter().map(|element| element.name.clone()).collect::<Vec<_>>()) {
                outcomes.extend(faults(&page, &mut random));
            }
        }
    }
    venue.close().await;
    println!("{} controls on {} pages", outcomes.len(), seen.len());
    assert!(outcomes.len() > tasks.len());
    let faults: Vec<String> = outcomes.into_iter().flatten().collect();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}
