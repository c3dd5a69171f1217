//! Puts a goal's placeholders in place of their values, and fills them in again.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use jiff::ToSpan;
use jiff::civil::Date;
use regex::Regex;

use super::{Locator, Slot, Step};
use crate::page::wording::{has_phrase, stands_alone};
use crate::page::{Goal, date};
use crate::text::{Part, Text, read_placeholder};

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$\$\{|\$\{([^}]*)\}").expect("a valid regex"));

/// Stands for a `$` just before a secret's placeholder, which it would escape.
const DOLLAR: &str = "${$}";

/// How a template will be used.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    /// Typed, so it must come back letter for letter.
    Typed,
    /// Compared with the page, in any case and any spelling of a date.
    Matched,
}

#[derive(Clone)]
struct Variable {
    placeholder: String,
    value: String,
    /// What a change of it means, if it is meant to stay: with dates and ids unexpanded.
    meaning: Option<String>,
}

/// The variables and dates that a goal's actions may hold.
#[derive(Clone, Default)]
pub(crate) struct Templates {
    /// A variable comes before the ids and dates inside it.
    variables: Vec<Variable>,
    /// By the placeholder without its braces and format, such as `today+30d`.
    dates: Vec<(String, Date)>,
    /// How many of the first dates are the goal's own.
    own_dates: usize,
    /// What the goal and its inputs say outside placeholders, in lower case.
    literal: String,
    /// The whole goal with its inputs' texts, in lower case.
    spoken: String,
    /// The placeholders of the task's secrets. Any other that a page shows is only text.
    secrets: Vec<String>,
    /// Each input's name, text and template, which tells two variables with one value apart.
    inputs: Vec<(String, String, String)>,
}

impl Templates {
    /// `context` is the rest of the task, whose ids and dates may be on the page by now.
    pub(crate) fn new(goal: &Goal, context: &[&Text]) -> Self {
        let mut templates = Self::default();
        for text in goal.texts() {
            templates.collect(text, true);
            templates.spoken += &format!("{}\n", text.shown().to_lowercase());
            for part in text.parts() {
                if let Part::Literal(words) = part {
                    templates.literal += &format!("{}\n", words.to_lowercase());
                }
            }
        }
        for (word, head, days) in [("today", "today", 0), ("tomorrow", "today+1d", 1), ("yesterday", "today-1d", -1)] {
            if has_phrase(&templates.literal, word) {
                templates.dates.push((head.to_owned(), goal.today.saturating_add(days.days())));
            }
        }
        let input = |it: &crate::page::Input| (it.name.clone(), it.text.shown(), it.text.template());
        templates.inputs = goal.inputs.iter().map(input).collect();
        templates.own_dates = templates.dates.len();
        context.iter().for_each(|text| templates.collect(text, false));
        templates
    }

    /// Ids and dates are taken from any depth; other variables only if `own`.
    fn collect(&mut self, text: &Text, own: bool) {
        for part in text.parts() {
            let (placeholder, value, meaning) = match part {
                Part::Variable { placeholder, value } if is_id(placeholder) => (placeholder, value.shown(), None),
                Part::Variable { placeholder, value } if own => (placeholder, value.shown(), Some(meaning(value))),
                Part::Date { placeholder, date, spelled, .. } => {
                    let inner = placeholder.trim_start_matches("${").trim_end_matches('}');
                    self.dates.push((inner.split(':').next().unwrap_or(inner).to_owned(), *date));
                    (placeholder, spelled.clone(), None)
                }
                Part::Read { name, value: Some(value) } if own => {
                    (&read_placeholder(name), value.shown(), Some(meaning(value)))
                }
                Part::Variable { value, .. } | Part::Read { value: Some(value), .. } => {
                    self.collect(value, false);
                    continue;
                }
                Part::Secret(secret) => {
                    self.secrets.push(secret.placeholder());
                    continue;
                }
                Part::Literal(_) | Part::Read { .. } => continue,
            };
            if self.variables.iter().all(|known| known.placeholder != *placeholder) {
                self.variables.push(Variable { placeholder: placeholder.clone(), value, meaning });
            }
            if let Part::Variable { value, .. } | Part::Read { value: Some(value), .. } = part {
                self.collect(value, false);
            }
        }
    }

