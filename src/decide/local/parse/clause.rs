//! One clause: finds its verb, and sets aside the words around the verb's own.

use super::segment::verb;
use super::token::{Kind, Token, cuts, opening, spell};
use super::{Cursor, Reading, Readings, assignment, frame, phrase, revision, statement, verbless};
use crate::decide::local::intent::{Gesture, Intent, Manner, Part, Value};
use crate::decide::local::likeness::Name;
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::{VOCABULARY, Verb};

/// A phrase such as "in the dialog" that came before the verb.
pub(super) struct Front {
    pub tokens: Vec<Token>,
    /// It belongs to this clause, not to an earlier one of the sentence.
    pub own: bool,
}

/// Whether a verb stands there that could not as well be a noun of the phrase before.
pub(super) fn acts(tokens: &[Token], at: usize) -> bool {
    let (before, tokens) = tokens.split_at(at);
    if !tokens[0].is_plain()
        || before.last().is_some_and(|word| word.is_plain() && word.is_any(&VOCABULARY.determiners))
    {
        return false;
    }
    let noun = Name::new(&tokens[..1]).nouns().next().is_some() && !tokens[0].is("select");
    verb(tokens).is_some_and(|(verb, length)| {
        !noun
            && !matches!(verb, Verb::Name | Verb::Use)
            && (length < tokens.len() || matches!(verb, Verb::Submit | Verb::Confirm))
    })
}

/// `next` stands after the clause. `borrows` says whether it may use the verb of the clause before.
pub(super) fn read(tokens: &[Token], next: &Cursor, front: &Front, borrows: bool) -> Vec<Reading> {
    let mut readings = Vec::new();
    for (weight, optional, words) in trimmings(tokens) {
        let mut parts = vec![(front.tokens.clone(), front.own, words)];
        let instrument = opening(words, &["use", "using"]).is_some();
        if phrase::opens_scope(words)
            || opening(words, &VOCABULARY.temporal).is_some()
            || instrument
            || words[0].is("as")
        {
            let starts = (2..words.len()).filter(|&at| acts(words, at) && (!instrument || words[at - 1].is("to")));
            parts.extend(starts.map(|at| (place(&words[..at - usize::from(instrument)]), true, &words[at..])));
        }
        for (place, own, words) in parts {
            let mut next = Cursor { front: place.clone(), ..next.clone() };
            // With a search box for its place, "find" means to search.
            let searches = own && words[0].is("find") && place.iter().any(|word| word.is("search"));
            let words =
                if searches { &[&[Token::word("search"), Token::word("for")], &words[1..]].concat() } else { words };
            let found = placed(bare(words, &mut next, borrows), &place, own);
            let reading = |(prior, intents)| Reading {
                intents,
                prior: prior * weight,
                optional,
                tentative: false,
                clause: spell(tokens, true),
                next: next.clone(),
            };
            readings.extend(found.0.into_iter().map(reading));
        }
    }
    readings
}

/// What a lead-in says of the place: "use the toolbar" is "with the toolbar", and "once it loads" says nothing.
fn place(lead_in: &[Token]) -> Vec<Token> {
    match lead_in {
        [first, rest @ ..] if first.is_any(&["use", "as"]) => [&[Token::word("with")], rest].concat(),
        _ if phrase::opens_scope(lead_in) => lead_in.to_vec(),
        _ => Vec::new(),
    }
}

/// The clause whole, and without each ending that may only say why or when: its weight, whether it is optional, its words.
fn trimmings(tokens: &[Token]) -> Vec<(f32, bool, &[Token])> {
    let mut found = vec![(1.0, false, tokens)];
    let types = verb(tokens).is_some_and(|(verb, _)| {
        matches!(verb, Verb::Type | Verb::Set | Verb::Search | Verb::Create | Verb::Rename | Verb::Name)
    });
    for at in (1..tokens.len()).filter(|&at| tokens[at].is_plain()) {
        let (kept, ending) = tokens.split_at(at);
        if ending.iter().any(|token| token.kind == Kind::Joint) {
            continue;
        }
        let closed = !types || kept[at - 1].kind == Kind::Quoted || Name::new(&kept[at - 1..]).nouns().next().is_some();
        let conditional = ending[0].is("if") && ending.iter().any(|token| token.is_any(&VOCABULARY.presence));
        let purpose = ending[0].is("to")
            && !(matches!(verb(&ending[1..]), Some((Verb::LogIn, _))) && super::credentials::holds_secret(ending))
            && ending.get(1).is_some_and(|next| {
                next.is_plain()
                    && (verb(&ending[1..]).is_some() || ending.len() > 2 && ending[2].is_any(&["the", "it", "your"]))
            });
        let reason = opening(ending, &["so", "in order to", "because", "without", "rather than", "instead of"])
            .or_else(|| opening(ending, &VOCABULARY.temporal))
            .is_some_and(|length| length < ending.len());
        if conditional || opening(ending, &VOCABULARY.codas) == Some(ending.len()) || purpose || reason {
            let weight = if matches!(ending, [word] if word.is("instead")) {
                1.01
            } else if closed {
                0.98
            } else {
                0.9
            };
            found.push((weight, conditional, kept));
            let coda = (1..at)
                .find(|&from| kept[from].is_plain() && opening(&kept[from..], &VOCABULARY.codas) == Some(at - from));
            found.extend(coda.map(|from| (weight * 0.98, conditional, &kept[..from])));
        }
    }
    found
}

