//! From steps as written to those that are done, with the flow files that they `use` written out.

use super::address::read_address;
use super::error::Problem;
use super::form::Words;
use super::format::{FlowFile, StepFile};
use super::located::{At, Key, Named};
use super::scope::Scope;
use super::script::{Lines, Script, read_goal, read_script};
use super::shared::{Route, SharedFiles};
use super::step::Step;
use super::verifier::Verifiers;
use super::{read_network, read_value};
use crate::page::{FileInput, Goal, Input};
use crate::text::normalize;

/// Whatever is wrong has been reported, and is left out.
pub(super) struct StepReader<'a> {
    pub verifiers: &'a Verifiers,
    pub flows: &'a SharedFiles<FlowFile>,
    /// The task's.
    pub inputs: Vec<Input>,
    pub files: Vec<FileInput>,
    /// False under `before` and `after`.
    pub paged: bool,
}

impl StepReader<'_> {
    pub(super) fn list(&self, scope: Scope<'_>, list: &Key<Vec<At<StepFile>>>, route: &Route) -> Vec<Step> {
        list.items().iter().flat_map(|item| self.item(scope, item, route)).collect()
    }

    /// A `use` stands for its flow's steps, and for one more if it has checks or reads of its own.
    fn item(&self, scope: Scope<'_>, item: &At<StepFile>, route: &Route) -> Vec<Step> {
        self.check_keys(scope, item);
        let Some(path) = item.flow.get() else { return vec![self.step(scope, item, route)] };
        let line = route.line.or(Some(scope.document.source.location(&item.span).line));
        let read = |scope: Scope<'_>, flow: &FlowFile, route: &Route| self.list(scope, &flow.steps, route);
        let flow = self.flows.enter(scope, path, item.with.entries(), Route { line, ..route.clone() }, read);
        let (mut steps, own) = (flow.unwrap_or_default(), self.step(scope, item, route));
        steps.iter_mut().for_each(|step| step.name = step.name.take().or_else(|| own.name.clone()));
        if !own.verify.is_empty() || !own.reads.is_empty() {
            match steps.last_mut().filter(|last| last.reads.is_empty()) {
                // There they see that step's requests and dialogs, and are held against its goal.
                Some(last) => {
                    last.verify.extend(own.verify);
                    last.reads = own.reads;
                }
                None => steps.push(own),
            }
        }
        steps
    }

    fn check_keys(&self, scope: Scope<'_>, item: &At<StepFile>) {
        let calls = [("http", item.http.span()), ("run", item.run.span())];
        let page = [
            ("mock", item.mock.span()),
            ("url", item.url.span()),
            ("script", item.script.span()),
            ("goal", item.goal.span()),
            ("do", item.sentences.span()),
            ("inputs", item.inputs.span()),
            ("prompt_text", item.prompt_text.span()),
            ("expect_status", item.expect_status.span()),
            ("allow_vacuous", item.allow_vacuous.span()),
        ];
        let refuse = |keys: &[(&str, Option<&std::ops::Range<usize>>)], why: &str, help: &str| {
            for (key, span) in keys.iter().filter_map(|(key, span)| Some((key, (*span)?))) {
                scope.report_lack::<()>(span, Problem::new(format!("`{key}` {why}")).help(help));
            }
        };
        if !self.paged {
            let help = "they have only `http`, `run`, `read` and `use`; a page's steps belong under `steps`";
            refuse(
                &[&page[..], &[("verify", item.verify.span())]].concat(),
                "cannot be done in `before` or `after`",
                help,
            );
        }
        match item.flow.get() {
            Some(_) => refuse(&[&calls[..], &page].concat(), "cannot stand beside `use`", "give it a step of its own"),
            None => {
                refuse(&[("with", item.with.span())], "belongs to a `use`", "put it under the `use`, without a dash")
            }
        }
        let others = [item.flow.span(), item.verify.span(), item.read.span()];
        if calls.iter().chain(&page).map(|(_, span)| span).chain(&others).all(Option::is_none) {
            refuse(&[("name", item.name.span())], "is all that this step has", "put its keys under it, without a dash");
        }
    }

    fn step(&self, scope: Scope<'_>, item: &StepFile, route: &Route) -> Step {
        let acts = item.goal.get().or(item.sentences.get()).is_some();
        require_goal(scope, acts || item.flow.get().is_some(), &item.inputs, "inputs");
        let Step { goal, script, .. } = self.goal(scope, &item.goal, &item.sentences, &inputs(scope, &item.inputs));
        Step {
            name: item.name.get().and_then(|name| scope.phrase(name)).map(|name| normalize(&name.shown())),
            flow: route.files.last().cloned().zip(route.line),
            mocks: read_network::mocks(scope, &item.mock),
            http: item.http.get().and_then(|call| read_network::http(scope, call)),
            run: item.run.get().and_then(|program| read_value::program(scope, program)),
            url: item.url.get().and_then(|url| read_address(scope, url)),
            page_script: item.script.get().and_then(|source| read_value::page_script(scope, source)),
            goal,
            script,
            verify: self.verifiers.checks(scope, &item.verify, route),
            prompt_text: item.prompt_text.get().and_then(|text| scope.whole_text(text)),
            expect_status: scope.given(&item.expect_status).map(|status| status.0),
            allow_vacuous: scope.given(&item.allow_vacuous).unwrap_or(false),
            // Last, since nothing else in the step can use them.
            reads: read_value::reads(scope, item, self.paged),
        }
    }

    /// A step with nothing but its `goal` or `do`.
    pub(super) fn goal(&self, scope: Scope<'_>, goal: &Key<Lines>, sentences: &Key<Lines>, own: &[Input]) -> Step {
        let key = |input: &Input| normalize(&input.name).to_lowercase();
        let inherited = self.inputs.iter().filter(|input| own.iter().all(|other| key(other) != key(input)));
        let inputs = inherited.chain(own).cloned().collect();
        if let (Some(_), Some(sentences)) = (goal.get(), sentences.get()) {
            let problem = Problem::new("`do` stands instead of `goal`, not beside it");
            scope.report::<()>(&sentences.span, problem.help("give each a step of its own under `steps`"));
        }
        let script = sentences.get().and_then(|written| self.script(scope, written));
        let text = script.as_ref().map(|script| (script.text(), Vec::new())).or_else(|| read_goal(scope, goal.get()?));
        let (files, today) = (self.files.clone(), scope.case.today());
        Step { goal: text.map(|(text, lines)| Goal { text, inputs, files, today, lines }), script, ..Step::default() }
    }

    fn script(&self, scope: Scope<'_>, written: &At<Lines>) -> Option<Script> {
        let config = scope.case.settings.config_file();
        let given = config.and_then(|(document, config)| scope.case.scope(document).given(&config.testid_attribute));
        let testid_attribute = given.map_or_else(|| "data-testid".to_owned(), |attribute| attribute.0);
        Some(Script { sentences: read_script(scope, written, &self.files)?, testid_attribute })
    }
}

