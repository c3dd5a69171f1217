//! What the recorder's page is told. Every string is redacted.

use serde::Serialize;

use super::hand::Mode;
use crate::event::PageLog;
use crate::inspect::board::Screenshot;
use crate::page::{Element, NodeId, Observation, Rect};

#[derive(Default, Serialize)]
pub(super) struct RecorderState {
    /// As the command line has it.
    pub file: Option<String>,
    pub viewport: (u32, u32),
    /// The browser's window is listened to.
    pub window: bool,
    pub mode: Mode,
    pub busy: Option<Work>,
    pub page: Option<Picture>,
    pub entries: Vec<EntryRow>,
    /// How many of them, from the first, the page has been through. New ones go after these.
    pub done: usize,
    /// They have been edited since.
    pub stale: bool,
    pub suggestions: Vec<String>,
    /// The variables that a run will need, for the passwords that were typed.
    pub secrets: Vec<String>,
    pub yaml: String,
    pub proof: Option<Proof>,
    pub log: PageLog,
    pub problem: Option<String>,
    pub remark: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Work {
    Opening,
    Replaying,
    Acting,
    Checking,
    Proving,
    Auditing,
}

#[derive(Serialize)]
pub(super) struct EntryRow {
    pub text: String,
    pub check: bool,
}

/// What a fresh run made of the saved file.
#[derive(Clone, Default, Serialize)]
pub(super) struct Proof {
    pub path: String,
    pub passed: bool,
    /// The run was an audit.
    pub audited: bool,
    /// The checks that an audit advises.
    pub advised: Vec<String>,
    pub details: Vec<String>,
}

#[derive(Clone, Serialize)]
pub(super) struct Picture {
    url: String,
    title: String,
    pub screenshot: Option<Screenshot>,
    spots: Vec<Hotspot>,
}

/// A control or a text that is in view and within reach.
#[derive(Clone, Serialize)]
struct Hotspot {
    node: NodeId,
    name: String,
    rect: Rect,
    is_text: bool,
    /// How many popups and the like it is in.
    layer: usize,
    field: Option<InputKind>,
}

/// What stands in for a field in the picture.
#[derive(Clone, Serialize)]
struct InputKind {
    /// `select`, `textarea`, or the `type` of an `input`.
    kind: String,
    value: String,
    min: String,
    max: String,
    multiple: bool,
    options: Vec<(String, bool)>,
}

impl Picture {
    pub(super) fn new(page: &Observation, screenshot: Option<Screenshot>) -> Self {
        let hotspot = |at: usize| {
            let (node, control) = (&page.outline[at], page.control_at(at));
            let reachable =
                node.in_view && !node.behind && control.map_or(page.is_text(at), |control| !control.covered);
            reachable.then(|| Hotspot {
                node: node.id,
                name: Some(page.words(at)).filter(|name| !name.is_empty()).unwrap_or(node.role.name()).to_owned(),
                rect: node.rect,
                is_text: control.is_none(),
                layer: page.lineage(at).filter(|&around| page.outline[around].floats).count(),
                field: control.and_then(InputKind::of),
            })
        };
        let spots = (1..page.outline.len()).filter_map(hotspot).collect();
        Self { url: page.url.clone(), title: page.title.clone(), screenshot, spots }
    }
}

impl InputKind {
    fn of(field: &Element) -> Option<Self> {
        let kind = match field.kind.as_str() {
            _ if field.disabled => return None,
            "select" => "select",
            _ if !field.editable => return None,
            "textarea" | "contenteditable" | "editor" => "textarea",
            kind if field.is_password() || field.has_native_picker() => kind,
            _ => "text",
        };
        let options = field.options.iter().filter(|option| !option.disabled || option.selected);
        Some(Self {
            kind: kind.to_owned(),
            value: field.value.clone().filter(|_| field.typed || !field.has_face).unwrap_or_default(),
            min: field.bounds.min.clone(),
            max: field.bounds.max.clone(),
            multiple: field.multiple,
            options: options.map(|option| (option.label.clone(), option.selected)).collect(),
        })
    }
}
