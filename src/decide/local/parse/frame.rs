//! What each kind of verb can make of the words that follow it.

use super::phrase::{self, target, value};

use super::token::{Kind, Token, cuts, opening, spell};
use super::{Readings, assignment, credentials};
use crate::decide::local::date;
use crate::decide::local::intent::{Gesture, Intent, Manner, Value};
use crate::decide::local::likeness::Name;
use crate::decide::local::target::Target;
use crate::decide::local::vocabulary::{VOCABULARY, Verb};
use crate::decide::local::words::words;
use crate::page::{Chord, Key, Side};

const NAMED: [&str; 12] = [
    "named",
    "called",
    "titled",
    "entitled",
    "labelled",
    "labeled",
    "saying",
    "with the name",
    "with name",
    "with the title",
    "with the text",
    ":",
];

pub(super) fn read(verb: Verb, said: &[Token], rest: &[Token], out: &mut Readings) {
    if matches!(verb, Verb::Search | Verb::Locate) || said[0].is("book") {
        super::facet::settings(rest, 3).into_iter().for_each(|settings| out.add(1.05, Intent::Inquire(settings)));
    }
    let presses = matches!(
        verb,
        Verb::Submit
            | Verb::Command
            | Verb::Close
            | Verb::Create
            | Verb::Confirm
            | Verb::Open
            | Verb::Expand
            | Verb::Mark
            | Verb::Set
            | Verb::Back
    );
    if (presses || verb == Verb::Search) && instrument(verb, rest, out) && verb != Verb::Open {
        return;
    }
    let point = |gesture| Intent::Point { target: target(rest), gesture };
    let is_page =
        rest.iter().all(|word| word.is_plain() && word.is_any(&["the", "this", "page", "browser", "tab", "window"]));
    if said[0].is_any(&["reload", "refresh"]) && is_page {
        // Alone, the word may as well be a button's.
        out.add(if rest.is_empty() { 0.6 } else { 1.1 }, Intent::Reload);
    }
    match verb {
        Verb::Wait if let Some(text) = quoted(rest).filter(|_| super::statement::is_negated(rest)) => {
            out.add(1.0, Intent::AwaitGone(text.to_owned()))
        }
        Verb::LogIn => out.add(1.0, credentials::log_in(rest)),
        Verb::Back => out.add(1.0, Intent::Back),
        Verb::Refrain => out.add(1.0, Intent::Refrain),
        Verb::Scroll => out.add(1.0, scroll(rest)),
        Verb::Wait => out.add(1.0, Intent::Await(shown(rest))),
        Verb::Assert => assertion(rest, out),
        Verb::Submit if phrase::target(rest).is_generic() || rest.iter().all(Token::is_plain) => {
            out.add(0.8, Intent::Submit)
        }
        Verb::Confirm => confirmation(rest, out),
        Verb::Close => out.add(0.95, Intent::Close(target(rest))),
        Verb::Unsupported => out.add(1.0, Intent::Unclear("that gesture is not one of the operations")),
        Verb::Reason => out.add(1.0, Intent::Unclear(super::NEEDS_REASONING)),
        Verb::Search if rest.is_empty() => out.add(0.8, Intent::Submit),
        Verb::Locate if rest.is_empty() => out.add(1.0, Intent::Nothing),
        _ if rest.is_empty() => {}
        _ if rest.iter().all(Token::is_plain)
            && opening(rest, &["nothing", "none", "nothing else"]) == Some(rest.len()) =>
        {
            out.add(1.0, Intent::Nothing)
        }
        Verb::On | Verb::Off | Verb::Choose if let Some(each) = phrase::first_few(rest) => out.add_all(
            1.0,
            each.into_iter().map(|target| Intent::Toggle { target, on: Some(verb != Verb::Off) }).collect(),
        ),
        Verb::Press if let Some((thing, holding)) = held(said, rest) => {
            out.add(1.1, Intent::Point { target: target(thing), gesture: Gesture::Holding(holding) })
        }
        Verb::Press => press(rest, out),
        Verb::RightClick => out.add(1.0, point(Gesture::RightClick)),
        Verb::Focus => out.add(1.0, point(Gesture::Focus)),
        Verb::Drag => drag(rest, out),
        Verb::Open => {
            out.add(1.0, point(Gesture::Open));
            // "Show 25 rows per page"
            if VOCABULARY.number(&rest[0].text).is_some() {
                assignment::side_by_side(rest, Manner::Choose, out);
            }
        }
        Verb::Expand => out.add(1.0, point(Gesture::Expand)),
        Verb::Collapse => out.add(1.0, point(Gesture::Collapse)),
        Verb::Hover => out.add(1.0, point(Gesture::Hover)),
        Verb::DoubleClick => out.add(1.0, point(Gesture::DoubleClick)),
        Verb::Choose => {
            match cuts(rest, &["with", "using", "via"]).find(|(_, means)| means[means.len() - 1].is("checkbox")) {
                Some((row, _)) => out.add(1.0, Intent::Toggle { target: target(row), on: Some(true) }),
                None => assignment::read(rest, Manner::Choose, out),
            }
        }
        Verb::Type => match rest {
            [once @ .., last] if last.is("twice") && !once.is_empty() => twice(once, out),
            _ => assignment::read(rest, Manner::Type, out),
        },
        Verb::Set => {
            assignment::read(rest, Manner::Set, out);
            span(rest, out);
            // A thing with no Edit of its own is edited on its page.
            if said[0].is("edit") {
                out.0.retain(|(_, intents)| !matches!(intents[0], Intent::Set { field: None, .. }));
                out.add(
                    0.5,
                    Intent::Point { target: Target { guessed: true, ..target(rest) }, gesture: Gesture::Click },
                );
            }
            if said[0].is("make") && rest.len() > 1 && rest[0].is("it") {
                out.add(0.95, Intent::Set { field: None, value: value(&rest[1..]).0, manner: Manner::Choose });
            }
            // In "assign it to Ada" the verb names the field.
            let unnamed = opening(rest, &["to"]).map(|length| (&rest[..0], &rest[length..]));
            for (_, after) in cuts(rest, &["to"])
                .chain(unnamed)
                .filter(|(thing, _)| thing.iter().all(Token::is_plain) && said[0].is("assign"))
            {
                out.add(
                    0.95,
                    Intent::Set {
                        field: Some(target(&[Token::word("assign")])),
                        value: value(after).0,
                        manner: Manner::Choose,
                    },
                );
            }
        }
        Verb::Use => {
            assignment::read(rest, Manner::Set, out);
            press(rest, out);
        }
        Verb::Name => name(said, rest, out),
        Verb::Rename => rename(rest, out),
        Verb::On | Verb::Off => out.add(1.0, Intent::Toggle { target: target(rest), on: Some(verb == Verb::On) }),
        Verb::Turn | Verb::Mark | Verb::Leave => state(verb, rest, out),
        Verb::Clear => {
            out.add(0.97, Intent::Set { field: Some(target(rest)), value: Value::exactly(""), manner: Manner::Type });
            out.add(0.9, Intent::Toggle { target: target(rest), on: Some(false) });
        }
        Verb::Search => search(rest, out),
        Verb::Create => creation(rest, out),
        Verb::Upload => upload(rest, out),
        Verb::Locate => out.add(1.0, Intent::Locate(target(rest))),
        Verb::Sort | Verb::Filter => arrangement(verb, said, rest, out),
        // In `comment "Fine"` the verb names the field.
        Verb::Command if rest[rest.len() - 1].kind == Kind::Quoted => {
            let field = Some(Target { guessed: true, ..Target::called(&spell(said, false)) });
            out.add(0.8, Intent::Set { field, value: value(&rest[rest.len() - 1..]).0, manner: Manner::Type });
        }
        Verb::Submit | Verb::Command | Verb::Repeat => {}
    }
}

