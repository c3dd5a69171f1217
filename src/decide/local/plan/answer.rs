//! Answers to what the page asks: "confirm", "close the dialog".

use std::sync::Arc;

use super::{Move, Planner, Turn};
use crate::decide::local::english::{Class, Job, Label, Noun, Request, Segment, Verb, Word};
use crate::decide::local::rank::{Kind, Target};
use crate::page::Action;
use crate::step::Step;

impl<'a> Planner<'a> {
    pub(super) fn answer(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let object = request.object();
        let object =
            &object[..object.iter().position(|it| it.is_any(&["to", "so", "without", "when"])).unwrap_or(object.len())];
        let is_answer = |it: &Word| ["ok", "yes", "no", "cancel", "confirm"].contains(&it.gist.as_str());
        let last = self.history.iter().rfind(|it| it.action != Action::Wait);
        // The task's `dialogs` has answered the browser's own.
        if last.is_some_and(|it| !it.outcome.dialogs.is_empty())
            && (matches!(request.verb, Some(Verb::Confirm | Verb::Close)) || object.iter().any(is_answer))
            && object.iter().all(|it| !it.is_particular() || is_answer(it) || it.plain().ends_with("tion"))
        {
            return Some(self.pass(1));
        }
        if object
            .iter()
            .any(|it| it.is_literal() || it.is(Class::Means) || matches!(it.noun(), Some(Noun::Button | Noun::Icon)))
            || !request.aim.is_empty()
        {
            return None;
        }
        let is_of_notice = object.iter().any(|it| matches!(it.noun(), Some(Noun::Dialog | Noun::Notice)));
        let is_bare = object.iter().all(|it| it.is_grammar());
        let button = match request.verb? {
            Verb::Confirm
                if object.iter().filter(|it| it.is_particular()).all(|it| {
                    it.plain().ends_with("tion") || it.plain().ends_with("al") || it.is(Class::Destructive)
                }) =>
            {
                self.affirmation()?
            }
            Verb::Close
                if is_of_notice || (is_bare && self.plan.memory.subject.is_none()) || self.plan.memory.is_optional =>
            {
                match self.notice(object).and_then(|notice| self.dismissal(notice)) {
                    Some(button) => button,
                    None if self.plan.memory.is_optional
                        && !self.is_loading()
                        && self.best_reading(segment, request).is_err() =>
                    {
                        self.plan.memory.is_optional = false;
                        return Some(self.pass(1));
                    }
                    None => return None,
                }
            }
            _ => return None,
        };
        Some(Some::<Move>(self.step(Step::click(button.spot))))
    }

    fn buttons(&self) -> impl DoubleEndedIterator<Item = &'a Target<'a>> + use<'a> {
        let index = self.index;
        index
            .targets
            .iter()
            .filter(move |it| matches!(it.kind, Kind::Button | Kind::Link | Kind::Clickable) && index.is_usable(it))
    }

    /// The button that says yes, among those that the last step brought up.
    pub(super) fn affirmation(&self) -> Option<&'a Target<'a>> {
        let (index, recall) = (self.index, self.recall());
        let before = recall.opener.zip(recall.before).and_then(|(id, page)| page.find(id));
        let was_there = |it: &Target<'_>| {
            let count = |page: &crate::page::Observation| {
                page.elements.iter().filter(|other| other.name == self.page.words(it.spot.node)).count()
            };
            recall
                .before
                .is_some_and(|before| before.document == self.page.document && count(before) >= count(self.page))
        };
        let is_asking = |it: &&Target<'_>| {
            self.page.enclosing(it.spot.node, crate::page::Block::Dialog).is_some()
                || (recall.is_new(it.spot.id) && !was_there(it))
        };
        let asking: Vec<&Target<'_>> = self.buttons().filter(is_asking).collect();
        let verb = before.and_then(|it| it.name.split_whitespace().next()).map(str::to_lowercase);
        let begins = |it: &Target<'_>, word: &str| index.label(it).and_then(|it: &Label| it.position(word)) == Some(0);
        let job = |it: &Target<'_>| index.job(it).map(|(job, _)| job);
        let tests: [&dyn Fn(&Target<'_>) -> bool; 3] = [
            &|it| job(it) == Some(Job::Affirm) && !begins(it, "next") || begins(it, "ok"),
            &|it| it.kind == Kind::Button && verb.as_ref().is_some_and(|verb| begins(it, verb)),
            &|it| {
                it.kind == Kind::Button
                    && index.layer(it.spot.node).is_some()
                    && !matches!(job(it), Some(Job::Deny | Job::Dismiss))
                    && it.element.is_some_and(|it| !it.is_bare_icon())
            },
        ];
        tests.iter().find_map(|test| {
            let mut passing = asking.iter().filter(|it| test(it));
            passing.next().filter(|_| passing.next().is_none()).copied()
        })
    }

    /// The button that closes what lies over the page, and does nothing else.
    pub(crate) fn dismissal(&self, layer: usize) -> Option<&'a Target<'a>> {
        let inside = self.buttons().filter(|it| self.page.holds(layer, it.spot.node));
        let closers = inside.filter_map(|it| {
            Some((self.index.job(it).filter(|(job, _)| matches!(job, Job::Dismiss | Job::Deny))?, it))
        });
        let is_plain = |it: &Target<'_>| {
            self.index
                .label(it)
                .is_some_and(|label| label.length() <= 3 || it.element.is_some_and(|it| it.is_bare_icon()))
        };
        closers
            .filter(|(_, it)| is_plain(it) && !self.index.is_destructive(it))
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, it)| it)
    }
}
