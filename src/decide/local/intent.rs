//! What a clause asks for.

use super::target::{Scope, Target};
use crate::page::{Chord, Modifiers, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Click,
    /// Get to it: nothing to do if it is open already.
    Open,
    Expand,
    Collapse,
    Hover,
    DoubleClick,
    RightClick,
    Focus,
    Holding(Modifiers),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manner {
    Type,
    Choose,
    /// Whichever the field allows.
    Set,
}

#[derive(Clone, Debug)]
pub(super) struct Value {
    /// What to type; `None` where the words describe a value and are not one: "the Design category".
    pub text: Option<String>,
    /// What to choose.
    pub option: Target,
}

impl Value {
    pub(super) fn exactly(text: &str) -> Self {
        Self { text: Some(text.to_owned()), option: Target::called(text) }
    }
}

/// A place in a field's text.
#[derive(Clone, Debug)]
pub(super) enum Part {
    Start,
    End,
    Text(String),
}

#[derive(Clone, Debug)]
pub(super) enum Intent {
    Point {
        target: Target,
        gesture: Gesture,
    },
    /// A verb that is a control's name, at the thing that it is done to: "delete Cedar".
    Command {
        control: Target,
        object: Target,
    },
    Set {
        field: Option<Target>,
        value: Value,
        manner: Manner,
    },
    /// Put the text at that place, and keep the rest.
    Amend {
        field: Option<Target>,
        part: Part,
        text: String,
    },
    /// `None` flips it.
    Toggle {
        target: Target,
        on: Option<bool>,
    },
    Key(Chord),
    Drag {
        source: Target,
        side: Side,
        destination: Target,
    },
    Reload,
    Search {
        field: Option<Target>,
        query: String,
    },
    LogIn {
        user: Option<String>,
        password: Option<String>,
    },
    /// The settings of a search form of several fields.
    Inquire(Vec<Intent>),
    /// Put the task's inputs in their fields.
    Fill(Target),
    /// Make a new thing, of this name if it has one.
    Create {
        thing: Target,
        name: Option<String>,
    },
    Rename {
        thing: Target,
        name: String,
    },
    Upload {
        field: Option<Target>,
        file: String,
    },
    /// Send the form that was last filled in.
    Submit,
    /// From here on, what is filled in is to be sent.
    Commit,
    Confirm,
    Close(Target),
    Back,
    Scroll {
        down: bool,
        to_end: bool,
    },
    /// Find it, so that later clauses can say "it".
    Locate(Target),
    /// A preface names it, so that later clauses can say "it".
    Mention(Target),
    /// Wait until it shows, or with `None` until the page is quiet.
    Await(Option<Target>),
    /// Wait until this text no longer shows.
    AwaitGone(String),
    /// "Don't send it": nothing is sent that the goal does not ask for.
    Refrain,
    /// Readings that are chosen among only when their turn has come, each with its prior.
    Either(Vec<(f32, Vec<Intent>)>),
    /// The clause only says when or how.
    Nothing,
    /// The clause cannot be followed, for this reason.
    Unclear(&'static str),
}

impl Intent {
    /// What it looks for on the page.
    pub(super) fn target(&self) -> Option<&Target> {
        match self {
            Self::Point { target, .. }
            | Self::Toggle { target, .. }
            | Self::Locate(target)
            | Self::Close(target)
            | Self::Fill(target) => Some(target),
            Self::Command { control, .. } => Some(control),
            Self::Set { field, value, .. } => field.as_ref().or(Some(&value.option)),
            Self::Create { thing, .. } | Self::Rename { thing, .. } => Some(thing),
            Self::Search { field, .. }
            | Self::Amend { field, .. }
            | Self::Upload { field, .. }
            | Self::Await(field) => field.as_ref(),
            _ => None,
        }
    }

    /// How many of a clause's joints lie in names that the page must bear out. A reading that leaves one
    /// elsewhere could swallow the clause after it.
    pub(super) fn keep_joints(&mut self) -> usize {
        match self {
            Self::Point { target, .. }
            | Self::Toggle { target, .. }
            | Self::Locate(target)
            | Self::Rename { thing: target, .. } => target.keep_joints(),
            Self::Command { control, object } => control.keep_joints() + object.keep_joints(),
            Self::Set { field, value, .. } => {
                field.as_mut().map_or(0, Target::keep_joints)
                    + if value.text.is_none() { value.option.keep_joints() } else { 0 }
            }
            _ => 0,
        }
    }

    pub(super) fn guessed(self, guessed: bool) -> Self {
        match self {
            Self::Point { target, gesture } => Self::Point { target: Target { guessed, ..target }, gesture },
            Self::Command { control, object } => Self::Command { control, object: Target { guessed, ..object } },
            other => other,
        }
    }

    pub(super) fn within(self, scopes: &[Scope]) -> Self {
        match self {
            Self::Point { target, gesture } => Self::Point { target: target.within(scopes), gesture },
            Self::Command { control, object } => Self::Command { control, object: object.within(scopes) },
            Self::Toggle { target, on } => Self::Toggle { target: target.within(scopes), on },
            Self::Set { field: Some(field), value, manner } => {
                Self::Set { field: Some(field.within(scopes)), value, manner }
            }
            Self::Set { field: None, value, manner: Manner::Choose } => Self::Set {
                field: None,
                value: Value { option: value.option.within(scopes), ..value },
                manner: Manner::Choose,
            },
            Self::Set { field: None, value, manner } => {
                Self::Set { field: Some(Target::kind("field").within(scopes)), value, manner }
            }
            other => other,
        }
    }
}
