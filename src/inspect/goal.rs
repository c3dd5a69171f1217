//! A goal as the user retyped it.

use crate::spec::{Piece, Task, pieces};
use crate::text::{Part, Text};

/// The placeholders that a task's goals and inputs use, and its secrets, with their values in this attempt.
pub(super) struct Placeholders(Vec<(String, Part)>);

impl Placeholders {
    pub(super) fn of(task: &Task) -> Self {
        let goals = task.steps.iter().filter_map(|step| step.goal.as_ref());
        let texts = goals.flat_map(|goal| goal.inputs.iter().map(|input| &input.text).chain([&goal.text]));
        let parts = texts.flat_map(Text::parts).cloned().chain(task.secrets.iter().cloned().map(Part::Secret));
        let filled = parts.filter(|part| !matches!(part, Part::Literal(_)));
        Self(filled.map(|part| (Text::new(vec![part.clone()]).template(), part)).collect())
    }

    pub(super) fn fill(&self, typed: &str) -> Result<Text, String> {
        let part = |piece| match piece {
            Piece::Literal(text) => Ok(Part::Literal(text)),
            Piece::Placeholder(inside) => {
                let written = format!("${{{inside}}}");
                self.0.iter().find(|(known, _)| *known == written).map(|(_, part)| part.clone()).ok_or_else(|| {
                    format!("the task's goals and inputs do not use {written}: put this goal in the file and restart")
                })
            }
        };
        let pieces = pieces(typed).ok_or("a `${` is not closed: add `}`, or write `$${` for a literal `${`")?;
        pieces.into_iter().map(part).collect::<Result<_, _>>().map(Text::new)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_retyped_goal_is_kept_as_typed_or_refused(typed in r"(\$\{city\}|\$\$\{|[${}é a]){0,12}") {
            let city = Part::Variable { placeholder: "${city}".to_owned(), value: Text::literal("Lisbon") };
            match Placeholders(vec![("${city}".to_owned(), city)]).fill(&typed) {
                Ok(text) => prop_assert_eq!(text.template(), typed),
                Err(_) => prop_assert!(typed.replace("$${", "").replace("${city}", "").contains("${"), "refused for no reason"),
            }
        }
    }
}
