//! "Log in as ada with password …": the form may be behind a link, and may ask for one thing at a time.

use std::sync::Arc;

use super::{Chore, Move, Planner, Turn};
use crate::decide::local::english::{Class, Joint, Request, Segment, Token, Verb, Word, spell, verb_at, words};
use crate::decide::local::rank::Kind;
use crate::page::{Block, Element};
use crate::step::Step;

#[derive(Default)]
struct Credentials {
    user: Option<Word>,
    password: Option<Word>,
}

/// `None` where the words give more than a user and a password.
fn credentials(said: &[Word]) -> Option<Credentials> {
    let is_label = |it: &Word| it.is(Class::User) || it.is(Class::Password);
    let is_glue = |it: &Word| {
        it.is_any(&[":", "=", "is", "the", "of", "address", "id"])
            || it.is(Class::User) && it.plain() != "user"
            || it.plain() == "user"
    };
    let ends_value = |it: &Word| {
        it.is_any(&[",", "(", ")", "/", ";", ".", "and", "with", "using", "as", "to", "for", "in", "on"])
            || it.is(Class::Password)
    };
    let (mut found, mut at) = (Credentials::default(), 0);
    while at < said.len() {
        let word = &said[at];
        let is_pair = said.get(at + 1).is_some_and(|it| it.plain() == "/");
        let is_lead = is_label(word) || word.is_any(&["as", "/", "with", "and", "using"]);
        let start = if is_pair && !is_label(word) {
            at
        } else {
            at + 1 + said[at + 1..].iter().take_while(|it| is_glue(it) && !it.is_literal()).count()
        };
        let length = said[start.min(said.len())..]
            .iter()
            .enumerate()
            .take_while(|(at, it)| !ends_value(it) || (*at == 0 && word.is(Class::Password) && it.is(Class::Password)))
            .count();
        let value = &said[start.min(said.len())..][..length];
        let is_value = (is_lead || is_pair)
            && !value.is_empty()
            && !value[0].is(Class::Determiner)
            && !value[0].is_any(&["credentials", "these"]);
        if !is_value {
            // Nothing that is left out may look like a value.
            if word.is_literal()
                || word.text.contains(|it: char| it.is_ascii_digit() || it == '@')
                || word.is(Class::Judgement)
            {
                return None;
            }
            at += 1;
            continue;
        }
        let text = if value[0].is_literal() && value.iter().skip(1).all(|it| it.is_mark()) && value[0].has_quotes() {
            value[0].text.clone()
        } else {
            spell(value)
        };
        let is_labelled_user = said[at..start].iter().any(|it| it.is(Class::User)) || word.plain() == "as";
        let is_password =
            word.is(Class::Password) || word.plain() == "/" || (!is_labelled_user && !is_pair && found.user.is_some());
        let slot = if is_password { &mut found.password } else { &mut found.user };
        if slot.replace(Token::quoted(&text)).is_some()
            || (value.len() > 1 && !is_labelled_user && !value[1].is_mark() && !word.is(Class::Password))
        {
            return None;
        }
        at = start + length;
    }
    Some(found)
}

