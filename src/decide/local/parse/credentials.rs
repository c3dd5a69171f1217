//! The user name and password of a clause that logs in, however it is put.

use super::segment::{Link, Segment, verb};
use super::token::{Kind, Token, opening};
use crate::decide::local::intent::Intent;
use crate::decide::local::vocabulary::{VOCABULARY, Verb};

const USER: [&str; 10] = ["username", "user", "email", "e-mail", "login", "name", "account", "id", "address", "as"];
const PASSWORD: [&str; 5] = ["password", "pass", "pw", "passphrase", "pwd"];
const LINKS: [&str; 14] =
    ["with", "using", "use", "the", "a", "an", "and", "is", "/", "credentials", "his", "her", "their", "again"];
/// What follows one of these says where to log in, not as whom.
const WHERE: [&str; 7] = ["to", "into", "on", "at", "via", "through", "from"];
const SUPPLIED: [&str; 9] = ["given", "provided", "supplied", "inputs", "my", "your", "these", "below", "details"];

pub(super) fn mentions_password(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_any(&PASSWORD))
}

pub(super) fn holds_secret(tokens: &[Token]) -> bool {
    mentions_password(tokens) || tokens.iter().any(|token| token.text.contains("${secret."))
}

/// What may stand before an account that is named without the verb.
const LEADS: [&str; 14] = [
    "using",
    "use",
    "with",
    "as",
    "logged in",
    "signed in",
    "once logged in",
    "while logged in",
    "once signed in",
    "while signed in",
    "after logging in",
    "after signing in",
    "logging in",
    "signing in",
];

fn is_bare_log_in(tokens: &[Token]) -> bool {
    let Some((Verb::LogIn, length)) = verb(tokens) else { return false };
    matches!(log_in(&tokens[length..]), Intent::LogIn { user: None, password: None })
}

/// Makes one clause that logs in of an account that stands before the verb, after it, or without it:
/// "Using the account ada, password x, sign in", "Sign in. The user is ada and the password is x".
pub(super) fn gathered(mut segments: Vec<Segment>) -> Vec<Segment> {
    let mut at = 0;
    while at < segments.len() {
        let announced = at > 0 && is_bare_log_in(&segments[at - 1].tokens);
        let lead = opening(&segments[at].tokens, &LEADS).or(announced.then_some(0));
        if let Some((length, account, rest)) = lead.and_then(|lead| account(&segments[at..], lead)) {
            let followed = segments.get(at + length).is_some_and(|next| is_bare_log_in(&next.tokens));
            if announced || followed || at == 0 || !segments[at].tokens[0].is_any(&["use", "using", "with"]) {
                let start = at - usize::from(announced);
                let tokens = [&[Token::word("log"), Token::word("in")], &account[..]].concat();
                let clause = Segment { tokens, ..segments[start].clone() };
                let rest = Some(Segment { tokens: rest, ..Segment::after(Link::Sequel) })
                    .filter(|rest| !rest.tokens.is_empty() && !is_bare_log_in(&rest.tokens));
                segments.splice(start..at + length + usize::from(followed), [clause].into_iter().chain(rest));
            }
        }
        at += 1;
    }
    segments
}

/// How many segments name a user and a password, their words after the lead, and a clause that follows in the last.
fn account(segments: &[Segment], lead: usize) -> Option<(usize, Vec<Token>, Vec<Token>)> {
    let mut words = Vec::new();
    for (at, segment) in segments.iter().take(3).enumerate() {
        let tokens = &segment.tokens[if at == 0 { lead } else { 0 }..];
        let acts = |&at: &usize| {
            (at == 0 || tokens[at].is_plain())
                && verb(&tokens[at..]).is_some_and(|(verb, _)| !matches!(verb, Verb::Name | Verb::Use))
                && !tokens[at].is_any(&USER)
        };
        let (own, rest) = tokens.split_at((0..tokens.len()).find(acts).unwrap_or(tokens.len()));
        words.extend_from_slice(own);
        let says_so = segments[0].tokens[..lead].last().is_some_and(|word| word.is("in"));
        let is_whole = matches!(log_in(&words), Intent::LogIn { user, password } if says_so || user.is_some() && password.is_some());
        if holds_secret(&words) && is_whole {
            return Some((at + 1, words, rest.to_vec()));
        }
        if !rest.is_empty() {
            break;
        }
        words.push(Token::mark(","));
    }
    None
}

pub(super) fn log_in(tokens: &[Token]) -> Intent {
    let mut values: Vec<(bool, String)> = Vec::new();
    let (mut secret, mut skipping, mut continues) = (false, false, false);
    for (at, token) in tokens.iter().enumerate() {
        let next = tokens[at + 1..].iter().find(|next| next.kind != Kind::Mark);
        // In "as user with password pass", the keywords are the values.
        let awaited = at > 0 && tokens[at - 1].is_any(if secret { &PASSWORD[..] } else { &["as", "username"] });
        let itself =
            awaited && next.is_none_or(|next| next.is_any(&["with", "using", "and", "/"]) || next.kind == Kind::Joint);
        skipping = token.is_any(&WHERE) || (skipping && !token.is_any(&["as", "with", "using", "(", ":"]));
        let keyword = !itself && (token.is_any(&USER) || token.is_any(&PASSWORD));
        if keyword && !token.is("as") {
            secret = token.is_any(&PASSWORD);
        }
        if skipping
            || keyword
            || matches!(token.kind, Kind::Mark | Kind::Joint)
            || token.is_any(&LINKS)
            || token.is_any(&SUPPLIED)
            || (!awaited && (token.is_any(&VOCABULARY.codas) || token.is_any(&VOCABULARY.pronouns)))
        {
            continues = false;
            continue;
        }
        match values.last_mut().filter(|_| continues && token.kind == Kind::Word) {
            Some((_, value)) => value.extend([" ", &token.text]),
            None => values.push((std::mem::take(&mut secret), token.text.clone())),
        }
        continues = token.kind == Kind::Word;
    }
    if let [(false, both)] = &values[..]
        && let Some((user, password)) = both.split_once('/').or_else(|| both.split_once(':'))
    {
        return Intent::LogIn { user: Some(user.to_owned()), password: Some(password.to_owned()) };
    }
    let mut named = |secret| values.iter().position(|(is, _)| *is == secret).map(|at| values.remove(at).1);
    let (password, user) = (named(true), named(false));
    let password = password.or_else(|| named(false));
    if values.is_empty() {
        Intent::LogIn { user, password }
    } else {
        Intent::Unclear("it is not clear which words are the user name and the password; put each in quotes")
    }
}
