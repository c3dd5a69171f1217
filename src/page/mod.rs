//! Plain data about a page, what it means, and what is done to it. No I/O.

mod action;
mod calendar;
mod composite;
pub(crate) mod date;
mod element;
mod emulation;
mod evidence;
mod gesture;
mod goal;
mod history;
mod key;
mod mention;
mod observation;
mod outline;
mod region;
mod role;
mod space;
pub(crate) mod wording;

pub(crate) use action::{Action, Click, Operation, Side};
pub(crate) use calendar::{Calendar, Day};
pub(crate) use composite::{Composite, CompositeKind, Unit};
#[cfg(test)]
pub(crate) use element::SelectOption;
pub(crate) use element::{Element, Index, NameSource, NodeId, Rect, Scroll};
pub(crate) use emulation::{Device, Emulation, PERMISSIONS};
pub(crate) use evidence::{
    Activity, Download, DownloadState, ElementQuery, Evidence, FieldState, Found, Moment, Position, Request, Wanted,
};
pub(crate) use gesture::Gesture;
pub(crate) use goal::{FileInput, Goal, Input};
pub(crate) use history::{Executed, Outcome};
pub(crate) use key::{Chord, Key, Modifier, Modifiers, PUNCTUATION};
pub(crate) use observation::{Interest, Observation, Selector};
pub(crate) use outline::{Block, Node, NodeKind, Spot};
pub(crate) use role::Role;
pub(crate) use space::ActionSpace;
