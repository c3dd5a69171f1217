//! A time of day: typed as the field spells one, picked from its list, or entered into the clock that it opens.

use jiff::civil::Time;

use super::popup::{self, Popup};
use super::scene::{Next, Phase, Scene};
use super::{date, list};
use crate::page::{self, Action, CompositeKind, Element, Unit};

pub(super) fn set(scene: Scene<'_>, control: &Element, value: &str, time: Time) -> Next {
    let popup = Popup::of(scene, control);
    let mut composites = scene.finder.composites().iter();
    let clock = composites.find(|it| it.kind == CompositeKind::Segments && popup.has(it.node) && !control.editable);
    let has_clock = |page: &page::Observation| {
        page.elements.iter().any(|it| Unit::of(it) == Some(Unit::Hour) && scene.start.find(it.id).is_none())
    };
    if clock.is_none() && (control.editable || !scene.actions.iter().any(|it| has_clock(&it.page))) {
        return list::set(scene, control, &[spelled(scene, control, value, time)]);
    }
    if let Some(clock) = clock.filter(|_| scene.made(Phase::Closed).is_none()) {
        if let Some(toggle) = half_toggle(&popup, time).filter(|_| scene.made(Phase::Prepared).is_none()) {
            return scene.act(Action::Click(toggle.into()), Phase::Prepared);
        }
        match date::in_segments(scene, &scene.page.parts_of(clock), &[value.to_owned()]) {
            Next::Done => {}
            next => return next,
        }
    }
    let shown = date::shown(control);
    popup::close(scene, control, &popup)
        .unwrap_or_else(|| scene.confirm(page::date::time(shown) == Some(time), || format!("it shows \"{shown}\"")))
}

fn is_halved(text: &str) -> bool {
    ["am", "pm"].iter().any(|half| text.to_lowercase().ends_with(half))
}

/// With AM or PM, for a field that shows a time so.
fn spelled(scene: Scene<'_>, control: &Element, value: &str, time: Time) -> String {
    let held = scene.before(control).value.as_deref().unwrap_or_default();
    if is_halved(value) || !is_halved(held) || page::date::time(held).is_none() || time.second() != 0 {
        return value.to_owned();
    }
    time.strftime(if held.find(':') == Some(1) { "%-I:%M %p" } else { "%I:%M %p" }).to_string()
}

/// What to press for the right half of the day: one of two buttons, or a lone one that shows the other half.
fn half_toggle<'a>(popup: &Popup<'a>, time: Time) -> Option<&'a Element> {
    let is_half = |it: &&Element| !it.is_field() && it.visible_text().len() == 2 && is_halved(it.visible_text());
    let halves: Vec<&Element> = popup.elements().filter(is_half).collect();
    let is_right = |it: &Element| it.visible_text().eq_ignore_ascii_case(&time.strftime("%p").to_string());
    halves.iter().copied().find(|it| is_right(it) == (halves.len() > 1))
}
