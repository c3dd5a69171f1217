//! Which option a value means, and what a control shows as chosen.

use super::scene::Scene;
use crate::page::wording::{self, CREATION, gist};
use crate::page::{Block, Element, Observation, Role};
use crate::step::name::{fold, names_of};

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
    let tests: [&dyn Fn(&[&str]) -> bool; 4] = [
        &|labels| labels.first() == Some(&value),
        &|labels| labels.first().is_some_and(|whole| fold(whole) == wanted),
        &|labels| labels.iter().any(|label| fold(label) == wanted),
        // A day or a month may be listed as 05 or 5.
        &|labels| {
            value.len() <= 2 && labels.first().is_some_and(|it| it.parse::<u8>().is_ok_and(|n| value.parse() == Ok(n)))
        },
    ];
    let fitting =
        |test: &dyn Fn(&[&str]) -> bool| (0..options.len()).filter(|&at| test(&options[at])).collect::<Vec<_>>();
    let fits = tests.into_iter().map(fitting).find(|fits| !fits.is_empty()).unwrap_or_default();
    // One option may be listed twice, as under "Recent" and under "All".
    if fits.first().is_some_and(|&first| fits.iter().all(|&at| options[at].first() == options[first].first())) {
        return Ok(fits[0]);
    }
    let wholes: Vec<&str> = options.iter().map(|labels| labels.first().copied().unwrap_or_default()).collect();
    let chooser = scene.latitude.and_then(|latitude| latitude.chooser.as_ref());
    chooser.and_then(|chooser| chooser(value, &wholes, is_last)).ok_or(fits.len())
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
