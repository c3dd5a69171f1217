//! A step as a decider hands it over: with its targets found on the page.

use std::fmt;
use std::sync::Arc;

use super::Step;
use crate::page::{Action, Chord, Click, Element, Key, Observation, Role, Spot};

#[derive(Clone, Debug, Default)]
pub(crate) struct Order {
    /// `None` where nothing on the page is meant: it is gone, or did not appear.
    pub step: Option<Step<String, Spot>>,
    /// The page already is as the step would leave it.
    pub holds: bool,
    /// It is to be written with `If … appears`.
    pub optional: bool,
    /// Its sentence, where the decider has one. Otherwise its targets are described.
    pub said: Option<Step>,
    /// The same with its placeholders, as a file has it.
    pub written: Option<String>,
    pub latitude: Option<Latitude>,
}

/// Given a value and the labels of some options, the place of the one that is meant. The flag says that no more
/// options will be seen.
pub(crate) type Chooser = dyn Fn(&str, &[&str], bool) -> Option<usize> + Send + Sync;

/// What a decider leaves open in a `Set`, because a closed list does not show its options. The step is written down
/// with what was in fact chosen.
#[derive(Clone, Default)]
pub(crate) struct Latitude {
    pub chooser: Option<Arc<Chooser>>,
    /// To type where the field turns out to have no such option and no calendar.
    pub free_text: Option<String>,
    /// The value as a path, should the list be a cascade.
    pub path: Vec<String>,
    /// The value as several, should the list take several.
    pub parts: Vec<String>,
    /// A multiple select keeps what it has.
    pub adds: bool,
}

impl fmt::Debug for Latitude {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Latitude").finish_non_exhaustive()
    }
}

impl Order {
    pub(crate) fn of(step: Step<String, Spot>) -> Self {
        Self { step: Some(step), ..Self::default() }
    }

    /// The step that a single action amounts to. Waiting and scrolling by a screen amount to none.
    pub(crate) fn of_action(action: &Action, page: &Observation) -> Self {
        let element = action.element().map(|index| page.element(index));
        let step = match (action.map(|index| Spot::from(page.element(index))), element) {
            (Action::Click(target), Some(element)) => click(target, element),
            (Action::DoubleClick(target), _) => Step::Click { click: Click::Double, target, holding: None },
            (Action::RightClick(target), _) => Step::Click { click: Click::Right, target, holding: None },
            (Action::ModifiedClick(target, click, keys), _) => {
                Step::Click { click, target, holding: Some(keys.to_string()) }
            }
            (Action::TypeText(target, text), Some(field))
                if field.has_native_picker() || field.role == Role::Slider =>
            {
                Step::Set { target, values: vec![text] }
            }
            (Action::TypeText(target, text), _) if text.is_empty() => Step::Clear(target),
            (Action::TypeText(target, text), _) => Step::Type { text, target },
            (Action::Select(target, place), Some(select)) => Step::Set { target, values: choice_after(select, place) },
            (Action::PressKey(chord), _) => {
                let is_aimed = chord != Chord::ESCAPE && chord.key != Key::Tab;
                Step::Press { keys: chord.to_string(), target: page.focused().filter(|_| is_aimed).map(Spot::from) }
            }
            (Action::Hover(target), _) => Step::Hover(target),
            (Action::Focus(target), _) => Step::Focus(target),
            (Action::Drag(source, side, destination), _) => Step::Drag { source, side, destination },
            (Action::Upload(target, file), _) => Step::Upload { file, target },
            (Action::GoBack, _) => Step::GoBack,
            (Action::Reload, _) => Step::Reload,
            _ => return Self::default(),
        };
        Self::of(step)
    }
}

fn click(target: Spot, element: &Element) -> Step<String, Spot> {
    match element.checked {
        // A menu closes on its item, whatever that was before.
        Some(checked) if !element.role.is_menu_item() => {
            Step::Tick { target, on: !checked || element.role == Role::Radio }
        }
        _ => Step::click(target),
    }
}

fn choice_after(select: &Element, place: usize) -> Vec<String> {
    let options = select.options.iter().enumerate();
    let chosen = options.filter(|(at, option)| (select.multiple && option.selected) != (*at == place));
    let labels: Vec<String> = chosen.map(|(_, option)| option.label.clone()).collect();
    if labels.is_empty() { vec![String::new()] } else { labels }
}
