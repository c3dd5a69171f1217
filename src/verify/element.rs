//! The `element` check, and finding the elements that other checks name.

use super::judge::{Verdict, unless};
use super::quote::{Quoter, list};
use super::words;
use crate::page::{ElementQuery, Evidence, Found, Wanted};
use crate::spec::{ElementCheck, ElementFilter, Entries};
use crate::text::{Text, normalize};

fn query(filter: &ElementFilter) -> ElementQuery {
    let names = |entries: &Entries| entries.iter().map(|(name, _)| name.clone()).collect();
    ElementQuery {
        // ARIA has both names for one role.
        role: filter.role.as_deref().map(|role| if role == "image" { "img" } else { role }.to_owned()),
        css: filter.css.as_ref().map(Text::expose),
        attributes: names(&filter.attributes),
        styles: names(&filter.styles),
        focused: filter.focused == Some(true),
        hidden: filter.empty == Some(true),
    }
}

pub(super) fn want(filter: &ElementFilter, wanted: &mut Wanted) {
    for query in std::iter::successors(Some(filter), |filter| filter.within.as_deref()).map(query) {
        if !wanted.elements.contains(&query) {
            wanted.elements.push(query);
        }
    }
}

/// The elements of one reading of the page. An error is what the page showed instead.
#[derive(Clone, Copy)]
pub(super) struct ElementFinder<'a> {
    pub evidence: &'a Evidence,
    pub quoter: Quoter<'a>,
}

impl<'a> ElementFinder<'a> {
    pub(super) fn check(self, check: &ElementCheck) -> Verdict {
        let (filter, fitting) = (&check.filter, self.all(&check.filter)?);
        let describe = |element: &&Found| self.describe(filter, element);
        if let Some(texts) = &check.texts {
            let same = texts.len() == fitting.len()
                && texts.iter().zip(&fitting).all(|(text, element)| has_text(element, &normalize(&text.expose())));
            let text = |element: &&Found| self.quoter.text(&normalize(&element.text_written));
            unless(same, || {
                if fitting.is_empty() {
                    self.tally(filter, &fitting)
                } else {
                    format!("their texts are {}", list(&fitting, text))
                }
            })?;
        } else {
            let enough = check
                .count
                .map_or(fitting.len() >= check.min.unwrap_or(1) as usize, |count| fitting.len() == count as usize);
            unless(enough, || self.tally(filter, &fitting))?;
        }
        let Some(part) = check.each_contains.as_ref().map(|part| normalize(&part.expose())) else { return Ok(()) };
        let has_part =
            |element: &Found| words::contains(&normalize(&element.name), &part) || text_contains(element, &part);
        let lacking: Vec<&Found> = fitting.iter().copied().filter(|element| !has_part(element)).collect();
        unless(lacking.is_empty(), || {
            format!("it is not in {} of the {}: {}", lacking.len(), fitting.len(), list(&lacking, describe))
        })
    }

