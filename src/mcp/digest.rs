//! A page in few words, and what has changed since the client last heard of it.

use std::collections::{HashMap, HashSet};

use url::{Position, Url};

use crate::draft::{Workbench, findings};
use crate::event::RunResult;
use crate::page::{Block, Observation, Request};
use crate::step::{Listed, list};
use crate::text::normalize;

/// How many controls, and how many characters of text, a reply has at most.
#[derive(Clone, Copy)]
pub(super) struct Allowance(usize, usize);

impl Allowance {
    pub(super) const CHANGE: Self = Self(40, 900);
    pub(super) const OPEN: Self = Self(70, 900);
    pub(super) const LOOK: Self = Self(150, 4000);
}

const MOST_OPTIONS: usize = 10;
/// In a reply, a row counts for so many controls.
const ROW_WEIGHT: usize = 3;
const MOST_EVENTS: usize = 4;
const LONGEST_PIECE: usize = 200;

/// Every string is redacted.
#[derive(Default)]
pub(super) struct Digest {
    url: String,
    title: String,
    status: Option<u16>,
    controls: Vec<Control>,
    omitted: usize,
    /// Those of tables, whose cells are not among the texts.
    rows: Vec<String>,
    texts: Vec<String>,
    tabs: usize,
    /// Dialogs, exceptions, and the requests that wrote or failed, each list from the start.
    events: [Vec<Option<String>>; 3],
}

impl Digest {
    pub(super) async fn read(bench: &mut Workbench<'_>) -> Result<Self, String> {
        let (page, evidence) = (bench.page().await?, bench.evidence().await?);
        let (templates, origin) = (bench.templates(), Url::parse(&evidence.url).map(|url| url.origin()).ok());
        let listed = list(&page, &templates, bench.task().today);
        let shown = |text: &str| cut(&templates.written_text(&normalize(&bench.redact(text))));
        // What a control is called need not be said twice.
        let rows = rows(&page);
        let names = listed.iter().map(|control| &control.name).chain(rows.iter().flatten());
        let names: HashSet<String> = names.map(|name| gist(name)).collect();
        let text = bench.redact(&evidence.text_written);
        let texts = text.lines().filter(|line| line.contains(char::is_alphanumeric) && !names.contains(&gist(line)));
        let request = |request: &Request| {
            let url = Url::parse(&request.url).ok()?;
            let address = if Some(url.origin()) == origin { &url[Position::BeforePath..] } else { url.as_str() };
            let failed =
                request.failure.as_ref().is_some_and(|cause| !cause.contains("ABORTED")) || request.status >= Some(400);
            let answer =
                request.status.map(|status| status.to_string()).or(request.failure.clone()).unwrap_or_default();
            ((failed || request.method != "GET") && !request.preflight && url.path() != "/favicon.ico")
                .then(|| format!("request: {} {} {answer}", request.method, shown(address)))
        };
        let activity = &evidence.activity;
        Ok(Self {
            url: page.url.clone(),
            title: shown(&page.title),
            status: evidence.status.filter(|status| *status >= 400),
            controls: listed.iter().map(|control| Control::new(control, &page, &shown)).collect(),
            omitted: page.omitted,
            rows: rows.iter().map(|cells| shown(&format!("row: {}", cells.join(" | ")))).collect(),
            tabs: evidence.tabs,
            texts: texts.map(shown).collect(),
            events: [
                activity.dialogs.iter().map(|message| Some(format!("dialog: {}", shown(message)))).collect(),
                activity.exceptions.iter().map(|error| Some(format!("page error: {}", shown(error)))).collect(),
                activity.requests.iter().map(request).collect(),
            ],
        })
    }

    /// All of it, or what has these words.
    pub(super) fn whole(&self, containing: &str, allowance: Allowance) -> String {
        let has = |line: &&String| line.to_lowercase().contains(&containing.to_lowercase());
        let controls: Vec<String> =
            self.controls.iter().map(|control| control.line(true)).filter(|line| has(&line)).collect();
        // A text's neighbours are often the rest of its row.
        let near =
            |at: &usize| self.texts[at.saturating_sub(4)..self.texts.len().min(at + 2)].iter().any(|text| has(&text));
        let texts: Vec<&String> = (0..self.texts.len()).filter(near).map(|at| &self.texts[at]).collect();
        let mut lines = vec![self.heading(&Self::default())];
        lines.extend(listing(&controls, self.omitted, allowance));
        lines.extend(table(self.rows.iter().filter(has), allowance));
        lines.extend(prose("text", &texts, allowance.1));
        lines.join("\n")
    }

    pub(super) fn since(&self, before: &Self) -> String {
        let allowance = Allowance::CHANGE;
        if self.tabs != before.tabs {
            let what = if self.tabs > before.tabs { "a new tab opened" } else { "the tab closed" };
            return [vec![what.to_owned()], self.events_since(before), vec![self.whole("", allowance)]]
                .concat()
                .join("\n");
        }
        let moved = self.url != before.url || self.title != before.title || self.status != before.status;
        let mut lines: Vec<String> = moved.then(|| self.heading(before)).into_iter().collect();
        lines.extend(self.events_since(before));
        let known: HashMap<&str, &Control> =
            before.controls.iter().map(|control| (&*control.target, control)).collect();
        let news = self.controls.iter().filter_map(|now| match known.get(&*now.target) {
            Some(then) => (now != *then).then(|| now.line(now.options != then.options)),
            None => Some(now.line(true)),
        });
        lines.extend(listing(&news.collect::<Vec<_>>(), 0, allowance));
        let targets: HashSet<&str> = self.controls.iter().map(|control| &*control.target).collect();
        let gone: Vec<&str> = before.controls.iter().map(|it| &*it.target).filter(|it| !targets.contains(it)).collect();
        match gone.len() {
            0 => {}
            1..=3 => lines.push(format!("gone: {}", gone.join(", "))),
            count => lines.push(format!("gone: {count} controls")),
        }
        // Their order may be the news.
        lines.extend(table(self.rows.iter().filter(|_| self.rows != before.rows), allowance));
        lines.extend((self.rows.is_empty() && !before.rows.is_empty() && !moved).then(|| "no row is left".to_owned()));
        lines.extend(prose("new text", &lacking(&self.texts, &before.texts), allowance.1));
        if !moved {
            lines.extend(prose("text gone", &lacking(&before.texts, &self.texts), LONGEST_PIECE));
        }
        if lines.is_empty() { "nothing changed".to_owned() } else { lines.join("\n") }
    }

