//! Clauses about a part of what a field holds: "delete the text in Name", "append X to Tags", "replace A with B".

use super::Readings;
use super::phrase::{target, value};
use super::token::{Token, cuts, opening};
use crate::decide::local::intent::{Intent, Manner, Part, Value};
use crate::decide::local::vocabulary::VOCABULARY;

pub(super) fn read(tokens: &[Token], out: &mut Readings) {
    let [said, rest @ ..] = tokens else { return };
    if said.is_any(&["delete", "remove", "select", "clear", "erase", "highlight"]) {
        let contents = |words: &[Token]| {
            let is_content = |word: &Token| word.is_plain() && word.is_any(&VOCABULARY.contents);
            words.iter().any(is_content)
                && words.iter().all(|word| {
                    is_content(word) || word.is_any(&["the", "its", "all", "of", "existing", "current", "old"])
                })
        };
        for (_, field) in cuts(rest, &["in", "of", "from"]).filter(|(what, _)| contents(what)) {
            out.add(1.05, Intent::Set { field: Some(target(field)), value: Value::exactly(""), manner: Manner::Type });
        }
    }
    let mut amend = |field: Option<&[Token]>, part: Part, text: &[Token]| {
        if let Some(text) = value(text).0.text {
            out.add(1.1, Intent::Amend { field: field.map(target), part, text });
        }
    };
    if said.is_any(&["append", "prepend", "add", "type", "insert", "put"]) {
        for (text, place) in cuts(rest, &["to", "at", "onto"]) {
            match (opening(place, &["the end of"]), opening(place, &["the start of", "the beginning of"])) {
                (Some(length), _) => amend(Some(&place[length..]), Part::End, text),
                (_, Some(length)) => amend(Some(&place[length..]), Part::Start, text),
                _ if said.is("append") => amend(Some(place), Part::End, text),
                _ if said.is("prepend") => amend(Some(place), Part::Start, text),
                _ => {}
            }
        }
    }
    if said.is("replace") {
        for (old, new) in cuts(rest, &["with", "by"]) {
            let placed = cuts(old, &["in"]).map(|(old, field)| (old, new, Some(field)));
            let placed = placed.chain(cuts(new, &["in"]).map(|(new, field)| (old, new, Some(field))));
            for (old, new, field) in placed.chain([(old, new, None)]) {
                value(old).0.text.into_iter().for_each(|old| amend(field, Part::Text(old), new));
            }
        }
    }
}
