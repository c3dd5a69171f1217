//! Cuts a goal wherever a clause may end. Whether it does is for the page to settle.

use super::layout::{ITEM, dangles, is_labelled, plain};
use super::token::{Kind, Token, is_arrow, opening, tokens};
use crate::decide::local::date;
use crate::decide::local::vocabulary::{VOCABULARY, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    /// A new sentence or list item.
    Sentence,
    /// After "and" or a comma, which may be part of a name or a value.
    Joined,
    /// After "then", "but", a dash or an arrow: the same sentence, but surely a new clause.
    Sequel,
}

#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub link: Link,
    /// What stands between it and the segment before.
    pub joint: Vec<Token>,
    pub tokens: Vec<Token>,
    /// It began with words such as "let's" or "I want to".
    pub wished: bool,
}

impl Segment {
    pub(super) fn after(link: Link) -> Self {
        Self { link, joint: Vec::new(), tokens: Vec::new(), wished: false }
    }
}

/// The verb at the start, and how many tokens it takes.
pub(super) fn verb(tokens: &[Token]) -> Option<(Verb, usize)> {
    VOCABULARY
        .verbs
        .iter()
        .filter_map(|(verb, phrases)| Some((*verb, opening(tokens, phrases)?)))
        .max_by_key(|(_, length)| *length)
}

pub(super) fn segments(goal: &str) -> Vec<Segment> {
    let tokens = plain(tokens(goal));
    let mut segments = Vec::new();
    let mut current = Segment::after(Link::Sentence);
    let mut depth = 0usize;
    for (at, token) in tokens.iter().enumerate() {
        let closes = tokens[at..].iter().any(|later| later.is(")"));
        depth = if token.is("(") && closes { depth + 1 } else { depth.saturating_sub(token.is(")").into()) };
        let Some(link) = boundary(&tokens, at, &current.tokens).filter(|_| depth == 0) else {
            current.tokens.extend((token.kind != Kind::Line).then(|| Token {
                spaced: token.spaced || at > 0 && tokens[at - 1].kind == Kind::Line,
                kind: if is_arrow(token) { Kind::Word } else { token.kind },
                ..token.clone()
            }));
            continue;
        };
        if !current.tokens.is_empty() {
            segments.push(std::mem::replace(&mut current, Segment::after(link)));
        } else if link != Link::Joined && current.link != Link::Sentence {
            current.link = link;
        }
        current.joint.push(Token { kind: Kind::Joint, ..token.clone() });
    }
    segments.extend((!current.tokens.is_empty()).then_some(current));
    super::inflection::in_order(super::credentials::gathered(without_preludes(segments)))
}

/// `clause` is what stands between the last boundary and the token.
fn boundary(tokens: &[Token], at: usize, clause: &[Token]) -> Option<Link> {
    let (token, before, after) = (&tokens[at], at.checked_sub(1).map(|at| &tokens[at]), &tokens[at + 1..]);
    let starts_clause = || verb(after).is_some() || opening(after, &VOCABULARY.preludes).is_some();
    match (token.kind, token.text.as_str()) {
        (Kind::Quoted, _) => None,
        (Kind::Line, _) => after
            .first()
            .is_none_or(|next| !next.is_plain() || starts_clause() || is_labelled(after))
            .then_some(Link::Sentence)
            .filter(|_| !before.is_some_and(dangles)),
        (_, ".") => {
            let initial = |word: &Token| word.kind == Kind::Word && word.text.len() == 1 && !word.is_plain();
            let shortened = before.is_some_and(|word| word.is_any(&VOCABULARY.abbreviations) || initial(word));
            (!shortened || starts_clause() || after.first().is_none_or(|next| next.kind == Kind::Line))
                .then_some(Link::Sentence)
        }
        (_, "!" | "?") => {
            (after.first().is_none_or(|next| !next.is_plain()) || starts_clause()).then_some(Link::Sentence)
        }
        (_, ITEM) => Some(Link::Sentence),
        (_, ";") => Some(Link::Sequel),
        (_, ":") => (after.first().is_none_or(|next| next.kind == Kind::Line)
            || verb(after).is_some_and(|(_, length)| after.len() > length && after[0].is_plain()))
        .then_some(Link::Sequel),
        (_, ",") => (!inside_date(&tokens[..at], after)).then_some(Link::Joined),
        (_, "to") => after
            .first()
            .is_some_and(|next| {
                next.is_plain() && next.is_any(&["find", "locate"]) && !clause.iter().any(|word| word.is("search"))
            })
            .then_some(Link::Sequel),
        (_, "and") => Some(Link::Joined),
        (_, "&" | "+") => after
            .first()
            .is_some_and(|next| {
                !clause.is_empty()
                    && !before.is_some_and(dangles)
                    && (next.is("enter") || next.is_plain() && starts_clause())
            })
            .then_some(Link::Sequel),
        (_, "followed") => after.first().is_some_and(|next| next.is("by")).then_some(Link::Sequel),
        (_, "by") => before.is_some_and(|word| word.is("followed")).then_some(Link::Sequel),
        (_, "then" | "Then" | "but") => Some(Link::Sequel),
        (_, "-" | "–" | "—" | "--") => (starts_clause()
            || after.first().is_some_and(|next| next.is_plain() && next.is_any(&VOCABULARY.subjects)))
        .then_some(Link::Sequel),
        (_, "/" | "|") => {
            (is_labelled(clause) && is_labelled(after) && verb(clause).is_none_or(|(verb, _)| verb != Verb::LogIn))
                .then_some(Link::Sequel)
        }
        // In "the › arrow" and "click »" it is a name.
        _ if before.is_some_and(|word| word.is("the")) => None,
        _ if verb(clause).is_some_and(|(verb, length)| {
            verb == Verb::Press && clause[length..].iter().all(|word| word.is("the"))
        }) =>
        {
            None
        }
        // "Set Status -> Closed" is no path.
        _ if verb(clause).is_some_and(|(verb, _)| verb == Verb::Set)
            && clause[0].is_any(&["set", "change"])
            && !super::assignment::is_pair(clause)
            && !clause.iter().any(is_arrow) =>
        {
            None
        }
        _ => is_arrow(token).then_some(Link::Sequel),
    }
}

