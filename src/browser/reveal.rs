//! Scrolls to a target ahead of its action, so that a picture of the decision shows it.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::context::{Context, FRAME_LIMIT};
use super::error::Interruption;
use super::observe::join_id;
use crate::page::{Element, NodeId, Rect};

/// The nodes of the last observation that have moved since. Cheap to clone.
#[derive(Clone, Default)]
pub(crate) struct Scrolled(Arc<HashMap<NodeId, Shift>>);

#[derive(Clone, Copy, Deserialize)]
struct Shift {
    x: f32,
    y: f32,
    in_view: bool,
}

impl Scrolled {
    /// Its rectangle, and whether that is in view.
    pub(crate) fn place_of(&self, Element { id, rect, in_view, .. }: &Element) -> (Rect, bool) {
        let moved = |shift: &Shift| (Rect { x: rect.x + shift.x, y: rect.y + shift.y, ..*rect }, shift.in_view);
        self.0.get(id).map_or((*rect, *in_view), moved)
    }
}

impl Context {
    /// The page is not read again, so the guards still compare it with what was decided on.
    pub(crate) async fn reveal(&self, element: &Element) -> Result<Scrolled, Interruption> {
        self.run_on::<()>(self.locate(element)?, "reveal", json!({})).await?;
        let mut shifts: HashMap<NodeId, Shift> = HashMap::new();
        for frame in &self.frames {
            let owner = frame.owner.map(|(parent, node)| join_id(&self.frames[parent].world, NodeId(node)));
            let outer = owner.and_then(|owner| shifts.get(&owner).copied());
            let outer = outer.unwrap_or(Shift { x: 0.0, y: 0.0, in_view: true });
            let own = self.tabs.run_within::<Vec<(NodeId, Shift)>>(FRAME_LIMIT, &frame.world, "shifts", Value::Null);
            shifts.extend(own.await.unwrap_or_default().into_iter().map(|(id, Shift { x, y, in_view })| {
                (join_id(&frame.world, id), Shift { x: x + outer.x, y: y + outer.y, in_view: in_view && outer.in_view })
            }));
        }
        Ok(Scrolled(Arc::new(shifts)))
    }
}
