//! A check that would catch a survivor, from how its page differed from that of the run that passed.

use regex::Regex;
use url::Url;

use super::Witness;
use super::sabotage::{Sabotage, Write, decoded};
use crate::page::{Evidence, Goal, Request};
use crate::spec::Node;
use crate::spec::yaml::{self, map, typed};
use crate::step::{self, Slot, Templates};
use crate::suggest::Contrast;
use crate::text::{Part, Redactor, Text};

/// A value that is shorter is on a page by chance as often as not.
const TELLING: usize = 4;

pub(super) struct Advice {
    pub text: String,
    /// An item for `verify`, on one line.
    pub check: Option<String>,
}

impl Advice {
    fn new(text: impl Into<String>, check: Option<&Node>) -> Self {
        Self { text: text.into(), check: check.map(yaml::line) }
    }
}

/// The pages of a repeat from before its sabotage, in the terms of the run that passed.
pub(super) fn pages_before(step: usize, repeat: &Witness, good: &Witness) -> Vec<(usize, Evidence)> {
    let untouched = repeat.pages.iter().filter(|(its, _)| *its < step);
    untouched.map(|(its, page)| (*its, with_particulars(page, repeat, good))).collect()
}

/// `baseline` has pages of a repeat, which beat those of the first run: what only that one shows is no sabotage's doing.
pub(super) fn advise(
    sabotage: &Sabotage,
    good: &Witness,
    baseline: &[(usize, Evidence)],
    bad: &Witness,
    redactor: &Redactor,
) -> Advice {
    let follows = |(step, page): &&(usize, Evidence)| match sabotage {
        Sabotage::LeaveOut { step: its, .. } => step >= its,
        Sabotage::Refuse(write) => page.activity.requests.len() > write.place,
    };
    let (mut request, mut looks_alike, mut dialogs) = (None, true, 0);
    for kept @ (step, page) in &good.pages {
        let page = baseline.iter().find(|(its, _)| its == step).map_or(page, |(_, page)| page);
        let since = std::mem::replace(&mut dialogs, page.activity.dialogs.len());
        let Some((_, other)) = bad.pages.iter().find(|(its, _)| its == step && follows(&kept)) else { continue };
        let other = with_particulars(other, bad, good);
        looks_alike &= other.text_written == page.text_written;
        let checks = contrast(good, *step, page, redactor, |contrast| {
            Contrast { others: &[&other], dialogs: page.activity.dialogs.get(since..).unwrap_or_default(), ..contrast }
                .suggest()
        });
        let (requests, visible): (Vec<_>, Vec<_>) = checks.into_iter().partition(|it| it.entry("request").is_some());
        if let Some(check) = visible.first() {
            return Advice::new(format!("to catch it, add this to {}", place(good, *step)), Some(check));
        }
        request = request.or(requests.into_iter().next());
    }
    let (lack, check) = match sabotage {
        Sabotage::Refuse(write) => refused(write, good, bad, looks_alike, redactor),
        Sabotage::LeaveOut { .. } if looks_alike => ("the page looks the same without it", request),
        Sabotage::LeaveOut { .. } => ("no check could rely on how the page differs without it", request),
    };
    match check {
        Some(check) => Advice::new(format!("{lack}, so add this to the task's `verify`"), Some(&check)),
        None => Advice::new(format!("{lack}: check a state that it changes, or a page that shows its effect"), None),
    }
}

