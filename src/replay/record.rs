//! Turns the steps of a goal that was reached into a lock file's entries.

use super::play::{Errand, ReplayEntry};
use crate::page::wording::{self, BACKWARD, CONSENT, DISMISSAL, FORWARD, MORE, REFUSAL, TRACKING};
use crate::page::{Block, Click, Element, Observation, Role};
use crate::step::{self, Finder, Locator, PastStep, Record, Step};

/// Of the steps from this one on.
pub(super) fn entries(record: Record<'_>, first: usize) -> Vec<ReplayEntry> {
    // From the end, since what a pager was for is the step after it.
    let (mut entries, mut sought) = (Vec::<ReplayEntry>::new(), None::<Locator>);
    for (at, sentence) in record.sentences().into_iter().rev().take_while(|(at, _)| *at >= first) {
        let own = &record.steps[at];
        let as_written = own.written.as_deref().and_then(|written| step::parse(written).ok());
        let mut step = as_written
            .map_or_else(|| record.templates.written(&sentence), |it| it.map_texts(|quoted, _| quoted.text.clone()));
        let clicked = clicked(own);
        let repeat = clicked.zip(sought.as_ref()).is_some_and(|(pager, sought)| only_pages(record, at, pager, sought));
        if let (Step::Click { target, .. }, true) = (&step, clicked.is_some_and(|it| dismisses_popup(record, at, it))) {
            step = Step::If { condition: target.clone(), then: Box::new(step) };
        }
        let navigates =
            !repeat && !own.actions.is_empty() && own.step.is_some() && has_navigated(&own.page, record.after(at));
        let entry = ReplayEntry { step, errand: Errand::Step, navigates, repeat, is_sentence: true };
        if !repeat {
            sought = sentence.target().cloned();
        }
        if !(repeat && entries.iter().rev().take_while(|later| later.repeat).any(|later| *later == entry)) {
            entries.push(entry);
        }
    }
    entries.reverse();
    entries
}

fn clicked(step: &PastStep) -> Option<&Element> {
    let Some(Step::Click { click: Click::Single, target, holding: None }) = &step.step else { return None };
    step.page.element_at(target.node)
}

/// Whether the click only went looking for the next step's target.
fn only_pages(record: Record<'_>, at: usize, pager: &Element, sought: &Locator) -> bool {
    let (page, after) = (&*record.steps[at].page, record.after(at));
    // "Next" in a wizard, or where the goal asks for it, is a step like any other.
    let to_a_form =
        || Finder::new(after).resolve(sought).iter().filter_map(|it| after.element_at(it.node)).any(|it| it.editable);
    let before = record.steps[..at].iter().rev().find_map(|step| step.step.as_ref());
    let follows_input = pager.role != Role::Link
        && before.is_some_and(|step| {
            matches!(step, Step::Type { .. } | Step::Set { .. } | Step::Tick { .. })
                && step.target().is_some_and(|it| page.node_of(it.id).is_some())
        });
    let turns = wording::says(pager, &[FORWARD, BACKWARD].concat()) && !follows_input && !to_a_form();
    (turns || wording::says(pager, MORE))
        && !pager.submits
        && !record.templates.mentions(&pager.name)
        && Finder::new(page).resolve(sought).is_empty()
}

/// Whether the click closed something that the flow did not ask for. A dialog's Confirm never counts.
fn dismisses_popup(record: Record<'_>, at: usize, element: &Element) -> bool {
    let (page, after) = (&*record.steps[at].page, record.after(at));
    let floats = |node: &usize| matches!(page.block(*node), Some(Block::Dialog | Block::Overlay));
    let floating = page.ancestors(element.node).find(floats);
    let Some(popup) = floating.or_else(|| page.ancestors(element.node).next().filter(|parent| *parent != 0)) else {
        return false;
    };
    let on_this_page =
        || record.steps[..at].iter().filter(|earlier| earlier.page.document == page.document && earlier.step.is_some());
    let mut used = on_this_page().filter_map(|earlier| page.node_of(earlier.step.as_ref()?.target()?.id));
    if after.find(element.id).is_some() || used.any(|earlier| page.holds(popup, earlier)) {
        return false;
    }
    let unprovoked = on_this_page().all(|earlier| earlier.page.find(element.id).is_some());
    let (named, dismisses) = (record.templates.mentions(&element.name), wording::says(element, DISMISSAL));
    let about_cookies = page.subtree(popup).any(|node| wording::has_any(page.words(node), TRACKING));
    let uncovers = page.elements.iter().any(|it| it.covered && after.find(it.id).is_some_and(|now| !now.covered));
    (about_cookies && (dismisses || wording::says(element, &[CONSENT, REFUSAL].concat())))
        || (floating.is_some() && !named && (dismisses || (unprovoked && about_cookies)))
        || (floating.is_some() && unprovoked && dismisses && uncovers)
}

/// A page may rewrite its query and fragment at any moment, so those don't count, a fragment that is a route aside.
fn has_navigated(before: &Observation, after: &Observation) -> bool {
    let place = |url: &str| {
        let (address, fragment) = url.split_once('#').unwrap_or((url, ""));
        let route = fragment.strip_prefix('/').unwrap_or_default();
        [address, route].map(|part| part.split('?').next().unwrap_or_default().to_owned())
    };
    before.document != after.document || place(&before.url) != place(&after.url)
}
