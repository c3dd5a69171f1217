//! Plain data about a page and what is done to it. No I/O.

mod action;
mod element;
mod evidence;
mod goal;
mod history;
mod observation;
mod outline;
mod space;

pub(crate) use action::{Action, Key, Operation};
#[cfg(test)]
pub(crate) use element::Choice as SelectOption;
pub(crate) use element::{Element, Index, NameSource, NodeId, Rect, Scroll};
pub(crate) use evidence::{Activity, ElementQuery, Evidence, FieldState, Found, Moment, Request, Wanted};
pub(crate) use goal::{FileInput, Goal, Input};
pub(crate) use history::{Executed, Outcome};
pub(crate) use observation::Observation;
pub(crate) use outline::{Block, Node, NodeKind};
pub(crate) use space::ActionSpace;
