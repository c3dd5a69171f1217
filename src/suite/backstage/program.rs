//! A step's `run`.

use std::process::Stdio;
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;
use tokio::time::timeout;

use super::OUTPUT_LIMIT;
use crate::decide::KEY_VARIABLES;
use crate::event::{Attachment, Exhibit};
use crate::spec::Program;
use crate::suite::Halt;
use crate::text::{Environment, Text};

/// Something that the program has left running may hold its output open.
const DRAIN: Duration = Duration::from_millis(500);

/// Ends a program with all that it started, when it is given up at a deadline or a signal.
struct Group(Option<u32>);

impl Drop for Group {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(id) = self.0 {
            let _ = nix::sys::signal::killpg(
                nix::unistd::Pid::from_raw(id.cast_signed()),
                nix::sys::signal::Signal::SIGKILL,
            );
        }
    }
}

/// With what is wrong about how it ended, if anything is.
pub(super) async fn run(program: &Program, env: &Environment) -> Result<(Exhibit, Option<String>), Halt> {
    let name = &program.name;
    let is_option = |argument: &&Text| argument.read_values().any(|value| value.expose().starts_with('-'));
    if let Some(argument) = program.arguments.iter().find(is_option) {
        let message =
            format!("{name} was not run: {} begins with `-`, and could be taken for an option", argument.template());
        return Err(Halt::failed(None, message));
    }
    let failed = |error: std::io::Error| Halt::error(format!("cannot run {name}: {error}"));
    let folder = std::path::absolute(&program.folder).map_err(failed)?;
    let executable = which::which_in(name, env.get("PATH"), &folder).map_err(|_| {
        let hint = match folder.join(name).is_file() {
            true if name.contains('/') => "it is not executable",
            true => "for the file beside the task, start its name with ./",
            false if name.contains(' ') => "no shell splits it, so give each argument as an item of the list",
            false => "there is no such program",
        };
        Halt::error(format!("cannot run {name}: {hint}"))
    })?;
    let mut command = Command::new(executable);
    command.args(program.arguments.iter().map(Text::expose)).current_dir(&folder).envs(env.added()).kill_on_drop(true);
    for key in KEY_VARIABLES {
        command.env_remove(key);
    }
    #[cfg(unix)]
    command.process_group(0);
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(failed)?;
    let (mut group, mut output, mut errors) = (Group(child.id()), Vec::new(), Vec::new());
    let status = {
        let reading =
            futures::future::join(collect(child.stdout.take(), &mut output), collect(child.stderr.take(), &mut errors));
        let mut reading = std::pin::pin!(reading);
        tokio::select! {
            _ = &mut reading => child.wait().await,
            status = child.wait() => {
                drop(timeout(DRAIN, reading).await);
                status
            }
        }
    };
    let status = status.map_err(failed)?;
    group.0 = None;
    if output.len().max(errors.len()) > OUTPUT_LIMIT {
        return Err(Halt::error(format!("{name} printed more than the limit of {} MiB", OUTPUT_LIMIT >> 20)));
    }
    let text = |bytes: &[u8]| console::strip_ansi_codes(&Attachment::text_of(bytes)).into_owned();
    let command = [name.clone()].into_iter().chain(program.arguments.iter().map(Text::shown)).collect();
    let exhibit = Exhibit::Run { command, status: status.code(), output: text(&output), errors: text(&errors) };
    Ok((exhibit, (!status.success()).then(|| format!("{name} ended with {status}"))))
}

/// Past the limit the pipe is closed, which ends most programs.
async fn collect(pipe: Option<impl AsyncRead + Unpin>, bytes: &mut Vec<u8>) {
    if let Some(pipe) = pipe {
        let _ = pipe.take(OUTPUT_LIMIT as u64 + 1).read_to_end(bytes).await;
    }
}
