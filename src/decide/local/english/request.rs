//! The words that are up for the next step: a segment, and those after it that may be a part of it.

use std::ops::Range;

use super::{Class, Joint, Phrase, Segment, VOCABULARY, Verb, Word, spell};

/// A name or a value may go on past so many commas and "and"s.
const MOST_SEGMENTS: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub words: Vec<Word>,
    /// The words of each segment. The joints lie between.
    pub parts: Vec<Range<usize>>,
    pub verb: Option<Verb>,
    /// Empty, after any preludes, where there is no verb.
    pub verb_span: Range<usize>,
    /// What is to be achieved, where the verb says by what means: "Sort by age" of "Sort by age by clicking Age".
    pub aim: Range<usize>,
    /// The verb is that of the clause before.
    pub is_borrowed: bool,
    /// The words are the decider's own.
    pub is_implied: bool,
    /// The next segment begins with "so".
    pub is_reason: bool,
}

impl Request {
    pub(crate) fn new<'a>(first: &[Word], following: impl IntoIterator<Item = &'a Segment>) -> Self {
        let (mut words, mut parts) = (first.to_vec(), vec![Range { start: 0, end: first.len() }]);
        let mut following = following.into_iter().peekable();
        let is_reason = following.peek().is_some_and(|it| it.words[0].plain() == "so");
        for segment in following.take_while(|it| it.may_continue()).take(MOST_SEGMENTS - 1) {
            words.extend_from_slice(&segment.link);
            parts.push(words.len()..words.len() + segment.words.len());
            words.extend_from_slice(&segment.words);
        }
        let start = after_preludes(first);
        let own = verb_at(first, start).map(|(verb, end)| (verb, start..end));
        let later = later_verb(first, own.as_ref().map_or(start, |(_, span)| span.end), own.is_some());
        let has_aim = own.is_some() || first.get(start).is_some_and(|it| it.is_any(&["to", "once", "since", "as"]));
        let aim = later.as_ref().filter(|_| has_aim).map_or(0..0, |(_, span)| start..span.start);
        let (verb, verb_span) = later.or(own).map_or((None, start..start), |(verb, span)| (Some(verb), span));
        Self { words, parts, verb, verb_span, aim, is_borrowed: false, is_implied: false, is_reason }
    }

    pub(crate) fn of(words: &[Word]) -> Self {
        Self::new(words, [])
    }

    pub(crate) fn implied(words: &[Word]) -> Self {
        Self { is_implied: true, ..Self::of(words) }
    }

    /// The first segment.
    pub(crate) fn own(&self) -> &[Word] {
        &self.words[self.parts[0].clone()]
    }

    /// The first segment's words after its verb.
    pub(crate) fn object(&self) -> &[Word] {
        &self.own()[self.verb_span.end..]
    }

    /// As it was written, up to the end of so many segments.
    pub(crate) fn text(&self, segments: usize) -> String {
        spell(&self.words[..self.parts[segments - 1].end])
    }

    pub(crate) fn joint_before(&self, part: &Range<usize>) -> Joint {
        if self.words[..part.start].last().is_some_and(|it| it.plain() == ">") { Joint::Arrow } else { Joint::And }
    }

    /// Where the preludes end.
    pub(crate) fn start(&self) -> usize {
        after_preludes(self.own())
    }

    /// Where the first segment says what something is or does, if it is a sentence with a subject. By law 1 an order
    /// has none, nor has a step that a tester tells, nor a label with its value.
    pub(crate) fn finite_verb(&self) -> Option<usize> {
        let (own, start) = (Some(self.own()).filter(|it| !it.is_empty())?, self.start());
        let begins_aside =
            |it: &Word| it.is_any(&["that", "which", "whose", "who", "where", "so", "until", "-", "(", ":"]);
        let end = (start + 1..own.len()).find(|&at| begins_aside(&own[at])).unwrap_or(own.len());
        let describes = |at: usize| VOCABULARY.phrase(Phrase::Description, &own[at..]).is_some();
        let is_inflected = |at: usize| {
            let (word, before) = (own[at].plain(), own[..at].last());
            (word.ends_with("ed") || word.ends_with('s') && !word.ends_with("ss"))
                && !own[at].is_grammar()
                && !own[at].is(Class::Naming)
                && before
                    .is_none_or(|it| !it.is(Class::Determiner) && !it.is(Class::Preposition) && it.number().is_none())
        };
        let has_subject = own[0].is(Class::Determiner)
            || own[0].is(Class::Pronoun)
            || own[0].is_any(&["we", "they", "given", "nobody"]);
        let stated = (0..end).find(|&at| describes(at) || own[at].is(Class::Copula) && at >= start);
        let takes_object = own.get(start + 1).is_some_and(|it| {
            it.is(Class::Determiner) || it.is(Class::Pronoun) || self.verb.is_some() && it.number().is_some()
        });
        let told = (start..end).find(|&at| is_inflected(at) && (at == start || has_subject || !takes_object));
        if own.get(end).is_some_and(|it| it.plain() == ":") && stated.is_none() {
            return None;
        }
        match self.verb {
            None => stated.or(told).or((has_subject && start < own.len()).then_some(start)),
            Some(Verb::Ensure | Verb::Leave) => stated,
            Some(Verb::Locate | Verb::Refrain | Verb::Wait | Verb::Assert | Verb::Reason) => None,
            Some(_) if self.verb_span.start > start && own[start].is(Class::Preposition) => None,
            Some(_) if self.is_reason && own[0].is_any(&["i", "we", "they"]) => Some(start),
            Some(_) if self.verb_span.start > start => stated
                .or(told)
                .filter(|&at| (at <= self.verb_span.start || has_subject && describes(at + 1)) && self.aim.is_empty()),
            Some(verb) if verb.is_gesture() => {
                stated.filter(|&at| at < self.verb_span.end + 3 && (at < start || !takes_object || describes(start)))
            }
            Some(_) => stated
                .or(told.filter(|&at| at > start && !takes_object))
                .or((self.is_reason && start > 0).then_some(start)),
        }
    }

    /// It has no verb that asks for something, and says that something is so.
    pub(crate) fn is_statement(&self) -> bool {
        let has_copula =
            || self.own().iter().take_while(|it| !it.is_any(&["(", "-"])).any(|word| word.is(Class::Copula));
        matches!(self.verb, Some(Verb::Ensure | Verb::Leave)) || (self.verb.is_none() && has_copula())
    }
}

