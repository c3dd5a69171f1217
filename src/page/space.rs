//! The operations that are possible now, each with its compatible targets.

use super::{Action, Element, Goal, Key, Observation, Operation};

#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub operation: Operation,
    /// Empty for DONE and BLOCKED. The text of a TYPE_TEXT and the file of an UPLOAD are left empty.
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
        let pointable = || usable().filter(|element| element.role != "scroller" && element.kind != "select");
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
                && (element.kind == "file" || matches!(element.role.as_str(), "button" | "clickable" | "text"))
        };
        let groups = [
            each(&mut pointable().filter(|element| element.kind != "file"), |element| Action::Click(element.index)),
            each(&mut usable().filter(|element| element.editable), |element| {
                Action::TypeText(element.index, String::new())
            }),
            options.collect(),
            Key::ALL.map(Action::PressKey).to_vec(),
            each(&mut pointable(), |element| Action::Hover(element.index)),
            each(&mut pointable().filter(|element| element.kind != "file"), |element| {
                Action::DoubleClick(element.index)
            }),
            each(&mut usable().filter(takes_file), |element| Action::Upload(element.index, String::new())),
            scrolls(|scroll| scroll.up, Action::ScrollUp),
            scrolls(|scroll| scroll.down, Action::ScrollDown),
            page.can_go_back.then_some(Action::GoBack).into_iter().collect(),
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
            Action::TypeText(..) | Action::Upload(..) => offered.element() == action.element(),
            _ => offered == action,
        };
        self.offers.iter().any(|offer| offer.operation == action.operation() && offer.actions.iter().any(same))
    }
}
