//! What a person does to a page, in its picture or in its window.

use serde::Deserialize;

use super::{Click, NodeId};

/// It may hold a password, so it is not `Debug`.
#[derive(Clone, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Gesture {
    Press {
        node: NodeId,
        click: Click,
        holding: Option<String>,
    },
    Drag {
        node: NodeId,
        to: NodeId,
    },
    /// All that the field is to hold.
    Type {
        node: NodeId,
        text: String,
        secret: bool,
    },
    /// All the chosen options of a native select.
    Choose {
        node: NodeId,
        labels: Vec<String>,
    },
    Key {
        node: Option<NodeId>,
        keys: String,
    },
    Back,
    Reload,
}

impl Gesture {
    pub(crate) fn node(&self) -> Option<NodeId> {
        match self {
            Self::Press { node, .. }
            | Self::Drag { node, .. }
            | Self::Type { node, .. }
            | Self::Choose { node, .. } => Some(*node),
            Self::Key { node, .. } => *node,
            Self::Back | Self::Reload => None,
        }
    }
}
