//! The `field` check.

use unicode_normalization::UnicodeNormalization;

use super::element::ElementFinder;
use super::judge::{Verdict, unless};
use super::quote::{Quoter, list};
use super::words;
use crate::page::FieldState;
use crate::spec::{ElementFilter, FieldCheck, FieldExpectation};
use crate::text::{Text, normalize};

pub(super) fn check(check: &FieldCheck, finder: ElementFinder<'_>) -> Verdict {
    let (field, quoter) = (find(&check.label, check.whole, check.within.as_ref(), finder)?, finder.quoter);
    match (&check.state, field.checked, &field.value) {
        (None, ..) => Ok(()),
        (Some(FieldExpectation::Checked(expected)), Some(checked), _) => unless(checked == *expected, || {
            format!("the {} is {}checked", field.role, if checked { "" } else { "not " })
        }),
        (Some(FieldExpectation::Checked(_)), None, _) => {
            Err(format!("{} is neither checked nor unchecked", describe(field, quoter)))
        }
        (Some(FieldExpectation::Value(expected)), None, Some(value)) => holds(field, value, expected, quoter),
        (Some(FieldExpectation::Values(expected)), None, Some(value)) => has_chosen(field, value, expected, quoter),
        (Some(_), Some(_), _) => Err(format!("{} has no value: use `checked`", describe(field, quoter))),
        (Some(_), None, None) => Err(format!("{} has no value", describe(field, quoter))),
    }?;
    check.error.as_ref().map_or(Ok(()), |error| has_error(field, error, quoter))
}

fn describe(field: &FieldState, quoter: Quoter<'_>) -> String {
    let name = if field.name.is_empty() { field.aliases.first().unwrap_or(&field.name) } else { &field.name };
    format!("{} {}", field.role, quoter.text(name))
}

/// The one field with this label: by its accessible name, else by another that it goes by, else by one of them
/// without a trailing "required" or "optional".
pub(super) fn find<'a>(
    label: &Text,
    whole: bool,
    within: Option<&ElementFilter>,
    finder: ElementFinder<'a>,
) -> Result<&'a FieldState, String> {
    let (label, container) = (words::name(&label.expose()), finder.container(within)?);
    let is_inside = |field: &&FieldState| container.is_none_or(|outer| outer.position.holds(&field.position));
    let mut fields: Vec<&FieldState> = finder.evidence.fields.iter().filter(is_inside).collect();
    let fits = |name: &String| if whole { words::name(name) == label } else { words::name_contains(name, &label) };
    let bare = |name: &str| {
        words::without_note(&words::straight_quotes(words::name(name).trim_start_matches("* "))).to_owned()
    };
    let readings: [&dyn Fn(&FieldState) -> bool; 3] =
        [&|field| fits(&field.name), &|field| field.aliases.iter().any(fits), &|field| {
            field.aliases.iter().chain([&field.name]).any(|name| bare(name) == bare(&label))
        }];
    // A piece of a field counts only where no whole one fits.
    let searches = [false, true].into_iter().flat_map(|piece| readings.map(|reading| (piece, reading)));
    let mut found = searches.map(|(piece, fits)| {
        fields.iter().copied().filter(|field| field.piece == piece && fits(field)).collect::<Vec<_>>()
    });
    let describe = |field: &&FieldState| describe(field, finder.quoter);
    match found.find(|found| !found.is_empty()).as_deref() {
        Some([field]) => Ok(field),
        Some(several) => Err(format!("the label fits {} fields: {}", several.len(), list(several, describe))),
        None if fields.is_empty() && container.is_some() => Err("there is no visible field within it".to_owned()),
        None if fields.is_empty() => Err("the page has no visible field".to_owned()),
        None => {
            fields.sort_by_cached_key(|field| {
                (-1000.0 * strsim::sorensen_dice(&words::name(&field.name), &label)) as i32
            });
            Err(format!("no field has this label; the page has {}", list(&fields, describe)))
        }
    }
}

fn has_chosen(field: &FieldState, value: &str, expected: &[Text], quoter: Quoter<'_>) -> Verdict {
    let sorted = |choices: Vec<&str>| {
        let mut choices: Vec<String> = choices.into_iter().map(normalize).filter(|choice| !choice.is_empty()).collect();
        choices.sort();
        choices
    };
    let chosen: Vec<&str> =
        field.values.as_ref().map_or(vec![value], |values| values.iter().map(String::as_str).collect());
    let wanted: Vec<String> = expected.iter().map(Text::expose).collect();
    let wanted = sorted(wanted.iter().map(String::as_str).collect());
    // A custom select may show its choices as one line of text.
    let listed =
        matches!(chosen[..], [line] if field.role != "listbox" && sorted(line.split(", ").collect()) == wanted);
    let chosen = sorted(chosen);
    unless(listed || chosen == wanted, || match chosen.len() {
        0 => "nothing is chosen".to_owned(),
        _ if field.password => "the field holds another value, which is not shown".to_owned(),
        _ => format!("the choice is {}", list(&chosen, |choice| quoter.text(choice))),
    })
}

fn has_error(field: &FieldState, expected: &Text, quoter: Quoter<'_>) -> Verdict {
    let needle = normalize(&expected.expose());
    let holds = if needle.is_empty() {
        !field.invalid
    } else {
        field.messages.iter().any(|message| words::has_whole(message, &needle))
    };
    unless(holds, || match field.messages.len() {
        0 if field.invalid => "the field is invalid, and has no message".to_owned(),
        0 => "the field has no message".to_owned(),
        _ => format!("the field's message is {}", list(&field.messages, |message| quoter.text(&normalize(message)))),
    })
}

fn holds(field: &FieldState, value: &str, expected: &Text, quoter: Quoter<'_>) -> Verdict {
    let real = expected.expose();
    // An option's text is the page's, and is laid out like it. What was typed counts to the last space.
    let is_option = field.values.is_some() || matches!(field.role.as_str(), "combobox" | "listbox");
    unless(value.nfc().eq(real.nfc()) || (is_option && normalize(value) == normalize(&real)), || {
        let wanted = quoter.text(&expected.shown());
        match value {
            "" => format!("the field is empty, not {wanted}"),
            // A mistyped secret is nearly the secret, and no redactor would know it.
            _ if field.password || !expected.secrets().is_empty() => {
                "the field holds another value, which is not shown".to_owned()
            }
            _ => format!("the field holds {}, not {wanted}", quoter.text(value)),
        }
    })
}