/// The commas of "Tuesday, June 17, 2031".
fn inside_date(before: &[Token], after: &[Token]) -> bool {
    let is_month = |token: &Token| crate::page::date::month_named(&token.text).is_some();
    let year_follows = after.first().is_some_and(|next| date::year(&next.text).is_some());
    let after_weekday = before.last().is_some_and(|last| crate::page::date::is_weekday(&last.text));
    (year_follows && before.iter().rev().take(2).any(is_month)) || (after_weekday && after.iter().take(2).any(is_month))
}

/// Drops "please", "finally" and the like. "Next" alone is one only before a comma: "click Back, then Next" needs it.
fn without_preludes(segments: Vec<Segment>) -> Vec<Segment> {
    let mut kept: Vec<Segment> = Vec::new();
    let mut inherited = None;
    let mut segments = segments.into_iter().peekable();
    while let Some(mut segment) = segments.next() {
        segment.link = inherited.take().unwrap_or(segment.link);
        // A remark in brackets between two sentences.
        if segment.tokens[0].is("(")
            && let Some(close) = segment.tokens.iter().position(|token| token.is(")"))
            && segment.tokens[1..close]
                .iter()
                .any(|word| word.is_any(&VOCABULARY.subjects) || word.is_any(&VOCABULARY.purposes))
        {
            segment.tokens.drain(..=close);
            if segment.tokens.is_empty() {
                inherited = Some(segment.link);
                continue;
            }
        }
        let mut start = 0;
        while let Some(length) = opening(&segment.tokens[start..], &VOCABULARY.preludes)
            && !segment.tokens.get(start + length).is_some_and(|next| next.is("of"))
        {
            start += length;
        }
        let inflected =
            start > 0 && verb(&segment.tokens[start..]).is_none() && segment.tokens[start - 1].is_any(&["by", "user"]);
        if let Some(clause) =
            super::inflection::imperative(&segment.tokens[start..], &["ing", "s", "es"]).filter(|_| inflected)
        {
            segment.tokens.splice(start.., clause);
        }
        let rest = &segment.tokens[start..];
        let goes_on = segments.peek().is_some_and(|next| next.link != Link::Sentence);
        if rest.is_empty() && goes_on && (segment.link == Link::Sentence || segment.tokens[0].is_plain()) {
            inherited = Some(if segment.link == Link::Sentence { Link::Sentence } else { Link::Sequel });
            continue;
        }
        let labelled = segment.link != Link::Sentence && !segment.tokens[0].is_plain();
        let pair =
            verb(rest).is_some_and(|(verb, _)| verb == Verb::Name) && !rest.get(1).is_some_and(|next| next.is("it"));
        if start > 0 && !labelled && !pair && (verb(rest).is_some() || super::phrase::opens_scope(rest)) {
            segment.wished = segment.tokens.drain(..start).any(|word| word.is_any(&VOCABULARY.purposes));
            segment.link = if segment.link == Link::Joined { Link::Sequel } else { segment.link };
        }
        kept.push(segment);
    }
    kept
}
