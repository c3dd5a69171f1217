//! The exact step for an outcome, and what a step leaves in memory.

use std::sync::Arc;

use super::{Choice, Move, Planner};
use crate::decide::local::english::{Fit, Label, Noun, Request, Token, Verb, Word, date, spell};
use crate::decide::local::rank::{Act, Kind, Outcome};
use crate::page::{Click, Element, Modifiers, Role, Spot};
use crate::step::{Latitude, Order, Step};

impl Planner<'_> {
    /// The clause must be off the agenda, so that its first entry is what comes next.
    pub(super) fn order(&self, request: &Request, outcome: &Outcome) -> Order {
        let (reading, target) = (outcome.reading(), outcome.reading().spot);
        let element = self.page.control_at(target.node);
        let step = match &outcome.act {
            Act::Click(click) => Step::Click { click: *click, target, holding: held_keys(request) },
            Act::Nothing => return Order::default(),
            Act::Hover => Step::Hover(target),
            Act::Focus => Step::Focus(target),
            Act::ScrollTo => Step::ScrollTo(target),
            // A menu closes on its item, so that its state cannot be confirmed.
            Act::Tick(on) if reading.kind == Kind::MenuItem && element.and_then(|it| it.checked) != Some(*on) => {
                Step::click(target)
            }
            Act::Tick(on) => Step::Tick { target, on: *on },
            Act::Expand(open) => Step::Expand { target, open: *open },
            Act::Give(text) if text.is_empty() => {
                let holds = element.is_some_and(|it| it.editable && !it.filled);
                return Order { holds, ..Order::of(Step::Clear(target)) };
            }
            Act::Give(text) => return self.giving(target, reading.kind, text, &reading.value, request.verb),
        };
        Order { latitude: Some(Latitude::default()), ..Order::of(step) }
    }

    fn giving(&self, target: Spot, kind: Kind, text: &str, said: &[Word], verb: Option<Verb>) -> Order {
        let set = |values: Vec<String>, latitude| Order {
            latitude: Some(latitude),
            ..Order::of(Step::Set { target, values })
        };
        let count = said.first().and_then(|it| it.number()).filter(|_| {
            said.len() == 1 || kind == Kind::Quantity && said.len() == 2 && said[1].plain().starts_with("star")
        });
        let dates = date::values(said, self.goal.today);
        let Some(field) = self.page.control_at(target.node).filter(|it| kind != Kind::Quantity || it.is_field()) else {
            return set(
                dates.or(count.map(|it| vec![it.to_string()])).unwrap_or_else(|| vec![text.to_owned()]),
                latitude(text, None),
            );
        };
        let next = self.plan.agenda.front().and_then(super::Entry::segment).map(|it| Request::of(&it.words));
        let is_left_to_next = next.is_some_and(|next| {
            let is_about_list = next.own().iter().any(|it| it.noun() == Some(Noun::Option));
            let is_bare_choice =
                next.verb == Some(Verb::Choose) && !next.object().iter().any(|it| it.is_any(&["as", "for", "in"]));
            is_about_list || is_bare_choice || super::gesture::chord(&next).is_some()
        });
        let is_typed = matches!(verb, Some(Verb::Type | Verb::Search));
        let is_date_field = crate::page::wording::has_any(&format!("{} {}", field.name, field.placeholder), &["date"]);
        let has_list = field.role == Role::Combobox && !field.datalist || field.has_face || field.popup;
        match kind {
            Kind::Select => {
                let kept = field.options.iter().filter(|it| {
                    field.multiple
                        && it.selected
                        && it.label != text
                        && (verb != Some(Verb::Set) || self.plan.memory.filled.contains(&field.id))
                });
                set(kept.map(|it| it.label.clone()).chain([text.to_owned()]).collect(), Latitude::default())
            }
            Kind::Quantity if field.has_native_picker() || field.role == Role::Slider => set(
                dates.filter(|it| it.len() == 2).unwrap_or_else(|| {
                    vec![date::for_input(&field.kind, text, self.goal.today).unwrap_or_else(|| text.to_owned())]
                }),
                Latitude::default(),
            ),
            Kind::Quantity if field.editable => {
                let text = count
                    .filter(|_| text.chars().all(char::is_alphabetic))
                    .map_or(text.to_owned(), |it| it.to_string());
                Order::of(Step::Type { text, target })
            }
            _ if dates.is_some()
                && !matches!(kind, Kind::Area | Kind::Search | Kind::Password)
                && (!is_typed
                    || !field.editable
                    || (is_date_field && dates.as_ref().is_some_and(|it| it[0] == text))
                    || !text.contains(|it: char| it.is_ascii_digit())) =>
            {
                set(dates.unwrap_or_default(), latitude(text, field.editable.then_some(text)))
            }
            _ if field.editable
                && (!has_list
                    || kind == Kind::Search
                    || kind == Kind::Area
                    || (is_typed && is_left_to_next)
                    || verb == Some(Verb::Search)) =>
            {
                Order::of(Step::Type { text: text.to_owned(), target })
            }
            _ => {
                let is_listed = !field.editable || field.has_face || field.multiple || verb == Some(Verb::Choose);
                // A closed list may not say that it takes several choices, unless by its name.
                let name = field.name.trim_end_matches([' ', '*', ':']);
                let is_plural = name.ends_with('s') && !name.ends_with("ss") && !name.ends_with("us") && said.len() > 2;
                let parts = said.split(|it| it.is_any(&["and", ","])).filter(|it| !it.is_empty()).map(spell);
                let values = if is_listed
                    && (field.multiple || is_plural || said.iter().filter(|it| it.has_quotes()).count() > 1)
                {
                    parts.collect()
                } else {
                    vec![text.to_owned()]
                };
                set(values, latitude(text, (field.editable && verb != Some(Verb::Choose)).then_some(text)))
            }
        }
    }

    /// Gives the value to a field that was found without a ranking, and takes its chore off the agenda.
    pub(super) fn fill(&mut self, field: &Element, value: &[Word], verb: Verb) -> Move {
        self.pass(1);
        let kind = self.index.target_of(field).map_or(Kind::Textbox, |it| it.kind);
        let order = self.giving(field.into(), kind, &spell(value), value, Some(verb));
        order.step.iter().for_each(|step| self.note(step));
        Move::Step(Box::new(Choice { order, odds: Vec::new(), is_implied: false }))
    }

    pub(super) fn note(&mut self, step: &Step<String, Spot>) {
        let (page, memory) = (self.page, &mut self.plan.memory);
        let element = step.target().and_then(|target| page.control_at(target.node));
        (memory.has_asked, memory.looked, memory.remarked) = (true, Vec::new(), None);
        match step {
            Step::Type { target, .. } | Step::Set { target, .. } | Step::Clear(target) => {
                memory.field = Some(target.id);
                memory.filled.push(target.id);
                memory.unsent = Some(if let Step::Type { text, .. } = step { text.clone() } else { String::new() });
                if matches!(step, Step::Clear(_)) {
                    memory.pressed = Some((target.id, Arc::clone(page)));
                } else if memory.pressed.as_ref().is_some_and(|(id, _)| *id == target.id) {
                    memory.pressed = None;
                }
            }
            Step::Press { keys, .. } if keys.ends_with("Enter") || keys == "Escape" => {
                (memory.unsent, memory.debt, memory.deed, memory.edits_in_place) = (None, None, None, false);
            }
            Step::Click { target, .. } | Step::Hover(target) | Step::Focus(target) | Step::Expand { target, .. } => {
                memory.pressed = Some((target.id, Arc::clone(page)));
                if element.is_some_and(Element::is_field) {
                    memory.field = Some(target.id);
                } else if let Step::Click { click, .. } = step {
                    let stays = element.is_some_and(|it| it.popup || it.expanded.is_some() || it.role == Role::Tab)
                        || (memory.debt == Some(super::Debt::Record)
                            && element.is_some_and(|it| it.role == Role::Option || it.role.is_menu_item()));
                    if !stays {
                        (memory.unsent, memory.debt, memory.deed) = (None, None, None);
                    }
                    memory.edits_in_place = *click == Click::Double;
                    memory.visited.push(page.words(target.node).to_owned());
                    memory.visited.drain(..memory.visited.len().saturating_sub(4));
                }
            }
            _ => {}
        }
    }
}