/// Applies the phrase before the verb, as a scope or as the field that the clause leaves out.
fn placed(readings: Readings, place: &[Token], own: bool) -> Readings {
    if place.is_empty() {
        return readings;
    }
    let scopes = phrase::scopes(place);
    let mut out = Readings::default();
    for (prior, intents) in readings.0 {
        let with = |first: Intent| [&[first], &intents[1..]].concat();
        // "At the end of Notes, add X"
        if let Some(length) = opening(place, &["at the end of"]).filter(|_| own)
            && let Intent::Create { name: Some(text), .. }
            | Intent::Set { field: None, value: Value { text: Some(text), .. }, .. } = &intents[0]
        {
            let field = Some(phrase::target(&place[length..]));
            out.add(1.1, Intent::Amend { field, part: Part::End, text: text.clone() });
        }
        if let (Intent::Set { field: None, value, manner }, true) = (&intents[0], own) {
            let field = Some(phrase::target(&place[1..]));
            out.add_all(1.0, with(Intent::Set { field, value: value.clone(), manner: *manner }));
        }
        scopes.iter().for_each(|scopes| out.add_all(prior, with(intents[0].clone().within(scopes))));
        if !own {
            out.add_all(prior * 0.95, intents);
        }
    }
    out
}

fn bare(tokens: &[Token], next: &mut Cursor, borrows: bool) -> Readings {
    let mut out = Readings::default();
    let borrowed = verb(&next.verb).filter(|_| borrows).map(|(verb, _)| verb);
    let own = verb(tokens);
    if let Some((main, means)) = frame::means(tokens) {
        return by_means(main, &means, next);
    }
    // "…, which opens the order" names no control.
    if tokens[0].is_plain() && tokens[0].is_any(&["which", "it", "you", "we"]) && statement::is_remark(tokens) {
        statement::read(tokens, &mut out);
        return out;
    }
    // In mid-sentence a capital says that the word is from the screen: "tick Towels and Open bar".
    let labelled = borrowed.is_some() && !tokens[0].is_plain();
    if let Some(borrowed) = borrowed.filter(|_| {
        labelled || own.is_none_or(|(verb, _)| matches!(verb, Verb::Name | Verb::Create)) || tokens.len() == 1
    }) {
        continuation(borrowed, next, tokens, &mut out);
        out.0.iter_mut().filter(|_| own.is_some() && !labelled).for_each(|(prior, _)| *prior *= 0.85);
    }
    // "Type X into A and B" gives B the same value.
    if (own.is_none() || labelled)
        && matches!(borrowed, Some(Verb::Type | Verb::Set))
        && let Some((given, _)) = cuts(&next.before, &["into", "in"]).last()
    {
        let given = &given[verb(given).map_or(opening(given, &["with"]).unwrap_or(0), |(_, length)| length)..];
        let given = given.iter().rposition(|token| token.kind == Kind::Quoted).map_or(given, |at| &given[at..]);
        let field = Target { guessed: !next.before.iter().any(|word| word.is("both")), ..phrase::target(tokens) };
        out.add(0.9, Intent::Set { field: Some(field), value: phrase::value(given).0, manner: Manner::Type });
    }
    next.before = tokens.to_vec();
    revision::read(tokens, &mut out);
    if own.is_none() || !tokens[0].is_plain() || tokens.len() == 1 || statement::is_remark(tokens) {
        statement::read(tokens, &mut out);
    }
    // In "Login name: ada" the verb is part of a label.
    if let Some((_, length)) = own
        && let Some((label, text)) = cuts(tokens, &[":", "="]).next()
        && (length..5).contains(&label.len())
        && !label[0].is_plain()
    {
        let field = Target { guessed: true, ..Target::called(&spell(label, false)) };
        out.add(1.06, Intent::Set { field: Some(field), value: phrase::value(text).0, manner: Manner::Set });
    }
    match own {
        Some((Verb::Repeat, length)) => repeat(&tokens[length..], next, &mut out),
        Some((verb, length)) => {
            let rest = &tokens[length..];
            frame::read(verb, &tokens[..length], &rest[opening(rest, &[":"]).unwrap_or(0)..], &mut out);
            let is_label = !matches!(
                verb,
                Verb::Press
                    | Verb::Refrain
                    | Verb::Assert
                    | Verb::Wait
                    | Verb::Hover
                    | Verb::DoubleClick
                    | Verb::LogIn
                    | Verb::Reason
            );
            // "Go to the second page" is no Go button.
            let only_says_where =
                tokens[0].is("go") && length > 1 && !rest.is_empty() && rest.iter().all(Token::is_plain);
            if is_label && !only_says_where || length == tokens.len() && verb != Verb::LogIn {
                let sure = length == tokens.len()
                    || matches!(verb, Verb::Command | Verb::Submit | Verb::Create | Verb::Mark | Verb::Close);
                frame::command(tokens, length, if sure { 1.0 } else { 0.9 }, &mut out);
            }
            if !labelled || verb == Verb::Press {
                next.verb = tokens[..length].to_vec();
            }
            if tokens[length..].iter().any(|token| token.kind == Kind::Quoted)
                || !matches!(verb, Verb::Press | Verb::Submit | Verb::Confirm)
            {
                next.pattern.clear();
            }
            next.pattern.push(tokens.to_vec());
        }
        None if tokens[0].is("if") => out.add(1.0, Intent::Unclear(super::NEEDS_REASONING)),
        None => verbless::read(tokens, borrowed, next, &mut out),
    }
    out
}

