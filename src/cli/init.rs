//! `jev-run init`: writes a first task, a page for it, a config and a guide for coding agents.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::exit::{Exit, answer};
use crate::report::safe;
use crate::spec::{CONFIG_NAME, Format};

const REGISTRATION: &str = r#"To let a coding agent write tasks, add this to its MCP settings, such as .mcp.json:

  { "mcpServers": { "jev-run": { "command": "jev-run", "args": ["mcp"] } } }"#;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The project's folder [default: the working folder]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Exit, Exit> {
    let folder = args.folder.clone().unwrap_or_default();
    let schema = format!("{:#}\n", Format::Task.schema());
    let guide =
        format!("# Writing tasks\n\nThese are the tools of the MCP server `jev-run mcp`.\n\n{}", crate::mcp::GUIDE);
    let files = [
        (CONFIG_NAME, include_str!("starter/config.yaml")),
        ("tasks/example.yaml", include_str!("starter/example.yaml")),
        ("tasks/example-site/index.html", include_str!("starter/index.html")),
        ("tasks/task.schema.json", &schema),
        ("tasks/AGENTS.md", &guide),
    ];
    for (name, content) in files {
        let path = folder.join(name);
        let shown = safe::printable(&path.display().to_string()).to_string();
        let created =
            create(&path, content).map_err(|error| Exit::Error.because(format!("cannot write {shown}: {error}")))?;
        answer(if created { format!("wrote {shown}") } else { format!("kept  {shown}, which is there already") })?;
    }
    let enter = args.folder.as_ref().map(|folder| format!("in {}, ", safe::printable(&folder.display().to_string())));
    answer(format!("\n{REGISTRATION}\n\nNext, {}run: jev-run tasks", enter.unwrap_or_default()))
}

/// Whether the file was new. One that exists is never touched.
fn create(path: &Path, content: &str) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match fs::File::create_new(path) {
        Ok(mut file) => file.write_all(content.as_bytes()).map(|()| true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}
