//! What a client may name. It reads pages that others wrote, so it gets no secret, variable or file for the asking.

use std::collections::HashSet;
use std::path::Path;

use crate::draft::Draft;
use crate::draft::paths::{is_path, real};
use crate::spec::{Node, Piece, pieces, yaml};
use crate::step;

/// The placeholders of the task that was opened, without their braces.
#[derive(Default)]
pub(super) struct Permit(HashSet<String>);

impl Permit {
    pub(super) fn of(task: &Node) -> Self {
        let declared = task.entry("vars").into_iter().flat_map(|(_, vars)| yaml::entries(vars));
        let mut known: HashSet<String> = declared.map(|(name, _)| name.to_owned()).collect();
        yaml::visit(&mut task.clone(), &mut |_, text| known.extend(placeholders(text)));
        Self(known)
    }

    /// Every task has the date and its ids, which give nothing away.
    pub(super) fn text(&self, text: &str) -> Result<(), String> {
        let is_date = |name: &str| {
            name.strip_prefix("today").is_some_and(|rest| rest.is_empty() || rest.starts_with(['+', '-', ':']))
        };
        let is_known =
            |name: &String| is_date(name) || name == "attempt.id" || name == "run.id" || self.0.contains(name);
        pieces(text).ok_or("a `${` is not closed: add `}`, or write `$${` for a literal `${`")?;
        placeholders(text).find(|name| !is_known(name)).map_or(Ok(()), |name| {
            Err(format!(
                "${{{name}}} is not a placeholder of the opened task: `open` a task file that uses it, or write $${{ for \
                 a literal ${{"
            ))
        })
    }

    /// One that does not parse is refused later, with the reason.
    pub(super) fn sentence(&self, sentence: &str) -> Result<(), String> {
        let mut texts = Vec::new();
        drop(step::parse(sentence).map(|step| step.map_texts(|quoted, _| texts.push(quoted.text.clone()))));
        texts.iter().try_for_each(|text| self.text(text))
    }

    pub(super) fn check(&self, check: &Node) -> Result<(), String> {
        let mut verdict = Ok(());
        yaml::visit(&mut check.clone(), &mut |keys, text| {
            let judge = || {
                if keys.iter().find(|key| *key != "any").is_some_and(|key| key == "script") {
                    return Err("a client may not write a `script` check".to_owned());
                }
                self.text(text)?;
                if !is_path(keys) {
                    return Ok(());
                }
                if text.contains("${") {
                    return Err("a client's path may have no placeholder".to_owned());
                }
                let path = text.replace('\\', "/");
                within_working_folder(Path::new(&path))?;
                if keys.last().is_some_and(|key| key == "use") { Draft::check_name(Path::new(&path)) } else { Ok(()) }
            };
            verdict = std::mem::replace(&mut verdict, Ok(())).and_then(|()| judge());
        });
        verdict
    }
}

fn placeholders(text: &str) -> impl Iterator<Item = String> {
    pieces(text).into_iter().flatten().filter_map(|piece| match piece {
        Piece::Placeholder(inside) => Some(inside.to_owned()),
        Piece::Literal(_) => None,
    })
}

pub(super) fn within_working_folder(path: &Path) -> Result<(), String> {
    match real(path).starts_with(real(Path::new("."))) {
        true => Ok(()),
        false => Err(format!("{} is outside the working folder", path.display())),
    }
}
