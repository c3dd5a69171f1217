//! Which option a value means, and what a control shows as chosen.

use super::scene::Scene;
use crate::page::wording::{self, CREATION, REMOVAL, gist};
use crate::page::{Block, Element, Observation, Role, Spot};
use crate::step::name::{fold, names_of};

type LabelTest<'a> = &'a dyn Fn(&[&str]) -> bool;

/// What an option goes by: all of it first, then each of its texts.
pub(super) fn labels(page: &Observation, option: usize) -> Vec<&str> {
    let mut labels = page.control_at(option).map(names_of).unwrap_or_default();
    let is_nested =
        |at: usize| page.ancestors(at).take_while(|&it| it > option).any(|it| page.outline[it].role == Role::Treeitem);
    labels.extend(page.texts_in(option).filter(|(at, _)| !is_nested(*at)).map(|(_, text)| text));
    let pieces = page.subtree(option).filter(|&at| page.outline[at].spaced).flat_map(|at| &page.outline[at].pieces);
    labels.extend(pieces.map(|piece| piece.text.as_str()));
    labels
}

/// The place of the option that the value means, or how many fit it equally. `is_last` says that no more will be seen.
pub(super) fn choose(scene: Scene<'_>, value: &str, options: &[Vec<&str>], is_last: bool) -> Result<usize, usize> {
    let wanted = fold(value);
    let tests: [LabelTest<'_>; 4] = [
        &|labels| labels.first() == Some(&value),
        &|labels| labels.first().is_some_and(|whole| fold(whole) == wanted),
        &|labels| labels.iter().any(|label| fold(label) == wanted),
        // A day or a month may be listed as 05 or 5.
        &|labels| {
            value.len() <= 2 && labels.first().is_some_and(|it| it.parse::<u8>().is_ok_and(|n| value.parse() == Ok(n)))
        },
    ];
    let fitting = |test: LabelTest<'_>| (0..options.len()).filter(|&at| test(&options[at])).collect::<Vec<_>>();
    let fits = tests.into_iter().map(fitting).find(|fits| !fits.is_empty()).unwrap_or_default();
    // One option may be listed twice, as under "Recent" and under "All".
    if fits.first().is_some_and(|&first| fits.iter().all(|&at| options[at].first() == options[first].first())) {
        return Ok(fits[0]);
    }
    let wholes: Vec<&str> = options.iter().map(|labels| labels.first().copied().unwrap_or_default()).collect();
    let chooser = scene.latitude.and_then(|latitude| latitude.chooser.as_ref());
    chooser.and_then(|chooser| chooser(value, &wholes, is_last)).ok_or(fits.len())
}

/// Where to press for that label. What does not say that it is an option may be a whole list with one listener.
pub(super) fn spot(page: &Observation, option: usize, label: &str) -> Spot {
    let is_undeclared = page.control_at(option).is_some_and(|it| it.role == Role::Clickable);
    let own = page.texts_in(option).find(|(_, text)| is_undeclared && fold(text) == fold(label));
    page.spot(own.filter(|_| page.texts_in(option).count() > 1).map_or(option, |(text, _)| text))
}

/// The button that takes one choice away: it names the choice, or stands beside its chip.
pub(super) fn remover<'a>(page: &'a Observation, control: &Element, label: &str) -> Option<&'a Element> {
    let removes = |it: &&Element| it.id != control.id && !it.covered && wording::says(it, REMOVAL);
    let buttons: Vec<&Element> = page.controls_in(control.node).filter(removes).collect();
    let chosen = chosen(control);
    let is_chip = |at: &usize| chosen.iter().any(|it| it == page.own_text(*at));
    let chips: Vec<usize> = page.subtree(control.node).skip(1).filter(is_chip).collect();
    let beside = || {
        let place = chips.iter().position(|&chip| page.own_text(chip) == label)?;
        let room = match buttons.first()?.node < chips[0] {
            true => place.checked_sub(1).map_or(0, |before| chips[before])..chips[place],
            false => chips[place]..chips.get(place + 1).copied().unwrap_or(usize::MAX),
        };
        buttons.iter().find(|it| room.contains(&it.node))
    };
    let names = |it: &&&Element| {
        chosen
            .iter()
            .filter(|own| wording::has_phrase(&it.name, own))
            .max_by_key(|own| own.len())
            .is_some_and(|own| own == label)
    };
    buttons.iter().find(names).or_else(beside).or(buttons.first().filter(|_| chosen.len() == 1)).copied()
}

/// Whether the option only offers to make what was typed into a new one.
pub(super) fn creates(label: &str, typed: &str) -> bool {
    let rest = gist(label).strip_suffix(&gist(typed)).map(str::to_owned);
    rest.is_some_and(|rest| CREATION.iter().any(|word| rest == gist(word)))
        && wording::has_any(label, &[&typed.to_lowercase()])
}

/// Its chips, or else all that it shows.
pub(super) fn chosen(control: &Element) -> Vec<String> {
    let shown = control.value.as_deref().unwrap_or(control.visible_text());
    match shown {
        _ if !control.values.is_empty() => control.values.clone(),
        "" => Vec::new(),
        _ if control.multiple && !control.editable => shown.split(", ").map(str::to_owned).collect(),
        _ => vec![shown.to_owned()],
    }
}

/// Whether a control that shows this has that option, which may be labelled at more length or at less.
pub(super) fn stands_for(shown: &str, label: &str) -> bool {
    let (shown, label) = (fold(shown), fold(label));
    wording::has_phrase(&shown, &label) || (shown.chars().count() > 1 && wording::has_phrase(&label, &shown))
}

/// Some controls empty themselves, and add what was picked to a list on the page.
pub(super) fn has_moved_to_page(scene: Scene<'_>, control: &Element, label: &str) -> bool {
    let count = |page: &Observation| {
        let is_apart =
            |at: usize| page.lineage(at).all(|it| !matches!(page.block(it), Some(Block::Alert | Block::Menu)));
        (0..page.outline.len()).filter(|&at| page.own_text(at).eq_ignore_ascii_case(label) && is_apart(at)).count()
    };
    let is_empty = chosen(control).is_empty() || control.options.iter().any(|option| option.selected && option.blank);
    is_empty && count(scene.page) > count(scene.start)
}
