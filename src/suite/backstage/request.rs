//! A step's `http`. Redirects are followed here, since each hop has its own cookies and its own right to secrets.

use std::net::Ipv4Addr;

use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Method, Response, redirect};
use url::Url;

use super::{Backstage, OUTPUT_LIMIT};
use crate::browser::{Login, take_login};
use crate::event::Exhibit;
use crate::http::{cause, client_for};
use crate::spec::{Body, Entries, HttpCall};
use crate::suite::Halt;
use crate::text::Text;

const REDIRECTS: usize = 20;

/// With its type. It may hold secrets.
pub(in crate::suite) fn body_bytes(body: &Body) -> Result<(Vec<u8>, String), String> {
    let (text, kind) = match body {
        Body::Json(json) => (json.expose(), "application/json"),
        Body::Form(fields) => {
            let mut form = url::form_urlencoded::Serializer::new(String::new());
            form.extend_pairs(fields.iter().map(|(name, value)| (name, value.expose())));
            (form.finish(), "application/x-www-form-urlencoded")
        }
        Body::Text(text) => (text.expose(), "text/plain; charset=utf-8"),
        Body::File(path) => {
            let bytes = std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
            let kind = mime_guess::from_path(path).first_or_octet_stream();
            let charset = if kind.type_() == "text" && str::from_utf8(&bytes).is_ok() { "; charset=utf-8" } else { "" };
            return Ok((bytes, format!("{kind}{charset}")));
        }
    };
    Ok((text.into_bytes(), kind.to_owned()))
}

/// Headers with their real values. One whose value has yet to be read is left out.
pub(in crate::suite) fn exposed(headers: &Entries) -> Result<Vec<(String, String)>, Halt> {
    let header = |(name, text): &(String, Text)| match text.expose().trim() {
        value if HeaderValue::try_from(value).is_ok() => Ok((name.clone(), value.to_owned())),
        _ => Err(Halt::failed(None, format!("the header {name} would have a line break or a control character in it"))),
    };
    headers.iter().filter(|(_, text)| text.unread().is_none()).map(header).collect()
}

/// One request of a chain of redirects.
struct Hop {
    method: Method,
    url: Url,
    url_has_secret: bool,
    headers: Entries,
    body: Option<Body>,
}

impl Backstage {
    /// With what is wrong about the answer, if anything is.
    pub(super) async fn request(&mut self, call: &HttpCall) -> Result<(Exhibit, Option<String>), Halt> {
        let mut url = self.task.resolve(&call.url, self.served.as_ref()).map_err(|why| Halt::failed(None, why))?;
        let login = take_login(&mut url).map(|login| (url.origin(), login));
        let method = Method::try_from(call.method.as_str()).map_err(|error| Halt::error(error.to_string()))?;
        let url_has_secret = !call.url.secrets().is_empty();
        let mut hop =
            Hop { method, url: url.clone(), url_has_secret, headers: call.headers.clone(), body: call.body.clone() };
        for _ in 0..=REDIRECTS {
            let login =
                login.as_ref().filter(|(origin, _)| *origin == hop.url.origin()).map(|(_, login)| login.clone());
            let response = self.send(&hop, login).await?;
            let status = response.status().as_u16();
            let location = response.headers().get(header::LOCATION).filter(|_| matches!(status, 301..=303 | 307 | 308));
            match location.and_then(|to| hop.url.join(&String::from_utf8_lossy(to.as_bytes())).ok()) {
                Some(next) if call.status != Some(status) => hop = self.redirect(hop, status, next),
                _ => {
                    let body = read_body(response)
                        .await
                        .map_err(|why| Halt::error(format!("{} {url}: {why}", call.method)))?;
                    let expected =
                        call.status.map(|expected| format!(", and `status` is {expected}")).unwrap_or_default();
                    let wrong = call.status.map_or(status >= 400, |expected| status != expected);
                    let fault = wrong.then(|| format!("{} {url} answered {status}{expected}", call.method));
                    return Ok((Exhibit::Http { method: call.method.clone(), url: url.into(), status, body }, fault));
                }
            }
        }
        Err(Halt::failed(None, format!("{} {url} redirects more than {REDIRECTS} times", call.method)))
    }

