//! Checks that take more than a read of the page. They are tried beforehand, and judged by how that went.

use super::element::{ElementFinder, innermost};
use super::judge::{Verdict, compiled};
use super::quote::Quoter;
use super::{element, field};
use crate::event::Exhibit;
use crate::page::{Evidence, Wanted};
use crate::spec::{Check, CheckKind, ElementFilter, PageScript, Pattern, ScreenshotCheck, ValueSource};
use crate::text::{Redactor, Text, normalize};

#[derive(Default)]
pub(crate) struct Probes {
    pub scripts: Vec<(PageScript, Verdict)>,
    pub screenshots: Vec<(ScreenshotCheck, Verdict, Option<Exhibit>)>,
}

impl Probes {
    /// As if each script among the checks held, and each screenshot too if `screenshots`.
    pub(crate) fn assuming(checks: &[Check], screenshots: bool) -> Self {
        let mut probes = Self::default();
        for check in checks.iter().flat_map(Check::leaves) {
            match &check.kind {
                CheckKind::Script(script) => probes.scripts.push((script.clone(), Ok(()))),
                CheckKind::Screenshot(check) if screenshots => probes.screenshots.push((*check.clone(), Ok(()), None)),
                _ => {}
            }
        }
        probes
    }

    pub(super) fn outcome(&self, kind: &CheckKind) -> Option<(Verdict, Option<Exhibit>)> {
        match kind {
            CheckKind::Script(script) => {
                self.scripts.iter().find(|(tried, _)| tried == script).map(|(_, verdict)| (verdict.clone(), None))
            }
            CheckKind::Screenshot(check) => {
                let mut tried = self.screenshots.iter().filter(|(tried, ..)| *tried == **check);
                tried.next().map(|(_, verdict, exhibit)| (verdict.clone(), exhibit.clone()))
            }
            _ => None,
        }
    }
}

/// Left, top, width and height.
type PictureArea = [f64; 4];

/// The rectangle that the check compares, unless that is the viewport, and those that it masks.
pub(crate) fn framing(
    check: &ScreenshotCheck,
    evidence: &Evidence,
    redactor: &Redactor,
) -> Result<(Option<PictureArea>, Vec<PictureArea>), String> {
    let finder = ElementFinder { evidence, quoter: Quoter(redactor) };
    let area = check.element.as_ref().map(|filter| finder.one(filter)).transpose()?.map(|element| element.rect);
    let masks = check.mask.iter().map(|filter| finder.all(filter)).collect::<Result<Vec<_>, _>>()?;
    Ok((area, masks.concat().iter().map(|element| element.rect).collect()))
}

/// What must be read of the page for this source.
pub(crate) fn wanted_to_read(source: &ValueSource) -> Wanted {
    let mut wanted = Wanted { settled: true, fields: matches!(source, ValueSource::Field(_)), ..Wanted::default() };
    if let ValueSource::Element(filter) = source {
        element::want(filter, &mut wanted);
    }
    wanted
}

/// The text of the one element that fits. Where `matches` is found in only one, or all read the same, that will do.
pub(crate) fn element_text(
    filter: &ElementFilter,
    matches: Option<&Pattern>,
    evidence: &Evidence,
    redactor: &Redactor,
) -> Result<String, String> {
    let finder = ElementFinder { evidence, quoter: Quoter(redactor) };
    let (all, regex) = (finder.all(filter)?, matches.map(|pattern| compiled(pattern.text_regex())).transpose()?);
    let mut fitting = all.clone();
    fitting.retain(|element| regex.as_ref().is_none_or(|regex| regex.is_match(&normalize(&element.text_written))));
    let fitting = innermost(if fitting.is_empty() { all } else { fitting });
    let mut texts: Vec<String> = fitting.iter().map(|element| normalize(&element.text_written)).collect();
    texts.dedup();
    texts.pop().filter(|_| texts.is_empty()).ok_or_else(|| finder.tally(filter, &fitting))
}

/// With whether it is a password's.
pub(crate) fn field_value(label: &Text, evidence: &Evidence, redactor: &Redactor) -> Result<(String, bool), String> {
    let field = field::find(label, true, None, ElementFinder { evidence, quoter: Quoter(redactor) })?;
    let value = field.checked.map(|checked| checked.to_string()).or_else(|| field.value.clone());
    Ok((value.unwrap_or_default(), field.password))
}
