//! The operations that are possible now, each with its compatible targets.

use super::{Action, Chord, Click, Element, Goal, Key, Modifiers, Observation, Operation, Role, Side};

#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub operation: Operation,
    /// Empty for DONE and BLOCKED. The text of a TYPE_TEXT and the file of an UPLOAD are left empty, and a DRAG
    /// has its source for its destination.
    pub actions: Vec<Action>,
}

/// What a decider may choose from.
#[derive(Clone, Debug)]
pub(crate) struct ActionSpace {
    pub offers: Vec<Offer>,
}

impl ActionSpace {
    pub(crate) fn new(page: &Observation, goal: &Goal) -> Self {
        let usable = || page.elements.iter().filter(|element| !element.disabled && !element.covered);
        let pointable = || usable().filter(|element| element.role != Role::Scroller && element.kind != "select");
        let each = |elements: &mut dyn Iterator<Item = &Element>, action: fn(&Element) -> Action| {
            elements.map(action).collect::<Vec<_>>()
        };
        let options = usable().flat_map(|select| {
            let enabled = select.options.iter().enumerate().filter(|(_, option)| !option.disabled);
            enabled.map(|(place, _)| Action::Select(select.index, place))
        });
        let scrolls = |more: fn(&super::Scroll) -> bool, action: fn(Option<super::Index>) -> Action| {
            let inner =
                usable().filter(|element| element.scroll.as_ref().is_some_and(more)).map(|element| Some(element.index));
            more(&page.scroll).then_some(None).into_iter().chain(inner).map(action).collect::<Vec<_>>()
        };
        // A page may keep its file input hidden and open it from a button.
        let takes_file = |element: &&Element| {
            !goal.files.is_empty()
                && (element.kind == "file" || matches!(element.role, Role::Button | Role::Clickable | Role::Text))
        };
        let (chords, held) = keys_in(&goal.text.shown());
        let modified = held.into_iter().flat_map(|holding| {
            pointable().map(move |element| Action::ModifiedClick(element.index, Click::Single, holding))
        });
        let groups = [
            each(&mut pointable().filter(|element| element.kind != "file"), |element| Action::Click(element.index)),
            each(&mut usable().filter(|element| element.editable), |element| {
                Action::TypeText(element.index, String::new())
            }),
            options.collect(),
            Key::COMMON.map(Chord::of).into_iter().chain(chords).map(Action::PressKey).collect(),
            each(&mut pointable(), |element| Action::Hover(element.index)),
            each(&mut pointable().filter(|element| element.kind != "file"), |element| {
                Action::DoubleClick(element.index)
            }),
            each(&mut pointable(), |element| Action::RightClick(element.index)),
            modified.collect(),
            each(&mut usable().filter(|element| element.role.is_aria()), |element| Action::Focus(element.index)),
            each(&mut pointable().filter(|element| !element.is_field()), |element| {
                Action::Drag(element.index, Side::Onto, element.index)
            }),
            each(&mut usable().filter(takes_file), |element| Action::Upload(element.index, String::new())),
            scrolls(|scroll| scroll.up, Action::ScrollUp),
            scrolls(|scroll| scroll.down, Action::ScrollDown),
            page.can_go_back.then_some(Action::GoBack).into_iter().collect(),
            vec![Action::Reload],
            vec![Action::Wait],
        ];
        let possible =
            groups.into_iter().filter_map(|actions| Some(Offer { operation: actions.first()?.operation(), actions }));
        let stops = [Operation::Done, Operation::Blocked].map(|operation| Offer { operation, actions: Vec::new() });
        Self { offers: possible.chain(stops).collect() }
    }

    /// Whether the action's operation and target are on offer, whatever its text.
    pub(crate) fn allows(&self, action: &Action) -> bool {
        let same = |offered: &Action| match action {
            Action::TypeText(..) | Action::Upload(..) | Action::Drag(..) => offered.element() == action.element(),
            _ => offered == action,
        };
        self.offers.iter().any(|offer| offer.operation == action.operation() && offer.actions.iter().any(same))
    }
}

/// The keys beyond the common ones that a goal spells out, such as `Ctrl+K`, `F2` or `"?"`, and the modifiers that it
/// names alone.
fn keys_in(goal: &str) -> (Vec<Chord>, Vec<Modifiers>) {
    let (mut chords, mut held) = (Vec::new(), Vec::new());
    let goal = goal.replace(" + ", "+");
    let words: Vec<&str> = goal.split_whitespace().collect();
    for (at, word) in words.iter().enumerate() {
        let quoted = word.split(['"', '“', '”']).nth(1).filter(|inside| !inside.is_empty());
        let name = quoted.unwrap_or(if word.len() > 1 { word.trim_end_matches(['.', ',', ';']) } else { word });
        let pressed = at > 0 && ["press", "hit"].contains(&words[at - 1].to_lowercase().as_str());
        if let Ok(modifiers) = name.to_lowercase().trim_end_matches("click").trim_end_matches(['-', '+']).parse() {
            held.extend(Some(modifiers).filter(|modifiers| !held.contains(modifiers)));
        } else if let Ok(chord) = name.parse::<Chord>()
            && (pressed || quoted.is_some() || !chord.modifiers.is_empty() || matches!(chord.key, Key::Function(_)))
            && !(chord.modifiers.is_empty() && Key::COMMON.contains(&chord.key))
            && !chords.contains(&chord)
        {
            chords.push(chord);
        }
    }
    (chords, held)
}
