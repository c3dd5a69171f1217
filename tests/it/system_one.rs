//! A scripted model server on loopback. It knows only what `jev-run` sends it, and checks each request's form.
//!
//! It speaks System One, and answers the same questions when they come as a chat completion.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use crate::project::Project;

pub const KEY: &str = "sk-scripted-0123456789";

/// One request.
#[derive(Clone)]
pub struct Asked {
    /// Counts the server's requests, from 0.
    pub number: usize,
    /// Counts the server's connections, from 0.
    pub connection: usize,
    pub path: String,
    pub authorization: Option<String>,
    pub body: Value,
    /// The body, or for a chat completion the JSON in its last message.
    pub content: Value,
}

pub enum Reply {
    Json(Value),
    /// A status, headers and a body.
    Http(u16, Vec<(&'static str, String)>, String),
    /// Closes the connection.
    Drop,
    /// Never answers.
    Hang,
}

impl Reply {
    pub fn error(status: u16, message: &str) -> Self {
        Self::Http(status, Vec::new(), json!({ "error": { "message": message } }).to_string())
    }

    /// A chat completion with this message.
    pub fn message(content: &str) -> Self {
        let usage = json!({ "prompt_tokens": 100, "completion_tokens": 10 });
        Self::Json(json!({ "choices": [{ "message": { "role": "assistant", "content": content } }], "usage": usage }))
    }
}

impl Asked {
    pub fn goal(&self) -> &str {
        let chat = self.body["messages"][0]["content"].as_str();
        let instructions = chat.or_else(|| self.questions().next()?.1["instructions"].as_str()).unwrap();
        instructions.lines().find_map(|line| line.strip_prefix("Goal: ")).unwrap_or_default()
    }

    pub fn page_text(&self) -> &str {
        self.content["state"]["page"]["text"].as_str().unwrap()
    }

    /// The last ten at most.
    pub fn recent_actions(&self) -> &[Value] {
        self.content["state"]["recent_actions"].as_array().unwrap()
    }

    pub fn questions(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.content["questions"].as_object().into_iter().flatten()
    }

    /// A question's keys and descriptions; none if it was not asked.
    pub fn options(&self, question: &str) -> Vec<(&str, &str)> {
        let criteria = self.content["questions"][question]["criteria"].as_object().into_iter().flatten();
        criteria.map(|(key, text)| (key.as_str(), text.as_str().unwrap())).collect()
    }

    /// The key of the shortest option that contains each `*`-separated part of the label.
    pub fn find(&self, question: &str, label: &str) -> Option<&str> {
        let fitting =
            self.options(question).into_iter().filter(|(_, text)| label.split('*').all(|part| text.contains(part)));
        fitting.min_by_key(|(_, text)| text.split_once("] ").map_or(*text, |(_, rest)| rest).len()).map(|(key, _)| key)
    }

    /// The choices that make a step such as `CLICK Save`, `SELECT Size*Large` or `DONE`, if it is on offer.
    pub fn choices(&self, step: &str) -> Option<Vec<(String, String)>> {
        let (operation, label) = step.split_once(' ').unwrap_or((step, ""));
        self.options("operation").iter().find(|(key, _)| *key == operation)?;
        let mut choices = vec![("operation".to_owned(), operation.to_owned())];
        let question = format!("{}_target", operation.to_lowercase());
        // A lone target is not asked about.
        if !self.options(&question).is_empty() {
            choices.push((question.clone(), self.find(&question, label)?.to_owned()));
        }
        Some(choices)
    }

    /// A valid System One reply with these choices, and the first option of every other question.
    pub fn answers(&self, choices: &[(String, String)]) -> Value {
        let answer = |(name, _): (&String, &Value)| {
            let options = self.options(name);
            let choice = choices.iter().find(|(question, _)| question == name).map_or(options[0].0, |(_, key)| key);
            let probabilities: Value = options.iter().map(|(key, _)| (*key, f64::from(*key == choice))).collect();
            (
                name.clone(),
                json!({ "type": "choice", "choice": choice, "confidence": 0.9, "probabilities": probabilities }),
            )
        };
        let usage = json!({ "input_tokens": 100, "output_tokens": 10 });
        json!({ "model": "scripted", "usage": usage, "answers": self.questions().map(answer).collect::<Value>() })
    }

    /// These choices, in the protocol of the request.
    pub fn reply(&self, choices: &[(String, String)]) -> Reply {
        let answers = self.answers(choices);
        if self.body.get("messages").is_none() {
            return Reply::Json(answers);
        }
        let chosen = self.questions().map(|(name, _)| (name.clone(), answers["answers"][name]["choice"].clone()));
        Reply::message(&chosen.collect::<Value>().to_string())
    }

    /// Takes the step, or waits if it is not on offer.
    pub fn pick(&self, step: &str) -> Reply {
        self.reply(&self.choices(step).or_else(|| self.choices("WAIT")).unwrap_or_default())
    }

    /// Takes the first of the steps that the history does not show as taken, then says DONE. For up to nine steps.
    pub fn follow(&self, steps: &[&str]) -> Reply {
        let taken = self.recent_actions().iter().filter(|action| action["kind"] != "wait").count();
        self.pick(steps.get(taken).unwrap_or(&"DONE"))
    }

    /// What the strictest servers demand.
    fn fault(&self) -> Option<String> {
        let chat = self.path == "/v1/chat/completions";
        if !(chat || self.path == "/v1/systemone") || !self.body["model"].is_string() {
            return Some(format!("a wrong path or no model: {}", self.path));
        }
        if !chat && (!self.body["state"].is_object() || self.questions().next().is_none()) {
            return Some("no state or no questions".to_owned());
        }
        let schema = &self.body["response_format"]["json_schema"]["schema"];
        let sound = |name: &str, question: &Value| {
            let criteria = question["criteria"].as_object()?;
            let typed = match chat {
                true if self.body["response_format"]["type"] == "json_object" => true,
                true => {
                    let property = &schema["properties"][name];
                    let keys = json!(criteria.keys().collect::<Vec<_>>());
                    property["type"] == "string" && property.get("enum").is_none_or(|values| *values == keys)
                }
                false => question["type"] == "choice",
            };
            let texts = question["instructions"].is_string() && criteria.values().all(Value::is_string);
            Some(typed && texts && (2..=255).contains(&criteria.len()))
        };
        self.questions()
            .find(|(name, question)| sound(name, question) != Some(true))
            .map(|(name, it)| format!("{name}: {it}"))
    }
}

type Script = dyn Fn(&Asked) -> Reply + Send + Sync;

/// Serves until the test process ends.
pub struct SystemOne {
    pub url: String,
    requests: Arc<Mutex<Vec<Asked>>>,
}

impl SystemOne {
    /// The script runs on the connection's own thread: it may sleep, or block until a page has changed.
    pub fn new(script: impl Fn(&Asked) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let (script, requests): (Arc<Script>, _) = (Arc::new(script), server.requests.clone());
        std::thread::spawn(move || {
            for (connection, stream) in listener.incoming().flatten().enumerate() {
                let (script, requests) = (script.clone(), requests.clone());
                std::thread::spawn(move || serve(stream, connection, &*script, &requests));
            }
        });
        server
    }

    /// Answers with [`Asked::follow`].
    pub fn following(steps: &'static [&'static str]) -> Self {
        Self::new(move |asked| asked.follow(steps))
    }

    /// Makes this the project's System One server, which `--decider auto` then picks.
    pub fn decides_for(&self, project: Project) -> Project {
        project.env("TYPESAFE_BASE_URL", &self.url).env("TYPESAFE_API_KEY", KEY)
    }

    /// Makes this the project's `CHAT_MODEL` or `TEXT_MODEL`.
    pub fn serves_as(&self, variable: &str, project: Project) -> Project {
        (project.env(variable, "scripted").env(&format!("{variable}_API_KEY"), KEY))
            .env(&format!("{variable}_BASE_URL"), &format!("{}/v1", self.url))
    }

    pub fn requests(&self) -> Vec<Asked> {
        self.requests.lock().unwrap().clone()
    }
}

/// Plain sockets, since a script must be able to drop a connection and to count them.
fn serve(mut stream: TcpStream, connection: usize, script: &Script, requests: &Mutex<Vec<Asked>>) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let mut reader = BufReader::new(stream.try_clone().ok()?);
    loop {
        let mut asked = read(&mut reader, connection)?;
        {
            let mut requests = requests.lock().unwrap();
            asked.number = requests.len();
            requests.push(asked.clone());
        }
        let reply = asked.fault().map_or_else(|| script(&asked), |fault| Reply::error(422, &fault));
        let (status, headers, body) = match reply {
            Reply::Json(json) => (200, Vec::new(), json.to_string()),
            Reply::Http(status, headers, body) => (status, headers, body),
            Reply::Drop => return None,
            Reply::Hang => {
                std::thread::sleep(Duration::from_secs(600));
                return None;
            }
        };
        let mut head = format!("HTTP/1.1 {status} Scripted\r\nx-typesafe-request-id: req-{}\r\n", asked.number);
        head.extend(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
        stream.write_all(format!("{head}content-length: {}\r\n\r\n{body}", body.len()).as_bytes()).ok()?;
    }
}

fn read(reader: &mut BufReader<TcpStream>, connection: usize) -> Option<Asked> {
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| {
        let mut headers = head.iter().filter_map(|line| line.split_once(": "));
        headers.find(|(it, _)| it.eq_ignore_ascii_case(name)).map(|(_, value)| value.to_owned())
    };
    let mut bytes = vec![0; header("content-length")?.parse().ok()?];
    reader.read_exact(&mut bytes).ok()?;
    let body: Value = serde_json::from_slice(&bytes).ok()?;
    let message = body["messages"][1]["content"].as_str().and_then(|text| serde_json::from_str(text).ok());
    let (path, authorization) = (head[0].split(' ').nth(1)?.to_owned(), header("authorization"));
    Some(Asked { number: 0, connection, path, authorization, content: message.unwrap_or_else(|| body.clone()), body })
}
