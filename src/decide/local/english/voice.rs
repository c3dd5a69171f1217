//! Puts what is asked for in another voice as an order.

use super::request::{after_preludes, verb_at};
use super::{Class, Segment, Verb, Word, words};

pub(super) fn as_order(segment: Segment) -> Segment {
    let own = &segment.words;
    match passive(own).or_else(|| wish(own)).or_else(|| favour(own)) {
        Some(words) => Segment { words, ..segment },
        None => segment,
    }
}

/// "Title shall be replaced with Leak"
fn passive(own: &[Word]) -> Option<Vec<Word>> {
    let start = after_preludes(own);
    let shall = (start + 1..own.len().saturating_sub(2)).find(|&at| own[at].plain() == "shall")?;
    let done = own[shall + 2].plain();
    let forms = [done.strip_suffix('d'), done.strip_suffix("ed"), Some(if done == "chosen" { "choose" } else { done })];
    let is_done_by_hand = |verb: &Vec<Word>| {
        matches!(verb_at(verb, 0), Some((Verb::Press | Verb::Choose | Verb::Type | Verb::On | Verb::Off, _)))
            || verb[0].is_any(&["set", "replace", "fill", "change"])
    };
    let forms = forms.into_iter().flatten().filter(|it| !it.is_empty());
    let verb = forms.map(words).find(is_done_by_hand).filter(|_| own[shall + 1].plain() == "be")?;
    Some([&verb, &own[start..shall], &own[shall + 3..]].concat())
}

/// "We need a new list called Birch"
fn wish(own: &[Word]) -> Option<Vec<Word>> {
    let start = after_preludes(own);
    let wants = start + usize::from(own.get(start)?.is_any(&["i'd", "we'd", "would"]));
    let [want, a, new, rest @ ..] = own.get(wants..)? else { return None };
    let is_wish = want.is_any(&["need", "want", "like"]) && a.plain() == "a" && new.plain() == "new";
    (is_wish && rest.iter().any(|it| it.is(Class::Naming))).then(|| [&words("create"), &own[wants + 1..]].concat())
}

/// The question mark of "Could you call it Birch?" is no part of the name.
fn favour(own: &[Word]) -> Option<Vec<Word>> {
    let [can, you, .., mark] = own else { return None };
    let asks = own.get(after_preludes(own)).is_some_and(|it| it.is_any(&["see", "check", "test", "verify", "look"]));
    (can.is_any(&["can", "could", "would"]) && you.plain() == "you" && mark.plain() == "?" && !asks)
        .then(|| own[..own.len() - 1].to_vec())
}
