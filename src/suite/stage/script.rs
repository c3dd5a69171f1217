//! A task's scripts, and the values that it reads from the page.

use serde_json::{Map, Value};

use super::Stage;
use crate::browser::Returned;
use crate::event::Exhibit;
use crate::page::Evidence;
use crate::spec::{Entries, PageScript, ValueRead, ValueSource};
use crate::suite::Halt;
use crate::suite::backstage::{as_text, extract};
use crate::suite::page_log::brief;
use crate::text::Text;
use crate::verify::{self, Verdict};

const LEFT: &str = "the page was replaced before it had ended";

impl Stage {
    /// The outer error is the browser's, the inner one the script's. `None` if the page was replaced meanwhile.
    async fn call(&self, script: &PageScript) -> Result<Result<Option<Option<Value>>, String>, Halt> {
        // A secret is handed over only to a script that names it.
        let is_given = |(name, text): &&(String, Text)| {
            text.unread().is_none() && (text.secrets().is_empty() || PageScript::spells(&script.source, name))
        };
        let object = |entries: &Entries| {
            entries
                .iter()
                .filter(is_given)
                .map(|(name, text)| (name.clone(), text.expose().into()))
                .collect::<Map<_, _>>()
        };
        let arguments = [("vars", object(&script.vars).into()), ("read", object(&script.read).into())];
        let has_secret =
            script.vars.iter().chain(&script.read).filter(is_given).any(|(_, text)| !text.secrets().is_empty());
        Ok(
            match self
                .context
                .run_script(&script.source, &arguments, has_secret.then_some(&self.backstage.trusted))
                .await?
            {
                Returned::Value(value) => Ok(Some(value)),
                Returned::Left => Ok(None),
                Returned::Threw(error) => Err(format!("it threw {}", brief(&error, self.redactor()))),
                Returned::Withheld(origin) => Err(format!(
                    "it uses a secret, and was not run on {origin}: to allow it, add that to the task's `origins`"
                )),
            },
        )
    }

    /// A step's `script`, which may well leave the page.
    pub(in crate::suite) async fn act_by_script(&mut self, script: &PageScript) -> Result<Option<Exhibit>, Halt> {
        self.context.begin_script().await?;
        let returned = self
            .call(script)
            .await?
            .map_err(|why| Halt::failed(None, format!("{}: the script failed: {why}", script.place)))?;
        self.context.finish_script().await?;
        self.stayed_within_origins()?;
        Ok(returned.flatten().map(|value| Exhibit::Script { result: value.to_string() }))
    }

    pub(super) async fn check_by_script(&self, script: &PageScript) -> Result<Verdict, Halt> {
        Ok(self.call(script).await?.and_then(|returned| match returned.ok_or(LEFT)? {
            Some(Value::Bool(true)) => Ok(()),
            Some(other) => Err(format!("it returned {}", brief(&other.to_string(), self.redactor()))),
            None if script.source.contains("return") => Err("it returned undefined".to_owned()),
            None => Err("it returned undefined: it is a function's body, and needs `return`".to_owned()),
        }))
    }

    /// The value with whether it is a password, or why there is none.
    pub(in crate::suite) async fn find_value(
        &self,
        read: &ValueRead,
        evidence: &Evidence,
    ) -> Result<Result<(String, bool), String>, Halt> {
        let plain = |text: String| (text, false);
        let found = match &read.source {
            ValueSource::Element(filter) => {
                verify::element_text(filter, read.matches.as_ref(), evidence, self.redactor()).map(plain)
            }
            ValueSource::Field(label) => verify::field_value(label, evidence, self.redactor()),
            ValueSource::Script(script) => self.call(script).await?.and_then(|returned| {
                Ok(plain(returned.ok_or(LEFT)?.as_ref().and_then(as_text).ok_or("it returned nothing")?))
            }),
            ValueSource::Url | ValueSource::Json(_) | ValueSource::Output => Ok(plain(evidence.url.clone())),
        };
        Ok(match found {
            Ok((text, password)) => match extract(read, &text) {
                Ok(value) => Ok((value, password)),
                Err(why) if read.secret || password || text.is_empty() => Err(why),
                Err(why) => Err(format!("{why}: `{}`", brief(&text, self.redactor()))),
            },
            // What was seen instead may be the secret.
            Err(_) if read.secret => Err("it was not found exactly once, and what was is not shown".to_owned()),
            Err(why) => Err(why),
        })
    }
}
