//! Files that tasks share through `use`: flows and verifiers.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::document::Document;
use super::error::{Problem, Problems};
use super::form::Words;
use super::format::{FlowFile, VerifierFile};
use super::limits;
use super::located::At;
use super::schema::Format;
use super::scope::{Scope, Vars, all};
use super::source::Source;
use crate::text::Text;

pub(super) trait Shared: DeserializeOwned {
    const FORMAT: Format;
    const PLURAL: &str;

    /// Its `params` and its `vars`.
    fn signature(&self) -> (&[At<Words>], &Vars);
}

impl Shared for VerifierFile {
    const FORMAT: Format = Format::Verifier;
    const PLURAL: &str = "verifiers";

    fn signature(&self) -> (&[At<Words>], &Vars) {
        (self.params.items(), self.vars.entries())
    }
}

impl Shared for FlowFile {
    const FORMAT: Format = Format::Flow;
    const PLURAL: &str = "flows";

    fn signature(&self) -> (&[At<Words>], &Vars) {
        (self.params.items(), self.vars.entries())
    }
}

type Parsed<T> = (Document, At<T>);

/// Reads each file once a run.
#[derive(Default)]
pub(super) struct SharedFiles<T>(RefCell<HashMap<PathBuf, Option<Rc<Parsed<T>>>>>);

/// How a file was reached from the task.
#[derive(Clone, Default)]
pub(super) struct Route {
    pub files: Vec<PathBuf>,
    /// Of the first `use`.
    pub line: Option<usize>,
}

impl<T: Shared> SharedFiles<T> {
    /// Whether a task has used this file.
    pub(super) fn holds(&self, path: &Path) -> bool {
        self.0.borrow().contains_key(path)
    }

    /// Reads the file that a `use` names, in a scope that has its arguments.
    pub(super) fn enter<R>(
        &self,
        scope: Scope<'_>,
        written: &At<Words>,
        with: &Vars,
        mut route: Route,
        read: impl FnOnce(Scope<'_>, &T, &Route) -> R,
    ) -> Option<R> {
        scope.spend(&written.span, limits::COSTLY_BYTES)?;
        let path = scope.file(written)?;
        if route.files.contains(&path) || path == scope.document.source.path {
            return scope
                .report(&written.span, Problem::new(format!("a cycle: {}", cycle(&route.files, &path, "uses"))));
        }
        if route.files.len() == limits::USE_DEPTH {
            let message = format!("{} use each other deeper than the limit of {}", T::PLURAL, limits::USE_DEPTH);
            return scope.report(&written.span, Problem::new(message));
        }
        let parsed = self.parse(&path, scope.case.problems)?;
        let (document, file) = &*parsed;
        let locals = arguments(scope, with, written, &parsed)?;
        route.files.push(path);
        Some(read(Scope { document, locals: Some(&locals), ..scope }, file, &route))
    }

    fn parse(&self, path: &Path, problems: &Problems) -> Option<Rc<Parsed<T>>> {
        let parse = || {
            let document = Document::parse(problems.take(Source::read(path))?, T::FORMAT, problems)?;
            let file = document.read(problems)?;
            Some(Rc::new((document, file)))
        };
        self.0.borrow_mut().entry(path.to_owned()).or_insert_with(parse).clone()
    }
}

/// The file's own variables: `with`, then those of its defaults that no `--var` overrides.
fn arguments<'a, T: Shared>(
    scope: Scope<'_>,
    with: &'a Vars,
    path: &At<Words>,
    (document, file): &'a Parsed<T>,
) -> Option<Vec<(&'a str, Text)>> {
    let (params, defaults) = file.signature();
    let params = || params.iter().map(|param| param.text.as_str());
    let declared = || params().chain(defaults.iter().map(|(name, _)| name.as_str()));
    let is_given = |name: &str| with.iter().any(|(given, _)| given.value == name);
    let shared = document.source.path.display();
    scope.check_names(with);
    let given = all(with.iter().map(|(name, value)| {
        if !declared().any(|known| known == name.value)
            && !document.source.text.contains(&format!("${{{}}}", name.value))
        {
            let problem = Problem::new(format!("{shared} has no parameter `{}`", name.value));
            return scope.report(&name.span, problem.help("add it to that file's `params`").suggest(name, declared()));
        }
        Some((name.as_str(), scope.whole_text(value)?))
    }))?;
    let lacking: Vec<&str> = params().filter(|param| !is_given(param)).collect();
    if let [first, ..] = lacking[..] {
        let problem = Problem::new(format!("{shared} needs `{}`", lacking.join("`, `")));
        return scope.report_lack(&path.span, problem.help(format!("add `with: {{ {first}: … }}` under `use`")));
    }
    let inner = Scope { document, ..scope };
    inner.check_names(defaults);
    let defaults = defaults.iter().filter(|(name, _)| !is_given(name) && !scope.case.settings.has_flag_var(name));
    let defaults = all(defaults.map(|(name, value)| Some((name.as_str(), inner.var_value(value)?))))?;
    Some([given, defaults].concat())
}

/// Such as `a.yaml uses b.yaml uses a.yaml`.
pub(super) fn cycle(route: &[PathBuf], again: &Path, verb: &str) -> String {
    let between = route.iter().skip_while(|path| *path != again).skip(1).map(PathBuf::as_path);
    let names: Vec<_> =
        [again].into_iter().chain(between).chain([again]).map(|path| path.display().to_string()).collect();
    names.join(&format!(" {verb} "))
}
