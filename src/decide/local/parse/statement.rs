//! Clauses that state rather than tell: "the subject should be X" sets a field, "a dialog opens" asks for nothing.

use super::segment::verb;
use super::token::{Kind, Token, cuts, opening};
use super::{Readings, phrase};
use crate::decide::local::intent::{Intent, Manner};
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;

/// Under that of any reading that finds a control.
const REMARK: f32 = 0.5;

pub(super) fn read(tokens: &[Token], out: &mut Readings) {
    for (subject, complement) in cuts(tokens, &VOCABULARY.copulas) {
        let (field, value) = (phrase::target(subject), phrase::value(complement).0);
        if !is_remark(tokens) || complement[0].kind == Kind::Quoted {
            out.add(0.9, Intent::Set { field: Some(field), value, manner: Manner::Set });
        }
    }
    if is_remark(tokens) {
        let quoted = tokens.iter().find(|token| token.kind == Kind::Quoted).filter(|_| !is_negated(tokens));
        out.add(REMARK, quoted.map_or(Intent::Nothing, |text| Intent::Await(Some(Target::called(&text.text)))));
    }
}

pub(super) fn is_negated(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_any(&VOCABULARY.negations))
}

/// Whether the words only say where something is, what will be seen, or that the goal is over.
pub(super) fn is_remark(tokens: &[Token]) -> bool {
    let has_subject = tokens.first().is_some_and(|first| {
        first.is_any(&VOCABULARY.subjects) || first.is_any(&VOCABULARY.determiners) || first.kind == Kind::Quoted
    });
    let describes = |at: usize| tokens[at].is_plain() && opening(&tokens[at..], &VOCABULARY.descriptions).is_some();
    // "It takes a moment" names nothing on the screen.
    let idle = tokens.len() > 2
        && tokens[0].is_any(&VOCABULARY.subjects)
        && tokens[1..].iter().all(|word| word.is_plain() && !word.is_any(&VOCABULARY.namings))
        && verb(&tokens[1..]).is_none()
        && !tokens[1].is_any(&["want", "need", "must", "should", "would"]);
    // "…, not Preview"
    let contrasts = matches!(tokens, [not, _, ..] if not.is_plain() && not.is("not"));
    idle || contrasts
        || opening(tokens, &VOCABULARY.closings) == Some(tokens.len())
        || (has_subject
            && (0..tokens.len()).any(|at| describes(at) || opening(tokens, &VOCABULARY.descriptions).is_some()))
}

/// The thing that a sentence is about: its quotation, what it says is so called, or its words in capitals.
pub(super) fn subject(tokens: &[Token]) -> Option<Target> {
    let quoted = tokens.iter().position(|token| token.kind == Kind::Quoted).map(|at| at..at + 1);
    let called = || {
        tokens.iter().position(|token| token.is_any(&VOCABULARY.namings)).map(|at| {
            at + 1
                ..(at + 2..tokens.len())
                    .find(|&end| tokens[end].is_plain() && tokens[end].is_any(&VOCABULARY.purposes))
                    .unwrap_or(tokens.len())
        })
    };
    let capitals = || {
        let start = (1..tokens.len()).find(|&at| !tokens[at].is_plain())?;
        Some(start..start + tokens[start..].iter().take_while(|token| !token.is_plain()).count())
    };
    quoted
        .or_else(called)
        .or_else(capitals)
        .filter(|words| !words.is_empty())
        .map(|words| phrase::target(&tokens[words]))
}