pub(super) fn after_preludes(words: &[Word]) -> usize {
    let mut at = 0;
    loop {
        at += actor(&words[at..]);
        // "The user clicks" has a subject, and "User name: ada" has none.
        match VOCABULARY.phrase(Phrase::Prelude, &words[at..]) {
            Some(length) => at += length,
            None if at > 0 && words.get(at).is_some_and(|word| word.is_any(&[",", ":"])) => at += 1,
            None => return at,
        }
    }
}

/// How many words say who does the step: "The librarian" of "The librarian clicks Save".
fn actor(words: &[Word]) -> usize {
    let [the, who, next, ..] = words else { return 0 };
    let works = || matches!(VOCABULARY.verb(&words[2..]), Some((Verb::Press | Verb::Choose | Verb::Type, end)) if end + 2 < words.len());
    let is_person = ["er", "or", "ist", "ant", "ent", "ian", "ee"].iter().any(|it| who.plain().ends_with(it));
    let acts = next.plain().ends_with('s') && works()
        || next.plain() == "shall" && words.get(3).is_some_and(|it| it.plain() != "be");
    if the.plain() == "the" && is_person && who.is_particular() && acts { 2 } else { 0 }
}

/// The verb that begins here, and where it ends. A word in a noun's place is none.
pub(crate) fn verb_at(words: &[Word], at: usize) -> Option<(Verb, usize)> {
    let (verb, length) = VOCABULARY.verb(words.get(at..)?)?;
    let (before, next) = (words[..at].last(), words.get(at + length));
    let is_noun = before.is_some_and(|it| it.is(Class::Determiner) && it.plain() != "that")
        || next.is_some_and(|it| it.is_any(&["is", "are", "should", "must", "was", "will", "="]));
    let is_label = length == 1
        && next.is_some_and(|it| it.plain() == ":")
        && at + 2 < words.len()
        && !matches!(verb, Verb::Search | Verb::Press | Verb::Choose | Verb::On | Verb::Off | Verb::LogIn);
    let is_inflected =
        words[at].plain().ends_with('s') && !["ss", "us"].iter().any(|it| words[at].plain().ends_with(it));
    let has_subject = words[..at]
        .iter()
        .any(|it| it.is_any(&["user", "he", "she", "tester", "admin", "customer", "visitor", "operator"]))
        || at >= 2 && actor(&words[at - 2..]) > 0;
    (!is_noun && !is_label && (!is_inflected || has_subject || (at == 0 && verb.is_gesture() && next.is_some())))
        .then_some((verb, at + length))
}

/// The verb after a place or an aim: "In Title enter…", "Sort it by clicking…", "To save it, press…".
fn later_verb(words: &[Word], from: usize, has_own: bool) -> Option<(Verb, Range<usize>)> {
    let is_led = words.get(from).is_some_and(|it| it.is(Class::Preposition) || it.is_any(&["once", "back", "since"]));
    let found = |at: usize| {
        let before = words[..at].iter().rfind(|it| !it.is_any(&["please", "just", "i", "you", "we", "now"]))?;
        let (verb, end) = verb_at(words, at)?;
        let is_means = before.plain() == "by" && words[at].plain().ends_with("ing");
        let is_set_off = before.is_any(&[",", ":", "-"]) && end < words.len();
        let is_plain = (verb.is_gesture() || (verb == Verb::Search && end > at + 1))
            && !(words[at].is(Class::Nominal) && end == at + 1)
            && !(words[0].is(Class::Determiner) && words.get(end).is_some_and(|it| it.noun().is_some()))
            && !before.is(Class::Preposition)
            && !before.is(Class::Copula);
        let is_tool = before.plain() == "to" && words[..from].last().is_some_and(|it| it.plain() == "use");
        let is_found = match has_own {
            true if is_set_off && verb.is_gesture() && words[..from].last().is_some_and(|it| it.plain() == "using") => {
                true
            }
            true if is_tool && matches!(verb, Verb::Search | Verb::Locate) => return Some((Verb::Search, at..end)),
            true => is_means || (is_set_off && matches!(verb, Verb::Press | Verb::Choose | Verb::On | Verb::Off)),
            false if before.plain() == ":" => is_set_off && (verb.is_gesture() || is_led),
            false => is_set_off || (is_plain && end < words.len() && (is_led || verb != Verb::Open)),
        };
        is_found.then_some((verb, at..end))
    };
    let comma = words.iter().rposition(|it| it.plain() == ",").filter(|_| is_led && !has_own);
    comma
        .and_then(|comma| (comma + 1..words.len()).find_map(found))
        .or_else(|| (from.max(1)..words.len()).find_map(found))
}
