//! Cuts a goal wherever a clause may end. Whether it does is for the page to settle.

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

/// Stands for the marker of a list item.
const ITEM: &str = "\n";

/// The verb at the start, and how many tokens it takes.
pub(super) fn verb(tokens: &[Token]) -> Option<(Verb, usize)> {
    VOCABULARY
        .verbs
        .iter()
        .filter_map(|(verb, phrases)| Some((*verb, opening(tokens, phrases)?)))
        .max_by_key(|(_, length)| *length)
}

pub(super) fn segments(goal: &str) -> Vec<Segment> {
    let tokens = without_conditions(without_bracketed_fields(without_list_markers(tokens(goal))));
    let mut segments = Vec::new();
    let mut current = Segment::after(Link::Sentence);
    let mut depth = 0usize;
    for (at, token) in tokens.iter().enumerate() {
        let closes = tokens[at..].iter().any(|later| later.is(")"));
        depth = if token.is("(") && closes { depth + 1 } else { depth.saturating_sub(token.is(")").into()) };
        let Some(link) = boundary(&tokens, at, &current.tokens).filter(|_| depth == 0) else {
            current.tokens.extend((token.kind != Kind::Line).then(|| Token {
                spaced: token.spaced || at > 0 && tokens[at - 1].kind == Kind::Line,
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
    super::inflection::in_order(without_preludes(segments))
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
        // In "click »" it is a name.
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

/// "Fill in the form (Name: Ada, Team: Billing)" is "… with Name: Ada, Team: Billing".
fn without_bracketed_fields(mut tokens: Vec<Token>) -> Vec<Token> {
    for open in (1..tokens.len()).rev() {
        let Some(close) = tokens[open].is("(").then(|| tokens[open..].iter().position(|token| token.is(")"))).flatten()
        else {
            continue;
        };
        let start = tokens[..open]
            .iter()
            .rposition(|token| token.kind != Kind::Word || token.is_any(&["and", "then"]))
            .map_or(0, |at| at + 1);
        let fills = verb(&tokens[start..open]).is_some_and(|(verb, _)| matches!(verb, Verb::Set | Verb::Create));
        let is_form = tokens[start + 1..open.max(start + 1)].iter().all(Token::is_plain);
        if fills && is_form && tokens[open..open + close].iter().any(|token| token.is_any(&[",", ":"])) {
            tokens.remove(open + close);
            tokens[open] = Token::word("with");
            tokens[open + 1].spaced = true;
        }
    }
    tokens
}

/// "The row where Status is Open" is "the row saying Open".
fn without_conditions(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in (1..tokens.len()).rev() {
        let copula = tokens[at..].iter().take(5).position(|token| token.is_any(&["is", "=", "equals", "reads"]));
        if let Some(length) = copula.filter(|length| *length > 1 && tokens[at].is_plain())
            && tokens[at].is_any(&["where", "whose"])
            && tokens
                .get(at + length + 1)
                .is_some_and(|value| !value.is_plain() || value.text.contains(|c: char| !c.is_alphabetic()))
        {
            tokens.splice(at..=at + length, [Token::word("saying")]);
        }
    }
    tokens
}

/// Whether a line begins like "real name: Ada".
fn is_labelled(line: &[Token]) -> bool {
    line.iter().take(5).take_while(|token| token.kind != Kind::Line).any(|token| token.is_any(&[":", "="]))
}

/// Whether a line that ends in this word must go on in the next.
fn dangles(word: &Token) -> bool {
    word.is_plain()
        && (word.is_any(&VOCABULARY.determiners)
            || word.is_any(&["to", "into", "with", "as", "of", "for", "from", "click"]))
}

/// The commas of "Tuesday, June 17, 2031".
fn inside_date(before: &[Token], after: &[Token]) -> bool {
    let is_month = |token: &Token| date::month(&token.text).is_some();
    let year_follows = after.first().is_some_and(|next| date::year(&next.text).is_some());
    let after_weekday = before.last().is_some_and(|last| date::is_weekday(&last.text));
    (year_follows && before.iter().rev().take(2).any(is_month)) || (after_weekday && after.iter().take(2).any(is_month))
}

/// Turns "1.", "2)", "Step 3:" and bullets into `ITEM`. A list folded into one line still counts up from 1.
fn without_list_markers(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::new();
    let (mut at, mut items) = (0, 0);
    while at < tokens.len() {
        let line_start = kept.last().is_none_or(|last| last.kind == Kind::Line);
        let named = usize::from(tokens[at].is("step") || tokens[at].is("("));
        let number = |at: usize| match tokens.get(at..at + 3)? {
            [number, mark, next] if mark.is_any(&[".", ")", ":"]) && next.kind == Kind::Word => {
                number.text.parse::<usize>().ok().filter(|_| number.kind == Kind::Word)
            }
            _ => None,
        };
        let counts_on = |found| {
            found == items + 1
                && (items > 0 || kept.last().is_some_and(|last| last.is(":")))
                && number(at + 2) != Some(found)
                && !kept.last().is_some_and(dangles)
        };
        let length = match number(at + named) {
            Some(found) if line_start || counts_on(found) => {
                items = found;
                named + 2
            }
            _ => usize::from(line_start && tokens[at].is_any(&["-", "*", "•", "–"])),
        };
        kept.push(if length == 0 {
            tokens[at].clone()
        } else {
            Token { text: ITEM.to_owned(), kind: Kind::Mark, spaced: false }
        });
        at += length.max(1);
    }
    kept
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
