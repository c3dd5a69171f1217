//! Lists of checks, with the verifier files that they `use` written out.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::check::{Check, CheckKind};
use super::document::Document;
use super::error::{Problem, Problems};
use super::form::Words;
use super::format::{CheckFile, Checks, VerifierFile};
use super::located::{At, Key};
use super::schema::Format;
use super::scope::{Scope, all};
use super::source::Source;
use super::{limits, read_check};
use crate::text::Text;

type Verifier = (Document, At<VerifierFile>);

/// Reads each verifier file once a run.
#[derive(Default)]
pub(super) struct Verifiers(RefCell<HashMap<PathBuf, Option<Rc<Verifier>>>>);

/// How a list of checks was reached from the task.
#[derive(Clone, Default)]
struct Route {
    files: Vec<PathBuf>,
    /// Of the first `use`.
    line: Option<usize>,
}

impl Verifiers {
    pub(super) fn checks(&self, scope: Scope<'_>, list: &Key<Checks>) -> Vec<Check> {
        self.list(scope, list, &Route::default()).concat()
    }

    /// Whether a task has used this file as a verifier.
    pub(super) fn holds(&self, path: &Path) -> bool {
        self.0.borrow().contains_key(path)
    }

    /// The checks that each item stands for.
    fn list(&self, scope: Scope<'_>, list: &Key<Checks>, route: &Route) -> Vec<Vec<Check>> {
        list.get().iter().flat_map(|list| &list.0).filter_map(|item| self.item(scope, item, route)).collect()
    }

    fn item(&self, scope: Scope<'_>, item: &At<CheckFile>, route: &Route) -> Option<Vec<Check>> {
        read_check::one_check(scope, item)?;
        let location = scope.document.source.location(&item.span);
        let line = route.line.unwrap_or(location.line);
        let kind = match (item.verifier.get(), item.any.get()) {
            (Some(path), _) => return self.expand(scope, item, path, Route { line: Some(line), ..route.clone() }),
            (_, Some(_)) => CheckKind::Any(self.list(scope, &item.any, route)),
            _ => read_check::single(scope, item)?,
        };
        Some(vec![Check { kind, line, location, used: route.line.is_some() }])
    }

    fn expand(&self, scope: Scope<'_>, item: &CheckFile, written: &At<Words>, mut route: Route) -> Option<Vec<Check>> {
        scope.spend(&written.span, limits::COSTLY_BYTES)?;
        let path = scope.file(written)?;
        if route.files.contains(&path) || path == scope.document.source.path {
            return scope
                .report(&written.span, Problem::new(format!("a cycle: {}", cycle(&route.files, &path, "uses"))));
        }
        if route.files.len() == limits::USE_DEPTH {
            let message = format!("verifiers use each other deeper than the limit of {}", limits::USE_DEPTH);
            return scope.report(&written.span, Problem::new(message));
        }
        let verifier = self.read(&path, scope.case.problems)?;
        let (document, file) = &*verifier;
        let locals = arguments(scope, item, written, &verifier)?;
        route.files.push(path);
        Some(self.list(Scope { document, locals: Some(&locals), ..scope }, &file.verify, &route).concat())
    }

    fn read(&self, path: &Path, problems: &Problems) -> Option<Rc<Verifier>> {
        let read = || {
            let document = Document::parse(problems.take(Source::read(path))?, Format::Verifier, problems)?;
            let file = document.read(problems)?;
            Some(Rc::new((document, file)))
        };
        self.0.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }
}

/// The verifier's own variables: `with`, then those of its defaults that no `--var` overrides.
fn arguments<'a>(
    scope: Scope<'_>,
    item: &'a CheckFile,
    path: &At<Words>,
    (document, file): &'a Verifier,
) -> Option<Vec<(&'a str, Text)>> {
    let (with, defaults) = (item.with.entries(), file.vars.entries());
    let params = || file.params.items().iter().map(|param| param.text.as_str());
    let declared = || params().chain(defaults.iter().map(|(name, _)| name.as_str()));
    let is_given = |name: &str| with.iter().any(|(given, _)| given.value == name);
    let verifier = document.source.path.display();
    scope.check_names(with);
    let given = all(with.iter().map(|(name, value)| {
        if !declared().any(|known| known == name.value)
            && !document.source.text.contains(&format!("${{{}}}", name.value))
        {
            let problem = Problem::new(format!("{verifier} has no parameter `{}`", name.value));
            return scope.report(&name.span, problem.help("add it to that file's `params`").suggest(name, declared()));
        }
        Some((name.as_str(), scope.whole_text(value)?))
    }))?;
    let lacking: Vec<&str> = params().filter(|param| !is_given(param)).collect();
    if let [first, ..] = lacking[..] {
        let problem = Problem::new(format!("{verifier} needs `{}`", lacking.join("`, `")));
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
