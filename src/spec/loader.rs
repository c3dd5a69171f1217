//! Reads task files into their cases, and links each to the task that it needs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::Document;
use super::error::{InputErrors, Problem, Problems, nearest};
use super::form::Words;
use super::format::{FlowFile, Options, TaskFile};
use super::located::At;
use super::read_task::TaskReader;
use super::schema::Format;
use super::scope::{Case, Scope, Vars};
use super::shared::{self, SharedFiles};
use super::source::Source;
use super::verifier::Verifiers;
use super::{Settings, Task, find, limits, tree};

/// The tasks of these files, folders and globs, one for each case, in order and each once.
/// A task that is both listed and needed is the same `Arc`. Finding no file is an error.
pub(crate) fn load(paths: &[PathBuf], settings: &Settings) -> Result<Vec<Arc<Task>>, InputErrors> {
    let problems = Problems::default();
    let files = find::task_files(paths, settings.config.file.as_deref(), &problems);
    let mut loader = Loader::new(settings, &problems);
    let (mut tasks, mut without_url) = (Vec::new(), Vec::new());
    for path in files {
        match problems.take(Source::read(&path)) {
            Some(source) if lacks_url(&source) => without_url.push(source),
            Some(source) => tasks.extend(loader.file(source)),
            None => {}
        }
    }
    // A flow or a verifier may lie among the tasks that use it. Any other file without a `url` is a task that lacks one.
    without_url.retain(|source| !loader.verifiers.holds(&source.path) && !loader.flows.holds(&source.path));
    tasks.extend(without_url.into_iter().flat_map(|source| loader.file(source)));
    problems.or(tasks)
}

/// The cases of a task file; or, for an address, a task that only opens it.
pub(crate) fn load_one(subject: &str, settings: &Settings) -> Result<Vec<Arc<Task>>, InputErrors> {
    let is_path = Path::new(subject).is_file() || find::is_yaml(Path::new(subject));
    if !subject.contains("://") && is_path {
        return load(&[subject.into()], settings);
    }
    let (problems, url) = (Problems::default(), serde_json::Value::from(subject));
    let source = Source::new("URL".into(), &format!("url: {url}\nverify: [no_page_errors: true]\n"));
    let tasks = Loader::new(settings, &problems).file(source);
    problems.or(tasks)
}

/// The cases of a task that is not written yet, as if it were in this file.
pub(crate) fn load_text(path: &Path, text: &str, settings: &Settings) -> Result<Vec<Arc<Task>>, InputErrors> {
    let problems = Problems::default();
    let tasks = Loader::new(settings, &problems).file(Source::new(path.to_owned(), text));
    problems.or(tasks)
}

/// The files that [`load`] would begin with. None is read.
pub(crate) fn task_files(paths: &[PathBuf], settings: &Settings) -> Result<Vec<PathBuf>, InputErrors> {
    let problems = Problems::default();
    let files = find::task_files(paths, settings.config.file.as_deref(), &problems);
    problems.or(files)
}

/// A file's text, with `\n` for every line break.
pub(crate) fn read_text(path: &Path) -> Result<Arc<str>, InputErrors> {
    let problems = Problems::default();
    let text = problems.take(Source::read(path)).map(|source| source.text);
    problems.or(text.unwrap_or_default())
}

/// Any YAML, for those who rewrite it. Its spans hold for a text whose line breaks are `\n`.
pub(crate) fn read_tree(name: &str, text: &str) -> Result<tree::Node, InputErrors> {
    let (problems, source) = (Problems::default(), Source::new(name.into(), text));
    let root = problems.take(tree::parse(&source, &problems)).map(|tree| tree.root);
    problems.or(root.unwrap_or(tree::Node { span: 0..0, shape: tree::Shape::List(Vec::new()) }))
}

fn lacks_url(source: &Source) -> bool {
    let plainly_has_one = source.text.lines().any(|line| line.starts_with("url:"));
    !plainly_has_one && tree::parse(source, &Problems::default()).is_ok_and(|tree| tree.root.entry("url").is_none())
}

struct Loader<'a> {
    settings: &'a Settings,
    problems: &'a Problems,
    verifiers: Verifiers,
    flows: SharedFiles<FlowFile>,
    done: HashMap<PathBuf, Vec<Arc<Task>>>,
    /// The files being read, each needed by the one before.
    open: Vec<PathBuf>,
}

impl<'a> Loader<'a> {
    fn new(settings: &'a Settings, problems: &'a Problems) -> Self {
        let (verifiers, flows, done, open) = Default::default();
        Self { settings, problems, verifiers, flows, done, open }
    }

    fn file(&mut self, source: Source) -> Vec<Arc<Task>> {
        let path = source.path.clone();
        if !self.done.contains_key(&path) {
            self.open.push(path.clone());
            let tasks = self.cases(source).unwrap_or_default();
            self.open.pop();
            self.done.insert(path.clone(), tasks);
        }
        self.done[&path].clone()
    }

