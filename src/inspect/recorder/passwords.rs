//! The passwords that were typed, which a task has only as placeholders, and which are kept only in memory.

use crate::page::{Element, NodeId};
use crate::text::{Environment, Redactor, Secret};

/// A variable with one of these in its name is meant to hold a secret.
const SECRET_WORDS: [&str; 3] = ["PASS", "SECRET", "TOKEN"];

/// Those that no variable holds, each with the field that it was typed into.
#[derive(Default)]
pub(super) struct Passwords(Vec<(NodeId, Secret)>);

impl Passwords {
    /// Named after a variable that holds it, or else after the field. The redactor knows it from now on.
    pub(super) fn name(&mut self, value: &str, field: &Element, env: &Environment, redactor: &Redactor) -> Secret {
        let is_holder =
            |name: &&str| env.get(name) == Some(value) && SECRET_WORDS.iter().any(|word| name.contains(word));
        let own = self.0.iter().map(|(_, secret)| secret).find(|secret| secret.expose() == value).cloned();
        let secret =
            own.or_else(|| env.names().find(is_holder).map(|name| Secret::new(name, value))).unwrap_or_else(|| {
                let stem = variable_name(&field.name);
                let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
                let secret = Secret::new(names.find(|name| env.get(name).is_none()).unwrap_or(stem), value);
                self.0.push((field.id, secret.clone()));
                secret
            });
        redactor.learn([secret.clone()]);
        secret
    }

    /// Frees the names of those that were typed into this field, unless a sentence still has them.
    pub(super) fn retype(&mut self, field: NodeId, is_used: impl Fn(&str) -> bool) {
        self.0.retain(|(id, secret)| *id != field || is_used(&secret.placeholder()));
    }

    pub(super) fn secrets(&self) -> impl Iterator<Item = &Secret> {
        self.0.iter().map(|(_, secret)| secret)
    }

    /// As if the env file had them.
    pub(super) fn added_to(&self, env: &Environment) -> Environment {
        let own = self.secrets().map(|secret| (secret.name(), secret.expose()));
        let variables: Vec<_> =
            own.chain(env.added()).map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        env.clone().with_file(variables)
    }
}

/// Such as `NEW_PASSWORD`.
fn variable_name(label: &str) -> String {
    let words = label.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let name = words.take(3).collect::<Vec<_>>().join("_").to_uppercase();
    if SECRET_WORDS.iter().any(|word| name.contains(word)) { name } else { "PASSWORD".to_owned() }
}
