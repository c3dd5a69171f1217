//! What an attempt does without its page: `http` and `run`, the values that it has read, and `before` and `after`.

mod program;
mod request;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError, Weak};
use std::time::Duration;

use serde_json::Value;
use tokio::time::Instant;
use url::{Origin, Url};

pub(super) use self::request::{body_bytes, exposed};
use super::deadline::Deadline;
use super::page_log::brief;
use super::{Halt, millis};
use crate::browser::CookieJar;
use crate::event::{Exhibit, StepResult};
use crate::spec::{Step, Task, ValueRead, ValueSource};
use crate::text::{Environment, Part, Redactor, Secret, Text, read_placeholder};

/// `after` has this long, or the task's `timeout` again if that is longer.
const LEAST_CLEAN_UP: Duration = Duration::from_secs(30);
/// Of a reply, and of each of a program's two outputs.
const OUTPUT_LIMIT: usize = 16 << 20;
/// A value becomes a part of requests, regexes and the redactor.
const VALUE_LIMIT: usize = 1 << 20;
const WITHHELD: &str = "(not shown: it may hold the secret that was to be read)";

#[derive(Clone)]
pub(super) struct Backstage {
    /// With the values so far filled in.
    pub task: Task,
    pub served: Option<Url>,
    /// Where secrets may go: the start URL's origin, and `origins`.
    pub trusted: Vec<Origin>,
    pub jar: CookieJar,
    pub env: Environment,
    pub redactor: Redactor,
    pub ignore_https_errors: bool,
    pub values: BTreeMap<String, Text>,
    /// `before` has begun, and `after` has not.
    pub owes_clean_up: bool,
    /// Where it goes if it is dropped while it does.
    pub debts: Weak<Mutex<Vec<Self>>>,
}

impl Drop for Backstage {
    fn drop(&mut self) {
        if let Some(debts) = self.debts.upgrade().filter(|_| std::mem::take(&mut self.owes_clean_up)) {
            debts.lock().unwrap_or_else(PoisonError::into_inner).push(self.clone());
        }
    }
}

impl Backstage {
    pub(super) async fn set_up(&mut self, results: &mut Vec<StepResult>) -> Result<(), Halt> {
        self.owes_clean_up = !self.task.after.is_empty();
        for place in 0..self.task.before.len() {
            self.setup_step(&self.task.before[place].clone(), results).await?;
        }
        Ok(())
    }

    /// Does every step of `after` that has the values it needs, whatever becomes of the others. Returns the faults.
    pub(super) async fn clean_up(&mut self, results: &mut Vec<StepResult>) -> Vec<String> {
        self.owes_clean_up = false;
        let (mut faults, deadline) = (Vec::new(), Deadline::new(self.task.timeout.max(LEAST_CLEAN_UP)));
        for place in 0..self.task.after.len() {
            let (mut step, mut unread) = (self.task.after[place].clone(), None);
            step.each_text(&mut |text| unread = unread.take().or_else(|| text.unread().map(read_placeholder)));
            let done = match unread {
                Some(value) => {
                    Err(Halt::error(format!("step {} was left out, since {value} was never read", place + 1)))
                }
                None => deadline.bound("a second time", &mut 0, self.setup_step(&step, results)).await,
            };
            faults.extend(done.err().map(|halt| format!("in `after`: {}", halt.message)));
        }
        faults
    }

    async fn setup_step(&mut self, step: &Step, results: &mut Vec<StepResult>) -> Result<(), Halt> {
        let (started, result) =
            (Instant::now(), results.push_mut(StepResult { name: step.label(), ..StepResult::default() }));
        let done =
            self.call(step, &mut result.exhibits).await.and_then(|()| self.read_output(step, &mut result.exhibits));
        (result.duration_ms, result.message) =
            (millis(started.elapsed()), done.as_ref().err().map(|halt| halt.message.clone()));
        done
    }