impl<'a> Planner<'a> {
    pub(super) fn log_in(&mut self, segment: &Arc<Segment>, request: &Request) -> Option<Turn> {
        let has_login =
            |words: &[Word]| (0..words.len()).any(|at| verb_at(words, at).is_some_and(|(verb, _)| verb == Verb::LogIn));
        let has_label = |words: &[Word]| words.iter().any(|it| it.is(Class::Password) || it.is(Class::User));
        let is_led =
            request.own()[request.start()..].first().is_some_and(|it| it.is_any(&["using", "with", "as", "use"]));
        let is_stated =
            request.verb.is_none() && has_login(request.own()) && request.own().iter().any(|it| it.is(Class::Password));
        if request.verb != Some(Verb::LogIn) && !is_led && !is_stated {
            return None;
        }
        let goes_on = |it: &&Arc<Segment>| match it.verb() {
            Some(verb) => verb == Verb::LogIn && request.verb != Some(Verb::LogIn),
            None => has_label(&it.words) || (it.joint == Joint::And && it.words.len() == 1 && it.words[0].is_literal()),
        };
        let rest: Vec<&Arc<Segment>> = self.following().take(3).take_while(goes_on).collect();
        let mut said = segment.words.clone();
        rest.iter().for_each(|it| {
            said.extend(
                if it.link.is_empty() { words(",") } else { it.link.clone() }.into_iter().chain(it.words.clone()),
            )
        });
        let verb = (0..said.len())
            .filter_map(|at| Some(at..verb_at(&said, at).filter(|(verb, _)| *verb == Verb::LogIn)?.1))
            .next();
        let (count, is_login) = (1 + rest.len(), has_login(&said));
        if let Some(verb) = verb {
            said.splice(verb, words(","));
        }
        let has_password = said.iter().any(|it| it.is(Class::Password));
        let Credentials { mut user, mut password } = credentials(&said).filter(|_| is_login || has_password)?;
        if !is_login && user.is_none() {
            return None;
        }
        for (at, input) in self.goal.inputs.iter().enumerate() {
            let name = words(&input.name);
            let slot = if name.iter().any(|it| it.is(Class::Password)) {
                &mut password
            } else if has_label(&name) {
                &mut user
            } else {
                continue;
            };
            if slot.is_none() && self.plan.memory.filled.is_empty() {
                *slot = Some(Token::quoted(&input.text.shown()));
                self.plan.memory.used_inputs.push(at);
            }
        }
        // A form that has no field for a user takes the one value as its password.
        if password.is_none() && self.password_field().is_some() && self.user_field().is_none() {
            password = user.take();
        }
        let is_named_way = password.is_none()
            && self
                .best_reading(segment, request)
                .is_ok_and(|(_, it, _)| it.reading().name.end > request.verb_span.end);
        if is_named_way || (user.is_none() && password.is_none()) {
            let is_heading = self.password_field().is_some_and(|it| !it.filled)
                && self.following().next().is_some_and(|it| matches!(it.verb(), Some(Verb::Type | Verb::Set)));
            return (is_heading && !is_named_way).then(|| self.pass(1));
        }
        if password.is_none() && self.password_field().is_some_and(|it| !it.filled) {
            return Some(Some(Move::Refuse("it gives no password".to_owned())));
        }
        let chores = user.map(Chore::User).into_iter().chain(password.map(Chore::Password)).chain([Chore::Send]);
        Some(self.replace(count, chores.collect()))
    }

    fn password_field(&self) -> Option<&'a Element> {
        self.index.targets.iter().find(|it| it.kind == Kind::Password && self.index.is_usable(it))?.element
    }

    fn user_field(&self) -> Option<&'a Element> {
        let (page, password) = (self.index.page, self.password_field());
        let mut fields = self
            .index
            .targets
            .iter()
            .filter(|it| matches!(it.kind, Kind::Textbox | Kind::Combobox) && self.index.is_usable(it))
            .filter_map(|it| it.element);
        match password {
            Some(password) => fields.rfind(|it| {
                it.editable
                    && it.node < password.node
                    && page.enclosing(it.node, Block::Form) == page.enclosing(password.node, Block::Form)
            }),
            None => fields.find(|it| {
                self.asks_for_login()
                    && (it.kind == "email"
                        || words(&it.name).iter().any(|it| it.is(Class::User) && it.plain() != "name"))
            }),
        }
    }

    /// Whether the page is one for logging in, as opposed to having a link to it.
    fn asks_for_login(&self) -> bool {
        let says_so = |text: &str| crate::page::wording::has_any(text, &["log in", "login", "sign in"]);
        says_so(&self.page.title)
            || self.index.headings.iter().any(|(at, _)| says_so(&self.page.whole_text(*at)))
            || self.pointed_at(&words("log in")).is_err()
    }

    pub(super) fn user(&mut self, name: &Word) -> Turn {
        Some(match self.user_field() {
            Some(field) => self.fill(field, std::slice::from_ref(name), Verb::Type),
            None if self.password_field().is_some() => Move::Refuse("the form has no field for a user".to_owned()),
            None => self.open_login_form(),
        })
    }

    pub(super) fn password(&mut self, password: &Word) -> Turn {
        Some(match self.password_field() {
            Some(field) => self.fill(field, std::slice::from_ref(password), Verb::Type),
            None if self.plan.memory.unsent.is_some() => self.send().unwrap_or(Move::Pause),
            None => self.open_login_form(),
        })
    }

    fn open_login_form(&mut self) -> Move {
        let is_tried =
            self.plan.memory.visited.last().is_some_and(|it| {
                crate::page::wording::has_any(it, &["log in", "login", "sign in", "next", "continue"])
            });
        match self.pointed_at(&words("log in")) {
            Ok(link) if !is_tried => self.implied(Step::click(link), true),
            _ => self.missing(&words("click log in"), !is_tried),
        }
    }
}
