//! Keys, dragging, uploading, scrolling and the browser's own buttons.

use std::sync::Arc;

use super::{Miss, Move, Planner, Turn};
use crate::decide::local::english::{Class, Noun, Request, Segment, Token, VOCABULARY, Verb, Word, date, spell, words};
use crate::decide::local::rank::Kind;
use crate::page::{Calendar, Chord, Side, Spot};
use crate::step::Step;

/// The key that the request presses, and the words after it.
pub(super) fn chord(request: &Request) -> Option<(Chord, &[Word])> {
    let own = request.own();
    let is_verb = |it: &Word| ["press", "hit", "push", "tap", "us"].iter().any(|verb| it.plain().starts_with(verb));
    let is_key_word = |it: &&Word| it.is_any(&["key", "keyboard", "shortcut"]);
    let start = match request.verb {
        Some(Verb::Press | Verb::Use)
            if is_verb(&own[request.verb_span.start]) || own.iter().any(|it| is_key_word(&it)) =>
        {
            request.verb_span.end
        }
        Some(Verb::Submit | Verb::Confirm | Verb::Close | Verb::Command | Verb::Open) => {
            own.iter().position(|it| it.is_any(&["with", "using", "via"]))? + 1
        }
        None | Some(Verb::Type) if own.len() == request.start() + 1 => request.start(),
        _ => return None,
    };
    let start = start + own[start..].iter().take_while(|it| it.is(Class::Determiner) || is_key_word(it)).count();
    let joined = own[start..].iter().skip(1).step_by(2).take_while(|it| it.plain() == "+").count();
    let said = own.get(start..=start + joined * 2)?;
    let rest = &own[start + said.len()..];
    let name: String = said.iter().map(|it| it.text.as_str()).collect();
    let has_key_word =
        own.iter().any(|it| is_key_word(&it) || it.plain() == "arrow" && request.verb == Some(Verb::Press));
    let named = VOCABULARY.keys.get(&name.to_lowercase());
    let is_plain_key =
        named.is_some_and(|key| ["Enter", "Escape", "Tab", "Space", "Backspace"].contains(&key.as_str()));
    let is_spelt = name.len() > 1
        && (name.contains('+')
            || name.to_lowercase().starts_with("arrow")
            || name.to_lowercase().starts_with("page") && name.len() > 5
            || name.strip_prefix(['F', 'f']).is_some_and(|it| it.parse::<u8>().is_ok()));
    let names_control = rest.first().is_some_and(|it| {
        it.is_particular() && !is_key_word(&it) && it.plain() != "twice"
            || matches!(it.noun(), Some(Noun::Button | Noun::Link | Noun::Icon)) && it.plain() != "arrow"
    });
    let chord: Chord =
        named.map_or(name.replace('-', "+").as_str(), String::as_str).parse().ok().filter(|_| name.is_ascii())?;
    ((is_plain_key || is_spelt || has_key_word) && !names_control).then_some((chord, rest))
}

