//! A server that says what it was asked, and does as the address tells it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::Query;
use axum::http::{HeaderMap, Method, Uri};
use axum::response::Response;
use serde_json::{Map, Value, json};

/// `/page` is the page that it was made with. Any other path answers with the request as JSON. The query may have
/// `status`, `to` (a `Location`), `cookie` (a `Set-Cookie`), `say` (a body), `save` (a file name), and `login` (the
/// Base64 that `Authorization` must have).
pub struct Echo {
    pub url: String,
    asked: Arc<Mutex<Vec<Value>>>,
}

impl Echo {
    pub fn new(page: &str) -> Self {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let echo = Self { url: format!("http://{}", listener.local_addr().unwrap()), asked: Arc::default() };
        let (asked, page) =
            (echo.asked.clone(), format!("<!doctype html><meta charset=utf-8><link rel=icon href=data:,>{page}"));
        let answer = async move |method: Method,
                                 uri: Uri,
                                 Query(query): Query<HashMap<String, String>>,
                                 headers: HeaderMap,
                                 body: String| {
            let headers: Map<_, _> =
                headers.iter().map(|(name, value)| (name.to_string(), value.to_str().unwrap().into())).collect();
            let request = json!({ "method": method.as_str(), "path": uri.path(), "query": query, "headers": headers, "body": body });
            asked.lock().unwrap().push(request.clone());
            respond(&request, &query, &page)
        };
        std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(listener).unwrap(), axum::Router::new().fallback(answer))
                    .await
            })
        });
        echo
    }

    pub fn all(&self) -> Vec<Value> {
        self.asked.lock().unwrap().clone()
    }

    /// The requests for this path.
    pub fn asked(&self, path: &str) -> Vec<Value> {
        self.all().into_iter().filter(|request| request["path"] == path).collect()
    }

    #[track_caller]
    pub fn only(&self, path: &str) -> Value {
        let asked = self.asked(path);
        assert_eq!(asked.len(), 1, "{path} among {:#?}", self.all());
        asked[0].clone()
    }
}

fn respond(request: &Value, query: &HashMap<String, String>, page: &str) -> Response {
    let mut response = Response::builder().header("Access-Control-Allow-Origin", "*");
    if query.get("login").is_some_and(|login| request["headers"]["authorization"] != format!("Basic {login}")) {
        return response
            .status(401)
            .header("WWW-Authenticate", "Basic realm=staff")
            .body("Who are you?".into())
            .unwrap();
    }
    for (key, name, before) in
        [("to", "Location", ""), ("cookie", "Set-Cookie", ""), ("save", "Content-Disposition", "attachment; filename=")]
    {
        if let Some(value) = query.get(key) {
            response = response.header(name, format!("{before}{value}"));
        }
    }
    let (kind, body) = match query.get("say") {
        Some(text) => ("text/plain", text.clone()),
        None if request["path"] == "/page" => ("text/html", page.to_owned()),
        None => ("application/json", request.to_string()),
    };
    let status: u16 =
        query.get("status").map_or(if query.contains_key("to") { 302 } else { 200 }, |status| status.parse().unwrap());
    response.status(status).header("Content-Type", kind).body(body.into()).unwrap()
}