    /// Whether the goal or an input has these words.
    pub(crate) fn mentions(&self, phrase: &str) -> bool {
        phrase.chars().any(char::is_alphanumeric) && has_phrase(&self.spoken, &phrase.to_lowercase())
    }

    /// The goal and its inputs' texts, in lower case.
    pub(crate) fn spoken(&self) -> &str {
        &self.spoken
    }

    /// The step as a task file would have it.
    pub(crate) fn written(&self, step: &Step) -> Step {
        let field = step.target().and_then(|target| target.thing.name.as_ref()).map_or("", |name| &name.text);
        step.map_texts(|text, slot| match slot {
            Slot::Name => self.generalize(text, Usage::Matched),
            Slot::Value => self.value_template(text, field),
            Slot::File => self.generalize(text, Usage::Typed),
            Slot::Selector | Slot::Keys | Slot::Modifiers => text.replace("${", "$${"),
        })
    }

    /// Any text of a page, such that it comes back letter for letter.
    pub(crate) fn written_text(&self, text: &str) -> String {
        self.generalize(text, Usage::Typed)
    }

    pub(crate) fn written_locator(&self, locator: &Locator) -> Locator {
        locator.map(&mut |text, _| self.generalize(text, Usage::Matched))
    }

    /// The reverse. Fails with a placeholder that the goal no longer has.
    pub(crate) fn filled(&self, step: &Step) -> Result<Step, String> {
        let mut lost = None;
        let step = step.map_texts(|text, _| self.expand(text).unwrap_or_else(|it| lost.insert(it).clone()));
        lost.map_or(Ok(step), Err)
    }

    fn value_template(&self, text: &str, field: &str) -> String {
        let inputs = self.inputs.iter().filter(|(_, shown, _)| shown == text);
        let input =
            inputs.min_by_key(|(name, ..)| !name.eq_ignore_ascii_case(field)).map(|(.., template)| template.clone());
        (input.filter(|template| self.expand(template).as_deref() == Ok(text)))
            .or_else(|| self.date_part(text, field))
            .unwrap_or_else(|| self.generalize(text, Usage::Typed))
    }

    /// The text with placeholders where it holds their values.
    fn generalize(&self, text: &str, usage: Usage) -> String {
        let mut spans: Vec<(Range<usize>, String)> = Vec::new();
        let mut claim = |range: Range<usize>, placeholder: String| {
            if spans.iter().all(|(taken, _)| range.end <= taken.start || taken.end <= range.start) {
                spans.push((range, placeholder));
            }
        };
        PLACEHOLDER.find_iter(text).filter(|found| self.secrets.iter().any(|it| it == found.as_str())).for_each(
            |secret| {
                claim(secret.range(), secret.as_str().to_owned());
            },
        );
        // A name that the goal spells out holds a variable's value only by chance.
        if usage == Usage::Typed || !has_phrase(&self.literal, &text.to_lowercase()) {
            let (variables, dates) = (self.variable_spans(text, usage), self.date_spans(text, usage));
            let mut found: Vec<_> =
                if usage == Usage::Typed { [variables, dates] } else { [dates, variables] }.concat();
            found.retain(|(range, _)| !text[..range.start].ends_with('$'));
            found.sort_by_key(|(range, _)| std::cmp::Reverse(range.len()));
            found.into_iter().for_each(|(range, placeholder)| claim(range, placeholder));
        }
        spans.sort_by_key(|(range, _)| range.start);
        let (mut template, mut at) = (String::new(), 0);
        for (range, placeholder) in spans {
            let before = &text[at..range.start];
            let kept = before.trim_end_matches('$');
            template += &(kept.replace("${", "$${") + &DOLLAR.repeat(before.len() - kept.len()));
            template += &placeholder;
            at = range.end;
        }
        template + &text[at..].replace("${", "$${")
    }

