//! Law 1: every word is accounted for.

use super::{Breach, Verdict, unless};
use crate::decide::local::english::{Class, Fit, Noun, Verb, verb_at};
use crate::decide::local::rank::account::{Account, Use, Zone};
use crate::decide::local::rank::candidate::overlap;
use crate::decide::local::rank::index::Source;
use crate::decide::local::rank::mention::{Mention, Relation};
use crate::decide::local::rank::{Kind, Reader};
use crate::page::{Block, date};

impl Reader<'_> {
    /// Law 1: what names an action, a control or an option is not left over.
    pub(super) fn words_are_accounted_for(&self, account: &Account<'_>) -> Verdict {
        let (words, candidate) = (&self.request.words[..account.uses.len()], account.candidate);
        let first = self.request.start();
        for at in account.with(Use::Unexplained).filter(|&at| account.zones[at] <= Zone::Aim) {
            let (word, is_main) = (&words[at], account.zones[at] == Zone::Main);
            let is_led =
                at == 0 || words[at - 1].is_mark() || words[at - 1].is_any(&["after", "before", "while", "also", "by"]);
            let is_order = is_led
                && at + 1 < words.len()
                && verb_at(words, at).is_some_and(|(verb, _)| verb.is_gesture() || verb == Verb::Submit);
            let is_unknown_verb = at == first
                && self.request.verb.is_none()
                && candidate.value.is_none()
                && !words.iter().any(|it| it.plain() == ":");
            let is_logic = word.is(Class::Condition) || word.is(Class::Negation) || word.is(Class::Judgement);
            let is_count = word.number().is_some_and(|it| it > 1)
                && words.get(at + 1).is_some_and(|it| it.plain().ends_with('s') && it.plain() != "dots");
            // "The members table" is not what is called Table.
            let is_qualifier = word.is_particular()
                && candidate.value.is_none()
                && candidate.name.is_some_and(|name| {
                    name.found.span.start == at + 1
                        && name.found.span.len() == 1
                        && !words[at + 1].is_particular()
                        && !words[at + 1].is_literal()
                        && name.caption.source == Source::Name
                        && name.found.fit > Fit::Part
                });
            let is_logic = is_logic || is_count || is_qualifier;
            let is_named = at > 0 && words[at - 1].is(Class::Naming);
            unless(
                word.is_literal() || is_named || (is_main && (is_order || is_unknown_verb || is_logic)),
                Breach::Dropped(at),
            )?;
        }
        let before = candidate
            .name
            .and_then(|it| it.found.span.start.checked_sub(1))
            .filter(|_| candidate.target.kind.is_field());
        let is_other_field = |&at: &usize| {
            let is_counted = account.uses[at] == Use::Ordinal
                && !self.has_twin(candidate.target)
                && words[at].is_any(&["first", "last"]);
            is_counted
                || (words[at].is(Class::Qualifier)
                    && !matches!(account.uses[at], Use::Name | Use::Value | Use::Context | Use::Verb)
                    && candidate.target.kind == Kind::Password)
        };
        before.filter(is_other_field).map_or(Ok(()), |at| Err(Breach::Dropped(at)))?;
        // Typing replaces a text, so it takes words that can mean nothing else.
        if candidate.value.is_some()
            && candidate.target.kind == Kind::Area
            && candidate.target.element.is_some_and(|it| it.filled)
        {
            let is_vague = candidate.name.is_none_or(|it| it.caption.source == Source::Hint)
                && account.with(Use::Noun).next().is_none();
            let odd = account
                .with(Use::Unexplained)
                .find(|&at| is_vague && words[at].is_particular() && account.zones[at] == Zone::Main);
            let adds =
                matches!(self.request.verb, Some(Verb::Create | Verb::Amend)).then_some(self.request.verb_span.start);
            odd.or(adds).map_or(Ok(()), |at| Err(Breach::Dropped(at)))?;
        }
        // What an earlier step typed is not typed over for words that speak of another field.
        if candidate.value.is_some()
            && self.recall.filled.contains(&candidate.target.spot.id)
            && candidate.target.element.is_some_and(|it| it.editable && it.filled)
            && candidate.name.is_none_or(|it| it.caption.source == Source::Hint)
        {
            let calls = |at: &usize| {
                let is_before_noun = words.get(at + 1).is_some_and(|it| it.noun().is_some());
                matches!(account.uses[*at], Use::Unexplained | Use::Context)
                    && words[*at].is_particular()
                    && is_before_noun
            };
            (0..words.len()).find(calls).map_or(Ok(()), |at| Err(Breach::Dropped(at)))?;
        }
        // A day of June is not that day of whichever month is shown.
        let is_day = candidate.value.is_none()
            && candidate.name.is_some_and(|name| {
                words[name.found.span.clone()].iter().all(|it| date::day_number(it.plain()).is_some())
            });
        let is_month = |at: &usize| is_day && date::month_named(words[*at].plain()).is_some();
        account.with(Use::Unexplained).find(is_month).map_or(Ok(()), |at| Err(Breach::Dropped(at)))?;
        let is_plural = |&at: &usize| {
            words[at].is_any(&["all", "both", "each"])
                && words[at - at.min(1)].plain() != "with"
                && account.zones[at] == Zone::Main
                && self.request.parts.len() == 1
                && !self.request.is_borrowed
                && at >= first
        };
        account.with(Use::Grammar).find(is_plural).map_or(Ok(()), |at| Err(Breach::Dropped(at)))?;
        let is_left = |it: &Mention<'_>| {
            let span = it.found.span.clone();
            span.end <= words.len()
                && span.clone().all(|at| matches!(account.uses[at], Use::Unexplained | Use::Grammar | Use::Noun))
                && span.clone().any(|at| account.uses[at] == Use::Unexplained && words[at].is_particular())
        };
        for mention in self.whole.iter().filter(|it| is_left(it) && account.zones[it.found.span.start] == Zone::Main) {
            unless(self.asks_for(mention), Breach::Dropped(mention.found.span.start))?;
        }
        Ok(())
    }

    /// Law 1: the target is where the words say, in that row, at that position and in that dialog.
    pub(super) fn place_is_kept(&self, account: &Account<'_>) -> Verdict {
        let (words, candidate) = (&self.request.words[..account.uses.len()], account.candidate);
        for other in &candidate.around.other_rows {
            let span = other.found.span.clone();
            let is_own = |(it, relation): &(&Mention<'_>, Relation)| {
                overlap(&it.found.span, &span)
                    && relation.is_record()
                    && (it.found.fit > Fit::Part || it.found.span.len() > span.len())
                    && !matches!(relation, Relation::OuterRow | Relation::Beside if !self.is_apart(it, other))
            };
            let is_said = |at: usize| {
                at < words.len()
                    && matches!(account.uses[at], Use::Unexplained | Use::Context)
                    && words[at].is_particular()
                    && account.zones[at] <= Zone::Aim
            };
            let is_landmark = self.request.words[..span.start]
                .iter()
                .rev()
                .take(3)
                .any(|it| it.is_any(&["next", "beside", "above", "below", "after", "before"]));
            let is_other = span.clone().any(is_said)
                && !account.contexts.iter().any(is_own)
                && (!is_landmark || self.has_twin(candidate.target) || self.index.is_destructive(candidate.target));
            unless(is_other, Breach::Dropped(span.start))?;
        }
        // A box above a list is not that of one of its items, which has its own.
        for (mention, _) in
            account.contexts.iter().filter(|(it, _)| it.found.fit > Fit::Part && candidate.name.is_none())
        {
            let item = self
                .index
                .item_around(mention.caption.spot.node)
                .filter(|&it| !self.index.page.holds(it, candidate.target.spot.node));
            unless(
                candidate.target.kind.is_toggle() && item.is_some_and(|it| self.has_like_in(account, it)),
                Breach::Misread,
            )?;
        }
        // A box that is named is not merely where its neighbour is.
        let is_neighbour = |(it, _): &&(&Mention<'_>, Relation)| {
            let owner = it.caption.owner.map(|owner| &self.index.targets[owner]);
            (it.found.fit, it.caption.source) == (Fit::Exact, Source::Name)
                && owner.is_some_and(|it| it.kind == candidate.target.kind && it.spot != candidate.target.spot)
                && !self.is_landmark(it.found.span.start)
                && !words[..it.found.span.start].iter().any(|it| it.is(Class::Preposition))
        };
        let is_unnamed_toggle = candidate.name.is_none() && candidate.target.kind.is_toggle();
        unless(is_unnamed_toggle && account.contexts.iter().any(|it| is_neighbour(&it)), Breach::Misread)?;
        for at in account.with(Use::Ordinal) {
            unless(self.is_counted(account, at) == (false, false), Breach::Dropped(at))?;
        }
        let missed_place = |noun: Noun, prepositions: &[&str]| {
            account.with(Use::Noun).find(|&at| {
                words[at].noun() == Some(noun)
                    && account.zones[at] == Zone::Main
                    && words[..at].iter().rev().take(3).any(|it| it.is_any(prepositions))
                    && self.is_in(noun, candidate.target.spot.node) == Some(false)
            })
        };
        let dialog =
            missed_place(Noun::Dialog, &["in", "inside"]).filter(|_| !self.recall.is_new(candidate.target.spot.id));
        let table = missed_place(Noun::Table, &["in", "from"])
            .filter(|_| self.index.page.enclosing(candidate.target.spot.node, Block::Navigation).is_some());
        dialog.or(table).map_or(Ok(()), |at| Err(Breach::Dropped(at)))?;
        let is_pressed = !candidate.target.kind.is_field() && !candidate.target.kind.is_toggle();
        unless(
            is_pressed && candidate.name.is_some_and(|name| self.is_landmark(name.found.span.start)),
            Breach::Misread,
        )?;
        // "It saves" tells what the page does, and "the link of Birch" is not Birch.
        let before = candidate.name.and_then(|it| words[..it.found.span.start].last());
        let is_told = self.request.verb.is_none() && before.is_some_and(|it| it.is_any(&["it", "this", "which"]));
        let is_head = |(it, relation): &(&Mention<'_>, Relation)| {
            let is_control = it.caption.owner.is_some_and(|owner| self.index.targets[owner].kind.family() == "pressed");
            is_control
                && *relation == Relation::Row
                && words.get(it.found.span.end).is_some_and(|it| it.plain() == "of")
        };
        let is_owner = before.is_some_and(|it| it.plain() == "of") && account.contexts.iter().any(is_head);
        unless(is_pressed && (is_told || is_owner), Breach::Misread)?;
        // In "In the File menu, choose Export", the menu is only where.
        let is_fronted = candidate.name.is_some_and(|name| name.found.span.end <= self.request.verb_span.start)
            && self.request.aim.is_empty();
        let is_object = |at: usize| {
            account.zones[at] == Zone::Main
                && words[at].is_particular()
                && matches!(account.uses[at], Use::Unexplained | Use::Context)
        };
        unless(
            is_pressed
                && is_fronted
                && candidate.value.is_none()
                && (self.request.verb_span.end..words.len()).any(is_object),
            Breach::Misread,
        )?;
        let is_other_row = |&at: &usize| {
            words[at].plain() == "row"
                && account.zones[at] == Zone::Main
                && self.is_in(Noun::Row, candidate.target.spot.node) == Some(false)
        };
        // "On the Birch row", where some row has that text.
        let is_named_row = |at: usize| {
            self.whole
                .iter()
                .any(|it| it.found.span.end == at && self.index.item_around(it.caption.spot.node).is_some())
                && !(at.saturating_sub(4)..at).any(|it| self.is_landmark(it))
        };
        let missed_row = account.with(Use::Noun).find(is_other_row).filter(|&at| {
            (self.index.is_destructive(candidate.target) || is_named_row(at))
                && !self.recall.is_new(candidate.target.spot.id)
        });
        missed_row.map_or(Ok(()), |at| Err(Breach::Dropped(at)))?;
        let is_contrasted = |start: usize| {
            matches!(self.two_before(start), (Some("of"), Some("instead")) | (Some("than"), Some("rather")))
        };
        let mut starts =
            candidate.value.map(|it| it.span().start).into_iter().chain(candidate.name.map(|it| it.found.span.start));
        unless(starts.any(is_contrasted), Breach::Misread)?;
        let negates = |at: usize| words[at].is(Class::Negation) && account.uses[at] == Use::Grammar;
        let name = candidate.name.map_or(0, |name| name.found.span.start);
        unless((name.saturating_sub(2)..name).any(negates), Breach::Misread)
    }

    /// The nearer first, and determiners aside.
    fn two_before(&self, start: usize) -> (Option<&str>, Option<&str>) {
        let mut before =
            self.request.words[..start].iter().rev().filter(|it| !it.is(Class::Determiner)).map(|it| it.plain());
        (before.next(), before.next())
    }

    /// Whether the words from here on say what the target is next to.
    fn is_landmark(&self, start: usize) -> bool {
        matches!(
            self.two_before(start),
            (Some("beside" | "above" | "below" | "near" | "between"), _)
                | (Some("to"), Some("next"))
                | (Some("of"), Some("front" | "left" | "right"))
        )
    }

    fn is_apart(&self, one: &Mention<'_>, other: &Mention<'_>) -> bool {
        one.caption.spot.node != other.caption.spot.node
    }

    /// Whether words that name this and are left over would be a step that is not taken.
    fn asks_for(&self, mention: &Mention<'_>) -> bool {
        let Some(owner) = mention.caption.owner.map(|owner| &self.index.targets[owner]) else { return false };
        let (words, span) = (&self.request.words, &mention.found.span);
        let is_place =
            words[..span.start].iter().rev().take(3).any(|it| it.is(Class::Preposition) && !it.is_any(&["with", "as"]));
        let is_closed = owner.element.is_some_and(|it| {
            it.expanded == Some(false) && !it.is_field() || owner.kind == Kind::Tab && it.selected == Some(false)
        });
        let is_page = owner.kind == Kind::Link && words.get(span.end).is_some_and(|it| it.is_any(&["page", "screen"]));
        let is_here = self.index.page.outline[owner.spot.node].behind;
        let is_said_as_place = words[..span.start].iter().rev().take(2).any(|it| it.is(Class::Locative));
        match mention.caption.source {
            _ if mention.found.fit != Fit::Exact || is_here => false,
            Source::Option => true,
            Source::Name if is_closed || is_page => is_said_as_place || span.start == 0,
            Source::Name => {
                !is_place
                    && (owner.kind.is_field()
                        || owner.kind.is_toggle()
                        || matches!(owner.kind, Kind::Button | Kind::Option | Kind::MenuItem))
            }
            _ => false,
        }
    }
}
