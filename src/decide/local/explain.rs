//! Why the decider gives up, in words that say what to do about it.

use super::intent::Intent;
use super::parse::{NEEDS_REASONING, SAYS_NOTHING};
use super::plan::Scene;
use super::target::Target;
use crate::page::{Block, Element, NodeId, Role};
use crate::step::{Adviser, Clause};

const TIED: usize = 6;
const NEAREST: usize = 3;

/// What keeps a clause from being done.
pub(super) enum Obstacle {
    Missing(Target),
    Tie(String, Vec<NodeId>),
    Unreachable(NodeId),
    Other(String),
}

/// The whole message of a BLOCKED.
pub(super) fn blocked(scene: Scene, clause: &Clause, intent: &Intent, obstacle: &Obstacle) -> String {
    let page = scene.sight.page;
    let adviser = Adviser::new(page, scene.goal);
    let value = if let Intent::Set { value, .. } = intent { value.text.as_deref() } else { None };
    let sentences = |elements: Vec<&Element>| elements.into_iter().map(|it| adviser.sentence(it, value)).collect();
    let (reason, sentences): (String, Vec<String>) = match obstacle {
        Obstacle::Missing(target) if target.needs_judgement() => (NEEDS_REASONING.to_owned(), Vec::new()),
        Obstacle::Missing(target) => {
            (format!("nothing on the page fits {}", target.text), sentences(nearest(scene, target, value)))
        }
        Obstacle::Tie(words, ids) => {
            let tied = ids.iter().filter_map(|id| page.find(*id)).take(TIED).collect();
            (format!("{words} fits {} controls equally", ids.len()), sentences(tied))
        }
        Obstacle::Unreachable(id) => match page.find(*id) {
            Some(element) if element.covered => {
                (format!("{} is covered by something else", element.label()), adviser.on_top())
            }
            element => (format!("{} stays disabled", element.map(Element::label).unwrap_or_default()), Vec::new()),
        },
        Obstacle::Other(reason) => (reason.clone(), Vec::new()),
    };
    let alerts = (0..page.outline.len()).filter(|&at| page.block(at) == Some(Block::Alert));
    let alert: Vec<&str> = alerts.flat_map(|alert| page.texts_in(alert)).map(|(_, text)| text).take(3).collect();
    let alert = if alert.is_empty() { String::new() } else { format!("\n  the page says: \"{}\"", alert.join(" ")) };
    // A model sees the same controls, so it cannot find one that is missing, nor know which of two is meant.
    let is_vague = matches!(obstacle, Obstacle::Missing(target) if target.ways.iter().all(|way| !way.name.is_marked()));
    let model = match is_vague || [NEEDS_REASONING, SAYS_NOTHING].contains(&reason.as_str()) {
        true => "\n  a model may know what is meant: `--decider jev` or `--decider chat`",
        false => "",
    };
    format!("{}{alert}{}{model}", clause.refusal(&reason), Adviser::offer(&sentences))
}

fn nearest<'a>(scene: Scene<'_, 'a>, target: &Target, value: Option<&str>) -> Vec<&'a Element> {
    let page = scene.sight.page;
    let nearness = |element: &Element| {
        let likeness = target.ways.iter().map(|way| way.name.nearness(&element.name)).fold(0.0, f64::max);
        likeness + f64::from(value.is_some() == element.is_field()) * 0.2
    };
    let is_offered = |it: &&Element| !it.name.is_empty() && it.role != Role::Scroller && !page.outline[it.node].behind;
    let mut near: Vec<(f64, &Element)> = page.controls_in(0).filter(is_offered).map(|it| (nearness(it), it)).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(NEAREST).map(|(_, element)| element).collect()
}