/// "Set the period from March 8 to March 10".
fn span(rest: &[Token], out: &mut Readings) {
    for (field, ends) in cuts(rest, &["from", "to", "between"]) {
        for (start, end) in cuts(ends, &["to", "until", "through", "-", "–"]) {
            let (start, end) = (spell(start, false), spell(end, false));
            if [&start, &end].iter().all(|text| date::parse(text, jiff::civil::Date::ZERO).is_some()) {
                let value = Value::exactly(&[start, end].join(date::THROUGH));
                out.add(1.1, Intent::Set { field: Some(target(field)), value, manner: Manner::Set });
            }
        }
    }
}

/// Any clause may simply be a control's name, whole ("Add to cart") or around its object ("add Kettle to the cart").
pub(super) fn command(tokens: &[Token], verb_length: usize, prior: f32, out: &mut Readings) {
    out.add(prior, Intent::Point { target: phrase::verbal(tokens), gesture: Gesture::Click });
    let (said, rest) = tokens.split_at(verb_length);
    let around = (1..rest.len()).filter(|&at| {
        rest[at].is_plain() && rest[at].is_any(&["to", "as", "from", "into", "up", "down", "off", "out"])
    });
    for at in around.chain((!rest.is_empty()).then_some(rest.len())) {
        let control = phrase::verbal(&[said, &rest[at..]].concat());
        out.add(prior - 0.02, Intent::Command { control, object: target(&rest[..at]) });
    }
}

