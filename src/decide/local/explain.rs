//! Why the decider gives up, in words that say what to do about it.

use super::target::Target;
use crate::page::{Block, Element, Observation};

const SHOWN: usize = 4;

fn listed(page: &Observation, elements: &[&Element]) -> String {
    let one = |element: &&Element| match page.context(element.index) {
        context if context.is_empty() => element.label(),
        context => format!("{} at \"{context}\"", element.label()),
    };
    let more = elements.len().checked_sub(SHOWN + 1).map(|more| format!(" and {} more", more + 1)).unwrap_or_default();
    elements.iter().take(SHOWN).map(one).collect::<Vec<_>>().join(", ") + &more
}

pub(super) fn tie(page: &Observation, wanted: &str, best: &Element, rivals: &[&Element]) -> String {
    let tied = listed(page, &[&[best], rivals].concat());
    format!(
        "{wanted} fits several controls equally: {tied}. Say which, as in `in the … row`, `under …` or `the second …`"
    )
}

pub(super) fn missing(page: &Observation, target: &Target, judged: bool) -> String {
    let nearness =
        |element: &Element| target.ways.iter().map(|way| way.name.nearness(&element.name)).fold(0.0, f64::max);
    let mut near: Vec<(f64, &Element)> = page
        .elements
        .iter()
        .filter(|element| !element.name.is_empty() && element.role != "text")
        .map(|element| (nearness(element), element))
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let near: Vec<&Element> = near.into_iter().take(SHOWN - 1).map(|(_, element)| element).collect();
    let cause = if judged {
        super::parse::NEEDS_REASONING.to_owned()
    } else {
        format!("nothing on the page fits {}", target.text)
    };
    match near.first() {
        Some(nearest) => format!(
            "{cause}. Nearest: {}. Use the words on the screen, as in `{}`",
            listed(page, &near),
            example(nearest)
        ),
        None => format!("{cause}, and the page has no named control. Use the words on the screen"),
    }
}

fn example(element: &Element) -> String {
    match &element.name {
        name if element.editable => format!("Type \"…\" into \"{name}\""),
        name if element.kind == "select" => format!("Select \"…\" in \"{name}\""),
        name if element.checked.is_some() => format!("Tick \"{name}\""),
        name => format!("Click \"{name}\""),
    }
}

pub(super) fn unreachable(element: &Element) -> String {
    format!("{} {}", element.label(), if element.covered { "is covered by something else" } else { "stays disabled" })
}

/// The whole message of a BLOCKED.
pub(super) fn blocked(page: &Observation, clause: &str, reason: &str) -> String {
    let alert = (0..page.outline.len())
        .filter(|&at| page.block(at) == Some(Block::Alert))
        .flat_map(|alert| page.subtree(alert));
    let alert: Vec<&str> = alert.map(|at| page.words(at)).filter(|words| !words.is_empty()).take(3).collect();
    let alert = if alert.is_empty() { String::new() } else { format!(" The page says: \"{}\".", alert.join(" ")) };
    format!(
        "cannot do `{clause}`: {reason}.{alert} Reword the clause, or let a model decide with `--decider jev` or `--decider chat`"
    )
}
