//! The features of a request's shape: which phrase has the name, and what the other phrases are about.

use super::{Features, flag};
use crate::decide::local::english::Class;
use crate::decide::local::rank::account::{Use, Zone};
use crate::decide::local::rank::candidate::stands_for;

impl Features<'_, '_> {
    /// A phrase begins after the verb, a preposition or a mark. Its head is its last noun.
    pub(super) fn phrases(&mut self) {
        let (account, words) = (self.account, &self.reader.request.words);
        let is_border = |at: usize| match account.uses[at] {
            Use::Verb => true,
            Use::Grammar => words[at].is(Class::Preposition) || words[at].is_mark(),
            _ => account.zones[at] > Zone::Aim,
        };
        let mut at = self.reader.request.start();
        while at < account.uses.len() {
            let span = at..(at..account.uses.len()).find(|&it| is_border(it)).unwrap_or(account.uses.len());
            at = span.end + 1;
            let has = |wanted: Use| account.uses[span.clone()].contains(&wanted);
            let is_odd = span.clone().any(|at| account.uses[at] == Use::Unexplained && words[at].is_particular());
            let holds = match () {
                () if has(Use::Name) && is_odd => "name and more",
                () if has(Use::Name) && has(Use::Context) => "name and context",
                () if has(Use::Name) => "name",
                () if has(Use::Value) => "value",
                () if has(Use::Context) && is_odd => "context and more",
                () if has(Use::Context) => "context",
                () if is_odd => "other",
                () if has(Use::Noun) => "noun",
                () if has(Use::Unexplained) => "thing",
                () => continue,
            };
            let lead = match span.start.checked_sub(1) {
                Some(at) if at > 0 && words[at].plain() == "to" && words[at - 1].plain() == "next" => "next",
                before => self.word(before),
            };
            let head = span.clone().rfind(|&at| account.uses[at] == Use::Noun).and_then(|at| words[at].noun());
            let (verb, family, kind) = (self.verb, self.family, account.candidate.target.kind);
            self.add("phrase", lead, holds);
            self.add("phrase-head", head.map_or("", |it| it.name()), holds);
            if lead == "<verb>" {
                self.add("object", holds, verb);
                self.add("object", holds, family);
                self.add("object-fits", holds, head.map_or("", |it| flag(stands_for(it, kind))));
            }
            if has(Use::Name) {
                self.add("name-phrase", lead, head.map_or("", |it| it.name()));
            } else if let Some(head) = head.filter(|_| lead != "<verb>") {
                let is_in = self.reader.is_in(head, account.candidate.target.spot.node);
                self.add("place-phrase", holds, is_in.map_or("", flag));
            }
        }
    }
}
