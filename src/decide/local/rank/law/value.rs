//! Law 3: a value comes whole from the goal.

use super::{Breach, Verdict, unless};
use crate::decide::local::english::{Class, Verb, Word, date};
use crate::decide::local::rank::account::{Account, Use, Zone};
use crate::decide::local::rank::mention::Mention;
use crate::decide::local::rank::{Kind, Reader};

impl Reader<'_> {
    /// Law 3: a value is given, not described, and none of its words is left out.
    pub(super) fn value_is_whole(&self, account: &Account<'_>) -> Verdict {
        let (words, candidate) = (&self.request.words, account.candidate);
        let Some(value) = candidate.value else { return Ok(()) };
        let span = value.span();
        let own = &words[span.clone()];
        if own[0].is_literal() && own.len() == 1 {
            return Ok(());
        }
        let is_assigned = words[..span.start].last().is_some_and(|it| it.is_any(&[":", "="]));
        let (verb, takes_text) = (&self.request.verb_span, candidate.target.kind.takes_text());
        unless(
            span.start == verb.start
                && !verb.is_empty()
                && self.request.own().len() > span.end + 1
                && value.known.is_some(),
            Breach::Misread,
        )?;
        // In "Team: pick Billing", no list is meant to offer "pick Billing".
        let is_verb = span.start == verb.start && span.len() > 1 && self.request.verb == Some(Verb::Choose);
        unless(is_verb && !takes_text && value.known.is_none(), Breach::Misread)?;
        self.value_has_both_ends(account, &span)?;
        let is_given = || value.known.is_some() || is_assigned || date::values(own, self.recall.today).is_some();
        let describes = (own[0].is(Class::Determiner) && own.len() > 1)
            || own[0].is(Class::Judgement)
            || own[0].is(Class::Pronoun)
            || own[0].is_any(&["what", "same"]);
        let follows_article = words[..span.start].last().is_some_and(|it| it.is(Class::Determiner))
            && account.uses[span.start - 1] == Use::Grammar;
        // "Enter a date in the past" gives none, as "a subject of Leak" does.
        let article = (verb.end..span.start)
            .rfind(|&at| words[at].is_any(&["a", "an", "some", "any"]) && account.uses[at] != Use::Name);
        let introduces = |it: &Word| {
            it.is(Class::Naming) || it.is_mark() || it.is_any(&["of", "with", "as", "to", "for", "containing"])
        };
        let is_indefinite = article.is_some_and(|at| !words[at..span.start].iter().any(introduces))
            && self.request.verb != Some(Verb::Create);
        let describes = describes
            || (is_indefinite && own.iter().all(|it| it.number().is_none() || own.len() > 2))
            || own[0].is_any(&["until", "for", "from"])
                && own.get(1).is_some_and(|it| !it.is_particular() || it.is(Class::Judgement))
            || (follows_article && takes_text && candidate.target.kind != Kind::Search);
        unless(describes && !is_given(), Breach::Described(span.start))?;
        let is_loose = |at: &usize| {
            account.uses[*at] == Use::Unexplained && account.zones[*at] == Zone::Main && words[*at].is_particular()
        };
        let is_open = |at: &usize| {
            !matches!(account.uses[*at], Use::Name | Use::Verb) && !words[*at].is_any(&[":", "=", ",", "(", ")"])
        };
        let after = (span.end..account.uses.len())
            .take_while(is_open)
            .take_while(|&at| !words[at].is(Class::Determiner))
            .find(is_loose);
        let is_linked = |at: &usize| !words[*at].is_any(&["to", "with", "for", "as"]) && !words[*at].is(Class::Naming);
        let before = (0..span.start).rev().take_while(is_open).take_while(is_linked).find(is_loose);
        let is_name_next = |at: usize| candidate.name.is_some_and(|name| (at..at + 3).contains(&name.found.span.start));
        after.filter(|&at| !is_name_next(at + 1)).or(before).map_or(Ok(()), |at| Err(Breach::Dropped(at)))?;
        let labels = |it: &&&Mention<'_>| {
            let is_field = it.caption.owner.is_some_and(|owner| self.index.targets[owner].kind.is_field());
            let next = words[..span.end].get(it.found.span.end);
            is_field && it.found.span.start > span.start && next.is_some_and(|it| it.is_any(&[":", "="]))
        };
        self.whole.iter().find(labels).map_or(Ok(()), |it| Err(Breach::Dropped(it.found.span.start)))?;
        // An order that follows an unquoted value is no part of it.
        let ends_clause = span.start == 0 || candidate.name.is_none_or(|name| name.found.span.start < span.start);
        let is_order = |part: &std::ops::Range<usize>| {
            self.sequels[self.request.parts.iter().position(|it| it == part).unwrap_or(0)] == "verb"
        };
        let swallowed =
            self.request.parts[1..candidate.segments].iter().find(|part| span.contains(&part.start) && is_order(part));
        swallowed
            .filter(|_| ends_clause && value.known.is_none())
            .map_or(Ok(()), |part| Err(Breach::Dropped(part.start)))
    }

    /// In "Set Title to Back to school", all that follows the first "to" is the value.
    fn value_has_both_ends(&self, account: &Account<'_>, span: &std::ops::Range<usize>) -> Verdict {
        let (words, uses) = (&self.request.words, &account.uses);
        let name = account.candidate.name.map(|name| name.found.span.end).filter(|&end| end <= span.start);
        let from = name.unwrap_or(0).max(self.request.verb_span.end).min(span.start);
        let links = |at: &usize| {
            uses[*at] == Use::Grammar
                && words[*at].is_any(&["to", "with", "as", ":", "=", "be"])
                && !words[at - at.min(&1)].is_any(&["next", "from"])
        };
        let announces = |at: usize| {
            let word = &words[at];
            let has_article = words[from..at].iter().any(|it| it.is(Class::Determiner));
            word.is(Class::Determiner)
                || (has_article && (word.is(Class::Thing) || word.is(Class::Naming) || word.noun().is_some()))
                || (has_article && word.is_any(&["new", "following", "of"]))
                || word.is_any(&["be", "say", "read", "just", "only", "follows", "set", "to", ":", "("])
                    && !(word.plain() == "to" && words[at - 1].plain() != "set")
        };
        let is_change = words[from..span.start].iter().any(|it| it.plain() == "from");
        let is_object = self.request.verb == Some(Verb::Type)
            && from == self.request.verb_span.end
            && uses[from..span.start].iter().all(|it| *it != Use::Context);
        let link = (from..span.start).find(links).or(from.checked_sub(1).filter(|_| is_object));
        let link = link.filter(|_| !is_change && account.candidate.value.is_some_and(|it| it.known.is_none()));
        unless(link.is_some_and(|link| !(link + 1..span.start).all(announces)), Breach::Misread)?;
        let next = words[..uses.len()]
            .get(span.end)
            .filter(|_| account.zones[span.end] == Zone::Main && uses[span.end] != Use::Name);
        let goes_on = |word: &Word| {
            let ends = (word.is(Class::Preposition) && span.end + 1 < uses.len())
                || word.is_mark()
                || word.is_any(&["again", "too", "instead", "please", "now", "here", "there", "first", "twice"]);
            word.plain() == "/"
                || (account.candidate.target.kind.takes_text() && !ends && account.candidate.name.is_some())
        };
        unless(next.is_some_and(goes_on), Breach::Misread)
    }
}