    fn redirect(&self, mut hop: Hop, status: u16, mut next: Url) -> Hop {
        let mut dropped = Vec::new();
        if (status == 303 && hop.method != Method::HEAD) || (status < 303 && hop.method == Method::POST) {
            (hop.method, hop.body) = (Method::GET, None);
            dropped.push("content-type");
        }
        if next.origin() != hop.url.origin() {
            dropped.extend(["authorization", "cookie", "host"]);
        }
        hop.headers.retain(|(name, _)| !dropped.contains(&name.to_lowercase().as_str()));
        take_login(&mut next);
        Hop { url_has_secret: self.redactor.finds(next.as_str()), url: next, ..hop }
    }

    async fn send(&mut self, hop: &Hop, login: Option<Login>) -> Result<Response, Halt> {
        let (url, is_trusted) = (&hop.url, self.trusted.contains(&hop.url.origin()));
        let has_secret = hop.url_has_secret
            || hop.headers.iter().any(|(_, value)| !value.secrets().is_empty())
            || hop.body.as_ref().is_some_and(Body::has_secret);
        if has_secret && !is_trusted {
            let origin = url.origin().ascii_serialization();
            return Err(Halt::failed(
                None,
                format!("a secret was not sent to {origin}: to allow it, add that to the task's `origins`"),
            ));
        }
        let (body, kind) = hop.body.as_ref().map(body_bytes).transpose().map_err(Halt::error)?.unzip();
        let login = login.or_else(|| self.login_for(url));
        let implied = [
            ("content-type", kind),
            ("cookie", Some(self.jar.header_for(url).await).filter(|cookies| !cookies.is_empty())),
            (
                "authorization",
                login.map(|(user, password)| format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}")))),
            ),
        ];
        let implied = implied.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        let of_task = if is_trusted { exposed(&self.task.headers)? } else { Vec::new() };
        let mut headers = HeaderMap::new();
        for (name, value) in implied.chain(of_task).chain(exposed(&hop.headers)?) {
            if let (Ok(name), Ok(value)) = (HeaderName::try_from(name), HeaderValue::try_from(value)) {
                headers.insert(name, value);
            }
        }
        let mut client = client_for(url)
            .redirect(redirect::Policy::none())
            .tls_danger_accept_invalid_certs(self.ignore_https_errors);
        // Chromium resolves these by itself, and not every system does.
        if let Some(host) = url.domain().filter(|host| host.ends_with(".localhost")) {
            client = client.no_proxy().resolve(host, (Ipv4Addr::LOCALHOST, 0).into());
        }
        let failed =
            |error: reqwest::Error| Halt::error(format!("{} {url} got no answer: {}", hop.method, cause(&error)));
        let mut request = client.build().map_err(failed)?.request(hop.method.clone(), url.clone()).headers(headers);
        if body.is_none() && [Method::POST, Method::PUT, Method::PATCH].contains(&hop.method) {
            request = request.header(header::CONTENT_LENGTH, 0);
        }
        let response = request.body(body.unwrap_or_default()).send().await.map_err(failed)?;
        for cookie in response.headers().get_all(header::SET_COOKIE) {
            self.jar.keep(url, &String::from_utf8_lossy(cookie.as_bytes())).await;
        }
        Ok(response)
    }

    /// Those of the start URL on its own origin, else `http_credentials`.
    fn login_for(&self, url: &Url) -> Option<Login> {
        let start =
            self.task.resolve(&self.task.url, self.served.as_ref()).ok().filter(|start| start.origin() == url.origin());
        let given = self.task.credentials.as_ref().filter(|_| self.trusted.contains(&url.origin()));
        start
            .and_then(|mut start| take_login(&mut start))
            .or_else(|| given.map(|(user, password)| (user.expose(), password.expose())))
    }
}

async fn read_body(mut response: Response) -> Result<String, String> {
    let kind = response
        .headers()
        .get(header::CONTENT_TYPE)
        .and_then(|kind| kind.to_str().ok()?.parse::<mime_guess::Mime>().ok());
    let encoding =
        kind.and_then(|kind| encoding_rs::Encoding::for_label(kind.get_param("charset")?.as_str().as_bytes()));
    let mut bytes = Vec::new();
    while let Some(chunk) =
        response.chunk().await.map_err(|error| format!("its answer broke off: {}", cause(&error)))?
    {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > OUTPUT_LIMIT {
            return Err(format!("its answer is larger than the limit of {} MiB", OUTPUT_LIMIT >> 20));
        }
    }
    Ok(encoding.unwrap_or(encoding_rs::UTF_8).decode(&bytes).0.into_owned())
}
