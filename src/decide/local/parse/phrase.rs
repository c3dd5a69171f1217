//! Noun phrases: a name, with an ordinal and with scopes, in each way that the words allow.

use super::token::{Kind, Token, opening, spell};
use crate::decide::local::intent::Value;
use crate::decide::local::likeness::Name;
use crate::decide::local::target::{Pattern, Scope, Target, Way};
use crate::decide::local::vocabulary::VOCABULARY;
use crate::decide::local::{date, words};

const INSIDE: [&str; 10] =
    ["in", "inside", "inside of", "within", "under", "underneath", "below", "beneath", "from", "among"];
const BESIDE: [&str; 17] = [
    "on",
    "at",
    "of",
    "for",
    "next to",
    "beside",
    "near",
    "by",
    "via",
    "through",
    "using",
    "with",
    "opposite",
    "alongside",
    "belonging to",
    "to the right of",
    "to the left of",
];
/// Each of these may or may not begin a scope, so a phrase has two to that power of readings.
const MOST_SCOPES: usize = 4;

fn preposition(tokens: &[Token]) -> Option<(usize, bool)> {
    let found = [(opening(tokens, &INSIDE), true), (opening(tokens, &BESIDE), false)];
    found
        .into_iter()
        .filter_map(|(length, inside)| Some((length?, inside)))
        .max()
        .filter(|(length, _)| *length < tokens.len())
}

pub(super) fn opens_scope(tokens: &[Token]) -> bool {
    preposition(tokens).is_some()
}

pub(super) fn target(tokens: &[Token]) -> Target {
    let mut ways = ways(tokens, Name::new);
    let mut add = |tokens: &[Token], doubt: f32| {
        ways.extend(self::ways(tokens, Name::new).into_iter().map(|way| Way { doubt: way.doubt + doubt, ..way }))
    };
    if let Some((main, aside)) = without_aside(tokens) {
        add(&main, 0.05);
        if opens_scope(aside) {
            add(&[&main, aside].concat(), 0.0);
        }
        // "The bin icon (Delete)": either may be what the page says.
        add(aside, if aside.iter().all(Token::is_plain) { 0.16 } else { 0.1 });
    }
    let pronoun = |token: &Token| token.is_plain() && token.is_any(&VOCABULARY.pronouns);
    let generic = Name::new(tokens).is_generic();
    Target {
        text: spell(tokens, true),
        ways,
        pronoun: generic && tokens.iter().any(pronoun)
            || matches!(tokens, [that, noun] if that.is("that") && noun.is_plain()),
        ..Target::default()
    }
}

/// A clause whose verb is the first word of a control's name.
pub(in crate::decide::local) fn verbal(tokens: &[Token]) -> Target {
    Target { text: spell(tokens, true), ways: ways(tokens, Name::verbal), ..Target::default() }
}

/// "The first two rows", one by one.
pub(super) fn first_few(tokens: &[Token]) -> Option<Vec<Target>> {
    let [count, rest @ ..] = &tokens[opening(tokens, &["first", "the first", "the top"])?..] else { return None };
    let count = VOCABULARY.number(&count.text).filter(|count| (2..=10).contains(count) && !rest.is_empty())?;
    let nth = |place: i64| {
        let words = VOCABULARY.ordinals.iter().filter(|(_, ordinal)| i64::from(**ordinal) == place);
        Some(target(&[&[Token::word(words.map(|(word, _)| word).min()?)], rest].concat()))
    };
    (1..=count).map(nth).collect()
}

/// The readings of a phrase that begins with a preposition.
pub(super) fn scopes(tokens: &[Token]) -> Vec<Vec<Scope>> {
    partitions(tokens, true).into_iter().flat_map(|(_, scopes)| scopes).collect()
}

fn ways(tokens: &[Token], name: fn(&[Token]) -> Name) -> Vec<Way> {
    let (tokens, pattern) = match pattern(tokens) {
        Some((head, pattern)) => (head, Some(pattern)),
        None => (tokens, None),
    };
    let mut ways = Vec::new();
    for (head, readings) in partitions(tokens, false) {
        for scopes in readings {
            let way = Way { doubt: 0.01 * scopes.len() as f32, scopes, pattern: pattern.clone(), ..Way::default() };
            ways.push(Way { name: name(head), ..way.clone() });
            if let Some((rest, ordinal)) = without_ordinal(head) {
                if ordinal > 0 && rest.last().is_some_and(|last| last.is("page")) {
                    let number = [Token::word("page"), Token::word(&ordinal.to_string())];
                    ways.push(Way { name: name(&number), ..way.clone() });
                }
                ways.push(Way { name: name(&rest), ordinal: Some(ordinal), doubt: way.doubt + 0.02, ..way.clone() });
            }
            if head.len() > 1 && head[0].is_any(&VOCABULARY.quantifiers) {
                ways.push(Way { name: name(&head[1..]), every: true, doubt: way.doubt + 0.02, ..way.clone() });
            }
            for (owner, owned, doubt) in ownerships(head) {
                let scopes = way.scopes.iter().cloned().chain([scope(&owner, false)]).collect();
                ways.push(Way { name: name(owned), scopes, doubt: way.doubt + doubt, ..way.clone() });
            }
        }
    }
    ways
}