/// Why the page gives no check for a write that was refused, and a `request` check instead.
fn refused(
    write: &Write,
    good: &Witness,
    bad: &Witness,
    looks_alike: bool,
    redactor: &Redactor,
) -> (&'static str, Option<Node>) {
    let request = &good.requests[write.place];
    let succeeded = |run: &Witness| {
        let fits = |other: &&Request| other.status == request.status && write.fits(other);
        run.requests[..run.idle_from].iter().filter(fits).count()
    };
    let lack = match looks_alike {
        _ if succeeded(bad) >= succeeded(good) => "the application makes up for the failure with another request",
        true => "the application hides the failure",
        false => "the application shows nothing of the failure that a check could rely on",
    };
    let check = || {
        let ((step, page), url) = (good.pages.last()?, Url::parse(&request.url).ok()?);
        let path = contrast(good, *step, page, redactor, |contrast| contrast.path_pattern(url.path()))?;
        let regex = Regex::new(&path).ok()?;
        let is_alike = |other: &Request| {
            (&other.method, other.status) == (&request.method, request.status) && regex.is_match(&decoded(&other.url))
        };
        let keys = [("method", yaml::text(&request.method)), ("url_matches", yaml::text(path))];
        // Where such a request got through all the same, only the refusal tells the runs apart.
        let answer = match request.status.filter(|_| !bad.requests.iter().any(is_alike)) {
            Some(status) => vec![("status", typed(status))],
            None => vec![("status", typed(500)), ("count", typed(0))],
        };
        Some(map([("request", map(keys.into_iter().chain(answer)))]))
    };
    (lack, check())
}

fn place(good: &Witness, step: usize) -> String {
    match good.task.steps.get(step).filter(|_| step + 1 < good.task.steps.len()) {
        Some(own) => match own.label() {
            Some(label) => format!("the `verify` of step {} ({label})", step + 1),
            None => format!("the `verify` of step {}", step + 1),
        },
        None => "the task's `verify`".to_owned(),
    }
}

/// Reads the page that this step left, with the words and placeholders that the task has used up to there.
fn contrast<T>(
    good: &Witness,
    step: usize,
    page: &Evidence,
    redactor: &Redactor,
    read: impl FnOnce(Contrast<'_>) -> T,
) -> T {
    let (task, so_far) = (&good.task, step + 1);
    let texts = |of_flow: bool| {
        let steps = task.steps.iter().take(so_far).filter(move |step| step.flow.is_some() == of_flow);
        steps.flat_map(|step| step.goal.iter().flat_map(Goal::texts))
    };
    let said = texts(false).flat_map(|text| text.parts().iter().cloned().chain([Part::Literal("\n".to_owned())]));
    let id = Part::Variable { placeholder: "${attempt.id}".to_owned(), value: Text::literal(&task.attempt_id) };
    let id = Text::new(vec![id]);
    // A flow's variables are not the task's, so only its ids and dates are taken.
    let context = [texts(true).collect(), vec![&task.url, &id]].concat();
    let templates = Templates::new(&Goal::new(Text::new(said.collect()), Vec::new(), task.today), &context);
    let mut values = Vec::new();
    for sentence in good.did.iter().take(so_far).flatten().filter_map(|sentence| step::parse(sentence).ok()) {
        sentence.map_texts(|quoted, slot| {
            values.extend(templates.expand(&quoted.text).ok().filter(|_| slot == Slot::Value))
        });
    }
    let own: Vec<Request> = page.activity.requests.iter().filter(|it| good.is_own_write(it)).cloned().collect();
    read(Contrast {
        page,
        others: &[],
        previous: None,
        requests: &own,
        dialogs: &[],
        start_url: &good.start_url,
        templates: &templates,
        values: &values,
        redactor,
    })
}

/// The page as it would be with the other run's id and values, which are no difference.
fn with_particulars(page: &Evidence, own: &Witness, other: &Witness) -> Evidence {
    let mut page = page.clone();
    let texts = [&mut page.url, &mut page.title, &mut page.text_written, &mut page.text_shown].into_iter();
    let values = page.fields.iter_mut().filter_map(|field| field.value.as_mut());
    let addresses = page.activity.requests.iter_mut().map(|request| &mut request.url);
    for text in texts.chain(values).chain(addresses).chain(&mut page.activity.dialogs) {
        for (from, to) in own.particulars.iter().zip(&other.particulars).filter(|(from, _)| from.len() >= TELLING) {
            *text = text.replace(from, to);
        }
    }
    page
}
