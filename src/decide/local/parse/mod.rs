//! A goal as clauses, each with every reading that the grammar allows. The page chooses among them.

mod assignment;
mod clause;
mod credentials;
mod facet;
mod frame;
mod inflection;
mod layout;
mod phrase;
mod revision;
mod segment;
mod statement;
mod token;
mod verbless;

pub(super) use phrase::verbal;
pub(super) use token::{Kind, Token, spell};

use super::intent::{Intent, Manner};
use super::likeness::Name;
use super::vocabulary::{VOCABULARY, Verb};
use segment::{Link, Segment, verb};
use token::opening;

pub(super) const SAYS_NOTHING: &str = "it does not say what to press, type or choose";
pub(super) const NEEDS_REASONING: &str = "it takes knowledge or judgement to tell what is meant";
/// A name or a value may hold this many "and"s and commas, less one.
const MOST_SEGMENTS: usize = 4;

/// Lists of intents, each with how likely it is before the page is seen.
#[derive(Default)]
struct Readings(Vec<(f32, Vec<Intent>)>);

impl Readings {
    fn add(&mut self, prior: f32, intent: Intent) {
        self.add_all(prior, vec![intent]);
    }

    fn add_all(&mut self, prior: f32, intents: Vec<Intent>) {
        if prior > 0.0 && !intents.is_empty() {
            self.0.push((prior, intents));
        }
    }

    fn add_weighed(&mut self, factor: f32, others: Self) {
        others.0.into_iter().for_each(|(prior, intents)| self.add_all(prior * factor, intents));
    }

    /// The intent, followed by whichever field and value the details turn out to be.
    fn add_before(&mut self, prior: f32, intent: Intent, details: &[Token]) {
        let mut pairs = Self::default();
        assignment::read(details, Manner::Set, &mut pairs);
        let details = (!details.is_empty()).then_some(Intent::Either(pairs.0));
        self.add_all(prior, [intent].into_iter().chain(details).collect());
    }
}

/// A place in the goal, with what the next clause may borrow from the one before.
#[derive(Clone, Debug, Default)]
pub(super) struct Cursor {
    pub at: usize,
    /// How many segments at the goal's start only announced it.
    prefaced: usize,
    /// "Open Users, then Maria" and "tick A, B and C" borrow the verb.
    verb: Vec<Token>,
    /// The clause before.
    before: Vec<Token>,
    /// "On the Account tab, …" holds for the rest of its sentence.
    front: Vec<Token>,
    /// The last clause that had a value, and the clauses since, for "do the same with".
    pattern: Vec<Vec<Token>>,
}

#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub intents: Vec<Intent>,
    pub prior: f32,
    /// "… if it appears".
    pub optional: bool,
    /// What follows would be the rest of its value, unless the page shows that to be a clause: "… to 5, Colour red".
    pub tentative: bool,
    pub clause: String,
    pub next: Cursor,
}

pub(super) struct Script {
    segments: Vec<Segment>,
}

impl Script {
    pub(super) fn new(goal: &str) -> Self {
        Self { segments: segment::segments(goal) }
    }

    /// The words of each place where a clause may begin.
    pub(super) fn segments(&self) -> Vec<String> {
        self.segments.iter().map(|segment| spell(&segment.tokens, true)).collect()
    }

    /// The readings of the clause at the cursor, the plainest first; none at the goal's end.
    pub(super) fn readings(&self, cursor: &Cursor) -> Vec<Reading> {
        let Some(first) = self.segments.get(cursor.at) else { return Vec::new() };
        let mut cursor = cursor.clone();
        if first.link == Link::Sentence {
            cursor.front.clear();
        }
        let mut readings = self.after_lead_in(&cursor);
        if readings.is_empty() || !first.tokens[0].is("if") {
            readings.extend(self.spans(&cursor));
        }
        readings.extend(self.preface(&cursor));
        if readings.is_empty() {
            let next = Cursor { at: cursor.at + 1, ..cursor };
            let intents = vec![Intent::Unclear(SAYS_NOTHING)];
            readings.push(Reading {
                intents,
                prior: 1.0,
                optional: false,
                tentative: false,
                clause: spell(&first.tokens, true),
                next,
            });
        }
        readings.sort_by(|a, b| b.prior.total_cmp(&a.prior));
        readings
    }