pub(super) fn inputs(scope: Scope<'_>, inputs: &Key<Named<Words>>) -> Vec<Input> {
    let input = |(name, text): &(At<String>, At<Words>)| {
        let (name, text) = (field_name(scope, name), scope.whole_text(text));
        Some(Input { name: name?, text: text? })
    };
    inputs.entries().iter().filter_map(input).collect()
}

pub(super) fn files(scope: Scope<'_>, files: &Key<Named<Words>>) -> Vec<FileInput> {
    let file = |(name, path): &(At<String>, At<Words>)| {
        Some(FileInput { name: field_name(scope, name)?, path: std::path::absolute(scope.file(path)?).ok()? })
    };
    files.entries().iter().filter_map(file).collect()
}

fn field_name(scope: Scope<'_>, name: &At<String>) -> Option<String> {
    let text = scope.phrase(&At { value: Words::new(name.value.clone()), span: name.span.clone() })?;
    Some(scope.without_read(text, &name.span)?.shown())
}

pub(super) fn require_goal(scope: Scope<'_>, has_goal: bool, key: &Key<Named<Words>>, name: &str) {
    if let (false, Some((first, _))) = (has_goal, key.entries().first()) {
        let problem = Problem::new(format!("without a goal, nothing would use `{name}`"));
        scope.report_lack::<()>(&first.span, problem.help("add a `goal`, such as `Fill in the form and send it`"));
    }
}
