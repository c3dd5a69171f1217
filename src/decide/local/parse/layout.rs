//! Rewrites lists, brackets and labelled lines as running text, which is all that the rest of the parser reads.

use super::segment::verb;
use super::token::{Kind, Token, opening, spell};
use crate::decide::local::vocabulary::{VOCABULARY, Verb};

/// Stands for the marker of a list item.
pub(super) const ITEM: &str = "\n";

pub(super) fn plain(tokens: Vec<Token>) -> Vec<Token> {
    let steps = [
        without_list_markers,
        with_lines_as_values,
        without_announced_lists,
        without_bracketed_fields,
        without_conditions,
    ];
    steps.iter().fold(tokens, |tokens, step| step(tokens))
}

fn ends_line(token: &Token) -> bool {
    token.kind == Kind::Line || token.is(ITEM)
}

/// Where the last clause of these tokens starts.
fn last_clause(tokens: &[Token]) -> usize {
    tokens.iter().rposition(|token| token.kind != Kind::Word || token.is_any(&["and", "then"])).map_or(0, |at| at + 1)
}

/// Among lines of the form "Label: text", a sentence belongs to its label, commas and full stop included.
fn with_lines_as_values(tokens: Vec<Token>) -> Vec<Token> {
    let lines = || tokens.split_inclusive(ends_line);
    if lines().filter(|line| is_labelled(line)).count() < 2 {
        return tokens;
    }
    let quoted = |line: &[Token]| {
        let (line, end) = line.split_at(line.len() - usize::from(line.last().is_some_and(ends_line)));
        let (label, text) = line.split_at(line.iter().take(5).position(|token| token.is(":"))? + 1);
        let goes_on = |at: usize| {
            let starts = at == 0 || text[at - 1].kind == Kind::Mark || text[at - 1].is("and");
            let rest = &text[at..];
            starts && (verb(rest).is_some() || rest[0].is("then"))
                || rest[0].kind == Kind::Quoted
                || rest[0].is_any(&[":", "=", ";", ">"])
        };
        let is_sentence = text.len() > 3
            && !text[0].is_plain()
            && text[1..].iter().filter(|word| word.kind == Kind::Word && word.is_plain()).count() > 1;
        (is_sentence
            && verb(label).is_none_or(|(verb, _)| matches!(verb, Verb::Command | Verb::Name))
            && !(0..text.len()).any(goes_on))
        .then(|| [label, &[Token::quoted(&spell(text, false))], end].concat())
    };
    lines().flat_map(|line| quoted(line).unwrap_or_else(|| line.to_vec())).collect()
}

/// "Tick these rows: A, B" is "Tick A, B", also with an item to a line.
fn without_announced_lists(mut tokens: Vec<Token>) -> Vec<Token> {
    for colon in (1..tokens.len()).rev() {
        let start = last_clause(&tokens[..colon]);
        let start = start + opening(&tokens[start..colon], &VOCABULARY.preludes).unwrap_or(0);
        let Some((Verb::On | Verb::Off | Verb::Choose | Verb::Command | Verb::Create, length)) =
            verb(&tokens[start..colon])
        else {
            continue;
        };
        let announces = tokens[start + length..colon].iter().all(Token::is_plain)
            && tokens[start + length..colon].iter().any(|word| word.is_any(&["these", "following"]));
        let first = (colon + 1..tokens.len()).find(|&at| !ends_line(&tokens[at]));
        let Some(first) = first.filter(|&first| tokens[colon].is(":") && announces && !is_labelled(&tokens[first..]))
        else {
            continue;
        };
        let mut at = first;
        while let Some(end) = tokens[at..].iter().position(ends_line).map(|end| at + end)
            && let Some(next) = (end..tokens.len()).find(|&at| !ends_line(&tokens[at]))
            && tokens[end..next].iter().any(|mark| mark.is(ITEM))
            && first > colon + 1
            && !tokens[end - 1].is(".")
            && verb(&tokens[next..]).is_none_or(|(verb, _)| verb == Verb::Name)
            && !super::phrase::opens_scope(&tokens[next..])
            && opening(&tokens[next..], &VOCABULARY.preludes).is_none()
        {
            tokens.splice(end..next, [Token::mark(",")]);
            at = end + 1;
        }
        tokens.drain(start + length..first);
    }
    tokens
}

/// "Fill in the form (Name: Ada, Team: Billing)" is "… with Name: Ada, Team: Billing".
fn without_bracketed_fields(mut tokens: Vec<Token>) -> Vec<Token> {
    for open in (1..tokens.len()).rev() {
        let Some(close) = tokens[open].is("(").then(|| tokens[open..].iter().position(|token| token.is(")"))).flatten()
        else {
            continue;
        };
        let start = last_clause(&tokens[..open]);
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
pub(super) fn is_labelled(line: &[Token]) -> bool {
    line.iter().take(5).take_while(|token| token.kind != Kind::Line).any(|token| token.is_any(&[":", "="]))
}

/// Whether a line that ends in this word must go on in the next.
pub(super) fn dangles(word: &Token) -> bool {
    word.is_plain()
        && (word.is_any(&VOCABULARY.determiners)
            || word.is_any(&["to", "into", "with", "as", "of", "for", "from", "click"]))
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
        kept.push(if length == 0 { tokens[at].clone() } else { Token::mark(ITEM) });
        at += length.max(1);
    }
    kept
}