/// A clause without a verb of its own, after one with this verb.
fn continuation(verb: Verb, next: &Cursor, tokens: &[Token], out: &mut Readings) {
    let said = &next.verb[..];
    match verb {
        Verb::Create if tokens[0].kind == Kind::Quoted || !assignment::is_pair(tokens) && !tokens[0].is_plain() => {
            frame::read(verb, said, tokens, out)
        }
        Verb::Search | Verb::Locate | Verb::Command
            if phrase::opens_scope(tokens) || tokens[0].text.ends_with("ing") =>
        {
            out.add_all(1.0, super::facet::settings(tokens, 1).unwrap_or_default());
        }
        Verb::Repeat => repeat(tokens, &mut next.clone(), out),
        Verb::Type | Verb::Search if matches!(tokens, [key] if key.is("enter")) => {
            frame::read(Verb::Press, said, tokens, out)
        }
        Verb::Create | Verb::Name => assignment::read(tokens, Manner::Set, out),
        Verb::Command | Verb::Submit | Verb::Close => frame::command(&[said, tokens].concat(), said.len(), 0.95, out),
        Verb::LogIn | Verb::Back | Verb::Confirm | Verb::Wait | Verb::Scroll => {}
        Verb::Refrain | Verb::Assert if tokens[0].is_plain() && !tokens[0].is_any(&VOCABULARY.determiners) => {}
        _ => frame::read(verb, said, tokens, out),
    }
}

fn by_means(main: &[Token], means: &[Token], next: &mut Cursor) -> Readings {
    let object = &main[verb(main).map_or(0, |(_, length)| length)..];
    let Some((Verb::Search, length)) = verb(means) else { return bare(means, next, false) };
    let given = &means[length..];
    let query = if given.is_empty() || phrase::target(given).is_generic() {
        phrase::core(object)
    } else {
        phrase::value(given).0.text
    };
    let mut out = Readings::default();
    if let Some(query) = query {
        out.add_all(
            1.0,
            vec![
                Intent::Search { field: None, query },
                Intent::Point { target: phrase::target(object), gesture: Gesture::Open },
            ],
        );
    }
    out
}

/// "Do the same with X": the clauses since the last value again, with X for that value.
fn repeat(value: &[Token], next: &mut Cursor, out: &mut Readings) {
    let Some((first, rest)) = next.pattern.split_first() else { return };
    let start = verb(first).map_or(0, |(_, length)| length);
    let old = match first.iter().position(|token| token.kind == Kind::Quoted) {
        Some(at) => at..at + 1,
        None => {
            start
                ..cuts(&first[start..], &["into", "in", "as", "from"])
                    .next()
                    .map_or(first.len(), |(old, _)| start + old.len())
        }
    };
    let first = [&first[..old.start], value, &first[old.end..]].concat();
    let again = |clause: &Vec<Token>| Intent::Either(bare(clause, &mut Cursor::default(), false).0);
    out.add_all(1.0, [&first].into_iter().chain(rest).map(again).collect());
    next.verb = ["same", "with"].map(Token::word).to_vec();
}