/// Each choice of prepositions to cut at: the head before the first, and the readings of the scopes after it.
fn partitions(tokens: &[Token], headless: bool) -> Vec<(&[Token], Vec<Vec<Scope>>)> {
    let mut starts: Vec<usize> = Vec::new();
    let mut at = usize::from(!headless);
    while at < tokens.len() && starts.len() < MOST_SCOPES {
        let found = preposition(&tokens[at..]).filter(|_| at == 0 || tokens[at].is_plain());
        starts.extend(found.map(|_| at));
        at += found.map_or(1, |(length, _)| length + 1);
    }
    let subsets = (0..1usize << starts.len()).filter(|subset| !headless || subset & 1 == 1);
    let partition = |subset: usize| {
        let mut cuts: Vec<usize> =
            starts.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1).map(|(_, at)| *at).collect();
        cuts.push(tokens.len());
        let mut readings = vec![Vec::new()];
        for part in cuts.windows(2).map(|pair| &tokens[pair[0]..pair[1]]) {
            let (length, inside) = preposition(part)?;
            let phrase = &part[length..];
            let mut own = vec![vec![scope(phrase, inside)]];
            let owned = ownerships(phrase).into_iter().filter(|(.., doubt)| *doubt < 0.05);
            own.extend(owned.map(|(owner, owned, _)| vec![scope(&owner, inside), scope(owned, inside)]));
            readings = readings
                .iter()
                .flat_map(|before| own.iter().map(move |own| [before.clone(), own.clone()].concat()))
                .collect();
        }
        Some((&tokens[..cuts[0]], readings))
    };
    subsets.filter_map(partition).collect()
}

fn scope(tokens: &[Token], inside: bool) -> Scope {
    let counted = without_ordinal(tokens).filter(|(rest, _)| Name::new(rest).is_generic());
    let anchor = Name::new(counted.as_ref().map_or(tokens, |(rest, _)| rest));
    let place = anchor.nouns().rev().find_map(|noun| noun.place);
    let recalls =
        anchor.is_generic() && tokens.iter().any(|token| token.is_any(&VOCABULARY.pronouns) || token.is("its"));
    Scope { anchor, place, ordinal: counted.map(|(_, ordinal)| ordinal), inside, recalls, required: false }
}

fn without_ordinal(tokens: &[Token]) -> Option<(Vec<Token>, i32)> {
    let ordinal = |token: &Token| VOCABULARY.ordinals.get(&token.text).copied().filter(|_| token.kind == Kind::Word);
    let (at, ordinal) = tokens.iter().take(3).enumerate().find_map(|(at, token)| Some((at, ordinal(token)?))).or_else(
        || match tokens {
            [noun, number] if noun.is_plain() && Name::new(&tokens[..1]).is_generic() => Some((
                1,
                number
                    .text
                    .trim_start_matches('#')
                    .parse()
                    .ok()
                    .filter(|_| noun.is_any(&["row", "line", "result", "item"]))?,
            )),
            _ => None,
        },
    )?;
    Some(([&tokens[..at], &tokens[at + 1..]].concat(), ordinal))
}

/// "Cedar's Delete button", and less surely "the Cedar Delete button": the owner, the owned and the doubt.
fn ownerships(tokens: &[Token]) -> Vec<(Vec<Token>, &[Token], f32)> {
    let ends_in_noun = tokens
        .last()
        .is_some_and(|last| Name::new(std::slice::from_ref(last)).nouns().any(|noun| !noun.roles.is_empty()));
    let cut = |at: usize| {
        let (owner, owned) = tokens.split_at(at);
        let last = &owner[at - 1];
        let possessor =
            ["'s", "’s"].iter().find_map(|ending| last.text.strip_suffix(ending)).filter(|_| last.kind == Kind::Word);
        match possessor {
            Some(word) => Some(([&owner[..at - 1], &[Token::word(word)]].concat(), owned, 0.02)),
            None => (ends_in_noun && !last.is_plain() && (owned[0].is_plain() || last.kind == Kind::Quoted))
                .then(|| (owner.to_vec(), owned, 0.12)),
        }
    };
    (1..tokens.len()).filter_map(cut).collect()
}