/// "Send it with Enter", "delete Cedar using its bin icon": the control is what counts. Says whether it surely is one.
fn instrument(verb: Verb, rest: &[Token], out: &mut Readings) -> bool {
    let Some(at) = rest.iter().rposition(|token| token.is_any(&["with", "using", "via", "through"])) else {
        return false;
    };
    let (object, control) = (&rest[..at], &rest[at + 1..]);
    let name = Name::new(control);
    let is_control = name.nouns().any(|noun| noun.roles.iter().any(|role| role == "clickable"));
    let described = object.iter().all(Token::is_plain);
    let fills = match verb {
        Verb::Create | Verb::Search => !(is_control && described),
        Verb::Set => !is_control || cuts(object, &["to"]).next().is_some(),
        _ => false,
    };
    let is_control = is_control || name.has("menu") || name.has("menus");
    let is_named = is_control || control.iter().any(|token| !token.is_plain() || token.is("enter"));
    if !is_named || fills || object.iter().any(|token| token.kind == Kind::Joint) {
        return false;
    }
    if described {
        let mut pressed = Readings::default();
        press(control, &mut pressed);
        out.add_weighed(0.97, pressed);
    } else if is_control {
        let target = target(control).at(&target(object)).or(target(control), 0.15);
        out.add(1.0, Intent::Point { target, gesture: Gesture::Click });
    }
    is_control && (described || verb != Verb::Open)
}

fn press(rest: &[Token], out: &mut Readings) {
    let (rest, times) = match rest {
        [rest @ .., last] if last.is("twice") => (rest, 2),
        [rest @ .., count, last] if last.is("times") => {
            (rest, VOCABULARY.number(&count.text).unwrap_or(0).clamp(0, 60) as usize)
        }
        _ => (rest, 1),
    };
    out.add_all(1.0, vec![Intent::Point { target: target(rest), gesture: Gesture::Click }; times]);
    let head = cuts(rest, &["in", "on"]).next().map_or(rest, |(head, _)| head);
    let name: String = head
        .iter()
        .filter(|token| !token.is_any(&["the", "key", "arrow"]))
        .flat_map(|token| words(&token.text))
        .map(|word| word.text)
        .collect();
    if let Some(key) = VOCABULARY.keys.get(&name) {
        // "Press Delete" more likely means a button, and "press Enter" the key.
        let certain = head.iter().any(|token| token.is_any(&["key", "arrow"]))
            || !["delete", "home", "end", "return", "up", "down", "left", "right"].contains(&name.as_str());
        out.add_all(if certain { 1.1 } else { 0.0 }, vec![Intent::Key(Chord::of(*key)); times]);
    }
    let spelled: String = head
        .iter()
        .filter(|token| !token.is_any(&["the", "key", "keys", "shortcut"]))
        .map(|token| &*token.text)
        .collect();
    if let Ok(chord) = spelled.parse::<Chord>() {
        // A single character may as well be on a button.
        let is_sure =
            !chord.modifiers.is_empty() || matches!(chord.key, Key::Function(_)) || head.iter().any(|it| it.is("key"));
        let is_mark = matches!(chord.key, Key::Character(letter) if !letter.is_alphanumeric());
        out.add_all(
            if is_sure {
                1.1
            } else if is_mark {
                0.5
            } else {
                0.0
            },
            vec![Intent::Key(chord); times],
        );
    }
}

