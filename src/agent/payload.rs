//! What of a goal reaches the page only under conditions: its secrets and files.

use url::Origin;

use super::Stopped;
use crate::browser::Payload;
use crate::event::Stop;
use crate::page::{Action, Goal};
use crate::text::{Secret, Text};

/// `origin` is that of the frame which the action's target is in.
pub(super) fn resolve<'a>(
    action: &Action,
    goal: &'a Goal,
    origin: Option<&str>,
    trusted: &[Origin],
) -> Result<Payload<'a>, Stopped> {
    match action {
        Action::TypeText(_, text) | Action::TypeKeys(_, text) => {
            let secrets: Vec<&Secret> =
                goal.texts().flat_map(Text::secrets).filter(|secret| text.contains(&secret.placeholder())).collect();
            let origin = origin.unwrap_or("null");
            match secrets.first() {
                Some(secret) if !trusted.iter().any(|trusted| trusted.ascii_serialization() == origin) => {
                    Err(Stopped::new(Stop::Blocked, untrusted(secret, origin)))
                }
                _ => Ok(Payload { text: expose(text, &secrets), file: None }),
            }
        }
        Action::Upload(_, name) => match goal.files.iter().find(|file| file.name == *name) {
            Some(file) => Ok(Payload { file: Some(&file.path), ..Payload::default() }),
            None => Err(Stopped::new(Stop::Blocked, format!("the task's `files` has no \"{name}\": add it there"))),
        },
        _ => Ok(Payload::default()),
    }
}

fn untrusted(secret: &Secret, origin: &str) -> String {
    let placeholder = secret.placeholder();
    match origin {
        "null" => format!("{placeholder} was not typed: its field is in a frame that has no origin"),
        _ => format!(
            "{placeholder} was not typed into a frame of {origin}: to allow it, add that to the task's `origins`"
        ),
    }
}

/// In one pass, so that a value which looks like a placeholder stays as it is.
fn expose(text: &str, secrets: &[&Secret]) -> String {
    let Some((secret, others)) = secrets.split_first() else { return text.to_owned() };
    let pieces: Vec<String> = text.split(&secret.placeholder()).map(|piece| expose(piece, others)).collect();
    pieces.join(&secret.to_enter())
}
