//! Gives the scalars of a file their values, for one case of a task.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;
use std::path::PathBuf;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::document::Document;
use super::error::{Problem, Problems};
use super::form::{Form, Words, Written};
use super::located::{At, Key};
use super::placeholder::{self, ATTEMPT_ID, Meaning, Piece};
use super::settings::Settings;
use super::{limits, source, syntax};
use crate::text::{Part, Secret, Text, normalize};

pub(super) type Vars = [(At<String>, At<Words>)];

/// What the files of one case have in common.
pub(super) struct Case<'a> {
    pub settings: &'a Settings,
    pub problems: &'a Problems,
    /// Each variable where it is set most strongly.
    vars: BTreeMap<&'a str, (&'a Document, &'a At<Words>)>,
    today: Cell<Date>,
    /// What is left of [`limits::EXPANDED_BYTES`]; `None` once it is overdrawn.
    pub budget: Cell<Option<usize>>,
    /// With `None` for one that is unset.
    pub secrets: RefCell<BTreeMap<String, Option<Secret>>>,
    pub used_vars: RefCell<HashSet<String>>,
    /// The names that the steps so far have read.
    pub reads: RefCell<Vec<String>>,
    /// Every path that its files name.
    pub paths: RefCell<BTreeSet<PathBuf>>,
    /// No problem is reported meanwhile.
    muted: Cell<bool>,
}

impl<'a> Case<'a> {
    /// `own` is the task's variables, the weakest first.
    pub(super) fn new(settings: &'a Settings, problems: &'a Problems, own: &[(&'a Document, &'a Vars)]) -> Self {
        let config = settings.config_file().map(|(document, config)| (document, config.vars.entries()));
        let layers = config.into_iter().chain(own.iter().copied()).chain(settings.flag_vars());
        let vars = layers
            .flat_map(|(document, vars)| vars.iter().map(move |(name, value)| (name.as_str(), (document, value))));
        Self {
            settings,
            problems,
            vars: vars.collect(),
            today: Cell::new(settings.today(&TimeZone::UTC, None)),
            budget: Cell::new(Some(limits::EXPANDED_BYTES)),
            secrets: RefCell::default(),
            used_vars: RefCell::default(),
            reads: RefCell::default(),
            paths: RefCell::default(),
            muted: Cell::new(false),
        }
    }

    /// `clock` is the page's time, if the task sets it.
    pub(super) fn move_to(&self, zone: &TimeZone, clock: Option<Timestamp>) {
        self.today.set(self.settings.today(zone, clock));
    }

    pub(super) fn today(&self) -> Date {
        self.today.get()
    }

    pub(super) fn scope(&'a self, document: &'a Document) -> Scope<'a> {
        Scope { case: self, document, locals: Some(&[]) }
    }

    pub(super) fn variable(&'a self, name: &str) -> Option<Option<Text>> {
        self.vars.get(name).map(|(document, value)| self.scope(document).var_value(value))
    }

    fn secret(&self, name: &str) -> Secret {
        let secret = self.settings.env.get(name).map(|value| Secret::new(name, value));
        self.secrets.borrow_mut().insert(name.to_owned(), secret.clone());
        secret.unwrap_or_else(|| Secret::new(name, ""))
    }

    fn seed(&self, name: &str) -> Result<Secret, Problem> {
        let seed = self.settings.env.get(name);
        let secret = Secret::seed(name, seed.unwrap_or_default(), &self.settings.redactor).ok_or_else(|| {
            Problem::new(format!("the environment variable {name} is not a Base32 seed"))
                .help("it is the key that a site shows beside its QR code, of the letters A to Z and the digits 2 to 7")
        })?;
        self.secrets.borrow_mut().entry(name.to_owned()).or_insert(seed.map(|_| secret.clone()));
        Ok(secret)
    }

    fn read(&self, name: &str) -> Result<Part, Problem> {
        let reads = self.reads.borrow();
        if reads.iter().any(|read| read == name) {
            return Ok(Part::Read { name: name.to_owned(), value: None });
        }
        Err(Problem::new(format!("no earlier step reads `{name}`"))
            .help("a step's `read` comes last, so its value is for the steps after it and the task's own `verify`")
            .suggest(name, reads.iter().map(String::as_str)))
    }
}

/// Each method that returns `None` for a value that is there has reported why.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub case: &'a Case<'a>,
    pub document: &'a Document,
    /// A flow's or a verifier's own variables. `None` within the value of a variable, which cannot name another.
    pub locals: Option<&'a [(&'a str, Text)]>,
}