/// "Ctrl-click Cedar", "click Cedar while holding Shift": what is clicked, and what is held.
fn held<'a>(said: &[Token], rest: &'a [Token]) -> Option<(&'a [Token], crate::page::Modifiers)> {
    let keys = |words: &[Token]| {
        let named = words.iter().filter(|word| !word.is_any(&["the", "key", "down", "held", "pressed"]));
        named.map(|word| &*word.text).collect::<String>().parse().ok()
    };
    let prefixed = spell(said, false).to_lowercase().split(['-', '+']).next()?.trim().parse().ok();
    let mut suffixed =
        cuts(rest, &["while holding", "holding", "with"]).filter_map(|(thing, words)| Some((thing, keys(words)?)));
    prefixed.map(|holding| (rest, holding)).or_else(|| suffixed.next())
}

/// "Drag Cedar onto Done", "drag Cedar above Birch".
fn drag(rest: &[Token], out: &mut Readings) {
    const SIDES: [(Side, &[&str]); 3] = [
        (Side::Onto, &["onto", "on to", "into", "to", "over", "on"]),
        (Side::Before, &["before", "above", "in front of", "ahead of"]),
        (Side::After, &["after", "below", "beneath", "behind"]),
    ];
    for (side, words) in SIDES {
        for (source, destination) in cuts(rest, words) {
            out.add(1.0, Intent::Drag { source: target(source), side, destination: target(destination) });
        }
    }
}

fn quoted(rest: &[Token]) -> Option<&str> {
    rest.iter().find(|token| token.kind == Kind::Quoted).map(|token| token.text.as_str())
}

/// "Enter the password X twice": the second time in the field that confirms it.
fn twice(once: &[Token], out: &mut Readings) {
    let mut first = Readings::default();
    assignment::read(once, Manner::Type, &mut first);
    for (prior, mut intents) in first.0 {
        if let Intent::Set { value, .. } = &intents[0] {
            intents.push(Intent::Set {
                field: Some(Target::called("confirm")),
                value: value.clone(),
                manner: Manner::Type,
            });
        }
        out.add_all(prior, intents);
    }
}

fn scroll(rest: &[Token]) -> Intent {
    let has = |words: &[&str]| rest.iter().any(|token| token.is_any(words));
    Intent::Scroll { down: !has(&["up", "top"]), to_end: has(&["bottom", "top", "end"]) }
}

/// The text that a clause about waiting or seeing names.
fn shown(rest: &[Token]) -> Option<Target> {
    quoted(rest).filter(|_| !super::statement::is_negated(rest)).map(Target::called)
}

fn assertion(rest: &[Token], out: &mut Readings) {
    let rest = &rest[opening(rest, &["that"]).unwrap_or(0)..];
    for (subject, after) in cuts(rest, &["is", "are", "is set to", "stays"]) {
        match (after, VOCABULARY.state(&after[after.len() - 1].text)) {
            ([_], Some(on)) => out.add(1.0, Intent::Toggle { target: target(subject), on: Some(on) }),
            ([not, _], Some(on)) if not.is("not") => {
                out.add(1.0, Intent::Toggle { target: target(subject), on: Some(!on) })
            }
            _ => {}
        }
    }
    let unclear = Intent::Unclear("it says what should be true, not what to do; make it a check under `verify`");
    out.add(0.9, shown(rest).map_or(unclear, |text| Intent::Await(Some(text))));
}

fn confirmation(rest: &[Token], out: &mut Readings) {
    let button = cuts(rest, &["with"])
        .next()
        .map(|(_, button)| button)
        .or(opening(rest, &["with"]).map(|length| &rest[length..]));
    if let Some(button) = button.or(Some(rest).filter(|rest| !rest.iter().all(Token::is_plain))) {
        out.add(1.0, Intent::Point { target: target(button), gesture: Gesture::Click });
    } else {
        out.add(0.9, Intent::Confirm);
    }
    // "Confirm it in Repeat password"
    if let Some(length) = opening(rest, &["it in", "it under"]).filter(|length| *length < rest.len()) {
        let field = Some(Target { guessed: true, ..target(&rest[length..]) });
        out.add(1.05, Intent::Set { field, value: value(&rest[..1]).0, manner: Manner::Type });
    }
    if !rest.is_empty() {
        out.add(0.95, Intent::Toggle { target: target(rest), on: Some(true) });
    }
}