    /// Where the words only announce what follows: "We need a label for bugs. Open …", "Add a label: open …",
    /// "Sidebar > Labels". They are passed over unless the page has what they name.
    fn preface(&self, cursor: &Cursor) -> Vec<Reading> {
        let (first, rest) = (&self.segments[cursor.at], &self.segments[cursor.at + 1..]);
        let passed = |prior, tentative, length: usize| Reading {
            intents: vec![statement::subject(&first.tokens).map_or(Intent::Nothing, Intent::Mention)],
            prior,
            optional: false,
            tentative,
            clause: spell(&first.tokens, true),
            next: Cursor { at: cursor.at + 1 + length, prefaced: cursor.at + 1 + length, ..cursor.clone() },
        };
        let Some(next) = rest.first() else { return Vec::new() };
        let is_place = || Name::new(&[Token::word(&spell(&first.tokens, false).to_lowercase())]).is_generic();
        if next.joint.iter().any(token::is_arrow) && is_place() {
            return vec![passed(0.7, false, 0)];
        }
        if next.joint.iter().any(|joint| joint.is(":")) && next.link != Link::Joined {
            return vec![passed(0.5, false, 0), passed(1.2, true, 0)];
        }
        let is_step = |next: &Segment| {
            matches!(verb(&next.tokens), Some((Verb::Press | Verb::Type | Verb::On | Verb::Off | Verb::Choose, _)))
        };
        let length = rest.iter().position(|next| {
            next.link == Link::Sentence || next.joint.iter().any(|joint| joint.is(":")) || is_step(next)
        });
        let states = verb(&first.tokens).is_none()
            && !phrase::opens_scope(&first.tokens)
            && !first.tokens[0].is("if")
            && first.tokens.iter().any(|word| {
                word.is_any(&VOCABULARY.purposes)
                    || (word.is_plain()
                        && word.text.ends_with("ed")
                        && !word.is_any(&VOCABULARY.namings)
                        && *word == first.tokens[1.min(first.tokens.len() - 1)])
            });
        let states = states || (first.tokens.len() > 3 && first.tokens[0].is_any(&VOCABULARY.determiners));
        let announces = cursor.at == cursor.prefaced && (first.wished || states);
        length.filter(|_| announces).map(|length| passed(0.62, false, length)).into_iter().collect()
    }

    /// Where the segment only leads in to the next: it says where, when, or on what condition.
    fn after_lead_in(&self, cursor: &Cursor) -> Vec<Reading> {
        let tokens = &self.segments[cursor.at].tokens;
        if self.segments.get(cursor.at + 1).is_none_or(|next| next.link == Link::Sentence) {
            return Vec::new();
        }
        let mut next = Cursor { at: cursor.at + 1, ..cursor.clone() };
        let optional = tokens[0].is("if") && tokens.iter().any(|token| token.is_any(&VOCABULARY.presence));
        // "Go through the tabs to find …" only says where to look, and looking is done anyway.
        let seeks =
            self.segments[next.at].joint.iter().any(|joint| joint.is("to")) && tokens[1..].iter().all(Token::is_plain);
        let has_verb = (1..tokens.len()).any(|at| clause::acts(tokens, at));
        if phrase::opens_scope(tokens) && !has_verb {
            let shares_sentence =
                self.segments[cursor.at].link != Link::Sentence && verb(&self.segments[next.at].tokens).is_none();
            next.front = tokens.clone();
            if shares_sentence {
                return Vec::new();
            }
        } else if !(optional
            || seeks
            || (tokens[0].is("to") && verb(&tokens[1..]).is_some())
            || (opening(tokens, &VOCABULARY.temporal).is_some() && !has_verb))
        {
            return Vec::new();
        }
        let lead_in = spell(tokens, true);
        let front = clause::Front { tokens: next.front.clone(), own: next.front == *tokens };
        let readings = if front.own { self.spans_with(&next, &front) } else { self.readings(&next) };
        readings
            .into_iter()
            .map(|reading| Reading {
                optional: optional || reading.optional,
                clause: format!("{lead_in}, {}", reading.clause),
                ..reading
            })
            .collect()
    }

    fn spans(&self, cursor: &Cursor) -> Vec<Reading> {
        self.spans_with(cursor, &clause::Front { tokens: cursor.front.clone(), own: false })
    }

