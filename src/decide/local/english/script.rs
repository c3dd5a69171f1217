//! A goal cut at each place where a clause may end. Whether one does end at an "and" or a comma is for the page to say.

use super::request::{after_preludes, verb_at};
use super::token::tokenize;
use super::voice::as_order;
use super::{Class, Phrase, Token, VOCABULARY, Verb, Word, spell};
use crate::page::date;
use crate::text::Text;

/// What comes before a segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    /// The end of a sentence or a line.
    Stop,
    /// "then", "before" or a semicolon.
    Then,
    /// "and" or a comma.
    And,
    /// The arrow of `File > Export`.
    Arrow,
}

#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub joint: Joint,
    /// The joint as it was written.
    pub link: Vec<Word>,
    pub words: Vec<Word>,
    /// Its place among the goal's segments; of one that the decider made, the place of the one that it stands for.
    pub place: usize,
}

impl Segment {
    pub(crate) fn text(&self) -> String {
        spell(&self.words)
    }

    /// Whether it may be a part of the clause before it.
    pub(crate) fn may_continue(&self) -> bool {
        matches!(self.joint, Joint::And | Joint::Arrow)
    }

    /// As "Expected result: …" does.
    pub(crate) fn frames(&self) -> bool {
        let label = VOCABULARY.phrase(Phrase::Framing, &self.words);
        label.and_then(|it| self.words.get(it)).is_some_and(|it| it.plain() == ":")
    }

    /// The verb that it begins with.
    pub(crate) fn verb(&self) -> Option<Verb> {
        verb_at(&self.words, after_preludes(&self.words)).map(|(verb, _)| verb)
    }

    pub(crate) fn with(&self, words: Vec<Word>) -> Self {
        Self { words, ..self.clone() }
    }
}

pub(crate) fn segments(goal: &Text) -> Vec<Segment> {
    let tokens = tokenize(goal);
    let lines: Vec<&[Word]> = tokens.split(|token| token.text == "\n" && token.is_mark()).collect();
    let mut cutter = Cutter { segments: Vec::new(), number: 1, is_open: false, joint: Joint::Stop, link: Vec::new() };
    let is_one_of_several = lines.iter().filter(|line| !line.is_empty()).nth(1).is_some();
    // A stop that the lines of a list otherwise do without is no punctuation of the list.
    let ends_in_stop = |line: &[Word]| line.last().is_some_and(|it| it.plain() == ".");
    let has_stops = lines.iter().rfind(|line| !line.is_empty()).is_some_and(|last| ends_in_stop(last))
        || 2 * lines.iter().filter(|line| ends_in_stop(line)).count() > lines.len();
    for (at, line) in lines.iter().enumerate() {
        let is_title = line.len() > 1 && line[0].is_any(&["scenario", "feature", "background"]) && line[1].text == ":";
        // As in "TC-15: Rename a page", above a numbered list.
        let is_coded = line.first().and_then(|it| it.plain().split_once(|it: char| it.is_ascii_digit())).is_some_and(
            |(letters, _)| {
                (2..6).contains(&letters.len())
                    && letters.trim_end_matches(['-', '_']).chars().all(|it| it.is_ascii_alphabetic())
            },
        );
        let is_numbered = || lines.iter().any(|it| it.first().is_some_and(|it| it.plain() == "1"));
        let is_heading = at == 0 && is_coded && is_numbered();
        if !is_title && !is_heading {
            cutter.line(line, is_one_of_several, has_stops);
        }
    }
    let mut segments =
        joined(cutter.segments).into_iter().map(as_order).flat_map(with_states_first).collect::<Vec<_>>();
    segments.iter_mut().enumerate().for_each(|(place, segment)| segment.place = place);
    segments
}

struct Cutter {
    segments: Vec<Segment>,
    /// That of the next step of a numbered list.
    number: u32,
    /// Whether the last segment takes the next word.
    is_open: bool,
    joint: Joint,
    link: Vec<Word>,
}

