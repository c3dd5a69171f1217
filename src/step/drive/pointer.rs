//! Steps of a single action: clicks, keys, dragging, uploading, and moving about.

use super::scene::{Next, Phase, Scene};
use crate::page::{Action, Click, Executed, Modifiers, Side, Spot};
use crate::step::Step;

pub(super) fn once(scene: Scene<'_>, step: &Step<String, Spot>) -> Next {
    if let Some(done) = scene.made(Phase::Main) {
        return confirm(scene, step, done);
    }
    let control = |spot: &Spot| scene.page.control_at(spot.node);
    let action = match step {
        // Its list is the browser's own, and would hold up the page.
        Step::Click { click: Click::Single, target, .. } if control(target).is_some_and(|it| it.kind == "select") => {
            Action::Focus(*target)
        }
        Step::Click { click, target, holding } => match holding.as_deref().map(str::parse::<Modifiers>).transpose() {
            Ok(holding) => Action::click(*target, *click, holding.unwrap_or_default()),
            Err(reason) => return Next::missing(reason),
        },
        Step::Press { target: Some(target), .. } if !has_focus(scene, *target) => {
            return match scene.made(Phase::Prepared) {
                None => scene.act(Action::Focus(*target), Phase::Prepared),
                Some(_) => scene.confirm(false, || "it does not take the focus".to_owned()),
            };
        }
        Step::Press { keys, .. } => match keys.parse() {
            Ok(chord) => Action::PressKey(chord),
            Err(reason) => return Next::missing(reason),
        },
        Step::Upload { file, target } => {
            Action::Upload(scene.control(*target, |it| it.kind == "file").map_or(*target, Spot::from), file.clone())
        }
        Step::GoBack if !scene.page.can_go_back => return scene.lack("there is no page to go back to"),
        Step::Hover(target) => Action::Hover(*target),
        Step::Focus(target) => Action::Focus(*target),
        Step::ScrollTo(target) => Action::ScrollTo(*target),
        Step::Drag { source, side, destination } => Action::Drag(*source, *side, *destination),
        Step::GoBack => Action::GoBack,
        Step::Reload => Action::Reload,
        _ => return Next::Done,
    };
    scene.act(action, Phase::Main)
}

fn has_focus(scene: Scene<'_>, target: Spot) -> bool {
    let was_given = scene.made(Phase::Prepared).is_some_and(|focus| focus.outcome.taken);
    was_given || scene.page.element_at(target.node).is_some_and(|element| element.focused)
}

fn confirm(scene: Scene<'_>, step: &Step<String, Spot>, done: &Executed) -> Next {
    let page = scene.page;
    match step {
        Step::Focus(_) if !done.outcome.taken => Next::unconfirmed("it does not take the focus"),
        Step::Upload { .. } if !done.outcome.taken => Next::missing("it is no file field, and opens no file chooser"),
        Step::Upload { target, .. } => {
            // Many pages empty the input once they have the file, and show it in a list of their own.
            let input = scene.control(*target, |it| it.kind == "file");
            let is_kept = input.is_none_or(|input| input.filled) || done.outcome.changed || done.page.text != page.text;
            scene.confirm(is_kept, || "the field did not keep the file".to_owned())
        }
        Step::Drag { source, side, destination } => {
            let (from, to) = (page.outline[source.node].rect, page.outline[destination.node].rect);
            let (across, down) = (to.middle().0 - from.middle().0, to.middle().1 - from.middle().1);
            let precedes = if across.abs() > down.abs() * 2.0 { source.node < destination.node } else { down > 0.0 };
            let were_in_order =
                done.page.node_of(source.id).zip(done.page.node_of(destination.id)).is_some_and(|(one, other)| {
                    done.page.subtree(one.min(other)).end == one.max(other) && (one < other) == (*side == Side::Before)
                });
            let is_placed = *side == Side::Onto || precedes == (*side == Side::Before);
            let reason = if done.outcome.taken { "it did not end up there" } else { "nothing took the drop" };
            scene.confirm((done.outcome.taken || done.outcome.changed || were_in_order) && is_placed, || {
                reason.to_owned()
            })
        }
        _ => Next::Done,
    }
}