/// "Name it Spring", "call the project Spring".
fn name(said: &[Token], rest: &[Token], out: &mut Readings) {
    let starts = if said.len() > 1 { 0..1 } else { 0..rest.len() };
    let first = starts.into_iter().find(|&at| said.len() > 1 || !rest[at].is_plain() || at + 1 == rest.len());
    if let Some(at) = first.filter(|&at| !rest[..at].iter().any(|token| token.is_any(&["to", ":"]))) {
        let field = Target::any_of(&VOCABULARY.controls.title_field).or(Target::kind("field"), 0.0);
        out.add(0.9, Intent::Set { field: Some(field), value: value(&rest[at..]).0, manner: Manner::Type });
    }
}

fn rename(rest: &[Token], out: &mut Readings) {
    let unnamed = opening(rest, &["to", "as"]).map(|length| (&rest[..0], &rest[length..]));
    for (thing, name) in cuts(rest, &["to", "as"]).chain(unnamed) {
        if let Some(name) = value(name).0.text {
            out.add(1.0, Intent::Rename { thing: target(thing), name });
        }
    }
}

/// "Turn X off", "mark X as done", "leave X unticked", "switch the language to German".
fn state(verb: Verb, rest: &[Token], out: &mut Readings) {
    let (last, subject) = (&rest[rest.len() - 1], &rest[..rest.len() - 1]);
    let negated = subject.last().is_some_and(|word| word.is("not"));
    let subject = &subject[..subject.len() - usize::from(negated)];
    let subject =
        &subject[..subject.len() - usize::from(subject.last().is_some_and(|word| word.is_any(&["as", "to", "back"])))];
    match VOCABULARY.state(&last.text).filter(|_| !subject.is_empty()) {
        Some(on) => out.add(0.95, Intent::Toggle { target: target(subject), on: Some(on != negated) }),
        None if verb == Verb::Leave => {
            let unchanged = [
                "blank",
                "empty",
                "unchanged",
                "alone",
                "untouched",
                "default",
                "defaults",
                "is",
                "are",
                "open",
                "closed",
                "unsaved",
                "rest",
            ];
            if rest.iter().any(|token| token.is_plain() && token.is_any(&unchanged)) {
                out.add(1.0, Intent::Nothing);
            } else {
                // "Leave the comment …"
                assignment::side_by_side(rest, Manner::Type, out);
            }
        }
        None => {
            out.add(0.95, Intent::Toggle { target: target(rest), on: (verb == Verb::Mark).then_some(true) });
            out.add(0.85, Intent::Point { target: target(rest), gesture: Gesture::Click });
        }
    }
    // What is marked is a thing, never a field: "mark it as In progress" chooses a state.
    if cuts(rest, &["to", "as", "at"])
        .next()
        .is_some_and(|(thing, _)| verb != Verb::Mark || thing.iter().all(Token::is_plain))
    {
        assignment::read(rest, Manner::Set, out);
    }
}

/// "Search for X", "search the products for X", "search for X in the top bar".
fn search(rest: &[Token], out: &mut Readings) {
    let mut add = |field: Option<&[Token]>, query: &[Token], prior| {
        let (value, _) = value(query);
        if let Some(query) = value.text.or_else(|| phrase::core(query).filter(|_| !query.iter().all(Token::is_plain))) {
            out.add(prior, Intent::Search { field: field.map(target), query });
        }
    };
    let placed: Vec<_> = cuts(rest, &["in", "using", "with", "from", "via", "on"]).collect();
    let is_sure = |(query, field): &(&[Token], &[Token])| {
        query[query.len() - 1].kind == Kind::Quoted || Name::new(field).nouns().next().is_some()
    };
    for cut @ (query, field) in &placed {
        add(Some(field), query, if is_sure(cut) { 1.05 } else { 0.85 });
    }
    match cuts(rest, &["for"]).next().filter(|(field, _)| field[0].is_plain() || field.len() == 1) {
        Some((field, query)) => add(Some(field), query, 1.0),
        None => add(None, rest, if placed.iter().any(is_sure) { 0.8 } else { 1.0 }),
    }
}

