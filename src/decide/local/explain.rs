//! Why the decider gives up, in words that say what to do about it.

use super::english::{Class, Verb, spell};
use super::plan::{Miss, NEEDS_REASONING, SAYS_NOTHING};
use super::rank::{Act, Breach};
use crate::page::{Block, Element, Goal, Observation, Spot};
use crate::step::{Adviser, Clause};

const TIED: usize = 6;
const NEAREST: usize = 3;
const ASK_A_MODEL: &str = "\n  a model may know what is meant: `--decider local,jev` or `--decider local,chat`";

pub(super) fn refusal(page: &Observation, clause: &Clause, reason: &str) -> String {
    let model = if [NEEDS_REASONING, SAYS_NOTHING].contains(&reason) { ASK_A_MODEL } else { "" };
    format!("{}{}{model}", clause.refusal(reason), alerts(page))
}

pub(super) fn covered(page: &Observation, goal: &Goal, clause: &Clause, spot: Spot) -> String {
    let what = page.element_at(spot.node).map_or_else(|| format!("\"{}\"", page.words(spot.node)), Element::label);
    let sentences = Adviser::new(page, goal).on_top();
    clause.refusal(&format!("{what} is covered by something else")) + &Adviser::offer(&sentences)
}

pub(super) fn miss(page: &Observation, goal: &Goal, clause: &Clause, miss: &Miss) -> String {
    let (request, adviser) = (&miss.request, Adviser::new(page, goal));
    let given = miss
        .ranking
        .outcomes
        .iter()
        .find_map(|it| if let Act::Give(text) = &it.act { Some(text.as_str()) } else { None });
    let gives = matches!(request.verb, Some(Verb::Type | Verb::Set));
    let said = spell(if request.verb.is_some_and(Verb::is_gesture) && !request.object().is_empty() {
        request.object()
    } else {
        request.own()
    });
    let word = |at: usize| &request.words[at].text;
    let needs_judgement = request.own().iter().any(|it| it.is(Class::Judgement));
    let list =
        miss.ranking.named.iter().find_map(|(spot, ..)| page.control_at(spot.node).filter(|it| !it.options.is_empty()));
    let (reason, spots) = match (miss.ranking.breach, list) {
        _ if !miss.tied.is_empty() => (
            format!("`{said}` fits {} controls equally", miss.tied.len()),
            miss.tied.iter().copied().take(TIED).collect(),
        ),
        _ if needs_judgement => (NEEDS_REASONING.to_owned(), Vec::new()),
        (Some((spot, Breach::Described(at))), _) if gives || request.verb == Some(Verb::Search) => (
            format!("`{} …` describes a value, and it never makes one up: give the value, in quotes", word(at)),
            vec![spot],
        ),
        (_, Some(list)) if given.is_none() && (gives || request.verb == Some(Verb::Choose)) => {
            let some: Vec<&str> = list.options.iter().map(|it| it.label.as_str()).take(12).collect();
            (format!("no option of {} is named whole; it offers {some:?}", list.label()), Vec::new())
        }
        (Some((spot, Breach::Partial(at))), _) => (
            format!("nothing on the page fits `{said}`: a part of a name, such as `{}`, is not enough here", word(at)),
            vec![spot],
        ),
        _ => (format!("nothing on the page fits `{said}`"), nearest(page, miss, &said, gives)),
    };
    let sentences: Vec<String> =
        spots.iter().filter_map(|it| page.control_at(it.node)).map(|it| adviser.sentence(it, given)).collect();
    // A model sees the same controls, so it cannot find one that is missing, nor know which of two is meant.
    let is_vague = miss.tied.is_empty() && (needs_judgement || !request.own().iter().any(|it| it.has_quotes()));
    format!(
        "{}{}{}{}",
        clause.refusal(&reason),
        alerts(page),
        Adviser::offer(&sentences),
        if is_vague { ASK_A_MODEL } else { "" }
    )
}

fn alerts(page: &Observation) -> String {
    let alerts = (0..page.outline.len()).filter(|&at| page.block(at) == Some(Block::Alert));
    let texts: Vec<&str> = alerts.flat_map(|alert| page.texts_in(alert)).map(|(_, text)| text).take(3).collect();
    if texts.is_empty() { String::new() } else { format!("\n  the page says: \"{}\"", texts.join(" ")) }
}

/// Those that are named, then those of the right kind whose names are spelt most alike.
fn nearest(page: &Observation, miss: &Miss, said: &str, gives: bool) -> Vec<Spot> {
    let said: String = said.to_lowercase().chars().take(200).collect();
    let mut near: Vec<(&Element, _)> = (page.controls_in(0))
        .filter(|it| !it.name.is_empty() && !page.outline[it.node].behind)
        .map(|it| {
            let is_named = miss.ranking.named.iter().any(|(spot, ..)| spot.id == it.id);
            (it, (is_named, gives == it.is_field(), strsim::sorensen_dice(&said, &it.name.to_lowercase())))
        })
        .collect();
    near.sort_by(|(_, a), (_, b)| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal));
    near.into_iter().take(NEAREST).map(|(it, _)| it.into()).collect()
}
