//! Clauses that pair a field with a value, in either order.

use super::Readings;
use super::phrase::{self, target, value};
use super::token::{Kind, Token, cuts};
use crate::decide::local::intent::{Intent, Manner, Value};
use crate::decide::local::likeness::Name;
use crate::decide::local::target::Target;

/// "type X into Y"
const VALUE_FIRST: [&str; 15] = [
    "into", "over", "in", "in to", "inside", "on", "as", "for", "from", "under", "at", "within", "with", "using", "to",
];
/// "set Y to X"
const FIELD_FIRST: [&str; 17] = [
    "to",
    "with",
    "as",
    ":",
    "=",
    "->",
    "→",
    "to be",
    "to read",
    "to say",
    "so it reads",
    "so it says",
    "so that it reads",
    "so that it says",
    "is",
    "by",
    "of",
];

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
    side_by_side(tokens, manner, out);
    shared(tokens, manner, out);
    // "Move the ticket to Done": the words name the thing, and the value tells its field.
    for (thing, state) in cuts(tokens, &["to", "as"]).filter(|_| manner == Manner::Set) {
        if thing.iter().all(|token| token.is_plain() && token.kind == Kind::Word) && !state[0].is_plain() {
            out.add(0.7, Intent::Set { field: None, value: value(state).0, manner: Manner::Choose });
        }
    }
    let (value, lead) = value(tokens);
    let typed = manner == Manner::Type
        || tokens.iter().any(|token| token.kind == Kind::Quoted)
        || tokens.len() == 1 && tokens[0].text.starts_with(|c: char| c.is_ascii_digit());
    if manner == Manner::Choose || (typed && !linked(tokens) && Name::new(lead).is_generic()) {
        out.add(if manner == Manner::Choose { 1.0 } else { 0.9 }, Intent::Set { field: None, value, manner });
    }
    if manner != Manner::Choose && !tokens.iter().any(|token| token.kind == Kind::Quoted) {
        out.add(0.95, Intent::Fill(target(tokens)));
    }
}

/// "A and B to X": one value for several fields.
fn shared(tokens: &[Token], manner: Manner, out: &mut Readings) {
    let tokens = &tokens[usize::from(tokens.first().is_some_and(|first| first.is("both")))..];
    for (fields, after) in cuts(tokens, &["to", "with", ":"]) {
        let fields: Vec<&[Token]> =
            fields.split(|token| token.kind == Kind::Joint).filter(|field| !field.is_empty()).collect();
        let is_name = |field: &&[Token]| !linked(field) && (field.len() == 1 || !is_pair(field));
        if fields.len() > 1 && fields.iter().all(is_name) {
            let set = |field: &&[Token]| Intent::Set {
                field: Some(Target { guessed: true, ..target(field) }),
                value: value(after).0,
                manner,
            };
            out.add_all(0.95, fields.iter().map(set).collect());
        }
    }
}

fn linked(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_any(&["into", "in", "as", "to", "from", ":", "="]))
}

/// `username admin`, `the title "Spring"`, `the subject (Leak)`, `the Shipping team`, `2 adults`.
pub(super) fn side_by_side(tokens: &[Token], manner: Manner, out: &mut Readings) {
    let mut pair = |field: &[Token], words: &[Token], prior: f32| {
        // "The Subject field" holds no value.
        let is_kind =
            words.iter().all(Token::is_plain) && Name::new(&words[..1]).nouns().any(|noun| !noun.roles.is_empty());
        if !is_kind && !Name::new(field).is_generic() {
            let field = Target { guessed: words[0].kind != Kind::Quoted, ..target(field) };
            out.add(prior, Intent::Set { field: Some(field), value: value(words).0, manner });
        }
    };
    let is_quoted = |token: &Token| token.kind == Kind::Quoted;
    for (before, after) in (1..tokens.len()).map(|at| tokens.split_at(at)) {
        let quoted = is_quoted(&after[0]);
        if let [open, inside @ .., close] = after
            && open.is("(")
            && close.is(")")
            && !inside.is_empty()
        {
            pair(before, inside, 0.86);
        }
        let cuts_phrase =
            after[0].kind != Kind::Word || after.iter().any(is_quoted) || before[before.len() - 1].is("(");
        if !quoted && (cuts_phrase || (manner != Manner::Choose && before.iter().any(is_quoted))) {
            continue;
        }
        if !linked(after) && !after[0].is("of") && !before[before.len() - 1].is_any(&FIELD_FIRST) {
            pair(before, after, if quoted { 0.97 } else { 0.86 });
        }
        if manner != Manner::Type && !linked(tokens) && !Name::new(before).is_generic() {
            pair(after, before, 0.86);
        }
    }
}