    /// Reads the segment alone, and together with each of the next few.
    fn spans_with(&self, cursor: &Cursor, front: &clause::Front) -> Vec<Reading> {
        let mut readings = Vec::new();
        let mut tokens = Vec::new();
        let mut joints = 0;
        for (at, segment) in self.segments.iter().enumerate().skip(cursor.at) {
            if at > cursor.at {
                let glued = is_tail(&tokens, &cursor.verb, segment);
                joints += usize::from(!glued);
                if !glued && (segment.link != Link::Joined || joints == MOST_SEGMENTS) {
                    break;
                }
                let kind = |joint: &Token| {
                    if !glued {
                        Kind::Joint
                    } else if joint.is(",") {
                        Kind::Mark
                    } else {
                        Kind::Word
                    }
                };
                tokens.extend(segment.joint.iter().map(|joint| Token { kind: kind(joint), ..joint.clone() }));
            }
            tokens.extend_from_slice(&segment.tokens);
            let tentative = self.segments.get(at + 1).is_some_and(|next| is_tail(&tokens, &cursor.verb, next));
            if !tentative || verb(&tokens).is_none_or(|(verb, _)| verb != Verb::LogIn) {
                let borrows = self.segments[cursor.at].link != Link::Sentence;
                let mut found = clause::read(&tokens, &Cursor { at: at + 1, ..cursor.clone() }, front, borrows);
                let inside = tokens.iter().filter(|token| token.kind == Kind::Joint).count();
                // "Set A and B to X" has spent its joints between its fields.
                let spent = |reading: &Reading| {
                    reading.intents[1..].iter().filter(|next| matches!(next, Intent::Set { .. })).count()
                };
                found.retain_mut(|reading| inside == 0 || spent(reading) + reading.intents[0].keep_joints() >= inside);
                readings.extend(found.into_iter().map(|reading| Reading {
                    prior: reading.prior + 0.03 * joints as f32 + if tentative { 0.04 } else { 0.0 },
                    tentative,
                    ..reading
                }));
            }
        }
        readings
    }
}

/// Whether a segment can only be the rest of the clause before: "… to Salt and pepper", "… and password X".
fn is_tail(clause: &[Token], borrowed: &[Token], segment: &Segment) -> bool {
    let tokens = &segment.tokens;
    if segment.link != Link::Joined {
        return false;
    }
    let own = verb(tokens).filter(|_| tokens[0].is_plain());
    let reads_as_clause = own.is_some()
        || phrase::opens_scope(tokens)
        || opening(tokens, &VOCABULARY.temporal).is_some()
        || tokens[0].is("if")
        || statement::is_remark(tokens)
        || (tokens[0].is_plain()
            && tokens.get(1).is_some_and(|next| next.is_any(&VOCABULARY.determiners) || next.is("it")));
    let labelled =
        token::cuts(clause, &[":", "="]).next().is_some_and(|(label, _)| label.len() < 5 && !label[0].is_plain());
    let logs_in = |(verb, length): (Verb, usize)| {
        verb == Verb::LogIn && !(labelled && clause.get(length).is_some_and(|next| !next.is("(")))
    };
    let kind = if labelled && !verb(clause).is_some_and(logs_in) {
        Some(Verb::Set)
    } else {
        verb(clause).or_else(|| verb(borrowed)).map(|(verb, _)| verb)
    };
    match kind {
        Some(Verb::LogIn) => {
            !credentials::mentions_password(clause) && credentials::mentions_password(tokens)
                || (!reads_as_clause
                    && clause.iter().all(|token| !token.is("/") && !token.is(")"))
                    && !clause.iter().skip(4).any(|token| token.text.contains("${secret."))
                    && !credentials::mentions_password(&clause[1..]))
                || opening(tokens, &["username", "user", "email"]).is_some()
        }
        _ if opening(tokens, &["ends with", "ending with", "ending in", "ends in"]).is_some() => true,
        Some(Verb::Type | Verb::Set | Verb::Search | Verb::Rename) => {
            let quoted = clause.last().is_some_and(|last| last.kind == Kind::Quoted);
            let unfinished = !assignment::is_pair(clause)
                && verb(clause).is_some_and(|(verb, _)| verb == Verb::Type)
                && clause.len() < 3;
            !reads_as_clause
                && !quoted
                && (unfinished || !assignment::is_pair(tokens))
                && (assignment::is_pair(clause) || tokens.len() < 3 || unfinished)
        }
        _ => false,
    }
}