    fn cases(&mut self, source: Source) -> Option<Vec<Arc<Task>>> {
        let document = Document::parse(source, Format::Task, self.problems)?;
        let (file, options) = (document.read::<TaskFile>(self.problems)?, document.read::<Options>(self.problems)?);
        let (mut tasks, mut budget) = (Vec::new(), Some(limits::EXPANDED_BYTES));
        for (key, overrides) in self.problems.take(keyed_cases(&document, &file))? {
            let case =
                Case::new(self.settings, self.problems, &[(&document, file.vars.entries()), (&document, overrides)]);
            case.budget.set(budget);
            let scope = case.scope(&document);
            let (verifiers, flows) = (&self.verifiers, &self.flows);
            let mut task = TaskReader { scope, file: &file, options: &options, verifiers, flows }.read(key);
            task.needs = file.needs.get().and_then(|written| self.needed(scope, written));
            check_vars(scope, file.vars.entries(), overrides);
            for (name, secret) in case.secrets.take() {
                match secret {
                    Some(secret) => task.secrets.push(secret),
                    None => task.unset_secrets.push(name),
                }
            }
            task.paths = case.paths.take().into_iter().collect();
            tasks.push(Arc::new(task));
            budget = Some(case.budget.get()?);
        }
        Some(tasks)
    }

    fn needed(&mut self, scope: Scope<'_>, written: &At<Words>) -> Option<Arc<Task>> {
        let path = scope.file(written)?;
        let refuse = |problem| scope.report(&written.span, problem);
        if self.open.contains(&path) {
            return refuse(Problem::new(format!("a cycle: {}", shared::cycle(&self.open, &path, "needs"))));
        }
        let too_long =
            || Problem::new(format!("tasks need each other deeper than the limit of {}", limits::NEEDS_DEPTH));
        if self.open.len() > limits::NEEDS_DEPTH {
            return refuse(too_long());
        }
        match self.tasks_of(&path).as_slice() {
            [] => None,
            [task] if std::iter::successors(Some(task), |task| task.needs.as_ref()).count() > limits::NEEDS_DEPTH => {
                refuse(too_long())
            }
            [task] => Some(task.clone()),
            cases => {
                let problem =
                    Problem::new(format!("{} has {} cases, and only one can be needed", path.display(), cases.len()));
                refuse(problem.help("give the one that is meant a file of its own"))
            }
        }
    }

    fn tasks_of(&mut self, path: &Path) -> Vec<Arc<Task>> {
        match self.done.get(path) {
            Some(tasks) => tasks.clone(),
            None => self.problems.take(Source::read(path)).map(|source| self.file(source)).unwrap_or_default(),
        }
    }
}

/// Each case's key and variables; one without either for a file that has no `cases`.
fn keyed_cases<'a>(document: &Document, file: &'a TaskFile) -> Result<Vec<(String, &'a Vars)>, Problem> {
    let cases = file.cases.items();
    if let Some(extra) = cases.get(limits::CASES) {
        let message = format!("there are {} cases, over the limit of {}", cases.len(), limits::CASES);
        return Err(document.problem(&extra.span, message).help("split the file"));
    }
    let (mut keyed, mut seen) = (Vec::new(), HashSet::new());
    for case in cases {
        let key =
            case.0.iter().map(|(name, value)| format!("{}={}", name.value, value.text)).collect::<Vec<_>>().join(", ");
        if !seen.insert(key.clone()) {
            return Err(document
                .problem(&case.span, "this case repeats an earlier one")
                .help("remove it; --repeat runs a task again"));
        }
        keyed.push((key, case.0.as_slice()));
    }
    Ok(if keyed.is_empty() { vec![(String::new(), &[])] } else { keyed })
}

/// Finds the faults of variables that nothing used. A case with a misspelt name would else run with the default, and pass.
fn check_vars(scope: Scope<'_>, vars: &Vars, overrides: &Vars) {
    scope.check_names(vars);
    scope.check_names(overrides);
    let used = scope.case.used_vars.take();
    let unused = |(name, _): &&(At<String>, At<Words>)| !used.contains(&name.value);
    let secrets = scope.case.secrets.borrow().clone();
    for (name, _) in vars.iter().chain(overrides).filter(unused) {
        scope.case.variable(name);
    }
    scope.case.secrets.borrow_mut().retain(|name, secret| secret.is_some() || secrets.contains_key(name));
    let is_in = |vars: &Vars, name: &str| vars.iter().any(|(other, _)| other.value == name);
    for (name, _) in overrides.iter().filter(unused).filter(|(name, _)| !is_in(vars, name)) {
        if let Some(meant) = nearest(name, used.iter().map(String::as_str).filter(|used| !is_in(overrides, used))) {
            let problem = Problem::new(format!("nothing uses `{}`", name.value));
            scope.report::<()>(&name.span, problem.help(format!("did you mean `{meant}`?")));
        }
    }
}