    fn variable_spans(&self, text: &str, usage: Usage) -> Vec<(Range<usize>, String)> {
        let fold = |text: &str| if usage == Usage::Typed { text.to_owned() } else { text.to_ascii_lowercase() };
        let (text, mut spans) = (fold(text), Vec::new());
        for Variable { placeholder, value, meaning } in self.variables.iter().filter(|it| !it.value.trim().is_empty()) {
            let places = text.match_indices(&fold(value)).map(|(at, found)| at..at + found.len()).collect::<Vec<_>>();
            // A date's part alone, such as its day, is too common to be taken for the date inside a longer text.
            let slight = meaning.is_none() && value.len() <= 2 && value.len() < text.len();
            let whole =
                places.into_iter().filter(|range| is_id(placeholder) || (!slight && stands_alone(&text, range)));
            spans.extend(whole.map(|range| (range, placeholder.clone())));
        }
        spans
    }

    fn date_spans(&self, text: &str, usage: Usage) -> Vec<(Range<usize>, String)> {
        let spans = self.dates.iter().flat_map(|(head, date)| {
            let exact = move |it: &date::Spelling| date.strftime(&it.format).to_string() == text[it.range.clone()];
            let usable =
                date::spellings(text, *date).into_iter().filter(move |it| usage == Usage::Matched || exact(it));
            usable.map(move |spelling| {
                let placeholder = match (usage, spelling.has_day) {
                    (Usage::Matched, false) => format!("${{{head}:%B %Y}}"),
                    (Usage::Typed, _) if spelling.format != "%Y-%m-%d" => format!("${{{head}:{}}}", spelling.format),
                    _ => format!("${{{head}}}"),
                };
                (spelling.range, placeholder)
            })
        });
        spans.collect()
    }

    /// For a date that is entered in several fields: the text as one part of it. `field` is the field's words.
    fn date_part(&self, text: &str, field: &str) -> Option<String> {
        let called = |words: &[&str]| words.iter().any(|word| has_phrase(&field.to_lowercase(), word));
        let (day, month) = (called(&["day", "dd"]), called(&["month", "mm"]));
        let forms =
            [("%B", true), ("%b", true), ("%Y", true), ("%-d", day), ("%d", day), ("%-m", month), ("%m", month)];
        let mut parts =
            self.dates.iter().flat_map(|date| forms.iter().filter(|form| form.1).map(move |form| (date, form.0)));
        let ((head, _), form) = parts.find(|((_, date), form)| date.strftime(form).to_string() == text)?;
        (!has_phrase(&self.literal, &text.to_lowercase())).then(|| format!("${{{head}:{form}}}"))
    }

    /// Secrets stay placeholders. Fails with a placeholder that the goal no longer has.
    pub(crate) fn expand(&self, template: &str) -> Result<String, String> {
        let (mut text, mut at) = (String::new(), 0);
        for found in PLACEHOLDER.captures_iter(template) {
            let whole = found.get_match();
            text += &template[at..whole.start()];
            text += &match found.get(1) {
                None => "${".to_owned(),
                Some(name) => self.value(whole.as_str(), name.as_str()).ok_or_else(|| whole.as_str().to_owned())?,
            };
            at = whole.end();
        }
        Ok(text + &template[at..])
    }

    fn value(&self, placeholder: &str, name: &str) -> Option<String> {
        if placeholder == DOLLAR {
            return Some("$".to_owned());
        }
        if name.starts_with("secret.") || self.secrets.iter().any(|secret| secret == placeholder) {
            return Some(placeholder.to_owned());
        }
        if let Some(variable) = self.variables.iter().find(|variable| variable.placeholder == placeholder) {
            return Some(variable.value.clone());
        }
        let (head, format) = name.split_once(':').unwrap_or((name, "%Y-%m-%d"));
        jiff::fmt::strtime::format(format, self.dates.iter().find(|(known, _)| known == head)?.1).ok()
    }

