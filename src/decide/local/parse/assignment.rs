//! Clauses that pair a field with a value, in either order.

use super::Readings;
use super::phrase::{self, target, value};
use super::token::{Kind, Token, cuts};
use crate::decide::local::intent::{Intent, Manner, Value};
use crate::decide::local::likeness::Name;

/// "type X into Y"
const VALUE_FIRST: [&str; 14] =
    ["into", "in", "in to", "inside", "on", "as", "for", "from", "under", "at", "within", "with", "using", "to"];
/// "set Y to X"
const FIELD_FIRST: [&str; 11] = ["to", "with", "as", ":", "=", "to be", "to read", "to say", "is", "by", "of"];

/// Whether the words can be read as a field and a value, so that they need no verb of their own.
pub(super) fn is_pair(tokens: &[Token]) -> bool {
    cuts(tokens, &["to", "into", "in", "as", "for", "with", ":", "=", "from"]).next().is_some()
        || tokens.iter().any(|token| token.kind == Kind::Quoted)
}

pub(super) fn read(tokens: &[Token], manner: Manner, out: &mut Readings) {
    let (value_first, field_first) = if manner == Manner::Set { (0.9, 1.0) } else { (1.0, 0.88) };
    let mut pair = |field: &[Token], value: Value, prior: f32| {
        out.add(prior, Intent::Set { field: Some(target(field)), value, manner })
    };
    for (before, field) in cuts(tokens, &VALUE_FIRST) {
        let (value, lead) = value(before);
        // `the password "x" into the text fields`
        if !Name::new(lead).is_generic() && Name::new(field).is_generic() {
            pair(lead, value.clone(), 0.97);
        }
        pair(field, value, if tokens[before.len()].is("to") { 0.85 } else { value_first });
    }
    for (field, after) in cuts(tokens, &FIELD_FIRST) {
        let prior = if tokens[field.len()].is_any(&[":", "="]) {
            1.0
        } else if tokens[field.len()].is_any(&["of", "by"]) {
            0.85
        } else {
            field_first
        };
        // "from Open to Closed" needs only the new value.
        for (field, prior) in cuts(field, &["from"]).map(|(field, _)| (field, prior - 0.02)).chain([(field, prior)]) {
            pair(field, value(after).0, prior);
            for at in (1..after.len()).filter(|&at| phrase::opens_scope(&after[at..])) {
                let placed = after[at - 1].kind == Kind::Quoted
                    || Name::new(&after[at..]).nouns().any(|noun| noun.place.is_some());
                pair(&[field, &after[at..]].concat(), value(&after[..at]).0, prior + if placed { 0.05 } else { -0.05 });
            }
        }
    }
    // Side by side: `username admin`, `the title "Spring"`, `the Shipping team`, `2 adults`.
    let linked = |part: &[Token]| part.iter().any(|token| token.is_any(&["into", "in", "as", "to", "from", ":", "="]));
    for at in 1..tokens.len() {
        let (before, after) = tokens.split_at(at);
        let quoted = after[0].kind == Kind::Quoted;
        let inner_quote = !quoted && after.iter().any(|token| token.kind == Kind::Quoted);
        if before.iter().any(|token| token.kind == Kind::Quoted) && !quoted && manner != Manner::Choose
            || inner_quote
            || after[0].kind != Kind::Word && !quoted
        {
            continue;
        }
        if !linked(after) && !Name::new(before).is_generic() && !before[at - 1].is_any(&FIELD_FIRST) {
            pair(before, value(after).0, if quoted { 0.97 } else { 0.86 });
        }
        if manner != Manner::Type && !linked(tokens) && !Name::new(before).is_generic() {
            pair(after, value(before).0, 0.86);
        }
    }
    let (value, lead) = value(tokens);
    if manner == Manner::Choose || (!linked(tokens) && Name::new(lead).is_generic()) {
        out.add(if manner == Manner::Choose { 1.0 } else { 0.9 }, Intent::Set { field: None, value, manner });
    }
    if manner != Manner::Choose && !tokens.iter().any(|token| token.kind == Kind::Quoted) {
        out.add(0.95, Intent::Fill(target(tokens)));
    }
}
