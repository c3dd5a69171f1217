//! Whether a screenshot could give a secret away.

use std::collections::{HashMap, HashSet};

use chromiumoxide::cdp::browser_protocol::dom_snapshot::CaptureSnapshotParams;
use serde::Deserialize;
use serde_json::json;

use super::context::{Context, FRAME_LIMIT};
use super::error::BrowserError;
use super::evidence::Gathered;

/// Of Chromium's snapshot, in which every string is a place in `strings`, or -1.
#[derive(Deserialize)]
struct DomSnapshot {
    documents: Vec<SnapshotDocument>,
    strings: Vec<String>,
}

#[derive(Deserialize)]
struct SnapshotDocument {
    nodes: SnapshotNodes,
    layout: SnapshotLayout,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SnapshotNodes {
    parent_index: Vec<i64>,
    shadow_root_type: SparseStrings,
    input_value: SparseStrings,
    text_value: SparseStrings,
    attributes: Vec<Vec<i64>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SnapshotLayout {
    node_index: Vec<usize>,
    text: Vec<i64>,
}

#[derive(Default, Deserialize)]
struct SparseStrings {
    index: Vec<usize>,
    value: Vec<i64>,
}

impl SparseStrings {
    fn entries(&self) -> impl Iterator<Item = (usize, i64)> {
        self.index.iter().copied().zip(self.value.iter().copied())
    }
}

impl DomSnapshot {
    fn string(&self, place: i64) -> &str {
        usize::try_from(place).ok().and_then(|place| self.strings.get(place)).map_or("", String::as_str)
    }

    /// The text, values and placeholders that are laid out inside closed shadow roots.
    fn closed_text(&self) -> String {
        let mut text = String::new();
        for SnapshotDocument { nodes, layout } in &self.documents {
            let types = nodes.shadow_root_type.entries();
            let mut closed: HashSet<usize> =
                types.filter(|(_, kind)| self.string(*kind) == "closed").map(|(node, _)| node).collect();
            // A parent comes before its children, and an open root may lie in a closed one.
            for (node, &parent) in nodes.parent_index.iter().enumerate() {
                if usize::try_from(parent).is_ok_and(|parent| closed.contains(&parent)) {
                    closed.insert(node);
                }
            }
            let values: HashMap<usize, i64> = nodes.input_value.entries().chain(nodes.text_value.entries()).collect();
            for (node, &words) in layout.node_index.iter().zip(&layout.text).filter(|(node, _)| closed.contains(node)) {
                let attribute = |name: &str| {
                    let mut pairs = nodes.attributes.get(*node).into_iter().flat_map(|all| all.chunks_exact(2));
                    pairs.find(|pair| self.string(pair[0]) == name).map_or("", |pair| self.string(pair[1]))
                };
                let value = values.get(node).filter(|_| !attribute("type").eq_ignore_ascii_case("password"));
                text.extend([
                    self.string(words),
                    value.map_or("", |&value| self.string(value)),
                    attribute("placeholder"),
                ]);
            }
        }
        text
    }
}

impl Context {
    /// A frame that cannot be read might show one.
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
        let shows = |(_, frame): &(_, Gathered)| {
            let values = frame.fields.iter().filter(|field| !field.password).filter_map(|field| field.value.as_ref());
            // Joined, since a code may have a box for each character.
            let values: String = values.map(String::as_str).collect();
            [&frame.text_written, &frame.drawn, &values].into_iter().any(|text| redactor.finds(text))
                || redactor.finds(&frame.text_written.replace('\n', " "))
                || redactor.finds(&frame.text_written.replace('\n', ""))
        };
        if !unread.is_empty() || frames.iter().any(shows) {
            return Ok(true);
        }
        // A closed root that the markup declares is out of every script's reach, but not out of the browser's.
        for session in frames.iter().map(|(world, _)| &world.session).collect::<HashSet<_>>() {
            // The list of styles is required, and an empty one would be left out.
            let capture = CaptureSnapshotParams::new(vec!["display".to_owned()]);
            let reply = self.tabs.answer(self.tabs.send(session, capture), FRAME_LIMIT).await;
            let snapshot = reply.ok().and_then(|reply| serde_json::from_value::<DomSnapshot>(reply).ok());
            if snapshot.is_none_or(|snapshot| redactor.finds(&snapshot.closed_text())) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