impl Cutter {
    fn line(&mut self, line: &[Word], is_one_of_several: bool, has_stops: bool) {
        // A line that was only wrapped goes on.
        let last = self.segments.last().and_then(|it| it.words.last());
        let dangles = last.is_some_and(|it| it.is_any(&["the", "a", "to", "into", "of", "with", "from"]));
        if !(self.is_open && dangles) {
            self.cut(Joint::Stop, &[]);
        }
        let colon = line.iter().take(5).position(|word| word.text == ":");
        let is_labelled =
            is_one_of_several && colon.is_some_and(|at| !line[at - at.min(1)].text.starts_with(char::is_numeric));
        let (mut at, mut depth) = (usize::from(line.len() > 1 && line[0].is_any(&["-", "*", "•"])), 0);
        if let Some((label, text)) =
            colon.filter(|_| is_labelled).map(|colon| line.split_at(colon + 1)).filter(|(_, text)| is_prose(text))
        {
            label[at..].iter().chain([&Token::quoted(&spell(text))]).for_each(|word| self.push(word));
            return;
        }
        while at < line.len() {
            let (word, rest) = (&line[at], &line[at + 1..]);
            depth += i32::from(word.plain() == "(" && rest.iter().take(60).any(|it| it.plain() == ")"));
            if let Some(length) = about_quotes(&line[at..]) {
                (at, depth) = (at + length, depth - 1);
                continue;
            }
            if let Some(length) = self.numbering(line, at) {
                depth -= i32::from(word.plain() == "(");
                self.cut(Joint::Stop, &[]);
                at += length;
                continue;
            }
            match joint_at(line, at).filter(|_| depth == 0) {
                // "!" may be a value's last character, so it stays.
                Some(Joint::Stop) if word.is_any(&["!", "?"]) => {
                    self.push(word);
                    self.cut(Joint::Stop, &[]);
                }
                Some(Joint::Stop) if rest.first().map_or(!has_stops, |it| it.plain() == ">") && self.has_prose() => {
                    self.push(word);
                    self.cut(Joint::Stop, &[]);
                }
                Some(Joint::Stop) if is_labelled && !rest.is_empty() => self.cut(Joint::And, &line[at..=at]),
                Some(joint) if self.is_open || joint != Joint::Arrow => self.cut(joint, &line[at..=at]),
                _ => {
                    if self.is_open && depth == 0 && begins_aside(line, at) {
                        self.cut(Joint::And, &[]);
                    }
                    self.push(word);
                    if depth == 0 && ends_sentence(self.open_words(), rest) {
                        self.cut(Joint::Stop, &[]);
                    }
                }
            }
            depth -= i32::from(word.plain() == ")" && depth > 0);
            at += 1;
        }
    }

    fn open_words(&self) -> &[Word] {
        self.segments.last().filter(|_| self.is_open).map_or(&[], |it| &it.words)
    }

    /// Whether the open segment ends in a colon and an unquoted sentence.
    fn has_prose(&self) -> bool {
        let words = self.open_words();
        let text = words.iter().rposition(|it| it.plain() == ":").map_or(&[][..], |colon| &words[colon + 1..]);
        text.len() > 2 && !text.iter().any(|it| it.is_literal()) && verb_at(text, after_preludes(text)).is_none()
    }

    /// How many tokens a "1.", a "(1)" or a "Step 2:" takes here.
    fn numbering(&mut self, line: &[Word], at: usize) -> Option<usize> {
        let offset = usize::from(line[at].is_any(&["step", "("]));
        let number: u32 = line.get(at + offset)?.plain().parse().ok()?;
        let is_marked = line.get(at + offset + 1)?.is_any(&[".", ")"])
            || (line[at].plain() == "step" && line[at + 2].is_any(&[":", "-"]));
        let is_due = at == 0 || (number == self.number && number > 1 && !line[at - 1].is_any(&["to", "as", "with"]));
        (is_marked && is_due && line.len() > at + offset + 2).then(|| {
            self.number = number + 1;
            offset + 2
        })
    }

    fn cut(&mut self, joint: Joint, link: &[Word]) {
        if std::mem::take(&mut self.is_open) {
            (self.joint, self.link) = (joint, Vec::new());
        } else if joint == Joint::Stop || (joint == Joint::Then && self.joint != Joint::Stop) {
            self.joint = joint;
        }
        self.link.extend_from_slice(link);
    }

    fn push(&mut self, word: &Word) {
        if !std::mem::replace(&mut self.is_open, true) {
            let link = std::mem::take(&mut self.link);
            self.segments.push(Segment { joint: self.joint, link, words: Vec::new(), place: 0 });
        }
        self.segments.last_mut().into_iter().for_each(|last| last.words.push(word.clone()));
    }
}

