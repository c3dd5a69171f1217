//! Turns the history of a goal that was reached into a lock file's actions.

use super::calendar;
use super::lock::Entry;
use super::target::{Finder, Target, label};
use super::template::{Templates, Usage};
use super::wording::{self, BACKWARD, CONSENT, DISMISSAL, FORWARD, MORE, TRACKING};
use crate::page::{Action, Block, Element, Executed, Goal, Key, Observation, Operation};

pub(super) struct Recorder<'a> {
    pub goal: &'a Goal,
    pub templates: &'a Templates,
    pub history: &'a [Executed],
    /// The page on which DONE was chosen.
    pub last_page: &'a Observation,
}

/// An action other than WAIT, with the page that the next one found.
#[derive(Clone, Copy)]
struct Move<'a> {
    /// Its place in the history.
    at: usize,
    executed: &'a Executed,
    after: &'a Observation,
}

impl<'a> Recorder<'a> {
    /// Waits are left out, as is paging that a replay works out for itself: both differ from run to run.
    /// Fails with an action whose target cannot be described.
    pub(super) fn entries(&self) -> Result<Vec<Entry>, String> {
        let moves = self.moves();
        // From the end, since what a scroll or a pager was for is the action after it.
        let mut entries: Vec<Entry> = Vec::new();
        for step in moves.into_iter().rev() {
            let sought = entries.iter().rev().find(|entry| !entry.repeat).and_then(|entry| entry.on.as_ref());
            if sought.is_some_and(|target| self.is_needless(step, target)) {
                continue;
            }
            let mut entry = self.entry(step)?;
            entry.repeat = sought.is_some_and(|target| self.is_search(step, target));
            entry.navigates &= !entry.repeat;
            if !(entry.repeat && entries.iter().rev().take_while(|later| later.repeat).any(|later| *later == entry)) {
                entries.push(entry);
            }
        }
        entries.reverse();
        Ok(entries)
    }