    fn events_since(&self, before: &Self) -> Vec<String> {
        let kinds = self.events.iter().zip(&before.events);
        kinds.flat_map(|(now, then)| now.iter().skip(then.len()).flatten().take(MOST_EVENTS).cloned()).collect()
    }

    fn heading(&self, before: &Self) -> String {
        let (url, then) = (Url::parse(&self.url).ok(), Url::parse(&before.url).ok());
        let local = url.as_ref().filter(|url| then.is_some_and(|then| then.origin() == url.origin()));
        let status = self.status.map(|status| format!(" (status {status})")).unwrap_or_default();
        format!("page: {} {:?}{status}", cut(local.map_or(&self.url, |url| &url[Position::BeforePath..])), self.title)
    }
}

/// The cells of each row that is a record: not a calendar's week, nor a label with its value.
fn rows(page: &Observation) -> Vec<Vec<String>> {
    let is_row =
        |at: &usize| page.block(*at) == Some(Block::Row) && !page.outline[*at].behind && !page.is_header_row(*at);
    let cells = |row| page.children(row).map(|cell| page.whole_text(cell)).filter(|text| !text.is_empty()).collect();
    let is_record = |cells: &Vec<String>| cells.len() > 2 && cells.iter().any(|cell| cell.chars().count() > 2);
    (0..page.outline.len()).filter(is_row).map(cells).filter(is_record).collect()
}

fn table<'a>(rows: impl Iterator<Item = &'a String>, Allowance(most, _): Allowance) -> Vec<String> {
    let mut rows: Vec<String> = rows.cloned().collect();
    let more = rows.split_off(rows.len().min(most / ROW_WEIGHT)).len();
    rows.extend((more > 0).then(|| format!("… {more} more rows")));
    rows
}

fn lacking<'a>(texts: &'a [String], others: &[String]) -> Vec<&'a String> {
    let others: HashSet<&String> = others.iter().collect();
    texts.iter().filter(|text| !others.contains(text)).collect()
}

fn gist(text: &str) -> String {
    normalize(text).trim_end_matches([':', '*', ' ']).to_lowercase()
}

fn cut(text: &str) -> String {
    console::truncate_str(text, LONGEST_PIECE, "…").into_owned()
}

#[derive(PartialEq)]
struct Control {
    target: String,
    value: Option<String>,
    state: Vec<&'static str>,
    /// Of a native select.
    options: Vec<String>,
}

impl Control {
    fn new(
        Listed { target, value, state, name, role }: &Listed,
        page: &Observation,
        shown: &dyn Fn(&str) -> String,
    ) -> Self {
        let mut alike = page.elements.iter().filter(|it| it.role == *role && it.name == *name && it.value == *value);
        let options = alike.next().filter(|_| alike.next().is_none()).map_or(&[][..], |select| &select.options);
        let more = (options.len() > MOST_OPTIONS).then(|| "…".to_owned());
        Self {
            target: target.clone(),
            value: value.as_deref().filter(|value| !value.is_empty()).map(shown),
            state: state.iter().copied().filter(|state| !["focused", "unchecked"].contains(state)).collect(),
            options: options.iter().take(MOST_OPTIONS).map(|option| shown(&option.label)).chain(more).collect(),
        }
    }

    fn line(&self, with_options: bool) -> String {
        let value = self.value.as_ref().map(|value| format!(" = {value:?}"));
        let state = (!self.state.is_empty()).then(|| format!(" ({})", self.state.join(", ")));
        let options = (with_options && !self.options.is_empty()).then(|| format!(" [{}]", self.options.join(" | ")));
        std::iter::once(self.target.clone()).chain([value, state, options].into_iter().flatten()).collect()
    }
}

fn listing(controls: &[String], omitted: usize, Allowance(most, _): Allowance) -> Vec<String> {
    let more = controls.len().saturating_sub(most) + omitted;
    let more = (more > 0).then(|| format!("… {more} more controls: `look`, with `containing` to narrow it"));
    controls.iter().take(most).cloned().chain(more).collect()
}

fn prose(label: &str, texts: &[&String], most: usize) -> Option<String> {
    let text = texts.iter().map(|text| text.as_str()).collect::<Vec<_>>().join(" | ");
    (!text.is_empty()).then(|| format!("{label}: {}", console::truncate_str(&text, most, "…")))
}

/// A line for each task, with the cause where it did not pass. `Err` unless all did.
pub(super) fn of_run(run: &RunResult) -> Result<String, String> {
    let mut lines = Vec::new();
    for task in &run.tasks {
        lines.push(format!("{}: {}", format!("{:?}", task.status).to_lowercase(), task.file));
        lines.extend(findings(task).iter().map(|detail| format!("  {}", detail.replace('\n', "\n  "))));
    }
    if run.tasks.iter().any(|task| task.status.is_fault()) { Err(lines.join("\n")) } else { Ok(lines.join("\n")) }
}
