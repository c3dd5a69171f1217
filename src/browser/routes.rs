//! What is to be added to a page's requests, or answered in their server's place.

use std::collections::{HashMap, HashSet};

use percent_encoding::percent_decode_str;
use url::{Origin, Url};

use super::mock::Mocks;

/// A user's name and password.
pub(crate) type Login = (String, String);

#[derive(Default)]
pub(super) struct Routing {
    pub mocks: Mocks,
    pub headers: Vec<(String, String)>,
    /// Where the headers go.
    pub origins: Vec<Origin>,
    pub logins: HashMap<Origin, Login>,
    /// The requests that were given a login. A second challenge means that it is wrong.
    pub challenged: HashSet<String>,
}

/// Takes the credentials out of an address.
pub(crate) fn take_login(url: &mut Url) -> Option<Login> {
    let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
    let login = (decoded(url.username()), decoded(url.password().unwrap_or_default()));
    url.set_username("").and_then(|()| url.set_password(None)).ok()?;
    (login != Login::default()).then_some(login)
}
