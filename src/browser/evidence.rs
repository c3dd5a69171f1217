//! Gathers what checks need from every visible frame.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::BrowserError;
use super::context::{Context, FRAME_LIMIT, explain};
use super::state::World;
use crate::page::{Evidence, FieldState, Found, Wanted};

/// Checks are retried, so a read for them waits for requests only briefly, and says so if that was not enough.
const PATIENCE: Duration = Duration::from_millis(250);
const ERROR_PAGE: &str = "chrome-error:";

#[derive(Deserialize)]
struct Gathered {
    url: String,
    title: String,
    text_written: String,
    text_shown: String,
    /// What the page draws besides its text: placeholders, and the options of lists.
    drawn: String,
    fields: Vec<FieldState>,
    elements: Vec<Result<Vec<Found>, String>>,
    frames: Vec<Child>,
    settled: bool,
}

#[derive(Deserialize)]
struct Child {
    id: u64,
    address: String,
}

impl Context {
    pub(crate) async fn evidence(&mut self, wanted: &Wanted) -> Result<Evidence, BrowserError> {
        let queries: Vec<Value> =
            wanted.elements.iter().map(|query| json!({ "role": query.role, "css": query.css })).collect();
        let request =
            json!({ "text": wanted.text, "fields": wanted.fields, "elements": queries, "watch": wanted.settled });
        let patience = if wanted.settled { PATIENCE } else { Duration::ZERO };
        // A slow request may end just after the page was read, too late for its answer to be in the evidence.
        let settled = self.tabs.read(|state| !state.is_busy());
        let (world, top) = self.read_settled::<Gathered>("gather", request.clone(), patience).await?;
        let mut evidence = Evidence {
            url: top.url.clone(),
            title: top.title.clone(),
            elements: vec![Ok(Vec::new()); queries.len()],
            settled,
            ..Evidence::default()
        };
        let frames = self.gather_frames(&world, top, request, &mut evidence.unread_frames).await;
        for frame in frames {
            merge(&mut evidence, frame);
        }
        self.tabs.read(|state| {
            evidence.settled &= !state.is_busy() && state.top_world() == Some(&world);
            evidence.activity = state.activity.clone();
            let failed = state.current().and_then(|tab| Some((tab.unreachable.as_ref()?, explain(&tab.failure))));
            evidence.unread_frames.extend(failed.map(|(url, cause)| format!("{url}: {cause}")));
        });
        Ok(evidence)
    }

    /// The top frame's read, then those of all visible frames in it.
    async fn gather_frames(
        &mut self,
        world: &World,
        top: Gathered,
        mut request: Value,
        unread: &mut Vec<String>,
    ) -> Vec<Gathered> {
        request["frames"] = Value::Null;
        let (mut gathered, mut queue) = (Vec::new(), std::collections::VecDeque::from([(world.clone(), top)]));
        while let Some((parent, read)) = queue.pop_front() {
            for child in &read.frames {
                match self.gather_child(&parent, child.id, request.clone()).await {
                    Some(found) => queue.push_back(found),
                    None => unread.push(child.address.clone()),
                }
            }
            gathered.push(read);
        }
        gathered
    }

    async fn gather_child(&mut self, parent: &World, node: u64, request: Value) -> Option<(World, Gathered)> {
        let world = self.world_in(parent, node).await?;
        let read: Gathered = self.tabs.run_within(FRAME_LIMIT, &world, "gather", request).await.ok()?;
        (!read.url.starts_with(ERROR_PAGE)).then_some((world, read))
    }

    /// Whether a screenshot could give a secret away. A frame that cannot be read might.
    pub(super) async fn may_show_secret(&mut self) -> Result<bool, BrowserError> {
        let redactor = self.tabs.options.redactor.clone();
        if redactor.longest() == 0 {
            return Ok(false);
        }
        let request = json!({ "text": true, "fields": true, "elements": [], "drawn": true, "frames": null });
        let world = self.tabs.top().await?;
        let top = self.tabs.run_within(FRAME_LIMIT, &world, "gather", request.clone()).await?;
        let mut unread = Vec::new();
        let frames = self.gather_frames(&world, top, request, &mut unread).await;
        let shows = |frame: &Gathered| {
            let values = frame.fields.iter().filter(|field| !field.password).filter_map(|field| field.value.as_ref());
            // Joined, since a code may have a box for each character.
            let values: String = values.map(String::as_str).collect();
            [&frame.text_written, &frame.drawn, &values].into_iter().any(|text| redactor.finds(text))
                || redactor.finds(&frame.text_written.replace('\n', " "))
                || redactor.finds(&frame.text_written.replace('\n', ""))
        };
        Ok(!unread.is_empty() || frames.iter().any(shows))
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
    evidence.fields.extend(frame.fields);
    evidence.settled &= frame.settled;
    for (all, found) in evidence.elements.iter_mut().zip(frame.elements) {
        match (all.as_mut(), found) {
            (Ok(all), Ok(found)) => {
                let offset = all.len();
                all.extend(
                    found.into_iter().map(|found| Found { inside: found.inside.map(|at| at + offset), ..found }),
                );
            }
            (_, Err(refusal)) => *all = Err(refusal),
            (Err(_), Ok(_)) => {}
        }
    }
}
