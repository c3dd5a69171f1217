//! What no weight can overrule. A candidate that breaks one of these laws is not ranked.

mod value;
mod words;

use super::Reader;
use super::account::{Account, Use, Zone};
use super::index::{Kind, Source};
use super::mention::{Mention, Relation};
use crate::decide::local::english::{Class, Fit, Joint, Verb, verb_at};

/// The word at which a law is broken, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    /// It asks for something that this step does not do.
    Dropped(usize),
    /// It is only a part of a name that must be said whole.
    Partial(usize),
    /// It describes a value, and does not give it.
    Described(usize),
    /// The words do not hang together so.
    Misread,
}

type Verdict = Result<(), Breach>;

fn unless(broken: bool, breach: Breach) -> Verdict {
    if broken { Err(breach) } else { Ok(()) }
}

impl Reader<'_> {
    pub(super) fn check(&self, account: &Account<'_>) -> Verdict {
        self.joints_are_explained(account)?;
        self.verb_is_done(account)?;
        self.value_is_whole(account)?;
        self.words_are_accounted_for(account)?;
        self.place_is_kept(account)?;
        self.risky_names_are_whole(account)
    }

    /// A clause goes on past a joint only inside a name or a value, and never ends inside a control's name.
    fn joints_are_explained(&self, account: &Account<'_>) -> Verdict {
        let (parts, candidate) = (&self.request.parts, account.candidate);
        for (part, next) in parts.iter().zip(&parts[1..candidate.segments]) {
            let is_inside = matches!(account.uses[part.end], Use::Name | Use::Value | Use::Context);
            let is_arrow = self.request.joint_before(next) == Joint::Arrow
                && candidate.value.is_some_and(|value| value.span().start == next.start);
            unless(!is_inside && !is_arrow, Breach::Misread)?;
        }
        let end = account.uses.len();
        let is_cut = |it: &Mention<'_>| {
            self.index.is_of_control(it.caption)
                && it.found.fit == Fit::Exact
                && it.found.span.start < end
                && it.found.span.end > end + 1
                && !self.index.page.outline[it.caption.spot.node].behind
                && it.caption.label.position("and").is_some() == self.request.words[end].is_any(&["and"])
                && (it.caption.label.position("and").is_some()
                    || it.caption.label.text.contains(&self.request.words[end].text))
        };
        unless(self.whole.iter().any(|it| is_cut(it)), Breach::Misread)
    }

    /// Law 1, for the verb: the step does what it says.
    fn verb_is_done(&self, account: &Account<'_>) -> Verdict {
        use Verb::*;
        let (candidate, dropped) = (account.candidate, Breach::Dropped(self.request.verb_span.start));
        let (kind, element) = (candidate.target.kind, candidate.target.element);
        let gives = candidate.value.is_some();
        let has_state = kind.is_toggle() || element.is_some_and(|it| it.checked.or(it.selected).is_some());
        if self.request.is_statement() && !account.is_named_by_verb {
            let is_state = account.state.is_some() || (kind == Kind::Radio && candidate.name.is_some());
            let is_shape = self.request.verb == Some(Ensure) && kind == Kind::Opener;
            unless(
                !(gives && (candidate.name.is_some() || kind == Kind::Select) || is_state || is_shape),
                Breach::Misread,
            )?;
        }
        // A button that sends a form neither searches for a given word nor answers with it.
        let (verb, object) = (&self.request.verb_span, self.request.object().first());
        let is_object_left = object.is_some_and(|it| it.is_particular())
            && matches!(account.uses[verb.end], self::Use::Unexplained | self::Use::Context);
        let is_sent = match self.request.verb {
            Some(Search) => self.request.words[verb.end - 1].plain() == "for",
            Some(Confirm | Submit) => candidate.name.is_none(),
            _ => false,
        };
        unless(is_sent && is_object_left && !gives && !kind.is_toggle() && !account.is_means, dropped)?;
        // "Sort the events by title" does not open Events, and "pick it as the venue" does more than press Venue.
        let name = candidate.name.map_or(0..0, |it| it.found.span.clone());
        let words = &self.request.words;
        let is_sorted =
            matches!(account.verb, Some(Sort | Filter)) && words.get(name.end).is_some_and(|it| it.plain() == "by");
        let is_role = kind.is_field()
            && words[..name.start].iter().rfind(|it| !it.is(Class::Determiner)).is_some_and(|it| it.plain() == "as");
        unless(
            !gives
                && !name.is_empty()
                && (is_sorted || is_role)
                && account.uses[name.start - name.start.min(1)] != self::Use::Name,
            dropped,
        )?;
        // What is called Published does not publish.
        let is_past = |it: &Mention<'_>| {
            let verb = words[it.found.span.start].plain().trim_end_matches('e');
            it.found.is_loose && it.caption.label.position(&format!("{verb}ed")).is_some()
        };
        unless(!gives && kind.family() == "pressed" && candidate.name.is_some_and(is_past), dropped)?;
        let is_done = match account.verb {
            _ if account.is_means => true,
            Some(Hover | DoubleClick | RightClick | Focus | Scroll | Expand | Collapse) => !gives,
            Some(Command) if !gives => account.verb_is_context(self),
            Some(Rename | Amend | Drag | Upload) if !gives => false,
            Some(Press | Open | On | Turn | Back | Sort) if gives => !kind.takes_text(),
            Some(Choose | Rename) if gives && kind.takes_text() => {
                candidate.name.is_some() && kind != Kind::Search || kind == Kind::Textbox && self.count(kind) == 1
            }
            Some(Command) => account.verb_is_harmless(self),
            Some(Clear) => !gives && (kind.is_field() || kind.is_toggle()),
            Some(Off) => has_state,
            Some(Open) if kind == Kind::Checkbox => {
                self.request.words[self.request.verb_span.start].is_any(&["show", "display", "switch"])
            }
            Some(Type | Search) if !gives => {
                !kind.is_field() && self.request.verb == Some(Search) && candidate.name.is_none()
            }
            Some(Set) if !gives => !kind.is_field(),
            Some(Close | Submit | Confirm | LogIn) => !gives && !kind.is_field(),
            Some(Assert | Refrain | Reason | Wait | Repeat) => false,
            // A bare name asks for a press.
            None => gives || !kind.is_field() || self.request.is_borrowed,
            _ => true,
        };
        unless(!is_done, dropped)
    }

    /// Law 2: a part of a name never picks a negation, a destructive or bulk command, an option or a row to destroy.
    fn risky_names_are_whole(&self, account: &Account<'_>) -> Verdict {
        let (words, candidate) = (&self.request.words, account.candidate);
        let destroys = self.index.is_destructive(candidate.target);
        let Some(name) = candidate.name else { return unless(destroys, Breach::Misread) };
        let (label, partial) = (&name.caption.label, Breach::Partial(name.found.span.start));
        let is_part = account.fit() == Some(Fit::Part) && name.caption.source != Source::Hint;
        let turns = [Class::Negation, Class::Contrary, Class::Destructive]
            .iter()
            .any(|&class| label.has(class, account.covered));
        let is_option = matches!(candidate.target.kind, Kind::Option | Kind::Radio);
        // As the first word it is a filter's state, such as "All tags".
        let is_bulk = matches!(candidate.target.kind, Kind::Button | Kind::MenuItem)
            && label.has(Class::Universal, account.covered | 1);
        let leads = || {
            label.text.split(',').next().is_some_and(|lead| {
                lead.eq_ignore_ascii_case(&crate::decide::local::english::spell(&words[name.found.span.clone()]))
            })
        };
        unless(
            is_part
                && (destroys
                    || (turns && !candidate.target.kind.is_field())
                    || is_bulk
                    || (candidate.target.kind.is_field() && label.has(Class::Repetition, account.covered))
                    || (is_option && !leads())),
            partial,
        )?;
        if !destroys {
            return Ok(());
        }
        unless(self.request.verb == Some(Verb::Clear) && self.request.verb_span.len() > 2, Breach::Misread)?;
        let says_so = |at: usize| {
            account.uses[at] == Use::Name
                && (words[at].is_literal()
                    || !words[at].is_particular()
                    || words[at].is(Class::Destructive)
                    || name.caption.source == Source::Name)
        };
        unless(!(0..account.uses.len()).any(says_so), partial)?;
        let is_this = |at: usize| at > 0 && words[at - 1].plain() == "this" && !self.has_twin(candidate.target);
        let is_telling = |at: usize| {
            words[at].is_particular() && account.zones[at] <= Zone::Aim && verb_at(words, at).is_none() && !is_this(at)
        };
        for (mention, relation) in &account.contexts {
            let is_vague = mention.found.fit < Fit::Whole || mention.found.is_loose || !relation.is_record();
            let is_of_row = candidate.around.item.is_some() && (*relation == Relation::Row || !account.names_row());
            let at = mention.found.span.clone().find(|&at| is_telling(at));
            at.filter(|_| is_vague && is_of_row && !account.names_row_whole())
                .map_or(Ok(()), |at| Err(Breach::Partial(at)))?;
        }
        let is_sure = account.names_row_whole() || label.length() > 1;
        account
            .with(Use::Unexplained)
            .find(|&at| is_telling(at) && !is_sure)
            .map_or(Ok(()), |at| Err(Breach::Dropped(at)))
    }
}

