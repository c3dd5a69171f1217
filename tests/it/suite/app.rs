//! A web application that a test scripts and watches.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use super::eventually;

pub struct App {
    pub url: String,
    paths: Arc<Mutex<Vec<String>>>,
}

impl App {
    /// `answer` gets the path and how often it has been asked for, from 1. It has a thread of its own.
    pub fn new(answer: impl Fn(&str, usize) -> (u16, String) + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let app = Self { url: format!("http://{}", listener.local_addr().unwrap()), paths: Arc::default() };
        let (paths, answer) = (app.paths.clone(), Arc::new(answer));
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (paths, answer) = (paths.clone(), answer.clone());
                std::thread::spawn(move || {
                    let Some(path) = requested(&stream).filter(|path| path != "/favicon.ico") else { return };
                    let count = {
                        let mut paths = paths.lock().unwrap();
                        paths.push(path.clone());
                        paths.iter().filter(|earlier| **earlier == path).count()
                    };
                    let (status, body) = answer(&path, count);
                    let head = "Content-Type: text/html; charset=utf-8\r\nConnection: close";
                    let _ =
                        write!(stream, "HTTP/1.1 {status} X\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
                });
            }
        });
        app
    }

    /// Says `Hello`, but never answers for a path that begins with `/stall`.
    pub fn stalling() -> Self {
        Self::new(|path, _| {
            stall_on(path);
            (200, "Hello".to_owned())
        })
    }

    pub fn hits(&self, path: &str) -> usize {
        self.paths.lock().unwrap().iter().filter(|asked| *asked == path).count()
    }

    #[track_caller]
    pub fn awaits(&self, path: &str) {
        eventually(&format!("{path} was asked for"), || self.hits(path) > 0);
    }

    /// A task that opens this path and expects `Hello`.
    pub fn task(&self, path: &str) -> String {
        format!("url: {}{path}\nverify_timeout: 50ms\nverify:\n  - text: Hello\n", self.url)
    }
}

/// Never returns for a path that begins with `/stall`.
pub fn stall_on(path: &str) {
    while path.starts_with("/stall") {
        std::thread::park();
    }
}

fn requested(stream: &TcpStream) -> Option<String> {
    let head: Vec<String> =
        BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    Some(head.first()?.split(' ').nth(1)?.to_owned())
}

/// An address where nothing listens.
pub fn closed_port() -> String {
    format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap())
}
