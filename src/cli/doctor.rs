//! `jev-run doctor`: tries the browser and each model server that is set up.

use std::path::PathBuf;

use console::style;

use super::browser::BrowserFlags;
use super::exit::{Exit, answer};
use crate::browser::{Browser, Description, Launch};
use crate::decide::{DeciderKind, Deciders, KEY_VARIABLES, probe_servers};
use crate::report::safe;
use crate::spec::{Flags, Settings};
use crate::suite::Interrupt;

/// `None` for what is not set up.
type Finding = Result<Option<String>, String>;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Read variables that the environment does not set from this file
    #[arg(long, value_name = "FILE")]
    env_file: Option<PathBuf>,
    #[command(flatten)]
    browser: BrowserFlags,
}

pub(super) fn run(args: &Args) -> Result<Exit, Exit> {
    let settings = Settings::load(&Flags { env_file: args.env_file.clone(), ..Flags::default() })?;
    let env = |name: &str| settings.env.get(name).map(str::to_owned);
    let launch = Launch { withheld_env: KEY_VARIABLES.map(str::to_owned).into(), ..args.browser.launch(&settings.env) };
    super::block_on(async {
        let interrupt = Interrupt::listen().map_err(|error| Exit::Error.because(error))?;
        let (browser, servers) = interrupt.or(async { tokio::join!(browser(&launch), probe_servers(&env)) }).await?;
        let auto = Deciders::new(DeciderKind::Auto, &env).map_err(|error| error.to_string());
        let decider = ("decider", auto.map(|deciders| Some(format!("auto picks {}", deciders.describe()))));
        let findings: Vec<_> = browser.into_iter().chain([decider]).chain(servers).collect();
        let lines: String = findings.iter().map(line).collect();
        answer(format!("jev-run {}{}", env!("CARGO_PKG_VERSION"), safe::log(&lines)))?;
        Ok(if findings.iter().all(|(_, finding)| finding.is_ok()) { Exit::Passed } else { Exit::Error })
    })
}

async fn browser(launch: &Launch) -> Vec<(&'static str, Finding)> {
    let describe = async {
        let browser = Browser::start(launch).await?;
        let description = browser.describe().await;
        browser.close().await;
        description
    };
    match describe.await {
        Ok(Description { location, version, sandboxed }) => {
            let sandbox = match sandboxed {
                Some(true) => "on",
                Some(false) if launch.no_sandbox => "off, because of --no-sandbox",
                Some(false) => "off, because Chromium has none for root",
                None => "unknown for a remote browser",
            };
            vec![("browser", Ok(Some(format!("{version} at {location}")))), ("sandbox", Ok(Some(sandbox.to_owned())))]
        }
        Err(error) => vec![("browser", Err(error.to_string()))],
    }
}

fn line((subject, finding): &(&str, Finding)) -> String {
    let (mark, text) = match finding {
        Ok(Some(text)) => (style("ok   ").green(), text.as_str()),
        Ok(None) => (style("-    ").dim(), "not set up"),
        Err(problem) => (style("ERROR").red(), problem.as_str()),
    };
    format!("\n{mark} {subject:<12} {}", safe::printable(text).replace('\n', &format!("\n{:19}", "")))
}