/// `Add "Milk"`, `add the tag urgent`, `create a project named Spring with owner Ada`.
fn creation(rest: &[Token], out: &mut Readings) {
    let (main, details) = cuts(rest, &["with"])
        .find(|(main, _)| opening(&rest[main.len()..], &NAMED).is_none())
        .unwrap_or((rest, &rest[..0]));
    let mut add = |thing: &[Token], name: Option<String>, prior: f32| {
        let create = Intent::Create { thing: target(thing), name };
        out.add_before(prior, create, details);
    };
    let head = cuts(main, &["to", "in", "into", "on"])
        .find(|(head, place)| head[head.len() - 1].kind == Kind::Quoted || Name::new(place).is_generic())
        .map_or(main, |(head, _)| head);
    if let Some((thing, name)) = cuts(head, &NAMED).next() {
        return add(thing, value(name).0.text, 1.0);
    }
    let counted = usize::from(head[0].is_any(&VOCABULARY.determiners) || VOCABULARY.number(&head[0].text).is_some());
    match head
        .iter()
        .position(|token| token.kind == Kind::Quoted)
        .or_else(|| head.iter().position(|token| !token.is_plain()))
    {
        Some(at) => {
            add(&head[..at], value(&head[at..]).0.text, 0.9);
            if head[at].kind != Kind::Quoted && at > 0 && !details.is_empty() {
                add(head, None, 0.95);
            }
        }
        None if !details.is_empty() => add(head, None, 1.0),
        None if head[0].is("the") && head.len() > 2 => add(&head[..2], Some(spell(&head[2..], false)), 0.8),
        None if counted == 0 => add(&[], Some(spell(head, false)), 0.75),
        None => out.add(0.9, Intent::Create { thing: target(head), name: None }),
    }
    // "Add the Editor role"
    if let [article, option @ .., noun] = rest
        && article.is("the")
        && noun.is_plain()
        && option.first().is_some_and(|first| !first.is_plain())
    {
        let field = Some(Target { guessed: true, ..target(std::slice::from_ref(noun)) });
        out.add(0.92, Intent::Set { field, value: value(option).0, manner: Manner::Choose });
    }
    // `Add "urgent" to Tags`, `add "Spring" as the title`
    for (before, field) in cuts(rest, &["to", "in", "into", "as"]) {
        out.add(0.95, Intent::Set { field: Some(target(field)), value: value(before).0, manner: Manner::Set });
    }
}

fn upload(rest: &[Token], out: &mut Readings) {
    for (file, field) in cuts(rest, &["to", "into", "in", "as", "for", "using", "with", "via", "under"]) {
        out.add(1.0, Intent::Upload { field: Some(target(field)), file: spell(file, false) });
    }
    out.add(0.9, Intent::Upload { field: None, file: spell(rest, false) });
}

/// "Sort the table by Price", "filter by status Open".
fn arrangement(verb: Verb, said: &[Token], rest: &[Token], out: &mut Readings) {
    let links = ["by", "on", "to", "for", "with", "to show", "to show only", "to only"];
    let by = opening(rest, &links)
        .map(|length| &rest[length..])
        .or(cuts(rest, &links).next().map(|(_, by)| by))
        .unwrap_or(rest);
    if by.is_empty() {
        return;
    }
    let control = target(&said[..1].iter().map(|word| Token::word(&word.text.to_lowercase())).collect::<Vec<_>>());
    let mut choices = Readings::default();
    assignment::read(by, Manner::Choose, &mut choices);
    choices.add(0.97, Intent::Set { field: Some(control), value: value(by).0, manner: Manner::Choose });
    if verb == Verb::Filter {
        choices.add(0.7, Intent::Search { field: None, query: phrase::core(by).unwrap_or_else(|| spell(by, false)) });
    }
    for (prior, intents) in choices.0 {
        out.add_all(prior, [intents, vec![Intent::Commit]].concat());
    }
}

/// "… by clicking X": the means is the action. "… by searching for it" comes before the action instead.
pub(super) fn means(tokens: &[Token]) -> Option<(&[Token], Vec<Token>)> {
    cuts(tokens, &["by"]).find_map(|(main, means)| Some((main, super::inflection::imperative(means, &["ing"])?)))
}
