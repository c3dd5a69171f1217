//! Gathers what checks need from every visible frame.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::context::{Context, FRAME_LIMIT, explain};
use super::error::BrowserError;
use super::world::World;
use crate::page::{Evidence, FieldState, Found, Moment, Position, Wanted};

/// Checks are retried, so a read for them waits for requests only briefly, and says so if that was not enough.
const PATIENCE: Duration = Duration::from_millis(250);
const ERROR_PAGE: &str = "chrome-error:";

#[derive(Deserialize)]
pub(super) struct Gathered {
    url: String,
    status: Option<u16>,
    blank: bool,
    title: String,
    pub text_written: String,
    text_shown: String,
    /// What the page draws besides its text: placeholders, and the options of lists.
    pub drawn: String,
    pub fields: Vec<FieldState>,
    elements: Vec<Result<Vec<Found>, String>>,
    frames: Vec<Child>,
    settled: bool,
    #[serde(default)]
    retrying: bool,
    #[serde(skip)]
    host: Host,
}

/// Where a frame lies in the page.
#[derive(Clone)]
struct Host {
    /// See `Position::path`.
    path: Vec<usize>,
    corner: (f64, f64),
    scale: f64,
}

impl Default for Host {
    fn default() -> Self {
        Self { path: Vec::new(), corner: (0.0, 0.0), scale: 1.0 }
    }
}

impl Host {
    fn of(&self, child: &Child) -> Self {
        let [x, y, ..] = self.outside([child.x, child.y, 0.0, 0.0]);
        Self { path: [&self.path[..], &[child.number]].concat(), corner: (x, y), scale: self.scale * child.scale }
    }

    fn outside(&self, rect: [f64; 4]) -> [f64; 4] {
        let [x, y, width, height] = rect.map(|length| length * self.scale);
        [self.corner.0 + x, self.corner.1 + y, width, height]
    }

    fn place(&self, position: Position) -> Position {
        Position { path: [&self.path[..], &position.path].concat(), ..position }
    }
}

#[derive(Deserialize)]
struct SentMoment {
    cause: f64,
    failure: bool,
    page: Gathered,
}

#[derive(Deserialize)]
struct Child {
    id: u64,
    address: String,
    number: usize,
    x: f64,
    y: f64,
    scale: f64,
}

impl Wanted {
    pub(super) fn request(&self) -> Value {
        json!({ "text": self.text, "fields": self.fields, "elements": self.elements, "blank": self.blank, "watch": self.settled })
    }

    /// With nothing of its frames' content yet.
    fn evidence(&self, top: &Gathered) -> Evidence {
        Evidence {
            url: top.url.clone(),
            title: top.title.clone(),
            status: top.status,
            blank: true,
            elements: self.elements.iter().map(|query| (query.clone(), Ok(Vec::new()))).collect(),
            settled: true,
            ..Evidence::default()
        }
    }
}

impl Context {
    /// From now on, a frame that is acted on reads this of itself when a write fails: see [`Self::moments`].
    pub(crate) fn foresee(&mut self, wanted: Wanted) {
        self.foreseen = Wanted { blank: false, ..wanted };
    }

    /// In order, since [`Self::forget_failed_writes`]. Makes no call.
    pub(crate) fn moments(&self) -> Vec<Moment> {
        let moment = |sent: &String| {
            let SentMoment { cause, failure, page } = serde_json::from_str(sent).ok()?;
            let mut evidence = self.foreseen.evidence(&page);
            merge(&mut evidence, page);
            Some(Moment { cause, failure, evidence })
        };
        self.tabs.read(|state| state.writes.moments.iter().filter_map(moment).collect())
    }

    pub(crate) async fn evidence(&mut self, wanted: &Wanted) -> Result<Evidence, BrowserError> {
        let request = wanted.request();
        let patience = if wanted.settled { PATIENCE } else { Duration::ZERO };
        // A slow request may end just after the page was read, too late for its answer to be in the evidence.
        let settled = self.tabs.read(|state| !state.is_busy());
        let (world, top) = self.read_settled::<Gathered>("gather", request.clone(), patience).await?;
        let mut evidence = Evidence { settled, ..wanted.evidence(&top) };
        let frames = self.gather_frames(&world, top, request, &mut evidence.unread_frames).await;
        for (_, frame) in frames {
            merge(&mut evidence, frame);
        }
        self.collect_downloads().await;
        self.tabs.read(|state| {
            evidence.clipboard =
                state.clipboard.get("text/plain").and_then(Value::as_str).unwrap_or_default().to_owned();
            evidence.tabs = state.tabs.len();
            evidence.settled &= !state.is_busy() && state.top_world() == Some(&world);
            evidence.activity = state.activity.clone();
            let failed = state.current().and_then(|tab| Some((tab.unreachable.as_ref()?, explain(&tab.failure))));
            if failed.is_some() {
                // Chromium's own page stands for an error status that came with no body.
                evidence.status = state.status;
            }
            evidence.unread_frames.extend(failed.map(|(url, cause)| format!("{url}: {cause}")));
        });
        Ok(evidence)
    }

    /// The top frame's read, then those of all visible frames in it.
    pub(super) async fn gather_frames(
        &mut self,
        world: &World,
        top: Gathered,
        mut request: Value,
        unread: &mut Vec<String>,
    ) -> Vec<(World, Gathered)> {
        request["frames"] = Value::Null;
        let (mut gathered, mut queue) = (Vec::new(), std::collections::VecDeque::from([(world.clone(), top)]));
        while let Some((parent, read)) = queue.pop_front() {
            for child in &read.frames {
                match self.gather_child(&parent, child.id, request.clone()).await {
                    Some((world, inner)) => queue.push_back((world, Gathered { host: read.host.of(child), ..inner })),
                    None => unread.push(child.address.clone()),
                }
            }
            gathered.push((parent, read));
        }
        gathered
    }

    async fn gather_child(&mut self, parent: &World, node: u64, request: Value) -> Option<(World, Gathered)> {
        let world = self.world_in(parent, node).await?;
        let read: Gathered = self.tabs.run_within(FRAME_LIMIT, &world, "gather", request).await.ok()?;
        (!read.url.starts_with(ERROR_PAGE)).then_some((world, read))
    }
}

fn merge(evidence: &mut Evidence, frame: Gathered) {
    for (all, text) in [(&mut evidence.text_written, frame.text_written), (&mut evidence.text_shown, frame.text_shown)]
    {
        if !all.is_empty() {
            all.push('\n');
        }
        all.push_str(&text);
    }
    let host = &frame.host;
    evidence
        .fields
        .extend(frame.fields.into_iter().map(|field| FieldState { position: host.place(field.position), ..field }));
    evidence.settled &= frame.settled;
    evidence.blank &= frame.blank;
    evidence.retrying |= frame.retrying;
    for ((_, all), found) in evidence.elements.iter_mut().zip(frame.elements) {
        match (all.as_mut(), found) {
            (Ok(all), Ok(found)) => {
                let placed = |found: Found| Found {
                    position: host.place(found.position),
                    rect: host.outside(found.rect),
                    ..found
                };
                all.extend(found.into_iter().map(placed));
                all.sort_by(|a, b| a.position.cmp(&b.position));
            }
            (_, Err(refusal)) => *all = Err(refusal),
            (Err(_), Ok(_)) => {}
        }
    }
}
