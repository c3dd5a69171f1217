//! HTTP clients for the servers that the user names: a model's, or a remote browser's.

use std::error::Error;

use reqwest::ClientBuilder;
use url::{Host, Url};

pub(crate) fn client_for(url: &Url) -> ClientBuilder {
    let mut client = reqwest::Client::builder().user_agent(concat!("jev-run/", env!("CARGO_PKG_VERSION")));
    if url.scheme() == "http" {
        // Loading the system's certificates is slow, and fails in an image that has none.
        client = client.tls_certs_only([]);
    }
    if is_local(url) { client.no_proxy() } else { client }
}

/// Whether it means the machine of whoever reads it.
pub(crate) fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback() || address.is_unspecified(),
        Some(Host::Ipv6(address)) => address.is_loopback() || address.is_unspecified(),
        None => false,
    }
}

/// The innermost error, which is the one that says what happened.
pub(crate) fn cause(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}