    /// The variables that a recording could not follow to another value: those that its actions don't name, and those
    /// whose value could as well have come from elsewhere in the goal. Also a date that no action names, though
    /// its day is among the `clicked` names: that is a calendar which could not be read.
    pub(crate) fn pins(&self, actions: &str, clicked: &str) -> BTreeMap<String, String> {
        let followed = |variable: &Variable| {
            let twin = |other: &Variable| {
                other.placeholder != variable.placeholder && other.value == variable.value && other.meaning.is_some()
            };
            // A name holds a variable's date by the date's own placeholder.
            let by_date = self.dates.iter().any(|(head, _)| {
                let stem = format!("${{{head}");
                actions.contains(&stem) && variable.meaning.as_ref().is_some_and(|meaning| meaning.starts_with(&stem))
            });
            (by_date || actions.contains(&variable.placeholder))
                && !self.variables.iter().any(twin)
                && !has_phrase(&self.literal, &variable.value.to_lowercase())
        };
        let pinned = self.variables.iter().filter(|variable| variable.meaning.is_some() && !followed(variable));
        let unread = self.dates[..self.own_dates].iter().filter(|(head, date)| {
            let by_number = |day: String| has_phrase(clicked, &day) && !has_phrase(&self.literal, &day);
            let named = ['}', ':'].iter().any(|end| actions.contains(&format!("${{{head}{end}")));
            !named && ["%-d", "%d"].iter().any(|form| by_number(date.strftime(form).to_string()))
        });
        let names = pinned.map(|it| it.placeholder.clone()).chain(unread.map(|(head, _)| format!("${{{head}}}")));
        names.filter_map(|name| self.digest(&name).map(|digest| (name, digest))).collect()
    }

    /// `None` for an id, and for what the goal does not have.
    pub(crate) fn digest(&self, placeholder: &str) -> Option<String> {
        let variable = self.variables.iter().find(|variable| variable.placeholder == placeholder);
        let date = || self.dates.iter().find(|(head, _)| placeholder == format!("${{{head}}}"));
        let meaning = variable.and_then(|it| it.meaning.clone()).or_else(|| Some(date()?.1.to_string()))?;
        // FNV-1a, since the standard hasher may change between releases.
        let hash =
            meaning.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Some(format!("{hash:08x}"))
    }
}

fn is_id(placeholder: &str) -> bool {
    matches!(placeholder, "${run.id}" | "${attempt.id}")
}

/// The text with only its dates, ids and secrets left as placeholders.
fn meaning(text: &Text) -> String {
    let part = |part: &Part| match part {
        Part::Literal(text) => text.clone(),
        Part::Variable { placeholder, value } if !is_id(placeholder) => meaning(value),
        Part::Variable { placeholder, .. } | Part::Date { placeholder, .. } => placeholder.clone(),
        Part::Secret(secret) => secret.placeholder(),
        Part::Read { value, .. } => value.as_ref().map(meaning).unwrap_or_default(),
    };
    text.parts().iter().map(part).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn templates(literal: &str, variables: &[(&str, &str)]) -> Templates {
        let variable = |(name, value): &(&str, &str)| Part::Variable {
            placeholder: format!("${{{name}}}"),
            value: Text::literal(*value),
        };
        let parts = std::iter::once(Part::Literal(literal.to_owned())).chain(variables.iter().map(variable));
        let today = jiff::civil::date(2031, 6, 17);
        Templates::new(&Goal::new(Text::new(parts.collect()), Vec::new(), today), &[])
    }

    #[test]
    fn a_value_is_a_placeholder_only_as_a_whole_word_but_an_id_anywhere() {
        let templates = templates("", &[("city", "Porto"), ("run.id", "k3")]);
        assert_eq!(
            templates.generalize("PORTO or Portofino, userk3", Usage::Matched),
            "${city} or Portofino, user${run.id}"
        );
    }

    #[test]
    fn a_variable_is_pinned_unless_the_actions_can_follow_it() {
        let templates =
            templates("floor 3", &[("used", "a"), ("unused", "b"), ("one", "c"), ("twin", "c"), ("n", "3")]);
        let pins = templates.pins("${used} ${one} ${n}", "");
        assert_eq!(pins.keys().collect::<Vec<_>>(), ["${n}", "${one}", "${twin}", "${unused}"]);
    }

    proptest! {
        #![proptest_config(Config { cases: 512, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn typed_text_comes_back_letter_for_letter(
            text in r"(\$|\{|\}|\$\{|a|é|12| |v|secret\.|17 June|17th|06|/|2031){0,12}",
            value in r"(\$|\{|a|é|12| ){0,3}",
        ) {
            let templates = templates("today", &[("v", &value)]);
            prop_assert_eq!(templates.expand(&templates.generalize(&text, Usage::Typed)), Ok(text));
        }
    }
}
