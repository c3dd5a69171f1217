//! Clauses that begin with no known verb: a control's name, or a field and its value.

use super::token::{Token, cuts};
use super::{Cursor, Readings, assignment, frame, phrase};
use crate::decide::local::intent::{Gesture, Intent, Manner};
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::{VOCABULARY, Verb};

/// `borrowed` is the verb of the clause before, in the same sentence.
pub(super) fn read(tokens: &[Token], borrowed: Option<Verb>, next: &mut Cursor, out: &mut Readings) {
    let placed = phrase::opens_scope(tokens);
    if !(tokens[0].is_plain() && placed) {
        name(tokens, borrowed, out);
    }
    let labelled = cuts(tokens, &[":", "="]).next();
    if labelled.is_some() {
        assignment::read(tokens, Manner::Set, out);
    } else if !placed && !matches!(borrowed, Some(Verb::Type | Verb::Set | Verb::On | Verb::Off | Verb::Choose)) {
        assignment::side_by_side(tokens, Manner::Type, out);
    }
    let pairs = !placed && !matches!(borrowed, Some(Verb::Type | Verb::Set));
    // "Email to ada@example.com", "tag it with blue"
    for (field, value) in cuts(tokens, &["to", "with", "as"]).filter(|_| pairs) {
        let field = Some(Target { guessed: true, ..phrase::target(field) });
        out.add(0.88, Intent::Set { field, value: phrase::value(value).0, manner: Manner::Set });
    }
    // "Shipping address: city Bristol", "sign it with the name Hal"
    let details = labelled.or(cuts(tokens, &["it with"]).next()).map(|(_, details)| details);
    if let Some(details) = details {
        let mut found = Readings::default();
        assignment::side_by_side(details, Manner::Set, &mut found);
        if cuts(details, &[":", "="]).next().is_some() {
            assignment::read(details, Manner::Set, &mut found);
        }
        out.add_weighed(0.92, found);
    }
    let sets = cuts(tokens, &VOCABULARY.copulas).next().is_some_and(|(_, value)| !value[0].is_plain())
        || (details.is_some() && labelled.is_none());
    if borrowed.is_none() {
        next.verb = vec![Token::word(if sets { "set" } else { "open" })];
    }
}

fn name(tokens: &[Token], borrowed: Option<Verb>, out: &mut Readings) {
    if borrowed.is_none() && tokens.len() < 4 && tokens[tokens.len() - 1].is("menu") {
        let lowered: Vec<Token> = tokens.iter().map(|word| Token::word(&word.text.to_lowercase())).collect();
        out.add(0.88, Intent::Point { target: phrase::target(&lowered), gesture: Gesture::Open });
    }
    let mut named = Readings::default();
    frame::command(tokens, 1, 0.9, &mut named);
    // A long clause with an unknown verb is hardly a control's name.
    for (prior, intents) in named.0 {
        out.add_all(prior, intents.into_iter().map(|intent| intent.guessed(tokens.len() > 3)).collect());
    }
}
