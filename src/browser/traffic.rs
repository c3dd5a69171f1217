//! Which requests in flight are worth waiting for: not polls, streams or what has taken too long.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use tokio::time::Instant;

/// A request that starts this soon after an input answers it, however often it was made before.
const PROMPT: Duration = Duration::from_millis(50);
/// A body may be a stream, or never be read.
const BODY: Duration = Duration::from_millis(500);

/// How long a request is awaited before the page is read, and how long it keeps the page unsettled.
#[derive(Clone, Copy)]
struct RequestPatience {
    awaited: Duration,
    busy: Duration,
}

const AFTER_ACTION: RequestPatience =
    RequestPatience { awaited: Duration::from_secs(3), busy: Duration::from_secs(15) };
/// What a page asks for as it loads may well be a long poll.
const ON_LOAD: RequestPatience = RequestPatience { awaited: Duration::from_secs(1), busy: Duration::from_secs(3) };
/// A message on a WebSocket need not have an answer at all.
const ON_SOCKET: RequestPatience =
    RequestPatience { awaited: Duration::from_millis(300), busy: Duration::from_secs(2) };
/// A message that is sent later than this after an input is a heartbeat.
const DEBOUNCED: Duration = Duration::from_secs(1);

struct Flight {
    /// The frame that made it.
    frame: String,
    shape: u64,
    /// It is a script that the page asked for as it loaded.
    starts_up: bool,
    awaited_until: Instant,
    busy_until: Instant,
}

#[derive(Default)]
pub(super) struct Traffic {
    flights: HashMap<String, Flight>,
    /// The shapes of the requests that were made, or were still open, since the last action.
    recent: HashSet<u64>,
    /// The shapes of the WebSockets that have sent something since then.
    speakers: HashSet<u64>,
    /// `None` until the current document is acted on.
    input_at: Option<Instant>,
    /// How many awaited requests have ended.
    pub landed: u64,
}

impl Traffic {
    pub(super) fn begin_action(&mut self) {
        self.recent = self.flights.values().map(|flight| flight.shape).collect();
        self.speakers.clear();
        self.note_input();
    }

    pub(super) fn note_input(&mut self) {
        self.input_at = Some(Instant::now());
    }

    /// The frame has a new document, or none: the old one's requests will not report their end.
    pub(super) fn leave(&mut self, frame: &str, top: bool) {
        self.flights.retain(|_, flight| !top && flight.frame != frame);
        if top {
            self.recent.clear();
            self.input_at = None;
        }
    }

    pub(super) fn follows_input(&self) -> bool {
        self.input_at.is_some()
    }

    /// `shape` tells one request from another: its method, address and body. Returns whether it is a poll.
    pub(super) fn start(&mut self, id: &str, frame: &str, kind: &str, shape: [&str; 3]) -> bool {
        if !matches!(kind, "XHR" | "Fetch" | "Script" | "Stylesheet" | "Document") || self.flights.contains_key(id) {
            return false;
        }
        let now = Instant::now();
        let shape = hash_shape(shape);
        let prompted = self.input_at.is_some_and(|input| now - input < PROMPT);
        let polls = !self.recent.insert(shape) && !prompted && matches!(kind, "XHR" | "Fetch");
        let patience = match self.input_at {
            _ if polls => RequestPatience { awaited: Duration::ZERO, busy: Duration::ZERO },
            Some(_) => AFTER_ACTION,
            None => ON_LOAD,
        };
        self.launch(id, frame, shape, patience).starts_up = kind == "Script" && self.input_at.is_none();
        polls
    }

    /// The first message that an action sends on a WebSocket is a request, which the next one to arrive ends.
    pub(super) fn send_message(&mut self, socket: &str) {
        let shape = hash_shape(["", socket, ""]);
        if self.input_at.is_some_and(|input| input.elapsed() < DEBOUNCED) && self.speakers.insert(shape) {
            self.launch(socket, "", shape, ON_SOCKET);
        }
    }

    fn launch(&mut self, id: &str, frame: &str, shape: u64, patience: RequestPatience) -> &mut Flight {
        let now = Instant::now();
        let (awaited_until, busy_until) = (now + patience.awaited, now + patience.busy);
        let flight = Flight { frame: frame.to_owned(), shape, starts_up: false, awaited_until, busy_until };
        self.flights.entry(id.to_owned()).insert_entry(flight).into_mut()
    }

    pub(super) fn answer(&mut self, id: &str, streams: bool) {
        if let Some(flight) = self.flights.get_mut(id) {
            let end = Instant::now() + if streams { Duration::ZERO } else { BODY };
            flight.awaited_until = flight.awaited_until.min(end);
            flight.busy_until = flight.busy_until.min(end);
        }
    }

    pub(super) fn end(&mut self, id: &str) {
        let awaited = self.flights.remove(id).is_some_and(|flight| flight.awaited_until > Instant::now());
        self.landed += u64::from(awaited);
    }

    /// When the wait for the requests now in flight runs out.
    pub(super) fn awaited_until(&self) -> Option<Instant> {
        self.flights.values().map(|flight| flight.awaited_until).max()
    }

    /// When the wait runs out for the scripts with which the page loads, if any is in flight.
    pub(super) fn loads_scripts_until(&self) -> Option<Instant> {
        let scripts = self.flights.values().filter(|flight| flight.starts_up);
        scripts.map(|flight| flight.busy_until).max().filter(|&until| until > Instant::now())
    }

    pub(super) fn is_busy(&self) -> bool {
        self.flights.values().any(|flight| flight.busy_until > Instant::now())
    }
}

/// A poll differs from the one before only by the numbers in its query or body: a time, or a cursor.
pub(super) fn hash_shape([method, url, body]: [&str; 3]) -> u64 {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let mut hasher = DefaultHasher::new();
    (method, path).hash(&mut hasher);
    query
        .chars()
        .chain(body.chars())
        .filter(|letter| !letter.is_ascii_digit())
        .for_each(|letter| letter.hash(&mut hasher));
    hasher.finish()
}
