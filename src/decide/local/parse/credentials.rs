//! The user name and password of a clause that logs in, however it is put.

use super::token::{Kind, Token};
use crate::decide::local::intent::Intent;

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