impl Account<'_> {
    fn names_row(&self) -> bool {
        self.contexts.iter().any(|(_, relation)| relation.is_record())
    }

    fn names_row_whole(&self) -> bool {
        self.contexts
            .iter()
            .any(|(it, relation)| relation.is_record() && it.found.fit >= Fit::Whole && !it.found.is_loose)
    }

    /// "Download as CSV" may press a link "CSV" under the words "Download as".
    fn verb_is_context(&self, reader: &Reader<'_>) -> bool {
        let says_it = |(it, relation): &(&Mention<'_>, Relation)| {
            let is_control = it.caption.owner.is_some_and(|owner| {
                let owner = &reader.index.targets[owner];
                owner.kind != Kind::Text && owner.element.is_none_or(|it| it.expanded != Some(true))
            });
            it.found.span.contains(&reader.request.verb_span.start)
                && *relation <= Relation::Near
                && (!is_control || *relation == Relation::Own)
        };
        self.verb_is_harmless(reader) && self.candidate.around.related.iter().any(says_it)
    }

    /// "Comment 'Fine'" gives a value, and "Delete 'Birch'" never does.
    fn verb_is_harmless(&self, reader: &Reader<'_>) -> bool {
        let verb = &reader.request.words[reader.request.verb_span.start];
        !verb.is(Class::Destructive) && !verb.is(Class::Contrary) && self.candidate.name.is_some()
    }
}