fn held_keys(request: &Request) -> Option<String> {
    let verb = request.words.get(request.verb_span.start)?.plain();
    let (keys, _) = verb.rsplit_once(['-', '+'])?;
    keys.parse::<Modifiers>().ok().map(|keys| keys.to_string())
}

/// For a list whose options cannot be seen yet. By law 2 the value must be all of an option's name, or all that
/// comes before a comma or a bracket; of several such, the site's own order settles which.
fn latitude(text: &str, free_text: Option<&str>) -> Latitude {
    let is_suggestion = free_text.is_some();
    let chooser = move |value: &str, labels: &[&str], is_last: bool| {
        let value = [Token::quoted(value)];
        let fits = |text: &str, least: Fit| {
            Label::new(text).matches(&value, &[]).iter().any(|it| it.fit >= least && !it.is_loose)
        };
        let only = |least| {
            let mut fitting = (0..labels.len()).filter(|&at| fits(labels[at], least));
            fitting.next().filter(|_| fitting.next().is_none())
        };
        let leads = || labels.iter().position(|it| it.split_once(',').is_some_and(|(lead, _)| fits(lead, Fit::Exact)));
        only(Fit::Whole).or_else(|| only(Fit::Core).or_else(|| leads().filter(|_| is_suggestion)).filter(|_| is_last))
    };
    let split = |text: &str, marks: &[char]| {
        let parts: Vec<String> =
            text.split(marks).map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect();
        if parts.len() > 1 { parts } else { Vec::new() }
    };
    let (path, parts) = (split(text, &['/', '>', '›', '→']), split(&text.replace(" and ", ","), &[',']));
    Latitude { chooser: Some(Arc::new(chooser)), free_text: free_text.map(str::to_owned), path, parts, adds: true }
}