/// The phrase without a remark in brackets, and the remark: "Save (top right)", but not "Mercury (planet)".
fn without_aside(tokens: &[Token]) -> Option<(Vec<Token>, &[Token])> {
    let open = tokens.iter().rposition(|token| token.is("(")).filter(|&open| open > 0)?;
    let close = open + tokens[open..].iter().position(|token| token.is(")"))?;
    let (main, aside) = ([&tokens[..open], &tokens[close + 1..]].concat(), &tokens[open + 1..close]);
    let has_noun = |part: &[Token]| Name::new(part).nouns().next().is_some();
    let described = has_noun(aside) || (has_noun(&main) && (close + 1 < tokens.len() || tokens[open - 1].is_plain()));
    let remark = described
        || aside.len() > 2
        || aside.first().is_some_and(|first| first.is("not") || first.kind == Kind::Quoted)
        || tokens[open - 1].kind == Kind::Quoted;
    (remark && !aside.is_empty()).then_some((main, aside))
}

/// `… that starts with "A" and ends with "z"`.
fn pattern(tokens: &[Token]) -> Option<(&[Token], Pattern)> {
    let find = |phrases: &[&str]| {
        (0..tokens.len()).find_map(|at| Some((at, tokens.get(at + opening(&tokens[at..], phrases)?)?.text.clone())))
    };
    let start = find(&["starts with", "starting with", "begins with", "beginning with"]);
    let end = find(&["ends with", "ending with", "ending in", "ends in"]);
    let first = start.iter().chain(&end).map(|(at, _)| *at).min()?;
    let text = |part: Option<(usize, String)>| part.map(|(_, text)| text).unwrap_or_default();
    let length =
        3 * (usize::from(start.is_some()) + usize::from(end.is_some())) + usize::from(start.is_some() && end.is_some());
    (first + length == tokens.len()).then(|| (&tokens[..first], Pattern { start: text(start), end: text(end) }))
}

/// A value, and the words before its quotation, which may name its field: `the title "Spring"`.
pub(super) fn value(tokens: &[Token]) -> (Value, &[Token]) {
    let option = target(tokens);
    let quotes: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at].kind == Kind::Quoted).collect();
    let patterned = option.ways.iter().any(|way| way.pattern.is_some());
    let (text, lead) = match quotes[..] {
        _ if patterned => (None, &tokens[..0]),
        [at] if Name::new(&tokens[at + 1..]).is_generic() && !tokens.iter().any(|token| token.kind == Kind::Joint) => {
            (Some(tokens[at].text.clone()), &tokens[..at])
        }
        [] => (bare(tokens), &tokens[..0]),
        _ => (None, &tokens[..0]),
    };
    (Value { text, option }, lead)
}

/// Unquoted words as text to type, unless they only describe it: "the capital of France", "a valid address".
fn bare(tokens: &[Token]) -> Option<String> {
    let tokens = &tokens[opening(
        tokens,
        &[
            "the text",
            "the value",
            "the word",
            "the words",
            "the number",
            "the date",
            "the term",
            "the phrase",
            "the keyword",
        ],
    )
    .filter(|length| *length < tokens.len() && !tokens[*length].is("of"))
    .unwrap_or(0)..];
    let (first, text) = (tokens.first()?, spell(tokens, false));
    let described = tokens.len() > 1
        && first.is_plain()
        && first.is_any(&VOCABULARY.determiners)
        && date::parse(&text, jiff::civil::Date::ZERO).is_none();
    let vague = first.is_plain()
        && (first.is_any(&["something", "anything", "whatever", "it"])
            || (tokens.len() > 1 && words::words(&first.text).iter().any(|word| word.sense.judgement)));
    (!described && !vague && !tokens.iter().any(|token| token.kind == Kind::Joint)).then_some(text)
}

/// The name alone, as one would search for it: "Kurt Gödel" of "the Kurt Gödel article".
pub(super) fn core(tokens: &[Token]) -> Option<String> {
    if let Some(quoted) = tokens.iter().find(|token| token.kind == Kind::Quoted) {
        return Some(quoted.text.clone());
    }
    let particular = |token: &Token| {
        !token.is_plain() || (!Name::new(std::slice::from_ref(token)).is_generic() && !token.is("about"))
    };
    let (start, end) = (tokens.iter().position(particular)?, tokens.iter().rposition(particular)?);
    Some(spell(&tokens[start..=end], false)).filter(|_| !Name::new(tokens).needs_judgement())
}
