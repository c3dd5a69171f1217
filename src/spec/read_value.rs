//! From `run`, `script` and `read` as written to what a step does with them.

use super::error::Problem;
use super::form::{Words, Written};
use super::format::{ReadFile, StepFile};
use super::located::{At, Key};
use super::read_check::{regex, single_element};
use super::read_network::at_most_one;
use super::scope::{Scope, all};
use super::step::{PageScript, Program, ValueRead, ValueSource};
use crate::text::{Part, Text};

pub(super) fn program(scope: Scope<'_>, written: &At<Vec<At<Words>>>) -> Option<Program> {
    let (first, rest) = written.split_first()?;
    let argument = |written: &At<Words>| {
        let text = scope.whole_text(written)?;
        match text.unread() {
            Some(name) if text.leaves().len() > 1 => {
                let problem = Problem::new(format!("`${{read.{name}}}` must be a whole argument"));
                scope.report(
                    &written.span,
                    problem.help("give it an item of its own, where no program takes it for code"),
                )
            }
            _ => Some(text),
        }
    };
    let (name, arguments) = (scope.value(first), all(rest.iter().map(argument)));
    if name.as_ref()?.trim().is_empty() {
        return scope.report(&first.span, Problem::new("the program's name is empty"));
    }
    let folder = scope.document.source.folder().to_owned();
    let named = name.iter().cloned().chain(arguments.iter().flatten().map(Text::template));
    scope.case.paths.borrow_mut().extend(named.map(|name| folder.join(name)).filter(|path| path.is_file()));
    Some(Program {
        name: name?,
        arguments: arguments?,
        folder,
        place: scope.document.source.location(&written.span).into(),
    })
}

pub(super) fn page_script(scope: Scope<'_>, written: &At<Words>) -> Option<PageScript> {
    // Its `${` are JavaScript's.
    let unfilled = At { value: Words::new(written.text.replace("${", "$${")), span: written.span.clone() };
    scope.phrase(&unfilled)?;
    let read = |name: &String| (name.clone(), Text::new(vec![Part::Read { name: name.clone(), value: None }]));
    let vars = scope.variables(|name| written.text.contains("vars") && PageScript::spells(&written.text, name));
    Some(PageScript {
        source: written.text.clone(),
        vars,
        read: scope
            .case
            .reads
            .borrow()
            .iter()
            .filter(|_| PageScript::spells(&written.text, "read"))
            .map(read)
            .collect(),
        place: scope.document.source.location(&written.span).into(),
    })
}

/// Their names are known from here on. `paged` is false where there is no page to read.
pub(super) fn reads(scope: Scope<'_>, step: &StepFile, paged: bool) -> Vec<ValueRead> {
    let read = |(name, file): &(At<String>, At<ReadFile>)| {
        if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter)) {
            let problem = Problem::new(format!("`{}` cannot name a value", name.value));
            return scope.report(&name.span, problem.help("use letters, digits, _ and -"));
        }
        let (source, matches) = (source(scope, file), file.matches.get().and_then(|written| regex(scope, written)));
        let source = source?;
        let problem = match (step.http.get(), step.run.get()) {
            _ if source.is_on_page() => (!paged).then(|| {
                Problem::new("`before` and `after` have no page to read")
                    .help("read `json` or `output`, or move this to `steps`")
            }),
            (None, None) => Some(
                Problem::new("this step has no `http` or `run` to read from")
                    .help("put `read` in the same step, without a dash"),
            ),
            (Some(_), Some(_)) => Some(
                Problem::new("a step with both `http` and `run` cannot read from either")
                    .help("give each a step of its own"),
            ),
            _ => None,
        };
        if let Some(problem) = problem {
            return scope.report_lack(&file.span, problem);
        }
        let (secret, place) =
            (scope.given(&file.secret).unwrap_or(false), scope.document.source.location(&name.span).into());
        Some(ValueRead { name: name.value.clone(), source, matches, secret, place })
    };
    let reads = step.read.entries().iter().filter_map(read).collect();
    let mut known = scope.case.reads.borrow_mut();
    known.extend(step.read.entries().iter().map(|(name, _)| name.value.clone()));
    known.sort();
    known.dedup();
    reads
}

fn source(scope: Scope<'_>, file: &At<ReadFile>) -> Option<ValueSource> {
    let keys = [
        ("element", file.element.span()),
        ("field", file.field.span()),
        ("url", file.url.span()),
        ("json", file.json.span()),
        ("output", file.output.span()),
        ("script", file.script.span()),
    ];
    at_most_one(scope, &keys)?;
    if keys.iter().all(|(_, span)| span.is_none()) {
        let problem = Problem::new("this needs `element`, `field`, `url`, `json`, `output` or `script`");
        return scope.report_lack(&file.span, problem);
    }
    let flag = |key: &Key<Written<bool>>, source| match scope.given(key)? {
        true => Some(source),
        false => scope.report(key.span()?, Problem::new("`false` reads nothing").help("write true, or remove it")),
    };
    None.or_else(|| {
        file.element
            .get()
            .and_then(|it| single_element(scope, it, &it.span))
            .map(|it| ValueSource::Element(Box::new(it)))
    })
    .or_else(|| scope.phrase(file.field.get()?).map(ValueSource::Field))
    .or_else(|| flag(&file.url, ValueSource::Url))
    .or_else(|| pointer(scope, file.json.get()?).map(ValueSource::Json))
    .or_else(|| flag(&file.output, ValueSource::Output))
    .or_else(|| page_script(scope, file.script.get()?).map(ValueSource::Script))
}

fn pointer(scope: Scope<'_>, written: &At<Words>) -> Option<Text> {
    let text = scope.without_read(scope.whole_text(written)?, &written.span)?;
    let shown = text.shown();
    if shown.is_empty() || shown.starts_with('/') {
        return Some(text);
    }
    let meant = shown.trim_start_matches(['$', '.']).replace(['.', '['], "/").replace(']', "");
    scope
        .report(&written.span, Problem::new(format!("`{shown}` is not a JSON pointer")).help(format!("write /{meant}")))
}