/// A sentence's stop may stand inside its last quotes.
fn ends_sentence(said: &[Word], rest: &[Word]) -> bool {
    let is_order = |words: &[Word]| verb_at(words, after_preludes(words)).is_some_and(|(_, end)| end < words.len());
    // A clause that has its place leaves a second one to the next order.
    let is_next_place = || {
        let comma = rest.iter().take(12).position(|it| it.plain() == ",");
        comma.is_some_and(|comma| rest[0].is(Class::Locative) && is_order(&rest[comma + 1..]))
            && said.iter().rev().take(24).any(|it| it.is(Class::Locative))
    };
    said.last().is_some_and(|it| it.has_quotes() && it.text.ends_with(['.', '!', '?']))
        && (is_order(rest) || is_next_place())
}

/// How many tokens a "(without quotes)" takes here.
fn about_quotes(words: &[Word]) -> Option<usize> {
    let close = words.iter().take(5).position(|it| it.plain() == ")").filter(|_| words[0].plain() == "(")?;
    (words[1].is_any(&["without", "no"]) && words[close - 1].plain() == "quotes").then_some(close + 1)
}

fn joint_at(line: &[Word], at: usize) -> Option<Joint> {
    let (before, next) = (line[..at].last(), line.get(at + 1));
    let is_gerund = || next.is_some_and(|it| it.plain().ends_with("ing") || it.plain() == "you");
    match line[at].plain() {
        "." if before.is_some_and(|it| it.is(Class::Abbreviation)) && next.is_some() => None,
        "." if next.is_some_and(|it| it.is_any(&["button", "link", "logo", "icon", "field"])) => None,
        "." | "!" | "?" | "。" if next.is_none_or(|it| it.follows_space) => Some(Joint::Stop),
        "then" if before.is_some_and(|it| it.is_any(&["should", "will"])) => None,
        "then"
            if (1..4).contains(&at) && after_preludes(&line[..at]) == at && before.is_some_and(|it| !it.is_mark()) =>
        {
            None
        }
        "and"
            if line[..at]
                .iter()
                .rev()
                .take(5)
                .take_while(|it| !it.is_any(&["and", "to"]))
                .any(|it| it.plain() == "between") =>
        {
            None
        }
        ";" | "then" => Some(Joint::Then),
        "before" if at > 0 && is_gerund() => Some(Joint::Then),
        "," if before.zip(next).is_some_and(|(before, next)| is_in_date(before, next)) => None,
        "and" if before.is_some_and(|it| it.is_any(&["ahead", "drag"])) => None,
        "," | "and" | "&" | "but" => Some(Joint::And),
        "+" if next.is_some_and(|it| it.plain() == "enter") && before.is_some_and(|it| it.noun().is_some()) => {
            Some(Joint::And)
        }
        ">" => Some(Joint::Arrow),
        _ => None,
    }
}

/// Whether the rest of a labelled line is several sentences, none of which asks for anything: a value, stops and all.
fn is_prose(words: &[Word]) -> bool {
    let joints = || (1..words.len().saturating_sub(1)).filter_map(|at| Some((joint_at(words, at)?, &words[at + 1..])));
    let asks = |rest: &[Word]| verb_at(rest, after_preludes(rest)).is_some();
    joints().any(|(joint, _)| joint == Joint::Stop)
        && !asks(words)
        && !joints().any(|(_, rest)| asks(rest))
        && !words.iter().any(|it| it.has_quotes() || it.plain() == ":")
}

fn is_in_date(before: &Word, next: &Word) -> bool {
    (date::day_number(before.plain()).is_some() && date::year(next.plain()).is_some())
        || (date::is_weekday(before.plain())
            && (date::month_named(next.plain()).is_some() || date::day_number(next.plain()).is_some()))
}

/// "… so click Save" and "… followed by Save" begin anew without a comma.
fn begins_aside(line: &[Word], at: usize) -> bool {
    let is_order = || verb_at(line, at + after_preludes(&line[at..])).is_some_and(|(verb, _)| verb.is_gesture());
    let has_subject = || line.get(at + 1).is_some_and(|it| it.is_any(&["i", "we", "you", "they"]));
    (line[at].plain() == "so" && !has_subject() && is_order())
        || (line[at].plain() == "followed" && line.get(at + 1).is_some_and(|it| it.plain() == "by"))
}

