//! Steps as sentences. Their texts are printed as they are, so a placeholder must be escaped before.

use std::fmt::{self, Display, Formatter};

use super::{Clue, Locator, Noun, Ordinal, Place, Step, Thing};
use crate::page::{Click, Role};

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

impl Display for Ordinal {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Last => f.write_str("last"),
            Self::Nth(nth @ 1..=3) => f.write_str(["first", "second", "third"][nth - 1]),
            Self::Nth(nth) if (11..=13).contains(&(nth % 100)) => write!(f, "{nth}th"),
            Self::Nth(nth) => write!(f, "{nth}{}", ["th", "st", "nd", "rd"].get(nth % 10).unwrap_or(&"th")),
        }
    }
}

impl Display for Thing {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.ordinal.iter().try_for_each(|ordinal| write!(f, "{ordinal} "))?;
        f.write_str(self.noun.word())?;
        let Some(name) = &self.name else { return Ok(()) };
        write!(f, " {}{}", if name.containing { "containing " } else { "" }, quoted(&name.text))
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (word, text) = match self {
            Self::In(thing) => return write!(f, "in {thing}"),
            Self::Under(text) | Self::Clue(Clue::Under, text) => ("under", text),
            Self::Clue(Clue::Beside, text) => ("beside", text),
            Self::Clue(Clue::Within, text) => ("within", text),
            Self::Clue(Clue::After, text) => ("after", text),
            Self::Clue(Clue::Href, text) => ("to", text),
            Self::Clue(Clue::Hint, text) => ("marked", text),
            Self::Clue(Clue::Dialog, title) => return write!(f, "in {}", Thing::new(Noun::Role(Role::Dialog), title)),
            Self::Clue(Clue::Frame, title) => return write!(f, "in {}", Thing::new(Noun::Frame, title)),
            Self::Clue(Clue::Twins | Clue::Single, _) => return Ok(()),
        };
        write!(f, "{word} {}", quoted(text))
    }
}

impl Display for Locator {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.thing)?;
        self.places
            .iter()
            .map(Place::to_string)
            .filter(|place| !place.is_empty())
            .try_for_each(|place| write!(f, " {place}"))
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&sentence(self, None))
    }
}

/// `it` is the nearest condition around the step.
fn sentence(step: &Step, it: Option<&Locator>) -> String {
    let said = |target: &Locator| {
        let Some(it) = it else { return target.to_string() };
        let inside: Vec<Place> =
            std::iter::once(Place::In(it.thing.clone())).chain(it.places.iter().cloned()).collect();
        match target.places.strip_suffix(&inside[..]) {
            _ if target == it => "it".to_owned(),
            Some(own) => format!("{} in it", Locator { thing: target.thing.clone(), places: own.to_vec() }),
            None => target.to_string(),
        }
    };
    match step {
        Step::Click { click, target, holding } => {
            let verb = match click {
                Click::Single => "Click",
                Click::Double => "Double-click",
                Click::Right => "Right-click",
            };
            let holding = holding.as_ref().map(|keys| format!(" holding {}", quoted(keys))).unwrap_or_default();
            format!("{verb} {}{holding}", said(target))
        }
        Step::Hover(target) => format!("Hover over {}", said(target)),
        Step::Focus(target) => format!("Focus {}", said(target)),
        Step::ScrollTo(target) => format!("Scroll to {}", said(target)),
        Step::Type { text, target } => format!("Type {} into {}", quoted(text), said(target)),
        Step::Clear(target) => format!("Clear {}", said(target)),
        Step::Set { target, values } => {
            format!(
                "Set {} to {}",
                said(target),
                values.iter().map(|value| quoted(value)).collect::<Vec<_>>().join(", ")
            )
        }
        Step::Tick { target, on } => format!("{} {}", if *on { "Tick" } else { "Untick" }, said(target)),
        Step::Expand { target, open } => format!("{} {}", if *open { "Expand" } else { "Collapse" }, said(target)),
        Step::Press { keys, target: None } => format!("Press {}", quoted(keys)),
        Step::Press { keys, target: Some(target) } => format!("Press {} in {}", quoted(keys), said(target)),
        Step::Upload { file, target } => format!("Upload {} to {}", quoted(file), said(target)),
        Step::Drag { source, side, destination } => {
            format!("Drag {} {} {}", said(source), side.word(), said(destination))
        }
        Step::WaitFor(target) => format!("Wait for {}", said(target)),
        Step::WaitUntilGone(target) => format!("Wait until {} is gone", said(target)),
        Step::GoBack => "Go back".to_owned(),
        Step::Reload => "Reload".to_owned(),
        Step::If { condition, then } => {
            let then = sentence(then, Some(condition));
            format!("If {} appears, {}{}", said(condition), then[..1].to_lowercase(), &then[1..])
        }
    }
}