    /// The step's `http` and `run`. Secrets in what they got are known to the redactor when it returns.
    pub(super) async fn call(&mut self, step: &Step, exhibits: &mut Vec<Exhibit>) -> Result<(), Halt> {
        let secret_reads = || step.reads.iter().filter(|read| read.secret && !read.source.is_on_page());
        let http = step.http.iter().map(|call| (&call.place, Ok(call)));
        for (place, call) in http.chain(step.run.iter().map(|program| (&program.place, Err(program)))) {
            let got = match call {
                Ok(call) => self.request(call).await,
                Err(program) => program::run(program, &self.env).await,
            };
            let (mut exhibit, fault) =
                got.map_err(|halt| Halt { message: format!("{place}: {}", halt.message), ..halt })?;
            let secrets: Result<Vec<_>, _> = secret_reads()
                .map(|read| {
                    Ok::<_, String>(Secret::read(&read.name, &extract(read, &select(read, output_of(&exhibit))?)?))
                })
                .collect();
            match (secrets, &mut exhibit) {
                (Ok(secrets), _) => self.redactor.learn(secrets),
                (Err(_), Exhibit::Http { body: output, .. } | Exhibit::Run { output, .. }) => {
                    WITHHELD.clone_into(output)
                }
                (Err(_), _) => {}
            }
            let said = match &exhibit {
                Exhibit::Run { errors, .. } if !errors.trim().is_empty() => errors,
                other => output_of(other),
            };
            let fault = fault.map(|fault| match brief(said.trim(), &self.redactor) {
                said if said.is_empty() => format!("{place}: {fault}"),
                said => format!("{place}: {fault}: {said}"),
            });
            exhibits.push(exhibit);
            fault.map_or(Ok(()), |fault| Err(Halt::failed(None, fault)))?;
        }
        Ok(())
    }

    /// Those of the step's reads that are from what [`Self::call`] has left among the exhibits.
    pub(super) fn read_output(&mut self, step: &Step, exhibits: &mut Vec<Exhibit>) -> Result<(), Halt> {
        let output = exhibits.first().map(output_of).unwrap_or_default().to_owned();
        for read in step.reads.iter().filter(|read| !read.source.is_on_page()) {
            let found = match output.as_str() {
                WITHHELD => Err("it, or another secret of this step, is not in the output".to_owned()),
                _ => select(read, &output).and_then(|text| extract(read, &text)),
            };
            let value = found.map_err(|why| {
                unread(read, &format!("{why}; the output is `{}`", brief(output.trim(), &self.redactor)))
            })?;
            exhibits.push(self.keep(read, &value, false));
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, read: &ValueRead, value: &str, secret: bool) -> Exhibit {
        // A secret that the page hands back stays one. And text that looks like a secret's placeholder must not be typed as that secret.
        let disguised = self.task.secrets.iter().any(|secret| value.contains(&secret.placeholder()));
        let text = if secret || read.secret || disguised || self.redactor.finds(value) {
            let secret = Secret::read(&read.name, value);
            self.redactor.learn((!disguised && !self.redactor.finds(value)).then(|| secret.clone()));
            Text::new(vec![Part::Secret(secret)])
        } else {
            Text::literal(value)
        };
        let exhibit = Exhibit::Read { name: read.name.clone(), value: text.shown() };
        self.values.insert(read.name.clone(), text);
        self.task.fill_in(&self.values);
        exhibit
    }
}

fn output_of(exhibit: &Exhibit) -> &str {
    match exhibit {
        Exhibit::Http { body: output, .. } | Exhibit::Run { output, .. } => output,
        _ => "",
    }
}

fn select(read: &ValueRead, output: &str) -> Result<String, String> {
    let ValueSource::Json(pointer) = &read.source else { return Ok(output.trim_end_matches(['\r', '\n']).to_owned()) };
    let json: Value = serde_json::from_str(output).map_err(|_| "it is not JSON")?;
    json.pointer(&pointer.expose()).and_then(as_text).ok_or_else(|| format!("nothing is at {}", pointer.shown()))
}

/// A string as it is, and anything else but null as JSON.
pub(super) fn as_text(value: &Value) -> Option<String> {
    (!value.is_null()).then(|| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

/// Applies `matches`. The error does not quote the text.
pub(super) fn extract(read: &ValueRead, text: &str) -> Result<String, String> {
    let value = match &read.matches {
        Some(pattern) => {
            let regex = pattern.regex().map_err(|_| "the regex is not valid with its placeholders filled in")?;
            let found = regex.captures(text).ok_or("`matches` is not found in it")?;
            found.get(usize::from(found.len() > 1)).map_or("", |group| group.as_str())
        }
        None => text,
    };
    match value.len() {
        _ if value.trim().is_empty() => Err("it is empty".to_owned()),
        length if length > VALUE_LIMIT => Err(format!("it is longer than the limit of {} MiB", VALUE_LIMIT >> 20)),
        _ => Ok(value.to_owned()),
    }
}

pub(super) fn unread(read: &ValueRead, why: &str) -> Halt {
    Halt::failed(None, format!("{}: cannot read `{}`: {why}", read.place, read.name))
}