impl Planner<'_> {
    pub(super) fn key(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let (chord, rest) = chord(request)?;
        let keys = chord.to_string();
        let reason = rest.iter().position(|it| it.is_any(&["to", "so"])).unwrap_or(rest.len());
        let place =
            rest[..reason].iter().position(|it| it.is_any(&["in", "inside", "on"])).map(|at| &rest[at + 1..reason]);
        let target = match place.filter(|place| place.iter().any(|it| it.is_particular() && it.plain() != "keyboard")) {
            Some(place) => match self.pointed_at(place) {
                Ok(spot) => Some(spot),
                Err(miss) => return Some(Some(Move::Missing(miss))),
            },
            None if rest[..reason].iter().any(|it| it.number().is_some()) => return None,
            None if chord == Chord::ENTER && self.plan.memory.unsent.is_some() => {
                self.last_field().or(self.page.focused()).map(Spot::from)
            }
            None => self.page.focused().filter(|_| chord == Chord::ENTER).map(Spot::from),
        };
        self.plan.memory.routine.push(Arc::clone(segment));
        Some(Some(self.step(Step::Press { keys, target })))
    }

    pub(super) fn pointed_at(&self, name: &[Word]) -> Result<Spot, Box<Miss>> {
        let request = Request::implied(&[&words("click")[..], name].concat());
        self.rank(&request, self.recall()).map(|(outcome, _)| outcome.reading().spot)
    }

    pub(super) fn field_called(&self, name: &[Word]) -> Result<Spot, Box<Miss>> {
        let request = Request::implied(&[words("type \"x\" into"), name.to_vec()].concat());
        self.rank(&request, self.recall()).map(|(outcome, _)| outcome.reading().spot)
    }

    pub(super) fn gesture(&mut self, _: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let (own, object) = (request.own(), request.object());
        let has = |words: &[&str]| own.iter().any(|it| it.is_any(words));
        let is_about_page =
            object.iter().all(|it| it.is_grammar() || it.is_any(&["page", "browser", "tab", "whole", "entire"]))
                && has(&["page", "browser", "browser's"]);
        let is_bare =
            object.iter().all(|it| it.is_grammar() || it.is(Class::Pointer) || it.is_any(&["page", "bit", "previous"]));
        let step = match request.verb? {
            Verb::Back | Verb::Open
                if has(&["back"])
                    && !has(&["top"])
                    && is_bare
                    && (has(&["previous", "browser"]) || !self.is_a_name(&words("back"))) =>
            {
                Step::GoBack
            }
            Verb::Command if has(&["reload", "refresh"]) && is_about_page && !has(&["button", "icon"]) => Step::Reload,
            Verb::Scroll if is_bare && self.following().next().is_some() => return Some(self.pass(1)),
            Verb::Scroll if is_bare => {
                let mut shown = (1..self.page.outline.len())
                    .filter(|&at| self.page.block(at).is_none() && !self.page.outline[at].behind);
                Step::ScrollTo(self.page.spot(if has(&["up", "top"]) { shown.next() } else { shown.next_back() }?))
            }
            Verb::Drag => {
                let sides = [
                    ("onto", Side::Onto),
                    ("to", Side::Onto),
                    ("into", Side::Onto),
                    ("before", Side::Before),
                    ("above", Side::Before),
                    ("after", Side::After),
                    ("below", Side::After),
                ];
                let (at, side) = (1..object.len())
                    .find_map(|at| Some((at, sides.iter().find(|(word, _)| object[at].plain() == *word)?.1)))?;
                match self
                    .pointed_at(&object[..at])
                    .and_then(|source| Ok((source, self.pointed_at(&object[at + 1..])?)))
                {
                    Ok((source, destination)) => Step::Drag { source, side, destination },
                    Err(_) if object[at + 1..].iter().all(|it| it.text.parse::<f64>().is_ok()) => return None,
                    Err(miss) => return Some(Some(Move::Missing(miss))),
                }
            }
            Verb::Upload if !self.goal.files.is_empty() => return Some(Some(self.upload(object))),
            _ => return None,
        };
        Some(Some(self.step(step)))
    }

    fn upload(&mut self, object: &[Word]) -> Move {
        let said: String = object.iter().map(|it| it.gist.as_str()).collect();
        let is_said = |text: &str| said.contains(&Token::quoted(text).gist);
        let files = &self.goal.files;
        let named = files
            .iter()
            .find(|it| is_said(&it.name) || it.path.file_stem().is_some_and(|it| is_said(&it.to_string_lossy())));
        let Some(file) = named.or(files.first().filter(|_| files.len() == 1)) else {
            return Move::Refuse("it does not say which of the task's `files`".to_owned());
        };
        let place = object
            .iter()
            .position(|it| it.is_any(&["to", "into", "in", "as", "using", "via", "with", "under"]))
            .map(|at| &object[at + 1..]);
        let inputs: Vec<Spot> =
            self.index.targets.iter().filter(|it| it.kind == Kind::File).map(|it| it.spot).collect();
        let only = inputs
            .first()
            .copied()
            .filter(|_| inputs.len() == 1 && place.is_none_or(|it| it.iter().all(|it| !it.is_particular())));
        match only.ok_or(()).or_else(|()| self.pointed_at(place.unwrap_or(&[Token::quoted(&file.name)]))) {
            Ok(target) => self.step(Step::Upload { file: file.name.clone(), target }),
            Err(miss) => Move::Missing(miss),
        }
    }

    /// "Choose 17 June 2031", with a calendar open.
    pub(super) fn date_in_calendar(&mut self, _: &Arc<Segment>, request: &Request, _: &Miss) -> Option<Turn> {
        let object = request.object();
        let end = object.iter().position(|it| it.is_any(&["in", "from", "as"])).unwrap_or(object.len());
        let day = date::parse(&spell(&object[..end]), self.goal.today)
            .filter(|_| object[end..].iter().all(|it| !it.is_particular() || it.plain() == "date"))?;
        let days = Calendar::of(self.page).days;
        let calendar = self.page.common(days.first()?.node, days.last()?.node);
        let around = self.index.layer(calendar).unwrap_or(self.page.outline[calendar].parent);
        let opener = self.recall().opener.and_then(|id| self.page.find(id)).filter(|it| it.is_field());
        Some(Some(self.step(Step::Set {
            target: opener.map_or(self.page.spot(around), Spot::from),
            values: vec![day.to_string()],
        })))
    }
}
