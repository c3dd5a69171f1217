//! Steps and locators, a type for each rule of the grammar in `docs/steps.md`. `V` is what stands in quotes.

use crate::page::{Click, Role, Side};

/// One sentence. `T` is how it points at things: by locators, or once those are resolved by spots of a page.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step<V = String, T = Locator<V>> {
    Click {
        click: Click,
        target: T,
        holding: Option<V>,
    },
    Hover(T),
    Focus(T),
    ScrollTo(T),
    Type {
        text: V,
        target: T,
    },
    Clear(T),
    Set {
        target: T,
        values: Vec<V>,
    },
    /// `Untick` is off.
    Tick {
        target: T,
        on: bool,
    },
    /// `Collapse` is not open.
    Expand {
        target: T,
        open: bool,
    },
    Press {
        keys: V,
        target: Option<T>,
    },
    Upload {
        file: V,
        target: T,
    },
    Drag {
        source: T,
        side: Side,
        destination: T,
    },
    WaitFor(T),
    WaitUntilGone(T),
    GoBack,
    Reload,
    /// Where `then` says `it`, it holds a copy of the condition.
    If {
        condition: T,
        then: Box<Self>,
    },
}

/// The grammar's `T`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Locator<V = String> {
    pub thing: Thing<V>,
    /// Each lies within the next.
    pub places: Vec<Place<V>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Thing<V = String> {
    pub ordinal: Option<Ordinal>,
    pub noun: Noun,
    /// Of `css` and `testid`, the selector and the id.
    pub name: Option<Name<V>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ordinal {
    /// From 1.
    Nth(usize),
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Noun {
    Role(Role),
    Field,
    Control,
    Frame,
    Item,
    Text,
    Css,
    TestId,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name<V = String> {
    pub containing: bool,
    pub text: V,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place<V = String> {
    In(Thing<V>),
    Under(V),
    /// Only a lock file of version 1 has these. No sentence says them.
    Clue(Clue, V),
}

/// What a lock file of version 1 says of a control's surroundings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clue {
    /// In the smallest box around the control that has any text.
    Beside,
    /// In the control's own row, item, card or section.
    Within,
    /// A heading, label, column or landmark that the control falls under.
    Under,
    /// The phrase just before the control.
    After,
    Href,
    Hint,
    /// The title of its dialog, empty if that has none. Without this clue it is in no dialog.
    Dialog,
    /// The same for its frame.
    Frame,
    /// Each such locator ends in one of these two. Its form has this submit button several times, and any will do.
    Twins,
    Single,
}

impl Noun {
    const OURS: [(Self, &str); 7] = [
        (Self::Field, "field"),
        (Self::Control, "control"),
        (Self::Frame, "frame"),
        (Self::Item, "item"),
        (Self::Text, "text"),
        (Self::Css, "css"),
        (Self::TestId, "testid"),
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let roles = Role::ALL.iter().copied().filter(|role| role.is_aria()).map(Self::Role);
        Self::OURS.into_iter().map(|(noun, _)| noun).chain(roles)
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Role(role) => role.name(),
            _ => Self::OURS.iter().find(|(noun, _)| *noun == self).map_or("", |(_, word)| word),
        }
    }

    pub(crate) fn needs_name(self) -> bool {
        matches!(self, Self::Text | Self::Css | Self::TestId)
    }
}

impl Thing {
    /// An empty name is none.
    pub(crate) fn new(noun: Noun, name: &str) -> Self {
        let name = (!name.is_empty()).then(|| Name { containing: false, text: name.to_owned() });
        Self { ordinal: None, noun, name }
    }
}

/// What a quoted text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// It is compared with the page.
    Name,
    Selector,
    /// It is typed, or chosen.
    Value,
    Keys,
    Modifiers,
    File,
}

type Convert<'a, V, W> = &'a mut dyn FnMut(&V, Slot) -> W;
type ConvertTarget<'a, T, V, W, U> = &'a mut dyn FnMut(T, Convert<'_, V, W>) -> U;

impl<V> Thing<V> {
    fn map<W>(&self, to: Convert<'_, V, W>) -> Thing<W> {
        let slot = if matches!(self.noun, Noun::Css | Noun::TestId) { Slot::Selector } else { Slot::Name };
        let name = self.name.as_ref().map(|name| Name { containing: name.containing, text: to(&name.text, slot) });
        Thing { ordinal: self.ordinal, noun: self.noun, name }
    }
}

impl<V> Locator<V> {
    pub(crate) fn map<W>(&self, to: Convert<'_, V, W>) -> Locator<W> {
        let thing = self.thing.map(to);
        let places = self.places.iter().map(|place| match place {
            Place::In(thing) => Place::In(thing.map(to)),
            Place::Under(heading) => Place::Under(to(heading, Slot::Name)),
            Place::Clue(clue, text) => Place::Clue(*clue, to(text, Slot::Name)),
        });
        Locator { thing, places: places.collect() }
    }

    /// Its own thing, then those of its places.
    pub(crate) fn things(&self) -> impl Iterator<Item = &Thing<V>> {
        let around =
            self.places.iter().filter_map(|place| if let Place::In(thing) = place { Some(thing) } else { None });
        std::iter::once(&self.thing).chain(around)
    }
}

impl<V, T> Step<V, T> {
    pub(crate) fn click(target: T) -> Self {
        Self::Click { click: Click::Single, target, holding: None }
    }

    /// Stops at the first target that fails.
    fn convert<'a, W, U, E>(
        &'a self,
        text: Convert<'_, V, W>,
        to: ConvertTarget<'_, &'a T, V, W, Result<U, E>>,
    ) -> Result<Step<W, U>, E> {
        Ok(match self {
            Self::Click { click, target, holding } => Step::Click {
                click: *click,
                target: to(target, text)?,
                holding: holding.as_ref().map(|keys| text(keys, Slot::Modifiers)),
            },
            Self::Hover(target) => Step::Hover(to(target, text)?),
            Self::Focus(target) => Step::Focus(to(target, text)?),
            Self::ScrollTo(target) => Step::ScrollTo(to(target, text)?),
            Self::Type { text: typed, target } => {
                Step::Type { text: text(typed, Slot::Value), target: to(target, text)? }
            }
            Self::Clear(target) => Step::Clear(to(target, text)?),
            Self::Set { target, values } => Step::Set {
                target: to(target, text)?,
                values: values.iter().map(|value| text(value, Slot::Value)).collect(),
            },
            Self::Tick { target, on } => Step::Tick { target: to(target, text)?, on: *on },
            Self::Expand { target, open } => Step::Expand { target: to(target, text)?, open: *open },
            Self::Press { keys, target } => Step::Press {
                keys: text(keys, Slot::Keys),
                target: target.as_ref().map(|target| to(target, text)).transpose()?,
            },
            Self::Upload { file, target } => Step::Upload { file: text(file, Slot::File), target: to(target, text)? },
            Self::Drag { source, side, destination } => {
                Step::Drag { source: to(source, text)?, side: *side, destination: to(destination, text)? }
            }
            Self::WaitFor(target) => Step::WaitFor(to(target, text)?),
            Self::WaitUntilGone(target) => Step::WaitUntilGone(to(target, text)?),
            Self::GoBack => Step::GoBack,
            Self::Reload => Step::Reload,
            Self::If { condition, then } => {
                Step::If { condition: to(condition, text)?, then: Box::new(then.convert(text, to)?) }
            }
        })
    }
}

impl<V: Clone, T> Step<V, T> {
    pub(crate) fn try_map_targets<'a, U, E>(
        &'a self,
        mut to: impl FnMut(&'a T) -> Result<U, E>,
    ) -> Result<Step<V, U>, E> {
        self.convert(&mut |text, _| text.clone(), &mut |target, _| to(target))
    }

    pub(crate) fn map_targets<'a, U>(&'a self, mut to: impl FnMut(&'a T) -> U) -> Step<V, U> {
        let Ok(step) = self.try_map_targets(|target| Ok::<_, std::convert::Infallible>(to(target)));
        step
    }

    /// In the order of the sentence.
    pub(crate) fn targets(&self) -> Vec<&T> {
        let mut targets = Vec::new();
        self.map_targets(|target| targets.push(target));
        targets
    }

    /// What is done, without its conditions.
    pub(crate) fn core(&self) -> &Self {
        if let Self::If { then, .. } = self { then.core() } else { self }
    }

    /// What it acts on.
    pub(crate) fn target(&self) -> Option<&T> {
        self.core().targets().first().copied()
    }
}

impl<V> Step<V> {
    pub(crate) fn map_texts<W>(&self, mut to: impl FnMut(&V, Slot) -> W) -> Step<W> {
        let Ok(step) = self.convert(&mut to, &mut |locator, to| Ok::<_, std::convert::Infallible>(locator.map(to)));
        step
    }
}