    fn moves(&self) -> Vec<Move<'a>> {
        let acts: Vec<_> =
            self.history.iter().enumerate().filter(|(_, executed)| executed.action != Action::Wait).collect();
        let after = |place: usize| acts.get(place + 1).map_or(self.last_page, |(_, next)| &*next.page);
        acts.iter().enumerate().map(|(place, &(at, executed))| Move { at, executed, after: after(place) }).collect()
    }

    fn entry(&self, step: Move<'a>) -> Result<Entry, String> {
        let Executed { page, action, .. } = step.executed;
        let finder = Finder { page, templates: self.templates };
        let describe = |element| finder.describe(element, self.goal.today);
        let on = match (action, step.executed.target()) {
            (Action::PressKey(Key::Escape | Key::Tab), _) => None,
            (Action::PressKey(_), _) => page.focused().and_then(describe),
            (_, Some(element)) => Some(describe(element).ok_or_else(|| action.describe(page))?),
            (_, None) => None,
        };
        let mut entry = Entry::new(action.operation(), on);
        match (action, step.executed.target()) {
            (Action::TypeText(_, text), Some(field)) => entry.text = Some(self.typed(text, field)),
            (Action::Select(_, place), Some(select)) => {
                let option = &select.options[*place];
                if select.options.iter().filter(|other| other.label == option.label && !other.disabled).count() > 1 {
                    return Err(action.describe(page));
                }
                entry.text = self.date_part(&option.label, select).or_else(|| Some(finder.template(&option.label)));
                entry.checked = select.multiple.then_some(!option.selected);
            }
            (Action::Upload(_, file), _) => entry.text = Some(self.templates.generalize(file, Usage::Typed)),
            (Action::PressKey(key), _) => entry.key = Some(*key),
            (Action::Click(_), Some(element)) => {
                let is_radio = element.role.ends_with("radio");
                entry.checked = element.checked.filter(|checked| !(is_radio && *checked)).map(|checked| !checked);
                entry.optional = self.dismisses_popup(step, element);
            }
            _ => {}
        }
        entry.navigates = !is_scroll(action) && has_navigated(page, step.after);
        Ok(entry)
    }

    fn typed(&self, text: &str, field: &Element) -> String {
        let inputs = self.goal.inputs.iter().filter(|input| input.text.shown() == text);
        let input = inputs.min_by_key(|input| !input.name.eq_ignore_ascii_case(label(field)));
        // An input's own template tells two variables with one value apart.
        let template =
            input.map(|input| input.text.template()).filter(|it| self.templates.expand(it).as_deref() == Ok(text));
        template
            .or_else(|| self.date_part(text, field))
            .unwrap_or_else(|| self.templates.generalize(text, Usage::Typed))
    }

    fn date_part(&self, text: &str, field: &Element) -> Option<String> {
        self.templates.date_part(text, &format!("{} {} {}", field.name, field.placeholder, field.hints.join(" ")))
    }

    fn reaches(&self, page: &Observation, target: &Target) -> bool {
        let found = Finder { page, templates: self.templates }.find(target);
        matches!(found[..], [element] if !element.disabled && !element.covered)
    }

    /// A look around, or a turn of a calendar.
    fn is_needless(&self, step: Move<'_>, sought: &Target) -> bool {
        let Executed { page, action, .. } = step.executed;
        if is_scroll(action) {
            return self.reaches(page, sought) && !self.templates.mentions("scroll");
        }
        let date = Finder { page, templates: self.templates }.date(sought);
        date.and_then(|date| calendar::pager(page, date)).is_some_and(|pager| *action == Action::Click(pager.index))
    }

    /// Whether the action only went looking for the next target.
    fn is_search(&self, step: Move<'_>, sought: &Target) -> bool {
        let Executed { page, action, .. } = step.executed;
        let pages = |element: &Element| {
            // "Next" in a wizard, or where the goal asks for it, is a step like any other.
            let to_a_form =
                Finder { page: step.after, templates: self.templates }.find(sought).iter().any(|it| it.editable);
            let follows_input = self.history[..step.at].last().and_then(Executed::target).is_some_and(|before| {
                (before.editable || before.checked.is_some())
                    && page.find(before.id).is_some()
                    && element.role != "link"
            });
            let turns =
                [FORWARD, BACKWARD].iter().any(|words| wording::says(element, words)) && !to_a_form && !follows_input;
            (turns || wording::says(element, MORE)) && !element.submits && !self.templates.mentions(&element.name)
        };
        let looks =
            is_scroll(action) || (action.operation() == Operation::Click && step.executed.target().is_some_and(pages));
        looks && !self.reaches(page, sought)
    }

    /// Whether the click closed something that the flow did not ask for. A dialog's Confirm never counts.
    fn dismisses_popup(&self, step: Move<'_>, element: &Element) -> bool {
        let page = &*step.executed.page;
        let floats = |node: &usize| matches!(page.block(*node), Some(Block::Dialog | Block::Overlay));
        let floating = page.ancestors(element.node).find(floats);
        let Some(popup) = floating.or_else(|| page.ancestors(element.node).next().filter(|parent| *parent != 0)) else {
            return false;
        };
        let on_this_page = || self.history[..step.at].iter().filter(|earlier| earlier.page.document == page.document);
        let used_before = on_this_page()
            .filter_map(|earlier| page.find(earlier.target()?.id))
            .any(|earlier| page.subtree(popup).contains(&earlier.node));
        if step.after.find(element.id).is_some() || used_before {
            return false;
        }
        let unprovoked =
            on_this_page().all(|earlier| earlier.action == Action::Wait || earlier.page.find(element.id).is_some());
        let (named, dismisses) = (self.templates.mentions(&element.name), wording::says(element, DISMISSAL));
        let about_cookies = page.subtree(popup).any(|node| wording::has_any(page.words(node), TRACKING));
        let uncovers =
            page.elements.iter().any(|it| it.covered && step.after.find(it.id).is_some_and(|now| !now.covered));
        (about_cookies && (dismisses || wording::says(element, CONSENT)))
            || (floating.is_some() && !named && (dismisses || (unprovoked && about_cookies)))
            || (floating.is_some() && unprovoked && dismisses && uncovers)
    }
}

fn is_scroll(action: &Action) -> bool {
    matches!(action, Action::ScrollUp(_) | Action::ScrollDown(_))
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
