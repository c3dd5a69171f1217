//! Serves the tasks' `serve` folders on loopback, each on one port for the whole run.

use std::collections::HashMap;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::path::{Path, PathBuf};

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, Uri, header};
use axum::middleware::{map_request, map_response};
use axum::response::Response;
use axum::serve::ListenerExt;
use percent_encoding::percent_decode_str;
use tokio::net::TcpListener;
use tokio::sync::Mutex;
use tower_http::services::ServeDir;
use url::Url;

#[derive(Default)]
pub(super) struct Sites(Mutex<HashMap<PathBuf, Url>>);

impl Sites {
    /// Where the folder is served. The first call for a folder starts its server.
    pub(super) async fn address(&self, folder: &Path) -> io::Result<Url> {
        let mut sites = self.0.lock().await;
        if let Some(address) = sites.get(folder) {
            return Ok(address.clone());
        }
        let address = serve(folder).await?;
        sites.insert(folder.to_owned(), address.clone());
        Ok(address)
    }
}

async fn serve(folder: &Path) -> io::Result<Url> {
    let v4 = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let address = v4.local_addr()?;
    // Chromium tries `localhost` over IPv6 first, where the same port could otherwise go to another program.
    let v6 = TcpListener::bind((Ipv6Addr::LOCALHOST, address.port())).await.ok();
    let root = folder.to_owned();
    let site = Router::new()
        .fallback_service(ServeDir::new(folder))
        .layer(map_request(move |request| std::future::ready(with_html_extension(&root, request))))
        .layer(map_response(as_utf8));
    for listener in std::iter::once(v4).chain(v6) {
        // Without it a response's body can wait 40 ms behind its head.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::spawn(axum::serve(listener, site.clone()).into_future());
    }
    Url::parse(&format!("http://{address}/")).map_err(io::Error::other)
}

/// `ServeDir` can do this too, but not for a name with a dot in it or with a folder beside it.
fn with_html_extension(root: &Path, mut request: Request) -> Request {
    let path = request.uri().path();
    let name = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
    let is_page = !path.ends_with('/') && !root.join(&*name).is_file() && root.join(format!("{name}.html")).is_file();
    if is_page && let Ok(page) = Uri::try_from(format!("{path}.html")) {
        *request.uri_mut() = page;
    }
    request
}

async fn as_utf8(mut response: Response) -> Response {
    let kind = response.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let text =
        kind.filter(|kind| kind.starts_with("text/") || kind.ends_with("/javascript") || kind.ends_with("/json"));
    if let Some(kind) = text.and_then(|kind| HeaderValue::try_from(format!("{kind}; charset=utf-8")).ok()) {
        response.headers_mut().insert(header::CONTENT_TYPE, kind);
    }
    response
}