    /// In the order of the document.
    pub(super) fn all(self, filter: &ElementFilter) -> Result<Vec<&'a Found>, String> {
        let mut fitting = self.candidates(filter)?;
        fitting.retain(|element| is_called(filter, element) && self.mismatch(filter, element).is_none());
        // Found by its words alone, `<li><b>Tea</b></li>` is one thing and not two.
        Ok(if filter.role.is_none() && filter.css.is_none() && filter.attributes.is_empty() {
            innermost(fitting)
        } else {
            fitting
        })
    }

    /// Of those that lie within each other, the innermost counts.
    pub(super) fn one(self, filter: &ElementFilter) -> Result<&'a Found, String> {
        match innermost(self.all(filter)?)[..] {
            [only] => Ok(only),
            ref other => Err(self.tally(filter, other)),
        }
    }

    /// The element that `within` names, if there is a `within`.
    pub(super) fn container(self, within: Option<&ElementFilter>) -> Result<Option<&'a Found>, String> {
        within
            .map(|filter| self.one(filter).map_err(|seen| format!("`within` must fit one element, and {seen}")))
            .transpose()
    }

    /// Those of its role and selector, in its place.
    fn candidates(self, filter: &ElementFilter) -> Result<Vec<&'a Found>, String> {
        let (query, container) = (query(filter), self.container(filter.within.as_deref())?);
        let read = self.evidence.elements.iter().find(|(asked, _)| *asked == query);
        let found = read.ok_or("the page's elements could not be read")?.1.as_ref()?;
        Ok(found
            .iter()
            .filter(|element| container.is_none_or(|outer| outer.position.holds(&element.position)))
            .collect())
    }

    /// How its state differs from the one that is asked for, if it does.
    fn mismatch(self, filter: &ElementFilter, element: &Found) -> Option<String> {
        let states = [
            ("enabled", filter.enabled, Some(element.enabled)),
            ("checked", filter.checked, element.checked),
            ("selected", filter.selected, Some(element.selected)),
            ("expanded", filter.expanded, element.expanded),
            ("focused", filter.focused, Some(element.focused)),
            ("empty", filter.empty, Some(element.empty)),
        ];
        let state =
            states.into_iter().find(|(_, wanted, actual)| wanted.is_some() && wanted != actual).map(
                |state| match state {
                    (word, _, Some(actual)) => format!("{}{word}", if actual { "" } else { "not " }),
                    (word, _, None) => format!("neither {word} nor the opposite"),
                },
            );
        let attribute = || {
            let mut attributes = filter.attributes.iter().zip(&element.attributes);
            let ((name, _), actual) = attributes.find(|((_, wanted), actual)| **actual != Some(wanted.expose()))?;
            Some(
                actual
                    .as_ref()
                    .map_or_else(|| format!("no {name}"), |actual| format!("{name}={}", self.quoter.text(actual))),
            )
        };
        let style = || {
            let tight = |value: &str| normalize(value).replace(", ", ",");
            let mut styles = filter.styles.iter().zip(&element.styles);
            let ((name, _), actual) = styles.find(|((_, wanted), actual)| tight(actual) != tight(&wanted.expose()))?;
            Some(format!("{name}: {}", self.quoter.text(actual)))
        };
        state.or_else(attribute).or_else(style)
    }

    pub(super) fn tally(self, filter: &ElementFilter, fitting: &[&Found]) -> String {
        let describe = |element: &&Found| self.describe(filter, element);
        match (fitting.len(), nearest(filter, self.candidates(filter).unwrap_or_default())) {
            (0, nearest) if nearest.is_empty() => "no visible element fits".to_owned(),
            (0, nearest) => format!("no visible element fits; the nearest are {}", list(&nearest, describe)),
            (1, _) => format!("1 element fits: {}", list(fitting, describe)),
            (count, _) => format!("{count} elements fit: {}", list(fitting, describe)),
        }
    }

    fn describe(self, filter: &ElementFilter, element: &Found) -> String {
        let label = if element.name.is_empty() || is_by_text(filter) { &element.text_written } else { &element.name };
        let state = self.mismatch(filter, element).map(|state| format!(" ({state})")).unwrap_or_default();
        format!("{} {}{state}", element.role, self.quoter.text(&normalize(label))).trim_start().to_owned()
    }
}

fn is_by_text(filter: &ElementFilter) -> bool {
    filter.text.is_some() || filter.text_contains.is_some()
}

fn has_text(element: &Found, text: &str) -> bool {
    [&element.text_written, &element.text_shown].iter().any(|own| normalize(own) == text)
}

fn text_contains(element: &Found, part: &str) -> bool {
    [&element.text_written, &element.text_shown].iter().any(|own| words::contains(&normalize(own), part))
}

fn is_called(filter: &ElementFilter, element: &Found) -> bool {
    let fits = |key: &Option<Text>, test: &dyn Fn(&str) -> bool| key.as_ref().is_none_or(|text| test(&text.expose()));
    fits(&filter.name, &|name| words::name(&element.name) == words::name(name))
        && fits(&filter.name_contains, &|part| words::name_contains(&element.name, part))
        && fits(&filter.text, &|text| has_text(element, &normalize(text)))
        && fits(&filter.text_contains, &|part| text_contains(element, &normalize(part)))
}

/// They are in the order of the document, so one that holds any holds the next.
pub(super) fn innermost(elements: Vec<&Found>) -> Vec<&Found> {
    let holds_next = |at: usize| elements.get(at + 1).is_some_and(|next| elements[at].position.holds(&next.position));
    (0..elements.len()).filter(|&at| !holds_next(at)).map(|at| elements[at]).collect()
}

fn nearest<'a>(filter: &ElementFilter, mut candidates: Vec<&'a Found>) -> Vec<&'a Found> {
    let sought =
        [&filter.text, &filter.text_contains, &filter.name, &filter.name_contains].into_iter().flatten().next();
    let sought = words::name(&sought.map(Text::shown).unwrap_or_default());
    candidates.sort_by_cached_key(|element| {
        let own = if is_by_text(filter) { &element.text_written } else { &element.name };
        (!is_called(filter, element), (-1000.0 * strsim::sorensen_dice(&words::name(own), &sought)) as i32)
    });
    candidates.truncate(3);
    candidates
}
