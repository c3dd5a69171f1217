//! The `element` check.

use std::collections::HashSet;
use std::iter;

use super::judge::{Verdict, unless};
use super::quote::{Quoter, list};
use super::words;
use crate::page::{ElementQuery, Found};
use crate::spec::ElementCheck;
use crate::text::{Text, normalize};

pub(super) fn query(check: &ElementCheck) -> ElementQuery {
    // ARIA has both names for one role.
    let role = check.role.as_deref().map(|role| if role == "image" { "img" } else { role });
    ElementQuery { role: role.map(str::to_owned), css: check.css.as_ref().map(Text::expose) }
}

pub(super) fn check(check: &ElementCheck, found: &[Found], quoter: Quoter<'_>) -> Verdict {
    let fitting = fitting(check, found);
    let describe = |element: &&Found| {
        let label = if element.name.is_empty() || check.text.is_some() { &element.text_written } else { &element.name };
        format!("{} {}", element.role, quoter.text(&normalize(label))).trim_start().to_owned()
    };
    let enough = match check.count {
        Some(count) => fitting.len() == count as usize,
        None => fitting.len() >= check.min.unwrap_or(1) as usize,
    };
    unless(enough, || match fitting.len() {
        0 if found.is_empty() => "no visible element fits".to_owned(),
        0 => format!("no visible element fits; the nearest are {}", list(&nearest(check, found), describe)),
        1 => format!("1 element fits: {}", list(&fitting, describe)),
        count => format!("{count} elements fit: {}", list(&fitting, describe)),
    })?;
    let Some(part) = check.each_contains.as_ref().map(|part| normalize(&part.expose())) else { return Ok(()) };
    let has_part = |element: &Found| {
        [&element.name, &element.text_written, &element.text_shown]
            .iter()
            .any(|text| words::contains(&normalize(text), &part))
    };
    let lacking: Vec<&Found> = fitting.iter().copied().filter(|element| !has_part(element)).collect();
    unless(lacking.is_empty(), || {
        format!("it is not in {} of the {}: {}", lacking.len(), fitting.len(), list(&lacking, describe))
    })
}

fn fitting<'a>(check: &ElementCheck, found: &'a [Found]) -> Vec<&'a Found> {
    let name = check.name.as_ref().map(|name| words::name(&name.expose()));
    let part = check.name_contains.as_ref().map(Text::expose);
    let text = check.text.as_ref().map(|text| normalize(&text.expose()));
    let fits = |element: &Found| {
        name.as_ref().is_none_or(|name| words::name(&element.name) == *name)
            && part.as_ref().is_none_or(|part| words::name_contains(&element.name, part))
            && text.as_ref().is_none_or(|text| {
                [&element.text_written, &element.text_shown].iter().any(|own| normalize(own) == *text)
            })
    };
    let mut fitting: Vec<usize> = (0..found.len()).filter(|&index| fits(&found[index])).collect();
    // Found by its words alone, `<li><b>Tea</b></li>` is one thing and not two.
    if check.role.is_none() && check.css.is_none() {
        let holders = |&index: &usize| {
            iter::successors(found[index].inside, |&holder| found.get(holder)?.inside).take(found.len())
        };
        let holders: HashSet<usize> = fitting.iter().flat_map(holders).collect();
        fitting.retain(|index| !holders.contains(index));
    }
    fitting.into_iter().map(|index| &found[index]).collect()
}

fn nearest<'a>(check: &ElementCheck, found: &'a [Found]) -> Vec<&'a Found> {
    let sought = [&check.text, &check.name, &check.name_contains].into_iter().flatten().next();
    let sought = words::name(&sought.map(Text::shown).unwrap_or_default());
    let mut nearest: Vec<&Found> = found.iter().collect();
    nearest.sort_by_cached_key(|element| {
        let own = if check.text.is_some() { &element.text_written } else { &element.name };
        (-1000.0 * strsim::sorensen_dice(&words::name(own), &sought)) as i32
    });
    nearest.truncate(3);
    nearest
}
