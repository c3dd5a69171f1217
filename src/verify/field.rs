//! The `field` check.

use unicode_normalization::UnicodeNormalization;

use super::judge::{Verdict, unless};
use super::quote::{Quoter, list};
use super::words;
use crate::page::FieldState;
use crate::spec::{FieldCheck, FieldExpectation};
use crate::text::{Text, normalize};

pub(super) fn check(check: &FieldCheck, fields: &[FieldState], quoter: Quoter<'_>) -> Verdict {
    let label = words::name(&check.label.expose());
    let fits = |field: &&FieldState| {
        if check.whole { words::name(&field.name) == label } else { words::name_contains(&field.name, &label) }
    };
    let describe = |field: &&FieldState| format!("{} {}", field.role, quoter.text(&field.name));
    let field = match fields.iter().filter(fits).collect::<Vec<_>>().as_slice() {
        [field] => *field,
        [] if fields.is_empty() => return Err("the page has no visible field".to_owned()),
        [] => {
            let mut nearest: Vec<&FieldState> = fields.iter().collect();
            nearest.sort_by_cached_key(|field| {
                (-1000.0 * strsim::sorensen_dice(&words::name(&field.name), &label)) as i32
            });
            return Err(format!("no field has this label; the page has {}", list(&nearest, describe)));
        }
        several => return Err(format!("the label fits {} fields: {}", several.len(), list(several, describe))),
    };
    match (&check.state, field.checked, &field.value) {
        (FieldExpectation::Checked(expected), Some(checked), _) => unless(checked == *expected, || {
            format!("the {} is {}checked", field.role, if checked { "" } else { "not " })
        }),
        (FieldExpectation::Checked(_), None, _) => {
            Err(format!("{} is neither checked nor unchecked", describe(&field)))
        }
        (FieldExpectation::Value(expected), None, Some(value)) => holds(field, value, expected, quoter),
        (FieldExpectation::Value(_), Some(_), _) => Err(format!("{} has no value: use `checked`", describe(&field))),
        (FieldExpectation::Value(_), None, None) => Err(format!("{} has no value", describe(&field))),
    }
}

fn holds(field: &FieldState, value: &str, expected: &Text, quoter: Quoter<'_>) -> Verdict {
    let real = expected.expose();
    // An option's text is the page's, and is laid out like it. What was typed counts to the last space.
    let is_option = matches!(field.role.as_str(), "combobox" | "listbox");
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
