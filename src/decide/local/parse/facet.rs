//! A search that is described rather than typed: "one-way trips from Zurich to London on 3 May, for two adults".
//! Each preposition begins a facet, and each facet is one setting of the search form.

use super::Readings;
use super::phrase::{target, value};
use super::token::{Kind, Token, spell};
use crate::decide::local::date;
use crate::decide::local::intent::{Intent, Manner};
use crate::decide::local::likeness::Name;
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::VOCABULARY;
use crate::page::date::is_weekday;

const PREPOSITIONS: [&str; 9] = ["from", "to", "on", "for", "in", "with", "at", "until", "near"];

/// The settings that the words describe. `None` if they have fewer facets than `least`.
pub(super) fn settings(tokens: &[Token], least: usize) -> Option<Vec<Intent>> {
    let is_preposition = |token: &Token| token.is_plain() && token.is_any(&PREPOSITIONS);
    let is_participle = |at: usize| tokens[at].is_plain() && tokens[at].text.ends_with("ing") && at + 1 < tokens.len();
    let in_date = |at: usize| {
        tokens.get(at + 1).is_some_and(|next| date::year(&next.text).is_some())
            || at > 0 && is_weekday(&tokens[at - 1].text)
    };
    let separates = |at: usize| (tokens[at].is(",") && !in_date(at)) || tokens[at].is("and");
    let mut facets: Vec<&[Token]> = Vec::new();
    let mut start = 0;
    for at in 0..tokens.len() {
        let led = at > 0 && at - 1 == start && is_participle(start);
        if separates(at) || is_participle(at) || (is_preposition(&tokens[at]) && !led) {
            facets.push(&tokens[start..at]);
            start = at + usize::from(separates(at));
        }
    }
    facets.push(&tokens[start..]);
    facets.retain(|facet| !facet.is_empty());
    let setting = |(at, facet): (usize, &&[Token])| {
        let lead = facet
            .iter()
            .take_while(|token| is_preposition(token) || (token.is_plain() && token.text.ends_with("ing")))
            .count()
            .min(facet.len() - 1);
        facet_setting(&facet[..lead], &facet[lead..], (least > 1).then_some(at))
    };
    // "Using the box at the top" says where to search, not what for.
    let names_control = |facet: &&[Token]| facet.iter().any(|token| token.is("using")) || Name::new(facet).is_generic();
    (facets.len() >= least
        && !facets.iter().skip(1).any(names_control)
        && tokens.iter().all(|token| token.kind != Kind::Joint))
    .then(|| facets.iter().enumerate().map(setting).collect())
}

/// `place` counts the facets before this one, where the description starts in this clause.
fn facet_setting(lead: &[Token], rest: &[Token], place: Option<usize>) -> Intent {
    let is_head = place == Some(0);
    let mut out = Readings::default();
    let mut set = |prior, field: Option<Target>, words: &[Token]| {
        out.add(
            prior,
            Intent::Set {
                manner: if field.is_some() { Manner::Set } else { Manner::Choose },
                field,
                value: value(words).0,
            },
        );
    };
    let controls = &VOCABULARY.controls;
    let is_date = date::parse(&spell(rest, false), jiff::civil::Date::ZERO).is_some();
    let named = lead.first().map(|word| Target::called(&word.text));
    let ends = lead.first().is_some_and(|word| word.is_any(&["to", "until", "returning"]));
    match (named, rest) {
        (Some(named), _) if is_date => set(
            1.0,
            Some(Target::any_of(if ends { &controls.end_date } else { &controls.start_date }).or(named, 0.1)),
            rest,
        ),
        (_, [count, things @ ..]) if !things.is_empty() && VOCABULARY.number(&count.text).is_some() && !is_head => {
            set(1.0, Some(target(things)), &rest[..1]);
            set(0.9, None, rest);
        }
        (Some(_), _) if lead[lead.len() - 1].is("from") => set(1.0, Some(Target::any_of(&controls.origin)), rest),
        (Some(_), _) if lead[lead.len() - 1].is("to") => set(1.0, Some(Target::any_of(&controls.destination)), rest),
        (Some(_), _) => {
            set(1.0, None, rest);
            if place == Some(1) && lead[0].is_any(&["in", "near", "at"]) {
                set(0.8, Some(Target::any_of(&controls.place)), rest);
            }
        }
        // The head's last word is only what is being looked for.
        (None, [kind @ .., _]) if is_head => {
            if kind.iter().all(|word| word.is_any(&VOCABULARY.determiners)) {
                return Intent::Nothing;
            }
            let start = usize::from(rest[0].is_any(&VOCABULARY.determiners));
            set(1.0, None, &[Token::quoted(&spell(&rest[start..], false))]);
            set(0.97, None, kind);
        }
        (None, _) => set(1.0, None, rest),
    }
    Intent::Either(out.0)
}