impl Scope<'_> {
    pub(super) fn report<T>(&self, span: &Range<usize>, problem: Problem) -> Option<T> {
        if !self.case.muted.get() {
            self.case.problems.add(problem.at(self.document.source.location(span)));
        }
        None
    }

    /// For a key that is not there: it may be one that the schema refused, and so reported already.
    pub(super) fn report_lack<T>(&self, span: &Range<usize>, problem: Problem) -> Option<T> {
        if self.document.damaged { None } else { self.report(span, problem) }
    }

    pub(super) fn text<F>(&self, written: &At<Written<F>>) -> Option<Text> {
        self.spend(&written.span, written.text.len() + limits::VALUE_BYTES)?;
        let pieces =
            placeholder::split(&written.text).map_or_else(|problem| self.report(&written.span, problem), Some)?;
        let parts = pieces.into_iter().map(|piece| match piece {
            Piece::Literal(text) => Some(Part::Literal(text)),
            Piece::Placeholder(inside) => {
                let span = self.span_of(inside, &written.span);
                let part = self.part(inside).unwrap_or_else(|problem| self.report(&span, problem))?;
                self.spend(&written.span, weight(&part)).map(|()| part)
            }
        });
        all(parts).map(Text::new)
    }

    /// Text that ends up in a goal, a field or a check, where losing its end would change the test in silence.
    pub(super) fn whole_text(&self, written: &At<Words>) -> Option<Text> {
        if self.document.cuts.contains(&written.span.end) {
            let problem =
                Problem::new(format!("YAML takes ` #` for the start of a comment, so this is just `{}`", written.text));
            return self.report(
                &written.span,
                problem.help(format!("{}, or a space after a real comment's #", syntax::QUOTE_IT)),
            );
        }
        self.text(written)
    }

    /// The same, for a key that means nothing when it is empty.
    pub(super) fn phrase(&self, written: &At<Words>) -> Option<Text> {
        let text = self.whole_text(written)?;
        if normalize(&text.shown()).is_empty() {
            return self
                .report(&written.span, Problem::new("this text is empty").help("write some text, or remove the key"));
        }
        Some(text)
    }

    pub(super) fn var_value(&self, written: &At<Words>) -> Option<Text> {
        Self { locals: None, ..*self }.whole_text(written)
    }

    pub(super) fn value<F: Form>(&self, written: &At<Written<F>>) -> Option<F> {
        let text = self.without_read(self.text(written)?, &written.span)?;
        if !text.secrets().is_empty() {
            return self.report(&written.span, Problem::new("a secret cannot be used here").help("use ${env.NAME}"));
        }
        let text = text.shown();
        F::parse(&text)
            .or_else(|| self.report(&written.span, Problem::new(format!("expected {}, found `{text}`", F::EXPECTED))))
    }

    /// For a path, a selector, a program or a setting, which no page or reply may choose.
    pub(super) fn without_read(&self, text: Text, span: &Range<usize>) -> Option<Text> {
        let Some(name) = text.unread() else { return Some(text) };
        let problem = Problem::new(format!("`${{read.{name}}}` cannot be used here"));
        self.report(
            span,
            problem.help("a value that was read is data: never a path, a selector, a program or a setting"),
        )
    }

    /// Every variable with its value. Only those that `is_meant` can have a fault or a secret: the others are left out then.
    pub(super) fn variables(&self, is_meant: impl Fn(&str) -> bool) -> Vec<(String, Text)> {
        let locals = self.locals.unwrap_or_default().iter().map(|(name, _)| *name);
        let names: BTreeSet<&str> = locals.chain(self.case.vars.keys().copied()).collect();
        let value = |name: &str| {
            if is_meant(name) {
                return self.variable(name).ok()?;
            }
            let before = (self.case.secrets.take(), self.case.used_vars.take(), self.case.budget.get());
            self.case.muted.set(true);
            let value = self.variable(name).ok().flatten();
            self.case.muted.set(false);
            (*self.case.secrets.borrow_mut(), *self.case.used_vars.borrow_mut()) = (before.0, before.1);
            self.case.budget.set(before.2);
            value.filter(|value| value.secrets().is_empty() && value.unread().is_none())
        };
        names.into_iter().filter_map(|name| Some((name.to_owned(), value(name)?))).collect()
    }

    pub(super) fn given<F: Form>(&self, key: &Key<Written<F>>) -> Option<F> {
        self.value(key.get()?)
    }

    /// Joined to the file's folder. Either slash separates, so that a file works on every system.
    pub(super) fn path(&self, written: &At<Words>) -> Option<PathBuf> {
        let path = self.document.source.folder().join(self.value(written)?.replace('\\', "/"));
        self.case.paths.borrow_mut().insert(path.clone());
        Some(path)
    }

    pub(super) fn file(&self, written: &At<Words>) -> Option<PathBuf> {
        let path = self.path(written)?;
        if path.is_file() {
            Some(source::locate(&path))
        } else {
            self.report(&written.span, source::missing(&path, "file"))
        }
    }

    pub(super) fn check_names(&self, vars: &Vars) {
        for (name, _) in vars {
            if let Err(problem) = placeholder::check_variable_name(name) {
                self.report::<()>(&name.span, problem);
            }
        }
    }

    /// `Ok(None)` when the fault lies in a variable's value, and is reported there.
    fn part(&self, inside: &str) -> Result<Option<Part>, Problem> {
        let (settings, placeholder) = (self.case.settings, format!("${{{inside}}}"));
        let value = match placeholder::meaning(inside) {
            Meaning::Secret(name) => return Ok(Some(Part::Secret(self.case.secret(name)))),
            Meaning::Today(rest) => return placeholder::date(rest, self.case.today()).map(Some),
            Meaning::Variable(name) => match name.split_once('.').filter(|_| !self.declares(name)) {
                Some(("read", name)) => return self.case.read(name).map(Some),
                Some(("totp", name)) => return self.case.seed(name).map(|seed| Some(Part::Secret(seed))),
                _ => self.variable(name)?,
            },
            // Each attempt gets its own later.
            Meaning::RunId | Meaning::AttemptId => Some(Text::literal(&settings.run_id)),
            Meaning::Env(name) => Some(Text::literal(settings.env.get(name).ok_or_else(|| {
                Problem::new(format!("the environment variable {name} is not set"))
                    .help("set it, or add it to an --env-file")
            })?)),
        };
        Ok(value.map(|value| Part::Variable { placeholder, value }))
    }

    fn declares(&self, name: &str) -> bool {
        self.case.vars.contains_key(name) || self.locals.unwrap_or_default().iter().any(|(local, _)| *local == name)
    }

    fn variable(&self, name: &str) -> Result<Option<Text>, Problem> {
        let Some(locals) = self.locals else {
            let problem = Problem::new(format!("a variable's value cannot use `${{{name}}}`"));
            return Err(problem.help(format!(
                "it can use ${{env.NAME}}, ${{secret.NAME}}, ${{today}}, ${{run.id}} and {ATTEMPT_ID}"
            )));
        };
        if let Some((_, value)) = locals.iter().find(|(local, _)| *local == name) {
            return Ok(Some(value.clone()));
        }
        self.case.used_vars.borrow_mut().insert(name.to_owned());
        self.case.variable(name).ok_or_else(|| {
            let qualified = name.split_once('.').map_or(name, |(_, last)| last);
            let forms = ["today", "run.id", "attempt.id"].map(str::to_owned).into_iter();
            let forms: Vec<String> = forms
                .chain(
                    ["env", "secret", "read", "totp"]
                        .map(|kind| format!("{kind}.{qualified}"))
                        .into_iter()
                        .filter(|form| form != name),
                )
                .collect();
            let known = locals.iter().map(|(local, _)| *local).chain(self.case.vars.keys().copied());
            Problem::new(format!("unknown variable `{name}`"))
                .help("add it to `vars` or pass --var; the environment is ${env.NAME}, and `$${` is a literal `${`")
                .suggest(
                    name,
                    known.chain(forms.iter().map(String::as_str).filter(|form| name.contains('.') || *form == "today")),
                )
        })
    }

    fn span_of(&self, inside: &str, value: &Range<usize>) -> Range<usize> {
        let written = format!("${{{inside}}}");
        let found = self.document.source.text.get(value.clone()).and_then(|text| text.find(&written));
        found.map_or(value.clone(), |at| value.start + at..value.start + at + written.len())
    }

    pub(super) fn spend(&self, span: &Range<usize>, bytes: usize) -> Option<()> {
        self.case.budget.set(self.case.budget.get()?.checked_sub(bytes));
        self.case.budget.get().map(drop).or_else(|| {
            let limit = limits::EXPANDED_BYTES >> 20;
            let message = format!(
                "with its cases, flows, verifiers and placeholders written out, the task is over the limit of {limit} MiB"
            );
            self.report(span, Problem::new(message))
        })
    }
}

fn weight(part: &Part) -> usize {
    limits::VALUE_BYTES
        + match part {
            Part::Literal(text) | Part::Date { spelled: text, .. } => text.len(),
            Part::Variable { value, .. } => value.parts().iter().map(weight).sum(),
            Part::Secret(secret) => secret.expose().len(),
            Part::Read { name, .. } => name.len(),
        }
}

/// Unlike `collect`, goes on after a `None`, so that every fault is reported.
pub(super) fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.collect::<Vec<_>>().into_iter().collect()
}