/// Joins what cannot stand alone to its clause: "In the sidebar," to the next, ", which opens it" to the last.
fn joined(segments: Vec<Segment>) -> Vec<Segment> {
    let mut joined: Vec<Segment> = Vec::new();
    for segment in segments {
        match joined.last_mut() {
            Some(last)
                if (segment.joint == Joint::And && (leads_in(last) || trails(&segment)))
                    || (last.frames()
                        && segment.joint != Joint::Stop
                        && !segment.verb().is_some_and(Verb::is_gesture)) =>
            {
                last.words.extend(segment.link.into_iter().chain(segment.words));
            }
            _ => joined.push(segment),
        }
    }
    joined
}

fn has_gesture(words: &[Word]) -> bool {
    // In "the Event type list", it is a part of a name.
    let is_name = |end: usize| words[end..].iter().all(|it| it.noun().is_some());
    (0..words.len()).any(|at| {
        verb_at(words, at).is_some_and(|(verb, end)| {
            let is_noun = at > 0 && end == at + 1 && words[at].is(Class::Nominal) && end + 1 == words.len();
            (verb.is_gesture() || verb == Verb::Search) && !is_name(end) && !is_noun
        })
    })
}

fn leads_in(segment: &Segment) -> bool {
    // It is looked at again each time that it grows.
    if segment.words.len() > 24 {
        return false;
    }
    let words = &segment.words[after_preludes(&segment.words)..];
    let Some(first) = words.iter().find(|word| word.plain() != "back") else { return segment.joint != Joint::And };
    let is_purpose = first.plain() == "to" && !words.iter().any(|word| word.plain() == ",");
    let has_value = words.iter().any(|word| word.is_any(&[":", "=", ","]));
    // "The new, empty list is shown."
    let is_begun =
        segment.joint == Joint::Stop && matches!(words, [the, new] if the.is(Class::Determiner) && !new.is_literal());
    let only_points = words.len() > 1
        && words.iter().any(|it| it.is_any(&["further", "lower"]))
        && words.iter().all(|it| it.is(Class::Pointer) || it.is_grammar() || it.plain() == "bit");
    is_purpose || is_begun || only_points || (first.is(Class::Preposition) && !has_gesture(words) && !has_value)
}

fn trails(segment: &Segment) -> bool {
    let (words, first) = (&segment.words, &segment.words[0]);
    let is_comma = segment.link.iter().all(|it| it.plain() == ",");
    let is_order = segment.verb().is_some();
    let is_aside = [Phrase::Reason, Phrase::Contrast].iter().any(|&list| VOCABULARY.phrase(list, words).is_some());
    let is_means = first.is_any(&["by", "using", "via", "to"]);
    let is_corner = first.is_any(&["top", "bottom", "upper", "lower"])
        && words.get(1).is_some_and(|it| it.is_any(&["left", "right", "of"]));
    let is_led = first.is(Class::Preposition) && !first.is_any(&["for", "as", "under", "with"]);
    let is_place = (is_led || is_corner) && !has_gesture(words);
    let is_apposition = first.plain() == "the" && words.get(1).is_some_and(|it| it.plain() == "one");
    let is_courtesy = words.iter().all(|it| it.is_mark() || it.is_any(&["please", "too", "thanks"]));
    let is_short = !words.iter().any(|it| it.is_any(&[":", "="]) || it.is_literal());
    let is_optional = first.plain() == "if"
        && words.iter().all(|it| !it.is_particular() || it.is(Class::Presence) || it.plain() == "if");
    !is_order
        && (is_aside
            || (is_comma && (is_means || is_apposition || is_courtesy || is_optional || (is_place && is_short))))
}

/// "Log in with Remember me ticked" ticks first.
fn with_states_first(segment: Segment) -> Vec<Segment> {
    let words = &segment.words;
    let is_state = words.last().is_some_and(|it| it.is_any(&["ticked", "checked", "unticked", "unchecked"]));
    match words.iter().rposition(|word| word.plain() == "with").filter(|&at| is_state && at > 0) {
        Some(at) => {
            let state = segment.with([&super::words("leave"), &words[at + 1..]].concat());
            vec![state, Segment { joint: Joint::Then, ..segment.with(words[..at].to_vec()) }]
        }
        None => vec![segment],
    }
}
